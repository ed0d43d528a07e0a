#include "cli/input.h"

#include "cli/arguments.h"
#include "cli/choose.h"
#include "cli/destination.h"
#include "cli/progress.h"

#include <glib/gi18n-lib.h>

void
cli_input_clear (CliInput *self)
{
  g_strfreev (self->locations);
  g_free (self->filter.graph);
  g_free (self->filter.task);
  g_free (self->filter.device);
  g_free (self->phase);
  g_free (self->records);
}

void
cli_input_add_flags (CliInput *self, GOptionContext *context)
{
  AnemoFilter *filter = &self->filter;
  const GOptionEntry entries[] = {
    { "graph", 0, 0, CLI_ARG_TEXT, &filter->graph, _ ("Keep only this task graph"), _ ("NAME") },
    { "task", 0, 0, CLI_ARG_TEXT, &filter->task, _ ("Keep only this task"), _ ("NAME") },
    { "device", 0, 0, CLI_ARG_TEXT, &filter->device,
      _ ("Keep only this device, by name, id or backend"), _ ("NAME") },
    { "fold", 0, 0, G_OPTION_ARG_NONE, &filter->fold,
      _ ("Merge numbered graphs into families, such as layer_*") },
    { "phase", 0, 0, CLI_ARG_TEXT, &self->phase,
      filter->steady ? _ ("steady (the default), or all to include the warm-up")
                     : _ ("all (the default), or steady to leave out the warm-up"),
      "all|steady" },
    { "records", 0, 0, CLI_ARG_TEXT, &self->records, _ ("Keep only these records, counted from 1"),
      _ ("FIRST-LAST") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->locations },
    G_OPTION_ENTRY_NULL,
  };

  g_option_context_add_main_entries (context, entries, NULL);
}

char **
cli_input_find_flag (CliInput *self, const char *name)
{
  if (g_str_equal (name, "graph"))
    return &self->filter.graph;
  if (g_str_equal (name, "task"))
    return &self->filter.task;
  return g_str_equal (name, "device") ? &self->filter.device : NULL;
}

/* GIO would otherwise load its network modules, which takes longer than reading a small log. */
static void
stay_local_without_uris (GStrv locations, const char *output)
{
  gboolean has_uri = output != NULL && anemo_location_is_uri (output);

  for (guint i = 0; locations[i] != NULL; i++)
    has_uri |= anemo_location_is_uri (locations[i]);
  if (!has_uri)
    g_setenv ("GIO_USE_VFS", "local", FALSE);
}

static gboolean
check_output (GStrv locations, const char *output, GError **error)
{
  g_autoptr (GFile) destination = cli_file_for_argument (output, "/dev/stdout");

  /* GIO would drop the slash and make a file of the folder's name. */
  if (output != NULL && (*output == '\0' || g_str_has_suffix (output, "/")))
    {
      g_set_error (error, ANEMO_ERROR, ANEMO_ERROR_USAGE, _ ("The output “%s” names no file."),
                   output);
      return FALSE;
    }
  for (guint i = 0; locations[i] != NULL; i++)
    {
      g_autoptr (GFile) source = cli_file_for_argument (locations[i], "/dev/stdin");

      if (!anemo_output_check_input (destination, source, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
parse_phase (const char *name, AnemoFilter *filter, GError **error)
{
  static const char *const names[] = { "all", "steady", NULL };

  if (name == NULL)
    return TRUE;
  filter->steady = g_str_equal (name, "steady");
  return cli_choose (name, names, error, _ ("There is no phase “%s”."), name) >= 0;
}

/* No text leaves that end of the range open. */
static gboolean
parse_record (const char *text, guint32 *record)
{
  guint64 number = 0;

  if (*text != '\0' && !g_ascii_string_to_unsigned (text, 10, 1, G_MAXUINT32, &number, NULL))
    return FALSE;
  *record = (guint32)number;
  return TRUE;
}

static gboolean
parse_records (const char *range, AnemoFilter *filter, GError **error)
{
  if (range == NULL)
    return TRUE;

  g_auto (GStrv) ends = g_strsplit (range, "-", 2);
  if (ends[0] != NULL && parse_record (ends[0], &filter->first_record)
      && parse_record (ends[ends[1] != NULL], &filter->last_record)
      && (filter->last_record > 0 ? filter->first_record <= filter->last_record
                                  : filter->first_record > 0))
    return TRUE;

  g_autofree char *text = cli_argument_to_utf8 (range);
  g_set_error (error, ANEMO_ERROR, ANEMO_ERROR_USAGE,
               _ ("“%s” is not a range of records. Write it as 100-250, 100- or -250, counting "
                  "from 1."),
               text);
  return FALSE;
}

gboolean
cli_input_check (CliInput *self, const char *output, GError **error)
{
  if (self->locations == NULL)
    {
      g_set_error (error, ANEMO_ERROR, ANEMO_ERROR_USAGE,
                   _ ("Name a file to read, or “-” for standard input. See “%s --help”."),
                   g_get_prgname ());
      return FALSE;
    }
  stay_local_without_uris (self->locations, output);
  cli_argument_convert (&self->filter.graph);
  cli_argument_convert (&self->filter.task);
  cli_argument_convert (&self->filter.device);
  return parse_phase (self->phase, &self->filter, error)
         && parse_records (self->records, &self->filter, error)
         && check_output (self->locations, output, error);
}

AnemoProfile *
cli_input_load (CliInput *self, const char *output, GError **error)
{
  AnemoLoadOptions options = { .tally = self->tally };
  CliProgress progress;

  if (!cli_input_check (self, output, error))
    return NULL;

  cli_progress_start (&progress, &options);
  g_autoptr (AnemoProfile) profile =
      anemo_load ((const char *const *)self->locations, &options, error);
  cli_progress_finish (&progress);
  return profile != NULL ? anemo_filter_apply (&self->filter, profile, error) : NULL;
}
