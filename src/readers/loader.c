#include "readers/loader.h"

#include "readers/origin.h"

#include <glib/gi18n-lib.h>

static const AnemoLoadOptions default_options;

static void
count_bytes (gsize n_bytes, gpointer data)
{
}

static gboolean
read_source (AnemoSource *source, const char *uri, AnemoBuilder *builder,
             const AnemoLoadOptions *options, GError **error)
{
  const AnemoReader *reader = &anemo_tornado_log_reader;
  gsize length;

  if (g_str_has_prefix (anemo_source_peek (source, &length), "\xef\xbb\xbf"))
    anemo_source_drop_mark (source, 3);
  anemo_builder_begin_source (
      builder, &(AnemoSourceInfo){ anemo_source_get_name (source), uri, _ (reader->title) });
  return reader->read (source, builder, &options->tuning, error);
}

AnemoProfile *
anemo_load (const char *const *locations, const AnemoLoadOptions *options, GError **error)
{
  g_autoptr (AnemoBuilder) builder = anemo_builder_new ();

  options = options != NULL ? options : &default_options;
  AnemoMeter meter = { options->cancellable, count_bytes };
  for (; *locations != NULL; locations++)
    {
      g_autoptr (GFile) file =
          g_str_equal (*locations, "-") ? NULL : g_file_new_for_commandline_arg (*locations);
      g_autofree char *uri = file != NULL ? g_file_get_uri (file) : NULL;
      g_autofree char *name = g_filename_display_name (file ? *locations : _ ("standard input"));
      g_autoptr (AnemoSource) source = anemo_source_new_for_file (name, file, &meter, error);

      if (source == NULL || !read_source (source, uri, builder, options, error))
        return NULL;
    }
  return anemo_builder_snapshot (builder);
}

AnemoProfile *
anemo_load_bytes (const char *name, GBytes *bytes, const AnemoLoadOptions *options, GError **error)
{
  g_autoptr (AnemoBuilder) builder = anemo_builder_new ();

  options = options != NULL ? options : &default_options;
  AnemoMeter meter = { options->cancellable, count_bytes };
  g_autoptr (AnemoSource) source = anemo_source_new_for_bytes (name, bytes, &meter, error);
  if (source == NULL || !read_source (source, NULL, builder, options, error))
    return NULL;
  return anemo_builder_snapshot (builder);
}
