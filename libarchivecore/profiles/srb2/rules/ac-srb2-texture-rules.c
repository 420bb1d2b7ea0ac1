/* TEXTURES, ANIMDEFS, and the list of textures that they work on. */
#include "index/ac-texture-list.h"
#include "profiles/srb2/rules/ac-srb2-rules.h"

static const AcRule rule_wad_textures_twice =
    AC_RULE ("wad-textures-twice", ERROR, PLACES + 30, N_ ("Second TEXTURES in a WAD"), N_ ("Join"),
             "A WAD defines textures in a TEXTURES lump after the first.");
const AcRule ac_rule_textures_syntax = AC_RULE (
    "textures-syntax", ERROR, PICTURES + 10, N_ ("Mistake in TEXTURES"), N_ ("Repair"),
    "A TEXTURES lump breaks the game's grammar, which has no `Flat`, `XScale` or `Offset`, and "
    "in Kart no `Texture` or patch options. Only the encoding is repaired.");
static const AcRule rule_textures_open_comment = AC_RULE (
    "textures-open-comment", ERROR, PICTURES + 20, N_ ("TEXTURES ends in a comment"),
    N_ ("Close Comment"),
    "A comment that is still open at the end carries over into the next text that the game "
    "reads.");
static const AcRule rule_textures_narrow_patch =
    AC_RULE ("textures-narrow-patch", ERROR, PICTURES + 30, N_ ("Patch narrower than its texture"),
             N_ ("Convert to PNG"),
             "A texture's only patch is a narrower Doom picture. The fix needs a palette.");
static const AcRule rule_textures_patch_unreachable =
    AC_RULE ("textures-patch-unreachable", ERROR, PICTURES + 40, N_ ("Patch name in lower case"),
             N_ ("Use Upper Case"), "A patch that TEXTURES names is there, but not in upper case.");
static const AcRule rule_textures_patch_flat =
    AC_RULE ("textures-patch-flat", WARNING, PICTURES + 50, N_ ("Patch among the flats"),
             N_ ("Copy to Patches"),
             "A patch that TEXTURES names is only in `Flats/`, and the base game lacks it.");
static const AcRule rule_texture_duplicate = AC_RULE (
    "texture-duplicate", WARNING, PICTURES + 60, N_ ("Texture name used twice"), NULL,
    "Two different flats, or two different wall textures, have the same first 8 characters.");
static const AcRule rule_animdefs_syntax = AC_RULE (
    "animdefs-syntax", ERROR, PICTURES + 70, N_ ("Mistake in ANIMDEFS"), N_ ("Repair"),
    "A line does not start with a whole `Texture` or `Flat` range. Ring Racers has no `Flat`, and the fix writes `Texture`. Else only the encoding is repaired.");
const AcRule ac_rule_animdefs_range = AC_RULE (
    "animdefs-range", ERROR, PICTURES + 80, N_ ("Animation runs backwards"), NULL,
    "An animation's last frame is not after its first. In SRB2 that may be one of the game's own, whose first frame the add-on replaces.");

const AcRule *const ac_srb2_texture_rules[] = {
  &rule_wad_textures_twice,         &ac_rule_textures_syntax,
  &rule_textures_open_comment,      &rule_textures_narrow_patch,
  &rule_textures_patch_unreachable, &rule_textures_patch_flat,
  &rule_texture_duplicate,          &rule_animdefs_syntax,
  &ac_rule_animdefs_range,          NULL
};
static void
end_text (GString *text, AcComment open_comment)
{
  if (open_comment == AC_COMMENT_BLOCK)
    g_string_append (text, " */");
  if (text->len > 0 && text->str[text->len - 1] != '\n')
    g_string_append (text, strchr (text->str, '\r') != NULL ? "\r\n" : "\n");
}

/* The text as far as the game reads it, ended so that nothing carries over. */
static GString *
dup_ended_text (AcFix *fix, guint index, GError **error)
{
  const AcTextureDefs *defs =
      ac_reader_get (&ac_textures_reader, fix->list->entries[index]->blob, NULL);
  GString *text = ac_fix_read_text (fix, index, error);

  if (text != NULL)
    end_text (g_string_truncate (text, strlen (text->str)), defs->open_comment);
  return text;
}

static gboolean
fix_close_comment (AcFix *fix, const AcFinding *finding, GError **error)
{
  GString *text = dup_ended_text (fix, finding->index, error);

  if (text != NULL)
    ac_fix_set_text (fix, finding->index, text);
  return text != NULL;
}

