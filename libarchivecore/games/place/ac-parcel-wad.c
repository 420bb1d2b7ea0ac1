/* From folders into a WAD. */
#include "games/place/ac-parcel.h"
#include "games/place/ac-rivals.h"
#include "games/srb2/ac-srb2-layout.h"
#include "media/text/ac-lua.h"
#include "model/ac-blob.h"
#include "model/ac-name.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const AcGame *game;
  gboolean files;
  GHashTable *rivals;       /* a rival's key -> the first parcel that had it */
  GHashTable *script_names; /* those taken */
  guint n_numbered_scripts;
  AcParcel *textures; /* the first TEXTURES lump */
  GByteArray *joined; /* its text and that of the later ones, once there is a second */
} Addressing;

static void
refuse_loading_calls (AcParcel *parcel)
{
  g_autoptr (GBytes) text = ac_blob_read (parcel->blob, NULL);
  g_autoptr (AcLua) lua = text != NULL ? ac_lua_read (text) : NULL;

  if (lua != NULL && (lua->calls->len > 0 || lua->has_computed_call))
    ac_parcel_refuse (parcel, _ ("It calls dofile or loadfile, which do not work in a WAD"));
}

/* Scripts run in stored order whatever their names, so a name need only be new. */
static char *
dup_script_name (Addressing *self, const AcParcel *parcel, const AcSrb2Name *cut)
{
  const char *prefix = parcel->section == AC_SECTION_LUA ? "LUA_" : "SOC_";
  const char *stem = parcel->path + cut->long_start;
  g_autoptr (GString) name = g_string_new (prefix);
  AcSrb2Name as_lump;

  ac_srb2_cut_name (cut->short_name, FALSE, &as_lump);
  if (as_lump.area == (parcel->section == AC_SECTION_LUA ? AC_SRB2_LUA : AC_SRB2_SOC))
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
dup_lump_name (Addressing *self, const AcParcel *parcel, const AcSrb2Name *cut)
{
  gboolean is_srb2 = ac_game_is_srb2 (self->game);
  gboolean is_texture =
      parcel->section >= AC_SECTION_TEXTURES && parcel->section <= AC_SECTION_PATCHES;
  char *name = g_strdup (cut->short_name);
  gsize length = strlen (name);
  AcSrb2SpriteName sprite;

  if (!is_srb2 || parcel->section == AC_SECTION_SHADERS
      || (self->files && !ac_srb2_parse_sprite (name, &sprite)))
    for (gsize i = 0; i < length; i++)
      name[i] = g_ascii_toupper (name[i]);

  /* The frame '\' of older sprites is stored in a PK3 as '+', and by ZDoom as '^'. */
  for (gsize i = 4; !is_texture && length % 2 == 0 && i < length; i += 2)
    if (name[i] == '+' || (name[i] == '^' && !is_srb2 && parcel->section == AC_SECTION_SPRITES))
      name[i] = '\\';
  return name;
}

static void
refuse_without_equivalent (Addressing *self, AcParcel *parcel, const AcSrb2Name *cut)
{
  AcSrb2SpriteName sprite;
  gboolean is_graphic = parcel->type->kind == AC_KIND_PICTURE
                        && (parcel->section == AC_SECTION_SPRITES || parcel->skin != AC_NONE
                                ? !ac_srb2_parse_sprite (cut->short_name, &sprite)
                                : !ac_section_is_special (self->game, parcel->section));

  if (cut->long_length == 0)
    ac_parcel_refuse (parcel, _ ("Without its extension it has no name"));
  if (parcel->section == AC_SECTION_LONG_SPRITES && self->game->number == AC_GAME_SRB2)
    ac_parcel_refuse (parcel, _ ("A WAD cannot hold long sprites"));
  if (parcel->map == NULL && parcel->type->kind == AC_KIND_ARCHIVE
      && ac_srb2_map_number (cut->short_name) != 0)
    ac_parcel_refuse (parcel, self->files ? _ ("It holds more than one map’s lumps: use Import Map")
                                          : _ ("It is named as a map, but lies outside Maps/"));
  if (self->files || !ac_game_is_srb2 (self->game))
    return;

  if (ac_name_has_prefix (parcel->path, "init.lua"))
    ac_parcel_refuse (parcel, _ ("A WAD has no init.lua: it runs all its scripts, in order"));
  if (parcel->section == AC_SECTION_LUA)
    refuse_loading_calls (parcel);
  if (cut->long_length > 8 && is_graphic && self->game->number == AC_GAME_SRB2)
    ac_parcel_refuse (
        parcel,
        _ ("Scripts ask for this graphic by its whole name, and a WAD’s names hold 8 characters"));
  if (cut->long_length > 8 && parcel->section == AC_SECTION_SHADERS)
    ac_parcel_refuse (parcel,
                      _ ("SHADERS names this file in full, and a WAD’s names hold 8 characters"));
}

/* Names that mean nothing in a PK3 but would in a WAD. Says whether the lump is to be kept. */
static gboolean
check_reserved_name (Addressing *self, AcParcel *parcel, const char *name)
{
  AcSrb2Name as_lump;

  ac_srb2_cut_name (name, FALSE, &as_lump);
  if (as_lump.area != AC_SRB2_ELSEWHERE && ac_game_is_srb2 (self->game))
    ac_parcel_note (parcel, _ ("In a WAD the game runs a lump of this name as a script"));
  if (self->files || parcel->skin != AC_NONE
      || ac_section_get_block (self->game, ac_section_of_marker (name)) == NULL)
    return TRUE;

  if (ac_blob_get_size (parcel->blob) > 0)
    ac_parcel_refuse (parcel, _ ("In a WAD this name marks a block of lumps"));
  else
    ac_parcel_note (parcel, _ ("Markers are written anew around each block"));
  return FALSE;
}

static void
append_text (GByteArray *joined, AcParcel *parcel)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) text = ac_blob_read (parcel->blob, &error);

  if (text == NULL)
    ac_parcel_refuse (parcel, "%s", error->message);
  else if (joined->len + g_bytes_get_size (text) > AC_MAX_IN_MEMORY)
    ac_parcel_refuse (parcel, _ ("It is too large to join to the other TEXTURES lumps"));
  else
    g_byte_array_append (joined, g_bytes_get_data (text, NULL), (guint) g_bytes_get_size (text));

  if (joined->len > 0 && joined->data[joined->len - 1] != '\n')
    g_byte_array_append (joined, (const guint8 *) "\n", 1);
}

