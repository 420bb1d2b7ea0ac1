#include "edits/ac-sprite-export.h"

#include "game/ac-character-profile.h"
#include "index/ac-skin-colors.h"
#include "media/picture/ac-gif.h"
#include "media/picture/ac-offsets.h"
#include "media/picture/ac-palette.h"
#include "media/picture/ac-png.h"
#include "media/picture/ac-sheet.h"
#include "model/ac-blob.h"
#include "model/ac-name.h"

#include <glib/gi18n-lib.h>

#define MARGIN 4 /* room to paint beyond a picture */
#define WRAP 8   /* cells in a row, when each frame has one */
#define USUAL_TICS 4
#define MAX_SKIPPED_SIZE 8 /* the game passes over a lump no longer than this */

AcSprite *
ac_sprite_look_up (const AcGame *game, AcList *list, const char *name, guint skin,
                   gboolean is_super, GError **error)
{
  g_autoptr (AcSprite) found = NULL;

  for (AcSetKind kind = AC_SET_SPRITE; kind <= AC_SET_LONG && skin == AC_NONE && !is_super; kind++)
    if (kind != AC_SET_SKIN
        && (found = ac_sprite_find_named (game, list, kind, name, 0, FALSE)) != NULL)
      return g_steal_pointer (&found);

  for (guint i = 0; i < ac_layout (list)->skins->len; i++)
    {
      g_autoptr (AcSprite) sprite =
          skin == AC_NONE || skin == i
              ? ac_sprite_find_named (game, list, AC_SET_SKIN, name, i, is_super)
              : NULL;

      if (sprite != NULL && found != NULL)
        {
          ac_fail (error, AC_ERROR_AMBIGUOUS,
                   _ ("Several characters have this sprite: say which skin is meant"));
          ac_fail_at (error, name);
          return NULL;
        }
      if (sprite != NULL)
        found = g_steal_pointer (&sprite);
    }
  if (found == NULL)
    {
      ac_fail (error, AC_ERROR_NOT_FOUND, _ ("There is no such sprite"));
      ac_fail_at (error, name);
    }
  return g_steal_pointer (&found);
}

typedef struct
{
  guint index;
  AcPicture *picture;
  AcStoredAs stored_as;
} Lump;

static void
clear_lump (gpointer lump)
{
  ac_picture_unref (((Lump *) lump)->picture);
}

static GArray *
load_lumps (const AcSprite *sprite, AcList *list, const AcPictureContext *context, GError **error)
{
  g_autoptr (GArray) lumps = g_array_new (FALSE, FALSE, sizeof (Lump));
  const guint8 *palette = ac_stack_get_palette (context->stack, NULL);
  guint64 pixels = 0;

  g_array_set_clear_func (lumps, clear_lump);
  for (guint i = 0; i < sprite->lumps->len; i++)
    {
      Lump lump = { ac_selection_at (sprite->lumps, i) };
      AcEntry *entry = list->entries[lump.index];

      if (ac_blob_get_size (entry->blob) <= MAX_SKIPPED_SIZE)
        continue;
      if ((lump.picture = ac_picture_load_lump (context, list, lump.index, error)) != NULL)
        {
          lump.stored_as = g_str_equal (ac_blob_get_type (entry->blob)->mime, AC_TYPE_PATCH)
                               ? AC_STORED_AS_PATCH
                           : palette != NULL && ac_picture_uses_palette (lump.picture, palette)
                               ? AC_STORED_IN_PALETTE
                               : AC_STORED_AS_PNG;
          g_array_append_val (lumps, lump);
          pixels += ac_picture_count (lump.picture);
        }
      if (lump.picture == NULL || !ac_offsets_check (lump.picture->offsets, error)
          || (lump.stored_as == AC_STORED_AS_PATCH
              && ac_stack_get_palette (context->stack, error) == NULL))
        {
          ac_fail_at (error, entry->name);
          return NULL;
        }
      if (pixels > AC_PICTURE_MAX_PIXELS || lumps->len > AC_SHEET_MAX_CELLS)
        {
          ac_fail (error, AC_ERROR_LIMIT, _ ("The sprite is too large for one picture"));
          return NULL;
        }
    }
  if (lumps->len == 0)
    ac_fail (error, AC_ERROR_INVALID, _ ("The sprite has no pictures"));
  return lumps->len > 0 ? g_steal_pointer (&lumps) : NULL;
}

