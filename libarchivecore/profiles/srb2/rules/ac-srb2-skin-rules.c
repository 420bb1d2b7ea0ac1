/* Characters: the text of S_SKIN and P_SKIN, and which sprites they get. */
#include "profiles/srb2/rules/ac-srb2-rules.h"

static const AcRule rule_skin_syntax = AC_RULE (
    "skin-syntax", ERROR, SKINS + 10, N_ ("Skin setting without a value"), N_ ("Repair"),
    "The last key of an `S_SKIN` or `P_SKIN` has no value, often because a value holds a space.");
static const AcRule rule_skin_misparsed = AC_RULE (
    "skin-misparsed", WARNING, SKINS + 20, N_ ("Skin read out of step"), N_ ("Repair"),
    "A key takes its value from another line, or a one-word comment discards the next line. "
    "A tab or byte-order mark that spoils a setting counts too, and is what the fixes mend.");
static const AcRule rule_skin_patch_name =
    AC_RULE ("skin-patch-name", ERROR, SKINS + 30, N_ ("P_SKIN must start with name"),
             N_ ("Repair"), "The first key of a `P_SKIN` is not `name`.");
const AcRule ac_rule_skin_no_sprites = AC_RULE (
    "skin-no-sprites", ERROR, SKINS + 40, N_ ("Character without sprites"), N_ ("Reorder"),
    "No `STND` sprite follows an `S_SKIN`, or in Ring Racers no `STIN`; in Kart, no Kart sprite follows it at once.");
const AcRule ac_rule_skin_sprite_outside = AC_RULE (
    "skin-sprite-outside", ERROR, SKINS + 50, N_ ("Sprite outside its character"), N_ ("Reorder"),
    "A sprite lies in a character's folder, but before the `S_SKIN`, after the `S_END` or on the "
    "wrong side of `S_SUPER`. In Kart, another entry parts it from the rest, and in Ring Racers an empty one.");
static const AcRule rule_skin_sprite_overlap =
    AC_RULE ("skin-sprite-overlap", WARNING, SKINS + 60, N_ ("Sprite used twice"), NULL,
             "A `SIGN` or `DRWN` sprite is both in `Sprites/` and among a character's sprites.");

const AcRule *const ac_srb2_skin_rules[] = { &rule_skin_syntax,
                                             &rule_skin_misparsed,
                                             &rule_skin_patch_name,
                                             &ac_rule_skin_no_sprites,
                                             &ac_rule_skin_sprite_outside,
                                             &rule_skin_sprite_overlap,
                                             NULL };
static const AcSkinField *
find_name_field (const AcSkinText *text)
{
  for (guint i = 0; i < text->fields->len; i++)
    if (g_ascii_strcasecmp (g_array_index (text->fields, AcSkinField, i).key.text, "name") == 0)
      return &g_array_index (text->fields, AcSkinField, i);
  return NULL;
}

static gboolean
fix_name_first (AcFix *fix, const AcFinding *finding, GError **error)
{
  const AcSkinText *skin =
      ac_reader_get (&ac_skin_reader, fix->list->entries[finding->index]->blob, NULL);
  const AcSkinField *name = find_name_field (skin);
  GString *text = ac_fix_read_text (fix, finding->index, error);
  g_autoptr (GString) line = NULL;
  gsize start = name->key.span.start, end = name->value.span.end;

  if (text == NULL)
    return FALSE;

  while (start > 0 && text->str[start - 1] != '\n')
    start--;
  end += strcspn (text->str + end, "\n");
  end += text->str[end] == '\n';
  line = g_string_new_len (text->str + start, end - start);
  if (line->str[line->len - 1] != '\n')
    g_string_append (line, strchr (text->str, '\r') != NULL ? "\r\n" : "\n");

  g_string_erase (text, start, end - start);
  g_string_prepend_len (text, line->str, line->len);
  ac_fix_set_text (fix, finding->index, text);
  return TRUE;
}

static gboolean
is_sound_skin (GBytes *bytes)
{
  g_autoptr (AcSkinText) text = ac_skin_text_read (bytes);

  return text->error.message == NULL && text->misread.message == NULL;
}

