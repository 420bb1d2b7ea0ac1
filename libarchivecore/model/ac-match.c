/* Groups are paired first, then the lumps within each pair, then lumps that changed group. */
#include "model/ac-match.h"

#include "model/ac-blob-private.h"
#include "model/ac-name.h"

/* In a larger archive, only the lumps that need a sum to be told apart get one in advance. */
#define LARGEST_SUMMED_WHOLE ((guint64) 256 << 20)

enum
{
  OLD,
  NEW
};

static gboolean
is_map_lump (AcList *list, guint index)
{
  return index < list->length && ac_name_map_lump_rank (list->entries[index]->name) != AC_NONE;
}

/* The index after the map whose marker is at `marker`. Up to ENDMAP, a lump may have any name. */
static guint
find_map_end (AcList *list, guint marker)
{
  guint end = marker + 1;

  if (g_str_equal (list->entries[end]->name, "TEXTMAP"))
    for (guint i = end + 1; i < list->length && !g_str_equal (list->entries[i]->name, "TEXTMAP");
         i++)
      if (g_str_equal (list->entries[i]->name, "ENDMAP"))
        return i + 1;
  while (is_map_lump (list, end))
    end++;
  return end;
}

static gpointer
find_heads (AcList *list)
{
  guint *heads = g_new (guint, list->length + 1);
  guint head = AC_NONE, end = ac_list_has_folders (list) ? list->length : 0, skin = AC_NONE;

  for (guint i = 0; i < list->length; i++)
    {
      const char *name = list->entries[i]->name;

      if (i >= end && !is_map_lump (list, i) && is_map_lump (list, i + 1))
        {
          head = i;
          end = find_map_end (list, i);
          skin = AC_NONE;
        }
      else if (i >= end && (g_str_has_prefix (name, "S_SKIN") || g_str_has_prefix (name, "P_SKIN")))
        skin = i;
      heads[i] = i < end ? head : skin;
    }
  return heads;
}

const guint *
ac_list_get_heads (AcList *list)
{
  return ac_list_get_memo (list, find_heads, g_free);
}

static gpointer
find_repeated (AcList *list)
{
  guint8 *repeated = g_new0 (guint8, list->length + 1);

  for (guint i = 0; i < list->length; i++)
    {
      guint first = ac_list_find_name (list, list->entries[i]->name);

      if (first != i)
        repeated[first] = repeated[i] = TRUE;
    }
  return repeated;
}

gboolean
ac_list_name_suffices (AcList *list, guint index)
{
  const guint8 *repeated = ac_list_get_memo (list, find_repeated, g_free);

  return !repeated[index] && ac_list_get_heads (list)[index] == AC_NONE
         && (ac_list_has_folders (list) || !is_map_lump (list, index));
}

void
ac_list_keep_sums (AcList *list)
{
  gboolean all = list->source != NULL && ac_blob_peek_size (list->source) <= LARGEST_SUMMED_WHOLE;

  for (guint i = 0; i < list->length; i++)
    if (all || !ac_list_name_suffices (list, i))
      ac_blob_get_sum (list->entries[i]->blob);
}

/* What two items may have in common, each as a hash. 0 is unknown. */
typedef enum
{
  NAME,
  WHOLE, /* name and content */
  HEAD,  /* a group's first lump, if it has content */
  BODY,  /* a group's other lumps */
  N_TRAITS
} Trait;

typedef struct Item Item;
/* A lump or a group. */
struct Item
{
  guint64 traits[N_TRAITS];
  guint first, count; /* its lumps */
  Item *partner;
  gboolean doubtful; /* never to be paired */
};

/* Items of each reading, in order. */
typedef struct
{
  Item **items[2];
  guint count[2];
} Rows;

static guint64
mix (guint64 hash, guint64 value)
{
  if (hash == 0 || value == 0)
    return 0;
  hash = (hash ^ hash >> 29) * 0xBF58476D1CE4E5B9 + value;
  return ((hash ^ hash >> 32) * 0x94D049BB133111EB) | 1;
}

