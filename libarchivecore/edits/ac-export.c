#include "edits/ac-export.h"

#include "document/ac-lumps.h"
#include "document/ac-path.h"
#include "formats/ac-formats.h"
#include "model/ac-name.h"
#include "model/ac-work.h"

typedef struct
{
  const AcGame *game;
  AcList *list;
  GArray *selection;
  gboolean relative;
  const char *const *roots;
  const char *type;
  AcConvertOptions options;
  AcEntry **entries; /* one for each selected lump; NULL for one that is left out */
} Export;

static char *
dup_with_extension (AcList *list, const char *name, const AcType *type)
{
  if (type == NULL || type->extension == NULL || type->extension[0] == '\0')
    return g_strdup (name);
  /* A dot in a WAD's name is part of the name. */
  if (!ac_list_has_folders (list))
    return g_strconcat (name, ".", type->extension, NULL);
  return ac_name_with_extension (name, type->extension);
}

static gboolean
convert_lump (Export *self, guint item, const char *name, GError **error)
{
  guint index = ac_selection_at (self->selection, item);
  AcEntry *entry = self->list->entries[index];
  const char *from = ac_game_get_type (self->game, self->list, index)->mime;
  AcConvertOptions options = self->options;
  g_autoptr (AcBlob) blob = NULL;
  g_autofree char *file = NULL;

  if (!g_str_equal (from, self->type) && !ac_can_convert (from, self->type))
    return TRUE;

  options.name = entry->name;
  blob = ac_convert_blob (entry->blob, from, self->type, &options, error);
  if (blob == NULL)
    return ac_fail_at (error, entry->name);
  file = dup_with_extension (self->list, name, ac_type_find (self->type));
  self->entries[item] = ac_entry_new_edited (entry, file, blob);
  return TRUE;
}

static gboolean
prepare_lump (guint item, gpointer data, GError **error)
{
  Export *self = data;
  guint index = ac_selection_at (self->selection, item);
  AcEntry *entry = self->list->entries[index];
  gboolean has_folders = ac_list_has_folders (self->list);
  const char *name = self->relative && has_folders
                         ? ac_lumps_relative_name (entry->name, self->roots)
                         : entry->name;
  g_autofree char *file = NULL;

  if (ac_list_is_folder_entry (self->list, index))
    {
      if (self->type == NULL)
        self->entries[item] = ac_entry_new_edited (entry, name, NULL);
      return TRUE;
    }
  if (self->type != NULL)
    return convert_lump (self, item, name, error);

  if (self->relative && (!has_folders || ac_name_extension (name)[0] == '\0'))
    file = dup_with_extension (self->list, name, ac_game_get_type (self->game, self->list, index));
  self->entries[item] = ac_entry_new_edited (entry, file != NULL ? file : name, NULL);
  return TRUE;
}

AcList *
ac_game_prepare_export (const AcGame *game, AcList *list, GArray *selection, gboolean relative,
                        const char *const *roots, const char *type, const AcConvertOptions *options,
                        GError **error)
{
  g_autofree AcEntry **prepared = g_new0 (AcEntry *, selection->len);
  Export self = { game, list, selection, relative, roots, type, { 0 }, prepared };
  g_autoptr (GPtrArray) entries = ac_entries_new ();
  gboolean done;

  if (options != NULL)
    self.options = *options;
  done = ac_work_for_each (selection->len, prepare_lump, &self, self.options.cancellable, error);

  for (guint i = 0; i < selection->len; i++)
    if (prepared[i] != NULL)
      g_ptr_array_add (entries, prepared[i]);
  return done ? ac_list_new_like (list, g_steal_pointer (&entries)) : NULL;
}

AcList *
ac_game_prepare_export_paths (const AcGame *game, GPtrArray *paths, const char *type,
                              AcStack *stack, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) entries = ac_entries_new ();
  const AcPath *only = paths->len == 1 ? paths->pdata[0] : NULL;

  for (guint p = 0; p < paths->len; p++)
    {
      AcPath *path = paths->pdata[p];
      g_autoptr (AcStack) inner = stack != NULL ? ac_path_dup_stack (path, stack) : NULL;
      AcConvertOptions options = { .stack = inner, .cancellable = cancellable };
      g_autoptr (AcList) part = ac_game_prepare_export (game, path->list, path->selection, FALSE,
                                                        NULL, type, &options, error);

      if (part == NULL)
        return NULL;
      for (guint i = 0; i < part->length; i++)
        {
          g_autofree char *name = g_strconcat (path->prefix, part->entries[i]->name, NULL);

          g_ptr_array_add (entries, ac_entry_new_edited (part->entries[i], name, NULL));
        }
    }

  /* Where nothing is nested, a slash in a WAD's name stays part of the name. */
  return ac_list_new (only != NULL && only->outer->len == 0 ? only->list->format
                                                            : &ac_format_folder,
                      g_steal_pointer (&entries));
}
