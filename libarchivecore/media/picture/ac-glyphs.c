#include "media/picture/ac-glyphs.h"

#include <glib/gi18n-lib.h>

#define MAX_GAP 64

typedef struct
{
  AcArea area; /* its cell, or its columns of a row */
  AcArea ink;  /* within that; 0 wide if it is blank */
  int line;    /* the row of `area` that all glyphs have in common */
} Piece;

#define piece_at(pieces, i) (&g_array_index ((pieces), Piece, (i)))

static Piece
measure (const AcPicture *sheet, AcArea area)
{
  g_autoptr (AcPicture) cut = ac_picture_cut (sheet, area);
  Piece piece = { area };

  if (!ac_picture_find_content (cut, &piece.ink))
    piece.ink = (AcArea){ 0 };
  return piece;
}

static void
find_in_grid (const AcPicture *sheet, const AcSliceOptions *grid, GArray *pieces)
{
  for (guint64 y = grid->margin; y + grid->cell_height <= sheet->height;
       y += (guint64) grid->cell_height + grid->spacing)
    for (guint64 x = grid->margin;
         x + grid->cell_width <= sheet->width && pieces->len <= AC_SHEET_MAX_CELLS;
         x += (guint64) grid->cell_width + grid->spacing)
      {
        Piece piece = measure (sheet, (AcArea){ x, y, grid->cell_width, grid->cell_height });

        g_array_append_val (pieces, piece);
      }
}

/* Moves `*start` to the next row, or column, of `area` with ink, and gives the length of that run.
 */
static guint
find_run (const AcPicture *sheet, AcArea area, gboolean across, guint join, guint *start)
{
  guint end = 0;

  for (guint at = *start;
       at < (across ? area.width : area.height) && (end == 0 || at - end <= join); at++)
    if (ac_picture_has_pixel (sheet,
                              across ? (AcArea){ at, area.y, 1, area.height }
                                     : (AcArea){ 0, at, area.width, 1 },
                              FALSE))
      {
        *start = end == 0 ? at : *start;
        end = at + 1;
      }
  return end == 0 ? 0 : end - *start;
}

/* Most of a row's glyphs end on its baseline. Of two lines with as many, it is the higher. */
static void
find_baseline (GArray *pieces, guint first)
{
  guint best = 0, best_count = 0;

  for (guint i = first; i < pieces->len; i++)
    {
      guint bottom = piece_at (pieces, i)->ink.y + piece_at (pieces, i)->ink.height, count = 0;

      for (guint j = first; j < pieces->len; j++)
        count += piece_at (pieces, j)->ink.y + piece_at (pieces, j)->ink.height == bottom;
      if (count > best_count || (count == best_count && bottom < best))
        {
          best = bottom;
          best_count = count;
        }
    }
  for (guint i = first; i < pieces->len; i++)
    piece_at (pieces, i)->line = (int) best;
}

static void
find_in_rows (const AcPicture *sheet, guint join, GArray *pieces)
{
  AcArea all = { 0, 0, sheet->width, sheet->height }, row = all;

  for (; (row.height = find_run (sheet, all, FALSE, 0, &row.y)) > 0; row.y += row.height)
    {
      guint first = pieces->len;

      for (AcArea area = row; pieces->len <= AC_SHEET_MAX_CELLS
                              && (area.width = find_run (sheet, row, TRUE, join, &area.x)) > 0;
           area.x += area.width)
        {
          Piece piece = measure (sheet, area);

          g_array_append_val (pieces, piece);
        }
      find_baseline (pieces, first);
    }
}

/* The two strokes of a quotation mark have a blank column between them. */
static void
join_quotes (const AcPicture *sheet, GArray *pieces, guint at)
{
  Piece *left, *right;
  int line;

  if (at + 1 >= pieces->len)
    return;
  left = piece_at (pieces, at);
  right = left + 1;
  line = left->line;
  if (left->area.y != right->area.y || memcmp (&left->ink, &right->ink, sizeof left->ink) != 0
      || (int) (left->ink.y + left->ink.height) >= line)
    return;
  left->area.width = right->area.x + right->area.width - left->area.x;
  *left = measure (sheet, left->area);
  left->line = line;
  g_array_remove_index (pieces, at + 1);
}

