/* The names in scripts, against all that the stack defines. Add-ons lean on each other, test for
 * names and build them, so an unknown name is let pass wherever one of those may explain it, unless
 * it is a slip away from a name that exists. */
#include "check/ac-check-names.h"
#include "profiles/srb2/ac-srb2-constants.h"
#include "profiles/srb2/ac-srb2-index.h"
#include "profiles/srb2/lua/ac-srb2-lua.h"

static const AcRule rule_stops_loading = AC_RULE (
    "lua-stops-loading", ERROR, SCRIPTS + 300, N_ ("Script that stops while loading"), NULL,
    "One of the mistakes below lies outside every function and condition, and raises an error there, so the rest of the script never runs.");
static const AcRule rule_unknown_name = AC_RULE (
    "lua-unknown-name", WARNING, SCRIPTS + 305, N_ ("Unknown name in a script"), NULL,
    "A name is neither a local, built in, freeslotted nor set with `rawset(_G, …)`, or is used before it is declared.");
static const AcRule rule_global_assigned = AC_RULE (
    "lua-global-assigned", WARNING, SCRIPTS + 310, N_ ("Variable without “local”"), NULL,
    "A script assigns to a name that does not exist. Only actions, named `A_…`, may be made that way.");
static const AcRule rule_read_only = AC_RULE (
    "lua-read-only", WARNING, SCRIPTS + 315, N_ ("Value that can only be read"), NULL,
    "A script assigns to a variable such as `leveltime`, or a field such as an object's `x`.");
static const AcRule rule_unknown_hook = AC_RULE (
    "lua-unknown-hook", WARNING, SCRIPTS + 320, N_ ("Unknown hook"), NULL,
    "`addHook` is given no hook's name, or a `LinedefExecute` hook has no name of its own.");
static const AcRule rule_unknown_choice = AC_RULE (
    "lua-unknown-choice", WARNING, SCRIPTS + 325, N_ ("Word that a function does not take"), NULL,
    "A function that takes one of a few words, as `hud.disable` does, is given another.");
static const AcRule rule_unknown_field = AC_RULE (
    "lua-unknown-field", WARNING, SCRIPTS + 330, N_ ("Unknown field"), NULL,
    "A state, object, sound or colour has a key that the game ignores, or a value of a known type is asked for a field that it lacks.");
static const AcRule rule_wrong_place = AC_RULE (
    "lua-wrong-place", WARNING, SCRIPTS + 335, N_ ("Call in the wrong place"), NULL,
    "A hook calls what works only while loading, a HUD hook changes the game, or a loading script calls what needs a level.");
static const AcRule rule_deprecated =
    AC_RULE ("lua-deprecated", WARNING, SCRIPTS + 340, N_ ("Deprecated call"), NULL,
             "A script uses something that the game warns of and will drop.");
static const AcRule rule_forbidden = AC_RULE (
    "lua-forbidden", WARNING, SCRIPTS + 345, N_ ("Command that scripts may not run"), NULL,
    "A script sends the console a command such as `bind`, or sets a variable such as `fov`.");
static const AcRule rule_local_value = AC_RULE (
    "netgame-local-value", WARNING, SCRIPTS + 350, N_ ("Game logic that differs between players"),
    NULL, "Only with `--netgame`. A value such as `consoleplayer` decides a change to the game.");
static const AcRule rule_unsent_variable = AC_RULE (
    "netgame-unsent-variable", WARNING, SCRIPTS + 355, N_ ("Variable that joining players lack"),
    NULL,
    "Only with `--netgame`. Game logic keeps something in a variable that no `NetVars` hook sends.");

const AcRule *const ac_srb2_lua_rules[] = { &rule_stops_loading,
                                            &rule_unknown_name,
                                            &rule_global_assigned,
                                            &rule_read_only,
                                            &rule_unknown_hook,
                                            &rule_unknown_choice,
                                            &rule_unknown_field,
                                            &rule_wrong_place,
                                            &rule_deprecated,
                                            &rule_forbidden,
                                            &rule_local_value,
                                            &rule_unsent_variable,
                                            NULL };

