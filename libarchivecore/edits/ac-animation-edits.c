#include "document/ac-lumps.h"
#include "edits/ac-table-edits.h"
#include "edits/ac-texture-edits-private.h"
#include "game/ac-game-media.h"
#include "index/ac-game-pictures.h"
#include "media/picture/ac-texture.h"
#include "media/text/ac-text-layout.h"
#include "media/text/ac-texture-text.h"
#include "model/ac-name.h"

#include <glib/gi18n-lib.h>

static guint
get_top_layer (AcStack *stack)
{
  guint n_layers;

  ac_stack_get_layers (stack, &n_layers);
  return n_layers - 1;
}

GArray *
ac_animation_frames_of_files (const AcGame *game, AcList *list, GArray *selection)
{
  const AcTextureList *textures = ac_texture_list (game, list);
  g_autofree guint8 *selected = g_new0 (guint8, list->length + 1);
  GArray *frames = ac_selection_new ();

  for (guint i = 0; i < selection->len; i++)
    selected[ac_selection_at (selection, i)] = TRUE;
  for (guint i = 0; i < textures->textures->len; i++)
    if (ac_texture_list_at (textures, i)->definition == NULL
        && selected[ac_texture_list_at (textures, i)->index])
      g_array_append_val (frames, i);
  return frames;
}

GArray *
ac_animation_frames_of_definitions (const AcGame *game, AcList *list, AcId lump, GArray *numbers)
{
  const AcTextureList *textures = ac_texture_list (game, list);
  guint index = ac_list_find_id (list, lump), number = 0;
  GArray *frames = ac_selection_new ();

  for (guint i = 0; i < textures->textures->len && frames->len < numbers->len; i++)
    {
      const AcListedTexture *listed = ac_texture_list_at (textures, i);

      if (listed->index == index && listed->definition != NULL
          && number++ == ac_selection_at (numbers, frames->len))
        g_array_append_val (frames, i);
    }
  return frames;
}

void
ac_animation_remove_line (GString *text, const AcAnimDef *def)
{
  AcSpan line = { def->first_span.start, def->tics_span.end };

  while (line.start > 0 && text->str[line.start - 1] != '\n')
    line.start--;
  line.end += text->str[line.end] == '"';
  ac_text_remove (text, line);
}

/* It is built in or from ANIMATED, and so stands on no line. */
static gboolean
is_listed (const AcAnimation *animation)
{
  return animation->definition->first_span.line == 0;
}

AcList *
ac_animation_set_tics (const AcGame *game, AcStack *stack, const AcAnimation *animation, guint tics,
                       GError **error)
{
  AcList *list = ac_stack_get_top (stack);
  g_autofree char *number = g_strdup_printf ("%u", tics);
  g_autoptr (GString) text = NULL;

  if (is_listed (animation))
    {
      AcAnimDef def = *animation->definition;

      def.tics = (gint32) tics;
      return ac_tables_set_animation (game, stack, list, &def, error);
    }
  if (animation->layer != get_top_layer (stack))
    ac_fail (error, AC_ERROR_UNSUPPORTED, _ ("Another file defines this animation"));
  else
    text = ac_textures_read_text (list, animation->index, error);
  if (text == NULL)
    return NULL;
  if (tics == 0)
    ac_animation_remove_line (text, animation->definition);
  else if ((gint64) tics == animation->definition->tics)
    return ac_list_ref (list);
  else
    ac_text_replace (text, animation->definition->tics_span, number);
  return ac_textures_store_text (list, animation->index, NULL, text, error);
}

static gboolean
is_at (AcTexturePlace place, guint layer, guint position)
{
  return place.layer == layer && place.position == position;
}

static void
follow_end (const AcGame *game, AcStack *stack, GString *text, const AcAnimation *animation,
            gboolean is_first, const char *name)
{
  g_autoptr (GArray) frames = ac_animation_dup_frames (game, stack, animation);
  AcTexturePlace next = g_array_index (frames, AcTexturePlace, is_first ? 1 : frames->len - 2);

  if (name == NULL && frames->len == 2)
    ac_animation_remove_line (text, animation->definition);
  else
    ac_text_replace (
        text, is_first ? animation->definition->first_span : animation->definition->last_span,
        name != NULL ? name : ac_texture_place_get (game, stack, next)->name);
}