/* Returns whether the game skips the patch. */
static gboolean
check_patch_name (AcSrb2Check *self, guint marker, const AcSkinText *text)
{
  const AcSkinField *first = (const AcSkinField *) text->fields->data,
                    *name = find_name_field (text);
  AcFinding *finding;

  if (text->fields->len == 0 || name == first)
    return FALSE;

  finding = ac_check_add (
      self->run, &rule_skin_patch_name, marker,
      _ ("The game silently skips this patch, because it starts with “%s”. The first setting must be the name of the character to change, as in name = sonic."),
      ac_check_show (self->run, first->key.text));
  finding->span = first->key.span;
  if (text->misread.message != NULL)
    ac_srb2_offer_repair (self, finding, is_sound_skin);
  if (finding->fix == NULL && name != NULL && name->key.span.line == name->value.span.line
      && name[-1].value.span.line < name->key.span.line)
    finding->fix = fix_name_first;
  return TRUE;
}

void
ac_srb2_check_skin_text (AcSrb2Check *self, guint marker)
{
  const AcSkinText *text = ac_srb2_read (self, &ac_skin_reader, marker);
  AcFinding *finding;

  if (text == NULL
      || (self->names[marker].short_name[0] == 'P' && check_patch_name (self, marker, text)))
    return;
  finding = ac_check_add_text_error (self->run, &rule_skin_syntax, marker, &text->error,
                                     _ ("The game quits on loading."));
  if (finding == NULL)
    finding = ac_check_add_text_error (self->run, &rule_skin_misparsed, marker, &text->misread,
                                       _ ("The character will not get the settings you meant."));
  ac_srb2_offer_repair (self, finding, is_sound_skin);
}

/* The skin markers of one folder. */
typedef struct
{
  guint skin;      /* the first */
  gboolean shared; /* there are several, so which sprites are whose is unknown */
  guint lead;      /* the folder's first entry other than its own, where the marker belongs */
  guint end;       /* its first S_END, or AC_NONE */
  guint super;     /* its first S_SUPER, or AC_NONE */
  gboolean has_super_folder; /* S_SUPER lies in a folder below the marker's, with sprites */
  gboolean has_standing;     /* it holds a STND sprite of the normal form */
  gboolean can_stand;        /* the game finds one */
} Home;

static char *
dup_folder_key (AcSrb2Check *self, guint index)
{
  return g_ascii_strdown (ac_srb2_path (self, index), self->names[index].long_start);
}

/* The nearest folder with a marker that holds the entry. The root's holds only its own files. */
static Home *
find_home (AcSrb2Check *self, GHashTable *homes, guint index)
{
  g_autofree char *folder = dup_folder_key (self, index);
  Home *home = g_hash_table_lookup (homes, folder);

  for (gsize length = strlen (folder); home == NULL && length > 1; length--)
    if (folder[length - 2] == '/')
      {
        folder[length - 1] = '\0';
        home = g_hash_table_lookup (homes, folder);
      }
  return home;
}

static gboolean
is_sprite2_lump (AcSrb2Check *self, guint index)
{
  AcSpriteName sprite;

  return ac_sprite_name_parse (self->names[index].short_name, &sprite)
         && ac_scripts_know_sprite2 (self->scripts, sprite.prefix);
}

static const char *
get_standing_prefix (AcSrb2Check *self)
{
  return self->game->sprites.sprite2 != NULL ? self->game->sprites.sprite2[0] : "STND";
}

static guint
marker_of (AcSrb2Check *self, const Home *home)
{
  return ac_skin_at (self->layout, home->skin)->marker;
}

static gboolean
is_in_super_folder (AcSrb2Check *self, const Home *home, guint index)
{
  return home->super != AC_NONE
         && self->names[home->super].long_start > self->names[marker_of (self, home)].long_start
         && g_ascii_strncasecmp (ac_srb2_path (self, index), ac_srb2_path (self, home->super),
                                 self->names[home->super].long_start)
                == 0;
}

static void
survey_homes (AcSrb2Check *self, GHashTable *homes)
{
  gboolean is_unusual = FALSE;
  Home *home;

  for (guint i = 0; (i = ac_names_find (self->list, "S_END", i)) != AC_NONE; i++)
    if ((home = find_home (self, homes, i)) != NULL)
      {
        home->end = MIN (home->end, i);
        is_unusual |= i < marker_of (self, home);
      }
  for (guint i = 0; (i = ac_names_find (self->list, "S_SUPER", i)) != AC_NONE; i++)
    if ((home = find_home (self, homes, i)) != NULL)
      {
        home->super = MIN (home->super, i);
        is_unusual |= is_in_super_folder (self, home, i);
      }
  for (guint i = 0; is_unusual && i < self->list->length; i++)
    if (is_sprite2_lump (self, i) && (home = find_home (self, homes, i)) != NULL)
      {
        if (is_in_super_folder (self, home, i))
          home->has_super_folder = TRUE;
        else if (!ac_srb2_lump_is_parked (self, i))
          home->has_standing |=
              g_str_has_prefix (self->names[i].short_name, get_standing_prefix (self));
      }
}

