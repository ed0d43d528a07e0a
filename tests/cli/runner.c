#include "cli/runner.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <glib/gstdio.h>
#include <pty.h>
#include <unistd.h>

/* Returns the end to read from. */
static int
attach_terminal (GSubprocessLauncher *launcher, guint width)
{
  struct termios unaltered = { 0 };
  struct winsize size = { .ws_row = 24, .ws_col = (unsigned short)width };
  int ours;
  int theirs;

  g_assert_no_errno (openpty (&ours, &theirs, NULL, NULL, &size));
  g_assert_no_errno (tcgetattr (theirs, &unaltered));
  cfmakeraw (&unaltered);
  g_assert_no_errno (tcsetattr (theirs, TCSANOW, &unaltered));
  g_subprocess_launcher_take_stdout_fd (launcher, theirs);
  g_subprocess_launcher_setenv (launcher, "TERM", "xterm", TRUE);
  return ours;
}

/* Returns the end to read from, or -1 if the output cannot be read. */
static int
attach_output (GSubprocessLauncher *launcher, const CliSetting *setting)
{
  int ends[2] = { -1, -1 };

  if (setting->terminal_width > 0)
    return attach_terminal (launcher, setting->terminal_width);
  if (setting->output_path != NULL)
    ends[1] = g_open (setting->output_path, O_WRONLY | O_APPEND | O_CLOEXEC, 0);
  else
    g_assert_true (g_unix_open_pipe (ends, FD_CLOEXEC, NULL));
  g_assert_no_errno (ends[1]);
  g_subprocess_launcher_take_stdout_fd (launcher, ends[1]);
  if (!setting->reader_is_gone)
    return ends[0];
  close (ends[0]);
  return -1;
}

static char *
read_and_close (int fd)
{
  GString *text = g_string_new (NULL);
  char block[4096];

  if (fd < 0)
    return g_string_free (text, FALSE);
  /* A terminal ends in an error. */
  for (gssize length; (length = read (fd, block, sizeof block)) > 0;)
    g_string_append_len (text, block, length);
  close (fd);
  return g_string_free (text, FALSE);
}

static GSubprocess *
start (const CliSetting *setting, const char *const *arguments, const char *err_path, int *out)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_NONE);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GError) error = NULL;

  g_assert_nonnull (g_getenv ("ANEMO_CLI"));
  g_strv_builder_add (builder, g_getenv ("ANEMO_CLI"));
  g_strv_builder_addv (builder, (const char **)arguments);
  g_auto (GStrv) argv = g_strv_builder_end (builder);

  *out = attach_output (launcher, setting);
  g_subprocess_launcher_set_stderr_file_path (launcher, err_path);
  if (setting->folder != NULL)
    g_subprocess_launcher_set_cwd (launcher, setting->folder);
  if (setting->input_path != NULL)
    g_subprocess_launcher_set_stdin_file_path (launcher, setting->input_path);
  g_subprocess_launcher_unsetenv (launcher, "NO_COLOR");
  if (setting->variable != NULL)
    {
      g_auto (GStrv) parts = g_strsplit (setting->variable, "=", 2);
      g_subprocess_launcher_setenv (launcher, parts[0], parts[1], TRUE);
    }

  GSubprocess *process = g_subprocess_launcher_spawnv (launcher, (const char *const *)argv, &error);
  g_assert_no_error (error);
  return process;
}

CliRun *
cli_run_arguments (const CliSetting *setting, const char *const *arguments)
{
  g_autoptr (TestScratch) scratch = test_scratch_new ();
  CliRun *self = g_new0 (CliRun, 1);
  int out;
  g_autoptr (GSubprocess) process =
      start (setting, arguments, test_scratch_path (scratch, "err"), &out);

  self->out = read_and_close (out);
  g_assert_true (g_subprocess_wait (process, NULL, NULL));
  self->err = test_scratch_read (scratch, "err");
  if (!g_subprocess_get_if_exited (process))
    g_error ("anemo-cli was killed: %s", self->err);
  self->status = g_subprocess_get_exit_status (process);
  return self;
}

void
cli_run_free (CliRun *self)
{
  g_clear_pointer (&self->json, json_node_unref);
  g_free (self->out);
  g_free (self->err);
  g_free (self);
}

const char *
cli_fixture (const char *name)
{
  g_autofree char *path =
      g_build_filename (g_getenv ("ANEMO_SOURCE_ROOT"), "tests/cli", name, NULL);

  return g_intern_string (path);
}

JsonObject *
cli_run_get_json (CliRun *self)
{
  g_autoptr (GError) error = NULL;

  assert_done (self);
  if (self->json == NULL)
    self->json = json_from_string (self->out, &error);
  g_assert_no_error (error);
  return json_node_get_object (self->json);
}

JsonArray *
cli_run_get_rows (CliRun *self, const char *table)
{
  JsonObject *tables = json_object_get_object_member (cli_run_get_json (self), "tables");

  g_assert_true (json_object_has_member (tables, table));
  return json_object_get_array_member (tables, table);
}

static AnemoValue
value_of (JsonNode *node)
{
  g_assert_nonnull (node);
  if (json_node_is_null (node))
    return anemo_missing (NULL);
  if (json_node_get_value_type (node) == G_TYPE_STRING)
    return anemo_text (json_node_get_string (node));
  if (json_node_get_value_type (node) == G_TYPE_INT64)
    return anemo_count (json_node_get_int (node));
  return anemo_real (ANEMO_QUANTITY_NUMBER, json_node_get_double (node));
}

char *
cli_run_table_to_text (CliRun *self, const char *table, const char *columns)
{
  JsonArray *rows = cli_run_get_rows (self, table);
  g_auto (GStrv) names = g_strsplit (columns, " ", -1);
  guint n_columns = g_strv_length (names);
  g_autofree AnemoColumn *header = g_new0 (AnemoColumn, n_columns);
  g_autofree AnemoValue *values = g_new (AnemoValue, n_columns);

  for (guint i = 0; i < n_columns; i++)
    header[i].name = names[i];

  g_autoptr (AnemoTable) copy = anemo_table_new (table, table, header, n_columns);
  for (guint row = 0; row < json_array_get_length (rows); row++)
    {
      for (guint i = 0; i < n_columns; i++)
        values[i] =
            value_of (json_object_get_member (json_array_get_object_element (rows, row), names[i]));
      anemo_table_add_values (copy, NULL, values, n_columns);
    }
  return test_table_to_text (copy, columns);
}
