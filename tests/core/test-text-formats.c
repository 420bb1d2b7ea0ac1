/* SOC, skins, TEXTURES, ANIMDEFS and MUSICDEF, with the quirks of the game's readers. */
#include "ac-test.h"
#include "media/text/ac-animdefs.h"
#include "media/text/ac-color-defs.h"
#include "media/text/ac-lua.h"
#include "media/text/ac-musicdef.h"
#include "media/text/ac-skin-text.h"
#include "media/text/ac-texture-defs.h"

/* Lent until the next call. It has no NUL after it, so that a sanitizer sees any read past it. */
static GBytes *
bytes_of (const char *text)
{
  static GBytes *last;

  g_clear_pointer (&last, g_bytes_unref);
  last = g_bytes_new (text, strlen (text));
  return last;
}

static void
assert_error (const AcTextError *error, guint line, const char *reason)
{
  g_assert_nonnull (error->message);
  ac_assert_contains (error->message, reason);
  g_assert_cmpuint (error->span.line, ==, line);
}

static const char *
describe_soc (const char *text)
{
  g_autoptr (AcSoc) soc = ac_soc_read (bytes_of (text));
  g_autoptr (GString) shown = g_string_new (NULL);

  for (guint i = 0; i < soc->blocks->len; i++)
    {
      const AcSocBlock *block = &g_array_index (soc->blocks, AcSocBlock, i);

      g_string_append_printf (shown, "[%s %s%s]", block->header, block->argument,
                              block->needs_game_data ? "!" : "");
      for (guint k = 0; k < block->n_fields; k++)
        g_string_append_printf (shown, "%s=%s;", block->fields[k].key, block->fields[k].value);
    }
  for (guint i = 0; i < soc->freeslots->len; i++)
    g_string_append_printf (shown, "<%s>", g_array_index (soc->freeslots, AcWord, i).text);
  return ac_test_intern (shown->str);
}

static void
test_soc_blocks (void)
{
  g_assert_cmpstr (
      describe_soc (
          "# a\r\nlevel a0\r\nLevelName = ^2Hill\\21 # b\r\n#c\r\nAct = 1\r\n\r\nThing mt_x\r\nSpeed = 2*FU"),
      ==, "[level A0]LEVELNAME=\x82Hill!;ACT=1;[Thing MT_X]SPEED=2*FU;");
  g_assert_cmpstr (describe_soc ("Level 1\nMusic=GFZ1\n \nLevel 2\n"), ==,
                   "[Level 1]MUSI=FZ1;[Level 2]");
  g_assert_cmpstr (describe_soc ("Freeslot\nspr_abcd # a\n MT_INDENTED\nS_B\n\nS_LATE\n"), ==,
                   "[Freeslot ]<SPR_ABCD><S_B>");
  g_assert_cmpstr (describe_soc ("Character 1\nPlayerText = a\n\nEmblem 1#\nSkinName = b\n"), ==,
                   "[Character 1]PLAYERTEXT=a\n\nEmblem 1;");
  g_assert_cmpstr (describe_soc ("Prompt 1\nPage 1\nName = a\n\nPage 2\nName = b\n\n\nSRB2 220\n"),
                   ==, "[Prompt 1]PAGE=1;NAME=a;PAGE=2;NAME=b;[SRB2 220]");
  g_assert_cmpstr (describe_soc ("Clear All\nEmblem\n\nMainCfg\nGameData = a.dat\n\nEmblem 1\n"),
                   ==, "[Clear ALL!][Emblem !][MainCfg ]GAMEDATA=a.dat;[Emblem 1]");
}

static void
test_soc_levels_and_colors (void)
{
  g_autoptr (AcSoc) soc = ac_soc_read (bytes_of (
      "Level 100\nAct = 1\n\nLevel A0\nAct = 2\n\nLevel ZZ\n\nColor SKINCOLOR_MINT\nName = Mint\nRamp = 1, 2,3\n"));
  g_autoptr (GArray) colors = g_array_new (FALSE, FALSE, sizeof (AcColorDef));

  g_assert_cmpstr (ac_soc_block_get (ac_soc_find_level (soc, 100), "act"), ==, "2");
  g_assert_cmpuint (ac_soc_find_level (soc, 1035)->span.line, ==, 7);
  g_assert_null (ac_soc_find_level (soc, 1));

  ac_color_defs_add_soc (colors, soc);
  g_assert_cmpuint (colors->len, ==, 1);
  g_assert_cmpmem (g_array_index (colors, AcColorDef, 0).ramp, 3, "\1\2\3", 3);
}

