#include "edits/ac-conversion.h"

#include "document/ac-lumps.h"
#include "edits/ac-incoming.h"
#include "edits/ac-map-edits.h"
#include "formats/ac-formats.h"
#include "model/ac-name.h"

#include <glib/gi18n-lib.h>

static void
step_free (gpointer data)
{
  AcStep *self = data;

  g_free (self->from);
  g_free (self->to);
  g_free (self->reason);
  g_free (self);
}

void
ac_conversion_free (AcConversion *self)
{
  g_ptr_array_unref (self->steps);
  g_clear_pointer (&self->result, ac_list_unref);
  g_free (self);
}

guint
ac_conversion_count_obstacles (const AcConversion *self)
{
  return self->counts[AC_STEP_NO_EQUIVALENT] + self->counts[AC_STEP_COLLIDES];
}

char *
ac_step_dup_title (const AcStep *step)
{
  if (step->kind == AC_STEP_ADDED)
    return g_strdup_printf (_ ("%s is added"), step->to);
  if (step->kind == AC_STEP_LEFT_OUT)
    return g_strdup_printf (g_str_has_suffix (step->from, "/")
                                ? _ ("The entry for the folder %s is not needed")
                                : _ ("The marker %s is not needed"),
                            step->from);
  return step->to != NULL ? g_strdup_printf ("%s → %s", step->from, step->to)
                          : g_strdup (step->from);
}

char *
ac_step_describe (const AcStep *step)
{
  g_autofree char *title = ac_step_dup_title (step);

  return g_strjoin (": ", title, step->reason, NULL);
}

/* AC_N_STEP_KINDS if nothing happens to the lump. */
static AcStepKind
get_kind (const AcIncoming *item, const char *name)
{
  if (item->problem != NULL)
    return item->collides ? AC_STEP_COLLIDES : AC_STEP_NO_EQUIVALENT;
  if (item->note != NULL)
    return AC_STEP_NOTED;
  if (item->source == AC_NONE)
    return AC_STEP_ADDED;
  if (name == NULL)
    return AC_STEP_LEFT_OUT;
  return g_str_equal (name, item->path) ? AC_N_STEP_KINDS : AC_STEP_RENAMED;
}

static void
add_step (AcConversion *self, AcList *list, const AcIncoming *item, const char *name)
{
  AcStepKind kind = get_kind (item, name);
  AcStep *step;

  if (kind == AC_N_STEP_KINDS)
    {
      self->n_unchanged++;
      return;
    }

  step = g_new0 (AcStep, 1);
  step->kind = kind;
  if (item->source != AC_NONE)
    {
      step->id = list->entries[item->source]->id;
      step->from = ac_name_to_display (item->path);
    }
  step->to = name != NULL && kind != AC_STEP_NO_EQUIVALENT ? ac_name_to_display (name) : NULL;
  step->reason = g_strdup (item->problem != NULL ? item->problem : item->note);
  self->counts[kind]++;
  g_ptr_array_add (self->steps, step);
}

static int
compare_steps (gconstpointer a, gconstpointer b)
{
  return (int) (*(AcStep *const *) a)->kind - (int) (*(AcStep *const *) b)->kind;
}

static GPtrArray *
place_all (const AcGame *game, AcList *list, AcList *like, GCancellable *cancellable,
           GError **error)
{
  gboolean translates = ac_incoming_can_translate (game, list, like);
  g_autoptr (GArray) all = ac_selection_new_range (0, list->length);
  GPtrArray *items = ac_incoming_collect (translates ? game : ac_game_get_plain (), list, all,
                                          translates, cancellable, error);

  if (items == NULL)
    return NULL;

  if (!translates)
    ac_incoming_place_plainly (items, list, like);
  else if (ac_list_has_folders (like))
    ac_incoming_place_in_folders (game, items, like);
  else
    {
      ac_incoming_place_in_wad (game, items, FALSE);
      ac_incoming_group (game, items, TRUE);
    }
  return items;
}

/* Between containers of one kind the entries stay as they are, with their dates and packing. */
static AcList *
rewrap (AcList *list, AcList *like)
{
  GPtrArray *entries = ac_entries_new ();
  AcList *result;

  for (guint i = 0; i < list->length; i++)
    g_ptr_array_add (entries, ac_entry_ref (list->entries[i]));
  result = ac_list_new_like (like, entries);
  if (list->format == like->format)
    result->variant = list->variant;
  return result;
}

static gboolean
has_folder_entries (AcList *list)
{
  return list->format == &ac_format_zip || list->format == &ac_format_folder;
}

static gboolean
plan_lumps (AcConversion *self, const AcGame *game, AcList *list, AcList *like,
            GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) items = place_all (game, list, like, cancellable, error);
  g_autoptr (GPtrArray) entries = ac_entries_new ();

  if (items == NULL)
    return FALSE;
  for (guint i = 0; i < items->len; i++)
    {
      const AcIncoming *item = ac_incoming_at (items, i);
      g_autofree char *name = item->tail != NULL ? ac_incoming_dup_name (item) : NULL;

      add_step (self, list, item, name);
      if (name != NULL)
        ac_incoming_add_entries (item, name, entries);
    }
  g_ptr_array_sort (self->steps, compare_steps);

  if (ac_conversion_count_obstacles (self) > 0)
    return TRUE;
  /* Inserting gives each folder its entry, which SRB2 needs to reload sounds. */
  if (has_folder_entries (like) && ac_incoming_can_translate (game, list, like))
    self->result = ac_lumps_insert (like, entries, 0, error);
  else
    {
      g_autoptr (AcList) result = ac_list_new_like (like, g_steal_pointer (&entries));

      self->result = ac_maps_clear_ranges (game, result);
    }
  return self->result != NULL;
}

AcConversion *
ac_conversion_plan (const AcGame *game, AcList *list, AcList *like, GCancellable *cancellable,
                    GError **error)
{
  g_autoptr (AcConversion) self = g_new0 (AcConversion, 1);

  self->steps = g_ptr_array_new_with_free_func (step_free);
  if (like->format->write == NULL && like->format != &ac_format_folder)
    {
      ac_fail (error, AC_ERROR_UNSUPPORTED, _ ("%s archives can be read but not written"),
               _ (like->format->label));
      return NULL;
    }

  if (list->format == like->format || (has_folder_entries (list) && has_folder_entries (like)))
    {
      self->n_unchanged = list->length;
      self->result = rewrap (list, like);
    }
  else if (!plan_lumps (self, game, list, like, cancellable, error))
    return NULL;
  return g_steal_pointer (&self);
}