static char *
guess_characters (GArray *pieces)
{
  GString *text = g_string_new (NULL);
  guint blank = 0, count = 0, first;

  for (guint i = 0; i < pieces->len; i++)
    {
      count += piece_at (pieces, i)->ink.width > 0;
      blank += count == 0;
    }
  first = count == 10 ? '0' : count == 26 ? 'A' : '!';
  /* A whole table of codes, which may have pictures for those before the space. */
  if ((pieces->len == 128 || pieces->len == 256) && piece_at (pieces, ' ')->ink.width == 0
      && piece_at (pieces, 'A')->ink.width > 0)
    first = blank = '!';
  for (guint i = 0; i < pieces->len; i++)
    g_string_append_unichar (text,
                             i >= blank && first + i - blank <= '~' ? first + i - blank : ' ');
  return g_string_free (text, FALSE);
}

/* Sets each character's piece, leaving NULL for the others. */
static gboolean
assign (const AcPicture *sheet, GArray *pieces, const AcGlyphOptions *options, const Piece **chosen,
        GError **error)
{
  gboolean is_given = options->characters != NULL && *options->characters != '\0',
           in_grid = options->slicing.cell_width > 0;
  g_autofree char *guess = is_given ? NULL : guess_characters (pieces);
  const char *characters = is_given ? options->characters : guess,
             *quote = strchr (characters, '"');
  guint at = 0, count;

  if (!g_utf8_validate (characters, -1, NULL))
    return ac_fail (error, AC_ERROR_INVALID, _ ("The characters are not written in UTF-8"));
  count = (guint) g_utf8_strlen (characters, -1);
  if (!in_grid && quote != NULL && (!is_given || pieces->len > count))
    join_quotes (sheet, pieces, (guint) g_utf8_pointer_to_offset (characters, quote));
  if (is_given && (in_grid ? count > pieces->len : count != pieces->len))
    return ac_fail (
        error, AC_ERROR_INVALID,
        in_grid
            ? _ ("The grid has %u cells, for %u characters")
            : _ (
                "The sheet has %u pictures, for %u characters. Leave a blank column between letters, or cut by a grid"),
        pieces->len, count);

  for (const char *p = characters; *p != '\0' && at < pieces->len; p = g_utf8_next_char (p), at++)
    {
      gunichar code = g_utf8_get_char (p);

      if (code >= AC_N_GLYPHS)
        return ac_fail (error, AC_ERROR_INVALID, _ ("A game’s font has no place for “%.*s”"),
                        (int) (g_utf8_next_char (p) - p), p);
      if (code != ' ' && chosen[code] != NULL)
        return ac_fail (error, AC_ERROR_INVALID, _ ("“%.*s” is listed twice"),
                        (int) (g_utf8_next_char (p) - p), p);
      if (code != ' ' && piece_at (pieces, at)->ink.width > 0)
        chosen[code] = piece_at (pieces, at);
    }
  return TRUE;
}

static gboolean
cut_pieces (AcGlyphs *self, const Piece *const *chosen, const AcGlyphOptions *options,
            GError **error)
{
  gboolean keeps_cells = options->monospace && options->slicing.cell_width > 0;
  int top = G_MAXINT, bottom = G_MININT;
  guint widest = 0;

  for (guint code = 0; code < AC_N_GLYPHS; code++)
    if (chosen[code] != NULL)
      {
        top = MIN (top, (int) chosen[code]->ink.y - chosen[code]->line);
        bottom = MAX (bottom,
                      (int) (chosen[code]->ink.y + chosen[code]->ink.height) - chosen[code]->line);
        widest = MAX (widest, chosen[code]->ink.width);
        self->count++;
      }
  if (self->count == 0)
    return ac_fail (error, AC_ERROR_INVALID, _ ("The sheet holds nothing but background"));
  if ((guint64) (widest + MAX_GAP) * (bottom - top) * self->count > AC_PICTURE_MAX_PIXELS)
    return ac_fail (error, AC_ERROR_LIMIT, _ ("The glyphs are too large"));

  for (guint code = 0; code < AC_N_GLYPHS; code++)
    {
      const Piece *piece = chosen[code];
      g_autoptr (AcPicture) ink = NULL;
      guint width;

      if (piece == NULL)
        continue;
      self->areas[code] = piece->area;
      ink = ac_picture_cut (self->sheet,
                            (AcArea){ piece->area.x + piece->ink.x, piece->area.y + piece->ink.y,
                                      piece->ink.width, piece->ink.height });
      width = keeps_cells ? piece->area.width : options->monospace ? widest : ink->width;
      self->pictures[code] =
          ac_picture_new_like (ink, width + (keeps_cells ? 0 : options->gap), bottom - top, error);
      if (self->pictures[code] == NULL)
        return FALSE;
      self->pictures[code]->offsets = (AcOffsets){ 0 };
      self->pictures[code]->has_offsets = FALSE;
      ac_picture_paste_at (self->pictures[code], ink,
                           keeps_cells ? piece->ink.x : (width - ink->width) / 2,
                           (int) piece->ink.y - piece->line - top, FALSE);
    }
  return TRUE;
}

