#include "ac-test-map.h"

#include "ac-test-addon.h"
#include "media/map/ac-map.h"
#include "model/ac-cursor.h"

#define N_LINES 11
#define OUTER_LINE 4
#define SHARED_LINE 6
#define TRIGGER_LINE 7

static const int vertices[][2] = { { 0, 0 },      { 0, 512 },    { 512, 512 },  { 512, 0 },
                                   { 1024, 0 },   { 1024, 512 }, { 1088, 512 }, { 1088, 0 },
                                   { 1152, 512 }, { 1152, 0 } };
static const int ends[N_LINES][2] = { { 0, 1 }, { 1, 2 }, { 2, 3 }, { 3, 0 }, { 4, 5 }, { 5, 6 },
                                      { 6, 7 }, { 7, 4 }, { 6, 8 }, { 8, 9 }, { 9, 7 } };
/* Four for each sector. The ninth is on the back of its line. */
static const int seg_lines[] = { 0, 1, 2, 3, 4, 5, 6, 7, 6, 8, 9, 10 };

typedef struct
{
  GStrv settings;
  gboolean is_udmf;
  guint action;
  GString *text;
  GByteArray *lump;
  AcList *wad;
} Writing;

/* The piece of a setting's value after `number` commas. Interned. */
static const char *
get (Writing *self, const char *key, guint number, const char *otherwise)
{
  for (char **setting = self->settings; *setting != NULL; setting++)
    if (g_str_has_prefix (*setting, key) && (*setting)[strlen (key)] == '=')
      {
        g_auto (GStrv) pieces = g_strsplit (*setting + strlen (key) + 1, ",", -1);

        return number < g_strv_length (pieces) ? ac_test_intern (pieces[number]) : otherwise;
      }
  return otherwise;
}

static int
get_number (Writing *self, const char *key, guint number, int otherwise)
{
  const char *value = get (self, key, number, NULL);

  return value != NULL ? (int) g_ascii_strtoll (value, NULL, 10) : otherwise;
}

/* A field of both formats. One without a key is the binary format's alone. */
static void
put (Writing *self, const char *key, int value)
{
  if (!self->is_udmf)
    ac_append_le (self->lump, value, 2);
  else if (key != NULL)
    g_string_append_printf (self->text, "%s = %d;\n", key, value);
}

static void
put_name (Writing *self, const char *key, const char *name)
{
  char padded[9] = "";

  g_strlcpy (padded, name != NULL ? name : "", sizeof padded);
  if (!self->is_udmf)
    g_byte_array_append (self->lump, (guint8 *) padded, 8);
  else if (name != NULL)
    g_string_append_printf (self->text, "%s = \"%s\";\n", key, name);
}

static void
end_lump (Writing *self, const char *name)
{
  if (self->lump->len > 0)
    ac_test_append (&self->wad, name, ac_blob_new_copy (self->lump->data, self->lump->len));
  g_byte_array_set_size (self->lump, 0);
}

static void
put_thing (Writing *self, guint i)
{
  put (self, "x", 128 + 32 * (int) i);
  put (self, "y", 256);
  put (self, "angle", 1);
  put (self, "type", get_number (self, "things", i, 1));
  put (self, NULL, 0);
  if (self->is_udmf)
    {
      put (self, "id", 1);
      put_name (self, "stringarg0", i > 0 ? get (self, "thing-string", 0, NULL) : NULL);
    }
}

