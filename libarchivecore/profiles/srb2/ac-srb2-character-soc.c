/* The SOC that goes with a character: its page on the select screen, and skin colours. */
#include "model/ac-edit.h"
#include "profiles/srb2/ac-srb2-character.h"
#include "profiles/srb2/ac-srb2-scripts.h"
#include "profiles/srb2/ac-srb2.h"

/* The SkinName line of a page for that character alone, or NULL. */
static const AcSocField *
find_skin_name (const AcSocBlock *block, const char *skin)
{
  for (guint i = 0; block->kind == AC_SOC_CHARACTER && i < block->n_fields; i++)
    if (g_str_equal (block->fields[i].key, "SKINNAME")
        && g_ascii_strcasecmp (block->fields[i].value, skin) == 0)
      return &block->fields[i];
  return NULL;
}

static AcMenuPage
find_page (AcList *list, const char *skin, const AcSocField **name)
{
  const AcScripts *scripts = ac_srb2_scripts (list);

  for (guint i = scripts->first_soc; i < scripts->live->len; i++)
    {
      const AcScript *script = ac_script_at (scripts, i);

      for (guint j = 0; script->soc != NULL && j < script->soc->blocks->len; j++)
        {
          const AcSocBlock *block = &g_array_index (script->soc->blocks, AcSocBlock, j);

          if ((*name = find_skin_name (block, skin)) != NULL)
            return (AcMenuPage){ list, script->index, block->span.line,
                                 ac_soc_block_get (block, "PicName") };
        }
    }
  return (AcMenuPage){ NULL };
}

AcMenuPage
ac_srb2_find_menu_page (AcList *list, const char *skin)
{
  const AcSocField *name;

  return find_page (list, skin, &name);
}

AcList *
ac_srb2_follow_skin_name (AcList *list, const char *old_name, const char *name, GError **error)
{
  const AcSocField *field;
  AcMenuPage page = find_page (list, old_name, &field);
  g_autoptr (GBytes) bytes =
      page.list != NULL ? ac_blob_read (list->entries[page.index]->blob, error) : NULL;
  g_autoptr (GString) text = NULL;
  g_autoptr (AcBlob) blob = NULL;
  const char *value;

  if (bytes == NULL)
    return page.list == NULL ? ac_list_ref (list) : NULL;
  text = g_string_new_len (g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes));
  value = strstr (text->str + field->span.start + strlen (field->key), field->value);
  if (value != NULL)
    {
      gssize at = value - text->str;

      g_string_insert (g_string_erase (text, at, (gssize) strlen (field->value)), at, name);
    }
  blob = ac_blob_new_copy (text->str, text->len);
  return ac_list_with_blob (list, page.index, blob);
}

static AcList *
add_soc (const AcGame *game, AcList *list, const char *stem, const char *text, GError **error)
{
  g_autofree char *lower = g_ascii_strdown (stem, -1);
  g_autofree char *name =
      g_strconcat (g_strcanon (lower, G_CSET_a_2_z G_CSET_DIGITS, '_'), ".soc", NULL);
  g_autoptr (AcBlob) blob = ac_blob_new_copy (text, strlen (text));
  g_autoptr (GPtrArray) files = ac_entries_new ();

  g_ptr_array_add (files, ac_entry_new (name, blob));
  return ac_game_import (game, list, files, NULL, AC_EXISTING_KEEP_BOTH, error);
}

AcList *
ac_srb2_add_menu_page (const AcGame *game, AcList *list, const AcCharacter *character,
                       GError **error)
{
  g_autofree char *title = g_strdelimit (ac_character_dup_title (character), "#", ' ');
  g_autofree char *text =
      g_strdup_printf ("# The text runs to the # on a line of its own.\n"
                       "Character\nSkinName = %s\nStatus = 1\nDisplayName = %s\n"
                       "PlayerText = Say here what %s can do.\n#\n",
                       character->name, title, title);

  return add_soc (game, list, character->name, text, error);
}

AcList *
ac_srb2_add_color (const AcGame *game, AcList *list, const char *name, const guint8 *ramp,
                   GError **error)
{
  g_autofree char *slot = g_ascii_strup (name, -1);
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_printf (text,
                   "Freeslot\nSKINCOLOR_%s\n\nSkinColor SKINCOLOR_%s\nName = %s\nRamp = ", slot,
                   slot, name);
  for (guint i = 0; i < AC_SKIN_RAMP_SIZE; i++)
    g_string_append_printf (text, i == 0 ? "%u" : ",%u", ramp[i]);
  g_string_append (text, "\nInvColor = SKINCOLOR_WHITE\nInvShade = 7\nAccessible = True\n");
  return add_soc (game, list, name, text->str, error);
}
