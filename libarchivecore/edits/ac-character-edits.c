#include "edits/ac-character-edits.h"

#include "edits/ac-fit.h"
#include "edits/ac-place.h"
#include "edits/ac-sheet-plan.h"
#include "edits/ac-sprite-export.h"
#include "index/ac-game-pictures.h"
#include "index/ac-references.h"
#include "index/ac-resolve.h"
#include "model/ac-blob.h"
#include "model/ac-edit.h"

#include <glib/gi18n-lib.h>

static gboolean
is_word (const char *text, const char *others)
{
  for (const char *p = text; *p != '\0'; p++)
    if (!g_ascii_isalnum (*p) && strchr (others, *p) == NULL)
      return FALSE;
  return TRUE;
}

static gboolean
check_value (const AcSkinSetting *setting, const char *value, GError **error)
{
  char *end;
  double number = g_ascii_strtod (value, &end);
  gboolean is_number =
      *end == '\0' && strspn (value, "0123456789.") == strlen (value) && number <= setting->most;

  for (const char *p = value; *p != '\0'; p++)
    if (!g_ascii_isgraph (*p) || *p == '=')
      return ac_fail (error, AC_ERROR_INVALID,
                      _ ("The game reads only plain letters, digits and signs here, and no “=”"));

  switch (setting->kind)
    {
    case AC_SETTING_NAME:
      if (*value == '\0' || !is_word (value, "_-."))
        return ac_fail (error, AC_ERROR_INVALID,
                        _ ("A skin’s name is made of letters, digits and _"));
      G_GNUC_FALLTHROUGH;
    case AC_SETTING_TEXT:
      return strlen (value) <= setting->most
             || ac_fail (error, AC_ERROR_INVALID, _ ("The game keeps only %u characters of this"),
                         setting->most);
    case AC_SETTING_WHOLE:
      return (is_number && strchr (value, '.') == NULL)
             || ac_fail (error, AC_ERROR_INVALID, _ ("This is a whole number from 0 to %u"),
                         setting->most);
    case AC_SETTING_DECIMAL:
      return is_number
             || ac_fail (error, AC_ERROR_INVALID, _ ("This is a number such as 1.25, up to %u"),
                         setting->most);
    default:
      return TRUE;
    }
}

char *
ac_skin_setting_parse (const AcSkinSetting *setting, const char *typed, GError **error)
{
  g_autofree char *trimmed = g_strstrip (g_strdup (typed));
  g_autoptr (GString) value = g_string_new (trimmed);

  /* A space would end the value. */
  g_string_replace (value, " ", setting->kind == AC_SETTING_WORD ? "" : "_", 0);
  return check_value (setting, value->str, error) ? g_strdup (value->str) : NULL;
}

/* `marker` is the id of the character's marker in `list`. */
static AcList *
write_key (AcList *list, AcId marker, const char *key, const char *value, const char *after,
           GError **error)
{
  guint index = ac_list_find_id (list, marker);
  g_autoptr (GBytes) text = ac_blob_read (list->entries[index]->blob, error);
  g_autoptr (GBytes) changed =
      text != NULL ? ac_skin_text_set (text, key, value, after, error) : NULL;
  g_autoptr (AcBlob) blob = NULL;

  if (changed == NULL)
    return NULL;
  if (g_bytes_equal (changed, text))
    return ac_list_ref (list);
  blob = ac_blob_new_copy (g_bytes_get_data (changed, NULL), g_bytes_get_size (changed));
  return ac_list_with_blob (list, index, blob);
}

static AcId
get_marker (const AcCharacter *self)
{
  return self->list->entries[self->marker]->id;
}

AcList *
ac_character_set (const AcCharacter *self, const AcSkinSetting *setting, const char *typed,
                  GError **error)
{
  g_autofree char *value = ac_skin_setting_parse (setting, typed, error);
  /* All the switches can be set at once, which undoes those before. */
  g_autoptr (AcList) list =
      value != NULL
          ? write_key (self->list, get_marker (self), setting->key, *value != '\0' ? value : NULL,
                       setting->kind == AC_SETTING_SWITCH ? "flags" : NULL, error)
          : NULL;

  if (list != NULL && list != self->list && setting->kind == AC_SETTING_NAME && !self->is_patch
      && self->game->characters->follow_name != NULL)
    return self->game->characters->follow_name (list, self->name, value, error);
  return g_steal_pointer (&list);
}

