#include "analyses/scaling/presentation.h"
#include "analyses/task-list.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define LOOK_AHEAD 4
#define CROSSING_STEPS 400

gboolean
anemo_series_do_same_work (const AnemoScalingSeries *a, const AnemoScalingSeries *b)
{
  return g_strcmp0 (a->benchmark, b->benchmark) == 0 && g_str_equal (a->key.graph, b->key.graph);
}

double
anemo_series_look_ahead (const AnemoScalingSeries *self, double size)
{
  return isnan (size) ? LOOK_AHEAD * self->sizes[self->n_sizes - 1] : size;
}

static gboolean
has_benchmarks (const AnemoScalingModels *models)
{
  return ((const AnemoScalingSeries *)g_ptr_array_index (models->series, 0))->benchmark != NULL;
}

/* clang-format off */
#define SERIES_COLUMNS(models)                                                                     \
  { "benchmark", _ ("Benchmark"), .for_scripts = !has_benchmarks (models) }, { "graph", _ ("Graph") }
/* clang-format on */
#define SERIES_VALUES(series) anemo_text ((series)->benchmark), anemo_text ((series)->key.graph)

static AnemoTable *
add_model_table (AnemoResult *result, const AnemoScalingModels *models, const char *name,
                 const char *title, AnemoColumn subject, double size)
{
  const AnemoColumn columns[] = {
    SERIES_COLUMNS (models),
    subject,
    { "formula", _ ("Time of one execution") },
    { "exponent", _ ("Exponent"), ANEMO_QUANTITY_NUMBER, .for_scripts = TRUE },
    { "log_exponent", _ ("Exponent of the logarithm"), ANEMO_QUANTITY_COUNT, .for_scripts = TRUE },
    { "error", _ ("Error"), ANEMO_QUANTITY_SHARE,
      _ ("How far it misses each size when that is left out of the fit; for a whole graph, how far it "
         "misses the totals.") },
    { "predicted_ns", _ ("Predicted"), ANEMO_QUANTITY_TIME, .for_scripts = isnan (size) },
    { "low_ns", _ ("From"), ANEMO_QUANTITY_TIME, .for_scripts = isnan (size) },
    { "high_ns", _ ("To"), ANEMO_QUANTITY_TIME, .for_scripts = isnan (size) },
    { "device", _ ("Device") },
  };

  return anemo_result_add_table (result, name, title, columns, G_N_ELEMENTS (columns));
}

typedef struct
{
  AnemoValue subject;
  const AnemoTerm *terms;
  guint n_terms;
  AnemoOrder order;
  double error;
} Model;

static void
add_model (AnemoTable *table, const AnemoScalingSeries *series, const Model *model, double size)
{
  g_autofree char *formula =
      anemo_format_formula (model->terms, model->n_terms, ANEMO_QUANTITY_TIME);
  AnemoForecast forecast = { isnan (size) ? NAN : 0 };

  for (guint i = 0; i < model->n_terms; i++)
    forecast = anemo_forecast_add (forecast, anemo_growth_predict (&model->terms[i].growth, size));
  anemo_table_add_row (
      table, &series->key, SERIES_VALUES (series), model->subject, anemo_text (formula),
      anemo_real (ANEMO_QUANTITY_NUMBER, model->order.exponent),
      anemo_count (model->order.log_exponent), anemo_real (ANEMO_QUANTITY_SHARE, model->error),
      anemo_real (ANEMO_QUANTITY_TIME, forecast.value),
      anemo_real (ANEMO_QUANTITY_TIME, forecast.low),
      anemo_real (ANEMO_QUANTITY_TIME, forecast.high), anemo_logged_text (series->device));
}

static double
error_of_total (const AnemoScalingSeries *series)
{
  double sum = 0;

  for (guint i = 0; i < series->n_sizes; i++)
    {
      double fitted = anemo_series_predict (series, ANEMO_N_PARTS, series->sizes[i]).value;
      sum += 2 * fabs (fitted - series->totals[i]) / MAX (fitted + series->totals[i], 1);
    }
  return sum / series->n_sizes;
}

