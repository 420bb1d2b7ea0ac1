/* Sounds, music and MUSICDEF. */
#include "game/ac-game-media.h"
#include "media/sound/ac-sound-types.h"
#include "media/sound/ac-vgm.h"
#include "model/ac-cursor.h"
#include "profiles/srb2/rules/ac-srb2-rules.h"

/* A Doom sound's header: 3, the rate, and the count of samples. */
#define RATE_OFFSET 2
#define COUNT_OFFSET 4
#define HEADER_SIZE 8

static const AcRule rule_sound_header =
    AC_RULE ("sound-header", ERROR, SOUND + 10, N_ ("Bad Doom sound header"), N_ ("Correct Count"),
             "The sample rate is 0, or the header counts more samples than there are.");
static const AcRule rule_audio_unplayable = AC_RULE (
    "audio-unplayable", ERROR, SOUND + 20, N_ ("Audio that the game cannot play"),
    N_ ("Convert to WAV"),
    "A song is a Doom sound, or a song or sound is an MP4, WMA or WebM file, or a VGM that is "
    "silent, hangs or crashes. Only a Doom sound is converted.");
const AcRule ac_rule_musicdef_misread =
    AC_RULE ("musicdef-misread", WARNING, SOUND + 31, N_ ("Space in a song’s credit"), NULL,
             "A value in MUSICDEF has a space, so the game takes the next word for a key.");
const AcRule ac_rule_audio_unsupported =
    AC_RULE ("audio-unsupported", WARNING, SOUND + 30, N_ ("Kart plays no MIDI"), NULL,
             "A song is a MIDI file, or is named `D_…`.");
static const AcRule rule_music_no_prefix =
    AC_RULE ("music-no-prefix", WARNING, SOUND + 40, N_ ("Music without O_ or D_"), NULL,
             "Audio in `Music/` has no name by which the game could find it.");
static const AcRule rule_musicdef_syntax = AC_RULE (
    "musicdef-syntax", ERROR, SOUND + 50, N_ ("Mistake in MUSICDEF"), N_ ("Repair"),
    "A line stops the reader: a comment, a key without a value, or a late `Version`. Only the "
    "encoding and tabs are repaired.");

const AcRule *const ac_srb2_sound_rules[] = { &rule_sound_header, &rule_audio_unplayable,
                                              &rule_music_no_prefix, &rule_musicdef_syntax, NULL };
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
check_header (AcSrb2Check *self, guint index)
{
  const AcFacts *facts = self->facts[index];
  guint32 count = ac_le32 (facts->head + COUNT_OFFSET);

  if (ac_le16 (facts->head + RATE_OFFSET) == 0)
    ac_check_add (
        self->run, &rule_sound_header, index,
        _ ("The game crashes on playing this sound, whose sample rate is 0. Convert it again from its source."));
  else if (count > facts->size - HEADER_SIZE)
    ac_check_add (
        self->run, &rule_sound_header, index,
        _ ("This sound claims %u samples and has %u, so the game plays noise or crashes. Lower the count in its header."),
        count, (guint) (facts->size - HEADER_SIZE))
        ->fix = fix_count;
}

static void
check_music_name (AcSrb2Check *self, guint index)
{
  char upper[9];

  ac_name_to_upper (self->names[index].short_name, upper);
  if (ac_name_is_audio (upper) || ac_srb2_lump_is_parked (self, index)
      || ac_scripts_declare (self->scripts, "SFX_", upper))
    return;

  upper[6] = '\0';
  ac_check_add (
      self->run, &rule_music_no_prefix, index,
      g_strv_contains (self->game->media->silent_songs, AC_TYPE_MIDI)
          ? _ (
              "The game finds music only by a name that starts with O_ and has up to six more characters. Name this one O_%s, for example.")
          : _ (
              "The game finds music only by a name that starts with O_, or D_ for MIDI, and has up to six more characters. Name this one O_%s, for example."),
      ac_check_show (self->run, upper));
}

static AcBlob *
convert_to_wav (AcBlob *blob, AcStack *stack, GError **error)
{
  return ac_convert_blob (blob, AC_TYPE_DMX, AC_TYPE_WAV, NULL, error);
}

static gboolean
fix_to_wav (AcFix *fix, const AcFinding *finding, GError **error)
{
  ac_srb2_convert (fix, finding->index, convert_to_wav, "wav");
  return TRUE;
}

/* Why the emulator cannot play a VGM or VGZ, as a sentence; else "". */
static gpointer
read_vgm_fault (GBytes *bytes)
{
  g_autoptr (AcBlob) blob = ac_blob_new (bytes);
  g_autoptr (GError) error = NULL;
  g_autoptr (AcBlob) unpacked = NULL;
  g_autoptr (GBytes) vgm = NULL;
  const char *notice = "";

  if (g_str_equal (ac_blob_get_type (blob)->mime, AC_TYPE_VGZ))
    unpacked = ac_convert_blob (blob, AC_TYPE_VGZ, AC_TYPE_VGM, NULL, &error);
  if (error == NULL && (vgm = ac_blob_read (unpacked != NULL ? unpacked : blob, &error)) != NULL)
    ac_vgm_check (vgm, &notice, &error);
  return error != NULL ? g_strconcat (error->message, ".", NULL) : g_strdup (notice);
}

