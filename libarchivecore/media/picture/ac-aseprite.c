#include "media/picture/ac-aseprite.h"

#include "media/picture/ac-blend.h"
#include "media/picture/ac-picture-hooks.h"
#include "model/ac-cursor.h"
#include "model/ac-name.h"

#include <glib/gi18n-lib.h>
#include <zlib.h>

#define HEADER_SIZE 128
#define FRAME_HEADER_SIZE 16
#define CHUNK_HEADER_SIZE 6
#define FILE_MAGIC 0xA5E0
#define FRAME_MAGIC 0xF1FA
#define MAX_DEFLATE_RATIO 1032

enum
{
  FILE_HAS_OPACITY = 1,
  FILE_BLENDS_GROUPS = 2
};
enum
{
  CHUNK_OLD_PALETTE = 0x0004,
  CHUNK_VGA_PALETTE = 0x0011,
  CHUNK_LAYER = 0x2004,
  CHUNK_CEL = 0x2005,
  CHUNK_TAGS = 0x2018,
  CHUNK_PALETTE = 0x2019
};
enum
{
  LAYER_VISIBLE = 1,
  LAYER_BACKGROUND = 8,
  LAYER_REFERENCE = 64
};
enum
{
  LAYER_IMAGE,
  LAYER_GROUP,
  LAYER_TILEMAP
};
enum
{
  CEL_RAW,
  CEL_LINKED,
  CEL_PACKED
};
enum
{
  TAG_IS_REVERSED = 1,
  TAG_COMES_BACK = 2
};

typedef struct
{
  guint flags;
  guint type;
  guint level;
  guint parent; /* AC_NONE at the top */
  AcBlend blend;
  guint8 opacity;
  gboolean shows; /* it and every group around it */
} Layer;

typedef struct
{
  guint layer;
  int x;
  int y;
  int z; /* how many layers later it is drawn */
  guint8 opacity;
  gboolean is_packed;
  guint width;
  guint height;
  AcCursor pixels;
} Cel;

typedef struct
{
  GArray *cels; /* Cel: those of the layers that show, one at most for each */
  guint8 palette[256][4];
} Frame;

typedef struct
{
  guint width;
  guint height;
  guint depth; /* bytes for each pixel */
  guint flags;
  guint8 hole; /* the index that is transparent */
  gboolean has_new_palette;
  gboolean is_indexed; /* so far, every pixel is one of the first palette's colours or a hole */
  GArray *layers;
  GArray *frames;
  GArray *tags;
  guint n_frames; /* in the file */
  guint64 drawn;
} File;

#define layer_at(file, i) (&g_array_index ((file)->layers, Layer, (i)))
#define frame_at(file, i) (&g_array_index ((file)->frames, Frame, (i)))

static gboolean
fail_damaged (GError **error)
{
  return ac_fail (error, AC_ERROR_CORRUPT, _ ("The Aseprite file is damaged or cut off"));
}

gboolean
ac_aseprite_has_signature (const guint8 *head, gsize size)
{
  return size >= 14 && ac_le16 (head + 4) == FILE_MAGIC
         && (ac_le16 (head + 12) == 8 || ac_le16 (head + 12) == 16 || ac_le16 (head + 12) == 32);
}

static char *
read_string (AcCursor *in)
{
  guint length = ac_cursor_u16 (in);
  const guint8 *bytes = ac_cursor_take (in, length);
  g_autofree char *stored =
      g_strndup (bytes != NULL ? (const char *) bytes : "", bytes != NULL ? length : 0);

  return ac_name_to_display (stored);
}

