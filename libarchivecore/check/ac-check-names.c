#include "check/ac-check-names.h"

#include "game/ac-requirements.h"

/* Finding the nearest name takes a look at every name. Past this many, something larger is wrong.
 */
#define MAX_SEARCHES 2000

static const AcRule rule_required_missing = AC_RULE (
    "required-missing", WARNING, PLACES + 200, N_ ("Required add-on not loaded"), NULL,
    "A line of `REQUIRES.txt` names an add-on that cannot be found or opened, or is not a file name.");

const AcRule *const ac_requirement_rules[] = { &rule_required_missing, NULL };

/* A reader names its rules by id, since its results outlive any one game's check. */
static const AcRule *
find_rule (AcCheckRun *run, const char *id)
{
  const AcRule *rule;
  GHashTableIter iter;

  if (g_hash_table_size (run->rules_by_id) == 0)
    for (g_hash_table_iter_init (&iter, run->applies);
         g_hash_table_iter_next (&iter, (gpointer *) &rule, NULL);)
      g_hash_table_insert (run->rules_by_id, (gpointer) rule->id, (gpointer) rule);
  rule = g_hash_table_lookup (run->rules_by_id, id);
  if (rule == NULL)
    g_critical ("The profile does not list the rule %s", id);
  return rule;
}

static void
set_name (AcCheckRun *run, AcFinding *finding, const char *name, const char *suggestion)
{
  g_autofree char *message = NULL;
  g_autofree char *quoted = NULL;

  if (finding == &run->dropped)
    return;
  finding->name = g_strdup (name);
  finding->suggestion = g_strdup (suggestion);
  if (suggestion == NULL)
    return;
  quoted = g_strdup_printf ("“%s”", ac_check_show (run, suggestion));
  if (strstr (finding->message, quoted) != NULL)
    return;
  message = finding->message;
  finding->message =
      g_strdup_printf (_ ("%s Did you mean %s?"), message, ac_check_show (run, suggestion));
}

AcFinding *
ac_check_add_mention (AcCheckRun *run, const AcRule *rule, guint index, const AcMention *mention,
                      const char *message, const char *suggestion)
{
  AcFinding *finding = ac_check_add (run, rule, index, message, ac_check_show (run, mention->name));

  finding->span = mention->span;
  finding->element = mention->element;
  finding->respells = TRUE;
  set_name (run, finding, mention->name, suggestion);
  return finding;
}

void
ac_check_add_remarks (AcCheckRun *run, guint index, const AcMentions *found)
{
  for (guint i = 0; i < found->remarks->len; i++)
    {
      const AcRemark *remark = ac_remark_at (found, i);
      AcFinding *finding =
          ac_check_add (run, find_rule (run, remark->rule), index, "%s", remark->message);

      finding->span = remark->span;
      finding->element = remark->element;
      set_name (run, finding, remark->name, remark->suggestion);
    }
}

const char *
ac_check_find_nearest (AcCheckRun *run, AcNameKind kind, const char *name)
{
  AcNearest nearest = AC_NEAREST (name);
  g_autofree char *key = NULL;
  const char *known;

  /* Among numbers, a neighbour is no likelier than any other. */
  if (kind == AC_NAME_FRAME || kind == AC_NAME_THING || kind == AC_NAME_MAP
      || kind == AC_NAME_HEADER || kind == AC_NAME_SENT)
    return NULL;
  key = g_strdup_printf ("%d %s", kind, name);
  if (g_hash_table_lookup_extended (run->nearest, key, NULL, (gpointer *) &known))
    return known;
  if (g_hash_table_size (run->nearest) < MAX_SEARCHES)
    ac_index_offer_names (run->names, kind, &nearest);
  g_hash_table_insert (run->nearest, g_steal_pointer (&key), (gpointer) nearest.name);
  return nearest.name;
}

static const char *
suggest (AcCheckRun *run, const AcMention *use)
{
  if (use->hint != NULL && ac_index_has (run->names, use->kind, use->hint))
    return use->hint;
  return use->flags & AC_MENTION_DERIVED ? NULL : ac_check_find_nearest (run, use->kind, use->name);
}

void
ac_check_use (AcCheckRun *run, guint index, const AcMention *use)
{
  const AcRule *rule;

  if (use->role != AC_ROLE_USES || use->if_missing == NULL
      || ac_index_has (run->names, use->kind, use->name))
    return;
  rule = find_rule (run, use->if_missing->rule);
  if (ac_check_wants (run, rule)
      && ac_index_knows (run->names, use->kind, use->name) == AC_ANSWER_NO)
    ac_check_add_mention (run, rule, index, use, _ (use->if_missing->message), suggest (run, use));
}

void
ac_check_names (AcCheckRun *run)
{
  for (guint i = 0; i < run->list->length; i++)
    {
      const AcMentionReader *reader = ac_index_get_reader (run->names, run->list, i);
      const AcMentions *found;

      if (reader == NULL || reader->has_own_rule || run->muted[i])
        continue;
      found = ac_index_get_mentions (run->names, run->list, i, NULL);
      ac_check_add_remarks (run, i, found);
      for (guint m = 0; m < found->mentions->len; m++)
        ac_check_use (run, i, ac_mention_at (found, m));
    }
}

void
ac_check_requirements (AcCheckRun *run)
{
  const AcRequirements *required = ac_requirements_get (run->list);
  guint index = ac_requirements_find (run->list);

  if (required == NULL)
    return;
  if (ac_check_add_text_error (run, &rule_required_missing, index, &required->error,
                               _ ("So no name is called missing.")))
    ac_index_set_incomplete (run->names);
  for (guint i = 0; i < required->names->len; i++)
    {
      const AcWord *file = &g_array_index (required->names, AcWord, i);

      if (ac_stack_has_file (run->options->base, file->text))
        continue;
      ac_index_set_incomplete (run->names);
      ac_check_add_mention (
          run, &rule_required_missing, index, &(AcMention){ file->text, file->span },
          _ ("The add-on “%s” could not be opened, so no name is called missing. Put it beside this one, or in the game’s addons folder."),
          NULL);
    }
}