static GHashTable *
dup_homes (AcSrb2Check *self)
{
  GHashTable *homes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  for (guint i = 0; i < self->layout->skins->len; i++)
    {
      char *folder = dup_folder_key (self, ac_skin_at (self->layout, i)->marker);
      Home *home = g_new (Home, 1), *earlier = g_hash_table_lookup (homes, folder);

      *home =
          (Home){ earlier != NULL ? earlier->skin : i, earlier != NULL, AC_NONE, AC_NONE, AC_NONE };
      g_hash_table_insert (homes, folder, home);
    }
  if (self->is_pk3 && g_hash_table_size (homes) > 0)
    survey_homes (self, homes);
  return homes;
}

/* Where the marker can go to lead its folder, or its own place if that would gain nothing. It never
 * passes another skin's marker or an end, nor leaves the folder. */
static guint
find_lead (AcSrb2Check *self, const AcSkin *skin)
{
  gboolean in_root = self->names[skin->marker].long_start == 0;
  guint lead = skin->marker;
  gboolean gains = FALSE;

  for (guint i = skin->marker; i-- > 0 && ac_layout_is_beside_skin (self->list, skin, i);)
    {
      const char *name = self->names[i].short_name;
      gboolean is_sprite = is_sprite2_lump (self, i);

      if (ac_name_is_skin_marker (name) || g_str_equal (name, "S_END")
          || g_str_equal (name, "S_START")
          || ac_srb2_path (self, i)[self->names[skin->marker].long_start] == '\0')
        break;
      /* The root has no folder to say where the character starts. */
      if (in_root && (!is_sprite || self->names[i].long_start > 0))
        break;
      gains |= is_sprite;
      lead = i;
    }
  return gains ? lead : skin->marker;
}

static gboolean
fix_lead_folder (AcFix *fix, const AcFinding *finding, GError **error)
{
  const AcCutName *names = ac_names (fix->list)->names;
  g_autofree char *key = g_strdup_printf ("%u", finding->detail);
  guint marker = finding->detail;

  if (!ac_fix_claim (fix, key))
    return TRUE;
  while (!ac_name_is_skin_marker (names[marker].short_name))
    marker++;
  ac_edit_move (fix->edit, marker, finding->detail);
  return TRUE;
}

/* The order that a character's lumps need. */
typedef enum
{
  PART_MARKER,
  PART_NORMAL,
  PART_SUPER_MARKER,
  PART_SUPER,
  PART_END,
  N_PARTS
} Part;

/* N_PARTS for an entry whose place does not matter. */
static Part
find_part (AcSrb2Check *self, const Home *home, guint index)
{
  if (index == marker_of (self, home))
    return PART_MARKER;
  if (ac_srb2_is_named (self, index, "S_END"))
    return PART_END;
  if (ac_srb2_is_named (self, index, "S_SUPER"))
    return PART_SUPER_MARKER;
  if (!is_sprite2_lump (self, index) || ac_srb2_lump_is_parked (self, index))
    return N_PARTS;
  return is_in_super_folder (self, home, index) ? PART_SUPER : PART_NORMAL;
}

/* Gathers the parts where the marker is. */
static gboolean
fix_arrange (AcFix *fix, const AcFinding *finding, GError **error)
{
  AcSrb2Check self = ac_srb2_check_start (&(AcCheckRun){ fix->list, fix->options });
  g_autofree char *key = g_strdup_printf ("/%u", finding->detail);
  const AcSkin *skin = ac_skin_at (self.layout, finding->detail);
  g_autoptr (GHashTable) homes = NULL;
  g_autofree guint8 *parts = NULL;
  const Home *home;

  if (!ac_fix_claim (fix, key))
    return TRUE;

  homes = dup_homes (&self);
  home = find_home (&self, homes, skin->marker);
  parts = g_malloc (fix->list->length);
  for (guint i = 0; i < fix->list->length; i++)
    parts[i] = ac_layout_is_beside_skin (fix->list, skin, i) && find_home (&self, homes, i) == home
                   ? find_part (&self, home, i)
                   : N_PARTS;

  for (Part part = PART_MARKER; part < N_PARTS; part++)
    for (guint i = 0; i < fix->list->length; i++)
      if (parts[i] == part)
        ac_edit_move (fix->edit, i, skin->marker);
  return TRUE;
}

