/* The index: what defines and uses a name, in a stack and after edits. */
#include "ac-test-addon.h"
#include "game/ac-requirements.h"
#include "index/ac-references.h"
#include "model/ac-edit.h"

#define BASE \
  "PLAYPAL=@palette|LOGO=@patch|DSJUMP=@ogg|O_GFZ1=@ogg|Sprites/RINGA0=@patch|Lua/z.lua=freeslot 'MT_POT'"

static AcIndex *
index_over_base (AcList *list)
{
  const AcGame *game = ac_game_find ("srb2");
  g_autoptr (AcList) own = ac_test_addon ("zip", BASE);
  g_autoptr (AcStack) base = ac_stack_new_over (&game->naming, NULL, own);
  g_autoptr (AcStack) stack = ac_stack_new_over (&game->naming, base, list);

  return ac_index_new (game, stack);
}

static void
append_place (GString *text, const AcReference *place)
{
  g_string_append_printf (text, "%u:%s", place->layer, place->list->entries[place->index]->name);
  if (place->mention != NULL && place->mention->span.line > 0)
    g_string_append_printf (text, ":%u", place->mention->span.line);
}

/* Takes over `found`. */
static const char *
describe (GArray *found)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < found->len; i++)
    {
      g_string_append_printf (text, "%s%s ", i > 0 ? ", " : "",
                              ac_role_get_id (ac_reference_at (found, i)->mention->role));
      append_place (text, ac_reference_at (found, i));
    }
  g_array_unref (found);
  return ac_test_intern (text->str);
}

static const char *
find (AcIndex *index, AcNameKind kind, const char *name)
{
  return describe (ac_references_find (index, kind, name, NULL, NULL));
}

static const char *
describe_needs (AcIndex *index, guint lump)
{
  g_autoptr (GArray) needs = ac_references_find_needs (index, lump);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < needs->len; i++)
    {
      const AcNeed *need = ac_need_at (needs, i);

      g_string_append_printf (text, "%s%s*%u ", i > 0 ? ", " : "", need->use.mention->name,
                              need->count);
      if (need->target.list != NULL)
        append_place (text, &need->target);
      else
        g_string_append (text, need->exists == AC_ANSWER_YES ? "built in" : "missing");
    }
  return ac_test_intern (text->str);
}

static AcList *
make_addon (void)
{
  return ac_test_addon (
      "zip", "Lua/a.lua=freeslot('sfx_gong', 'MT_POT', 'SPR_POTS')\nlocal names = {'logo'}|"
             "Lua/b.lua=hud.add(function(v)\nv.cachePatch('LOGO') v.cachePatch('GONE')\n"
             "print(sfx_gong, sfx_gong, sfx_jump, MT_POT, MT_RING, SPR_POTS) end)|"
             "Graphics/LOGO.png=@png|Old/LOGO.png=@png|DSGONG=@ogg|"
             "Sprites/POTSA0=@patch|Sprites/POTSB0=@patch");
}

static void
test_find (void)
{
  g_autoptr (AcList) list = make_addon ();
  g_autoptr (AcIndex) index = index_over_base (list);

  g_assert_cmpstr (
      find (index, AC_NAME_ANY, "Logo"), ==,
      "defines 0:LOGO, defines 1:Graphics/LOGO.png, defines 1:Old/LOGO.png, may-use 1:Lua/a.lua:2, uses 1:Lua/b.lua:2");
  g_assert_cmpstr (find (index, AC_NAME_ANY, "sfx_jump"), ==,
                   "defines 0:DSJUMP, uses 1:Lua/b.lua:3");
  g_assert_cmpstr (find (index, AC_NAME_OBJECT, "MT_POT"), ==,
                   "defines 0:Lua/z.lua:1, defines 1:Lua/a.lua:1, uses 1:Lua/b.lua:3");
  g_assert_cmpstr (find (index, AC_NAME_MUSIC, "GFZ1"), ==, "defines 0:O_GFZ1");
  g_assert_cmpstr (find (index, AC_NAME_STATE, "GFZ1"), ==, "");
}

