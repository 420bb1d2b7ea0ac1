#include "hooks/ac-wrapper.h"

#include "hooks/ac-convert.h"
#include "hooks/ac-registry.h"

#include <glib/gi18n-lib.h>

#define BUFFER_SIZE ((gsize) 256 * 1024)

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
  GConverter *decoder;
  GByteArray *input; /* what the decoder has yet to take */
  guint8 *buffer;
  AcOutput *output;
  gboolean between_streams;
  GCancellable *cancellable;
} Unwrapping;

static gboolean
fail_decoding (Unwrapping *self, const GError *cause, GError **error)
{
  if (cause->domain == AC_ERROR)
    return ac_fail (error, cause->code, "%s", cause->message);
  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT))
    return ac_fail (error, AC_ERROR_CORRUPT, _ ("The %s data is cut off"), self->codec->id);
  return ac_fail (error, AC_ERROR_CORRUPT, _ ("The %s data is damaged: %s"), self->codec->id,
                  cause->message);
}

static gboolean
write_decoded (Unwrapping *self, gsize size, GError **error)
{
  if (ac_output_tell (self->output) + size > AC_MAX_UNWRAPPED)
    return ac_fail (error, AC_ERROR_LIMIT, _ ("The %s data unpacks to more than %u GiB"),
                    self->codec->id, (guint) (AC_MAX_UNWRAPPED >> 30));
  return !g_cancellable_set_error_if_cancelled (self->cancellable, error)
         && ac_output_write (self->output, self->buffer, size, error);
}

static gboolean
decode_input (Unwrapping *self, gboolean at_end, GError **error)
{
  GByteArray *input = self->input;
  guint at = 0;

  while (TRUE)
    {
      g_autoptr (GError) failure = NULL;
      GConverterResult result;
      gsize taken = 0;
      gsize made = 0;

      /* Archivers pad the last stream with zeros. */
      while (self->between_streams && at < input->len && input->data[at] == 0)
        at++;
      if (at == input->len && (self->between_streams || !at_end))
        break;

      result = g_converter_convert (
          self->decoder, input->data + at, input->len - at, self->buffer, BUFFER_SIZE,
          at_end ? G_CONVERTER_INPUT_AT_END : G_CONVERTER_NO_FLAGS, &taken, &made, &failure);
      if (!at_end && g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT))
        break;
      if (result == G_CONVERTER_ERROR)
        return fail_decoding (self, failure, error);
      if (!write_decoded (self, made, error))
        return FALSE;

      at += (guint) taken;
      self->between_streams = result == G_CONVERTER_FINISHED;
      if (self->between_streams)
        g_converter_reset (self->decoder);
    }

  g_byte_array_remove_range (input, 0, at);
  return TRUE;
}

static gboolean
decode_chunk (const guint8 *data, gsize size, gpointer user_data, GError **error)
{
  Unwrapping *self = user_data;

  g_byte_array_append (self->input, data, (guint) size);
  return decode_input (self, FALSE, error);
}

AcBlob *
ac_wrapper_unwrap (const AcCodec *codec, AcBlob *blob, GCancellable *cancellable, GError **error)
{
  g_autoptr (GConverter) decoder = codec->new_decoder != NULL ? codec->new_decoder () : NULL;
  g_autoptr (GByteArray) input = g_byte_array_sized_new (1);
  g_autoptr (AcOutput) output = ac_output_new_blob ();
  g_autofree guint8 *buffer = g_malloc (BUFFER_SIZE);
  Unwrapping self = { codec, decoder, input, buffer, output, FALSE, cancellable };

  if (decoder == NULL)
    {
      ac_decline (error);
      return NULL;
    }
  if (!ac_blob_stream (blob, decode_chunk, &self, cancellable, error)
      || !decode_input (&self, TRUE, error))
    return NULL;
  return ac_output_finish (output, error);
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
