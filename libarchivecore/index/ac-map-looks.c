#include "index/ac-map-looks.h"

#include "game/ac-sprite.h"
#include "index/ac-game-pictures.h"
#include "index/ac-resolve.h"
#include "media/map/ac-map-fields.h"
#include "media/picture/ac-texture.h"
#include "model/ac-name.h"
#include "model/ac-work.h"

#include <glib/gi18n-lib.h>

/* A map may name any number of pictures of any size. Past this many pixels, the rest stay out. */
#define MAX_PIXELS (64 << 20)

typedef struct
{
  AcPictureContext context;
  GPtrArray *flats; /* their names */
  AcMapTile **tiles;
  GPtrArray *looks;
  gssize n_pixels;
} Loading;

/* Takes over `owned`, which may be NULL. */
static AcMapTile *
make_tile (Loading *self, AcPicture *owned)
{
  g_autoptr (AcPicture) picture = owned;

  if (picture == NULL || ac_picture_count (picture) == 0
      || g_atomic_pointer_add (&self->n_pixels, ac_picture_count (picture)) > MAX_PIXELS)
    return NULL;
  return ac_map_tile_new (picture);
}

static AcPicture *
load_flat (const AcPictureContext *context, const char *name)
{
  AcDefinition found = ac_resolve (context->game, context->stack, AC_NAME_FLAT, name);

  if (found.list == NULL)
    return NULL;
  return found.listed != NULL ? ac_texture_render (context, name, NULL, NULL)
                              : ac_picture_load_lump (context, found.list, found.index, NULL);
}

/* The lump that shows the frame from the front, or AC_NONE. */
static guint
find_frame (const AcGame *game, AcList *list, const AcThingLook *look)
{
  g_autoptr (AcSprite) sprite =
      ac_sprite_find_named (game, list, strlen (look->sprite) > 4 ? AC_SET_LONG : AC_SET_SPRITE,
                            look->sprite, AC_NONE, FALSE);

  return sprite != NULL && look->frame < sprite->frames->len
             ? ac_sprite_frame_at (sprite, look->frame)->lumps[0]
             : AC_NONE;
}

static AcPicture *
load_sprite (const AcPictureContext *context, const AcThingLook *look)
{
  guint layer, index;
  AcList *const *layers = ac_stack_get_layers (context->stack, &layer);

  while (layer-- > 0)
    if ((index = find_frame (context->game, layers[layer], look)) != AC_NONE)
      return ac_picture_load_lump (context, layers[layer], index, NULL);
  return NULL;
}

static gboolean
load_picture (guint index, gpointer data, GError **error)
{
  Loading *self = data;
  AcThingLook *look =
      index >= self->flats->len ? self->looks->pdata[index - self->flats->len] : NULL;

  if ((gssize) g_atomic_pointer_get (&self->n_pixels) > MAX_PIXELS)
    return TRUE;
  if (look != NULL)
    look->tile = make_tile (self, load_sprite (&self->context, look));
  else
    self->tiles[index] = make_tile (self, load_flat (&self->context, self->flats->pdata[index]));
  return TRUE;
}

static gboolean
get_floor (const AcMapShape *shape, guint sector, char name[AC_MAP_NAME_SIZE + 1])
{
  return ac_map_data_get_name (shape->data, AC_ELEMENT_SECTOR,
                               ac_map_sector_at (shape->data, sector)->flats[0], name);
}

static void
list_things (AcMapArt *art, const AcGame *game, AcStack *stack, const AcMapShape *shape)
{
  for (guint i = 0; i < shape->things->len; i++)
    if (ac_map_art_get_thing (art, ac_map_shape_thing_at (shape, i)->type) == NULL)
      g_hash_table_insert (art->things, GUINT_TO_POINTER (ac_map_shape_thing_at (shape, i)->type),
                           g_new0 (AcThingLook, 1));
  if (game->maps.words != NULL && game->maps.words->name_things != NULL)
    game->maps.words->name_things (game, stack, art->things);
}

static void
add_look (gpointer type, gpointer look, gpointer looks)
{
  if (((AcThingLook *) look)->sprite != NULL)
    g_ptr_array_add (looks, look);
}

AcMapArt *
ac_map_art_load (const AcGame *game, AcStack *stack, const AcMapShape *shape, AcArtParts parts,
                 GCancellable *cancellable, GError **error)
{
  g_autoptr (AcMapArt) art = ac_map_art_new ();
  g_autoptr (GPtrArray) flats = g_ptr_array_new ();
  g_autoptr (GPtrArray) looks = g_ptr_array_new ();
  g_autofree AcMapTile **tiles = NULL;
  guint n_floors = parts & AC_ART_FLOORS ? shape->n_sectors : 0;
  char name[AC_MAP_NAME_SIZE + 1];
  gboolean is_done;

  list_things (art, game, stack, shape);
  if (parts & AC_ART_SPRITES)
    g_hash_table_foreach (art->things, add_look, looks);
  for (guint i = 0; i < n_floors; i++)
    if (get_floor (shape, i, name) && !g_hash_table_contains (art->flats, name))
      {
        g_ptr_array_add (flats, g_strdup (name));
        g_hash_table_insert (art->flats, flats->pdata[flats->len - 1], NULL);
      }

  tiles = g_new0 (AcMapTile *, flats->len + 1);
  is_done = ac_work_for_each (
      flats->len + looks->len, load_picture,
      &(Loading){ ac_game_get_picture_context (game, stack), flats, tiles, looks }, cancellable,
      error);
  for (guint i = 0; i < flats->len; i++)
    g_hash_table_insert (art->flats, g_strdup (flats->pdata[i]), tiles[i]);
  for (guint i = 0; i < n_floors; i++)
    g_ptr_array_add (art->floors,
                     get_floor (shape, i, name) ? g_hash_table_lookup (art->flats, name) : NULL);
  return is_done ? g_steal_pointer (&art) : NULL;
}

