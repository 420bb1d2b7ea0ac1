#include "shell/ls-base.h"

#include "document/ac-storage.h"
#include "game/ac-game-files.h"
#include "hooks/ac-hooks.h"
#include "model/ac-os.h"
#include "shell/ls-settings.h"
#include "widgets/ls-task.h"

typedef struct
{
  const AcGame *game;
  GStrv paths;
  GPtrArray *lists;     /* those that opened */
  GPtrArray *locations; /* theirs */
  char *problem;
} Layers;

struct _LsBase
{
  GObject parent_instance;

  const AcGame *game;
  Layers *layers;
  GTask *loading; /* the latest, while it runs */
};

G_DEFINE_FINAL_TYPE (LsBase, ls_base, G_TYPE_OBJECT)

static guint changed_signal;
static GPtrArray *bases;

static Layers *
layers_new (const AcGame *game, GStrv paths)
{
  Layers *layers = g_new0 (Layers, 1);

  layers->game = game;
  layers->paths = paths;
  layers->lists = g_ptr_array_new_with_free_func ((GDestroyNotify) ac_list_unref);
  layers->locations = g_ptr_array_new_with_free_func (g_free);
  return layers;
}

static void
layers_free (Layers *layers)
{
  g_strfreev (layers->paths);
  g_ptr_array_unref (layers->lists);
  g_ptr_array_unref (layers->locations);
  g_free (layers->problem);
  g_free (layers);
}

static GStrv
find_paths (const AcGame *game)
{
  g_auto (GStrv) named = ac_storage_dup_default_bases ();

  return named[0] != NULL ? g_steal_pointer (&named) : ac_game_find_installed (game);
}

static void
open_layers (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Layers *layers = data;

  if (layers->paths == NULL)
    layers->paths = find_paths (layers->game);

  for (guint i = 0; layers->paths[i] != NULL; i++)
    {
      const char *path = layers->paths[i];
      g_autoptr (GError) error = NULL;
      AcList *list = ac_storage_open_base (path, NULL, &error);

      if (list != NULL)
        {
          g_ptr_array_add (layers->lists, list);
          g_ptr_array_add (layers->locations,
                           ac_is_url (path) ? g_strdup (path) : ac_os_resolve (path));
        }
      else if (layers->problem == NULL)
        layers->problem = g_strdup (error->message);
    }
  g_task_return_boolean (task, TRUE);
}

static void
on_opened (GObject *source, GAsyncResult *result, gpointer data)
{
  LsBase *self = LS_BASE (source);

  if (G_TASK (result) != self->loading)
    {
      layers_free (data);
      return;
    }

  layers_free (self->layers);
  self->layers = data;
  self->loading = NULL;
  g_signal_emit (self, changed_signal, 0);
}

static void
load (LsBase *self)
{
  GStrv paths = ls_settings_dup_paths ("resource-stacks", self->game->id);
  g_autoptr (GTask) task = NULL;
  Layers *layers = layers_new (self->game, paths);

  self->loading = task = ls_task_new (self, NULL, on_opened, layers);
  g_task_set_task_data (task, layers, NULL);
  g_task_run_in_thread (task, open_layers);
}

LsBase *
ls_base_get (const AcGame *game)
{
  LsBase *self;

  if (bases == NULL)
    bases = g_ptr_array_new ();
  for (guint i = 0; i < bases->len; i++)
    if (LS_BASE (bases->pdata[i])->game == game)
      return bases->pdata[i];

  self = g_object_new (LS_TYPE_BASE, NULL);
  self->game = game;
  self->layers = layers_new (game, g_new0 (char *, 1));
  g_ptr_array_add (bases, self);
  load (self);
  return self;
}

gboolean
ls_base_is_ready (LsBase *self)
{
  return self->loading == NULL;
}

const char *const *
ls_base_get_paths (LsBase *self)
{
  return (const char *const *) self->layers->paths;
}

const char *
ls_base_get_problem (LsBase *self)
{
  return self->layers->problem;
}

gboolean
ls_base_has_game (LsBase *self)
{
  return self->layers->lists->len > 0;
}

static guint
count_before (LsBase *self, const char *location)
{
  guint count = self->layers->lists->len;

  if (location != NULL)
    g_ptr_array_find_with_equal_func (self->layers->locations, location, g_str_equal, &count);
  return count;
}

AcStack *
ls_base_dup_stack (LsBase *self, const char *location)
{
  AcStack *stack = ac_stack_new (&self->game->naming);
  guint count = count_before (self, location);

  for (guint i = 0; i < count; i++)
    ac_stack_push (stack, self->layers->lists->pdata[i]);
  return stack;
}

void
ls_base_set_paths (LsBase *self, const char *const *paths)
{
  ls_settings_set_paths ("resource-stacks", self->game->id, paths);
  load (self);
}

gboolean
ls_base_is_chosen (LsBase *self)
{
  g_auto (GStrv) paths = ls_settings_dup_paths ("resource-stacks", self->game->id);

  return paths != NULL;
}

gboolean
ls_base_is_game_file (const char *location)
{
  for (const AcGame *const *game = ac_game_list (); *game != NULL; game++)
    {
      g_auto (GStrv) chosen = ls_settings_dup_paths ("resource-stacks", (*game)->id);

      if (ac_location_is_among (location, (const char *const *) chosen))
        return TRUE;
    }
  return ac_location_is_game_file (location);
}

void
ls_base_refresh (const char *location)
{
  for (guint i = 0; bases != NULL && i < bases->len; i++)
    {
      LsBase *self = bases->pdata[i];

      if (location == NULL || count_before (self, location) < self->layers->lists->len)
        load (self);
    }
}

static void
ls_base_class_init (LsBaseClass *klass)
{
  changed_signal = g_signal_new ("changed", LS_TYPE_BASE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
ls_base_init (LsBase *self)
{
}
