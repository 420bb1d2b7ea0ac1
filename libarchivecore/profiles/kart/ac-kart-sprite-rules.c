/* Kart's characters, and the sprites that an add-on freeslots. */
#include "game/ac-character-profile.h"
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

static gboolean
fix_face (AcFix *fix, const AcFinding *finding, GError **error)
{
  ac_edit_move (fix->edit, finding->index, ac_run_skin_find (fix->list, finding->index));
  return TRUE;
}

static gboolean
is_face (AcSrb2Check *self, guint index)
{
  guint marker = ac_run_skin_find (self->list, index);
  const AcSkinText *text = marker != AC_NONE ? ac_srb2_read (self, &ac_skin_reader, marker) : NULL;

  for (const AcSkinPicture *face = ac_kart_characters.pictures; text != NULL && face->key != NULL;
       face++)
    if (ac_skin_text_get (text, face->key) != NULL
        && g_ascii_strcasecmp (ac_skin_text_get (text, face->key), self->names[index].short_name)
               == 0)
      return TRUE;
  return FALSE;
}

/* `shown` has the lump so far for each frame and rotation. */
static void
check_duplicate (AcSrb2Check *self, GHashTable *shown, const AcSpriteName *sprite, guint index)
{
  for (guint i = 0; i < sprite->n_poses; i++)
    {
      gpointer pose = GUINT_TO_POINTER (sprite->poses[i].frame << 8 | sprite->poses[i].rotation);
      guint earlier = GPOINTER_TO_UINT (g_hash_table_lookup (shown, pose)) - 1;

      if (earlier != AC_NONE && ac_facts_is_picture (self->facts[earlier])
          && ac_facts_differ (self->facts[earlier], self->facts[index]))
        ac_check_add (
            self->run, &ac_rule_sprite_duplicate, earlier,
            _ ("The later %s has the same frame and rotation, and the game shows the last one. Rename or delete one of them."),
            ac_check_show_path (self->run, index));
      g_hash_table_insert (shown, pose, GUINT_TO_POINTER (index + 1));
    }
}

/* `lumps` share a prefix. With `is_whole`, they are all that the sprite has. */
static void
check_sprite (AcSrb2Check *self, GArray *lumps, gboolean is_whole)
{
  g_autoptr (GHashTable) shown = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (AcFrame));
  AcSpriteName sprite = { 0 };
  guint first = AC_NONE;

  for (guint i = 0; i < lumps->len; i++)
    {
      guint index = ac_selection_at (lumps, i);
      gboolean is_well_named = ac_run_sprite_parse (self->names[index].short_name, &sprite);

      if (self->facts[index]->size <= TOO_SMALL)
        continue;
      if (sprite.n_poses == 0 && is_face (self, index))
        ac_check_add (
            self->run, &ac_rule_sprite_bad_name, index,
            _ ("This face works, but the game warns of a bad sprite name, because it lies among the character’s sprites and starts as they do. Move it before S_SKIN."))
            ->fix = fix_face;
      else if (sprite.n_poses == 0 && ac_facts_is_picture (self->facts[index]))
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
      check_duplicate (self, shown, &sprite, index);
      ac_frames_add (frames, &sprite, index);
      first = MIN (first, index);
    }

  ac_frames_finish (frames, FALSE);
  if (is_whole)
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
    check_sprite (self, lumps, TRUE);
}

/* Of one of the game's own sprites, an add-on may replace only some frames. */
static void
check_objects (AcSrb2Check *self)
{
  g_autoptr (GHashTable) sprites =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);
  AcRange run = ac_run_find_sprites (self->list);
  GHashTableIter iter;
  const char *name;
  GArray *lumps;

  for (guint i = run.first; i < run.end; i++)
    {
      g_autofree char *prefix = g_strndup (self->names[i].short_name, 4);
      char upper[9];

      if (ac_name_to_upper (prefix, upper) || ac_run_skin_holds (self->list, i))
        continue;
      lumps = g_hash_table_lookup (sprites, prefix);
      if (lumps == NULL)
        g_hash_table_insert (sprites, g_steal_pointer (&prefix), lumps = ac_selection_new ());
      g_array_append_val (lumps, i);
    }

  g_hash_table_iter_init (&iter, sprites);
  while (g_hash_table_iter_next (&iter, (gpointer *) &name, (gpointer *) &lumps))
    {
      g_autofree char *slot = g_strconcat ("SPR_", name, NULL);
      gboolean is_built_in = ac_index_is_built_in (self->run->names, AC_NAME_SPRITE, slot);

      if (is_built_in || ac_scripts_declare (self->scripts, "SPR_", name))
        check_sprite (self, lumps, !is_built_in);
    }
}

void
ac_kart_check_sprites (AcSrb2Check *self)
{
  for (guint i = 0; i < self->list->length; i++)
    if (g_str_has_prefix (self->names[i].short_name, "S_SKIN"))
      check_skin (self, i);
  check_objects (self);
}
