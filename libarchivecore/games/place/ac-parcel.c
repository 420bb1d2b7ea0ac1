#include "games/place/ac-parcel.h"

#include "games/ac-maps.h"
#include "games/place/ac-rivals.h"
#include "games/srb2/ac-srb2-layout.h"
#include "hooks/ac-hooks.h"
#include "media/text/ac-lua.h"
#include "media/text/ac-skin-text.h"
#include "media/text/ac-soc.h"
#include "model/ac-name.h"
#include "model/ac-work.h"

#include <glib/gi18n-lib.h>

static void
parcel_free (gpointer data)
{
  AcParcel *self = data;

  ac_blob_unref (self->blob);
  g_clear_pointer (&self->map, ac_list_unref);
  g_free (self->home);
  g_free (self->tail);
  g_free (self->note);
  g_free (self->problem);
  g_free (self);
}

GPtrArray *
ac_parcels_new (void)
{
  return g_ptr_array_new_with_free_func (parcel_free);
}

AcParcel *
ac_parcel_new_marker (const char *home, const char *name, AcSection section, guint skin)
{
  AcParcel *self = g_new (AcParcel, 1);

  *self = (AcParcel){ .source = AC_NONE,
                      .path = "",
                      .blob = ac_blob_new_copy ("", 0),
                      .section = section,
                      .skin = skin };
  self->type = ac_blob_get_type (self->blob);
  ac_parcel_address (self, g_strdup (home), g_strdup (name));
  return self;
}

char *
ac_parcel_dup_name (const AcParcel *self)
{
  return g_strconcat (self->home, self->tail, NULL);
}

void
ac_parcel_address (AcParcel *self, char *home, char *tail)
{
  g_free (self->home);
  g_free (self->tail);
  self->home = home != NULL ? home : g_strdup ("");
  self->tail = tail;
}

void
ac_parcel_refuse (AcParcel *self, const char *format, ...)
{
  va_list args;

  if (self->problem != NULL)
    return;
  va_start (args, format);
  self->problem = g_strdup_vprintf (format, args);
  va_end (args);
}

void
ac_parcel_collide (AcParcel *self, const AcParcel *earlier)
{
  g_autofree char *other = ac_name_to_display (earlier->path);

  self->collides |= self->problem == NULL;
  ac_parcel_refuse (self, _ ("It would get the same name as %s"), other);
}

void
ac_parcel_note (AcParcel *self, const char *format, ...)
{
  va_list args;

  g_free (self->note);
  va_start (args, format);
  self->note = g_strdup_vprintf (format, args);
  va_end (args);
}

gboolean
ac_parcel_is_audio (const AcParcel *self)
{
  return self->type->kind == AC_KIND_SOUND || self->type->kind == AC_KIND_MUSIC;
}

AcSection
ac_parcel_get_usual_section (const AcParcel *self)
{
  const char *name = ac_name_base (self->path);

  if (self->type->kind == AC_KIND_PICTURE)
    return AC_SECTION_GRAPHICS;
  if (!ac_parcel_is_audio (self))
    return AC_SECTION_NONE;
  if (ac_name_has_prefix (name, "O_") || ac_name_has_prefix (name, "D_"))
    return AC_SECTION_MUSIC;
  return self->type->kind == AC_KIND_MUSIC && !ac_name_has_prefix (name, "DS") ? AC_SECTION_MUSIC
                                                                               : AC_SECTION_SOUNDS;
}

