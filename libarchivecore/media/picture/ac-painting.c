#include "media/picture/ac-painting.h"

#include "media/picture/ac-palette.h"
#include "media/picture/ac-picture-edit.h"
#include "model/ac-edit.h"

#include <stdlib.h>

static const AcInk hole = { { 0 } };

AcPainting *
ac_painting_new (AcPicture *picture, const guint8 *palette)
{
  AcPainting *self = g_new0 (AcPainting, 1);

  self->pixels = ac_pixels_new (picture, palette);
  return self;
}

void
ac_painting_free (AcPainting *self)
{
  ac_painting_deselect (self);
  ac_pixels_free (self->pixels);
  g_free (self);
}

void
ac_painting_reload (AcPainting *self, AcPicture *picture, const guint8 *palette)
{
  const AcPicture *old = self->pixels->picture;
  gboolean wraps = self->pixels->wraps;

  if (old->width != picture->width || old->height != picture->height
      || (old->indices == NULL) != (picture->indices == NULL))
    {
      ac_pixels_free (self->pixels);
      self->pixels = ac_pixels_new (picture, palette);
      self->pixels->wraps = wraps;
      ac_painting_deselect (self);
    }
  else if (ac_pixels_reload (self->pixels, picture, palette))
    ac_painting_deselect (self);
}

/* The selection */

static AcRect
get_whole (const AcPainting *self)
{
  return (AcRect){ 0, 0, (int) self->pixels->picture->width, (int) self->pixels->picture->height };
}

static AcRect
intersect (AcRect a, AcRect b)
{
  int x = MAX (a.x, b.x), y = MAX (a.y, b.y);
  AcRect both = { x, y, MIN (a.x + a.width, b.x + b.width) - x,
                  MIN (a.y + a.height, b.y + b.height) - y };

  return both.width > 0 && both.height > 0 ? both : (AcRect){ 0 };
}

void
ac_painting_deselect (AcPainting *self)
{
  g_clear_pointer (&self->floating, ac_picture_unref);
  g_clear_pointer (&self->under, ac_picture_unref);
  self->selection = (AcRect){ 0 };
}

void
ac_painting_select_all (AcPainting *self)
{
  ac_painting_deselect (self);
  self->selection = get_whole (self);
}

/* In a texture, it may lie across an edge. */
static void
select_rect (AcPainting *self, AcRect rect)
{
  AcRect bounds = get_whole (self);

  if (self->pixels->wraps)
    {
      bounds.x = CLAMP (self->start.x - bounds.width + 1, rect.x, self->start.x);
      bounds.y = CLAMP (self->start.y - bounds.height + 1, rect.y, self->start.y);
    }
  self->selection = intersect (rect, bounds);
}

AcPicture *
ac_painting_copy (const AcPainting *self)
{
  const AcPicture *picture = self->pixels->picture;
  AcRect rect = self->selection.width > 0 ? self->selection : get_whole (self);
  AcPicture *piece = self->floating != NULL
                         ? ac_picture_copy (self->floating)
                         : ac_picture_new_like (picture, rect.width, rect.height, NULL);
  gsize from;

  for (int y = 0; y < rect.height && self->floating == NULL; y++)
    for (int x = 0; x < rect.width; x++)
      if (ac_pixels_locate (self->pixels, rect.x + x, rect.y + y, &from))
        ac_picture_copy_pixel (piece, (gsize) y * rect.width + x, picture, from);
  piece->offsets = (AcOffsets){ (gint16) picture->offsets.left - rect.x,
                                (gint16) picture->offsets.top - rect.y };
  piece->has_offsets = TRUE;
  return piece;
}

void
ac_painting_move (AcPainting *self, int dx, int dy)
{
  if (self->selection.width == 0 || (dx == 0 && dy == 0))
    return;
  if (self->floating == NULL)
    {
      self->floating = ac_painting_copy (self);
      ac_pixels_fill_rect (self->pixels, self->selection, hole);
      self->under = ac_picture_copy (self->pixels->picture);
    }
  ac_pixels_restore (self->pixels, self->under, self->selection);
  self->selection.x += dx;
  self->selection.y += dy;
  ac_pixels_stamp (self->pixels, self->floating, self->selection.x, self->selection.y);
}

void
ac_painting_erase (AcPainting *self)
{
  if (self->floating != NULL)
    ac_pixels_restore (self->pixels, self->under, self->selection);
  else
    ac_pixels_fill_rect (self->pixels, self->selection, hole);
  ac_painting_deselect (self);
}

/* As near to `middle` as keeps the most of it inside. */
static int
place_around (int middle, int length, int room)
{
  return CLAMP (middle - length / 2, MIN (room - length, 0), MAX (room - length, 0));
}

void
ac_painting_paste (AcPainting *self, AcPicture *piece, AcPoint near)
{
  const AcPicture *picture = self->pixels->picture;
  AcRect whole = get_whole (self);
  AcRect rect = { (gint16) picture->offsets.left - (gint16) piece->offsets.left,
                  (gint16) picture->offsets.top - (gint16) piece->offsets.top, (int) piece->width,
                  (int) piece->height };

  if (!piece->has_offsets || intersect (rect, whole).width == 0)
    {
      rect.x = place_around (near.x, rect.width, whole.width);
      rect.y = place_around (near.y, rect.height, whole.height);
    }
  ac_painting_deselect (self);
  self->selection = rect;
  self->under = ac_picture_copy (picture);
  self->floating = picture->indices != NULL && !self->pixels->has_own_palette
                       ? ac_picture_match (piece, picture->palette)
                       : ac_picture_ref (piece);
  ac_pixels_stamp (self->pixels, self->floating, rect.x, rect.y);
}

