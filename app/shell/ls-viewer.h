/* What the preview pane shows for a selection. A viewer is an LsViewerInfo, listed by a feature,
 * and a subclass of LsViewer, which is an AdwBin: a template's <child> becomes its content. Each
 * tab creates a viewer when it first needs it, and then reuses it. */
#pragma once

#include "shell/ls-tab.h"

/* How well a viewer suits a selection. Any number between these will do too. */
enum
{
  LS_CLAIM_NONE = 0,
  LS_CLAIM_FALLBACK = 10, /* hex */
  LS_CLAIM_OFFER = 30,    /* in the switcher, but not the first choice */
  LS_CLAIM_NORMAL = 50,
  LS_CLAIM_BEST = 70,
};

typedef struct
{
  const char *id;
  const char *label; /* in the switcher, marked with N_(): "Picture" */
  GType (*get_type) (void);

  /* These two run in a worker, which is cancelled when the selection moves on. claim() is asked
   * about every selection: one lump (context->entry), several, a folder, or none. The best claim
   * shows, unless the user has picked another from the same set of viewers before. */
  int (*claim) (LsContext *context);
  /* Optional. The content for show(); or NULL with an error, which the pane then shows. */
  gpointer (*load) (LsContext *context, GCancellable *cancellable, GError **error);
  GDestroyNotify free_content;

  /* A viewer is loaded again when its lump, the game or the base changes. With this it also is
   * after any edit to the archive: for those that read other lumps, such as the palette. */
  gboolean reads_other_lumps;
} LsViewerInfo;

#define LS_TYPE_VIEWER (ls_viewer_get_type ())
G_DECLARE_DERIVABLE_TYPE (LsViewer, ls_viewer, LS, VIEWER, AdwBin)

struct _LsViewerClass
{
  AdwBinClass parent_class;

  /* Takes over `content`. `again` says that it showed this same lump or selection just before, so
   * zoom, cursor and the like should stay. */
  void (*show) (LsViewer *self, LsContext *context, gpointer content, gboolean again);

  /* The rest are optional. */

  /* Another viewer takes its place, or the tab closes: stop playing, and let go of the content. */
  void (*clear) (LsViewer *self);
  /* After show(). Lines count from 1. */
  void (*go_to_line) (LsViewer *self, guint line);
  /* After that, for a finding or a use of a name: its word in a text, or its element in a map. */
  void (*go_to_place) (LsViewer *self, AcSpan span, AcElement element);
  /* Where the cursor is, as an empty span. */
  AcSpan (*get_cursor) (LsViewer *self);
  /* Enter or a double click on the lump's row. By default the focus moves into the viewer. */
  void (*activate) (LsViewer *self);
  /* For a viewer that can move on from the selected lump, as an animation does: go back to it. */
  void (*show_selection) (LsViewer *self);
  /* What a search should start with: the selected text if it is short and on one line, or NULL. */
  char *(*dup_selected_text) (LsViewer *self);
};

/* Set from GObject's constructed() on. Before the selection moves on, the tab's document emits
 * "flush", which is the time to commit pending typing. */
LsTab *ls_viewer_get_tab (LsViewer *self);
/* What it was last shown, or NULL once cleared. Its list may be older than the tab's. */
LsContext *ls_viewer_get_context (LsViewer *self);
/* Follows the type in the pane's header until the next show(): "48×40". */
void ls_viewer_set_details (LsViewer *self, const char *details);
/* For a viewer that shows something other than the selected lump, until the next show() or a NULL
 * `refusal`. The header then reads `title`, and commands on the selection answer with `refusal`. */
void ls_viewer_set_aside (LsViewer *self, const char *title, const char *refusal);
/* Gives a widget that shows the selected lump the browser's keys, such as Delete and Ctrl+C. */
void ls_viewer_add_lump_keys (gpointer widget);
/* Shows a message in the viewer's place until the next show(). `icon` and `text` may be NULL. */
void ls_viewer_show_message (LsViewer *self, const char *icon, const char *title, const char *text);
/* Runs load() and show() again, as after a change of settings. */
void ls_viewer_reload (LsViewer *self);

/* The tab's viewer that shows now, or NULL. */
LsViewer *ls_tab_get_viewer (LsTab *tab);
/* Before a command on the selection: has the preview show it, or says why not and gives FALSE. */
gboolean ls_tab_settle (LsTab *tab);
