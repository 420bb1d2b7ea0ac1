#include "store/ac-compare.h"

#include "document/ac-lumps.h"
#include "model/ac-change.h"
#include "model/ac-splice.h"
#include "model/ac-work.h"
#include "store/ac-digest.h"

enum
{
  OLD,
  NEW
};

typedef struct
{
  AcList *lists[2];
  guint *partners[2];      /* by index: the same lump on the other side, or AC_NONE */
  AcDifferenceKind *kinds; /* by new index: AC_ADDED stands for "no difference" once partnered */
  GArray *loose[2];        /* the indices with no partner yet */
  GCancellable *cancellable;
} Comparison;

const char *
ac_difference_kind_get_id (AcDifferenceKind kind)
{
  static const char *const ids[] = { "added", "removed", "changed", "renamed", "reordered" };

  return ids[kind];
}

/* Equal packed bytes settle it without unpacking them. */
static gboolean
is_same_content (AcBlob *a, AcBlob *b)
{
  AcPacking left, right;

  if (a != b && ac_blob_get_packing (a, &left) && ac_blob_get_packing (b, &right) && left.has_crc
      && right.has_crc)
    {
      if (left.crc != right.crc || ac_blob_get_size (a) != ac_blob_get_size (b))
        return FALSE;
      if (left.zip_method == right.zip_method && left.packed_size == right.packed_size)
        {
          g_autoptr (AcBlob) raw_a = ac_blob_dup_packed (a, NULL);
          g_autoptr (AcBlob) raw_b = ac_blob_dup_packed (b, NULL);

          if (raw_a != NULL && raw_b != NULL && ac_blob_equal (raw_a, raw_b))
            return TRUE;
        }
    }
  return ac_blob_equal (a, b);
}

static void
pair (Comparison *self, guint old, guint new, AcDifferenceKind kind)
{
  self->partners[OLD][old] = new;
  self->partners[NEW][new] = old;
  self->kinds[new] = kind;
}

static gboolean
pair_if_identical (guint new, gpointer user_data, GError **error)
{
  Comparison *self = user_data;
  AcList *old_list = self->lists[OLD], *new_list = self->lists[NEW];
  guint old = ac_list_find_key (old_list, ac_list_get_key (new_list, new));

  if (old != AC_NONE
      && is_same_content (old_list->entries[old]->blob, new_list->entries[new]->blob))
    pair (self, old, new, AC_ADDED);
  return TRUE;
}

static gboolean
sum_loose (guint index, gpointer user_data, GError **error)
{
  const Comparison *self = user_data;
  int side = index < self->loose[OLD]->len ? OLD : NEW;
  const AcEntry *entry = self->lists[side]->entries[ac_selection_at (
      self->loose[side], side == OLD ? index : index - self->loose[OLD]->len)];

  return ac_blob_get_digest (entry->blob, self->cancellable, error) != NULL
         || ac_fail_at (error, entry->name);
}

/* What must be equal for two lumps to be paired in a round; NULL if this one cannot be. */
static char *
dup_mark (const Comparison *self, int side, guint index, AcDifferenceKind round)
{
  AcList *list = self->lists[side];
  /* The key without its occurrence, so that a map's THINGS stays with its map. */
  const char *name = strchr (ac_list_get_key (list, index), ':');
  AcDigestText content =
      ac_digest_format (ac_blob_get_digest (list->entries[index]->blob, NULL, NULL));

  if (self->partners[side][index] != AC_NONE
      || (round == AC_RENAMED && ac_list_is_folder_entry (list, index)))
    return NULL;
  return g_strconcat (round != AC_CHANGED ? content.text : "", round != AC_RENAMED ? name : "",
                      NULL);
}

static void
pair_round (Comparison *self, AcDifferenceKind round)
{
  g_autoptr (GHashTable) waiting = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree guint *next = g_new (guint, self->lists[OLD]->length + 1);

  /* Chains of old indices, stored from 1, each in stored order. */
  for (guint i = self->loose[OLD]->len; i > 0; i--)
    {
      guint old = ac_selection_at (self->loose[OLD], i - 1);
      char *mark = dup_mark (self, OLD, old, round);

      if (mark == NULL)
        continue;
      next[old] = GPOINTER_TO_UINT (g_hash_table_lookup (waiting, mark));
      g_hash_table_insert (waiting, mark, GUINT_TO_POINTER (old + 1));
    }
  for (guint i = 0; i < self->loose[NEW]->len; i++)
    {
      guint new = ac_selection_at (self->loose[NEW], i);
      g_autofree char *mark = dup_mark (self, NEW, new, round);
      guint old =
          mark != NULL ? GPOINTER_TO_UINT (g_hash_table_lookup (waiting, mark)) - 1 : AC_NONE;
      gboolean same_name;

      if (old == AC_NONE)
        continue;
      same_name =
          g_str_equal (self->lists[OLD]->entries[old]->name, self->lists[NEW]->entries[new]->name);
      pair (self, old, new, round == AC_RENAMED && same_name ? AC_ADDED : round);
      g_hash_table_insert (waiting, g_steal_pointer (&mark), GUINT_TO_POINTER (next[old]));
    }
}

static void
add (GArray *differences, AcDifference difference)
{
  g_array_append_val (differences, difference);
}

