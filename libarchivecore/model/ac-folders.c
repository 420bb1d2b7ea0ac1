#include "model/ac-folders.h"

#include "model/ac-edit.h"
#include "model/ac-name.h"

/* Deeper parts of a path are taken as part of the lump's name. */
#define DEEPEST 64

typedef struct Folder Folder;

typedef struct
{
  AcEntry *entry; /* or */
  Folder *folder;
} Child;

struct Folder
{
  char *path;
  gsize length;
  guint depth;
  gboolean exists;
  gboolean has_entry;
  guint end;      /* of its first run; 0 while that is open */
  guint skin_end; /* the last S_END directly in that run, or AC_NONE */
  AcEntry *entry; /* a folder entry that is being added */
  GArray *added;  /* of Child */
};

typedef struct
{
  GHashTable *by_path;  /* in lower case */
  GPtrArray *receiving; /* the folders that exist and get something */
} Folders;

static void
folder_free (gpointer data)
{
  Folder *folder = data;

  g_free (folder->path);
  g_clear_pointer (&folder->added, g_array_unref);
  g_free (folder);
}

static void
folders_clear (Folders *self)
{
  g_hash_table_unref (self->by_path);
  g_ptr_array_unref (self->receiving);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Folders, folders_clear)

static Folder *
get_folder (Folders *self, const char *name, gsize length, guint depth, gboolean *created)
{
  g_autofree char *key = g_ascii_strdown (name, (gssize) length);
  Folder *folder = g_hash_table_lookup (self->by_path, key);

  *created = folder == NULL;
  if (folder == NULL)
    {
      folder = g_new (Folder, 1);
      *folder = (Folder){ g_strndup (name, length), length, depth, .skin_end = AC_NONE };
      g_hash_table_insert (self->by_path, g_steal_pointer (&key), folder);
    }
  return folder;
}

static Folder *
get_subfolder (Folders *self, const Folder *parent, const char *name, gboolean *created)
{
  const char *slash = parent->depth < DEEPEST ? strchr (name + parent->length, '/') : NULL;

  return slash != NULL ? get_folder (self, name, slash + 1 - name, parent->depth + 1, created)
                       : NULL;
}

static Folder *
get_root (Folders *self)
{
  gboolean created;

  return get_folder (self, "", 0, 0, &created);
}

static void
close_run (Folder *folder, guint end)
{
  if (folder->end == 0)
    folder->end = end;
}

static gboolean
holds (const Folder *folder, const char *name)
{
  /* The first test is much the quicker, and nearly always settles it. */
  return strncmp (name, folder->path, folder->length) == 0
         || ac_name_has_prefix (name, folder->path);
}

static gboolean
is_skin_end (const char *base)
{
  return base[0] == 'S' && (g_str_equal (base, "S_END") || g_str_has_prefix (base, "S_END."));
}

static Folders
survey (AcList *list)
{
  Folders self = { g_hash_table_new_full (g_str_hash, g_str_equal, g_free, folder_free),
                   g_ptr_array_new () };
  Folder *open[DEEPEST + 1] = { get_root (&self) };
  guint depth = 0;

  open[0]->exists = TRUE;
  for (guint i = 0; i < list->length; i++)
    {
      const char *name = list->entries[i]->name, *base;
      gboolean created;
      Folder *inner;

      while (depth > 0 && !holds (open[depth], name))
        close_run (open[depth--], i);
      while ((inner = get_subfolder (&self, open[depth], name, &created)) != NULL)
        {
          inner->exists = TRUE;
          open[++depth] = inner;
        }
      base = name + open[depth]->length;
      open[depth]->has_entry |= *base == '\0';
      if (open[depth]->end == 0 && is_skin_end (base))
        open[depth]->skin_end = i;
    }
  for (guint i = 0; i <= depth; i++)
    close_run (open[i], list->length);
  return self;
}

static guint
place_in (const Folder *folder, gboolean is_folder)
{
  gboolean closed_by_marker = folder->depth > 0 && folder->skin_end + 1 == folder->end;

  return folder->skin_end != AC_NONE && (!is_folder || closed_by_marker) ? folder->skin_end
                                                                         : folder->end;
}