static guint64
hash_name (const char *name)
{
  guint64 hash = 1;

  for (; *name != '\0'; name++)
    hash = mix (hash, (guint8) *name);
  return hash;
}

static void
pair (Item *a, Item *b)
{
  if (a->partner != NULL || b->partner != NULL || a->doubtful || b->doubtful)
    return;
  a->partner = b;
  b->partner = a;
}

typedef struct
{
  Item *item[2];
  guint count[2];
} Tally;

typedef void (*PairFunc) (Item *old, Item *new, gpointer data);

/* Calls `func` for each trait that exactly one item has in each reading. */
static void
for_each_unique (const Rows *rows, Trait trait, PairFunc func, gpointer data)
{
  g_autoptr (GHashTable) by_trait = g_hash_table_new (g_int64_hash, g_int64_equal);
  g_autofree Tally *tallies = g_new0 (Tally, rows->count[OLD] + 1);
  guint used = 0;

  for (int side = OLD; side <= NEW; side++)
    for (guint i = 0; i < rows->count[side]; i++)
      {
        Item *item = rows->items[side][i];
        Tally *tally;

        if (item->traits[trait] == 0)
          continue;
        tally = g_hash_table_lookup (by_trait, &item->traits[trait]);
        if (tally == NULL && side == OLD)
          g_hash_table_insert (by_trait, &item->traits[trait], tally = &tallies[used++]);
        if (tally == NULL)
          continue;
        tally->item[side] = item;
        tally->count[side]++;
      }
  for (guint i = 0; i < used; i++)
    if (tallies[i].count[OLD] == 1 && tallies[i].count[NEW] == 1)
      func (tallies[i].item[OLD], tallies[i].item[NEW], data);
}

static void
pair_always (Item *old, Item *new, gpointer unused)
{
  pair (old, new);
}

static gboolean
is_identical (const Item *a, const Item *b)
{
  return a->traits[WHOLE] != 0 && a->traits[WHOLE] == b->traits[WHOLE];
}

/* Where items were only added or only removed, pairs each that has just one place to go. */
static void
pair_embedded (Item **few, guint n_few, Item **many, guint n_many)
{
  g_autofree guint *earliest = g_new (guint, n_few);
  guint at = 0;

  for (guint i = 0; i < n_few; i++)
    {
      while (at < n_many && !is_identical (few[i], many[at]))
        at++;
      if (at == n_many)
        return;
      earliest[i] = at++;
    }
  at = n_many;
  for (guint i = n_few; i-- > 0;)
    {
      while (!is_identical (few[i], many[--at]))
        continue;
      if (at == earliest[i])
        pair (few[i], many[at]);
    }
}

/* One changed item among unchanged ones is an edit. Several may as well be a replacement. */
static void
pair_gap (const Rows *gap, guint most_changed)
{
  int fewer = gap->count[OLD] <= gap->count[NEW] ? OLD : NEW;
  gboolean alike = gap->count[OLD] == gap->count[NEW];
  guint changed = 0;

  for (guint i = 0; alike && i < gap->count[OLD]; i++)
    {
      changed += !is_identical (gap->items[OLD][i], gap->items[NEW][i]);
      alike = changed <= most_changed
              && gap->items[OLD][i]->traits[NAME] == gap->items[NEW][i]->traits[NAME];
    }
  for (guint i = 0; alike && i < gap->count[OLD]; i++)
    pair (gap->items[OLD][i], gap->items[NEW][i]);
  if (!alike && gap->count[fewer] > 0)
    pair_embedded (gap->items[fewer], gap->count[fewer], gap->items[!fewer], gap->count[!fewer]);
}

static guint
find_paired (const Rows *rows, int side, guint from)
{
  while (from < rows->count[side] && rows->items[side][from]->partner == NULL)
    from++;
  return from;
}

