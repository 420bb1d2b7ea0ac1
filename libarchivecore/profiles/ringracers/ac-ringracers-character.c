/* What a character of Ring Racers 2 is made of. */
#include "profiles/ringracers/ac-ringracers.h"
#include "profiles/srb2/ac-srb2-character.h"

const char *const ac_ringracers_sprite2[] = {
  "STIN", "STIL", "STIR", "STGL", "STGR", "STLL", "STLR", "SLWN", "SLWL", "SLWR", "SLGL", "SLGR",
  "SLLL", "SLLR", "FSTN", "FSTL", "FSTR", "FSGL", "FSGR", "FSLL", "FSLR", "DRLN", "DRLO", "DRLI",
  "DRRN", "DRRO", "DRRI", "SPIN", "DEAD", "SIGN", "SIGL", "SSIG", "XTRA", "TALK", "DKRA", "DKRB",
  "DKRC", "DKRD", "DKRE", "DKRF", "DKRG", "DKRH", "DKRI", "DKRJ", "DKRK", NULL,
};

static const char *const stats[] = { "1", "2", "3", "4", "5", "6", "7", "8", "9", NULL };

static const AcSkinSetting settings[] = {
  { "name", N_ ("Skin name"), N_ ("Names"), AC_SETTING_NAME, "", 16 },
  { "realname", N_ ("Name in menus"), NULL, AC_SETTING_TEXT, "", 16 },
  { "rivals", N_ ("Up to three rivals, apart by commas"), NULL, AC_SETTING_WORD, "" },

  { "kartspeed", N_ ("Top speed, at the cost of acceleration"), N_ ("Stats"), AC_SETTING_WHOLE, "5",
    9, stats },
  { "kartweight", N_ ("Weight, at the cost of handling"), NULL, AC_SETTING_WHOLE, "5", 9, stats },

  { "prefcolor", N_ ("Colour"), N_ ("Colours"), AC_SETTING_COLOR, "Green" },
  { "prefoppositecolor", N_ ("Sign post’s background"), NULL, AC_SETTING_COLOR, "" },
  { "supercolor", N_ ("Super colour"), NULL, AC_SETTING_WORD, "Gold", 0, ac_srb2_super_names },
  { "startcolor", N_ ("First index that is repainted"), NULL, AC_SETTING_WHOLE, "96", 240 },

  { "machine", N_ ("Is a machine"), N_ ("Traits"), AC_SETTING_SWITCH, "", 1 },
  { "ironman", N_ ("Turns into other racers"), NULL, AC_SETTING_SWITCH, "", 2 },
  { "badnik", N_ ("Explodes like a badnik"), NULL, AC_SETTING_SWITCH, "", 4 },
  { "hivolt", N_ ("Races with high-voltage rules"), NULL, AC_SETTING_SWITCH, "", 8 },
  { "followitem", N_ ("Object that follows it"), NULL, AC_SETTING_WORD, "" },
  { "highresscale", N_ ("Scale of the sprites"), NULL, AC_SETTING_DECIMAL, "1", G_MAXINT16 },
  { NULL },
};

/* For what the game does well without, and so is listed only where a character has it. */
static gboolean
is_never_missed (const AcCharacter *character, const char *name)
{
  return FALSE;
}