/* Shorter names lie a slip away from unrelated ones too often to overrule an excuse. */
#define SHORTEST_UNTYPED_FIELD 6

typedef struct
{
  AcCheckRun *run;
  AcList *list;
  AcIndex *names;
  const AcScripts *scripts;
  GHashTable *nearest; /* an unknown name -> AcNearest */
  /* When each mention happens while loading, counted from 1; absent where that is not known. */
  GHashTable *times;
  guint8 *has_run;      /* for each entry */
  GHashTable *assigned; /* the unknown globals that have been */
  guint index;
  gsize guarded_until; /* in that script, by a test for something that is not here */
} Check;

static void
offer_table (AcNearest *nearest, const char *name)
{
  const AcTerms *table = ac_vocabulary_get (&ac_srb2_vocabulary, name);

  for (guint i = 0; table != NULL && i < table->length; i++)
    ac_nearest_offer (nearest, table->terms[i].name);
}

static AcNearest
find_nearest (Check *self, const AcMention *use)
{
  static const char *const tables[] = { "_G",    "constant", "action",  "object", "state",
                                        "sound", "sprite",   "sprite2", "colour" };
  static const AcNameKind kinds[] = { AC_NAME_GLOBAL, AC_NAME_OBJECT, AC_NAME_STATE,
                                      AC_NAME_SOUND,  AC_NAME_SPRITE, AC_NAME_COLOUR };
  AcNearest *nearest = g_hash_table_lookup (self->nearest, use->name);

  if (nearest == NULL)
    {
      nearest = g_new (AcNearest, 1);
      *nearest = AC_NEAREST (use->name);
      for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
        ac_index_offer_names (self->names, kinds[i], nearest);
      for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
        offer_table (nearest, tables[i]);
      g_hash_table_insert (self->nearest, (gpointer) use->name, nearest);
    }
  return *nearest;
}

/* Lua tells capitals from small letters, but for actions and the tail of an animation's name. */
static const AcPlace *
find_definition (Check *self, const AcMention *use)
{
  char folded[AC_SRB2_MAX_CONSTANT];
  gboolean is_sprite2 = g_str_has_prefix (use->name, "SPR2_");
  const AcPlace *place;

  ac_srb2_fold_slot (use->name, folded);
  if (is_sprite2 && strlen (folded) == strlen ("SPR2_RUN"))
    g_strlcat (folded, "_", sizeof folded);
  place = ac_index_find (self->names, ac_srb2_get_constant_kind (use->name), AC_ROLE_DEFINES,
                         is_sprite2 ? folded : use->name);
  while (place != NULL && !is_sprite2 && !g_str_has_prefix (use->name, "A_")
         && !g_str_equal (place->mention->name, use->name))
    place = place->next;
  return place;
}

static gboolean
is_word (Check *self, const char *word)
{
  return ac_index_find (self->names, AC_NAME_ANY, AC_ROLE_MAY_USE, word) != NULL
         || ac_index_find (self->names, AC_NAME_FIELD, AC_ROLE_DEFINES, word) != NULL;
}

/* How many bytes of the name a script is known to build it from; or -1. */
static int
measure_built (Check *self, const char *name)
{
  AcNameKind kind = ac_srb2_get_constant_kind (name);
  int length = ac_index_measure_built (self->names, kind, AC_ROLE_MAY_DEFINE, name);

  if (length > 0)
    return length;
  if (ac_index_find (self->names, AC_NAME_GLOBAL, AC_ROLE_MAY_DEFINE, "*") == NULL)
    return ac_index_find (self->names, AC_NAME_GLOBAL, AC_ROLE_MAY_DEFINE, "**") != NULL ? 0 : -1;

  /* A script sets globals by names from a table, whole or as prefix and tail. */
  if (is_word (self, name))
    return (int) strlen (name);
  for (const char *bar = strchr (name, '_'); bar != NULL; bar = strchr (bar + 1, '_'))
    {
      g_autofree char *head = g_strndup (name, bar - name + 1);

      if (is_word (self, head) || is_word (self, bar + 1))
        return (int) strlen (is_word (self, bar + 1) ? name : head);
    }
  return ac_index_find (self->names, AC_NAME_GLOBAL, AC_ROLE_MAY_DEFINE, "**") != NULL ? 0 : -1;
}