static void
test_skin (void)
{
  g_autoptr (AcSkinText) good = ac_skin_text_read (
      bytes_of ("# a skin\r\nname = gem\r\n//\r\n# hidden\r\nRealName=Gem_Ma\r\n"));
  g_autoptr (AcSkinText) hidden =
      ac_skin_text_read (bytes_of ("name = gem\n#stats\nability = 1\n"));
  g_autoptr (AcSkinText) spaced =
      ac_skin_text_read (bytes_of ("name = gem\nrealname = Gem Ma\nability = 1\n"));
  g_autoptr (AcSkinText) tabbed = ac_skin_text_read (bytes_of ("name\tgem"));

  g_assert_cmpstr (ac_skin_text_get (good, "realname"), ==, "Gem_Ma");
  g_assert_null (good->misread.message);
  g_assert_null (ac_skin_text_get (hidden, "ability"));
  g_assert_null (hidden->error.message);
  assert_error (&hidden->misread, 2, "ability = 1");
  assert_error (&spaced->error, 2, "“Ma”");
  assert_error (&tabbed->error, 1, "tab");
}

static void
test_textures (void)
{
  static const char text[] =
      "// a\nWallTexture \"wall\", 64, 128 {\n patch A,-12,+3 { FlipX junk Alpha 0.5 Style Add }\n Patch BB/*c*/, 0, 7 }\ntexture=B;,0,0{Patch C,1,2}";
  g_autoptr (AcTextureDefs) defs = ac_texture_defs_read (bytes_of (text));
  const AcTextureDef *wall = &g_array_index (defs->textures, AcTextureDef, 0);
  const AcPatchDef *patch = &wall->patches[0];

  g_assert_cmpstr (defs->error.message, ==, NULL);
  g_assert_cmpuint (defs->textures->len, ==, 2);
  g_assert_cmpstr (wall->name, ==, "WALL");
  g_assert_cmpuint (wall->n_patches, ==, 2);
  g_assert_true (patch->x == -12 && patch->y == 3 && patch->flip_x && !patch->flip_y);
  g_assert_true (patch->alpha == 127 && patch->style == AC_PATCH_ADD);
  g_assert_cmpmem (text + patch->x_span.start, patch->x_span.end - patch->x_span.start, "-12", 3);
  g_assert_cmpstr (wall->patches[1].name, ==, "BB");
  g_assert_cmpint (wall[1].patches[0].y, ==, 2);
}

