#include "edits/ac-song.h"

#include "game/ac-game-media.h"
#include "game/ac-names.h"
#include "index/ac-readers.h"
#include "media/sound/ac-sound-batch.h"
#include "model/ac-blob.h"
#include "model/ac-edit.h"
#include "model/ac-name.h"

#include <glib/gi18n-lib.h>
#include <math.h>

void
ac_song_free (AcSong *self)
{
  g_free (self->name);
  g_free (self->title);
  g_free (self->alt_title);
  g_free (self->authors);
  g_free (self->source);
  g_free (self->composers);
  g_free (self);
}

static void
update_text (char **field, const char *text)
{
  if (text == NULL)
    return;

  g_free (*field);
  *field = g_utf8_make_valid (text, -1);
}

static void
apply_lump (AcSong *self, const AcGame *game, const AcEntry *lump, gboolean is_own)
{
  const AcSongDef *def = ac_musicdef_find (
      ac_reader_get (ac_game_get_musicdef_reader (game), lump->blob, NULL), self->name);

  if (def == NULL)
    return;

  self->defined = TRUE;
  self->musicdef = is_own ? lump->id : 0;
  self->line = def->span.line;
  update_text (&self->title, def->title);
  update_text (&self->alt_title, def->alt_title);
  update_text (&self->authors, def->authors);
  update_text (&self->source, def->source);
  update_text (&self->composers, def->composers);
  if (def->bpm > 0)
    self->bpm = def->bpm;
  if (def->loop_ms != 0)
    self->loop = (AcLoop){ AC_LOOP_MUSICDEF, def->loop_ms, def->loop_ms / 1000.0 };
}

static void
apply_musicdef (AcSong *self, const AcGame *game, AcList *layer, gboolean is_own)
{
  for (guint i = 0; (i = ac_names_find_for (game, layer, "MUSICDEF", i)) != AC_NONE; i++)
    {
      apply_lump (self, game, layer->entries[i], is_own);
      if (!game->has_track_lists)
        break;
    }
}

AcSong *
ac_song_read (const AcGame *game, AcStack *stack, AcList *list, guint index, GError **error)
{
  AcBlob *blob = list->entries[index]->blob;
  const char *short_name = ac_names (list)->names[index].short_name;
  g_autoptr (AcSong) self = g_new0 (AcSong, 1);
  g_autoptr (GBytes) bytes = ac_blob_read (blob, error);
  guint n_layers = 0;
  AcList *const *layers = stack != NULL ? ac_stack_get_layers (stack, &n_layers) : NULL;

  if (bytes == NULL)
    return NULL;

  self->loop = self->tag =
      ac_game_has (game, loops_by_tags) ? ac_loop_read_tags (bytes) : ac_loop_read (bytes);
  if ((ac_name_has_prefix (short_name, "O_") || ac_name_has_prefix (short_name, "D_"))
      && (g_ascii_isupper (short_name[0]) || !game->names.mind_case))
    self->name = g_strdup (short_name + 2);
  for (guint i = 0; self->name != NULL && i < n_layers; i++)
    apply_musicdef (self, game, layers[i], i == n_layers - 1);

  /* Synthesised music loops in its own way. */
  if (ac_blob_get_type (blob)->kind != AC_KIND_SOUND)
    self->loop = self->tag = (AcLoop){ AC_LOOP_NONE };
  self->loop = ac_loop_in_game (self->loop, ac_blob_get_type (blob));
  return g_steal_pointer (&self);
}

typedef struct
{
  const char *song;
  int loop_ms;
  gboolean inside;
} Rewrite;

static gboolean
rewrite_line (const GMatchInfo *match, GString *out, gpointer user_data)
{
  Rewrite *rewrite = user_data;
  g_autofree char *whole = g_match_info_fetch (match, 0);
  g_autofree char *song = g_match_info_fetch (match, 1);
  g_autofree char *key = g_match_info_fetch (match, 2);

  if (song[0] != '\0')
    rewrite->inside = g_ascii_strcasecmp (song, rewrite->song) == 0;
  if (song[0] == '\0' && rewrite->inside)
    g_string_append_printf (out, "%s%d", key, rewrite->loop_ms);
  else
    g_string_append (out, whole);
  return FALSE;
}