/* All the findings have one path, so they are chained. */
static gboolean
fix_join (AcFix *fix, const AcFinding *finding, GError **error)
{
  g_autoptr (GString) joined = NULL;

  if (!ac_fix_claim (fix, "TEXTURES"))
    return TRUE;
  if ((joined = dup_ended_text (fix, finding->detail, error)) == NULL)
    return FALSE;

  for (const AcFinding *later = finding; later != NULL; later = later->next)
    {
      g_autoptr (GString) text = dup_ended_text (fix, later->index, error);

      if (text == NULL)
        return FALSE;
      g_string_append (joined, text->str);
      ac_edit_remove (fix->edit, later->index);
    }
  ac_fix_set_text (fix, finding->detail, g_steal_pointer (&joined));
  return TRUE;
}

static gboolean
is_readable (AcSrb2Check *self, guint index)
{
  const AcTextureDefs *defs = ac_srb2_read (self, &ac_textures_reader, index);

  return defs != NULL && defs->error.message == NULL;
}

static void
check_textures_lump (AcSrb2Check *self, guint index, guint first)
{
  const AcTextureDefs *defs = ac_srb2_read (self, &ac_textures_reader, index);
  AcFinding *finding;

  if (defs == NULL)
    return;

  if (!self->is_pk3 && index != first && defs->error.message == NULL)
    {
      if (defs->textures->len == 0)
        return;
      finding = ac_check_add (
          self->run, &rule_wad_textures_twice, index,
          _ ("The game crashes on loading: it counts the textures of every TEXTURES lump in a WAD, but reads only the first. Join them into one."));
      /* A mark or a mistake in the first would spoil what is joined to it. */
      finding->fix = is_readable (self, first) ? fix_join : NULL;
      finding->detail = first;
    }
  /* CR parts words well enough, but does not end a comment. */
  else if (defs->open_comment == AC_COMMENT_LINE && self->facts[index]->has_only_cr)
    ac_srb2_expect_lines (self, index);
  else if (defs->error.message != NULL)
    ac_srb2_offer_plain_text (self, ac_check_add_text_error (self->run, &ac_rule_textures_syntax,
                                                             index, &defs->error,
                                                             _ ("The game quits on loading.")));
  else if (defs->comment_does_harm)
    {
      finding = ac_check_add (
          self->run, &rule_textures_open_comment, index, "%s",
          defs->open_comment == AC_COMMENT_BLOCK
              ? _ (
                  "This comment is never closed, so it swallows the next definitions that the game reads, and the game quits or loses them. Close it with */.")
              : _ (
                  "The lump ends inside this comment, which then swallows the first line when the game reads the lump again, and the game quits. End the lump with a new line."));
      finding->span = defs->comment;
      finding->fix = fix_close_comment;
    }
}

static gboolean
base_has_patch (AcSrb2Check *self, const char *name)
{
  return ac_resolve (self->game, self->run->options->base, AC_NAME_PATCH, name).list != NULL;
}

static gboolean
fix_copy_to_patches (AcFix *fix, const AcFinding *finding, GError **error)
{
  const AcCutName *name = &ac_names (fix->list)->names[finding->index];
  g_autofree char *base = NULL;
  g_autoptr (AcEntry) copy = NULL;
  AcSrb2Place place;
  char upper[9];

  ac_name_to_upper (name->short_name, upper);
  base = g_strconcat (upper, finding->path + name->long_start + name->long_length, NULL);
  if (!ac_fix_claim (fix, upper) || !ac_srb2_find_place (fix, AC_SECTION_PATCHES, base, &place))
    return TRUE;

  copy = ac_entry_new_like (fix->list->entries[finding->index], 0, place.name, NULL);
  ac_edit_insert (fix->edit, place.position, copy);
  g_free (place.name);
  return TRUE;
}

