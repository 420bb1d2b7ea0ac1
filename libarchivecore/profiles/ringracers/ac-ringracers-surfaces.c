/* TERRAIN and BRIGHT, which say how a texture drives and where it glows. */
#include "profiles/ringracers/ac-ringracers.h"

static const AcReader readers[AC_N_SURFACE_LUMPS] = {
  { (gpointer (*) (GBytes *)) ac_terrain_read, (GDestroyNotify) ac_terrain_free },
  { (gpointer (*) (GBytes *)) ac_terrain_read_bright, (GDestroyNotify) ac_terrain_free },
};

const char *
ac_surface_lump_get_name (AcSurfaceLump kind)
{
  return kind == AC_LUMP_TERRAIN ? "TERRAIN" : "BRIGHT";
}

/* Only the first of the two must be in upper case. */
static gboolean
is_named (const char *short_name, AcSurfaceLump kind)
{
  return (kind == AC_LUMP_TERRAIN ? strcmp : g_ascii_strcasecmp) (short_name,
                                                                  ac_surface_lump_get_name (kind))
         == 0;
}

guint
ac_surface_lump_find (AcList *list, AcSurfaceLump kind, guint from)
{
  guint count;
  const guint *found =
      ac_names_find_all (list, AC_KEY_SHORT, ac_surface_lump_get_name (kind), &count);

  for (guint i = 0; i < count; i++)
    if (found[i] >= from && is_named (ac_names (list)->names[found[i]].short_name, kind))
      return found[i];
  return AC_NONE;
}

const AcTerrain *
ac_surface_lump_read (AcList *list, AcSurfaceLump kind, guint index)
{
  return ac_reader_get (&readers[kind], list->entries[index]->blob, NULL);
}

/* A texture's name in upper case -> the AcSurfaceLink of its last line. */
static gpointer
links_new (AcList *list, gconstpointer reader)
{
  AcSurfaceLump kind = (const AcReader *) reader - readers;
  GHashTable *links = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  for (guint i = 0; (i = ac_surface_lump_find (list, kind, i)) != AC_NONE; i++)
    {
      const GArray *lines = ac_surface_lump_read (list, kind, i)->links;

      for (guint n = 0; n < lines->len; n++)
        {
          AcSurfaceLink link = { &g_array_index (lines, AcTerrainLink, n), { list, 0, i } };
          char name[9];

          ac_name_to_upper (link.link->texture.text, name);
          g_hash_table_insert (links, g_strdup (name), g_memdup2 (&link, sizeof link));
        }
    }
  return links;
}

AcSurfaceLink
ac_surface_find_link (AcStack *stack, AcSurfaceLump kind, const char *texture)
{
  guint layer;
  AcList *const *layers = ac_stack_get_layers (stack, &layer);

  while (layer-- > 0)
    {
      const AcSurfaceLink *found =
          g_hash_table_lookup (ac_list_get_memo_for (layers[layer], &readers[kind], links_new,
                                                     (GDestroyNotify) g_hash_table_unref),
                               texture);

      if (found != NULL)
        return (AcSurfaceLink){ found->link, { layers[layer], layer, found->lump.index } };
    }
  return (AcSurfaceLink){ NULL };
}

/* Packs share these lumps, so a line for a texture that is not there is no mistake. */
static AcMentions *
read_mentions (const AcGame *game, AcBlob *blob, GBytes *bytes, AcSurfaceLump kind)
{
  const GArray *links = ((const AcTerrain *) ac_reader_get (&readers[kind], blob, bytes))->links;
  AcMentions *found = ac_mentions_new (game);

  for (guint i = 0; i < links->len; i++)
    for (guint word = 0; word < (kind == AC_LUMP_BRIGHT ? 2 : 1); word++)
      {
        const AcTerrainLink *link = &g_array_index (links, AcTerrainLink, i);
        const AcWord *texture = word == 0 ? &link->texture : &link->target;
        char name[9];

        ac_name_to_upper (texture->text, name);
        ac_mentions_add (found, AC_NAME_TEXTURE, AC_ROLE_USES, name, texture->span);
      }
  return found;
}

static AcMentions *
read_terrain (const AcGame *game, AcBlob *blob, GBytes *bytes)
{
  return read_mentions (game, blob, bytes, AC_LUMP_TERRAIN);
}

static AcMentions *
read_bright (const AcGame *game, AcBlob *blob, GBytes *bytes)
{
  return read_mentions (game, blob, bytes, AC_LUMP_BRIGHT);
}

gconstpointer
ac_ringracers_find_reader (AcList *list, guint index)
{
  static const AcMentionReader own[AC_N_SURFACE_LUMPS] = { { read_terrain, .only_uses = TRUE },
                                                           { read_bright, .only_uses = TRUE } };
  const AcCutName *name = &ac_names (list)->names[index];

  for (AcSurfaceLump kind = 0; kind < AC_N_SURFACE_LUMPS; kind++)
    if (is_named (name->short_name, kind) && name->place != AC_SECTION_LUA
        && name->place != AC_SECTION_SOC)
      return &own[kind];
  return NULL;
}
