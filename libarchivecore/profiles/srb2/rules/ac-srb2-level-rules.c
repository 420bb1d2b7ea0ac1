/* What is inside a map that the game can open, against its header and the whole stack. */
#include "check/ac-check-names.h"
#include "game/ac-maps.h"
#include "play/ac-node-builder.h"
#include "profiles/srb2/ac-srb2-headers.h"
#include "profiles/srb2/maps/ac-srb2-map.h"
#include "profiles/srb2/rules/ac-srb2-rules.h"

/* The one that the game's own files put behind the title screen. */
#define USUAL_TITLE_MAP 99

static const AcRule rule_unloadable = {
  "map-unloadable",
  AC_SEVERITY_ERROR,
  AC_ABOUT_MAPS + 200,
  N_ ("Map that stops the game"),
  NULL,
  "A line lacks the back side, flags, speed or slope vertices that its type needs, or TEXTMAP is cut "
  "short or lacks a field that has no default."
};
static const AcRule rule_stale_nodes = {
  "map-stale-nodes",   AC_SEVERITY_ERROR,
  AC_ABOUT_MAPS + 210, N_ ("Nodes of another map"),
  N_ ("Build Nodes"),  "A map's nodes name vertices, lines or sides that it does not have."
};
const AcRule ac_rule_map_no_header = {
  "map-no-header",
  AC_SEVERITY_WARNING,
  AC_ABOUT_MAPS + 220,
  N_ ("Map without a level header"),
  NULL,
  "No `Level` block, here or in the game, has the map's number, or in Ring Racers its name."
};
const AcRule ac_rule_map_no_start = {
  "map-no-start",
  AC_SEVERITY_WARNING,
  AC_ABOUT_MAPS + 230,
  N_ ("Missing player start"),
  NULL,
  "A map has no start, or none for a type of game that its header lists."
};
static const AcRule rule_bad_index = {
  "map-bad-index",
  AC_SEVERITY_WARNING,
  AC_ABOUT_MAPS + 240,
  N_ ("Broken map record"),
  NULL,
  "A line or side names a vertex, side or sector past the last."
};
static const AcRule rule_unknown_texture = {
  "map-unknown-texture",
  AC_SEVERITY_WARNING,
  AC_ABOUT_MAPS + 250,
  N_ ("Missing texture in a map"),
  NULL,
  "A wall, floor or sky that players can see has a texture or flat that is nowhere."
};
static const AcRule rule_unknown_thing = { "map-unknown-thing",
                                           AC_SEVERITY_WARNING,
                                           AC_ABOUT_MAPS + 260,
                                           N_ ("Unknown thing type"),
                                           NULL,
                                           "A thing's type belongs to no object." };
static const AcRule rule_unknown_name = {
  "map-unknown-name",
  AC_SEVERITY_WARNING,
  AC_ABOUT_MAPS + 270,
  N_ ("Unknown name in a map"),
  NULL,
  "A line or thing names a sound, song, object, state, colour, hook, script or map that is nowhere, "
  "or does not write it in capitals."
};
static const AcRule rule_special = {
  "map-special",
  AC_SEVERITY_WARNING,
  AC_ABOUT_MAPS + 280,
  N_ ("Mistake in a line or thing"),
  NULL,
  "The game complains of a line or thing as it loads the map, as of a FOF that is upside down."
};
static const AcRule rule_deprecated = {
  "map-deprecated",
  AC_SEVERITY_WARNING,
  AC_ABOUT_MAPS + 290,
  N_ ("Deprecated sector type"),
  NULL,
  "A sector of a binary map has a type that the game warns of."
};
static const AcRule rule_udmf = {
  "map-udmf",
  AC_SEVERITY_WARNING,
  AC_ABOUT_MAPS + 300,
  N_ ("TEXTMAP for another game"),
  NULL,
  "A TEXTMAP has another namespace than the game's own, or a word that the game skips."
};

const AcRule *const ac_srb2_level_rules[] = {
  &rule_unloadable,      &rule_stale_nodes,  &ac_rule_map_no_header,
  &ac_rule_map_no_start, &rule_bad_index,    &rule_unknown_texture,
  &rule_unknown_thing,   &rule_unknown_name, &rule_special,
  &rule_deprecated,      &rule_udmf,         NULL
};

const AcMention *
ac_srb2_find_things (const AcMentions *found, const char *type)
{
  /* A map's things are its last mentions. */
  for (guint i = found->mentions->len; i-- > 0 && ac_mention_at (found, i)->kind != AC_NAME_FLAT;)
    if (ac_mention_at (found, i)->kind == AC_NAME_THING
        && g_str_equal (ac_mention_at (found, i)->name, type))
      return ac_mention_at (found, i);
  return NULL;
}

gboolean
ac_srb2_lists_level_type (AcSrb2Header header, const char *words)
{
  const char *value = ac_srb2_header_get (header, "TypeOfLevel");

  for (const char *type = value; type != NULL;)
    {
      gsize length = strcspn (type, ",");

      for (const char *comma = words; comma[1] != '\0'; comma = strchr (comma + 1, ','))
        if (g_ascii_strncasecmp (comma + 1, type, length) == 0 && comma[length + 1] == ',')
          return TRUE;
      type = type[length] == ',' ? type + length + 1 : NULL;
    }
  return FALSE;
}

