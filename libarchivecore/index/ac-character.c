#include "index/ac-character.h"

#include "game/ac-maps.h"
#include "index/ac-resolve.h"
#include "index/ac-scripts.h"
#include "model/ac-name.h"

#include <glib/gi18n-lib.h>

#define USUAL_TICS 4

guint
ac_character_find_selected (const AcGame *game, AcList *list, GArray *selection, gboolean anywhere)
{
  const AcLayout *layout = game->characters != NULL && selection->len > 0 ? ac_layout (list) : NULL;
  guint found = AC_NONE;

  for (guint i = 0; layout != NULL && i < layout->skins->len; i++)
    {
      const AcSkin *skin = ac_skin_at (layout, i);
      gboolean is_selected = anywhere && skin->marker < ac_selection_at (selection, 0)
                             && ac_selection_at (selection, selection->len - 1) < skin->range.end;

      for (guint j = 0; j < selection->len && ac_selection_at (selection, j) <= skin->marker; j++)
        is_selected |= ac_selection_at (selection, j) == skin->marker;
      if (is_selected && found != AC_NONE)
        return AC_NONE;
      found = is_selected ? i : found;
    }
  return found;
}

static const AcSkinText *
get_text (AcList *list, guint skin)
{
  return ac_reader_get (&ac_skin_reader,
                        list->entries[ac_skin_at (ac_layout (list), skin)->marker]->blob, NULL);
}

char *
ac_character_dup_played (const AcGame *game, AcList *list, GArray *selection)
{
  const AcLayout *layout = ac_layout (list);
  guint skin = ac_character_find_selected (game, list, selection, TRUE);

  if (skin == AC_NONE && game->characters != NULL && layout->skins->len == 1
      && ac_maps_list (list)->len == 0)
    skin = 0;
  return skin != AC_NONE ? g_strdup (ac_skin_text_get (get_text (list, skin), "name")) : NULL;
}

/* A skin that gives the character settings and frames. */
typedef struct
{
  AcList *list;
  guint skin;
} Source;

/* The character's own skin and, from a patch, each earlier one back to its S_SKIN. */
static GArray *
find_sources (const AcCharacter *self)
{
  GArray *sources = g_array_new (FALSE, FALSE, sizeof (Source));
  guint n_layers;
  AcList *const *layers = ac_stack_get_layers (self->stack, &n_layers);
  gboolean is_patch = self->is_patch;

  g_array_append_vals (sources, &(Source){ self->list, self->skin }, 1);
  for (guint layer = n_layers; is_patch && layer-- > 0;)
    /* A file's skins are all loaded before its patches. */
    for (guint pass = 0; pass < 2; pass++)
      for (guint i = ac_layout (layers[layer])->skins->len; is_patch && i-- > 0;)
        {
          const AcSkin *skin = ac_skin_at (ac_layout (layers[layer]), i);
          const char *name = ac_skin_text_get (get_text (layers[layer], i), "name");

          if ((skin->is_patch ? 0U : 1U) != pass || name == NULL
              || g_ascii_strcasecmp (name, self->name) != 0
              || (skin->is_patch && layers[layer] == self->list && i >= self->skin))
            continue;
          g_array_append_vals (sources, &(Source){ layers[layer], i }, 1);
          is_patch = skin->is_patch;
        }
  return sources;
}

static void
add_animation (AcCharacter *self, GArray *sources, AcCharacterAnimation animation)
{
  for (guint form = 0; form < 2; form++)
    {
      AcSprite *sprite = ac_sprite_new_in_skin (self->game, self->list, self->skin, animation.name,
                                                (gboolean) form);

      for (guint i = 1; i < sources->len; i++)
        ac_sprite_inherit_from_skin (sprite, self->game, self->list,
                                     g_array_index (sources, Source, i).list,
                                     g_array_index (sources, Source, i).skin);
      animation.sprites[form] = sprite;
      animation.is_listed |= sprite->frames->len > 0;
    }
  animation.name = animation.sprites[0]->name;
  animation.is_listed &= animation.tics > 0;
  self->has_super |= animation.sprites[1]->frames->len > 0;
  g_array_append_val (self->animations, animation);
}

