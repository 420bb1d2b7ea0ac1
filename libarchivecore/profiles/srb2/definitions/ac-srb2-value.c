#include "profiles/srb2/definitions/ac-srb2-value.h"

#include "model/ac-name.h"

AcSocField
ac_value_make_line (const AcWord *word)
{
  return (AcSocField){ "", word->text, word->span, word->text, word->text, strlen (word->text) };
}

AcValue
ac_value_from_field (AcMentions *found, const AcSocField *field, const AcTerm *key)
{
  return (AcValue){ found, field, key, field->taken, field->taken_length };
}

AcValue
ac_value_cut (AcValue self, gsize from, gsize length)
{
  from = MIN (from, self.length);
  self.text += from;
  self.length = MIN (length, self.length - from);
  return self;
}

AcValue
ac_value_trim (AcValue self)
{
  self = ac_value_cut (self, strspn (self.text, " \t"), self.length);
  while (self.length > 0 && strchr (" \t", self.text[self.length - 1]) != NULL)
    self.length--;
  return self;
}

AcSpan
ac_value_get_span (AcValue self)
{
  return ac_soc_field_locate (self.field, self.text, self.length);
}

char *
ac_value_dup (AcValue self)
{
  return g_strndup (self.text, self.length);
}

char *
ac_value_dup_upper (AcValue self)
{
  return g_ascii_strup (self.text, (gssize) self.length);
}

gboolean
ac_value_is (AcValue self, const char *word)
{
  return self.length == strlen (word) && g_ascii_strncasecmp (self.text, word, self.length) == 0;
}

char *
ac_value_dup_constant (AcValue self, const char *prefix)
{
  g_autofree char *upper = ac_value_dup_upper (self);
  gboolean is_sound = g_str_equal (prefix, "sfx_");
  gsize written = ac_name_has_prefix (upper, prefix)           ? strlen (prefix)
                  : is_sound && g_str_has_prefix (upper, "DS") ? strlen ("DS")
                                                               : 0;
  char *name = g_strconcat (prefix, upper + written, NULL);

  for (char *c = name; is_sound && *c != '\0'; c++)
    *c = g_ascii_tolower (*c);
  ac_srb2_cut_constant (self.found->game, name);
  return name;
}

AcRemark *
ac_value_remark (AcValue self, const char *rule, const char *message)
{
  g_autofree char *text = ac_value_dup (self);

  return ac_mentions_remark (self.found, rule, ac_value_get_span (self), message, text);
}

AcRemark *
ac_value_remark_near (AcValue self, const char *rule, const char *message, const AcTerms *words)
{
  AcRemark *remark = ac_value_remark (self, rule, message);
  AcNearest nearest = AC_NEAREST (remark->name);

  for (guint i = 0; words != NULL && i < words->length; i++)
    if (!ac_term_has (&words->terms[i], "deprecated"))
      ac_nearest_offer (&nearest, words->terms[i].name);
  remark->suggestion = nearest.name;
  return remark;
}

AcMention *
ac_value_use (AcValue self, AcNameKind kind, const char *name, const AcComplaint *if_missing)
{
  AcMention *use = ac_mentions_add (self.found, kind, AC_ROLE_USES, name, ac_value_get_span (self));

  use->if_missing = if_missing;
  /* A constant is looked up as the line is read, and anything else when it is wanted. */
  if (kind == AC_NAME_GLOBAL || kind == AC_NAME_TRANSLATION
      || kind == ac_srb2_get_constant_kind (name))
    use->flags |= AC_MENTION_AT_LOAD;
  return use;
}

int
ac_srb2_get_flag_number (const AcTerm *term, const char *flag, int otherwise)
{
  const char *digits = ac_flags_find (term->flags, flag);

  return digits != NULL ? (int) g_ascii_strtoll (digits, NULL, 10) : otherwise;
}

const AcTerms *
ac_srb2_get_flag_table (const AcGame *game, const AcTerm *term, const char *flag)
{
  const char *start = ac_flags_find (term->flags, flag);
  char name[32];

  if (start == NULL)
    return NULL;
  g_strlcpy (name, start, MIN (sizeof name, strcspn (start, " ") + 1));
  return ac_srb2_table (game, name);
}
