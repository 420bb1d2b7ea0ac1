/* The lumps that define textures: reading them, searching them, and changing two numbers. */
#include "media/picture/ac-texture.h"

#include "media/text/ac-zdoom-textures.h"
#include "model/ac-blob.h"
#include "model/ac-cursor.h"
#include "model/ac-name.h"

#include <glib/gi18n-lib.h>

#define NAME_SIZE 8
/* Without the unused bytes that Doom has in each and Strife lacks. */
#define TEXTURE_RECORD_SIZE 18
#define PATCH_RECORD_SIZE 6
#define DOOM_UNUSED 4

AcTexturesKind
ac_textures_get_kind (AcList *list, guint index)
{
  const char *name = list->entries[index]->name;
  const char *base = ac_name_base (name);

  if (ac_list_is_folder_entry (list, index) || !ac_name_has_prefix (base, "TEXTURE"))
    return AC_TEXTURES_NONE;
  if (g_ascii_toupper (base[7]) == 'S')
    return AC_TEXTURES_TEXT;
  return (base[7] == '1' || base[7] == '2') && (base[8] == '\0' || base[8] == '.')
             ? AC_TEXTURES_BINARY
             : AC_TEXTURES_NONE;
}

static void
take_name (AcCursor *cursor, char name[NAME_SIZE + 1])
{
  const guint8 *bytes = ac_cursor_take (cursor, NAME_SIZE);

  for (guint i = 0; bytes != NULL && i < NAME_SIZE && bytes[i] != '\0'; i++)
    name[i] = g_ascii_toupper ((char) bytes[i]);
}

static AcPatchDef
read_patch (AcCursor *cursor, guint unused, GBytes *pnames)
{
  AcCursor names = ac_cursor_for_bytes (pnames);
  guint32 n_names = ac_cursor_u32 (&names);
  AcPatchDef patch = { .alpha = 255,
                       .x_span = { cursor->at, cursor->at + 2 },
                       .y_span = { cursor->at + 2, cursor->at + 4 } };
  guint number;

  patch.x = ac_cursor_i16 (cursor);
  patch.y = ac_cursor_i16 (cursor);
  number = ac_cursor_u16 (cursor);
  ac_cursor_take (cursor, unused);
  if (number < n_names && ac_cursor_seek (&names, 4 + (guint64) number * NAME_SIZE))
    take_name (&names, patch.name);
  /* No lump has such a name, so it is reported as missing. */
  if (patch.name[0] == '\0')
    g_snprintf (patch.name, sizeof patch.name, "#%u", number);
  return patch;
}

static gboolean
read_texture (AcTextureDefs *self, AcCursor cursor, guint32 offset, guint unused, GBytes *pnames,
              GError **error)
{
  AcTextureDef texture = { 0 };

  ac_cursor_seek (&cursor, offset);
  take_name (&cursor, texture.name);
  ac_cursor_u32 (&cursor);
  texture.width = ac_cursor_i16 (&cursor);
  texture.height = ac_cursor_i16 (&cursor);
  ac_cursor_take (&cursor, unused);
  texture.n_patches = ac_cursor_u16 (&cursor);
  if (cursor.overrun || texture.n_patches > ac_cursor_left (&cursor) / (PATCH_RECORD_SIZE + unused))
    return ac_fail (error, AC_ERROR_CORRUPT, _ ("Texture %u runs past the end of the lump"),
                    self->textures->len + 1);
  if (self->patches->len + texture.n_patches > AC_TEXTURE_MAX_PATCHES)
    return ac_fail (error, AC_ERROR_LIMIT, _ ("The textures have more than %d patches"),
                    AC_TEXTURE_MAX_PATCHES);

  for (guint i = 0; i < texture.n_patches; i++)
    {
      AcPatchDef patch = read_patch (&cursor, unused, pnames);

      g_array_append_val (self->patches, patch);
    }
  texture.span = (AcSpan){ offset, cursor.at };
  g_array_append_val (self->textures, texture);
  return TRUE;
}

