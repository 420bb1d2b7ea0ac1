/* Sounds, music and MUSICDEF. */
#include "games/srb2/rules/ac-srb2-rules.h"
#include "model/ac-cursor.h"

/* A Doom sound's header: 3, the rate, and the count of samples. */
#define RATE_OFFSET 2
#define COUNT_OFFSET 4
#define HEADER_SIZE 8

static gboolean
fix_count (AcFix *fix, const AcFinding *finding, GError **error)
{
  GString *sound = ac_fix_read_text (fix, finding->index, error);

  if (sound == NULL)
    return FALSE;
  ac_store_le ((guint8 *) sound->str + COUNT_OFFSET, sound->len - HEADER_SIZE, 4);
  ac_fix_set_text (fix, finding->index, sound);
  return TRUE;
}

static void
check_header (AcSrb2Scan *self, guint index)
{
  const AcFacts *facts = self->facts[index];
  guint32 count = ac_le32 (facts->head + COUNT_OFFSET);

  if (ac_le16 (facts->head + RATE_OFFSET) == 0)
    ac_scan_add (
        self->scan, AC_RULE_SOUND_HEADER, index,
        _ ("The game crashes on playing this sound, whose sample rate is 0. Convert it again from its source."));
  else if (count > facts->size - HEADER_SIZE)
    ac_scan_add (
        self->scan, AC_RULE_SOUND_HEADER, index,
        _ ("This sound claims %u samples and has %u, so the game plays noise or crashes. Lower the count in its header."),
        count, (guint) (facts->size - HEADER_SIZE))
        ->fix = fix_count;
}

static void
check_music_name (AcSrb2Scan *self, guint index)
{
  char upper[9];

  ac_srb2_upper_name (self->names[index].short_name, upper);
  if (ac_srb2_is_audio_name (upper) || ac_srb2_lump_is_parked (self, index)
      || ac_srb2_is_declared (self->scripts, "SFX_", upper))
    return;

  upper[6] = '\0';
  ac_scan_add (
      self->scan, AC_RULE_MUSIC_NO_PREFIX, index,
      _ ("The game finds music only by a name that starts with O_, or D_ for MIDI, and has up to six more characters. Name this one O_%s, for example."),
      ac_scan_show (self->scan, upper));
}

void
ac_srb2_check_sounds (AcSrb2Scan *self)
{
  guint index = ac_srb2_find_short (self->list, "MUSICDEF", 0);
  const AcMusicdef *musicdef =
      index != AC_NONE ? ac_srb2_read (self, &ac_srb2_musicdef_reader, index) : NULL;

  if (musicdef != NULL)
    ac_scan_add_text_error (self->scan, AC_RULE_MUSICDEF_SYNTAX, index, &musicdef->error,
                            _ ("The game ignores the rest of the lump."));

  for (guint i = 0; i < self->list->length; i++)
    {
      if (self->facts[i]->content == AC_CONTENT_DOOM_SOUND
          && g_str_has_prefix (self->names[i].short_name, "DS"))
        check_header (self, i);
      if (self->is_pk3 && ac_facts_is_audio (self->facts[i])
          && ac_name_has_prefix (ac_srb2_path (self, i), "Music/"))
        check_music_name (self, i);
    }
}
