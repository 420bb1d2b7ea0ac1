/* Telling which game an archive is for. */
#include "formats/ac-formats.h"
#include "game/ac-maps.h"
#include "game/ac-sections.h"
#include "model/ac-blob.h"
#include "model/ac-name.h"
#include "profiles/doom/ac-doom-signs.h"
#include "profiles/kart/ac-kart-signs.h"

#define SAMPLE_SIZE 1024

/* What the names in an archive point to. */
typedef struct
{
  gboolean srb2;
  gboolean has_2_2_sprites;
  gboolean ring_racers;
  gboolean doom;
  gboolean quake;
  guint n_files;
  guint n_quake_pictures; /* in formats that SRB2 cannot read */
  guint skin;
  guint map; /* the first TEXTMAP, or WAD in Maps/ */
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
      signs->ring_racers |= g_str_has_prefix (name, "STINA") || g_str_equal (name, "MODINFO");
      signs->doom |= ac_doom_is_own_name (name) && ac_section_of_path (path) != AC_SECTION_TEXTURES;
      signs->quake |= has_one_of (path, quake_extensions);
      signs->n_quake_pictures += has_one_of (path, quake_pictures);
      if (signs->skin == AC_NONE && g_str_has_prefix (name, "S_SKIN"))
        signs->skin = i;
      if (signs->map == AC_NONE
          && (g_str_equal (name, "TEXTMAP")
              || (ac_section_of_path (path) == AC_SECTION_MAPS
                  && ac_name_has_extension (path, "wad"))))
        signs->map = i;
    }
}

/* The namespace of a UDMF map in lower case, or "". A WAD stores its TEXTMAP first as a rule, so
 * it need not be unpacked. */
static char *
dup_namespace (AcList *list, guint index)
{
  g_autoptr (GBytes) head =
      index != AC_NONE ? ac_blob_read_head (list->entries[index]->blob, SAMPLE_SIZE, NULL) : NULL;
  gsize size = 0;
  const char *data = head != NULL ? g_bytes_get_data (head, &size) : NULL;
  g_autofree char *text = g_malloc0 (size + 1);
  const char *at;

  for (gsize i = 0; i < size; i++)
    text[i] = data[i] != '\0' ? g_ascii_tolower (data[i]) : ' ';
  for (at = strstr (text, "namespace"); at != NULL; at = strstr (at, "namespace"))
    {
      at += strlen ("namespace");
      at += strspn (at, " \t\r\n=");
      if (*at == '"')
        return g_strndup (at + 1, strcspn (at + 1, "\""));
    }
  return g_strdup ("");
}

/* Only a WAD's first map is looked at: one in a PK3 would have to be unpacked. */
static gboolean
has_doom_map (AcList *list)
{
  g_autoptr (AcList) map = ac_list_has_folders (list) ? NULL : ac_map_new_first (list, "", NULL);

  return map != NULL && ac_map_get_format (map) != AC_MAP_UDMF && ac_doom_is_own_map (map);
}

static gboolean
is_for_doom (AcList *list, const Signs *signs, const char *space)
{
  if (signs->doom)
    return TRUE;
  if (signs->skin != AC_NONE)
    return ac_doom_is_own_skin (list->entries[signs->skin]->blob);
  return ac_doom_is_own_namespace (space) || has_doom_map (list);
}

static const char *
detect (AcList *list, const char *file_name)
{
  Signs signs = { .skin = AC_NONE, .map = AC_NONE };
  gboolean is_wad = list->format == &ac_format_wad, is_doom;
  g_autofree char *space = NULL;

  if (g_str_equal (list->format->id, "pak")
      || (!is_wad && g_str_has_prefix (list->format->id, "wad")))
    return "quake";

  read_names (list, &signs);
  if (signs.ring_racers)
    return "ringracers";
  /* A character for 2.2 may carry Kart's settings and voices too, for a kart mode. */
  if (signs.has_2_2_sprites)
    return "srb2";

  space = dup_namespace (list, signs.map);
  if (g_str_equal (space, "srb2"))
    return "srb2";
  if (g_str_equal (space, "ringracers") || ac_ring_racers_has_signs (list))
    return "ringracers";

  is_doom = !signs.srb2 && is_for_doom (list, &signs, space);
  if (!is_doom && ac_ring_racers_is_file_name (file_name))
    return "ringracers";
  if (ac_kart_is_file_name (file_name) || ac_kart_has_signs (list))
    return "kart";
  if (is_doom)
    return "doom";
  if (!signs.srb2 && signs.skin == AC_NONE
      && (signs.quake || (signs.n_files >= 4 && signs.n_quake_pictures > signs.n_files / 2)))
    return "quake";
  return "srb2";
}

const AcGame *
ac_game_detect (AcList *list, const char *file_name)
{
  return ac_game_find (detect (list, file_name != NULL ? file_name : ""));
}
