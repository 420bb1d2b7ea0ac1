/* Kart's characters, and the sprites that an add-on freeslots. */
#include "profiles/kart/ac-kart.h"

/* The game skips a sprite lump of this size or less. */
#define TOO_SMALL 8

static const AcRule rule_sprite_bad_name_error =
    AC_RULE ("sprite-bad-name", ERROR, SPRITES + 20, N_ ("Sprite with a bad second frame"), NULL,
             "What follows the first frame and rotation is not a second pair.");

const AcRule *const ac_kart_sprite_rules[] = { &rule_sprite_bad_name_error, NULL };
static gboolean
is_sprite (AcSrb2Check *self, guint index)
{
  AcSpriteName sprite;

  return index < self->list->length && ac_facts_is_picture (self->facts[index])
         && ac_run_sprite_parse (self->names[index].short_name, &sprite);
}

/* `lumps` share a prefix, and are all that the sprite has. */
static void
check_sprite (AcSrb2Check *self, GArray *lumps)
{
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (AcFrame));
  AcSpriteName sprite = { 0 };
  guint first = AC_NONE;

  for (guint i = 0; i < lumps->len; i++)
    {
      guint index = ac_selection_at (lumps, i);
      gboolean is_well_named = ac_run_sprite_parse (self->names[index].short_name, &sprite);

      if (self->facts[index]->size <= TOO_SMALL)
        continue;
      if (sprite.n_poses == 0 && ac_facts_is_picture (self->facts[index]))
        ac_check_add (
            self->run, &ac_rule_sprite_bad_name, index,
            _ ("The game does not use this as a sprite. After the four letters it needs a frame and a rotation (0–8, L or R), once or twice, as in PLAYA1 or PLAYA2A8."));
      if (sprite.n_poses == 0)
        continue;
      if (!is_well_named)
        ac_check_add (
            self->run, &rule_sprite_bad_name_error, index,
            _ ("The game quits on loading, because what follows the first frame and rotation is not a second pair, as in PLAYA2A8. Rename this lump."));
      ac_srb2_expect_picture (self, index);
      ac_frames_add (frames, &sprite, index);
      first = MIN (first, index);
    }

  ac_frames_finish (frames, FALSE);
  ac_srb2_expect_frames (self, &(AcSpriteSet){ .name = sprite.prefix }, frames, 0, first);
}

static gboolean
has_prefix_of (const AcCutName *names, guint index, guint other)
{
  return strncmp (names[index].short_name, names[other].short_name, 4) == 0;
}

/* Where the lumps end that may be meant for the skin. */
static guint
find_next_skin (AcList *list, guint marker)
{
  const AcCutName *names = ac_names (list)->names;
  guint end = marker + 1;

  while (end < list->length && !g_str_has_prefix (names[end].short_name, "S_SKIN")
         && !g_str_equal (names[end].short_name, "S_START")
         && !g_str_equal (names[end].short_name, "SS_START"))
    end++;
  return end;
}

/* A lump in the game's own Sprites/ is for the sprite of that name, unless the skin lies there. */
static gboolean
is_stray (AcList *list, guint index, guint model)
{
  const AcCutName *names = ac_names (list)->names;
  AcSpriteName sprite;

  return has_prefix_of (names, index, model) && names[index].place == names[model].place
         && ac_run_sprite_parse (names[index].short_name, &sprite)
         && !(ac_list_has_folders (list) && ac_name_is_parked (list->entries[index]->name));
}

/* `detail` is one of the sprites. */
static gboolean
fix_gather (AcFix *fix, const AcFinding *finding, GError **error)
{
  const AcCutName *names = ac_names (fix->list)->names;
  g_autofree char *key = g_strdup_printf ("%u", finding->detail);
  guint marker = finding->detail, end;

  if (!ac_fix_claim (fix, key))
    return TRUE;
  while (!g_str_has_prefix (names[marker].short_name, "S_SKIN"))
    marker--;
  end = find_next_skin (fix->list, marker);
  for (guint i = marker + 1; i < end; i++)
    if (is_stray (fix->list, i, finding->detail))
      ac_edit_move (fix->edit, i, marker + 1);
  return TRUE;
}

