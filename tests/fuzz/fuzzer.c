/* libFuzzer's entry points. $FUZZ_TARGET picks the target, and its seeds go into $FUZZ_CORPUS. */
#include "fuzz-targets.h"

#include "ac-init.h"
#include "model/ac-output.h"

#include <signal.h>

int LLVMFuzzerInitialize (int *argc, char ***argv);
int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

static const FuzzTarget *target = fuzz_targets;

static void
write_seeds (const char *folder)
{
  g_autoptr (GPtrArray) seeds = g_ptr_array_new_with_free_func ((GDestroyNotify) ac_blob_unref);

  target->add_seeds (seeds);
  for (guint i = 0; i < seeds->len; i++)
    {
      g_autofree char *path = g_strdup_printf ("%s/seed-%u", folder, i);

      g_assert_true (ac_blob_save (seeds->pdata[i], path, NULL, NULL));
    }
}

/* GLib ends a fatal message with a trap, and libFuzzer keeps the input only for an abort. */
static void
abort_on_trap (int number)
{
  abort ();
}

int
LLVMFuzzerInitialize (int *argc, char ***argv)
{
  const char *corpus = g_getenv ("FUZZ_CORPUS");

  ac_init ();
  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
  (void) signal (SIGTRAP, abort_on_trap);
  for (; target->name != NULL && g_strcmp0 (target->name, g_getenv ("FUZZ_TARGET")) != 0; target++)
    if (g_getenv ("FUZZ_TARGET") == NULL)
      g_print ("%s\n", target->name);
  if (target->name == NULL)
    exit (g_getenv ("FUZZ_TARGET") != NULL);
  if (corpus != NULL)
    write_seeds (corpus);
  return 0;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (GBytes) input = g_bytes_new (data, size);

  target->run (input);
  return 0;
}
