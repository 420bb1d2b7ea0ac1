/* Giving a map another number, with what belongs to it. */
#include "formats/ac-formats.h"
#include "games/ac-maps.h"
#include "games/ac-sections.h"
#include "games/srb2/ac-srb2-names.h"
#include "hooks/ac-hooks.h"
#include "media/text/ac-soc.h"
#include "model/ac-edit.h"
#include "model/ac-name.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  AcList *list;
  AcEdit *edit;
  const char *old_name;
  const char *new_name;
  guint old_number; /* 0 for a name that SRB2 has no number for */
  guint new_number;
  GPtrArray *notes;
} Renumbering;

/* `line` may be 0. */
static void G_GNUC_PRINTF (4, 5)
    note (Renumbering *self, guint index, guint line, const char *format, ...)
{
  g_autofree char *name = ac_name_to_display (self->list->entries[index]->name);
  g_autofree char *text = NULL;
  va_list args;

  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);
  g_ptr_array_add (self->notes, line > 0 ? g_strdup_printf ("%s:%u: %s", name, line, text)
                                         : g_strdup_printf ("%s: %s", name, text));
}

/* Keeps the entry's folder and extension. */
static void
rename_entry (AcEdit *edit, AcList *list, guint index, const char *short_name)
{
  const char *old = list->entries[index]->name;
  const AcSrb2Name *cut = &ac_srb2_names (list)->names[index];
  g_autofree char *name = g_strdup_printf ("%.*s%s%s", cut->long_start, old, short_name,
                                           old + cut->long_start + cut->long_length);

  ac_edit_rename (edit, index, name);
}

static void
rename_markers (AcEdit *edit, AcList *list, GArray *selection, const char *name)
{
  g_autoptr (AcList) before = ac_map_new (list, selection);
  g_autoptr (AcList) after = ac_map_rename (before, name);

  if (ac_map_is_lump_name (before->entries[0]->name))
    return;
  for (guint i = 0; i < selection->len; i++)
    if (!g_str_equal (before->entries[i]->name, after->entries[i]->name))
      rename_entry (edit, list, ac_selection_at (selection, i), after->entries[i]->name);
}

/* The game ignores the marker inside, but map editors show it. */
static void
rename_nested (Renumbering *self, guint index)
{
  g_autoptr (AcList) wad = ac_list_open_nested (self->list, index, NULL);
  g_autoptr (GArray) selection =
      wad != NULL && wad->format == &ac_format_wad ? ac_map_select_first (wad) : NULL;
  g_autoptr (AcEdit) edit = NULL;
  g_autoptr (AcList) renamed = NULL;
  g_autoptr (AcBlob) blob = NULL;

  rename_entry (self->edit, self->list, index, self->new_name);
  if (selection == NULL || selection->len == 0)
    return;

  edit = ac_edit_new (wad);
  rename_markers (edit, wad, selection, self->new_name);
  renamed = ac_edit_finish (edit);
  blob = ac_map_write (renamed, NULL);
  if (blob != NULL)
    ac_edit_set_blob (self->edit, index, blob);
}

/* The level-select pictures, and Kart's minimap and Encore palette. */
static void
move_pictures (Renumbering *self)
{
  for (const char *suffix = "PWRE"; *suffix != '\0'; suffix++)
    {
      g_autofree char *old = g_strdup_printf ("%s%c", self->old_name, *suffix);
      g_autofree char *new = g_strdup_printf ("%s%c", self->new_name, *suffix);
      gboolean is_taken = ac_srb2_find_short (self->list, new, 0) != AC_NONE;

      for (guint i = ac_srb2_find_short (self->list, old, 0); i != AC_NONE;
           i = ac_srb2_find_short (self->list, old, i + 1))
        {
          note (self, i, 0,
                is_taken ? _ ("keeps its name, since there is a %s already") : _ ("becomes %s"),
                new);
          if (!is_taken)
            rename_entry (self->edit, self->list, i, new);
        }
    }
}

static void
note_default_music (Renumbering *self)
{
  for (const char *kind = "OD"; *kind != '\0'; kind++)
    {
      g_autofree char *name = g_strdup_printf ("%c_%sM", *kind, self->old_name);
      guint index = ac_srb2_find_short (self->list, name, 0);

      if (index != AC_NONE)
        note (self, index, 0,
              _ ("is the default music of %s; to keep it, the header needs “Music = %sM”"),
              self->old_name, self->old_name);
    }
}

