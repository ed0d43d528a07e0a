#include "fixtures.h"

#include "writers/writers.h"

#include <string.h>

static gboolean
write_chart (GOutputStream *stream, AnemoImageFormat format, GError **error)
{
  g_autoptr (AnemoTable) table = new_table ();
  AnemoChartSpec spec = spec_of (ANEMO_CHART_BARS, table);

  add_row (table, "<script>&", 100, 0);
  return anemo_write_chart (stream, &spec, &(AnemoChartStyle){ .dark = TRUE }, 500, format, NULL,
                            error);
}

static GBytes *
write_to_bytes (AnemoImageFormat format)
{
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();

  g_assert_true (write_chart (stream, format, NULL));
  g_assert_true (g_output_stream_close (stream, NULL, NULL));
  return g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (stream));
}

static cairo_status_t
read_bytes (void *stream, unsigned char *bytes, unsigned int length)
{
  return g_input_stream_read (stream, bytes, length, NULL, NULL) == length
             ? CAIRO_STATUS_SUCCESS
             : CAIRO_STATUS_READ_ERROR;
}

static void
test_png (void)
{
  g_autoptr (GBytes) bytes = write_to_bytes (ANEMO_IMAGE_PNG);
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_bytes (bytes);
  cairo_surface_t *image = cairo_image_surface_create_from_png_stream (read_bytes, stream);
  const guint32 *pixels = (const void *)cairo_image_surface_get_data (image);
  AnemoRgba bar = anemo_palette_get (ANEMO_COLOR_OF_GRAPH (0), TRUE);
  int n_in_bar = 0;

  g_assert_cmpint (cairo_image_surface_get_width (image), ==, 1000);
  g_assert_cmphex (pixels[0] & 0xffffff, ==, 0x363636);
  for (int i = 0; i < 1000 * cairo_image_surface_get_height (image); i++)
    n_in_bar += (pixels[i] & 0xff) == lround (255 * bar.blue);
  g_assert_cmpint (n_in_bar, >, 20000);
  cairo_surface_destroy (image);
}

static void
test_svg (void)
{
  static const GMarkupParser parser = { 0 };
  g_autoptr (GBytes) bytes = write_to_bytes (ANEMO_IMAGE_SVG);
  g_autofree char *text = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  g_autoptr (GMarkupParseContext) context = g_markup_parse_context_new (&parser, 0, NULL, NULL);

  g_assert_true (g_markup_parse_context_parse (context, text, -1, NULL));
  g_assert_true (g_markup_parse_context_end_parse (context, NULL));
  g_assert_nonnull (strstr (text, "viewBox=\"0 0 500 "));
  g_assert_nonnull (strstr (text, ">&lt;script&gt;&amp;</text>"));
  g_assert_nonnull (strstr (text, "<title>"));
  g_assert_null (strstr (text, "<script"));
  g_assert_null (strstr (text, "<image"));
}

static void
test_full_stream (void)
{
  for (AnemoImageFormat format = ANEMO_IMAGE_PNG; format <= ANEMO_IMAGE_SVG; format++)
    {
      char room[100];
      g_autoptr (GOutputStream) stream = g_memory_output_stream_new (room, sizeof room, NULL, NULL);
      g_autoptr (GError) error = NULL;

      g_assert_false (write_chart (stream, format, &error));
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/image/png", test_png);
  g_test_add_func ("/image/svg", test_svg);
  g_test_add_func ("/image/full-stream", test_full_stream);
  return g_test_run ();
}
