/* Sprites: those in Sprites/, long sprites, and the sets of a skin. */
#include "game/ac-file-kinds.h"
#include "profiles/srb2/rules/ac-srb2-rules.h"

/* The game skips a sprite lump of this size or less. */
#define TOO_SMALL 8

const AcRule ac_rule_sprite_bad_name = AC_RULE (
    "sprite-bad-name", WARNING, SPRITES + 10, N_ ("Badly named sprite"), N_ ("Use Upper Case"),
    "A picture has a sprite's prefix or folder, but no valid frame and rotation, or its prefix "
    "is in lower case. A definition such as TRNSLATE that is taken for a sprite counts too.");
static const AcRule rule_sprite_missing_frame =
    AC_RULE ("sprite-missing-frame", ERROR, SPRITES + 30, N_ ("Sprite with a missing frame"), NULL,
             "A freeslotted sprite, or a character's animation, skips a frame.");
static const AcRule rule_sprite_missing_rotation =
    AC_RULE ("sprite-missing-rotation", ERROR, SPRITES + 40, N_ ("Sprite with missing rotations"),
             NULL, "A frame of such a sprite cannot be seen from every side.");
const AcRule ac_rule_sprite_duplicate =
    AC_RULE ("sprite-duplicate", WARNING, SPRITES + 50, N_ ("Sprite frame given twice"), NULL,
             "A later, different lump has the same frame and rotation.");
static const AcRule rule_sprite_no_offsets =
    AC_RULE ("sprite-no-offsets", WARNING, SPRITES + 60, N_ ("Sprite without offsets"),
             N_ ("Add Offsets"), "A PNG sprite has no `grAb` chunk. The fix sets 0, 0.");
static const AcRule rule_longsprite_loose_file =
    AC_RULE ("longsprite-loose-file", ERROR, SPRITES + 70, N_ ("Loose file in LongSprites/"),
             N_ ("Delete"), "A file lies directly in `LongSprites/`. Only clutter is deleted.");
static const AcRule rule_longsprite_folder_clash = AC_RULE (
    "longsprite-folder-clash", ERROR, SPRITES + 80, N_ ("Long sprite swallows a folder"),
    N_ ("Reorder"),
    "A long sprite's files are followed by a subfolder, or by a folder whose name starts the "
    "same.");

const AcRule *const ac_srb2_sprite_rules[] = {
  &ac_rule_sprite_bad_name,      &rule_sprite_missing_frame,
  &rule_sprite_missing_rotation, &ac_rule_sprite_duplicate,
  &rule_sprite_no_offsets,       &rule_longsprite_loose_file,
  &rule_longsprite_folder_clash, NULL
};
/* The later lumps of a set that name one frame and rotation. */
typedef struct
{
  guint set; /* plus one; the rest is stale unless this is the set in hand */
  guint last;
  guint unlike_last; /* one whose bytes differ from those of `last`, or AC_NONE */
} Claim;

typedef struct
{
  AcSrb2Check *run;
  GHashTable *prefixes; /* of the sprites in the Sprites/ run, as opposed to graphics kept there */
  GHashTable *known;    /* a sprite's name -> the frames that its earlier sets gave it */
  Claim (*claims)[AC_ROTATION_RIGHT + 1];
} Sprites;

static gpointer
prefix_key (const char *name)
{
  guint32 key = 0;

  for (guint i = 0; i < 4 && name[i] != '\0'; i++)
    key = key << 8 | (guchar) g_ascii_toupper (name[i]);
  return GUINT_TO_POINTER (key);
}