/* `lost` maps the patches that the game does not find here to a texture that uses each. */
static void
check_lost_patches (AcSrb2Check *self, GHashTable *lost)
{
  for (guint i = 0; i < self->list->length && g_hash_table_size (lost) > 0; i++)
    {
      const char *texture;
      char upper[9];

      ac_name_to_upper (self->names[i].short_name, upper);
      texture = ac_facts_is_picture (self->facts[i]) ? g_hash_table_lookup (lost, upper) : NULL;
      if (texture == NULL)
        continue;

      if (base_has_patch (self, upper))
        {
          if (self->names[i].place == AC_SECTION_PATCHES)
            ac_check_add (
                self->run, &rule_textures_patch_unreachable, i,
                _ ("The texture %s shows the base game’s patch instead of this one, because the game finds a patch only by its name in upper case. To use this one, name it %s."),
                ac_check_show (self->run, texture), ac_check_show (self->run, upper));
        }
      else if (!self->is_kart && ac_range_holds (self->runs[AC_SECTION_FLATS], i))
        ac_check_add (
            self->run, &rule_textures_patch_flat, i,
            _ ("The texture %s uses this picture as a patch, but the game does not look for patches among the flats. It crashes unless another file has one of this name. Put a copy among the patches."),
            ac_check_show (self->run, texture))
            ->fix = ac_srb2_can_enter (self, AC_SECTION_PATCHES) ? fix_copy_to_patches : NULL;
      else
        ac_srb2_offer_upper_case (
            self,
            ac_check_add (
                self->run, &rule_textures_patch_unreachable, i,
                _ ("The game crashes on drawing the texture %s, because it finds a patch only by its name in upper case. Name this one %s."),
                ac_check_show (self->run, texture), ac_check_show (self->run, upper)),
            8, TRUE);
    }
}

static void
check_patch_width (AcSrb2Check *self, const AcListedTexture *texture, guint patch)
{
  const AcFacts *facts = self->facts[patch];
  AcFinding *finding;

  if (facts->content != AC_CONTENT_DOOM_PICTURE
      || (gint64) facts->width >= texture->definition->width)
    return;

  finding = ac_check_add (
      self->run, &rule_textures_narrow_patch, texture->index,
      _ ("The software renderer can crash on %s, which is %d wide, because its only patch %s is a Doom picture just %u wide. Convert the patch to PNG, or make the widths equal."),
      ac_check_show (self->run, texture->name), texture->definition->width,
      ac_check_show_path (self->run, patch), facts->width);
  finding->span = texture->definition->name_span;
  ac_srb2_offer_png (self, finding, patch);
}

static void
check_patches (AcSrb2Check *self, const AcTextureList *list)
{
  g_autoptr (GHashTable) lost = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < list->textures->len; i++)
    {
      const AcListedTexture *texture = ac_texture_list_at (list, i);

      for (guint p = 0; texture->definition != NULL && p < texture->definition->n_patches; p++)
        {
          char name[9];
          guint patch;

          ac_name_to_upper (texture->definition->patches[p].name, name);
          patch = ac_resolve_in (self->game, self->list, AC_NAME_PATCH, name);
          if (patch == AC_NONE && !g_hash_table_contains (lost, name))
            g_hash_table_insert (lost, g_strdup (name), (gpointer) texture->name);
          else if (patch != AC_NONE && texture->definition->n_patches == 1
                   && texture->next == AC_NONE && !self->is_kart
                   && ac_resolve (self->game, self->run->stack, AC_NAME_PATCH, name).list
                          == self->list)
            check_patch_width (self, texture, patch);
        }
    }
  check_lost_patches (self, lost);
}

static gboolean
patches_differ (const AcPatchDef *a, const AcPatchDef *b)
{
  return g_ascii_strcasecmp (a->name, b->name) != 0 || a->x != b->x || a->y != b->y
         || a->flip_x != b->flip_x || a->flip_y != b->flip_y || a->alpha != b->alpha
         || a->style != b->style;
}

static gboolean
textures_differ (AcSrb2Check *self, const AcListedTexture *left, const AcListedTexture *right)
{
  const AcTextureDef *a = left->definition, *b = right->definition;

  if (a == NULL && b == NULL)
    return ac_facts_differ (self->facts[left->index], self->facts[right->index]);
  if (a == NULL || b == NULL || a->width != b->width || a->height != b->height
      || a->n_patches != b->n_patches)
    return TRUE;

  for (guint i = 0; i < a->n_patches; i++)
    if (patches_differ (&a->patches[i], &b->patches[i]))
      return TRUE;
  return FALSE;
}

static void
add_duplicate (AcSrb2Check *self, const AcListedTexture *texture, const AcListedTexture *later)
{
  const char *name = ac_check_show (self->run, texture->name),
             *path = ac_check_show_path (self->run, later->index);

  if (texture->definition != NULL && later->index == texture->index)
    ac_check_add (
        self->run, &rule_texture_duplicate, texture->index,
        _ ("%s is defined again at line %u, and the game uses the last one. Rename or delete one of them."),
        name, later->definition->name_span.line)
        ->span = texture->definition->name_span;
  else if (texture->definition != NULL)
    ac_check_add (
        self->run, &rule_texture_duplicate, texture->index,
        _ ("The game does not use this definition of %s, because %s gives that name another picture. Rename or delete one of them."),
        name, path)
        ->span = texture->definition->name_span;
  else if (self->facts[texture->index]->size > 0 && !ac_srb2_lump_is_note (self, texture->index))
    ac_check_add (
        self->run, &rule_texture_duplicate, texture->index,
        _ ("This and the later %s are both %s to the game, which uses the last one. Make their first 8 characters differ."),
        path, name);
}

