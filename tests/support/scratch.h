/* A temporary folder for one test. */
#pragma once

#include <glib.h>

/* The folder's path. Freeing it removes the folder with all that is in it. */
typedef char TestScratch;

TestScratch *test_scratch_new (void);
void test_scratch_free (TestScratch *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TestScratch, test_scratch_free)

/* The string lives as long as the program. */
const char *test_scratch_path (const TestScratch *self, const char *name);
/* Makes the folders on the way, and returns the path. */
const char *test_scratch_write (const TestScratch *self, const char *name, const char *text);
char *test_scratch_read (const TestScratch *self, const char *name);
/* The names at its top level, sorted and joined by spaces. */
char *test_scratch_list (const TestScratch *self);

#define assert_scratch_file(self, name, expected)                                                  \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *actual_text = test_scratch_read ((self), (name));                             \
    g_assert_cmpstr (actual_text, ==, (expected));                                                 \
  }                                                                                                \
  G_STMT_END

#define assert_scratch_list(self, expected)                                                        \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *actual_names = test_scratch_list (self);                                      \
    g_assert_cmpstr (actual_names, ==, (expected));                                                \
  }                                                                                                \
  G_STMT_END