static void
gather_prefixes (Sprites *sprites)
{
  AcSrb2Check *self = sprites->run;
  AcRange run = self->runs[AC_SECTION_SPRITES];
  GHashTableIter slots;
  const char *slot;

  g_hash_table_iter_init (&slots, self->scripts->declared);
  while (g_hash_table_iter_next (&slots, (gpointer *) &slot, NULL))
    if (g_str_has_prefix (slot, "SPR_") && strlen (slot) == 8)
      g_hash_table_add (sprites->prefixes, prefix_key (slot + 4));

  for (guint i = run.first; i < run.end; i++)
    {
      const char *name = self->names[i].short_name;
      AcSpriteName sprite;

      if (g_ascii_isdigit (name[5])
          && (self->layout->set_of[i] != AC_NONE || ac_srb2_parse_sprite_any_case (name, &sprite))
          && !ac_srb2_is_skin_sprite (self, i))
        g_hash_table_add (sprites->prefixes, prefix_key (name));
    }
}

static void
add_bad_name (AcSrb2Check *self, guint index)
{
  const char *name = self->names[index].short_name;
  AcSpriteName sprite;

  if (ac_srb2_parse_sprite_any_case (name, &sprite))
    ac_srb2_offer_upper_case (
        self,
        ac_check_add (
            self->run, &ac_rule_sprite_bad_name, index,
            _ ("The game skips this sprite, because its first four letters must be upper case: %s."),
            ac_check_show (self->run, sprite.prefix)),
        4, TRUE);
  else
    ac_check_add (
        self->run, &ac_rule_sprite_bad_name, index,
        _ ("The game does not use %s as a sprite. After the four letters it needs a frame (A–Z, 0–9, a–z, ! or @) and a rotation (0–9, A–G, L or R), once or twice, as in POSSA1 or POSSA2A8."),
        ac_check_show (self->run, name));
}

static gboolean
is_meant_for_skin (AcSrb2Check *self, guint index)
{
  const char *name = self->names[index].short_name;
  guint skin = self->layout->skin_of[index];
  AcSpriteName sprite;

  if (skin == AC_NONE
      || !ac_layout_is_beside_skin (self->list, ac_skin_at (self->layout, skin), index))
    return FALSE;
  return ac_srb2_is_skin_sprite (self, index)
         || (ac_srb2_parse_sprite_any_case (name, &sprite) && g_ascii_isdigit (name[5])
             && ac_scripts_know_sprite2 (self->scripts, sprite.prefix));
}

static void
check_short_names (Sprites *sprites)
{
  AcSrb2Check *self = sprites->run;

  for (guint i = 0; i < self->list->length; i++)
    {
      gboolean in_run = ac_range_holds (self->runs[AC_SECTION_SPRITES], i);

      if (self->layout->set_of[i] != AC_NONE || self->layout->skin_set_of[i] != AC_NONE)
        continue;
      if (!ac_facts_is_picture (self->facts[i]))
        {
          if (ac_srb2_is_skin_sprite (self, i) && ac_name_is_definition (self->names[i].short_name))
            ac_check_add (
                self->run, &ac_rule_sprite_bad_name, i,
                _ ("The game takes this for one of a character’s sprites too, and warns of its name. Put it before the characters, or end the last one with an S_END."));
        }
      else if (is_meant_for_skin (self, i)
               || (in_run && !ac_srb2_is_skin_sprite (self, i)
                   && g_hash_table_contains (sprites->prefixes,
                                             prefix_key (self->names[i].short_name))))
        add_bad_name (self, i);
    }
}

static char *
dup_frame_name (AcSrb2Check *self, const AcSpriteSet *set, guint frame)
{
  if (self->is_kart)
    return g_strdup_printf ("%c", 'A' + frame);
  return set->kind == AC_SET_LONG ? g_strdup_printf ("%u", frame)
                                  : g_strdup_printf ("%c", ac_frame_char (frame));
}

/* Lists up to a handful, which is all that a message has room for. */
static void
append_item (GString *items, guint count, const char *item)
{
  if (count < 8)
    g_string_append_printf (items, "%s%s", count > 0 ? ", " : "", item);
  else if (count == 8)
    g_string_append (items, "…");
}

