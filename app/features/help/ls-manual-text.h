/* The manual that is built into the program, as pieces that a label can show. */
#pragma once

#include <glib.h>

typedef enum
{
  LS_PIECE_TEXT,
  LS_PIECE_TITLE,
  LS_PIECE_HEADING,
  LS_PIECE_CODE,
  LS_PIECE_HEAD_ROW,
  LS_PIECE_ROW,
  LS_PIECE_PICTURE,
} LsPieceKind;

typedef struct
{
  LsPieceKind kind;
  const char *page;   /* "sound" */
  const char *id;     /* what a link to a heading says after its # */
  const char *bullet; /* NULL outside a list, and empty after an item's first piece */
  GPtrArray *cells;   /* Pango markup: one, but for a row. A picture's is a PNG in Base64 */
} LsPiece;

#define ls_piece_at(array, i) (&g_array_index ((array), LsPiece, (i)))

/* All the pages in order, read once. The first piece of each is its title. */
const GArray *ls_manual_get_pieces (void);
/* The place of a page's title or of a heading, or G_MAXUINT. */
guint ls_manual_find (const char *id);
