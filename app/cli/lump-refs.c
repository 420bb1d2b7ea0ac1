/* refs: where names are defined and used. */
#include "lump.h"

#include "game/ac-maps.h"
#include "game/ac-requirements.h"
#include "index/ac-references.h"
#include "model/ac-name.h"

#include <glib/gi18n.h>

static struct
{
  gboolean json, possible;
  char *kind;
} given;

static const GOptionEntry find_options[] = {
  { "kind", 0, 0, G_OPTION_ARG_STRING, &given.kind, N_ ("Only names of this kind, such as texture"),
    "KIND" },
  { "possible", 0, 0, G_OPTION_ARG_NONE, &given.possible,
    N_ ("Also strings in scripts that may become the name") },
  { "json", 0, 0, G_OPTION_ARG_NONE, &given.json, N_ ("Print JSON") },
  { NULL },
};

void
lump_append_json_element (GString *json, AcElement element)
{
  if (element.kind != AC_ELEMENT_NONE)
    g_string_append_printf (json, ", \"element\": \"%s\", \"number\": %u",
                            ac_element_kind_get_id (element.kind), element.number);
}

static LumpStatus
refuse_kind (GError **error)
{
  g_autoptr (GString) message = g_string_new (_ ("--kind is one of:"));

  for (AcNameKind kind = 0; kind < AC_N_NAME_KINDS; kind++)
    if (ac_name_kind_get_id (kind) != NULL
        && ac_name_kind_find (ac_name_kind_get_id (kind)) == kind)
      g_string_append_printf (message, " %s", ac_name_kind_get_id (kind));
  return lump_refuse (error, message->str);
}

static const char *
get_file (Lump *lump, const AcReference *reference)
{
  return reference->list == lump->list ? lump->location : ac_layer_get_location (reference->list);
}

static const char *
get_kind (const AcMention *mention)
{
  return mention->kind != AC_NAME_ANY ? ac_name_kind_get_id (mention->kind) : "word";
}

static void
append_json (Lump *lump, GString *out, const AcReference *reference)
{
  const AcMention *mention = reference->mention;
  const AcMapRef *map = ac_maps_at (reference->list, reference->index);

  g_string_append_printf (out, ",\n  {\"kind\": \"%s\", \"name\": ", get_kind (mention));
  ac_json_append_string (out, mention->name);
  g_string_append_printf (out, ", \"role\": \"%s\", \"file\": ", ac_role_get_id (mention->role));
  ac_json_append_string (out, get_file (lump, reference));
  g_string_append (out, ", \"path\": ");
  ac_json_append_string (out, reference->list->entries[reference->index]->name);
  if (mention->span.line > 0)
    g_string_append_printf (out, ", \"line\": %u", mention->span.line);
  if (map != NULL)
    {
      g_string_append (out, ", \"map\": ");
      ac_json_append_string (out, map->name);
    }
  lump_append_json_element (out, mention->element);
  g_string_append_c (out, '}');
}

static void
append_text (Lump *lump, GString *out, const AcReference *reference)
{
  const AcMention *mention = reference->mention;

  g_string_append_printf (out, "%s\t%s\t", ac_role_get_id (mention->role), get_kind (mention));
  lump_append_name (out, get_file (lump, reference));
  g_string_append_c (out, '\t');
  lump_append_name (out, reference->list->entries[reference->index]->name);
  if (mention->span.line > 0)
    g_string_append_printf (out, ":%u", mention->span.line);
  if (mention->element.kind != AC_ELEMENT_NONE)
    g_string_append_printf (out, "\t%s %u", ac_element_kind_get_id (mention->element.kind),
                            mention->element.number);
  g_string_append_c (out, '\n');
}

static LumpStatus
run_find (Lump *lump, GError **error)
{
  AcNameKind kind = given.kind != NULL ? ac_name_kind_find (given.kind) : AC_NAME_ANY;
  g_autoptr (GString) out = g_string_new (NULL);
  g_autoptr (AcIndex) index = NULL;
  g_autoptr (GArray) found = NULL;

  if (given.kind != NULL && kind == AC_NAME_ANY)
    return refuse_kind (error);
  if (lump_open (lump, lump->args[0], error) == NULL || lump_get_stack (lump, error) == NULL)
    return LUMP_FAILED;
  if (lump->game->indexing == NULL)
    return lump_refuse (error, _ ("The names of this game’s add-ons cannot be followed yet"));
  index = ac_index_new (lump->game, lump->stack);
  found = ac_references_find (index, kind, lump->args[1], lump->cancellable, error);
  if (found == NULL)
    return lump_fail (lump, error);

  for (guint i = 0; i < found->len; i++)
    if (given.possible || ac_reference_at (found, i)->mention->role != AC_ROLE_MAY_USE)
      (given.json ? append_json : append_text) (lump, out, ac_reference_at (found, i));
  if (given.json)
    lump_print_json_rows (out);
  else
    lump_print_bytes (out->str, out->len);
  return out->len > 0 ? LUMP_DONE : LUMP_NO;
}

const LumpCommand lump_refs_commands[] = {
  { "refs find", "ARCHIVE NAME", N_ ("List where a name is defined and used"), 2, 2, find_options,
    run_find },
  { NULL },
};
