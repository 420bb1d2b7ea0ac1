/* The character is a few dozen ellipsoids, posed, turned and shaded in bands, so that one model
 * gives every frame from every side. Units are pixels: x to its left, y up, z ahead. */
#include "profiles/srb2/templates/ac-art.h"

#include "media/picture/ac-picture-edit.h"

#include <math.h>

#define CAMERA_TILT 0.16
#define FAR_AWAY (-1000.0)

typedef struct
{
  double x, y, z;
} Vector;

/* What a part is made of: its ramp, its lightest shade, and how much darker each band is. */
typedef struct
{
  AcArtRamp ramp;
  double shade;
  double step;
} Material;

static const Material fur = { AC_RAMP_SKIN, 0, 2.3 };
static const Material cream = { AC_RAMP_CREAM, 0, 1.7 };
static const Material white = { AC_RAMP_WHITE, 0, 2 };
static const Material shine = { AC_RAMP_WHITE, 0, 0 };
static const Material ink = { AC_RAMP_BLACK, 11, 1 };
static const Material scarf = { AC_RAMP_RED, 3, 2 };
static const Material smile = { AC_RAMP_BROWN, 10, 0.5 };
static const Material leather = { AC_RAMP_BROWN, 3, 2 };
static const Material brass = { AC_RAMP_GOLD, 1, 2.2 };
static const Material glass = { AC_RAMP_SKY, 0, 2.2 };
static const Material iron = { AC_RAMP_SLATE, 2, 2 };
static const Material flame = { AC_RAMP_ORANGE, 2, 1.5 };

typedef struct
{
  int side; /* of the square that it is drawn in */
  double scale;
  double floor; /* the row that y = 0 falls on */
  double yaw;
  double pitch; /* of the parts added from now on, about `pivot` */
  double pivot;
  double flattening; /* the share of its height that each part loses */
  gboolean backdrop;
  double *depths;
  int *colors;
} Stage;

static Vector
turn_about_x (Vector v, double angle)
{
  return (Vector){ v.x, v.y * cos (angle) - v.z * sin (angle),
                   v.y * sin (angle) + v.z * cos (angle) };
}

static Vector
to_view (const Stage *stage, Vector v)
{
  double c = cos (stage->yaw), s = sin (stage->yaw);

  v = turn_about_x (v, stage->pitch);
  return turn_about_x ((Vector){ v.x * c - v.z * s, v.y, v.x * s + v.z * c }, CAMERA_TILT);
}