static guint
get_time (Check *self, const AcMention *mention)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->times, mention));
}

/* Whether every definition certainly runs after this use does. */
static gboolean
comes_too_late (Check *self, const AcMention *use, const AcPlace *place)
{
  guint time = get_time (self, use);

  if (place
      != ac_index_find_in (self->names, self->list, place->mention->kind, AC_ROLE_DEFINES,
                           place->mention->name))
    return FALSE;
  for (; place != NULL; place = place->next)
    {
      const AcMention *other = place->mention;
      guint live = self->scripts->live_of[place->index];

      if (live != AC_NONE && live >= self->scripts->first_soc)
        continue;
      if (!(other->flags & AC_MENTION_AT_LOAD)
          || (place->index == self->index ? other < use
                                          : time == 0 || get_time (self, other) < time))
        return FALSE;
    }
  return TRUE;
}

static void
report (Check *self, const AcMention *use, const char *message, const char *suggestion)
{
  guint stops = AC_MENTION_ALWAYS | AC_MENTION_NEEDED;

  ac_check_add_mention (self->run,
                        (use->flags & stops) == stops && use->role == AC_ROLE_USES
                            ? &rule_stops_loading
                        : use->flags & AC_MENTION_ASSIGNED ? &rule_global_assigned
                                                           : &rule_unknown_name,
                        self->index, use, message, suggestion);
}

static const char *
explain_unknown (const AcMention *use, AcNearest nearest)
{
  static const char *const libraries[] = {
    "math", "debug", "require", "loadstring", "package", NULL
  };
  gboolean stops = use->flags & AC_MENTION_NEEDED;

  if (use->flags & AC_MENTION_ASSIGNED)
    return _ (
        "The game allows no new globals, so the script stops where it assigns “%s”. Write “local”, or share it with rawset(_G, …).");
  if (use->hint != NULL && g_str_equal (use->hint, use->name))
    return _ ("The local “%s” is declared later or in another block, so here it is nil.");
  if (g_strv_contains (libraries, use->name))
    return _ (
        "The game’s Lua has no “%s”, so the script stops here. Its min, max, abs, sin and cos are globals.");
  if (ac_srb2_has_slot_prefix (use->name) && !ac_nearest_is_sure (&nearest))
    return stops ? _ ("“%s” is not built in and has no freeslot, so the script stops here.")
                 : _ ("“%s” is not built in and has no freeslot, so it is nil.");
  return stops ? _ ("Nothing defines “%s”, so the script stops here.")
               : _ ("Nothing defines “%s”, so it is nil.");
}

/* Where a script assigns a global that it may not, that is the one mistake. */
static gboolean
is_assigned_before (Check *self, const AcMention *use)
{
  if (!(use->flags & AC_MENTION_ASSIGNED))
    return g_hash_table_contains (self->assigned, use->name);
  g_hash_table_add (self->assigned, (gpointer) use->name);
  return FALSE;
}