/* Sprites of several animations, as SRB2 2.2 and Ring Racers name them. */
static gboolean
is_for_later_game (AcSrb2Check *self, guint first, guint end)
{
  if (g_str_has_prefix (self->names[first].short_name, "STIN"))
    return TRUE;
  for (guint i = first; i < end && ac_name_is_sprite2 (self->names[first].short_name); i++)
    if (!has_prefix_of (self->names, i, first) && is_sprite (self, i)
        && ac_name_is_sprite2 (self->names[i].short_name))
      return TRUE;
  return FALSE;
}

/* The first sprite after the marker, if all sprites up to `end` share its prefix; else AC_NONE. */
static guint
find_only_sprite (AcSrb2Check *self, guint marker, guint end)
{
  guint first = AC_NONE;

  for (guint i = marker + 1; i < end; i++)
    {
      if (!is_sprite (self, i) || !g_ascii_isdigit (self->names[i].short_name[5])
          || self->names[i].place != self->names[marker].place || ac_srb2_lump_is_parked (self, i))
        continue;
      first = MIN (first, i);
      if (!has_prefix_of (self->names, i, first))
        return AC_NONE;
    }
  return first;
}

static void
add_no_sprites (AcSrb2Check *self, guint marker, guint end)
{
  AcFinding *finding = ac_check_add (
      self->run, &ac_rule_skin_no_sprites, marker,
      _ ("The game cannot draw this character. Its sprites must follow this lump at once, with no folder entry, icon or sound in between, and all start with the same four letters, as in PLAYA1."));

  finding->detail = find_only_sprite (self, marker, end);
  if (finding->detail != AC_NONE && !is_for_later_game (self, finding->detail, end))
    finding->fix = fix_gather;
}

static void
check_skin (AcSrb2Check *self, guint marker)
{
  const AcSkinText *text = ac_srb2_read (self, &ac_skin_reader, marker);
  guint first = marker + 1, end = find_next_skin (self->list, marker);
  g_autoptr (GArray) lumps = NULL;
  gboolean is_cut_short = FALSE;
  AcSpriteName sprite;
  AcRange group;

  ac_srb2_check_skin_text (self, marker);
  if (text == NULL || text->error.message != NULL || ac_skin_text_get (text, "sprite") != NULL)
    return;

  group = ac_run_find (self->list, first);
  while (first < group.end && !ac_run_sprite_parse (self->names[first].short_name, &sprite))
    first++;
  if (first == group.end || is_for_later_game (self, first, end))
    {
      add_no_sprites (self, marker, end);
      return;
    }

  for (guint i = group.end; i < end; i++)
    if (is_stray (self->list, i, first) && is_sprite (self, i))
      {
        AcFinding *finding = ac_check_add (
            self->run, &ac_rule_skin_sprite_outside, i,
            _ ("The game gives this sprite to no character, because it stops reading those of %s at %s. Keep them together."),
            ac_check_show_path (self->run, marker), ac_check_show_path (self->run, group.end));

        finding->fix = fix_gather;
        finding->detail = first;
        is_cut_short = TRUE;
      }
  lumps = ac_selection_new_range (group.first, group.end - group.first);
  if (!is_cut_short)
    check_sprite (self, lumps);
}

/* Any other sprite may only be replacing some frames of one from an earlier file. */
static void
check_freeslotted (AcSrb2Check *self)
{
  g_autoptr (GHashTable) sprites =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);
  GHashTableIter iter;
  GArray *lumps;

  for (guint i = self->runs[AC_SECTION_SPRITES].first; i < self->runs[AC_SECTION_SPRITES].end; i++)
    {
      g_autofree char *prefix = g_strndup (self->names[i].short_name, 4);
      char upper[9];

      if (ac_name_to_upper (prefix, upper) || !ac_scripts_declare (self->scripts, "SPR_", prefix))
        continue;
      lumps = g_hash_table_lookup (sprites, prefix);
      if (lumps == NULL)
        g_hash_table_insert (sprites, g_steal_pointer (&prefix), lumps = ac_selection_new ());
      g_array_append_val (lumps, i);
    }

  g_hash_table_iter_init (&iter, sprites);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &lumps))
    check_sprite (self, lumps);
}

void
ac_kart_check_sprites (AcSrb2Check *self)
{
  for (guint i = 0; i < self->list->length; i++)
    if (g_str_has_prefix (self->names[i].short_name, "S_SKIN"))
      check_skin (self, i);
  check_freeslotted (self);
}
