#include "edits/ac-rename.h"

#include "document/ac-lumps.h"
#include "edits/ac-place.h"
#include "game/ac-sprite-name.h"
#include "model/ac-name.h"

#include <glib/gi18n-lib.h>

/* What one use of the pattern draws on. */
typedef struct
{
  const AcRenameOptions *options;
  guint turn; /* among the lumps being renamed, from 0 */
  const char *old_name;
  const GMatchInfo *match;
  const char *problem;
} Expansion;

/* FALSE if `word` is not one of the words in braces. */
static gboolean
append_word (GString *out, const char *word, Expansion *expansion)
{
  guint every = MAX (expansion->options->every, 1);
  guint count = expansion->options->start + expansion->turn / every;

  if (g_str_equal (word, "name"))
    g_string_append (out, expansion->old_name);
  else if (g_str_equal (word, "n"))
    g_string_append_printf (out, "%u", count);
  else if (g_str_has_prefix (word, "n:") && g_ascii_isdigit (word[2]) && word[3] == '\0')
    g_string_append_printf (out, "%0*u", word[2] - '0', count);
  else if (g_str_equal (word, "frame"))
    {
      gboolean fits = count >= 1 && count <= AC_SHORT_FRAMES;

      if (fits)
        g_string_append_c (out, ac_frame_char (count - 1));
      else
        expansion->problem = _ ("Frame letters count from 1 to 64");
    }
  else if (g_str_equal (word, "rotation"))
    {
      if (every <= AC_ROTATION_SLOTS)
        g_string_append_c (out, ac_rotation_char (every == 1 ? 0 : expansion->turn % every + 1));
      else
        expansion->problem = _ ("A frame has at most 16 rotations");
    }
  else if (expansion->options->regex && g_ascii_isdigit (word[0]) && word[1] == '\0')
    {
      g_autofree char *group =
          expansion->match != NULL ? g_match_info_fetch (expansion->match, word[0] - '0') : NULL;

      g_string_append (out, group != NULL ? group : "");
    }
  else
    return FALSE;
  return TRUE;
}

/* Appends what takes the place of `subject`. */
static gboolean
expand (GString *out, const char *subject, Expansion *expansion, GError **error)
{
  for (const char *p = expansion->options->pattern; *p != '\0'; p = g_utf8_next_char (p))
    {
      const char *next = *subject != '\0' ? g_utf8_next_char (subject) : subject;

      if (*p == '*')
        next = subject + strlen (subject);
      if (*p == '*' || *p == '?')
        g_string_append_len (out, subject, next - subject);
      else if (*p == '{')
        {
          gsize length = strcspn (p + 1, "}");
          g_autofree char *word = g_strndup (p + 1, length);

          if (p[length + 1] == '\0')
            return ac_fail (error, AC_ERROR_INVALID, _ ("The pattern has a { without its }"));
          if (!append_word (out, word, expansion))
            return ac_fail (
                error, AC_ERROR_INVALID,
                _ ("{%s} means nothing in a pattern: use {name}, {n}, {n:3}, {frame} or {rotation}"),
                word);
          p += length + 1;
        }
      else
        g_string_append_unichar (out, g_utf8_get_char (p));
      subject = next;
    }
  return TRUE;
}

static gboolean
replace_match (const GMatchInfo *match, GString *out, gpointer data)
{
  Expansion *expansion = data;
  g_autofree char *subject = g_match_info_fetch (match, 0);

  expansion->match = match;
  expand (out, subject, expansion, NULL);
  return FALSE;
}

static char *
make_stem (Expansion *expansion, GRegex *find)
{
  g_autofree char *stem = NULL;

  if (find != NULL)
    stem =
        g_regex_replace_eval (find, expansion->old_name, -1, 0, 0, replace_match, expansion, NULL);
  else
    {
      GString *out = g_string_new (NULL);

      expand (out, expansion->old_name, expansion, NULL);
      stem = g_string_free (out, FALSE);
    }

  if (stem == NULL)
    expansion->problem = _ ("The regular expression is too costly to match");
  else if (expansion->options->letter_case != AC_CASE_KEEP)
    return expansion->options->letter_case == AC_CASE_UPPER ? g_ascii_strup (stem, -1)
                                                            : g_ascii_strdown (stem, -1);
  return g_steal_pointer (&stem);
}

