#include "model/ac-splice.h"

void
ac_mark_unmoved (const guint *values, guint count, gboolean *kept)
{
  /* ends[n] is the item that ends the best run of n + 1 so far. */
  g_autofree guint *ends = g_new (guint, count + 1), *previous = g_new (guint, count + 1);
  guint longest = 0;

  for (guint i = 0; i < count; i++)
    {
      guint low = 0, high = longest;

      kept[i] = FALSE;
      if (values[i] == AC_NONE)
        continue;
      if (longest > 0 && values[ends[longest - 1]] < values[i])
        low = longest;
      while (low < high)
        {
          guint middle = low + (high - low) / 2;

          if (values[ends[middle]] < values[i])
            low = middle + 1;
          else
            high = middle;
        }
      previous[i] = low > 0 ? ends[low - 1] : AC_NONE;
      ends[low] = i;
      longest = MAX (longest, low + 1);
    }
  for (guint i = longest > 0 ? ends[longest - 1] : AC_NONE; i != AC_NONE; i = previous[i])
    kept[i] = TRUE;
}

static void
add_splice (GArray *splices, guint old_position, guint old_end, guint new_position, guint new_end)
{
  AcSplice splice = { old_position, old_end - old_position, new_position, new_end - new_position };

  if (splice.removed > 0 || splice.added > 0)
    g_array_append_val (splices, splice);
}

GArray *
ac_list_diff (AcList *from, AcList *to)
{
  GArray *splices = g_array_new (FALSE, FALSE, sizeof (AcSplice));
  guint start = 0, old_end = from->length, new_end = to->length, old_next, new_next, count;
  g_autofree guint *origins = NULL;
  g_autofree gboolean *kept = NULL;

  while (start < old_end && start < new_end && from->entries[start] == to->entries[start])
    start++;
  while (old_end > start && new_end > start
         && from->entries[old_end - 1] == to->entries[new_end - 1])
    {
      old_end--;
      new_end--;
    }

  /* Most edits are to one lump, or only add, and need no index of the ids. */
  count = old_end == start || (old_end == start + 1 && new_end == old_end) ? 0 : new_end - start;
  origins = g_new (guint, count + 1);
  kept = g_new (gboolean, count + 1);
  for (guint i = 0; i < count; i++)
    {
      AcEntry *entry = to->entries[start + i];
      guint origin = ac_list_find_id (from, entry->id);

      origins[i] =
          origin >= start && origin < old_end && from->entries[origin] == entry ? origin : AC_NONE;
    }
  ac_mark_unmoved (origins, count, kept);

  old_next = new_next = start;
  for (guint i = 0; i < count; i++)
    if (kept[i])
      {
        add_splice (splices, old_next, origins[i], new_next, start + i);
        old_next = origins[i] + 1;
        new_next = start + i + 1;
      }
  add_splice (splices, old_next, old_end, new_next, new_end);
  return splices;
}
