#include "media/picture/ac-texture-tables.h"

#include "model/ac-blob.h"
#include "model/ac-cursor.h"

#include <glib/gi18n-lib.h>

#define NAME_SIZE 8
#define SHORT_TEXTURE_SIZE 18
#define SHORT_PATCH_SIZE 6

const char *const ac_table_names[AC_N_TABLES] = { "TEXTURE1", "TEXTURE2", "PNAMES" };

static void
texture_free (gpointer data)
{
  g_array_unref (((AcTableTexture *) data)->patches);
  g_free (data);
}

static void
touch_list (AcTextureTables *self, guint list)
{
  self->is_changed[list] = TRUE;
  g_hash_table_remove_all (self->by_name);
}

AcTableTexture *
ac_texture_tables_append (AcTextureTables *self, guint list, const char *name)
{
  AcTableTexture *texture = g_new0 (AcTableTexture, 1);

  g_strlcpy (texture->name, name, sizeof texture->name);
  texture->patches = g_array_new (FALSE, TRUE, sizeof (AcTablePatch));
  g_ptr_array_add (self->lists[list], texture);
  touch_list (self, list);
  return texture;
}

/* The reader has made sure that each span lies inside the lump. */
static void
take_texture (AcTextureTables *self, guint list, const guint8 *lump, const AcTextureDef *def)
{
  AcTableTexture *texture = ac_texture_tables_append (self, list, "");
  const guint8 *record = lump + def->span.start;
  gboolean is_short = def->span.end - def->span.start
                      == SHORT_TEXTURE_SIZE + SHORT_PATCH_SIZE * (gsize) def->n_patches;

  self->is_short[list] = is_short;
  memcpy (texture->name, record, NAME_SIZE);
  memcpy (texture->flags, record + NAME_SIZE, 4);
  memcpy (texture->unused, record + 16, is_short ? 0 : 4);
  texture->width = def->width;
  texture->height = def->height;
  for (guint i = 0; i < def->n_patches; i++)
    {
      const guint8 *number = lump + def->patches[i].y_span.end;
      AcTablePatch patch = { def->patches[i].x, def->patches[i].y, ac_le16 (number) };

      memcpy (patch.unused, number + 2, is_short ? 0 : 4);
      g_array_append_val (texture->patches, patch);
    }
}

static gboolean
read_list (AcTextureTables *self, guint list, GBytes *lump, GError **error)
{
  g_autoptr (GBytes) no_names = g_bytes_new_static ("", 0);
  g_autoptr (AcTextureDefs) defs = ac_textures_read_binary (lump, no_names, error);

  for (guint i = 0; defs != NULL && i < defs->textures->len; i++)
    take_texture (self, list, g_bytes_get_data (lump, NULL), ac_texture_def_at (defs, i));
  self->is_changed[list] = FALSE;
  return defs != NULL;
}

static gboolean
read_names (AcTextureTables *self, GBytes *lump, GError **error)
{
  AcCursor cursor = ac_cursor_for_bytes (lump);
  guint32 count = ac_cursor_u32 (&cursor);

  if (cursor.overrun || count > ac_cursor_left (&cursor) / NAME_SIZE)
    return ac_fail (error, AC_ERROR_CORRUPT, _ ("The list of %u patches does not fit in the lump"),
                    count);
  g_array_set_size (self->patch_names, count);
  for (guint i = 0; i < count; i++)
    memcpy (self->patch_names->data + (gsize) i * 9, ac_cursor_take (&cursor, NAME_SIZE),
            NAME_SIZE);
  return TRUE;
}

AcTextureTables *
ac_texture_tables_read (GBytes *const lumps[AC_N_TABLES], GError **error)
{
  g_autoptr (AcTextureTables) self = g_new0 (AcTextureTables, 1);

  self->lists[0] = g_ptr_array_new_with_free_func (texture_free);
  self->lists[1] = g_ptr_array_new_with_free_func (texture_free);
  self->patch_names = g_array_new (FALSE, TRUE, 9);
  self->by_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < AC_N_TABLES; i++)
    if (lumps[i] != NULL
        && !(i == AC_TABLE_PNAMES ? read_names (self, lumps[i], error)
                                  : read_list (self, i, lumps[i], error)))
      {
        ac_fail_at (error, ac_table_names[i]);
        return NULL;
      }
  /* An empty list has no layout of its own. */
  for (guint i = 0; i < 2; i++)
    if (self->lists[i]->len == 0)
      self->is_short[i] = self->is_short[1 - i];
  return g_steal_pointer (&self);
}

AcTextureTables *
ac_texture_tables_load (AcStack *stack, GError **error)
{
  GBytes *lumps[AC_N_TABLES] = { NULL };
  AcTextureTables *self = NULL;
  gboolean ok = TRUE;

  for (guint i = 0; ok && i < AC_N_TABLES; i++)
    {
      AcList *list;
      guint index = ac_stack_find (stack, ac_table_names[i], AC_LOOKUP_LUMP, &list);

      if (index != AC_NONE && (lumps[i] = ac_blob_read (list->entries[index]->blob, error)) == NULL)
        ok = ac_fail_at (error, ac_table_names[i]);
    }
  if (ok)
    self = ac_texture_tables_read (lumps, error);
  for (guint i = 0; i < AC_N_TABLES; i++)
    g_clear_pointer (&lumps[i], g_bytes_unref);
  return self;
}

