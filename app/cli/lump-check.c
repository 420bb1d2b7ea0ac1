/* check, explain and rules. */
#include "games/ac-explain.h"
#include "games/check/ac-check-file.h"
#include "lump.h"
#include "model/ac-name.h"

#include <glib/gi18n.h>

static struct
{
  gboolean json, fix;
  char *rule;
} given;

static const GOptionEntry check_options[] = {
  { "json", 0, 0, G_OPTION_ARG_NONE, &given.json, N_ ("Print the findings as JSON") },
  { "fix", 0, 0, G_OPTION_ARG_NONE, &given.fix,
    N_ ("Apply the safe fixes, and print what remains") },
  { "rule", 0, 0, G_OPTION_ARG_STRING, &given.rule,
    N_ ("With --fix, fix only this rule’s findings"), "ID" },
  { NULL },
};

static void
print_json (const AcCheckFile *file, const AcReport *report)
{
  g_autoptr (GString) json = g_string_new ("[");

  for (guint i = 0; i < report->findings->len; i++)
    {
      const AcFinding *finding = ac_report_at (report, i);

      g_string_append_printf (
          json, "%s\n  {\"rule\": \"%s\", \"severity\": \"%s\", \"path\": ", i > 0 ? "," : "",
          finding->rule->id, ac_severity_get_id (finding->rule->severity));
      ac_json_append_string (json, file->is_script ? "" : finding->path);
      if (finding->span.line > 0)
        g_string_append_printf (json, ", \"line\": %u", finding->span.line);
      g_string_append (json, ", \"message\": ");
      ac_json_append_string (json, finding->message);
      g_string_append_printf (json, ", \"fixable\": %s}", finding->fix != NULL ? "true" : "false");
    }
  lump_print ("%s%s]\n", json->str, report->findings->len > 0 ? "\n" : "");
}

static void
print_finding (const AcCheckFile *file, const AcFinding *finding)
{
  lump_print_name (finding->index == AC_NONE || file->is_script ? file->location : finding->path);
  if (finding->span.line > 0)
    lump_print (":%u", finding->span.line);
  lump_print (": %s: %s [%s]\n",
              finding->rule->severity == AC_SEVERITY_ERROR ? _ ("error") : _ ("warning"),
              finding->message, finding->rule->id);
}

static void
print_text (const AcCheckFile *file, const AcReport *report)
{
  g_autofree char *verdict = ac_report_dup_verdict (report);

  for (guint i = 0; i < report->findings->len; i++)
    print_finding (file, ac_report_at (report, i));

  lump_print ("%s.\n", verdict);
  if (report->n_fixable > 0)
    lump_print (_ ("--fix mends %u of them.\n"), report->n_fixable);
  if (report->list != NULL && !file->is_script)
    {
      g_autofree char *status = ac_report_dup_modifies (report);

      if (status != NULL)
        lump_print ("%s.\n", status);
    }
}

static AcReport *
check_file (Lump *lump, AcCheckFile *file, GError **error)
{
  AcStack *base;

  if (lump->game == NULL)
    lump->game = ac_check_file_detect_game (file);
  base = lump_get_stack (lump, error);
  return base != NULL ? ac_check_file_check (file, lump->game, base, lump->cancellable, error)
                      : NULL;
}

/* Returns the file as it is afterwards. */
static AcCheckFile *
fix_file (Lump *lump, AcCheckFile *file, GError **error)
{
  AcFixFilter filter = { .rule = given.rule != NULL ? ac_rule_find (given.rule) : NULL };
  g_autoptr (AcReport) before = check_file (lump, file, error);
  g_autofree char *location = before != NULL ? ac_check_file_fix (file, lump->game, lump->stack,
                                                                  &filter, lump->cancellable, error)
                                             : NULL;

  if (location == NULL)
    return NULL;

  if (!g_str_equal (location, file->location))
    lump_warn (_ ("%s: renamed to %s"), file->location, location);
  else if (before->better_name != NULL && filter.rule == NULL)
    lump_warn (_ ("%s: could not be renamed to %s"), file->location, before->better_name);
  return ac_check_file_open (location, lump->cancellable, error);
}

static LumpStatus
run_check (Lump *lump, GError **error)
{
  g_autoptr (AcCheckFile) file = NULL;
  g_autoptr (AcReport) report = NULL;

  if (given.rule != NULL && (!given.fix || ac_rule_find (given.rule) == NULL))
    {
      ac_fail (error, AC_ERROR_INVALID,
               _ ("--rule needs --fix, and an id that “lump rules” lists"));
      return LUMP_FAILED;
    }

  file = ac_check_file_open (lump->args[0], lump->cancellable, error);
  if (file != NULL && given.fix)
    {
      g_autoptr (AcCheckFile) before = file;

      file = fix_file (lump, before, error);
    }
  if (file == NULL || (report = check_file (lump, file, error)) == NULL)
    return LUMP_FAILED;

  (given.json ? print_json : print_text) (file, report);
  return report->n_errors > 0 ? LUMP_NO : LUMP_DONE;
}

static void
print_meaning (Lump *lump, AcList *list, guint index, AcStack *base)
{
  g_autofree char *meaning = ac_game_explain_lump (lump->game, list, index, base);

  if (meaning == NULL)
    return;
  lump_print_name (list->entries[index]->name);
  lump_print ("\t%s\n", meaning);
}

static LumpStatus
run_explain (Lump *lump, GError **error)
{
  g_autoptr (AcPath) path = NULL;
  g_autoptr (AcStack) base = NULL;
  AcList *const *layers;
  guint n_layers;

  if (lump_open (lump, lump->args[0], error) == NULL || lump_get_stack (lump, error) == NULL
      || (lump->n_args > 1 && (path = lump_find (lump, lump->args[1], error)) == NULL))
    return LUMP_FAILED;

  /* The top layer is the archive itself. */
  layers = ac_stack_get_layers (lump->stack, &n_layers);
  base = ac_stack_new (&lump->game->naming);
  for (guint i = 0; i + 1 < n_layers; i++)
    ac_stack_push (base, layers[i]);

  for (guint i = 0; path != NULL && i < path->selection->len; i++)
    print_meaning (lump, path->list, ac_selection_at (path->selection, i), base);
  for (guint i = 0; path == NULL && i < lump->list->length; i++)
    print_meaning (lump, lump->list, i, base);
  return LUMP_DONE;
}

static LumpStatus
run_rules (Lump *lump, GError **error)
{
  g_autofree char *manual = ac_rules_dup_manual ();

  lump_print ("%s", manual);
  return LUMP_DONE;
}

const LumpCommand lump_check_commands[] = {
  { "check", "ARCHIVE", N_ ("Find what the game will refuse, ignore or crash on"), 1, 1,
    check_options, run_check },
  { "explain", "ARCHIVE [PATH]", N_ ("Say what each lump is to the game"), 1, 2, NULL,
    run_explain },
  { "rules", "", N_ ("List the rules of check, as Markdown"), 0, 0, NULL, run_rules },
  { NULL },
};