static const AcSkinAnimation animations[] = {
  { "STIN", N_ ("Still"), N_ ("Standing"), NULL, 1 },
  { "STIL", N_ ("Still, left"), NULL, "STIN", 1 },
  { "STIR", N_ ("Still, right"), NULL, "STIN", 1 },
  { "STGL", N_ ("Still, glance left"), NULL, "STIN", 1 },
  { "STGR", N_ ("Still, glance right"), NULL, "STIN", 1 },
  { "STLL", N_ ("Still, look back left"), NULL, "STGL", 1 },
  { "STLR", N_ ("Still, look back right"), NULL, "STGR", 1 },

  { "SLWN", N_ ("Slow"), N_ ("Driving slowly"), NULL, 1 },
  { "SLWL", N_ ("Slow, left"), NULL, "SLWN", 1 },
  { "SLWR", N_ ("Slow, right"), NULL, "SLWN", 1 },
  { "SLGL", N_ ("Slow, glance left"), NULL, "SLWN", 1 },
  { "SLGR", N_ ("Slow, glance right"), NULL, "SLWN", 1 },
  { "SLLL", N_ ("Slow, look back left"), NULL, "SLGL", 1 },
  { "SLLR", N_ ("Slow, look back right"), NULL, "SLGR", 1 },

  { "FSTN", N_ ("Fast"), N_ ("Driving fast"), NULL, 1 },
  { "FSTL", N_ ("Fast, left"), NULL, "FSTN", 1 },
  { "FSTR", N_ ("Fast, right"), NULL, "FSTN", 1 },
  { "FSGL", N_ ("Fast, glance left"), NULL, "FSTN", 1 },
  { "FSGR", N_ ("Fast, glance right"), NULL, "FSTN", 1 },
  { "FSLL", N_ ("Fast, look back left"), NULL, "FSGL", 1 },
  { "FSLR", N_ ("Fast, look back right"), NULL, "FSGR", 1 },

  { "DRLN", N_ ("Drift left"), N_ ("Drifting"), NULL, 1 },
  { "DRLO", N_ ("Drift left, wide"), NULL, "DRLN", 1 },
  { "DRLI", N_ ("Drift left, tight"), NULL, "DRLN", 1 },
  { "DRRN", N_ ("Drift right"), NULL, NULL, 1 },
  { "DRRO", N_ ("Drift right, wide"), NULL, "DRRN", 1 },
  { "DRRI", N_ ("Drift right, tight"), NULL, "DRRN", 1 },

  { "SPIN", N_ ("Spin out"), N_ ("Hurt"), NULL, 1 },
  { "DEAD", N_ ("Blown up"), NULL, NULL, 3 },

  { "SIGL", N_ ("Sign post, losing"), N_ ("Extras"), "SIGN", 1, is_never_missed },
  { "SSIG", N_ ("Small sign post"), NULL, "SIGN", 1, is_never_missed },
  { "TALK", N_ ("Talking"), NULL, NULL, 4, is_never_missed },
  { "DKRF", N_ ("Wrecked kart"), N_ ("Wreck"), NULL, 3, is_never_missed },
  { "DKRA", N_ ("Piece A"), NULL, NULL, 3, is_never_missed },
  { "DKRB", N_ ("Piece B"), NULL, NULL, 3, is_never_missed },
  { "DKRC", N_ ("Piece C"), NULL, NULL, 3, is_never_missed },
  { "DKRD", N_ ("Piece D"), NULL, NULL, 3, is_never_missed },
  { "DKRE", N_ ("Piece E"), NULL, NULL, 3, is_never_missed },
  { "DKRG", N_ ("Piece G"), NULL, NULL, 3, is_never_missed },
  { "DKRH", N_ ("Piece H"), NULL, NULL, 3, is_never_missed },
  { "DKRI", N_ ("Piece I"), NULL, NULL, 3, is_never_missed },
  { "DKRJ", N_ ("Piece J"), NULL, NULL, 3, is_never_missed },
  { "DKRK", N_ ("Piece K"), NULL, NULL, 3, is_never_missed },

  { "SIGN" },
  { "XTRA" },
  { NULL },
};

static const AcSkinPicture pictures[] = {
  { N_ ("Ranking"), "XTRA", 0, "MISSING", TRUE, TRUE },
  { N_ ("Wanted poster"), "XTRA", 1, "MISSING", TRUE, TRUE },
  { N_ ("Minimap"), "XTRA", 2, "MISSING", TRUE, TRUE },
  { N_ ("Sign post"), "SIGN", 0, NULL, TRUE },
  { NULL },
};

static const AcSkinSound sounds[] = {
  AC_KART_VOICE_LINES,
  { "KTALK", N_ ("Talking"), "TAL" },
  { NULL },
};

const AcCharacterProfile ac_ringracers_characters = {
  .animations = animations,
  .pictures = pictures,
  .settings = settings,
  .sounds = sounds,
  .first_map = "RR_TESTRUN",
  .is_switched_on = ac_srb2_is_switched_on,
  .dup_sound_lump = ac_srb2_dup_sound_lump,

  .add_color = ac_srb2_add_color,
};
