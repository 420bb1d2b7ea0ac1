/* Which nodes of a list the browser shows, in what order, and which are expanded and selected. */
#pragma once

#include "game/ac-tree.h"
#include "shell/ls-context.h"

typedef enum
{
  LS_SORT_STORED,
  LS_SORT_NAME,
  LS_SORT_TYPE,
  LS_SORT_SIZE
} LsSort;

typedef struct
{
  gboolean flat;
  /* Words that a full name must all hold, or match if they have * or ?. May be NULL. */
  char *filter;
  LsSort sort;
  gboolean descending;
} LsOutlineOptions;

typedef struct
{
  AcList *list;
  const AcTree *groups;
  const AcTree *tree; /* `groups`, or the flat tree */
  guint8 *expanded;   /* by node of `groups` */
  guint8 *selected;   /* by node of `tree`; only nodes that show are */
  GArray *shown;      /* the node at each position */
} LsOutline;

/* With what was expanded and selected in `old`, which may be NULL. Nothing shows yet. */
LsOutline *ls_outline_new (AcList *list, const LsOutlineOptions *options, const LsOutline *old);
void ls_outline_free (LsOutline *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsOutline, ls_outline_free)

/* Selects just these entries, by their folder's row where they are all of it. */
void ls_outline_select (LsOutline *self, GArray *selection);
/* Fills `shown`, first opening the folders around the selection. */
void ls_outline_arrange (LsOutline *self, const LsOutlineOptions *options, const AcGame *game);

#define ls_outline_node_number(self, position) g_array_index ((self)->shown, guint, (position))
#define ls_outline_node(self, position) \
  (&(self)->tree->nodes[ls_outline_node_number (self, position)])

/* The first selected position, or AC_NONE. */
guint ls_outline_find_selected (const LsOutline *self);
void ls_outline_fill_context (const LsOutline *self, LsContext *context);
