/* Level headers, without which SRB2 lists and starts a map nowhere. */
#include "profiles/srb2/ac-srb2-headers.h"

#include "edits/ac-place.h"
#include "model/ac-name.h"
#include "profiles/srb2/ac-srb2-scripts.h"
#include "profiles/srb2/ac-srb2.h"

/* What one archive's SOC says. */
typedef struct
{
  AcSrb2Header headers[AC_MAPS_LAST_NUMBER + 1];
  gboolean clears; /* the headers of the files before it */
  GPtrArray *main_blocks;
} Levels;

static void
add_block (Levels *self, AcList *list, guint index, const AcSocBlock *block)
{
  if (block->kind == AC_SOC_MAIN_CFG)
    g_ptr_array_add (self->main_blocks, (gpointer) block);
  else if (ac_soc_block_get_level (block) != 0)
    self->headers[ac_soc_block_get_level (block)] = (AcSrb2Header){ block, list, 0, index };
  else if (block->kind == AC_SOC_CLEAR && !block->needs_game_data
           && (g_str_equal (block->argument, "LEVELS") || g_str_equal (block->argument, "ALL")))
    {
      memset (self->headers, 0, sizeof self->headers);
      self->clears = TRUE;
    }
}

static gpointer
levels_new (AcList *list)
{
  const AcScripts *scripts = ac_srb2_scripts (list);
  Levels *self = g_new0 (Levels, 1);

  self->main_blocks = g_ptr_array_new ();
  for (guint i = scripts->first_soc; i < scripts->live->len; i++)
    {
      const AcScript *script = ac_script_at (scripts, i);

      for (guint b = 0; script->soc != NULL && b < script->soc->blocks->len; b++)
        add_block (self, list, script->index, &g_array_index (script->soc->blocks, AcSocBlock, b));
    }
  return self;
}

static void
levels_free (gpointer self)
{
  g_ptr_array_unref (((Levels *) self)->main_blocks);
  g_free (self);
}

static const Levels *
get_levels (AcList *list)
{
  return ac_list_get_memo (list, levels_new, levels_free);
}

AcSrb2Header
ac_srb2_find_header (AcStack *stack, guint number)
{
  guint layer = 0;
  AcList *const *layers = stack != NULL ? ac_stack_get_layers (stack, &layer) : NULL;

  while (layer-- > 0)
    {
      AcSrb2Header header = get_levels (layers[layer])->headers[number];

      header.layer = layer;
      if (header.block != NULL || get_levels (layers[layer])->clears)
        return header;
    }
  return (AcSrb2Header){ NULL };
}

const char *
ac_srb2_find_main_setting (AcStack *stack, const char *key)
{
  guint layer = 0;
  AcList *const *layers = stack != NULL ? ac_stack_get_layers (stack, &layer) : NULL;
  const char *value = NULL;

  while (value == NULL && layer-- > 0)
    {
      GPtrArray *blocks = get_levels (layers[layer])->main_blocks;

      for (guint i = blocks->len; value == NULL && i-- > 0;)
        value = ac_soc_block_get (blocks->pdata[i], key);
    }
  return value;
}

/* Comments and all: the game keeps even a space at the end of a line as part of the value. */
char *
ac_srb2_dup_header_text (const AcSocBlock *block, GBytes *bytes)
{
  gsize size;
  const char *text = ac_text_get_data (bytes, &size);
  const char *at = memchr (text + block->span.start, '\n', size - block->span.start);
  const char *last =
      block->n_fields > 0 ? text + block->fields[block->n_fields - 1].span.start : NULL;
  GString *lines = g_string_new (NULL);

  while (last != NULL && at != NULL && ++at <= last)
    {
      const char *end = memchr (at, '\n', text + size - at);
      g_autofree char *line = g_strndup (at, (end != NULL ? end : text + size) - at);

      g_string_append_printf (lines, "%.*s\n", (int) strcspn (line, "\r"), line);
      at = end;
    }
  return g_string_free (lines, FALSE);
}

GHashTable *
ac_srb2_read_headers (AcList *list)
{
  GHashTable *headers = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GBytes) text = NULL;
  guint text_index = AC_NONE;

  for (guint number = 1; number <= AC_MAPS_LAST_NUMBER; number++)
    {
      const AcSrb2Header *header = &get_levels (list)->headers[number];

      if (header->block != NULL && header->index != text_index)
        {
          g_clear_pointer (&text, g_bytes_unref);
          text = ac_blob_read_unchecked (list->entries[text_index = header->index]->blob, NULL);
        }
      if (header->block != NULL && text != NULL)
        g_hash_table_insert (headers, GUINT_TO_POINTER (number),
                             ac_srb2_dup_header_text (header->block, text));
    }
  return headers;
}

AcEntry *
ac_srb2_make_header_lump (const AcGame *game, AcList *list, const char *code, const char *text)
{
  g_autoptr (AcBlob) blob = ac_blob_new_copy (text, strlen (text));
  g_autofree char *name =
      g_strconcat (ac_list_has_folders (list) && !game->maps.found_anywhere ? "MAP" : "SOC_", code,
                   ".soc", NULL);

  return ac_entry_new (name, blob);
}

/* The lump with `added` after its text. The last header wins, and the old one is there to go back
 * to. */
static gboolean
append_text (AcEdit *edit, AcList *list, guint index, const GString *added, GError **error)
{
  g_autoptr (GBytes) old = ac_blob_read (list->entries[index]->blob, error);
  g_autoptr (GString) text = NULL;
  g_autoptr (AcBlob) blob = NULL;

  if (old == NULL)
    return ac_fail_at (error, list->entries[index]->name);
  text = g_string_new_len (g_bytes_get_data (old, NULL), (gssize) g_bytes_get_size (old));
  if (text->len > 0 && text->str[text->len - 1] != '\n')
    g_string_append_c (text, '\n');
  g_string_append (text, added->str);
  blob = ac_blob_new_copy (text->str, text->len);
  ac_edit_set_blob (edit, index, blob);
  return TRUE;
}