guint
ac_folders_find_place (AcList *list, const char *name)
{
  g_auto (Folders) folders = survey (list);
  Folder *folder = get_root (&folders), *inner;
  gboolean created;

  if (!ac_list_has_folders (list))
    return list->length;
  while ((inner = get_subfolder (&folders, folder, name, &created)) != NULL && inner->exists)
    folder = inner;
  return place_in (folder, inner != NULL);
}

static void
add_child (Folders *self, Folder *folder, Child child)
{
  if (folder->added == NULL)
    {
      folder->added = g_array_new (FALSE, FALSE, sizeof (Child));
      if (folder->exists)
        g_ptr_array_add (self->receiving, folder);
    }
  g_array_append_val (folder->added, child);
}

static void
sort_in (Folders *self, AcEntry *entry)
{
  Folder *folder = get_root (self), *inner;
  gboolean created;

  for (; (inner = get_subfolder (self, folder, entry->name, &created)) != NULL; folder = inner)
    if (created)
      add_child (self, folder, (Child){ .folder = inner });
  if (folder->depth > 0 && entry->name[folder->length] == '\0')
    folder->entry = entry;
  else
    add_child (self, folder, (Child){ .entry = entry });
}

static void
insert_folder_entry (AcEdit *edit, guint position, const Folder *folder)
{
  g_autoptr (AcEntry) entry =
      folder->entry != NULL ? ac_entry_ref (folder->entry) : ac_entry_new (folder->path, NULL);

  ac_edit_insert (edit, position, entry);
}

static void
insert_child (AcEdit *edit, guint position, const Child *child)
{
  if (child->folder == NULL)
    {
      ac_edit_insert (edit, position, child->entry);
      return;
    }
  insert_folder_entry (edit, position, child->folder);
  for (guint i = 0; child->folder->added != NULL && i < child->folder->added->len; i++)
    insert_child (edit, position, &g_array_index (child->folder->added, Child, i));
}

static int
deepest_first (gconstpointer a, gconstpointer b)
{
  return (int) (*(Folder *const *) b)->depth - (int) (*(Folder *const *) a)->depth;
}

static void
insert_by_folder (Folders *self, AcEdit *edit, GPtrArray *entries)
{
  for (guint i = 0; i < entries->len; i++)
    sort_in (self, entries->pdata[i]);

  /* A folder and its last subfolder end at the same place. */
  g_ptr_array_sort (self->receiving, deepest_first);
  for (guint i = 0; i < self->receiving->len; i++)
    {
      const Folder *folder = self->receiving->pdata[i];

      for (guint k = 0; k < folder->added->len; k++)
        {
          const Child *child = &g_array_index (folder->added, Child, k);

          insert_child (edit, place_in (folder, child->folder != NULL), child);
        }
    }
}

static void
insert_at (Folders *self, AcEdit *edit, guint position, AcEntry *entry)
{
  Folder *folder = get_root (self), *inner;
  gboolean created;

  while ((inner = get_subfolder (self, folder, entry->name, &created)) != NULL)
    {
      gboolean is_own_entry = entry->name[inner->length] == '\0';

      inner->entry = is_own_entry ? entry : NULL;
      if (created || (is_own_entry && !inner->has_entry))
        insert_folder_entry (edit, position, inner);
      inner->has_entry |= created || is_own_entry;
      if (is_own_entry)
        return;
      folder = inner;
    }
  ac_edit_insert (edit, position, entry);
}

static void
insert_in_folders (AcList *list, AcEdit *edit, GPtrArray *entries, guint position)
{
  g_auto (Folders) folders = survey (list);

  if (position == AC_NONE)
    insert_by_folder (&folders, edit, entries);
  for (guint i = 0; i < entries->len && position != AC_NONE; i++)
    insert_at (&folders, edit, position, entries->pdata[i]);
}

AcList *
ac_folders_insert (AcList *list, GPtrArray *entries, guint position)
{
  g_autoptr (AcEdit) edit = ac_edit_new (list);

  if (ac_list_has_folders (list))
    insert_in_folders (list, edit, entries, position);
  for (guint i = 0; i < entries->len && !ac_list_has_folders (list); i++)
    ac_edit_insert (edit, position, entries->pdata[i]);
  return ac_edit_finish (edit);
}
