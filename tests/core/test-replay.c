/* Edits find their lump again after another program has changed an archive whose names repeat. */
#include "ac-test-document.h"

#include "document/ac-journal.h"
#include "document/ac-reload.h"
#include "model/ac-blob-private.h"
#include "model/ac-edit.h"
#include "model/ac-history.h"
#include "model/ac-match.h"

#define ANN "S_SKIN=ann STNDA0=a "
#define BOB "S_SKIN=bob STNDA0=b "
#define CAT "S_SKIN=cat STNDA0=c "

typedef enum
{
  BY_RELOAD,
  BY_RECOVERY
} Way;

/* From what ac_test_contents() gives. */
static AcList *
parse (const char *format, const char *text)
{
  g_auto (GStrv) lumps = g_strsplit (text, " ", -1);
  AcList *list = ac_test_list (format, NULL);

  for (char **lump = lumps; *lump != NULL && **lump != '\0'; lump++)
    {
      g_auto (GStrv) parts = g_strsplit (*lump, "=", 2);

      ac_test_append (&list, parts[0], ac_test_blob (parts[1]));
    }
  return list;
}

/* With the sums that watching it would take. */
static AcDocument *
open_as (const char *format, const char *text)
{
  g_autoptr (AcList) list = parse (format, text);
  AcDocument *document = ac_test_open_document (ac_test_save (list, "a"));

  ac_list_keep_sums (ac_document_get_list (document));
  return document;
}

static void
rewrite (const char *format, const char *text)
{
  g_autoptr (AcList) list = parse (format, text);

  ac_test_rewrite_in_place (ac_test_path ("a"), list);
}

static void
keep_conflicts (AcDocument *document, GStrv conflicts, gpointer result)
{
  g_autofree char *joined = g_strjoinv (" ", conflicts);

  *(const char **) result = ac_test_intern (joined);
}

static const char *
reload (AcDocument *document)
{
  g_autoptr (AcList) on_disk = ac_test_open (ac_test_path ("a"));
  AcReload *job = ac_reload_new (document, FALSE);
  const char *conflicts = NULL;

  g_signal_connect (document, "reloaded", G_CALLBACK (keep_conflicts), &conflicts);
  ac_reload_prepare (job, on_disk);
  ac_reload_apply (job, document);
  ac_reload_free (job);
  g_signal_handlers_disconnect_by_data (document, &conflicts);
  return conflicts;
}

static void
record (AcDocument *document)
{
  AcJournal *journal = ac_journal_new (ac_test_path ("record"));

  g_assert_true (ac_os_make_folders (ac_test_path ("record"), 0700, NULL));
  g_assert_true (ac_journal_write (journal, ac_test_path ("a"),
                                   ac_document_get_saved_list (document),
                                   ac_document_get_list (document), NULL));
  ac_journal_free (journal);
}

static AcList *
replay_record (const char **conflicts)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autoptr (AcList) saved = NULL;
  AcList *list = ac_journal_replay (ac_test_path ("record"), &saved, names, NULL);

  keep_conflicts (NULL, (GStrv) names->pdata, conflicts);
  return list;
}

/* The document's edits on a file that another program rewrites as `theirs`. */
static AcList *
carry_over (AcDocument *document, Way way, const char *theirs, const char **conflicts)
{
  AcList *list = ac_document_get_list (document);

  if (way == BY_RECOVERY)
    record (document);
  rewrite (list->format->id, theirs);
  if (way == BY_RECOVERY)
    return replay_record (conflicts);
  *conflicts = reload (document);
  return ac_list_ref (ac_document_get_list (document));
}

/* `what` is "=text", ">NAME", "-", or "+NAME" to add a lump after it. */
static void
edit (AcDocument *document, guint index, const char *what)
{
  g_autoptr (AcEdit) step = ac_edit_new (ac_document_get_list (document));
  g_autoptr (AcBlob) blob = ac_test_blob (*what == '=' ? what + 1 : "new");
  g_autoptr (AcEntry) added = ac_entry_new (what + 1, blob);

  if (*what == '=')
    ac_edit_set_blob (step, index, blob);
  else if (*what == '>')
    ac_edit_rename (step, index, what + 1);
  else if (*what == '+')
    ac_edit_insert (step, index + 1, added);
  else
    ac_edit_remove (step, index);
  ac_test_commit (document, ac_edit_finish (step));
}

