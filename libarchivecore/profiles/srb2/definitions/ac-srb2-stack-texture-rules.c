/* TEXTURES and ANIMDEFS against the whole stack, of whose textures the game makes one list. */
#include "check/ac-check-names.h"
#include "index/ac-texture-list.h"
#include "profiles/srb2/ac-srb2-index.h"
#include "profiles/srb2/rules/ac-srb2-rules.h"

static const AcRule rule_patch_missing =
    AC_RULE ("patch-missing", ERROR, PICTURES + 410, N_ ("Missing patch"), NULL,
             "TEXTURES names a patch that is nowhere, for a texture that is used.");
static const AcRule rule_unused_patch_missing =
    AC_RULE ("patch-missing", WARNING, PICTURES + 411, N_ ("Missing patch"), NULL,
             "TEXTURES names a patch that is nowhere, for a texture that the add-on does not use.");
static const AcRule rule_animdefs_across_files = AC_RULE (
    "animdefs-across-files", WARNING, PICTURES + 415, N_ ("Animation takes in other textures"),
    NULL,
    "An animation starts in an earlier file and ends in this one, so every texture between is a frame.");
static const AcRule rule_animdefs_no_tics =
    AC_RULE ("animdefs-no-tics", ERROR, PICTURES + 420, N_ ("Animation of no tics"), NULL,
             "An animation has `Tics 0`.");

const AcRule *const ac_srb2_stack_texture_rules[] = { &rule_patch_missing,
                                                      &rule_unused_patch_missing,
                                                      &rule_animdefs_across_files,
                                                      &rule_animdefs_no_tics, NULL };

static GHashTable *
new_name_table (GDestroyNotify free_value)
{
  return g_hash_table_new_full (ac_name_hash_any_case, ac_name_equal_any_case, NULL, free_value);
}

/* The set of the textures that the add-on's maps, headers and scripts ask for. */
static GHashTable *
dup_used_textures (AcSrb2Check *self)
{
  GHashTable *used = new_name_table (NULL);

  for (guint i = 0; i < self->list->length; i++)
    {
      const AcMentions *found = ac_index_get_mentions (self->run->names, self->list, i, NULL);

      for (guint m = 0; found != NULL && m < found->mentions->len; m++)
        {
          const AcMention *use = ac_mention_at (found, m);

          if (use->role == AC_ROLE_USES
              && (use->kind == AC_NAME_TEXTURE || use->kind == AC_NAME_FLAT))
            g_hash_table_add (used, (gpointer) use->name);
        }
    }
  return used;
}

/* The names of the add-on's pictures. Other rules say why the game does not find one of them. */
static GHashTable *
dup_picture_names (AcSrb2Check *self)
{
  GHashTable *names = new_name_table (NULL);

  for (guint i = 0; i < self->list->length; i++)
    if (ac_facts_is_picture (self->facts[i]))
      g_hash_table_add (names, (gpointer) self->names[i].short_name);
  return names;
}

static void
report_patch (AcSrb2Check *self, const AcListedTexture *texture, const AcPatchDef *patch,
              GHashTable *used, GHashTable *reported)
{
  gboolean is_needed = self->game->pictures.needs_patches;
  gboolean is_drawn =
      is_needed
      || (texture->next == AC_NONE
          && (g_hash_table_contains (used, texture->name)
              || ac_resolve (self->game, self->run->options->base, AC_NAME_TEXTURE, texture->name)
                         .list
                     != NULL));
  gboolean is_texture =
      ac_index_knows (self->run->names, AC_NAME_TEXTURE, patch->name) == AC_ANSWER_YES;

  /* A texture may repeat one patch a hundred times. */
  if (!g_hash_table_add (reported,
                         g_strdup_printf ("%u %d %s", texture->index, is_drawn, patch->name)))
    return;
  ac_check_add_mention (
      self->run, is_drawn ? &rule_patch_missing : &rule_unused_patch_missing, texture->index,
      &(AcMention){ patch->name, patch->name_span },
      is_needed    ? _ ("The game quits on loading, because there is no patch “%s”.")
      : is_texture ? _ (
            "“%s” is only a flat or a defined texture, which cannot be a patch, so the game crashes when it draws this texture. Put a PNG of it among the patches.")
                   : _ ("There is no patch “%s”, so the game crashes when it draws this texture."),
      is_texture ? NULL : ac_check_find_nearest (self->run, AC_NAME_PATCH, patch->name));
}

