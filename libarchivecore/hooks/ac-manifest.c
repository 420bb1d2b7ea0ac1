/* A plug-in's manifest: enough about each hook to know when its module is needed. */
#include "hooks/ac-plugin.h"
#include "hooks/ac-plugins.h"

#include <glib/gi18n-lib.h>

#define HEAD_GROUP "Plugin"

/* A hook, and the table that stands in for its module's. Strings in the table are interned. */
typedef struct
{
  AcHook hook;
  GStrv list; /* a format's extensions or a source's schemes */
  union
  {
    AcFormat format;
    AcCodec codec;
    AcConverter converter;
    AcSource source;
    AcType type;
  };
} DeclaredHook;

/* One group of the manifest, being read. */
typedef struct
{
  AcPlugin *plugin;
  GKeyFile *file;
  const char *name;
  const char *id;
  AcHookOrder order;
} Group;

void
ac_manifest_free_hook (AcHook *hook)
{
  DeclaredHook *self = (DeclaredHook *) hook;

  g_clear_pointer (&hook->magic, g_array_unref);
  g_strfreev (hook->names);
  g_strfreev (self->list);
  g_free (self);
}

static DeclaredHook *
declare (const Group *group, AcHookKind kind)
{
  DeclaredHook *self = g_new0 (DeclaredHook, 1);

  self->hook = (AcHook){ .kind = kind,
                         .order = group->order,
                         .id = group->id,
                         .outline = &self->format,
                         .plugin = group->plugin };
  g_ptr_array_add (group->plugin->hooks, self);
  return self;
}

static const char *
get_text (const Group *group, const char *key, const char *otherwise)
{
  g_autofree char *text = g_key_file_get_string (group->file, group->name, key, NULL);

  return text != NULL && *g_strstrip (text) != '\0' ? g_intern_string (text) : otherwise;
}

/* In lower case, and NULL if empty. */
static GStrv
dup_list (const Group *group, const char *key)
{
  GStrv list = g_key_file_get_string_list (group->file, group->name, key, NULL, NULL);

  for (guint i = 0; list != NULL && list[i] != NULL; i++)
    for (char *letter = g_strstrip (list[i]); *letter != '\0'; letter++)
      *letter = g_ascii_tolower (*letter);
  if (list != NULL && list[0] == NULL)
    g_clear_pointer (&list, g_strfreev);
  return list;
}

static gboolean
fail_key (const Group *group, const char *key, GError **error)
{
  return ac_fail (error, AC_ERROR_INVALID, _ ("In its manifest, [%s] has no valid %s"), group->name,
                  key);
}

/* "50 4b", or "1080:4d 2e" for bytes at an offset. */
static gboolean
parse_magic (const char *text, AcMagic *magic)
{
  const char *colon = strchr (text, ':');
  guint64 offset = 0;

  if (colon != NULL)
    {
      g_autofree char *number = g_strndup (text, colon - text);

      if (!g_ascii_string_to_unsigned (number, 10, 0, AC_PROBE_SIZE, &offset, NULL))
        return FALSE;
      text = colon + 1;
    }

  for (text += strspn (text, " "); g_ascii_isxdigit (text[0]) && g_ascii_isxdigit (text[1]);
       text += 2 + strspn (text + 2, " "))
    {
      guint8 byte = g_ascii_xdigit_value (text[0]) * 16 + g_ascii_xdigit_value (text[1]);

      g_byte_array_append (magic->bytes, &byte, 1);
    }
  magic->offset = (guint) offset;
  return *text == '\0' && magic->bytes->len > 0 && offset + magic->bytes->len <= AC_PROBE_SIZE;
}

static void
clear_magic (gpointer magic)
{
  g_byte_array_unref (((AcMagic *) magic)->bytes);
}