/* Sorting a ZIP by name puts S_END first, and a super form's folder among the other sprites. */
static gboolean
is_sorted_by_name (AcSrb2Check *self, const Home *home)
{
  return home->has_super_folder || home->end < marker_of (self, home);
}

static void
offer_lead (AcSrb2Check *self, AcFinding *finding, Home *home, guint wanted)
{
  const AcSkin *skin = ac_skin_at (self->layout, home->skin);

  if (home->shared)
    return;
  if (is_sorted_by_name (self, home))
    {
      /* Without a folder of their own, nothing tells which sprites are the super form's. */
      finding->fix = home->super == AC_NONE || home->has_super_folder ? fix_arrange : NULL;
      finding->detail = home->skin;
      if (wanted == skin->marker ? !home->has_standing
                                 : wanted > home->end && home->end > skin->marker)
        finding->fix = NULL;
      return;
    }
  if (home->lead == AC_NONE)
    home->lead = find_lead (self, skin);
  if (home->lead == skin->marker || wanted < home->lead || wanted > skin->marker)
    return;
  finding->fix = fix_lead_folder;
  finding->detail = home->lead;
}

/* The skin that would have this sprite, but for an empty entry before it; or NULL. Sprites/ and a
 * WAD's block may well hold an object's sprite of such a name. */
static const AcSkin *
find_cut_skin (AcSrb2Check *self, guint index)
{
  guint owner = ac_layout (self->list)->skin_of[index];
  const AcSkin *skin = owner != AC_NONE ? ac_skin_at (self->layout, owner) : NULL;

  return skin != NULL && self->layout->skin_of[index] == AC_NONE && is_sprite2_lump (self, index)
                 && ac_layout_is_beside_skin (self->list, skin, index)
                 && (self->names[skin->marker].long_start > 0 || !self->is_pk3
                     || ac_sections_get (self->list, index) != AC_SECTION_GRAPHICS)
                 && self->names[index].place == self->names[skin->marker].place
                 && !ac_srb2_lump_is_parked (self, index)
                 && !ac_srb2_is_named (self, skin->range.end, "S_SUPER")
             ? skin
             : NULL;
}

static gboolean
fix_empty_entry (AcFix *fix, const AcFinding *finding, GError **error)
{
  const AcSkin *skin = ac_skin_at (ac_layout_for (fix->options->game, fix->list), finding->detail);
  g_autofree char *key = g_strdup_printf ("%u", skin->marker);

  if (ac_fix_claim (fix, key))
    ac_edit_move (fix->edit, skin->range.end, skin->marker);
  return TRUE;
}

static void
add_cut_short (AcSrb2Check *self, const AcRule *rule, guint index, const AcSkin *skin)
{
  guint empty = skin->range.end;
  AcFinding *finding = ac_check_add (
      self->run, rule, index,
      _ ("%s It stops reading a character’s sprites at the first empty entry or folder, which is %s. Store that before %s."),
      rule == &ac_rule_skin_no_sprites ? _ ("The game quits on loading.")
                                       : _ ("The game gives this sprite to no character."),
      ac_check_show_path (self->run, empty), ac_check_show_path (self->run, skin->marker));

  finding->detail = skin - ac_skin_at (self->layout, 0);
  if (!ac_sections_is_marker (self->list, empty) && ac_maps_at (self->list, empty) == NULL
      && self->names[empty].place == self->names[skin->marker].place)
    finding->fix = fix_empty_entry;
}

