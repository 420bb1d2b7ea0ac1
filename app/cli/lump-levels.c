/* The `map` commands that keep a level pack in order. */
#include "lump.h"

#include "edits/ac-map-replace.h"
#include "play/ac-node-builder.h"

#include <glib/gi18n.h>

static struct
{
  char *kind;
  GStrv maps;
} given;

/* Those of --map, or all. */
static GPtrArray *
dup_given_maps (Lump *lump, GError **error)
{
  g_autoptr (GPtrArray) refs = NULL;

  if (given.maps == NULL)
    return ac_maps_dup_selected (lump->list, NULL);
  refs = g_ptr_array_new ();
  for (guint i = 0; given.maps[i] != NULL; i++)
    {
      const AcMapRef *ref = ac_maps_find (lump->list, given.maps[i], error);

      if (ref == NULL)
        return NULL;
      if (!g_ptr_array_find (refs, ref, NULL))
        g_ptr_array_add (refs, (gpointer) ref);
    }
  return g_steal_pointer (&refs);
}

static guint
add_up (const guint *counts, guint length, guint *n_maps)
{
  guint total = 0;

  for (guint i = 0; i < length; i++)
    {
      total += counts[i];
      *n_maps += counts[i] > 0;
    }
  return total;
}

/* A number may be a thing type, a special or even a texture's name, so the maps decide. */
static gboolean
guess_kind (Lump *lump, GPtrArray *refs, AcMapReplacement *replacement, GError **error)
{
  g_autofree guint *counts = g_new (guint, refs->len + 1);
  AcMapReplacement tried = { AC_REPLACE_THING, replacement->old, "1" };
  g_autoptr (GString) found = g_string_new (NULL);
  guint n_found = 0, n_maps = 0;

  if (!ac_map_replacement_check (&tried, NULL))
    return TRUE;
  for (tried.kind = 0; tried.kind < AC_REPLACE_SECTOR_SPECIAL; tried.kind++)
    {
      if (!ac_maps_count_places (lump_get_game (lump), lump->list, refs, &tried, counts,
                                 lump->cancellable, error))
        return FALSE;
      if (add_up (counts, refs->len, &n_maps) == 0)
        continue;
      g_string_append_printf (found, "%s%s", n_found++ > 0 ? "|" : "",
                              ac_replace_kind_get_id (tried.kind));
      replacement->kind = tried.kind;
    }
  return n_found < 2
         || ac_fail (error, AC_ERROR_AMBIGUOUS, _ ("%s means several things here: add --kind %s"),
                     replacement->old, found->str);
}

static LumpStatus
run_replace (Lump *lump, GError **error)
{
  AcMapReplacement replacement = { AC_REPLACE_TEXTURE, lump->args[1], lump->args[2] };
  g_autoptr (GPtrArray) refs = NULL;
  g_autoptr (AcList) edited = NULL;
  g_autofree guint *counts = NULL;
  g_autofree char *warning = NULL;
  guint total, n_maps = 0;

  while (given.kind != NULL && !g_str_equal (given.kind, ac_replace_kind_get_id (replacement.kind)))
    if (++replacement.kind == AC_N_REPLACE_KINDS)
      return lump_refuse (error, _ ("--kind is one of: texture thing special sector-special"));
  if (lump_open (lump, lump->args[0], error) == NULL || lump_get_stack (lump, error) == NULL)
    return LUMP_FAILED;
  if ((refs = dup_given_maps (lump, error)) == NULL
      || (given.kind == NULL && !guess_kind (lump, refs, &replacement, error)))
    return lump_fail (lump, error);

  counts = g_new (guint, refs->len + 1);
  edited = ac_maps_replace_uses (lump->game, lump->list, refs, &replacement, counts,
                                 lump->cancellable, error);
  if (edited == NULL)
    return lump_fail (lump, error);
  if ((total = add_up (counts, refs->len, &n_maps)) == 0)
    {
      lump_warn (_ ("%s: no map uses %s"), lump->location, replacement.old);
      return LUMP_NO;
    }
  if ((warning = ac_map_replacement_dup_warning (&replacement, lump->game, lump->stack)) != NULL)
    lump_warn ("%s: %s", lump->location, warning);
  if (!lump_dry_run && lump_finish_edit (lump, g_steal_pointer (&edited), error) != LUMP_DONE)
    return LUMP_FAILED;

  for (guint i = 0; i < refs->len; i++)
    if (counts[i] > 0)
      {
        lump_print_name (((const AcMapRef *) refs->pdata[i])->name);
        lump_print ("\t%u\n", counts[i]);
      }
  if (!lump_dry_run)
    lump_print (ngettext ("%u replaced in %u map\n", "%u replaced in %u maps\n", n_maps), total,
                n_maps);
  return LUMP_DONE;
}

static const AcMapRef *
open_map (Lump *lump, GError **error)
{
  const AcMapRef *ref;

  if (lump_open (lump, lump->args[0], error) == NULL)
    return NULL;
  if ((ref = ac_maps_find (lump->list, lump->args[1], error)) == NULL)
    lump_fail (lump, error);
  return ref;
}

static LumpStatus
run_nodes (Lump *lump, GError **error)
{
  const AcMapRef *ref = open_map (lump, error);

  if (ref == NULL)
    return LUMP_FAILED;
  return lump_finish_edit (
      lump, ac_nodes_build (lump_get_game (lump), lump->list, ref, lump->cancellable, error),
      error);
}

static const GOptionEntry edit_options[] = { LUMP_DRY_RUN_OPTION, { NULL } };

static const GOptionEntry replace_options[] = {
  { "kind", 0, 0, G_OPTION_ARG_STRING, &given.kind,
    N_ ("texture, thing, special or sector-special"), N_ ("KIND") },
  { "map", 0, 0, G_OPTION_ARG_STRING_ARRAY, &given.maps, N_ ("Only in this map; may be repeated"),
    N_ ("MAP") },
  LUMP_DRY_RUN_OPTION,
  { NULL },
};

const LumpCommand lump_level_commands[] = {
  { "map replace", "ARCHIVE OLD NEW", N_ ("Replace a texture, thing type or special in maps"), 3, 3,
    replace_options, run_replace },
  { "map nodes", "ARCHIVE MAP", N_ ("Build a map’s nodes with ZDBSP"), 2, 2, edit_options,
    run_nodes },
  { NULL },
};
