#include "ac-test-sketch.h"

#include "media/map/ac-map.h"
#include "model/ac-cursor.h"

/* A square room of 256 units with a player start, a Crawla and a ring. */
static const char textmap[] =
    "namespace = \"srb2\";\n"
    "thing { x = 64.0; y = 64.0; angle = 90; type = 1; }\n"
    "thing { x = 192.0; y = 192.0; type = 100; }\n"
    "thing { x = 64.0; y = 192.0; type = 300; }\n"
    "vertex { x = 0.0; y = 0.0; } vertex { x = 0.0; y = 256.0; }\n"
    "vertex { x = 256.0; y = 256.0; } vertex { x = 256.0; y = 0.0; }\n"
    "linedef { v1 = 0; v2 = 1; sidefront = 0; } linedef { v1 = 1; v2 = 2; sidefront = 0; }\n"
    "linedef { v1 = 2; v2 = 3; sidefront = 0; }\n"
    "linedef { v1 = 3; v2 = 0; sidefront = 0; special = 400; }\n"
    "sidedef { sector = 0; } sector { heightceiling = 128; }\n";

static AcBlob *
new_map_wad (void)
{
  g_autoptr (AcList) wad = ac_test_sketch ("wad", "MAP01:m");

  return ac_map_write (wad, NULL);
}

static AcBlob *
new_content (char kind)
{
  static guint serial;
  guint8 picture[] = { 1, 0, 2, 0, 0, 0, 0, 0, 12, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0xff };
  guint8 sound[8 + 64] = { 3, 0, 0x11, 0x2b, 64 };
  guint8 flat[64 * 64];

  memset (flat, 0x9a, sizeof flat);
  flat[0] = flat[1] = flat[2] = flat[3] = 0;
  serial++;
  ac_store_le (picture + 15, serial, 2);
  ac_store_le (sound + 30, serial, 2);
  ac_store_le (flat + 30, serial, 2);

  if (kind == 'p')
    return ac_blob_new_copy (picture, sizeof picture);
  if (kind == 's')
    return ac_blob_new_copy (sound, sizeof sound);
  if (kind == 'f')
    return ac_blob_new_copy (flat, sizeof flat);
  return kind == 'w' ? new_map_wad () : ac_test_blob ("");
}

static void
add (GPtrArray *entries, const char *folder, const char *name, AcBlob *blob)
{
  g_autoptr (AcBlob) owned = blob;
  g_autofree char *path = g_strconcat (folder, name, NULL);

  g_ptr_array_add (entries, ac_entry_new (path, owned));
}

GPtrArray *
ac_test_sketch_files (const char *names)
{
  g_auto (GStrv) words = g_strsplit (names, " ", -1);
  GPtrArray *entries = ac_entries_new ();

  for (char **word = words; *word != NULL; word++)
    {
      char *kind = strchr (*word, ':');
      gboolean is_empty = g_str_has_suffix (*word, "/") || g_str_has_suffix (*word, "_START")
                          || g_str_has_suffix (*word, "_END");
      const char *slash = strrchr (*word, '/');
      g_autofree char *folder = g_strndup (*word, slash != NULL ? slash + 1 - *word : 0);

      if (kind != NULL)
        *kind++ = '\0';
      add (entries, "", *word,
           kind != NULL ? new_content (*kind) : ac_test_blob (is_empty ? "" : *word));
      if (g_strcmp0 (kind, "m") != 0)
        continue;
      add (entries, folder, "TEXTMAP", ac_test_blob (textmap));
      add (entries, folder, "ZNODES", ac_test_blob ("XGLN"));
      add (entries, folder, "ENDMAP", ac_test_blob (""));
    }
  return entries;
}

AcList *
ac_test_sketch (const char *format, const char *names)
{
  return ac_list_new (ac_hooks_find_format (format), ac_test_sketch_files (names));
}

AcBlob *
ac_test_find_lump (AcList *list, const char *name)
{
  guint index = ac_list_find_name (list, name);

  if (index == AC_NONE)
    g_error ("No %s among %s", name, ac_test_names (list));
  return list->entries[index]->blob;
}
