#include "model/ac-change.h"

#include "model/ac-blob-private.h"
#include "model/ac-edit.h"
#include "model/ac-splice.h"

GArray *
ac_list_get_changes (AcList *base, AcList *edited)
{
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (AcChange));
  g_autofree guint *origins = g_new (guint, edited->length + 1);
  g_autofree gboolean *unmoved = g_new (gboolean, edited->length + 1);
  g_autofree gboolean *survives = g_new0 (gboolean, base->length + 1);
  AcEntry *anchor = NULL;

  for (guint i = 0; i < edited->length; i++)
    origins[i] = ac_list_find_id (base, edited->entries[i]->id);
  ac_mark_unmoved (origins, edited->length, unmoved);

  for (guint i = 0; i < edited->length; i++)
    {
      AcChange change = { NULL, edited->entries[i], !unmoved[i], anchor };

      if (origins[i] != AC_NONE)
        {
          change.before = base->entries[origins[i]];
          survives[origins[i]] = TRUE;
        }
      if (change.placed || change.before != change.after)
        g_array_append_val (changes, change);
      if (unmoved[i])
        anchor = change.before;
    }
  for (guint i = 0; i < base->length; i++)
    if (!survives[i])
      g_array_append_vals (changes, &(AcChange){ .before = base->entries[i] }, 1);
  return changes;
}

/* Without reading, since the old bytes may be gone. */
static gboolean
known_to_match (AcBlob *a, AcBlob *b)
{
  AcPacking left, right;

  if (a == b)
    return TRUE;
  if (ac_blob_peek_size (a) != ac_blob_peek_size (b))
    return FALSE;
  return ac_blob_peek_size (a) == 0
         || (ac_blob_get_packing (a, &left) && ac_blob_get_packing (b, &right) && left.has_crc
             && right.has_crc && left.crc == right.crc);
}

typedef struct
{
  AcList *list;
  AcEdit *edit;
  GPtrArray *conflicts;
  guint position;
} Replay;

static void
conflict (Replay *replay, const AcEntry *entry)
{
  if (replay->conflicts != NULL)
    g_ptr_array_add (replay->conflicts, g_strdup (entry->name));
}

static guint
find (Replay *replay, const AcEntry *entry)
{
  return entry != NULL ? ac_list_find_id (replay->list, entry->id) : AC_NONE;
}

static void
replay_on_lump (Replay *replay, const AcChange *change, guint index)
{
  AcEntry *theirs = replay->list->entries[index];
  gboolean replaces = change->after == NULL || change->after->blob != change->before->blob;

  if (replaces && !known_to_match (change->before->blob, theirs->blob))
    conflict (replay, theirs);
  if (change->after == NULL)
    {
      ac_edit_remove (replay->edit, index);
      return;
    }

  if (theirs == change->before)
    ac_edit_replace (replay->edit, index, change->after);
  else
    {
      if (replaces)
        ac_edit_set_blob (replay->edit, index, change->after->blob);
      if (!g_str_equal (change->after->name, change->before->name))
        ac_edit_rename (replay->edit, index, change->after->name);
    }
  if (change->placed)
    ac_edit_move (replay->edit, index, replay->position);
}

static void
replay_on_missing_lump (Replay *replay, const AcChange *change)
{
  if (change->after == NULL)
    return;
  if (change->before != NULL)
    conflict (replay, change->after);
  /* A lump that we only renamed or moved has lost its bytes along with their version. */
  if (change->before == NULL || change->after->blob != change->before->blob)
    ac_edit_insert (replay->edit, replay->position, change->after);
}

AcList *
ac_list_apply_changes (AcList *list, GArray *changes, GPtrArray *conflicts)
{
  g_autoptr (AcEdit) edit = ac_edit_new (list);
  Replay replay = { .list = list, .edit = edit, .conflicts = conflicts };

  for (guint i = 0; i < changes->len; i++)
    {
      const AcChange *change = &g_array_index (changes, AcChange, i);
      guint index = find (&replay, change->before), anchor = find (&replay, change->anchor);

      if (change->anchor == NULL)
        replay.position = 0;
      else
        replay.position = anchor != AC_NONE ? anchor + 1 : list->length;
      if (index != AC_NONE)
        replay_on_lump (&replay, change, index);
      else
        replay_on_missing_lump (&replay, change);
    }
  return ac_edit_finish (edit);
}