static GArray *
list_differences (const Comparison *self)
{
  guint n_old = self->lists[OLD]->length, n_new = self->lists[NEW]->length, old = 0;
  GArray *differences = g_array_new (FALSE, FALSE, sizeof (AcDifference));
  g_autofree gboolean *unmoved = g_new (gboolean, n_new + 1);
  g_autofree guint *places = g_new (guint, n_old + 1);

  ac_mark_unmoved (self->partners[NEW], n_new, unmoved);
  for (guint i = 0, place = 0; i < n_old; i++)
    {
      places[i] = place;
      if (self->partners[OLD][i] != AC_NONE && unmoved[self->partners[OLD][i]])
        place = self->partners[OLD][i] + 1;
    }
  for (guint new = 0; new <= n_new; new ++)
    {
      guint partner = new < n_new ? self->partners[NEW][new] : AC_NONE;

      for (; old < n_old && places[old] <= new; old++)
        if (self->partners[OLD][old] == AC_NONE)
          add (differences, (AcDifference){ AC_REMOVED, old, AC_NONE, places[old] });
      if (new == n_new)
        break;
      if (partner == AC_NONE || self->kinds[new] != AC_ADDED)
        add (differences, (AcDifference){ self->kinds[new], partner, new, new });
      if (partner != AC_NONE && !unmoved[new])
        add (differences, (AcDifference){ AC_REORDERED, partner, new, places[partner] });
    }
  return differences;
}

static gboolean
make_keys (guint side, gpointer lists, GError **error)
{
  ac_list_find_key (((AcList **) lists)[side], "");
  return TRUE;
}

static guint *
new_partners (AcList *list)
{
  return memset (g_new (guint, list->length + 1), 0xff, (list->length + 1) * sizeof (guint));
}

GArray *
ac_compare (AcList *old, AcList *new, GCancellable *cancellable, GError **error)
{
  g_autofree guint *old_partners = new_partners (old), *partners = new_partners (new);
  g_autofree AcDifferenceKind *kinds = g_new0 (AcDifferenceKind, new->length + 1);
  g_autoptr (GArray) old_loose = ac_selection_new ();
  g_autoptr (GArray) new_loose = ac_selection_new ();
  Comparison self = {
    { old, new }, { old_partners, partners }, kinds, { old_loose, new_loose }, cancellable
  };

  if (!ac_work_for_each (2, make_keys, self.lists, cancellable, error)
      || !ac_work_for_each (new->length, pair_if_identical, &self, cancellable, error))
    return NULL;
  for (int side = OLD; side <= NEW; side++)
    for (guint i = 0; i < self.lists[side]->length; i++)
      if (self.partners[side][i] == AC_NONE)
        g_array_append_val (self.loose[side], i);
  if (!ac_work_for_each (old_loose->len + new_loose->len, sum_loose, &self, cancellable, error))
    return NULL;

  pair_round (&self, AC_ADDED);
  pair_round (&self, AC_CHANGED);
  pair_round (&self, AC_RENAMED);
  return list_differences (&self);
}

static gboolean
take_back (AcEdit *edit, AcList *old, AcList *new, const AcDifference *difference, GError **error)
{
  AcEntry *entry = difference->kind != AC_ADDED ? old->entries[difference->old_index] : NULL;
  g_autoptr (AcBlob) blob = NULL;
  g_autoptr (AcEntry) copy = NULL;

  if (entry == NULL)
    {
      ac_edit_remove (edit, difference->new_index);
      return TRUE;
    }
  if (difference->kind == AC_REORDERED)
    {
      ac_edit_move (edit, difference->new_index, difference->place);
      return TRUE;
    }
  if (difference->kind != AC_CHANGED && old->format != new->format
      && !ac_lumps_check_name (new, entry->name, error))
    return FALSE;
  if (difference->kind == AC_RENAMED)
    {
      ac_edit_rename (edit, difference->new_index, entry->name);
      return TRUE;
    }

  blob = ac_blob_dup_detached (entry->blob, error);
  if (blob == NULL)
    return ac_fail_at (error, entry->name);
  copy = ac_entry_new_like (
      entry, difference->kind == AC_CHANGED ? new->entries[difference->new_index]->id : 0, NULL,
      blob);
  if (difference->kind == AC_CHANGED)
    ac_edit_replace (edit, difference->new_index, copy);
  else
    ac_edit_insert (edit, difference->place, copy);
  return TRUE;
}

static int
by_old_index (gconstpointer a, gconstpointer b)
{
  guint left = ((const AcDifference *) a)->old_index, right = ((const AcDifference *) b)->old_index;

  return (left > right) - (left < right);
}

AcList *
ac_compare_take_back (AcList *old, AcList *new, const AcDifference *differences, guint count,
                      GError **error)
{
  g_autoptr (GArray) sorted =
      g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (AcDifference)), differences, count);
  g_autoptr (AcEdit) edit = ac_edit_new (new);

  /* Lumps that go back to one place must arrive in their old order. */
  g_array_sort (sorted, by_old_index);
  for (guint i = 0; i < count; i++)
    if (!take_back (edit, old, new, &g_array_index (sorted, AcDifference, i), error))
      return NULL;
  return ac_edit_finish (edit);
}