char *
ac_parcel_dup_skin_name (const AcParcel *marker)
{
  g_autoptr (GBytes) text = ac_blob_read (marker->blob, NULL);
  g_autoptr (AcSkinText) skin = text != NULL ? ac_skin_text_read (text) : NULL;
  const char *name = skin != NULL ? ac_skin_text_get (skin, "name") : NULL;

  return g_strcanon (g_strndup (name != NULL && name[0] != '\0' ? name : "skin", 32),
                     G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-", '_');
}

void
ac_parcel_unwrap (const AcParcel *self, const char *name, GPtrArray *entries)
{
  g_autoptr (AcList) map = self->map != NULL ? ac_map_rename (self->map, name) : NULL;

  if (map == NULL)
    g_ptr_array_add (entries, ac_entry_new (name, self->blob));
  for (guint i = 0; map != NULL && i < map->length; i++)
    g_ptr_array_add (entries, ac_entry_new (map->entries[i]->name, map->entries[i]->blob));
}

typedef struct
{
  const AcGame *game;
  AcList *from;
  GPtrArray *parcels;
  gboolean whole_maps;
  GHashTable *animations; /* the skin animations that the scripts declare, once they are needed */
} Wrapping;

static void
add_animations (GHashTable *animations, GArray *freeslots)
{
  for (guint i = 0; i < freeslots->len; i++)
    {
      g_autofree char *slot = g_ascii_strup (g_array_index (freeslots, AcWord, i).text, -1);

      if (g_str_has_prefix (slot, "SPR2_"))
        g_hash_table_add (animations, g_strndup (slot + 5, 4));
    }
}

static GHashTable *
read_animations (AcList *list)
{
  GHashTable *animations = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < list->length; i++)
    {
      AcSection section = ac_sections_get (list, i);
      g_autoptr (GBytes) text = NULL;

      if ((section != AC_SECTION_LUA && section != AC_SECTION_SOC)
          || (text = ac_blob_read (list->entries[i]->blob, NULL)) == NULL)
        continue;
      if (section == AC_SECTION_LUA)
        {
          g_autoptr (AcLua) lua = ac_lua_read (text);

          add_animations (animations, lua->freeslots);
        }
      else
        {
          g_autoptr (AcSoc) soc = ac_soc_read (text);

          add_animations (animations, soc->freeslots);
        }
    }
  return animations;
}

/* A skin's range takes in whatever follows it. This tells what really is the skin's. */
static gboolean
belongs_to_skin (Wrapping *self, const AcParcel *parcel, const AcSrb2Skin *skin)
{
  const AcSrb2Name *names = ac_srb2_names (self->from)->names;
  const char *name = names[parcel->source].short_name;
  const char *first = names[skin->range.first].short_name;
  g_autofree char *folder = ac_rival_dup_skin_folder (self->from, skin->marker);
  AcSrb2SpriteName sprite;

  if (g_str_equal (name, "S_SUPER"))
    return TRUE;
  if (parcel->section != AC_SECTION_SPRITES && ac_section_is_special (self->game, parcel->section))
    return FALSE;
  if (parcel->type->kind != AC_KIND_PICTURE && parcel->type->kind != AC_KIND_DATA)
    return FALSE;
  if (ac_srb2_is_sprite2 (name) || g_str_has_prefix (name, "PLAY"))
    return TRUE;
  if (self->game->number == AC_GAME_KART && strncmp (name, first, 4) == 0)
    return TRUE;
  if (parcel->section != AC_SECTION_SPRITES && parcel->type->kind == AC_KIND_PICTURE
      && folder[0] != '\0' && g_str_has_prefix (parcel->path, folder))
    return TRUE;
  if (!ac_srb2_parse_sprite (name, &sprite))
    return FALSE;

  if (self->animations == NULL)
    self->animations = read_animations (self->from);
  /* An animation may also be declared by another add-on. */
  return g_hash_table_contains (self->animations, sprite.prefix)
         || (parcel->section != AC_SECTION_SPRITES
             && ac_srb2_is_beside_skin (self->from, skin, parcel->source));
}

/* So does the S_END that closes it, unless that closes a block too. */
static gboolean
travels_with_skin (Wrapping *self, const AcParcel *parcel, const AcSrb2Skin *skin)
{
  if (parcel->source < skin->range.end)
    return belongs_to_skin (self, parcel, skin);
  return parcel->source == skin->range.end
         && g_str_equal (ac_srb2_names (self->from)->names[parcel->source].short_name, "S_END")
         && !ac_sections_is_marker (self->from, parcel->source);
}

