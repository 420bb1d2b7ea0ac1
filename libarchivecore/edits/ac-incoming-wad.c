/* From folders into a WAD. */
#include "edits/ac-incoming.h"
#include "game/ac-layout.h"
#include "index/ac-name-key.h"
#include "index/ac-readers.h"
#include "model/ac-blob.h"
#include "model/ac-name.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const AcGame *game;
  gboolean files;
  GHashTable *namesakes;    /* a named's key -> the first item that had it */
  GHashTable *script_names; /* those taken */
  guint n_numbered_scripts;
  AcIncoming *textures; /* the first TEXTURES lump */
  GByteArray *joined;   /* its text and that of the later ones, once there is a second */
} Placing;

static void
refuse_loading_calls (AcIncoming *item)
{
  const AcLua *lua = ac_reader_get (&ac_lua_reader, item->blob, NULL);

  if (lua->calls->len > 0 || lua->has_computed_call)
    ac_incoming_refuse (item, _ ("It calls dofile or loadfile, which do not work in a WAD"));
}

/* Scripts run in stored order whatever their names, so a name need only be new. */
static char *
dup_script_name (Placing *self, const AcIncoming *item, const AcCutName *cut)
{
  const char *prefix = item->section == AC_SECTION_LUA ? "LUA_" : "SOC_";
  const char *stem = item->path + cut->long_start;
  g_autoptr (GString) name = g_string_new (prefix);
  AcCutName as_lump;

  ac_names_cut (cut->short_name, FALSE, &as_lump);
  if (as_lump.place == (item->section == AC_SECTION_LUA ? AC_SECTION_LUA : AC_SECTION_SOC))
    g_string_assign (name, cut->short_name);
  else
    for (guint i = ac_name_has_prefix (stem, prefix) ? 4 : 0; i < cut->long_length && name->len < 8;
         i++)
      if (g_ascii_isalnum (stem[i]))
        g_string_append_c (name, g_ascii_toupper (stem[i]));

  if (!g_hash_table_add (self->script_names, g_strdup (name->str)))
    do
      g_string_printf (name, "%s%04X", prefix, ++self->n_numbered_scripts);
    while (!g_hash_table_add (self->script_names, g_strdup (name->str)));
  return g_strndup (name->str, 8);
}

static char *
dup_lump_name (Placing *self, const AcIncoming *item, const AcCutName *cut)
{
  gboolean minds_case = self->game->names.mind_case;
  gboolean is_texture = item->section >= AC_SECTION_TEXTURES && item->section <= AC_SECTION_PATCHES;
  char *name = g_strdup (cut->short_name);
  gsize length = strlen (name);
  AcSpriteName sprite;

  if (!minds_case || item->section == AC_SECTION_SHADERS
      || (self->files && !ac_sprite_name_parse (name, &sprite)))
    for (gsize i = 0; i < length; i++)
      name[i] = g_ascii_toupper (name[i]);

  /* The frame '\' of older sprites is stored in a PK3 as '+', and by ZDoom as '^'. */
  for (gsize i = 4; !is_texture && length % 2 == 0 && i < length; i += 2)
    if (name[i] == '+'
        || (name[i] == '^' && self->game->sprites.spells_frame_as_caret
            && item->section == AC_SECTION_SPRITES))
      name[i] = '\\';
  return name;
}

static void
refuse_without_equivalent (Placing *self, AcIncoming *item, const AcCutName *cut)
{
  AcSpriteName sprite;
  gboolean is_graphic = item->type->kind == AC_KIND_PICTURE
                        && (item->section == AC_SECTION_SPRITES || item->skin != AC_NONE
                                ? !ac_sprite_name_parse (cut->short_name, &sprite)
                                : !ac_section_is_special (self->game, item->section));

  if (cut->long_length == 0)
    ac_incoming_refuse (item, _ ("Without its extension it has no name"));
  if (item->map != NULL && self->game->maps.have_long_names
      && strlen (item->map->entries[0]->name) > 8)
    ac_incoming_refuse (
        item, _ ("The game finds this map by its whole name, and a WAD’s names hold 8 characters"));
  if (item->section == AC_SECTION_LONG_SPRITES && ac_section_is_special (self->game, item->section))
    ac_incoming_refuse (item, _ ("A WAD cannot hold long sprites"));
  if (item->map == NULL && item->type->kind == AC_KIND_ARCHIVE
      && ac_map_number (cut->short_name) != 0)
    ac_incoming_refuse (item, self->files ? _ ("It holds more than one map’s lumps: use Import Map")
                                          : _ ("It is named as a map, but lies outside Maps/"));
  if (self->files || self->game->list_scripts == NULL)
    return;

  if (ac_name_has_prefix (item->path, "init.lua"))
    ac_incoming_refuse (item, _ ("A WAD has no init.lua: it runs all its scripts, in order"));
  if (item->section == AC_SECTION_LUA)
    refuse_loading_calls (item);
  if (cut->long_length > 8 && is_graphic && self->game->names.long_graphics)
    ac_incoming_refuse (
        item,
        _ ("Scripts ask for this graphic by its whole name, and a WAD’s names hold 8 characters"));
  if (cut->long_length > 8 && item->section == AC_SECTION_SHADERS)
    ac_incoming_refuse (item,
                        _ ("SHADERS names this file in full, and a WAD’s names hold 8 characters"));
}

