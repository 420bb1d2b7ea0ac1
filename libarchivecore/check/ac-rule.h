/* A rule is defined beside the code that reports it, and listed by each game that has it.
 * docs/rules.md is generated from those lists. */
#pragma once

#include "game/ac-game.h"

typedef enum
{
  AC_SEVERITY_WARNING, /* may be harmless */
  AC_SEVERITY_ERROR, /* the game refuses the file, quits, crashes, or drops what is meant to load */
} AcSeverity;

/* The manual's headings. */
enum
{
  AC_ABOUT_FILE = 0,
  AC_ABOUT_STORAGE = 1000,
  AC_ABOUT_PLACES = 2000,
  AC_ABOUT_SCRIPTS = 3000,
  AC_ABOUT_SPRITES = 4000,
  AC_ABOUT_SKINS = 5000,
  AC_ABOUT_PICTURES = 6000,
  AC_ABOUT_SOUND = 7000,
  AC_ABOUT_MAPS = 8000,
};

/* A rule that is an error in one case and a warning in another is two of these with one id. */
typedef struct
{
  const char *id; /* one that starts with "netgame-" is reported only at the user's choice */
  AcSeverity severity;
  /* A heading, plus its place there. Faults that hide or cause others come first, and those about
   * what names mean from 200 on. */
  guint order;
  const char *title;     /* untranslated, as is the next */
  const char *fix_label; /* NULL if no finding of the rule has a safe fix */
  const char *condition; /* Markdown, for the manual */
} AcRule;

#define AC_RULE(id, severity, order, title, fix_label, condition)             \
  {                                                                           \
    id, AC_SEVERITY_##severity, AC_ABOUT_##order, title, fix_label, condition \
  }

/* Its fix is no edit: see AcReport.better_name. */
extern const AcRule ac_rule_file_type_mismatch;

/* The set of the rules that apply to a game. */
GHashTable *ac_game_dup_rules (const AcGame *game);
/* The rules of all games, in order. */
GPtrArray *ac_rules_dup_all (void);
/* NULL for an unknown id. */
const AcRule *ac_rule_find (const char *id);
const char *ac_rule_get_title (const AcRule *self);
const char *ac_rule_get_fix_label (const AcRule *self);
/* "error" or "warning", never translated. */
const char *ac_severity_get_id (AcSeverity severity);
/* The manual's page of rules, as Markdown. */
char *ac_rules_dup_manual (void);
