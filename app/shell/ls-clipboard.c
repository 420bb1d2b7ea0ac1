#include "shell/ls-clipboard.h"

#include "shell/ls-dialogs.h"

#include <glib/gi18n.h>

typedef struct
{
  const char *mime;
  const char *extension;
} PictureType;

/* The best first. They are taken as they come, so that a PNG keeps its indices and offsets. */
static const PictureType picture_types[] = {
  { "image/png", "png" }, { "image/gif", "gif" }, { "image/bmp", "bmp" }, { "image/jpeg", "jpg" }
};

typedef struct
{
  GtkWidget *owner;
  LsPictureFileFunc received;
  const char *extension;
} Reading;

static void
reading_free (Reading *reading)
{
  g_object_unref (reading->owner);
  g_free (reading);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Reading, reading_free)

/* Shows `error`, if there is one. */
static gboolean
can_go_on (const Reading *reading, const GError *error)
{
  gboolean is_wanted = gtk_widget_get_root (reading->owner) != NULL;

  if (is_wanted && error != NULL)
    ls_show_error (reading->owner, _ ("Could Not Paste"), error);
  return is_wanted && error == NULL;
}

static void
on_read (GObject *memory, GAsyncResult *result, gpointer data)
{
  g_autoptr (Reading) reading = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (AcBlob) file = NULL;

  if (g_output_stream_splice_finish (G_OUTPUT_STREAM (memory), result, &error) == 0)
    ac_fail (&error, AC_ERROR_INVALID, _ ("The other program sent an empty picture"));
  if (!can_go_on (reading, error))
    return;

  bytes = g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (memory));
  file = ac_blob_new (bytes);
  reading->received (reading->owner, file, reading->extension);
}

static void
on_opened (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr (Reading) reading = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GInputStream) stream =
      gdk_clipboard_read_finish (GDK_CLIPBOARD (clipboard), result, NULL, &error);
  g_autoptr (GOutputStream) memory = g_memory_output_stream_new_resizable ();

  if (can_go_on (reading, error))
    g_output_stream_splice_async (
        memory, stream, G_OUTPUT_STREAM_SPLICE_CLOSE_SOURCE | G_OUTPUT_STREAM_SPLICE_CLOSE_TARGET,
        G_PRIORITY_DEFAULT, NULL, on_read, g_steal_pointer (&reading));
}

/* Some programs answer a request for any type with what they have, so only one on offer is asked
 * for. */
static const PictureType *
find_type (GdkClipboard *clipboard)
{
  for (guint i = 0; i < G_N_ELEMENTS (picture_types); i++)
    if (gdk_content_formats_contain_mime_type (gdk_clipboard_get_formats (clipboard),
                                               picture_types[i].mime))
      return &picture_types[i];
  return NULL;
}

gboolean
ls_clipboard_read_picture (gpointer owner, LsPictureFileFunc received)
{
  GdkClipboard *clipboard = gtk_widget_get_clipboard (owner);
  const PictureType *type = find_type (clipboard);
  Reading reading = { owner, received };

  if (type == NULL)
    return FALSE;
  g_object_ref (owner);
  reading.extension = type->extension;
  gdk_clipboard_read_async (clipboard, (const char *[]){ type->mime, NULL }, G_PRIORITY_DEFAULT,
                            NULL, on_opened, g_memdup2 (&reading, sizeof reading));
  return TRUE;
}
