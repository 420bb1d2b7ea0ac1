/* Each definition of a sprite replaces the ones before it whole, so only the last one counts. */
#include "edits/ac-pivots.h"

#include "document/ac-lumps.h"
#include "media/text/ac-sprtinfo.h"
#include "model/ac-blob.h"

#include <glib/gi18n-lib.h>

#define word_at(info, i) (&g_array_index ((info)->words, AcSprtinfoWord, (i)))
#define frame_at(info, i) (&g_array_index ((info)->frames, AcSprtinfoFrame, (i)))

/* A SPRTINFO lump, and the word that starts the sprite's definition there, or AC_NONE. */
typedef struct
{
  guint index;
  GBytes *text;
  AcSprtinfo *info;
  guint sprite;
} Source;

static void
source_clear (Source *source)
{
  g_clear_pointer (&source->text, g_bytes_unref);
  g_clear_pointer (&source->info, ac_sprtinfo_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Source, source_clear)

static gboolean
is_word (const AcSprtinfoWord *word, guint kind, const char *text)
{
  return word->kind == kind && g_ascii_strcasecmp (word->word.text, text) == 0;
}

static guint
find_definition (const AcPivots *self, const AcSprtinfo *info)
{
  for (guint i = info->frames->len; i-- > 0;)
    {
      const AcSprtinfoFrame *frame = frame_at (info, i);

      if (!is_word (word_at (info, frame->sprite),
                    self->skin != NULL ? AC_SPRTINFO_SPRITE2 : AC_SPRTINFO_SPRITE, self->sprite))
        continue;
      for (guint k = frame->sprite; k < frame->n_words; k++)
        if (self->skin == NULL || is_word (word_at (info, k), AC_SPRTINFO_SKIN, self->skin))
          return frame->sprite;
    }
  return AC_NONE;
}

/* The last lump that defines the sprite; else the last one called SPRTINFO; else none. */
static gboolean
find_source (const AcPivots *self, AcList *list, Source *source, GError **error)
{
  const AcCutName *names = ac_names (list)->names;

  *source = (Source){ AC_NONE, .sprite = AC_NONE };
  for (guint i = list->length; i-- > 0 && source->sprite == AC_NONE;)
    {
      gboolean is_main = g_str_equal (names[i].short_name, "SPRTINFO");
      Source found = { i };

      if (!is_main && !g_str_has_prefix (names[i].short_name, "SPR_"))
        continue;
      if ((found.text = ac_blob_read (list->entries[i]->blob, error)) == NULL)
        return ac_fail_at (error, list->entries[i]->name);
      found.info = ac_sprtinfo_read (found.text);
      found.sprite = find_definition (self, found.info);

      if (found.sprite == AC_NONE && (!is_main || source->index != AC_NONE))
        source_clear (&found);
      else
        {
          source_clear (source);
          *source = found;
        }
    }
  return TRUE;
}

static void
read_layer (AcPivots *self, AcList *list)
{
  g_auto (Source) source = { 0 };

  self->is_set = find_source (self, list, &source, NULL) && source.sprite != AC_NONE;
  for (guint i = 0; self->is_set && i < source.info->frames->len; i++)
    {
      const AcSprtinfoFrame *frame = frame_at (source.info, i);

      if (frame->sprite == source.sprite && ac_frame_number (frame->frame) < AC_SHORT_FRAMES)
        self->frames[ac_frame_number (frame->frame)] =
            (AcPivot){ frame->pivot[0], frame->pivot[1] };
    }
}

static char *
dup_skin_name (AcList *list, guint marker)
{
  g_auto (GStrv) names = ac_sprite_dup_skin_names (list);

  for (guint i = 0; names[i] != NULL; i++)
    if (ac_skin_at (ac_layout (list), i)->marker == marker)
      return g_ascii_strdown (names[i], -1);
  return NULL;
}

AcPivots *
ac_pivots_read (const AcGame *game, AcStack *stack, AcList *list, const AcSprite *sprite)
{
  guint n_layers;
  AcList *const *layers = ac_stack_get_layers (stack, &n_layers);
  AcPivots *self;

  /* A super form has pivots of its own, which only Lua can set. */
  if (!game->sprites.has_pivots || sprite->is_super)
    return NULL;

  self = g_new0 (AcPivots, 1);
  self->sprite = g_strdup (sprite->name);
  self->skin = sprite->kind == AC_SET_SKIN ? dup_skin_name (list, sprite->marker) : NULL;
  while (n_layers > 0 && !self->is_set)
    read_layer (self, layers[--n_layers]);
  return self;
}

AcPivots *
ac_pivots_copy (const AcPivots *self)
{
  AcPivots *copy = g_memdup2 (self, sizeof *self);

  copy->sprite = g_strdup (self->sprite);
  copy->skin = g_strdup (self->skin);
  return copy;
}

void
ac_pivots_free (AcPivots *self)
{
  g_free (self->sprite);
  g_free (self->skin);
  g_free (self);
}

AcPivot
ac_pivot_get_default (const AcPicture *picture)
{
  return (AcPivot){ (gint16) picture->offsets.left, (int) picture->height / 2 };
}

/* Writing */

static void
append_frame (GString *out, const AcPivots *self, guint frame)
{
  g_string_append_printf (out, "\tFrame %c\n\t{\n\t\tXPivot %d\n\t\tYPivot %d\n\t}\n",
                          ac_frame_char (frame), self->frames[frame].x, self->frames[frame].y);
}

/* `lines` get the text's line ends, and start a line of their own. */
static void
insert_lines (GString *text, gsize at, GString *lines)
{
  if (at > 0 && text->str[at - 1] != '\n')
    g_string_prepend_c (lines, '\n');
  if (strstr (text->str, "\r\n") != NULL)
    g_string_replace (lines, "\n", "\r\n", 0);
  g_string_insert (text, (gssize) at, lines->str);
}

static void
set_numbers (GString *text, const AcSprtinfoFrame *frame, AcPivot pivot)
{
  /* The later place goes first, so that the earlier one stays where it is. */
  gsize places[2];

  for (guint axis = 0; axis < 2; axis++)
    places[axis] = frame->spans[axis].end > 0 ? frame->spans[axis].start : frame->end;
  for (guint i = 0; i < 2; i++)
    {
      guint axis = (places[1] >= places[0]) != i;
      AcSpan span = frame->spans[axis];
      g_autofree char *number = g_strdup_printf ("%d", axis == 0 ? pivot.x : pivot.y);
      g_autofree char *pair = g_strdup_printf (" %cPivot %s ", 'X' + axis, number);

      g_string_erase (text, (gssize) places[axis], (gssize) (span.end - span.start));
      g_string_insert (text, (gssize) places[axis], span.end > 0 ? number : pair);
    }
}

static void
change_definition (GString *text, const Source *source, const AcPivots *self, guint frame)
{
  g_autoptr (GString) lines = g_string_new (NULL);
  const AcSprtinfoFrame *last = NULL;

  for (guint i = 0; i < source->info->frames->len; i++)
    if (frame_at (source->info, i)->sprite == source->sprite
        && frame_at (source->info, i)->frame == ac_frame_char (frame))
      last = frame_at (source->info, i);

  append_frame (lines, self, frame);
  if (last != NULL && last->end > 0)
    set_numbers (text, last, self->frames[frame]);
  else
    insert_lines (text, word_at (source->info, source->sprite)->end, lines);
}

static void
add_definition (GString *text, const AcPivots *self, guint n_frames)
{
  g_autoptr (GString) lines = g_string_new (text->len > 0 ? "\n" : NULL);

  if (self->skin != NULL)
    g_string_append_printf (lines, "Sprite2 %s\n{\n\tSkin %s\n", self->sprite, self->skin);
  else
    g_string_append_printf (lines, "Sprite %s\n{\n", self->sprite);
  for (guint frame = 0; frame < MIN (n_frames, AC_SHORT_FRAMES); frame++)
    append_frame (lines, self, frame);
  g_string_append (lines, "}\n");
  insert_lines (text, text->len, lines);
}

/* An odd name, or a comment that is never closed, could make the game read something else. */
static gboolean
check_result (const AcPivots *self, guint frame, AcList *list, GError **error)
{
  AcPivots stored = { self->sprite, self->skin };

  read_layer (&stored, list);
  return (stored.is_set
          && memcmp (&stored.frames[frame], &self->frames[frame], sizeof (AcPivot)) == 0)
         || ac_fail (error, AC_ERROR_INVALID,
                     _ ("The game would not read this pivot from SPRTINFO: set it in the text"));
}

AcList *
ac_pivots_write (const AcPivots *self, guint frame, guint n_frames, AcList *list, GError **error)
{
  g_autoptr (GPtrArray) entries = g_ptr_array_new_with_free_func ((GDestroyNotify) ac_entry_unref);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (AcBlob) blob = NULL;
  g_autoptr (AcList) result = NULL;
  g_auto (Source) source = { 0 };

  g_return_val_if_fail (frame < AC_SHORT_FRAMES, NULL);

  if (!find_source (self, list, &source, error))
    return NULL;
  if (source.info != NULL && source.info->error.message != NULL)
    {
      ac_fail (error, AC_ERROR_CORRUPT, _ ("Mend line %u first. %s"), source.info->error.span.line,
               source.info->error.message);
      ac_fail_at (error, list->entries[source.index]->name);
      return NULL;
    }

  if (source.text != NULL)
    g_string_append_len (text, g_bytes_get_data (source.text, NULL),
                         (gssize) g_bytes_get_size (source.text));
  if (source.info != NULL && source.sprite != AC_NONE)
    change_definition (text, &source, self, frame);
  else
    add_definition (text, self, n_frames);

  blob = ac_blob_new_copy (text->str, text->len);
  g_ptr_array_add (entries, ac_entry_new ("SPRTINFO", blob));
  result = source.index != AC_NONE ? ac_list_with_blob (list, source.index, blob)
                                   : ac_lumps_insert (list, entries, 0, error);
  return result != NULL && check_result (self, frame, result, error) ? g_steal_pointer (&result)
                                                                     : NULL;
}