/* SRB2 crashes on a WAD's second TEXTURES lump. Says whether the parcel went into an earlier one.
 */
static gboolean
join_textures (Addressing *self, AcParcel *parcel)
{
  g_autofree char *first = NULL;

  if (self->textures == NULL)
    {
      self->textures = parcel;
      return FALSE;
    }
  if (self->joined == NULL)
    {
      self->joined = g_byte_array_new ();
      append_text (self->joined, self->textures);
    }
  append_text (self->joined, parcel);
  first = ac_name_to_display (self->textures->path);
  ac_parcel_note (parcel, _ ("Its text is added to %s, since a WAD has one TEXTURES lump"), first);
  return TRUE;
}

static gboolean
has_same_long_name (const AcParcel *a, const AcParcel *b)
{
  AcSrb2Name first, second;

  ac_srb2_cut_name (a->path, TRUE, &first);
  ac_srb2_cut_name (b->path, TRUE, &second);
  return first.long_length == second.long_length
         && memcmp (a->path + first.long_start, b->path + second.long_start, first.long_length)
                == 0;
}

static void
check_rivals (Addressing *self, AcParcel *parcel)
{
  AcRival rival = { parcel->tail, FALSE, parcel->section,
                    parcel->skin != AC_NONE ? parcel->skin * 2 + parcel->is_super : AC_NONE };
  g_autofree char *key = ac_rival_dup_key (self->game, &rival, TRUE);
  const AcParcel *earlier = key != NULL ? g_hash_table_lookup (self->rivals, key) : NULL;
  g_autofree char *other = earlier != NULL ? ac_name_to_display (earlier->path) : NULL;

  if (earlier == NULL && key != NULL)
    g_hash_table_insert (self->rivals, g_steal_pointer (&key), parcel);
  if (earlier == NULL)
    return;

  /* Lumps that were rivals before stay so, in the same order. A map must not get a new one. */
  if (has_same_long_name (earlier, parcel) && (earlier->map == NULL) == (parcel->map == NULL)
      && !self->files)
    ac_parcel_note (parcel, _ ("%s has this name too; both are kept"), other);
  else
    ac_parcel_collide (parcel, earlier);
}

static void
address_lump (Addressing *self, AcParcel *parcel)
{
  gboolean is_script = ac_game_is_srb2 (self->game)
                       && (parcel->section == AC_SECTION_LUA || parcel->section == AC_SECTION_SOC);
  g_autofree char *name = NULL;
  AcSrb2Name cut;

  ac_parcel_address (parcel, NULL, NULL);
  if (g_str_has_suffix (parcel->path, "/") && ac_blob_get_size (parcel->blob) == 0)
    return;

  ac_srb2_cut_name (parcel->path, TRUE, &cut);
  refuse_without_equivalent (self, parcel, &cut);
  if (parcel->problem != NULL)
    return;

  if (parcel->map != NULL)
    name = g_strdup (parcel->map->entries[0]->name);
  else
    name = is_script ? dup_script_name (self, parcel, &cut) : dup_lump_name (self, parcel, &cut);
  if (!is_script && !check_reserved_name (self, parcel, name))
    return;
  if (ac_game_is_srb2 (self->game) && g_str_equal (name, "TEXTURES")
      && join_textures (self, parcel))
    return;

  ac_parcel_address (parcel, NULL, g_steal_pointer (&name));
  check_rivals (self, parcel);
}

void
ac_parcels_address_to_wad (const AcGame *game, GPtrArray *parcels, gboolean files)
{
  g_autoptr (GHashTable) rivals = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) script_names =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Addressing self = { game, files, rivals, script_names };

  for (guint i = 0; i < parcels->len; i++)
    address_lump (&self, ac_parcel_at (parcels, i));

  if (self.joined != NULL)
    {
      g_autoptr (GBytes) text = g_byte_array_free_to_bytes (self.joined);

      ac_blob_unref (self.textures->blob);
      self.textures->blob = ac_blob_new (text);
    }
}