/* `prefix`, the start of the character's name, and `code`: DSFOXJMP. */
static char *
dup_free_name (const AcCharacter *self, const char *prefix, const char *code, const char *current)
{
  guint room = (guint) (8 - strlen (prefix) - strlen (code));
  GString *start = g_string_new (NULL);
  char *name = NULL;

  for (const char *p = self->name; *p != '\0' && start->len < room; p++)
    if (g_ascii_isalnum (*p))
      g_string_append_c (start, g_ascii_toupper (*p));
  for (guint number = 0;
       name == NULL
       || (g_ascii_strcasecmp (name, current) != 0
           && ac_resolve (self->game, self->stack, AC_NAME_LUMP, name).list != NULL);
       number++)
    {
      g_free (name);
      name = number == 0 ? g_strconcat (prefix, start->str, code, NULL)
                         : g_strdup_printf ("%s%0*u%s", prefix, (int) room, number, code);
    }
  g_string_free (start, TRUE);
  return name;
}

/* Whether the archive has that lump, and nothing but one line names it. */
static gboolean
is_own_sound (const AcCharacter *self, const char *name)
{
  AcDefinition lump = ac_resolve (self->game, self->stack, AC_NAME_LUMP, name);
  g_autoptr (AcIndex) index = ac_index_new (self->game, self->stack);
  g_autoptr (GArray) uses =
      lump.list == self->list ? ac_references_find_users (index, lump.index, NULL, NULL) : NULL;

  return uses != NULL && uses->len == 1 && ac_reference_at (uses, 0)->list == self->list
         && ac_reference_at (uses, 0)->index == self->marker;
}

AcList *
ac_character_set_sound (const AcCharacter *self, const AcSkinSound *sound, AcBlob *blob,
                        GError **error)
{
  g_autofree char *key = g_strconcat ("DS", sound->name, NULL);
  g_autofree char *other_key = g_strconcat ("sfx_", sound->name, NULL);
  g_autofree char *current = self->game->characters->dup_sound_lump (self, sound);
  g_autofree char *name = blob == NULL ? NULL
                          : is_own_sound (self, current)
                              ? g_ascii_strup (current, -1)
                              : dup_free_name (self, "DS", sound->code, current);
  g_autoptr (GPtrArray) entries = ac_entries_new ();
  g_autoptr (AcList) cleared =
      write_key (self->list, get_marker (self), other_key, NULL, NULL, error);
  g_autoptr (AcList) list =
      cleared != NULL ? write_key (cleared, get_marker (self), key, name, NULL, error) : NULL;
  g_autofree char *file_name = NULL;
  g_autoptr (AcList) added = NULL;

  if (list == NULL || blob == NULL)
    return g_steal_pointer (&list);
  if (ac_blob_get_type (blob)->kind != AC_KIND_SOUND)
    {
      ac_fail (error, AC_ERROR_CANNOT_CONVERT, _ ("This is not a sound"));
      return NULL;
    }
  file_name = g_strconcat (name, ".", ac_blob_get_type (blob)->extension, NULL);
  g_ptr_array_add (entries, ac_entry_new (file_name, blob));
  added = ac_game_import (self->game, list, entries, NULL, AC_EXISTING_REPLACE, error);
  return added != NULL ? ac_game_fit_import (&(AcFitting){ self->game }, list, added, error) : NULL;
}