static AcRenameRow
plan_row (const AcGame *game, AcList *list, guint index, Expansion expansion, GRegex *find)
{
  const char *name = list->entries[index]->name;
  gboolean has_folders = ac_list_has_folders (list);
  const char *base = has_folders ? ac_name_base (name) : name;
  const char *dot = has_folders ? strrchr (base, '.') : NULL;
  const char *tail = dot != NULL && dot != base ? dot : base + strlen (base);
  g_autofree char *folder = g_strndup (name, base - name);
  g_autofree char *stored_stem = g_strndup (base, tail - base);
  g_autofree char *old_stem = ac_name_to_utf8 (stored_stem);
  g_autofree char *stem = NULL;
  g_autofree char *typed = NULL;
  g_autoptr (GError) error = NULL;
  AcRenameRow row = { .index = index };

  expansion.old_name = old_stem;
  stem = make_stem (&expansion, find);
  if (expansion.problem == NULL && *stem == '\0' && *old_stem != '\0')
    expansion.problem = _ ("The name would be empty");
  if (expansion.problem != NULL || g_str_equal (stem, old_stem))
    return (AcRenameRow){ index, g_strdup (name), g_strdup (expansion.problem) };

  typed = g_strconcat (stem, tail, NULL);
  row.name = ac_lumps_make_name (
      list, folder, typed, strchr (stem, '\\') != NULL && ac_game_is_sprite (game, list, index),
      &error);
  if (row.name == NULL)
    return (AcRenameRow){ index, g_strconcat (folder, typed, NULL), g_strdup (error->message) };
  return row;
}

/* Lumps that shared a name before may go on sharing one, as the lumps of two maps do. */
static void
mark_collisions (AcRenamePlan *self, AcList *list, AcList *renamed)
{
  g_autoptr (GHashTable) old_names = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) contested = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < list->length; i++)
    {
      gpointer name = (gpointer) renamed->entries[i]->name;
      const char *old_name = g_hash_table_lookup (old_names, name);

      if (old_name == NULL)
        g_hash_table_insert (old_names, name, (gpointer) list->entries[i]->name);
      else if (!g_str_equal (old_name, list->entries[i]->name))
        g_hash_table_add (contested, name);
    }

  for (guint i = 0; i < self->rows->len; i++)
    {
      AcRenameRow *row = &g_array_index (self->rows, AcRenameRow, i);

      if (row->problem == NULL && g_hash_table_contains (contested, row->name)
          && !g_str_equal (row->name, list->entries[row->index]->name))
        row->problem = g_strdup (_ ("Another lump would have the same name"));
      self->n_problems += row->problem != NULL;
    }
}

static gboolean
prepare (const AcRenameOptions *options, GRegex **find, GError **error)
{
  g_autoptr (GString) trial = g_string_new (NULL);
  g_autoptr (GError) failure = NULL;
  g_autofree char *expression = NULL;

  if (!g_utf8_validate (options->pattern, -1, NULL))
    return ac_fail (error, AC_ERROR_INVALID, _ ("The pattern is not UTF-8"));
  if (!expand (trial, "", &(Expansion){ .options = options, .old_name = "" }, error))
    return FALSE;
  if (options->find == NULL || *options->find == '\0')
    return TRUE;

  expression =
      options->regex ? g_strdup (options->find) : g_regex_escape_string (options->find, -1);
  *find = g_regex_new (expression, 0, 0, &failure);
  return *find != NULL || ac_fail (error, AC_ERROR_INVALID, "%s", failure->message);
}

static void
clear_row (gpointer data)
{
  AcRenameRow *row = data;

  g_free (row->name);
  g_free (row->problem);
}

AcRenamePlan *
ac_rename_plan (const AcGame *game, AcList *list, GArray *selection, const AcRenameOptions *options,
                GError **error)
{
  g_autoptr (GRegex) find = NULL;
  g_autoptr (AcEdit) edit = ac_edit_new (list);
  g_autoptr (AcList) renamed = NULL;
  AcRenamePlan *self;

  if (!prepare (options, &find, error))
    return NULL;

  self = g_new0 (AcRenamePlan, 1);
  self->rows = g_array_new (FALSE, FALSE, sizeof (AcRenameRow));
  g_array_set_clear_func (self->rows, clear_row);
  for (guint i = 0; i < selection->len; i++)
    {
      guint index = ac_selection_at (selection, i);
      AcRenameRow row;

      if (ac_list_is_folder_entry (list, index))
        continue;
      row = plan_row (game, list, index, (Expansion){ .options = options, .turn = self->rows->len },
                      find);
      g_array_append_val (self->rows, row);
      if (row.problem == NULL && !g_str_equal (row.name, list->entries[index]->name))
        {
          ac_edit_rename (edit, index, row.name);
          self->n_changed++;
        }
    }

  renamed = ac_edit_finish (edit);
  mark_collisions (self, list, renamed);
  if (self->n_problems == 0)
    self->result = ac_list_ref (self->n_changed > 0 ? renamed : list);
  self->warnings = self->n_problems == 0 && self->n_changed > 0
                       ? ac_edit_dup_warnings (game, list, renamed)
                       : g_ptr_array_new ();
  return self;
}

void
ac_rename_plan_free (AcRenamePlan *self)
{
  g_array_unref (self->rows);
  g_ptr_array_unref (self->warnings);
  g_clear_pointer (&self->result, ac_list_unref);
  g_free (self);
}