static void
check_duplicates (AcSrb2Check *self, const AcTextureList *list)
{
  /* For each texture, a later namesake that differs from it. */
  g_autofree guint *namesakes = g_new (guint, list->textures->len + 1);

  for (guint i = list->textures->len; i-- > 0;)
    {
      const AcListedTexture *texture = ac_texture_list_at (list, i);

      namesakes[i] = texture->next;
      if (texture->next != AC_NONE
          && !textures_differ (self, texture, ac_texture_list_at (list, texture->next)))
        namesakes[i] = namesakes[texture->next];
      if (namesakes[i] != AC_NONE)
        add_duplicate (self, texture, ac_texture_list_at (list, namesakes[i]));
    }
}

static guint
find_frame (const AcTextureList *list, const char *name, gboolean among_flats)
{
  return among_flats ? ac_texture_list_find (list, name, TRUE)
                     : ac_texture_list_find_for_wall (list, name);
}

static gboolean
fix_flat_keywords (AcFix *fix, const AcFinding *finding, GError **error)
{
  g_autoptr (GRegex) keyword = g_regex_new (
      "^([ \\t]*)Flat\\b", G_REGEX_CASELESS | G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autoptr (GString) old = ac_fix_read_text (fix, finding->index, error);
  g_autofree char *text =
      old != NULL ? g_regex_replace (keyword, old->str, -1, 0, "\\1Texture", 0, error) : NULL;

  if (text != NULL)
    ac_fix_set_text (fix, finding->index, g_string_new (text));
  return text != NULL;
}

void
ac_srb2_check_animdefs (AcSrb2Check *self, guint index)
{
  const AcTextureList *list = ac_texture_list (self->game, self->list);
  const AcAnimdefs *defs = ac_srb2_read (self, &ac_animdefs_reader, index);

  ac_srb2_expect_lines (self, index);
  if (defs == NULL)
    return;
  if (defs->error.message != NULL)
    {
      ac_srb2_offer_plain_text (self, ac_check_add_text_error (self->run, &rule_animdefs_syntax,
                                                               index, &defs->error,
                                                               _ ("The game quits on loading.")));
      return;
    }

  for (guint i = 0; i < defs->animations->len; i++)
    {
      const AcAnimDef *def = &g_array_index (defs->animations, AcAnimDef, i);
      gboolean among_flats =
          def->is_flat
          && (list->parts_flats || ac_texture_list_find (list, def->first, TRUE) != AC_NONE);
      guint first = find_frame (list, def->first, among_flats),
            last = find_frame (list, def->last, among_flats);

      if (def->is_flat && self->game->pictures.lacks_flat_keyword)
        {
          AcFinding *finding = ac_check_add (
              self->run, &rule_animdefs_syntax, index,
              _ ("The game quits on loading, because it does not know “Flat”. Write “Texture” for flats too."));

          finding->span = def->first_span;
          finding->fix = fix_flat_keywords;
        }
      else if (first != AC_NONE && last <= first)
        ac_check_add (
            self->run, &ac_rule_animdefs_range, index,
            _ ("The game quits on loading, because %s is not stored after %s. An animation is every texture from its first to its last: put the frames in order."),
            ac_check_show (self->run, def->last), ac_check_show (self->run, def->first))
            ->span = def->last_span;
    }
}

void
ac_srb2_check_textures (AcSrb2Check *self)
{
  const AcTextureList *list = ac_texture_list (self->game, self->list);
  guint first = ac_names_find_for (self->game, self->list, "TEXTURES", 0);

  for (guint i = 0; (i = ac_names_find_for (self->game, self->list, "TEXTURES", i)) != AC_NONE; i++)
    check_textures_lump (self, i, first);
  check_patches (self, list);
  check_duplicates (self, list);
  for (guint i = 0; (i = ac_names_find_for (self->game, self->list, "ANIMDEFS", i)) != AC_NONE; i++)
    ac_srb2_check_animdefs (self, i);
}