/* Looks at each run of unpaired items that has the same neighbours in both readings. */
static void
pair_by_place (const Rows *rows, guint most_changed)
{
  g_autoptr (GHashTable) starts = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) gaps = g_array_new (FALSE, FALSE, sizeof (Rows));

  /* By the item before each run. They are stored from 1. */
  for (guint i = 0, end; i < rows->count[NEW]; i = end + 1)
    if ((end = find_paired (rows, NEW, i)) > i)
      g_hash_table_insert (starts, i > 0 ? rows->items[NEW][i - 1] : NULL,
                           GUINT_TO_POINTER (i + 1));

  for (guint i = 0, end; i < rows->count[OLD]; i = end + 1)
    {
      const Item *before = i > 0 ? rows->items[OLD][i - 1]->partner : NULL;
      guint start = GPOINTER_TO_UINT (g_hash_table_lookup (starts, before)) - 1, stop;

      end = find_paired (rows, OLD, i);
      if (end == i || start == AC_NONE)
        continue;
      stop = find_paired (rows, NEW, start);
      if ((end < rows->count[OLD] ? rows->items[OLD][end]->partner : NULL)
          == (stop < rows->count[NEW] ? rows->items[NEW][stop] : NULL))
        g_array_append_vals (gaps,
                             &(Rows){ { rows->items[OLD] + i, rows->items[NEW] + start },
                                      { end - i, stop - start } },
                             1);
    }
  for (guint i = 0; i < gaps->len; i++)
    pair_gap (&g_array_index (gaps, Rows, i), most_changed);
}

static void
pair_lumps (const Rows *rows)
{
  for_each_unique (rows, NAME, pair_always, NULL);
  for_each_unique (rows, WHOLE, pair_always, NULL);
  pair_by_place (rows, 1);
}

typedef struct
{
  AcList *list;
  Item *lumps;
  Item *groups;
  GPtrArray *all, *loose, *in_groups; /* pointers to the lumps, to those in no group, to groups */
} Reading;

static void
add_to_group (Reading *self, guint index, guint64 sum)
{
  const Item *lump = &self->lumps[index];
  guint head = ac_list_get_heads (self->list)[index];
  Item *group = &self->groups[self->in_groups->len - (head != index)];

  if (head == index)
    {
      *group = (Item){ .traits = { lump->traits[NAME], lump->traits[WHOLE],
                                   sum != AC_EMPTY_SUM ? lump->traits[WHOLE] : 0 },
                       .first = index };
      g_ptr_array_add (self->in_groups, group);
    }
  else
    {
      group->traits[WHOLE] = mix (group->traits[WHOLE], lump->traits[WHOLE]);
      group->traits[BODY] = mix (group->count > 1 ? group->traits[BODY] : 1, lump->traits[WHOLE]);
    }
  group->count++;
}

static void
reading_init (Reading *self, AcList *list, AcList *other)
{
  const guint *heads = ac_list_get_heads (list);
  guint n_groups = 0;

  for (guint i = 0; i < list->length; i++)
    n_groups += heads[i] == i;
  *self = (Reading){ list,
                     g_new0 (Item, list->length + 1),
                     g_new0 (Item, n_groups + 1),
                     g_ptr_array_new (),
                     g_ptr_array_new (),
                     g_ptr_array_new () };

  for (guint i = 0; i < list->length; i++)
    {
      const AcEntry *entry = list->entries[i];
      guint namesake = ac_list_find_name (other, entry->name);
      gboolean by_name = ac_list_name_suffices (list, i)
                         && (namesake == AC_NONE || ac_list_name_suffices (other, namesake));
      guint64 name = hash_name (entry->name), sum = by_name ? 0 : ac_blob_get_sum (entry->blob);

      self->lumps[i] = (Item){ .traits = { name, mix (name, sum) }, .first = i, .count = 1 };
      g_ptr_array_add (self->all, &self->lumps[i]);
      if (heads[i] == AC_NONE)
        g_ptr_array_add (self->loose, &self->lumps[i]);
      else
        add_to_group (self, i, sum);
    }
}