/* Counted from the origin. */
typedef struct
{
  int left, top, right, bottom;
} Bounds;

#define NO_BOUNDS ((Bounds){ G_MAXINT, G_MAXINT, G_MININT, G_MININT })

static int
get_left (const AcPicture *picture, gboolean mirrored)
{
  return mirrored ? picture->offsets.left - (int) picture->width : -picture->offsets.left;
}

static void
include (Bounds *bounds, const AcPicture *picture, int x, int y)
{
  *bounds = (Bounds){ MIN (bounds->left, x), MIN (bounds->top, y),
                      MAX (bounds->right, x + (int) picture->width),
                      MAX (bounds->bottom, y + (int) picture->height) };
}

/* The room in a cell. The pictures share an origin there, unless they lie too far apart for that.
 */
static Bounds
measure_cell (GArray *lumps, gboolean *is_aligned)
{
  Bounds shared = NO_BOUNDS, each = NO_BOUNDS;

  for (guint i = 0; i < lumps->len; i++)
    {
      const AcPicture *picture = g_array_index (lumps, Lump, i).picture;

      include (&shared, picture, -picture->offsets.left, -picture->offsets.top);
      include (&each, picture, 0, 0);
    }
  *is_aligned = shared.right - shared.left <= 2 * each.right + 16
                && shared.bottom - shared.top <= 2 * each.bottom + 16;
  return *is_aligned ? shared : each;
}

static const char *
keep_poses (AcSheetKey *key, AcList *list, guint index)
{
  const AcCutName *cut = &ac_names (list)->names[index];

  return key->is_long ? g_string_chunk_insert_len (
             key->strings, list->entries[index]->name + cut->long_start, cut->long_length)
                      : g_string_chunk_insert (key->strings, cut->short_name + 4);
}

/* Adds a cell for each lump, and gives the size of them all with the lines between. */
static AcArea
lay_out (AcSheetKey *key, const AcGame *game, AcList *list, GArray *lumps)
{
  guint counts[AC_LONG_FRAMES] = { 0 }, rows[AC_LONG_FRAMES], n_rows = 0, widest = 0;
  g_autofree guint *frames = g_new0 (guint, lumps->len);
  AcArea all = { 0, 0, AC_SHEET_KEY_MIN_WIDTH, 0 };
  gboolean is_aligned;
  Bounds room = measure_cell (lumps, &is_aligned);
  guint width = room.right - room.left + 2 * MARGIN, height = room.bottom - room.top + 2 * MARGIN;

  for (guint i = 0; i < lumps->len; i++)
    {
      const Lump *lump = &g_array_index (lumps, Lump, i);
      AcKeyCell cell = { .offsets = lump->picture->offsets,
                         .has_offsets = lump->picture->has_offsets,
                         .stored_as = lump->stored_as,
                         .poses = keep_poses (key, list, lump->index) };
      AcSpriteName name;

      frames[i] =
          ac_sprite_parse_poses (game, key->is_long, cell.poses, &name) ? name.poses[0].frame : 0;
      cell.cell.x = counts[frames[i]]++;
      widest = MAX (widest, counts[frames[i]]);
      g_array_append_val (key->cells, cell);
    }
  for (guint frame = 0; frame < AC_LONG_FRAMES; frame++)
    rows[frame] = counts[frame] > 0 ? n_rows++ : 0;

  for (guint i = 0; i < lumps->len; i++)
    {
      const AcPicture *picture = g_array_index (lumps, Lump, i).picture;
      AcKeyCell *cell = &g_array_index (key->cells, AcKeyCell, i);
      guint column = widest > 1 ? cell->cell.x : rows[frames[i]] % WRAP,
            row = rows[frames[i]] / (widest > 1 ? 1 : WRAP);

      cell->cell = (AcArea){ 1 + column * (width + 1), 1 + row * (height + 1), width, height };
      cell->area =
          (AcArea){ cell->cell.x + MARGIN + (is_aligned ? -picture->offsets.left - room.left : 0),
                    cell->cell.y + MARGIN + (is_aligned ? -picture->offsets.top - room.top : 0),
                    picture->width, picture->height };
      all.width = MAX (all.width, cell->cell.x + width + 1);
      all.height = MAX (all.height, cell->cell.y + height + 1);
    }
  return all;
}