AcList *
ac_animations_follow (const AcGame *game, AcStack *stack, AcList *edited, guint position,
                      const char *name, GError **error)
{
  g_autoptr (GArray) animations = ac_animations_dup (game, stack);
  g_autoptr (AcList) result = ac_list_ref (edited);
  guint layer = get_top_layer (stack);

  /* Backwards, so that the earlier lines of a lump stay where they were. */
  for (guint i = animations->len; i-- > 0;)
    {
      const AcAnimation *animation = &g_array_index (animations, AcAnimation, i);
      gboolean is_first = is_at (animation->first, layer, position);
      g_autoptr (GString) text = NULL;
      g_autoptr (AcList) before = NULL;

      if (animation->layer != layer || is_listed (animation)
          || (!is_first && !is_at (animation->last, layer, position)))
        continue;
      text = ac_textures_read_text (result, animation->index, error);
      if (text == NULL)
        return NULL;
      follow_end (game, stack, text, animation, is_first, name);
      before = g_steal_pointer (&result);
      result = ac_textures_store_text (before, animation->index, NULL, text, error);
    }
  return g_steal_pointer (&result);
}

#define frame_at(textures, frames, i) ac_texture_list_at (textures, ac_selection_at (frames, i))

static gboolean
is_same_kind (const AcListedTexture *a, const AcListedTexture *b)
{
  if (a->definition == NULL || b->definition == NULL)
    return a->definition == b->definition && a->is_flat == b->is_flat;
  return a->index == b->index && a->definition->lump == 0 && b->definition->lump == 0;
}

/* `*own` gets the archive's animation that is just these frames, if there is one. */
static gboolean
check_frames (const AcGame *game, AcStack *stack, const GArray *animations, GArray *frames,
              const AcAnimation **own, GError **error)
{
  const AcTextureList *textures = ac_texture_list (game, ac_stack_get_top (stack));
  guint layer = get_top_layer (stack);

  if (frames->len < 2)
    return ac_fail (error, AC_ERROR_INVALID,
                    _ ("An animation needs two or more textures, or two or more flats"));
  for (guint i = 0; i < frames->len; i++)
    {
      const AcListedTexture *frame = frame_at (textures, frames, i);
      const AcAnimation *other =
          ac_animations_find (animations, (AcTexturePlace){ layer, ac_selection_at (frames, i) });
      g_autofree char *shown = ac_name_to_display (frame->name);
      gboolean is_end = i == 0 || i == frames->len - 1;

      if (other != NULL && is_at (other->first, layer, ac_selection_at (frames, 0))
          && is_at (other->last, layer, ac_selection_at (frames, frames->len - 1)))
        *own = other->layer == layer || is_listed (other) ? other : NULL;
      else if (other != NULL)
        return ac_fail (error, AC_ERROR_EXISTS, _ ("%s is a frame of another animation"), shown);
      if (!is_same_kind (frame, frame_at (textures, frames, 0)))
        return ac_fail (error, AC_ERROR_INVALID,
                        _ ("The frames must be all flats, all pictures or all from one lump"));
      if (is_end
          && !is_at (ac_texture_place_find (game, stack, frame->name, frame->is_flat), layer,
                     ac_selection_at (frames, i)))
        return ac_fail (error, AC_ERROR_INVALID,
                        _ ("A later texture is also called %s, and hides this one"), shown);
    }
  return TRUE;
}

static AcList *
gather_definitions (AcList *list, const AcTextureList *textures, GArray *frames, GError **error)
{
  guint index = frame_at (textures, frames, 0)->index;
  g_autoptr (GString) text = ac_textures_read_text (list, index, error);
  g_autoptr (GString) moved = g_string_new (NULL);
  AcSpan first = frame_at (textures, frames, 0)->definition->span;

  if (text == NULL)
    return NULL;
  for (guint i = frames->len - 1; i > 0; i--)
    {
      const AcTextureDef *def = frame_at (textures, frames, i)->definition;
      AcSpan span = def->span;

      ac_text_take_lines (text, &span);
      g_string_prepend_len (moved, text->str + span.start, (gssize) (span.end - span.start));
      for (guint n = 0; n < 2; n++)
        g_string_prepend (moved, ac_text_get_line_end (text));
      ac_texture_text_remove (text, def);
    }
  /* The last one may end in a comment. */
  if (!ac_text_take_lines (text, &first))
    g_string_append (moved, ac_text_get_line_end (text));
  g_string_insert (text, (gssize) first.end, moved->str);
  return ac_textures_store_text (list, index, NULL, text, error);
}

