#include "media/map/ac-map-art.h"

static guint32
average (const guint32 four[4])
{
  guint32 odd = 0, even = 0;

  for (guint i = 0; i < 4; i++)
    {
      even += four[i] & 0xff00ff;
      odd += four[i] >> 8 & 0xff00ff;
    }
  return (even >> 2 & 0xff00ff) | (odd >> 2 & 0xff00ff) << 8;
}

static AcMapTileLevel
halve (const AcMapTileLevel *large)
{
  AcMapTileLevel small = { (large->width + 1) / 2, (large->height + 1) / 2 };

  small.pixels = g_new (guint32, (gsize) small.width * small.height);
  for (gsize y = 0; y < small.height; y++)
    {
      const guint32 *upper = large->pixels + 2 * y * large->width;
      const guint32 *lower = upper + (2 * y + 1 < large->height ? large->width : 0);

      for (gsize x = 0; x < small.width; x++)
        {
          gsize left = 2 * x, right = MIN (left + 1, large->width - 1);

          small.pixels[y * small.width + x] =
              average ((guint32[]){ upper[left], upper[right], lower[left], lower[right] });
        }
    }
  return small;
}

AcMapTile *
ac_map_tile_new (const AcPicture *picture)
{
  guint most = g_bit_storage (MAX (picture->width, picture->height)) + 1;
  AcMapTile *self = g_malloc (sizeof (AcMapTile) + most * sizeof (AcMapTileLevel));
  AcMapTileLevel *level = self->levels;

  *level = (AcMapTileLevel){ picture->width, picture->height,
                             g_new (guint32, ac_picture_count (picture)) };
  ac_picture_write_argb (picture, level->pixels);
  for (; level->width > 1 || level->height > 1; level++)
    level[1] = halve (level);
  self->n_levels = (guint) (level - self->levels) + 1;
  return self;
}

void
ac_map_tile_free (AcMapTile *self)
{
  for (guint i = 0; self != NULL && i < self->n_levels; i++)
    g_free (self->levels[i].pixels);
  g_free (self);
}

const AcMapTileLevel *
ac_map_tile_pick (const AcMapTile *self, double scale)
{
  guint level = 0;

  while (level + 1 < self->n_levels && scale * (1 << level) < 0.7)
    level++;
  return &self->levels[level];
}

static void
look_free (gpointer data)
{
  AcThingLook *self = data;

  g_free (self->name);
  g_free (self->sprite);
  ac_map_tile_free (self->tile);
  g_free (self);
}

AcMapArt *
ac_map_art_new (void)
{
  AcMapArt *self = g_atomic_rc_box_new (AcMapArt);

  *self = (AcMapArt){ g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                             (GDestroyNotify) ac_map_tile_free),
                      g_ptr_array_new (), g_hash_table_new_full (NULL, NULL, NULL, look_free) };
  return self;
}

AcMapArt *
ac_map_art_ref (AcMapArt *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
art_clear (gpointer data)
{
  AcMapArt *self = data;

  g_hash_table_unref (self->flats);
  g_ptr_array_unref (self->floors);
  g_hash_table_unref (self->things);
}

void
ac_map_art_unref (AcMapArt *self)
{
  g_atomic_rc_box_release_full (self, art_clear);
}

const AcThingLook *
ac_map_art_get_thing (const AcMapArt *self, guint type)
{
  return self != NULL ? g_hash_table_lookup (self->things, GUINT_TO_POINTER (type)) : NULL;
}
