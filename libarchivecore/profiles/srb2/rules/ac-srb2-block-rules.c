/* A WAD's marker blocks. */
#include "profiles/srb2/rules/ac-srb2-rules.h"

typedef struct
{
  AcSection area;
  const char *starts[3]; /* then NULL */
  const char *ends[3];
  gboolean reads_second_spelling;
} Block;

static const Block blocks[] = {
  { AC_SECTION_SPRITES, { "S_START", "SS_START" }, { "S_END", "SS_END" }, TRUE },
  { AC_SECTION_FLATS, { "F_START", "FF_START" }, { "F_END", "FF_END" }, FALSE },
  { AC_SECTION_TEXTURES, { "TX_START" }, { "TX_END" }, FALSE },
};

static const Block *
block_started_by (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (blocks); i++)
    if (g_strv_contains (blocks[i].starts, name))
      return &blocks[i];
  return NULL;
}

static guint
find_used_start (AcSrb2Check *self, const Block *block)
{
  guint start = ac_names_find (self->list, block->starts[0], 0);

  if (self->runs[block->area].end > 0)
    return self->runs[block->area].first - 1;
  return start == AC_NONE && block->reads_second_spelling
             ? ac_names_find (self->list, block->starts[1], 0)
             : start;
}

/* The block's own end marker; AC_NONE if there is none, or moving the block would disturb a skin.
 */
static guint
find_own_end (AcList *list, const Block *block, guint start)
{
  const AcCutName *names = ac_names (list)->names;

  for (guint i = start + 1; i < list->length; i++)
    {
      if (g_strv_contains (block->ends, names[i].short_name))
        return i;
      if (block_started_by (names[i].short_name) != NULL
          || ac_name_is_skin_marker (names[i].short_name))
        break;
    }
  return AC_NONE;
}

static gboolean
fix_merge (AcFix *fix, const AcFinding *finding, GError **error)
{
  const AcNames *names = ac_names (fix->list);
  const Block *block = block_started_by (names->names[finding->index].short_name);
  AcRange used = names->runs[block->area];
  guint start = finding->index, end = finding->detail;
  const guint *skin_of = ac_layout (fix->list)->skin_of;

  if (used.end == 0)
    {
      if (!ac_fix_claim (fix, block->starts[0]))
        return TRUE;
      ac_edit_rename (fix->edit, start, block->starts[0]);
      ac_edit_rename (fix->edit, end, block->ends[0]);
      return TRUE;
    }

  for (guint i = start + 1; i < end; i++)
    ac_edit_move (fix->edit, i, start < used.first ? used.first : used.end);
  ac_edit_remove (fix->edit, start);
  /* An S_END stays if these markers also ended a skin. */
  if (block->area != AC_SECTION_SPRITES || start < used.first || skin_of[start - 1] == AC_NONE)
    ac_edit_remove (fix->edit, end);
  return TRUE;
}

static void
check_start_marker (AcSrb2Check *self, guint index, const Block *block)
{
  guint used_start = find_used_start (self, block);
  AcRange used = self->runs[block->area];
  AcFinding *finding;

  if (index == used_start)
    {
      if (used.end == 0)
        ac_check_add (
            self->run, AC_RULE_WAD_MARKER_UNPAIRED, index,
            _ ("The game ignores the lumps of this block, because no %s follows. Add an empty lump of that name after the last of them."),
            block->ends[0]);
      return;
    }
  if (ac_range_holds (used, index))
    return;

  if (used_start == AC_NONE)
    finding = ac_check_add (self->run, AC_RULE_WAD_MARKER_IGNORED, index,
                            _ ("The game ignores the lumps between these markers. Use %s and %s."),
                            block->starts[0], block->ends[0]);
  else
    finding = ac_check_add (
        self->run, AC_RULE_WAD_MARKER_IGNORED, index,
        _ ("The game ignores the lumps of this block, because it reads only the first %s block. Merge the two."),
        self->names[used_start].short_name);

  finding->detail = find_own_end (self->list, block, index);
  if (finding->detail != AC_NONE && (used_start == AC_NONE || used.end > 0))
    finding->fix = fix_merge;
}

void
ac_srb2_check_blocks (AcSrb2Check *self)
{
  /* Whether the next lump with data comes before any end marker, and is no skin's. */
  gboolean opens_content = FALSE;

  for (guint i = self->list->length; i-- > 0;)
    {
      const char *name = self->names[i].short_name;
      const Block *block = opens_content ? block_started_by (name) : NULL;

      if (block != NULL)
        check_start_marker (self, i, block);
      if (g_str_has_suffix (name, "_END"))
        opens_content = FALSE;
      else if (self->facts[i]->size > 0)
        opens_content = !ac_name_is_skin_marker (name);
    }
}