static gboolean
read_magic (const Group *group, AcHook *hook, GError **error)
{
  g_auto (GStrv) list = dup_list (group, "Magic");

  if (list == NULL)
    return TRUE;

  hook->magic = g_array_new (FALSE, FALSE, sizeof (AcMagic));
  g_array_set_clear_func (hook->magic, clear_magic);
  for (guint i = 0; list[i] != NULL; i++)
    {
      AcMagic magic = { 0, g_byte_array_new () };
      gboolean valid = parse_magic (list[i], &magic);

      g_array_append_val (hook->magic, magic);
      if (!valid)
        return fail_key (group, "Magic", error);
    }
  return TRUE;
}

static gboolean
read_format (const Group *group, GError **error)
{
  DeclaredHook *self = declare (group, AC_HOOK_FORMAT);

  self->list = dup_list (group, "Extensions");
  self->format = (AcFormat){ .id = group->id,
                             .label = get_text (group, "Label", group->id),
                             .type = get_text (group, "Type", NULL),
                             .extensions = (const char *const *) self->list };
  if (self->format.type != NULL && self->list == NULL)
    return fail_key (group, "Extensions", error);
  return read_magic (group, &self->hook, error);
}

static gboolean
read_codec (const Group *group, GError **error)
{
  DeclaredHook *self = declare (group, AC_HOOK_CODEC);
  guint64 method;

  if (!g_ascii_string_to_unsigned (get_text (group, "ZipMethod", "0"), 10, 0, G_MAXUINT16, &method,
                                   NULL))
    return fail_key (group, "ZipMethod", error);

  self->codec = (AcCodec){ .id = group->id,
                           .zip_method = (guint16) method,
                           .extension = get_text (group, "Extension", NULL),
                           .type = get_text (group, "Type", NULL) };
  if (self->codec.type != NULL && self->codec.extension == NULL)
    return fail_key (group, "Extension", error);
  return read_magic (group, &self->hook, error);
}

static gboolean
read_converter (const Group *group, GError **error)
{
  g_auto (GStrv) from = dup_list (group, "From");
  const char *to = get_text (group, "To", NULL);

  if (from == NULL || to == NULL)
    return fail_key (group, from == NULL ? "From" : "To", error);

  for (guint i = 0; from[i] != NULL; i++)
    declare (group, AC_HOOK_CONVERTER)->converter =
        (AcConverter){ group->id, g_intern_string (from[i]), to };
  return TRUE;
}

static gboolean
read_source (const Group *group, GError **error)
{
  DeclaredHook *self = declare (group, AC_HOOK_SOURCE);

  self->list = dup_list (group, "Schemes");
  self->hook.names = dup_list (group, "Names");
  self->source = (AcSource){ .id = group->id, .schemes = (const char *const *) self->list };
  return self->list != NULL || self->hook.names != NULL || fail_key (group, "Schemes", error);
}

static guint
find_word (const char *const *words, guint count, const char *word)
{
  for (guint i = 0; i < count; i++)
    if (words[i] != NULL && g_ascii_strcasecmp (words[i], word) == 0)
      return i;
  return AC_NONE;
}

static gboolean
read_type (const Group *group, GError **error)
{
  static const char *const kinds[] = {
    [AC_KIND_DATA] = "data",   [AC_KIND_TEXT] = "text",   [AC_KIND_PICTURE] = "picture",
    [AC_KIND_SOUND] = "sound", [AC_KIND_MUSIC] = "music", [AC_KIND_MODEL] = "model",
  };
  DeclaredHook *self = declare (group, AC_HOOK_TYPE);
  guint kind = find_word (kinds, G_N_ELEMENTS (kinds), get_text (group, "Kind", "data"));

  if (kind == AC_NONE)
    return fail_key (group, "Kind", error);

  self->type = (AcType){ .mime = group->id,
                         .label = get_text (group, "Label", group->id),
                         .extension = get_text (group, "Extension", "lmp"),
                         .kind = kind,
                         .weak = g_key_file_get_boolean (group->file, group->name, "Weak", NULL) };
  /* With no probe to run, telling the type needs nothing from the module. */
  if (!g_key_file_get_boolean (group->file, group->name, "Probe", NULL))
    self->hook.table = &self->type;
  return read_magic (group, &self->hook, error);
}

