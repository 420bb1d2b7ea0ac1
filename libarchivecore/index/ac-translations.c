#include "index/ac-translations.h"

#include "game/ac-names.h"
#include "media/picture/ac-palette.h"
#include "model/ac-blob.h"

#include <math.h>

#define MAX_LUMP_SIZE (1 << 20)
/* A longer chain of translations that start from one another is cut short. */
#define MAX_RANGES 1024

typedef struct
{
  GPtrArray *all;    /* in the order of definition */
  GHashTable *named; /* the latest of each name */
} Gathering;

static void
translation_free (gpointer data)
{
  AcTranslation *self = data;

  g_free (self->name);
  g_array_unref (self->ranges);
  g_free (self);
}

static AcTranslation *
define (Gathering *gathering, const char *name, const char *base_name)
{
  const AcTranslation *base =
      base_name != NULL ? g_hash_table_lookup (gathering->named, base_name) : NULL;
  AcTranslation *self = g_new (AcTranslation, 1);

  *self =
      (AcTranslation){ g_strdup (name), g_array_new (FALSE, FALSE, sizeof (AcTranslationRange)) };
  if (base != NULL)
    g_array_append_vals (self->ranges, base->ranges->data, MIN (base->ranges->len, MAX_RANGES));
  g_ptr_array_add (gathering->all, self);
  g_hash_table_replace (gathering->named, self->name, self);
  return self;
}

/* Within a lump, a name that comes again gains ranges. In a later lump it starts afresh. */
static void
add_lump (Gathering *gathering, AcBlob *blob)
{
  g_autoptr (GBytes) text = ac_blob_read_head (blob, MAX_LUMP_SIZE, NULL);
  g_autoptr (AcTrnslate) lump = text != NULL ? ac_trnslate_read (text) : NULL;
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; lump != NULL && i < lump->translations->len; i++)
    {
      const AcTranslationDef *def = &g_array_index (lump->translations, AcTranslationDef, i);
      AcTranslation *self = g_hash_table_add (seen, (char *) def->name.text)
                                ? define (gathering, def->name.text, def->base.text)
                                : g_hash_table_lookup (gathering->named, def->name.text);

      g_array_append_vals (self->ranges,
                           &g_array_index (lump->ranges, AcTranslationRange, def->first_range),
                           def->n_ranges);
    }
}

GPtrArray *
ac_translations_dup (const AcGame *game, AcStack *stack)
{
  g_autoptr (GPtrArray) all = g_ptr_array_new ();
  g_autoptr (GHashTable) named = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *latest = g_ptr_array_new_with_free_func (translation_free);
  Gathering gathering = { all, named };
  guint n_layers;
  AcList *const *layers = ac_stack_get_layers (stack, &n_layers);

  if (game->sprites.translations == NULL)
    return latest;
  for (const AcGameTranslation *own = game->sprites.translations; own->name != NULL; own++)
    {
      AcTranslation *self = g_hash_table_lookup (named, own->name);

      g_array_append_val ((self != NULL ? self : define (&gathering, own->name, NULL))->ranges,
                          own->range);
    }
  for (guint layer = 0; layer < n_layers; layer++)
    for (guint i = ac_names_find (layers[layer], "TRNSLATE", 0); i != AC_NONE;
         i = ac_names_find (layers[layer], "TRNSLATE", i + 1))
      add_lump (&gathering, layers[layer]->entries[i]->blob);

  for (guint i = all->len; i-- > 0;)
    if (g_hash_table_lookup (named, ((AcTranslation *) all->pdata[i])->name) == all->pdata[i])
      g_ptr_array_add (latest, all->pdata[i]);
    else
      translation_free (all->pdata[i]);
  return latest;
}

static double
clamp (double value, double most)
{
  return value >= 0 ? MIN (value, most) : 0;
}

/* `along` runs from 0 at the range's first index to 1 at its last. */
static double
translate_channel (const AcTranslationRange *range, const guint8 *old, guint c, double along)
{
  const double *n = range->numbers;
  gboolean backwards = range->first > range->last;
  double dark = clamp (n[backwards ? 3 + c : c], 2), light = clamp (n[backwards ? c : 3 + c], 2);

  switch (range->kind)
    {
    case AC_RANGE_COLOURS:
      return n[c] + along * (n[3 + c] - n[c]);
    case AC_RANGE_DESATURATE:
      return dark * 255 + (old[0] * 77 + old[1] * 143 + old[2] * 37) / 255.0 * (light - dark);
    case AC_RANGE_COLOURISE:
      return n[c] * (old[0] * 0.299 + old[1] * 0.587 + old[2] * 0.114) / 255;
    case AC_RANGE_TINT:
      return old[c] + (n[1 + c] - old[c]) * n[0] / 100;
    default:
      return 255 - old[c];
    }
}

static void
apply_range (const AcTranslationRange *range, AcMatcher *matcher, const guint8 *palette,
             guint8 *colours)
{
  const double *n = range->numbers;
  /* The game stops these before their last index, and does not run them backwards. */
  gboolean stops_short = range->kind >= AC_RANGE_COLOURISE;
  int low = stops_short ? range->first : MIN (range->first, range->last);
  int high = stops_short ? range->last - 1 : MAX (range->first, range->last);

  if (range->kind == AC_RANGE_INDICES && (clamp (n[0], 255) != n[0] || clamp (n[1], 255) != n[1]))
    return;
  for (int i = low; i <= high; i++)
    {
      double along = low < high ? (double) (i - range->first) / (range->last - range->first) : 0;
      guint8 *colour = colours + (gsize) i * 3, wanted[3];
      gsize index;

      for (guint c = 0; c < 3; c++)
        wanted[c] = (guint8) clamp (translate_channel (range, colour, c, along), 255);
      index = range->kind == AC_RANGE_INDICES ? (gsize) lround (n[0] + along * (n[1] - n[0]))
                                              : ac_matcher_find (matcher, wanted);
      memcpy (colour, palette + index * 3, 3);
    }
}

void
ac_translation_apply (const AcTranslation *self, const guint8 *palette, guint8 *colours)
{
  g_autofree AcMatcher *matcher = ac_matcher_new (palette);

  for (guint i = 0; i < self->ranges->len; i++)
    apply_range (&g_array_index (self->ranges, AcTranslationRange, i), matcher, palette, colours);
}
