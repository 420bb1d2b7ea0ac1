#include "game/ac-tree.h"

#include "game/ac-maps.h"
#include "game/ac-sections.h"
#include "model/ac-name.h"

typedef struct
{
  AcList *list;
  GArray *nodes;
  guint *node_of;
  guint open[AC_TREE_MAX_DEPTH];
  guint depth;
} Builder;

static AcNode *
node_at (Builder *builder, guint node)
{
  return &g_array_index (builder->nodes, AcNode, node);
}

static guint
add_node (Builder *builder, AcNodeKind kind, guint index, gsize name_start, gsize name_end)
{
  guint number = builder->nodes->len;
  AcNode node = { .first = index,
                  .end = index + 1,
                  .n_lumps = kind != AC_NODE_FOLDER,
                  .parent = builder->depth > 0 ? builder->open[builder->depth - 1] : AC_NONE,
                  .next = number + 1,
                  .name_start = name_start,
                  .name_end = name_end,
                  .depth = builder->depth,
                  .kind = kind };

  g_array_append_val (builder->nodes, node);
  builder->node_of[index] = number;
  if (kind != AC_NODE_LUMP)
    builder->open[builder->depth++] = number;
  else if (node.parent != AC_NONE)
    node_at (builder, node.parent)->n_lumps++;
  return number;
}

static void
close_groups (Builder *builder, guint depth, guint end)
{
  while (builder->depth > depth)
    {
      AcNode *node = node_at (builder, builder->open[--builder->depth]);

      node->end = end;
      node->next = builder->nodes->len;
      if (node->parent != AC_NONE)
        node_at (builder, node->parent)->n_lumps += node->n_lumps;
    }
}

static gboolean
folder_holds (const AcNode *folder, AcList *list, const char *name)
{
  return strncmp (name, list->entries[folder->first]->name, folder->name_end + 1) == 0;
}

static void
add_path (Builder *builder, guint index)
{
  const char *name = builder->list->entries[index]->name;
  const char *slash;
  gsize start = 0;

  while (builder->depth > 0)
    {
      const AcNode *folder = node_at (builder, builder->open[builder->depth - 1]);

      if (folder_holds (folder, builder->list, name))
        {
          start = folder->name_end + 1;
          break;
        }
      close_groups (builder, builder->depth - 1, index);
    }

  while (builder->depth < AC_TREE_MAX_DEPTH && (slash = strchr (name + start, '/')) != NULL)
    {
      add_node (builder, AC_NODE_FOLDER, index, start, slash - name);
      start = slash + 1 - name;
    }

  if (name[start] == '\0' && start > 0)
    builder->node_of[index] = builder->open[builder->depth - 1];
  else
    add_node (builder, AC_NODE_LUMP, index, start, strlen (name));
}

/* Where the map whose marker is at `index` ends, or 0 if there is none. */
static guint
find_map_end (AcList *list, guint index)
{
  const AcMapRef *map = ac_maps_at (list, index);

  return map != NULL && map->index == index
             ? ac_selection_at (map->selection, map->selection->len - 1) + 1
             : 0;
}

static void
add_wad_lumps (Builder *builder)
{
  AcList *list = builder->list;
  g_autofree guint *block_ends = ac_sections_match_markers (list);

  for (guint i = 0; i < list->length; i++)
    {
      const AcNode *around = NULL;
      AcNodeKind kind = block_ends[i] > 0 ? AC_NODE_BLOCK : AC_NODE_MAP;
      guint end = block_ends[i] > 0 ? block_ends[i] : find_map_end (list, i);

      while (builder->depth > 0 && node_at (builder, builder->open[builder->depth - 1])->end <= i)
        close_groups (builder, builder->depth - 1, i);
      if (builder->depth > 0)
        around = node_at (builder, builder->open[builder->depth - 1]);

      if (end == 0 || builder->depth == AC_TREE_MAX_DEPTH
          || (around != NULL && (around->kind == AC_NODE_MAP || end > around->end)))
        {
          kind = AC_NODE_LUMP;
          end = i + 1;
        }
      node_at (builder, add_node (builder, kind, i, 0, strlen (list->entries[i]->name)))->end = end;
    }
}

