/* Bytes that the user does not touch come back from the editor's text as they were. */
#include "ac-test.h"
#include "media/text/ac-line-edits.h"
#include "media/text/ac-lines.h"
#include "media/text/ac-shown-text.h"

static GString *
make_text (GRand *random, gsize size, gboolean has_lines)
{
  static const char *const pieces[] = { "a",
                                        " ",
                                        "é",
                                        "€",
                                        "😀",
                                        "\x82",
                                        "\xC3",
                                        "\xED\xA0\x80",
                                        "\xEF\xBB\xBF",
                                        AC_SOFT_BREAK,
                                        "\xEE\xBD\x81",
                                        "",
                                        "\r",
                                        "\n",
                                        "\r\n" };
  GString *text = g_string_new (NULL);

  while (text->len < size)
    {
      const char *piece =
          pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces) - (has_lines ? 0 : 3))];

      g_string_append_len (text, piece, (gssize) MAX (strlen (piece), 1));
    }
  return text;
}

static void
test_typing_anywhere (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (16);

  for (guint round = 0; round < 1000; round++)
    {
      g_autoptr (GString) text = make_text (
          random, g_rand_int_range (random, 0, round % 10 == 0 ? 6000 : 60), round % 20 != 0);
      g_autofree char *decoded = ac_shown_text_decode (text->str, text->len);
      g_autoptr (GString) shown = g_string_new (decoded);
      g_autoptr (GString) saved = g_string_new (NULL);
      AcTextWalk walk = { decoded };
      gsize offset = ac_text_walk_to_character (
          &walk, g_rand_int_range (random, 0, (int) g_utf8_strlen (decoded, -1) + 1));

      g_assert_true (g_utf8_validate (decoded, -1, NULL));
      g_string_insert (shown, walk.at - decoded, "x");
      g_string_insert (text, (gssize) offset, "x");
      ac_shown_text_encode (saved, shown->str, -1);
      g_assert_cmpmem (saved->str, saved->len, text->str, text->len);
    }
}

static void
test_long_line (void)
{
  g_autofree char *line = g_strnfill (2 * AC_LONGEST_ROW + 1, 'a');
  g_autofree char *shown = ac_shown_text_decode (line, strlen (line));
  g_auto (GStrv) rows = g_strsplit (shown, AC_SOFT_BREAK, -1);

  g_assert_cmpuint (g_strv_length (rows), ==, 3);
  g_assert_cmpuint (strlen (rows[1]), ==, AC_LONGEST_ROW);
}

static void
test_line_ends (void)
{
  static const char text[] = "a\r\nb\nc\rd";
  static const char pasted[] = "1\n2\r\n3" AC_SOFT_BREAK "4\r";
  g_autofree char *adopted = ac_shown_text_adopt (pasted, strlen (pasted), "\r\n");

  g_assert_cmpstr (adopted, ==, "1\r\n2\r\n34\r\n");
  g_assert_cmpuint (ac_lines_count (text, strlen (text), 0, strlen (text)), ==, 3);
  g_assert_cmpstr (ac_lines_get_ending (text, strlen (text), 0), ==, "\r\n");
  g_assert_cmpstr (ac_lines_get_ending (text, strlen (text), 4), ==, "\n");
  g_assert_cmpstr (ac_lines_get_ending (text, strlen (text), 8), ==, "\r");
  g_assert_cmpstr (ac_lines_get_ending (text, 3, 3), ==, "\r\n");
  g_assert_cmpstr (ac_lines_get_ending (text, 1, 1), ==, "\n");
}

