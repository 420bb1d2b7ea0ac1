#include "media/picture/ac-sheet.h"

#include "media/picture/ac-offsets.h"
#include "media/picture/ac-sheet-detect.h"

#include <glib/gi18n-lib.h>

AcPicture *
ac_sheet_remove_background (const AcSheet *self, const char *background, GError **error)
{
  g_autoptr (AcPicture) picture = ac_picture_ref (self->picture);
  g_auto (GStrv) words = g_strsplit_set (background != NULL ? background : "", " ,", -1);
  AcArea first = { 0, 0, self->n_frames > 0 ? self->frame_width : picture->width,
                   self->n_frames > 0 ? self->frame_height : picture->height };
  gboolean given = FALSE;

  for (guint i = 0; words[i] != NULL; i++)
    {
      g_autoptr (AcPicture) before = NULL;
      const char *digits = words[i] + (words[i][0] == '#');
      guint64 colour;

      given |= words[i][0] != '\0';
      if (words[i][0] == '\0' || g_ascii_strcasecmp (words[i], "none") == 0)
        continue;
      if (strlen (digits) != 6
          || !g_ascii_string_to_unsigned (digits, 16, 0, 0xffffff, &colour, NULL))
        {
          ac_fail (error, AC_ERROR_INVALID, _ ("Write a background colour as #ff00ff, or “none”"));
          return NULL;
        }
      before = g_steal_pointer (&picture);
      picture = ac_picture_cut_out_colour (before, (guint32) colour);
    }

  if (given || ac_picture_has_pixel (picture, first, TRUE))
    return g_steal_pointer (&picture);
  return ac_picture_cut_out_colour (picture, ac_rgb (ac_picture_colour_at (picture, 0)));
}

/* Takes the first `count` cells whatever they hold or, for 0, those that hold something. A cell
 * that the sheet's edge cuts short is kept as far as it goes. */
static GArray *
lay_grid (const AcPicture *picture, const AcSliceOptions *grid, guint count)
{
  GArray *cells = g_array_new (FALSE, FALSE, sizeof (AcArea));

  for (guint64 y = grid->margin; y < picture->height;
       y += (guint64) grid->cell_height + grid->spacing)
    for (guint64 x = grid->margin; x < picture->width && cells->len <= AC_SHEET_MAX_CELLS;
         x += (guint64) grid->cell_width + grid->spacing)
      {
        AcArea cell = { x, y, MIN (grid->cell_width, picture->width - x),
                        MIN (grid->cell_height, picture->height - y) };

        if (count > 0 ? cells->len < count : ac_picture_has_pixel (picture, cell, FALSE))
          g_array_append_val (cells, cell);
      }
  return cells;
}

static gboolean
pick_range (AcSlices *self, const char *text, GError **error)
{
  g_auto (GStrv) ends = g_strsplit (text, "-", 2);
  guint64 first, last;

  if (!g_ascii_string_to_unsigned (g_strstrip (ends[0]), 10, 1, self->cells->len, &first, NULL)
      || !g_ascii_string_to_unsigned (g_strstrip (ends[ends[1] != NULL]), 10, 1, self->cells->len,
                                      &last, NULL))
    return ac_fail (error, AC_ERROR_INVALID,
                    _ ("Choose pictures by their numbers, from 1 to %u, as in “1-4, 7”"),
                    self->cells->len);

  for (guint cell = first - 1;; cell = first < last ? cell + 1 : cell - 1)
    {
      if (self->picked->len == AC_SHEET_MAX_CELLS)
        return ac_fail (error, AC_ERROR_LIMIT, _ ("More than %d pictures are chosen"),
                        AC_SHEET_MAX_CELLS);
      g_array_append_val (self->picked, cell);
      if (cell == last - 1)
        return TRUE;
    }
}

static gboolean
read_pick (AcSlices *self, const char *text, GError **error)
{
  g_auto (GStrv) ranges = g_strsplit (text != NULL ? text : "", ",", -1);

  for (guint i = 0; ranges[i] != NULL; i++)
    if (*g_strstrip (ranges[i]) != '\0' && !pick_range (self, ranges[i], error))
      return FALSE;
  return TRUE;
}

