/* Add-ons to start from, and the sample. All their content is made by code. */
#include "edits/ac-sprite-import.h"
#include "media/picture/ac-flat.h"
#include "media/picture/ac-patch.h"
#include "media/picture/ac-png.h"
#include "model/ac-name.h"
#include "profiles/srb2/ac-srb2.h"
#include "profiles/srb2/templates/ac-art.h"
#include "profiles/srb2/templates/ac-template-builder.h"
#include "profiles/srb2/templates/ac-template-level.h"
#include "profiles/srb2/templates/ac-template-sounds.h"
#include "profiles/srb2/templates/ac-template-texts.h"

#include <glib/gi18n-lib.h>

#define NEARLY_WHITE 251
#define SKIN_FOLDER "Skins/Lumpy/"

static void
take_png (AcTemplateBuilder *builder, const char *stem, AcPicture *picture)
{
  g_autofree char *name = g_strconcat (stem, ".png", NULL);
  g_autoptr (AcPicture) stored =
      builder->has_palette ? ac_picture_ref (picture) : ac_picture_to_rgba (picture);

  /* For pure white in a true-colour PNG, the game reads past the end of its table of colours, and
   * some builds then draw it in another. */
  for (gsize at = 0; stored->rgba != NULL && at < ac_picture_count (stored); at++)
    stored->rgba[at * 4 + 1] = MIN (stored->rgba[at * 4 + 1], NEARLY_WHITE);
  ac_template_take_blob (builder, name, ac_png_encode (stored, FALSE));
  ac_picture_unref (picture);
}

/* In one of the game's own formats, where there is a palette for it. */
static void
add_surface (AcTemplateBuilder *builder, const char *stem, AcArtSurface surface)
{
  g_autoptr (AcPicture) picture = ac_art_draw_surface (surface);
  g_autofree char *name = g_strconcat (stem, ".lmp", NULL);

  if (!builder->has_palette)
    take_png (builder, stem, g_steal_pointer (&picture));
  else if (g_str_has_prefix (stem, "Flats/"))
    ac_template_take_blob (builder, name, ac_flat_encode (picture, 0, NULL));
  else
    ac_template_take_blob (builder, name, ac_patch_encode (picture, NULL));
}

static void
add_animation (AcTemplateBuilder *builder, const char *folder, const char *prefix, AcArtPose pose,
               guint n_frames, guint rotations)
{
  AcSpriteTarget target = { .name = prefix, .rotations = rotations };
  g_auto (GStrv) names = ac_sprite_target_dup_names (&target, ac_game_find ("srb2"), builder->empty,
                                                     n_frames * rotations, NULL);

  for (guint i = 0; names[i] != NULL; i++)
    {
      g_autofree char *stem = g_strconcat (folder, names[i], NULL);
      guint frame = i / rotations;

      take_png (builder, stem,
                ac_art_draw_figure (pose, (double) frame / n_frames, i % rotations + 1));
    }
}

/* The face, centred, with its top that far above the object's foot. */
static void
add_face (AcTemplateBuilder *builder, const char *stem, guint side, int top)
{
  AcPicture *picture = ac_art_draw_portrait (side, FALSE);

  picture->offsets = (AcOffsets){ (int) side / 2, top };
  picture->has_offsets = TRUE;
  take_png (builder, stem, picture);
}

static void
add_character (AcTemplateBuilder *builder)
{
  ac_template_add_character_text (builder, SKIN_FOLDER "S_SKIN", ac_template_skin);
  add_animation (builder, SKIN_FOLDER, "STND", AC_POSE_STAND, 1, 5);
  add_animation (builder, SKIN_FOLDER, "WALK", AC_POSE_WALK, 8, 5);
  add_animation (builder, SKIN_FOLDER, "ROLL", AC_POSE_ROLL, 6, 5);
  add_animation (builder, SKIN_FOLDER, "WAIT", AC_POSE_WAVE, 4, 1);
  /* On the signpost, and on the 1-up box. */
  add_face (builder, SKIN_FOLDER "SIGNA0", 48, 44);
  add_face (builder, SKIN_FOLDER "LIFEA0", 16, 12);
  for (guint frame = 0; frame < 3; frame++)
    {
      /* The life icon, the picture in the character menu, and the continue icon. */
      static const guint sides[] = { 32, 128, 24 };
      g_autofree char *stem = g_strdup_printf (SKIN_FOLDER "XTRA%c0", ac_frame_char (frame));
      AcPicture *picture = ac_art_draw_portrait (sides[frame], frame == 1);

      /* The game does not repaint the menu's picture, so it is drawn in the skin's own colour. */
      for (gsize at = 0; frame == 1 && at < ac_picture_count (picture); at++)
        if (picture->indices[at] / 16 == AC_RAMP_SKIN / 16)
          picture->indices[at] -= AC_RAMP_SKIN - AC_RAMP_ORANGE;
      /* The continue icon stands on its place, where the others hang from theirs. */
      picture->offsets = frame == 2 ? (AcOffsets){ 12, 21 } : (AcOffsets){ 0 };
      picture->has_offsets = TRUE;
      take_png (builder, stem, picture);
    }
  ac_template_add_text (builder, SKIN_FOLDER "S_END", "");
}

