/* Pasting what another program has copied: files, a picture or text. */
#include "features/browser/ls-lump-actions.h"
#include "model/ac-blob.h"
#include "model/ac-name.h"
#include "shell/ls-clipboard.h"
#include "shell/ls-tab-private.h"

#define URI_LIST "text/uri-list"
#define PORTAL_FILES "application/vnd.portal.filetransfer"

typedef struct
{
  LsTab *tab;
  const char *extension; /* of a picture; NULL for text */
  AcBlob *content;
} Paste;

static void
clear_paste (gpointer data)
{
  Paste *paste = data;

  g_object_unref (paste->tab);
  g_clear_pointer (&paste->content, ac_blob_unref);
}

static void
paste_unref (gpointer paste)
{
  g_rc_box_release_full (paste, clear_paste);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Paste, paste_unref)

static LsSpot
get_spot (LsTab *tab)
{
  LsContext *context = ls_tab_get_context (tab);

  return ls_spot_make (context->list, context->target.folder, context->target.position);
}

/* Shows `error`, if there is one. */
static gboolean
can_go_on (const Paste *paste, const GError *error)
{
  if (ls_tab_get_window (paste->tab) != NULL && error != NULL)
    ls_show_error (paste->tab, _ ("Could Not Paste"), error);
  return ls_tab_get_window (paste->tab) != NULL && error == NULL;
}

static void
on_named (gpointer tab, const char *text, gpointer data)
{
  const Paste *paste = data;
  g_autofree char *name = paste->extension != NULL && strchr (text, '.') == NULL
                              ? g_strconcat (text, ".", paste->extension, NULL)
                              : g_strdup (text);

  if (strpbrk (text, "/\\") != NULL)
    ls_tell (tab, _ ("Could Not Paste"),
             _ ("A name takes no slash. Select the folder, and paste again."), NULL);
  else
    ls_lumps_paste_file (tab, name, paste->content, FALSE);
}

static void
ask_for_name (Paste *paste)
{
  LsQuestion question = {
    .heading = paste->extension != NULL ? _ ("Paste the Picture as a New Lump")
                                        : _ ("Paste the Text as a New Lump"),
    .body = paste->extension != NULL ? _ ("Give it a name, such as POSSA1.")
                                     : _ ("Give it a name, such as boss.lua."),
    .accept = _ ("_Paste"),
  };

  ls_ask_text (paste->tab, &question, NULL, on_named, g_rc_box_acquire (paste), paste_unref);
}

static void
on_use_chosen (gpointer tab, gboolean replaces, gpointer data)
{
  Paste *paste = data;
  g_autofree char *name = g_strconcat ("clipboard.", paste->extension, NULL);

  if (replaces)
    ls_lumps_paste_file (tab, name, paste->content, TRUE);
  else
    ask_for_name (paste);
}

static gboolean
shows_one_picture (LsTab *tab)
{
  LsContext *context = ls_tab_get_context (tab);

  return context->entry != NULL && context->selection->len == 1
         && ls_context_may_hold (context, AC_KIND_PICTURE)
         && ls_preview_get_refusal (tab->preview) == NULL && ls_tab_settle (tab);
}

static void
ask_for_use (Paste *paste)
{
  g_autofree char *name = ls_context_dup_subject (ls_tab_get_context (paste->tab));
  g_autofree char *body = g_strdup_printf (_ ("It can replace %s, or become a new lump."), name);
  LsQuestion question = { .heading = _ ("Paste the Picture"),
                          .body = body,
                          .accept = _ ("_Replace"),
                          .other = _ ("_New Lump…") };

  ls_ask (paste->tab, &question, on_use_chosen, g_rc_box_acquire (paste), paste_unref);
}

static void
on_picture_read (gpointer tab, AcBlob *file, const char *extension)
{
  g_autoptr (Paste) paste = g_rc_box_new0 (Paste);

  *paste = (Paste){ g_object_ref (tab), extension, ac_blob_ref (file) };
  if (!can_go_on (paste, NULL))
    return;
  if (shows_one_picture (tab))
    ask_for_use (paste);
  else
    ask_for_name (paste);
}

static void
on_text_read (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr (Paste) paste = data;
  g_autoptr (GError) error = NULL;
  g_autofree char *text =
      gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, &error);
  g_autoptr (GBytes) bytes = g_bytes_new (text, text != NULL ? strlen (text) : 0);

  if (!can_go_on (paste, error))
    return;
  paste->content = ac_blob_new (bytes);
  ask_for_name (paste);
}

static void
read_content (GdkClipboard *clipboard, Paste *paste)
{
  if (ls_clipboard_read_picture (paste->tab, on_picture_read))
    return;
  if (gdk_content_formats_contain_gtype (gdk_clipboard_get_formats (clipboard), G_TYPE_STRING))
    gdk_clipboard_read_text_async (clipboard, NULL, on_text_read, g_rc_box_acquire (paste));
  else
    ls_tab_toast (paste->tab, _ ("The clipboard holds no lumps, files, picture or text"));
}

static void
on_files_read (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr (Paste) paste = data;
  const GValue *value = gdk_clipboard_read_value_finish (GDK_CLIPBOARD (clipboard), result, NULL);
  g_auto (GStrv) paths = value != NULL ? ls_files_dup_paths (g_value_get_boxed (value)) : NULL;

  if (!can_go_on (paste, NULL))
    return;
  /* A web browser offers a picture's address beside the picture. */
  if (paths != NULL && paths[0] != NULL && g_path_is_absolute (paths[0]))
    ls_lumps_import_paths (paste->tab, (const char *const *) paths, get_spot (paste->tab));
  else
    read_content (GDK_CLIPBOARD (clipboard), paste);
}

void
ls_lumps_paste (LsTab *tab)
{
  GdkClipboard *clipboard = gtk_widget_get_clipboard (GTK_WIDGET (tab));
  GdkContentProvider *content = gdk_clipboard_get_content (clipboard);
  GdkContentFormats *formats = gdk_clipboard_get_formats (clipboard);
  g_autoptr (Paste) paste = g_rc_box_new0 (Paste);

  paste->tab = g_object_ref (tab);
  if (LS_IS_DRAGGED_LUMPS (content))
    ls_lumps_paste_dragged (tab, LS_DRAGGED_LUMPS (content), get_spot (tab));
  else if (gdk_content_formats_contain_mime_type (formats, URI_LIST)
           || gdk_content_formats_contain_mime_type (formats, PORTAL_FILES))
    gdk_clipboard_read_value_async (clipboard, GDK_TYPE_FILE_LIST, G_PRIORITY_DEFAULT, NULL,
                                    on_files_read, g_steal_pointer (&paste));
  else
    read_content (clipboard, paste);
}