AcList *
ac_character_set_graphic (const AcCharacter *self, const AcSkinPicture *picture, AcBlob *blob,
                          GError **error)
{
  AcPictureContext context = ac_game_get_picture_context (self->game, self->stack);
  const char *mime = ac_sprite_get_usual_type (self->game);
  const char *current = ac_character_get (self, picture->key);
  g_autofree char *name = dup_free_name (self, "", picture->code, current != NULL ? current : "");
  g_autofree char *file_name = g_strconcat (name, ".", ac_type_find (mime)->extension, NULL);
  g_autoptr (AcPicture) pixels =
      ac_picture_load (&context, blob, ac_blob_get_type (blob)->mime, error);
  g_autoptr (AcBlob) stored =
      pixels != NULL ? ac_sprite_encode (self->game, pixels, mime,
                                         &(AcConvertOptions){ .stack = self->stack }, error)
                     : NULL;
  g_autoptr (AcList) list =
      stored != NULL ? write_key (self->list, get_marker (self), picture->key, name, NULL, error)
                     : NULL;
  g_autoptr (GPtrArray) entries = ac_entries_new ();
  /* Among the sprites, the game would try to read its name as a frame's. */
  AcTarget target = { "Graphics/",
                      list != NULL && !ac_list_has_folders (list) ? self->marker : AC_NONE,
                      .insist = TRUE };

  if (list == NULL)
    return NULL;
  g_ptr_array_add (entries, ac_entry_new (file_name, stored));
  return ac_game_import (self->game, list, entries, &target, AC_EXISTING_REPLACE, error);
}

gboolean
ac_skin_color_check_name (GArray *colors, const char *name, GError **error)
{
  if (!g_ascii_isalpha (name[0]) || !is_word (name, "")
      || strlen (name) >= sizeof ((AcColorDef *) NULL)->name)
    return ac_fail (error, AC_ERROR_INVALID,
                    _ ("A colour’s name is one word of up to 32 letters and digits"));
  for (guint i = 0; i < colors->len; i++)
    {
      const AcColorDef *color = &g_array_index (colors, AcColorDef, i);
      const char *slot = strchr (color->slot, '_');

      if (g_ascii_strcasecmp (color->name, name) == 0
          || (slot != NULL && g_ascii_strcasecmp (slot + 1, name) == 0))
        return ac_fail (error, AC_ERROR_EXISTS, _ ("There is a colour called “%s” already"), name);
    }
  return TRUE;
}

AcList *
ac_character_add_color (const AcCharacter *self, const char *name, const guint8 *ramp,
                        gboolean prefers, GError **error)
{
  g_autoptr (GArray) colors = ac_character_dup_colors (self);
  g_autoptr (AcList) list =
      ac_skin_color_check_name (colors, name, error)
          ? self->game->characters->add_color (self->game, self->list, name, ramp, error)
          : NULL;

  return list != NULL && prefers
             ? write_key (list, get_marker (self), "prefcolor", name, NULL, error)
             : g_steal_pointer (&list);
}

/* By way of a sheet, whose import knows where an animation's lumps belong. */
AcList *
ac_character_copy_fallback (const AcCharacter *self, const char *name, gboolean is_super,
                            GError **error)
{
  AcPictureContext context = ac_game_get_picture_context (self->game, self->stack);
  AcSpriteTarget target = { AC_SET_SKIN, name, self->skin, is_super, .rotations = 1 };
  guint wanted = ac_character_find_animation (self, name);
  guint shown = ac_character_resolve (self, wanted != AC_NONE ? wanted : 0, &is_super);
  const AcSprite *sprite = ac_character_animation_at (self, shown)->sprites[is_super];
  g_autoptr (AcBlob) png = NULL;
  g_autoptr (AcSheet) sheet = NULL;
  g_autoptr (AcSlices) slices = NULL;
  g_autoptr (AcSheetPlan) plan = NULL;

  if (sprite->inherited != NULL && sprite->inherited->len > 0)
    {
      ac_fail (error, AC_ERROR_UNSUPPORTED,
               _ ("These frames belong to the skin that this one patches. Copy them from there"));
      return NULL;
    }
  png = ac_sprite_export_sheet (sprite, self->list, &context, error);
  sheet = png != NULL ? ac_sheet_load (&context, png, NULL, error) : NULL;
  slices = sheet != NULL ? ac_sheet_slice (sheet, &(AcSliceOptions){ NULL }, error) : NULL;
  plan = slices != NULL ? ac_sheet_plan_new (self->game, self->list, slices, &target, NULL, error)
                        : NULL;
  return plan != NULL ? ac_sheet_plan_apply (plan, &context, NULL, NULL, NULL, error) : NULL;
}