static void
check_standing_sprite (AcSrb2Check *self, const AcSkin *skin, GHashTable *homes)
{
  Home *home = find_home (self, homes, skin->marker);
  const char *prefix = get_standing_prefix (self);
  AcFinding *finding;

  for (guint i = skin->normal.first; i < skin->normal.end; i++)
    if (self->layout->skin_set_of[i] != AC_NONE
        && g_str_has_prefix (self->names[i].short_name, prefix))
      {
        home->can_stand = TRUE;
        return;
      }
  for (guint i = skin->range.end; self->game->sprites.ends_skins_early && i < self->list->length;
       i++)
    if (g_str_has_prefix (self->names[i].short_name, prefix) && find_cut_skin (self, i) == skin)
      {
        add_cut_short (self, &ac_rule_skin_no_sprites, skin->marker, skin);
        return;
      }

  finding = ac_check_add (
      self->run, &ac_rule_skin_no_sprites, skin->marker,
      self->game->sprites.ends_skins_early
          ? _ (
              "The game quits on loading, because this character has no %s sprite. Its sprites must be stored after this lump, and before any empty entry, folder or other character.")
          : _ (
              "This character has no %s sprite, so the game cannot draw it. Its sprites must be stored after this lump, and before any S_SUPER, S_START, S_END or other character."),
      prefix);
  offer_lead (self, finding, home, skin->marker);
}

static gboolean
is_in_wrong_form (AcSrb2Check *self, const Home *home, guint index)
{
  const AcSkin *skin = ac_skin_at (self->layout, home->skin);

  if (!home->has_super_folder)
    return FALSE;
  if (index > skin->normal.end)
    return self->names[index].long_start == self->names[skin->marker].long_start;
  return is_in_super_folder (self, home, index);
}

static void
check_place (AcSrb2Check *self, guint index, GHashTable *homes)
{
  Home *home = find_home (self, homes, index);
  guint owner = self->layout->skin_of[index], marker;
  const char *outcome;

  if (home == NULL || ac_srb2_lump_is_parked (self, index))
    return;

  marker = marker_of (self, home);
  if (owner != AC_NONE && (home->shared || self->names[marker].long_start == 0))
    return;

  if (owner == AC_NONE)
    outcome = _ ("The game gives this sprite to no character.");
  else if (owner != home->skin && index < marker
           && !ac_layout_is_beside_skin (self->list, ac_skin_at (self->layout, home->skin),
                                         ac_skin_at (self->layout, owner)->marker)
           && home->can_stand)
    outcome = _ ("The game gives this sprite to the character before.");
  else if (owner == home->skin && is_in_wrong_form (self, home, index))
    outcome =
        _ ("The game gives this sprite to the wrong form: only super sprites may follow S_SUPER.");
  else
    return;

  offer_lead (self,
              ac_check_add (self->run, &ac_rule_skin_sprite_outside, index,
                            _ ("%s It must be stored after %s, and before any S_END."), outcome,
                            ac_check_show_path (self->run, marker)),
              home, index);
}

static void
check_overlap (AcSrb2Check *self, guint index)
{
  const char *prefix = ac_layout_set_at (self->layout, self->layout->skin_set_of[index])->name;
  const AcSkin *skin = ac_skin_at (self->layout, self->layout->skin_of[index]);

  if ((g_str_equal (prefix, "SIGN") || g_str_equal (prefix, "DRWN"))
      && ac_game_has_sprite2 (self->game, prefix))
    ac_check_add (
        self->run, &rule_skin_sprite_overlap, index,
        _ ("This replaces both the object sprite %s and that of the character in %s. Move it out of the sprites folder, or end the character with an empty S_END before it."),
        prefix, ac_check_show_path (self->run, skin->marker));
}

void
ac_srb2_check_skins (AcSrb2Check *self)
{
  g_autoptr (GHashTable) homes = dup_homes (self);

  for (guint i = 0; i < self->layout->skins->len; i++)
    {
      const AcSkin *skin = ac_skin_at (self->layout, i);

      ac_srb2_check_skin_text (self, skin->marker);
      if (!skin->is_patch)
        check_standing_sprite (self, skin, homes);
    }

  for (guint i = 0; i < self->list->length && self->layout->skins->len > 0; i++)
    {
      if (!ac_facts_is_picture (self->facts[i]))
        continue;
      if (self->layout->skin_set_of[i] != AC_NONE
          && ac_range_holds (self->runs[AC_SECTION_SPRITES], i))
        check_overlap (self, i);
      if (self->game->sprites.ends_skins_early && find_cut_skin (self, i) != NULL)
        add_cut_short (self, &ac_rule_skin_sprite_outside, i, find_cut_skin (self, i));
      else if (self->is_pk3 && !ac_srb2_is_loaded_by_place (self->names[i].place)
               && is_sprite2_lump (self, i))
        check_place (self, i, homes);
    }
}