static void
draw_border (AcPicture *sheet, AcArea cell, const AcPicture *dot)
{
  for (gsize y = cell.y - 1; y <= cell.y + cell.height; y++)
    for (gsize x = cell.x - 1; x <= cell.x + cell.width;
         x += y < cell.y || y == cell.y + cell.height ? 1 : cell.width + 1)
      ac_picture_copy_pixel (sheet, y * sheet->width + x, dot, 0);
}

static AcPicture *
draw_cells (const AcSheetKey *key, AcArea size, GArray *lumps, const guint8 *palette,
            GError **error)
{
  gboolean is_indexed = TRUE;
  g_autoptr (AcPicture) dot = NULL;
  AcPicture *sheet;

  for (guint i = 0; i < lumps->len; i++)
    is_indexed &= g_array_index (lumps, Lump, i).stored_as != AC_STORED_AS_PNG;
  sheet = is_indexed ? ac_picture_new_indexed (size.width, size.height, palette, error)
                     : ac_picture_new_rgba (size.width, size.height, error);
  if (sheet == NULL)
    return NULL;

  dot = ac_picture_new_like (sheet, 1, 1, NULL);
  ac_picture_put_grey (dot, 0, 128);
  for (guint i = 0; i < lumps->len; i++)
    {
      const AcKeyCell *cell = &g_array_index (key->cells, AcKeyCell, i);
      AcPicture *stored = g_array_index (lumps, Lump, i).picture;
      g_autoptr (AcPicture) picture =
          is_indexed ? ac_picture_ref (stored) : ac_picture_to_rgba (stored);

      draw_border (sheet, cell->cell, dot);
      ac_picture_paste_at (sheet, picture, cell->area.x, cell->area.y, FALSE);
    }
  return sheet;
}

AcBlob *
ac_sprite_export_sheet (const AcSprite *sprite, AcList *list, const AcPictureContext *context,
                        GError **error)
{
  g_autoptr (GArray) lumps = load_lumps (sprite, list, context, error);
  g_autoptr (AcSheetKey) key = ac_sheet_key_new ();
  g_auto (GStrv) skins = ac_sprite_dup_skin_names (list);
  g_autoptr (AcPicture) cells = NULL;
  g_autoptr (AcPicture) sheet = NULL;

  if (lumps == NULL)
    return NULL;
  key->name = sprite->name;
  key->skin = sprite->marker != AC_NONE
                  ? skins[ac_layout (list)->skin_of[ac_selection_at (sprite->lumps, 0)]]
                  : "";
  key->is_long = sprite->kind == AC_SET_LONG;
  key->is_super = sprite->is_super;
  cells = draw_cells (key, lay_out (key, context->game, list, lumps), lumps,
                      ac_stack_get_palette (context->stack, NULL), error);
  sheet = cells != NULL ? ac_sheet_key_draw (key, cells, error) : NULL;
  return sheet != NULL ? ac_png_encode (sheet, FALSE) : NULL;
}

/* The picture that a frame shows from one side, or NULL. */
static const AcPicture *
find_shown (const AcSprite *sprite, GArray *lumps, guint number, guint rotation, gboolean *mirrored)
{
  const AcFrame *frame = ac_sprite_frame_at (sprite, number);
  guint slot = (rotation - 1) % (frame->n_rotations == 8 ? 8 : AC_ROTATION_SLOTS);

  *mirrored = frame->mirrored >> slot & 1;
  for (guint i = 0; i < lumps->len; i++)
    if (g_array_index (lumps, Lump, i).index == frame->lumps[slot])
      return g_array_index (lumps, Lump, i).picture;
  return NULL;
}

