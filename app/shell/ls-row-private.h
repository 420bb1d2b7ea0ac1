#pragma once

#include "game/ac-tree.h"
#include "shell/ls-row.h"

/* All that a cell shows, so that binding and drawing read nothing else. */
typedef struct
{
  AcEntry *entry;
  const AcType *type;
  const char *type_label;
  AcNode node;
  gsize ignored_start; /* within the entry's name */
  gsize ignored_end;
  LsMark mark;
  gboolean changed;
  gboolean in_tree;
  gboolean expanded;
} LsRowState;

struct _LsRow
{
  GObject parent_instance;

  guint position; /* AC_NONE once it is gone */
  LsRowState state;
  GHashTable *alive; /* the model's set of rows, which it leaves when finalized */
};

LsRow *ls_row_new (GHashTable *alive, guint position);
/* Emits "changed" if it would look different. */
void ls_row_set_state (LsRow *self, const LsRowState *state);
