#include "profiles/srb2/maps/ac-srb2-specials.h"

#include "profiles/srb2/ac-srb2-constants.h"

#define N_NUMBERS 4096

static const AcSpecial nothing;

static guint
get_value (const AcTerm *term, const char *flag)
{
  const char *value = ac_flags_find (term->flags, flag);

  return value != NULL ? (guint) g_ascii_strtoull (value, NULL, 10) : 0;
}

static AcSpecial
read_term (const AcTerm *term)
{
  /* In the order of AcSpecialFlags and of AcArgument, after the first. */
  static const char *const flags[] = { "binary",    "udmf",    "text",     "top",
                                       "wall",      "fof",     "no-sides", "no-planes",
                                       "two-sided", "corners", "marker" };
  static const char *const types[] = { "constant", "music", "skin", "hook",
                                       "prompt",   "lump",  "sky",  "map" };
  const char *idle = ac_flags_find (term->flags, "idle");
  AcSpecial special = { AC_SPECIAL_KNOWN
                        | (g_str_equal (term->type, "slope") ? AC_SPECIAL_SLOPE : 0)
                        | (g_str_equal (term->type, "trigger") ? AC_SPECIAL_TRIGGER : 0)
                        | (g_str_equal (term->type, "action") ? AC_SPECIAL_ACTION : 0) };
  char type[32];

  for (guint i = 0; i < G_N_ELEMENTS (flags); i++)
    special.flags |= ac_term_has (term, flags[i]) ? 2 << i : 0;
  for (guint argument = 0; argument < 2; argument++)
    {
      ac_term_get_parameter_type (term, argument, type);
      for (guint i = 0; i < G_N_ELEMENTS (types); i++)
        if (g_str_equal (type, types[i]))
          special.arguments[argument] = i + 1;
    }
  if (idle != NULL)
    {
      special.idle_mask = get_value (term, "idle");
      special.idle_flags = g_ascii_strtoull (strchr (idle, '/') + 1, NULL, 10);
    }
  special.hides_planes = get_value (term, "hides");
  special.hides_sides = MAX (special.hides_planes, get_value (term, "hides-sides"));
  return special;
}

static gpointer
read_terms (AcVocabulary *vocabulary, const AcTerms *terms)
{
  AcSpecial *all = g_new0 (AcSpecial, N_NUMBERS);

  for (guint i = 0; i < terms->length; i++)
    all[g_ascii_strtoull (terms->terms[i].name, NULL, 10)] = read_term (&terms->terms[i]);
  return all;
}

const AcSpecial *
ac_srb2_list_specials (const AcGame *game, const char *table)
{
  return ac_vocabulary_digest (game->vocabulary, table, read_terms);
}

const AcSpecial *
ac_srb2_get_special (const AcSpecial *all, guint number, gboolean is_udmf)
{
  return number < N_NUMBERS
                 && !(all[number].flags & (is_udmf ? AC_SPECIAL_BINARY : AC_SPECIAL_UDMF))
             ? &all[number]
             : &nothing;
}
