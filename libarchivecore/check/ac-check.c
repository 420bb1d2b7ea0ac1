#include "check/ac-check-names.h"
#include "check/ac-check-parts.h"
#include "check/ac-silence.h"
#include "index/ac-references.h"
#include "model/ac-name.h"
#include "model/ac-work.h"

const AcRuleSet *
ac_game_get_rule_set (const AcGame *game)
{
  static const AcRuleSet damage_only = { NULL };

  return game->rules != NULL ? game->rules : &damage_only;
}

static void
finding_free (gpointer data)
{
  for (AcFinding *finding = data, *next; finding != NULL; finding = next)
    {
      next = finding->next;
      g_free (finding->message);
      g_free (finding->name);
      g_free (finding->suggestion);
      g_free (finding);
    }
}

/* Gives a run what it shares with no other thread. */
static void
make_own (AcCheckRun *run, const AcGame *game)
{
  run->names = ac_index_new (game, run->stack);
  run->rules_by_id = g_hash_table_new (g_str_hash, g_str_equal);
  run->nearest = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  run->found = g_ptr_array_new ();
  run->shown = g_string_chunk_new (1024);
}

static void
free_own (AcCheckRun *run)
{
  ac_index_free (run->names);
  g_hash_table_unref (run->rules_by_id);
  g_hash_table_unref (run->nearest);
  g_ptr_array_unref (run->found);
  g_string_chunk_free (run->shown);
}

static AcCheckRun
run_start (AcList *list, guint length, const AcCheckOptions *options)
{
  const AcGame *game = options->only_damage ? ac_game_get_plain () : options->game;
  AcCheckRun run = {
    .list = list,
    .options = options,
    .rules = ac_game_get_rule_set (game),
    .applies = ac_game_dup_rules (game),
    .stack = ac_stack_new_over (&game->naming, options->base, list),
    .facts = g_new0 (const AcFacts *, length + 1),
    .muted = g_malloc0 (length + 1),
  };

  make_own (&run, game);
  return run;
}