void
ac_texture_tables_free (AcTextureTables *self)
{
  g_ptr_array_unref (self->lists[0]);
  g_ptr_array_unref (self->lists[1]);
  g_array_unref (self->patch_names);
  g_hash_table_unref (self->by_name);
  g_free (self);
}

static gboolean
fits (int number)
{
  return number >= G_MININT16 && number <= G_MAXINT16;
}

static gboolean
write_texture (GByteArray *out, const AcTableTexture *texture, guint unused)
{
  gboolean ok =
      fits (texture->width) && fits (texture->height) && texture->patches->len <= G_MAXINT16;

  g_byte_array_append (out, (const guint8 *) texture->name, NAME_SIZE);
  g_byte_array_append (out, texture->flags, 4);
  ac_append_le (out, (guint16) texture->width, 2);
  ac_append_le (out, (guint16) texture->height, 2);
  g_byte_array_append (out, texture->unused, unused);
  ac_append_le (out, texture->patches->len, 2);
  for (guint i = 0; i < texture->patches->len; i++)
    {
      const AcTablePatch *patch = ac_table_patch_at (texture, i);

      ok = ok && fits (patch->x) && fits (patch->y);
      ac_append_le (out, (guint16) patch->x, 2);
      ac_append_le (out, (guint16) patch->y, 2);
      ac_append_le (out, patch->number, 2);
      g_byte_array_append (out, patch->unused, unused);
    }
  return ok;
}

AcBlob *
ac_texture_tables_write (const AcTextureTables *self, guint table, GError **error)
{
  g_autoptr (GByteArray) out = g_byte_array_new ();
  guint count = table == AC_TABLE_PNAMES ? self->patch_names->len : self->lists[table]->len;
  gboolean ok = count <= G_MAXINT16;

  ac_append_le (out, count, 4);
  if (table != AC_TABLE_PNAMES)
    g_byte_array_set_size (out, 4 + 4 * count);
  for (guint i = 0; ok && i < count; i++)
    if (table == AC_TABLE_PNAMES)
      g_byte_array_append (out, (const guint8 *) ac_texture_tables_get_patch (self, i), NAME_SIZE);
    else
      {
        ac_store_le (out->data + 4 + (gsize) 4 * i, out->len, 4);
        ok = write_texture (out, self->lists[table]->pdata[i], self->is_short[table] ? 0 : 4);
      }
  if (ok)
    return ac_blob_new_copy (out->data, out->len);
  ac_fail (error, AC_ERROR_LIMIT, _ ("In %s, each count, size and position runs from %d to %d"),
           ac_table_names[table], G_MININT16, G_MAXINT16);
  return NULL;
}

AcTableTexture *
ac_texture_tables_get (const AcTextureTables *self, guint position)
{
  guint first = self->lists[0]->len;

  if (position < first)
    return self->lists[0]->pdata[position];
  return position - first < self->lists[1]->len ? self->lists[1]->pdata[position - first] : NULL;
}

guint
ac_texture_tables_find (AcTextureTables *self, const char *name)
{
  g_autofree char *upper = g_ascii_strup (name, -1);

  if (g_hash_table_size (self->by_name) == 0)
    for (guint i = self->lists[0]->len + self->lists[1]->len; i > 0; i--)
      g_hash_table_insert (self->by_name,
                           g_ascii_strup (ac_texture_tables_get (self, i - 1)->name, -1),
                           GUINT_TO_POINTER (i));
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->by_name, upper)) - 1;
}

const char *
ac_texture_tables_get_patch (const AcTextureTables *self, guint number)
{
  return number < self->patch_names->len ? self->patch_names->data + (gsize) number * 9 : "";
}

guint
ac_texture_tables_add_patch (AcTextureTables *self, const char *name)
{
  char stored[9] = "";

  for (guint i = 0; i < self->patch_names->len; i++)
    if (g_ascii_strcasecmp (ac_texture_tables_get_patch (self, i), name) == 0)
      return i;
  for (guint i = 0; i < NAME_SIZE && name[i] != '\0'; i++)
    stored[i] = g_ascii_toupper (name[i]);
  g_array_append_vals (self->patch_names, stored, 1);
  self->is_changed[AC_TABLE_PNAMES] = TRUE;
  return self->patch_names->len - 1;
}

void
ac_texture_tables_copy (AcTextureTables *self, AcTableTexture *to, const AcTextureTables *tables,
                        const AcTableTexture *from)
{
  memcpy (to->flags, from->flags, sizeof to->flags);
  to->width = from->width;
  to->height = from->height;
  g_array_set_size (to->patches, from->patches->len);
  for (guint i = 0; i < from->patches->len; i++)
    {
      AcTablePatch *patch = ac_table_patch_at (to, i);

      *patch = *ac_table_patch_at (from, i);
      if (tables != self)
        patch->number =
            ac_texture_tables_add_patch (self, ac_texture_tables_get_patch (tables, patch->number));
    }
}

void
ac_texture_tables_remove (AcTextureTables *self, guint position)
{
  guint list = position >= self->lists[0]->len;

  g_ptr_array_remove_index (self->lists[list], position - list * self->lists[0]->len);
  touch_list (self, list);
}

void
ac_texture_tables_touch (AcTextureTables *self, guint position)
{
  touch_list (self, position >= self->lists[0]->len);
}
