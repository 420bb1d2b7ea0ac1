/* loop, sound info and sound convert. */
#include "games/srb2/ac-srb2-song.h"
#include "lump.h"
#include "media/sound/ac-samples.h"
#include "media/sound/ac-sound-batch.h"
#include "media/sound/ac-sound-hooks.h"
#include "media/sound/ac-sound-types.h"
#include "model/ac-name.h"

#include <glib/gi18n.h>

static char *option_set;
static gboolean option_clear;
static gboolean option_json;
static char *option_as;
static int option_track = 1;
static int option_rate;

static const GOptionEntry loop_options[] = {
  { "set", 0, 0, G_OPTION_ARG_STRING, &option_set,
    N_ ("Make the song loop to this time: 12.5 or 1:02.5"), "TIME" },
  { "clear", 0, 0, G_OPTION_ARG_NONE, &option_clear, N_ ("Make the song loop to its start") },
  { "json", 0, 0, G_OPTION_ARG_NONE, &option_json, N_ ("Print JSON") },
  { NULL },
};

static const GOptionEntry info_options[] = {
  { "track", 0, 0, G_OPTION_ARG_INT, &option_track,
    N_ ("The song of a file that holds several, from 1"), "N" },
  { NULL },
};

static const GOptionEntry convert_options[] = {
  { "as", 0, 0, G_OPTION_ARG_STRING, &option_as,
    N_ ("audio/wav, audio/ogg, audio/x-doom-dmx or audio/midi"), "TYPE" },
  { "rate", 0, 0, G_OPTION_ARG_INT, &option_rate, N_ ("Resample to this rate"), "HZ" },
  { "track", 0, 0, G_OPTION_ARG_INT, &option_track,
    N_ ("The song of a file that holds several, from 1"), "N" },
  { NULL },
};

static GVariant *
new_parameters (GError **error)
{
  if (option_track >= 1 && option_rate >= 0)
    return ac_sound_parameters_new (option_track - 1, option_rate);

  ac_fail (error, AC_ERROR_INVALID, _ ("--track and --rate take numbers from 1 up"));
  return NULL;
}

static LumpStatus
fail_at_lump (Lump *lump, GError **error)
{
  ac_fail_at (error, lump->args[1]);
  return lump_fail (lump, error);
}

/* The one sound that the arguments name. */
static AcPath *
find_sound (Lump *lump, GError **error)
{
  g_autoptr (AcPath) path = lump_open (lump, lump->args[0], error) != NULL
                                ? lump_find (lump, lump->args[1], error)
                                : NULL;
  AcBlob *blob;

  if (path == NULL)
    return NULL;

  blob = path->list->entries[ac_selection_at (path->selection, 0)]->blob;
  if (path->folder == NULL && ac_type_is_audio (ac_blob_get_type (blob)))
    return g_steal_pointer (&path);

  ac_fail (error, AC_ERROR_INVALID, _ ("It is not a sound"));
  fail_at_lump (lump, error);
  return NULL;
}

static void
print_loop (const AcLoop *loop)
{
  g_autofree char *tag = ac_loop_dup_tag (loop);
  char seconds[G_ASCII_DTOSTR_BUF_SIZE];

  g_ascii_formatd (seconds, sizeof seconds, "%.6f", loop->seconds);
  if (option_json && tag != NULL)
    lump_print ("{\"seconds\": %s, \"from\": \"%s\"}\n", seconds, tag);
  else if (option_json)
    lump_print ("{\"seconds\": 0, \"from\": null}\n");
  else
    lump_print ("%s\t%s\n", seconds, tag != NULL ? tag : "-");
}

static LumpStatus
set_loop (Lump *lump, AcPath *path, AcStack *stack, GError **error)
{
  g_autoptr (AcList) edited = NULL;
  g_autoptr (AcList) root = NULL;
  double seconds = 0;

  if (option_set != NULL && option_clear)
    {
      ac_fail (error, AC_ERROR_INVALID, _ ("Give --set or --clear, not both"));
      return LUMP_FAILED;
    }
  if (option_set != NULL && !ac_time_parse (option_set, &seconds, error))
    return LUMP_FAILED;

  edited =
      ac_srb2_set_loop (stack, path->list, ac_selection_at (path->selection, 0), seconds, error);
  if (edited == NULL)
    return fail_at_lump (lump, error);

  root = ac_path_rebuild (path, edited);
  return lump_save (lump, root, error) ? LUMP_DONE : LUMP_FAILED;
}