/* Nothing marks the layout, so this judges one: 2 if its records fill the lump exactly, 1 if they
 * fit and have patches, else 0. `offsets` stands at the first of `count`. */
static guint
judge_layout (AcCursor offsets, guint32 count, guint unused)
{
  guint64 filled = 4, patches = 0;

  for (guint i = 0; i < count; i++)
    {
      AcCursor record = offsets;
      gsize n_patches;

      ac_cursor_seek (&record, ac_cursor_u32 (&offsets));
      ac_cursor_take (&record, TEXTURE_RECORD_SIZE - 2 + unused);
      n_patches = ac_cursor_u16 (&record);
      ac_cursor_take (&record, n_patches * (PATCH_RECORD_SIZE + unused));
      if (record.overrun)
        return 0;
      patches += n_patches;
      filled += 4 + TEXTURE_RECORD_SIZE + unused + n_patches * (PATCH_RECORD_SIZE + unused);
    }
  return patches == 0 ? 0 : 1 + (filled == offsets.size);
}

AcTextureDefs *
ac_textures_read_binary (GBytes *textures, GBytes *pnames, GError **error)
{
  g_autoptr (AcTextureDefs) self = ac_texture_defs_new ();
  AcCursor cursor = ac_cursor_for_bytes (textures);
  guint32 count = ac_cursor_u32 (&cursor);
  guint unused = DOOM_UNUSED;

  if (cursor.overrun || count > ac_cursor_left (&cursor) / 4 || count > AC_TEXTURE_MAX_PATCHES)
    {
      ac_fail (error, AC_ERROR_CORRUPT, _ ("The list of %u textures does not fit in the lump"),
               count);
      return NULL;
    }

  if (judge_layout (cursor, count, 0) > judge_layout (cursor, count, DOOM_UNUSED))
    unused = 0;
  for (guint i = 0; i < count; i++)
    {
      guint32 offset = ac_cursor_u32 (&cursor);

      if (!read_texture (self, cursor, offset, unused, pnames, error))
        return NULL;
    }
  ac_texture_defs_link (self);
  return g_steal_pointer (&self);
}

static GBytes *
read_pnames (AcStack *stack, GError **error)
{
  AcList *list;
  guint index = ac_stack_find (stack, "PNAMES", AC_LOOKUP_LUMP, &list);
  GBytes *bytes;

  if (index == AC_NONE)
    {
      ac_fail (error, AC_ERROR_NOT_FOUND,
               _ ("Neither the archive nor the base game has PNAMES, which names the patches"));
      return NULL;
    }
  bytes = ac_blob_read (list->entries[index]->blob, error);
  if (bytes == NULL)
    ac_fail_at (error, list->entries[index]->name);
  return bytes;
}

static GBytes *
read_included (const char *path, AcId *lump, gpointer stack)
{
  guint n_layers, index = AC_NONE;
  AcList *const *layers = ac_stack_get_layers (stack, &n_layers);
  AcList *list = NULL;

  /* A whole path comes before a short name. */
  while (index == AC_NONE && n_layers-- > 0)
    index = ac_list_find_name (list = layers[n_layers], path);
  if (index == AC_NONE)
    index = ac_stack_find (stack, path, AC_LOOKUP_ANY, &list);
  if (index == AC_NONE)
    return NULL;
  *lump = list->entries[index]->id;
  return ac_blob_read (list->entries[index]->blob, NULL);
}

AcTextureDefs *
ac_textures_read (const AcPictureContext *context, AcList *list, guint index, GError **error)
{
  g_autoptr (GBytes) bytes = ac_blob_read (list->entries[index]->blob, error);
  g_autoptr (GBytes) pnames = NULL;

  if (bytes == NULL)
    return NULL;
  if (ac_textures_get_kind (list, index) == AC_TEXTURES_TEXT)
    return context->wide_textures ? ac_zdoom_textures_read (bytes, read_included, context->stack)
                                  : ac_texture_defs_read (bytes);
  pnames = read_pnames (context->stack, error);
  return pnames != NULL ? ac_textures_read_binary (bytes, pnames, error) : NULL;
}

