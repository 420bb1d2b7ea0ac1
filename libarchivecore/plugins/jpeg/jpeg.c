/* JPEG to pixels. gdk-pixbuf reads it too, but hides the warnings by which libjpeg tells of damage.
 */
#include "hooks/ac-plugin.h"
#include "jpeg-exif.h"

#include <glib/gi18n-lib.h>
#include <setjmp.h>
#include <stdio.h>

#include <jerror.h>
#include <jpeglib.h>

/* Each scan of a progressive file, however short, costs a pass over the picture. Ten are usual. */
#define MOST_SCANS 256
#define EXIF_MARKER (JPEG_APP0 + 1)

typedef struct
{
  struct jpeg_decompress_struct jpeg;
  struct jpeg_error_mgr errors;
  struct jpeg_progress_mgr progress;
  jmp_buf escape;
  AcPicture *picture;
  guint orientation;
  GError **error;
} Reader;

G_NORETURN static void
on_error (j_common_ptr jpeg)
{
  Reader *self = jpeg->client_data;
  char reason[JMSG_LENGTH_MAX];

  self->errors.format_message (jpeg, reason);
  ac_fail (self->error, AC_ERROR_CORRUPT, _ ("The JPEG is damaged: %s"),
           self->errors.msg_code == JWRN_JPEG_EOF ? _ ("it is cut off") : reason);
  longjmp (self->escape, 1);
}

/* After these warnings libjpeg makes up pixels. Sound files draw the others, as by padding. */
static void
on_message (j_common_ptr jpeg, int level)
{
  int code = jpeg->err->msg_code;

  if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE
      || code == JWRN_MUST_RESYNC || code == JWRN_BOGUS_PROGRESSION)
    on_error (jpeg);
}

static void
on_progress (j_common_ptr jpeg)
{
  Reader *self = jpeg->client_data;

  if (self->jpeg.input_scan_number <= MOST_SCANS)
    return;
  ac_fail (self->error, AC_ERROR_LIMIT, _ ("The JPEG has more than %d scans"), MOST_SCANS);
  longjmp (self->escape, 1);
}

/* Adobe's programs store how much of each ink is absent, and others how much is there. */
static void
inks_to_rgba (AcPicture *picture, gboolean from_adobe)
{
  guint8 invert = from_adobe ? 0 : 255;
  guint8 *pixel = picture->rgba;

  for (gsize left = ac_picture_count (picture); left > 0; left--, pixel += 4)
    {
      for (guint i = 0; i < 3; i++)
        pixel[i] = (pixel[i] ^ invert) * (pixel[3] ^ invert) / 255;
      pixel[3] = 255;
    }
}

static void
read_rows (Reader *self)
{
  struct jpeg_decompress_struct *jpeg = &self->jpeg;

  if (jpeg->out_color_space != JCS_CMYK)
    jpeg->out_color_space = JCS_EXT_RGBA;
  jpeg_start_decompress (jpeg);
  while (jpeg->output_scanline < jpeg->output_height)
    {
      JSAMPROW row = self->picture->rgba + (gsize) jpeg->output_scanline * jpeg->output_width * 4;

      jpeg_read_scanlines (jpeg, &row, 1);
    }
  if (jpeg->out_color_space == JCS_CMYK)
    inks_to_rgba (self->picture, jpeg->saw_Adobe_marker);
  /* Looks for the end marker, which damage often hides. */
  jpeg_finish_decompress (jpeg);
}

static gboolean
read_guarded (Reader *self, GBytes *bytes)
{
  struct jpeg_decompress_struct *jpeg = &self->jpeg;

  if (setjmp (self->escape) != 0)
    return FALSE;

  jpeg_create_decompress (jpeg);
  jpeg->progress = &self->progress;
  jpeg_mem_src (jpeg, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  jpeg_save_markers (jpeg, EXIF_MARKER, G_MAXUINT16);
  jpeg_read_header (jpeg, TRUE);
  for (jpeg_saved_marker_ptr at = jpeg->marker_list; at != NULL && self->orientation == 0;
       at = at->next)
    self->orientation = exif_read_orientation (at->data, at->data_length);

  self->picture = ac_picture_new_rgba (jpeg->image_width, jpeg->image_height, self->error);
  if (self->picture == NULL)
    return FALSE;
  read_rows (self);
  return TRUE;
}

static AcResource *
convert (const AcResource *input, const AcConvertOptions *options, GError **error)
{
  g_autoptr (GBytes) bytes = ac_blob_read (input->blob, error);
  Reader reader = { .progress.progress_monitor = on_progress, .error = error };

  if (bytes == NULL)
    return NULL;

  reader.jpeg.client_data = &reader;
  reader.jpeg.err = jpeg_std_error (&reader.errors);
  reader.errors.error_exit = on_error;
  reader.errors.emit_message = on_message;
  if (!read_guarded (&reader, bytes))
    g_clear_pointer (&reader.picture, ac_picture_unref);
  jpeg_destroy_decompress (&reader.jpeg);
  return reader.picture != NULL
             ? ac_picture_to_resource (exif_turn_upright (reader.picture, reader.orientation))
             : NULL;
}

static const AcConverter converters[] = { { .id = "read-jpeg", .convert = convert }, { NULL } };

AC_PLUGIN (.converters = converters);