/* Any lump in a skin may happen to be named like a frame, so a kind must be declared to count. */
static void
add_own_kinds (AcCharacter *self, GArray *sources)
{
  const AcLayout *layout = ac_layout_for (self->game, self->list);

  for (guint i = 0; i < layout->sets->len; i++)
    {
      const AcSpriteSet *set = ac_layout_set_at (layout, i);

      if (set->kind == AC_SET_SKIN && set->skin == self->skin
          && ac_character_find_animation (self, set->name) == AC_NONE
          && (ac_game_has_sprite2 (self->game, set->name)
              || ac_scripts_know_sprite2 (self->game->list_scripts (self->list), set->name)))
        add_animation (self, sources,
                       (AcCharacterAnimation){ set->name, NULL, _ ("Its Own"), USUAL_TICS });
    }
}

static void
clear_animation (gpointer animation)
{
  ac_sprite_free (((AcCharacterAnimation *) animation)->sprites[0]);
  ac_sprite_free (((AcCharacterAnimation *) animation)->sprites[1]);
}

AcCharacter *
ac_character_read (const AcGame *game, AcStack *stack, AcList *list, guint skin)
{
  AcCharacter *self = g_new0 (AcCharacter, 1);
  const char *name = ac_skin_text_get (get_text (list, skin), "name"), *group = NULL;
  g_autoptr (GArray) sources = NULL;
  guint n_layers;
  AcList *const *layers = ac_stack_get_layers (stack, &n_layers);

  *self = (AcCharacter){ game,
                         ac_list_ref (list),
                         ac_stack_ref (stack),
                         skin,
                         ac_skin_at (ac_layout (list), skin)->marker,
                         ac_skin_at (ac_layout (list), skin)->is_patch,
                         g_strdup (name != NULL ? name : ""),
                         g_ptr_array_new (),
                         g_array_new (FALSE, FALSE, sizeof (AcCharacterAnimation)) };
  g_array_set_clear_func (self->animations, clear_animation);
  sources = find_sources (self);
  for (guint i = sources->len; i-- > 0;)
    g_ptr_array_add (self->texts, (gpointer) get_text (g_array_index (sources, Source, i).list,
                                                       g_array_index (sources, Source, i).skin));

  for (const AcSkinAnimation *row = game->characters->animations; row->name != NULL; row++)
    {
      group = row->group != NULL ? _ (row->group) : group;
      add_animation (self, sources,
                     (AcCharacterAnimation){
                         row->name, row->label != NULL ? _ (row->label) : NULL, group, row->tics,
                         row->is_used == NULL || row->is_used (self, row->name) });
    }
  if (game->sprites.has_sets)
    add_own_kinds (self, sources);

  while (game->characters->find_menu_page != NULL && self->page.list == NULL && n_layers-- > 0)
    self->page = game->characters->find_menu_page (layers[n_layers], self->name);
  return self;
}

void
ac_character_free (AcCharacter *self)
{
  g_array_unref (self->animations);
  g_ptr_array_unref (self->texts);
  g_free (self->name);
  ac_stack_unref (self->stack);
  ac_list_unref (self->list);
  g_free (self);
}

guint
ac_character_find_animation (const AcCharacter *self, const char *name)
{
  for (guint i = 0; i < self->animations->len; i++)
    if (g_ascii_strcasecmp (ac_character_animation_at (self, i)->name, name) == 0)
      return i;
  return AC_NONE;
}

guint
ac_character_resolve (const AcCharacter *self, guint animation, gboolean *is_super)
{
  const AcCharacterProfile *profile = self->game->characters;
  gboolean wants_super = *is_super;

  for (;;)
    {
      const AcCharacterAnimation *at = ac_character_animation_at (self, animation);
      const AcSkinAnimation *row = ac_skin_animation_find (self->game, at->name);
      const char *fallback =
          profile->choose_fallback != NULL ? profile->choose_fallback (self, at->name) : NULL;

      *is_super = wants_super && at->sprites[1]->frames->len > 0;
      if (animation == 0 || at->sprites[*is_super]->frames->len > 0
          || !self->game->sprites.has_sets)
        return animation;
      if (fallback == NULL && row != NULL)
        fallback = row->fallback;
      animation = fallback != NULL ? ac_character_find_animation (self, fallback) : 0;
    }
}