/* The last texture of a name wins in text, and the first in TEXTURE1. */
static guint
find_texture (const AcTextureDefs *defs, const char *name, gboolean last)
{
  guint found = AC_NONE;

  for (guint i = 0; i < defs->textures->len && (last || found == AC_NONE); i++)
    if (g_ascii_strcasecmp (g_array_index (defs->textures, AcTextureDef, i).name, name) == 0)
      found = i;
  return found;
}

gboolean
ac_textures_check (const AcTextureDefs *defs, GError **error)
{
  return defs->error.message == NULL
         || ac_fail (error, AC_ERROR_CORRUPT, _ ("Line %u: %s"), defs->error.span.line,
                     defs->error.message);
}

/* Whether it lies directly in a folder that holds the whole archive. */
static gboolean
is_in_wrapping_folder (AcList *list, guint index)
{
  g_autofree char *folder = ac_name_dup_folder (list->entries[index]->name);

  for (guint i = 0; i < list->length; i++)
    if (!ac_name_has_prefix (list->entries[i]->name, folder))
      return FALSE;
  return TRUE;
}

gboolean
ac_textures_is_in_use (const AcPictureContext *context, AcList *list, guint index)
{
  AcTexturesKind kind = ac_textures_get_kind (list, index);
  g_autofree char *name = NULL;
  AcList *owner = NULL;

  /* In a folder, ZDoom reads one only when it is included. */
  if (context->wide_textures && strchr (list->entries[index]->name, '/') != NULL
      && !ac_name_has_prefix (list->entries[index]->name, "filter/") && kind == AC_TEXTURES_TEXT
      && !is_in_wrapping_folder (list, index))
    return FALSE;
  if (kind != AC_TEXTURES_BINARY)
    return kind == AC_TEXTURES_TEXT
           && ac_blob_get_type (list->entries[index]->blob)->kind == AC_KIND_TEXT;
  name = g_ascii_strup (ac_name_base (list->entries[index]->name), NAME_SIZE);
  return ac_stack_find (context->stack, name, AC_LOOKUP_LUMP, &owner) == index && owner == list;
}

/* A lump with a mistake may be why a texture is not found. */
static gboolean
check_all (const AcPictureContext *context, GError **error)
{
  guint n_layers;
  AcList *const *layers = ac_stack_get_layers (context->stack, &n_layers);

  while (n_layers-- > 0)
    for (guint i = 0; i < layers[n_layers]->length; i++)
      if (ac_textures_is_in_use (context, layers[n_layers], i))
        {
          g_autoptr (AcTextureDefs) defs = ac_textures_read (context, layers[n_layers], i, error);

          if (defs == NULL || !ac_textures_check (defs, error))
            return ac_fail_at (error, layers[n_layers]->entries[i]->name);
        }
  return TRUE;
}

AcTextureDefs *
ac_textures_find (const AcPictureContext *context, const char *name, guint *texture, GError **error)
{
  g_autofree char *shown = ac_name_to_display (name);
  g_autoptr (AcTextureDefs) defs = NULL;
  AcList *list;
  guint index = context->find_texture (context, name, &list);

  if (index != AC_NONE && (defs = ac_textures_read (context, list, index, error)) == NULL)
    ac_fail_at (error, list->entries[index]->name);
  else if (defs != NULL
           && (*texture = find_texture (defs, name,
                                        ac_textures_get_kind (list, index) == AC_TEXTURES_TEXT))
                  != AC_NONE)
    return g_steal_pointer (&defs);
  else if (check_all (context, error))
    ac_fail (error, AC_ERROR_NOT_FOUND, _ ("No TEXTURES, TEXTURE1 or TEXTURE2 lump defines %s"),
             shown);
  return NULL;
}