static void
check_patches (AcSrb2Check *self)
{
  const AcTextureList *list = ac_texture_list (self->game, self->list);
  g_autoptr (GHashTable) used = NULL;
  g_autoptr (GHashTable) pictures = NULL;
  g_autoptr (GHashTable) reported = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < list->textures->len; i++)
    {
      const AcListedTexture *texture = ac_texture_list_at (list, i);

      for (guint p = 0; texture->definition != NULL && p < texture->definition->n_patches; p++)
        {
          const AcPatchDef *patch = &texture->definition->patches[p];
          char name[9];

          ac_name_to_upper (patch->name, name);
          if (ac_index_knows (self->run->names, AC_NAME_PATCH, name) != AC_ANSWER_NO)
            continue;
          if (used == NULL)
            {
              used = dup_used_textures (self);
              pictures = dup_picture_names (self);
            }
          if (!g_hash_table_contains (pictures, name))
            report_patch (self, texture, patch, used, reported);
        }
    }
}

/* An entry of the stack's list of textures. */
typedef struct
{
  const AcListedTexture *texture; /* NULL if there is none */
  guint position;
  gboolean is_own;
} Frame;

typedef struct
{
  AcSrb2Check *check;
  GHashTable *answers;    /* a name -> the Frame that the game found first, and keeps for walls */
  GHashTable *started[2]; /* the first frames of the animations so far, by `is_flat` */
} Animations;

static Frame
find_frame (Animations *self, const char *name, gboolean among_flats)
{
  AcIndex *names = self->check->run->names;
  const Frame *known = g_hash_table_lookup (self->answers, name);
  Frame frame = { NULL };
  guint before = 0;

  if (known != NULL && !among_flats)
    return *known;
  for (guint layer = 0; layer < ac_index_count_layers (names); layer++)
    {
      AcList *list = ac_index_get_layer (names, layer);
      const AcTextureList *textures = ac_texture_list (self->check->game, list);
      guint found = among_flats ? ac_texture_list_find (textures, name, TRUE)
                                : ac_texture_list_find_for_wall (textures, name);

      if (found != AC_NONE)
        frame = (Frame){ ac_texture_list_at (textures, found), before + found,
                         list == self->check->list };
      before += textures->textures->len;
    }
  if (known == NULL && frame.texture != NULL && !self->check->game->pictures.parts_flats)
    g_hash_table_insert (self->answers, (gpointer) name, g_memdup2 (&frame, sizeof frame));
  return frame;
}

static gboolean
is_missing (AcCheckRun *run, const char *name, gboolean is_flat)
{
  return ac_index_knows (run->names, is_flat ? AC_NAME_FLAT : AC_NAME_TEXTURE, name)
         == AC_ANSWER_NO;
}

static void
report_name (AcCheckRun *run, const AcRule *rule, guint index, const char *name, AcSpan span,
             const char *message)
{
  AcNearest nearest = AC_NEAREST (name);

  if (is_missing (run, name, FALSE))
    ac_index_offer_names (run->names, AC_NAME_TEXTURE, &nearest);
  /* The frames of an animation differ in their last character on purpose. */
  ac_check_add_mention (run, rule, index, &(AcMention){ name, span }, message,
                        nearest.slip != AC_SLIP_TAIL ? nearest.name : NULL);
}

