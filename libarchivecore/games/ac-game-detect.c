/* Telling which game an archive is for. */
#include "formats/ac-formats.h"
#include "games/ac-maps.h"
#include "games/ac-sections.h"
#include "media/text/ac-skin-text.h"
#include "model/ac-cursor.h"
#include "model/ac-name.h"

#define SAMPLE_SIZE 16384
#define THING_SIZE 10

/* What the names in an archive point to. */
typedef struct
{
  gboolean srb2;
  gboolean has_2_2_sprites;
  gboolean kart;
  gboolean doom;
  gboolean quake;
  guint n_files;
  guint n_quake_pictures; /* in formats that SRB2 cannot read */
  guint skin;
} Signs;

static gboolean
is_one_of (const char *name, const char *const *names)
{
  for (; *names != NULL; names++)
    if (name[0] == (*names)[0] && g_str_equal (name, *names))
      return TRUE;
  return FALSE;
}

static gboolean
has_one_of (const char *path, const char *const *extensions)
{
  const char *extension = ac_name_extension (path);

  for (; extension[0] != '\0' && *extensions != NULL; extensions++)
    if (g_ascii_tolower (extension[0]) == (*extensions)[0]
        && g_ascii_strcasecmp (extension, *extensions) == 0)
      return TRUE;
  return FALSE;
}

static gboolean
is_srb2_name (const char *path, const char *name)
{
  static const char *const names[] = { "MAINCFG", "OBJCTCFG", "MUSICDEF", "SPRTINFO",
                                       "TRANS10", "P_SKIN",   NULL };
  AcSection section = ac_section_of_path (path);

  return section == AC_SECTION_LUA || section == AC_SECTION_SOC
         || section == AC_SECTION_LONG_SPRITES || g_str_has_prefix (name, "LUA_")
         || g_str_has_prefix (name, "SOC_") || is_one_of (name, names)
         || g_ascii_strcasecmp (path, "init.lua") == 0;
}

static void
read_names (AcList *list, Signs *signs)
{
  static const char *const kart_names[] = { "DSKWIN", "DSKGLOAT", "K_STTIME", NULL };
  static const char *const doom_names[] = {
    "TEXTURE1", "PNAMES",   "DEHACKED", "GENMIDI",  "MAPINFO", "ZMAPINFO", "UMAPINFO", "EMAPINFO",
    "DECORATE", "ZSCRIPT",  "SNDINFO",  "GLDEFS",   "KEYCONF", "GAMEINFO", "BEHAVIOR", "ANIMATED",
    "SWITCHES", "D_RUNNIN", "D_E1M1",   "DSPISTOL", "M_DOOM",  NULL
  };
  static const char *const quake_extensions[] = { "bsp", "shader", "wal",   "aas",
                                                  "roq", "mdl",    "arena", NULL };
  static const char *const quake_pictures[] = { "tga", "jpg", "md3", "md2", "pcx", NULL };

  for (guint i = 0; i < list->length; i++)
    {
      const char *path = list->entries[i]->name;
      char name[9];

      if (ac_list_is_folder_entry (list, i))
        continue;
      ac_map_cut_name (list, i, name);
      signs->n_files++;
      signs->srb2 = signs->srb2 || is_srb2_name (path, name);
      signs->has_2_2_sprites |=
          g_str_has_prefix (name, "STNDA") || ac_section_of_path (path) == AC_SECTION_LONG_SPRITES;
      signs->kart |= is_one_of (name, kart_names);
      signs->doom |=
          is_one_of (name, doom_names) && ac_section_of_path (path) != AC_SECTION_TEXTURES;
      signs->quake |= has_one_of (path, quake_extensions);
      signs->n_quake_pictures += has_one_of (path, quake_pictures);
      if (signs->skin == AC_NONE && g_str_has_prefix (name, "S_SKIN"))
        signs->skin = i;
    }
}

/* Kart add-ons are published under prefixes such as KL_ and KRB_. */
static gboolean
is_kart_file (const char *file_name)
{
  const char *base = ac_name_base (file_name);
  gsize letters = base[0] == 'K' ? strspn (base + 1, "RBCL") : 0;

  return ac_name_has_extension (base, "kart")
         || (letters > 0 && (base[letters + 1] == '_' || base[letters + 1] == '-'));
}

static gboolean
is_kart_skin (AcList *list, guint marker)
{
  g_autoptr (GBytes) text = ac_blob_read_head (list->entries[marker]->blob, SAMPLE_SIZE, NULL);
  g_autoptr (AcSkinText) skin = text != NULL ? ac_skin_text_read (text) : NULL;

  return skin != NULL
         && (ac_skin_text_get (skin, "kartspeed") != NULL
             || ac_skin_text_get (skin, "kartweight") != NULL);
}

/* Doom's monsters, ammunition and health have numbers that SRB2 does not use. */
static gboolean
has_doom_things (GBytes *things)
{
  AcCursor cursor = ac_cursor_for_bytes (things);

  while (ac_cursor_left (&cursor) >= THING_SIZE)
    {
      guint type = ac_le16 (ac_cursor_take (&cursor, THING_SIZE) + 6);

      if ((type >= 2011 && type <= 2049) || (type >= 3001 && type <= 3006))
        return TRUE;
    }
  return FALSE;
}

static gboolean
has_doom_namespace (GBytes *textmap)
{
  gsize size;
  const char *text = ac_text_get_string (textmap, &size);
  g_autofree char *head = g_ascii_strdown (text, (gssize) MIN (size, 512));

  return g_regex_match_simple (
      "namespace\\s*=\\s*\"(z?doom|heretic|hexen|strife|dsda|eternity|vavoom)", head, G_REGEX_RAW,
      0);
}

/* Only a WAD's first map is looked at: one in a PK3 would have to be unpacked. */
static gboolean
has_doom_map (AcList *list)
{
  g_autoptr (AcList) map = NULL;
  g_autoptr (GBytes) head = NULL;
  gboolean is_udmf;
  AcBlob *lump;

  if (ac_list_has_folders (list) || (map = ac_map_new_first (list, "", NULL)) == NULL)
    return FALSE;

  is_udmf = ac_map_get_format (map) == AC_MAP_UDMF;
  lump = ac_map_get_lump (map, is_udmf ? "TEXTMAP" : "THINGS");
  head = lump != NULL ? ac_blob_read_head (lump, SAMPLE_SIZE, NULL) : NULL;
  return head != NULL && (is_udmf ? has_doom_namespace (head) : has_doom_things (head));
}

static const char *
detect (AcList *list, const char *file_name)
{
  Signs signs = { .skin = AC_NONE };
  gboolean is_wad = list->format == &ac_format_wad;

  if (g_str_equal (list->format->id, "pak")
      || (!is_wad && g_str_has_prefix (list->format->id, "wad")))
    return "quake";

  read_names (list, &signs);
  /* A character for 2.2 may carry Kart's settings and voices too, for a kart mode. */
  if (signs.has_2_2_sprites)
    return "srb2";
  if (is_kart_file (file_name)
      || (signs.skin != AC_NONE ? is_kart_skin (list, signs.skin) : signs.kart))
    return "kart";
  if (signs.srb2 || (signs.skin != AC_NONE && !signs.doom))
    return "srb2";
  if (signs.doom || has_doom_map (list))
    return "doom";
  if (signs.quake || (signs.n_files >= 4 && signs.n_quake_pictures > signs.n_files / 2))
    return "quake";
  return "srb2";
}

const AcGame *
ac_game_detect (AcList *list, const char *file_name)
{
  return ac_game_find (detect (list, file_name != NULL ? file_name : ""));
}
