/* Renaming many lumps by one pattern. Folders and extensions stay as they are.
 *
 *   ?           the old character at this position
 *   *           the old characters from this position on
 *   {name}      the whole old name
 *   {n} {n:3}   a counter, padded with zeros to that many digits
 *   {frame}     the counter as a sprite frame: 1 is A
 *   {rotation}  the lump's turn among those that share a count; 0 if none do
 *   {1} to {9}  a group of the regular expression
 */
#pragma once

#include "game/ac-game.h"

typedef enum
{
  AC_CASE_KEEP,
  AC_CASE_UPPER,
  AC_CASE_LOWER
} AcCase;

typedef struct
{
  const char *pattern;
  const char *find; /* if not NULL or empty, the pattern replaces only this, wherever it occurs */
  gboolean regex;   /* `find` is a regular expression */
  AcCase letter_case;
  guint start; /* the counter's first value */
  guint every; /* how many lumps share each value; 0 is taken as 1 */
} AcRenameOptions;

typedef struct
{
  guint index;
  char *name;    /* the new full name, which may be the old one */
  char *problem; /* why it cannot have that name; usually NULL */
} AcRenameRow;

typedef struct
{
  GArray *rows; /* an AcRenameRow for each selected lump; folder entries have none */
  guint n_changed;
  guint n_problems;
  AcList *result;      /* NULL if a row has a problem */
  GPtrArray *warnings; /* sentences: what the game would make of the result */
} AcRenamePlan;

/* Fails, with AC_ERROR_INVALID, only for a pattern or expression that makes no sense. Blocks. */
AcRenamePlan *ac_rename_plan (const AcGame *game, AcList *list, GArray *selection,
                              const AcRenameOptions *options, GError **error);
void ac_rename_plan_free (AcRenamePlan *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcRenamePlan, ac_rename_plan_free)