static gboolean
find_cells (AcSlices *self, const AcSheet *sheet, const AcSliceOptions *options, GError **error)
{
  AcSliceOptions frames = { .cell_width = sheet->frame_width, .cell_height = sheet->frame_height };

  self->aligned = sheet->n_frames > 0 || options->cell_width > 0;
  if (!self->aligned && sheet->key_error != NULL)
    {
      g_propagate_error (error, g_error_copy (sheet->key_error));
      return FALSE;
    }
  if (!self->aligned && sheet->key != NULL)
    {
      self->key = sheet->key;
      self->cells = g_array_new (FALSE, FALSE, sizeof (AcArea));
      for (guint i = 0; i < self->key->cells->len; i++)
        g_array_append_val (self->cells, g_array_index (self->key->cells, AcKeyCell, i).cell);
    }
  else if (sheet->n_frames > 0)
    self->cells = lay_grid (self->picture, &frames, sheet->n_frames);
  else if (!self->aligned)
    self->cells = ac_sheet_detect (self->picture, options->join, error);
  else if (options->cell_height > 0)
    self->cells = lay_grid (self->picture, options, 0);
  else
    return ac_fail (error, AC_ERROR_INVALID, _ ("A grid’s cells need a height"));

  if (self->cells == NULL)
    return FALSE;
  if (self->cells->len == 0)
    return ac_fail (error, AC_ERROR_INVALID, _ ("The sheet holds nothing but background"));
  if (self->cells->len > AC_SHEET_MAX_CELLS)
    return ac_fail (error, AC_ERROR_LIMIT, _ ("The sheet has more than %d pictures"),
                    AC_SHEET_MAX_CELLS);
  return TRUE;
}

AcSlices *
ac_sheet_slice (AcSheet *self, const AcSliceOptions *options, GError **error)
{
  g_autoptr (AcSlices) slices = g_new0 (AcSlices, 1);

  slices->sheet = ac_sheet_ref (self);
  slices->picked = g_array_new (FALSE, FALSE, sizeof (guint));
  slices->picture = ac_sheet_remove_background (self, options->background, error);
  if (slices->picture == NULL || !find_cells (slices, self, options, error)
      || !read_pick (slices, options->pick, error))
    return NULL;

  slices->is_picked = slices->picked->len > 0;
  if (!slices->is_picked)
    for (guint cell = 0; cell < slices->cells->len; cell++)
      g_array_append_val (slices->picked, cell);
  return g_steal_pointer (&slices);
}

void
ac_slices_free (AcSlices *self)
{
  g_clear_pointer (&self->picture, ac_picture_unref);
  g_clear_pointer (&self->cells, g_array_unref);
  g_array_unref (self->picked);
  ac_sheet_unref (self->sheet);
  g_free (self);
}

static char *
format_pick (GArray *picked)
{
  GString *text = g_string_new (NULL);

  for (guint first = 0, end; first < picked->len; first = end)
    {
      guint cell = g_array_index (picked, guint, first);

      for (end = first + 1;
           end < picked->len && g_array_index (picked, guint, end) == cell + end - first;)
        end++;
      g_string_append_printf (text, "%s%u", first > 0 ? ", " : "", cell + 1);
      if (end - first > 1)
        g_string_append_printf (text, "-%u", cell + end - first);
    }
  return g_string_free (text, FALSE);
}

static guint
find_cell (const AcSlices *self, gint64 x, gint64 y)
{
  for (guint i = 0; i < self->cells->len; i++)
    {
      AcArea cell = g_array_index (self->cells, AcArea, i);

      if (x >= cell.x && y >= cell.y && x - cell.x < cell.width && y - cell.y < cell.height)
        return i;
    }
  return AC_NONE;
}

char *
ac_slices_toggle_at (const AcSlices *self, const char *pick, int x, int y, gboolean extend)
{
  g_autoptr (GArray) picked = g_array_new (FALSE, FALSE, sizeof (guint));
  guint cell = find_cell (self, x, y);
  guint next;

  if (cell == AC_NONE)
    return NULL;
  read_pick (&(AcSlices){ .cells = self->cells, .picked = picked }, pick, NULL);
  for (guint i = 0; i < picked->len; i++)
    if (g_array_index (picked, guint, i) == cell)
      return format_pick (g_array_remove_index (picked, i));

  next = extend && picked->len > 0 ? g_array_index (picked, guint, picked->len - 1) : cell;
  do
    {
      next += (next < cell) - (next > cell);
      g_array_append_val (picked, next);
    }
  while (next != cell);
  return format_pick (picked);
}

static AcArea
picked_cell (const AcSlices *self, guint i)
{
  return g_array_index (self->cells, AcArea, g_array_index (self->picked, guint, i));
}

