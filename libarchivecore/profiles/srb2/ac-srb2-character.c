/* What a character of SRB2 2.2.15 is made of. */
#include "profiles/srb2/ac-srb2-character.h"

#include "model/ac-name.h"
#include "profiles/srb2/ac-srb2.h"

#include <glib/gi18n-lib.h>

/* In the order of their numbers. */
static const char *const abilities[] = { "CA_NONE",
                                         "CA_THOK",
                                         "CA_FLY",
                                         "CA_GLIDEANDCLIMB",
                                         "CA_HOMINGTHOK",
                                         "CA_SWIM",
                                         "CA_DOUBLEJUMP",
                                         "CA_FLOAT",
                                         "CA_SLOWFALL",
                                         "CA_TELEKINESIS",
                                         "CA_FALLSWITCH",
                                         "CA_JUMPBOOST",
                                         "CA_AIRDRILL",
                                         "CA_JUMPTHOK",
                                         "CA_BOUNCE",
                                         "CA_TWINSPIN",
                                         NULL };
static const char *const second_abilities[] = { "CA2_NONE", "CA2_SPINDASH", "CA2_GUNSLINGER",
                                                "CA2_MELEE", NULL };

static const AcSkinSetting settings[] = {
  { "name", N_ ("Skin name"), N_ ("Names"), AC_SETTING_NAME, "", 16 },
  { "realname", N_ ("Name in menus"), NULL, AC_SETTING_TEXT, "", 16 },
  { "hudname", N_ ("Name beside the lives"), NULL, AC_SETTING_TEXT, "", 16 },
  { "supername", N_ ("Name when super"), NULL, AC_SETTING_TEXT, "", 22 },

  { "prefcolor", N_ ("Colour"), N_ ("Colours"), AC_SETTING_COLOR, "Green" },
  { "prefoppositecolor", N_ ("Colour behind it on the sign post"), NULL, AC_SETTING_COLOR, "" },
  { "supercolor", N_ ("Colour when super"), NULL, AC_SETTING_SUPER_COLOR, "Gold", 0,
    ac_srb2_super_names },
  { "natkcolor", N_ ("Colour of the NiGHTS attack"), NULL, AC_SETTING_COLOR, "" },
  { "startcolor", N_ ("First index that is repainted"), NULL, AC_SETTING_WHOLE, "96", 255 },

  { "ability", N_ ("In the air"), N_ ("Abilities"), AC_SETTING_WORD, "CA_NONE", 0, abilities },
  { "ability2", N_ ("With the Spin button"), NULL, AC_SETTING_WORD, "CA2_SPINDASH", 0,
    second_abilities },
  { "actionspd", N_ ("Speed of the ability"), NULL, AC_SETTING_WHOLE, "30", G_MAXINT16 },
  { "mindash", N_ ("Slowest spindash"), NULL, AC_SETTING_WHOLE, "15", G_MAXINT16 },
  { "maxdash", N_ ("Fastest spindash"), NULL, AC_SETTING_WHOLE, "70", G_MAXINT16 },
  { "super", N_ ("Can turn super"), NULL, AC_SETTING_SWITCH, "", 1 << 0 },
  { "multiability", N_ ("Uses its ability many times in a jump"), NULL, AC_SETTING_SWITCH, "",
    1 << 14 },
  { "dashmode", N_ ("Speeds up after running for a while"), NULL, AC_SETTING_SWITCH, "", 1 << 11 },
  { "runonwater", N_ ("Runs on water"), NULL, AC_SETTING_SWITCH, "", 1 << 6 },
  { "canbustwalls", N_ ("Breaks walls by touch"), NULL, AC_SETTING_SWITCH, "", 1 << 19 },
  { "stompdamage", N_ ("Hurts enemies by landing on them"), NULL, AC_SETTING_SWITCH, "", 1 << 9 },
  { "nojumpdamage", N_ ("Does not hurt them by jumping"), NULL, AC_SETTING_SWITCH, "", 1 << 8 },
  { "noshieldability", N_ ("Cannot use a shield’s ability"), NULL, AC_SETTING_SWITCH, "", 1 << 20 },

  { "normalspeed", N_ ("Top speed"), N_ ("Movement"), AC_SETTING_WHOLE, "36", G_MAXINT16 },
  { "runspeed", N_ ("Speed at which it starts to run"), NULL, AC_SETTING_WHOLE, "28", G_MAXINT16 },
  { "accelstart", N_ ("Acceleration from standing"), NULL, AC_SETTING_WHOLE, "96", 255 },
  { "acceleration", N_ ("Acceleration that speed adds"), NULL, AC_SETTING_WHOLE, "40", 255 },
  { "thrustfactor", N_ ("Thrust"), NULL, AC_SETTING_WHOLE, "5", 255 },
  { "jumpfactor", N_ ("Strength of the jump"), NULL, AC_SETTING_DECIMAL, "1.0", G_MAXINT16 },
  { "nosuperjumpboost", N_ ("Jumps no higher when super"), NULL, AC_SETTING_SWITCH, "", 1 << 18 },

  { "radius", N_ ("Radius"), N_ ("Size"), AC_SETTING_WHOLE, "16", G_MAXINT16 },
  { "height", N_ ("Height"), NULL, AC_SETTING_WHOLE, "48", G_MAXINT16 },
  { "spinheight", N_ ("Height when spinning"), NULL, AC_SETTING_WHOLE, "32", G_MAXINT16 },
  { "hires", N_ ("Sprites are drawn to another scale"), NULL, AC_SETTING_SWITCH, "", 1 << 3 },
  { "highresscale", N_ ("Scale of the sprites"), NULL, AC_SETTING_DECIMAL, "1.0", G_MAXINT16 },
  { "shieldscale", N_ ("Scale of shields"), NULL, AC_SETTING_DECIMAL, "1.0", G_MAXINT16 },
  { "camerascale", N_ ("Distance of the camera"), NULL, AC_SETTING_DECIMAL, "1.0", G_MAXINT16 },

  { "machine", N_ ("Is a robot"), N_ ("Looks"), AC_SETTING_SWITCH, "", 1 << 10 },
  { "nojumpspin", N_ ("Does not curl up to jump"), NULL, AC_SETTING_SWITCH, "", 1 << 7 },
  { "nosuperspin", N_ ("Does not curl up when super"), NULL, AC_SETTING_SWITCH, "", 1 << 1 },
  { "noskid", N_ ("Does not skid"), NULL, AC_SETTING_SWITCH, "", 1 << 4 },
  { "nospindashdust", N_ ("Raises no dust in a spindash"), NULL, AC_SETTING_SWITCH, "", 1 << 2 },
  { "nospeedadjust", N_ ("Animations keep one pace at any speed"), NULL, AC_SETTING_SWITCH, "",
    1 << 5 },
  { "fastedge", N_ ("Teeters faster on an edge"), NULL, AC_SETTING_SWITCH, "", 1 << 13 },
  { "nosupersprites", N_ ("Keeps its normal sprites when super"), NULL, AC_SETTING_SWITCH, "",
    1 << 17 },
  { "nonightssuper", N_ ("Is not super in NiGHTS"), NULL, AC_SETTING_SWITCH, "", 1 << 16 },
  { "nonightsrotation", N_ ("Is not tilted in NiGHTS"), NULL, AC_SETTING_SWITCH, "", 1 << 15 },
  { "contspeed", N_ ("Tics for a frame on the continue screen"), NULL, AC_SETTING_WHOLE, "17",
    255 },
  { "contangle", N_ ("Side shown on the continue screen"), NULL, AC_SETTING_WHOLE, "0", 7 },

  { "followitem", N_ ("Follows it"), N_ ("Objects"), AC_SETTING_WORD, "" },
  { "thokitem", N_ ("Left by a thok"), NULL, AC_SETTING_WORD, "" },
  { "spinitem", N_ ("Left by a spin"), NULL, AC_SETTING_WORD, "" },
  { "revitem", N_ ("Left by a spindash"), NULL, AC_SETTING_WORD, "" },
  { NULL },
};

