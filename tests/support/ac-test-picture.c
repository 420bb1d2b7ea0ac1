#include "ac-test-picture.h"

#include "media/picture/ac-palette.h"
#include "media/picture/ac-patch.h"
#include "media/picture/ac-png.h"

const guint8 *
ac_test_picture_palette (void)
{
  static guint8 palette[AC_PALETTE_SIZE];

  for (gsize i = 0; i < 256; i++)
    {
      guint seed = i == 200 ? 100 : i;

      memcpy (palette + i * 3, (guint8[]){ seed, seed * 7, 255 - seed * 13 }, 3);
    }
  return palette;
}

void
ac_test_append_palette (AcList **list)
{
  ac_test_append (list, "PLAYPAL", ac_blob_new_copy (ac_test_picture_palette (), AC_PALETTE_SIZE));
}

AcPicture *
ac_test_draw (const char *art, int left, int top)
{
  g_auto (GStrv) rows = g_strsplit (art, "|", -1);
  AcPicture *picture = ac_picture_new_indexed (strlen (rows[0]), g_strv_length (rows),
                                               ac_test_picture_palette (), NULL);

  for (gsize at = 0; at < ac_picture_count (picture); at++)
    {
      picture->indices[at] = rows[at / picture->width][at % picture->width];
      picture->alpha[at] = picture->indices[at] == '.' ? 0 : 255;
    }
  picture->offsets = (AcOffsets){ left, top };
  picture->has_offsets = TRUE;
  return picture;
}

AcBlob *
ac_test_patch (const char *art, int left, int top)
{
  g_autoptr (AcPicture) picture = ac_test_draw (art, left, top);

  return ac_patch_encode (picture, NULL);
}

AcBlob *
ac_test_plain_png (const char *art)
{
  g_autoptr (AcPicture) drawn = ac_test_draw (art, 0, 0);
  g_autoptr (AcPicture) picture = ac_picture_to_rgba (drawn);

  picture->has_offsets = FALSE;
  return ac_png_encode (picture, TRUE);
}

const char *
ac_test_describe (AcBlob *blob)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = ac_blob_read (blob, NULL);
  gsize size;
  const guint8 *data = g_bytes_get_data (bytes, &size);
  g_autoptr (AcPicture) decoded = ac_png_has_signature (data, size)
                                      ? ac_png_decode (data, size, &error)
                                      : ac_patch_decode (data, size, NULL, &error);

  g_assert_no_error (error);

  g_autoptr (AcPicture) picture = ac_picture_match (decoded, ac_test_picture_palette ());
  g_autoptr (GString) text = g_string_new (NULL);

  for (gsize at = 0; at < ac_picture_count (picture); at++)
    g_string_append_printf (text, "%s%c", at > 0 && at % picture->width == 0 ? "|" : "",
                            picture->alpha[at] != 0 ? picture->indices[at] : '.');
  if (picture->has_offsets)
    g_string_append_printf (text, " %d,%d", picture->offsets.left, picture->offsets.top);
  return ac_test_intern (text->str);
}

const char *
ac_test_describe_lump (AcList *list, const char *name)
{
  guint index = ac_list_find_name (list, name);

  if (index == AC_NONE)
    g_error ("No %s among %s", name, ac_test_names (list));
  return ac_test_describe (list->entries[index]->blob);
}