static void
test_users (void)
{
  static const char *const rows[][2] = {
    { "Graphics/LOGO.png", "may-use 1:Lua/a.lua:2, uses 1:Lua/b.lua:2" },
    { "Old/LOGO.png", "may-use 1:Lua/a.lua:2" },
    { "DSGONG", "uses 1:Lua/b.lua:3, uses 1:Lua/b.lua:3" },
    { "Sprites/POTSB0", "uses 1:Lua/b.lua:3" },
    { "Lua/b.lua", "" },
  };
  g_autoptr (AcList) list = make_addon ();
  g_autoptr (AcIndex) index = index_over_base (list);

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    g_assert_cmpstr (describe (ac_references_find_users (
                         index, ac_list_find_name (list, rows[i][0]), NULL, NULL)),
                     ==, rows[i][1]);
}

/* The oldest freeslot of an object counts, and the newest graphic. */
static void
test_needs (void)
{
  g_autoptr (AcList) list = make_addon ();
  g_autoptr (AcIndex) index = index_over_base (list);

  g_assert_cmpstr (
      describe_needs (index, 1), ==,
      "LOGO*1 1:Graphics/LOGO.png, GONE*1 missing, sfx_gong*2 1:DSGONG, sfx_jump*1 0:DSJUMP, "
      "MT_POT*1 0:Lua/z.lua:1, MT_RING*1 built in, SPR_POTS*1 1:Sprites/POTSA0");
}

static void
test_unknown_is_not_missing (void)
{
  const AcGame *game = ac_game_find ("srb2");
  g_autoptr (AcList) own = ac_test_addon ("zip", "PLAYPAL=@palette");
  g_autoptr (AcList) other = ac_test_addon ("zip", "Lua/a.lua=print(1)|O_BOSS=@ogg");
  g_autoptr (AcList) list = ac_test_addon ("zip", "PLAYPAL=@palette|O_CAVE=@ogg");
  g_autoptr (AcStack) bare = ac_stack_new_over (&game->naming, NULL, list);
  g_autoptr (AcStack) full = ac_stack_new_over (&game->naming, NULL, own);
  g_autoptr (AcIndex) alone = ac_index_new (game, bare);
  g_autoptr (AcIndex) index = NULL;

  g_assert_cmpint (ac_index_knows (alone, AC_NAME_GRAPHIC, "LOGO"), ==, AC_ANSWER_CANNOT_TELL);
  g_assert_cmpint (ac_index_knows (alone, AC_NAME_MUSIC, "cave"), ==, AC_ANSWER_YES);
  g_assert_cmpint (ac_index_knows (alone, AC_NAME_OBJECT, "MT_POT"), ==, AC_ANSWER_NO);
  g_assert_cmpint (ac_index_knows (alone, AC_NAME_THING, "300"), ==, AC_ANSWER_YES);
  g_assert_cmpint (ac_index_knows (alone, AC_NAME_COLOUR_NAME, "super gold 1"), ==, AC_ANSWER_YES);

  /* Another add-on's songs do not stand for the game's file of music. */
  ac_stack_push (full, other);
  ac_stack_push (full, list);
  index = ac_index_new (game, full);
  g_assert_cmpint (ac_index_knows (index, AC_NAME_GRAPHIC, "LOGO"), ==, AC_ANSWER_NO);
  g_assert_cmpint (ac_index_knows (index, AC_NAME_MUSIC, "GFZ1"), ==, AC_ANSWER_CANNOT_TELL);
  g_assert_cmpuint (ac_index_get_unseen_kinds (index), ==, AC_KIND_BIT (AC_NAME_MUSIC));
}