static double
dot (Vector a, Vector b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* An ellipsoid as the viewer sees it: its axes, each divided by its radius. */
typedef struct
{
  Vector center;
  Vector axes[3];
  const Material *material;
} Part;

static void
draw_pixel (Stage *stage, const Part *part, int x, int y)
{
  static const Vector light = { -0.42, 0.66, 0.62 };
  const Vector *axes = part->axes;
  Vector offset = { (x + 0.5 - stage->side / 2.0) / stage->scale - part->center.x,
                    (stage->floor - y - 0.5) / stage->scale - part->center.y, 0 };
  Vector origin = { dot (axes[0], offset), dot (axes[1], offset), dot (axes[2], offset) };
  Vector ray = { axes[0].z, axes[1].z, axes[2].z };
  double a = dot (ray, ray), b = dot (origin, ray);
  double discriminant = b * b - a * (dot (origin, origin) - 1);
  int at = y * stage->side + x;
  Vector normal = { 0 };
  double lit;

  if (discriminant < 0)
    return;
  offset.z = (sqrt (discriminant) - b) / a;
  if (part->center.z + offset.z <= stage->depths[at])
    return;

  for (guint i = 0; i < 3; i++)
    {
      double weight = dot (axes[i], offset);

      normal = (Vector){ normal.x + axes[i].x * weight, normal.y + axes[i].y * weight,
                         normal.z + axes[i].z * weight };
    }
  lit = dot (normal, light) / sqrt (dot (normal, normal));
  stage->depths[at] = part->center.z + offset.z;
  stage->colors[at] = ac_art_shade (
      part->material->ramp,
      part->material->shade
          + part->material->step * ((lit < 0.93) + (lit < 0.66) + (lit < 0.3) + (lit < -0.08)));
}

static void
add_part (Stage *stage, const Material *material, Vector center, Vector radii)
{
  double height = 1 - stage->flattening;
  Part part = {
    to_view (stage, (Vector){ center.x, center.y * height - stage->pivot, center.z }),
    { to_view (stage, (Vector){ 1 / radii.x, 0, 0 }),
      to_view (stage, (Vector){ 0, 1 / (radii.y * height), 0 }),
      to_view (stage, (Vector){ 0, 0, 1 / radii.z }) },
    material,
  };
  int reach = (int) (MAX (radii.x, MAX (radii.y, radii.z)) * stage->scale) + 2;
  int column, row;

  part.center.y += stage->pivot;
  column = (int) (stage->side / 2.0 + part.center.x * stage->scale);
  row = (int) (stage->floor - part.center.y * stage->scale);
  for (int y = MAX (row - reach, 0); y < MIN (row + reach, stage->side); y++)
    for (int x = MAX (column - reach, 0); x < MIN (column + reach, stage->side); x++)
      draw_pixel (stage, &part, x, y);
}

static void
add_ball (Stage *stage, const Material *material, Vector center, double radius)
{
  add_part (stage, material, center, (Vector){ radius, radius, radius });
}

static void
add_limb (Stage *stage, const Material *material, Vector from, Vector to, double from_radius,
          double to_radius)
{
  for (int i = 0; i <= 10; i++)
    {
      double t = i / 10.0;

      add_ball (stage, material,
                (Vector){ from.x + (to.x - from.x) * t, from.y + (to.y - from.y) * t,
                          from.z + (to.z - from.z) * t },
                from_radius + (to_radius - from_radius) * t);
    }
}

/* `flop` swings the ears back. */
static void
add_head (Stage *stage, double y, double flop, gboolean blink)
{
  add_part (stage, &fur, (Vector){ 0, y, 0 }, (Vector){ 13.5, 12, 12 });
  add_part (stage, &cream, (Vector){ 0, y - 5, 6 }, (Vector){ 9.5, 5.6, 8.6 });
  add_part (stage, &ink, (Vector){ 0, y - 2.8, 14.4 }, (Vector){ 1.9, 1.4, 1.6 });
  for (int i = -8; i <= 8; i++)
    add_ball (stage, &smile, (Vector){ i * 0.5, y - 7.4 + i * i * 0.028, 13.9 - i * i * 0.006 },
              0.62);
  add_part (stage, &leather, (Vector){ 0, y + 7.4, 0 }, (Vector){ 11.8, 2.6, 10.6 });

  for (int side = -1; side <= 1; side += 2)
    {
      Vector ear = { side * 10.0, y + 7, -3 }, tip = { side * 16.5, y + 17.5 - flop, -5 - flop };

      add_limb (stage, &fur, ear, tip, 4.6, 1.2);
      add_limb (stage, &cream, (Vector){ side * 11.8, y + 9.6, -1 },
                (Vector){ side * 15.2, tip.y - 2, tip.z + 1.4 }, 2.2, 0.9);
      add_limb (stage, &fur, (Vector){ side * 10.0, y - 3, 0 }, (Vector){ side * 16.0, y - 6, -1 },
                4, 1);
      add_part (stage, &brass, (Vector){ side * 4.2, y + 9.6, 7 }, (Vector){ 4.1, 3.7, 3 });
      add_part (stage, &glass, (Vector){ side * 4.3, y + 10, 8.5 }, (Vector){ 2.7, 2.4, 2.2 });
      if (blink)
        {
          add_part (stage, &ink, (Vector){ side * 5.2, y + 1.2, 9.6 }, (Vector){ 3.2, 0.9, 2.4 });
          continue;
        }
      add_part (stage, &white, (Vector){ side * 5.2, y + 1.6, 9 }, (Vector){ 3.7, 4.5, 3 });
      add_part (stage, &ink, (Vector){ side * 4.9, y + 1.6, 10.7 }, (Vector){ 2, 3, 1.8 });
      add_ball (stage, &shine, (Vector){ side * 4.9 - 0.5, y + 3, 11.9 }, 0.85);
    }
}

static void
add_boot (Stage *stage, Vector at)
{
  add_part (stage, &leather, (Vector){ at.x, at.y + 3, at.z + 1.8 }, (Vector){ 4, 3.2, 6.2 });
  add_part (stage, &brass, (Vector){ at.x, at.y + 5.6, at.z }, (Vector){ 3.4, 1.7, 3.4 });
}

static void
add_body (Stage *stage, AcArtPose pose, double angle)
{
  double stride = pose == AC_POSE_WALK ? 1 : 0;
  double bob = stride * 1.1 * cos (2 * angle), flutter = stride * sin (2 * angle);

  for (int side = -1; side <= 1; side += 2)
    {
      double swing = stride * side * sin (angle);
      Vector foot = { side * 5.0, stride * MAX (side * cos (angle), 0) * 4.5, swing * 8.5 };
      Vector hand = { side * 12.0, 15.5 + bob + fabs (swing) * 3, 1 - swing * 8 };

      if (pose == AC_POSE_WAVE && side < 0)
        hand = (Vector){ -18.5 + 2.5 * cos (angle), 29 + 2 * cos (angle), 6 };
      add_limb (stage, &fur, (Vector){ side * 3.4, 14 + bob, 0 },
                (Vector){ foot.x, foot.y + 6, foot.z }, 2.8, 2);
      add_boot (stage, foot);
      add_limb (stage, &fur, (Vector){ side * 5.5, 23 + bob, 0 }, hand, 2.2, 1.8);
      add_ball (stage, &white, hand, 3.5);
    }

  stage->pivot = 14;
  stage->pitch = stride * 0.1;
  add_part (stage, &fur, (Vector){ 0, 19 + bob, 0 }, (Vector){ 7.4, 8.4, 6.6 });
  add_part (stage, &cream, (Vector){ 0, 18 + bob, 3 }, (Vector){ 5, 5.8, 4.4 });
  add_limb (stage, &fur, (Vector){ 0, 14 + bob, -5 }, (Vector){ 0, 17 + bob - flutter, -13 }, 2,
            3.8);
  add_limb (stage, &cream, (Vector){ 0, 17.6 + bob - flutter, -14 },
            (Vector){ 0, 22 - flutter * 2, -17.5 }, 3.4, 1);
  add_part (stage, &scarf, (Vector){ 0, 25.4 + bob, 0.4 }, (Vector){ 9, 2.9, 8.4 });
  add_limb (stage, &scarf, (Vector){ 0, 24.5 + bob, 6 }, (Vector){ 0, 21 + bob, 7.6 }, 3, 1);
  add_head (stage, 38 + bob, stride * 2 + flutter * 1.5, pose == AC_POSE_WAVE && angle > 4);
}

static void
add_curled_body (Stage *stage, double angle)
{
  stage->pivot = 17;
  stage->pitch = angle;
  add_head (stage, 17, 8, TRUE);
  add_part (stage, &scarf, (Vector){ 0, 8, -2 }, (Vector){ 9, 3.4, 8 });
  for (int side = -1; side <= 1; side += 2)
    {
      add_boot (stage, (Vector){ side * 4.5, 1.5, 2 });
      add_ball (stage, &white, (Vector){ side * 10.5, 9, 4 }, 3.4);
    }
}

static void
add_kart (Stage *stage, AcArtDrive drive)
{
  double y = drive.bounce, yaw = stage->yaw;

  add_part (stage, &fur, (Vector){ 0, 9 + y, 2 }, (Vector){ 15, 6, 25 });
  add_part (stage, &brass, (Vector){ 0, 7 + y, 25 }, (Vector){ 14, 2.6, 3.4 });
  add_part (stage, &iron, (Vector){ 0, 15 + y, -17 }, (Vector){ 9, 7, 6 });
  add_part (stage, &ink, (Vector){ 0, 20 + y, 13 }, (Vector){ 6.5, 5, 1.6 });
  for (int side = -1; side <= 1; side += 2)
    {
      Vector hand = { side * 6.5, drive.is_hurt ? 34 : 21 + y - side * drive.steer * 3, 12 };

      add_part (stage, &ink, (Vector){ side * 17.0, 6, 16 - side * drive.steer * 2 },
                (Vector){ 4, 6, 6 });
      add_part (stage, &ink, (Vector){ side * 18.0, 8, -14 }, (Vector){ 5.5, 8, 8 });
      add_part (stage, &brass, (Vector){ side * 22.0, 8, -14 }, (Vector){ 2, 3.6, 3.6 });
      add_limb (stage, &iron, (Vector){ side * 5.0, 16 + y, -20 },
                (Vector){ side * 9.0, 22 + 2 * y, -27 }, 2.2, 3.4);
      add_limb (stage, &fur, (Vector){ side * 6.0, 22 + y, 0 }, hand, 2.2, 1.8);
      add_ball (stage, &white, hand, 3.5);
    }
  add_part (stage, &fur, (Vector){ 0, 19 + y, -1 }, (Vector){ 7.4, 8.4, 6.6 });
  add_part (stage, &scarf, (Vector){ 0, 25.4 + y, 0.4 }, (Vector){ 9, 2.9, 8.4 });
  stage->yaw -= drive.steer * 0.45;
  add_head (stage, 38 + y, 2 + 2 * y, drive.is_hurt);
  stage->yaw = yaw;
}

static void
add_ember (Stage *stage, double angle)
{
  double y = 14 + 1.5 * sin (angle);

  add_limb (stage, &flame, (Vector){ 0, y, 0 }, (Vector){ 3 * sin (2 * angle), y + 15, 0 }, 8, 1);
  add_limb (stage, &brass, (Vector){ 0, y - 1, 6 }, (Vector){ 1.5 * sin (2 * angle - 1), y + 7, 7 },
            4.4, 1);
  for (int i = 0; i < 3; i++)
    {
      double around = (angle + i * 2 * G_PI) / 3;

      add_ball (stage, &glass,
                (Vector){ 14 * cos (around), y + 4 * cos (around), 14 * sin (around) }, 2.2);
    }
}

/* Outlines whatever stands well in front of this pixel, in that part's own darkest shade. */
static int
paint_stage (int x, int y, gconstpointer data)
{
  static const int steps[][2] = { { 0, -1 }, { -1, 0 }, { 1, 0 }, { 0, 1 } };
  const Stage *stage = data;
  int at = y * stage->side + x;
  gboolean empty = stage->depths[at] <= FAR_AWAY;
  double middle = stage->side / 2.0;

  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      int next = CLAMP (y + steps[i][1], 0, stage->side - 1) * stage->side
                 + CLAMP (x + steps[i][0], 0, stage->side - 1);

      if (stage->depths[next] > stage->depths[at] + 4.5)
        {
          int ramp = stage->colors[next] & ~15;

          return ac_art_shade (ramp == AC_RAMP_WHITE ? AC_RAMP_SLATE : (AcArtRamp) ramp,
                               empty ? 13 : 11);
        }
    }
  if (!empty)
    return stage->colors[at];
  if (!stage->backdrop)
    return AC_ART_HOLE;
  return ac_art_shade (AC_RAMP_SKY, 2 + 5 * hypot (x - middle, y - middle) / middle
                                        + (sin (12 * atan2 (y - middle, x - middle)) > 0));
}

