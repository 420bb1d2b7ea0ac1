#include "ac-test-samples.h"

#include "model/ac-cursor.h"

/* As IEEE floats. */
#define ONE 0x3f800000
#define TWO 0x40000000

void
ac_test_put_numbers (GByteArray *array, guint size, const gint64 *numbers, gsize count)
{
  for (gsize i = 0; i < count; i++)
    ac_append_le (array, numbers[i], size);
}

void
ac_test_put_name (GByteArray *array, const char *name, gsize size)
{
  for (gsize i = 0; i < size; i++)
    ac_append_le (array, i < strlen (name) ? name[i] : 0, 1);
}

AcBlob *
ac_test_take_array (GByteArray *array)
{
  g_autoptr (GBytes) bytes = g_byte_array_free_to_bytes (array);

  return ac_blob_new (bytes);
}

AcBlob *
ac_test_quake_palette (void)
{
  GByteArray *out = g_byte_array_new ();

  for (int i = 0; i < 256; i++)
    ac_test_put (out, 1, i, 255 - i, i / 2);
  return ac_test_take_array (out);
}

static AcBlob *
make_texture (const char *name, gsize name_size, int header_size)
{
  GByteArray *out = g_byte_array_new ();

  ac_test_put_name (out, name, name_size);
  ac_test_put (out, 4, 16, 16, header_size, header_size + 256, header_size + 320,
               header_size + 336);
  ac_test_put_name (out, "", header_size - out->len);
  for (int i = 0; i < 340; i++)
    ac_test_put (out, 1, i);
  return ac_test_take_array (out);
}

AcBlob *
ac_test_wal (void)
{
  return make_texture ("e1u1/wall", 32, 100);
}

AcBlob *
ac_test_miptex (const char *name)
{
  return make_texture (name, 16, 40);
}

AcBlob *
ac_test_md3 (void)
{
  GByteArray *out = g_byte_array_new ();

  ac_test_put_name (out, "IDP3\17", 72);
  ac_test_put (out, 4, 0, 2, 0, 1, 0, 108, 220, 220, 480);
  ac_test_put_name (out, "", 40);
  ac_test_put_name (out, "run1", 56);
  ac_test_put_name (out, "run2", 16);

  ac_test_put_name (out, "IDP3sail", 68);
  ac_test_put (out, 4, 0, 2, 1, 3, 1, 176, 108, 188, 212, 260);
  ac_test_put_name (out, "skins/sail.tga", 68);
  ac_test_put (out, 4, 2, 1, 0);
  ac_test_put (out, 4, 0, ONE, ONE, ONE, 0, 0);
  ac_test_put (out, 2, 0, 0, 0, 0, 0, 128, 0, 0, 0, 0, 128, 0);
  ac_test_put (out, 2, 0, 0, 0, 0, 0, 128, 0, 0, 0, 0, 64, 0);
  return ac_test_take_array (out);
}

AcBlob *
ac_test_md2 (void)
{
  GByteArray *out = g_byte_array_new ();

  ac_test_put_name (out, "IDP2", 4);
  ac_test_put (out, 4, 8, 8, 8, 52, 0, 3, 3, 1, 0, 2, 68, 68, 80, 92, 196, 196);
  ac_test_put (out, 2, 0, 8, 8, 8, 0, 0);
  ac_test_put (out, 2, 2, 1, 0, 2, 1, 0);
  for (int frame = 0; frame < 2; frame++)
    {
      ac_test_put (out, 4, ONE, TWO, ONE, 0, 0, 0);
      ac_test_put_name (out, frame == 0 ? "run1" : "run2", 16);
      ac_test_put (out, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 2 - frame, 0);
    }
  return ac_test_take_array (out);
}

static void
put_chunk (GByteArray *out, int id, int size)
{
  ac_test_put (out, 2, id, size, 0);
}

AcBlob *
ac_test_3ds (void)
{
  GByteArray *out = g_byte_array_new ();

  put_chunk (out, 0x4d4d, 131);
  put_chunk (out, 0x0002, 10);
  ac_test_put (out, 4, 3);
  put_chunk (out, 0x3d3d, 115);
  put_chunk (out, 0x4000, 109);
  ac_test_put_name (out, "sail", 5);
  put_chunk (out, 0x4100, 98);
  put_chunk (out, 0x4110, 44);
  ac_test_put (out, 2, 3);
  ac_test_put (out, 4, 0, 0, 0, 0, TWO, 0, 0, 0, TWO);
  put_chunk (out, 0x4140, 32);
  ac_test_put (out, 2, 3);
  ac_test_put (out, 4, 0, 0, ONE, 0, 0, ONE);
  put_chunk (out, 0x4120, 16);
  ac_test_put (out, 2, 1, 0, 1, 2, 0);
  return ac_test_take_array (out);
}

AcBlob *
ac_test_zwad (void)
{
  static const char zwad[] = "ZWAD\3\0\0\0\43\0\0\0"
                             "\16\0\0\0\1ab\340\3\1"
                             "\0\0\0\0plain"
                             "\0\0\0\0"
                             "\14\0\0\0\12\0\0\0PACKED\0\0"
                             "\26\0\0\0\11\0\0\0STORED\0\0"
                             "\37\0\0\0\4\0\0\0MARKER\0\0";

  return ac_blob_new_copy (zwad, sizeof zwad - 1);
}

AcBlob *
ac_test_pcx (void)
{
  GByteArray *out = g_byte_array_new ();

  ac_test_put (out, 1, 10, 5, 1, 1);
  ac_test_put (out, 2, 0, 0, 7, 1, 72, 72);
  ac_test_put_name (out, "\1\2\3\4\5\6\7\10\11\12\13\14", 49);
  ac_test_put_name (out, "\2\2", 63);
  ac_test_put (out, 1, 0x0f, 0, 0x33, 0, 0xc4, 0xff);
  return ac_test_take_array (out);
}

AcBlob *
ac_test_damage (AcBlob *blob)
{
  gsize size;
  guint8 *data = g_bytes_unref_to_data (ac_blob_read (blob, NULL), &size);

  if (g_test_rand_int_range (0, 4) == 0)
    return ac_blob_new_take (data, g_test_rand_int_range (0, (int) size));

  for (int i = g_test_rand_int_range (1, 5); i > 0; i--)
    data[g_test_rand_int_range (0, (int) size)] = g_test_rand_bit () ? 0xff : g_test_rand_int ();
  return ac_blob_new_take (data, size);
}
