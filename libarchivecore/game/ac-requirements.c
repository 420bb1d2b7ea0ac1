#include "game/ac-requirements.h"

#include "document/ac-lumps.h"
#include "document/ac-storage.h"
#include "hooks/ac-hooks.h"
#include "media/text/ac-lines.h"
#include "model/ac-name.h"
#include "model/ac-os.h"
#include "model/ac-url.h"

#include <glib/gi18n-lib.h>

#define HEADING "# lumpsmith requires "
#define VERSION_1 HEADING "1"
#define UTF8_MARK "\xEF\xBB\xBF"
#define MAX_SIZE 65536
/* The game loads no more files than this. */
#define MAX_LAYERS 255

static void
read_name (AcRequirements *self, const char *name, AcSpan span)
{
  if (name[0] == '\0' || name[0] == '#')
    return;
  if (strpbrk (name, "/\\:") != NULL || name[0] == '.')
    ac_text_fail (&self->error, span,
                  _ ("This line is a path, and must be only an add-on’s file name."));
  else
    g_array_append_val (self->names, ((AcWord){ g_string_chunk_insert (self->pool, name), span }));
}

AcRequirements *
ac_requirements_read (GBytes *stored)
{
  AcRequirements *self = g_new0 (AcRequirements, 1);
  g_autoptr (GBytes) text = ac_text_decode (stored, &(const char *){ NULL });
  gsize size;
  const char *data = ac_text_get_string (text, &size);
  AcSpan span = { ac_text_get_mark (text) == AC_TEXT_UTF8_MARK ? strlen (UTF8_MARK) : 0, 0, 1 };

  self->names = g_array_new (FALSE, FALSE, sizeof (AcWord));
  self->pool = g_string_chunk_new (256);
  for (; span.start < size; span.start = ac_lines_find_next (data, size, span.start), span.line++)
    {
      g_autofree char *line = NULL;

      span.end = ac_lines_find_end (data, size, span.start);
      line = g_strstrip (g_strndup (data + span.start, span.end - span.start));
      if (span.line > 1)
        read_name (self, line, span);
      else if (g_ascii_strcasecmp (line, VERSION_1) != 0)
        {
          /* Without the heading it is someone's note. */
          if (g_ascii_strncasecmp (line, HEADING, strlen (HEADING)) == 0)
            ac_text_fail (&self->error, span,
                          _ ("This list is for a newer Lumpsmith, and cannot be read."));
          break;
        }
    }
  return self;
}

void
ac_requirements_free (AcRequirements *self)
{
  g_array_unref (self->names);
  g_free (self->error.message);
  g_string_chunk_free (self->pool);
  g_free (self);
}

guint
ac_requirements_find (AcList *list)
{
  for (guint i = 0; i < list->length; i++)
    {
      const char *name = list->entries[i]->name;

      if ((name[0] | 0x20) == 'r'
          && (g_ascii_strcasecmp (name, "REQUIRES.txt") == 0
              || g_ascii_strcasecmp (name, "REQUIRES") == 0))
        return i;
    }
  return AC_NONE;
}

const AcRequirements *
ac_requirements_get (AcList *list)
{
  static const char key;
  guint index = ac_requirements_find (list);
  AcBlob *blob = index != AC_NONE ? list->entries[index]->blob : NULL;
  const AcRequirements *known = blob != NULL ? ac_blob_get_memo (blob, &key) : NULL;
  g_autoptr (GBytes) text =
      blob != NULL && known == NULL ? ac_blob_read_head (blob, MAX_SIZE, NULL) : NULL;

  return text == NULL ? known
                      : ac_blob_set_memo (blob, &key, ac_requirements_read (text),
                                          (GDestroyNotify) ac_requirements_free);
}

static gboolean
has_name (GBytes *text, const char *name)
{
  g_autoptr (AcRequirements) known = ac_requirements_read (text);

  for (guint i = 0; i < known->names->len; i++)
    if (g_ascii_strcasecmp (g_array_index (known->names, AcWord, i).text, name) == 0)
      return TRUE;
  return FALSE;
}

/* Takes over `text`. Reading the result back shows whether the name can stand in that text. */
static GBytes *
append_name (GBytes *text, const char *name, GError **error)
{
  g_autoptr (GBytes) old = text, new = NULL;
  g_autofree char *shown = ac_name_to_display (name);
  gsize size;
  const char *data = ac_text_get_data (old, &size);
  const char *line_end = memchr (data, '\r', size) != NULL ? "\r\n" : "\n";
  GString *longer;

  if (has_name (old, name))
    return g_steal_pointer (&old);
  longer = size > 0 ? g_string_new_len (data, (gssize) size) : g_string_new (VERSION_1);
  g_string_append_printf (longer, "%s%s%s", longer->str[longer->len - 1] != '\n' ? line_end : "",
                          name, line_end);
  new = g_string_free_to_bytes (longer);
  if (has_name (new, name))
    return g_steal_pointer (&new);
  ac_fail (
      error, AC_ERROR_INVALID,
      _ ("“%s” cannot be listed. REQUIRES.txt must start with the line “%s”, and a name cannot start with # or a dot"),
      shown, VERSION_1);
  return NULL;
}

