/* What a character of SRB2Kart 1.6 is made of. */
#include "index/ac-character.h"
#include "profiles/kart/ac-kart.h"

static const char *const stats[] = { "1", "2", "3", "4", "5", "6", "7", "8", "9", NULL };

static const AcSkinSetting settings[] = {
  { "name", N_ ("Skin name"), N_ ("Names"), AC_SETTING_NAME, "", 16 },
  { "realname", N_ ("Name in menus"), NULL, AC_SETTING_TEXT, "", 16 },

  { "kartspeed", N_ ("Top speed, at the cost of acceleration"), N_ ("Stats"), AC_SETTING_WHOLE, "5",
    9, stats },
  { "kartweight", N_ ("Weight, at the cost of handling"), NULL, AC_SETTING_WHOLE, "5", 9, stats },

  { "prefcolor", N_ ("Colour"), N_ ("Colours"), AC_SETTING_COLOR, "Green" },
  { "startcolor", N_ ("First index that is repainted"), NULL, AC_SETTING_WHOLE, "160", 240 },

  { "facerank", N_ ("In the rankings"), N_ ("Faces"), AC_SETTING_WORD, "PLAYRANK", 8 },
  { "facewant", N_ ("On the wanted poster"), NULL, AC_SETTING_WORD, "PLAYWANT", 8 },
  { "facemmap", N_ ("On the minimap"), NULL, AC_SETTING_WORD, "PLAYMMAP", 8 },

  { "flags", N_ ("Sprites are drawn to another scale"), N_ ("Size"), AC_SETTING_WORD, "", 0,
    AC_LIST ("SF_HIRES") },
  { "highresscale", N_ ("Scale of the sprites"), NULL, AC_SETTING_DECIMAL, "0.5", G_MAXINT16 },
  { NULL },
};

/* Going fast has no frames of its own: it takes one of standing and one of going slowly. */
static const AcSkinAnimation animations[] = {
  { "AB", N_ ("Stand"), N_ ("Driving"), NULL, 1 },
  { "CD", N_ ("Stand left"), NULL, NULL, 1 },
  { "EF", N_ ("Stand right"), NULL, NULL, 1 },
  { "GJ", N_ ("Slow"), NULL, NULL, 1 },
  { "HK", N_ ("Slow left"), NULL, NULL, 1 },
  { "IL", N_ ("Slow right"), NULL, NULL, 1 },
  { "AJ", N_ ("Fast"), NULL, NULL, 1 },
  { "CK", N_ ("Fast left"), NULL, NULL, 1 },
  { "EL", N_ ("Fast right"), NULL, NULL, 1 },
  { "MN", N_ ("Drift left"), NULL, NULL, 1 },
  { "OP", N_ ("Drift right"), NULL, NULL, 1 },

  { "Q", N_ ("Spin out"), N_ ("Hurt"), NULL, 1 },
  { "R", N_ ("Squashed"), NULL, NULL, 1 },

  { "S" },
  { NULL },
};

static const AcSkinPicture pictures[] = {
  { N_ ("Ranking"), .is_repainted = TRUE, .key = "facerank", .code = "RANK" },
  { N_ ("Wanted poster"), .is_repainted = TRUE, .key = "facewant", .code = "WANT" },
  { N_ ("Minimap"), .is_repainted = TRUE, .key = "facemmap", .code = "MMAP" },
  { N_ ("Sign post"), "S", .is_repainted = TRUE },
  { NULL },
};

static const AcSkinSound sounds[] = {
  AC_KART_VOICE_LINES,
  { NULL },
};

/* The game skips two letters of the key and of the value, whatever they are. */
static char *
dup_sound_lump (const AcCharacter *character, const AcSkinSound *sound)
{
  const GArray *fields = ((const AcSkinText *) character->texts->pdata[0])->fields;
  const char *name = sound->name;
  g_autofree char *upper = NULL;

  for (guint i = 0; i < fields->len; i++)
    {
      const AcSkinField *field = &g_array_index (fields, AcSkinField, i);

      if (strlen (field->key.text) > 2 && strlen (field->value.text) > 2
          && g_ascii_strcasecmp (field->key.text + 2, sound->name) == 0)
        name = field->value.text + 2;
    }
  upper = g_ascii_strup (name, -1);
  return g_strdup_printf ("DS%.6s", upper);
}

const AcCharacterProfile ac_kart_characters = {
  .animations = animations,
  .pictures = pictures,
  .settings = settings,
  .sounds = sounds,
  .first_map = "MAP01",
  .dup_sound_lump = dup_sound_lump,
};
