/* The commands that keep a level pack in order. What they write is compared with the same map
 * written from scratch. */
#include "ac-test-addon.h"
#include "ac-test-map.h"
#include "lump-test.h"
#include "media/map/ac-map.h"
#include "model/ac-cursor.h"
#include "model/ac-edit.h"

#include <math.h>

#define lump_run(...) ac_test_run ("lump", __VA_ARGS__, NULL)

/* A PK3 of these lumps, and of a map for each line of settings. */
static void
save_pack (const char *file, const char *lumps, const char *const *maps)
{
  g_autoptr (AcList) list = ac_test_addon ("zip", lumps);

  for (guint i = 0; maps[i] != NULL; i++)
    {
      g_autofree char *marker = g_strdup_printf ("MAP%02u", i + 1);
      g_autofree char *name = g_strdup_printf ("Maps/%s.wad", marker);

      ac_test_append (&list, name, ac_test_map_blob (marker, maps[i]));
    }
  ac_test_save (list, file);
}
#define PACK(file, lumps, ...) save_pack (file, lumps, (const char *const[]){ __VA_ARGS__, NULL })

static void
save_wad (const char *file, const char *settings)
{
  g_autoptr (AcList) wad = ac_test_map ("MAP01", settings);

  ac_test_save (wad, file);
}

