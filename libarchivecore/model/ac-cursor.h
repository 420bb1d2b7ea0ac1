/* Bounds-checked reading of untrusted bytes. A read past the end yields zeros and sets `overrun`,
 * so a parser reads a whole record and checks once. */
#pragma once

#include <glib.h>

typedef struct
{
  const guint8 *data;
  gsize size;
  gsize at;
  gboolean overrun;
} AcCursor;

static inline guint16
ac_le16 (const guint8 *p)
{
  return (guint16) (p[0] | p[1] << 8);
}
static inline guint32
ac_le32 (const guint8 *p)
{
  return ac_le16 (p) | (guint32) ac_le16 (p + 2) << 16;
}
static inline guint64
ac_le64 (const guint8 *p)
{
  return ac_le32 (p) | (guint64) ac_le32 (p + 4) << 32;
}
static inline guint16
ac_be16 (const guint8 *p)
{
  return (guint16) (p[0] << 8 | p[1]);
}
static inline guint32
ac_be32 (const guint8 *p)
{
  return (guint32) ac_be16 (p) << 16 | ac_be16 (p + 2);
}

/* Stores the low `size` bytes of `value`, little-endian. */
static inline void
ac_store_le (guint8 *p, guint64 value, guint size)
{
  for (guint i = 0; i < size; i++)
    p[i] = (guint8) (value >> (8 * i));
}

static inline void
ac_append_le (GByteArray *array, guint64 value, guint size)
{
  guint8 bytes[8];

  ac_store_le (bytes, value, size);
  g_byte_array_append (array, bytes, size);
}

static inline AcCursor
ac_cursor (gconstpointer data, gsize size)
{
  return (AcCursor){ .data = data, .size = size };
}
static inline AcCursor
ac_cursor_for_bytes (GBytes *bytes)
{
  return ac_cursor (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}
static inline gsize
ac_cursor_left (const AcCursor *self)
{
  return self->size - self->at;
}

static inline gboolean
ac_cursor_seek (AcCursor *self, guint64 offset)
{
  self->overrun |= offset > self->size;
  self->at = MIN (offset, self->size);
  return !self->overrun;
}

/* The next `size` bytes, or NULL. */
static inline const guint8 *
ac_cursor_take (AcCursor *self, guint64 size)
{
  if (self->overrun || size > ac_cursor_left (self) || self->data == NULL)
    {
      self->overrun |= size > 0;
      return NULL;
    }
  self->at += size;
  return self->data + self->at - size;
}

static inline const guint8 *
ac_cursor_take_number (AcCursor *self, guint size)
{
  static const guint8 zeros[8];
  const guint8 *bytes = ac_cursor_take (self, size);

  return bytes != NULL ? bytes : zeros;
}

static inline guint8
ac_cursor_u8 (AcCursor *self)
{
  return *ac_cursor_take_number (self, 1);
}
static inline guint16
ac_cursor_u16 (AcCursor *self)
{
  return ac_le16 (ac_cursor_take_number (self, 2));
}
static inline gint16
ac_cursor_i16 (AcCursor *self)
{
  return (gint16) ac_cursor_u16 (self);
}
static inline guint32
ac_cursor_u32 (AcCursor *self)
{
  return ac_le32 (ac_cursor_take_number (self, 4));
}
static inline guint64
ac_cursor_u64 (AcCursor *self)
{
  return ac_le64 (ac_cursor_take_number (self, 8));
}
static inline guint32
ac_cursor_u32_be (AcCursor *self)
{
  return ac_be32 (ac_cursor_take_number (self, 4));
}
