/* A small box that floats over a text view, by one of its characters. Its parent is the GtkOverlay
 * around the view, so it takes no keys and needs no compositor. */
#pragma once

#include "features/text/ls-text-view.h"

#include <adwaita.h>

typedef enum
{
  LS_CARD_ABOVE, /* or below, where there is no room */
  LS_CARD_BESIDE /* at the right edge, and out of the cursor's way */
} LsCardSide;

#define LS_TYPE_TEXT_CARD (ls_text_card_get_type ())
G_DECLARE_FINAL_TYPE (LsTextCard, ls_text_card, LS, TEXT_CARD, AdwBin)

/* Hidden at first, and owned by the overlay. */
LsTextCard *ls_text_card_new (LsTextView *view, LsCardSide side, const char *name);
/* `at` is an offset into the lump. */
void ls_text_card_show (LsTextCard *self, gsize at);
/* Returns whether it was showing. Takes its content away. */
gboolean ls_text_card_hide (LsTextCard *self);
void ls_text_card_add (LsTextCard *self, GtkWidget *child);
/* Adds a wrapping label of plain text with a style class, and lends it. */
GtkLabel *ls_text_card_add_label (LsTextCard *self, const char *text, const char *style);