static void
add_missing_rotations (AcSrb2Check *self, const AcSpriteSet *set, guint index, guint number,
                       const AcFrame *frame)
{
  g_autofree char *frame_name = dup_frame_name (self, set, number);
  g_autoptr (GString) rotations = g_string_new (NULL);
  guint count = 0;

  if (frame->n_rotations == 2)
    append_item (rotations, count++, frame->missing & 1 ? "L" : "R");
  for (guint slot = 0; slot < AC_ROTATION_SLOTS && frame->n_rotations != 2; slot++)
    if (frame->missing & 1U << slot)
      append_item (rotations, count++, (char[]){ ac_rotation_char (slot + 1), '\0' });

  ac_check_add (
      self->run, &rule_sprite_missing_rotation, index,
      g_dngettext (
          GETTEXT_PACKAGE,
          "The game quits on loading: frame %s of %s lacks rotation %s. Add it, mirror the opposite one, or use rotation 0 for all sides.",
          "The game quits on loading: frame %s of %s lacks rotations %s. Add them, mirror the opposite ones, or use rotation 0 for all sides.",
          count),
      frame_name, ac_check_show (self->run, set->name), rotations->str);
}

static const char *
advise_on_gap (AcSrb2Check *self, const AcSpriteSet *set, guint index)
{
  if (self->is_kart)
    return _ ("Frames must run from A without a gap.");
  if (set->kind == AC_SET_SKIN
      && !ac_layout_is_beside_skin (self->list, ac_skin_at (self->layout, set->skin), index))
    return _ (
        "If this is not the character’s sprite, end the character with an empty S_END before it.");
  return set->kind == AC_SET_LONG
             ? _ ("Frames must run from 0 without a gap.")
             : _ ("Frames must run without a gap, in the order A–Z, 0–9, a–z.");
}

void
ac_srb2_expect_frames (AcSrb2Check *self, const AcSpriteSet *set, GArray *frames, guint known,
                       guint index)
{
  g_autoptr (GString) gaps = g_string_new (NULL);
  guint n_gaps = 0;

  for (guint number = known; number < frames->len; number++)
    {
      const AcFrame *frame = &g_array_index (frames, AcFrame, number);

      if (frame->n_rotations == 0)
        {
          g_autofree char *name = dup_frame_name (self, set, number);

          append_item (gaps, n_gaps++, name);
        }
      else if (frame->missing != 0)
        add_missing_rotations (self, set, index, number, frame);
    }

  if (n_gaps > 0)
    {
      g_autofree char *highest = dup_frame_name (self, set, frames->len - 1);

      ac_check_add (
          self->run, &rule_sprite_missing_frame, index,
          g_dngettext (GETTEXT_PACKAGE,
                       "The game quits on loading: %s has frame %s, but no frame %s. %s",
                       "The game quits on loading: %s has frame %s, but not frames %s. %s", n_gaps),
          ac_check_show (self->run, set->name), highest, gaps->str,
          advise_on_gap (self, set, index));
    }
}

/* Frames below `known` come whole from an earlier set. Returns how many there are now. */
static guint
check_frames (AcSrb2Check *self, const AcSpriteSet *set, guint known)
{
  g_autoptr (GArray) frames = ac_set_dup_frames (self->list, set);
  guint first = AC_NONE;

  for (guint i = 0; i < set->lumps->len && first == AC_NONE; i++)
    if (self->facts[ac_selection_at (set->lumps, i)]->size > TOO_SMALL)
      first = ac_selection_at (set->lumps, i);
  ac_srb2_expect_frames (self, set, frames, known, first);
  return MAX (known, frames->len);
}

/* Notes the lump's claim, and returns a later lump with other bytes that makes the same one. */
static guint
stake_claim (AcSrb2Check *self, Claim *claim, guint set, guint index)
{
  if (claim->set != set + 1)
    *claim = (Claim){ set + 1, index, AC_NONE };
  if (!ac_facts_differ (self->facts[index], self->facts[claim->last]))
    return claim->unlike_last;
  claim->unlike_last = index;
  return claim->last;
}