static gboolean
read_layer (File *self, AcCursor *in, GError **error)
{
  Layer layer = { .parent = self->layers->len - 1 };
  g_autofree char *name = NULL;
  gboolean has_style;

  layer.flags = ac_cursor_u16 (in);
  layer.type = ac_cursor_u16 (in);
  layer.level = ac_cursor_u16 (in);
  ac_cursor_take (in, 4);
  layer.blend = ac_cursor_u16 (in);
  layer.opacity = (guint8) ac_cursor_u32 (in);
  name = read_string (in);

  while (layer.parent != AC_NONE && layer_at (self, layer.parent)->level >= layer.level)
    layer.parent = layer_at (self, layer.parent)->parent;
  if (layer.parent != AC_NONE && layer_at (self, layer.parent)->type != LAYER_GROUP)
    return fail_damaged (error);
  layer.shows = (layer.flags & (LAYER_VISIBLE | LAYER_REFERENCE)) == LAYER_VISIBLE
                && (layer.parent == AC_NONE || layer_at (self, layer.parent)->shows);
  has_style = layer.type == LAYER_GROUP ? self->flags & FILE_BLENDS_GROUPS
                                        : !(layer.flags & LAYER_BACKGROUND);
  layer.blend = has_style ? layer.blend : AC_BLEND_NORMAL;
  layer.opacity = has_style && self->flags & FILE_HAS_OPACITY ? layer.opacity : 255;

  if (self->layers->len == AC_ASEPRITE_MAX_LAYERS || layer.level > AC_ASEPRITE_MAX_DEPTH)
    return ac_fail (error, AC_ERROR_LIMIT,
                    _ ("The file has more than %d layers, or groups more than %d deep"),
                    AC_ASEPRITE_MAX_LAYERS, AC_ASEPRITE_MAX_DEPTH);
  if (layer.shows && layer.type == LAYER_TILEMAP)
    return ac_fail (
        error, AC_ERROR_UNSUPPORTED,
        _ ("The layer “%s” is a tilemap. In Aseprite, convert it to a plain layer or hide it"),
        name);
  if (layer.shows && (layer.type > LAYER_TILEMAP || layer.blend >= AC_N_BLENDS))
    return ac_fail (error, AC_ERROR_UNSUPPORTED,
                    _ ("The layer “%s” is of an unknown kind, or has an unknown blend mode"), name);

  self->is_indexed &= !layer.shows || (layer.blend == AC_BLEND_NORMAL && layer.opacity == 255);
  g_array_append_val (self->layers, layer);
  return TRUE;
}

static const Cel *
find_cel (const Frame *frame, guint layer)
{
  for (guint i = 0; i < frame->cels->len; i++)
    if (g_array_index (frame->cels, Cel, i).layer == layer)
      return &g_array_index (frame->cels, Cel, i);
  return NULL;
}

static gboolean
read_cel (File *self, Frame *frame, AcCursor *in, GError **error)
{
  Cel cel = { .layer = ac_cursor_u16 (in) };
  guint type;

  cel.x = ac_cursor_i16 (in);
  cel.y = ac_cursor_i16 (in);
  cel.opacity = ac_cursor_u8 (in);
  type = ac_cursor_u16 (in);
  cel.z = ac_cursor_i16 (in);
  ac_cursor_take (in, 5);
  if (cel.layer >= self->layers->len || layer_at (self, cel.layer)->type == LAYER_GROUP)
    return fail_damaged (error);
  if (!layer_at (self, cel.layer)->shows)
    return TRUE;
  if (type > CEL_PACKED || find_cel (frame, cel.layer) != NULL)
    return fail_damaged (error);

  if (type == CEL_LINKED)
    {
      guint number = ac_cursor_u16 (in);
      const Cel *first =
          number < self->frames->len ? find_cel (frame_at (self, number), cel.layer) : NULL;

      if (first == NULL)
        return fail_damaged (error);
      cel.is_packed = first->is_packed;
      cel.width = first->width;
      cel.height = first->height;
      cel.pixels = first->pixels;
    }
  else
    {
      cel.is_packed = type == CEL_PACKED;
      cel.width = ac_cursor_u16 (in);
      cel.height = ac_cursor_u16 (in);
      cel.pixels = ac_cursor (in->data + in->at, ac_cursor_left (in));
    }
  self->is_indexed &= cel.opacity == 255;
  g_array_append_val (frame->cels, cel);
  return TRUE;
}

static void
read_palette (Frame *frame, AcCursor *in)
{
  guint64 first, last;

  ac_cursor_take (in, 4);
  first = ac_cursor_u32 (in);
  last = ac_cursor_u32 (in);
  ac_cursor_take (in, 8);
  for (guint64 index = first; index <= MIN (last, 255); index++)
    {
      gboolean has_name = ac_cursor_u16 (in) & 1;

      ac_store_le (frame->palette[index], ac_cursor_u32 (in), 4);
      if (has_name)
        ac_cursor_take (in, ac_cursor_u16 (in));
    }
}

