#include "media/sound/ac-sound-batch.h"

#include "media/sound/ac-loop.h"
#include "media/sound/ac-sound-filters.h"
#include "media/sound/ac-sound-hooks.h"
#include "media/sound/ac-sound-types.h"
#include "model/ac-edit.h"
#include "model/ac-name.h"
#include "model/ac-work.h"

#include <glib/gi18n-lib.h>

#define STEPS_A_SOUND 1000

typedef struct
{
  AcList *list;
  GArray *selection;
  const AcType *type;
  const AcConvertOptions *options;
  GCancellable *cancellable;
  AcEdit *edit;
  gboolean *converted; /* for each selected lump */
} Batch;

static gboolean
check_loop (Batch *batch, AcBlob *blob, double seconds, GError **error)
{
  AcLoop before = ac_loop_in_game (ac_loop_at (seconds), ac_blob_get_type (blob));
  g_autofree char *time = ac_time_format (seconds, 3);

  return !ac_loop_in_game (before, batch->type).is_rounded
         || ac_fail (
             error, AC_ERROR_CANNOT_CONVERT,
             _ ("It loops at %s, but the game loops a %s only to whole seconds. Use Ogg, or move or clear the loop point first"),
             time, batch->type->label);
}

/* By way of the samples, so that a long song shows its progress, and so that a lump of the right
 * type can still change its rate. */
static AcBlob *
encode_blob (Batch *batch, AcBlob *blob, GError **error)
{
  g_autoptr (AcSamples) samples =
      ac_decode_blob (blob, NULL, AC_TYPE_SAMPLES, batch->options, error);
  g_autoptr (AcResource) metered = NULL;
  g_autoptr (AcResource) output = NULL;

  if (samples == NULL || !check_loop (batch, blob, samples->loop, error))
    return NULL;

  /* Encoding an Ogg again would only lose quality. */
  if (ac_blob_get_type (blob) == batch->type
      && samples->rate == ac_sound_get_parameter (batch->options, "rate"))
    {
      ac_progress_advance (batch->cancellable, STEPS_A_SOUND);
      return ac_blob_ref (blob);
    }

  metered =
      ac_samples_to_resource (ac_samples_new_metered (samples, batch->cancellable, STEPS_A_SOUND));
  output = ac_convert (metered, batch->type->mime, batch->options, error);
  return output != NULL ? ac_blob_ref (output->blob) : NULL;
}

static gboolean
needs_converting (Batch *batch, const AcType *type)
{
  if (type == batch->type)
    return ac_sound_get_parameter (batch->options, "rate") > 0
           && ac_can_convert (AC_TYPE_SAMPLES, type->mime);
  return ac_type_is_audio (type) && ac_can_convert (type->mime, batch->type->mime);
}

static gboolean
convert_one (guint i, gpointer user_data, GError **error)
{
  Batch *batch = user_data;
  guint index = ac_selection_at (batch->selection, i);
  AcEntry *entry = batch->list->entries[index];
  g_autoptr (AcBlob) blob = NULL;

  if (g_cancellable_set_error_if_cancelled (batch->cancellable, error))
    return FALSE;
  if (!needs_converting (batch, ac_blob_get_type (entry->blob)))
    {
      ac_progress_advance (batch->cancellable, STEPS_A_SOUND);
      return TRUE;
    }

  if (batch->type->kind == AC_KIND_SOUND)
    blob = encode_blob (batch, entry->blob, error);
  else
    blob = ac_convert_blob (entry->blob, NULL, batch->type->mime, batch->options, error);
  if (blob == NULL)
    return ac_fail_at (error, entry->name);

  batch->converted[i] = blob != entry->blob;
  if (batch->converted[i])
    ac_edit_set_blob (batch->edit, index, blob);
  return TRUE;
}

/* Anything else after a dot is the modder's own label. */
static gboolean
has_sound_extension (const char *name)
{
  for (const AcType *type = ac_sound_types; type->mime != NULL; type++)
    if (ac_name_has_extension (name, type->extension))
      return TRUE;
  return ac_name_has_extension (name, "midi");
}

static gboolean
rename_converted (Batch *batch, GError **error)
{
  g_autoptr (GHashTable) renamed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < batch->selection->len; i++)
    {
      guint index = ac_selection_at (batch->selection, i);
      const char *old = batch->list->entries[index]->name, *named;
      g_autofree char *name = NULL;

      if (!batch->converted[i] || !has_sound_extension (old)
          || ac_name_has_extension (old, batch->type->extension))
        continue;

      name = ac_name_with_extension (old, batch->type->extension);
      named = g_hash_table_lookup (renamed, name);
      if (ac_list_find_name (batch->list, name) != AC_NONE
          || (named != NULL && !g_str_equal (named, old)))
        {
          ac_fail (
              error, AC_ERROR_EXISTS,
              _ ("Another lump has its name with the extension “%s”; rename one of them first"),
              batch->type->extension);
          return ac_fail_at (error, old);
        }
      ac_edit_rename (batch->edit, index, name);
      g_hash_table_insert (renamed, g_steal_pointer (&name), (gpointer) old);
    }
  return TRUE;
}

AcList *
ac_sounds_convert (AcList *list, GArray *selection, const char *type,
                   const AcConvertOptions *options, guint *count, GError **error)
{
  g_autoptr (AcEdit) edit = ac_edit_new (list);
  g_autofree gboolean *converted = g_new0 (gboolean, selection->len + 1);
  Batch batch = {
    list, selection, ac_type_find (type), options, options != NULL ? options->cancellable : NULL,
    edit, converted
  };
  guint total = 0;

  if (batch.type == NULL || !ac_type_is_audio (batch.type))
    {
      ac_fail (error, AC_ERROR_CANNOT_CONVERT, _ ("“%s” is not a type of sound"), type);
      return NULL;
    }
  ac_progress_begin (batch.cancellable, (guint64) selection->len * STEPS_A_SOUND);
  if (!ac_work_for_each (selection->len, convert_one, &batch, NULL, error)
      || (ac_list_has_folders (list) && !rename_converted (&batch, error)))
    return NULL;

  for (guint i = 0; i < selection->len; i++)
    total += converted[i];
  if (count != NULL)
    *count = total;
  return total > 0 ? ac_edit_finish (edit) : ac_list_ref (list);
}
