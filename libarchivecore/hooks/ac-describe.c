/* The registry in words. */
#include "hooks/ac-plugins.h"

#include <glib/gi18n-lib.h>

static void
append_part (GString *detail, const char *before, const char *text, const char *after)
{
  g_string_append_printf (detail, "%s%s%s%s", detail->len > 0 ? " " : "", before, text, after);
}

static void
append_all (GString *detail, const char *before, const char *const *list, const char *after)
{
  for (guint i = 0; list != NULL && list[i] != NULL; i++)
    append_part (detail, before, list[i], after);
}

static void
describe_format (GString *detail, const AcFormat *format)
{
  append_all (detail, ".", format->extensions, "");
  if (format->write == NULL)
    append_part (detail, "(", _ ("read only"), ")");
}

static void
describe_codec (GString *detail, const AcCodec *codec)
{
  if (codec->extension != NULL)
    append_part (detail, ".", codec->extension, codec->zip_method != 0 ? ", " : "");
  if (codec->zip_method != 0)
    g_string_append_printf (detail, _ ("ZIP method %u"), codec->zip_method);
  if (detail->len == 0)
    g_string_append (detail, _ ("inside other formats"));
}

static void
describe_source (GString *detail, const AcHook *hook)
{
  append_all (detail, "", hook->source->schemes, "://");
  if (hook->names != NULL || hook->source->generate != NULL)
    append_part (detail, "", _ ("generates"), "");
  append_all (detail, "", (const char *const *) hook->names, "");
  if (hook->source->type != NULL)
    append_part (detail, "", hook->source->type, "");
}

static char *
describe (const AcHook *hook)
{
  GString *detail = g_string_new (NULL);

  if (hook->kind == AC_HOOK_FORMAT)
    describe_format (detail, hook->table);
  else if (hook->kind == AC_HOOK_CODEC)
    describe_codec (detail, hook->codec);
  else if (hook->kind == AC_HOOK_CONVERTER)
    g_string_printf (detail, "%s → %s", hook->from, hook->to);
  else
    describe_source (detail, hook);
  return g_string_free (detail, FALSE);
}

static void
clear_info (gpointer info)
{
  g_free (((AcHookInfo *) info)->detail);
}

GArray *
ac_hooks_describe (void)
{
  static const char *const kinds[] = { "format", "codec", "converter", "source" };
  static const char *const orders[] = { "before", "built-in", "fallback" };
  GPtrArray *plugins = ac_plugins_get_all ();
  GArray *infos = g_array_new (FALSE, FALSE, sizeof (AcHookInfo));

  for (guint i = 0; i < plugins->len; i++)
    ac_plugin_load (plugins->pdata[i]);

  g_array_set_clear_func (infos, clear_info);
  for (guint kind = 0; kind < G_N_ELEMENTS (kinds); kind++)
    AC_FOR_EACH_HOOK (hook, kind)
  if (ac_hook_load (hook) != NULL)
    {
      AcHookInfo info = { hook, kinds[kind], orders[hook->order], describe (hook) };

      g_array_append_val (infos, info);
    }
  return infos;
}
