#include "index/ac-skin-colors.h"

#include "game/ac-character-profile.h"
#include "game/ac-names.h"
#include "index/ac-readers.h"
#include "media/text/ac-skin-text.h"
#include "model/ac-blob.h"
#include "model/ac-name.h"

static GArray *
get_script_colors (AcBlob *blob, gboolean is_soc)
{
  static const char keys[2];
  GArray *colors = ac_blob_get_memo (blob, &keys[is_soc]);

  if (colors != NULL)
    return colors;

  colors = g_array_new (FALSE, FALSE, sizeof (AcColorDef));
  if (is_soc)
    ac_color_defs_add_soc (colors, ac_reader_get (&ac_soc_reader, blob, NULL));
  else
    {
      const AcLua *lua = ac_reader_get (&ac_lua_reader, blob, NULL);

      g_array_append_vals (colors, lua->colors->data, lua->colors->len);
    }
  return ac_blob_set_memo (blob, &keys[is_soc], colors, (GDestroyNotify) g_array_unref);
}

/* `latest` maps a slot to its last definition; `slots` has them in order of their first. */
static void
gather (AcList *list, AcSection section, GHashTable *latest, GPtrArray *slots)
{
  const AcCutName *names = ac_names (list)->names;

  for (guint i = 0; i < list->length; i++)
    {
      GArray *colors;

      if (names[i].place != section
          && !(section == AC_SECTION_LUA
               && ac_name_has_prefix (list->entries[i]->name, "init.lua")))
        continue;
      colors = get_script_colors (list->entries[i]->blob, section == AC_SECTION_SOC);
      for (guint j = 0; j < colors->len; j++)
        {
          AcColorDef *color = &g_array_index (colors, AcColorDef, j);

          if (g_hash_table_insert (latest, color->slot, color))
            g_ptr_array_add (slots, color->slot);
        }
    }
}

static gpointer
make_skin_colors (AcList *list)
{
  g_autoptr (GHashTable) latest = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) slots = g_ptr_array_new ();
  GArray *colors = g_array_new (FALSE, FALSE, sizeof (AcColorDef));

  gather (list, AC_SECTION_LUA, latest, slots);
  gather (list, AC_SECTION_SOC, latest, slots);
  for (guint i = 0; i < slots->len; i++)
    g_array_append_vals (colors, g_hash_table_lookup (latest, slots->pdata[i]), 1);
  return colors;
}

GArray *
ac_skin_colors_get (AcList *list)
{
  return ac_list_get_memo (list, make_skin_colors, (GDestroyNotify) g_array_unref);
}

static gboolean
has_slot (GArray *colors, const char *slot)
{
  for (guint i = 0; i < colors->len; i++)
    if (g_str_equal (g_array_index (colors, AcColorDef, i).slot, slot))
      return TRUE;
  return FALSE;
}

GArray *
ac_skin_colors_dup_all (const AcGame *game, AcList *list, const char *preferred)
{
  GArray *own = ac_skin_colors_get (list);
  GArray *colors = g_array_copy (own);

  for (const AcGameColor *known = game->sprites.colors; known->name[0] != '\0'; known++)
    {
      g_autofree char *upper = g_ascii_strup (known->name, -1);
      AcColorDef color = { 0 };

      g_snprintf (color.slot, sizeof color.slot, "SKINCOLOR_%s", upper);
      g_strlcpy (color.name, known->name, sizeof color.name);
      memcpy (color.ramp, known->ramp, sizeof color.ramp);
      if (!has_slot (own, color.slot))
        g_array_append_val (colors, color);
    }

  for (guint i = 0; i < colors->len && *preferred != '\0'; i++)
    {
      AcColorDef color = g_array_index (colors, AcColorDef, i);

      if (g_ascii_strcasecmp (color.name, preferred) == 0)
        return g_array_prepend_val (g_array_remove_index (colors, i), color);
    }
  return colors;
}

AcSkinPaint
ac_skin_paint_read (const AcGame *game, AcList *list, guint marker)
{
  const AcSkinSetting *setting = ac_skin_setting_find (game, "startcolor");
  AcSkinPaint paint = { .scale = 1 };
  const AcSkinText *skin =
      marker != AC_NONE ? ac_reader_get (&ac_skin_reader, list->entries[marker]->blob, NULL) : NULL;
  const char *start = skin != NULL ? ac_skin_text_get (skin, "startcolor") : NULL;
  const char *preferred = skin != NULL ? ac_skin_text_get (skin, "prefcolor") : NULL;
  const char *scale = skin != NULL ? ac_skin_text_get (skin, "highresscale") : NULL;

  if (scale != NULL && g_ascii_strtod (scale, NULL) > 0)
    paint.scale = MIN (g_ascii_strtod (scale, NULL), G_MAXINT16);
  if (start != NULL || setting != NULL)
    paint.start = (guint8) g_ascii_strtoll (start != NULL ? start : setting->usual, NULL, 10);
  if (preferred != NULL)
    g_strlcpy (paint.preferred, preferred, sizeof paint.preferred);
  return paint;
}

void
ac_skin_ramp_spread (guint8 first, guint8 last, guint8 ramp[AC_SKIN_RAMP_SIZE])
{
  int length = ABS (last - first) + 1;

  for (int i = 0; i < AC_SKIN_RAMP_SIZE; i++)
    {
      int step = length <= AC_SKIN_RAMP_SIZE ? i * length / AC_SKIN_RAMP_SIZE
                                             : i * (length - 1) / (AC_SKIN_RAMP_SIZE - 1);

      ramp[i] = (guint8) (last >= first ? first + step : first - step);
    }
}

void
ac_skin_repaint_palette (const guint8 palette[768], guint8 start,
                         const guint8 ramp[AC_SKIN_RAMP_SIZE], guint8 result[768])
{
  memcpy (result, palette, 768);
  for (gsize i = 0; i < AC_SKIN_RAMP_SIZE && start + i < 256; i++)
    memcpy (result + 3 * (start + i), palette + (gsize) 3 * ramp[i], 3);
}

void
ac_skin_highlight_palette (const guint8 palette[768], guint8 start, guint8 result[768])
{
  for (gsize i = 0; i < 256; i++)
    {
      const guint8 *from = palette + 3 * i;
      guint8 *to = result + 3 * i;

      if (i >= start && i - start < AC_SKIN_RAMP_SIZE)
        {
          to[0] = (guint8) (255 - 7 * (i - start));
          to[1] = (guint8) (90 - 6 * (i - start));
          to[2] = (guint8) (230 - 7 * (i - start));
        }
      else
        memset (to, 64 + (from[0] + from[1] + from[2]) / 6, 3);
    }
}
