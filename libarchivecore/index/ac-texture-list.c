#include "index/ac-texture-list.h"

#include "game/ac-file-kinds.h"

static void
add_files (AcTextureList *self, AcList *list, AcSection area)
{
  const AcCutName *names = ac_names (list)->names;

  for (guint i = 0; i < list->length; i++)
    if (names[i].area == area && names[i].long_length > 0)
      {
        AcListedTexture texture = { .is_flat = area == AC_SECTION_FLATS,
                                    .index = i,
                                    .next = AC_NONE };

        ac_name_to_upper (names[i].short_name, texture.name);
        g_array_append_val (self->textures, texture);
      }
}

static void
add_definitions (AcTextureList *self, AcList *list, guint index)
{
  const AcTextureDefs *defs = ac_reader_get (&ac_textures_reader, list->entries[index]->blob, NULL);

  for (guint i = 0; defs->error.message == NULL && i < defs->textures->len; i++)
    {
      AcListedTexture texture = { .index = index,
                                  .definition = &g_array_index (defs->textures, AcTextureDef, i),
                                  .next = AC_NONE };

      g_strlcpy (texture.name, texture.definition->name, sizeof texture.name);
      g_array_append_val (self->textures, texture);
    }
}

static void
link_namesakes (AcTextureList *self)
{
  for (guint i = 0; i < self->textures->len; i++)
    {
      AcListedTexture *texture = ac_texture_list_at (self, i);
      GHashTable *last = self->last[texture->is_flat];
      guint previous = GPOINTER_TO_UINT (g_hash_table_lookup (last, texture->name)) - 1;

      if (previous != AC_NONE)
        ac_texture_list_at (self, previous)->next = i;
      g_hash_table_insert (last, texture->name, GUINT_TO_POINTER (i + 1));
    }
}

static gpointer
texture_list_new (AcList *list)
{
  AcTextureList *self = g_new (AcTextureList, 1);
  guint lump = ac_names_find (list, "TEXTURES", 0);

  self->textures = g_array_new (FALSE, FALSE, sizeof (AcListedTexture));
  self->last[FALSE] = g_hash_table_new (g_str_hash, g_str_equal);
  self->last[TRUE] = g_hash_table_new (g_str_hash, g_str_equal);

  add_files (self, list, AC_SECTION_FLATS);
  for (; lump != AC_NONE;
       lump = ac_list_has_folders (list) ? ac_names_find (list, "TEXTURES", lump + 1) : AC_NONE)
    add_definitions (self, list, lump);
  add_files (self, list, AC_SECTION_TEXTURES);
  link_namesakes (self);
  return self;
}

static void
texture_list_free (gpointer data)
{
  AcTextureList *self = data;

  g_hash_table_unref (self->last[FALSE]);
  g_hash_table_unref (self->last[TRUE]);
  g_array_unref (self->textures);
  g_free (self);
}

const AcTextureList *
ac_texture_list (AcList *list)
{
  return ac_list_get_memo (list, texture_list_new, texture_list_free);
}

guint
ac_texture_list_find (const AcTextureList *self, const char *name, gboolean is_flat)
{
  char upper[9];

  ac_name_to_upper (name, upper);
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->last[is_flat], upper)) - 1;
}
