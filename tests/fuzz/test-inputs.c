/* Runs each fuzz target on its seeds, on cut and mutated copies of them, and on the inputs in
 * inputs/TARGET that once broke it. The targets assert what must hold; the sanitizers do the rest.
 */
#include "fuzz-targets.h"

#include "ac-test.h"

#define MUTATIONS 20

static void
run_mutated (const FuzzTarget *target, GBytes *seed, GRand *random)
{
  gsize size = g_bytes_get_size (seed);
  guint8 *data = g_memdup2 (g_bytes_get_data (seed, NULL), size);
  g_autoptr (GBytes) input = NULL;

  for (int i = 0; i < 3; i++)
    data[g_rand_int_range (random, 0, (int) size)] = (guint8) g_rand_int (random);
  input = g_bytes_new (
      data, g_rand_boolean (random) ? size : (gsize) g_rand_int_range (random, 0, (int) size));
  g_free (data);
  target->run (input);
}

static void
test_target (gconstpointer data)
{
  const FuzzTarget *target = data;
  g_autoptr (GPtrArray) seeds = g_ptr_array_new_with_free_func ((GDestroyNotify) ac_blob_unref);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  const char *folder =
      g_test_get_filename (G_TEST_DIST, "tests", "fuzz", "inputs", target->name, NULL);
  g_autoptr (GDir) kept = g_dir_open (folder, 0, NULL);

  target->add_seeds (seeds);
  g_assert_cmpuint (seeds->len, >, 0);
  for (guint i = 0; i < seeds->len; i++)
    {
      g_autoptr (GBytes) seed = ac_blob_read (seeds->pdata[i], NULL);

      g_assert_nonnull (seed);
      target->run (seed);
      for (int k = 0; k < MUTATIONS; k++)
        run_mutated (target, seed, random);
    }
  for (const char *name; kept != NULL && (name = g_dir_read_name (kept)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_autoptr (GBytes) input = ac_test_read (path);

      g_test_message ("%s", name);
      target->run (input);
    }
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  for (const FuzzTarget *target = fuzz_targets; target->name != NULL; target++)
    {
      g_autofree char *name = g_strconcat ("/fuzz-inputs/", target->name, NULL);

      g_test_add_data_func (name, target, test_target);
    }
  return g_test_run ();
}