static void
run_clear (AcCheckRun *run)
{
  free_own (run);
  g_hash_table_unref (run->applies);
  g_free (run->facts);
  g_free (run->muted);
  g_clear_pointer (&run->stack, ac_stack_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AcCheckRun, run_clear)

typedef struct
{
  AcCheckRun *runs;
  AcCheckPartFunc func;
  gpointer user_data;
} Parts;

static gboolean
run_part (guint part, gpointer data, GError **error)
{
  Parts *parts = data;

  parts->func (&parts->runs[part], part, parts->user_data);
  return TRUE;
}

void
ac_check_in_parts (AcCheckRun *self, guint n_parts, AcCheckPartFunc func, gpointer user_data)
{
  g_autofree AcCheckRun *runs = g_new (AcCheckRun, n_parts);

  for (guint i = 0; i < n_parts; i++)
    {
      runs[i] = *self;
      make_own (&runs[i], ac_index_get_game (self->names));
      if (ac_index_is_incomplete (self->names))
        ac_index_set_incomplete (runs[i].names);
    }
  ac_work_for_each (n_parts, run_part, &(Parts){ runs, func, user_data }, NULL, NULL);
  for (guint i = 0; i < n_parts; i++)
    {
      g_ptr_array_extend (self->found, runs[i].found, NULL, NULL);
      self->unchecked_kinds |= runs[i].unchecked_kinds | ac_index_get_unseen_kinds (runs[i].names);
      free_own (&runs[i]);
    }
}

/* A layer's first question makes its table. Left to the lumps, every thread would make it. */
static gboolean
start_layer (guint layer, gpointer names, GError **error)
{
  AcList *list = ac_index_get_layer (names, ac_index_count_layers (names) - 1 - layer);

  if (list->length > 0)
    ac_index_get_reader (names, list, 0);
  return TRUE;
}

typedef struct
{
  AcCheckRun *run;
  GArray *unread;
} Reading;

static gboolean
read_lump (guint position, gpointer user_data, GError **error)
{
  Reading *reading = user_data;
  AcCheckRun *run = reading->run;
  guint index = ac_selection_at (reading->unread, position);
  AcBlob *blob = run->list->entries[index]->blob;
  g_autoptr (GBytes) bytes = NULL;
  const AcReader *reader;

  run->facts[index] = ac_facts_get (blob, &bytes);
  if (bytes == NULL)
    return TRUE;

  /* Parsing now, while the bytes are at hand, also spreads it over the cores. */
  ac_index_get_mentions (run->names, run->list, index, bytes);
  reader = run->rules->guess_reader != NULL
               ? run->rules->guess_reader (run->list, index, run->facts[index])
               : NULL;
  if (reader != NULL)
    ac_reader_get (reader, blob, bytes);
  return TRUE;
}

static gboolean
gather_facts (AcCheckRun *run, GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) unread = ac_selection_new ();
  Reading reading = { run, unread };

  for (guint i = 0; i < run->list->length; i++)
    {
      run->facts[i] = ac_facts_peek (run->list->entries[i]->blob);
      if (run->facts[i] == NULL)
        g_array_append_val (unread, i);
    }
  ac_work_for_each (ac_index_count_layers (run->names), start_layer, run->names, NULL, NULL);
  return ac_work_for_each (unread->len, read_lump, &reading, cancellable, error)
         && ac_index_read (run->names, run->list, cancellable, error)
         && !g_cancellable_set_error_if_cancelled (cancellable, error);
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int
compare_findings (gconstpointer left, gconstpointer right)
{
  const AcFinding *a = *(AcFinding *const *) left, *b = *(AcFinding *const *) right;

  if (a->rule->severity != b->rule->severity)
    return COMPARE (b->rule->severity, a->rule->severity);
  if (a->rule != b->rule)
    return COMPARE (a->rule->order, b->rule->order);
  if (a->index != b->index)
    return COMPARE (a->index, b->index);
  return a->span.line != b->span.line ? COMPARE (a->span.line, b->span.line)
                                      : COMPARE (a->span.start, b->span.start);
}

static guint
hash_place (gconstpointer data)
{
  const AcFinding *finding = data;

  return g_str_hash (finding->path) + (finding->name != NULL ? g_str_hash (finding->name) : 0)
         + finding->span.line * 31 + finding->element.number;
}

static gboolean
is_same_place (gconstpointer left, gconstpointer right)
{
  const AcFinding *a = left, *b = right;

  return a->rule == b->rule && a->span.line == b->span.line && a->element.kind == b->element.kind
         && a->element.number == b->element.number && g_str_equal (a->path, b->path)
         && g_strcmp0 (a->name, b->name) == 0;
}

static gboolean
is_silenced (AcReport *self, const AcFinding *finding)
{
  return self->list != NULL && finding->span.line > 0 && finding->index != AC_NONE
         && ac_is_silenced (self->list->entries[finding->index]->blob, finding->rule->id,
                            finding->span.line);
}

/* Moves the run's findings into the report, chaining those of one rule, place and name. */
static void
collect_findings (AcReport *self, GPtrArray *found)
{
  g_autoptr (GHashTable) last_at_place = g_hash_table_new (hash_place, is_same_place);

  g_ptr_array_sort (found, compare_findings);
  for (guint i = 0; i < found->len; i++)
    {
      AcFinding *finding = found->pdata[i];
      AcFinding *last = g_hash_table_lookup (last_at_place, finding);

      if (is_silenced (self, finding))
        {
          finding_free (finding);
          continue;
        }
      g_hash_table_add (last_at_place, finding);
      if (last != NULL)
        {
          last->next = finding;
          continue;
        }
      g_ptr_array_add (self->findings, finding);
      self->n_errors += finding->rule->severity == AC_SEVERITY_ERROR;
      self->n_warnings += finding->rule->severity == AC_SEVERITY_WARNING;
      self->n_fixable += finding->fix != NULL;
    }
}

/* Takes over `better_name`. */
static AcReport *
report_new (AcCheckRun *run, char *better_name)
{
  AcReport *self = g_atomic_rc_box_new0 (AcReport);

  self->game = ac_index_get_game (run->names);
  self->list = run->list != NULL ? ac_list_ref (run->list) : NULL;
  self->findings = g_ptr_array_new_with_free_func (finding_free);
  self->better_name = better_name;
  self->modifier = run->list != NULL && run->rules->find_modifier != NULL
                       ? run->rules->find_modifier (run->list)
                       : AC_NONE;
  self->unchecked_kinds = ac_index_get_unseen_kinds (run->names) | run->unchecked_kinds;
  self->lacks_addon = ac_index_is_incomplete (run->names);
  collect_findings (self, run->found);
  return self;
}

AcReport *
ac_check (AcList *list, const AcCheckOptions *options, GCancellable *cancellable, GError **error)
{
  g_auto (AcCheckRun) run = run_start (list, list->length, options);
  char *better_name;

  if (!gather_facts (&run, cancellable, error))
    return NULL;

  better_name = ac_check_container (&run, list->source, NULL);
  ac_check_stored_lumps (&run);
  ac_check_requirements (&run);
  if (run.rules->check != NULL)
    run.rules->check (&run);
  ac_check_names (&run);
  return report_new (&run, better_name);
}

AcReport *
ac_check_unreadable (AcBlob *file, const GError *reason, const AcCheckOptions *options)
{
  g_auto (AcCheckRun) run = run_start (NULL, 0, options);

  return report_new (&run, ac_check_container (&run, file, reason));
}

AcReport *
ac_report_ref (AcReport *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
report_clear (gpointer data)
{
  AcReport *self = data;

  g_ptr_array_unref (self->findings);
  g_clear_pointer (&self->list, ac_list_unref);
  g_free (self->better_name);
}

void
ac_report_unref (AcReport *self)
{
  g_atomic_rc_box_release_full (self, report_clear);
}

GPtrArray *
ac_report_dup_for_lump (const AcReport *self, AcId id)
{
  GPtrArray *findings = g_ptr_array_new ();

  for (guint i = 0; i < self->findings->len; i++)
    for (AcFinding *finding = self->findings->pdata[i]; finding != NULL; finding = finding->next)
      if (finding->id == id)
        g_ptr_array_add (findings, finding);
  return findings;
}

gboolean
ac_game_has_lump_rules (const AcGame *game)
{
  return ac_game_get_rule_set (game)->check != NULL;
}

/* "textures, sounds and songs", or NULL. */
static char *
dup_unchecked_kinds (const AcReport *self)
{
  g_autoptr (GPtrArray) words = g_ptr_array_new_null_terminated (0, NULL, TRUE);
  g_autofree char *others = NULL;
  const char *last;

  for (AcNameKind kind = 0; kind < AC_N_NAME_KINDS; kind++)
    if (self->unchecked_kinds & AC_KIND_BIT (kind) && ac_name_kind_get_plural (kind) != NULL
        && !g_ptr_array_find (words, ac_name_kind_get_plural (kind), NULL))
      g_ptr_array_add (words, (gpointer) ac_name_kind_get_plural (kind));
  if (words->len <= 1)
    return words->len > 0 ? g_strdup (words->pdata[0]) : NULL;
  last = g_ptr_array_steal_index (words, words->len - 1);
  others = g_strjoinv (", ", (GStrv) words->pdata);
  return g_strdup_printf (_ ("%s and %s"), others, last);
}

char *
ac_report_dup_unchecked (const AcReport *self)
{
  g_autofree char *kinds = dup_unchecked_kinds (self);

  return kinds != NULL ? g_strdup_printf (
             _ ("Without the game’s own files, missing %s cannot be found"), kinds)
                       : NULL;
}

static char *
dup_counts (const AcReport *self)
{
  g_autofree char *errors = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u error", "%u errors", self->n_errors), self->n_errors);
  g_autofree char *warnings =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u warning", "%u warnings", self->n_warnings),
                       self->n_warnings);
  const char *game = _ (self->game->label);

  if (!ac_game_has_lump_rules (self->game))
    return self->n_errors > 0 ? g_strdup_printf (_ ("Damaged: %s"), errors)
                              : g_strdup (_ ("No damage found"));
  if (self->n_errors > 0 && self->n_warnings > 0)
    return g_strdup_printf (_ ("%s and %s in %s"), errors, warnings, game);
  if (self->n_errors > 0)
    return g_strdup_printf (_ ("%s in %s"), errors, game);
  if (self->n_warnings > 0)
    return g_strdup_printf (_ ("Loads in %s, %s"), game, warnings);
  return g_strdup_printf (_ ("Loads in %s"), game);
}

char *
ac_report_dup_verdict (const AcReport *self)
{
  g_autofree char *counts = dup_counts (self);
  g_autofree char *kinds = self->lacks_addon ? g_strdup (_ ("names")) : dup_unchecked_kinds (self);

  return kinds != NULL ? g_strdup_printf (_ ("%s; %s not checked"), counts, kinds)
                       : g_steal_pointer (&counts);
}

char *
ac_report_dup_modifies (const AcReport *self)
{
  g_autofree char *name = NULL;

  if (ac_game_get_rule_set (self->game)->find_modifier == NULL || self->list == NULL)
    return NULL;
  if (self->modifier == AC_NONE)
    return g_strdup (_ ("Does not modify the game, so saving stays on"));
  name = ac_name_to_display (self->list->entries[self->modifier]->name);
  return g_strdup_printf (_ ("Modifies the game, because of %s"), name);
}
