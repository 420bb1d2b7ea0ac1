/* Matching colours to part of a palette, with Floyd and Steinberg's dithering if it is wanted. */
#include "media/picture/ac-palette.h"

#include <glib/gi18n-lib.h>

static gboolean
is_avoided (const AcMatching *matching, guint index)
{
  return matching->avoids && index >= MIN (matching->first, matching->last)
         && index <= MAX (matching->first, matching->last);
}

static gboolean
is_allowed (const AcMatching *matching, guint index)
{
  return (matching->hole == 0 || index != matching->hole) && !is_avoided (matching, index);
}

/* Each row of errors has a spare pixel at either end, and counts in sixteenths. */
static void
spread_error (int *here, int *below, const guint8 *wanted, const guint8 *got)
{
  for (guint c = 0; c < 3; c++)
    {
      int error = wanted[c] - got[c];

      here[3 + c] += error * 7;
      below[(int) c - 3] += error * 3;
      below[c] += error * 5;
      below[3 + c] += error;
    }
}

/* Pixels that have their exact colour take no part, so that pixel art stays clean. */
static void
dither (AcPicture *matched, const AcPicture *source)
{
  gsize stride = ((gsize) source->width + 2) * 3;
  g_autofree int *errors = g_new0 (int, 2 * stride);
  g_autofree AcMatcher *matcher = ac_matcher_new (matched->palette);

  for (gsize y = 0, at = 0; y < source->height; y++)
    {
      int *here = errors + y % 2 * stride + 3, *below = errors + (y + 1) % 2 * stride + 3;

      memset (below - 3, 0, stride * sizeof *below);
      for (gsize x = 0; x < source->width; x++, at++, here += 3, below += 3)
        {
          const guint8 *colour = ac_picture_colour_at (source, at);
          guint8 wanted[3];

          if (matched->alpha[at] == 0
              || ac_rgb (colour) == ac_rgb (ac_picture_colour_at (matched, at)))
            continue;
          for (guint c = 0; c < 3; c++)
            wanted[c] = CLAMP (colour[c] + here[c] / 16, 0, 255);
          matched->indices[at] = ac_matcher_find (matcher, wanted);
          spread_error (here, below, wanted, ac_picture_colour_at (matched, at));
        }
    }
}

AcPicture *
ac_picture_match_with (const AcPicture *self, const guint8 *palette, AcMatching matching,
                       GError **error)
{
  guint8 allowed[AC_PALETTE_SIZE];
  AcPicture *matched;
  gsize spare = 0;

  while (spare < 256 && !is_allowed (&matching, spare))
    spare++;
  if (spare == 256)
    {
      ac_fail (error, AC_ERROR_INVALID, _ ("Keeping out of those indices leaves no colour"));
      return NULL;
    }
  if (self->indices != NULL && self->n_colours == 0)
    {
      g_autoptr (AcPicture) coloured = ac_picture_match (self, palette);

      return ac_picture_match_with (coloured, palette, matching, error);
    }

  /* The indices to keep out of stand for the first allowed one. */
  for (gsize i = 0; i < 256; i++)
    memcpy (allowed + i * 3, palette + (is_allowed (&matching, i) ? i : spare) * 3, 3);
  matched = ac_picture_match (self, allowed);
  if (matching.dithers)
    dither (matched, self);

  memcpy (matched->palette, palette, AC_PALETTE_SIZE);
  for (gsize at = 0, count = ac_picture_count (self); at < count; at++)
    if (self->indices != NULL && !is_avoided (&matching, self->indices[at])
        && ac_rgb (ac_picture_colour_at (self, at)) == ac_rgb (palette + self->indices[at] * 3))
      matched->indices[at] = self->indices[at];
    else if (!is_allowed (&matching, matched->indices[at]))
      matched->indices[at] = spare;
  return matched;
}
