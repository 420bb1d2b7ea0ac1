#include "profiles/srb2/ac-srb2-constants.h"

#include "model/ac-name.h"

/* "sfx_" and six characters; "SPR2_" and four. */
#define SOUND_LENGTH 10
#define SPRITE2_LENGTH 9

static const struct
{
  const char *prefix;
  AcNameKind kind;
  const char *table;
} slots[] = {
  { "S_", AC_NAME_STATE, "state" },           { "MT_", AC_NAME_OBJECT, "object" },
  { "sfx_", AC_NAME_SOUND, "sound" },         { "SPR_", AC_NAME_SPRITE, "sprite" },
  { "SPR2_", AC_NAME_SPRITE, "sprite2" },     { "TOL_", AC_NAME_GLOBAL, "constant" },
  { "SKINCOLOR_", AC_NAME_COLOUR, "colour" },
};

static guint
find_slot (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (slots); i++)
    if ((name[0] | 0x20) == (slots[i].prefix[0] | 0x20)
        && ac_name_has_prefix (name, slots[i].prefix))
      return i;
  return AC_NONE;
}

AcNameKind
ac_srb2_get_constant_kind (const char *name)
{
  guint slot = find_slot (name);

  return slot != AC_NONE ? slots[slot].kind : AC_NAME_GLOBAL;
}

gboolean
ac_srb2_has_slot_prefix (const char *name)
{
  return find_slot (name) != AC_NONE;
}

const AcTerm *
ac_srb2_find_slot (const AcGame *game, const char *name)
{
  const char *bar = strchr (name, '_');
  char prefix[16];

  if (bar == NULL)
    return NULL;
  g_strlcpy (prefix, name, MIN (sizeof prefix, (gsize) (bar - name) + 2));
  return ac_terms_find_any_case (ac_srb2_table (game, "slot"), prefix);
}

void
ac_srb2_cut_constant (const AcGame *game, char *name)
{
  const AcTerm *slot = g_str_has_prefix (name, "SPR_") ? ac_srb2_find_slot (game, name) : NULL;

  if (ac_term_has (slot, "max"))
    name[MIN (strlen (name),
              strlen (slot->name)
                  + g_ascii_strtoull (ac_flags_find (slot->flags, "max"), NULL, 10))] = '\0';
}

void
ac_srb2_fold_slot (const char *name, char constant[AC_SRB2_MAX_CONSTANT])
{
  gboolean is_sound = ac_name_has_prefix (name, "sfx_");
  gboolean is_sprite2 = ac_name_has_prefix (name, "SPR2_");

  g_strlcpy (constant, name,
             is_sound     ? SOUND_LENGTH + 1
             : is_sprite2 ? SPRITE2_LENGTH + 1
                          : AC_SRB2_MAX_CONSTANT);
  for (char *c = constant; *c != '\0'; c++)
    *c = is_sound ? g_ascii_tolower (*c) : g_ascii_toupper (*c);
}

const AcTerm *
ac_srb2_find_loose_constant (const AcGame *game, const char *name)
{
  const AcTerms *constants = ac_srb2_table (game, "constant");
  const AcTerm *term = ac_terms_find_any_case (constants, name);
  char prefix[16];

  if (term == NULL)
    return NULL;
  g_strlcpy (prefix, term->name, MIN (sizeof prefix, strcspn (name, "_") + 2));
  return ac_term_has (constants, prefix) ? term : NULL;
}

const AcTerm *
ac_srb2_find_global (const AcGame *game, const char *name)
{
  guint slot = find_slot (name);
  const AcTerm *term =
      ac_terms_find (ac_srb2_table (game, slot != AC_NONE ? slots[slot].table : "constant"), name);
  char cut[SPRITE2_LENGTH + 1] = "SPR2_????";

  if (term != NULL)
    return term;
  if (g_str_has_prefix (name, "A_"))
    return ac_terms_find_any_case (ac_srb2_table (game, "action"), name);
  if (g_ascii_islower (name[0]) && (term = ac_srb2_find_loose_constant (game, name)) != NULL
      && strncmp (term->name, name, strcspn (name, "_")) == 0)
    return term;
  if (!g_str_has_prefix (name, "SPR2_"))
    return ac_terms_find (ac_srb2_table (game, "_G"), name);

  /* Four characters count, and SPR2_RUN is SPR2_RUN_. */
  cut[SPRITE2_LENGTH - 1] = '_';
  for (guint i = 0; i < SPRITE2_LENGTH && name[i] != '\0'; i++)
    cut[i] = name[i];
  return ac_terms_find (ac_srb2_table (game, "sprite2"), cut);
}

gboolean
ac_srb2_is_relatives_name (const AcGame *game, const char *name)
{
  guint slot = find_slot (name);

  return ac_terms_find_replaced (ac_srb2_table (game, "_G"), name) != NULL
         || ac_terms_find_replaced (
                ac_srb2_table (game, slot != AC_NONE ? slots[slot].table : "constant"), name)
                != NULL;
}

static gpointer
gather_fields (AcVocabulary *vocabulary, const AcTerms *types)
{
  GHashTable *all = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint t = 0; t < types->length; t++)
    {
      const AcTerms *fields = ac_vocabulary_get (vocabulary, types->terms[t].name);

      for (guint i = 0; i < fields->length; i++)
        g_hash_table_add (all, (gpointer) fields->terms[i].name);
    }
  return all;
}

gboolean
ac_srb2_is_field (const AcGame *game, const char *name)
{
  return g_hash_table_contains (
      (GHashTable *) ac_vocabulary_digest (game->vocabulary, "type", gather_fields), name);
}
