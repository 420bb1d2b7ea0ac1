#include "widgets/ls-pixel-note.h"

#include "media/picture/ac-palette.h"
#include "widgets/ls-canvas-private.h"

#include <glib/gi18n.h>

#define NOTE_KEY "pixel-note"

typedef struct
{
  GtkWidget *label;
  AcPicture *picture;
  int x;
  int y;
  guint8 *palette;
} Note;

char *
ls_describe_pixel (const AcPicture *picture, guint x, guint y, const guint8 *palette)
{
  gsize at = (gsize) y * picture->width + x;
  const guint8 *colour = ac_picture_colour_at (picture, at);
  guint alpha = ac_picture_alpha_at (picture, at);

  if (alpha == 0)
    return g_strdup (_ ("Transparent"));
  if (picture->indices != NULL && picture->n_colours == 0)
    return g_strdup_printf (_ ("Index %u"), picture->indices[at]);

  g_autofree char *code = alpha == 255 ? g_strdup_printf ("#%06X", ac_rgb (colour))
                                       : g_strdup_printf ("#%06X%02X", ac_rgb (colour), alpha);

  if (picture->indices != NULL
      && (palette == NULL || ac_rgb (palette + picture->indices[at] * 3) == ac_rgb (colour)))
    return g_strdup_printf (_ ("Index %u · %s"), picture->indices[at], code);
  if (palette == NULL)
    return g_steal_pointer (&code);

  guint nearest = ac_palette_find_nearest (palette, colour);

  return g_strdup_printf (ac_rgb (palette + nearest * 3) == ac_rgb (colour)
                              ? _ ("Index %u · %s")
                              : _ ("Nearest index %u · %s"),
                          nearest, code);
}

static int
wrap (int position, int size)
{
  return (position % size + size) % size;
}

static char *
describe_place (const Note *note, int x, int y, gboolean tiled)
{
  int column = wrap (x, note->picture->width), row = wrap (y, note->picture->height);
  g_autofree char *pixel = NULL;

  if (!tiled && (column != x || row != y))
    return NULL;
  pixel = ls_describe_pixel (note->picture, column, row, note->palette);
  return g_strdup_printf ("%d, %d · %s", column, row, pixel);
}

static void
on_hovered (LsCanvas *canvas, int x, int y, gboolean inside, Note *note)
{
  g_autofree char *text = inside && note->picture != NULL
                              ? describe_place (note, x - note->x, y - note->y, canvas->tiled)
                              : NULL;

  gtk_label_set_text (GTK_LABEL (note->label), text != NULL ? text : "");
  gtk_widget_set_visible (note->label, text != NULL);
}

static void
note_free (gpointer data)
{
  Note *note = data;

  g_object_unref (note->label);
  g_clear_pointer (&note->picture, ac_picture_unref);
  g_free (note->palette);
  g_free (note);
}

static Note *
add_note (LsCanvas *canvas)
{
  Note *note = g_new0 (Note, 1);

  note->label = g_object_ref_sink (g_object_new (
      GTK_TYPE_LABEL, "visible", FALSE, "can-target", FALSE, "halign", GTK_ALIGN_START, "valign",
      GTK_ALIGN_END, "css-classes", (const char *[]){ "canvas-note", "numeric", NULL }, NULL));
  gtk_overlay_add_overlay (GTK_OVERLAY (gtk_widget_get_parent (GTK_WIDGET (canvas))), note->label);
  g_object_set_data_full (G_OBJECT (canvas), NOTE_KEY, note, note_free);
  g_signal_connect (canvas, "hovered", G_CALLBACK (on_hovered), note);
  return note;
}

void
ls_canvas_note_pixels (LsCanvas *canvas, AcPicture *picture, int x, int y, const guint8 *palette)
{
  Note *note = g_object_get_data (G_OBJECT (canvas), NOTE_KEY);
  g_autoptr (AcPicture) old = NULL;

  if (note == NULL)
    note = add_note (canvas);
  old = note->picture;
  g_free (note->palette);
  *note = (Note){ note->label, picture != NULL ? ac_picture_ref (picture) : NULL, x, y,
                  g_memdup2 (palette, AC_PALETTE_SIZE) };
  ls_canvas_repeat_hover (canvas);
}
