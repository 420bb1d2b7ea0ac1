#include "features/help/ls-manual-text.h"

#include "widgets/ls-template.h"

typedef struct
{
  GArray *pieces;
  LsPiece piece;
  GString *markup;
  guint number; /* of the next item; 0 in a list with bullets */
} Reader;

static const struct
{
  const char *tag;
  LsPieceKind kind;
} blocks[] = {
  { "h1", LS_PIECE_TITLE }, { "h2", LS_PIECE_HEADING },  { "h3", LS_PIECE_HEADING },
  { "pre", LS_PIECE_CODE }, { "th", LS_PIECE_HEAD_ROW }, { "td", LS_PIECE_ROW },
};
static const char *const styles[][2] = {
  { "strong", "b" }, { "em", "i" }, { "code", "tt" }, { "a", "a" }
};

static const char *
get_style (const char *tag)
{
  for (guint i = 0; i < G_N_ELEMENTS (styles); i++)
    if (g_str_equal (styles[i][0], tag))
      return styles[i][1];
  return NULL;
}

static const char *
get_attribute (const char **names, const char **values, const char *name)
{
  while (*names != NULL && !g_str_equal (*names, name))
    names++, values++;
  return *names != NULL ? *values : "";
}

static void
end_cell (Reader *self)
{
  if (self->piece.cells == NULL)
    self->piece.cells = g_ptr_array_new ();
  if (self->piece.kind == LS_PIECE_CODE)
    g_string_replace (self->markup, "\n</tt>", "</tt>", 1);
  else
    g_strdelimit (self->markup->str, "\n", ' ');
  g_ptr_array_add (self->piece.cells, g_strdup (g_strstrip (self->markup->str)));
  g_string_truncate (self->markup, 0);
}

static void
end_piece (Reader *self)
{
  if (self->markup->str[strspn (self->markup->str, " \n")] != '\0')
    end_cell (self);
  if (self->piece.cells == NULL)
    return;
  g_array_append_val (self->pieces, self->piece);
  self->piece = (LsPiece){ .page = self->piece.page, .bullet = self->piece.bullet ? "" : NULL };
}

static void
on_start (GMarkupParseContext *context, const char *tag, const char **names, const char **values,
          gpointer data, GError **error)
{
  Reader *self = data;
  const char *id = g_intern_string (get_attribute (names, values, "id"));
  g_autofree char *made = NULL;

  if (g_str_equal (tag, "a"))
    made = g_markup_printf_escaped ("<a href='%s'>", get_attribute (names, values, "href"));
  else if (get_style (tag) != NULL)
    made = g_strdup_printf ("<%s>", get_style (tag));
  if (made != NULL)
    g_string_append (self->markup, made);
  else if (g_str_equal (tag, "section"))
    self->piece.page = id;
  else if (g_str_equal (tag, "ol") || g_str_equal (tag, "ul"))
    self->number = *tag == 'o';
  else if (g_str_equal (tag, "li"))
    self->piece.bullet =
        self->number > 0 ? g_intern_string (made = g_strdup_printf ("%u.", self->number++)) : "•";
  else if (g_str_equal (tag, "img"))
    {
      self->piece.kind = LS_PIECE_PICTURE;
      g_string_assign (self->markup, strchr (get_attribute (names, values, "src"), ',') + 1);
    }
  for (guint i = 0; i < G_N_ELEMENTS (blocks); i++)
    if (g_str_equal (blocks[i].tag, tag))
      {
        self->piece.kind = blocks[i].kind;
        self->piece.id = id;
      }
}

static void
on_end (GMarkupParseContext *context, const char *tag, gpointer data, GError **error)
{
  Reader *self = data;

  if (get_style (tag) != NULL)
    g_string_append_printf (self->markup, "</%s>", get_style (tag));
  else if (g_str_equal (tag, "td") || g_str_equal (tag, "th"))
    end_cell (self);
  else
    end_piece (self);
  if (g_str_equal (tag, "li"))
    self->piece.bullet = NULL;
}

static void
on_text (GMarkupParseContext *context, const char *text, gsize length, gpointer data,
         GError **error)
{
  g_autofree char *escaped = g_markup_escape_text (text, (gssize) length);

  g_string_append (((Reader *) data)->markup, escaped);
}

static gpointer
read_pieces (gpointer unused)
{
  static const GMarkupParser parser = { on_start, on_end, on_text };
  g_autoptr (GBytes) bytes = g_resources_lookup_data (LS_RESOURCE_PATH "/manual.html", 0, NULL);
  g_autoptr (GString) markup = g_string_new (NULL);
  Reader reader = { g_array_new (FALSE, FALSE, sizeof (LsPiece)), .markup = markup };
  g_autoptr (GMarkupParseContext) context = g_markup_parse_context_new (&parser, 0, &reader, NULL);
  const char *start = strstr (g_bytes_get_data (bytes, NULL), "<section");
  g_autoptr (GError) error = NULL;

  if (!g_markup_parse_context_parse (context, start, -1, &error))
    g_critical ("The manual is not well formed: %s", error->message);
  return reader.pieces;
}

const GArray *
ls_manual_get_pieces (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, read_pieces, NULL);
}

guint
ls_manual_find (const char *id)
{
  const GArray *pieces = ls_manual_get_pieces ();

  for (guint i = 0; i < pieces->len; i++)
    if (g_str_equal (ls_piece_at (pieces, i)->page, id)
        || g_strcmp0 (ls_piece_at (pieces, i)->id, id) == 0)
      return i;
  return G_MAXUINT;
}