static void
find_skins (Wrapping *self)
{
  const AcSrb2Layout *layout = ac_srb2_layout (self->from);
  const AcSrb2Skin *skin = NULL;
  guint next = 0;

  for (guint i = 0; i < self->parcels->len; i++)
    {
      AcParcel *parcel = ac_parcel_at (self->parcels, i);

      while (next < layout->skins->len && ac_srb2_skin_at (layout, next)->marker < parcel->source)
        next++;
      if (next < layout->skins->len && ac_srb2_skin_at (layout, next)->marker == parcel->source)
        skin = ac_srb2_skin_at (layout, next);
      else if (skin == NULL || !travels_with_skin (self, parcel, skin))
        continue;

      parcel->skin = skin->marker;
      parcel->is_super = parcel->source >= skin->normal.end && skin->normal.end < skin->range.end;
      parcel->section = AC_SECTION_SKINS;
    }
}

static void
refuse_extra_lumps (AcParcel *parcel, AcList *from)
{
  g_autoptr (AcList) wad = ac_list_open_nested (from, parcel->source, NULL);
  g_autoptr (GArray) selection = wad != NULL ? ac_map_select_first (wad) : NULL;

  for (guint i = 0, next = 0; wad != NULL && i < wad->length; i++)
    if (next < selection->len && ac_selection_at (selection, next) == i)
      next++;
    else if (ac_blob_get_size (wad->entries[i]->blob) > 0)
      {
        g_autofree char *name = ac_name_to_display (wad->entries[i]->name);

        ac_parcel_refuse (parcel, _ ("It holds %s besides its map. Move that out, or delete it"),
                          name);
        return;
      }
}

static gboolean
inspect_parcel (guint index, gpointer data, GError **error)
{
  Wrapping *self = data;
  AcParcel *parcel = ac_parcel_at (self->parcels, index);
  const AcMapRef *ref = self->whole_maps ? ac_maps_at (self->from, parcel->source) : NULL;
  g_autoptr (GError) failure = NULL;

  parcel->type = ac_game_get_type (self->game, self->from, parcel->source);
  if (ref == NULL || ref->index != parcel->source)
    return TRUE;

  parcel->map = ac_maps_read (self->from, ref, &failure);
  if (parcel->map == NULL)
    ac_parcel_refuse (parcel, "%s", failure->message);
  else if (ref->is_nested)
    refuse_extra_lumps (parcel, self->from);
  return TRUE;
}

GPtrArray *
ac_parcels_wrap (const AcGame *game, AcList *from, GArray *selection, gboolean whole_maps,
                 GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) parcels = ac_parcels_new ();
  Wrapping self = { game, from, parcels, whole_maps };
  const AcMapRef *wrapped = NULL;

  for (guint i = 0; i < selection->len; i++)
    {
      guint index = ac_selection_at (selection, i);
      const AcMapRef *map = whole_maps ? ac_maps_at (from, index) : NULL;
      AcParcel *parcel;

      if (map != NULL && map == wrapped)
        continue;
      if (map != NULL && map->index == index)
        wrapped = map;

      parcel = g_new0 (AcParcel, 1);
      parcel->source = index;
      parcel->path = from->entries[index]->name;
      parcel->blob = ac_blob_ref (from->entries[index]->blob);
      parcel->section = ac_sections_get (from, index);
      parcel->skin = AC_NONE;
      g_ptr_array_add (parcels, parcel);
    }

  if (!ac_work_for_each (parcels->len, inspect_parcel, &self, cancellable, error))
    return NULL;
  if (ac_game_is_srb2 (game))
    find_skins (&self);
  g_clear_pointer (&self.animations, g_hash_table_unref);
  return g_steal_pointer (&parcels);
}