static void
put_linedef (Writing *self, guint i)
{
  gboolean acts = i == self->action;
  int special = get_number (self, "special", 0, 0);

  put (self, "v1", ends[i][0]);
  put (self, "v2", i == 5 ? get_number (self, "vertex", 0, ends[i][1]) : ends[i][1]);
  put (self, NULL, (i == SHARED_LINE ? 4 : 1) | (acts ? get_number (self, "flags", 0, 0) : 0));
  put (self, "special",
       acts                                      ? special
       : i == TRIGGER_LINE && special / 100 == 4 ? get_number (self, "trigger", 0, 300)
                                                 : 0);
  put (self, NULL, acts ? get_number (self, "tag", 0, 1) : 0);
  put (self, "sidefront", (int) i);
  put (self, i == SHARED_LINE ? "sideback" : NULL,
       i == SHARED_LINE ? get_number (self, "back-side", 0, N_LINES) : -1);
  if (!self->is_udmf || !acts)
    return;
  put (self, "id", get_number (self, "tag", 0, 1));
  for (char key[] = "arg0"; key[3] < '4'; key[3]++)
    put (self, key, get_number (self, key, 0, 0));
  put_name (self, "stringarg0", get (self, "string0", 0, NULL));
  put_name (self, "stringarg1", get (self, "string1", 0, NULL));
}

static void
put_sidedef (Writing *self, guint i)
{
  const char *key = i == self->action ? "front" : i == N_LINES ? "back" : "none";
  const char *middle = i < 4                              ? get (self, "wall", 0, "STONE")
                       : i == SHARED_LINE || i == N_LINES ? "-"
                                                          : "STONE";

  put (self, "offsetx", i == self->action ? get_number (self, "x", 0, 0) : 0);
  put (self, "offsety", i == self->action ? get_number (self, "y", 0, 0) : 0);
  put_name (self, "texturetop", get (self, key, 0, "-"));
  put_name (self, "texturebottom", get (self, key, 2, "-"));
  put_name (self, "texturemiddle",
            get (self, key, 1, get (self, key, 0, NULL) != NULL ? "-" : middle));
  put (self, "sector", i == 5 ? get_number (self, "sector", 0, 1) : MIN ((int) i / 4, 2));
}

static void
put_vertex (Writing *self, guint i)
{
  put (self, "x", vertices[i][0]);
  put (self, "y", vertices[i][1]);
}

static void
put_sector (Writing *self, guint i)
{
  put (self, "heightfloor", i == 0 ? 0 : get_number (self, "heights", 0, 64));
  put (self, "heightceiling", i == 0 ? 256 : get_number (self, "heights", 1, 96));
  put_name (self, "texturefloor", i == 0 ? get (self, "floor", 0, "GRASS") : "GRASS");
  put_name (self, "textureceiling", i == 0 ? "F_SKY1" : "GRASS");
  put (self, "lightlevel", 255);
  put (self, NULL, i == 0 ? get_number (self, "type", 0, 0) : 0);
  put (self, "id", i == 0);
}

static void
put_all (Writing *self, const char *block, const char *lump, guint count,
         void (*put_one) (Writing *, guint))
{
  for (guint i = 0; i < count; i++)
    {
      g_string_append_printf (self->text, "%s\n{\n", block);
      put_one (self, i);
      g_string_append (self->text, "}\n");
    }
  end_lump (self, lump);
}

static void
put_numbers (Writing *self, guint size, const int *numbers, guint count)
{
  for (guint i = 0; i < count; i++)
    ac_append_le (self->lump, numbers[i], size);
}

/* Two cuts from north to south leave each sector a subsector. */
static void
put_nodes (Writing *self, guint size)
{
  int leaf = size == 2 ? 0x8000 : G_MININT;

  put_numbers (self, 2, (int[]){ 1088, 0, 0, 512, 512, 0, 1088, 1152, 512, 0, 1024, 1088 }, 12);
  put_numbers (self, size, (int[]){ leaf | 2, leaf | 1 }, 2);
  put_numbers (self, 2, (int[]){ 768, 0, 0, 512, 512, 0, 1024, 1152, 512, 0, 0, 512 }, 12);
  put_numbers (self, size, (int[]){ 0, leaf }, 2);
}

