#include "store/ac-cache.h"

#include "model/ac-blob.h"
#include "model/ac-os.h"

#include <stdatomic.h>

static const struct
{
  const char *folder;
  guint64 cap;
} shelves[] = {
  [AC_SHELF_PREVIEWS] = { "previews", (guint64) 256 << 20 },
  [AC_SHELF_CATALOGUES] = { "catalogues", (guint64) 128 << 20 },
  [AC_SHELF_PACKS] = { "packs", (guint64) 1 << 30 },
};

static char *
dup_path (AcShelf shelf, const char *name)
{
  return g_build_filename (g_get_user_cache_dir (), "lumpsmith", shelves[shelf].folder, name, NULL);
}

typedef struct
{
  char *name;
  AcStamp stamp;
} Item;

static void
item_clear (gpointer data)
{
  g_free (((Item *) data)->name);
}

static gboolean
add_item (const char *name, const AcStamp *stamp, gpointer items, GError **error)
{
  g_array_append_vals (items, &(Item){ g_strdup (name), *stamp }, 1);
  return TRUE;
}

static int
newest_first (gconstpointer a, gconstpointer b)
{
  gint64 left = ((const Item *) a)->stamp.modified_ns,
         right = ((const Item *) b)->stamp.modified_ns;

  return (left < right) - (left > right);
}

static GArray *
list_items (AcShelf shelf)
{
  g_autofree char *folder = dup_path (shelf, NULL);
  GArray *items = g_array_new (FALSE, FALSE, sizeof (Item));

  g_array_set_clear_func (items, item_clear);
  ac_os_list_folder (folder, add_item, items, NULL);
  g_array_sort (items, newest_first);
  return items;
}

GPtrArray *
ac_cache_list_files (AcShelf shelf)
{
  g_autoptr (GArray) items = list_items (shelf);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < items->len; i++)
    g_ptr_array_add (paths, dup_path (shelf, g_array_index (items, Item, i).name));
  return paths;
}

void
ac_cache_trim (AcShelf shelf, guint64 cap)
{
  g_autoptr (GArray) items = list_items (shelf);
  guint64 total = 0;

  for (guint i = 0; i < items->len; i++)
    {
      const Item *item = &g_array_index (items, Item, i);
      g_autofree char *path = dup_path (shelf, item->name);

      total += MAX (item->stamp.size, 4096);
      if (total > cap)
        ac_os_remove (path, NULL);
    }
}

/* Listing a shelf costs more than a write, so it is trimmed with room to spare: at a process's
 * first write, and whenever that room is used up. */
static void
make_room (AcShelf shelf, guint64 size)
{
  static _Atomic gint64 room[G_N_ELEMENTS (shelves)];
  guint64 spare = shelves[shelf].cap / 16;
  gint64 needed = (gint64) MAX (size, 4096);

  if (atomic_fetch_sub (&room[shelf], needed) >= needed)
    return;
  room[shelf] = (gint64) spare;
  ac_cache_trim (shelf, shelves[shelf].cap - MIN (spare + size, shelves[shelf].cap));
}

/* Not synced: what a power cut damages is found out by its checksum. */
static gboolean
write_parts (const char *path, GBytes *const *parts, guint n_parts)
{
  int fd = ac_os_open_write (path, NULL);
  gboolean ok = fd >= 0;
  guint64 offset = 0;

  for (guint i = 0; i < n_parts && ok; offset += g_bytes_get_size (parts[i++]))
    ok = ac_os_write_at (fd, g_bytes_get_data (parts[i], NULL), g_bytes_get_size (parts[i]), offset,
                         NULL);
  return fd >= 0 && ac_os_close (fd, NULL) && ok;
}

char *
ac_cache_put_file (AcShelf shelf, const AcDigest *key, GBytes *const *parts, guint n_parts)
{
  AcDigestText name = ac_digest_format (key);
  g_autofree char *folder = dup_path (shelf, NULL), *path = dup_path (shelf, name.text);
  g_autofree char *temporary = g_strdup_printf ("%s.%08x", path, g_random_int ());
  guint64 size = 0;

  for (guint i = 0; i < n_parts; i++)
    size += g_bytes_get_size (parts[i]);
  if (size > shelves[shelf].cap / 2)
    return NULL;
  make_room (shelf, size);
  if (ac_os_make_folders (folder, 0700, NULL) && write_parts (temporary, parts, n_parts)
      && ac_os_rename (temporary, path, NULL))
    return g_steal_pointer (&path);
  ac_os_remove (temporary, NULL);
  return NULL;
}

static AcDigest
seal_of (const AcDigest *key, gconstpointer data, gsize size)
{
  AcDigest both[] = { *key, ac_digest_of (data, size) };

  return ac_digest_of (both, sizeof both);
}

void
ac_cache_put (AcShelf shelf, const AcDigest *key, GBytes *value)
{
  AcDigest seal = seal_of (key, g_bytes_get_data (value, NULL), g_bytes_get_size (value));
  g_autoptr (GBytes) head = g_bytes_new (&seal, sizeof seal);

  g_free (ac_cache_put_file (shelf, key, (GBytes *[]){ head, value }, 2));
}

GBytes *
ac_cache_get (AcShelf shelf, const AcDigest *key)
{
  AcDigestText name = ac_digest_format (key);
  g_autofree char *path = dup_path (shelf, name.text);
  g_autoptr (AcBlob) file = ac_blob_open (path, NULL);
  g_autoptr (GBytes) bytes = file != NULL ? ac_blob_read (file, NULL) : NULL;
  gsize size = bytes != NULL ? g_bytes_get_size (bytes) : 0;
  const guint8 *data;
  AcDigest seal;

  if (size < sizeof seal)
    return NULL;
  data = g_bytes_get_data (bytes, NULL);
  seal = seal_of (key, data + sizeof seal, size - sizeof seal);
  if (!ac_digest_equal (&seal, data))
    return NULL;
  ac_os_touch (path);
  return g_bytes_new_from_bytes (bytes, sizeof seal, size - sizeof seal);
}
