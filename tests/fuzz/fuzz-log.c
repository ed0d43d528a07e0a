/* No text may crash the log reader, or read differently on its fast and slow paths. */
#include "fuzz/fuzz.h"
#include "support/log-outcome.h"

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  const AnemoReadTuning tunings[] = {
    { .n_threads = 1 }, { .n_threads = 1, .block_size = size / 2 + 1, .portable = TRUE }
  };
  g_autoptr (GString) text = g_string_new ("A log, whatever follows\n");

  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);

  /* The fast path reads only what it has seen before. */
  for (guint i = 0; i < 3; i++)
    g_string_append_len (text, (const char *)data, (gssize)size);

  g_autofree char *expected = test_describe_outcome (text->str, text->len, TEST_SLOW_TUNING);
  g_assert_true (g_utf8_validate (expected, -1, NULL));
  for (guint i = 0; i < G_N_ELEMENTS (tunings); i++)
    {
      g_autofree char *actual = test_describe_outcome (text->str, text->len, &tunings[i]);

      g_assert_cmpstr (actual, ==, expected);
    }
  return 0;
}
