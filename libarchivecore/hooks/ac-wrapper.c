#include "hooks/ac-wrapper.h"

#include "hooks/ac-convert.h"
#include "hooks/ac-registry.h"
#include "model/ac-filter.h"

#include <glib/gi18n-lib.h>

const AcCodec *
ac_wrapper_for_type (const char *mime)
{
  AC_FOR_EACH_HOOK (hook, AC_HOOK_CODEC)
  if (g_strcmp0 (hook->codec->type, mime) == 0 && ac_hook_load (hook) != NULL)
    return ac_hook_load (hook);
  return NULL;
}

typedef struct
{
  const AcCodec *codec;
  AcOutput *output;
} Unwrapping;

static gboolean
write_decoded (const guint8 *data, gsize size, gpointer user_data, GError **error)
{
  const Unwrapping *self = user_data;

  if (ac_output_tell (self->output) + size > AC_MAX_UNWRAPPED)
    return ac_fail (error, AC_ERROR_LIMIT, _ ("The %s data unpacks to more than %u GiB"),
                    self->codec->id, (guint) (AC_MAX_UNWRAPPED >> 30));
  return ac_output_write (self->output, data, size, error);
}

AcBlob *
ac_wrapper_unwrap (const AcCodec *codec, AcBlob *blob, GCancellable *cancellable, GError **error)
{
  g_autoptr (GConverter) decoder = codec->new_decoder != NULL ? codec->new_decoder () : NULL;
  g_autoptr (AcOutput) output = ac_output_new_blob ();
  g_autoptr (AcBlob) input = NULL;
  Unwrapping self = { codec, output };
  AcFilter filter = { decoder, write_decoded, &self, cancellable, .file_codec = codec->id };

  if (decoder == NULL)
    {
      ac_decline (error);
      return NULL;
    }
  input = ac_blob_dup_seekable (blob, error);
  return input != NULL && ac_filter_run (&filter, input, error) ? ac_output_finish (output, error)
                                                                : NULL;
}

static gboolean
single_write (AcList *list, AcOutput *output, AcLevel level, GCancellable *cancellable,
              GError **error)
{
  if (list->length != 1)
    return ac_fail (
        error, AC_ERROR_INVALID,
        _ ("A compressed file holds exactly one lump, not %u. Save it as a PK3 or a WAD"),
        list->length);
  return ac_output_write_blob (output, list->entries[0]->blob, cancellable, error);
}

const AcFormat ac_format_single = {
  .id = "single",
  .label = N_ ("Compressed file"),
  .type = AC_TYPE_UNKNOWN,
  .extensions = (const char *const[]){ "lmp", NULL },
  .max_name = 255,
  .write = single_write,
};
