/* A patience diff: lines that occur once on each side anchor the comparison. */
#include "store/ac-line-diff.h"

#include "hooks/ac-convert.h"
#include "model/ac-name.h"
#include "model/ac-splice.h"

#define CONTEXT 3
/* Below this many levels, what is left is shown as replaced whole. */
#define DEEPEST 12

typedef struct
{
  const char *start;
  gsize length; /* with its line end */
  guint hash;
} Line;

typedef struct
{
  GArray *old;
  GArray *new;
  GArray *splices;
} Diff;

#define line_at(lines, i) (&g_array_index (lines, Line, i))

static guint
line_hash (gconstpointer line)
{
  return ((const Line *) line)->hash;
}

static gboolean
line_equal (gconstpointer a, gconstpointer b)
{
  const Line *left = a, *right = b;

  return left->length == right->length && memcmp (left->start, right->start, left->length) == 0;
}

static GArray *
split_lines (GBytes *text)
{
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (Line));
  gsize size;
  const char *data = g_bytes_get_data (text, &size);

  for (gsize at = 0; at < size;)
    {
      Line line = { data + at };

      do
        line.hash = line.hash * 33 + (guchar) data[at];
      while (data[at++] != '\n' && at < size);
      line.length = data + at - line.start;
      g_array_append_val (lines, line);
    }
  return lines;
}

/* Each line's index + 1, or AC_NONE if it is repeated. */
static GHashTable *
index_lines (GArray *lines, guint first, guint count)
{
  GHashTable *indices = g_hash_table_new (line_hash, line_equal);

  for (guint i = first; i < first + count; i++)
    if (!g_hash_table_insert (indices, line_at (lines, i), GUINT_TO_POINTER (i + 1)))
      g_hash_table_insert (indices, line_at (lines, i), GUINT_TO_POINTER (AC_NONE));
  return indices;
}

static guint *
find_anchors (const Diff *self, const AcSplice *part)
{
  g_autoptr (GHashTable) in_old = index_lines (self->old, part->old_position, part->removed);
  g_autoptr (GHashTable) in_new = index_lines (self->new, part->new_position, part->added);
  guint *origins = g_new (guint, part->added);

  for (guint i = 0; i < part->added; i++)
    {
      const Line *line = line_at (self->new, part->new_position + i);
      guint old = GPOINTER_TO_UINT (g_hash_table_lookup (in_old, line));

      origins[i] =
          old != AC_NONE && GPOINTER_TO_UINT (g_hash_table_lookup (in_new, line)) != AC_NONE
              ? old - 1
              : AC_NONE;
    }
  return origins;
}

static void
trim (const Diff *self, AcSplice *part)
{
  while (part->removed > 0 && part->added > 0
         && line_equal (line_at (self->old, part->old_position),
                        line_at (self->new, part->new_position)))
    *part = (AcSplice){ part->old_position + 1, part->removed - 1, part->new_position + 1,
                        part->added - 1 };
  while (part->removed > 0 && part->added > 0
         && line_equal (line_at (self->old, part->old_position + part->removed - 1),
                        line_at (self->new, part->new_position + part->added - 1)))
    {
      part->removed--;
      part->added--;
    }
}

static void
compare (Diff *self, AcSplice part, guint depth)
{
  g_autofree guint *origins = NULL;
  g_autofree gboolean *kept = NULL;
  guint old, new;

  trim (self, &part);
  if (part.removed == 0 || part.added == 0 || depth == DEEPEST)
    {
      if (part.removed > 0 || part.added > 0)
        g_array_append_val (self->splices, part);
      return;
    }

  origins = find_anchors (self, &part);
  kept = g_new (gboolean, part.added);
  ac_mark_unmoved (origins, part.added, kept);
  old = part.old_position;
  new = part.new_position;
  for (guint i = 0; i < part.added; i++)
    if (kept[i])
      {
        compare (self, (AcSplice){ old, origins[i] - old, new, part.new_position + i - new },
                 depth + 1);
        old = origins[i] + 1;
        new = part.new_position + i + 1;
      }
  compare (self,
           (AcSplice){ old, part.old_position + part.removed - old, new,
                       part.new_position + part.added - new },
           new == part.new_position ? DEEPEST : depth + 1);
}

