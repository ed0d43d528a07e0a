/* Runs a fuzz target as a test, on each file of a folder and on parts of it. */
#include "fuzz/fuzz.h"

#define N_CUTS 16

static void
replay (gconstpointer path)
{
  g_autofree char *contents = NULL;
  gsize length;

  g_assert_true (g_file_get_contents (path, &contents, &length, NULL));
  for (gsize cut = 1; cut <= N_CUTS; cut++)
    {
      /* A copy of the exact size lets the sanitizers see a read past its end. */
      gsize size = length * cut / N_CUTS;
      g_autofree uint8_t *part = g_memdup2 (contents, size);

      g_assert_cmpint (LLVMFuzzerTestOneInput (part, size), ==, 0);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_assert_cmpint (argc, ==, 2);

  g_autoptr (GDir) seeds = g_dir_open (argv[1], 0, NULL);
  g_assert_nonnull (seeds);
  for (const char *name = g_dir_read_name (seeds); name != NULL; name = g_dir_read_name (seeds))
    {
      g_autofree char *test_path = g_strconcat ("/replay/", name, NULL);

      g_test_add_data_func_full (test_path, g_build_filename (argv[1], name, NULL), replay, g_free);
    }
  return g_test_run ();
}
