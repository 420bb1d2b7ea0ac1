#include "hooks/ac-registry.h"

#include "hooks/ac-plugins.h"

#include <glib/gi18n-lib.h>

static AcHook *first_hooks[AC_N_HOOK_KINDS];
G_LOCK_DEFINE_STATIC (registry);

AcHook *
ac_registry_first (AcHookKind kind)
{
  return g_atomic_pointer_get (&first_hooks[kind]);
}

static void
link_hook (AcHook *hook)
{
  AcHook **link = &first_hooks[hook->kind];

  G_LOCK (registry);
  while (*link != NULL && (*link)->order <= hook->order)
    link = &(*link)->next;
  hook->next = *link;
  g_atomic_pointer_set (link, hook);
  G_UNLOCK (registry);
}

/* A lump that a format or a wrapping codec recognises is an archive of that type. */
static void
add_archive_type (AcHook *owner, const char *mime, const char *label, const char *extension)
{
  AcType *type = g_new (AcType, 1);
  AcHook *hook = g_new (AcHook, 1);

  *type = (AcType){ .mime = mime, .label = label, .extension = extension, .kind = AC_KIND_ARCHIVE };
  *hook = (AcHook){ .kind = AC_HOOK_TYPE,
                    .order = owner->order,
                    .id = mime,
                    .type = type,
                    .table = type,
                    .owner = owner };
  link_hook (hook);
}

void
ac_registry_add (AcHook *hook)
{
  if (hook->kind == AC_HOOK_CONVERTER)
    {
      hook->from = g_intern_string (hook->converter->from);
      hook->to = g_intern_string (hook->converter->to);
    }
  link_hook (hook);

  if (hook->kind == AC_HOOK_FORMAT && hook->format->type != NULL)
    add_archive_type (hook, hook->format->type, hook->format->label,
                      hook->format->extensions != NULL ? hook->format->extensions[0] : NULL);
  else if (hook->kind == AC_HOOK_CODEC && hook->codec->type != NULL)
    add_archive_type (hook, hook->codec->type, hook->id, hook->codec->extension);
}

AcHook *
ac_registry_find (AcHookKind kind, gconstpointer table)
{
  AC_FOR_EACH_HOOK (hook, kind)
  if (g_atomic_pointer_get (&hook->table) == table)
    return hook;
  return NULL;
}

static void
add_table (AcHookKind kind, const char *id, gconstpointer table, AcHookOrder order)
{
  AcHook *hook = g_new (AcHook, 1);

  *hook = (AcHook){ .kind = kind, .order = order, .id = id, .outline = table, .table = table };
  ac_registry_add (hook);
}

void
ac_hooks_add_format (const AcFormat *format, AcHookOrder order)
{
  add_table (AC_HOOK_FORMAT, format->id, format, order);
}

void
ac_hooks_add_codec (const AcCodec *codec, AcHookOrder order)
{
  add_table (AC_HOOK_CODEC, codec->id, codec, order);
}

void
ac_hooks_add_converter (const AcConverter *converter, AcHookOrder order)
{
  add_table (AC_HOOK_CONVERTER, converter->id, converter, order);
}

void
ac_hooks_add_source (const AcSource *source, AcHookOrder order)
{
  add_table (AC_HOOK_SOURCE, source->id, source, order);
}

void
ac_hooks_add_type (const AcType *type, AcHookOrder order)
{
  add_table (AC_HOOK_TYPE, type->mime, type, order);
}

gconstpointer
ac_hook_load (AcHook *self)
{
  if (g_atomic_pointer_get (&self->table) == NULL)
    ac_plugin_load (self->plugin);
  return g_atomic_pointer_get (&self->table);
}

static gconstpointer
load_by_id (AcHookKind kind, const char *id)
{
  AC_FOR_EACH_HOOK (hook, kind)
  if (g_str_equal (hook->id, id) && ac_hook_load (hook) != NULL)
    return ac_hook_load (hook);
  return NULL;
}

const AcFormat *
ac_hooks_find_format (const char *id)
{
  return load_by_id (AC_HOOK_FORMAT, id);
}

const AcCodec *
ac_hooks_find_codec (const char *id)
{
  return load_by_id (AC_HOOK_CODEC, id);
}

static const AcCodec *
chain_zip_codecs (AcHook *hook, guint16 method)
{
  const AcCodec *next;
  AcCodec *copy;

  while (hook != NULL && (hook->codec->zip_method != method || ac_hook_load (hook) == NULL))
    hook = ac_hook_next (hook);
  if (hook == NULL)
    return NULL;
  if (g_atomic_pointer_get (&hook->chained) != NULL)
    return g_atomic_pointer_get (&hook->chained);

  next = chain_zip_codecs (ac_hook_next (hook), method);
  if (next == NULL)
    return ac_hook_load (hook);

  copy = g_memdup2 (ac_hook_load (hook), sizeof (AcCodec));
  copy->next = next;
  if (!g_atomic_pointer_compare_and_exchange (&hook->chained, NULL, copy))
    g_free (copy);
  return g_atomic_pointer_get (&hook->chained);
}

const AcCodec *
ac_hooks_find_zip_codec (guint16 method)
{
  return method != 0 ? chain_zip_codecs (ac_registry_first (AC_HOOK_CODEC), method) : NULL;
}

static gboolean
magic_matches (GArray *magic, const AcProbe *probe)
{
  for (guint i = 0; i < magic->len; i++)
    {
      const AcMagic *one = &g_array_index (magic, AcMagic, i);

      if ((gsize) one->offset + one->bytes->len <= probe->head_size
          && memcmp (probe->head + one->offset, one->bytes->data, one->bytes->len) == 0)
        return TRUE;
    }
  return FALSE;
}

gboolean
ac_hook_recognises (AcHook *self, const AcProbe *probe)
{
  gboolean (*test) (const AcProbe *probe);
  gconstpointer table;

  if (self->owner != NULL)
    self = self->owner;
  if (self->magic != NULL && !magic_matches (self->magic, probe))
    return FALSE;
  table = ac_hook_load (self);
  if (table == NULL)
    return FALSE;

  if (self->kind == AC_HOOK_FORMAT)
    test = ((const AcFormat *) table)->probe;
  else if (self->kind == AC_HOOK_CODEC)
    test = ((const AcCodec *) table)->probe;
  else
    test = ((const AcType *) table)->probe;
  return test != NULL ? test (probe) : self->magic != NULL;
}

gboolean
ac_decline (GError **error)
{
  return ac_fail (error, AC_ERROR_DECLINED, _ ("No hook can read this"));
}

gboolean
ac_attempts_allow (const AcAttempts *self, const AcHook *hook)
{
  return self->error == NULL
         || (hook->order == AC_HOOK_FALLBACK
             && !g_error_matches (self->error, G_IO_ERROR, G_IO_ERROR_CANCELLED));
}

void
ac_attempts_note (AcAttempts *self, const AcHook *hook, GError *error)
{
  if (error == NULL)
    error = g_error_new (AC_ERROR, AC_ERROR_INVALID, _ ("The hook “%s” failed without saying why"),
                         hook->id);

  if (self->error == NULL && !g_error_matches (error, AC_ERROR, AC_ERROR_DECLINED))
    self->error = error;
  else
    g_error_free (error);
}

gboolean
ac_attempts_propagate (AcAttempts *self, GError **error)
{
  if (self->error == NULL)
    return FALSE;
  g_propagate_error (error, g_steal_pointer (&self->error));
  return TRUE;
}

void
ac_attempts_clear (AcAttempts *self)
{
  g_clear_error (&self->error);
}