AcList *
ac_requirements_add (AcList *list, const char *const *paths, GError **error)
{
  guint index = ac_requirements_find (list);
  g_autoptr (GBytes) old = index != AC_NONE ? ac_blob_read (list->entries[index]->blob, error)
                                            : g_bytes_new_static ("", 0);
  g_autoptr (GBytes) text = old != NULL ? g_bytes_ref (old) : NULL;
  g_autoptr (GPtrArray) entries = g_ptr_array_new_with_free_func ((GDestroyNotify) ac_entry_unref);
  g_autoptr (AcBlob) blob = NULL;

  for (; text != NULL && *paths != NULL; paths++)
    {
      g_autofree char *name = g_path_get_basename (*paths);

      text = append_name (text, name, error);
    }
  if (text == NULL || text == old)
    return text != NULL ? ac_list_ref (list) : NULL;
  blob = ac_blob_new (text);
  if (index != AC_NONE)
    return ac_list_with_blob (list, index, blob);
  /* At the top, it lies in no map, skin or block. */
  g_ptr_array_add (entries,
                   ac_entry_new (ac_list_has_folders (list) ? "REQUIRES.txt" : "REQUIRES", blob));
  return ac_lumps_insert (list, entries, 0, error);
}

typedef struct
{
  char *location; /* NULL for a list that is no layer */
} Origin;

static gpointer
origin_new (AcList *list)
{
  return g_new0 (Origin, 1);
}

static void
origin_free (gpointer origin)
{
  g_free (((Origin *) origin)->location);
  g_free (origin);
}

static Origin *
get_origin (AcList *list)
{
  return ac_list_get_memo (list, origin_new, origin_free);
}

AcList *
ac_layer_open (const char *location, GCancellable *cancellable, GError **error)
{
  AcList *list = ac_storage_open_base (location, cancellable, error);

  if (list != NULL)
    get_origin (list)->location =
        ac_is_url (location) ? ac_url_without_password (location) : g_strdup (location);
  return list;
}

const char *
ac_layer_get_location (AcList *list)
{
  return get_origin (list)->location != NULL ? get_origin (list)->location : "";
}

static gboolean
is_named (const char *location, const char *name)
{
  g_autofree char *full = location != NULL ? g_canonicalize_filename (location, NULL) : NULL;
  g_autofree char *own = full != NULL ? g_path_get_basename (full) : NULL;

  return own != NULL && g_ascii_strcasecmp (own, name) == 0;
}

gboolean
ac_stack_has_file (AcStack *stack, const char *name)
{
  guint n_layers = 0;
  AcList *const *layers = stack != NULL ? ac_stack_get_layers (stack, &n_layers) : NULL;

  for (guint i = 0; i < n_layers; i++)
    if (is_named (get_origin (layers[i])->location, name))
      return TRUE;
  return FALSE;
}

typedef struct
{
  AcStack *stack;
  GPtrArray *folders;
  GHashTable *tried; /* names, in lower case */
  GCancellable *cancellable;
} Loading;

static void
add_folder (Loading *self, const char *location, const char *inside)
{
  g_autofree char *full =
      location != NULL && !ac_is_url (location) ? g_canonicalize_filename (location, NULL) : NULL;
  g_autofree char *folder = full != NULL ? g_path_get_dirname (full) : NULL;

  if (folder != NULL)
    g_ptr_array_add (self->folders, g_build_filename (folder, inside, NULL));
}

static void
load_required (Loading *self, AcList *list)
{
  const AcRequirements *required = ac_requirements_get (list);

  for (guint i = 0; required != NULL && i < required->names->len; i++)
    {
      const char *name = g_array_index (required->names, AcWord, i).text;
      g_autoptr (AcList) found = NULL;

      if (g_hash_table_size (self->tried) >= MAX_LAYERS || ac_stack_has_file (self->stack, name)
          || !g_hash_table_add (self->tried, g_ascii_strdown (name, -1)))
        continue;
      for (guint f = 0; found == NULL && f < self->folders->len; f++)
        {
          g_autofree char *path = g_build_filename (self->folders->pdata[f], name, NULL);

          if (ac_os_test (path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR))
            found = ac_layer_open (path, self->cancellable, NULL);
        }
      if (found == NULL)
        continue;
      load_required (self, found);
      ac_stack_push (self->stack, found);
    }
}

AcStack *
ac_stack_dup_with_required (AcStack *base, AcList *list, const char *location,
                            GCancellable *cancellable)
{
  g_autoptr (GPtrArray) folders = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) tried = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Loading self = { NULL, folders, tried, cancellable };
  guint n_layers;
  AcList *const *layers = ac_stack_get_layers (base, &n_layers);

  if (list == NULL || ac_requirements_get (list) == NULL)
    return ac_stack_ref (base);

  self.stack = ac_stack_new (ac_stack_get_naming (base));
  if (location != NULL && !ac_is_url (location))
    {
      g_autofree char *own = g_canonicalize_filename (location, NULL);
      g_autofree char *name = g_path_get_basename (own);

      add_folder (&self, own, NULL);
      g_hash_table_add (tried, g_ascii_strdown (name, -1));
    }
  for (guint i = 0; i < n_layers; i++)
    {
      ac_stack_push (self.stack, layers[i]);
      add_folder (&self, get_origin (layers[i])->location, NULL);
      add_folder (&self, get_origin (layers[i])->location, "addons");
    }
  load_required (&self, list);
  return self.stack;
}
