#include "shell/ls-row-private.h"

G_DEFINE_FINAL_TYPE (LsRow, ls_row, G_TYPE_OBJECT)

static guint changed_signal;

LsRow *
ls_row_new (GHashTable *alive, guint position)
{
  LsRow *self = g_object_new (LS_TYPE_ROW, NULL);

  self->position = position;
  self->alive = g_hash_table_ref (alive);
  g_hash_table_insert (alive, GUINT_TO_POINTER (position), self);
  return self;
}

static gboolean
looks_same (const LsRowState *a, const LsRowState *b)
{
  return a->entry == b->entry && a->type == b->type && a->type_label == b->type_label
         && a->node.kind == b->node.kind && a->node.depth == b->node.depth
         && a->node.n_lumps == b->node.n_lumps && a->ignored_start == b->ignored_start
         && a->ignored_end == b->ignored_end && a->mark == b->mark && a->changed == b->changed
         && a->in_tree == b->in_tree && a->expanded == b->expanded;
}

void
ls_row_set_state (LsRow *self, const LsRowState *state)
{
  g_autoptr (AcEntry) old = self->state.entry;
  gboolean same = looks_same (&self->state, state);

  self->state = *state;
  ac_entry_ref (self->state.entry);
  if (!same)
    g_signal_emit (self, changed_signal, 0);
}

AcEntry *
ls_row_get_entry (LsRow *self)
{
  return self->state.entry;
}

LsMark
ls_row_get_mark (LsRow *self)
{
  return self->state.mark;
}

const char *
ls_type_get_icon_name (const AcType *type)
{
  static const char *const names[] = {
    [AC_KIND_DATA] = "ls-data-symbolic",       [AC_KIND_MARKER] = "ls-marker-symbolic",
    [AC_KIND_TEXT] = "ls-text-symbolic",       [AC_KIND_PICTURE] = "ls-picture-symbolic",
    [AC_KIND_PALETTE] = "ls-palette-symbolic", [AC_KIND_SOUND] = "ls-sound-symbolic",
    [AC_KIND_MUSIC] = "ls-music-symbolic",     [AC_KIND_MAP] = "ls-map-symbolic",
    [AC_KIND_MODEL] = "ls-model-symbolic",     [AC_KIND_ARCHIVE] = "ls-archive-symbolic",
  };

  return names[type != NULL && type->kind < G_N_ELEMENTS (names) ? type->kind : AC_KIND_DATA];
}

static void
ls_row_finalize (GObject *object)
{
  LsRow *self = LS_ROW (object);

  if (self->position != AC_NONE)
    g_hash_table_remove (self->alive, GUINT_TO_POINTER (self->position));
  g_hash_table_unref (self->alive);
  g_clear_pointer (&self->state.entry, ac_entry_unref);
  G_OBJECT_CLASS (ls_row_parent_class)->finalize (object);
}

static void
ls_row_class_init (LsRowClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ls_row_finalize;
  changed_signal =
      g_signal_new ("changed", LS_TYPE_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
ls_row_init (LsRow *self)
{
}