/* Every frame, one under another, on canvases of one size. */
static AcPicture *
draw_strip (const AcSprite *sprite, GArray *lumps, guint rotation, guint *count, GError **error)
{
  Bounds room = NO_BOUNDS;
  AcPicture *strip = NULL;
  gboolean mirrored;

  for (guint pass = 0; pass < 2; pass++)
    {
      *count = 0;
      for (guint frame = 0; frame < sprite->frames->len; frame++)
        {
          const AcPicture *picture = find_shown (sprite, lumps, frame, rotation, &mirrored);
          g_autoptr (AcPicture) rgba =
              picture != NULL && strip != NULL ? ac_picture_to_rgba (picture) : NULL;

          if (picture == NULL)
            continue;
          include (&room, picture, get_left (picture, mirrored), -picture->offsets.top);
          if (strip != NULL)
            ac_picture_paste_at (
                strip, rgba, get_left (picture, mirrored) - room.left,
                *count * (room.bottom - room.top) - picture->offsets.top - room.top, mirrored);
          ++*count;
        }
      if (*count == 0)
        ac_fail (error, AC_ERROR_NOT_FOUND, _ ("The sprite has no picture from that side"));
      if (*count == 0
          || (strip == NULL
              && (strip = ac_picture_new_rgba (room.right - room.left,
                                               *count * (room.bottom - room.top), error))
                     == NULL))
        return NULL;
    }
  return strip;
}

static gboolean
repaint (const AcSprite *sprite, AcList *list, const AcGame *game, const char *name,
         guint8 *palette, GError **error)
{
  AcSkinPaint paint = ac_skin_paint_read (game, list, sprite->marker);
  g_autoptr (GArray) colors =
      game->sprites.colors != NULL ? ac_skin_colors_dup_all (game, list, "") : NULL;
  guint8 plain[AC_PALETTE_SIZE];

  for (guint i = 0; colors != NULL && i < colors->len; i++)
    if (g_ascii_strcasecmp (g_array_index (colors, AcColorDef, i).name,
                            name != NULL ? name : paint.preferred)
            == 0
        && g_array_index (colors, AcColorDef, i).name[0] != '\0')
      {
        memcpy (plain, palette, sizeof plain);
        ac_skin_repaint_palette (plain, paint.start, g_array_index (colors, AcColorDef, i).ramp,
                                 palette);
        return TRUE;
      }
  return name == NULL || ac_fail (error, AC_ERROR_NOT_FOUND, _ ("There is no such skin colour"))
         || ac_fail_at (error, name);
}

AcBlob *
ac_sprite_export_gif (const AcSprite *sprite, AcList *list, const AcPictureContext *context,
                      const AcGifOptions *options, GError **error)
{
  const AcSkinAnimation *known =
      sprite->kind == AC_SET_SKIN ? ac_skin_animation_find (context->game, sprite->name) : NULL;
  guint tics = options->tics > 0                  ? options->tics
               : known != NULL && known->tics > 0 ? known->tics
                                                  : USUAL_TICS,
        count;
  gboolean is_plain = options->color != NULL && g_ascii_strcasecmp (options->color, "none") == 0;
  gboolean needs_palette = options->color != NULL && !is_plain;
  g_autoptr (GPtrArray) frames = g_ptr_array_new_with_free_func ((GDestroyNotify) ac_picture_unref);
  g_autoptr (GArray) lumps = load_lumps (sprite, list, context, error);
  g_autoptr (AcPicture) strip =
      lumps != NULL ? draw_strip (sprite, lumps, MAX (options->rotation, 1), &count, error) : NULL;
  const guint8 *game_palette =
      strip != NULL ? ac_stack_get_palette (context->stack, needs_palette ? error : NULL) : NULL;
  g_autoptr (AcPicture) matched = NULL;
  guint8 palette[AC_PALETTE_SIZE] = { 0 };

  if (strip == NULL || (needs_palette && game_palette == NULL))
    return NULL;
  if (game_palette != NULL)
    memcpy (palette, game_palette, sizeof palette);
  else
    ac_palette_choose (strip, palette, 255);
  matched = ac_picture_match (strip, palette);
  if (game_palette != NULL && options->palette != NULL)
    memcpy (palette, options->palette, sizeof palette);
  else if (game_palette != NULL && !is_plain
           && !repaint (sprite, list, context->game, options->color, palette, error))
    return NULL;

  for (guint i = 0, height = strip->height / count; i < count; i++)
    g_ptr_array_add (frames,
                     ac_picture_cut (matched, (AcArea){ 0, i * height, strip->width, height }));
  return ac_gif_encode (frames, palette, (double) tics / AC_TICS_PER_SECOND);
}
