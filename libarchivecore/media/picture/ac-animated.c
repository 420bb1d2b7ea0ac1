#include "media/picture/ac-animated.h"

#include "model/ac-cursor.h"

#define NAME_FIELD 9
#define ANIMATION_SIZE 23
#define SWITCH_SIZE 20
#define LAST_KIND 0xFF

static void
read_name (const guint8 *field, char name[9])
{
  for (guint i = 0; i < 8 && field[i] != '\0'; i++)
    name[i] = g_ascii_toupper ((char) field[i]);
}

static void
write_name (GByteArray *out, const char *name)
{
  char field[NAME_FIELD] = "";

  g_strlcpy (field, name, sizeof field);
  g_byte_array_append (out, (const guint8 *) field, sizeof field);
}

AcAnimdefs *
ac_animated_read (GBytes *lump)
{
  AcAnimdefs *self = g_new0 (AcAnimdefs, 1);
  AcCursor cursor = ac_cursor_for_bytes (lump);
  const guint8 *record;

  self->animations = g_array_new (FALSE, FALSE, sizeof (AcAnimDef));
  while ((record = ac_cursor_take (&cursor, ANIMATION_SIZE)) != NULL && record[0] != LAST_KIND)
    {
      AcAnimDef def = { .is_flat = (record[0] & 1) == 0, .tics = (gint32) ac_le32 (record + 19) };

      read_name (record + 1, def.last);
      read_name (record + 1 + NAME_FIELD, def.first);
      g_array_append_val (self->animations, def);
    }
  return self;
}

AcBlob *
ac_animated_write (const GArray *animations)
{
  g_autoptr (GByteArray) out = g_byte_array_new ();

  for (guint i = 0; i < animations->len; i++)
    {
      const AcAnimDef *def = &g_array_index (animations, AcAnimDef, i);

      ac_append_le (out, !def->is_flat, 1);
      write_name (out, def->last);
      write_name (out, def->first);
      ac_append_le (out, (guint32) def->tics, 4);
    }
  g_byte_array_append (out, (const guint8[ANIMATION_SIZE]){ LAST_KIND }, ANIMATION_SIZE);
  return ac_blob_new_copy (out->data, out->len);
}

GArray *
ac_switches_read (GBytes *lump)
{
  GArray *switches = g_array_new (FALSE, FALSE, sizeof (AcSwitch));
  AcCursor cursor = ac_cursor_for_bytes (lump);
  const guint8 *record;

  while ((record = ac_cursor_take (&cursor, SWITCH_SIZE)) != NULL && ac_le16 (record + 18) != 0)
    {
      AcSwitch pair = { .level = ac_le16 (record + 18) };

      read_name (record, pair.off);
      read_name (record + NAME_FIELD, pair.on);
      g_array_append_val (switches, pair);
    }
  return switches;
}

AcBlob *
ac_switches_write (const GArray *switches)
{
  g_autoptr (GByteArray) out = g_byte_array_new ();

  for (guint i = 0; i < switches->len; i++)
    {
      const AcSwitch *pair = &g_array_index (switches, AcSwitch, i);

      write_name (out, pair->off);
      write_name (out, pair->on);
      ac_append_le (out, pair->level, 2);
    }
  g_byte_array_append (out, (const guint8[SWITCH_SIZE]){ 0 }, SWITCH_SIZE);
  return ac_blob_new_copy (out->data, out->len);
}