const char *
ac_character_get (const AcCharacter *self, const char *key)
{
  const char *value = NULL;

  for (guint i = self->texts->len; value == NULL && i-- > 0;)
    value = ac_skin_text_get (self->texts->pdata[i], key);
  return value;
}

char *
ac_character_dup_setting (const AcCharacter *self, const AcSkinSetting *setting)
{
  const char *value = ac_character_get (self, setting->key);
  char *shown;

  if (setting->kind == AC_SETTING_SWITCH)
    return g_strdup (self->game->characters->is_switched_on (self, setting) ? "true" : "false");
  shown = ac_name_to_display (value != NULL ? value : "");
  return setting->kind == AC_SETTING_TEXT ? g_strdelimit (shown, "_", ' ') : shown;
}

char *
ac_character_dup_title (const AcCharacter *self)
{
  const char *title = ac_character_get (self, "realname");

  return g_strdelimit (ac_name_to_display (title != NULL ? title : self->name), "_", ' ');
}

static const char *
get_or_usual (const AcCharacter *self, const char *key)
{
  const char *value = ac_character_get (self, key);

  return value != NULL ? value : ac_skin_setting_find (self->game, key)->usual;
}

AcSkinPaint
ac_character_get_paint (const AcCharacter *self, gboolean is_super)
{
  AcSkinPaint paint = { (guint8) g_ascii_strtoll (get_or_usual (self, "startcolor"), NULL, 10) };
  g_autofree char *color =
      is_super ? self->game->characters->dup_super_color (get_or_usual (self, "supercolor"))
               : g_strdup (get_or_usual (self, "prefcolor"));

  g_strlcpy (paint.preferred, color, sizeof paint.preferred);
  return paint;
}

GArray *
ac_character_dup_colors (const AcCharacter *self)
{
  GArray *colors =
      ac_skin_colors_dup_all (self->game, self->list, get_or_usual (self, "prefcolor"));

  if (self->game->characters->add_super_colors != NULL)
    self->game->characters->add_super_colors (colors);
  return colors;
}

AcSpriteSource
ac_character_find_frame (const AcCharacter *self, const AcSprite *sprite, guint frame, guint side,
                         gboolean *mirrored)
{
  const AcFrame *row = frame < sprite->frames->len ? ac_sprite_frame_at (sprite, frame) : NULL;

  *mirrored = row != NULL && row->mirrored >> side & 1;
  for (guint i = 0; row != NULL && i < sprite->lumps->len; i++)
    if (ac_selection_at (sprite->lumps, i) == row->lumps[side])
      return ac_sprite_get_inherited (sprite, i) != NULL
                 ? *ac_sprite_get_inherited (sprite, i)
                 : (AcSpriteSource){ self->list, row->lumps[side] };
  return (AcSpriteSource){ NULL };
}

static AcSpriteSource
find_graphic (const AcCharacter *self, const char *name)
{
  AcDefinition found = name != NULL ? ac_resolve (self->game, self->stack, AC_NAME_GRAPHIC, name)
                                    : (AcDefinition){ NULL };

  return (AcSpriteSource){ found.index != AC_NONE ? found.list : NULL, found.index };
}

AcSpriteSource
ac_character_find_picture (const AcCharacter *self, const AcSkinPicture *picture, gboolean is_super,
                           gboolean *is_missing)
{
  guint animation =
      picture->key == NULL ? ac_character_find_animation (self, picture->animation) : AC_NONE;
  AcSpriteSource found =
      find_graphic (self, picture->key != NULL   ? get_or_usual (self, picture->key)
                          : picture->is_portrait ? self->page.picture
                                                 : NULL);
  gboolean mirrored;

  for (guint form = is_super ? 2 : 1; animation != AC_NONE && found.list == NULL && form-- > 0;)
    found =
        ac_character_find_frame (self, ac_character_animation_at (self, animation)->sprites[form],
                                 picture->frame, 0, &mirrored);
  *is_missing = found.list == NULL;
  return *is_missing ? find_graphic (self, picture->stand_in) : found;
}