static void
test_replace (void)
{
  static const struct
  {
    const char *before, *kind, *old, *new, *after;
  } cases[] = {
    { "wall=old floor=OLD", "texture", "Old", "longname", "wall=LONGNAME floor=LONGNAME" },
    { "front=OLD,OLDER,OLD", "texture", "OLD", "N", "front=N,OLDER,N" },
    { "things=1,300,301,300", "thing", "300", "1400", "things=1,1400,301,1400" },
    { "special=100", "special", "100", "0", "special=0" },
    /* These are text and numbers, but only in a binary map. */
    { "wall=OLD special=443 front=OLD", "texture", "OLD", "NEW", "wall=NEW special=443 front=OLD" },
    { "wall=OLD front=#128,OLD,OLD", "texture", "OLD", "NEW", "wall=NEW front=#128,NEW,OLD" },
    { "things=1,4396", "thing", "300", "301", "things=1,4397" },
    { "type=16", "sector-special", "16", "32", "type=32" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *before = g_strconcat (i < 4 ? "udmf " : "", cases[i].before, NULL);
      g_autofree char *after = g_strconcat (i < 4 ? "udmf " : "", cases[i].after, NULL);

      PACK ("mod.pk3", "README=x", cases[i].before, before);
      PACK ("wanted.pk3", "README=x", cases[i].after, after);
      save_wad ("mod.wad", before);
      save_wad ("wanted.wad", after);
      ac_assert_contains (
          lump ("map", "replace", "mod.pk3", cases[i].old, cases[i].new, "--kind", cases[i].kind),
          "replaced in 2 maps\n");
      lump ("map", "replace", "mod.wad", cases[i].old, cases[i].new, "--kind", cases[i].kind);
      shell ("unzip -p mod.pk3 > a; unzip -p wanted.pk3 | cmp - a; cmp mod.wad wanted.wad");
    }
}

/* A map editor's WAD may have gaps and leftovers, and they stay. */
static void
test_replace_keeps_bytes (void)
{
  save_wad ("old.wad", "wall=OLD");
  save_wad ("new.wad", "wall=NEW");
  shell ("mkdir Maps; echo leftover | tee -a new.wad >> old.wad; cp old.wad Maps/MAP01.wad;"
         "cp old.wad Maps/MAP02.wad; zip -qr mod.pk3 Maps; cp mod.pk3 first.pk3");
  g_assert_cmpstr (lump ("map", "replace", "mod.pk3", "OLD", "NEW", "--map", "2", "--dry-run"), ==,
                   "MAP02\t4\n");
  shell ("cmp mod.pk3 first.pk3");
  lump ("map", "replace", "mod.pk3", "OLD", "NEW", "--map", "2", "--map", "MAP02");
  shell ("unzip -p mod.pk3 Maps/MAP01.wad | cmp - old.wad;"
         "unzip -p mod.pk3 Maps/MAP02.wad | cmp - new.wad");
}

static void
test_replace_refusals (void)
{
  g_autoptr (AcTestRun) none = NULL;

  PACK ("mod.pk3", "README=x", "things=1,100,300 special=100");
  shell ("cp mod.pk3 first.pk3");
  assert_refused (lump_run ("map", "replace", "mod.pk3", "100", "101"), "--kind thing|special");
  assert_refused (lump_run ("map", "replace", "mod.pk3", "300", "5000"), "too large");
  assert_refused (lump_run ("map", "replace", "mod.pk3", "300", "RING"), "not a number");
  assert_refused (lump_run ("map", "replace", "mod.pk3", "STONE", "NINECHARS"), "cannot name");
  assert_refused (lump_run ("map", "replace", "mod.pk3", "STONE", "A\"B"), "cannot name");
  assert_refused (lump_run ("map", "replace", "mod.pk3", "A", "B", "--map", "9"), "no map called");
  assert_refused (lump_run ("map", "replace", "mod.pk3", "A", "B", "--kind", "x"), "--kind is");
  none = lump_run ("map", "replace", "mod.pk3", "ABSENT", "NEW");
  g_assert_cmpint (none->status, ==, 1);
  shell ("cmp mod.pk3 first.pk3");
  g_assert_cmpstr (lump ("map", "replace", "mod.pk3", "300", "301"), ==,
                   "MAP01\t1\n1 replaced in 1 map\n");
}

/* The map's WAD, without those lumps. */
static void
save_without (const char *file, const char *settings, const char *const *lacking)
{
  g_autoptr (AcList) wad = ac_test_map ("MAP01", settings);
  g_autoptr (AcEdit) edit = ac_edit_new (wad);
  g_autoptr (AcList) edited = NULL;

  for (guint i = 0; i < wad->length; i++)
    if (g_strv_contains (lacking, wad->entries[i]->name))
      ac_edit_remove (edit, i);
  edited = ac_edit_finish (edit);
  ac_test_save (edited, file);
}

static const char *const node_lumps[] = { "SEGS", "SSECTORS", "NODES", "ZNODES", NULL };

static void
test_nodes_fix (void)
{
  save_without ("MAP01.wad", "", node_lumps);
  save_without ("MAP02.wad", "udmf", node_lumps);
  save_without ("MAP03.wad", "vertex=99", node_lumps);
  /* Its nodes still give the shared line a back. */
  save_wad ("MAP04.wad", "back-side=-1");
  shell ("mkdir Maps; cp MAP0?.wad Maps; zip -q mod.pk3 Maps/*");
  {
    g_autoptr (AcTestRun) before = lump_run ("check", "mod.pk3");
    g_autoptr (AcTestRun) fixed = lump_run ("check", "--fix", "mod.pk3");
    g_autoptr (AcList) list = ac_test_open (ac_test_path ("mod.pk3"));
    g_autoptr (AcReport) report = ac_test_check (list, "srb2");

    ac_assert_contains (before->out, "map-stale-nodes");
    g_assert_cmpint (fixed->status, ==, 1);
    g_assert_cmpuint (report->n_errors, ==, 1);
    ac_assert_contains (ac_test_findings (report), "map-nodes Maps/MAP03.wad");
    g_assert_cmpuint (report->n_fixable, ==, 0);
  }
  g_assert_cmpstr (lump ("cat", "mod.pk3", "Maps/MAP02.wad/TEXTMAP"), ==,
                   lump ("cat", "MAP02.wad", "TEXTMAP"));
  assert_refused (lump_run ("map", "nodes", "mod.pk3", "MAP03"), "MAP03: Its linedef 5 is broken");

  shell ("cp MAP01.wad first.wad");
  ac_assert_contains (lump ("map", "nodes", "MAP01.wad", "1", "--dry-run"), "added\tSEGS\n");
  shell ("cmp MAP01.wad first.wad");
  lump ("map", "nodes", "MAP01.wad", "1");
  g_assert_cmpstr (lump ("map", "nodes", "MAP01.wad", "1", "--dry-run"), ==, "");
  {
    g_autoptr (AcList) wad = ac_test_open (ac_test_path ("MAP01.wad"));

    g_assert_cmpstr (
        ac_test_names (wad), ==,
        "MAP01 THINGS LINEDEFS SIDEDEFS VERTEXES SEGS SSECTORS NODES SECTORS REJECT BLOCKMAP");
  }
}

/* Four lines, which need no cut. */
static void
test_nodes_of_one_room (void)
{
  g_autoptr (AcList) wad = ac_test_map ("MAP01", "");
  guint lines = ac_list_find_name (wad, "LINEDEFS");
  g_autoptr (AcBlob) four = ac_blob_new_range (wad->entries[lines]->blob, 0, (guint64) 4 * 14);
  g_autoptr (AcList) room = ac_list_with_blob (wad, lines, four);

  ac_test_save (room, "room.wad");
  lump ("check", "--fix", "room.wad");
  g_assert_cmpstr (shell ("\"$LUMP\" cat room.wad NODES | wc -c"), ==, "28\n");
}

static void
test_nodes_for_doom (void)
{
  lump ("map", "export", AC_TEST_FREEDOOM, "MAP01", "map.wad");
  ac_test_write ("NODES", "XNOD", -1);
  lump ("add", "map.wad", "NODES", "--replace");
  ac_test_run_free (lump_run ("check", "--fix", "--game", "doom", "--port", "vanilla", "map.wad"));
  g_assert_cmpuint (g_ascii_strtoull (shell ("\"$LUMP\" cat map.wad NODES | wc -c"), NULL, 10), >,
                    1000);
}

static GBytes *
read_lump (AcList *wad, const char *name)
{
  return ac_blob_read (ac_map_get_lump (wad, name), NULL);
}

/* A number of a binary record. */
static int
number_at (GBytes *lump, gsize size, gsize record, gsize offset)
{
  g_assert_cmpuint ((record + 1) * size, <=, g_bytes_get_size (lump));
  return (gint16) ac_le16 ((const guint8 *) g_bytes_get_data (lump, NULL) + record * size + offset);
}

/* ZDBSP drops a line of no length, which moves all the others up. */
static void
test_nodes_keep_numbers (void)
{
  g_autoptr (AcList) old = NULL, edited = NULL, new = NULL;
  g_autoptr (GBytes) lines = NULL, kept = NULL, segs = NULL, vertices = NULL;
  g_autoptr (GByteArray) longer = g_byte_array_new ();
  g_autoptr (AcBlob) blob = NULL;

  lump ("map", "export", AC_TEST_FREEDOOM, "MAP01", "map.wad");
  old = ac_test_open (ac_test_path ("map.wad"));
  lines = read_lump (old, "LINEDEFS");
  g_byte_array_append (longer, (const guint8[14]){ [12] = 255, 255 }, 14);
  g_byte_array_append (longer, g_bytes_get_data (lines, NULL), g_bytes_get_size (lines));
  blob = ac_blob_new_copy (longer->data, longer->len);
  edited = ac_list_with_blob (old, ac_list_find_name (old, "LINEDEFS"), blob);
  ac_test_save (edited, "new.wad");
  lump ("map", "nodes", "--game", "doom", "new.wad", "MAP01");

  new = ac_test_open (ac_test_path ("new.wad"));
  g_assert_true (ac_blob_equal (ac_map_get_lump (new, "LINEDEFS"), blob));
  kept = read_lump (new, "LINEDEFS");
  segs = read_lump (new, "SEGS");
  vertices = read_lump (new, "VERTEXES");
  g_assert_cmpuint (g_bytes_get_size (segs) / 12, >, longer->len / 14);
  for (gsize end = 0; end < g_bytes_get_size (segs) / 12 * 2; end++)
    {
      int line = number_at (segs, 12, end / 2, 6);
      int ends[] = { number_at (kept, 14, line, 0), number_at (kept, 14, line, 2),
                     number_at (segs, 12, end / 2, end % 2 * 2) };
      double x[3], y[3];

      for (guint i = 0; i < 3; i++)
        {
          x[i] = number_at (vertices, 4, ends[i], 0);
          y[i] = number_at (vertices, 4, ends[i], 2);
        }
      /* Each end of a seg lies on its line, but for rounding. */
      g_assert_cmpfloat (hypot (x[2] - x[0], y[2] - y[0]) + hypot (x[2] - x[1], y[2] - y[1]), <,
                         hypot (x[1] - x[0], y[1] - y[0]) + 2);
    }
}

static void
test_set (void)
{
  /* A header before, the key and value, and the header after. */
  static const char *const cases[][4] = {
    { "Level 1\nlevelname = Old  # c\n#x\nAct = 1", "title", " ^2New ",
      "Level 1\nlevelname = ^2New  # c\n#x\nAct = 1" },
    { "Level 1\r\nAct = 1\r\n\r\n# End", "sky", "SKY4",
      "Level 1\r\nAct = 1\r\nSkyNum = 4\r\n\r\n# End" },
    { "Level 1", "next", "map100", "Level 1\nNextLevel = A0" },
    { "Level 1\nAct = 1\n\nLevel 01\nAct = 2\nAct = 3\n", "act", "4",
      "Level 1\nAct = 1\n\nLevel 01\nAct = 2\nAct = 4\n" },
    { "Level 1\nMusic = A\nMusic = B # c\nAct = 1\n", "music", "", "Level 1\n# c\nAct = 1\n" },
    { "Level 1\nMusic =\n", "music", "O_GFZ1", "Level 1\nMusic = GFZ1\n" },
    { "Level 1\nLevelName = \\82A^^\nTypeOfLevel = X\n", "type", "Race, 2D",
      "Level 1\nLevelName = \\82A^^\nTypeOfLevel = Race,2D\n" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *lumps = g_strconcat ("SOC/a.soc=", cases[i][0], NULL);

      PACK ("mod.pk3", lumps, "");
      ac_assert_contains (lump ("map", "set", "mod.pk3", "1", cases[i][1], cases[i][2], "-n"),
                          "SOC/a.soc, line");
      g_assert_cmpstr (shell ("unzip -p mod.pk3 SOC/a.soc"), ==, cases[i][0]);
      lump ("map", "set", "mod.pk3", "1", cases[i][1], cases[i][2]);
      g_assert_cmpstr (shell ("unzip -p mod.pk3 SOC/a.soc"), ==, cases[i][3]);
    }
  g_assert_cmpstr (lump ("map", "levels", "mod.pk3"), ==, "MAP01\t^2A^^\t\tRace,2D\t\t\t\t0\n");
  assert_refused (lump_run ("map", "set", "mod.pk3", "1", "title", "Ends in ^"), "plain letters");
  assert_refused (lump_run ("map", "set", "mod.pk3", "1", "title", "A\nAct = 2"), "plain letters");
  assert_refused (lump_run ("map", "set", "mod.pk3", "1", "next", "E1M1"), "a map’s number");
  assert_refused (lump_run ("map", "set", "mod.pk3", "1", "colour", "red"), "KEY is one of");
}

/* The game would forget the rest of its own header. */
static void
test_set_inherited (void)
{
  PACK ("base.pk3", "SOC/a.soc=# Base\nLevel 1\nLevelName = First\nWeather = 2\n\nLevel 3\nAct = 3",
        "");
  PACK ("mod.pk3", "README=x", "", "things=300");
  lump ("map", "set", "mod.pk3", "1", "act", "2", "--base", "base.pk3");
  lump ("map", "set", "mod.pk3", "2", "title", "Two", "--base", "base.pk3");
  g_assert_cmpstr (shell ("unzip -p mod.pk3 'SOC/*'"), ==,
                   "Level 1\nLevelName = First\nWeather = 2\nAct = 2\nLevel 02\nLevelName = Two\n");
  ac_assert_contains (lump ("map", "levels", "mod.pk3", "--json"),
                      "{\"map\": \"MAP02\", \"title\": \"Two\", \"problems\": 1}");
}

static void
test_show (void)
{
  PACK ("mod.pk3", "README=x", "things=1,4396 special=100 x=-7", "udmf special=443 string0=hi");
  g_assert_cmpstr (
      lump ("map", "table", "mod.pk3", "1", "things"), ==,
      "#\tx\ty\tangle\ttype\tflags\n0\t128\t256\t1\t1\t0x0000\n1\t160\t256\t1\t4396\t0x0000\n");
  ac_assert_contains (lump ("map", "show", "mod.pk3", "1", "thing", "1"),
                      "\ttype\t300\tMT_RING\n\tparameter\t1\n");
  ac_assert_contains (lump ("map", "show", "mod.pk3", "1", "linedef", "4"),
                      "\tsideback\t-\nFront sidedef 4\n\toffsetx\t-7\n");
  ac_assert_contains (lump ("map", "show", "mod.pk3", "2", "linedef", "4"), "\tstringarg0\thi\n");
  assert_refused (lump_run ("map", "show", "mod.pk3", "1", "sector", "3"), "has no sector 3");
  assert_refused (lump_run ("map", "table", "mod.pk3", "2", "TEXTMAP"), "no table");

  PACK ("old.pk3", "README=x", "");
  lump ("map", "render", "mod.pk3", "1", "a.png", "--floors", "--sprites", "--against", "old.pk3");
  ac_assert_contains (ac_test_output ("convert", "a.png", "-unique-colors", "txt:", NULL),
                      "#62A0EA");
  assert_refused (lump_run ("map", "render", "mod.pk3", "2", "b.png", "--against", "old.pk3"),
                  "old.pk3: There is no map");
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/levels/replace", test_replace);
  g_test_add_func ("/levels/replace-keeps-bytes", test_replace_keeps_bytes);
  g_test_add_func ("/levels/replace-refusals", test_replace_refusals);
  g_test_add_func ("/levels/nodes-fix", test_nodes_fix);
  g_test_add_func ("/levels/nodes-of-one-room", test_nodes_of_one_room);
  g_test_add_func ("/levels/nodes-for-doom", test_nodes_for_doom);
  g_test_add_func ("/levels/nodes-keep-numbers", test_nodes_keep_numbers);
  g_test_add_func ("/levels/set", test_set);
  g_test_add_func ("/levels/set-inherited", test_set_inherited);
  g_test_add_func ("/levels/show", test_show);
  return g_test_run ();
}
