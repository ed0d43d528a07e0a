#include "widgets/fixture.h"

#define WIND_DOWN_LIMIT G_TIME_SPAN_MINUTE

static gboolean has_display;

typedef struct
{
  AnemoPresentation presentation;
  FixtureTest test;
} Case;

void
fixture_init (int *argc, char ***argv)
{
  g_test_init (argc, argv, NULL);
  has_display = gtk_init_check ();
  if (!has_display)
    return;

  g_autoptr (GtkCssProvider) style = gtk_css_provider_new ();
  g_autofree char *path =
      g_build_filename (g_getenv ("ANEMO_SOURCE_ROOT"), "ui", "widgets.css", NULL);

  adw_init ();
  gtk_css_provider_load_from_path (style, path);
  gtk_style_context_add_provider_for_display (gdk_display_get_default (),
                                              GTK_STYLE_PROVIDER (style),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

static const char *
or_dash (const char *text)
{
  return text != NULL ? text : "-";
}

static void
note_key (GString *keys, const char *view, const AnemoKey *key)
{
  g_string_append_printf (keys, "%s/%s/%s;", or_dash (view), or_dash (key->graph),
                          or_dash (key->task));
}

static void
free_weak_ref (gpointer ref)
{
  g_weak_ref_clear (ref);
  g_free (ref);
}

static gboolean
is_alive (GWeakRef *ref)
{
  g_autoptr (GObject) object = g_weak_ref_get (ref);

  return object != NULL;
}

/* Every worker holds its table, so once those are gone no thread of ours is left to allocate while
 * LeakSanitizer looks. A table that stays is a leak, even where the sanitizer could reach it. */
static void
wind_down (Fixture *fixture)
{
  gint64 deadline = g_get_monotonic_time () + WIND_DOWN_LIMIT;

  gdk_clipboard_set_content (gdk_display_get_clipboard (gdk_display_get_default ()), NULL);
  for (guint i = 0; i < fixture->tables->len; i++)
    while (is_alive (fixture->tables->pdata[i]))
      {
        g_assert_cmpint (g_get_monotonic_time (), <, deadline);
        if (!g_main_context_iteration (NULL, FALSE))
          g_usleep (G_TIME_SPAN_MILLISECOND);
      }
  gdk_display_sync (gdk_display_get_default ());
  while (g_main_context_iteration (NULL, FALSE))
    continue;
}

static void
run_case (gconstpointer data)
{
  const Case *test_case = data;

  if (!has_display)
    {
      g_test_skip ("There is no display");
      return;
    }

  g_autoptr (GString) keys = g_string_new (NULL);
  g_autoptr (GPtrArray) tables = g_ptr_array_new_with_free_func (free_weak_ref);
  GtkWidget *view = anemo_result_view_new (test_case->presentation);
  GtkWidget *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", view, NULL);
  GtkWidget *toasts = g_object_new (ADW_TYPE_TOAST_OVERLAY, "child", scroller, NULL);
  Fixture fixture = { g_object_new (GTK_TYPE_WINDOW, "child", toasts, "default-width", 1200,
                                    "default-height", 700, NULL),
                      view, tables, keys };

  g_signal_connect_swapped (view, "key-activated", G_CALLBACK (note_key), keys);
  gtk_window_present (GTK_WINDOW (fixture.window));
  test_case->test (&fixture);

  g_object_add_weak_pointer (G_OBJECT (view), (gpointer *)&fixture.view);
  gtk_window_destroy (GTK_WINDOW (fixture.window));
  wait_until (fixture.view == NULL);
  wind_down (&fixture);
}

void
fixture_add (const char *path, AnemoPresentation presentation, FixtureTest test)
{
  /* GLib frees the data only of the cases that it runs, so it is kept until the end instead. */
  static GSList *cases;

  cases = g_slist_prepend (cases, g_memdup2 (&(Case){ presentation, test }, sizeof (Case)));
  g_test_add_data_func (path, cases->data, run_case);
}

static void
raise_flag (gpointer flag)
{
  *(gboolean *)flag = TRUE;
}

void
fixture_settle (Fixture *fixture)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (fixture->window);
  gboolean painted = FALSE;

  while (g_main_context_iteration (NULL, FALSE))
    continue;
  gulong handler =
      g_signal_connect_swapped (clock, "after-paint", G_CALLBACK (raise_flag), &painted);
  gtk_widget_queue_draw (fixture->window);
  wait_until (painted);
  g_signal_handler_disconnect (clock, handler);
}

void
fixture_show (Fixture *fixture, AnemoResult *result)
{
  for (guint i = 0; i < anemo_result_get_n_tables (result); i++)
    {
      GWeakRef *ref = g_new (GWeakRef, 1);

      g_weak_ref_init (ref, anemo_result_get_table (result, i));
      g_ptr_array_add (fixture->tables, ref);
    }
  anemo_result_view_set_result (ANEMO_RESULT_VIEW (fixture->view), result, NULL);
  g_object_unref (result);
  fixture_settle (fixture);
}

void
fixture_set_width (Fixture *fixture, int width)
{
  gtk_widget_set_margin_end (fixture->view,
                             gtk_widget_get_width (gtk_widget_get_parent (fixture->view)) - width);
  fixture_settle (fixture);
  g_assert_cmpint (gtk_widget_get_width (fixture->view), ==, width);
}

static void
collect (GtkWidget *widget, GType type, GPtrArray *found)
{
  if (!gtk_widget_get_visible (widget))
    return;
  if (G_TYPE_CHECK_INSTANCE_TYPE (widget, type))
    g_ptr_array_add (found, widget);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    collect (child, type, found);
}

GPtrArray *
find_all (GtkWidget *root, GType type)
{
  GPtrArray *found = g_ptr_array_new ();

  collect (root, type, found);
  return found;
}

gpointer
find_first (GtkWidget *root, GType type)
{
  g_autoptr (GPtrArray) found = find_all (root, type);

  return found->len > 0 ? found->pdata[0] : NULL;
}

char *
read_labels (GtkWidget *root)
{
  g_autoptr (GPtrArray) labels = find_all (root, GTK_TYPE_LABEL);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < labels->len; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? "|" : "", gtk_label_get_text (labels->pdata[i]));
  return g_string_free (text, FALSE);
}