/* Whether a key, or a constant after its SF_, sets this switch. */
static gboolean
names_switch (const char *name, const AcSkinSetting *setting)
{
  return g_ascii_strcasecmp (name, setting->key) == 0
         || (g_ascii_strcasecmp (name, "mariodamage") == 0
             && g_str_has_suffix (setting->key, "damage"));
}

static gboolean
has_flag (const char *flags, const AcSkinSetting *setting)
{
  g_auto (GStrv) words = g_strsplit_set (flags, "|+()\t", -1);

  for (guint i = 0; words[i] != NULL; i++)
    if (ac_name_has_prefix (words[i], "SF_")
            ? names_switch (words[i] + 3, setting)
            : (g_ascii_strtoull (words[i], NULL, 10) & setting->most) != 0)
      return TRUE;
  return FALSE;
}

gboolean
ac_srb2_is_switched_on (const AcCharacter *character, const AcSkinSetting *setting)
{
  gboolean is_on = FALSE;

  for (guint i = 0; i < character->texts->len; i++)
    {
      GArray *fields = ((const AcSkinText *) character->texts->pdata[i])->fields;

      for (guint j = 0; j < fields->len; j++)
        {
          const char *key = g_array_index (fields, AcSkinField, j).key.text;
          const char *value = g_array_index (fields, AcSkinField, j).value.text;

          if (g_ascii_strcasecmp (key, "flags") == 0)
            is_on = has_flag (value, setting);
          else if (names_switch (key, setting))
            is_on = g_ascii_strtoll (value, NULL, 10) != 0 || strchr ("TtYy", value[0]) != NULL;
        }
    }
  return is_on;
}