static void
put_classic_nodes (Writing *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (seg_lines); i++)
    {
      int from = ends[seg_lines[i]][i == 8], to = ends[seg_lines[i]][i != 8];
      int dx = vertices[to][0] - vertices[from][0], dy = vertices[to][1] - vertices[from][1];

      put_numbers (self, 2,
                   (int[]){ from, to,
                            dx > 0   ? 0
                            : dx < 0 ? 0x8000
                            : dy > 0 ? 0x4000
                                     : 0xc000,
                            seg_lines[i], i == 8, 0 },
                   6);
    }
  end_lump (self, "SEGS");
  put_numbers (self, 2, (int[]){ 4, 0, 4, 4, 4, 8 }, 6);
  end_lump (self, "SSECTORS");
  put_nodes (self, 2);
  end_lump (self, "NODES");
}

static void
put_gl_nodes (Writing *self)
{
  g_byte_array_append (self->lump, (const guint8 *) "XGLN", 4);
  put_numbers (self, 4, (int[]){ G_N_ELEMENTS (vertices), 0, 3, 4, 4, 4, G_N_ELEMENTS (seg_lines) },
               7);
  for (guint i = 0; i < G_N_ELEMENTS (seg_lines); i++)
    {
      put_numbers (self, 4, (int[]){ ends[seg_lines[i]][i == 8], -1 }, 2);
      ac_append_le (self->lump, seg_lines[i], 2);
      ac_append_le (self->lump, i == 8, 1);
    }
  ac_append_le (self->lump, 2, 4);
  put_nodes (self, 4);
  end_lump (self, "ZNODES");
}

AcList *
ac_test_map (const char *marker, const char *settings)
{
  g_auto (GStrv) split = g_strsplit (settings, " ", -1);
  g_autoptr (GString) text = g_string_new ("namespace = \"srb2\";\n");
  g_autoptr (GByteArray) lump = g_byte_array_new ();
  Writing self = { split,
                   g_strv_contains ((const char *const *) split, "udmf"),
                   g_strv_contains ((const char *const *) split, "shared") ? SHARED_LINE
                                                                           : OUTER_LINE,
                   text,
                   lump,
                   ac_test_list ("wad", marker, "", NULL) };
  guint n_things = 1;

  while (get (&self, "things", n_things, NULL) != NULL)
    n_things++;
  put_all (&self, "thing", "THINGS", n_things, put_thing);
  put_all (&self, "linedef", "LINEDEFS", N_LINES, put_linedef);
  put_all (&self, "sidedef", "SIDEDEFS", N_LINES + 1, put_sidedef);
  put_all (&self, "vertex", "VERTEXES", G_N_ELEMENTS (vertices), put_vertex);
  if (!self.is_udmf)
    put_classic_nodes (&self);
  put_all (&self, "sector", "SECTORS", 3, put_sector);
  if (self.is_udmf)
    {
      ac_test_append (&self.wad, "TEXTMAP", ac_test_blob (text->str));
      put_gl_nodes (&self);
      ac_test_append (&self.wad, "ENDMAP", ac_test_blob (""));
    }
  return self.wad;
}

AcBlob *
ac_test_map_blob (const char *marker, const char *settings)
{
  g_autoptr (AcList) wad = ac_test_map (marker, settings);

  return ac_map_write (wad, NULL);
}

AcStack *
ac_test_game_files (void)
{
  g_autoptr (AcList) game = ac_test_addon (
      "zip",
      "PLAYPAL=@palette|SOC/HEAD=Level 1\nLevelName = First\nMusic = THEME\n|Flats/GRASS=@raw 4096 1|"
      "Flats/F_SKY1=@raw 4096 2|Textures/STONE=@patch 1|Textures/SKY1=@patch 2|Music/O_THEME=@ogg 1");

  ac_test_append (&game, "Maps/MAP01.wad", ac_test_map_blob ("MAP01", ""));
  return ac_stack_new_over (&ac_game_find ("srb2")->naming, NULL, game);
}
