#include "check/ac-check-run.h"

#include "model/ac-name.h"

gboolean
ac_check_wants (AcCheckRun *self, const AcRule *rule)
{
  return g_hash_table_contains (self->applies, rule)
         && (self->options->for_netgames || !g_str_has_prefix (rule->id, "netgame-"));
}

AcFinding *
ac_check_add (AcCheckRun *self, const AcRule *rule, guint index, const char *format, ...)
{
  AcFinding *finding;
  va_list args;

  if (!ac_check_wants (self, rule) || (index != AC_NONE && self->muted[index]))
    return &self->dropped;

  finding = g_new0 (AcFinding, 1);
  finding->rule = rule;
  finding->index = index;
  finding->id = index != AC_NONE ? self->list->entries[index]->id : 0;
  finding->path = index != AC_NONE ? self->list->entries[index]->name : "";
  va_start (args, format);
  finding->message = g_strdup_vprintf (format, args);
  va_end (args);
  g_ptr_array_add (self->found, finding);
  return finding;
}

AcFinding *
ac_check_add_text_error (AcCheckRun *self, const AcRule *rule, guint index,
                         const AcTextError *error, const char *outcome)
{
  AcFinding *finding;

  if (error->message == NULL)
    return NULL;
  finding = ac_check_add (self, rule, index, "%s %s", error->message, outcome);
  finding->span = error->span;
  return finding;
}

const char *
ac_check_show (AcCheckRun *self, const char *text)
{
  g_autofree char *display = ac_name_to_display (text);

  return g_string_chunk_insert (self->shown, display);
}

const char *
ac_check_show_path (AcCheckRun *self, guint index)
{
  return ac_check_show (self, self->list->entries[index]->name);
}

gboolean
ac_check_has_palette (AcCheckRun *self)
{
  return ac_stack_get_palette (self->stack, NULL) != NULL;
}
