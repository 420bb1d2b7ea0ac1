#include "hooks/ac-plugins.h"

#include "hooks/ac-plugin.h"
#include "model/ac-name.h"
#include "model/ac-os.h"

#include <glib/gi18n-lib.h>

#define MANIFEST_SUFFIX ".plugin"
#define MODULE_SUFFIX "." G_MODULE_SUFFIX

static GPtrArray *plugins;

static void
skip (AcPlugin *self, const char *reason)
{
  g_autofree char *path = ac_name_to_display (self->path);
  char *problem = ac_name_to_display (reason);

  g_atomic_pointer_set (&self->problem, problem);
  g_printerr (_ ("Skipping the plug-in %s: %s\n"), path, problem);
}

const char *
ac_plugin_get_problem (AcPlugin *self)
{
  return g_atomic_pointer_get (&self->problem);
}

/* Every table starts with its id, and the array ends with a table that has none. */
static gconstpointer
find_by_id (gconstpointer tables, gsize table_size, const char *id)
{
  for (const char *const *table = tables; table != NULL && *table != NULL;
       table += table_size / sizeof *table)
    if (g_str_equal (*table, id))
      return table;
  return NULL;
}

static const AcConverter *
find_converter (const AcConverter *converters, const AcHook *hook)
{
  for (const AcConverter *one = converters; one != NULL && one->id != NULL; one++)
    if (g_str_equal (one->id, hook->id) && one->convert != NULL
        && (one->from == NULL || g_str_equal (one->from, hook->from))
        && (one->to == NULL || g_str_equal (one->to, hook->to)))
      return one;
  return NULL;
}

static gconstpointer
find_format (const AcFormat *formats, const char *id)
{
  const AcFormat *format = find_by_id (formats, sizeof (AcFormat), id);

  return format != NULL && format->label != NULL && format->type != NULL
                 && format->extensions != NULL && format->extensions[0] != NULL
                 && format->read != NULL
             ? format
             : NULL;
}

static gconstpointer
find_codec (const AcCodec *codecs, const char *id)
{
  const AcCodec *codec = find_by_id (codecs, sizeof (AcCodec), id);

  return codec != NULL && (codec->unpack != NULL || codec->new_decoder != NULL) ? codec : NULL;
}

static gconstpointer
find_table (const AcPluginHooks *exported, const AcHook *hook)
{
  switch (hook->kind)
    {
    case AC_HOOK_FORMAT:
      return find_format (exported->formats, hook->id);
    case AC_HOOK_CODEC:
      return find_codec (exported->codecs, hook->id);
    case AC_HOOK_CONVERTER:
      return find_converter (exported->converters, hook);
    case AC_HOOK_SOURCE:
      return find_by_id (exported->sources, sizeof (AcSource), hook->id);
    default:
      /* The manifest alone can describe a type. */
      return hook->table != NULL ? hook->table
                                 : find_by_id (exported->types, sizeof (AcType), hook->id);
    }
}

static gboolean
load_module (AcPlugin *self, GError **error)
{
  /* Binding at once makes a missing function a message now rather than a crash later. */
  GModule *module = g_module_open_full (self->module_path, G_MODULE_BIND_LOCAL, error);
  const AcPluginHooks *exported = NULL;

  if (module == NULL)
    return FALSE;
  g_module_make_resident (module);

  if (!g_module_symbol (module, "ac_plugin_hooks", (gpointer *) &exported) || exported == NULL)
    return ac_fail (error, AC_ERROR_INVALID, _ ("Its module has no AC_PLUGIN()"));
  if (exported->interface_version != AC_PLUGIN_INTERFACE)
    return ac_fail (error, AC_ERROR_UNSUPPORTED,
                    _ ("Its module was built for interface version %u, and this is version %u"),
                    exported->interface_version, AC_PLUGIN_INTERFACE);

  for (guint i = 0; i < self->hooks->len; i++)
    if (find_table (exported, self->hooks->pdata[i]) == NULL)
      return ac_fail (error, AC_ERROR_INVALID, _ ("Its module has no complete table for “%s”"),
                      ((AcHook *) self->hooks->pdata[i])->id);

  for (guint i = 0; i < self->hooks->len; i++)
    {
      AcHook *hook = self->hooks->pdata[i];

      g_atomic_pointer_set (&hook->table, find_table (exported, hook));
    }
  return TRUE;
}

void
ac_plugin_load (AcPlugin *self)
{
  g_autoptr (GError) error = NULL;

  if (!g_once_init_enter (&self->loaded))
    return;
  if (self->problem == NULL && self->module_path != NULL && !load_module (self, &error))
    skip (self, error->message);
  g_once_init_leave (&self->loaded, TRUE);
}

static gboolean
read_manifest (AcPlugin *self, GError **error)
{
  g_autoptr (AcBlob) blob = ac_blob_open (self->path, error);
  g_autoptr (GBytes) text =
      blob != NULL ? ac_blob_read_head (blob, AC_MAX_MANIFEST_SIZE + 1, error) : NULL;

  return text != NULL
         && ac_manifest_parse (self, g_bytes_get_data (text, NULL), g_bytes_get_size (text), error);
}