static AcList *
gather (const AcGame *game, AcStack *stack, const AcTextureList *textures, GArray *frames,
        GError **error)
{
  AcList *list = ac_stack_get_top (stack);
  g_autofree const char **names = g_new0 (const char *, frames->len + 1);
  g_autoptr (GArray) later = ac_selection_new ();

  if (ac_selection_at (frames, frames->len - 1) - ac_selection_at (frames, 0) < frames->len)
    return ac_list_ref (list);
  for (guint i = 0; i < frames->len; i++)
    names[i] = frame_at (textures, frames, i)->name;
  if (frame_at (textures, frames, 0)->is_binary)
    return ac_tables_gather (game, stack, names, error);
  if (frame_at (textures, frames, 0)->definition != NULL)
    return gather_definitions (list, textures, frames, error);
  for (guint i = 1; i < frames->len; i++)
    g_array_append_val (later, frame_at (textures, frames, i)->index);
  return ac_lumps_move (list, later, NULL, NULL, frame_at (textures, frames, 0)->index + 1, error);
}

static AcList *
add_line (const AcGame *game, AcList *list, const AcListedTexture *first,
          const AcListedTexture *last, guint tics, GError **error)
{
  guint index = ac_names_find (list, "ANIMDEFS", 0);
  g_autoptr (GString) text = ac_textures_read_text (list, index, error);
  g_autofree char *line =
      g_strdup_printf ("%s %s Range %s Tics %u",
                       first->is_flat && !game->pictures.lacks_flat_keyword ? "Flat" : "Texture",
                       first->name, last->name, tics);
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (AcAnimdefs) defs = NULL;
  const AcAnimDef *added;

  if (text == NULL)
    return NULL;
  ac_text_append (text, line, FALSE);
  bytes = g_bytes_new (text->str, text->len);
  defs = ac_animdefs_read (bytes);
  added = defs->animations->len > 0
              ? &g_array_index (defs->animations, AcAnimDef, defs->animations->len - 1)
              : NULL;
  /* ZDoom's ANIMDEFS has much that this reader does not know. */
  if (game->pictures.wide_textures
      || (added != NULL && g_str_equal (added->first, first->name)
          && g_str_equal (added->last, last->name)))
    return ac_textures_store_text (list, index, "ANIMDEFS", text, error);
  if (defs->error.message != NULL)
    ac_fail (error, AC_ERROR_CORRUPT, _ ("ANIMDEFS, line %u: %s"), defs->error.span.line,
             defs->error.message);
  else
    ac_fail (error, AC_ERROR_EXISTS, _ ("ANIMDEFS already has a line that starts at %s"),
             first->name);
  return NULL;
}

AcList *
ac_animation_make (const AcGame *game, AcStack *stack, GArray *frames, guint tics, GError **error)
{
  const AcTextureList *textures = ac_texture_list (game, ac_stack_get_top (stack));
  g_autoptr (GArray) animations = ac_animations_dup (game, stack);
  g_autoptr (AcList) gathered = NULL;
  const AcAnimation *own = NULL;
  const AcListedTexture *first, *last;
  AcAnimDef def = { .tics = (gint32) tics };

  g_return_val_if_fail (tics > 0, NULL);
  if (!check_frames (game, stack, animations, frames, &own, error))
    return NULL;
  if (own != NULL)
    return ac_animation_set_tics (game, stack, own, tics, error);
  gathered = gather (game, stack, textures, frames, error);
  if (gathered == NULL)
    return NULL;

  first = frame_at (textures, frames, 0);
  last = frame_at (textures, frames, frames->len - 1);
  if (!ac_game_has (game, only_tables))
    return add_line (game, gathered, first, last, tics, error);
  def.is_flat = first->is_flat;
  memcpy (def.first, first->name, sizeof def.first);
  memcpy (def.last, last->name, sizeof def.last);
  return ac_tables_set_animation (game, stack, gathered, &def, error);
}