/* Names that mean nothing in a PK3 but would in a WAD. Says whether the lump is to be kept. */
static gboolean
check_reserved_name (Placing *self, AcIncoming *item, const char *name)
{
  AcCutName as_lump;

  ac_names_cut (name, FALSE, &as_lump);
  if (as_lump.place != AC_SECTION_NONE && self->game->list_scripts != NULL)
    ac_incoming_note (item, _ ("In a WAD the game runs a lump of this name as a script"));
  if (self->files || item->skin != AC_NONE
      || ac_section_get_block (self->game, ac_section_of_marker (name)) == NULL)
    return TRUE;

  if (ac_blob_get_size (item->blob) > 0)
    ac_incoming_refuse (item, _ ("In a WAD this name marks a block of lumps"));
  else
    ac_incoming_note (item, _ ("Markers are written anew around each block"));
  return FALSE;
}

static void
append_text (GByteArray *joined, AcIncoming *item)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) text = ac_blob_read (item->blob, &error);

  if (text == NULL)
    ac_incoming_refuse (item, "%s", error->message);
  else if (joined->len + g_bytes_get_size (text) > AC_MAX_IN_MEMORY)
    ac_incoming_refuse (item, _ ("It is too large to join to the other TEXTURES lumps"));
  else
    g_byte_array_append (joined, g_bytes_get_data (text, NULL), (guint) g_bytes_get_size (text));

  if (joined->len > 0 && joined->data[joined->len - 1] != '\n')
    g_byte_array_append (joined, (const guint8 *) "\n", 1);
}

/* SRB2 crashes on a WAD's second TEXTURES lump. Says whether the item went into an earlier one.
 */
static gboolean
join_textures (Placing *self, AcIncoming *item)
{
  g_autofree char *first = NULL;

  if (self->textures == NULL)
    {
      self->textures = item;
      return FALSE;
    }
  if (self->joined == NULL)
    {
      self->joined = g_byte_array_new ();
      append_text (self->joined, self->textures);
    }
  append_text (self->joined, item);
  first = ac_name_to_display (self->textures->path);
  ac_incoming_note (item, _ ("Its text is added to %s, since a WAD has one TEXTURES lump"), first);
  return TRUE;
}

static gboolean
has_same_long_name (const AcIncoming *a, const AcIncoming *b)
{
  AcCutName first, second;

  ac_names_cut (a->path, TRUE, &first);
  ac_names_cut (b->path, TRUE, &second);
  return first.long_length == second.long_length
         && memcmp (a->path + first.long_start, b->path + second.long_start, first.long_length)
                == 0;
}

static void
check_namesakes (Placing *self, AcIncoming *item)
{
  AcNamedLump named = { item->tail, FALSE, item->section,
                        item->skin != AC_NONE ? item->skin * 2 + item->is_super : AC_NONE };
  g_autofree char *key = ac_named_lump_dup_key (self->game, &named, TRUE);
  const AcIncoming *earlier = key != NULL ? g_hash_table_lookup (self->namesakes, key) : NULL;
  g_autofree char *other = earlier != NULL ? ac_name_to_display (earlier->path) : NULL;

  if (earlier == NULL && key != NULL)
    g_hash_table_insert (self->namesakes, g_steal_pointer (&key), item);
  if (earlier == NULL)
    return;

  /* Lumps that were namesakes before stay so, in the same order. A map must not get a new one. */
  if (has_same_long_name (earlier, item) && (earlier->map == NULL) == (item->map == NULL)
      && !self->files)
    ac_incoming_note (item, _ ("%s has this name too; both are kept"), other);
  else
    ac_incoming_collide (item, earlier);
}

static void
place_lump (Placing *self, AcIncoming *item)
{
  gboolean is_script = self->game->list_scripts != NULL
                       && (item->section == AC_SECTION_LUA || item->section == AC_SECTION_SOC);
  g_autofree char *name = NULL;
  AcCutName cut;

  ac_incoming_place (item, NULL, NULL);
  if (g_str_has_suffix (item->path, "/") && ac_blob_get_size (item->blob) == 0)
    return;

  ac_names_cut (item->path, TRUE, &cut);
  refuse_without_equivalent (self, item, &cut);
  if (item->problem != NULL)
    return;

  if (item->map != NULL)
    name = g_strndup (item->map->entries[0]->name, 8);
  else
    name = is_script ? dup_script_name (self, item, &cut) : dup_lump_name (self, item, &cut);
  if (!is_script && !check_reserved_name (self, item, name))
    return;
  if (self->game->pictures.only_textures_text && g_str_equal (name, "TEXTURES")
      && join_textures (self, item))
    return;

  ac_incoming_place (item, NULL, g_steal_pointer (&name));
  check_namesakes (self, item);
}

void
ac_incoming_place_in_wad (const AcGame *game, GPtrArray *items, gboolean files)
{
  g_autoptr (GHashTable) namesakes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) script_names =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Placing self = { game, files, namesakes, script_names };

  for (guint i = 0; i < items->len; i++)
    place_lump (&self, ac_incoming_at (items, i));

  if (self.joined != NULL)
    {
      g_autoptr (GBytes) text = g_byte_array_free_to_bytes (self.joined);

      ac_blob_unref (self.textures->blob);
      self.textures->blob = ac_blob_new (text);
    }
}
