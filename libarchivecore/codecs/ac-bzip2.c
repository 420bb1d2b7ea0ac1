/* libbz2 as a GConverter, in both directions. */
#include "codecs/ac-codecs.h"

#include <bzlib.h>
#include <glib/gi18n-lib.h>

#define ZIP_METHOD_BZIP2 12
#define LARGEST_BLOCKS 9

G_DECLARE_FINAL_TYPE (AcBzip2, ac_bzip2, AC, BZIP2, GObject)

struct _AcBzip2
{
  GObject parent_instance;

  bz_stream stream;
  gboolean packs;
  gboolean started;
};

static void ac_bzip2_converter_init (GConverterIface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (AcBzip2, ac_bzip2, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_CONVERTER, ac_bzip2_converter_init))

static void
ac_bzip2_reset (GConverter *converter)
{
  AcBzip2 *self = AC_BZIP2 (converter);

  if (self->started && self->packs)
    BZ2_bzCompressEnd (&self->stream);
  else if (self->started)
    BZ2_bzDecompressEnd (&self->stream);
  self->stream = (bz_stream){ 0 };
  self->started = FALSE;
}

static int
step (AcBzip2 *self, gboolean at_end)
{
  if (!self->started)
    {
      int status = self->packs ? BZ2_bzCompressInit (&self->stream, LARGEST_BLOCKS, 0, 0)
                               : BZ2_bzDecompressInit (&self->stream, 0, 0);

      if (status != BZ_OK)
        return status;
      self->started = TRUE;
    }

  if (!self->packs)
    return BZ2_bzDecompress (&self->stream);
  /* libbz2 calls a run with no input a mistake. */
  return at_end || self->stream.avail_in > 0
             ? BZ2_bzCompress (&self->stream, at_end ? BZ_FINISH : BZ_RUN)
             : BZ_OK;
}

static GConverterResult
fail (GIOErrorEnum code, const char *message, GError **error)
{
  g_set_error_literal (error, G_IO_ERROR, code, message);
  return G_CONVERTER_ERROR;
}

static GConverterResult
ac_bzip2_convert (GConverter *converter, const void *input, gsize input_size, void *output,
                  gsize output_size, GConverterFlags flags, gsize *taken, gsize *made,
                  GError **error)
{
  AcBzip2 *self = AC_BZIP2 (converter);
  guint offered = MIN (input_size, G_MAXINT);
  guint room = MIN (output_size, G_MAXINT);
  int status;

  self->stream.next_in = (char *) input;
  self->stream.avail_in = offered;
  self->stream.next_out = output;
  self->stream.avail_out = room;
  status = step (self, (flags & G_CONVERTER_INPUT_AT_END) != 0 && offered == input_size);

  *taken = offered - self->stream.avail_in;
  *made = room - self->stream.avail_out;
  if (status == BZ_STREAM_END)
    return G_CONVERTER_FINISHED;
  if (status == BZ_MEM_ERROR)
    {
      ac_fail (error, AC_ERROR_LIMIT, _ ("There is not enough memory to read it"));
      return G_CONVERTER_ERROR;
    }
  if (status < 0)
    return fail (G_IO_ERROR_INVALID_DATA, _ ("Invalid compressed data"), error);
  if (*taken > 0 || *made > 0)
    return G_CONVERTER_CONVERTED;
  if (room == 0)
    return fail (G_IO_ERROR_NO_SPACE, _ ("No room for the output"), error);
  if ((flags & G_CONVERTER_FLUSH) != 0)
    return G_CONVERTER_FLUSHED;
  return fail (G_IO_ERROR_PARTIAL_INPUT, _ ("The compressed data is cut off"), error);
}

static void
ac_bzip2_finalize (GObject *object)
{
  ac_bzip2_reset (G_CONVERTER (object));
  G_OBJECT_CLASS (ac_bzip2_parent_class)->finalize (object);
}

static void
ac_bzip2_converter_init (GConverterIface *iface)
{
  iface->convert = ac_bzip2_convert;
  iface->reset = ac_bzip2_reset;
}

static void
ac_bzip2_class_init (AcBzip2Class *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ac_bzip2_finalize;
}

static void
ac_bzip2_init (AcBzip2 *self)
{
}

static GConverter *
bzip2_new_decoder (void)
{
  return g_object_new (ac_bzip2_get_type (), NULL);
}

static GConverter *
bzip2_new_encoder (void)
{
  GConverter *converter = bzip2_new_decoder ();

  AC_BZIP2 (converter)->packs = TRUE;
  return converter;
}

static gboolean
bzip2_probe (const AcProbe *probe)
{
  /* The signature could start a text, so the mark of a block or of the end must follow. */
  return probe->head_size >= 10 && memcmp (probe->head, "BZh", 3) == 0
         && (memcmp (probe->head + 4, "1AY&SY", 6) == 0
             || memcmp (probe->head + 4, "\x17\x72\x45\x38\x50\x90", 6) == 0);
}

const AcCodec ac_codec_bzip2 = {
  .id = "bzip2",
  .zip_method = ZIP_METHOD_BZIP2,
  .new_decoder = bzip2_new_decoder,
  .extension = "bz2",
  .type = "application/x-bzip2",
  .probe = bzip2_probe,
  .new_encoder = bzip2_new_encoder,
};