static const char *
name_foreign_format (const guint8 *head)
{
  if (memcmp (head + 4, "ftyp", 4) == 0)
    return "MP4";
  if (memcmp (head, "\x30\x26\xB2\x75", 4) == 0)
    return "WMA";
  return memcmp (head, "\x1A\x45\xDF\xA3", 4) == 0 ? "WebM" : NULL;
}

static void
check_playable (AcSrb2Check *self, guint index)
{
  static const AcReader vgm_reader = { read_vgm_fault, g_free };
  const AcFacts *facts = self->facts[index];
  const char *name = self->names[index].short_name, *foreign = name_foreign_format (facts->head);
  gboolean is_song = name[1] == '_';
  gboolean is_vgm =
      memcmp (facts->head, "Vgm ", 4) == 0 || memcmp (facts->head, "\x1F\x8B", 2) == 0;
  const char *fault = is_vgm ? ac_srb2_read (self, &vgm_reader, index) : NULL;

  if (self->is_kart && is_song
      && (memcmp (facts->head, "MThd", 4) == 0 || (name[0] == 'D' && ac_facts_is_audio (facts))))
    ac_check_add (
        self->run, &ac_rule_audio_unsupported, index,
        _ ("The game plays no MIDI, and no song whose name starts with D_. Use an Ogg whose name starts with O_."));
  else if (fault != NULL && fault[0] != '\0')
    ac_check_add (
        self->run, &rule_audio_unplayable, index,
        _ ("The game cannot play this, and may hang or crash on it. %s Use another copy, or record it as an Ogg."),
        fault);
  else if (foreign != NULL)
    ac_check_add (self->run, &rule_audio_unplayable, index,
                  _ ("The game cannot play %s files. Convert this one to Ogg."), foreign);
  else if (is_song && facts->content == AC_CONTENT_DOOM_SOUND
           && g_str_equal (ac_blob_get_type (self->list->entries[index]->blob)->mime, AC_TYPE_DMX))
    ac_check_add (
        self->run, &rule_audio_unplayable, index,
        _ ("The game plays a Doom sound only as a sound effect, so this song is silent. Convert it to WAV or Ogg."))
        ->fix = ac_le16 (facts->head + RATE_OFFSET) > 0
                        && ac_le32 (facts->head + COUNT_OFFSET) <= facts->size - HEADER_SIZE
                    ? fix_to_wav
                    : NULL;
}

static gboolean
is_sound_musicdef (GBytes *text)
{
  g_autoptr (AcMusicdef) musicdef = ac_musicdef_read (text);

  return musicdef->error.message == NULL && musicdef->misread.message == NULL;
}

static gboolean
is_sound_track_list (GBytes *text)
{
  g_autoptr (AcMusicdef) musicdef = ac_musicdef_read_lists (text);

  return musicdef->error.message == NULL && musicdef->misread.message == NULL;
}

static void
check_musicdef (AcSrb2Check *self, guint index)
{
  const AcMusicdef *musicdef = ac_srb2_read (self, ac_game_get_musicdef_reader (self->game), index);
  AcFinding *finding;

  if (musicdef == NULL)
    return;
  finding = ac_check_add_text_error (self->run, &rule_musicdef_syntax, index, &musicdef->error,
                                     _ ("The game ignores the rest of the lump."));
  if (self->game->has_only_sources)
    {
      ac_srb2_offer_plain_text (self, finding);
      ac_check_add_text_error (
          self->run, &ac_rule_musicdef_misread, index, &musicdef->misread,
          _ ("The song’s credit is cut short, and later songs may lose theirs."));
      return;
    }
  if (finding == NULL)
    finding = ac_check_add_text_error (self->run, &ac_rule_tab_in_key, index, &musicdef->misread,
                                       _ ("The song will not get this setting."));
  ac_srb2_offer_repair (self, finding,
                        self->game->has_track_lists ? is_sound_track_list : is_sound_musicdef);
}

void
ac_srb2_check_sounds (AcSrb2Check *self)
{
  for (guint i = 0; (i = ac_names_find_for (self->game, self->list, "MUSICDEF", i)) != AC_NONE; i++)
    {
      check_musicdef (self, i);
      if (!self->game->has_track_lists)
        break;
    }

  for (guint i = 0; i < self->list->length; i++)
    {
      const char *name = self->names[i].short_name;
      char upper[9];

      if (!self->game->names.mind_case && ac_name_to_upper (name, upper))
        name = upper;
      if (self->facts[i]->content == AC_CONTENT_DOOM_SOUND && g_str_has_prefix (name, "DS"))
        check_header (self, i);
      if (ac_name_is_audio (name) && !ac_srb2_lump_is_parked (self, i))
        check_playable (self, i);
      if (self->is_pk3 && ac_facts_is_audio (self->facts[i])
          && ac_name_has_prefix (ac_srb2_path (self, i), "Music/"))
        check_music_name (self, i);
    }
}
