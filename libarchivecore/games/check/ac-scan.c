#include "games/check/ac-scan.h"

#include "model/ac-name.h"

AcFinding *
ac_scan_add (AcScan *self, AcRuleId rule, guint index, const char *format, ...)
{
  AcFinding *finding;
  va_list args;

  if (!(ac_rules[rule].scope & self->rules->scope) || (index != AC_NONE && self->muted[index]))
    return &self->dropped;

  finding = g_new0 (AcFinding, 1);
  finding->rule = &ac_rules[rule];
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
ac_scan_add_text_error (AcScan *self, AcRuleId rule, guint index, const AcTextError *error,
                        const char *outcome)
{
  AcFinding *finding;

  if (error->message == NULL)
    return NULL;
  finding = ac_scan_add (self, rule, index, "%s %s", error->message, outcome);
  finding->span = error->span;
  return finding;
}

const char *
ac_scan_show (AcScan *self, const char *text)
{
  g_autofree char *display = ac_name_to_display (text);

  return g_string_chunk_insert (self->shown, display);
}

const char *
ac_scan_show_path (AcScan *self, guint index)
{
  return ac_scan_show (self, self->list->entries[index]->name);
}

gboolean
ac_scan_has_palette (AcScan *self)
{
  if (self->stack == NULL)
    {
      self->stack =
          ac_stack_new_over (&self->options->game->naming, self->options->base, self->list);
      self->has_palette = ac_stack_get_palette (self->stack, NULL) != NULL;
    }
  return self->has_palette;
}
