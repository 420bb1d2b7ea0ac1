#include "profiles/srb2/ac-srb2-script-renaming.h"

#include "model/ac-edit.h"
#include "profiles/srb2/ac-srb2-scripts.h"

static int
compare_starts (gconstpointer a, gconstpointer b)
{
  const AcMention *left = *(AcMention *const *) a, *right = *(AcMention *const *) b;

  return (left->span.start > right->span.start) - (left->span.start < right->span.start);
}

/* Where the name is spelt within its span, which may hold quotes too; or G_MAXSIZE. */
static gsize
locate (const AcMention *use, const char *text)
{
  gsize length = strlen (use->name);

  if (use->role != AC_ROLE_USES || use->flags & AC_MENTION_DERIVED)
    return G_MAXSIZE;
  for (gsize at = use->span.start; at + length <= use->span.end; at++)
    if (g_ascii_strncasecmp (text + at, use->name, length) == 0)
      return at;
  return G_MAXSIZE;
}

static AcBlob *
rewrite (const AcEntry *entry, GPtrArray *uses, const AcSrb2ScriptRenaming *renaming)
{
  g_autoptr (GBytes) bytes = uses->len > 0 ? ac_blob_read (entry->blob, NULL) : NULL;
  g_autoptr (GString) out = g_string_new (NULL);
  gsize size, copied = 0;
  const char *text;

  if (bytes == NULL)
    return NULL;
  text = ac_text_get_data (bytes, &size);
  g_ptr_array_sort (uses, compare_starts);
  for (guint i = 0; i < uses->len; i++)
    {
      const AcMention *use = uses->pdata[i];
      g_autofree char *place = g_strdup_printf ("%s:%u", entry->name, use->span.line);
      gsize start = locate (use, text);

      if (use->span.start < copied || start == G_MAXSIZE)
        continue;
      g_string_append_len (out, text + copied, (gssize) (start - copied));
      g_string_append (out, renaming->find (use, renaming->user_data));
      copied = start + strlen (use->name);
      if (renaming->changed != NULL)
        renaming->changed (place, use, renaming->user_data);
    }
  g_string_append_len (out, text + copied, (gssize) (size - copied));
  return copied > 0 ? ac_blob_new_copy (out->str, out->len) : NULL;
}

static GPtrArray *
list_uses (AcIndex *index, AcList *list, guint lump, const AcSrb2ScriptRenaming *renaming)
{
  const AcMentions *found = ac_index_get_mentions (index, list, lump, NULL);
  GPtrArray *uses = g_ptr_array_new ();

  for (guint i = 0; found != NULL && i < found->mentions->len; i++)
    if (ac_mention_at (found, i)->role >= AC_ROLE_USES
        && renaming->find (ac_mention_at (found, i), renaming->user_data) != NULL)
      g_ptr_array_add (uses, ac_mention_at (found, i));
  return uses;
}

AcList *
ac_srb2_rename_in_scripts (const AcGame *game, AcList *list, const AcSrb2ScriptRenaming *renaming)
{
  g_autoptr (AcStack) stack = ac_stack_new_over (&game->naming, NULL, list);
  g_autoptr (AcIndex) index = ac_index_new (game, stack);
  g_autoptr (AcEdit) edit = ac_edit_new (list);
  const GArray *scripts = game->list_scripts (list)->live;
  AcList *edited;

  for (guint s = 0; s < scripts->len; s++)
    {
      guint lump = g_array_index (scripts, AcScript, s).index;
      g_autoptr (GPtrArray) uses = list_uses (index, list, lump, renaming);
      g_autoptr (AcBlob) blob = rewrite (list->entries[lump], uses, renaming);

      if (blob != NULL)
        ac_edit_set_blob (edit, lump, blob);
    }
  edited = ac_edit_finish (edit);

  /* Only the first possible use of a word is mentioned, and that may have been a certain one. */
  for (guint s = 0; s < scripts->len; s++)
    {
      guint lump = g_array_index (scripts, AcScript, s).index;
      g_autoptr (GPtrArray) uses = list_uses (index, edited, lump, renaming);

      for (guint i = 0; i < uses->len; i++)
        {
          const AcMention *use = uses->pdata[i];
          g_autofree char *place =
              g_strdup_printf ("%s:%u", list->entries[lump]->name, use->span.line);

          renaming->left (place, use, renaming->user_data);
        }
    }
  return edited;
}
