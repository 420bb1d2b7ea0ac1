/* Ring Racers' add-ons to start from. Their pictures are stored as palette indices, so they need
 * none of the game's files. */
#include "profiles/ringracers/ac-ringracers.h"
#include "profiles/srb2/templates/ac-art.h"
#include "profiles/srb2/templates/ac-template-builder.h"

#define SKIN_FOLDER "Skins/Lumpy/"

static const char skin[] = "name = $skin\n"
                           "realname = $Word\n"
                           "\n"
                           "kartspeed = 5\n"
                           "kartweight = 5\n"
                           "\n"
                           "startcolor = 96\n"
                           "prefcolor = Orange\n"
                           "rivals = sonic,tails,eggman\n";

static const char musicdef[] = "Lump FORGE\n"
                               "Title = Anvil Lake\n"
                               "Author = Lumpsmith\n"
                               "Source = My Music\n"
                               "OriginalComposers = Lumpsmith\n";

static const char main_lua[] =
    "-- The game runs every file in Lua/, in order.\n"
    "-- Type \"driftreward 5\" in the console to change how many drifts earn ten rings.\n"
    "local needed = CV_RegisterVar({\n"
    "\tname = \"driftreward\",\n"
    "\tdefaultvalue = \"10\",\n"
    "\tflags = CV_NETVAR,\n"
    "\tPossibleValue = {MIN = 1, MAX = 100},\n"
    "})\n"
    "\n"
    "addHook(\"PlayerSpawn\", function(player)\n"
    "\tplayer.mydrifts = 0\n"
    "end)\n"
    "\n"
    "addHook(\"PlayerThink\", function(player)\n"
    "\tlocal drifting = player.drift ~= 0\n"
    "\n"
    "\tif drifting and not player.mywasdrifting then\n"
    "\t\tplayer.mydrifts = ($ or 0) + 1\n"
    "\t\tif player.mydrifts % needed.value == 0 then\n"
    "\t\t\tK_AwardPlayerRings(player, 10, false)\n"
    "\t\tend\n"
    "\tend\n"
    "\tplayer.mywasdrifting = drifting\n"
    "end)\n";

static const AcTemplateRamps ramps = {
  { 0, 15 },    { 16, 31 },   { 32, 47 },   { 48, 63 },   { 64, 71 },   { 80, 87 },
  { 96, 111 },  { 88, 95 },   { 128, 139 }, { 144, 159 }, { 160, 169 }, { 120, 127 },
  { 208, 215 }, { 216, 223 }, { 224, 239 }, { 170, 175 },
};

static void
take_picture (AcTemplateBuilder *builder, const char *name, AcPicture *picture)
{
  g_autofree char *stem = g_strconcat (SKIN_FOLDER, name, NULL);

  ac_template_take_indexed (builder, ramps, stem, picture);
}

/* A frame that goes straight mirrors itself. */
static void
add_frame (AcTemplateBuilder *builder, const char *frame, AcArtDrive drive)
{
  gboolean is_straight = drive.steer == 0;

  for (guint rotation = 1; rotation <= (is_straight ? 5 : 8); rotation++)
    {
      guint opposite = (9 - rotation) % 8 + 1;
      g_autofree char *name =
          is_straight && rotation != opposite
              ? g_strdup_printf ("%s%u%c%u", frame, rotation, frame[4], opposite)
              : g_strdup_printf ("%s%u", frame, rotation);

      take_picture (builder, name, ac_art_draw_racer (drive, rotation));
    }
}

static gboolean
add_character (AcTemplateBuilder *builder, GError **error)
{
  static const struct
  {
    const char *frame;
    AcArtDrive drive;
  } frames[] = {
    { "STINA", { 0 } },
    { "STINB", { .bounce = 1 } },
    { "STILA", { 1 } },
    { "STIRA", { -1 } },
    { "SLWNA", { 0 } },
    { "SLWNB", { .bounce = 0.5 } },
    { "SLWLA", { 1, .bounce = 0.5 } },
    { "SLWRA", { -1, .bounce = 0.5 } },
    { "FSTNA", { 0 } },
    { "FSTNB", { .bounce = 1.5 } },
    { "FSTLA", { 1, .bounce = 1.5 } },
    { "FSTRA", { -1, .bounce = 1.5 } },
    { "DRLNA", { -1, 0.6 } },
    { "DRRNA", { 1, -0.6 } },
    { "SPINA", { .is_hurt = TRUE } },
  };
  AcPicture *sign = ac_art_draw_portrait (48, FALSE);

  ac_template_add_character_text (builder, SKIN_FOLDER "S_SKIN", skin);
  for (guint i = 0; i < G_N_ELEMENTS (frames); i++)
    add_frame (builder, frames[i].frame, frames[i].drive);
  take_picture (builder, "DEADA0", ac_art_draw_racer ((AcArtDrive){ .is_hurt = TRUE }, 1));
  sign->offsets = (AcOffsets){ 24, 44 };
  sign->has_offsets = TRUE;
  take_picture (builder, "SIGNA0", sign);
  take_picture (builder, "XTRAA0", ac_art_draw_portrait (16, FALSE));
  take_picture (builder, "XTRAB0", ac_art_draw_portrait (32, FALSE));
  take_picture (builder, "XTRAC0", ac_art_draw_portrait (12, FALSE));
  return TRUE;
}

static gboolean
add_lua_mod (AcTemplateBuilder *builder, GError **error)
{
  ac_template_add_text (builder, "Lua/main.lua", main_lua);
  ac_template_add_text (builder, "Lua/hud.lua", ac_kart_template_hud);
  return TRUE;
}

static gboolean
add_music (AcTemplateBuilder *builder, GError **error)
{
  return ac_template_add_song (builder, musicdef, error);
}

static AcList *
build (const AcTemplate *self, const char *name, GError **error)
{
  static const AcTemplateFill fill[] = { add_character, add_lua_mod, add_music };

  return ac_template_fill (self, name, fill[self - ac_ringracers_templates], error);
}

/* The names have the prefixes that the game's community gives each kind of add-on. */
const AcTemplate ac_ringracers_templates[] = {
  { "character", "DC_MyCharacter-v1.pk3", SKIN_FOLDER "S_SKIN", "Lumpy", build },
  { "lua", "DL_MyMod-v1.pk3", "Lua/main.lua", NULL, build },
  { "music", "D_MyMusic-v1.pk3", "Music/O_FORGE.ogg", NULL, build },
  { NULL },
};
