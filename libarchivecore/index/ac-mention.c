#include "index/ac-mention.h"

static void
remark_clear (gpointer data)
{
  g_free (((AcRemark *) data)->message);
}

AcMentions *
ac_mentions_new (void)
{
  AcMentions *self = g_new (AcMentions, 1);

  *self = (AcMentions){ g_array_new (FALSE, FALSE, sizeof (AcMention)),
                        g_array_new (FALSE, FALSE, sizeof (AcRemark)), g_string_chunk_new (512) };
  g_array_set_clear_func (self->remarks, remark_clear);
  return self;
}

void
ac_mentions_free (gpointer self)
{
  AcMentions *mentions = self;

  g_array_unref (mentions->mentions);
  g_array_unref (mentions->remarks);
  g_string_chunk_free (mentions->pool);
  g_free (mentions);
}

const char *
ac_mentions_keep (AcMentions *self, const char *text)
{
  return text != NULL ? g_string_chunk_insert (self->pool, text) : NULL;
}

AcMention *
ac_mentions_add (AcMentions *self, AcNameKind kind, AcRole role, const char *name, AcSpan span)
{
  AcMention mention = { ac_mentions_keep (self, name), span, .kind = kind, .role = role };

  g_array_append_val (self->mentions, mention);
  return ac_mention_at (self, self->mentions->len - 1);
}

AcRemark *
ac_mentions_remark (AcMentions *self, const char *rule, AcSpan span, const char *message,
                    const char *name)
{
  g_autofree char *shown = name != NULL ? ac_text_dup_excerpt (name, strlen (name)) : g_strdup ("");
  AcRemark remark = { rule, g_strdup_printf (message, shown), span, ac_mentions_keep (self, name) };

  g_array_append_val (self->remarks, remark);
  return ac_remark_at (self, self->remarks->len - 1);
}
