#include "features/search/ls-search-result.h"

#include "media/text/ac-lines.h"
#include "media/text/ac-shown-text.h"
#include "model/ac-name.h"

/* How many bytes of a long line are kept around its match. */
#define KEPT_BEFORE 40
#define KEPT_AFTER 200

/* Nested lumps get new ids each time that their archive is opened, so they go by index. */
typedef struct
{
  AcId id; /* of the first step, or 0 */
  guint route[AC_MAX_NESTING + 1];
  guint route_length;
  guint line;
  gboolean takes_focus;
} Way;

struct _LsSearchResult
{
  GObject parent_instance;

  Way way;
  char *place;
  char *text;
  guint match_start; /* within `text` */
  guint match_end;
};

G_DEFINE_FINAL_TYPE (LsSearchResult, ls_search_result, G_TYPE_OBJECT)

static guint
append_shown (GString *text, const char *data, gsize start, gsize end)
{
  g_autofree char *shown = ac_shown_text_decode (data + start, end - start);

  return g_string_append (text, g_strdelimit (shown, "\t\v\f", ' '))->len;
}

static void
set_excerpt (LsSearchResult *self, GBytes *bytes, AcSpan match)
{
  gsize size;
  const char *data = ac_text_get_data (bytes, &size);
  gsize line_start = ac_lines_find_start (data, match.start), start = line_start;
  gsize end = ac_lines_find_end (data, MIN (size, match.start + KEPT_AFTER), match.start);
  GString *text = g_string_new (NULL);

  while (start < match.start && g_ascii_isspace (data[start]))
    start++;
  if (match.start - start > KEPT_BEFORE)
    {
      start = match.start - KEPT_BEFORE;
      g_string_append (text, "…");
    }

  self->match_start = append_shown (text, data, start, match.start);
  self->match_end = append_shown (text, data, match.start, MIN (match.end, end));
  append_shown (text, data, MIN (match.end, end), end);
  self->text = g_string_free (text, FALSE);
}

LsSearchResult *
ls_search_result_new (AcList *list, const AcSearchHit *hit, const AcSpan *match)
{
  LsSearchResult *self = g_object_new (LS_TYPE_SEARCH_RESULT, NULL);
  g_autofree char *path = ac_name_to_display (hit->path);

  self->way.id = list->entries[hit->route[0]]->id;
  memcpy (self->way.route, hit->route, sizeof self->way.route);
  self->way.route_length = hit->route_length;

  if (match == NULL)
    {
      self->place = g_steal_pointer (&path);
      self->text = g_strconcat ("⚠ ", hit->error->message, NULL);
      return self;
    }

  self->way.line = match->line;
  self->place = g_strdup_printf ("%s:%u", path, match->line);
  set_excerpt (self, hit->text, *match);
  return self;
}

static void
reveal_in (LsTab *tab, gpointer data)
{
  const Way *way = data;
  AcList *list = ls_tab_get_context (tab)->list;
  AcId id = way->id;

  if (id == 0 && way->route[0] < list->length)
    id = list->entries[way->route[0]]->id;
  if (id == 0 || ac_list_find_id (list, id) == AC_NONE)
    return;

  if (way->route_length > 1)
    {
      Way *rest = g_memdup2 (way, sizeof *way);

      rest->id = 0;
      memcpy (rest->route, way->route + 1, --rest->route_length * sizeof (guint));
      ls_tab_open_nested (tab, id, reveal_in, rest, g_free);
      return;
    }
  ls_tab_reveal (tab, id, way->line);
  if (way->takes_focus && way->line > 0)
    ls_tab_activate_viewer (tab);
}

void
ls_search_result_reveal (LsSearchResult *self, LsTab *tab, gboolean takes_focus)
{
  Way way = self->way;

  way.takes_focus = takes_focus;
  reveal_in (tab, &way);
}

static void
set_up_row (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkBox *row =
      g_object_new (GTK_TYPE_BOX, "spacing", 12, "margin-start", 10, "margin-end", 10, NULL);

  gtk_box_append (row, g_object_new (GTK_TYPE_INSCRIPTION, "min-chars", 16, "nat-chars", 40,
                                     "text-overflow", GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_START,
                                     "css-classes", (const char *[]){ "accent", NULL }, NULL));
  gtk_box_append (row, g_object_new (GTK_TYPE_INSCRIPTION, "hexpand", TRUE, "text-overflow",
                                     GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, "css-classes",
                                     (const char *[]){ "monospace", NULL }, NULL));
  gtk_list_item_set_child (item, GTK_WIDGET (row));
}

static void
mark_match (LsSearchResult *self, PangoAttrList *list, PangoAttribute *attribute)
{
  attribute->start_index = self->match_start;
  attribute->end_index = self->match_end;
  pango_attr_list_insert (list, attribute);
}

void
ls_search_result_fill_row (LsSearchResult *self, GtkListItem *item)
{
  GtkWidget *row = gtk_list_item_get_child (item);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  mark_match (self, attributes, pango_attr_weight_new (PANGO_WEIGHT_BOLD));
  mark_match (self, attributes, pango_attr_background_new (0xF6F6, 0xD3D3, 0x2D2D));
  mark_match (self, attributes, pango_attr_background_alpha_new (0x5900));
  gtk_inscription_set_text (GTK_INSCRIPTION (gtk_widget_get_first_child (row)), self->place);
  g_object_set (gtk_widget_get_last_child (row), "text", self->text, "attributes", attributes,
                NULL);
}

/* GTK 4.8 does not free an inscription's attributes along with it. */
static void
unbind_row (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_inscription_set_attributes (
      GTK_INSCRIPTION (gtk_widget_get_last_child (gtk_list_item_get_child (item))), NULL);
}

GtkListItemFactory *
ls_search_result_new_factory (void)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_row), NULL);
  g_signal_connect (factory, "unbind", G_CALLBACK (unbind_row), NULL);
  return factory;
}

static void
ls_search_result_finalize (GObject *object)
{
  g_free (LS_SEARCH_RESULT (object)->place);
  g_free (LS_SEARCH_RESULT (object)->text);
  G_OBJECT_CLASS (ls_search_result_parent_class)->finalize (object);
}

static void
ls_search_result_class_init (LsSearchResultClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ls_search_result_finalize;
}

static void
ls_search_result_init (LsSearchResult *self)
{
}