static void
check_unknown (Check *self, const AcMention *use)
{
  int built = measure_built (self, use->name);
  gboolean is_excused =
      built >= 0 || use->role != AC_ROLE_USES || use->span.start < self->guarded_until
      || ac_index_find_in (self->names, self->list, use->kind, AC_ROLE_TESTS, use->name) != NULL;
  AcNearest nearest;

  if (built == (int) strlen (use->name) || is_assigned_before (self, use))
    return;
  nearest = find_nearest (self, use);
  /* Names that are built in a series differ by a letter on purpose. */
  if (is_excused
      && (!ac_nearest_is_sure (&nearest)
          || (built > 0 && nearest.slip == AC_SLIP_LETTER
              && built > strchr (use->name, '_') - use->name + 1)))
    return;
  if (use->hint != NULL && !is_excused)
    ac_nearest_offer (&nearest, use->hint);
  report (self, use, explain_unknown (use, nearest),
          (use->hint != NULL && g_str_equal (use->hint, use->name))
                  || (use->flags & AC_MENTION_ASSIGNED && nearest.slip == AC_SLIP_FAR)
              ? NULL
              : nearest.name);
}

static void
check_global (Check *self, const AcMention *use)
{
  const AcPlace *place = find_definition (self, use);

  if (place == NULL)
    {
      check_unknown (self, use);
      if (use->role == AC_ROLE_TESTS)
        self->guarded_until = MAX (self->guarded_until, use->count);
    }
  else if (use->role == AC_ROLE_USES && use->flags & AC_MENTION_AT_LOAD
           && (use->flags & AC_MENTION_ALWAYS || use->kind != AC_NAME_GLOBAL)
           && use->span.start >= self->guarded_until && comes_too_late (self, use, place)
           && measure_built (self, use->name) < 0)
    report (
        self, use,
        self->scripts->live_of[place->index] >= self->scripts->first_soc
                && self->scripts->live_of[place->index] != AC_NONE
            ? _ (
                "Only SOC declares “%s”, and the game reads SOC after all Lua. Use the name inside a hook, or freeslot it in Lua.")
        : place->index == self->index
            ? _ (
                "“%s” is declared further down, so here it does not exist yet. Move its declaration up.")
            : _ (
                "“%s” is declared in a script that runs later, so here it does not exist yet. Change their order."),
        NULL);
}

static void
check_field (Check *self, const AcMention *use)
{
  static const char *const usual[] = { "mobj_t", "player_t", "drawer" };
  AcNearest nearest = AC_NEAREST (use->name);

  if (use->role == AC_ROLE_TESTS && !is_word (self, use->name) && !ac_srb2_is_field (use->name))
    self->guarded_until = MAX (self->guarded_until, use->count);
  if (use->role != AC_ROLE_USES || (use->hint == NULL && nearest.length < SHORTEST_UNTYPED_FIELD))
    return;

  if (use->hint != NULL)
    offer_table (&nearest, use->hint);
  for (guint i = 0; use->hint == NULL && !ac_srb2_is_field (use->name) && i < G_N_ELEMENTS (usual);
       i++)
    offer_table (&nearest, usual[i]);
  if (use->flags & AC_MENTION_CERTAIN
          ? (use->span.start >= self->guarded_until && !is_word (self, use->name)
             && ac_index_find (self->names, AC_NAME_FIELD, AC_ROLE_TESTS, use->name) == NULL)
                || ac_nearest_is_sure (&nearest)
          : (nearest.slip == AC_SLIP_SWAP || (nearest.slip == AC_SLIP_CASE && use->hint != NULL))
                && ac_nearest_is_sure (&nearest) && !ac_srb2_is_field (use->name))
    {
      const AcPlace *own = ac_index_find (self->names, AC_NAME_FIELD, AC_ROLE_DEFINES, use->name);

      while (own != NULL && !g_str_equal (own->mention->name, use->name))
        own = own->next;
      if (own == NULL || (use->flags & AC_MENTION_CERTAIN && g_str_has_suffix (use->hint, "_t")))
        ac_check_add_mention (self->run, &rule_unknown_field, self->index, use,
                              _ ("The game gives this value no field “%s”, and no script does."),
                              nearest.name);
    }
}

