#include "ac-test-aseprite.h"

#include "ac-test-picture.h"
#include "ac-test-samples.h"

#include <zlib.h>

#define HEADER_SIZE 128

struct AcTestAse
{
  GByteArray *file;
  guint pixel_size;
  guint frame_start;
};

static void
add_at (AcTestAse *self, guint offset, guint size, guint32 amount)
{
  for (guint i = 0; i < size; i++, amount >>= 8)
    {
      amount += self->file->data[offset + i];
      self->file->data[offset + i] = (guint8) amount;
    }
}

/* Takes over `body`. */
static void
add_chunk (AcTestAse *self, guint type, GByteArray *body)
{
  ac_test_put (self->file, 4, body->len + 6);
  ac_test_put (self->file, 2, type);
  g_byte_array_append (self->file, body->data, body->len);
  add_at (self, self->frame_start, 4, body->len + 6);
  add_at (self, self->frame_start + 12, 4, 1);
  g_byte_array_unref (body);
}

static void
put_string (GByteArray *body, const char *text)
{
  ac_test_put (body, 2, (gint64) strlen (text));
  g_byte_array_append (body, (const guint8 *) text, strlen (text));
}

void
ac_test_ase_add_frame (AcTestAse *self)
{
  self->frame_start = self->file->len;
  ac_test_put (self->file, 2, 16, 0, 0xF1FA, 0, 100, 0, 0, 0);
  add_at (self, 6, 2, 1);
}

static void
add_palette (AcTestAse *self)
{
  GByteArray *body = g_byte_array_new ();

  ac_test_put (body, 4, 256, 0, 255, 0, 0);
  for (gsize i = 0; i < 256; i++)
    {
      const guint8 *colour = ac_test_picture_palette () + i * 3;

      ac_test_put (body, 1, 0, 0, colour[0], colour[1], colour[2], 255);
    }
  add_chunk (self, 0x2019, body);
}

AcTestAse *
ac_test_ase_new (guint width, guint height, guint depth)
{
  AcTestAse *self = g_new0 (AcTestAse, 1);

  *self = (AcTestAse){ g_byte_array_new (), depth / 8 };
  /* The flags say that layers and groups have an opacity. */
  ac_test_put (self->file, 2, 0, 0, 0xA5E0, 0, width, height, depth, 3, 0, 100, 0, 0, 0, 0, '.');
  ac_test_put_name (self->file, "", HEADER_SIZE - self->file->len);
  ac_test_ase_add_frame (self);
  if (depth == 8)
    add_palette (self);
  return self;
}

void
ac_test_ase_add_layer (AcTestAse *self, AcTestAseLayer layer)
{
  GByteArray *body = g_byte_array_new ();

  ac_test_put (body, 2, !layer.is_hidden, layer.type, layer.level, 0, 0, layer.blend,
               255 - layer.fade, 0);
  put_string (body, layer.name);
  if (layer.type == 2)
    ac_test_put (body, 4, 0);
  add_chunk (self, 0x2004, body);
}

void
ac_test_ase_add_tag (AcTestAse *self, const char *name, guint first, guint last, guint way)
{
  GByteArray *body = g_byte_array_new ();

  ac_test_put (body, 2, 1, 0, 0, 0, 0, first, last);
  ac_test_put (body, 1, way);
  ac_test_put_name (body, "", 12);
  put_string (body, name);
  add_chunk (self, 0x2018, body);
}

static GByteArray *
start_cel (guint layer, int x, int y, guint type)
{
  GByteArray *body = g_byte_array_new ();

  ac_test_put (body, 2, layer, x, y);
  ac_test_put (body, 1, 255, type);
  ac_test_put_name (body, "", 8);
  return body;
}

void
ac_test_ase_add_cel (AcTestAse *self, guint layer, int x, int y, guint width, guint height,
                     gconstpointer pixels)
{
  GByteArray *body = start_cel (layer, x, y, 2);
  uLong size = (uLong) width * height * self->pixel_size, packed_size = compressBound (size);
  g_autofree guint8 *packed = g_malloc (packed_size);

  g_assert_cmpint (compress (packed, &packed_size, pixels, size), ==, Z_OK);
  ac_test_put (body, 2, width, height);
  add_chunk (self, 0x2005, g_byte_array_append (body, packed, packed_size));
}

void
ac_test_ase_link_cel (AcTestAse *self, guint layer, int x, int y, guint frame)
{
  GByteArray *body = start_cel (layer, x, y, 1);

  ac_test_put (body, 2, frame);
  add_chunk (self, 0x2005, body);
}

AcBlob *
ac_test_ase_finish (AcTestAse *self)
{
  g_autofree AcTestAse *ended = self;

  add_at (ended, 0, 4, ended->file->len);
  return ac_test_take_array (ended->file);
}

AcBlob *
ac_test_ase_character (void)
{
  AcTestAse *file = ac_test_ase_new (4, 4, 8);

  ac_test_ase_add_layer (file, (AcTestAseLayer){ "Body" });
  ac_test_ase_add_layer (file, (AcTestAseLayer){ "Head" });
  ac_test_ase_add_tag (file, "stand", 0, 0, 0);
  ac_test_ase_add_tag (file, "walk 1", 1, 2, 0);
  ac_test_ase_add_tag (file, "walk 2", 3, 4, 0);
  ac_test_ase_add_tag (file, "Super stand", 5, 5, 0);
  ac_test_ase_add_tag (file, "Life icon", 6, 6, 0);
  ac_test_ase_add_tag (file, "sketches", 7, 7, 0);
  ac_test_ase_add_cel (file, 0, 1, 2, 2, 2, "xxxx");
  for (guint frame = 0; frame < 8; frame++)
    {
      if (frame > 0)
        {
          ac_test_ase_add_frame (file);
          ac_test_ase_link_cel (file, 0, 1, 2, 0);
        }
      ac_test_ase_add_cel (file, 1, 1, 1, 1, 1, &(guint8){ 'a' + frame });
    }
  return ac_test_ase_finish (file);
}
