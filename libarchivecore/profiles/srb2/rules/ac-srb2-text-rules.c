/* What an editor leaves unseen in a text: byte-order marks and tabs. */
#include "profiles/srb2/rules/ac-srb2-rules.h"

#define UTF8_MARK_SIZE 3

const AcRule ac_rule_tab_in_key =
    AC_RULE ("tab-in-key", WARNING, SCRIPTS + 50, N_ ("Setting lost to a tab"), N_ ("Use Spaces"),
             "A key in SOC or MUSICDEF has a tab that the game takes for part of it.");

const AcRule *const ac_srb2_text_rules[] = { &ac_rule_tab_in_key, NULL };
/* The text without its byte-order mark, as UTF-8. */
static GString *
dup_plain_text (AcBlob *blob, GError **error)
{
  g_autoptr (GBytes) bytes = ac_blob_read_unchecked (blob, error);
  g_autofree char *converted = NULL;
  const char *data;
  gsize size;

  if (bytes == NULL)
    return NULL;

  data = g_bytes_get_data (bytes, &size);
  if (ac_text_get_mark (bytes) == AC_TEXT_UTF8_MARK)
    return g_string_new_len (data + UTF8_MARK_SIZE, size - UTF8_MARK_SIZE);
  converted = g_convert (data, size, "UTF-8", "UTF-16", NULL, &size, error);
  return converted != NULL ? g_string_new_len (converted, size) : NULL;
}

static gboolean
fix_encoding (AcFix *fix, const AcFinding *finding, GError **error)
{
  GString *text = dup_plain_text (fix->list->entries[finding->index]->blob, error);

  if (text != NULL)
    ac_fix_set_text (fix, finding->index, text);
  return text != NULL;
}

static gboolean
has_mark (const AcFacts *facts)
{
  g_autoptr (GBytes) head = g_bytes_new_static (facts->head, MIN (facts->size, AC_FACTS_HEAD_SIZE));

  return ac_text_get_mark (head) != AC_TEXT_NO_MARK;
}

gboolean
ac_srb2_offer_plain_text (AcSrb2Check *self, AcFinding *finding)
{
  g_autoptr (GString) plain = NULL;

  if (finding == NULL || finding->rule == NULL || !has_mark (self->facts[finding->index]))
    return FALSE;
  plain = dup_plain_text (self->list->entries[finding->index]->blob, NULL);
  finding->fix = plain != NULL ? fix_encoding : NULL;
  return TRUE;
}

static AcBlob *
replace_tabs (AcBlob *blob, AcStack *stack, GError **error)
{
  g_autoptr (GBytes) bytes = ac_blob_read_unchecked (blob, error);
  const char *data;
  char *text;
  gsize size;

  if (bytes == NULL)
    return NULL;
  data = ac_text_get_data (bytes, &size);
  text = g_malloc (size + 1);
  for (gsize i = 0; i < size; i++)
    text[i] = data[i] == '\t' ? ' ' : data[i];
  return ac_blob_new_take (text, size);
}

static gboolean
fix_tabs (AcFix *fix, const AcFinding *finding, GError **error)
{
  ac_fix_content (fix, finding->index, replace_tabs);
  return TRUE;
}

void
ac_srb2_offer_repair (AcSrb2Check *self, AcFinding *finding, gboolean (*is_sound) (GBytes *text))
{
  g_autoptr (AcBlob) spaced = NULL;
  g_autoptr (GBytes) text = NULL;

  if (finding == NULL || finding->rule == NULL || ac_srb2_offer_plain_text (self, finding))
    return;
  spaced = replace_tabs (self->list->entries[finding->index]->blob, NULL, NULL);
  text = spaced != NULL ? ac_blob_read (spaced, NULL) : NULL;
  if (text != NULL && is_sound (text))
    finding->fix = fix_tabs;
}

static gboolean
is_indented (const AcSocField *field)
{
  /* An indented comment is no setting. */
  return field->key[0] == '\t' && g_ascii_isalpha (field->key[strspn (field->key, " \t")]);
}

static gboolean
fix_indents (AcFix *fix, const AcFinding *finding, GError **error)
{
  const AcSoc *soc = ac_reader_get (&ac_soc_reader, fix->list->entries[finding->index]->blob, NULL);
  g_autoptr (GString) old = ac_fix_read_text (fix, finding->index, error);
  GString *text;
  gsize at = 0;

  if (old == NULL)
    return FALSE;

  text = g_string_sized_new (old->len);
  for (guint i = 0; i < soc->fields->len; i++)
    {
      const AcSocField *field = &g_array_index (soc->fields, AcSocField, i);

      if (!is_indented (field) || field->span.start < at)
        continue;
      g_string_append_len (text, old->str + at, (gssize) (field->span.start - at));
      at = field->span.start + strspn (old->str + field->span.start, " \t\r");
    }
  ac_fix_set_text (fix, finding->index,
                   g_string_append_len (text, old->str + at, (gssize) (old->len - at)));
  return TRUE;
}

static void
check_indents (AcSrb2Check *self, guint index, const AcSoc *soc)
{
  for (guint i = 0; i < soc->fields->len; i++)
    {
      const AcSocField *field = &g_array_index (soc->fields, AcSocField, i);
      AcFinding *finding;

      if (!is_indented (field))
        continue;
      finding = ac_check_add (
          self->run, &ac_rule_tab_in_key, index,
          _ ("The game ignores this setting, because it takes the tab before it for part of the key. Start the line with the key."));
      finding->span = field->span;
      finding->fix = fix_indents;
      return;
    }
}

/* Text that the game reads and no other rule parses. */
static gboolean
is_other_text (AcSrb2Check *self, guint index)
{
  const char *name = self->names[index].short_name;

  if (g_hash_table_contains (self->scripts->map_socs, name))
    return self->scripts->live_of[index] == AC_NONE
           && (self->facts[index]->head[0] != 0xEF
               || strchr ("\r\n#", self->facts[index]->head[3]) == NULL);
  if (g_str_has_prefix (name, "SHADERS") || g_str_equal (name, "TEXTMAP"))
    return !ac_srb2_lump_is_parked (self, index);
  return !self->is_kart
         && (g_str_equal (name, "SPRTINFO")
             || (g_str_equal (name, "TRNSLATE") && self->game->sprites.translations != NULL)
             || g_str_has_prefix (name, "SPR_"));
}

void
ac_srb2_check_texts (AcSrb2Check *self)
{
  for (guint i = 0; i < self->scripts->live->len; i++)
    {
      const AcScript *script = ac_script_at (self->scripts, i);

      if (script->soc != NULL)
        check_indents (self, script->index, script->soc);
    }

  for (guint i = 0; i < self->list->length; i++)
    if (self->facts[i]->head[0] >= 0xEF && has_mark (self->facts[i]) && is_other_text (self, i))
      ac_srb2_offer_plain_text (
          self,
          ac_check_add (
              self->run, &ac_rule_script_encoding, i,
              _ ("This text is in UTF-16 or starts with an invisible byte-order mark, so the game misreads it. Save it as UTF-8 without the mark.")));
}