static gboolean
has_id (gconstpointer plugin, gconstpointer id)
{
  return g_str_equal (((const AcPlugin *) plugin)->id, id);
}

static gboolean
uses_module (gconstpointer plugin, gconstpointer path)
{
  return g_strcmp0 (((const AcPlugin *) plugin)->module_path, path) == 0;
}

/* NULL if there is one of that name already. */
static AcPlugin *
add_plugin (const char *path, const char *suffix)
{
  g_autofree char *id = g_path_get_basename (path);
  AcPlugin *self;

  id[strlen (id) - strlen (suffix)] = '\0';
  if (g_ptr_array_find_with_equal_func (plugins, id, has_id, NULL))
    return NULL;

  self = g_new0 (AcPlugin, 1);
  self->id = g_steal_pointer (&id);
  self->path = g_strdup (path);
  self->hooks = g_ptr_array_new_with_free_func ((GDestroyNotify) ac_manifest_free_hook);
  g_ptr_array_add (plugins, self);
  return self;
}

static void
add_manifest (const char *path)
{
  AcPlugin *self = add_plugin (path, MANIFEST_SUFFIX);
  g_autoptr (GError) error = NULL;

  if (self == NULL)
    return;

  if (!read_manifest (self, &error))
    {
      g_ptr_array_set_size (self->hooks, 0);
      skip (self, error->message);
    }
  for (guint i = 0; i < self->hooks->len; i++)
    ac_registry_add (self->hooks->pdata[i]);
}

static void
note_stray_module (const char *path)
{
  AcPlugin *self = g_ptr_array_find_with_equal_func (plugins, path, uses_module, NULL)
                       ? NULL
                       : add_plugin (path, MODULE_SUFFIX);

  if (self != NULL)
    skip (self, _ ("It has no .plugin manifest beside it"));
}

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

static void
list_folder (const char *folder, GPtrArray *manifests, GPtrArray *modules)
{
  /* Failing to open one has the C library load its messages, which delays every start. */
  g_autoptr (GDir) dir =
      ac_os_test (folder, G_FILE_TEST_EXISTS) ? g_dir_open (folder, 0, NULL) : NULL;
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    if (name[0] != '.' && g_str_has_suffix (name, MANIFEST_SUFFIX))
      g_ptr_array_add (manifests, g_build_filename (folder, name, NULL));
    else if (name[0] != '.' && g_str_has_suffix (name, MODULE_SUFFIX))
      g_ptr_array_add (modules, g_build_filename (folder, name, NULL));
  g_ptr_array_sort (manifests, compare_paths);
}

char *
ac_plugins_dup_user_folder (void)
{
  return g_build_filename (g_get_user_data_dir (), "lumpsmith", "plugins", NULL);
}

/* The shipped plug-ins lie beside the library, installed or not. */
static char *
dup_shipped_folder (void)
{
  g_autofree char *library = ac_os_dup_library_path ();
  g_autofree char *folder = NULL;

  if (library == NULL || !g_str_has_prefix (ac_location_base (library), "libarchivecore"))
    return g_strdup (LUMPSMITH_PLUGIN_DIR);
  folder = g_path_get_dirname (library);
  return g_build_filename (folder, "plugins", NULL);
}

GStrv
ac_plugins_dup_folders (void)
{
  const char *path = g_getenv ("LUMPSMITH_PLUGIN_PATH");
  g_auto (GStrv) listed = g_strsplit (path != NULL ? path : "", G_SEARCHPATH_SEPARATOR_S, -1);
  g_autofree char *shipped = dup_shipped_folder ();
  GPtrArray *folders = g_ptr_array_new ();

  /* An empty part does not mean the current folder, which may be that of a download. */
  for (guint i = 0; listed[i] != NULL; i++)
    if (*listed[i] != '\0')
      g_ptr_array_add (folders, g_canonicalize_filename (listed[i], NULL));
  g_ptr_array_add (folders, ac_plugins_dup_user_folder ());
  g_ptr_array_add (folders, g_canonicalize_filename (shipped, NULL));
  g_ptr_array_add (folders, NULL);
  return (GStrv) g_ptr_array_free (folders, FALSE);
}

void
ac_plugins_scan (void)
{
  g_auto (GStrv) folders = ac_plugins_dup_folders ();
  g_autoptr (GPtrArray) modules = g_ptr_array_new_with_free_func (g_free);

  if (plugins == NULL)
    plugins = g_ptr_array_new ();

  for (guint i = 0; folders[i] != NULL; i++)
    {
      g_autoptr (GPtrArray) manifests = g_ptr_array_new_with_free_func (g_free);

      list_folder (folders[i], manifests, modules);
      for (guint j = 0; j < manifests->len; j++)
        add_manifest (manifests->pdata[j]);
    }

  for (guint i = 0; i < modules->len; i++)
    note_stray_module (modules->pdata[i]);
}

GPtrArray *
ac_plugins_get_all (void)
{
  return plugins;
}