typedef struct
{
  const AcGame *game;
  const AcMapShape *shape;
  const AcMapArt *art;
  GArray *facts;
} Describing;

static void
fact_clear (gpointer data)
{
  AcMapFact *self = data;

  g_free (self->key);
  g_free (self->value);
  g_free (self->meaning);
}

static void
explain_type (Describing *self, guint thing, AcMapFact *fact)
{
  guint type = ac_map_shape_thing_at (self->shape, thing)->type;
  guint stored = ac_map_thing_at (self->shape->data, thing)->type;
  const AcThingLook *look = ac_map_art_get_thing (self->art, type);

  g_free (fact->value);
  fact->value = g_strdup_printf ("%u", type);
  fact->meaning = look != NULL ? g_strdup (look->name) : NULL;
  fact->replaceable = "thing";
  if (stored == type)
    return;
  /* It lies in the bits above the type. */
  g_array_append_val (self->facts, *fact);
  *fact = (AcMapFact){ g_strdup ("parameter"),
                       g_strdup_printf ("%u", stored / (self->game->maps.thing_mask + 1)) };
}

static gboolean
holds_text (Describing *self, guint special)
{
  const guint16 *listed = self->game->maps.text_specials;

  while (listed != NULL && *listed != 0 && *listed != special)
    listed++;
  return listed != NULL && *listed != 0 && self->shape->format == AC_MAP_DOOM;
}

/* `special` is that of the line, for it and its sides. */
static void
explain (Describing *self, AcElement element, guint special, AcMapFact *fact)
{
  const AcMapWords *words = self->game->maps.words;

  if (element.kind == AC_ELEMENT_THING && g_str_equal (fact->key, "type"))
    explain_type (self, element.number, fact);
  else if (element.kind == AC_ELEMENT_SIDEDEF && g_str_equal (fact->key, "sector"))
    fact->target =
        AC_ELEMENT (AC_ELEMENT_SECTOR, ac_map_side_at (self->shape->data, element.number)->sector);
  else if (g_str_has_prefix (fact->key, "texture") && strchr ("-#", fact->value[0]) == NULL
           && !holds_text (self, special))
    fact->replaceable = "texture";
  else if (!g_str_equal (fact->key, "special") || g_str_equal (fact->value, "0"))
    return;
  else if (element.kind == AC_ELEMENT_SECTOR)
    fact->replaceable = "sector-special";
  else if (element.kind == AC_ELEMENT_LINEDEF)
    {
      fact->replaceable = "special";
      if (words != NULL && words->describe_special != NULL)
        fact->meaning =
            g_strdup (words->describe_special (self->game, special, self->shape->format));
    }
}

static void
add_record (Describing *self, const char *heading, AcElement element, guint special)
{
  const AcMapData *data = self->shape->data;
  g_autoptr (GArray) properties = ac_map_properties_new ();

  if (element.kind == AC_ELEMENT_NONE || element.number >= data->records[element.kind]->len)
    return;
  g_array_append_val (self->facts,
                      ((AcMapFact){ g_strdup_printf ("%s %u", heading, element.number) }));
  ac_map_data_list_properties (data, element, properties);
  for (guint i = 0; i < properties->len; i++)
    {
      const AcMapProperty *property = ac_map_property_at (properties, i);
      g_autofree char *key = g_ascii_strdown (property->key, property->key_length);
      GString *value = g_string_new (NULL);
      AcMapFact fact = { ac_name_to_display (key) };

      ac_map_property_append (property, data, element.kind, value);
      fact.value = g_string_free (value, FALSE);
      explain (self, element, special, &fact);
      g_array_append_val (self->facts, fact);
    }
}

GArray *
ac_map_list_facts (const AcGame *game, const AcMapShape *shape, const AcMapArt *art,
                   AcElement element)
{
  static const char *const headings[] = {
    "", N_ ("Thing"), N_ ("Linedef"), N_ ("Sidedef"), N_ ("Sector"), N_ ("Vertex")
  };
  Describing self = { game, shape, art, g_array_new (FALSE, FALSE, sizeof (AcMapFact)) };
  const AcMapLinedef *line =
      element.kind == AC_ELEMENT_LINEDEF && element.number < ac_map_count (shape->data, LINEDEF)
          ? ac_map_line_at (shape->data, element.number)
          : NULL;

  g_array_set_clear_func (self.facts, fact_clear);
  add_record (&self, _ (headings[element.kind]), element, line != NULL ? line->special : 0);
  for (guint s = 0; line != NULL && s < 2; s++)
    add_record (&self, s == 0 ? _ ("Front sidedef") : _ ("Back sidedef"),
                AC_ELEMENT (AC_ELEMENT_SIDEDEF, line->sides[s]), line->special);
  return self.facts;
}
