#include "profiles/srb2/maps/ac-srb2-header-keys.h"

#include "game/ac-maps.h"
#include "game/ac-names.h"

#define SONG_LENGTH 6
#define LAST_PALETTE 10000

GStrv
ac_srb2_dup_map_endings (const AcGame *game)
{
  /* The level-select pictures, and Metal Sonic's race. */
  static const char *const usual[] = { "P", "W", "MS", NULL };
  GPtrArray *all = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (const char *const *ending = game->maps.endings != NULL ? game->maps.endings : usual;
       *ending != NULL; ending++)
    if (!g_str_has_suffix (*ending, "#"))
      g_ptr_array_add (all, g_strdup (*ending));
    else
      for (guint number = 1; number < 100; number++)
        g_ptr_array_add (all,
                         g_strdup_printf ("%.*s%02u", (int) strlen (*ending) - 1, *ending, number));
  return (GStrv) g_ptr_array_free (all, FALSE);
}

const AcHeaderUse ac_srb2_header_uses[] = {
  { "SkyNum", AC_KEY_NAMES_SKY },
  { "Music", AC_KEY_NAMES_SONG },
  { "NextLevel", AC_KEY_NAMES_MAP },
  { "MusicInter", AC_KEY_NAMES_SONG },
  { "MusicPostBoss", AC_KEY_NAMES_SONG },
  { "Palette", AC_KEY_NAMES_PALETTE },
  { "EncorePal", AC_KEY_NAMES_PALETTE },
  { "MarathonNext", AC_KEY_NAMES_MAP },
  { "RunSOC", AC_KEY_NAMES_LUMP },
  { "ScriptName", AC_KEY_NAMES_LUMP },
  { "InterScreen", AC_KEY_NAMES_GRAPHIC },
  { "TitleCardZigZag", AC_KEY_NAMES_GRAPHIC },
  { "TitleCardZigZagText", AC_KEY_NAMES_GRAPHIC },
  { "TitleCardActDiamond", AC_KEY_NAMES_GRAPHIC },
  { "PreCutsceneNum", AC_KEY_NAMES_CUTSCENE },
  { "CutsceneNum", AC_KEY_NAMES_CUTSCENE },
  { NULL },
};

static void
read_value (AcHeaderUse *use, const char *value)
{
  g_autofree char *capitals = g_ascii_strup (value, -1);
  int number = (int) g_ascii_strtoll (value, NULL, 10);

  if (use->meaning == AC_KEY_NAMES_SKY && !use->is_list)
    g_snprintf (use->name, sizeof use->name, "SKY%d", (gint16) number);
  else if (use->meaning == AC_KEY_NAMES_PALETTE && number > 0 && number <= LAST_PALETTE)
    g_snprintf (use->name, sizeof use->name, "PAL%04d", number - 1);
  else if (use->meaning == AC_KEY_NAMES_MAP && ac_maps_parse_number (value) != 0)
    ac_map_number_to_name (ac_maps_parse_number (value), use->name);
  else if (use->meaning == AC_KEY_NAMES_CUTSCENE && number > 0)
    g_snprintf (use->name, sizeof use->name, "%d", number);
  else if (use->meaning == AC_KEY_NAMES_SONG && !g_str_equal (capitals, "NONE"))
    g_strlcpy (use->name, capitals, SONG_LENGTH + 1);
  else if (use->meaning == AC_KEY_NAMES_SKY || use->meaning == AC_KEY_NAMES_LUMP
           || use->meaning == AC_KEY_NAMES_GRAPHIC)
    g_strlcpy (use->name, capitals, sizeof use->name);
}

static void
read_default (AcHeaderUse *use, guint number)
{
  char map[9];

  ac_map_number_to_name (number, map);
  use->is_default = TRUE;
  if (use->meaning == AC_KEY_NAMES_SKY)
    g_strlcpy (use->name, "SKY1", sizeof use->name);
  else if (g_str_equal (use->key, "Music") && number != 0)
    g_snprintf (use->name, sizeof use->name, "%.5sM", map);
  else if (g_str_equal (use->key, "NextLevel") && number != 0 && number < AC_MAPS_LAST_NUMBER)
    ac_map_number_to_name (number + 1, use->name);
}