static void
test_cases (gconstpointer way)
{
  static const struct
  {
    const char *saved;
    guint index;
    const char *edit, *theirs, *result, *conflicts;
  } cases[] = {
    { ANN BOB CAT, 2, "=BOB", BOB CAT, "S_SKIN=BOB STNDA0=b " CAT, "" },
    { ANN BOB CAT, 3, ">WALKA0", BOB CAT, "S_SKIN=bob WALKA0=b " CAT, "" },
    { ANN BOB CAT, 3, "-", CAT BOB ANN, CAT "S_SKIN=bob " ANN, "" },
    { BOB CAT, 0, "=BOB", ANN BOB CAT, ANN "S_SKIN=BOB STNDA0=b " CAT, "" },
    /* Sprites that are all alike go by their skin. */
    { "S_SKIN=ann X=x S_SKIN=bob X=x S_SKIN=cat X=x", 3, ">Y", "S_SKIN=ann X=x S_SKIN=bob X=x",
      "S_SKIN=ann X=x S_SKIN=bob Y=x", "" },
    /* They changed the same skin. */
    { ANN BOB, 3, ">WALKA0", "S_SKIN=bob STNDA0=B", "S_SKIN=bob WALKA0=B", "" },
    { ANN BOB, 3, "=mine", "S_SKIN=Bob STNDA0=b", "S_SKIN=Bob STNDA0=mine", "" },
    { ANN BOB, 3, "+WALKA0", "S_SKIN=bob " ANN, "S_SKIN=bob WALKA0=new " ANN, "" },
    { ANN BOB, 1, "+S_SKIN", ANN "WALKA0=w " BOB, ANN "WALKA0=w S_SKIN=new " BOB, "" },
    /* The skin is gone, or may be. */
    { ANN BOB CAT, 2, "=BOB", ANN CAT, ANN "S_SKIN=BOB " CAT, "S_SKIN" },
    { ANN BOB CAT, 3, "=B", ANN CAT, "STNDA0=B " ANN CAT, "STNDA0" },
    { ANN BOB CAT, 3, "+WALKA0", ANN CAT, "WALKA0=new " ANN CAT, "WALKA0" },
    { ANN BOB, 3, ">WALKA0", ANN CAT, ANN CAT, "WALKA0" },
    { ANN BOB, 3, "-", ANN CAT, ANN CAT, "STNDA0" },
    { ANN BOB, 3, "-", ANN, ANN, "" },
    { ANN "S_SKIN=bob", 1, ">WALKA0", "S_SKIN=bob " CAT, "S_SKIN=bob " CAT, "WALKA0" },
    /* Maps: of one name, renumbered, and copied. */
    { "MAP01= THINGS=1 MAP01= THINGS=2", 2, ">MAP02", "MAP01= THINGS=2", "MAP02= THINGS=2", "" },
    { "MAP01= THINGS=1 MAP02= THINGS=2", 3, "=mine", "MAP01= THINGS=2", "MAP01= THINGS=mine", "" },
    { "MAP01= THINGS=1 MAP02= THINGS=2", 1, "=mine", "MAP01= THINGS=2",
      "THINGS=mine MAP01= THINGS=2", "THINGS" },
    { "MAP01= THINGS=1", 1, "-", "MAP01= THINGS=2 MAP02= THINGS=1",
      "MAP01= THINGS=2 MAP02= THINGS=1", "THINGS" },
    /* Lumps in no group. */
    { "D=1 D=2 D=3", 1, "=mine", "D=2 D=3", "D=mine D=3", "" },
    { "D=x D=x", 1, "=mine", "D=x", "D=x D=mine", "D" },
    { "A=1 B=2", 0, "=mine", "A=1 B=3", "A=mine B=3", "" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (AcDocument) document = open_as ("wad", cases[i].saved);
      g_autofree char *expected = g_strchomp (g_strdup (cases[i].result));
      g_autoptr (AcList) list = NULL;
      const char *conflicts;

      g_test_message ("case %u", i);
      edit (document, cases[i].index, cases[i].edit);
      list = carry_over (document, GPOINTER_TO_INT (way), cases[i].theirs, &conflicts);
      g_assert_cmpstr (ac_test_contents (list), ==, expected);
      g_assert_cmpstr (conflicts, ==, cases[i].conflicts);
    }
}

/* The property. A lump's number in the model is the truth about which one it is. */

typedef struct
{
  guint number;
  const char *name;
  const char *text;
} Lump;

typedef struct
{
  GRand *random;
  const char *format;
  gboolean grouped;
  guint last_number;
} Maker;

#define lump_at(lumps, i) (&g_array_index ((lumps), Lump, (i)))

static guint
below (Maker *self, guint end)
{
  return (guint) g_rand_int_range (self->random, 0, (int) end);
}

static const char *
number_text (const char *prefix, guint number)
{
  g_autofree char *text = g_strdup_printf ("%s%u", prefix, number);

  return ac_test_intern (text);
}

/* Some contents repeat. New lumps of the other program's are `distinct`, or nobody could tell them
 * from old ones that moved. */
static void
add_lump (Maker *self, GArray *block, const char *name, gboolean distinct)
{
  guint number = ++self->last_number;
  Lump lump = { number, name, !distinct && below (self, 2) ? "same" : number_text ("t", number) };

  g_array_append_val (block, lump);
}

/* A skin, a map or a single lump. */
static GArray *
make_block (Maker *self, gboolean distinct)
{
  static const char *const members[][3] = { { "STNDA0", "WALKA0", "WALKB0" },
                                            { "THINGS", "LINEDEFS", "SECTORS" } };
  GArray *block = g_array_new (FALSE, FALSE, sizeof (Lump));
  guint is_map = below (self, 2);

  if (!self->grouped)
    {
      add_lump (self, block, members[0][below (self, 2)], distinct);
      return block;
    }
  add_lump (self, block,
            !is_map ? "S_SKIN"
                    : number_text ("MAP", distinct ? self->last_number : below (self, 3)),
            TRUE);
  if (is_map)
    lump_at (block, 0)->text = "";
  for (guint i = 0, count = 1 + below (self, 3); i < count; i++)
    add_lump (self, block, members[is_map][i], distinct || (is_map && i == 0));
  return block;
}

static GArray *
flatten (GPtrArray *blocks)
{
  GArray *lumps = g_array_new (FALSE, FALSE, sizeof (Lump));

  for (guint i = 0; i < blocks->len; i++)
    g_array_append_vals (lumps, ((GArray *) blocks->pdata[i])->data,
                         ((GArray *) blocks->pdata[i])->len);
  return lumps;
}

static const char *
describe (GArray *lumps)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < lumps->len; i++)
    g_string_append_printf (text, "%s%s=%s", i > 0 ? " " : "", lump_at (lumps, i)->name,
                            lump_at (lumps, i)->text);
  return ac_test_intern (text->str);
}

