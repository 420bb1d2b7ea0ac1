/* File choosers, questions and error messages. All text is plain text.
 *
 * `owner` is any widget in the window, often the tab. It is passed to the callback, which runs only
 * if the user did not cancel and the owner is still in a window. `data` is freed either way. */
#pragma once

#include <adwaita.h>

#define LS_PICTURE_EXTENSIONS "png gif bmp tga jpg jpeg ase aseprite"

typedef enum
{
  LS_CHOOSE_FILE,
  LS_CHOOSE_FILES,
  LS_CHOOSE_FOLDER,
  LS_CHOOSE_SAVE
} LsChooseMode;

typedef struct
{
  LsChooseMode mode;
  const char *title;
  const char *purpose; /* the folder is remembered under it: "archive", "import", "export"… */
  /* The rest are optional. */
  const char *accept;     /* the button's label */
  const char *name;       /* suggested, for saving */
  const char *filter;     /* the name of what `extensions` matches */
  const char *extensions; /* "png gif", in any case */
} LsChooser;

/* For `extensions`: those of every format and wrapper, from plug-ins too. */
const char *ls_get_archive_extensions (void);

/* `paths` holds at least one path, then NULL. */
typedef void (*LsChosenFunc) (gpointer owner, const char *const *paths, gpointer data);

void ls_choose (gpointer owner, const LsChooser *chooser, LsChosenFunc chosen, gpointer data,
                GDestroyNotify free_data);

typedef struct
{
  const char *heading;
  const char *body;
  const char *accept; /* the label of the response "accept", which Enter gives unless destructive */
  /* The rest are optional. */
  gboolean destructive;
  const char *other; /* the label of a third response, "other" */
  gboolean other_destructive;
  GtkWidget *extra;   /* shown under the body; still alive during the callback */
  const char *cancel; /* in place of "Cancel" */
} LsQuestion;

typedef void (*LsAnswerFunc) (gpointer owner, gboolean accepted, gpointer data);

/* `answered` gets TRUE for "accept" and FALSE for "other". Returns the dialog, lent. */
AdwMessageDialog *ls_ask (gpointer owner, const LsQuestion *question, LsAnswerFunc answered,
                          gpointer data, GDestroyNotify free_data);

typedef void (*LsTextFunc) (gpointer owner, const char *text, gpointer data);

/* A question with an entry that starts as `text`. For NULL it starts empty, and must be filled in.
 */
void ls_ask_text (gpointer owner, const LsQuestion *question, const char *text, LsTextFunc entered,
                  gpointer data, GDestroyNotify free_data);

/* A message to close. `lines` (strings; may be NULL) are listed under the body, and scroll. */
void ls_tell (gpointer owner, const char *heading, const char *body, GPtrArray *lines);
/* Says nothing for a cancellation. */
void ls_show_error (gpointer owner, const char *heading, const GError *error);
/* Such a list, for LsQuestion.extra. */
GtkWidget *ls_lines_new (GPtrArray *lines);

/* The path of each GFile, or its URI if it has none. */
GStrv ls_files_dup_paths (GSList *files);

/* A row whose text is never read as markup. `subtitle` and `icon` may be NULL. */
AdwActionRow *ls_action_row_new (const char *title, const char *subtitle, const char *icon);
/* Gives a widget its name for screen readers, and the same text as a tooltip. */
void ls_widget_set_label (gpointer widget, const char *label);

/* Stands in for the system's chooser, which a test cannot reach. Returns paths, or NULL to cancel.
 */
typedef GStrv (*LsChooserOverride) (const LsChooser *chooser);

void ls_choose_set_override (LsChooserOverride override);

/* Once, at start-up: makes every dialog, GTK's own too, let go of its parent as it closes, and
 * keeps GTK's inspector shut. */
void ls_dialogs_guard_windows (void);