static void
check_duplicates (Sprites *sprites, const AcSpriteSet *set, guint number)
{
  AcSrb2Check *self = sprites->run;

  for (guint i = set->lumps->len; i-- > 0;)
    {
      guint index = ac_selection_at (set->lumps, i), named = AC_NONE;
      AcSpriteName sprite;

      if (self->facts[index]->size <= TOO_SMALL
          || !ac_layout_parse_member (self->list, set, index, &sprite))
        continue;
      for (guint p = 0; p < sprite.n_poses; p++)
        {
          guint other =
              stake_claim (self, &sprites->claims[sprite.poses[p].frame][sprite.poses[p].rotation],
                           number, index);

          if (other != index)
            named = MIN (named, other);
        }
      if (named != AC_NONE && ac_facts_is_picture (self->facts[index]))
        ac_check_add (
            self->run, &ac_rule_sprite_duplicate, index,
            _ ("The later %s has the same frame and rotation, and the game shows the last one. Rename or delete one of them."),
            ac_check_show_path (self->run, named));
    }
}

static void
check_member (AcSrb2Check *self, guint index)
{
  const AcFacts *facts = self->facts[index];

  if (self->names[index].place != AC_SECTION_TEXTURES)
    ac_srb2_expect_picture (self, index);
  if (facts->content == AC_CONTENT_PNG && !facts->has_grab)
    ac_check_add (
        self->run, &rule_sprite_no_offsets, index,
        _ ("This PNG has no offsets, so the game draws it at those of some other sprite. Give it offsets of its own."))
        ->fix = facts->fault == NULL ? ac_srb2_fix_png_offsets : NULL;
}

static void
check_set (Sprites *sprites, const AcSpriteSet *set, guint number)
{
  AcSrb2Check *self = sprites->run;

  for (guint i = 0; i < set->lumps->len; i++)
    check_member (self, ac_selection_at (set->lumps, i));
  check_duplicates (sprites, set, number);

  /* Any other set may only be replacing some frames of a sprite from an earlier file. */
  if (set->kind == AC_SET_SKIN && !ac_skin_at (self->layout, set->skin)->is_patch)
    check_frames (self, set, 0);
  else if (set->kind != AC_SET_SKIN && ac_scripts_declare (self->scripts, "SPR_", set->name))
    {
      guint known = GPOINTER_TO_UINT (g_hash_table_lookup (sprites->known, set->name));

      g_hash_table_insert (sprites->known, set->name,
                           GUINT_TO_POINTER (check_frames (self, set, known)));
    }
}

static void
check_short_set (Sprites *sprites, guint number)
{
  AcSrb2Check *self = sprites->run;
  AcSpriteSet set = *ac_layout_set_at (self->layout, number);
  gboolean is_sprite2 = ac_scripts_know_sprite2 (self->scripts, set.name);
  g_autoptr (GArray) outside_skins = NULL;

  if (set.kind == AC_SET_SKIN ? !is_sprite2
                              : !g_hash_table_contains (sprites->prefixes, prefix_key (set.name)))
    return;

  if (set.kind == AC_SET_SPRITE && is_sprite2)
    {
      outside_skins = ac_selection_new ();
      for (guint i = 0; i < set.lumps->len; i++)
        if (self->layout->skin_of[ac_selection_at (set.lumps, i)] == AC_NONE)
          g_array_append_val (outside_skins, ac_selection_at (set.lumps, i));
      set.lumps = outside_skins;
    }
  check_set (sprites, &set, number);
}

/* Whether the entry lies in the folder of the group's first file, or below it. */
static gboolean
is_within_group_folder (AcList *list, const AcSpriteGroup *group, guint index)
{
  guint slash = ac_names (list)->names[group->range.first].long_start - 1;

  return list->entries[index]->name[slash] == '/';
}