static void
read_old_palette (Frame *frame, AcCursor *in, gboolean has_six_bits)
{
  guint index = 0;

  for (guint packets = ac_cursor_u16 (in); packets > 0 && index < 256; packets--)
    {
      index += ac_cursor_u8 (in);
      for (guint count = (ac_cursor_u8 (in) + 255) % 256 + 1; count > 0 && index < 256;
           count--, index++)
        for (guint i = 0; i < 4; i++)
          {
            guint8 value = i < 3 ? ac_cursor_u8 (in) : 255;

            frame->palette[index][i] = has_six_bits ? (guint8) (value << 2 | value >> 4) : value;
          }
    }
}

static gboolean
read_tags (File *self, AcCursor *in, GError **error)
{
  guint count = ac_cursor_u16 (in);

  if (self->tags->len + count > AC_MAX_FRAMES)
    return ac_fail (error, AC_ERROR_LIMIT, _ ("The file has more than %d tags"), AC_MAX_FRAMES);
  ac_cursor_take (in, 8);
  for (; count > 0 && !in->overrun; count--)
    {
      guint first = ac_cursor_u16 (in), last = ac_cursor_u16 (in), way = ac_cursor_u8 (in);
      guint end = MIN (MIN (last + 1, self->n_frames), AC_MAX_FRAMES),
            length = end - MIN (first, end);
      guint steps = way & TAG_COMES_BACK && length > 2 ? 2 * length - 2 : length;
      AcFrameTag tag = { .frames = g_array_new (FALSE, FALSE, sizeof (guint)) };

      ac_cursor_take (in, 12);
      tag.name = read_string (in);
      for (guint step = 0; step < steps; step++)
        {
          guint along = step < length ? step : steps - step;
          guint number = way & TAG_IS_REVERSED ? end - 1 - along : first + along;

          g_array_append_val (tag.frames, number);
        }
      g_array_append_val (self->tags, tag);
    }
  return TRUE;
}

static gboolean
read_chunk (File *self, Frame *frame, guint type, AcCursor *in, GError **error)
{
  if (type == CHUNK_LAYER)
    return read_layer (self, in, error);
  if (type == CHUNK_CEL)
    return read_cel (self, frame, in, error);
  if (type == CHUNK_TAGS)
    return read_tags (self, in, error);

  self->has_new_palette |= type == CHUNK_PALETTE;
  if (type == CHUNK_PALETTE)
    read_palette (frame, in);
  else if ((type == CHUNK_OLD_PALETTE || type == CHUNK_VGA_PALETTE) && !self->has_new_palette)
    read_old_palette (frame, in, type == CHUNK_VGA_PALETTE);
  return TRUE;
}

/* The rest of a record that starts with its own size, of which `least` bytes must be there. */
static AcCursor
take_record (AcCursor *in, guint least)
{
  guint32 stated = ac_cursor_u32 (in), size = MAX (stated, 4);
  const guint8 *rest = ac_cursor_take (in, size - 4);

  in->overrun |= size < least;
  return ac_cursor (rest, in->overrun ? 0 : size - 4);
}

static gboolean
read_frame (File *self, AcCursor *file, GError **error)
{
  AcCursor in = take_record (file, FRAME_HEADER_SIZE);
  guint magic = ac_cursor_u16 (&in), old_count = ac_cursor_u16 (&in), number = self->frames->len;
  Frame *frame = &g_array_index (g_array_set_size (self->frames, number + 1), Frame, number);
  guint count;

  frame->cels = g_array_new (FALSE, FALSE, sizeof (Cel));
  if (number > 0)
    memcpy (frame->palette, frame[-1].palette, sizeof frame->palette);
  ac_cursor_take (&in, 4);
  count = ac_cursor_u32 (&in);
  if (magic != FRAME_MAGIC)
    return fail_damaged (error);

  for (count = count != 0 ? count : old_count; count > 0; count--)
    {
      AcCursor chunk = take_record (&in, CHUNK_HEADER_SIZE);
      guint type = ac_cursor_u16 (&chunk);

      if (!read_chunk (self, frame, type, &chunk, error))
        return FALSE;
      if (chunk.overrun)
        return fail_damaged (error);
    }
  self->is_indexed &=
      memcmp (frame->palette, frame_at (self, 0)->palette, sizeof frame->palette) == 0;
  return TRUE;
}