/* With both ends in the add-on, the rule that other games share has judged the range. */
static void
check_own_line (Animations *self, guint index, const AcAnimDef *def, Frame first, Frame last)
{
  AcCheckRun *run = self->check->run;

  if (first.texture == NULL)
    {
      if (is_missing (run, def->first, def->is_flat))
        report_name (run, &ac_srb2_rule_texture_missing, index, def->first, def->first_span,
                     _ ("There is no texture “%s”, so the game drops this animation."));
    }
  else if (last.texture == NULL && !first.is_own && !is_missing (run, def->last, def->is_flat))
    return;
  /* The game takes its placeholder for a last frame that it lacks, unless it wants a flat. */
  else if (last.texture == NULL && !(def->is_flat && first.texture->is_flat)
           && find_frame (self, "REDWALL", FALSE).position > first.position)
    report_name (
        run, &ac_srb2_rule_texture_missing, index, def->last, def->last_span,
        _ ("There is no texture “%s”, so the game takes every texture up to REDWALL for a frame."));
  else if (last.texture == NULL)
    report_name (
        run, &ac_rule_animdefs_range, index, def->last, def->last_span,
        _ ("The game quits on loading, because no frame “%s” is stored after the first one."));
  else if (!last.is_own && last.position <= first.position)
    report_name (
        run, &ac_rule_animdefs_range, index, def->last, def->last_span,
        _ ("The game quits on loading, because “%s” is in an earlier file and so comes before the first frame. Put all the frames in this one, in order."));
  else if (last.is_own && !first.is_own)
    report_name (
        run, &rule_animdefs_across_files, index, def->first, def->first_span,
        _ ("“%s” is in an earlier file, so the game takes every texture from there on for a frame. Put all the frames in this one, in order."));
  else if (def->tics == 0)
    ac_check_add (
        run, &rule_animdefs_no_tics, index,
        _ ("The game crashes in the first level, because it divides by the tics. Write 1 or more."))
        ->span = def->tics_span;
}

/* An earlier file's animation, one of whose ends the add-on may have replaced. */
static void
check_inherited_line (AcCheckRun *run, const AcAnimDef *def, Frame first, Frame last)
{
  const AcListedTexture *texture = first.is_own ? first.texture : last.texture;
  AcFinding *finding;

  if (first.texture == NULL || (first.is_own ? last.position > first.position : !last.is_own))
    return;
  finding = ac_check_add (
      run, first.is_own ? &ac_rule_animdefs_range : &rule_animdefs_across_files, texture->index,
      first.is_own
          ? _ (
              "The game quits on loading, because this replaces the first frame of its animation from %s to %s, and the last does not follow. Add all the frames, in order.")
          : _ (
              "This replaces only the last frame of the animation from %s to %s, so the game takes every texture between the two files for a frame. Add all the frames, in order."),
      ac_check_show (run, def->first), ac_check_show (run, def->last));
  if (texture->definition != NULL)
    finding->span = texture->definition->name_span;
}

static void
check_animdefs (Animations *self, AcList *list, guint index)
{
  const AcAnimdefs *defs = ac_animation_lump_read (list, index);
  gboolean parts_flats = self->check->game->pictures.parts_flats;

  for (guint i = 0; defs->error.message == NULL && i < defs->animations->len; i++)
    {
      const AcAnimDef *def = &g_array_index (defs->animations, AcAnimDef, i);
      gboolean among_flats;
      Frame first, last = { NULL };

      if (!g_hash_table_add (self->started[def->is_flat && !parts_flats], (gpointer) def->first))
        continue;
      among_flats =
          def->is_flat && (parts_flats || find_frame (self, def->first, TRUE).texture != NULL);
      first = find_frame (self, def->first, among_flats);
      if (first.texture != NULL)
        last = find_frame (self, def->last, among_flats);
      if (list == self->check->list)
        check_own_line (self, index, def, first, last);
      else
        check_inherited_line (self->check->run, def, first, last);
    }
}

void
ac_srb2_check_stack_textures (AcSrb2Check *check)
{
  g_autoptr (GHashTable) answers = new_name_table (g_free);
  g_autoptr (GHashTable) walls = new_name_table (NULL);
  g_autoptr (GHashTable) flats = new_name_table (NULL);
  Animations self = { check, answers, { walls, flats } };

  if (ac_texture_list (check->game, check->list)->textures->len == 0
      && ac_animation_lump_next (check->game, check->list, AC_NONE) == AC_NONE)
    return;
  check_patches (check);
  /* The newest file's lines are read first, and replace those with the same first frame. */
  for (guint layer = ac_index_count_layers (check->run->names); layer-- > 0;)
    {
      AcList *list = ac_index_get_layer (check->run->names, layer);

      for (guint i = AC_NONE; (i = ac_animation_lump_next (check->game, list, i)) != AC_NONE;)
        if (list != check->list || !check->run->muted[i])
          check_animdefs (&self, list, i);
    }
}
