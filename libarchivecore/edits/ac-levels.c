#include "edits/ac-levels.h"

#include "index/ac-game-pictures.h"
#include "index/ac-resolve.h"
#include "media/map/ac-map-scene.h"

#include <glib/gi18n-lib.h>

const char *
ac_header_key_get_id (AcHeaderKey key)
{
  static const char *const ids[] = { "title", "act", "type", "music", "sky", "next" };

  return ids[key];
}

guint
ac_game_count_header_keys (const AcGame *game)
{
  return game->maps.headers != NULL ? g_strv_length ((GStrv) game->maps.headers->keys) : 0;
}

static AcList *
get_archive (AcStack *stack)
{
  guint n_layers;
  AcList *const *layers = ac_stack_get_layers (stack, &n_layers);

  return layers[n_layers - 1];
}

static void
level_clear (gpointer data)
{
  AcLevelInfo *self = data;

  for (AcHeaderKey key = 0; key < AC_N_HEADER_KEYS; key++)
    {
      g_free (self->values[key]);
      g_free (self->defaults[key]);
    }
}

GArray *
ac_levels_list (const AcGame *game, AcStack *stack)
{
  AcList *list = get_archive (stack);
  const GArray *maps = ac_maps_list (list);
  GArray *levels = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (AcLevelInfo)), maps->len);

  g_array_set_clear_func (levels, level_clear);
  for (guint i = 0; i < maps->len; i++)
    {
      AcLevelInfo *level = ac_level_info_at (levels, i);

      g_strlcpy (level->name, ac_map_ref_at (maps, i)->name, sizeof level->name);
      level->id = list->entries[ac_map_ref_at (maps, i)->index]->id;
      if (game->maps.headers != NULL)
        game->maps.headers->read (game, stack, level);
    }
  return levels;
}

static const char *
get_taken (const AcLevelInfo *level, AcHeaderKey key)
{
  return level->values[key] != NULL     ? level->values[key]
         : level->defaults[key] != NULL ? level->defaults[key]
                                        : "";
}

int
ac_level_compare (const AcLevelInfo *a, const AcLevelInfo *b, AcHeaderKey key)
{
  const char *texts[] = { get_taken (a, key), get_taken (b, key) };
  guint64 numbers[2] = { 0 };

  for (guint i = 0; i < 2; i++)
    if (key == AC_HEADER_NEXT)
      numbers[i] = ac_maps_parse_number (texts[i]);
    else if (key == AC_HEADER_ACT || key == AC_HEADER_SKY)
      numbers[i] = g_ascii_strtoull (texts[i], NULL, 10);
  return numbers[0] != numbers[1] ? (numbers[0] > numbers[1] ? 1 : -1)
                                  : g_ascii_strcasecmp (texts[0], texts[1]);
}

static void
add_finding (GPtrArray *found, GArray *levels, const AcReport *report, const AcFinding *finding)
{
  const AcMapRef *ref = ac_maps_at (report->list, finding->index);

  for (guint i = 0; i < levels->len && (ref != NULL || finding->span.line > 0); i++)
    {
      const AcLevelInfo *level = ac_level_info_at (levels, i);

      if (ref != NULL ? level->id == report->list->entries[ref->index]->id
                      : level->header == finding->id && finding->span.line >= level->first_line
                            && finding->span.line <= level->last_line)
        g_ptr_array_add (found->pdata[i], (gpointer) finding);
    }
}

GPtrArray *
ac_levels_dup_findings (GArray *levels, const AcReport *report)
{
  GPtrArray *found = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);

  while (found->len < levels->len)
    g_ptr_array_add (found, g_ptr_array_new ());
  for (guint i = 0; i < report->findings->len; i++)
    for (const AcFinding *finding = ac_report_at (report, i); finding != NULL;
         finding = finding->next)
      add_finding (found, levels, report, finding);
  return found;
}

char *
ac_level_dup_value (const AcGame *game, AcHeaderKey key, const char *typed, GError **error)
{
  g_autofree char *text = g_strstrip (g_strdup (typed));

  if (game->maps.headers == NULL)
    {
      ac_fail (error, AC_ERROR_UNSUPPORTED, _ ("The level headers of %s cannot be changed here"),
               game->label);
      return NULL;
    }
  if (game->maps.headers->keys[key] == NULL)
    {
      ac_fail (error, AC_ERROR_UNSUPPORTED, _ ("A level header of %s has no “%s”"), game->label,
               ac_header_key_get_id (key));
      return NULL;
    }
  return text[0] != '\0' ? game->maps.headers->dup_value (game, key, text, error)
                         : g_steal_pointer (&text);
}

AcList *
ac_level_set (const AcGame *game, AcStack *stack, const char *map, AcHeaderKey key,
              const char *typed, char **change, GError **error)
{
  g_autofree char *value = ac_level_dup_value (game, key, typed, error);

  *change = NULL;
  return value != NULL ? game->maps.headers->set (game, stack, map, key, value, change, error)
                       : NULL;
}

/* One of the game's shows another map than the archive's of that number. */
static guint
find_picture (const AcGame *game, AcList *list, const AcMapRef *ref)
{
  g_autofree char *name = game->maps.headers != NULL && game->maps.headers->picture_ending != NULL
                              ? g_strconcat (ref->name, game->maps.headers->picture_ending, NULL)
                              : NULL;

  return name != NULL ? ac_resolve_in (game, list, AC_NAME_GRAPHIC, name) : AC_NONE;
}

AcPicture *
ac_level_dup_picture (const AcGame *game, AcStack *stack, AcList *list, const AcMapRef *ref)
{
  AcPictureContext context = ac_game_get_picture_context (game, stack);
  const char *lump = game->maps.headers != NULL ? game->maps.headers->picture_lump : NULL;
  g_autoptr (AcList) map = lump != NULL ? ac_maps_read (list, ref, NULL) : NULL;
  guint index = map != NULL ? ac_list_find_name (map, lump) : find_picture (game, list, ref);

  return index != AC_NONE ? ac_picture_load_lump (&context, map != NULL ? map : list, index, NULL)
                          : NULL;
}

guint64
ac_level_get_thumbnail_stamp (const AcGame *game, AcStack *stack, const AcMapRef *ref)
{
  AcEntry **entries = get_archive (stack)->entries;
  guint picture = find_picture (game, get_archive (stack), ref);
  guint64 stamp = picture != AC_NONE ? ac_blob_get_serial (entries[picture]->blob) : 0;

  for (guint i = 0; i < ref->selection->len; i++)
    stamp = stamp * 31 + ac_blob_get_serial (entries[ac_selection_at (ref->selection, i)]->blob);
  return stamp * 2 + (ac_stack_get_palette (stack, NULL) != NULL);
}

AcPicture *
ac_level_dup_thumbnail (const AcGame *game, AcStack *stack, const AcMapRef *ref, guint width,
                        guint height, gboolean dark)
{
  g_autoptr (AcPicture) picture = ac_level_dup_picture (game, stack, get_archive (stack), ref);
  g_autoptr (AcMapShape) shape =
      picture == NULL ? ac_maps_read_shape (game, get_archive (stack), ref, NULL) : NULL;
  /* Larger at first, which makes its lines finer. */
  AcMapScene scene = { shape, width * 3, height * 3, .dark = dark };

  if (shape != NULL)
    {
      ac_map_scene_fit (&scene);
      picture = ac_map_scene_render (&scene, NULL, NULL);
    }
  return picture != NULL ? ac_picture_shrink (picture, width) : NULL;
}