static gboolean
read_file (File *self, AcCursor *in, guint count, GError **error)
{
  const guint8 *header = ac_cursor_take (in, HEADER_SIZE);

  if (header == NULL || !ac_aseprite_has_signature (header, HEADER_SIZE)
      || ac_le16 (header + 6) == 0)
    return fail_damaged (error);
  self->n_frames = ac_le16 (header + 6);
  self->width = ac_le16 (header + 8);
  self->height = ac_le16 (header + 10);
  self->depth = ac_le16 (header + 12) / 8;
  self->flags = ac_le32 (header + 14);
  self->hole = header[28];
  self->is_indexed = self->depth == 1;

  count = MIN (count, self->n_frames);
  if (!ac_picture_check_size (self->width, self->height, error))
    return FALSE;
  if (count > AC_MAX_FRAMES || (guint64) count * self->width * self->height > AC_PICTURE_MAX_PIXELS)
    return ac_fail (error, AC_ERROR_LIMIT,
                    _ ("The file has more than %d frames, or more than %d pixels in them all"),
                    AC_MAX_FRAMES, AC_PICTURE_MAX_PIXELS);
  while (self->frames->len < count)
    if (!read_frame (self, in, error))
      return FALSE;
  return TRUE;
}

static gboolean
count_drawn (File *self, guint64 pixels, GError **error)
{
  self->drawn += pixels;
  return (pixels <= AC_PICTURE_MAX_PIXELS && self->drawn <= AC_ASEPRITE_MAX_DRAWN)
         || ac_fail (error, AC_ERROR_LIMIT,
                     _ ("The file’s layers hold too many pixels. Flatten or crop them"));
}

static guint8 *
unpack_cel (const File *self, const Cel *cel)
{
  uLongf wanted = (uLongf) cel->width * cel->height * self->depth, size = wanted;
  g_autofree guint8 *pixels = NULL;

  if (wanted > (guint64) cel->pixels.size * (cel->is_packed ? MAX_DEFLATE_RATIO : 1))
    return NULL;
  if (!cel->is_packed)
    return g_memdup2 (cel->pixels.data, wanted);
  pixels = g_malloc (wanted);
  return uncompress (pixels, &size, cel->pixels.data, cel->pixels.size) == Z_OK && size == wanted
             ? g_steal_pointer (&pixels)
             : NULL;
}

static void
draw_pixel (const File *self, const Frame *frame, const Cel *cel, const guint8 *stored,
            AcPicture *canvas, gsize at)
{
  const Layer *layer = layer_at (self, cel->layer);
  guint8 grey[4] = { stored[0], stored[0], stored[0], stored[self->depth - 1] };
  const guint8 *colour = self->depth == 1   ? frame->palette[stored[0]]
                         : self->depth == 2 ? grey
                                            : stored;

  if (self->depth == 1 && stored[0] == self->hole && !(layer->flags & LAYER_BACKGROUND))
    return;
  if (canvas->indices == NULL)
    ac_blend_pixel (layer->blend, canvas->rgba + at * 4, colour,
                    (guint8) ac_blend_scale (cel->opacity, layer->opacity));
  else if (colour[3] != 0)
    {
      canvas->indices[at] = stored[0];
      canvas->alpha[at] = colour[3];
    }
}

static gboolean
draw_cel (File *self, const Frame *frame, const Cel *cel, AcPicture *canvas, GError **error)
{
  g_autofree guint8 *pixels = NULL;

  if (cel->width == 0 || cel->height == 0)
    return TRUE;
  if (!count_drawn (self, (guint64) cel->width * cel->height, error))
    return FALSE;
  if ((pixels = unpack_cel (self, cel)) == NULL)
    return fail_damaged (error);

  for (int y = MAX (cel->y, 0); y < MIN (cel->y + (int) cel->height, (int) self->height); y++)
    for (int x = MAX (cel->x, 0); x < MIN (cel->x + (int) cel->width, (int) self->width); x++)
      draw_pixel (self, frame, cel,
                  pixels + ((gsize) (y - cel->y) * cel->width + (x - cel->x)) * self->depth, canvas,
                  (gsize) y * self->width + x);
  return TRUE;
}

/* Whether the layer is a group that is put together before it is laid on what is under it. */
static gboolean
is_drawn_apart (const Layer *layer)
{
  return layer->type == LAYER_GROUP && layer->shows
         && (layer->opacity != 255 || layer->blend != AC_BLEND_NORMAL);
}

/* The nearest such group around a layer, or AC_NONE. */
static guint
find_canvas (const File *self, guint layer)
{
  do
    layer = layer_at (self, layer)->parent;
  while (layer != AC_NONE && !is_drawn_apart (layer_at (self, layer)));
  return layer;
}

