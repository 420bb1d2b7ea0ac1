#include "profiles/srb2/ac-srb2-console.h"

#include "profiles/srb2/ac-srb2-constants.h"

#include <glib/gi18n-lib.h>

void
ac_srb2_console_check (AcMentions *found, const char *text, gboolean goes_on, AcSpan span)
{
  const AcTerms *refused = ac_srb2_table (found->game, "refused");

  while (*(text += strspn (text, " \t\r\n;")) != '\0')
    {
      gsize length = strcspn (text, " \t\r\n;");
      g_autofree char *word = g_strndup (text, length);
      const AcTerm *term = ac_terms_find_any_case (refused, word);
      gboolean is_command = term != NULL && g_str_equal (term->type, "command");
      gboolean is_comment = g_str_has_prefix (word, "//");

      /* A variable with no value is only shown, and a last word may go on in what is joined. */
      if (term != NULL && (is_command ? text[length] != '\0' || !goes_on : text[length] == ' '))
        ac_mentions_remark (
            found, "lua-forbidden", span,
            is_command ? _ ("Scripts may not run the command “%s”, so the game refuses it.")
                       : _ ("Scripts may not set the variable “%s”, so the game refuses it."),
            word);
      for (gboolean quoted = FALSE;
           *text != '\0' && *text != '\n' && (quoted || is_comment || *text != ';'); text++)
        quoted ^= *text == '"';
    }
}

static AcMentions *
read_commands (const AcGame *game, AcBlob *blob, GBytes *bytes)
{
  AcMentions *found = ac_mentions_new (game);
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);

  for (AcSpan span = { 0, 0, 1 }; span.start < size; span.start = span.end + 1, span.line++)
    {
      const char *end = memchr (data + span.start, '\n', size - span.start);
      g_autofree char *line = NULL;

      span.end = end != NULL ? (gsize) (end - data) : size;
      line = g_strndup (data + span.start, span.end - span.start);
      ac_srb2_console_check (found, line, FALSE, span);
    }
  return found;
}

const AcMentionReader ac_srb2_console_mentions = { read_commands, .only_uses = TRUE,
                                                   .has_own_rule = TRUE };
