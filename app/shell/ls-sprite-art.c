#include "shell/ls-sprite-art.h"

#include "index/ac-game-pictures.h"
#include "media/picture/ac-palette.h"
#include "model/ac-name.h"
#include "model/ac-work.h"
#include "shell/ls-picture-edits.h"

#include <glib/gi18n.h>

#define SMALL_SIDE 128

/* Stepping through a sprite's lumps, or moving one, loads nearly the same art again. This is the
 * last one loaded while it lives; the lock also guards every reference count. */
static LsSpriteArt *latest;
G_LOCK_DEFINE_STATIC (latest);

typedef struct
{
  LsSpriteArt *art;
  LsContext *context;
  GHashTable *known; /* AcBlob to the LsSpriteLump that showed it before */
  guint pixels;
} Loading;

AcPicture *
ls_picture_sample (AcPicture *picture, guint side)
{
  guint step = (MAX (picture->width, picture->height) + side - 1) / side;
  AcPicture *small;

  if (step == 1)
    return ac_picture_ref (picture);
  small = ac_picture_new_like (picture, (picture->width + step - 1) / step,
                               (picture->height + step - 1) / step, NULL);
  for (gsize at = 0; at < ac_picture_count (small); at++)
    ac_picture_copy_pixel (small, at, picture,
                           (at / small->width * picture->width + at % small->width) * step);
  return small;
}

static void
decode (Loading *loading, AcList *list, guint index, LsSpriteLump *lump)
{
  AcPictureContext pictures = ls_context_get_pictures (loading->context);
  g_autoptr (GError) error = NULL;
  g_autoptr (AcPicture) stored = ac_picture_load_lump (&pictures, list, index, &error);

  if (stored == NULL)
    {
      lump->problem = g_strdup (error->message);
      return;
    }
  lump->picture = loading->art->has_palette ? ac_picture_match (stored, loading->art->palette)
                                            : ac_picture_ref (stored);
  lump->small = ls_picture_sample (lump->picture, SMALL_SIDE);
}

static gboolean
load_lump (guint i, gpointer data, GError **error)
{
  Loading *loading = data;
  LsSpriteLump *lump = &loading->art->lumps[i];
  const AcSpriteSource *source = ac_sprite_get_inherited (loading->art->sprite, i);
  AcList *list = source != NULL ? source->list : loading->context->list;
  guint index = source != NULL ? source->index : ac_selection_at (loading->art->sprite->lumps, i);
  const LsSpriteLump *known;

  lump->inherited = source;
  lump->entry = ac_entry_ref (list->entries[index]);
  known = g_hash_table_lookup (loading->known, lump->entry->blob);
  if (known != NULL)
    {
      lump->picture = ac_picture_ref (known->picture);
      lump->small = ac_picture_ref (known->small);
    }
  else
    decode (loading, list, index, lump);

  if (lump->picture != NULL
      && (guint) g_atomic_int_add (&loading->pixels, (int) ac_picture_count (lump->picture))
             > LS_SPRITE_MAX_PIXELS)
    return ac_fail (
        error, AC_ERROR_LIMIT,
        _ ("The sprite is too large to show whole. Switch to Picture to see one frame."));
  return TRUE;
}

static gboolean
is_on_screen (const LsSpriteArt *self, LsContext *context)
{
  const AcPicture *first = self->sprite->lumps->len > 0 && self->lumps[0].inherited == NULL
                               ? self->lumps[0].picture
                               : NULL;

  return first != NULL
         && ac_game_guess_picture_use (context->game, context->list,
                                       ac_selection_at (self->sprite->lumps, 0), first->offsets)
                == AC_USE_HUD;
}

static void
find_bounds (LsSpriteArt *self)
{
  self->bounds = self->on_screen ? ls_sprite_cell_get_bounds ((LsSpriteCell){ &self->lumps[0] })
                                 : (GdkRectangle){ -1, self->floor_lift - 1, 2, 2 };
  for (guint frame = 0; frame < self->sprite->frames->len; frame++)
    for (guint column = 0; column < self->sprite->n_rotations; column++)
      {
        LsSpriteCell cell = ls_sprite_art_get_cell (self, frame, column);
        GdkRectangle bounds;

        if (cell.lump == NULL || cell.lump->picture == NULL)
          continue;
        bounds = ls_sprite_cell_get_bounds (cell);
        gdk_rectangle_union (&self->bounds, &bounds, &self->bounds);
      }
}

static LsSpriteArt *
new_art (LsContext *context, AcSprite *sprite)
{
  LsSpriteArt *self = g_new0 (LsSpriteArt, 1);
  const guint8 *palette = ac_stack_get_palette (context->stack, NULL);

  self->refs = 1;
  self->sprite = sprite;
  self->lumps = g_new0 (LsSpriteLump, sprite->lumps->len);
  self->floor_lift = ls_context_get_pictures (context).floor_lift;
  self->has_palette = palette != NULL;
  if (palette != NULL)
    memcpy (self->palette, palette, AC_PALETTE_SIZE);
  if (context->game->sprites.colors != NULL)
    {
      self->paint = ac_skin_paint_read (context->game, context->list, sprite->marker);
      self->colors = ac_skin_colors_dup_all (context->game, context->list, self->paint.preferred);
    }
  return self;
}

static LsSpriteArt *
dup_latest (void)
{
  LsSpriteArt *art;

  G_LOCK (latest);
  art = latest;
  if (art != NULL)
    art->refs++;
  G_UNLOCK (latest);
  return art;
}

