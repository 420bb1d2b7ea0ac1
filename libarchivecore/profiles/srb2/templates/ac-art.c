#include "profiles/srb2/templates/ac-art.h"

#include "media/picture/ac-palette.h"
#include "model/ac-blob.h"

#define N_PALETTES 14
#define N_LIGHT_LEVELS 32

/* Each ramp's lightest, middle and darkest colour. */
static const guint32 ramps[16][3] = {
  { 0xffffff, 0xc2c5cd, 0x858994 }, { 0x7d818c, 0x3b3d46, 0x000000 },
  { 0xff9482, 0xcf2334, 0x36081a }, { 0xffe0a8, 0xf26d18, 0x541410 },
  { 0xfffbc4, 0xeeab24, 0x542c0a }, { 0xf6e8cc, 0xa28a68, 0x2e2420 },
  { 0x7cfa56, 0x43982f, 0x081406 }, { 0xdcee90, 0x5a9444, 0x10261e },
  { 0xdcfaff, 0x3aa6ee, 0x0c2450 }, { 0xd4daff, 0x4656de, 0x0c0e42 },
  { 0xe8ccff, 0x7c46be, 0x180c32 }, { 0xc4ffec, 0x1cb29e, 0x06282e },
  { 0xffe0d8, 0xe66a96, 0x440e38 }, { 0xfff6e4, 0xe6aa7c, 0x542c22 },
  { 0xdca46c, 0x844a2a, 0x20100c }, { 0xd6deee, 0x66728e, 0x141624 },
};

static int
mix (int from, int to, int part, int whole)
{
  return (from * (whole - part) + to * part) / whole;
}

static gpointer
make_palette (gpointer unused)
{
  static guint8 palette[AC_PALETTE_SIZE];

  for (int i = 0; i < AC_PALETTE_SIZE; i++)
    {
      int shade = i / 3 % 16, shift = 16 - i % 3 * 8;
      const guint32 *keys = ramps[i / 48] + (shade >= 7);
      int from = (int) (keys[0] >> shift & 0xff), to = (int) (keys[1] >> shift & 0xff);

      palette[i] = (guint8) (shade < 7 ? mix (from, to, shade, 7) : mix (from, to, shade - 7, 8));
    }
  return palette;
}

/* 768 bytes of RGB, lent. */
static const guint8 *
get_palette (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, make_palette, NULL);
}

AcBlob *
ac_art_new_playpal (void)
{
  const guint8 *palette = get_palette ();
  guint8 playpal[N_PALETTES][AC_PALETTE_SIZE];

  /* The game flashes the screen with palettes 1 to 5. */
  for (guint number = 0; number < N_PALETTES; number++)
    for (guint i = 0; i < AC_PALETTE_SIZE; i++)
      playpal[number][i] = (guint8) mix (palette[i], 255, number >= 1 && number <= 5 ? 2 : 0, 3);
  return ac_blob_new_copy (playpal, sizeof playpal);
}

AcBlob *
ac_art_new_colormap (void)
{
  const guint8 *palette = get_palette ();
  guint8 colormap[N_LIGHT_LEVELS][256];

  for (int level = 0; level < N_LIGHT_LEVELS; level++)
    for (guint index = 0; index < 256; index++)
      {
        guint8 dimmed[3];

        for (guint i = 0; i < 3; i++)
          dimmed[i] = (guint8) mix (palette[index * 3 + i], 0, level, N_LIGHT_LEVELS);
        colormap[level][index] = ac_palette_find_nearest (palette, dimmed);
      }
  return ac_blob_new_copy (colormap, sizeof colormap);
}

AcPicture *
ac_art_paint (guint width, guint height, AcArtPainter painter, gconstpointer data)
{
  AcPicture *picture = ac_picture_new_indexed (width, height, get_palette (), NULL);

  for (guint at = 0; at < width * height; at++)
    {
      int index = painter ((int) (at % width), (int) (at / width), data);

      if (index != AC_ART_HOLE)
        {
          picture->indices[at] = (guint8) index;
          picture->alpha[at] = 255;
        }
    }
  return picture;
}
