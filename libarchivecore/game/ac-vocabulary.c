#include "game/ac-vocabulary.h"

#include "model/ac-name.h"

#include <gio/gio.h>

static void
add_table (GHashTable *tables, char *heading, GArray *terms)
{
  AcTerms *table = g_new (AcTerms, 1);
  char *end = strchr (heading, ']');

  *end = '\0';
  *table = (AcTerms){ heading + 1, end + 1, .length = terms->len,
                      .by_name = g_hash_table_new (ac_name_hash_any_case, ac_name_equal_any_case) };
  table->terms = g_array_steal (terms, NULL);
  for (guint i = 0; i < table->length; i++)
    g_hash_table_insert (table->by_name, (gpointer) table->terms[i].name,
                         (gpointer) &table->terms[i]);
  g_hash_table_insert (tables, (gpointer) table->name, table);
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

/* The tables point into the text, which is kept beside them under `path`. Takes over `path`. */
static void
read_file (GHashTable *tables, char *path)
{
  g_autoptr (GBytes) bytes = g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  g_autoptr (GArray) terms = g_array_new (FALSE, FALSE, sizeof (AcTerm));
  char *rest = g_strdup (g_bytes_get_data (bytes, NULL)), *heading = NULL;

  g_hash_table_insert (tables, path, rest);
  while (*rest != '\0')
    {
      char *line = cut_off (&rest, '\n');
      AcTerm term;

      if (line[0] == '[' && heading != NULL)
        add_table (tables, heading, terms);
      if (line[0] == '[')
        heading = line;
      if (line[0] == '[' || line[0] == '#' || line[0] == '\0')
        continue;
      term.name = cut_off (&line, '|');
      term.type = cut_off (&line, '|');
      term.flags = cut_off (&line, '|');
      term.parameters = cut_off (&line, '|');
      term.about = line;
      g_array_append_val (terms, term);
    }
  if (heading != NULL)
    add_table (tables, heading, terms);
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