LsSpriteArt *
ls_sprite_art_load_sprite (LsContext *context, AcSprite *sprite, const LsSpriteArt *before,
                           GCancellable *cancellable, GError **error)
{
  g_autoptr (LsSpriteArt) self = new_art (context, sprite);
  g_autoptr (GHashTable) known = g_hash_table_new (NULL, NULL);

  if (before != NULL && memcmp (before->palette, self->palette, AC_PALETTE_SIZE) == 0)
    for (guint i = 0; i < before->sprite->lumps->len; i++)
      if (before->lumps[i].picture != NULL)
        g_hash_table_insert (known, before->lumps[i].entry->blob, &before->lumps[i]);

  if (!ac_work_for_each (self->sprite->lumps->len, load_lump, &(Loading){ self, context, known },
                         cancellable, error))
    return NULL;
  self->on_screen = is_on_screen (self, context);
  find_bounds (self);
  return g_steal_pointer (&self);
}

LsSpriteArt *
ls_sprite_art_load (LsContext *context, GCancellable *cancellable, GError **error)
{
  g_autoptr (LsSpriteArt) before = dup_latest ();
  LsSpriteArt *self = ls_sprite_art_load_sprite (
      context, ac_sprite_find_over (context->game, context->base, context->list, context->index),
      before, cancellable, error);

  G_LOCK (latest);
  latest = self;
  G_UNLOCK (latest);
  return self;
}

LsSpriteArt *
ls_sprite_art_ref (LsSpriteArt *self)
{
  G_LOCK (latest);
  self->refs++;
  G_UNLOCK (latest);
  return self;
}

void
ls_sprite_art_unref (LsSpriteArt *self)
{
  gboolean last;

  G_LOCK (latest);
  last = --self->refs == 0;
  if (last && latest == self)
    latest = NULL;
  G_UNLOCK (latest);
  if (!last)
    return;

  for (guint i = 0; i < self->sprite->lumps->len; i++)
    {
      g_clear_pointer (&self->lumps[i].entry, ac_entry_unref);
      g_clear_pointer (&self->lumps[i].picture, ac_picture_unref);
      g_clear_pointer (&self->lumps[i].small, ac_picture_unref);
      g_free (self->lumps[i].problem);
    }
  g_clear_pointer (&self->colors, g_array_unref);
  ac_sprite_free (self->sprite);
  g_free (self->lumps);
  g_free (self);
}

static int
compare_indices (gconstpointer a, gconstpointer b)
{
  return (*(const guint *) a > *(const guint *) b) - (*(const guint *) a < *(const guint *) b);
}

LsSpriteCell
ls_sprite_art_get_cell (const LsSpriteArt *self, guint frame, guint column)
{
  const AcFrame *row = ac_sprite_frame_at (self->sprite, frame);
  guint slot = ac_sprite_get_slot (self->sprite, frame, column);
  guint position;

  if (!g_array_binary_search (self->sprite->lumps, &row->lumps[slot], compare_indices, &position))
    return (LsSpriteCell){ NULL };
  return (LsSpriteCell){ &self->lumps[position], (row->mirrored >> slot & 1) != 0 };
}

char *
ls_sprite_art_describe_cell (const LsSpriteArt *self, guint frame, guint column)
{
  LsSpriteCell cell = ls_sprite_art_get_cell (self, frame, column);
  g_autofree char *label = ac_sprite_dup_frame_label (self->sprite, frame);
  g_autofree char *name =
      cell.lump != NULL ? ac_name_to_display (ac_name_base (cell.lump->entry->name)) : NULL;
  g_autofree char *pose =
      self->sprite->n_rotations == 1
          ? g_strdup_printf (_ ("Frame %s"), label)
          : g_strdup_printf (_ ("Frame %s, rotation %c"), label,
                             ac_rotation_char (ac_sprite_get_rotation (self->sprite, column)));

  if (cell.lump == NULL)
    return g_strdup_printf (_ ("%s: missing from this archive"), pose);
  if (cell.lump->problem != NULL)
    return g_strdup_printf ("%s: %s: %s", pose, name, cell.lump->problem);
  if (cell.lump->inherited != NULL)
    return g_strdup_printf (_ ("%s: %s, from the game’s files"), pose, name);
  return cell.mirrored ? g_strdup_printf (_ ("%s: %s, mirrored"), pose, name)
                       : g_strdup_printf ("%s: %s", pose, name);
}

GdkRectangle
ls_sprite_cell_get_bounds (LsSpriteCell cell)
{
  const AcPicture *picture = cell.lump->picture;
  int left = CLAMP (picture->offsets.left, G_MININT16, G_MAXINT16);
  int top = CLAMP (picture->offsets.top, G_MININT16, G_MAXINT16);
  int width = (int) picture->width;

  return (GdkRectangle){ cell.mirrored ? left - width : -left, -top, width, (int) picture->height };
}

AcPicture
ls_picture_in_palette (const AcPicture *picture, const guint8 *palette)
{
  AcPicture view = {
    .width = picture->width,
    .height = picture->height,
    .indices = picture->indices,
    .alpha = picture->alpha,
    .rgba = picture->rgba,
    .n_colours = picture->n_colours,
  };

  memcpy (view.palette, palette != NULL ? palette : picture->palette, AC_PALETTE_SIZE);
  return view;
}
