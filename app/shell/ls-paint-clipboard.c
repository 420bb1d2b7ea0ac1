/* Pixels cross the clipboard as a PNG, which keeps their indices and their place. */
#include "shell/ls-paint-private.h"

#include "media/picture/ac-png.h"
#include "shell/ls-clipboard.h"
#include "shell/ls-feature.h"
#include "shell/ls-picture-edits.h"

typedef struct
{
  LsPaintBar *bar;
  AcId id;
  AcPicture *piece;
  AcBlob *file;
} Transfer;

static Transfer *
transfer_new (LsPaintBar *bar)
{
  return g_memdup2 (&(Transfer){ g_object_ref (bar), bar->target.id }, sizeof (Transfer));
}

static void
transfer_free (gpointer data)
{
  Transfer *transfer = data;

  g_object_unref (transfer->bar);
  g_clear_pointer (&transfer->piece, ac_picture_unref);
  g_clear_pointer (&transfer->file, ac_blob_unref);
  g_free (transfer);
}

static gboolean
encode (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  Transfer *transfer = data;

  transfer->file = ac_png_encode (transfer->piece, FALSE);
  return TRUE;
}

static void
on_encoded (LsTab *tab, gpointer data)
{
  g_autoptr (GBytes) bytes = ac_blob_read (((Transfer *) data)->file, NULL);
  g_autoptr (GdkContentProvider) content = gdk_content_provider_new_for_bytes (AC_TYPE_PNG, bytes);

  gdk_clipboard_set_content (gtk_widget_get_clipboard (GTK_WIDGET (tab)), content);
}

void
ls_paint_bar_copy (LsPaintBar *self)
{
  Transfer *transfer = transfer_new (self);

  transfer->piece = ac_painting_copy (self->painting);
  ls_tab_run_job (ls_viewer_get_tab (self->viewer), _ ("Copy pixels"), NULL, encode, on_encoded,
                  transfer, transfer_free);
}

static gboolean
decode (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  Transfer *transfer = data;
  AcPictureContext pictures = ls_context_get_pictures (context);

  transfer->piece = ac_picture_load (&pictures, transfer->file, NULL, error);
  return transfer->piece != NULL;
}

static void
on_decoded (LsTab *tab, gpointer data)
{
  const Transfer *transfer = data;
  LsPaintBar *self = transfer->bar;
  const AcPicture *picture = self->target.picture;

  if (self->painting == NULL || self->target.id != transfer->id)
    return;

  ls_paint_bar_commit (self, NULL);
  gtk_toggle_button_set_active (self->buttons[AC_TOOL_SELECT], TRUE);
  ac_painting_paste (self->painting, transfer->piece,
                     self->has_pointer
                         ? self->pointer
                         : (AcPoint){ (int) picture->width / 2, (int) picture->height / 2 });
  if (transfer->piece->width > picture->width || transfer->piece->height > picture->height)
    ls_paint_bar_offer_room (self, _ ("What was pasted is larger than the picture"));
  ls_paint_bar_commit (self, _ ("Paste pixels"));
  ls_paint_bar_show_changes (self);
}

static void
on_read (gpointer owner, AcBlob *file, const char *extension)
{
  LsPaintBar *self = owner;
  Transfer *transfer = transfer_new (self);

  transfer->file = ac_blob_ref (file);
  ls_tab_run_job (ls_viewer_get_tab (self->viewer), _ ("Paste pixels"), NULL, decode, on_decoded,
                  transfer, transfer_free);
}

void
ls_paint_bar_paste (LsPaintBar *self)
{
  if (!ls_clipboard_read_picture (self, on_read))
    ls_tab_toast (ls_viewer_get_tab (self->viewer), "%s", _ ("The clipboard holds no picture"));
}
