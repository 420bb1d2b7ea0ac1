#include "features/sprite/ls-sprite-export.h"

#include "edits/ac-sprite-export.h"
#include "features/sprite/ls-sprite-viewer.h"
#include "model/ac-blob.h"
#include "model/ac-name.h"
#include "shell/ls-export.h"
#include "shell/ls-picture-edits.h"

#include <glib/gi18n.h>

typedef struct
{
  AcId id;
  gboolean is_gif;
  AcGifOptions options;
  guint8 palette[AC_PALETTE_SIZE];
} Export;

static gboolean
write_sprite (LsContext *context, const char *path, gboolean force, gpointer data,
              GCancellable *cancellable, GError **error)
{
  const Export *self = data;
  AcPictureContext pictures = ls_context_get_pictures (context);
  guint index = ac_list_find_id (context->list, self->id);
  g_autoptr (AcSprite) sprite =
      index != AC_NONE ? ac_sprite_find (context->game, context->list, index) : NULL;
  g_autoptr (AcBlob) file = NULL;

  if (sprite == NULL)
    return ac_fail (error, AC_ERROR_NOT_FOUND, _ ("There is no such sprite"));
  file = self->is_gif
             ? ac_sprite_export_gif (sprite, context->list, &pictures, &self->options, error)
             : ac_sprite_export_sheet (sprite, context->list, &pictures, error);
  return file != NULL && ac_blob_save (file, path, cancellable, error);
}

static void export(LsTab *tab, const char *title, const char *extension)
{
  static const LsExporter exporter = { N_ ("Export sprite"), write_sprite, .free_data = g_free };
  LsContext *context = ls_tab_get_context (tab);
  g_autoptr (AcSprite) sprite = ac_sprite_find (context->game, context->list, context->index);
  g_autofree char *stem = g_strdelimit (ac_name_to_display (sprite->name), "/\\", '_');
  g_autofree char *name = g_strconcat (stem, ".", extension, NULL);
  Export *self = g_new0 (Export, 1);
  LsViewer *viewer = ls_tab_get_viewer (tab);

  self->id = context->entry->id;
  self->is_gif = g_str_equal (extension, "gif");
  if (LS_IS_SPRITE_VIEWER (viewer))
    self->options = ls_sprite_viewer_get_look (LS_SPRITE_VIEWER (viewer));
  if (self->options.palette != NULL)
    self->options.palette = memcpy (self->palette, self->options.palette, AC_PALETTE_SIZE);
  ls_export (tab,
             &(LsChooser){ LS_CHOOSE_SAVE, title, "export", .name = name, .filter = _ ("Pictures"),
                           .extensions = extension },
             &exporter, self);
}

void
ls_sprite_export_sheet (LsTab *tab)
{
  export(tab, _ ("Export Sprite Sheet"), "png");
}

void
ls_sprite_export_gif (LsTab *tab)
{
  export(tab, _ ("Export as GIF"), "gif");
}
