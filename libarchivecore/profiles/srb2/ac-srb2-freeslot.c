/* Declaring a new sprite to SRB2, which otherwise skips its lumps. */
#include "model/ac-edit.h"
#include "model/ac-name.h"
#include "profiles/srb2/ac-srb2-scripts.h"
#include "profiles/srb2/ac-srb2.h"

static const AcScript *
find_first_script (AcList *list)
{
  const AcScripts *scripts = ac_srb2_scripts (list);

  return scripts->n_started_lua > 0 ? ac_script_at (scripts, 0) : NULL;
}

static gboolean
has_object_sprite (AcList *list, const char *name)
{
  const AcLayout *layout = ac_layout (list);

  for (guint i = 0; i < layout->sets->len; i++)
    if (ac_layout_set_at (layout, i)->kind != AC_SET_SKIN
        && g_str_equal (ac_layout_set_at (layout, i)->name, name))
      return TRUE;
  return FALSE;
}

char *
ac_srb2_dup_freeslot_among (const char *const *sprite2, AcStack *base, AcList *list,
                            const AcSpriteTarget *target)
{
  g_autofree char *name = g_ascii_strup (target->name, -1);
  gboolean in_skin = target->kind == AC_SET_SKIN;
  const char *prefix = in_skin ? "SPR2_" : "SPR_";
  guint n_layers = 0;
  AcList *const *layers = base != NULL ? ac_stack_get_layers (base, &n_layers) : NULL;
  const AcScript *first;

  if ((in_skin && ac_name_is_sprite2_of (sprite2, name))
      || ac_scripts_declare (ac_srb2_scripts (list), prefix, name))
    return NULL;
  for (guint i = 0; i < n_layers; i++)
    if (in_skin ? ac_scripts_declare (ac_srb2_scripts (layers[i]), prefix, name)
                : layers[i] != list && has_object_sprite (layers[i], name))
      return NULL;

  first = find_first_script (list);
  return first == NULL || first->state == AC_SCRIPT_PARSED || first->state == AC_SCRIPT_EMPTY
             ? g_strconcat (prefix, name, NULL)
             : NULL;
}

char *
ac_srb2_dup_freeslot (AcStack *base, AcList *list, const AcSpriteTarget *target)
{
  return ac_srb2_dup_freeslot_among (NULL, base, list, target);
}

/* `line` with the line end of `text`, and then `text`. */
static AcBlob *
prepend_line (const char *line, GBytes *text)
{
  gsize size;
  const char *data = ac_text_get_data (text, &size);
  const char *end = memchr (data, '\n', size);
  GString *joined = g_string_new (line);

  g_string_append (joined, end != NULL && end > data && end[-1] == '\r' ? "\r\n" : "\n");
  g_string_append_len (joined, data, (gssize) size);
  size = joined->len;
  return ac_blob_new_take (g_string_free (joined, FALSE), size);
}

AcList *
ac_srb2_declare (const AcGame *game, AcList *list, const char *freeslot, GError **error)
{
  const AcScript *first = find_first_script (list);
  g_autofree char *line = g_strdup_printf ("freeslot(\"%s\")", freeslot);
  g_autoptr (GBytes) text = first != NULL ? ac_blob_read (list->entries[first->index]->blob, error)
                                          : g_bytes_new_static ("", 0);
  g_autoptr (GPtrArray) files = ac_entries_new ();
  g_autoptr (AcBlob) script = text != NULL ? prepend_line (line, text) : NULL;

  if (script == NULL)
    return NULL;
  if (first != NULL)
    return ac_list_with_blob (list, first->index, script);
  g_ptr_array_add (files, ac_entry_new ("freeslots.lua", script));
  return ac_game_import (game, list, files, NULL, AC_EXISTING_KEEP_BOTH, error);
}