static void
test_textures_mistakes (void)
{
  static const struct
  {
    const char *text;
    guint line;
    const char *reason;
  } cases[] = {
    { "Flat A, 1, 1 { Patch A, 0, 0 }", 1, "other engines" },
    { "Texture optional A, 1, 1 { Patch A, 0, 0 }", 1, "other engines" },
    { "Texture A, 1, 1\n{\nXScale 2\n}", 3, "XScale" },
    { "Texture NINECHARS, 1, 1", 1, "longer than 8" },
    { "Texture A, -1, 1", 1, "width" },
    { "Texture A, 1, 1 { Patch A, 0.5, 0 }", 1, "“0.5”" },
    { "Texture A, 1, 1 { }", 1, "no patch" },
    { "Texture A, 1, 1 {\nPatch A, 0, 0\n\n", 2, "text ends" },
    { "\xEF\xBB\xBFTexture", 1, "byte-order mark" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (AcTextureDefs) defs = ac_texture_defs_read (bytes_of (cases[i].text));

      assert_error (&defs->error, cases[i].line, cases[i].reason);
    }
}

static gboolean
comment_does_harm (const char *text)
{
  g_autoptr (AcTextureDefs) defs = ac_texture_defs_read (bytes_of (text));

  return defs->comment_does_harm;
}

static void
test_textures_open_comment (void)
{
  g_assert_true (comment_does_harm ("Texture A,1,1{Patch A,0,0} // end"));
  g_assert_false (comment_does_harm ("Texture A,1,1{Patch A,0,0} // end\n"));
  g_assert_false (comment_does_harm ("\nTexture A,1,1{Patch A,0,0} // end"));
  g_assert_true (comment_does_harm ("\nTexture A,1,1{Patch A,0,0} /* end\n"));
  g_assert_false (comment_does_harm ("/*/"));
}

static void
test_animdefs (void)
{
  g_autoptr (AcAnimdefs) good = ac_animdefs_read (bytes_of (
      "// a\n\nTexture Optional A1 AllowDecals Range A4 Tics 2 Oscillate\r\nflat A1 range A2 tics 0\ntexture a1 junk\n"));
  g_autoptr (AcAnimdefs) spread = ac_animdefs_read (bytes_of ("Texture A1\n  Range A4 Tics 2\n"));
  g_autoptr (AcAnimdefs) comment =
      ac_animdefs_read (bytes_of ("/*\n water\n*/\nFlat A1 Range A2 Tics 1\n"));
  g_autoptr (AcAnimdefs) pic = ac_animdefs_read (bytes_of ("Flat A1 Pic 1 Tics 2\n"));
  const AcAnimDef *found = (const AcAnimDef *) good->animations->data;

  g_assert_cmpstr (good->error.message, ==, NULL);
  g_assert_cmpuint (good->animations->len, ==, 2);
  g_assert_cmpstr (found[0].last, ==, "A4");
  g_assert_true (found[0].tics == 2 && found[1].is_flat && found[1].first_span.line == 4);
  assert_error (&spread->error, 2, "every line");
  assert_error (&comment->error, 2, "water");
  assert_error (&pic->error, 1, "other engines");
}

static void
test_musicdef (void)
{
  static const char *const mistakes[][2] = {
    { "\nTitle = a", "before the first song" }, { "Lump a\r\nVersion 2.2.1", "first line" },
    { "Lump a\rTitle=a", "no value" },          { "Lump a\n#comment", "no comments" },
    { "Version 2.2.1\nLump\ta", "tab" },
  };
  g_autoptr (AcMusicdef) old = ac_musicdef_read (bytes_of (
      "Lump GFZ\r\nTitle = Green_Hill Zone\r\n\r\nlump b\r\nLump gfz\r\nLoopMS 1500\r\nSoundTestCond = A1"));
  g_autoptr (AcMusicdef) newer =
      ac_musicdef_read (bytes_of ("Version 2.2.1\nLump a\nTitle =\tA_b c\nBPM = 99.5\n"));

  g_assert_cmpuint (old->songs->len, ==, 2);
  g_assert_cmpstr (ac_musicdef_find (old, "gfz")->title, ==, "Green Hill");
  g_assert_cmpint (ac_musicdef_find (old, "gfz")->loop_ms, ==, 1500);
  g_assert_cmpint (ac_musicdef_find (old, "gfz")->sound_test_cond, ==, 101);
  g_assert_cmpstr (ac_musicdef_find (newer, "A")->title, ==, "A_b c");
  g_assert_cmpfloat_with_epsilon (ac_musicdef_find (newer, "A")->bpm, 99.5, 0.001);

  for (guint i = 0; i < G_N_ELEMENTS (mistakes); i++)
    {
      g_autoptr (AcMusicdef) musicdef = ac_musicdef_read (bytes_of (mistakes[i][0]));

      assert_error (&musicdef->error, 2, mistakes[i][1]);
    }
}

static void
assert_sound (const AcTextError *error, gsize size)
{
  if (error->message == NULL)
    return;
  g_assert_true (g_utf8_validate (error->message, -1, NULL));
  g_assert_true (error->span.start <= error->span.end && error->span.end <= size
                 && error->span.line > 0);
}

static void
test_any_text (void)
{
  static const char *const pieces[] = {
    " ",     " ",    " ",    "\n",      "\n",    "\r",     "\t",       "=",        ",",
    "{",     "}",    "(",    ")",       "\"",    "\\",     "\\$",      "$",        "^",
    "#",     "//",   "/*",   "*/",      "[[",    "]]",     "1",        "a",        "\xE9",
    "\xC3",  "if",   "end",  "do",      "local", "dofile", "freeslot", "Texture",  "Patch",
    "Range", "Tics", "Lump", "Version", "Level", "Prompt", "Page",     "PageText", "skincolors[",
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (5);

  for (guint round = 0; round < 10000; round++)
    {
      g_autoptr (GString) text = g_string_new (NULL);
      GBytes *bytes;

      for (int count = g_rand_int_range (random, 0, 20); count > 0; count--)
        g_string_append (text, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);
      bytes = bytes_of (text->str);

      {
        g_autoptr (AcLua) lua = ac_lua_read (bytes);
        g_autoptr (AcSkinText) skin = ac_skin_text_read (bytes);
        g_autoptr (AcTextureDefs) textures = ac_texture_defs_read (bytes);
        g_autoptr (AcAnimdefs) animdefs = ac_animdefs_read (bytes);
        g_autoptr (AcMusicdef) musicdef = ac_musicdef_read (bytes);

        assert_sound (&lua->error, text->len);
        assert_sound (&skin->error, text->len);
        assert_sound (&textures->error, text->len);
        assert_sound (&animdefs->error, text->len);
        assert_sound (&musicdef->error, text->len);
        ac_soc_free (ac_soc_read (bytes));
      }
    }
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/soc/blocks", test_soc_blocks);
  g_test_add_func ("/soc/levels-and-colors", test_soc_levels_and_colors);
  g_test_add_func ("/skin/fields", test_skin);
  g_test_add_func ("/textures/definitions", test_textures);
  g_test_add_func ("/textures/mistakes", test_textures_mistakes);
  g_test_add_func ("/textures/open-comment", test_textures_open_comment);
  g_test_add_func ("/animdefs/lines", test_animdefs);
  g_test_add_func ("/musicdef/songs", test_musicdef);
  g_test_add_func ("/readers/any-text", test_any_text);
  return g_test_run ();
}
