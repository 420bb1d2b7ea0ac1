/* bench-map ARCHIVE [BASE…]: the processor time that drawing one frame of the archive's largest map
 * takes, with floors and sprites, as it is panned at several zooms. */
#include "ac-init.h"
#include "document/ac-storage.h"
#include "index/ac-map-looks.h"
#include "media/map/ac-map-scene.h"

#include <time.h>

#define FRAMES 40
#define PAN_STEP 12

static AcMapShape *
read_largest (const AcGame *game, AcList *list)
{
  AcMapShape *largest = NULL;

  for (guint i = 0; i < ac_maps_list (list)->len; i++)
    {
      g_autoptr (AcMapShape) shape =
          ac_maps_read_shape (game, list, ac_map_ref_at (ac_maps_list (list), i), NULL);

      if (shape == NULL || (largest != NULL && largest->lines->len >= shape->lines->len))
        continue;
      g_clear_pointer (&largest, ac_map_shape_unref);
      largest = g_steal_pointer (&shape);
    }
  g_assert_nonnull (largest);
  return largest;
}

static double
time_frames (AcMapScene scene, double zoom)
{
  clock_t started;

  /* The first drawing loads the plug-in, and the first name a font. */
  scene.zoom *= zoom;
  ac_picture_unref (ac_map_scene_render (&scene, NULL, NULL));
  started = clock ();
  for (guint i = 0; i < FRAMES; i++, scene.x += PAN_STEP / scene.zoom)
    ac_picture_unref (ac_map_scene_render (&scene, NULL, NULL));
  return (double) (clock () - started) * 1e3 / CLOCKS_PER_SEC / FRAMES;
}

int
main (int argc, char **argv)
{
  g_autoptr (AcList) list = NULL;
  g_autoptr (AcStack) stack = NULL;
  g_autoptr (AcMapShape) shape = NULL;
  g_autoptr (AcMapArt) art = NULL;
  AcMapScene scene = { NULL, 1000, 700, .things = TRUE, .grid = TRUE, .names = TRUE };
  const AcGame *game;

  ac_init ();
  g_assert_cmpint (argc, >, 1);
  list = ac_storage_open (argv[1], NULL, NULL);
  g_assert_nonnull (list);
  game = ac_game_detect (list, argv[1]);
  stack = ac_stack_new (&game->naming);
  for (int i = 2; i < argc; i++)
    {
      g_autoptr (AcList) base = ac_storage_open (argv[i], NULL, NULL);

      g_assert_nonnull (base);
      ac_stack_push (stack, base);
    }
  ac_stack_push (stack, list);
  scene.shape = shape = read_largest (game, list);
  scene.art = art =
      ac_map_art_load (game, stack, shape, AC_ART_FLOORS | AC_ART_SPRITES, NULL, NULL);
  ac_map_scene_fit (&scene);

  g_print ("| Panning %u lines and %u things, textured | ms for each frame |\n|---|--:|\n",
           shape->lines->len, shape->things->len);
  for (guint zoom = 1; zoom <= 16; zoom *= 4)
    g_print ("| %u times as large as fits | %.1f |\n", zoom, time_frames (scene, zoom));
  return 0;
}