static Builder
start_building (AcList *list)
{
  return (Builder){ .list = list,
                    .nodes = g_array_sized_new (FALSE, FALSE, sizeof (AcNode), list->length),
                    .node_of = g_new (guint, list->length) };
}

static AcTree *
finish_building (Builder *builder)
{
  AcTree *tree = g_new (AcTree, 1);

  close_groups (builder, 0, builder->list->length);
  tree->length = builder->nodes->len;
  tree->nodes = (AcNode *) (gpointer) g_array_free (builder->nodes, FALSE);
  tree->node_of = builder->node_of;
  return tree;
}

static gpointer
make_tree (AcList *list)
{
  Builder builder = start_building (list);

  if (ac_list_has_folders (list))
    for (guint i = 0; i < list->length; i++)
      add_path (&builder, i);
  else
    add_wad_lumps (&builder);
  return finish_building (&builder);
}

static gpointer
make_flat_tree (AcList *list)
{
  Builder builder = start_building (list);

  for (guint i = 0; i < list->length; i++)
    if (ac_list_is_folder_entry (list, i))
      builder.node_of[i] = AC_NONE;
    else
      add_node (&builder, AC_NODE_LUMP, i, 0, strlen (list->entries[i]->name));
  return finish_building (&builder);
}

static void
free_tree (gpointer data)
{
  AcTree *tree = data;

  g_free (tree->nodes);
  g_free (tree->node_of);
  g_free (tree);
}

const AcTree *
ac_tree_get (AcList *list)
{
  return ac_list_get_memo (list, make_tree, free_tree);
}

const AcTree *
ac_tree_get_flat (AcList *list)
{
  return ac_list_get_memo (list, make_flat_tree, free_tree);
}

char *
ac_node_dup_folder (const AcNode *node, AcList *list)
{
  const char *name = list->entries[node->first]->name;

  if (node->kind == AC_NODE_FOLDER)
    return g_strndup (name, node->name_end + 1);
  return ac_list_has_folders (list) ? ac_name_dup_folder (name) : g_strdup ("");
}

static guint
climb (const AcTree *tree, guint node, guint levels)
{
  for (; levels > 0 && node != AC_NONE; levels--)
    node = tree->nodes[node].parent;
  return node;
}

static guint
follow_folder (const AcTree *from, AcList *from_list, const AcNode *folder, const AcTree *to,
               AcList *to_list)
{
  guint moved = AC_NONE;

  for (guint i = folder->first; i < folder->end; i++)
    {
      guint index = ac_list_find_id (to_list, from_list->entries[i]->id);
      guint node = index == AC_NONE ? AC_NONE : to->node_of[index];

      if (node == AC_NONE)
        continue;
      if (folder_holds (folder, from_list, to_list->entries[index]->name))
        return climb (to, node, to->nodes[node].depth - folder->depth);
      if (moved == AC_NONE)
        moved = climb (to, node, from->nodes[from->node_of[i]].depth - folder->depth);
    }

  /* Nothing is left under the old path, so the folder is wherever its entries went. */
  return moved != AC_NONE && to->nodes[moved].kind == AC_NODE_FOLDER ? moved : AC_NONE;
}

guint
ac_tree_follow (const AcTree *from, AcList *from_list, guint node, const AcTree *to,
                AcList *to_list)
{
  const AcNode *old = &from->nodes[node];
  guint index;

  if (from == to)
    return node;
  if (old->kind == AC_NODE_FOLDER)
    return follow_folder (from, from_list, old, to, to_list);

  index = ac_list_find_id (to_list, from_list->entries[old->first]->id);
  return index == AC_NONE ? AC_NONE : to->node_of[index];
}