/* The tools */

void
ac_painting_press (AcPainting *self, AcBrush brush, AcPoint point)
{
  gsize at;

  self->brush = brush;
  self->start = self->last = point;
  self->moves = brush.tool == AC_TOOL_SELECT
                && intersect (self->selection, (AcRect){ point.x, point.y, 1, 1 }).width > 0;
  if (!self->moves && brush.tool != AC_TOOL_PICKER)
    ac_painting_deselect (self);

  if (brush.tool == AC_TOOL_FILL)
    ac_pixels_flood (self->pixels, point.x, point.y, brush.ink);
  else if (brush.tool == AC_TOOL_REPLACE && ac_pixels_locate (self->pixels, point.x, point.y, &at))
    ac_pixels_replace (self->pixels, ac_picture_ink_at (self->pixels->picture, at), brush.ink);
  else if (brush.tool != AC_TOOL_SELECT)
    ac_painting_drag (self, point, FALSE);
}

static AcPoint
even_out (AcPoint start, AcPoint point, gboolean may_be_straight)
{
  int dx = point.x - start.x, dy = point.y - start.y, reach = MAX (abs (dx), abs (dy));

  if (may_be_straight && 2 * MIN (abs (dx), abs (dy)) < reach)
    return abs (dx) == reach ? (AcPoint){ point.x, start.y } : (AcPoint){ start.x, point.y };
  return (AcPoint){ start.x + (dx < 0 ? -reach : reach), start.y + (dy < 0 ? -reach : reach) };
}

void
ac_painting_drag (AcPainting *self, AcPoint point, gboolean even)
{
  const AcBrush *brush = &self->brush;
  AcPoint start = self->start, last = self->last;
  AcRect rect;

  if (even && brush->tool > AC_TOOL_ERASER)
    point = even_out (start, point, brush->tool == AC_TOOL_LINE || self->moves);
  rect = (AcRect){ MIN (start.x, point.x), MIN (start.y, point.y), abs (point.x - start.x) + 1,
                   abs (point.y - start.y) + 1 };
  self->last = point;

  switch (brush->tool)
    {
    case AC_TOOL_PENCIL:
    case AC_TOOL_ERASER:
      ac_pixels_draw_line (self->pixels, last.x, last.y, point.x, point.y, brush->size,
                           brush->tool == AC_TOOL_ERASER ? hole : brush->ink);
      break;
    case AC_TOOL_LINE:
      ac_pixels_revert (self->pixels);
      ac_pixels_draw_line (self->pixels, start.x, start.y, point.x, point.y, brush->size,
                           brush->ink);
      break;
    case AC_TOOL_RECTANGLE:
      ac_pixels_revert (self->pixels);
      ac_pixels_draw_rect (self->pixels, rect, brush->size, brush->ink);
      break;
    case AC_TOOL_BOX:
      ac_pixels_revert (self->pixels);
      ac_pixels_fill_rect (self->pixels, rect, brush->ink);
      break;
    case AC_TOOL_SELECT:
      if (self->moves)
        ac_painting_move (self, point.x - last.x, point.y - last.y);
      else
        select_rect (self, rect);
      break;
    default:
      break;
    }
}

void
ac_painting_cancel (AcPainting *self)
{
  if (self->moves)
    ac_painting_drag (self, self->start, FALSE);
  else
    ac_painting_deselect (self);
  ac_pixels_revert (self->pixels);
}

AcStroke *
ac_painting_finish (AcPainting *self)
{
  g_autoptr (AcPicture) before = ac_picture_ref (self->pixels->kept);
  AcStroke stroke;

  if (!ac_pixels_keep (self->pixels))
    return NULL;
  stroke = (AcStroke){ g_steal_pointer (&before), ac_picture_ref (self->pixels->kept) };
  return g_memdup2 (&stroke, sizeof stroke);
}

void
ac_stroke_free (AcStroke *self)
{
  ac_picture_unref (self->before);
  ac_picture_unref (self->after);
  g_free (self);
}

AcList *
ac_stroke_apply (const AcStroke *self, const AcPictureContext *context, AcList *list, guint index,
                 GError **error)
{
  const AcEntry *entry = list->entries[index];
  g_autoptr (AcPicture) picture = ac_picture_load_lump (context, list, index, error);
  g_autoptr (AcPixels) pixels = NULL;
  g_autoptr (AcBlob) blob = NULL;

  if (picture != NULL)
    {
      pixels = ac_pixels_new (picture, ac_stack_get_palette (context->stack, NULL));
      ac_pixels_replay (pixels, self->before, self->after);
      if (!ac_pixels_keep (pixels))
        return ac_list_ref (list);
      blob = ac_picture_store (context, pixels->picture, entry->blob,
                               context->naming->type_of (list, index)->mime, error);
    }
  if (blob != NULL)
    return ac_list_with_blob (list, index, blob);
  ac_fail_at (error, entry->name);
  return NULL;
}