/* Removes blocks or adds some, but not both, since a replacement looks just like an edit. Groups
 * also move, and have a lump changed. */
static void
change_outside (Maker *self, GPtrArray *blocks)
{
  gboolean adds = below (self, 2);

  for (guint i = 1 + below (self, 2); i > 0; i--)
    if (adds)
      g_ptr_array_insert (blocks, (int) below (self, blocks->len + 1), make_block (self, TRUE));
    else
      g_ptr_array_remove_index (blocks, below (self, blocks->len));
  if (self->grouped && below (self, 2))
    {
      GArray *moved = g_ptr_array_steal_index (blocks, below (self, blocks->len));

      g_ptr_array_insert (blocks, (int) below (self, blocks->len + 1), moved);
    }
  if (self->grouped && below (self, 2))
    {
      GArray *block = blocks->pdata[below (self, blocks->len)];

      lump_at (block, 1 + below (self, block->len - 1))->text = "theirs";
    }
}

static guint
find_number (GArray *lumps, guint number)
{
  for (guint i = 0; i < lumps->len; i++)
    if (lump_at (lumps, i)->number == number)
      return i;
  return AC_NONE;
}

static const char *
describe_without_mine (AcList *list)
{
  g_autoptr (AcBlob) mine = ac_test_blob ("mine");
  g_autoptr (AcEdit) removal = ac_edit_new (list);
  g_autoptr (AcList) rest = NULL;

  for (guint i = 0; i < list->length; i++)
    if (ac_blob_equal (list->entries[i]->blob, mine))
      ac_edit_remove (removal, i);
  rest = ac_edit_finish (removal);
  g_assert_cmpuint (rest->length + 1, ==, list->length);
  return ac_test_contents (rest);
}