static void
check_mention (Check *self, const AcMention *mention)
{
  if (mention->role == AC_ROLE_DEFINES && mention->kind == AC_NAME_SOUND
      && ac_index_has_lump (self->names, AC_NAME_SOUND, mention->name) == AC_ANSWER_NO)
    ac_check_add_mention (
        self->run, &ac_srb2_rule_sound_missing, self->index, mention,
        _ ("No lump is there for the sound “%s”, so the game plays the thok sound instead."), NULL);
  if (mention->role == AC_ROLE_DEFINES || mention->role == AC_ROLE_MAY_DEFINE)
    return;

  if (mention->kind == AC_NAME_FIELD)
    check_field (self, mention);
  else if (mention->kind == ac_srb2_get_constant_kind (mention->name)
           || mention->kind == AC_NAME_GLOBAL)
    {
      if (strchr (mention->name, '*') != NULL)
        self->guarded_until = MAX (self->guarded_until, mention->count);
      else if (ac_srb2_find_global (mention->name) == NULL)
        check_global (self, mention);
    }
  else if (mention->role == AC_ROLE_TESTS
           && ac_index_knows (self->names, mention->kind, mention->name) != AC_ANSWER_YES)
    self->guarded_until = MAX (self->guarded_until, mention->count);
  else if (mention->if_missing != NULL && mention->span.start >= self->guarded_until
           && ac_index_find_in (self->names, self->list, mention->kind, AC_ROLE_TESTS,
                                mention->name)
                  == NULL)
    ac_check_use (self->run, self->index, mention);
}

/* Follows the scripts as far as their order is certain: through dofile outside every function. */
static void
run_script (Check *self, guint index, guint depth)
{
  const AcMentions *found;

  if (index == AC_NONE || self->has_run[index] || depth > AC_LUA_MAX_DEPTH)
    return;
  self->has_run[index] = TRUE;
  found = ac_index_get_mentions (self->names, self->list, index, NULL);
  for (guint i = 0; found != NULL && i < found->mentions->len; i++)
    {
      const AcMention *mention = ac_mention_at (found, i);

      if (!(mention->flags & AC_MENTION_AT_LOAD) || mention->kind == AC_NAME_ANY
          || mention->kind == AC_NAME_FIELD)
        continue;
      g_hash_table_insert (self->times, (gpointer) mention,
                           GUINT_TO_POINTER (g_hash_table_size (self->times) + 1));
      if (mention->kind == AC_NAME_SCRIPT && mention->role == AC_ROLE_USES)
        run_script (self, ac_scripts_find_dofile (self->scripts, mention->name, NULL), depth + 1);
    }
}

static void
check_script (Check *self, guint index)
{
  const AcMentions *found = ac_index_get_mentions (self->names, self->list, index, NULL);

  if (found == NULL)
    return;
  self->index = index;
  self->guarded_until = ac_index_is_incomplete (self->names) ? G_MAXSIZE : 0;
  for (guint i = 0; i < found->mentions->len; i++)
    check_mention (self, ac_mention_at (found, i));
  ac_check_add_remarks (self->run, index, found);
}

void
ac_srb2_check_lua (AcCheckRun *run, const AcScripts *scripts)
{
  g_autoptr (GHashTable) nearest = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  g_autoptr (GHashTable) times = g_hash_table_new (NULL, NULL);
  g_autofree guint8 *has_run = g_malloc0 (run->list->length + 1);
  g_autoptr (GHashTable) assigned = g_hash_table_new (g_str_hash, g_str_equal);
  Check self = { run, run->list, run->names, scripts, nearest, times, has_run, assigned };

  for (guint i = 0; i < scripts->n_started_lua; i++)
    run_script (&self, ac_script_at (scripts, i)->index, 0);
  for (guint i = 0; i < scripts->first_soc; i++)
    {
      const AcScript *script = ac_script_at (scripts, i);

      if (script->lua != NULL && script->lua->error.message == NULL)
        check_script (&self, script->index);
    }
}