AcGlyphs *
ac_glyphs_cut (const AcSheet *sheet, const AcGlyphOptions *options, GError **error)
{
  g_autoptr (AcGlyphs) self = g_new0 (AcGlyphs, 1);
  g_autoptr (GArray) pieces = g_array_new (FALSE, FALSE, sizeof (Piece));
  const Piece *chosen[AC_N_GLYPHS] = { NULL };
  AcGlyphOptions used = *options;

  /* An animation has a glyph in each frame. */
  if (sheet->n_frames > 1)
    used.slicing =
        (AcSliceOptions){ .cell_width = sheet->frame_width, .cell_height = sheet->frame_height };
  if ((self->sheet = ac_sheet_remove_background (sheet, options->slicing.background, error))
      == NULL)
    return NULL;
  if (used.slicing.cell_width > 0 && used.slicing.cell_height > 0)
    find_in_grid (self->sheet, &used.slicing, pieces);
  else
    find_in_rows (self->sheet, used.slicing.join, pieces);

  if (pieces->len > AC_SHEET_MAX_CELLS)
    ac_fail (error, AC_ERROR_LIMIT, _ ("The sheet has more than %d pictures"), AC_SHEET_MAX_CELLS);
  else if (used.gap > MAX_GAP)
    ac_fail (error, AC_ERROR_INVALID, _ ("The gap after a glyph is from 0 to %d pixels"), MAX_GAP);
  else if (assign (self->sheet, pieces, &used, chosen, error)
           && cut_pieces (self, chosen, &used, error))
    return g_steal_pointer (&self);
  return NULL;
}

void
ac_glyphs_free (AcGlyphs *self)
{
  for (guint code = 0; code < AC_N_GLYPHS; code++)
    g_clear_pointer (&self->pictures[code], ac_picture_unref);
  g_clear_pointer (&self->sheet, ac_picture_unref);
  g_free (self);
}

static const AcPicture *
find_glyph (const AcGlyphs *self, gunichar code)
{
  if (code >= AC_N_GLYPHS || self->pictures[code] == NULL)
    code = g_unichar_toupper (code);
  return code < AC_N_GLYPHS ? self->pictures[code] : NULL;
}

AcPicture *
ac_glyphs_write (const AcGlyphs *self, const char *text, guint space, GError **error)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  const AcPicture *any = NULL;
  AcPicture *line = NULL;

  for (guint code = 0; any == NULL; code++)
    any = self->pictures[code];

  /* Once to measure, and once to draw. */
  for (guint64 x = 0;; x = 0)
    {
      for (const char *p = valid; *p != '\0'; p = g_utf8_next_char (p))
        {
          const AcPicture *glyph = find_glyph (self, g_utf8_get_char (p));

          if (glyph != NULL && line != NULL)
            ac_picture_paste_at (line, glyph, (guint) x, 0, FALSE);
          x += glyph != NULL ? glyph->width : space;
        }
      if (line != NULL
          || (line = ac_picture_new_like (any, (guint) CLAMP (x, 1, G_MAXINT), any->height, error))
                 == NULL)
        return line;
    }
}

const char *
ac_glyphs_suggest_text (const AcGlyphs *self)
{
  return find_glyph (self, 'e') != NULL ? "The quick brown fox jumps over 10 lazy dogs!"
                                        : "0123456789";
}