static const char *const lumps[][2] = {
  { "Lua/a.lua", "freeslot('MT_POT', 'sfx_gong') rawset(_G, 'Shop', {})" },
  { "Lua/b.lua", "Shop.pot = MT_POT\nstates[S_RING] = {SPR_POTS, B}" },
  { "Lua/c.lua",
    "freeslot 'SPR_POTS' hud.add(function(v) v.cachePatch('LOGO2') print(sfx_gong) end)" },
  { "init.lua", "dofile 'c' dofile 'b' dofile 'a'" },
  { "SOC/a.soc", "Freeslot\nMT_POT\nSPR_POTS\n\nLevel 1\nMusic = CAVE\n" },
  { "TEXTURES", "WallTexture LOGO2, 4, 3 { Patch LOGO, 0, 0 }\n" },
  { "LOGO2", "@patch" },
  { "DSGONG", "@ogg" },
  { "O_CAVE", "@ogg" },
  { "Sprites/POTSB0", "@patch" },
  { "Maps/MAP01.wad", "@map" },
};

static AcList *
edit_at_random (AcList *list, GRand *random)
{
  g_autoptr (AcEdit) edit = ac_edit_new (list);
  const char *const *lump = lumps[g_rand_int_range (random, 0, G_N_ELEMENTS (lumps))];
  g_autoptr (AcBlob) blob = ac_test_content (lump[1]);
  g_autoptr (AcEntry) entry = ac_entry_new (lump[0], blob);
  guint index =
      list->length > 0 ? (guint) g_rand_int_range (random, 0, (int) list->length) : AC_NONE;
  int choice = list->length < 6 ? 0 : g_rand_int_range (random, list->length < 14 ? 0 : 1, 5);

  if (choice == 0)
    ac_edit_insert (edit, index, entry);
  else if (choice == 1)
    ac_edit_remove (edit, index);
  else if (choice == 2)
    ac_edit_rename (edit, index, lump[0]);
  else if (choice == 3)
    ac_edit_set_blob (edit, index, blob);
  else
    ac_edit_move (edit, index, AC_NONE);
  return ac_edit_finish (edit);
}

/* The same entries, with nothing remembered of them. */
static AcList *
copy_afresh (AcList *list)
{
  AcList *copy = ac_test_list ("zip", NULL);

  for (guint i = 0; i < list->length; i++)
    {
      g_autoptr (GBytes) bytes = ac_blob_read (list->entries[i]->blob, NULL);

      ac_test_append (&copy, list->entries[i]->name, ac_blob_new (bytes));
    }
  return copy;
}

static char *
describe_all (AcList *list)
{
  static const char *const names[] = { "MT_POT", "sfx_gong", "SPR_POTS", "Shop",
                                       "LOGO",   "LOGO2",    "CAVE",     "MAP01" };
  g_autoptr (AcIndex) index = index_over_base (list);
  g_autoptr (AcStack) base =
      ac_stack_new_over (&ac_index_get_game (index)->naming, NULL, ac_index_get_layer (index, 0));
  g_autoptr (AcReport) report =
      ac_check (list, &(AcCheckOptions){ ac_index_get_game (index), NULL, base }, NULL, NULL);
  GString *text = g_string_new (ac_test_findings (report));

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    g_string_append_printf (text, "\n%s", find (index, AC_NAME_ANY, names[i]));
  for (guint i = 0; i < list->length; i++)
    g_string_append_printf (text, "\n%s; %s", describe_needs (index, i),
                            describe (ac_references_find_users (index, i, NULL, NULL)));
  return g_string_free (text, FALSE);
}

static void
test_edited_equals_fresh (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (16);
  g_autoptr (AcList) list = ac_test_list ("zip", NULL);

  for (guint round = 0; round < 250; round++)
    {
      g_autoptr (AcList) edited = edit_at_random (list, random);
      g_autoptr (AcList) fresh = copy_afresh (edited);
      g_autofree char *got = describe_all (edited);
      g_autofree char *wanted = describe_all (fresh);

      g_assert_cmpstr (got, ==, wanted);
      ac_list_replace (&list, edited);
    }
}

