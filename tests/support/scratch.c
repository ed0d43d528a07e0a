#include "support/scratch.h"

#include <errno.h>
#include <ftw.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#define MAX_OPEN_FOLDERS 16

TestScratch *
test_scratch_new (void)
{
  char *path = g_dir_make_tmp ("anemo-test-XXXXXX", NULL);

  g_assert_nonnull (path);
  return path;
}

static int
remove_entry (const char *path, const struct stat *status, int type, struct FTW *place)
{
  return g_remove (path);
}

void
test_scratch_free (TestScratch *self)
{
  g_assert_no_errno (nftw (self, remove_entry, MAX_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS));
  g_free (self);
}

const char *
test_scratch_path (const TestScratch *self, const char *name)
{
  g_autofree char *path = g_build_filename (self, name, NULL);

  return g_intern_string (path);
}

const char *
test_scratch_write (const TestScratch *self, const char *name, const char *text)
{
  const char *path = test_scratch_path (self, name);
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  /* GLib 2.74 does not truncate a file that it writes in place. */
  g_assert_true (truncate (path, 0) == 0 || errno == ENOENT);
  g_assert_true (g_file_set_contents_full (path, text, -1, G_FILE_SET_CONTENTS_NONE, 0644, NULL));
  return path;
}

char *
test_scratch_read (const TestScratch *self, const char *name)
{
  char *text = NULL;

  g_assert_true (g_file_get_contents (test_scratch_path (self, name), &text, NULL, NULL));
  return text;
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *)a, *(const char *const *)b);
}

char *
test_scratch_list (const TestScratch *self)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GDir) folder = g_dir_open (self, 0, NULL);

  for (const char *name; (name = g_dir_read_name (folder)) != NULL;)
    g_ptr_array_add (names, g_strdup (name));
  g_ptr_array_sort (names, compare_names);
  g_ptr_array_add (names, NULL);
  return g_strjoinv (" ", (GStrv)names->pdata);
}