/* Checks one round, and returns whether the edit landed with no conflict. */
static gboolean
try_seed (guint32 seed, Way way)
{
  static const char *const edits[] = { "=mine", ">MINE", "-" };
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  Maker maker = { random, seed % 3 == 0 ? "zip" : "wad", seed % 3 == 1 };
  g_autoptr (GPtrArray) blocks = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (GArray) saved = NULL;
  g_autoptr (GArray) theirs = NULL;
  g_autoptr (AcDocument) document = NULL;
  g_autoptr (AcList) list = NULL;
  const char *what = edits[below (&maker, 3)], *conflicts, *untouched, *result;
  gboolean clash = FALSE;
  guint index, target;

  for (guint i = 4 + below (&maker, 4); i > 0; i--)
    g_ptr_array_add (blocks, make_block (&maker, FALSE));
  saved = flatten (blocks);
  change_outside (&maker, blocks);
  theirs = flatten (blocks);
  untouched = describe (theirs);
  index = below (&maker, saved->len);
  target = find_number (theirs, lump_at (saved, index)->number);

  document = open_as (maker.format, describe (saved));
  edit (document, index, what);
  list = carry_over (document, way, untouched, &conflicts);
  result = ac_test_contents (list);
  g_test_message ("seed %u: %s; %u %s; %s; %s", seed, describe (saved), index, what, untouched,
                  result);

  if (way == BY_RELOAD)
    {
      ac_document_undo (document);
      g_assert_cmpstr (ac_test_contents (ac_document_get_list (document)), ==, untouched);
      ac_document_redo (document);
      g_assert_cmpstr (ac_test_contents (ac_document_get_list (document)), ==, result);
    }

  if (target != AC_NONE)
    {
      clash = *what != '>' && lump_at (theirs, target)->text != lump_at (saved, index)->text;
      if (*what == '-')
        g_array_remove_index (theirs, target);
      else if (*what == '>')
        lump_at (theirs, target)->name = what + 1;
      else
        lump_at (theirs, target)->text = what + 1;
    }
  if ((target != AC_NONE || *what == '-') && result == describe (theirs))
    {
      g_assert_true (!clash || *conflicts != '\0');
      return *conflicts == '\0';
    }

  /* Otherwise it is reported, their lumps are whole, and so is our content. */
  g_assert_true (*conflicts != '\0');
  g_assert_cmpstr (*what == '=' ? describe_without_mine (list) : result, ==, untouched);
  return FALSE;
}

static void
test_property (gconstpointer way)
{
  guint rounds = g_test_thorough () ? 6000 : 300, landed = 0;

  for (guint32 seed = 1; seed <= rounds; seed++)
    landed += try_seed (seed, GPOINTER_TO_INT (way));
  /* Calling everything a conflict would be safe too. */
  g_test_message ("%u of %u landed", landed, rounds);
  g_assert_cmpuint (landed, >, rounds * 3 / 4);
}

