#include "shell/ls-picture-edits.h"

#include "index/ac-game-pictures.h"
#include "model/ac-work.h"
#include "shell/ls-feature.h"

#define N_SAMPLES 32

typedef struct
{
  AcPictureOperation operation;
  GArray *ids; /* in place of the selection */
  LsEndedFunc ended;
  gpointer owner;

  guint n_changed;
  GPtrArray *skipped;
} Edit;

typedef struct
{
  LsContext *context;
  gboolean *is_picture;
} Sorting;

AcPictureContext
ls_context_get_pictures (LsContext *context)
{
  return ac_game_get_picture_context (context->game, context->stack);
}

guint
ls_context_sample_pictures (LsContext *context)
{
  for (guint i = 0, count = context->selection->len; i < count;
       i += i < N_SAMPLES ? 1 : count / N_SAMPLES)
    if (ac_type_is_picture (ac_game_get_type (context->game, context->list,
                                              ac_selection_at (context->selection, i))))
      return ac_selection_at (context->selection, i);
  return AC_NONE;
}

static gboolean
sort_one (guint i, gpointer data, GError **error)
{
  Sorting *sorting = data;
  LsContext *context = sorting->context;

  sorting->is_picture[i] = ac_type_is_picture (
      ac_game_get_type (context->game, context->list, ac_selection_at (context->selection, i)));
  return TRUE;
}

GArray *
ls_context_select_pictures (LsContext *context, GCancellable *cancellable, GError **error)
{
  guint count = context->selection->len;
  g_autofree gboolean *is_picture = g_new0 (gboolean, count + 1);

  if (!ac_work_for_each (count, sort_one, &(Sorting){ context, is_picture }, cancellable, error))
    return NULL;

  GArray *pictures = ac_selection_new ();

  for (guint i = 0; i < count; i++)
    if (is_picture[i])
      g_array_append_val (pictures, ac_selection_at (context->selection, i));
  return pictures;
}

static GArray *
select_ids (AcList *list, GArray *ids)
{
  g_autoptr (GtkBitset) found = gtk_bitset_new_empty ();
  GArray *selection = ac_selection_new ();
  GtkBitsetIter iter;
  guint index;

  for (guint i = 0; i < ids->len; i++)
    if ((index = ac_list_find_id (list, g_array_index (ids, AcId, i))) != AC_NONE)
      gtk_bitset_add (found, index);
  for (gboolean more = gtk_bitset_iter_init_first (&iter, found, &index); more;
       more = gtk_bitset_iter_next (&iter, &index))
    g_array_append_val (selection, index);
  return selection;
}

static AcList *
run_edit (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  Edit *edit = data;
  g_autoptr (GArray) selection =
      edit->ids != NULL ? select_ids (context->list, edit->ids) : g_array_ref (context->selection);
  AcPictureBatch batch = { ls_context_get_pictures (context), context->list, selection, cancellable,
                           edit->skipped };

  /* The lumps may have been deleted during the pause before a commit. */
  if (selection->len == 0)
    return ac_list_ref (context->list);

  AcList *result = ac_pictures_apply (&batch, &edit->operation, error);

  edit->n_changed = result != NULL ? batch.n_changed : 0;
  return result;
}

static const char *
get_outcome_format (const AcPictureOperation *operation, guint count)
{
  if (operation->verb == AC_PICTURES_TURN && operation->turn == AC_TURN_MIRROR)
    return ngettext ("Mirrored %'u picture", "Mirrored %'u pictures", count);
  if (operation->verb == AC_PICTURES_TURN && operation->turn == AC_TURN_FLIP)
    return ngettext ("Flipped %'u picture", "Flipped %'u pictures", count);

  switch (operation->verb)
    {
    case AC_PICTURES_RESIZE:
      return ngettext ("Changed the canvas of %'u picture", "Changed the canvas of %'u pictures",
                       count);
    case AC_PICTURES_REPLACE:
      return ngettext ("Replaced the colour in %'u picture", "Replaced the colour in %'u pictures",
                       count);
    case AC_PICTURES_CONVERT:
    case AC_PICTURES_RECOLOUR:
      return ngettext ("Converted %'u picture", "Converted %'u pictures", count);
    case AC_PICTURES_ALIGN:
      return ngettext ("Changed the offsets of %'u picture", "Changed the offsets of %'u pictures",
                       count);
    case AC_PICTURES_CROP:
      return ngettext ("Cropped %'u picture", "Cropped %'u pictures", count);
    case AC_PICTURES_TURN:
      return ngettext ("Rotated %'u picture", "Rotated %'u pictures", count);
    default:
      return ngettext ("Remapped %'u picture", "Remapped %'u pictures", count);
    }
}

