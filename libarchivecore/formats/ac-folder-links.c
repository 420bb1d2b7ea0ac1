#include "formats/ac-folder-links.h"

#include "model/ac-name.h"
#include "model/ac-os.h"

#include <glib/gi18n-lib.h>

#define MOST_NAMED 10

static GMutex mutex; /* over these two */
static gboolean all_allowed;
static GPtrArray *allowed;

typedef struct
{
  GPtrArray *links;
} AcLinkErrorPrivate;

static void
ac_link_error_private_init (AcLinkErrorPrivate *self)
{
  self->links = NULL;
}

static void
ac_link_error_private_copy (const AcLinkErrorPrivate *from, AcLinkErrorPrivate *to)
{
  to->links = g_ptr_array_ref (from->links);
}

static void
ac_link_error_private_clear (AcLinkErrorPrivate *self)
{
  g_clear_pointer (&self->links, g_ptr_array_unref);
}

static GQuark ac_link_error_quark (void);
G_DEFINE_EXTENDED_ERROR (AcLinkError, ac_link_error)

static AcLink *
link_new (const char *root, const char *file, const char *target)
{
  AcLink *self = g_new (AcLink, 1);

  *self = (AcLink){ g_strdup (root), g_strdup (file), g_strdup (target) };
  return self;
}

static void
link_free (gpointer data)
{
  AcLink *self = data;

  g_free (self->root);
  g_free (self->file);
  g_free (self->target);
  g_free (self);
}

GPtrArray *
ac_links_new (void)
{
  return g_ptr_array_new_with_free_func (link_free);
}

void
ac_links_allow_all (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  all_allowed = TRUE;
}

void
ac_links_allow (const char *root, const char *target)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  if (allowed == NULL)
    allowed = ac_links_new ();
  g_ptr_array_add (allowed, link_new (root, NULL, target));
}

/* Whether `path` is `folder` or lies in it, with no .git between them. */
static gboolean
lies_in (const char *path, const char *folder)
{
  g_autofree char *rest = NULL, *lower = NULL;

  if (!g_str_has_prefix (path, folder))
    return FALSE;
  rest = g_strconcat (path + strlen (folder) - g_str_has_suffix (folder, "/"), "/", NULL);
  lower = g_ascii_strdown (rest, -1);
  return *rest == '/' && strstr (lower, "/.git/") == NULL;
}

static gboolean
is_allowed (const char *root, const char *target)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  for (guint i = 0; allowed != NULL && i < allowed->len; i++)
    {
      const AcLink *link = allowed->pdata[i];

      if (g_str_equal (link->root, root) && lies_in (target, link->target))
        return TRUE;
    }
  return all_allowed;
}

AcLink *
ac_link_new_if_barred (const char *root, const char *file)
{
  g_autofree char *path = g_build_filename (root, file, NULL);
  g_autofree char *target = ac_os_test (path, G_FILE_TEST_IS_SYMLINK) ? ac_os_resolve (path) : NULL;

  return target == NULL || lies_in (target, root) || is_allowed (root, target)
             ? NULL
             : link_new (root, file, target);
}

char *
ac_link_describe (const AcLink *link)
{
  g_autofree char *text = g_strconcat (link->file, " → ", link->target, NULL);

  return ac_name_to_display (text);
}

static int
compare_files (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(AcLink *const *) a)->file, (*(AcLink *const *) b)->file);
}

gboolean
ac_links_fail (GPtrArray *links, GError **error)
{
  g_autoptr (GString) message =
      g_string_new (ngettext ("A symbolic link leads out of the folder or into .git:",
                              "Symbolic links lead out of the folder or into .git:", links->len));
  GError *failure;

  g_ptr_array_sort (links, compare_files);
  for (guint i = 0; i < MIN (links->len, MOST_NAMED); i++)
    {
      g_autofree char *line = ac_link_describe (links->pdata[i]);

      g_string_append_printf (message, links->len > 1 ? "\n%s" : " %s", line);
    }
  if (links->len > MOST_NAMED)
    g_string_append_printf (g_string_append_c (message, '\n'), _ ("%u links in all"), links->len);
  failure = g_error_new_literal (ac_link_error_quark (), 0, message->str);
  ac_link_error_get_private (failure)->links = g_ptr_array_ref (links);
  g_propagate_error (error, failure);
  return FALSE;
}

GPtrArray *
ac_error_get_links (const GError *error)
{
  return error != NULL && error->domain == ac_link_error_quark ()
             ? ac_link_error_get_private (error)->links
             : NULL;
}

gboolean
ac_links_check (const char *root, const char *file, GError **error)
{
  for (const char *part = file; *part != '\0';)
    {
      const char *end = part + strcspn (part, "/");
      g_autofree char *way = g_strndup (file, end - file);
      AcLink *link = ac_link_new_if_barred (root, way);

      if (link != NULL)
        {
          g_autoptr (GPtrArray) links = ac_links_new ();

          g_ptr_array_add (links, link);
          return ac_links_fail (links, error);
        }
      part = end + (*end == '/');
    }
  return TRUE;
}
