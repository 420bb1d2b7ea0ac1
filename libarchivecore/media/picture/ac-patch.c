#include "media/picture/ac-patch.h"

#include "media/picture/ac-flat.h"
#include "media/picture/ac-offsets.h"
#include "model/ac-cursor.h"

#include <glib/gi18n-lib.h>

#define END_OF_COLUMN 0xFF
#define LAST_PLAIN_ROW 254
/* Around a post's pixels: its top, its length, and a pad byte on each side. */
#define POST_OVERHEAD 4
/* The original renderer wraps around in a longer post. */
#define USUAL_POST_LENGTH 128

static gsize
table_end (guint width)
{
  return AC_PATCH_HEADER_SIZE + (gsize) width * 4;
}

static gsize
column_start (const guint8 *data, guint x)
{
  return ac_le32 (data + table_end (x));
}

gboolean
ac_patch_read_header (const guint8 *data, gsize size, AcPatchInfo *info)
{
  AcCursor cursor = ac_cursor (data, size);

  info->width = ac_cursor_u16 (&cursor);
  info->height = ac_cursor_u16 (&cursor);
  info->offsets.left = ac_cursor_i16 (&cursor);
  info->offsets.top = ac_cursor_i16 (&cursor);
  return !cursor.overrun && info->width > 0 && info->width <= AC_PICTURE_MAX_SIDE
         && info->height > 0 && info->height <= AC_PICTURE_MAX_SIDE;
}

/* Tests as much of the column table as lies in `head`. */
static gboolean
sniff_head (const guint8 *head, gsize head_size, guint64 size)
{
  AcPatchInfo info;

  if (!ac_patch_read_header (head, head_size, &info) || size <= table_end (info.width))
    return FALSE;
  for (guint x = 0; x < info.width && table_end (x + 1) <= head_size; x++)
    if (column_start (head, x) < table_end (info.width) || column_start (head, x) >= size)
      return FALSE;
  return TRUE;
}

gboolean
ac_patch_sniff (const guint8 *data, gsize size)
{
  return sniff_head (data, size, size);
}

gboolean
ac_patch_validate (const guint8 *data, gsize size, GError **error)
{
  AcPatchInfo info;

  if (!ac_patch_read_header (data, size, &info))
    return ac_fail (error, AC_ERROR_CORRUPT,
                    _ ("This is not a Doom picture: its header gives no possible size"));
  if (!ac_patch_sniff (data, size))
    return ac_fail (error, AC_ERROR_CORRUPT,
                    _ ("The Doom picture is damaged: a column starts outside its data"));

  /* Columns may share posts, so each post is followed only once. */
  g_autofree guint8 *seen = g_malloc0 (size / 8 + 1);

  for (guint x = 0; x < info.width; x++)
    for (gsize at = column_start (data, x);
         data[at] != END_OF_COLUMN && !(seen[at / 8] & 1 << at % 8);)
      {
        seen[at / 8] |= 1 << at % 8;
        at += POST_OVERHEAD + (at + 1 < size ? data[at + 1] : 0);
        if (at >= size)
          return ac_fail (error, AC_ERROR_CORRUPT,
                          _ ("The Doom picture is damaged: column %u runs past the end"), x);
      }
  return TRUE;
}

gboolean
ac_patch_probe (const AcProbe *probe)
{
  AcPatchInfo info;

  if (probe->head_size <= table_end (1)
      || !ac_patch_read_header (probe->head, probe->head_size, &info))
    return FALSE;

  /* Nearly every writer puts the first column right after the table, which is as good as a
   * signature. What could also be a flat has to prove itself in full. */
  if (column_start (probe->head, 0) == table_end (info.width)
      && ac_flat_get_side (probe->size) == 0)
    return TRUE;
  if (!sniff_head (probe->head, probe->head_size, probe->size))
    return FALSE;
  if (probe->size == probe->head_size)
    return ac_patch_validate (probe->head, probe->head_size, NULL);
  if (probe->size > AC_PICTURE_MAX_PIXELS)
    return FALSE;

  g_autoptr (GBytes) bytes = ac_blob_read_unchecked (probe->blob, NULL);

  return bytes != NULL
         && ac_patch_validate (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), NULL);
}

/* Draws a column of a validated picture, and returns the number of bytes that it takes. */
static gsize
draw_column (AcPicture *picture, guint x, const guint8 *column)
{
  const guint8 *post = column;
  guint8 *indices = picture->indices, *alpha = picture->alpha;
  gsize width = picture->width, top = 0;

  for (; post[0] != END_OF_COLUMN; post += POST_OVERHEAD + post[1])
    {
      /* A top that does not move down counts from the post before: that is a tall picture. */
      top = post[0] <= top ? top + post[0] : post[0];
      for (gsize y = top, end = MIN (top + post[1], picture->height); y < end; y++)
        {
          indices[y * width + x] = post[3 + y - top];
          alpha[y * width + x] = 255;
        }
    }
  return post - column;
}