const AcKeyCell *
ac_slices_get_key_cell (const AcSlices *self, guint i)
{
  return &g_array_index (self->key->cells, AcKeyCell, g_array_index (self->picked, guint, i));
}

/* The picture as it was exported, with room for whatever has been painted around it. */
static AcPicture *
cut_by_key (const AcSlices *self, const AcKeyCell *key)
{
  g_autoptr (AcPicture) cell = ac_picture_cut (self->picture, key->cell);
  AcArea was = { key->area.x - key->cell.x, key->area.y - key->cell.y, key->area.width,
                 key->area.height },
         now, content;
  AcPicture *picture;

  if (!ac_picture_find_content (cell, &content))
    content = was;
  now = (AcArea){ MIN (was.x, content.x), MIN (was.y, content.y) };
  now.width = MAX (was.x + was.width, content.x + content.width) - now.x;
  now.height = MAX (was.y + was.height, content.y + content.height) - now.y;
  picture = ac_picture_cut (cell, now);
  picture->offsets = (AcOffsets){ key->offsets.left + (int) (was.x - now.x),
                                  key->offsets.top + (int) (was.y - now.y) };
  picture->has_offsets = key->has_offsets || now.x != was.x || now.y != was.y;
  return picture;
}

guint
ac_slices_find_floor (const AcSlices *self)
{
  guint floor = 0;

  for (guint i = 0; i < self->picked->len; i++)
    {
      g_autoptr (AcPicture) cell = ac_picture_cut (self->picture, picked_cell (self, i));
      AcArea content;

      floor =
          MAX (floor, ac_picture_find_content (cell, &content) ? content.y + content.height : 1);
    }
  return floor;
}

GPtrArray *
ac_slices_cut (const AcSlices *self, gboolean centred, int floor_lift)
{
  GPtrArray *pictures = g_ptr_array_new_with_free_func ((GDestroyNotify) ac_picture_unref);
  AcGeometry common = { 0 };

  for (guint i = 0; self->key != NULL && i < self->picked->len; i++)
    g_ptr_array_add (pictures, cut_by_key (self, ac_slices_get_key_cell (self, i)));
  if (self->key != NULL)
    return pictures;

  /* For now, each picture's offsets lead back to the corner of its cell. */
  for (guint i = 0; i < self->picked->len; i++)
    {
      g_autoptr (AcPicture) cell = ac_picture_cut (self->picture, picked_cell (self, i));
      AcArea content;
      AcPicture *picture;

      if (!ac_picture_find_content (cell, &content))
        content = (AcArea){ 0, 0, 1, 1 };
      picture = ac_picture_cut (cell, content);
      picture->offsets = (AcOffsets){ -(int) content.x, -(int) content.y };
      picture->has_offsets = TRUE;
      g_ptr_array_add (pictures, picture);
      common.width = MAX (common.width, cell->width);
      common.height = MAX (common.height, cell->height);
    }
  if (self->aligned && !centred)
    common.height = self->floor > 0 ? self->floor : ac_slices_find_floor (self);

  for (guint i = 0; i < pictures->len; i++)
    {
      AcPicture *picture = pictures->pdata[i];
      AcGeometry own = { .width = picture->width, .height = picture->height };
      AcOffsets origin = ac_offsets_align (self->aligned ? &common : &own,
                                           centred ? AC_ALIGN_CENTRE : AC_ALIGN_FEET,
                                           (AcOffsets){ 0 }, floor_lift);

      picture->offsets =
          (AcOffsets){ picture->offsets.left + origin.left, picture->offsets.top + origin.top };
    }
  return pictures;
}

/* How many cells each row has; 0 if the rows differ. */
static guint
count_columns (const AcSlices *self)
{
  const AcArea *cells = (const AcArea *) self->cells->data;
  guint columns = 0, start = 0;

  for (guint i = 1; i <= self->cells->len; i++)
    if (i == self->cells->len || cells[i].x <= cells[i - 1].x)
      {
        if (start > 0 && i - start != columns)
          return 0;
        columns = i - start;
        start = i;
      }
  return columns;
}

guint
ac_slices_guess_rotations (const AcSlices *self, gboolean *frames_first)
{
  guint columns = count_columns (self), rows = columns > 0 ? self->cells->len / columns : 0;

  *frames_first = columns != 5 && (rows == 5 || (rows == 8 && columns != 8));
  if (*frames_first)
    return rows;
  /* One row of eight is more often a cycle of frames. */
  return columns == 5 || (columns == 8 && rows > 1) ? columns : 1;
}
