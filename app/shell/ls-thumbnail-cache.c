#include "shell/ls-thumbnail-cache.h"

/* What an item takes beside its pixels, roughly. */
#define ITEM_OVERHEAD 512

typedef struct
{
  LsThumbnailKey key;
  GdkTexture *texture;
  gsize size;
  GList link;
} Item;

static GHashTable *items;
static GQueue by_use;
static gsize total;

static guint
hash_key (gconstpointer key)
{
  return g_int64_hash (&((const LsThumbnailKey *) key)->serial);
}

static gboolean
equal_keys (gconstpointer first, gconstpointer second)
{
  const LsThumbnailKey *a = first, *b = second;

  return a->serial == b->serial && a->type == b->type && a->look == b->look && a->side == b->side;
}

static void
free_item (gpointer data)
{
  Item *item = data;

  total -= item->size;
  g_queue_unlink (&by_use, &item->link);
  g_clear_object (&item->texture);
  g_free (item);
}

gboolean
ls_thumbnail_cache_find (const LsThumbnailKey *key, GdkTexture **texture)
{
  Item *item = items != NULL ? g_hash_table_lookup (items, key) : NULL;

  if (item == NULL)
    return FALSE;
  g_queue_unlink (&by_use, &item->link);
  g_queue_push_head_link (&by_use, &item->link);
  *texture = item->texture;
  return TRUE;
}

void
ls_thumbnail_cache_add (const LsThumbnailKey *key, GdkTexture *texture)
{
  Item *item = g_new (Item, 1);

  *item = (Item){ *key, NULL, ITEM_OVERHEAD, { .data = item } };
  if (g_set_object (&item->texture, texture))
    item->size += (gsize) gdk_texture_get_width (texture) * gdk_texture_get_height (texture) * 4;
  if (items == NULL)
    items = g_hash_table_new_full (hash_key, equal_keys, NULL, free_item);

  total += item->size;
  g_queue_push_head_link (&by_use, &item->link);
  g_hash_table_replace (items, &item->key, item);
  while (total > LS_THUMBNAIL_CACHE_BYTES)
    g_hash_table_remove (items, &((Item *) g_queue_peek_tail (&by_use))->key);
}

gsize
ls_thumbnail_cache_get_size (void)
{
  return total;
}