static void
free_text (gpointer text)
{
  g_string_free (text, TRUE);
}

static AcList *
append_texts (AcList *list, GHashTable *texts, GError **error)
{
  g_autoptr (AcEdit) edit = ac_edit_new (list);
  gpointer index, text;
  GHashTableIter iter;

  g_hash_table_iter_init (&iter, texts);
  while (g_hash_table_iter_next (&iter, &index, &text))
    if (!append_text (edit, list, GPOINTER_TO_UINT (index), text, error))
      return NULL;
  return g_hash_table_size (texts) > 0 ? ac_edit_finish (edit) : ac_list_ref (list);
}

static void
queue_text (GHashTable *texts, guint index, const char *text)
{
  if (!g_hash_table_contains (texts, GUINT_TO_POINTER (index)))
    g_hash_table_insert (texts, GUINT_TO_POINTER (index), g_string_new (NULL));
  g_string_append_printf (g_hash_table_lookup (texts, GUINT_TO_POINTER (index)), "\n%s", text);
}

AcList *
ac_srb2_add_headers (AcMapMove *move, AcList *list, GError **error)
{
  const AcMoveOptions *options = move->options;
  const AcGame *game = options->game;
  g_autoptr (GPtrArray) files = ac_entries_new ();
  g_autoptr (GHashTable) texts = g_hash_table_new_full (NULL, NULL, NULL, free_text);
  g_autoptr (GHashTable) present = NULL;
  g_autoptr (AcList) edited = NULL;

  present = ac_srb2_read_headers (list);
  for (guint i = 0; i < move->maps->len; i++)
    {
      const char *own = ((AcList *) move->maps->pdata[i])->entries[0]->name;
      guint number = ac_maps_parse_number (options->name != NULL ? options->name : own);
      const char *fields =
          g_hash_table_lookup (move->headers, GUINT_TO_POINTER (ac_map_number (own)));
      const char *there = g_hash_table_lookup (present, GUINT_TO_POINTER (number));
      g_autofree char *text = NULL;
      char map[9];

      if (number == 0
          || (fields != NULL ? g_strcmp0 (fields, there) == 0
                             : !options->with_header || there != NULL
                                   || ac_srb2_find_header (options->base, number).block != NULL))
        continue;

      ac_map_number_to_name (number, map);
      ac_map_move_tell (move, AC_MOVE_BROUGHT, AC_NAME_HEADER, map, NULL);
      text = fields != NULL ? g_strdup_printf ("Level %s\n%s", map + strlen ("MAP"), fields)
                            : g_strdup_printf ("Level %s\nLevelName = %s\nTypeOfLevel = %s\n",
                                               map + strlen ("MAP"), map, game->maps.level_type);
      if (there != NULL)
        queue_text (texts, get_levels (list)->headers[number].index, text);
      else
        g_ptr_array_add (files, ac_srb2_make_header_lump (game, list, map + strlen ("MAP"), text));
    }

  edited = append_texts (list, texts, error);
  if (edited == NULL || files->len == 0)
    return g_steal_pointer (&edited);
  return ac_game_import (game, edited, files, NULL, AC_EXISTING_KEEP_BOTH, error);
}

/* The game draws bytes from 0x80 up as changes of colour. */
static char *
dup_title (const AcSocBlock *level)
{
  const char *name = ac_soc_block_get (level, "LevelName");
  const char *act = ac_soc_block_get (level, "Act");
  const char *no_zone = ac_soc_block_get (level, "NoZone");
  const char *zone = ac_soc_block_get (level, "ZoneTitle");
  g_autofree char *whole =
      g_strjoin (" ", name, zone != NULL && zone[0] != '\0' ? zone : NULL, NULL);
  GString *title = g_string_new (NULL);

  for (const char *c = whole; *c != '\0'; c++)
    if (g_ascii_isprint (*c))
      g_string_append_c (title, *c);
  if (g_str_equal (whole, name)
      && (no_zone == NULL || no_zone[0] == '\0' || strchr ("TtYy123456789", no_zone[0]) == NULL))
    g_string_append (title, " Zone");
  if (act != NULL && g_ascii_strtoull (act, NULL, 10) > 0)
    g_string_append_printf (title, " %u", (guint) g_ascii_strtoull (act, NULL, 10));
  return g_string_free (title, FALSE);
}

/* Map number -> title. */
static gpointer
read_titles (AcList *list)
{
  GHashTable *titles = g_hash_table_new_full (NULL, NULL, NULL, g_free);

  for (guint i = 0; i < list->length; i++)
    {
      const AcSoc *soc = ac_sections_get (list, i) == AC_SECTION_SOC
                             ? ac_reader_get (&ac_soc_reader, list->entries[i]->blob, NULL)
                             : NULL;

      for (guint b = 0; soc != NULL && b < soc->blocks->len; b++)
        {
          const AcSocBlock *block = &g_array_index (soc->blocks, AcSocBlock, b);

          if (ac_soc_block_get_level (block) != 0 && ac_soc_block_get (block, "LevelName") != NULL)
            g_hash_table_insert (titles, GUINT_TO_POINTER (ac_soc_block_get_level (block)),
                                 dup_title (block));
        }
    }
  return titles;
}

char *
ac_srb2_dup_title (AcList *list, guint number)
{
  return g_strdup (g_hash_table_lookup (
      ac_list_get_memo (list, read_titles, (GDestroyNotify) g_hash_table_unref),
      GUINT_TO_POINTER (number)));
}