static void
add_level (AcTemplateBuilder *builder, gboolean embers)
{
  g_autoptr (AcList) map = ac_template_build_level (embers);

  ac_template_take_blob (builder, "Maps/MAP01.wad", ac_blob_new_from_list (map));
  ac_template_add_text (builder, "TEXTURES.txt", ac_template_textures);
  add_surface (builder, "Patches/BRICKS", AC_SURFACE_BRICKS);
  add_surface (builder, "Patches/ARCH", AC_SURFACE_WINDOW);
  add_surface (builder, "Patches/BANNER", AC_SURFACE_BANNER);
  add_surface (builder, "Patches/IVY", AC_SURFACE_IVY);
  add_surface (builder, "Patches/GLOW", AC_SURFACE_LAVA);
  take_png (builder, "Textures/IRON", ac_art_draw_surface (AC_SURFACE_IRON));
  take_png (builder, "Textures/SKY360", ac_art_draw_surface (AC_SURFACE_SKY));
  add_surface (builder, "Flats/COBBLES", AC_SURFACE_COBBLES);
  add_surface (builder, "Flats/EMBERS", AC_SURFACE_LAVA);
}

static gboolean
add_music (AcTemplateBuilder *builder, GError **error)
{
  return ac_template_add_song (builder, ac_template_musicdef, error);
}

static gboolean
add_sample (AcTemplateBuilder *builder, GError **error)
{
  builder->has_palette = TRUE;
  ac_template_add_text (builder, "README.txt", ac_template_sample_readme);
  ac_template_add_text (builder, "Lua/ember.lua", ac_template_ember_lua);
  ac_template_add_text (builder, "SOC/levels.soc", ac_template_level_soc);
  ac_template_add_character_text (builder, "SOC/lumpy.soc", ac_template_character_soc);
  add_animation (builder, "Sprites/", "EMBR", AC_POSE_EMBER, 8, 1);
  add_character (builder);
  add_level (builder, TRUE);
  ac_template_take_blob (builder, "Sounds/DSANVIL.lmp", ac_template_build_clang ());
  if (!add_music (builder, error))
    return FALSE;
  ac_template_take_blob (builder, "PLAYPAL", ac_art_new_playpal ());
  ac_template_take_blob (builder, "COLORMAP", ac_art_new_colormap ());
  return TRUE;
}

static gboolean
add_character_addon (AcTemplateBuilder *builder, GError **error)
{
  ac_template_add_character_text (builder, "SOC/character.soc", ac_template_character_soc);
  add_character (builder);
  return TRUE;
}

static gboolean
add_level_pack (AcTemplateBuilder *builder, GError **error)
{
  ac_template_add_text (builder, "SOC/levels.soc", ac_template_level_soc);
  add_level (builder, FALSE);
  return add_music (builder, error);
}

static gboolean
add_lua_mod (AcTemplateBuilder *builder, GError **error)
{
  ac_template_add_text (builder, "init.lua", ac_template_init_lua);
  ac_template_add_text (builder, "Lua/main.lua", ac_template_main_lua);
  ac_template_add_text (builder, "Lua/hud.lua", ac_template_hud_lua);
  return TRUE;
}

static AcList *
build (const AcTemplate *self, const char *name, GError **error)
{
  static const AcTemplateFill fill[] = { add_character_addon, add_level_pack, add_lua_mod,
                                         add_music, add_sample };

  return ac_template_fill (self, name, fill[self - ac_srb2_templates], error);
}

/* The names have the prefixes that SRB2's community gives each kind of add-on. */
const AcTemplate ac_srb2_templates[] = {
  { "character", "CL_MyCharacter-v1.pk3", SKIN_FOLDER "S_SKIN", "Lumpy", build },
  { "levels", "S_MyLevels-v1.pk3", "Maps/MAP01.wad", NULL, build },
  { "lua", "L_MyMod-v1.pk3", "Lua/main.lua", NULL, build },
  { "music", "MyMusic-v1.pk3", "Music/O_FORGE.ogg", NULL, build },
  { "sample", "sample.pk3", SKIN_FOLDER "WALKB2B8.png", NULL, build },
  { NULL },
};