/* Whether the key has that value, by name or by number; for a switch, whether it is on. */
static gboolean
has (const AcCharacter *character, const char *key, const char *wanted)
{
  const AcSkinSetting *setting = ac_skin_setting_find (character->game, key);
  const char *value = ac_character_get (character, key);
  guint64 number;

  if (setting->kind == AC_SETTING_SWITCH)
    return ac_srb2_is_switched_on (character, setting);
  if (value != NULL && setting->choices != NULL
      && g_ascii_string_to_unsigned (value, 10, 0, g_strv_length ((char **) setting->choices) - 1,
                                     &number, NULL))
    value = setting->choices[number];
  return g_ascii_strcasecmp (value != NULL ? value : setting->usual, wanted) == 0;
}

static gboolean
is_needed (const AcCharacter *character, const char *name)
{
  static const struct
  {
    const char *key, *value, *animations;
  } needs[] = {
    { "dashmode", "", "DASH" },
    { "super", "", "TRNS" },
    { "ability", "CA_FLY", "FLY_ SWIM TIRE" },
    { "ability", "CA_SWIM", "SWIM TIRE" },
    { "ability", "CA_GLIDEANDCLIMB", "GLID SWIM LAND CLNG CLMB" },
    { "ability", "CA_FLOAT", "FLT_ FRUN" },
    { "ability", "CA_SLOWFALL", "FLT_ FRUN" },
    { "ability", "CA_BOUNCE", "BNCE LAND" },
    { "ability", "CA_TWINSPIN", "TWIN" },
    { "ability2", "CA2_SPINDASH", "SPIN" },
    { "ability2", "CA2_GUNSLINGER", "FIRE" },
    { "ability2", "CA2_MELEE", "MLEE MLEL" },
    { "followitem", "MT_TAILSOVERLAY",
      "TAL0 TAL1 TAL2 TAL3 TAL4 TAL5 TAL6 TAL7 TAL8 TAL9 TALA TALB TALC" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (needs); i++)
    if (strstr (needs[i].animations, name) != NULL && has (character, needs[i].key, needs[i].value))
      return TRUE;
  return FALSE;
}

/* Walking, running and rolling go faster with the player; these are middling paces. */
static const AcSkinAnimation animations[] = {
  { "STND", N_ ("Stand"), N_ ("Moving"), NULL, 7 },
  { "WAIT", N_ ("Wait"), NULL, NULL, 16 },
  { "WALK", N_ ("Walk"), NULL, NULL, 4 },
  { "RUN_", N_ ("Run"), NULL, "WALK", 2 },
  { "SKID", N_ ("Skid"), NULL, "WALK", 4 },
  { "ROLL", N_ ("Roll"), NULL, NULL, 2 },
  { "JUMP", N_ ("Jump"), NULL, "ROLL", 2 },
  { "SPNG", N_ ("Spring"), NULL, "FALL", 2 },
  { "FALL", N_ ("Fall"), NULL, "WALK", 2 },
  { "EDGE", N_ ("Teeter"), NULL, NULL, 12 },
  { "RIDE", N_ ("Hang"), NULL, "FALL", 4 },
  { "GASP", N_ ("Gasp"), NULL, "SPNG", 4 },

  { "PAIN", N_ ("Hurt"), N_ ("Hurt"), NULL, 4 },
  { "STUN", N_ ("Stunned"), NULL, "PAIN", 4 },
  { "DEAD", N_ ("Dead"), NULL, "PAIN", 4 },
  { "DRWN", N_ ("Drowned"), NULL, "DEAD", 4 },

  { "SPIN", N_ ("Spindash"), N_ ("Abilities"), "ROLL", 2, is_needed },
  { "DASH", N_ ("Dash"), NULL, "FRUN", 2, is_needed },
  { "FLY_", N_ ("Fly"), NULL, "SPNG", 2, is_needed },
  { "SWIM", N_ ("Swim"), NULL, "FLY_", 4, is_needed },
  { "TIRE", N_ ("Tired"), NULL, "FLY_", 12, is_needed },
  { "GLID", N_ ("Glide"), NULL, "FLY_", 2, is_needed },
  { "LAND", N_ ("Land"), NULL, "ROLL", 7, is_needed },
  { "CLNG", N_ ("Cling"), NULL, "CLMB", 4, is_needed },
  { "CLMB", N_ ("Climb"), NULL, "ROLL", 5, is_needed },
  { "FLT_", N_ ("Float"), NULL, "WALK", 7, is_needed },
  { "FRUN", N_ ("Float fast"), NULL, "RUN_", 7, is_needed },
  { "BNCE", N_ ("Bounce"), NULL, "FALL", 4, is_needed },
  { "FIRE", N_ ("Fire"), NULL, NULL, 2, is_needed },
  { "TWIN", N_ ("Twinspin"), NULL, "ROLL", 2, is_needed },
  { "MLEE", N_ ("Swing"), NULL, "TWIN", 2, is_needed },
  { "MLEL", N_ ("End of swing"), NULL, NULL, 35, is_needed },
  { "TRNS", N_ ("Transform"), NULL, NULL, 4, is_needed },

  { "NSTD", N_ ("NiGHTS stand"), N_ ("NiGHTS"), NULL, 7 },
  { "NFLT", N_ ("NiGHTS float"), NULL, "FALL", 7 },
  { "NFLY", N_ ("NiGHTS fly"), NULL, NULL, 2 },
  { "NDRL", N_ ("NiGHTS drill"), NULL, "NFLY", 2 },
  { "NSTN", N_ ("NiGHTS stunned"), NULL, "STUN", 2 },
  { "NPUL", N_ ("NiGHTS pulled"), NULL, "NSTN", 2 },
  { "NATK", N_ ("NiGHTS attack"), NULL, "ROLL", 2 },

  { "CNT1", N_ ("Continue"), N_ ("Continue Screen"), "WAIT", 17 },
  { "CNT2", N_ ("Lifting"), NULL, "FALL", 4 },
  { "CNT3", N_ ("Spinning"), NULL, "SPNG", 4 },
  { "CNT4", N_ ("As partner"), NULL, "CNT1", 17 },

  { "TAL0", N_ ("Tails standing"), N_ ("Tails"), NULL, 5, is_needed },
  { "TAL1", N_ ("Tails level"), NULL, "TAL0", 4, is_needed },
  { "TAL2", N_ ("Tails 30° up"), NULL, "TAL1", 4, is_needed },
  { "TAL3", N_ ("Tails 60° up"), NULL, "TAL2", 4, is_needed },
  { "TAL4", N_ ("Tails 30° down"), NULL, "TAL1", 4, is_needed },
  { "TAL5", N_ ("Tails 60° down"), NULL, "TAL4", 4, is_needed },
  { "TAL6", N_ ("Tails running"), NULL, "TAL0", 4, is_needed },
  { "TAL7", N_ ("Tails flying"), NULL, "TAL3", 4, is_needed },
  { "TAL8", N_ ("Tails tired"), NULL, "TAL7", 4, is_needed },
  { "TAL9", N_ ("Tails hurt"), NULL, "TAL0", 4, is_needed },
  { "TALA", N_ ("Tails gasping"), NULL, "TAL9", 4, is_needed },
  { "TALB", N_ ("Tails teetering"), NULL, "TAL0", 4, is_needed },
  { "TALC", N_ ("Tails dashing"), NULL, "TAL6", 4, is_needed },

  { "SIGN" },
  { "LIFE" },
  { "XTRA" },
  { NULL },
};

static const char *
choose_fallback (const AcCharacter *character, const char *name)
{
  if (g_str_equal (name, "JUMP") && has (character, "nojumpspin", ""))
    return "SPNG";
  return g_str_equal (name, "TIRE") && has (character, "ability", "CA_SWIM") ? "SWIM" : NULL;
}

static const AcSkinPicture pictures[] = {
  { N_ ("Select screen"), "XTRA", 1, "MISSING", .is_on_screen = TRUE, .is_portrait = TRUE },
  { N_ ("Life icon"), "XTRA", 0, "MISSING", TRUE, TRUE },
  { N_ ("Sign post"), "SIGN", 0, NULL, TRUE },
  { N_ ("1-up box"), "LIFE", 0, NULL, TRUE },
  { N_ ("Continue icon"), "XTRA", 2, "CONTINS", TRUE },
  { N_ ("Ending 1"), "XTRA", 3, "ENDFWRK3", TRUE },
  { N_ ("Ending 2"), "XTRA", 4, "ENDFWRK4", TRUE },
  { N_ ("Ending 3"), "XTRA", 5, "ENDFWRK5", TRUE },
  { NULL },
};

static const AcSkinSound sounds[] = {
  { "JUMP", N_ ("Jump"), "JMP" },
  { "THOK", N_ ("Thok"), "THK" },
  { "SPIN", N_ ("Spin"), "SPN" },
  { "SPNDSH", N_ ("Charging a spindash"), "REV" },
  { "ZOOM", N_ ("Letting it go"), "ZOM" },
  { "SKID", N_ ("Skid"), "SKD" },
  { "GASP", N_ ("Gasp"), "GSP" },
  { "PUTPUT", N_ ("Flying"), "FLY" },
  { "PUDPUD", N_ ("Flying, tired"), "TIR" },
  { "ALTOW1", N_ ("Losing rings 1"), "OW1" },
  { "ALTOW2", N_ ("Losing rings 2"), "OW2" },
  { "ALTOW3", N_ ("Losing rings 3"), "OW3" },
  { "ALTOW4", N_ ("Losing rings 4"), "OW4" },
  { "ALTDI1", N_ ("Dying 1"), "DI1" },
  { "ALTDI2", N_ ("Dying 2"), "DI2" },
  { "ALTDI3", N_ ("Dying 3"), "DI3" },
  { "ALTDI4", N_ ("Dying 4"), "DI4" },
  { "VICTR1", N_ ("Victory 1"), "VC1" },
  { "VICTR2", N_ ("Victory 2"), "VC2" },
  { "VICTR3", N_ ("Victory 3"), "VC3" },
  { "VICTR4", N_ ("Victory 4"), "VC4" },
  { NULL },
};

/* What follows DS or, failing that, the four letters that should be sfx_. */
static const char *
skip_sound_prefix (const char *word)
{
  return word + (ac_name_has_prefix (word, "DS") ? 2 : MIN (strlen (word), 4));
}

char *
ac_srb2_dup_sound_lump (const AcCharacter *character, const AcSkinSound *sound)
{
  const char *name = sound->name;
  g_autofree char *upper = NULL;

  for (guint i = 0; i < character->texts->len; i++)
    {
      GArray *fields = ((const AcSkinText *) character->texts->pdata[i])->fields;

      for (guint j = 0; j < fields->len; j++)
        if (g_ascii_strcasecmp (skip_sound_prefix (g_array_index (fields, AcSkinField, j).key.text),
                                sound->name)
            == 0)
          name = skip_sound_prefix (g_array_index (fields, AcSkinField, j).value.text);
    }
  upper = g_ascii_strup (name, -1);
  return g_strdup_printf ("DS%.6s", upper);
}

const AcCharacterProfile ac_srb2_characters = {
  .animations = animations,
  .pictures = pictures,
  .settings = settings,
  .sounds = sounds,
  .first_map = "MAP01",
  .choose_fallback = choose_fallback,
  .is_switched_on = ac_srb2_is_switched_on,
  .dup_sound_lump = ac_srb2_dup_sound_lump,
  .add_super_colors = ac_srb2_add_super_colors,
  .dup_super_color = ac_srb2_dup_super_color,
  .find_menu_page = ac_srb2_find_menu_page,
  .add_menu_page = ac_srb2_add_menu_page,
  .follow_name = ac_srb2_follow_skin_name,
  .add_color = ac_srb2_add_color,
};

const AcGameFont ac_srb2_fonts[] = {
  { "STCFN", N_ ("Menus, console and chat"), 4 },
  { "TNYFN", N_ ("Thin text"), 2 },
  { "LTFNT", N_ ("Level titles"), 16 },
  { "CRFNT", N_ ("Credits"), 16 },
  { "NTFNT", N_ ("Name tags"), 4 },
  { "NTFNO", N_ ("Outlines of name tags"), 4 },
  { "STTNUM", N_ ("Score, time and rings"), 8, TRUE },
  { "NGTNUM", N_ ("Numbers in NiGHTS"), 8, TRUE },
  { NULL },
};