static void
test_saved_steps (void)
{
  g_autoptr (AcDocument) document = open_as ("wad", ANN BOB CAT);

  edit (document, 2, "=BOB");
  ac_test_save_document (document);
  edit (document, 5, ">WALKA0");
  ac_document_undo (document);
  rewrite ("wad", "S_SKIN=BOB STNDA0=b " CAT);
  g_assert_cmpstr (reload (document), ==, "");
  ac_document_redo (document);
  g_assert_cmpstr (ac_test_contents (ac_document_get_list (document)), ==,
                   "S_SKIN=BOB STNDA0=b S_SKIN=cat WALKA0=c");
  ac_document_undo (document);
  ac_document_undo (document);
  g_assert_cmpstr (ac_test_contents (ac_document_get_list (document)), ==,
                   BOB "S_SKIN=cat STNDA0=c");

  ac_document_redo (document);
  rewrite ("wad", ANN "S_SKIN=BOB STNDA0=b");
  g_assert_cmpstr (reload (document), ==, "STNDA0");
}

static void
test_watched (void)
{
  g_autoptr (AcList) list = parse ("wad", ANN BOB CAT);
  g_autoptr (AcDocument) document = ac_test_open_document (ac_test_save (list, "a"));
  const char *conflicts = NULL;

  g_signal_connect (document, "reloaded", G_CALLBACK (keep_conflicts), &conflicts);
  ac_document_watch (document);
  ac_test_save (list, "a");
  ac_test_wait_until (conflicts != NULL);

  conflicts = NULL;
  edit (document, 2, "=BOB");
  rewrite ("wad", BOB CAT);
  ac_test_wait_until (conflicts != NULL);
  g_assert_cmpstr (conflicts, ==, "");
  ac_test_save_document (document);
  g_assert_cmpstr (ac_test_contents_of (ac_test_path ("a")), ==,
                   "S_SKIN=BOB STNDA0=b S_SKIN=cat STNDA0=c");
}

static AcList *
wrap (const char *text)
{
  g_autoptr (AcList) inner = parse ("wad", text);
  AcList *outer = ac_test_list ("zip", NULL);

  ac_test_append (&outer, "skins.wad", ac_blob_new_from_list (inner));
  return outer;
}

/* Selections and open editors hold on to ids. */
static void
test_nested_ids (void)
{
  g_autoptr (AcList) ours = wrap (ANN BOB CAT);
  g_autoptr (AcList) theirs = wrap (BOB CAT);
  g_autoptr (AcDocument) root = ac_test_open_document (ac_test_save (ours, "a"));
  g_autoptr (AcDocument) inner = ac_test_open_nested (root, "skins.wad");
  g_autoptr (AcList) before = ac_list_ref (ac_document_get_list (inner));

  ac_test_rewrite_in_place (ac_test_path ("a"), theirs);
  reload (root);
  for (guint i = 0; i < before->length; i++)
    g_assert_cmpuint (ac_list_find_id (ac_document_get_list (inner), before->entries[i]->id), ==,
                      i < 2 ? AC_NONE : i - 2);
}

static void
rewrite_nested (const char *text)
{
  g_autoptr (AcList) list = wrap (text);

  ac_test_rewrite_in_place (ac_test_path ("a"), list);
}

#define assert_holds(document, expected) \
  g_assert_cmpstr (ac_test_contents (ac_document_get_list (document)), ==, expected)

static void
test_nested_edits (void)
{
  g_autoptr (AcList) list = wrap (ANN BOB CAT);
  g_autoptr (AcDocument) root = ac_test_open_document (ac_test_save (list, "a"));
  g_autoptr (AcDocument) inner = ac_test_open_nested (root, "skins.wad");

  edit (inner, 2, "=BOB");
  ac_test_save_document (root);
  edit (inner, 5, ">WALKA0");
  rewrite_nested ("S_SKIN=BOB STNDA0=b " CAT);
  g_assert_cmpstr (reload (root), ==, "");
  assert_holds (inner, "S_SKIN=BOB STNDA0=b S_SKIN=cat WALKA0=c");
  g_assert_false (ac_document_entry_is_changed (inner, ac_document_get_list (inner)->entries[0]));

  /* With its tab closed meanwhile. */
  edit (inner, 1, "=mine");
  g_clear_object (&inner);
  rewrite_nested (CAT "S_SKIN=BOB STNDA0=theirs");
  g_assert_cmpstr (reload (root), ==, "skins.wad/STNDA0");
  inner = ac_test_open_nested (root, "skins.wad");
  assert_holds (inner, "S_SKIN=cat WALKA0=c S_SKIN=BOB STNDA0=mine");
  ac_document_undo (root);
  ac_document_undo (root);
  assert_holds (inner, CAT "S_SKIN=BOB STNDA0=theirs");
  g_assert_false (ac_document_is_modified (root));
  ac_document_undo (root);
  ac_test_save_document (root);
  ac_test_output ("unzip", "a", NULL);
  g_assert_cmpstr (ac_test_contents_of (ac_test_path ("skins.wad")), ==,
                   CAT "S_SKIN=bob STNDA0=theirs");
}

