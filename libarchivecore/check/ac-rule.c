#include "check/ac-rule.h"

#include "check/ac-check-run.h"

#include <glib/gi18n-lib.h>

static const char *const headings[] = {
  "The file",   "Stored lumps",          "Places and names", "Scripts", "Sprites",
  "Characters", "Textures and pictures", "Sound and music",  "Maps"
};

void
ac_rules_add (GHashTable *set, const AcRule *const *rules, const char *const *skipped)
{
  for (; *rules != NULL; rules++)
    if (skipped == NULL || !g_strv_contains (skipped, (*rules)->id))
      g_hash_table_add (set, (gpointer) *rules);
}

GHashTable *
ac_game_dup_rules (const AcGame *game)
{
  const AcRuleSet *own = ac_game_get_rule_set (game);
  GHashTable *set = g_hash_table_new (NULL, NULL);

  ac_container_add_rules (set, own);
  for (guint i = 0; own->lists != NULL && own->lists[i] != NULL; i++)
    ac_rules_add (set, own->lists[i], own->skipped);
  return set;
}

static int
compare_rules (gconstpointer a, gconstpointer b)
{
  return (int) (*(const AcRule *const *) a)->order - (int) (*(const AcRule *const *) b)->order;
}

GPtrArray *
ac_rules_dup_all (void)
{
  GPtrArray *all = g_ptr_array_new ();

  for (const AcGame *const *game = ac_game_list (); *game != NULL; game++)
    {
      g_autoptr (GHashTable) set = ac_game_dup_rules (*game);
      GHashTableIter iter;
      gpointer rule;

      for (g_hash_table_iter_init (&iter, set); g_hash_table_iter_next (&iter, &rule, NULL);)
        if (!g_ptr_array_find (all, rule, NULL))
          g_ptr_array_add (all, rule);
    }
  g_ptr_array_sort (all, compare_rules);
  return all;
}

const AcRule *
ac_rule_find (const char *id)
{
  g_autoptr (GPtrArray) all = ac_rules_dup_all ();

  for (guint i = 0; i < all->len; i++)
    if (g_str_equal (((const AcRule *) all->pdata[i])->id, id))
      return all->pdata[i];
  return NULL;
}

const char *
ac_rule_get_title (const AcRule *self)
{
  return _ (self->title);
}

const char *
ac_rule_get_fix_label (const AcRule *self)
{
  return self->fix_label != NULL ? _ (self->fix_label) : NULL;
}

const char *
ac_severity_get_id (AcSeverity severity)
{
  return severity == AC_SEVERITY_ERROR ? "error" : "warning";
}

static char *
dup_games (const AcRule *rule)
{
  GString *names = g_string_new (NULL);
  gboolean is_for_others = FALSE;

  for (const AcGame *const *game = ac_game_list (); *game != NULL; game++)
    {
      g_autoptr (GHashTable) set = ac_game_dup_rules (*game);

      if (g_hash_table_contains (set, rule) && (*game)->rules != NULL)
        g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", (*game)->rules->label);
      else
        is_for_others |= g_hash_table_contains (set, rule);
    }
  if (is_for_others)
    g_string_assign (names, names->len > 0 ? "all" : "others");
  return g_string_free (names, FALSE);
}

char *
ac_rules_dup_manual (void)
{
  GString *page = g_string_new (
      "# Rules\n\n"
      "What the [checker](checker.md) looks for. This page is the output of `lump rules`.\n\n"
      "An **error** means that the game refuses the file, quits, crashes, or drops something that\n"
      "is plainly meant to load. A **warning** may be harmless. A fix is offered only where it is\n"
      "safe, so some findings of a rule that has one are left to you.\n");
  g_autoptr (GPtrArray) all = ac_rules_dup_all ();
  guint heading = AC_NONE;

  for (guint i = 0; i < all->len; i++)
    {
      const AcRule *rule = all->pdata[i];
      g_autofree char *games = dup_games (rule);

      if (rule->order / AC_ABOUT_STORAGE != heading)
        g_string_append_printf (page,
                                "\n## %s\n\n| Rule | Severity | Games | Reported when | Fix |\n"
                                "|---|---|---|---|---|\n",
                                headings[heading = rule->order / AC_ABOUT_STORAGE]);
      g_string_append_printf (page, "| `%s` | %s | %s | %s | %s |\n", rule->id,
                              ac_severity_get_id (rule->severity), games, rule->condition,
                              rule->fix_label != NULL ? rule->fix_label : "none");
    }
  return g_string_free (page, FALSE);
}