static void
open_stage (Stage *stage)
{
  gsize area = (gsize) stage->side * stage->side;

  stage->colors = g_new0 (int, area);
  stage->depths = g_new (double, area);
  for (gsize i = 0; i < area; i++)
    stage->depths[i] = FAR_AWAY;
}

static AcPicture *
close_stage (Stage *stage)
{
  AcPicture *picture = ac_art_paint (stage->side, stage->side, paint_stage, stage);

  g_free (stage->colors);
  g_free (stage->depths);
  return picture;
}

static Stage
open_sprite (int side, int floor, guint rotation)
{
  /* Rotation 2 turns less than 45 degrees, which would hide an eye. */
  Stage stage = { .side = side,
                  .scale = 1,
                  .floor = floor,
                  .yaw = rotation == 2 ? 0.55 : (rotation - 1) * G_PI / 4 };

  open_stage (&stage);
  return stage;
}

static AcPicture *
close_sprite (Stage *stage)
{
  g_autoptr (AcPicture) picture = close_stage (stage);

  /* The game draws sprites four units higher than their offset says. */
  picture->offsets = (AcOffsets){ stage->side / 2, (int) stage->floor - 4 };
  picture->has_offsets = TRUE;
  return ac_picture_crop (picture);
}

AcPicture *
ac_art_draw_figure (AcArtPose pose, double time, guint rotation)
{
  Stage stage = open_sprite (72, 66, rotation);

  if (pose == AC_POSE_EMBER)
    add_ember (&stage, time * 2 * G_PI);
  else if (pose == AC_POSE_ROLL)
    add_curled_body (&stage, time * 2 * G_PI);
  else
    add_body (&stage, pose, time * 2 * G_PI);
  return close_sprite (&stage);
}

AcPicture *
ac_art_draw_racer (AcArtDrive drive, guint rotation)
{
  Stage stage = open_sprite (80, 68, rotation);

  stage.yaw -= drive.drift;
  stage.flattening = drive.is_squashed ? 0.7 : 0;
  add_kart (&stage, drive);
  return close_sprite (&stage);
}

AcPicture *
ac_art_draw_portrait (guint side, gboolean backdrop)
{
  Stage stage = { .side = (int) side,
                  .scale = side / 40.0,
                  .floor = side * 1.52,
                  .yaw = -0.3,
                  .backdrop = backdrop };

  open_stage (&stage);
  if (backdrop)
    add_body (&stage, AC_POSE_STAND, 0);
  else
    add_head (&stage, 38, 0, FALSE);
  return close_stage (&stage);
}
