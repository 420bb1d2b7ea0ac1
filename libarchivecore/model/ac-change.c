#include "model/ac-change.h"

#include "model/ac-blob-private.h"
#include "model/ac-edit.h"
#include "model/ac-match.h"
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

/* The old bytes may be gone, and their sum with them. */
static gboolean
known_to_match (AcBlob *a, AcBlob *b)
{
  guint64 sum = a != b ? ac_blob_get_sum (a) : 0;

  return a == b || (sum != 0 && sum == ac_blob_get_sum (b));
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

  if (replaces && replay->conflicts != NULL && !known_to_match (change->before->blob, theirs->blob))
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

typedef struct
{
  AcList *base, *ours, *theirs;
  GPtrArray *conflicts;
  guint *survivors; /* by index in `base`: the nearest lump up to there that `theirs` has */
  guint first_head; /* in `theirs` */
  /* The last head that a change puts in, in `ours`; the survivor before it; and its place. */
  guint head, head_survivor, head_position;
} Placing;

static gboolean
has_lump (AcList *list, const AcEntry *entry)
{
  return ac_list_find_id (list, entry->id) != AC_NONE;
}

/* A new group must not take over what they have added to the end of the one before. */
static guint
skip_their_additions (const Placing *self, guint position)
{
  const guint *heads = ac_list_get_heads (self->theirs);

  while (position < self->theirs->length && heads[position] < position
         && !has_lump (self->base, self->theirs->entries[position]))
    position++;
  return position;
}

/* Gives the change an anchor that `theirs` has. */
static void
place (Placing *self, AcChange *change)
{
  guint index = ac_list_find_id (self->ours, change->after->id);
  guint head = ac_list_get_heads (self->ours)[index], survivor = AC_NONE, position = 0;

  if (change->anchor != NULL)
    {
      survivor = self->survivors[ac_list_find_id (self->base, change->anchor->id)];
      position = survivor != AC_NONE
                     ? ac_list_find_id (self->theirs, self->base->entries[survivor]->id) + 1
                     : self->theirs->length;
    }

  if (head == index)
    {
      self->head = head;
      self->head_survivor = survivor;
      position = self->head_position = skip_their_additions (self, position);
    }
  else if (head != AC_NONE && head == self->head && survivor == self->head_survivor)
    position = self->head_position;
  else if (head != AC_NONE && head != self->head
           && !has_lump (self->theirs, self->ours->entries[head]))
    {
      /* Its map or skin is gone, and it must not become part of another. */
      position = self->first_head;
      if (self->conflicts != NULL)
        g_ptr_array_add (self->conflicts, g_strdup (change->after->name));
    }
  change->anchor = position > 0 ? self->theirs->entries[position - 1] : NULL;
}

static void
place_all (Placing *self, GArray *changes)
{
  const guint *heads = ac_list_get_heads (self->theirs);
  g_autofree guint *survivors = g_new (guint, self->base->length + 1);

  for (guint i = 0, last = AC_NONE; i < self->base->length; i++)
    survivors[i] = last = has_lump (self->theirs, self->base->entries[i]) ? i : last;
  while (self->first_head < self->theirs->length && heads[self->first_head] == AC_NONE)
    self->first_head++;
  self->survivors = survivors;
  self->head = AC_NONE;

  for (guint i = 0; i < changes->len; i++)
    {
      AcChange *change = &g_array_index (changes, AcChange, i);

      if (change->after != NULL
          && (change->before == NULL
              || (has_lump (self->theirs, change->before)
                      ? change->placed
                      : change->after->blob != change->before->blob)))
        place (self, change);
    }
  self->survivors = NULL;
}

/* A lump that we removed and they lack is no conflict, unless it may be one that they have. */
static void
list_doubtful_removals (AcList *base, AcList *theirs, GArray *changes, GPtrArray *conflicts)
{
  g_autoptr (GHashTable) new_names = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < theirs->length; i++)
    if (!has_lump (base, theirs->entries[i]))
      g_hash_table_add (new_names, (gpointer) theirs->entries[i]->name);
  for (guint i = 0; i < changes->len; i++)
    {
      const AcChange *change = &g_array_index (changes, AcChange, i);

      if (change->after == NULL && !has_lump (theirs, change->before)
          && g_hash_table_contains (new_names, change->before->name))
        g_ptr_array_add (conflicts, g_strdup (change->before->name));
    }
}

void
ac_conflicts_drop_repeats (GPtrArray *conflicts)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  guint kept = 0;

  for (guint i = 0; i < conflicts->len; i++)
    {
      char *name = conflicts->pdata[i];

      if (g_hash_table_contains (seen, name))
        continue;
      g_hash_table_add (seen, name);
      conflicts->pdata[i] = conflicts->pdata[kept];
      conflicts->pdata[kept++] = name;
    }
  g_ptr_array_set_size (conflicts, (int) kept);
}

AcList *
ac_list_merge (AcList *base, AcList *ours, AcList *theirs, GPtrArray *conflicts)
{
  g_autoptr (GArray) changes = ac_list_get_changes (base, ours);
  guint count = changes->len;
  AcList *merged;

  place_all (&(Placing){ base, ours, theirs, conflicts }, changes);
  if (conflicts != NULL)
    list_doubtful_removals (base, theirs, changes, conflicts);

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
  if (conflicts != NULL)
    ac_conflicts_drop_repeats (conflicts);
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
