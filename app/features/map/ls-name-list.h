/* A list of maps, textures and other names, each with a thumbnail that is drawn when it is seen.
 * Signals: selected (), activated (). */
#pragma once

#include "shell/ls-tab.h"

#define LS_TYPE_NAME_LIST (ls_name_list_get_type ())
G_DECLARE_FINAL_TYPE (LsNameList, ls_name_list, LS, NAME_LIST, AdwBin)

typedef struct
{
  AcNameKind kind;
  char *name; /* what to draw; may be NULL */
  char *title;
  char *detail;
  const char *style; /* a style class for the detail */
  gconstpointer data;
} LsNameRow;

GArray *ls_name_rows_new (void);
/* Takes over `rows`. The pictures are looked up in `context`; NULL empties the list. */
void ls_name_list_fill (LsNameList *self, LsTab *tab, LsContext *context, GArray *rows);
/* NULL if there is none. */
const LsNameRow *ls_name_list_get_selected (LsNameList *self);
void ls_name_list_select (LsNameList *self, guint position);