static gboolean
gained_name (AcList *base, AcList *list, const char *name)
{
  return ac_list_find_name (base, name) == AC_NONE && ac_list_find_name (list, name) != AC_NONE;
}

AcList *
ac_list_merge (AcList *base, AcList *ours, AcList *theirs, GPtrArray *conflicts)
{
  g_autoptr (GArray) changes = ac_list_get_changes (base, ours);
  guint count = changes->len;

  /* Where paths name files, a path that both sides added is one lump, not two. */
  for (guint i = 0; i < count && ac_list_has_folders (theirs); i++)
    {
      const AcEntry *after = g_array_index (changes, AcChange, i).after;
      guint index;

      if (after == NULL || !gained_name (base, theirs, after->name))
        continue;
      index = ac_list_find_name (theirs, after->name);
      if (theirs->entries[index]->id == after->id)
        continue;
      if (conflicts != NULL && !ac_list_is_folder_entry (theirs, index))
        g_ptr_array_add (conflicts, g_strdup (after->name));
      g_array_append_vals (changes, &(AcChange){ .before = theirs->entries[index] }, 1);
    }
  return ac_list_apply_changes (theirs, changes, conflicts);
}

typedef struct
{
  guint *occurrences; /* by index */
  guint *starts;      /* by the index of a name's first lump: where its lumps begin in `grouped` */
  guint *counts;      /* likewise */
  guint *grouped;
} Namesakes;

static gpointer
group_namesakes (AcList *list)
{
  gsize length = list->length;
  Namesakes *self = g_malloc0 (sizeof *self + 4 * length * sizeof (guint));
  g_autofree guint *firsts = g_new (guint, length + 1);
  guint *arrays = (guint *) (self + 1);

  *self = (Namesakes){ arrays, arrays + length, arrays + 2 * length, arrays + 3 * length };
  for (guint i = 0; i < length; i++)
    {
      firsts[i] = ac_list_find_name (list, list->entries[i]->name);
      self->occurrences[i] = self->counts[firsts[i]]++;
    }
  for (guint i = 1; i < length; i++)
    self->starts[i] = self->starts[i - 1] + self->counts[i - 1];
  for (guint i = 0; i < length; i++)
    self->grouped[self->starts[firsts[i]] + self->occurrences[i]] = i;
  return self;
}

guint
ac_list_get_occurrence (AcList *list, guint index)
{
  const Namesakes *namesakes = ac_list_get_memo (list, group_namesakes, g_free);

  return namesakes->occurrences[index];
}

guint
ac_list_find_occurrence (AcList *list, const char *name, guint occurrence)
{
  const Namesakes *namesakes = ac_list_get_memo (list, group_namesakes, g_free);
  guint first = ac_list_find_name (list, name);

  if (first == AC_NONE || occurrence >= namesakes->counts[first])
    return AC_NONE;
  return namesakes->grouped[namesakes->starts[first] + occurrence];
}

AcList *
ac_list_match_ids (AcList *fresh, AcList *known)
{
  GPtrArray *entries = ac_entries_new ();
  AcList *matched;

  for (guint i = 0; i < fresh->length; i++)
    {
      AcEntry *entry = fresh->entries[i];
      guint index = ac_list_find_occurrence (known, entry->name, ac_list_get_occurrence (fresh, i));
      AcEntry *old = index != AC_NONE ? known->entries[index] : NULL;

      if (old == NULL)
        g_ptr_array_add (entries, ac_entry_ref (entry));
      else if (ac_blob_is_same_file (old->blob, entry->blob)
               || (fresh->source == NULL && ac_list_is_folder_entry (fresh, i)))
        g_ptr_array_add (entries, ac_entry_ref (old));
      else
        g_ptr_array_add (entries, ac_entry_new_like (entry, old->id, NULL, NULL));
    }
  matched = ac_list_new_like (fresh, entries);
  matched->source = fresh->source != NULL ? ac_blob_ref (fresh->source) : NULL;
  return matched;
}
