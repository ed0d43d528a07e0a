/* Runs the real anemo-cli, which ANEMO_CLI names, and reads what it wrote. */
#pragma once

#include "support/scratch.h"
#include "support/support.h"

#include <json-glib/json-glib.h>

/* All zeros run it in the test's folder and environment, with no input. */
typedef struct
{
  const char *folder;
  const char *input_path;  /* a file to redirect to standard input */
  const char *output_path; /* a file to append standard output to */
  const char *variable;    /* one more for its environment, as "NAME=value" */
  gboolean reader_is_gone; /* standard output is a pipe that nobody reads */
  guint terminal_width;    /* standard output is a terminal of this many columns */
} CliSetting;

typedef struct
{
  int status;
  char *out;
  char *err;
  JsonNode *json; /* once asked for */
} CliRun;

CliRun *cli_run_arguments (const CliSetting *setting, const char *const *arguments);
#define cli_run_in(setting, ...)                                                                   \
  cli_run_arguments ((setting), (const char *[]){ __VA_ARGS__, NULL })
#define cli_run(...) cli_run_in (&(CliSetting){ 0 }, __VA_ARGS__)

void cli_run_free (CliRun *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CliRun, cli_run_free)

/* The path of a file in tests/cli. The string lives as long as the program. */
const char *cli_fixture (const char *name);

/* These assert that the run succeeded and printed JSON. */
JsonObject *cli_run_get_json (CliRun *self);
JsonArray *cli_run_get_rows (CliRun *self, const char *table);
/* The table's columns (joined by spaces) in the form of test_table_to_text (). */
char *cli_run_table_to_text (CliRun *self, const char *table, const char *columns);

#define assert_done(run)                                                                           \
  G_STMT_START                                                                                     \
  {                                                                                                \
    if ((run)->status != 0)                                                                        \
      g_error ("%s: exit status %d: %s", G_STRLOC, (run)->status, (run)->err);                     \
  }                                                                                                \
  G_STMT_END

#define assert_refused(run, part_of_message)                                                       \
  G_STMT_START                                                                                     \
  {                                                                                                \
    assert_contains ((run)->err, (part_of_message));                                               \
    g_assert_cmpint ((run)->status, ==, 2);                                                        \
    g_assert_cmpstr ((run)->out, ==, "");                                                          \
  }                                                                                                \
  G_STMT_END

#define assert_json_table(run, table, columns, expected)                                           \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *actual_table = cli_run_table_to_text ((run), (table), (columns));             \
    g_assert_cmpstr (actual_table, ==, (expected));                                                \
  }                                                                                                \
  G_STMT_END