static gboolean
read_group (AcPlugin *plugin, GKeyFile *file, const char *name, GError **error)
{
  static const char *const orders[] = {
    [AC_HOOK_BEFORE] = "before", [AC_HOOK_BUILT_IN] = "built-in", [AC_HOOK_FALLBACK] = "fallback"
  };
  static const char *const kinds[] = { "Format", "Codec", "Converter", "Source", "Type" };
  static gboolean (*const readers[]) (const Group *, GError **) = { read_format, read_codec,
                                                                    read_converter, read_source,
                                                                    read_type };
  g_auto (GStrv) words = g_strsplit (name, " ", 2);
  Group group = { plugin, file, name };
  guint kind =
      g_strv_length (words) == 2 ? find_word (kinds, G_N_ELEMENTS (kinds), words[0]) : AC_NONE;
  guint order = find_word (orders, G_N_ELEMENTS (orders), get_text (&group, "Order", "fallback"));

  if (kind == AC_NONE)
    return ac_fail (error, AC_ERROR_INVALID,
                    _ ("In its manifest, [%s] is not a kind of hook and an id"), name);
  if (order == AC_NONE)
    return fail_key (&group, "Order", error);

  group.id = g_intern_string (g_strstrip (words[1]));
  group.order = order;
  return readers[kind](&group, error);
}

static gboolean
needs_module (const AcPlugin *plugin)
{
  for (guint i = 0; i < plugin->hooks->len; i++)
    if (((const AcHook *) plugin->hooks->pdata[i])->table == NULL)
      return TRUE;
  return FALSE;
}

static char *
dup_module_path (const Group *head)
{
  g_autofree char *folder = g_path_get_dirname (head->plugin->path);
  g_autofree char *name =
      g_strconcat (get_text (head, "Module", head->plugin->id), "." G_MODULE_SUFFIX, NULL);

  return g_build_filename (folder, name, NULL);
}

gboolean
ac_manifest_parse (AcPlugin *plugin, const char *text, gsize size, GError **error)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  Group head = { plugin, file, HEAD_GROUP };
  gsize bom = size >= 3 && memcmp (text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
  g_auto (GStrv) groups = NULL;
  int version;

  if (size > AC_MAX_MANIFEST_SIZE)
    return ac_fail (error, AC_ERROR_LIMIT, _ ("Its manifest is larger than %d bytes"),
                    AC_MAX_MANIFEST_SIZE);
  if (!g_key_file_load_from_data (file, size > 0 ? text + bom : "", size - bom, G_KEY_FILE_NONE,
                                  error))
    return FALSE;

  plugin->description = g_key_file_get_string (file, HEAD_GROUP, "Description", NULL);
  version = g_key_file_get_integer (file, HEAD_GROUP, "Interface", NULL);
  if (version <= 0)
    return fail_key (&head, "Interface", error);
  if (version != AC_PLUGIN_INTERFACE)
    return ac_fail (error, AC_ERROR_UNSUPPORTED,
                    _ ("It is for interface version %d, and this is version %d"), version,
                    AC_PLUGIN_INTERFACE);

  groups = g_key_file_get_groups (file, NULL);
  for (guint i = 0; groups[i] != NULL; i++)
    if (!g_str_equal (groups[i], HEAD_GROUP) && !read_group (plugin, file, groups[i], error))
      return FALSE;

  if (plugin->hooks->len == 0)
    return ac_fail (error, AC_ERROR_INVALID, _ ("Its manifest names no hooks"));
  if (needs_module (plugin))
    plugin->module_path = dup_module_path (&head);
  return TRUE;
}