static void
append_lines (GString *out, char sign, GArray *lines, guint first, guint end)
{
  for (guint i = first; i < end; i++)
    {
      g_string_append_len (g_string_append_c (out, sign), line_at (lines, i)->start,
                           (gssize) line_at (lines, i)->length);
      if (out->str[out->len - 1] != '\n')
        g_string_append (out, "\n\\ No newline at end of file\n");
    }
}

static void
append_hunk (GString *out, const Diff *self, const AcSplice *first, const AcSplice *last)
{
  guint before = MIN (first->old_position, CONTEXT), at = first->old_position - before;
  guint after = MIN (self->old->len - last->old_position - last->removed, CONTEXT);
  guint old_count = last->old_position + last->removed + after - at;
  guint new_count = last->new_position + last->added + after - first->new_position + before;

  g_string_append_printf (out, "@@ -%u,%u +%u,%u @@\n", at + (old_count > 0), old_count,
                          first->new_position - before + (new_count > 0), new_count);
  for (const AcSplice *splice = first; splice <= last; splice++)
    {
      append_lines (out, ' ', self->old, at, splice->old_position);
      at = splice->old_position + splice->removed;
      append_lines (out, '-', self->old, splice->old_position, at);
      append_lines (out, '+', self->new, splice->new_position,
                    splice->new_position + splice->added);
    }
  append_lines (out, ' ', self->old, at, at + after);
}

GString *
ac_line_diff (GBytes *old, GBytes *new)
{
  g_autoptr (GArray) old_lines = split_lines (old);
  g_autoptr (GArray) new_lines = split_lines (new);
  g_autoptr (GArray) splices = g_array_new (FALSE, FALSE, sizeof (AcSplice));
  Diff self = { old_lines, new_lines, splices };
  GString *out = g_string_new (NULL);

  compare (&self, (AcSplice){ 0, old_lines->len, 0, new_lines->len }, 0);
  for (guint first = 0, last = 0; last < splices->len; last++)
    {
      const AcSplice *splice = &g_array_index (splices, AcSplice, last);

      if (last + 1 < splices->len
          && splice[1].old_position - splice->old_position - splice->removed <= 2 * CONTEXT)
        continue;
      append_hunk (out, &self, &g_array_index (splices, AcSplice, first), splice);
      first = last + 1;
    }
  return out;
}

static GBytes *
read_text (AcBlob *blob)
{
  AcKind kind = blob != NULL ? ac_blob_get_type (blob)->kind : AC_KIND_MARKER;

  if (kind == AC_KIND_MARKER)
    return g_bytes_new (NULL, 0);
  return kind == AC_KIND_TEXT ? ac_blob_read (blob, NULL) : NULL;
}

GString *
ac_line_diff_blobs (AcBlob *old, AcBlob *new)
{
  g_autoptr (GBytes) old_text = read_text (old);
  g_autoptr (GBytes) new_text = read_text (new);
  g_autoptr (GString) diff =
      old_text != NULL && new_text != NULL ? ac_line_diff (old_text, new_text) : NULL;
  GString *shown = diff != NULL ? g_string_new (NULL) : NULL;

  for (gsize at = 0; diff != NULL && at < diff->len;)
    {
      gsize length = (char *) memchr (diff->str + at, '\n', diff->len - at) - (diff->str + at);
      g_autofree char *line =
          g_strndup (diff->str + at, length - (diff->str[at + length - 1] == '\r'));
      g_autofree char *safe = ac_name_to_display (line);
      g_autoptr (GString) tabbed = g_string_new (safe);

      g_string_replace (tabbed, "␉", "\t", 0);
      g_string_append_printf (shown, "%s\n", tabbed->str);
      at += length + 1;
    }
  return shown;
}