static LumpStatus
run_loop (Lump *lump, GError **error)
{
  g_autoptr (AcPath) path = find_sound (lump, error);
  AcStack *below = path != NULL ? lump_get_stack (lump, error) : NULL;
  g_autoptr (AcStack) stack = NULL;
  g_autoptr (AcSong) song = NULL;

  if (below == NULL)
    return LUMP_FAILED;

  stack = path->list == lump->list
              ? ac_stack_ref (below)
              : ac_stack_new_over (&lump_get_game (lump)->naming, below, path->list);
  if (option_set != NULL || option_clear)
    return set_loop (lump, path, stack, error);

  song = ac_srb2_read_song (stack, path->list, ac_selection_at (path->selection, 0), error);
  if (song == NULL)
    return fail_at_lump (lump, error);

  print_loop (&song->loop);
  return LUMP_DONE;
}

static void
print_texts (const char *label, GPtrArray *texts)
{
  for (guint i = 0; i < texts->len; i++)
    {
      lump_print ("%s\t", label);
      lump_print_name (texts->pdata[i]);
      lump_print ("\n");
    }
}

static LumpStatus
run_info (Lump *lump, GError **error)
{
  g_autoptr (GVariant) parameters = new_parameters (error);
  g_autoptr (AcPath) path = parameters != NULL ? find_sound (lump, error) : NULL;
  AcConvertOptions options = { .parameters = parameters, .cancellable = lump->cancellable };
  g_autoptr (AcSamples) samples = NULL;
  char seconds[G_ASCII_DTOSTR_BUF_SIZE];
  AcBlob *blob;

  if (path == NULL)
    return LUMP_FAILED;

  blob = path->list->entries[ac_selection_at (path->selection, 0)]->blob;
  samples = ac_decode_blob (blob, NULL, AC_TYPE_SAMPLES, &options, error);
  if (samples == NULL)
    return fail_at_lump (lump, error);

  g_ascii_formatd (seconds, sizeof seconds, "%.3f", ac_samples_get_seconds (samples));
  lump_print ("type\t%s\nrate\t%u\nchannels\t%u\nseconds\t%s\n", ac_blob_get_type (blob)->mime,
              samples->rate, samples->channels, seconds);
  print_texts ("tag", samples->tags);
  print_texts ("track", samples->tracks);
  if (samples->notice != NULL)
    lump_warn ("%s", samples->notice);
  return LUMP_DONE;
}

/* Converts what `name` selects, or every lump for NULL, and replaces `*root`. */
static gboolean
convert_path (Lump *lump, AcList **root, const char *name, const AcConvertOptions *options,
              GError **error)
{
  g_autoptr (AcPath) path = name != NULL ? ac_path_find (*root, name, lump->index, error) : NULL;
  g_autoptr (GArray) all = ac_selection_new_range (0, name != NULL ? 0 : (*root)->length);
  g_autoptr (AcList) edited = NULL;
  guint count = 0;

  if (name != NULL && path == NULL)
    return FALSE;

  edited =
      ac_sounds_convert (path != NULL ? path->list : *root, path != NULL ? path->selection : all,
                         option_as, options, &count, error);
  if (edited == NULL)
    return FALSE;

  if (count > 0)
    {
      g_autoptr (AcList) old = *root;

      *root = path != NULL ? ac_path_rebuild (path, edited) : ac_list_ref (edited);
    }
  else if (path != NULL && path->folder == NULL)
    {
      const AcType *type =
          ac_blob_get_type (path->list->entries[ac_selection_at (path->selection, 0)]->blob);

      if (type != ac_type_find (option_as))
        {
          ac_fail (error, AC_ERROR_CANNOT_CONVERT, _ ("Cannot convert %s to %s"), type->mime,
                   option_as);
          return ac_fail_at (error, name);
        }
    }
  return TRUE;
}

static LumpStatus
run_convert (Lump *lump, GError **error)
{
  g_autoptr (GVariant) parameters = new_parameters (error);
  AcConvertOptions options = { .parameters = parameters, .cancellable = lump->cancellable };
  g_autoptr (AcList) root = NULL;

  if (parameters == NULL
      || (option_as == NULL
          && !ac_fail (error, AC_ERROR_INVALID, _ ("Give the type to convert to with --as")))
      || lump_open (lump, lump->args[0], error) == NULL)
    return LUMP_FAILED;

  root = ac_list_ref (lump->list);
  for (guint i = 1; i < MAX (lump->n_args, 2); i++)
    if (!convert_path (lump, &root, lump->args[i], &options, error))
      return lump_fail (lump, error);
  return root == lump->list || lump_save (lump, root, error) ? LUMP_DONE : LUMP_FAILED;
}

const LumpCommand lump_sound_commands[] = {
  { "loop", "ARCHIVE PATH", N_ ("Show or set where a song loops in SRB2"), 2, 2, loop_options,
    run_loop },
  { "sound info", "ARCHIVE PATH", N_ ("Show a sound’s format, length, tags and tracks"), 2, 2,
    info_options, run_info },
  { "sound convert", "ARCHIVE [PATH…]", N_ ("Convert sounds in place"), 1, AC_NONE, convert_options,
    run_convert },
  { NULL },
};