static void
test_parts (gconstpointer has_lines)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (20);
  g_autoptr (GString) text = make_text (random, 4 * AC_TEXT_PART_SIZE, GPOINTER_TO_INT (has_lines));
  g_autoptr (GBytes) bytes = g_bytes_new (text->str, text->len);
  g_autoptr (GArray) parts = ac_lines_split (bytes);
  AcSpan second = g_array_index (parts, AcSpan, 1), last;
  g_autofree char *shown =
      ac_shown_text_decode (text->str + second.start, second.end - second.start);
  g_autofree char *typed = g_strconcat ("x\ny", shown, NULL);
  g_autoptr (GBytes) edited = ac_lines_replace_part (bytes, parts, 1, typed);
  gsize head, tail;

  g_string_insert (text, (gssize) second.start, "x\ny");
  g_assert_cmpmem (g_bytes_get_data (edited, NULL), g_bytes_get_size (edited), text->str,
                   text->len);

  last = g_array_index (parts, AcSpan, parts->len - 1);
  g_assert_cmpuint (parts->len, ==, has_lines ? 12 : 4);
  g_assert_cmpuint (last.end, ==, text->len);
  g_assert_cmpuint (last.line, ==, 1 + ac_lines_count (text->str, text->len, 0, last.start));
  g_assert_cmpuint (ac_lines_locate (edited, parts, second.line + 1), ==, second.start + 2);
  g_assert_cmpuint (ac_lines_locate (edited, parts, G_MAXUINT), ==,
                    ac_lines_find_start (text->str, text->len));

  ac_text_compare (bytes, edited, &head, &tail);
  g_assert_cmpuint (head, ==, second.start);
  g_assert_cmpuint (head + tail, ==, g_bytes_get_size (bytes));
}

static void
test_short_lines (void)
{
  g_autoptr (GBytes) few = g_bytes_new_take (g_strnfill (12000, '\n'), 12000);
  g_autoptr (GBytes) many = g_bytes_new_take (g_strnfill (18001, '\n'), 18001);
  g_autoptr (GArray) one = ac_lines_split (few);
  g_autoptr (GArray) three = ac_lines_split (many);

  g_assert_cmpuint (one->len, ==, 1);
  g_assert_cmpuint (three->len, ==, 3);
  g_assert_cmpuint (g_array_index (three, AcSpan, 2).line, ==, 12001);
  g_assert_cmpuint (g_array_index (three, AcSpan, 2).end, ==, 18001);
}

/* In these texts, < and > enclose the selection. */
static char *
edit_marked (const char *marked, char verb)
{
  static const char *const signs[] = { "--", "//", NULL };
  g_autoptr (GString) plain = g_string_new (marked);
  AcSpan selection = { strcspn (marked, "<"), strcspn (marked, ">") - 1 };
  g_autoptr (GBytes) text = NULL;
  g_autoptr (GBytes) edited = NULL;
  GString *result;

  g_string_replace (plain, "<", "", 1);
  g_string_replace (plain, ">", "", 1);
  text = g_bytes_new (plain->str, plain->len);
  if (verb == 'c' || verb == 'C')
    edited = ac_lines_toggle_comment (text, &selection, signs, verb == 'c');
  else
    edited = verb == 'u' ? ac_lines_unindent (text, &selection)
                         : ac_lines_indent (text, &selection, verb == 's');

  result = g_string_new_len (g_bytes_get_data (edited, NULL), (gssize) g_bytes_get_size (edited));
  g_string_insert_c (result, (gssize) selection.end, '>');
  g_string_insert_c (result, (gssize) selection.start, '<');
  return g_string_free (result, FALSE);
}

static void
test_line_edits (void)
{
  static const struct
  {
    char verb;
    const char *before, *after;
  } cases[] = {
    { 'c', "<\ta\r\n\r\n\t\t\x82\n>c", "<\t-- a\r\n\r\n\t-- \t\x82\n>c" },
    { 'C', " a<>b\n", "--  a<>b\n" },
    { 'c', " -<- a\n//b>\n--", " <a\nb>\n--" },
    { 'c', "<-- a\nb>", "<-- -- a\n-- b>" },
    { 'c', "a\n<>-", "a\n-- <>-" },
    { 'c', "<>", "<>" },
    { 't', "<a\r \rb>", "<\ta\r \r\tb>" },
    { 's', "<>a", "    <>a" },
    { 'u', "  <    a\n \tb\nc\n\t\td>", "<  a\nb\nc\n\td>" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *edited = edit_marked (cases[i].before, cases[i].verb);

      g_assert_cmpstr (edited, ==, cases[i].after);
    }
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/shown-text/typing-anywhere", test_typing_anywhere);
  g_test_add_func ("/shown-text/long-line", test_long_line);
  g_test_add_func ("/shown-text/line-ends", test_line_ends);
  g_test_add_func ("/shown-text/short-lines", test_short_lines);
  g_test_add_func ("/shown-text/line-edits", test_line_edits);
  g_test_add_data_func ("/shown-text/parts", GINT_TO_POINTER (TRUE), test_parts);
  g_test_add_data_func ("/shown-text/parts-of-one-line", GINT_TO_POINTER (FALSE), test_parts);
  return g_test_run ();
}
