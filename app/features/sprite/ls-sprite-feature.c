#include "features/sprite/ls-font-dialog.h"
#include "features/sprite/ls-sheet-dialog.h"
#include "features/sprite/ls-sprite-export.h"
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

static gboolean
is_sprite (LsTab *tab)
{
  LsContext *context = ls_tab_get_context (tab);
  g_autoptr (AcSprite) sprite = ac_sprite_find (context->game, context->list, context->index);

  return sprite != NULL;
}

static void
choose_sheet (LsTab *tab, const char *title, LsChosenFunc chosen, const char *target)
{
  LsChooser chooser = { LS_CHOOSE_FILE, title, "import", .filter = _ ("Pictures"),
                        .extensions = LS_PICTURE_EXTENSIONS };

  ls_choose (tab, &chooser, chosen, g_strdup (target), g_free);
}

static void
on_sheet_chosen (gpointer tab, const char *const *paths, gpointer target)
{
  g_auto (GStrv) words = g_strsplit (target, " ", 4);

  ls_sheet_dialog_open (
      tab, paths[0],
      g_strv_length (words) < 4
          ? NULL
          : &(AcSpriteTarget){ AC_SET_SKIN, words[3], (guint) g_ascii_strtoull (words[0], NULL, 10),
                               words[1][0] == '1', (guint) g_ascii_strtoull (words[2], NULL, 10) });
}

/* `target` is "SKIN SUPER FRAME NAME", as in "0 1 0 WALK", or "". */
static void
import_sheet_into (LsTab *tab, const char *target)
{
  choose_sheet (tab, _ ("Import Sprite Sheet"), on_sheet_chosen, target);
}

static void
import_sheet (LsTab *tab)
{
  import_sheet_into (tab, "");
}

static void
slice_lump (LsTab *tab)
{
  ls_sheet_dialog_open (tab, NULL, NULL);
}

static void
on_font_chosen (gpointer tab, const char *const *paths, gpointer data)
{
  ls_font_dialog_open (tab, paths[0]);
}

static void
import_font (LsTab *tab)
{
  choose_sheet (tab, _ ("Import Font"), on_font_chosen, NULL);
}

static void
slice_font (LsTab *tab)
{
  ls_font_dialog_open (tab, NULL);
}

static const LsAction actions[] = {
  { "import-sheet", N_ ("Import Sprite S_heet…"), "<Control><Alt>i", LS_MENU_LUMP_ADD, LS_NEEDS_TAB,
    import_sheet, .enabled = has_sprites, .wants = N_ ("not for this game") },
  { "slice-sheet", N_ ("_Slice into Frames…"), NULL, LS_MENU_LUMP_TOOLS, LS_NEEDS_LUMP, slice_lump,
    .enabled = can_slice, .wants = N_ ("select a picture") },
  { "import-sheet-into", .activate_with = import_sheet_into, .enabled = has_sprites,
    .wants = N_ ("not for this game") },
  { "import-font", N_ ("Import Font…"), NULL, LS_MENU_LUMP_ADD, LS_NEEDS_TAB, import_font,
    .enabled = has_sprites, .wants = N_ ("not for this game") },
  { "slice-font", N_ ("Slice into a Font…"), NULL, LS_MENU_LUMP_TOOLS, LS_NEEDS_LUMP, slice_font,
    .enabled = can_slice, .wants = N_ ("select a picture") },
  { "export-sheet", N_ ("Export Sprite Sheet…"), NULL, LS_MENU_LUMP_FILES, LS_NEEDS_LUMP,
    ls_sprite_export_sheet, .enabled = is_sprite, .wants = N_ ("select a sprite") },
  { "export-gif", N_ ("Export Sprite as GIF…"), NULL, LS_MENU_LUMP_FILES, LS_NEEDS_LUMP,
    ls_sprite_export_gif, .enabled = is_sprite, .wants = N_ ("select a sprite") },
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