static const char *
recover_nested (void)
{
  const char *conflicts;
  g_autoptr (AcList) list = replay_record (&conflicts);
  g_autoptr (AcList) inner = ac_list_open_nested (list, 0, NULL);

  g_assert_cmpstr (conflicts, ==, "skins.wad");
  return ac_test_contents (inner);
}

static void
test_nested_recovery (void)
{
  g_autoptr (AcList) list = wrap (ANN BOB);
  g_autoptr (AcDocument) root = ac_test_open_document (ac_test_save (list, "a"));
  g_autoptr (AcDocument) inner = ac_test_open_nested (root, "skins.wad");

  edit (inner, 2, "=BOB");
  record (root);
  rewrite_nested (BOB CAT);
  g_assert_cmpstr (recover_nested (), ==, "S_SKIN=BOB STNDA0=b S_SKIN=cat STNDA0=c");
  ac_test_output ("rm", "a", NULL);
  g_assert_cmpstr (recover_nested (), ==, ANN "S_SKIN=BOB STNDA0=b");
}

static void
write_record (const char *text)
{
  g_autoptr (GVariant) record =
      g_variant_ref_sink (g_variant_new_parsed (text, ac_test_path ("a")));

  ac_test_write ("record/edits", g_variant_get_data (record), (gssize) g_variant_get_size (record));
  ac_test_write ("record/data-0", "BOB", -1);
}

/* Version 1 says only "the second S_SKIN". */
static void
test_format_1 (void)
{
  g_autoptr (AcDocument) document = open_as ("wad", BOB CAT);
  g_autoptr (AcList) list = NULL;
  const char *conflicts;

  write_record (
      "(uint32 1, <(%^ay, int64 0, 'data-0', ('wad', '', uint32 0, [(b'1:0:S_SKIN', "
      "uint64 7, true, b'S_SKIN', true, uint64 0, uint64 3, false, b'', @mv nothing)]))>)");
  list = replay_record (&conflicts);
  g_assert_cmpstr (ac_test_contents (list), ==, BOB CAT "S_SKIN=BOB");
  g_assert_cmpstr (conflicts, ==, "S_SKIN");
}

/* The sums are those of "ann" and "bob": size + 1, then the CRC-32 that zlib gives. */
static void
test_format_2 (void)
{
  g_autoptr (AcDocument) document = open_as ("wad", "S_SKIN=bob S_SKIN=cat");
  g_autoptr (AcList) list = NULL;
  const char *conflicts;

  write_record ("(uint32 2, <(%^ay, int64 0, 'data-0', ('wad', '', uint32 0, [(b'1:0:S_SKIN', "
                "uint64 0, true, b'S_SKIN', true, uint64 0, uint64 3, false, b'', @mv nothing)], "
                "(false, [(b'S_SKIN', uint64 0x4e7207273), (b'S_SKIN', 0x4f5cbb140)])))>)");
  list = replay_record (&conflicts);
  g_assert_cmpstr (ac_test_contents (list), ==, "S_SKIN=BOB S_SKIN=cat");
  g_assert_cmpstr (conflicts, ==, "");
}

static void
keep_count (AcDocument *document, guint count, gpointer result)
{
  *(guint *) result = count;
}

