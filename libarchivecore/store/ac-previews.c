#include "store/ac-previews.h"

#include "media/sound/ac-peaks.h"
#include "model/ac-cursor.h"
#include "store/ac-cache.h"

/* A smaller lump's preview is made sooner than a file is opened and read. */
#define SMALLEST_CACHED 4096
/* What reading one back costs, beyond the checksum of its lump. */
#define READ_BACK_US 250

typedef struct
{
  gboolean usable;
  AcDigest key;
  gint64 worth_us; /* a preview that takes longer than this is kept */
  gint64 missed_at;
} Lookup;

/* `recipe` is all that the preview depends on besides the content. */
static GBytes *
look_up (Lookup *self, AcBlob *blob, const char *recipe, const guint8 *palette)
{
  const AcDigest *content =
      ac_blob_get_size (blob) >= SMALLEST_CACHED ? ac_blob_get_digest (blob, NULL, NULL) : NULL;
  AcDigest parts[3];
  GBytes *found;

  self->usable = content != NULL;
  if (content == NULL)
    return NULL;
  parts[0] = *content;
  parts[1] = ac_digest_of (recipe, strlen (recipe));
  parts[2] = ac_digest_of (palette, palette != NULL ? AC_PALETTE_SIZE : 0);
  self->key = ac_digest_of (parts, sizeof parts);
  /* Unpacking and summing run at about 200 bytes a microsecond. */
  self->worth_us = 2 * (READ_BACK_US + (gint64) ac_blob_get_size (blob) / 200);
  found = ac_cache_get (AC_SHELF_PREVIEWS, &self->key);
  self->missed_at = g_get_monotonic_time ();
  return found;
}

static gboolean
pays (const Lookup *self)
{
  return self->usable && g_get_monotonic_time () - self->missed_at > self->worth_us;
}

static AcPicture *
read_thumbnail (GBytes *bytes)
{
  AcCursor cursor = ac_cursor_for_bytes (bytes);
  guint width = ac_cursor_u16 (&cursor), height = ac_cursor_u16 (&cursor);
  const guint8 *pixels = ac_cursor_take (&cursor, (guint64) width * height * 4);
  AcPicture *picture = pixels != NULL ? ac_picture_new_rgba (width, height, NULL) : NULL;

  if (picture != NULL)
    memcpy (picture->rgba, pixels, ac_picture_count (picture) * 4);
  return picture;
}

static void
keep_thumbnail (const Lookup *lookup, const AcPicture *picture)
{
  GByteArray *data = g_byte_array_new ();
  g_autoptr (GBytes) bytes = NULL;

  ac_append_le (data, picture->width, 2);
  ac_append_le (data, picture->height, 2);
  bytes = g_byte_array_free_to_bytes (
      g_byte_array_append (data, picture->rgba, ac_picture_count (picture) * 4));
  ac_cache_put (AC_SHELF_PREVIEWS, &lookup->key, bytes);
}

static gboolean
has_own_colours (const char *mime)
{
  return g_str_has_prefix (mime, "image/") && !g_str_has_prefix (mime, "image/x-doom")
         && !g_str_has_prefix (mime, "image/x-quake");
}

AcPicture *
ac_previews_get_thumbnail (const AcPictureContext *context, AcBlob *blob, const char *mime,
                           guint side, GError **error)
{
  const char *type = mime != NULL ? mime : ac_blob_get_type (blob)->mime;
  g_autofree char *recipe =
      g_strdup_printf ("thumbnail 1 %s %u %d", type, side, context->naming->flat_hole);
  Lookup lookup;
  g_autoptr (GBytes) kept =
      look_up (&lookup, blob, recipe,
               has_own_colours (type) ? NULL : ac_stack_get_palette (context->stack, NULL));
  AcPicture *picture = kept != NULL ? read_thumbnail (kept) : NULL;

  if (picture != NULL)
    return picture;
  picture = ac_thumbnail_make (context, blob, mime, side, error);
  if (picture != NULL && pays (&lookup))
    keep_thumbnail (&lookup, picture);
  return picture;
}

GBytes *
ac_previews_get_peaks (AcBlob *sound, GCancellable *cancellable, GError **error)
{
  /* A MIDI's waveform also depends on the SoundFont. */
  gboolean steady = !g_str_equal (ac_blob_get_type (sound)->mime, AC_TYPE_MIDI)
                    && !g_str_equal (ac_blob_get_type (sound)->mime, AC_TYPE_MUS);
  Lookup lookup = { 0 };
  GBytes *peaks = steady ? look_up (&lookup, sound, "peaks 1", NULL) : NULL;

  if (peaks != NULL)
    return peaks;
  peaks = ac_peaks_from_blob (sound, cancellable, error);
  if (peaks != NULL && pays (&lookup))
    ac_cache_put (AC_SHELF_PREVIEWS, &lookup.key, peaks);
  return peaks;
}