static gboolean
fix_folder_order (AcFix *fix, const AcFinding *finding, GError **error)
{
  const AcSpriteGroup *group = ac_layout_group_at (ac_layout (fix->list), finding->detail);
  g_autofree char *folder = ac_name_dup_folder (fix->list->entries[group->range.first]->name);
  guint position = group->range.first;

  if (position > 0 && g_ascii_strcasecmp (fix->list->entries[position - 1]->name, folder) == 0)
    position--;
  for (guint i = group->intruder; i < group->range.end; i++)
    if (!is_within_group_folder (fix->list, group, i))
      ac_edit_move (fix->edit, i, position);
  return TRUE;
}

static void
add_clash (AcSrb2Check *self, guint number)
{
  const AcSpriteGroup *group = ac_layout_group_at (self->layout, number);
  const char *name = ac_check_show (self->run, ac_layout_set_at (self->layout, group->set)->name);
  AcFinding *finding;

  if (is_within_group_folder (self->list, group, group->intruder))
    {
      ac_check_add (
          self->run, &rule_longsprite_folder_clash, group->intruder,
          _ ("The game takes this for part of the long sprite %s, and quits or mixes up their frames. A long sprite’s folder must hold only files."),
          name);
      return;
    }
  finding = ac_check_add (
      self->run, &rule_longsprite_folder_clash, group->intruder,
      _ ("The game takes this for part of the long sprite %s, whose name starts the same, and quits or mixes up their frames. Put the folder with the longer name first."),
      name);
  finding->fix = fix_folder_order;
  finding->detail = number;
}

static void
check_group (Sprites *sprites, guint number)
{
  AcSrb2Check *self = sprites->run;
  const AcSpriteGroup *group = ac_layout_group_at (self->layout, number);

  if (group->is_loose)
    {
      ac_check_add (
          self->run, &rule_longsprite_loose_file, group->range.first,
          _ ("The game crashes on a file that lies directly in LongSprites/. Move it into a sprite’s folder, or out of LongSprites/."))
          ->fix =
          ac_name_is_clutter (ac_srb2_path (self, group->range.first)) ? ac_fix_delete : NULL;
      return;
    }
  if (group->intruder != AC_NONE)
    {
      add_clash (self, number);
      return;
    }

  for (guint i = group->range.first; i < group->range.end; i++)
    if (self->layout->set_of[i] == AC_NONE && ac_facts_is_picture (self->facts[i]))
      ac_check_add (
          self->run, &ac_rule_sprite_bad_name, i,
          _ ("The game skips this picture. A long sprite’s file is named by its frame number below 256, and perhaps a rotation and a mirrored one, as in 0, 0_1 or 0_2+0_8."));
    else if (self->layout->set_of[i] == AC_NONE
             && ac_name_is_definition (self->names[i].short_name))
      ac_check_add (
          self->run, &ac_rule_sprite_bad_name, i,
          _ ("The game takes this for a frame of the long sprite too, and warns of its name. Move it out of LongSprites/."));
  check_set (sprites, ac_layout_set_at (self->layout, group->set), group->set);
}

void
ac_srb2_check_sprites (AcSrb2Check *self)
{
  g_autoptr (GHashTable) prefixes = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) known = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree gpointer claims = g_new0 (Claim, AC_LONG_FRAMES * (AC_ROTATION_RIGHT + 1));
  Sprites sprites = { self, prefixes, known, claims };

  gather_prefixes (&sprites);
  check_short_names (&sprites);
  for (guint i = 0; i < self->layout->sets->len; i++)
    if (ac_layout_set_at (self->layout, i)->kind != AC_SET_LONG)
      check_short_set (&sprites, i);
  for (guint i = 0;
       i < self->layout->groups->len && ac_section_is_special (self->game, AC_SECTION_LONG_SPRITES);
       i++)
    check_group (&sprites, i);
}
