#include "analyses/registry.h"
#include "analyses/scaling/presentation.h"
#include "model/error.h"
#include "model/units.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_SIZE 1e18
/* Beyond these a prediction gets a warning. */
#define FAR_BEYOND 8
#define POOR_FIT 0.25

/* The series of that label, or else the one that takes longest at its largest size. */
static const AnemoScalingSeries *
choose_series (const AnemoScalingModels *models, const char *wanted)
{
  const AnemoScalingSeries *chosen = NULL;

  for (guint i = 0; i < models->series->len; i++)
    {
      const AnemoScalingSeries *series = g_ptr_array_index (models->series, i);
      g_autofree char *whole = anemo_series_dup_label (series, TRUE);
      g_autofree char *brief = anemo_series_dup_label (series, FALSE);

      if (!anemo_series_is_fitted (series))
        continue;
      if (g_strcmp0 (wanted, whole) == 0 || g_strcmp0 (wanted, brief) == 0)
        return series;
      if (chosen == NULL
          || series->totals[series->n_sizes - 1] > chosen->totals[chosen->n_sizes - 1])
        chosen = series;
    }
  return chosen;
}

static void
refuse_few_sizes (const AnemoScalingModels *models, GError **error)
{
  guint most = 0;

  for (guint i = 0; i < models->series->len; i++)
    most = MAX (most, ((const AnemoScalingSeries *)g_ptr_array_index (models->series, i))->n_sizes);
  g_set_error (
      error, ANEMO_ERROR, ANEMO_ERROR_USAGE,
      _ ("Scaling needs at least four sizes of one graph on one device, and these runs give %u. "
         "Fewer points fit almost any curve."),
      most);
}

static char *
format_size (double size)
{
  return anemo_format (anemo_real (ANEMO_QUANTITY_NUMBER, size), ANEMO_TIME_UNIT_AUTO);
}

static void
describe (AnemoResult *result, const AnemoScalingSeries *series, double size)
{
  double ahead = anemo_series_look_ahead (series, size);
  const AnemoTerm *dominant = anemo_series_get_dominant (series, ahead);
  AnemoForecast total = anemo_series_predict (series, ANEMO_N_PARTS, ahead);
  g_autofree char *label = anemo_series_dup_label (series, FALSE);
  g_autofree char *order = anemo_format_order (anemo_series_get_order (series));
  g_autofree char *at = format_size (ahead);
  g_autofree char *share = anemo_format_share (anemo_growth_predict (&dominant->growth, ahead).value
                                               / MAX (total.value, 1));
  g_autofree char *grows =
      order != NULL ? g_strdup_printf (_ ("The time of “%s” grows as %s."), label, order)
                    : g_strdup_printf (_ ("The time of “%s” hardly depends on the size."), label);
  g_autofree char *dominates = g_strdup_printf (
      _ ("At n = %s the largest part would be “%s”, with %s."), at, dominant->name, share);
  g_autofree char *low = anemo_format_time (total.low);
  g_autofree char *high = anemo_format_time (total.high);
  g_autofree char *band = g_strdup_printf (_ ("%s to %s"), low, high);
  g_autofree char *time_title = g_strdup_printf (_ ("Time at n = %s"), at);
  g_autofree char *smallest = format_size (series->sizes[0]);
  g_autofree char *largest = format_size (series->sizes[series->n_sizes - 1]);
  g_autofree char *range = g_strdup_printf (_ ("%s to %s"), smallest, largest);

  anemo_result_set_sentence (result, "%s %s", grows, dominates);
  anemo_result_add_headline (
      result,
      &(AnemoHeadline){ _ ("Growth"), anemo_text (order != NULL ? order : _ ("constant")), label });
  anemo_result_add_headline (
      result, &(AnemoHeadline){ time_title, anemo_real (ANEMO_QUANTITY_TIME, total.value), band });
  anemo_result_add_headline (
      result, &(AnemoHeadline){ _ ("Sizes measured"), anemo_count (series->n_sizes), range });
}

static void
add_notes (AnemoResult *result, const AnemoScalingModels *models, double size)
{
  for (guint i = 0; i < models->series->len; i++)
    {
      const AnemoScalingSeries *series = g_ptr_array_index (models->series, i);

      if (!anemo_series_is_fitted (series))
        {
          anemo_result_add_note (
              result, "too-few-sizes",
              _ ("A graph ran at fewer than four sizes on its device, and has no model."));
          continue;
        }
      if (series->is_cold)
        anemo_result_add_note (
            result, "no-steady-state",
            _ ("A graph has no steady state at some size, so its warm-up was fitted."));
      if (size > FAR_BEYOND * series->sizes[series->n_sizes - 1])
        anemo_result_add_note (
            result, "far-beyond",
            _ ("The size is far beyond those measured. The band cannot foresee a cache or "
               "the device’s memory running out."));
      if (anemo_series_get_dominant (series, anemo_series_look_ahead (series, size))
              ->growth.curve.error
          > POOR_FIT)
        anemo_result_add_note (
            result, "poor-fit",
            _ ("The largest part of a graph fits its curve poorly. More sizes, or more "
               "runs of each, would help."));
    }
}

static gboolean
check_size (double size, GError **error)
{
  if (size > 0 && size <= MAX_SIZE)
    return TRUE;
  g_set_error (error, ANEMO_ERROR, ANEMO_ERROR_USAGE,
               _ ("A size must be above zero and at most 10^18."));
  return FALSE;
}

static gboolean
run (const AnemoRequest *request, AnemoResult *result, GError **error)
{
  double size = NAN;

  if (!anemo_request_get_number (request, "predict", &size, error)
      || !(isnan (size) || check_size (size, error)))
    return FALSE;
  for (guint i = 0; i < request->n_groups; i++)
    if (!check_size (request->groups[i].size, error))
      return FALSE;

  g_autoptr (AnemoScalingModels) models = anemo_scaling_models_new (
      request, g_strcmp0 (anemo_request_get_option (request, "phase"), "all") != 0);
  if (g_cancellable_is_cancelled (request->cancellable))
    return TRUE;

  const AnemoScalingSeries *series =
      choose_series (models, anemo_request_get_option (request, "show"));
  if (series == NULL)
    {
      refuse_few_sizes (models, error);
      return FALSE;
    }

  describe (result, series, size);
  anemo_scaling_add_tables (result, models, size);
  anemo_scaling_add_charts (result, models, series, size);
  add_notes (result, models, size);
  return TRUE;
}

/* "phase" ("all" or "steady") comes from the front ends' filters. */
static const AnemoOption options[] = {
  { "predict", N_ ("Predict"), N_ ("The size to predict time, memory and energy for"),
    ANEMO_OPTION_NUMBER },
  { "show", N_ ("Show"),
    N_ ("The graph or benchmark to describe and chart; by default the slowest"),
    ANEMO_OPTION_CHOICE },
  { NULL },
};

const AnemoAnalysis anemo_scaling_view = {
  .id = "scaling",
  .title = N_ ("Scaling"),
  .description = N_ ("How time grows with the problem’s size, and what a larger one would take"),
  .help = N_ (
      "Each task and part gets the simplest curve, a constant plus a power of n and its "
      "logarithm, that predicts each size about as well as the best curve does from the other "
      "sizes. A graph’s curve is the sum of those.\n\n"
      "Both axes are logarithmic, so a power of n is a straight line. The band is where one more "
      "run should fall, as long as nothing new sets in, such as a full cache."),
  .options = options,
  .run = run,
};
