#include "check/ac-check.h"
#include "model/ac-edit.h"

#include <glib/gi18n-lib.h>

gboolean
ac_finding_can_take_suggestion (const AcFinding *self)
{
  return self->suggestion != NULL && self->index != AC_NONE && self->span.line > 0
         && self->span.end > self->span.start;
}

/* A text may write a name with another start, as "DSJUMP" or "JUMP" for sfx_jump. It keeps that. */
static char *
dup_respelt (const AcFinding *self, const char *written, gsize length)
{
  gsize n_name = strlen (self->name), shared = 0;
  g_autofree char *upper = NULL;
  const char *tail;

  while (shared < MIN (length, n_name)
         && g_ascii_tolower (written[length - shared - 1])
                == g_ascii_tolower (self->name[n_name - shared - 1]))
    shared++;
  if (shared == 0 || (shared == length && length == n_name)
      || g_ascii_strncasecmp (self->suggestion, self->name, n_name - shared) != 0)
    return g_strdup (self->suggestion);

  tail = self->suggestion + (n_name - shared);
  if (memcmp (written + length - shared, self->name + n_name - shared, shared) != 0
      && !g_ascii_islower (written[length - shared]))
    tail = upper = g_ascii_strup (tail, -1);
  return g_strdup_printf ("%.*s%s", (int) (length - shared), written, tail);
}

char *
ac_finding_dup_replacement (const AcFinding *self, GBytes *text)
{
  gsize size;
  const char *data = ac_text_get_data (text, &size);

  if (!ac_finding_can_take_suggestion (self) || self->span.end > size)
    return NULL;
  return self->respells
             ? dup_respelt (self, data + self->span.start, self->span.end - self->span.start)
             : g_strdup (self->suggestion);
}

AcList *
ac_report_take_suggestion (const AcReport *self, const AcFinding *finding, AcList *list,
                           GError **error)
{
  guint index = ac_list_find_id (list, finding->id);
  g_autoptr (GBytes) before = NULL;
  g_autoptr (AcBlob) after = NULL;
  g_autofree char *replacement = NULL;
  GString *text;
  gsize size;

  if (index == AC_NONE || list->entries[index]->blob != self->list->entries[finding->index]->blob)
    {
      ac_fail (error, AC_ERROR_CHANGED, _ ("The lump has changed since it was checked"));
      return NULL;
    }
  before = ac_blob_read (list->entries[index]->blob, error);
  if (before == NULL)
    return NULL;
  replacement = ac_finding_dup_replacement (finding, before);
  if (replacement == NULL)
    {
      ac_fail (error, AC_ERROR_NOT_FOUND, _ ("This finding has no suggestion for a text"));
      return NULL;
    }

  text = g_string_new_len (g_bytes_get_data (before, NULL), (gssize) g_bytes_get_size (before));
  g_string_erase (text, (gssize) finding->span.start,
                  (gssize) (finding->span.end - finding->span.start));
  g_string_insert (text, (gssize) finding->span.start, replacement);
  size = text->len;
  after = ac_blob_new_take (g_string_free (text, FALSE), size);
  return ac_list_with_blob (list, index, after);
}