static void
check_starts (AcSrb2Check *self, guint index, const AcMentions *found, AcSrb2Header header)
{
  static const struct
  {
    const char *thing, *types, *message;
  } starts[] = {
    /* Without this one, the game counts none of the starts 2 to 32. */
    { "1", ",SOLO,SP,SINGLEPLAYER,SINGLE,COOP,CO-OP,COMPETITION,RACE,",
      N_ ("The header lists this map for playing alone, Co-op or racing, but it has no start for player 1, and the game warns of that. Add a thing of type 1.") },
    { "33", ",BATTLE,",
      N_ ("The header lists this map for Battle, but it has no Battle start, and the game warns of that. Add things of type 33.") },
    { "33", ",MATCH,TAG,",
      N_ ("The header lists this map for Match or Tag, but it has no Match start, and the game warns of that. Add things of type 33.") },
    { "34", ",CTF,",
      N_ ("The header lists this map for CTF, but it has no start for the red team, and the game warns of that. Add things of type 34.") },
    { "35", ",CTF,",
      N_ ("The header lists this map for CTF, but it has no start for the blue team, and the game warns of that. Add things of type 35.") },
  };
  gboolean has[G_N_ELEMENTS (starts)], has_any = FALSE;
  AcCheckRun *run = self->run;

  for (guint i = 0; i < G_N_ELEMENTS (starts); i++)
    has_any |= has[i] = ac_srb2_find_things (found, starts[i].thing) != NULL;
  if (!has_any)
    ac_check_add (
        run, &ac_rule_map_no_start, index,
        _ ("This map has no start for player 1, so the game prints an error and puts the player at its first thing. Add a thing of type 1."));
  for (guint i = 0; has_any && i < G_N_ELEMENTS (starts); i++)
    if (!has[i] && ac_srb2_lists_level_type (header, starts[i].types)
        && (self->is_kart || !g_str_equal (starts[i].types, ",BATTLE,")))
      ac_check_add (run, &ac_rule_map_no_start, index, "%s", _ (starts[i].message));
}

static void
check_team_flags (AcCheckRun *run, guint index, const AcMentions *found, AcSrb2Header header)
{
  static const char *const flags[] = { "310", "311" };

  for (guint i = 0; i < G_N_ELEMENTS (flags) && ac_srb2_lists_level_type (header, ",CTF,"); i++)
    {
      const AcMention *things = ac_srb2_find_things (found, flags[i]);

      if (things != NULL && things->count > 1)
        ac_check_add_mention (
            run, &rule_special, index, things,
            _ ("This map has more than one team flag of type %s. In CTF the game prints an error and keeps the first."),
            NULL);
    }
}

/* Without the game's own headers, the index is asked so that the verdict tells of their lack. */
static void
check_header (AcCheckRun *run, guint index, const char *name)
{
  AcAnswer answer = ac_index_knows (run->names, AC_NAME_HEADER, name);

  if (answer == AC_ANSWER_NO
      || (answer != AC_ANSWER_YES
          && ac_srb2_find_header (run->options->game, run->options->base, "MAP01").block != NULL))
    ac_check_add_mention (
        run, &ac_rule_map_no_header, index, &(AcMention){ name },
        _ ("%s has no level header, so it has no name, is in no menu and finds no song. Add a Level block to a SOC."),
        NULL);
}

static void
check_own_script (AcCheckRun *run, guint index, const AcMention *mention, const char *map)
{
  AcMention use = *mention;
  char name[9];

  ac_srb2_name_script (mention->name, map, name);
  use.name = name;
  if (ac_index_knows (run->names, AC_NAME_LUMP, name) == AC_ANSWER_NO)
    ac_check_add_mention (run, &rule_unknown_name, index, &use,
                          _ ("There is no lump “%s” for this line to run, so it does nothing."),
                          NULL);
}

const AcMentions *
ac_srb2_check_level_names (AcSrb2Check *self, guint index, const char *name)
{
  AcCheckRun *run = self->run;
  const AcMentions *found = ac_srb2_find_map_reader (self->list, index) != NULL
                                ? ac_index_get_mentions (run->names, self->list, index, NULL)
                                : NULL;
  guint n_before = run->found->len;

  if (found == NULL)
    return NULL;
  ac_check_add_remarks (run, index, found);
  for (guint i = n_before; i < run->found->len; i++)
    if (((AcFinding *) run->found->pdata[i])->rule == &rule_stale_nodes)
      ((AcFinding *) run->found->pdata[i])->fix = ac_nodes_find_fix (self->run, index);
  for (guint i = 0; i < found->mentions->len; i++)
    if (g_str_has_prefix (ac_mention_at (found, i)->name, AC_SRB2_OWN_SCRIPT))
      check_own_script (run, index, ac_mention_at (found, i), name);
    else
      ac_check_use (run, index, ac_mention_at (found, i));

  return found;
}

void
ac_srb2_check_level (AcSrb2Check *self, guint index)
{
  AcCheckRun *run = self->run;
  guint number = ac_map_number (self->names[index].short_name);
  const char *title_map = ac_srb2_find_main_setting (self->game, run->stack, "TitleMap");
  const AcMentions *found;
  AcSrb2Header header;
  char name[9];

  ac_map_number_to_name (number, name);
  header = ac_srb2_find_header (self->game, run->stack, name);
  found = ac_srb2_check_level_names (self, index, name);
  /* The map behind the title screen has no player, and no use for a header. */
  if (found == NULL
      || number == (title_map != NULL ? ac_maps_parse_number (title_map) : USUAL_TITLE_MAP))
    return;
  if (header.block == NULL)
    check_header (run, index, name);
  if (found->mentions->len > 0)
    check_starts (self, index, found, header);
  check_team_flags (run, index, found, header);
}
