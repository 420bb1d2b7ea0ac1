#include "features/text/ls-text-view.h"
#include "features/text/ls-text-viewer.h"
#include "shell/ls-feature.h"

#define WARM_UP_DELAY_MS 1000

static gboolean
warm_up (gpointer data)
{
  ls_text_view_warm_up ();
  return G_SOURCE_REMOVE;
}

static void
setup_window (LsWindow *window)
{
  g_timeout_add_full (G_PRIORITY_LOW, WARM_UP_DELAY_MS, warm_up, NULL, NULL);
}

static const LsViewerInfo *const viewers[] = { &ls_text_viewer_info, NULL };

static const LsShortcut shortcuts[] = {
  { N_ ("Text"), N_ ("Find"), "<Control>f" },
  { N_ ("Text"), N_ ("Find next"), "F3" },
  { N_ ("Text"), N_ ("Find previous"), "<Shift>F3" },
  { N_ ("Text"), N_ ("Replace"), "<Control>h" },
  { N_ ("Text"), N_ ("Go to line"), "<Control>g" },
  { N_ ("Text"), N_ ("Go to the lump that a name stands for"), "F12" },
  { N_ ("Text"), N_ ("Go to the next problem"), "F7" },
  { N_ ("Text"), N_ ("Complete a word"), "<Control>space" },
  { N_ ("Text"), N_ ("Toggle comment"), "<Control>slash" },
  { N_ ("Text"), N_ ("Indent"), "<Control>bracketright" },
  { N_ ("Text"), N_ ("Unindent"), "<Control>bracketleft" },
  { NULL },
};

const LsFeature ls_text_feature = { .viewers = viewers,
                                    .shortcuts = shortcuts,
                                    .setup_window = setup_window };
