#include "writers/printable.h"

static void
assert_takes (char *actual, const char *expected)
{
  g_assert_cmpstr (actual, ==, expected);
  g_free (actual);
}

static void
test_controls (void)
{
  assert_takes (anemo_printable ("plain \\ 图 é"), "plain \\ 图 é");
  assert_takes (anemo_printable ("a\033[2J\r\n\t\177"), "a\\x1b[2J\\x0d\\n\\t\\x7f");
  assert_takes (anemo_printable ("\302\233|\342\200\256x\342\200\254|\342\201\247y\342\201\251"),
                "\\u009b|\\u202ex\\u202c|\\u2067y\\u2069");
  assert_takes (anemo_printable ("caf\351 \233 \345\233"), "caf\\xe9 \\x9b \\xe5\\x9b");
}

static void
test_width (void)
{
  g_assert_cmpuint (anemo_display_width ("12 µs"), ==, 5);
  g_assert_cmpuint (anemo_display_width ("行列"), ==, 4);
  g_assert_cmpuint (anemo_display_width ("e\314\201"), ==, 1);
}

static void
test_ellipsize (void)
{
  assert_takes (anemo_ellipsize ("layer_12", 8), "layer_12");
  assert_takes (anemo_ellipsize ("layer_12", 7), "lay…_12");
  assert_takes (anemo_ellipsize ("layer_12", 6), "la…_12");
  assert_takes (anemo_ellipsize ("一二三四五", 8), "一…四五");
  assert_takes (anemo_ellipsize ("abcde\314\201f", 3), "a…f");
}

static void
test_wrap (void)
{
  g_auto (GStrv) lines = anemo_wrap ("a 行列 is unbreakable by it", 6);

  g_assert_cmpstrv (lines, ((const char *[]){ "a 行列", "is", "unbreakable", "by it", NULL }));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/printable/controls", test_controls);
  g_test_add_func ("/printable/width", test_width);
  g_test_add_func ("/printable/ellipsize", test_ellipsize);
  g_test_add_func ("/printable/wrap", test_wrap);
  return g_test_run ();
}
