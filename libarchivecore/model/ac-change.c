#include "model/ac-change.h"

#include "model/ac-blob-private.h"
#include "model/ac-edit.h"
#include "model/ac-name.h"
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
  AcList *merged;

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
  merged = ac_list_apply_changes (theirs, changes, conflicts);
  merged->rewrite |= ours->rewrite && !base->rewrite;
  if (ours->variant != base->variant && ours->format == theirs->format)
    merged->variant = ours->variant;
  return merged;
}

typedef struct
{
  GPtrArray *keys;
  GHashTable *indices; /* from 1 */
} Keys;

static void
keys_free (gpointer data)
{
  Keys *self = data;

  g_hash_table_unref (self->indices);
  g_ptr_array_unref (self->keys);
  g_free (self);
}

static gpointer
make_keys (AcList *list)
{
  g_autoptr (GHashTable) counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Keys *self = g_new (Keys, 1);
  const char *marker = "";

  *self = (Keys){ g_ptr_array_new_full (list->length, g_free),
                  g_hash_table_new (g_str_hash, g_str_equal) };
  for (guint i = 0; i < list->length; i++)
    {
      const char *name = list->entries[i]->name;
      gboolean in_map = !ac_list_has_folders (list) && ac_name_map_lump_rank (name) != AC_NONE;
      char *stem =
          g_strdup_printf ("%zu:%s%s", in_map ? strlen (marker) : 0, in_map ? marker : "", name);
      guint occurrence = GPOINTER_TO_UINT (g_hash_table_lookup (counts, stem));
      char *key = g_strdup_printf ("%u:%s", occurrence, stem);

      g_hash_table_insert (counts, stem, GUINT_TO_POINTER (occurrence + 1));
      g_ptr_array_add (self->keys, key);
      g_hash_table_insert (self->indices, key, GUINT_TO_POINTER (i + 1));
      if (!in_map)
        marker = name;
    }
  return self;
}

const char *
ac_list_get_key (AcList *list, guint index)
{
  const Keys *keys = ac_list_get_memo (list, make_keys, keys_free);

  return keys->keys->pdata[index];
}

guint
ac_list_find_key (AcList *list, const char *key)
{
  const Keys *keys = ac_list_get_memo (list, make_keys, keys_free);

  return GPOINTER_TO_UINT (g_hash_table_lookup (keys->indices, key)) - 1;
}

AcList *
ac_list_match_ids (AcList *fresh, AcList *known)
{
  GPtrArray *entries = ac_entries_new ();
  AcList *matched;

  for (guint i = 0; i < fresh->length; i++)
    {
      AcEntry *entry = fresh->entries[i];
      guint index = ac_list_find_key (known, ac_list_get_key (fresh, i));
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