static gboolean
names_a_file (AcSrb2Header header, const char *key)
{
  const char *is_file =
      g_str_equal (key, "ScriptName") ? ac_srb2_header_get (header, "ScriptIsFile") : NULL;

  return is_file != NULL && is_file[0] != '\0' && strchr ("TtYy123456789", is_file[0]) != NULL;
}

static void
add_uses (GArray *uses, const AcHeaderUse *key, const char *value)
{
  g_auto (GStrv) names = g_strsplit (value, ",", key->is_list ? -1 : 1);

  for (guint i = 0; i == 0 || (names[0] != NULL && names[i] != NULL); i++)
    {
      AcHeaderUse use = *key;

      read_value (&use, names[0] != NULL ? names[i] : "");
      if (use.name[0] != '\0')
        g_array_append_val (uses, use);
    }
}

GArray *
ac_srb2_list_header_uses (const AcGame *game, AcSrb2Header header, const char *map)
{
  GArray *uses = g_array_new (FALSE, FALSE, sizeof (AcHeaderUse));
  guint number = game->maps.have_long_names ? 0 : ac_map_number (map);

  for (const AcHeaderUse *key = game->maps.headers->uses;
       key->key != NULL && (number != 0 || header.block != NULL); key++)
    {
      const char *value = ac_srb2_header_get (header, key->key);
      AcHeaderUse use = *key;

      if (value == NULL)
        read_default (&use, number);
      else if (!names_a_file (header, key->key))
        add_uses (uses, key, value);
      if (use.name[0] != '\0')
        g_array_append_val (uses, use);
    }
  return uses;
}

static char *
dup_value (AcKeyMeaning meaning, const char *name)
{
  if (meaning == AC_KEY_NAMES_PALETTE)
    return g_strdup_printf ("%d", (int) g_ascii_strtoll (name + strlen ("PAL"), NULL, 10) + 1);
  /* Both start with three letters. */
  return g_strdup (meaning == AC_KEY_NAMES_SKY || meaning == AC_KEY_NAMES_MAP ? name + 3 : name);
}

/* Gives every line of that key the value, or adds one. */
static void
set_key (GString *lines, const char *key, const char *value)
{
  g_autofree char *source = g_strdup_printf ("^([ \\t]*%s[ \\t]*=[ \\t]*)[^#\\r\\n]*", key);
  g_autoptr (GRegex) line =
      g_regex_new (source, G_REGEX_CASELESS | G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autofree char *replacement = g_strconcat ("\\g<1>", value, NULL);
  g_autofree char *changed = g_regex_replace (line, lines->str, -1, 0, replacement, 0, NULL);
  const char *line_end = strchr (lines->str, '\r') != NULL ? "\r\n" : "\n";

  if (changed != NULL && g_regex_match (line, lines->str, 0, NULL))
    g_string_assign (lines, changed);
  else
    g_string_append_printf (lines, "%s%s = %s%s",
                            lines->len == 0 || lines->str[lines->len - 1] == '\n' ? "" : line_end,
                            key, value, line_end);
}

/* The game reads only the start of a name that is too long. */
static void
replace_in_list (GString *lines, const AcHeaderUse *use, const char *name)
{
  gboolean is_full = strlen (use->name) == (use->meaning == AC_KEY_NAMES_SONG ? SONG_LENGTH : 8);
  g_autofree char *old = g_regex_escape_string (use->name, -1);
  g_autofree char *source = g_strdup_printf ("^%s =.([^#\\r\\n]*,)?\\K%s%s", use->key, old,
                                             is_full ? "[^,#\\r\\n]*" : "(?= *(?:[,#\\r]|$))");
  g_autoptr (GRegex) item =
      g_regex_new (source, G_REGEX_CASELESS | G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autofree char *changed =
      item != NULL ? g_regex_replace_literal (item, lines->str, -1, 0, name, 0, NULL) : NULL;

  if (changed != NULL)
    g_string_assign (lines, changed);
}

void
ac_srb2_change_header_use (GString *lines, const AcHeaderUse *use, const char *name)
{
  g_autofree char *value = use->is_list ? g_strdup (name) : dup_value (use->meaning, name);

  if (use->is_list && !use->is_default)
    replace_in_list (lines, use, name);
  else
    set_key (lines, use->key, value);
}