static gboolean draw_group (File *self, const Frame *frame, guint group, AcPicture *canvas,
                            GError **error);

static gboolean
draw_apart (File *self, const Frame *frame, guint group, AcPicture *canvas, GError **error)
{
  const Layer *layer = layer_at (self, group);
  g_autoptr (AcPicture) own = ac_picture_new_rgba (self->width, self->height, NULL);

  if (!count_drawn (self, ac_picture_count (own), error)
      || !draw_group (self, frame, group, own, error))
    return FALSE;
  for (gsize at = 0; at < ac_picture_count (own) * 4; at += 4)
    ac_blend_pixel (layer->blend, canvas->rgba + at, own->rgba + at, layer->opacity);
  return TRUE;
}

static gboolean
draw_group (File *self, const Frame *frame, guint group, AcPicture *canvas, GError **error)
{
  /* Looking through the cels is work too, which a file of empty groups could multiply. */
  if (!count_drawn (self, frame->cels->len, error))
    return FALSE;
  for (guint i = 0; i < frame->cels->len; i++)
    {
      const Cel *cel = &g_array_index (frame->cels, Cel, i);

      if (find_canvas (self, cel->layer) == group
          && !(layer_at (self, cel->layer)->type == LAYER_GROUP
                   ? draw_apart (self, frame, cel->layer, canvas, error)
                   : draw_cel (self, frame, cel, canvas, error)))
        return FALSE;
    }
  return TRUE;
}

static int
compare_cels (gconstpointer first, gconstpointer second)
{
  const Cel *a = first, *b = second;
  int by_place = (int) a->layer + a->z - ((int) b->layer + b->z);

  return by_place != 0 ? by_place : a->z - b->z;
}

static AcPicture *
draw_frame (File *self, Frame *frame, GError **error)
{
  guint8 palette[AC_PALETTE_SIZE];
  g_autoptr (AcPicture) canvas = NULL;

  for (guint i = 0; i < AC_PALETTE_SIZE; i++)
    palette[i] = frame->palette[i / 3][i % 3];
  canvas = self->is_indexed ? ac_picture_new_indexed (self->width, self->height, palette, NULL)
                            : ac_picture_new_rgba (self->width, self->height, NULL);

  /* A group takes its turn among the cels. */
  for (guint i = 0; i < self->layers->len; i++)
    if (is_drawn_apart (layer_at (self, i)))
      g_array_append_vals (frame->cels, &(Cel){ .layer = i }, 1);
  g_array_sort (frame->cels, compare_cels);
  return draw_group (self, frame, AC_NONE, canvas, error) ? g_steal_pointer (&canvas) : NULL;
}

static void
clear_frame (gpointer frame)
{
  g_array_unref (((Frame *) frame)->cels);
}

static void
clear_tag (gpointer data)
{
  AcFrameTag *tag = data;

  g_free (tag->name);
  g_array_unref (tag->frames);
}

GPtrArray *
ac_aseprite_decode (GBytes *file, guint count, GArray **tags, GCancellable *cancellable,
                    GError **error)
{
  g_autoptr (GPtrArray) pictures =
      g_ptr_array_new_with_free_func ((GDestroyNotify) ac_picture_unref);
  g_autoptr (GArray) layers = g_array_new (FALSE, FALSE, sizeof (Layer));
  g_autoptr (GArray) frames = g_array_new (FALSE, TRUE, sizeof (Frame));
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (AcFrameTag));
  File self = { .layers = layers, .frames = frames, .tags = found };
  AcCursor in = ac_cursor_for_bytes (file);

  g_array_set_clear_func (frames, clear_frame);
  g_array_set_clear_func (found, clear_tag);
  if (!read_file (&self, &in, count, error))
    return NULL;
  for (guint i = 0; i < 256; i++)
    self.is_indexed &= frame_at (&self, 0)->palette[i][3] % 255 == 0;

  for (guint i = 0; i < frames->len; i++)
    {
      AcPicture *picture = g_cancellable_set_error_if_cancelled (cancellable, error)
                               ? NULL
                               : draw_frame (&self, frame_at (&self, i), error);

      if (picture == NULL)
        return NULL;
      g_ptr_array_add (pictures, picture);
    }
  if (tags != NULL)
    *tags = g_steal_pointer (&found);
  return g_steal_pointer (&pictures);
}
