/* Telling add-ons for Kart from SRB2's. */
#include "game/ac-names.h"
#include "media/text/ac-text.h"
#include "model/ac-blob.h"
#include "model/ac-name.h"
#include "profiles/kart/ac-kart.h"

/* Every command pays for detection, so it looks at the start of the first few texts. */
#define MAX_TEXTS 8
#define SAMPLE_SIZE 16384

gboolean
ac_kart_has_tag (const char *base, char initial, const char *letters)
{
  gsize length = base[0] == initial ? strspn (base + 1, letters) : 0;

  return length > 0 && (base[length + 1] == '_' || base[length + 1] == '-');
}

static gboolean
is_soc (const AcCutName *name)
{
  return name->place == AC_SECTION_SOC;
}

static gboolean
is_lua (const AcCutName *name)
{
  return name->place == AC_SECTION_LUA;
}

static gboolean
is_skin (const AcCutName *name)
{
  return g_str_has_prefix (name->short_name, "S_SKIN");
}

static gboolean
is_musicdef (const AcCutName *name)
{
  return g_str_equal (name->short_name, "MUSICDEF");
}

/* Whether a lump of that kind matches. With `all`, every one is read whole. */
static gboolean
has_text (AcList *list, gboolean (*is_wanted) (const AcCutName *), const char *pattern,
          gboolean all)
{
  const AcCutName *names = ac_names (list)->names;
  g_autoptr (GRegex) regex = NULL;
  guint count = 0;

  for (guint i = 0; i < list->length && (all || count < MAX_TEXTS); i++)
    {
      AcBlob *blob = list->entries[i]->blob;
      g_autoptr (GBytes) bytes = NULL;
      const char *text;
      gsize size;

      if (!is_wanted (&names[i]) || names[i].long_length == 0)
        continue;
      count++;
      bytes = all ? ac_blob_read (blob, NULL) : ac_blob_read_head (blob, SAMPLE_SIZE, NULL);
      if (bytes == NULL)
        continue;
      if (regex == NULL)
        regex = g_regex_new (pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
      text = ac_text_get_string (bytes, &size);
      if (g_regex_match_full (regex, text, (gssize) size, 0, 0, NULL, NULL))
        return TRUE;
    }
  return FALSE;
}

static gboolean
is_minimap (AcList *list, const char *name)
{
  char map[6];

  g_strlcpy (map, name, sizeof map);
  return name[0] == 'M' && ac_map_number (map) != 0 && g_str_equal (name + 5, "R")
         && ac_names_find (list, map, 0) != AC_NONE;
}

gboolean
ac_kart_has_signs (AcDetection *detection)
{
  AcList *list = detection->list;
  g_autofree char *file = g_ascii_strup (ac_name_base (detection->file_name), -1);
  static const char *const own_names[] = { "DSKWIN", "DSKGLOAT", "K_STTIME", NULL };
  const AcCutName *names = ac_names (list)->names;
  gboolean has_skin = FALSE, has_own_name = FALSE;

  if (ac_name_has_extension (file, "kart") || g_str_has_prefix (file, "K_")
      || ac_kart_has_tag (file, 'K', "RBCL"))
    return TRUE;
  for (guint i = 0; i < list->length; i++)
    {
      const char *name = names[i].short_name;

      if (is_minimap (list, name))
        return TRUE;
      has_skin |= is_skin (&names[i]);
      has_own_name |= (name[0] == 'D' || name[0] == 'K') && g_strv_contains (own_names, name);
    }

  return (has_own_name && !has_skin)
         || has_text (list, is_skin,
                      "(?i)^\\s*(kart(speed|weight)|face(rank|want|mmap))\\s*=", FALSE)
         || has_text (list, is_soc,
                      "(?i)^(SRB2Kart\\b|(ZoneTitle|EncorePal|MobjScale|SectionRace) =)", FALSE)
         || (has_text (list, is_musicdef, "(?i)^Source ?=", FALSE)
             && !has_text (list, is_musicdef, "(?i)^(Title|Authors?|Version|LoopMS)\\b", FALSE))
         || (has_text (list, is_lua, "\\b(kartstuff\\b|KITEM_|K_SpinPlayer\\b)", FALSE)
             && !has_text (list, is_lua, "\\b(SPR2_|CA2?_|pw_carry|dofile)", TRUE));
}

gboolean
ac_kart_has_soc (AcList *list, const char *pattern)
{
  return has_text (list, is_soc, pattern, FALSE);
}

gboolean
ac_kart_has_lua (AcList *list, const char *pattern)
{
  return has_text (list, is_lua, pattern, FALSE);
}

gboolean
ac_kart_has_musicdef (AcList *list, const char *pattern)
{
  return has_text (list, is_musicdef, pattern, FALSE);
}
