#include "features/sprite/ls-sheet-dialog.h"
#include "features/sprite/ls-sprite-viewer.h"
#include "shell/ls-feature.h"

static gboolean
has_sprites (LsTab *tab)
{
  return ls_tab_get_context (tab)->game->sprites.n_frames > 0;
}

static gboolean
can_slice (LsTab *tab)
{
  return has_sprites (tab) && ls_context_may_hold (ls_tab_get_context (tab), AC_KIND_PICTURE);
}

static void
on_sheet_chosen (gpointer tab, const char *const *paths, gpointer data)
{
  ls_sheet_dialog_open (tab, paths[0]);
}

static void
import_sheet (LsTab *tab)
{
  LsChooser chooser = {
    .mode = LS_CHOOSE_FILE,
    .title = _ ("Import Sprite Sheet"),
    .purpose = "import",
    .filter = _ ("Pictures"),
    .extensions = LS_PICTURE_EXTENSIONS,
  };

  ls_choose (tab, &chooser, on_sheet_chosen, NULL, NULL);
}

static void
slice_lump (LsTab *tab)
{
  ls_sheet_dialog_open (tab, NULL);
}

static const LsAction actions[] = {
  { "import-sheet", N_ ("Import Sprite S_heet…"), "<Control><Alt>i", LS_MENU_LUMP_ADD, LS_NEEDS_TAB,
    import_sheet, .enabled = has_sprites },
  { "slice-sheet", N_ ("_Slice into Frames…"), NULL, LS_MENU_LUMP_TOOLS, LS_NEEDS_LUMP, slice_lump,
    .enabled = can_slice },
  { NULL },
};

static const LsShortcut shortcuts[] = {
  { N_ ("Sprites"), N_ ("Play or pause"), "p" },
  { N_ ("Sprites"), N_ ("Previous or next frame"), "comma period" },
  { N_ ("Sprites"), N_ ("Turn"), "bracketleft bracketright" },
  { N_ ("Sprites"), N_ ("Onion skin"), "o" },
  { N_ ("Sprites"), N_ ("Pivot"), "v" },
  { NULL },
};

const LsFeature ls_sprite_feature = {
  .viewers = (const LsViewerInfo *const[]){ &ls_sprite_viewer_info, NULL },
  .actions = actions,
  .shortcuts = shortcuts,
};