gpointer
find_controller (gpointer widget, GType type)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (G_OBJECT_TYPE (controller) == type
          && !(GTK_IS_GESTURE_SINGLE (controller)
               && gtk_gesture_single_get_button (GTK_GESTURE_SINGLE (controller))
                      == GDK_BUTTON_SECONDARY))
        return controller;
    }
  g_assert_not_reached ();
}

AnemoResult *
tasks_result_new (guint n_rows)
{
  static const AnemoColumn columns[] = {
    { "graph", "Graph", ANEMO_QUANTITY_TEXT },
    { "task", "Task", ANEMO_QUANTITY_TEXT },
    { "kernel_ns", "Time", ANEMO_QUANTITY_TIME },
    { "share", "Share", ANEMO_QUANTITY_SHARE },
    { "id", "Id", ANEMO_QUANTITY_INDEX, .for_scripts = TRUE },
  };
  AnemoResult *result = anemo_result_new ("tasks", "Tasks");
  AnemoTable *table =
      anemo_result_add_table (result, "tasks", "All tasks", columns, G_N_ELEMENTS (columns));

  anemo_result_set_sentence (result, "gemm<float, 128>(A&) is slow.");
  for (guint n = 1; n <= n_rows; n++)
    {
      g_autofree char *task = g_strdup_printf ("t%u", n);
      AnemoKey key = { n % 2 == 1 ? "a" : "b", task, .color = ANEMO_COLOR_OF_GRAPH (n % 2) };

      anemo_table_add_row (
          table, &key, anemo_text (key.graph), anemo_text (task), anemo_time ((gint64)n * 1000000),
          anemo_share (n, n_rows * (n_rows + 1) / 2.0), anemo_integer (ANEMO_QUANTITY_INDEX, n));
    }
  return result;
}

AnemoResult *
with_chart (AnemoResult *result, AnemoChartKind kind)
{
  AnemoChartSpec chart = { kind,       "times",        "Times", anemo_result_get_table (result, 0),
                           { "task" }, { "kernel_ns" } };

  if (kind == ANEMO_CHART_SUNBURST)
    {
      chart.labels[0] = "graph";
      chart.labels[1] = "task";
    }
  anemo_result_add_chart (result, &chart);
  return result;
}
