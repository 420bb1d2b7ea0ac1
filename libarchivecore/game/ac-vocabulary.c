#include "game/ac-vocabulary.h"

#include "model/ac-name.h"

#include <gio/gio.h>

/* Makes an empty table the one of its name. */
static AcTerms *
open_table (GHashTable *tables, char *heading)
{
  AcTerms *table = g_new (AcTerms, 1);
  char *end = strchr (heading, ']');

  *end = '\0';
  *table = (AcTerms){ heading + 1, end + 1,
                      .by_name = g_hash_table_new (ac_name_hash_any_case, ac_name_equal_any_case),
                      .replaced = g_hash_table_lookup (tables, heading + 1) };
  g_hash_table_insert (tables, (gpointer) table->name, table);
  return table;
}

static void
close_table (AcTerms *table, GArray *terms)
{
  if (table == NULL)
    return;
  table->length = terms->len;
  table->terms = g_array_steal (terms, NULL);
  for (guint i = 0; i < table->length; i++)
    g_hash_table_insert (table->by_name, (gpointer) table->terms[i].name,
                         (gpointer) &table->terms[i]);
}

static char *
cut_off (char **rest, char divider)
{
  char *start = *rest, *end = strchr (start, divider);

  *rest = end != NULL ? end + 1 : start + strlen (start);
  if (end != NULL)
    *end = '\0';
  return start;
}

const AcTerm *
ac_terms_find_replaced (const AcTerms *self, const char *name)
{
  const AcTerm *term = NULL;

  while (term == NULL && (self = self->replaced) != NULL)
    term = ac_terms_find (self, name);
  return term;
}

static void
read_term (const AcTerms *table, char *line, GArray *terms)
{
  const AcTerm *namesake;
  AcTerm term;

  term.name = cut_off (&line, '|');
  term.type = cut_off (&line, '|');
  term.flags = cut_off (&line, '|');
  term.parameters = cut_off (&line, '|');
  namesake = line[0] == '\0' ? ac_terms_find_replaced (table, term.name) : NULL;
  term.about = namesake != NULL ? namesake->about : line;
  g_array_append_val (terms, term);
}

static void
borrow_terms (const AcTerms *table, char *names, GArray *terms)
{
  while (*names != '\0')
    {
      const char *name = cut_off (&names, ' ');
      const AcTerm *term = ac_terms_find_replaced (table, name);

      if (term != NULL)
        g_array_append_vals (terms, term, 1);
      else
        g_critical ("No earlier table “%s” has “%s”", table->name, name);
    }
}

/* The tables point into the text, which is kept beside them under `path`. Takes over `path`. */
static void
read_file (GHashTable *tables, char *path)
{
  g_autoptr (GBytes) bytes = g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  g_autoptr (GArray) terms = g_array_new (FALSE, FALSE, sizeof (AcTerm));
  char *rest = g_strdup (g_bytes_get_data (bytes, NULL));
  AcTerms *table = NULL;

  g_hash_table_insert (tables, path, rest);
  while (*rest != '\0')
    {
      char *line = cut_off (&rest, '\n');

      if (line[0] == '[')
        {
          close_table (table, terms);
          table = open_table (tables, line);
        }
      else if (table != NULL && g_str_has_prefix (line, "= "))
        borrow_terms (table, line + strlen ("= "), terms);
      else if (table != NULL && line[0] != '#' && line[0] != '\0')
        read_term (table, line, terms);
    }
  close_table (table, terms);
}

const AcTerms *
ac_vocabulary_get (AcVocabulary *self, const char *table)
{
  if (self == NULL)
    return NULL;
  if (g_once_init_enter (&self->tables))
    {
      GHashTable *tables = g_hash_table_new (g_str_hash, g_str_equal);

      for (const char *const *folder = self->folders; *folder != NULL; folder++)
        {
          g_auto (GStrv) names =
              g_resources_enumerate_children (*folder, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

          for (guint i = 0; names[i] != NULL; i++)
            read_file (tables, g_strconcat (*folder, names[i], NULL));
        }
      g_once_init_leave (&self->tables, tables);
    }
  return table[0] != '/' ? g_hash_table_lookup (self->tables, table) : NULL;
}

gconstpointer
ac_vocabulary_digest (AcVocabulary *self, const char *table,
                      gpointer (*make) (AcVocabulary *self, const AcTerms *terms))
{
  AcTerms *terms = (AcTerms *) ac_vocabulary_get (self, table);

  if (g_once_init_enter (&terms->digest))
    g_once_init_leave (&terms->digest, make (self, terms));
  return terms->digest;
}

const AcTerm *
ac_terms_find_any_case (const AcTerms *self, const char *name)
{
  return self != NULL ? g_hash_table_lookup (self->by_name, name) : NULL;
}

const AcTerm *
ac_terms_find (const AcTerms *self, const char *name)
{
  const AcTerm *term = ac_terms_find_any_case (self, name);

  if (term == NULL || g_str_equal (term->name, name))
    return term;
  /* A few names differ in case alone. */
  for (guint i = 0; i < self->length; i++)
    if (g_str_equal (self->terms[i].name, name))
      return &self->terms[i];
  return NULL;
}

const char *
ac_flags_find (const char *flags, const char *flag)
{
  gsize length = strlen (flag);

  for (const char *at = strstr (flags, flag); at != NULL; at = strstr (at + 1, flag))
    if ((at == flags || at[-1] == ' ') && strchr (" =", at[length]) != NULL)
      return at + length + (at[length] == '=');
  return NULL;
}

void
ac_term_get_parameter_type (const AcTerm *self, guint number, char type[32])
{
  const char *at = self->parameters;

  for (guint i = 0; i < number && at != NULL; i++)
    at = strchr (at, ',') != NULL ? strchr (at, ',') + 1 : NULL;
  at = at != NULL ? at + strcspn (at, ":,") : "";
  g_strlcpy (type, *at == ':' ? at + 1 : "", 32);
  type[strcspn (type, ",)")] = '\0';
}
