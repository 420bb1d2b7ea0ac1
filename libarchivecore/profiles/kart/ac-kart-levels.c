/* Kart's level headers are SRB2's, but for what an act and a next level can be. */
#include "edits/ac-levels.h"
#include "profiles/kart/ac-kart.h"

#define MAX_ACT_LENGTH 2

static void
read_level (AcStack *stack, AcLevelInfo *level)
{
  ac_srb2_level_headers.read (stack, level);
}

static char *
dup_value (AcHeaderKey key, const char *typed, GError **error)
{
  gsize length = strlen (typed);

  if (key == AC_HEADER_ACT && length <= MAX_ACT_LENGTH
      && strspn (typed, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "?!") == length)
    return g_ascii_strup (typed, -1);
  if (key == AC_HEADER_ACT)
    ac_fail (error, AC_ERROR_INVALID, _ ("An act is one or two letters or digits"));
  else if (key == AC_HEADER_NEXT
           && (g_ascii_strcasecmp (typed, "Ending") == 0 || g_str_equal (typed, "1103")))
    ac_fail (error, AC_ERROR_INVALID,
             _ ("The game has no ending. Choose Title, Evaluation or Credits"));
  else
    return ac_srb2_level_headers.dup_value (key, typed, error);
  return NULL;
}

static AcList *
set_value (const AcGame *game, AcStack *stack, const char *map, AcHeaderKey key, const char *value,
           char **change, GError **error)
{
  return ac_srb2_level_headers.set (game, stack, map, key, value, change, error);
}

const AcLevelHeaders ac_kart_level_headers = { read_level, dup_value, set_value, "P" };