/* Changes only the digits of the song's LoopMS lines. */
static AcBlob *
rewrite_musicdef (AcBlob *blob, const char *song, double seconds, GError **error)
{
  g_autoptr (GRegex) lines =
      g_regex_new ("^ *(?:lump +([^ \\r\\n]{1,6})|(loopms [ =]*)[-+]?[0-9]+)",
                   G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_CASELESS, 0, NULL);
  g_autoptr (GBytes) bytes = ac_blob_read (blob, error);
  Rewrite rewrite = { song, (int) lround (seconds * 1000) };
  const char *text;
  char *edited;
  gsize size;

  if (bytes == NULL)
    return NULL;

  text = ac_text_get_string (bytes, &size);
  if (size < g_bytes_get_size (bytes))
    return ac_blob_ref (blob);

  edited = g_regex_replace_eval (lines, text, (gssize) size, 0, 0, rewrite_line, &rewrite, error);
  return edited != NULL ? ac_blob_new_take (edited, strlen (edited)) : NULL;
}

/* Reads the result back, as the one sure way to know what the game will use. */
static gboolean
check_result (const AcGame *game, AcStack *stack, AcList *edited, guint index, double seconds,
              GError **error)
{
  g_autoptr (AcSong) song = ac_song_read (game, NULL, edited, index, error);
  guint n_layers = 0;
  AcList *const *layers = ac_stack_get_layers (stack, &n_layers);

  if (song == NULL)
    return FALSE;

  for (guint i = 0; i < n_layers; i++)
    apply_musicdef (song, game, i == n_layers - 1 ? edited : layers[i], FALSE);
  if (fabs (song->loop.seconds - seconds) <= 0.001)
    return TRUE;
  return ac_fail (
      error, AC_ERROR_INVALID,
      _ ("A MUSICDEF sets this song’s LoopMS to %d, which overrules its tags; give the song a LoopMS in this archive’s MUSICDEF"),
      song->loop.value);
}

AcList *
ac_song_set_loop (const AcGame *game, AcStack *stack, AcList *list, guint index, double seconds,
                  GError **error)
{
  g_autoptr (AcSong) song = ac_song_read (game, stack, list, index, error);
  g_autoptr (AcBlob) ogg =
      song != NULL ? (ac_game_has (game, loops_by_tags) ? ac_loop_write_tags : ac_loop_write) (
          list->entries[index]->blob, seconds, error)
                   : NULL;
  g_autoptr (AcEdit) edit = NULL;
  g_autoptr (AcList) edited = NULL;

  if (ogg == NULL)
    return NULL;
  if (song->loop.origin != AC_LOOP_MUSICDEF)
    return ogg == list->entries[index]->blob ? ac_list_ref (list)
                                             : ac_list_with_blob (list, index, ogg);

  edit = ac_edit_new (list);
  ac_edit_set_blob (edit, index, ogg);
  if (song->musicdef != 0)
    {
      guint at = ac_list_find_id (list, song->musicdef);
      g_autoptr (AcBlob) text =
          rewrite_musicdef (list->entries[at]->blob, song->name, seconds, error);

      if (text == NULL)
        return NULL;
      ac_edit_set_blob (edit, at, text);
    }
  edited = ac_edit_finish (edit);
  return check_result (game, stack, edited, index, seconds, error) ? g_steal_pointer (&edited)
                                                                   : NULL;
}

/* Decoders and the encoder count a loop point in samples of the usual rate, whatever the song's. */
static AcBlob *
recount_loop (AcBlob *before, AcBlob *after)
{
  g_autoptr (GBytes) bytes = ac_blob_read (before, NULL);
  g_autoptr (GBytes) converted = ac_blob_read (after, NULL);
  AcLoop loop;

  if (bytes == NULL || converted == NULL)
    return NULL;
  loop = ac_loop_can_write (ac_blob_get_type (before)) ? ac_loop_read_tags (bytes)
                                                       : ac_loop_read (converted);
  return ac_loop_write_tags (after, loop.seconds, NULL);
}

AcList *
ac_songs_convert (const AcGame *game, AcList *list, GArray *selection, const char *type,
                  const AcConvertOptions *options, guint *count, GError **error)
{
  g_autoptr (AcList) converted = ac_sounds_convert (list, selection, type, options, count, error);
  g_autoptr (AcEdit) edit = NULL;

  if (converted == NULL || converted == list || !ac_game_has (game, loops_by_tags)
      || !ac_loop_can_write (ac_type_find (type)))
    return g_steal_pointer (&converted);
  edit = ac_edit_new (converted);
  for (guint i = 0; i < selection->len; i++)
    {
      guint index = ac_selection_at (selection, i);
      AcBlob *before = list->entries[index]->blob, *after = converted->entries[index]->blob;
      g_autoptr (AcBlob) recounted = before != after ? recount_loop (before, after) : NULL;

      if (recounted != NULL)
        ac_edit_set_blob (edit, index, recounted);
    }
  return ac_edit_finish (edit);
}
