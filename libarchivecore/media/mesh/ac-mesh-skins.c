/* Finding the pictures that a model wears. */
#include "media/mesh/ac-mesh-render.h"

#include "model/ac-name.h"

typedef struct
{
  AcStack *stack;
  GCancellable *cancellable;
  GHashTable *loaded; /* a name to its AcPicture, or NULL */
  guint64 pixels;
} Search;

static void
drop_skin (gpointer skin)
{
  if (skin != NULL)
    ac_picture_unref (skin);
}

static AcPicture *
load_file (Search *self, const char *name)
{
  AcConvertOptions options = { .name = name,
                               .stack = self->stack,
                               .cancellable = self->cancellable };
  AcList *list;
  guint index = ac_stack_find (self->stack, name, AC_LOOKUP_ANY, &list);

  /* A game's lookup may lead back to the model itself, which converts to pixels too. */
  if (index == AC_NONE || ac_blob_get_type (list->entries[index]->blob)->kind != AC_KIND_PICTURE)
    return NULL;
  return ac_decode_blob (list->entries[index]->blob, NULL, AC_TYPE_PIXELS, &options, NULL);
}

/* The games try their own kinds of picture, whatever extension the model gives. Lent. */
static AcPicture *
find_skin (Search *self, const char *name)
{
  static const char *const extensions[] = { "png", "tga", "jpg", "pcx" };
  AcPicture *skin = NULL;

  if (name == NULL || *name == '\0'
      || g_hash_table_lookup_extended (self->loaded, name, NULL, (gpointer *) &skin)
      || self->pixels >= AC_MAX_SKIN_PIXELS)
    return skin;

  for (guint i = 0; skin == NULL && i < G_N_ELEMENTS (extensions); i++)
    {
      g_autofree char *file =
          g_strdelimit (ac_name_with_extension (name, extensions[i]), "\\", '/');

      skin = load_file (self, file);
    }
  if (skin != NULL && ac_picture_count (skin) == 0)
    g_clear_pointer (&skin, ac_picture_unref);

  self->pixels += skin != NULL ? ac_picture_count (skin) : 0;
  g_hash_table_insert (self->loaded, (gpointer) name, skin);
  return skin;
}

GPtrArray *
ac_mesh_find_skins (const AcMesh *self, AcStack *stack, const char *name, GCancellable *cancellable)
{
  g_autoptr (GHashTable) loaded = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, drop_skin);
  GPtrArray *skins = g_ptr_array_new_with_free_func (drop_skin);
  Search search = { stack, cancellable, loaded };

  for (guint i = 0; i < self->surfaces->len; i++)
    {
      AcPicture *skin = stack != NULL ? find_skin (&search, name) : NULL;

      if (skin == NULL && stack != NULL)
        skin = find_skin (&search, ac_mesh_surface (self, i)->skin);
      g_ptr_array_add (skins, skin != NULL ? ac_picture_ref (skin) : NULL);
    }
  return skins;
}
