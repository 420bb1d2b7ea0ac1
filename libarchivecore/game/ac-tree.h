/* A list seen as a tree. Each unbroken run of a folder is a node over a range of entries, so the
 * order shown is the order saved. In a WAD, marker blocks and maps are groups too. */
#pragma once

#include "model/ac-list.h"

/* Deeper folders stay part of their lumps' names. */
#define AC_TREE_MAX_DEPTH 32

typedef enum
{
  AC_NODE_LUMP,
  AC_NODE_FOLDER, /* its folder entry, if it has one, has no node of its own */
  AC_NODE_BLOCK,  /* stands for its start marker; the end marker is its last child */
  AC_NODE_MAP,    /* stands for its marker */
} AcNodeKind;

typedef struct
{
  guint first; /* the entries that it covers */
  guint end;
  guint n_lumps; /* those that are not folder entries */
  guint parent;  /* a node, or AC_NONE */
  guint next;    /* the node after all of its own */
  /* Its own name, within that of its first entry. A folder's is followed there by a slash. */
  guint name_start;
  guint name_end;
  guint8 depth;
  guint8 kind; /* an AcNodeKind */
} AcNode;

typedef struct
{
  AcNode *nodes; /* each is followed by its children */
  guint length;
  guint *node_of; /* for each entry, the innermost node that covers it, or AC_NONE */
} AcTree;

/* Worked out once, and kept by the list. */
const AcTree *ac_tree_get (AcList *list);
/* As ac_tree_get(), with no groups: each lump under its full name, and no folder entries. */
const AcTree *ac_tree_get_flat (AcList *list);

/* A folder's path; for any other node that of the folder that holds it. With its final slash. */
char *ac_node_dup_folder (const AcNode *node, AcList *list);
/* The node of `to` that is what `node` of `from` has become, through renames and moves; or
 * AC_NONE. Both are trees of one kind. */
guint ac_tree_follow (const AcTree *from, AcList *from_list, guint node, const AcTree *to,
                      AcList *to_list);
