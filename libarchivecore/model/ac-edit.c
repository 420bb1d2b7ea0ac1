#include "model/ac-edit.h"

typedef struct
{
  guint position;
  guint moved; /* an index into the base, or AC_NONE for `entry` */
  AcEntry *entry;
} Insertion;

struct AcEdit
{
  AcList *base;
  AcEntry **replacements; /* by index; NULL where there is none */
  guint8 *vacated;        /* by index */
  GArray *insertions;
};

enum
{
  STAYS,
  MOVED,
  REMOVED
};

static void
insertion_clear (gpointer data)
{
  g_clear_pointer (&((Insertion *) data)->entry, ac_entry_unref);
}

AcEdit *
ac_edit_new (AcList *base)
{
  AcEdit *self = g_new (AcEdit, 1);

  self->base = ac_list_ref (base);
  self->replacements = g_new0 (AcEntry *, base->length);
  self->vacated = g_new0 (guint8, base->length);
  self->insertions = g_array_new (FALSE, FALSE, sizeof (Insertion));
  g_array_set_clear_func (self->insertions, insertion_clear);
  return self;
}

void
ac_edit_free (AcEdit *self)
{
  for (guint i = 0; i < self->base->length; i++)
    g_clear_pointer (&self->replacements[i], ac_entry_unref);
  g_free (self->replacements);
  g_free (self->vacated);
  g_array_unref (self->insertions);
  ac_list_unref (self->base);
  g_free (self);
}

static AcEntry *
entry_at (AcEdit *self, guint index)
{
  return self->replacements[index] != NULL ? self->replacements[index] : self->base->entries[index];
}

void
ac_edit_replace (AcEdit *self, guint index, AcEntry *entry)
{
  g_return_if_fail (index < self->base->length);

  ac_entry_ref (entry);
  g_clear_pointer (&self->replacements[index], ac_entry_unref);
  self->replacements[index] = entry;
}

static void
change (AcEdit *self, guint index, const char *name, AcBlob *blob)
{
  g_autoptr (AcEntry) edited = NULL;
  AcEntry *old;

  g_return_if_fail (index < self->base->length);

  old = entry_at (self, index);
  if (name != NULL ? g_str_equal (name, old->name) : blob == old->blob)
    return;
  edited = ac_entry_new_edited (old, name, blob);
  ac_edit_replace (self, index, edited);
}

void
ac_edit_rename (AcEdit *self, guint index, const char *name)
{
  change (self, index, name, NULL);
}

void
ac_edit_set_blob (AcEdit *self, guint index, AcBlob *blob)
{
  change (self, index, NULL, blob);
}

void
ac_edit_remove (AcEdit *self, guint index)
{
  g_return_if_fail (index < self->base->length);

  self->vacated[index] = REMOVED;
}

void
ac_edit_insert (AcEdit *self, guint position, AcEntry *entry)
{
  Insertion insertion = { MIN (position, self->base->length), AC_NONE, ac_entry_ref (entry) };

  g_array_append_val (self->insertions, insertion);
}

void
ac_edit_move (AcEdit *self, guint index, guint position)
{
  Insertion insertion = { MIN (position, self->base->length), index };

  g_return_if_fail (index < self->base->length);

  if (self->vacated[index] != STAYS)
    return;
  self->vacated[index] = MOVED;
  g_array_append_val (self->insertions, insertion);
}

static int
compare_positions (gconstpointer a, gconstpointer b)
{
  guint left = ((const Insertion *) a)->position, right = ((const Insertion *) b)->position;

  return (left > right) - (left < right);
}

AcList *
ac_edit_finish (AcEdit *self)
{
  GArray *insertions = self->insertions;
  GPtrArray *entries =
      g_ptr_array_new_full (self->base->length + insertions->len, (GDestroyNotify) ac_entry_unref);
  guint next = 0;

  g_array_sort (insertions, compare_positions); /* stable */
  for (guint i = 0; i <= self->base->length; i++)
    {
      for (; next < insertions->len && g_array_index (insertions, Insertion, next).position == i;
           next++)
        {
          const Insertion *insertion = &g_array_index (insertions, Insertion, next);

          if (insertion->moved == AC_NONE)
            g_ptr_array_add (entries, ac_entry_ref (insertion->entry));
          else if (self->vacated[insertion->moved] == MOVED)
            g_ptr_array_add (entries, ac_entry_ref (entry_at (self, insertion->moved)));
        }
      if (i < self->base->length && self->vacated[i] == STAYS)
        g_ptr_array_add (entries, ac_entry_ref (entry_at (self, i)));
    }
  return ac_list_new_like (self->base, entries);
}

AcList *
ac_list_with_blob (AcList *list, guint index, AcBlob *blob)
{
  g_autoptr (AcEdit) edit = ac_edit_new (list);

  ac_edit_set_blob (edit, index, blob);
  return ac_edit_finish (edit);
}
