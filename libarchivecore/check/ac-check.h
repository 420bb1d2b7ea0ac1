/* What the game will refuse, ignore or crash on, and the edits that put it right. Everything here
 * blocks, and is usable from any thread. A check reads each lump once and leaves what it learnt on
 * the blob, so checking an edited list reads only what is new. */
#pragma once

#include "check/ac-rule.h"
#include "game/ac-game.h"
#include "index/ac-mention.h"

typedef struct AcFinding AcFinding;
typedef struct AcFix AcFix;
typedef gboolean (*AcFixFunc) (AcFix *fix, const AcFinding *finding, GError **error);

struct AcFinding
{
  const AcRule *rule;
  guint index;       /* AC_NONE for the archive as a whole */
  AcId id;           /* 0 for the archive */
  const char *path;  /* the stored name; "" for the archive */
  char *message;     /* translated UTF-8: what the game will do, and what to change */
  AcSpan span;       /* where in the lump's text; its line is 0 if nowhere in particular */
  AcElement element; /* where in a map */
  char *name;        /* the offending name as the archive has it, or NULL */
  char *suggestion;  /* what was probably meant, or NULL. A guess, so no fix takes it */
  gboolean respells; /* the suggestion stands for `name`, which the text may write shorter */
  AcFinding *next;   /* a further finding of this rule at this place, or NULL */

  AcFixFunc fix; /* NULL if there is no safe fix */
  guint detail;  /* for the fix */
};

typedef struct
{
  const AcGame *game;
  const char *file_name; /* the game picks its loader by the extension; may be NULL */
  AcStack *base;         /* what lies under the archive; may be NULL */
  gboolean for_netgames; /* also look for what makes players' games drift apart */
  gboolean only_damage;  /* the game is a mere guess, so its rules do not apply */
} AcCheckOptions;

/* Immutable. */
typedef struct
{
  const AcGame *game;
  AcList *list; /* NULL if the entries could not be listed */
  /* AcFinding, one for each rule, place and name: errors first, then by rule, then in stored order.
   */
  GPtrArray *findings;
  guint n_errors;
  guint n_warnings;
  guint n_fixable;
  /* The file name that the game needs, if the extension is wrong. Changing it is the one fix that
   * is no edit, so ac_fix() leaves it to the caller. */
  char *better_name;
  /* SRB2: the first lump that makes the add-on count as modifying the game, or AC_NONE. */
  guint modifier;
  /* The kinds of name that could not be looked up without the game's files, as AC_KIND_BIT. */
  guint32 unchecked_kinds;
  gboolean lacks_addon; /* one that it needs was not found, so no name could be called missing */
} AcReport;

/* Fails only if cancelled. A folder's list is checked as the PK3 that it packs into. */
AcReport *ac_check (AcList *list, const AcCheckOptions *options, GCancellable *cancellable,
                    GError **error);
/* The report for a file whose entries cannot be listed, for the reason given. */
AcReport *ac_check_unreadable (AcBlob *file, const GError *reason, const AcCheckOptions *options);

AcReport *ac_report_ref (AcReport *self);
void ac_report_unref (AcReport *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcReport, ac_report_unref)

#define ac_report_at(self, i) ((const AcFinding *) g_ptr_array_index ((self)->findings, (i)))
/* Every finding on one lump, those chained by `next` too. The findings are lent. */
GPtrArray *ac_report_dup_for_lump (const AcReport *self, AcId id);
/* Whether the checker knows what the game does with lumps, and not just whether they can be read.
 */
gboolean ac_game_has_lump_rules (const AcGame *game);
/* "Loads in SRB2, 1 warning; songs not checked". */
char *ac_report_dup_verdict (const AcReport *self);
/* A sentence on what was not checked for want of the game's files; or NULL. */
char *ac_report_dup_unchecked (const AcReport *self);
/* Whether the add-on counts as modifying the game, and by which lump; NULL if not for SRB2. */
char *ac_report_dup_modifies (const AcReport *self);

/* Whether it has a suggestion, and a place in a text to put it. */
gboolean ac_finding_can_take_suggestion (const AcFinding *self);
/* What to write in place of the finding's span in `text`, which is its lump's; or NULL. */
char *ac_finding_dup_replacement (const AcFinding *self, GBytes *text);
/* `list` with that written. It may be newer than the report's, but fails with AC_ERROR_CHANGED if
 * the lump is. Only ever at the user's word for that one finding. */
AcList *ac_report_take_suggestion (const AcReport *self, const AcFinding *finding, AcList *list,
                                   GError **error);

/* Which findings to fix. Zeroes mean all. */
typedef struct
{
  const AcRule *rule;
  const char *path;
} AcFixFilter;

/* Applies safe fixes until none is left that `filter` (may be NULL) takes in, since one fix can
 * bring another fault to light. With nothing to fix, returns `list` again. */
AcList *ac_fix (AcList *list, const AcCheckOptions *options, const AcFixFilter *filter,
                GCancellable *cancellable, GError **error);
