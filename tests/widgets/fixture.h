/* A window to try widgets in, and ways to find and work them. */
#pragma once

#include "app/widgets/result-view.h"
#include "support/support.h"

typedef struct
{
  GtkWidget *window;
  GtkWidget *view;   /* an AnemoResultView */
  GPtrArray *tables; /* a GWeakRef to each one shown */
  GString *keys;     /* those activated: "view/graph/task;" each, with "-" for NULL */
} Fixture;

typedef void (*FixtureTest) (Fixture *fixture);

void fixture_init (int *argc, char ***argv);
/* Without a display the test is skipped. */
void fixture_add (const char *path, AnemoPresentation presentation, FixtureTest test);

/* Shows the result, which it takes over, and waits for the window to be drawn. */
void fixture_show (Fixture *fixture, AnemoResult *result);
void fixture_set_width (Fixture *fixture, int width);
/* Waits for idle work and a frame. */
void fixture_settle (Fixture *fixture);

#define wait_until(condition)                                                                      \
  while (!(condition))                                                                             \
  g_main_context_iteration (NULL, TRUE)

/* The visible widgets of a type at or below the root, in order. */
GPtrArray *find_all (GtkWidget *root, GType type);
/* The first of them, or NULL. */
gpointer find_first (GtkWidget *root, GType type);
/* The text of every visible label, joined by "|". */
char *read_labels (GtkWidget *root);
/* The widget's own controller of that type, other than its context menu's. */
gpointer find_controller (gpointer widget, GType type);

#define assert_label(root, part)                                                                   \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *all_labels = read_labels (root);                                              \
    assert_contains (all_labels, (part));                                                          \
  }                                                                                                \
  G_STMT_END

/* A result with one table, "tasks", of graph, task, time, share and a column for scripts. Row N
 * (from 1) is task tN of graph a (odd) or b (even), and takes N milliseconds. */
AnemoResult *tasks_result_new (guint n_rows);
/* Adds a chart of its times. */
AnemoResult *with_chart (AnemoResult *result, AnemoChartKind kind);