AcPicture *
ac_patch_decode (const guint8 *data, gsize size, const guint8 *palette, GError **error)
{
  AcPatchInfo info;

  if (!ac_patch_validate (data, size, error) || !ac_patch_read_header (data, size, &info))
    return NULL;

  g_autoptr (AcPicture) picture = ac_picture_new_indexed (info.width, info.height, palette, error);

  if (picture == NULL)
    return NULL;
  picture->offsets = info.offsets;
  picture->has_offsets = TRUE;

  /* Enough for a post for every pixel. Without a bound, columns that all share one endless run of
   * posts would take minutes. */
  guint64 allowed = (guint64) info.width * (info.height + 256) * (POST_OVERHEAD + 1) + size,
          used = 0;

  for (guint x = 0; x < info.width; x++)
    {
      used += draw_column (picture, x, data + column_start (data, x));
      if (used > allowed)
        {
          ac_fail (
              error, AC_ERROR_CORRUPT,
              _ ("The Doom picture is damaged: its columns hold far more pixels than fit in it"));
          return NULL;
        }
    }
  return g_steal_pointer (&picture);
}

/* The byte that starts a post at row `y`. Rows past 254 are reached in steps, by empty posts. */
static guint8
step_to_row (GByteArray *out, guint *top, guint y)
{
  static const guint8 empty_post[POST_OVERHEAD] = { LAST_PLAIN_ROW };

  while (y > LAST_PLAIN_ROW && (*top < LAST_PLAIN_ROW || y - *top > LAST_PLAIN_ROW))
    {
      g_byte_array_append (out, empty_post, sizeof empty_post);
      *top = *top < LAST_PLAIN_ROW ? LAST_PLAIN_ROW : *top + LAST_PLAIN_ROW;
    }

  guint8 step = y <= LAST_PLAIN_ROW ? y : y - *top;

  *top = y;
  return step;
}

/* A wall or sky of one patch is drawn straight from its first post, however tall it is. */
static guint
choose_post_length (const AcPicture *picture)
{
  return picture->height <= LAST_PLAIN_ROW
                 && memchr (picture->alpha, 0, ac_picture_count (picture)) == NULL
             ? LAST_PLAIN_ROW
             : USUAL_POST_LENGTH;
}

static void
write_column (GByteArray *out, const AcPicture *picture, guint x, guint post_length)
{
  guint top = 0;

  for (guint y = 0; y < picture->height;)
    {
      guint8 post[POST_OVERHEAD + LAST_PLAIN_ROW + 1];
      /* One more pixel spares a picture of 256 rows from being a tall one. */
      guint longest = post_length + (y + post_length == LAST_PLAIN_ROW + 1);
      guint length = 0;

      for (gsize at = (gsize) y * picture->width + x;
           length < longest && y + length < picture->height && picture->alpha[at] != 0;
           at += picture->width)
        post[3 + length++] = picture->indices[at];

      if (length > 0)
        {
          post[0] = step_to_row (out, &top, y);
          post[1] = length;
          /* Renderers that read one pixel too far then draw a neighbour. */
          post[2] = post[3];
          post[3 + length] = post[2 + length];
          g_byte_array_append (out, post, POST_OVERHEAD + length);
        }
      y += MAX (length, 1);
    }
  ac_append_le (out, END_OF_COLUMN, 1);
}

AcBlob *
ac_patch_encode (const AcPicture *picture, GError **error)
{
  g_return_val_if_fail (picture->indices != NULL, NULL);

  if (!ac_offsets_check (picture->offsets, error))
    return NULL;

  g_autoptr (GByteArray) out = g_byte_array_new ();
  guint post_length = choose_post_length (picture);

  ac_append_le (out, picture->width, 2);
  ac_append_le (out, picture->height, 2);
  ac_append_le (out, (guint16) picture->offsets.left, 2);
  ac_append_le (out, (guint16) picture->offsets.top, 2);
  g_byte_array_set_size (out, table_end (picture->width));
  for (guint x = 0; x < picture->width; x++)
    {
      ac_store_le (out->data + table_end (x), out->len, 4);
      write_column (out, picture, x, post_length);
    }

  /* A copy, since the array holds up to twice what it needs and a batch keeps thousands. */
  AcBlob *blob = ac_blob_new_copy (out->data, out->len);

  if (!picture->has_offsets)
    ac_offsets_mark_absent (blob);
  return blob;
}
