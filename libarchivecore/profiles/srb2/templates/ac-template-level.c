#include "profiles/srb2/templates/ac-template-level.h"

#include "profiles/srb2/templates/ac-level-builder.h"

#define SKY 1024
#define SECTOR_BURNS 3
#define SECTOR_EXIT 8192

enum
{
  THING_START = 1,
  THING_RING = 300,
  THING_SIGNPOST = 501,
  THING_SPRING = 550
};

static guint
add_octagon (AcLevelBuilder *level, const AcLevelSector *sector, guint around, const char *wall,
             AcLevelPoint center, int radius)
{
  int x = center.x, y = center.y, half = radius * 2 / 5 / 8 * 8;
  const AcLevelPoint points[] = {
    { x - half, y + radius }, { x + half, y + radius }, { x + radius, y + half },
    { x + radius, y - half }, { x + half, y - radius }, { x - half, y - radius },
    { x - radius, y - half }, { x - radius, y + half },
  };

  return ac_level_builder_add_sector (level, sector, around, wall, points, G_N_ELEMENTS (points));
}

static AcLevelSector
open_air (int floor, const char *flat, guint16 special)
{
  return (AcLevelSector){ (gint16) floor, SKY, flat, "F_SKY1", 224, special };
}

/* Returns the lake. */
static guint
add_courtyard (AcLevelBuilder *level)
{
  static const AcLevelPoint walls[] = {
    { -1408, 1152 },  { -384, 1152 },  { -256, 1280 },  { 256, 1280 },   { 384, 1152 },
    { 1408, 1152 },   { 1792, 768 },   { 1792, -768 },  { 1408, -1152 }, { 384, -1152 },
    { 384, -1408 },   { 256, -1536 },  { -256, -1536 }, { -384, -1408 }, { -384, -1152 },
    { -1408, -1152 }, { -1792, -768 }, { -1792, 768 },
  };
  static const AcLevelPoint shore[] = {
    { -1216, 896 }, { 1216, 896 },   { 1536, 576 },   { 1536, -576 },
    { 1216, -896 }, { -1216, -896 }, { -1536, -576 }, { -1536, 576 },
  };
  AcLevelSector yard = open_air (0, "COBBLES", 0), lava = open_air (-24, "EMBERS", SECTOR_BURNS);
  AcLevelSector tower = open_air (384, "IRON", 0);
  guint outside =
      ac_level_builder_add_sector (level, &yard, AC_NONE, "FORGEWAL", walls, G_N_ELEMENTS (walls));

  for (int i = 0; i < 4; i++)
    add_octagon (level, &tower, outside, "FORGEIVY",
                 (AcLevelPoint){ i % 2 ? 1504 : -1504, i / 2 ? 840 : -840 }, 80);
  return ac_level_builder_add_sector (level, &lava, outside, "FORGEIVY", shore,
                                      G_N_ELEMENTS (shore));
}

static void
add_anvil (AcLevelBuilder *level, guint lake)
{
  static const AcLevelPoint outline[] = {
    { -1088, 512 }, { -448, 512 }, { -448, 576 }, { 896, 576 },   { 896, 320 },   { 640, 320 },
    { 384, 64 },    { 384, -128 }, { 576, -320 }, { 704, -320 },  { 704, -512 },  { 320, -512 },
    { 256, -448 },  { 0, -448 },   { -64, -512 }, { -448, -512 }, { -448, -320 }, { -320, -320 },
    { -128, -128 }, { -128, 64 },  { -256, 192 }, { -768, 192 },
  };
  AcLevelSector iron = open_air (64, "IRON", 0), step = open_air (80, "COBBLES", 0);
  AcLevelSector goal = open_air (96, "IRON", SECTOR_EXIT);
  guint anvil =
      ac_level_builder_add_sector (level, &iron, lake, "IRON", outline, G_N_ELEMENTS (outline));
  guint dais = add_octagon (level, &step, anvil, "IRON", (AcLevelPoint){ 128, 336 }, 192);

  add_octagon (level, &goal, dais, "IRON", (AcLevelPoint){ 128, 336 }, 112);
  ac_level_builder_add_thing (level, THING_SIGNPOST, (AcLevelPoint){ 128, 336 }, 270);
  for (int y = -352; y <= 64; y += 96)
    ac_level_builder_add_thing (level, THING_RING, (AcLevelPoint){ 128, y }, 0);
}

static void
add_stepping_stones (AcLevelBuilder *level, guint lake, guint prize)
{
  static const AcLevelPoint stones[] = {
    { -1280, -320 }, { -992, -160 }, { -704, -320 }, { -768, -672 },
    { 128, -688 },   { 1248, -320 }, { 992, -96 },   { 1216, 224 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (stones); i++)
    {
      AcLevelSector stone = open_air (16 + 16 * (int) (i % 3), "COBBLES", 0);

      add_octagon (level, &stone, lake, "FORGEIVY", stones[i], 104);
      ac_level_builder_add_thing (level, prize, stones[i], 0);
    }
}

AcList *
ac_template_build_level (gboolean embers)
{
  g_autoptr (AcLevelBuilder) level = ac_level_builder_new ();
  guint lake = add_courtyard (level);

  ac_level_builder_add_thing (level, THING_START, (AcLevelPoint){ 0, -1344 }, 90);
  add_anvil (level, lake);
  add_stepping_stones (level, lake, embers ? AC_TEMPLATE_EMBER_THING : THING_RING);
  for (int side = -1; side <= 1; side += 2)
    {
      ac_level_builder_add_thing (level, THING_SPRING, (AcLevelPoint){ side * 1664, 0 }, 0);
      for (int x = 512; x <= 1152; x += 128)
        {
          ac_level_builder_add_thing (level, THING_RING, (AcLevelPoint){ side * x, 1024 }, 0);
          ac_level_builder_add_thing (level, THING_RING, (AcLevelPoint){ side * x, -1024 }, 0);
        }
    }
  return ac_level_builder_finish (level, "MAP01");
}
