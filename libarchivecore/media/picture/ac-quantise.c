/* Choosing a palette by halving boxes of colours. If there are few enough, all are kept. */
#include "media/picture/ac-palette.h"

/* A run of the colours, and the channel in which they differ most. */
typedef struct
{
  guint32 *colours;
  guint count;
  guint shift;
  guint low;
  guint range;
} Box;

static Box
measure_box (guint32 *colours, guint count)
{
  Box box = { colours, count };

  for (guint shift = 0; shift < 24; shift += 8)
    {
      guint low = 255;
      guint high = 0;

      for (guint i = 0; i < count; i++)
        {
          low = MIN (low, colours[i] >> shift & 255);
          high = MAX (high, colours[i] >> shift & 255);
        }
      if (high > low + box.range)
        box = (Box){ colours, count, shift, low, high - low };
    }
  return box;
}

/* Puts the colours below the middle of the box's range first, and returns how many they are. */
static guint
partition (const Box *box)
{
  guint lower = 0;

  for (guint i = 0; i < box->count; i++)
    if ((box->colours[i] >> box->shift & 255) <= box->low + box->range / 2)
      {
        guint32 colour = box->colours[i];

        box->colours[i] = box->colours[lower];
        box->colours[lower++] = colour;
      }
  return lower;
}

static GArray *
list_distinct_colours (const AcPicture *picture)
{
  g_autofree guint8 *seen = g_malloc0 ((1 << 24) / 8);
  GArray *colours = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (gsize i = 0; i < ac_picture_count (picture); i++)
    {
      guint32 colour = ac_rgb (ac_picture_colour_at (picture, i));

      if (ac_picture_alpha_at (picture, i) == 0 || (seen[colour / 8] >> colour % 8 & 1) != 0)
        continue;
      seen[colour / 8] |= 1 << colour % 8;
      g_array_append_val (colours, colour);
    }
  return colours;
}

/* FALSE once every box is one colour. */
static gboolean
split_widest (Box *boxes, guint count)
{
  Box *widest = boxes;
  guint half;

  for (guint i = 1; i < count; i++)
    if (boxes[i].range > widest->range)
      widest = &boxes[i];
  if (widest->range == 0)
    return FALSE;

  half = partition (widest);
  boxes[count] = measure_box (widest->colours + half, widest->count - half);
  *widest = measure_box (widest->colours, half);
  return TRUE;
}

static void
store_mean (const Box *box, guint8 *colour)
{
  for (guint channel = 0; channel < 3; channel++)
    {
      guint64 sum = 0;

      for (guint i = 0; i < box->count; i++)
        sum += box->colours[i] >> (16 - 8 * channel) & 255;
      colour[channel] = sum / MAX (box->count, 1);
    }
}

void
ac_palette_choose (const AcPicture *picture, guint8 *palette, guint count)
{
  g_autoptr (GArray) colours = list_distinct_colours (picture);
  Box boxes[256] = { measure_box ((guint32 *) colours->data, colours->len) };

  g_return_if_fail (count <= G_N_ELEMENTS (boxes));

  for (guint used = 1; used < count && split_widest (boxes, used);)
    used++;
  for (gsize i = 0; i < count; i++)
    store_mean (&boxes[i], palette + i * 3);
}