static void
report (LsTab *tab, gpointer data)
{
  Edit *edit = data;
  guint n_skipped = edit->skipped->len;

  if (edit->n_changed > 0)
    ls_tab_toast_undo (tab, get_outcome_format (&edit->operation, edit->n_changed),
                       edit->n_changed);
  else
    ls_tab_toast (tab, "%s", _ ("Nothing needed changing"));

  if (n_skipped == 0)
    return;

  g_autofree char *heading = g_strdup_printf (
      ngettext ("%'u Picture Was Left Out", "%'u Pictures Were Left Out", n_skipped), n_skipped);

  ls_tell (tab, heading, NULL, edit->skipped);
}

static void
free_edit (gpointer data)
{
  Edit *edit = data;

  if (edit->ended != NULL)
    edit->ended (edit->owner, edit->n_changed > 0);
  g_clear_object (&edit->owner);
  g_clear_pointer (&edit->ids, g_array_unref);
  g_ptr_array_unref (edit->skipped);
  g_free (edit);
}

static const char *
get_label (const AcPictureOperation *operation)
{
  static const char *const verbs[] = {
    [AC_PICTURES_CONVERT] = N_ ("Convert pictures"),
    [AC_PICTURES_ALIGN] = N_ ("Change offsets"),
    [AC_PICTURES_CROP] = N_ ("Crop to content"),
    [AC_PICTURES_TURN] = N_ ("Rotate"),
    [AC_PICTURES_REMAP] = N_ ("Remap colours"),
    [AC_PICTURES_RESIZE] = N_ ("Change canvas size"),
    [AC_PICTURES_REPLACE] = N_ ("Replace colour"),
    [AC_PICTURES_RECOLOUR] = N_ ("Convert from another palette"),
  };

  if (operation->verb == AC_PICTURES_TURN && operation->turn == AC_TURN_MIRROR)
    return _ ("Mirror");
  if (operation->verb == AC_PICTURES_TURN && operation->turn == AC_TURN_FLIP)
    return _ ("Flip");
  return _ (verbs[operation->verb]);
}

static void
start (LsTab *tab, const Edit *request)
{
  Edit *edit = g_memdup2 (request, sizeof *request);

  edit->skipped = g_ptr_array_new_with_free_func (g_free);
  ls_tab_edit (tab, get_label (&edit->operation), LS_EDIT_QUIET, run_edit,
               edit->ended == NULL ? report : NULL, edit, free_edit);
}

void
ls_pictures_apply (LsTab *tab, const AcPictureOperation *operation)
{
  start (tab, &(Edit){ *operation });
}

void
ls_pictures_apply_to_lumps (LsTab *tab, GArray *ids, const AcPictureOperation *operation)
{
  start (tab, &(Edit){ *operation, ids != NULL ? g_array_ref (ids) : NULL });
}

void
ls_pictures_align_lumps (LsTab *tab, GArray *ids, AcAlign how, AcOffsets given, LsEndedFunc ended,
                         gpointer owner)
{
  AcPictureOperation operation = { AC_PICTURES_ALIGN, .align = how, .offsets = given };

  start (tab, &(Edit){ operation, g_array_ref (ids), ended, g_object_ref (owner) });
}

void
ls_offsets_copy (gpointer owner, AcOffsets offsets)
{
  g_autofree char *text = g_strdup_printf ("%d, %d", offsets.left, offsets.top);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (owner), text);
}

typedef struct
{
  GtkWidget *owner;
  LsOffsetsFunc pasted;
} Paste;

static void
on_clipboard_read (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autofree Paste *paste = data;
  g_autoptr (GtkWidget) owner = paste->owner;
  g_autofree char *text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
  g_autoptr (GError) error = NULL;
  AcOffsets offsets;

  if (gtk_widget_get_root (owner) == NULL)
    return;
  if (ac_offsets_parse (text != NULL ? text : "", &offsets, &error))
    paste->pasted (owner, offsets);
  else
    ls_show_error (owner, _ ("The Clipboard Holds No Offsets"), error);
}

void
ls_offsets_paste (gpointer owner, LsOffsetsFunc pasted)
{
  Paste paste = { g_object_ref (owner), pasted };

  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (owner), NULL, on_clipboard_read,
                                 g_memdup2 (&paste, sizeof paste));
}
