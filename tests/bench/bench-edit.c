/* bench-edit ARCHIVE BASE…: how soon the problems and references are up to date after an edit,
 * against the first check. Processor time stays the same on a busy machine. */
#include "ac-init.h"
#include "check/ac-check.h"
#include "document/ac-storage.h"
#include "index/ac-references.h"
#include "model/ac-edit.h"

#include <locale.h>
#include <time.h>

#define ROUNDS 5

static AcList *
open_archive (const char *path)
{
  g_autoptr (GError) error = NULL;
  AcList *list = ac_storage_open (path, NULL, &error);

  g_assert_no_error (error);
  return list;
}

/* In milliseconds. */
typedef struct
{
  double clock;
  double processor;
} Time;

static Time
time_check (AcList *list, const AcCheckOptions *options, guint lump)
{
  clock_t start = clock ();
  gint64 began = g_get_monotonic_time ();
  g_autoptr (AcReport) report = ac_check (list, options, NULL, NULL);
  g_autoptr (AcStack) stack = ac_stack_new_over (&options->game->naming, options->base, list);
  g_autoptr (AcIndex) index = ac_index_new (options->game, stack);

  g_array_unref (ac_references_find_needs (index, lump));
  g_array_unref (ac_references_find_users (index, lump, NULL, NULL));
  return (Time){ (double) (g_get_monotonic_time () - began) / 1000,
                 (double) (clock () - start) * 1000 / CLOCKS_PER_SEC };
}

static guint
find_largest (AcList *list, const char *folder)
{
  guint found = AC_NONE;

  for (guint i = 0; i < list->length; i++)
    if (g_str_has_prefix (list->entries[i]->name, folder)
        && (found == AC_NONE
            || ac_blob_get_size (list->entries[i]->blob)
                   > ac_blob_get_size (list->entries[found]->blob)))
      found = i;
  return found;
}

int
main (int argc, char **argv)
{
  static const char *const folders[] = { "Lua/", "SOC/", "Maps/", "Graphics/" };
  g_autoptr (AcStack) base = NULL;
  g_autoptr (AcList) list = NULL;
  AcCheckOptions options;
  Time full;

  g_assert_cmpint (argc, >=, 2);
  (void) setlocale (LC_CTYPE, "C.UTF-8");
  ac_init ();
  options = (AcCheckOptions){ ac_game_find ("srb2"), argv[1] };
  options.base = base = ac_stack_new (&options.game->naming);
  for (int i = 2; i < argc; i++)
    {
      g_autoptr (AcList) layer = open_archive (argv[i]);

      ac_stack_push (base, layer);
    }
  list = open_archive (argv[1]);
  full = time_check (list, &options, 0);

  g_print (
      "| Checking `%s` | ms | Of the first | Processor ms |\n|---|--:|--:|--:|\n| First | %.0f | | %.0f |\n",
      argv[1], full.clock, full.processor);
  for (guint f = 0; f < G_N_ELEMENTS (folders); f++)
    {
      guint lump = find_largest (list, folders[f]);
      Time best = full;

      if (lump == AC_NONE)
        continue;
      for (guint round = 0; round < ROUNDS; round++)
        {
          g_autoptr (GBytes) bytes = ac_blob_read (list->entries[lump]->blob, NULL);
          g_autoptr (AcBlob) blob = ac_blob_new (bytes);
          g_autoptr (AcList) edited = ac_list_with_blob (list, lump, blob);
          Time time = time_check (edited, &options, lump);

          best = (Time){ MIN (best.clock, time.clock), MIN (best.processor, time.processor) };
        }
      g_print ("| After an edit to the largest lump in `%s` | %.1f | 1/%.0f | %.1f |\n", folders[f],
               best.clock, full.clock / best.clock, best.processor);
    }
  return 0;
}