static void
reading_clear (Reading *self)
{
  g_free (self->lumps);
  g_free (self->groups);
  g_ptr_array_unref (self->all);
  g_ptr_array_unref (self->loose);
  g_ptr_array_unref (self->in_groups);
}

static Rows
get_rows (const GPtrArray *old, const GPtrArray *new)
{
  return (Rows){ { (Item **) old->pdata, (Item **) new->pdata }, { old->len, new->len } };
}

/* A map under another name was renumbered. If its old name is still there, it may be a copy. */
static void
pair_by_body (Item *old, Item *new, gpointer data)
{
  const Reading *readings = data;
  const char *name = readings[OLD].list->entries[old->first]->name;

  if (old->traits[NAME] == new->traits[NAME]
      || ac_list_find_name (readings[NEW].list, name) == AC_NONE)
    pair (old, new);
  else if (old->partner == NULL && new->partner == NULL)
    old->doubtful = new->doubtful = TRUE;
}

static void
pair_groups (Reading *readings)
{
  Rows rows = get_rows (readings[OLD].in_groups, readings[NEW].in_groups);

  for_each_unique (&rows, WHOLE, pair_always, NULL);
  for_each_unique (&rows, HEAD, pair_always, NULL);
  for_each_unique (&rows, BODY, pair_by_body, readings);
  for_each_unique (&rows, NAME, pair_always, NULL);
  pair_by_place (&rows, 0);

  for (guint i = 0; i < rows.count[OLD]; i++)
    {
      const Item *old = rows.items[OLD][i], *new = old->partner;

      if (new == NULL)
        continue;
      pair (&readings[OLD].lumps[old->first], &readings[NEW].lumps[new->first]);
      pair_lumps (&(Rows){ { (Item **) readings[OLD].all->pdata + old->first + 1,
                             (Item **) readings[NEW].all->pdata + new->first + 1 },
                           { old->count - 1, new->count - 1 } });
    }
}

/* Maps often share a lump's content, so that says nothing of which map it is. */
static void
pair_unless_map (Item *old, Item *new, gpointer data)
{
  AcList *list = ((const Reading *) data)[OLD].list;
  guint head = ac_list_get_heads (list)[old->first];

  if (head == AC_NONE || !is_map_lump (list, head + 1))
    pair (old, new);
}

AcList *
ac_list_match_ids (AcList *fresh, AcList *known)
{
  GPtrArray *entries = ac_entries_new ();
  Reading readings[2];
  AcList *matched;
  Rows rows;

  reading_init (&readings[OLD], known, fresh);
  reading_init (&readings[NEW], fresh, known);
  pair_groups (readings);
  rows = get_rows (readings[OLD].loose, readings[NEW].loose);
  pair_lumps (&rows);
  rows = get_rows (readings[OLD].all, readings[NEW].all);
  for_each_unique (&rows, WHOLE, pair_unless_map, readings);

  for (guint i = 0; i < fresh->length; i++)
    {
      const Item *partner = readings[NEW].lumps[i].partner;
      AcEntry *entry = fresh->entries[i];
      AcEntry *old = partner != NULL ? known->entries[partner->first] : NULL;

      if (old == NULL)
        g_ptr_array_add (entries, ac_entry_ref (entry));
      else if (ac_blob_is_same_file (old->blob, entry->blob)
               || (fresh->source == NULL && fresh->format == known->format
                   && ac_list_is_folder_entry (fresh, i)))
        g_ptr_array_add (entries, ac_entry_ref (old));
      else
        g_ptr_array_add (entries, ac_entry_new_like (entry, old->id, NULL, NULL));
    }
  reading_clear (&readings[OLD]);
  reading_clear (&readings[NEW]);
  matched = ac_list_new_like (fresh, entries);
  matched->source = fresh->source != NULL ? ac_blob_ref (fresh->source) : NULL;
  return matched;
}
