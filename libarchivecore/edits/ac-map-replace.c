#include "edits/ac-map-replace.h"

#include "index/ac-index.h"
#include "media/map/ac-map-fields.h"
#include "media/map/ac-map-uses.h"
#include "model/ac-name.h"

#include <glib/gi18n-lib.h>

static const struct
{
  const char *id;
  AcElementKind element;
  const char *key;
} kinds[] = {
  [AC_REPLACE_TEXTURE] = { "texture" },
  [AC_REPLACE_THING] = { "thing", AC_ELEMENT_THING, "type" },
  [AC_REPLACE_SPECIAL] = { "special", AC_ELEMENT_LINEDEF, "special" },
  [AC_REPLACE_SECTOR_SPECIAL] = { "sector-special", AC_ELEMENT_SECTOR, "special" },
};

/* One side of a replacement. */
typedef struct
{
  char name[AC_MAP_NAME_SIZE + 1]; /* in upper case, padded with zeroes */
  guint number;
} Value;

typedef struct
{
  const AcGame *game;
  AcReplaceKind kind;
  Value old;
  Value new;
  gboolean only_counts;
  guint *counts;
} Replacing;

/* The work on one map. */
typedef struct
{
  const Replacing *replacing;
  const AcMapData *data;
  GArray *changes;
  guint count;
} Search;

const char *
ac_replace_kind_get_id (AcReplaceKind kind)
{
  return kinds[kind].id;
}

static gboolean
is_texture_name (const char *typed, gboolean is_new)
{
  /* These would end a UDMF string, or make a path of it. */
  for (const char *c = typed; is_new && *c != '\0'; c++)
    if (!g_ascii_isgraph (*c) || strchr ("\"\\/", *c) != NULL)
      return FALSE;
  return typed[0] != '\0' && typed[0] != '-' && !(is_new && typed[0] == '#')
         && strlen (typed) <= AC_MAP_NAME_SIZE;
}

static gboolean
parse (AcReplaceKind kind, const char *typed, gboolean is_new, Value *value, GError **error)
{
  g_autofree char *shown = ac_name_to_display (typed);
  /* A special can be taken away. */
  guint least = is_new && kind != AC_REPLACE_THING ? 0 : 1;
  guint64 number = 0;

  if (kind == AC_REPLACE_TEXTURE && !is_texture_name (typed, is_new))
    return ac_fail (
        error, AC_ERROR_INVALID,
        _ ("“%s” cannot name a texture: use up to 8 letters, digits and signs such as “_”"), shown);
  if (kind != AC_REPLACE_TEXTURE
      && !g_ascii_string_to_unsigned (typed, 10, least, G_MAXUINT16, &number, NULL))
    return ac_fail (error, AC_ERROR_INVALID, _ ("“%s” is not a number from %u to %u"), shown, least,
                    G_MAXUINT16);

  *value = (Value){ .number = (guint) number };
  for (guint i = 0; i < AC_MAP_NAME_SIZE && typed[i] != '\0'; i++)
    value->name[i] = g_ascii_toupper (typed[i]);
  return TRUE;
}

gboolean
ac_map_replacement_check (const AcMapReplacement *self, GError **error)
{
  Value unused;

  return parse (self->kind, self->old, FALSE, &unused, error)
         && parse (self->kind, self->new, TRUE, &unused, error);
}

static void
replace_texture (AcElementKind kind, AcMapField field, const char *name, gpointer user_data)
{
  Search *self = user_data;
  const Replacing *replacing = self->replacing;
  AcMapChange change = { kind, field };

  if (memcmp (name, replacing->old.name, AC_MAP_NAME_SIZE) != 0
      || (field.length > AC_MAP_NAME_SIZE && !replacing->game->maps.cuts_names))
    return;
  memcpy (change.text, replacing->new.name, AC_MAP_NAME_SIZE);
  g_array_append_val (self->changes, change);
  self->count++;
}

