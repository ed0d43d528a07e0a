/* Unions of spans, against a count of every nanosecond. */
#include "stats/spans.h"

#define LENGTH 200

static GArray *
draw_spans (GRand *random, gboolean *covered)
{
  GArray *spans = anemo_spans_new ();

  for (int n = g_rand_int_range (random, 0, 12); n > 0; n--)
    {
      int start = g_rand_int_range (random, 0, LENGTH - 30);
      int end = start + g_rand_int_range (random, 0, 30);

      anemo_spans_append (spans, &(AnemoSpan){ start, end });
      for (int time = start; time < end; time++)
        covered[time] = TRUE;
    }
  anemo_spans_unite (spans);
  return spans;
}

static void
test_random (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int round = 0; round < 500; round++)
    {
      gboolean in_first[LENGTH] = { 0 }, in_second[LENGTH] = { 0 };
      g_autoptr (GArray) first = draw_spans (random, in_first);
      g_autoptr (GArray) second = draw_spans (random, in_second);
      g_autoptr (GArray) alone = anemo_spans_new ();
      int own = 0, both = 0, either = 0;

      for (int time = 0; time < LENGTH; time++)
        {
          own += in_first[time];
          both += in_first[time] && in_second[time];
          either += in_first[time] || in_second[time];
        }
      g_assert_cmpint (anemo_spans_measure (first), ==, own);
      for (guint i = 0; i < first->len; i++)
        anemo_spans_append_uncovered (alone, g_array_index (first, AnemoSpan, i), second, 0);
      g_assert_cmpint (anemo_spans_measure (alone), ==, own - both);
      g_array_append_vals (first, second->data, second->len);
      anemo_spans_unite (first);
      g_assert_cmpint (anemo_spans_measure (first), ==, either);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/spans/random", test_random);
  return g_test_run ();
}