static gboolean
names_a_map (const AcSocBlock *block, const AcSocField *field, guint number)
{
  static const char *const keys[] = { "NEXTLEVEL",
                                      "MARATHONNEXT",
                                      "MAPNUM",
                                      "SPSTAGE_START",
                                      "SPMARATHON_START",
                                      "SSTAGE_START",
                                      "SMPSTAGE_START",
                                      "TITLEMAP",
                                      "BOOTMAP",
                                      "TUTORIALMAP",
                                      NULL };
  const char *type = block->kind == AC_SOC_UNLOCKABLE ? ac_soc_block_get (block, "Type") : NULL;
  g_auto (GStrv) words = NULL;

  if (g_strv_contains (keys, field->key)
      || (g_str_equal (field->key, "VAR") && type != NULL
          && g_ascii_strcasecmp (type, "Warp") == 0))
    return ac_maps_parse_number (field->value) == number;
  if (block->kind != AC_SOC_CONDITION_SET
      || !(ac_name_has_prefix (field->value, "Map") || ac_name_has_prefix (field->value, "Nights")))
    return FALSE;
  words = g_strsplit (field->value, " ", 3);
  return words[1] != NULL && ac_maps_parse_number (words[1]) == number;
}

static void
note_soc_fields (Renumbering *self, guint index, const AcSocBlock *block)
{
  guint level = ac_soc_block_get_level (block);

  for (guint i = 0; i < block->n_fields; i++)
    if (names_a_map (block, &block->fields[i], self->old_number))
      {
        g_autofree char *key = ac_name_to_display (block->fields[i].key);

        note (self, index, block->fields[i].span.line, _ ("%s still names %s"), key,
              self->old_name);
      }
  if (level != 0 && level + 1 == self->old_number && ac_soc_block_get (block, "NextLevel") == NULL)
    note (self, index, block->span.line, _ ("this level has no NextLevel, so it still leads to %s"),
          self->old_name);
}

/* Copies the text up to the end of the header's number, with the new number for the old. */
static void
rewrite_header (Renumbering *self, GString *rewritten, const char *text, gsize *copied,
                const AcSocBlock *block)
{
  gsize start = block->span.start, end;

  while (start < block->span.end && g_ascii_isspace (text[start]))
    start++;
  while (start < block->span.end && !g_ascii_isspace (text[start]))
    start++;
  while (start < block->span.end && g_ascii_isspace (text[start]))
    start++;
  for (end = start; end < block->span.end && g_ascii_isalnum (text[end]);)
    end++;

  g_string_append_len (rewritten, text + *copied, (gssize) (start - *copied));
  if (self->new_number < 100)
    g_string_append_printf (rewritten, "%u", self->new_number);
  else
    g_string_append (rewritten, self->new_name + strlen ("MAP"));
  *copied = end;
}

static void
update_soc (Renumbering *self, guint index, GBytes *bytes, gboolean may_move)
{
  g_autoptr (AcSoc) soc = ac_soc_read (bytes);
  g_autoptr (GString) rewritten = g_string_new (NULL);
  g_autoptr (AcBlob) blob = NULL;
  gsize size, copied = 0;
  const char *text = g_bytes_get_data (bytes, &size);

  for (guint i = 0; i < soc->blocks->len; i++)
    {
      const AcSocBlock *block = &g_array_index (soc->blocks, AcSocBlock, i);

      if (ac_soc_block_get_level (block) == self->old_number)
        {
          note (self, index, block->span.line,
                may_move ? _ ("the Level header moves to %s")
                         : _ ("the Level header stays, since %s has one already"),
                self->new_name);
          if (may_move)
            rewrite_header (self, rewritten, text, &copied, block);
        }
      note_soc_fields (self, index, block);
    }

  if (copied == 0)
    return;
  g_string_append_len (rewritten, text + copied, (gssize) (size - copied));
  blob = ac_blob_new_copy (rewritten->str, rewritten->len);
  ac_edit_set_blob (self->edit, index, blob);
}