static void
add_models (AnemoTable *models, AnemoTable *parts, const AnemoScalingSeries *series, double size)
{
  const AnemoTerm *terms = &g_array_index (series->terms, AnemoTerm, 0);

  add_model (models, series,
             &(Model){ anemo_missing (_ ("The whole graph: the sum of its tasks and parts.")),
                       terms, series->terms->len, anemo_series_get_order (series),
                       error_of_total (series) },
             size);
  for (guint i = 0; i < series->terms->len; i++)
    add_model (terms[i].is_task ? models : parts, series,
               &(Model){ anemo_text (terms[i].is_task ? terms[i].name
                                                      : anemo_part_get_name (terms[i].part)),
                         &terms[i], 1, terms[i].growth.curve.order, terms[i].growth.curve.error },
               size);
}

static void
add_prediction (AnemoTable *table, const AnemoScalingSeries *series, const char *name,
                const char *title, AnemoQuantity quantity, AnemoForecast forecast)
{
  anemo_table_add_row (table, &series->key, SERIES_VALUES (series), anemo_text (name),
                       anemo_text (title), anemo_real (quantity, forecast.value),
                       anemo_real (quantity, forecast.low), anemo_real (quantity, forecast.high),
                       anemo_logged_text (series->device));
}

static void
add_predictions (AnemoTable *table, const AnemoScalingSeries *series, double size)
{
  AnemoForecast kernel = anemo_series_predict (series, ANEMO_PART_KERNEL, size);

  add_prediction (table, series, "time_ns", _ ("Time"), ANEMO_QUANTITY_TIME,
                  anemo_series_predict (series, ANEMO_N_PARTS, size));
  if (series->memory.values != NULL)
    add_prediction (table, series,
                    series->memory_is_copied ? "copy_in_bytes" : "peak_allocation_bytes",
                    series->memory_is_copied ? _ ("Copied in") : _ ("Peak allocation"),
                    ANEMO_QUANTITY_BYTES, anemo_growth_predict (&series->memory.growth, size));
  if (series->watts.value > 0)
    add_prediction (table, series, "energy_j", _ ("Estimated energy"), ANEMO_QUANTITY_ENERGY,
                    (AnemoForecast){ 1e-9 * kernel.value * series->watts.value,
                                     1e-9 * kernel.low * series->watts.low,
                                     1e-9 * kernel.high * series->watts.high });
}

static double
lead_of (const AnemoScalingSeries *a, const AnemoScalingSeries *b, double size)
{
  return anemo_series_predict (b, ANEMO_N_PARTS, size).value
         - anemo_series_predict (a, ANEMO_N_PARTS, size).value;
}

static gboolean
is_clear (const AnemoScalingSeries *faster, const AnemoScalingSeries *slower, double size)
{
  return anemo_series_predict (faster, ANEMO_N_PARTS, size).high
         < anemo_series_predict (slower, ANEMO_N_PARTS, size).low;
}

/* The last size at which the two curves cross, if they do. */
static void
add_crossing (AnemoTable *table, const AnemoScalingSeries *a, const AnemoScalingSeries *b,
              double size)
{
  double from = MAX (a->sizes[0], b->sizes[0]);
  double to = fmax (anemo_series_look_ahead (a, NAN), size);
  double ratio = pow (to / from, 1.0 / CROSSING_STEPS);
  gboolean a_ends_ahead = lead_of (a, b, to) > 0;
  const AnemoScalingSeries *faster = a_ends_ahead ? a : b;
  const AnemoScalingSeries *slower = a_ends_ahead ? b : a;

  for (int step = CROSSING_STEPS - 1; step >= 0 && to > from; step--)
    if (lead_of (faster, slower, from * pow (ratio, step)) < 0)
      {
        anemo_table_add_row (table, &faster->key, SERIES_VALUES (faster),
                             anemo_logged_text (faster->device), anemo_logged_text (slower->device),
                             anemo_real (ANEMO_QUANTITY_NUMBER, from * pow (ratio, step + 0.5)),
                             anemo_text (is_clear (faster, slower, to) ? "clear" : "unsure"));
        return;
      }
}

