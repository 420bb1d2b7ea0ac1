/* Writes the benchmarks' folders from Freedoom:
 *   lumps  both IWADs, lump by lump, in the folders that a PK3 would use
 *   small  every fiftieth of those, maps aside
 *   many   30,000 sprites in 300 folders, each made distinct by a trailing number
 * and, for what is unlike those, flat (the same sprites in one folder), many.wad and ten.wad. */
#include "ac-init.h"
#include "document/ac-extract.h"
#include "document/ac-storage.h"
#include "formats/ac-formats.h"
#include "model/ac-cursor.h"
#include "model/ac-name.h"

#define MANY 30000
#define SMALL 120

static const char *
block_opened_by (const char *name, const char *current)
{
  static const char *const blocks[][3] = { { "S_START", "S_END", "Sprites" },
                                           { "P_START", "P_END", "Patches" },
                                           { "F_START", "F_END", "Flats" } };

  for (guint i = 0; i < G_N_ELEMENTS (blocks); i++)
    if (g_str_equal (name, blocks[i][0]) || g_str_equal (name, blocks[i][1]))
      return g_str_equal (name, blocks[i][0]) ? blocks[i][2] : NULL;
  return current;
}

static char *
choose_folder (const char *name, const char *block, const char *marker)
{
  if (block != NULL)
    return g_strdup (block);
  if (ac_name_map_lump_rank (name) != AC_NONE)
    return g_strconcat ("Levels/", marker, NULL);
  if (g_str_has_prefix (name, "DS") || g_str_has_prefix (name, "DP"))
    return g_strdup ("Sounds");
  return g_strdup (g_str_has_prefix (name, "D_") ? "Music" : "Graphics");
}

static void
add_iwad (GPtrArray *lumps, const char *stem)
{
  g_autofree char *path = g_strdup_printf ("/usr/share/games/doom/%s.wad", stem);
  g_autoptr (GError) error = NULL;
  g_autoptr (AcList) wad = ac_storage_open (path, NULL, &error);
  const char *block = NULL, *marker = "";

  g_assert_no_error (error);
  for (guint i = 0; i < wad->length; i++)
    {
      const AcEntry *entry = wad->entries[i];
      g_autofree char *folder = choose_folder (entry->name, block, marker);
      g_autofree char *name = g_strdup_printf ("%s/%s/%s.lmp", folder, stem, entry->name);

      block = block_opened_by (entry->name, block);
      if (ac_blob_get_size (entry->blob) == 0)
        marker = entry->name;
      else
        g_ptr_array_add (lumps, ac_entry_new (g_strdelimit (name, "\\", '+'), entry->blob));
    }
}

static GPtrArray *
make_many (GPtrArray *sprites)
{
  GPtrArray *many = ac_entries_new ();

  for (guint i = 0; i < MANY && sprites->len > 0; i++)
    {
      g_autofree char *name =
          g_strdup_printf ("Sprites/Set%03u/%04X%c0.lmp", i / 100, i / 20, 'A' + i % 20);
      g_autoptr (GByteArray) data =
          g_bytes_unref_to_array (ac_blob_read (sprites->pdata[i % sprites->len], NULL));
      g_autoptr (AcBlob) blob = NULL;

      ac_append_le (data, i, 4);
      blob = ac_blob_new_copy (data->data, data->len);
      g_ptr_array_add (many, ac_entry_new (name, blob));
    }
  return many;
}

static void
write_folder (const char *name, GPtrArray *entries)
{
  g_autoptr (AcList) list = ac_list_new (&ac_format_folder, entries);
  g_autoptr (GError) error = NULL;

  ac_extract (list, name, &(AcExtractOptions){ .force = TRUE }, NULL, NULL, NULL, &error);
  g_assert_no_error (error);
}

/* The first `count` entries, under `folder`; or for NULL, between a WAD's sprite markers. */
static GPtrArray *
regroup (GPtrArray *entries, guint count, const char *folder)
{
  GPtrArray *group = ac_entries_new ();

  for (guint i = 0; i < count; i++)
    {
      AcEntry *entry = entries->pdata[i];
      g_autofree char *name = folder != NULL
                                  ? g_strconcat (folder, ac_name_base (entry->name), NULL)
                                  : g_strndup (ac_name_base (entry->name), 6);

      g_ptr_array_add (group, ac_entry_new (name, entry->blob));
    }
  if (folder == NULL)
    {
      g_ptr_array_insert (group, 0, ac_entry_new ("S_START", NULL));
      g_ptr_array_add (group, ac_entry_new ("S_END", NULL));
    }
  return group;
}

static void
write_wad (const char *name, GPtrArray *entries)
{
  g_autoptr (AcList) list = ac_list_new (&ac_format_wad, entries);
  g_autoptr (AcBlob) blob = ac_blob_new_from_list (list);
  g_autoptr (GError) error = NULL;

  ac_blob_save (blob, name, NULL, &error);
  g_assert_no_error (error);
}

int
main (void)
{
  GPtrArray *lumps = ac_entries_new (), *small = ac_entries_new ();
  g_autoptr (GPtrArray) sprites = g_ptr_array_new ();
  GPtrArray *many;
  guint seen = 0;

  ac_init ();
  add_iwad (lumps, "freedoom1");
  add_iwad (lumps, "freedoom2");
  for (guint i = 0; i < lumps->len; i++)
    {
      AcEntry *entry = lumps->pdata[i];

      if (g_str_has_prefix (entry->name, "Sprites/"))
        g_ptr_array_add (sprites, entry->blob);
      if (!g_str_has_prefix (entry->name, "Levels/") && seen++ % 50 == 0 && small->len < SMALL)
        g_ptr_array_add (small, ac_entry_ref (entry));
    }
  many = make_many (sprites);
  write_wad ("ten.wad", regroup (many, 8, NULL));
  write_wad ("many.wad", regroup (many, MANY, NULL));
  write_folder ("flat", regroup (many, MANY, "Sprites/"));
  write_folder ("many", many);
  write_folder ("small", small);
  write_folder ("lumps", lumps);
  return 0;
}
