#include "stats/growth.h"

#include <gsl/gsl_randist.h>
#include <math.h>

#define N_SIZES 6
#define N_TRIALS 100

/* Synthetic laws with a fixed cost and 5% of noise, predicted at twice the largest size. */
static void
test_noisy_laws (void)
{
  static const double exponents[] = { 0, 1, 2, 3 };
  gsl_rng *random = gsl_rng_alloc (gsl_rng_mt19937);

  for (guint e = 0; e < G_N_ELEMENTS (exponents); e++)
    {
      guint n_right = 0;
      guint n_covered = 0;

      for (guint trial = 0; trial < N_TRIALS; trial++)
        {
          double sizes[N_SIZES + 1];
          double values[N_SIZES + 1];

          for (guint i = 0; i <= N_SIZES; i++)
            {
              sizes[i] = 64 << i;
              values[i] = 1000 * (1 + pow (sizes[i] / 64, exponents[e]))
                          * exp (gsl_ran_gaussian (random, 0.05));
            }

          AnemoGrowth growth = anemo_growth_fit (sizes, values, N_SIZES, NULL);
          AnemoForecast next = anemo_growth_predict (&growth, sizes[N_SIZES]);
          n_right += anemo_order_compare (growth.curve.order, (AnemoOrder){ exponents[e] }) == 0;
          n_covered += next.low <= values[N_SIZES] && values[N_SIZES] <= next.high;
        }
      g_test_message ("n^%g: %u right, %u covered", exponents[e], n_right, n_covered);
      g_assert_cmpuint (n_right, >=, 75);
      g_assert_cmpuint (n_covered, >=, 90);
    }
  gsl_rng_free (random);
}

static void
test_known_order_and_zeros (void)
{
  const double sizes[] = { 1, 2, 3, 4 };
  const double steeper[] = { 1, 4.757, 11.845, 22.627 }; /* n^2.25 */
  const double zeros[] = { 0, 0, 0, 0 };
  AnemoGrowth held = anemo_growth_fit (sizes, steeper, 4, &(AnemoOrder){ 2 });
  AnemoGrowth nothing = anemo_growth_fit (sizes, zeros, 4, NULL);

  g_assert_cmpfloat (held.curve.order.exponent, ==, 2);
  g_assert_cmpfloat (anemo_growth_predict (&nothing, 100).high, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/growth/noisy-laws", test_noisy_laws);
  g_test_add_func ("/growth/known-order-and-zeros", test_known_order_and_zeros);
  return g_test_run ();
}