static void
test_far_steps_are_joined (void)
{
  GPtrArray *entries = ac_entries_new ();
  g_autoptr (AcList) list = ac_test_list ("wad", NULL);
  g_autoptr (AcList) large = NULL;
  g_autoptr (AcDocument) document = NULL;
  guint joined = 0, undone = 0;

  /* So nine steps stay apart. */
  for (guint i = 0; i < 100000; i++)
    g_ptr_array_add (entries, ac_entry_new (i == 0 ? "FIRST" : "X", NULL));
  large = ac_list_new_like (list, entries);
  document = ac_test_open_document (ac_test_save (large, "a"));
  for (guint i = 1; i <= 14; i++)
    edit (document, 0, number_text ("=", i));
  ac_test_save_document (document);
  ac_test_output ("touch", "-d", "@1", "a", NULL);
  g_signal_connect (document, "steps-joined", G_CALLBACK (keep_count), &joined);
  reload (document);

  g_assert_cmpuint (joined, ==, 5);
  for (; g_strcmp0 (ac_document_get_undo_label (document), "Edit") == 0; undone++)
    ac_document_undo (document);
  g_assert_cmpuint (undone, ==, 9);
  g_assert_cmpstr (ac_document_get_undo_label (document), ==, "5 Steps");
  ac_document_undo (document);
  g_assert_cmpstr (ac_test_text (ac_document_get_list (document), "FIRST"), ==, "");
}

#define STEP_SIZE ((gsize) 4 << 20)

static gint live_steps;

static void
free_step (gpointer data)
{
  g_free (data);
  g_atomic_int_add (&live_steps, -1);
}

static void
test_undo_memory (gconstpointer nested)
{
  g_autoptr (AcList) list = wrap ("A=old");
  g_autoptr (AcDocument) root = ac_test_open_document (ac_test_save (list, "a"));
  g_autoptr (AcDocument) document =
      nested != NULL ? ac_test_open_nested (root, "skins.wad") : g_object_ref (root);

  for (int i = 0; i < 20; i++)
    {
      gpointer data = memset (g_malloc (STEP_SIZE), i, STEP_SIZE);
      g_autoptr (GBytes) bytes = g_bytes_new_with_free_func (data, STEP_SIZE, free_step, data);
      g_autoptr (AcBlob) blob = ac_blob_new (bytes);

      g_atomic_int_inc (&live_steps);
      ac_test_commit (document, ac_list_with_blob (ac_document_get_list (document), 0, blob));
    }
  /* One of them is the present content. */
  ac_test_wait_until ((g_atomic_int_get (&live_steps) - 1) * STEP_SIZE <= AC_HISTORY_MEMORY);

  for (int i = 19; i >= 0; i--)
    {
      g_autofree gpointer expected = memset (g_malloc (STEP_SIZE), i, STEP_SIZE);
      g_autoptr (GBytes) bytes =
          ac_blob_read (ac_document_get_list (document)->entries[0]->blob, NULL);

      g_assert_cmpmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), expected,
                       STEP_SIZE);
      ac_document_undo (document);
    }
  g_assert_false (ac_document_is_modified (root));
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_data_func ("/replay/cases/reload", GINT_TO_POINTER (BY_RELOAD), test_cases);
  g_test_add_data_func ("/replay/cases/recovery", GINT_TO_POINTER (BY_RECOVERY), test_cases);
  g_test_add_data_func ("/replay/property/reload", GINT_TO_POINTER (BY_RELOAD), test_property);
  g_test_add_data_func ("/replay/property/recovery", GINT_TO_POINTER (BY_RECOVERY), test_property);
  g_test_add_func ("/replay/saved-steps", test_saved_steps);
  g_test_add_func ("/replay/watched", test_watched);
  g_test_add_func ("/replay/nested-ids", test_nested_ids);
  g_test_add_func ("/replay/nested-edits", test_nested_edits);
  g_test_add_func ("/replay/nested-recovery", test_nested_recovery);
  g_test_add_func ("/replay/format-1", test_format_1);
  g_test_add_func ("/replay/format-2", test_format_2);
  g_test_add_func ("/replay/far-steps-are-joined", test_far_steps_are_joined);
  g_test_add_data_func ("/replay/undo-memory/root", NULL, test_undo_memory);
  g_test_add_data_func ("/replay/undo-memory/nested", "nested", test_undo_memory);
  return g_test_run ();
}