static void
add_crossings (AnemoResult *result, const AnemoScalingModels *models, double size)
{
  const AnemoColumn columns[] = {
    SERIES_COLUMNS (models),
    { "device", _ ("This device") },
    { "overtaken_device", _ ("Overtakes") },
    { "size", _ ("From about the size"), ANEMO_QUANTITY_NUMBER },
    { "verdict", _ ("Verdict"), ANEMO_QUANTITY_TEXT,
      _ ("“unsure” where their bands overlap even at large sizes.") },
  };
  AnemoTable *table =
      anemo_result_add_table (result, "crossings", _ ("Where one device overtakes another"),
                              columns, G_N_ELEMENTS (columns));
  g_autoptr (GHashTable) peers =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);

  for (guint i = 0; i < models->series->len; i++)
    {
      AnemoScalingSeries *series = g_ptr_array_index (models->series, i);
      g_autofree char *work = g_strjoin ("\x1f", series->key.graph, series->benchmark, NULL);

      if (!anemo_series_is_fitted (series))
        continue;
      if (!g_hash_table_contains (peers, work))
        g_hash_table_insert (peers, g_strdup (work), g_ptr_array_new ());

      GPtrArray *earlier = g_hash_table_lookup (peers, work);
      for (guint j = 0; j < earlier->len; j++)
        add_crossing (table, g_ptr_array_index (earlier, j), series, size);
      g_ptr_array_add (earlier, series);
    }
}

static void
add_points (AnemoResult *result, const AnemoScalingModels *models)
{
  const AnemoColumn columns[] = {
    SERIES_COLUMNS (models),
    { "size", _ ("Size"), ANEMO_QUANTITY_NUMBER },
    { "total_ns", _ ("Measured"), ANEMO_QUANTITY_TIME },
    { "fitted_ns", _ ("Fitted"), ANEMO_QUANTITY_TIME },
    { "device", _ ("Device") },
  };
  AnemoTable *table =
      anemo_result_add_table (result, "points", _ ("Sizes"), columns, G_N_ELEMENTS (columns));

  anemo_table_set_appendix (table);
  for (guint s = 0; s < models->series->len; s++)
    {
      const AnemoScalingSeries *series = g_ptr_array_index (models->series, s);

      for (guint i = 0; i < series->n_sizes && anemo_series_is_fitted (series); i++)
        anemo_table_add_row (
            table, &series->key, SERIES_VALUES (series),
            anemo_real (ANEMO_QUANTITY_NUMBER, series->sizes[i]),
            anemo_real (ANEMO_QUANTITY_TIME, series->totals[i]),
            anemo_real (ANEMO_QUANTITY_TIME,
                        anemo_series_predict (series, ANEMO_N_PARTS, series->sizes[i]).value),
            anemo_logged_text (series->device));
    }
}

void
anemo_scaling_add_tables (AnemoResult *result, const AnemoScalingModels *models, double size)
{
  const AnemoColumn columns[] = {
    SERIES_COLUMNS (models),
    { "figure", _ ("Figure"), .for_scripts = TRUE },
    { "what", _ ("Per execution") },
    { "predicted", _ ("Predicted"), ANEMO_QUANTITY_MIXED },
    { "low", _ ("From"), ANEMO_QUANTITY_MIXED },
    { "high", _ ("To"), ANEMO_QUANTITY_MIXED },
    { "device", _ ("Device") },
  };
  AnemoTable *graphs = add_model_table (result, models, "models", _ ("Graphs and tasks"),
                                        (AnemoColumn){ "task", _ ("Task") }, size);
  AnemoTable *parts = add_model_table (result, models, "parts", _ ("Other parts"),
                                       (AnemoColumn){ "part", _ ("Part") }, size);
  AnemoTable *predictions = anemo_result_add_table (result, "predictions", _ ("Predictions"),
                                                    columns, G_N_ELEMENTS (columns));

  for (guint i = 0; i < models->series->len; i++)
    {
      const AnemoScalingSeries *series = g_ptr_array_index (models->series, i);

      if (!anemo_series_is_fitted (series))
        continue;
      add_models (graphs, parts, series, size);
      if (!isnan (size))
        add_predictions (predictions, series, size);
    }
  add_crossings (result, models, size);
  add_points (result, models);
}
