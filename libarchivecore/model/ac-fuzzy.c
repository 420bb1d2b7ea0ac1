#include "model/ac-fuzzy.h"

#include "model/ac-name.h"

typedef enum
{
  FIT_WHOLE,
  FIT_START,
  FIT_WORD_START,
  FIT_TOGETHER,
  FIT_SCATTERED,
  FIT_NONE
} Fit;

static gboolean
holds_in_order (const char *name, const char *word)
{
  for (; *name != '\0' && *word != '\0'; name++)
    word += g_ascii_tolower (*name) == *word;
  return *word == '\0';
}

static Fit
find_fit (const char *name, const char *word)
{
  gsize length = strlen (word);
  Fit fit = FIT_SCATTERED;

  if (!holds_in_order (name, word))
    return FIT_NONE;
  for (const char *at = name; *at != '\0'; at++)
    if (g_ascii_strncasecmp (at, word, length) == 0)
      {
        if (at == name)
          return at[length] == '\0' || at[length] == '.' ? FIT_WHOLE : FIT_START;
        fit = MIN (fit, g_ascii_isalnum (at[-1]) ? FIT_TOGETHER : FIT_WORD_START);
      }
  return fit;
}

/* Lower is better; AC_NONE is no match. Of equal fits, the shorter name is nearer. */
static guint
rank (const char *name, char **words)
{
  guint sum = 0;

  for (; *words != NULL; words++)
    {
      Fit anywhere = find_fit (name, *words);

      if (anywhere == FIT_NONE)
        return AC_NONE;
      sum += MIN (2 * find_fit (ac_name_base (name), *words), 2 * MAX (anywhere, FIT_TOGETHER) + 1);
    }
  return sum << 8 | MIN (strlen (ac_name_base (name)), 255);
}

GArray *
ac_fuzzy_find (const char *typed, guint count, AcNameAtFunc get_name, gpointer data, guint most)
{
  g_autofree char *lower = g_strstrip (g_ascii_strdown (typed, -1));
  g_auto (GStrv) words = g_strsplit (lower, " ", -1);
  g_autoptr (GArray) ranks = g_array_new (FALSE, FALSE, sizeof (guint));
  GArray *found = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < count; i++)
    {
      const char *name = get_name (i, data);
      guint own = name == NULL ? AC_NONE : *lower == '\0' ? 0 : rank (name, words);
      guint place = ranks->len;

      while (own != AC_NONE && place > 0 && g_array_index (ranks, guint, place - 1) > own)
        place--;
      if (own == AC_NONE || place == most)
        continue;
      g_array_insert_val (ranks, place, own);
      g_array_insert_val (found, place, i);
      g_array_set_size (ranks, MIN (ranks->len, most));
      g_array_set_size (found, ranks->len);
    }
  return found;
}
