#pragma once

#include "media/picture/ac-painting.h"
#include "shell/ls-paint-bar.h"
#include "shell/ls-pending-edit.h"
#include "widgets/ls-swatches.h"

typedef enum
{
  LS_DRAG_NONE,
  LS_DRAG_PAINTS,
  LS_DRAG_PICKS,
} LsPaintDrag;

struct _LsPaintBar
{
  GtkBox parent_instance;

  GtkBox *tools;
  GtkSpinButton *size;
  GtkCheckButton *whole_group;
  GtkToggleButton *transparent;
  GtkLabel *ink_label;
  LsSwatches *swatches;
  GtkToggleButton *buttons[AC_N_TOOLS];

  LsViewer *viewer;
  LsCanvas *canvas;
  GtkToggleButton *toggle;

  AcTool tool;
  AcInk ink;
  gboolean ink_is_picked; /* from a picture, and not one of the palette's colours */
  guint8 palette[AC_PALETTE_SIZE];

  /* Of `target`, this owns the picture, the refusal, the shown palette and the group. */
  LsPaintTarget target;
  LsContext *context; /* which the picture was loaded from */
  AcPainting *painting;
  cairo_surface_t *surface;
  gboolean is_behind; /* the painting has not taken in the target's picture yet */
  guint n_under_way;
  LsPendingEdit nudges;

  LsPaintDrag drag;
  gboolean has_touched; /* the drag has been over the picture */
  gboolean has_pointer;
  AcPoint pointer; /* in the picture */
};

typedef struct
{
  const char *icon;
  const char *label;
  guint key;
} LsToolInfo;

extern const LsToolInfo ls_tools[AC_N_TOOLS];

AcBrush ls_paint_bar_get_brush (LsPaintBar *self);
/* Takes the colour of a pixel of the picture. */
void ls_paint_bar_pick (LsPaintBar *self, AcPoint point);
void ls_paint_bar_add_input (LsPaintBar *self);

/* Whether there is a picture to paint; if not, says why. */
gboolean ls_paint_bar_check (LsPaintBar *self);
void ls_paint_bar_show_changes (LsPaintBar *self);
/* Ends any drag, and makes an undo step of what has changed. */
void ls_paint_bar_commit (LsPaintBar *self, const char *label);
/* Says that something did not fit in the picture, and offers more room. */
void ls_paint_bar_offer_room (LsPaintBar *self, const char *text);

void ls_paint_bar_copy (LsPaintBar *self);
void ls_paint_bar_paste (LsPaintBar *self);
