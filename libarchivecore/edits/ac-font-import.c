#include "edits/ac-font-import.h"

#include "document/ac-lumps.h"
#include "edits/ac-sprite-import.h"
#include "index/ac-resolve.h"
#include "model/ac-edit.h"

#include <glib/gi18n-lib.h>

#define MAX_CODED_PREFIX 5
#define MAX_PREFIX 7

AcGameFont
ac_font_describe (const AcGame *game, const char *prefix)
{
  for (const AcGameFont *font = game->fonts; font != NULL && font->prefix != NULL; font++)
    if (g_ascii_strcasecmp (font->prefix, prefix) == 0)
      return *font;
  return (AcGameFont){ prefix, NULL, 4, strlen (prefix) > MAX_CODED_PREFIX };
}

GStrv
ac_font_dup_names (const AcGame *game, const char *prefix, const AcGlyphs *glyphs, GError **error)
{
  g_autofree char *upper = g_ascii_strup (prefix, -1);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  gboolean has_only_digits = ac_font_describe (game, prefix).has_only_digits;
  gsize length = strlen (upper);

  if (length == 0 || length > MAX_PREFIX || strspn (upper, G_CSET_A_2_Z G_CSET_DIGITS "_") < length)
    {
      ac_fail (
          error, AC_ERROR_INVALID,
          _ ("A font’s prefix is up to five letters, such as STCFN, or up to seven for digits alone"));
      return NULL;
    }
  for (guint code = 0; code < AC_N_GLYPHS; code++)
    {
      g_autofree char *name = has_only_digits ? g_strdup_printf ("%s%c", upper, code)
                                              : g_strdup_printf ("%s%03u", upper, code);

      if (glyphs->pictures[code] == NULL)
        continue;
      if (has_only_digits && !g_ascii_isdigit (code))
        {
          ac_fail (
              error, AC_ERROR_INVALID,
              _ ("%s has room for digits alone. A font with letters has a prefix of up to five"),
              upper);
          return NULL;
        }
      g_strv_builder_add (names, name);
    }
  return g_strv_builder_end (names);
}

guint
ac_font_count_replaced (const AcGame *game, AcList *list, GStrv names)
{
  guint count = 0;

  for (guint i = 0; names[i] != NULL; i++)
    count += ac_resolve_in (game, list, AC_NAME_GRAPHIC, names[i]) != AC_NONE;
  return count;
}

AcList *
ac_font_add (const AcGame *game, AcList *list, const char *prefix, const AcGlyphs *glyphs,
             const char *mime, const AcConvertOptions *options, GError **error)
{
  g_auto (GStrv) names = ac_font_dup_names (game, prefix, glyphs, error);
  g_autofree char *upper = g_ascii_strup (prefix, -1);
  g_autoptr (GPtrArray) entries = ac_entries_new ();
  g_autoptr (AcEdit) edit = ac_edit_new (list);
  g_autoptr (AcList) changed = NULL;

  mime = mime != NULL ? mime : ac_sprite_get_usual_type (game);
  if (names == NULL)
    return NULL;
  for (guint code = 0, i = 0; code < AC_N_GLYPHS; code++)
    {
      g_autoptr (AcBlob) blob = NULL;
      g_autofree char *path = NULL;
      guint index;

      if (glyphs->pictures[code] == NULL)
        continue;
      if ((blob = ac_sprite_encode (game, glyphs->pictures[code], mime, options, error)) == NULL)
        return NULL;
      index = ac_resolve_in (game, list, AC_NAME_GRAPHIC, names[i]);
      path = ac_list_has_folders (list) ? g_strdup_printf ("Graphics/%s/%s.%s", upper, names[i],
                                                           ac_type_find (mime)->extension)
                                        : g_strdup (names[i]);
      if (index != AC_NONE)
        ac_edit_set_blob (edit, index, blob);
      else
        g_ptr_array_add (entries, ac_entry_new (path, blob));
      i++;
    }
  changed = ac_edit_finish (edit);
  return ac_lumps_insert (changed, entries, AC_NONE, error);
}
