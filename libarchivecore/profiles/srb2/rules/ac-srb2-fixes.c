/* Fixes that several rules share. */
#include "profiles/srb2/rules/ac-srb2-rules.h"

static char *
dup_upper_path (AcList *list, guint index, guint length)
{
  const AcCutName *name = &ac_names (list)->names[index];
  char *path = g_strdup (list->entries[index]->name);

  for (guint i = 0; i < MIN (length, name->long_length); i++)
    path[name->long_start + i] = g_ascii_toupper (path[name->long_start + i]);
  return path;
}

static gboolean
fix_upper_case (AcFix *fix, const AcFinding *finding, GError **error)
{
  g_autofree char *path = dup_upper_path (fix->list, finding->index, finding->detail);

  if (ac_fix_claim (fix, path))
    ac_edit_rename (fix->edit, finding->index, path);
  return TRUE;
}

void
ac_srb2_offer_upper_case (AcSrb2Check *self, AcFinding *finding, guint length, gboolean may_repeat)
{
  g_autofree char *path = NULL;
  AcCutName cut;

  if (finding->rule == NULL)
    return;

  path = dup_upper_path (self->list, finding->index, length);
  ac_names_cut (path, self->is_pk3, &cut);
  if (may_repeat ? self->is_pk3 && ac_list_find_name (self->list, path) != AC_NONE
                 : ac_names_find (self->list, cut.short_name, 0) != AC_NONE)
    return;
  finding->fix = fix_upper_case;
  finding->detail = length;
}

static AcBlob *
convert_to_png (AcBlob *blob, AcStack *stack, GError **error)
{
  return ac_convert_blob (blob, AC_TYPE_PATCH, AC_TYPE_PNG, &(AcConvertOptions){ .stack = stack },
                          error);
}

void
ac_srb2_convert (AcFix *fix, guint index, AcContentFix func, const char *extension)
{
  const char *name = fix->list->entries[index]->name;
  g_autofree char *key = g_strdup_printf ("/%u", index);
  g_autofree char *renamed = ac_name_with_extension (name, extension);

  if (!ac_fix_claim (fix, key))
    return;
  ac_fix_content (fix, index, func);
  if (ac_list_has_folders (fix->list) && ac_name_extension (name)[0] != '\0'
      && ac_list_find_name (fix->list, renamed) == AC_NONE && ac_fix_claim (fix, renamed))
    ac_edit_rename (fix->edit, index, renamed);
}

static gboolean
fix_to_png (AcFix *fix, const AcFinding *finding, GError **error)
{
  ac_srb2_convert (fix, finding->detail, convert_to_png, "png");
  return TRUE;
}

void
ac_srb2_offer_conversion (AcSrb2Check *self, AcFinding *finding, AcFixFunc func)
{
  g_autofree char *message = NULL;

  if (finding->rule == NULL)
    return;
  if (ac_check_has_palette (self->run))
    {
      finding->fix = func;
      return;
    }
  message = g_steal_pointer (&finding->message);
  finding->message =
      g_strconcat (message, " ", _ ("Converting it needs the base game’s palette."), NULL);
}

void
ac_srb2_offer_png (AcSrb2Check *self, AcFinding *finding, guint picture)
{
  if (MAX (self->facts[picture]->width, self->facts[picture]->height) > AC_FACTS_MAX_PNG_SIDE)
    return;
  finding->detail = picture;
  ac_srb2_offer_conversion (self, finding, fix_to_png);
}

static gboolean
section_exists (AcList *list, AcSection section)
{
  return ac_names (list)->runs[section].end > 0;
}

gboolean
ac_srb2_can_enter (AcSrb2Check *self, AcSection section)
{
  return self->is_pk3 || section_exists (self->list, section)
         || ac_names_find (self->list, ac_section_get_marker (section, 0, FALSE), 0) == AC_NONE;
}

/* New areas go at the end, and only one in a round, so that each is in one piece. */
static gboolean
open_section (AcFix *fix, AcSection section)
{
  const char *opening = ac_list_has_folders (fix->list) ? ac_section_get_folder (section)
                                                        : ac_section_get_marker (section, 0, FALSE);

  if (ac_fix_claim (fix, "/new area"))
    {
      g_autoptr (AcEntry) entry = ac_entry_new (opening, NULL);

      ac_fix_claim (fix, opening);
      ac_edit_insert (fix->edit, AC_NONE, entry);
      if (!ac_list_has_folders (fix->list))
        fix->end_marker = ac_section_get_marker (section, 0, TRUE);
    }
  return g_hash_table_contains (fix->claims, opening);
}

gboolean
ac_srb2_find_place (AcFix *fix, AcSection section, const char *base, AcSrb2Place *place)
{
  guint end = ac_names (fix->list)->runs[section].end;
  const char *folder = ac_list_has_folders (fix->list) ? ac_section_get_folder (section) : "";
  /* A folder keeps the spelling that it has here. */
  g_autofree char *spelling =
      g_strndup (end > 0 ? fix->list->entries[end - 1]->name : folder, strlen (folder));

  if (!section_exists (fix->list, section) && !open_section (fix, section))
    return FALSE;
  place->position = end > 0 ? end : AC_NONE;
  place->name = g_strconcat (spelling, base, NULL);
  return TRUE;
}

void
ac_srb2_move_into (AcFix *fix, guint index, AcSection section, const char *base)
{
  const char *path = fix->list->entries[index]->name;
  AcSrb2Place place;

  if (!ac_srb2_find_place (
          fix, section, base != NULL ? base : path + ac_names (fix->list)->names[index].long_start,
          &place))
    return;
  ac_edit_move (fix->edit, index, place.position);
  ac_edit_rename (fix->edit, index, place.name);
  g_free (place.name);
}