static guint n_runs_read;

static guint
count_pair (AcList *list, guint index)
{
  return 2;
}

static AcMentions *
read_pair (const AcGame *game, AcList *list, guint index)
{
  g_autofree char *name = g_strconcat (ac_test_text (list, "A"), ac_test_text (list, "B"), NULL);
  AcMentions *found = ac_mentions_new (game);

  n_runs_read++;
  ac_mentions_add (found, AC_NAME_TEXTURE, AC_ROLE_USES, name, (AcSpan){ 0 });
  return found;
}

static const AcMentionReader *
find_pair_reader (const AcGame *game, AcList *list, guint index)
{
  static const AcMentionReader reader = { .count_run = count_pair, .read_run = read_pair };

  return index == 0 ? &reader : NULL;
}

static const char *
read_first_name (AcList *list)
{
  static const AcIndexing indexing = { find_pair_reader };
  static const AcGame game = { .indexing = &indexing };
  g_autoptr (AcStack) stack = ac_stack_new_over (&game.naming, NULL, list);
  g_autoptr (AcIndex) index = ac_index_new (&game, stack);

  return ac_mention_at (ac_index_get_mentions (index, list, 0, NULL), 0)->name;
}

/* What several lumps say together is read again when one of them changes, and only then. */
static void
test_runs (void)
{
  g_autoptr (AcList) list = ac_test_list ("wad", "A", "BIG", "B", "1", "C", "", NULL);
  g_autoptr (AcBlob) two = ac_test_blob ("2");
  g_autoptr (AcList) outside = ac_list_with_blob (list, 2, two);
  g_autoptr (AcList) inside = ac_list_with_blob (list, 1, two);

  g_assert_cmpstr (read_first_name (list), ==, "BIG1");
  g_assert_cmpstr (read_first_name (outside), ==, "BIG1");
  g_assert_cmpuint (n_runs_read, ==, 1);
  g_assert_cmpstr (read_first_name (inside), ==, "BIG2");
}

static void
test_requirements_text (void)
{
  static const char *const rows[][3] = {
    { "\xEF\xBB\xBF# Lumpsmith Requires 1\r\n\r\n# fights\r\n Battle Mod.pk3 \r\nlib",
      "Battle Mod.pk3:4 lib:5 ", NULL },
    { "# lumpsmith requires 1\n../secret\n/etc\nhttps://a/b.pk3\n.git\nlib\n", "lib:6 ",
      "is a path" },
    { "# lumpsmith requires 2\nlib\n", "", "newer" },
    { "This mod requires\nskill\n", "", NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (GBytes) text = g_bytes_new_static (rows[i][0], strlen (rows[i][0]));
      g_autoptr (AcRequirements) required = ac_requirements_read (text);
      g_autoptr (GString) names = g_string_new (NULL);

      for (guint n = 0; n < required->names->len; n++)
        g_string_append_printf (names, "%s:%u ", g_array_index (required->names, AcWord, n).text,
                                g_array_index (required->names, AcWord, n).span.line);
      g_assert_cmpstr (names->str, ==, rows[i][1]);
      if (rows[i][2] != NULL)
        ac_assert_contains (required->error.message, rows[i][2]);
      else
        g_assert_null (required->error.message);
    }
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/index/find", test_find);
  g_test_add_func ("/index/users", test_users);
  g_test_add_func ("/index/needs", test_needs);
  g_test_add_func ("/index/unknown-is-not-missing", test_unknown_is_not_missing);
  g_test_add_func ("/index/edited-equals-fresh", test_edited_equals_fresh);
  g_test_add_func ("/index/runs", test_runs);
  g_test_add_func ("/index/requirements-text", test_requirements_text);
  return g_test_run ();
}
