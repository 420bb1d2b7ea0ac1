#include "profiles/srb2/ac-word-finder.h"

/* A trie. The first 256 nodes are those for a word's first byte, so 0 can stand for "none". */
typedef struct
{
  guint child;
  guint sibling;
  GSList *values;
  guchar byte;
} Node;

struct AcWordFinder
{
  GArray *nodes;
};

#define NODE(self, i) (&g_array_index ((self)->nodes, Node, (i)))

AcWordFinder *
ac_word_finder_new (void)
{
  AcWordFinder *self = g_new (AcWordFinder, 1);

  self->nodes = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (Node)), 256);
  return self;
}

void
ac_word_finder_free (AcWordFinder *self)
{
  for (guint i = 0; i < self->nodes->len; i++)
    g_slist_free (NODE (self, i)->values);
  g_array_unref (self->nodes);
  g_free (self);
}

static guchar
fold (char c)
{
  return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static guint
find_child (AcWordFinder *self, guint parent, guchar byte)
{
  guint child = NODE (self, parent)->child;

  while (child != 0 && NODE (self, child)->byte != byte)
    child = NODE (self, child)->sibling;
  return child;
}

void
ac_word_finder_add (AcWordFinder *self, const char *word, gsize length, guint value)
{
  guint node = length > 0 ? fold (word[0]) : 0;

  for (gsize i = 1; i < length; i++)
    {
      guint child = find_child (self, node, fold (word[i]));

      if (child == 0)
        {
          Node added = { .sibling = NODE (self, node)->child, .byte = fold (word[i]) };

          child = NODE (self, node)->child = self->nodes->len;
          g_array_append_val (self->nodes, added);
        }
      node = child;
    }
  NODE (self, node)->values = g_slist_prepend (NODE (self, node)->values, GUINT_TO_POINTER (value));
}

void
ac_word_finder_search (AcWordFinder *self, const char *text, GArray *found)
{
  for (; *text != '\0'; text++)
    {
      const char *next = text + 1;

      for (guint node = fold (*text); node != 0; node = find_child (self, node, fold (*next++)))
        for (GSList **values = &NODE (self, node)->values; *values != NULL;
             *values = g_slist_delete_link (*values, *values))
          {
            guint value = GPOINTER_TO_UINT ((*values)->data);

            g_array_append_val (found, value);
          }
    }
}