static GBytes *
read_soc (AcList *list, guint index)
{
  return ac_sections_get (list, index) == AC_SECTION_SOC
             ? ac_blob_read (list->entries[index]->blob, NULL)
             : NULL;
}

static void
move_header (Renumbering *self)
{
  gboolean may_move = TRUE;

  for (guint i = 0; i < self->list->length && may_move; i++)
    {
      g_autoptr (GBytes) text = read_soc (self->list, i);
      g_autoptr (AcSoc) soc = text != NULL ? ac_soc_read (text) : NULL;

      may_move = soc == NULL || ac_soc_find_level (soc, self->new_number) == NULL;
    }
  for (guint i = 0; i < self->list->length; i++)
    {
      g_autoptr (GBytes) text = read_soc (self->list, i);

      if (text != NULL)
        update_soc (self, i, text, may_move);
    }
}

static void
note_matches (Renumbering *self, guint index, GRegex *pattern)
{
  g_autoptr (GBytes) bytes = ac_blob_read (self->list->entries[index]->blob, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  guint line = 1, noted = 0;
  int counted = 0, start;
  const char *text;
  gsize size;

  if (bytes == NULL)
    return;
  text = ac_text_get_string (bytes, &size);
  for (g_regex_match_full (pattern, text, (gssize) size, 0, 0, &match, NULL);
       g_match_info_matches (match) && g_match_info_fetch_pos (match, 0, &start, NULL);
       g_match_info_next (match, NULL))
    {
      for (; counted < start; counted++)
        line += text[counted] == '\n';
      if (line != noted)
        note (self, index, line, _ ("this line may name %s"), self->old_name);
      noted = line;
    }
}

/* Scripts can work out a map's number in any way, so they are only searched for the usual ones. */
static void
note_scripts (Renumbering *self)
{
  g_autofree char *shown = ac_name_to_utf8 (self->old_name);
  g_autofree char *name = g_regex_escape_string (shown, -1);
  g_autofree char *source = g_strdup_printf (
      "\\b%s\\b|(map\\s*[=~!]=|mapheaderinfo\\s*\\[|G_SetCustomExitVars\\s*\\()\\s*%u\\b", name,
      self->old_number);
  g_autoptr (GRegex) pattern = g_regex_new (source, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);

  for (guint i = 0; pattern != NULL && i < self->list->length; i++)
    {
      char lump[9];

      ac_map_cut_name (self->list, i, lump);
      if (ac_sections_get (self->list, i) == AC_SECTION_LUA
          || ac_name_has_extension (self->list->entries[i]->name, "lua")
          || g_str_has_suffix (lump, "MAPINFO"))
        note_matches (self, i, pattern);
    }
}

static void
follow_map (Renumbering *self, const AcGame *game)
{
  if (ac_game_is_srb2 (game) && self->old_number != 0)
    {
      move_header (self);
      move_pictures (self);
      note_default_music (self);
    }
  note_scripts (self);
}

AcList *
ac_maps_renumber (const AcGame *game, AcList *list, const AcMapRef *ref, const char *name,
                  GPtrArray *notes, GError **error)
{
  g_autoptr (GPtrArray) unwanted = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (AcEdit) edit = ac_edit_new (list);
  const AcMapRef *first = ac_maps_find (list, ref->name, NULL);
  char parsed[9];
  Renumbering self = { list,
                       edit,
                       ref->name,
                       parsed,
                       ac_srb2_map_number (ref->name),
                       0,
                       notes != NULL ? notes : unwanted };

  if (!ac_maps_parse_name (game, name, parsed, error))
    return NULL;
  if (g_str_equal (parsed, ref->name))
    return ac_list_ref (list);
  if (ac_maps_find (list, parsed, NULL) != NULL)
    {
      ac_fail (error, AC_ERROR_EXISTS, _ ("There is already a map called %s"), parsed);
      return NULL;
    }

  self.new_number = ac_srb2_map_number (parsed);
  if (ref->is_nested)
    rename_nested (&self, ref->index);
  else
    rename_markers (edit, list, ref->selection, parsed);

  if (ac_game_is_srb2 (game) && first != ref)
    note (&self, first->index, 0, _ ("is still %s, and keeps its Level header and pictures"),
          ref->name);
  else
    follow_map (&self, game);
  return ac_edit_finish (edit);
}