static gboolean
replace_numbers (Search *self, GError **error)
{
  const Replacing *replacing = self->replacing;
  const AcMapData *data = self->data;
  AcElement element = { kinds[replacing->kind].element };
  guint mask = element.kind == AC_ELEMENT_THING && data->format == AC_MAP_DOOM
                       && replacing->game->maps.thing_mask != 0
                   ? replacing->game->maps.thing_mask
                   : G_MAXUINT;

  for (guint i = 0; i < data->records[element.kind]->len; i++)
    {
      guint stored = element.kind == AC_ELEMENT_THING     ? ac_map_thing_at (data, i)->type
                     : element.kind == AC_ELEMENT_LINEDEF ? ac_map_line_at (data, i)->special
                                                          : ac_map_sector_at (data, i)->special;

      if ((stored & mask) != replacing->old.number)
        continue;
      self->count++;
      element.number = i;
      if (!replacing->only_counts
          && (replacing->new.number > mask
              || !ac_map_data_change_number (data, element, kinds[replacing->kind].key,
                                             (stored & ~mask) | replacing->new.number,
                                             self->changes)))
        return ac_fail (error, AC_ERROR_INVALID, _ ("%u is too large for a map in %s format"),
                        replacing->new.number, ac_map_format_get_label (data->format));
    }
  return TRUE;
}

static AcList *
replace_in_map (AcList *map, guint position, gpointer user_data, GError **error)
{
  const Replacing *self = user_data;
  g_autoptr (AcMapData) data = ac_map_data_read (map, ac_maps_get_format (self->game, map), error);
  g_autoptr (GArray) changes = g_array_new (FALSE, FALSE, sizeof (AcMapChange));
  Search search = { self, data, changes };
  gboolean is_same = self->kind == AC_REPLACE_TEXTURE ? g_str_equal (self->old.name, self->new.name)
                                                      : self->old.number == self->new.number;

  if (data == NULL)
    return NULL;
  if (self->kind == AC_REPLACE_TEXTURE)
    ac_map_visit_textures (data, self->game->maps.text_specials, replace_texture, &search);
  else if (!replace_numbers (&search, error))
    return NULL;

  if (self->counts != NULL)
    self->counts[position] = search.count;
  if (self->only_counts || is_same || changes->len == 0)
    return ac_list_ref (map);
  return ac_map_data_rewrite (data, map, changes);
}

static AcList *
run (Replacing *self, AcList *list, GPtrArray *refs, const AcMapReplacement *replacement,
     GCancellable *cancellable, GError **error)
{
  self->kind = replacement->kind;
  for (guint i = 0; self->counts != NULL && i < refs->len; i++)
    self->counts[i] = 0;
  if (!parse (self->kind, replacement->old, FALSE, &self->old, error)
      || (!self->only_counts && !parse (self->kind, replacement->new, TRUE, &self->new, error)))
    return NULL;
  return ac_maps_rewrite (list, refs, replace_in_map, self, cancellable, error);
}

gboolean
ac_maps_count_places (const AcGame *game, AcList *list, GPtrArray *refs,
                      const AcMapReplacement *replacement, guint *counts, GCancellable *cancellable,
                      GError **error)
{
  g_autoptr (AcList) same = run (&(Replacing){ game, .only_counts = TRUE, .counts = counts }, list,
                                 refs, replacement, cancellable, error);

  return same != NULL;
}

AcList *
ac_maps_replace_uses (const AcGame *game, AcList *list, GPtrArray *refs,
                      const AcMapReplacement *replacement, guint *counts, GCancellable *cancellable,
                      GError **error)
{
  return run (&(Replacing){ game, .counts = counts }, list, refs, replacement, cancellable, error);
}

char *
ac_map_replacement_dup_warning (const AcMapReplacement *self, const AcGame *game, AcStack *stack)
{
  g_autoptr (AcIndex) index = NULL;
  g_autofree char *number = NULL;
  Value new = { 0 };

  if (game->indexing == NULL || self->kind > AC_REPLACE_THING
      || !parse (self->kind, self->new, TRUE, &new, NULL))
    return NULL;
  index = ac_index_new (game, stack);
  if (self->kind == AC_REPLACE_TEXTURE)
    return ac_index_knows (index, AC_NAME_TEXTURE, new.name) == AC_ANSWER_NO
               ? g_strdup_printf (_ ("No texture or flat is called %s"), new.name)
               : NULL;
  number = g_strdup_printf ("%u", new.number);
  return ac_index_knows (index, AC_NAME_THING, number) == AC_ANSWER_NO
             ? g_strdup_printf (_ ("No object has the thing type %s"), number)
             : NULL;
}
