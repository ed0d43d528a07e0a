#include "fuzz/fuzz.h"

#include "model/error.h"
#include "readers/loader.h"
#include "support/device-figures.h"
#include "support/trace-listing.h"

AnemoProfile *
fuzz_load (const uint8_t *data, size_t size)
{
  /* Small enough that a bomb does not slow the fuzzer down. */
  AnemoLoadOptions options = { .tuning.n_threads = 1, .max_unpacked_size = 200000 };
  g_autoptr (GBytes) bytes = g_bytes_new_static (data, size);
  g_autoptr (GError) error = NULL;

  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);

  AnemoProfile *profile = anemo_load_bytes ("input", bytes, &options, &error);
  if (profile == NULL)
    {
      g_assert_cmpuint (error->domain, ==, ANEMO_ERROR);
      g_assert_true (g_utf8_validate (error->message, -1, NULL));
      return NULL;
    }

  const AnemoCatalog *catalog = anemo_profile_get_catalog (profile);
  g_assert_no_error (error);
  for (guint32 graph = 0; graph < catalog->n_graphs; graph++)
    g_assert_true (g_utf8_validate (catalog->graphs[graph].name, -1, NULL));
  for (guint32 task = 0; task < catalog->n_tasks; task++)
    g_assert_true (g_utf8_validate (catalog->tasks[task].name, -1, NULL));
  return profile;
}

void
fuzz_json_trace (const uint8_t *data, size_t size)
{
  g_autoptr (AnemoProfile) whole = fuzz_load (data, size);

  if (whole == NULL || anemo_profile_get_trace (whole) == NULL
      || anemo_profile_get_trace (whole)->n_activities == 0)
    return;

  AnemoLoadOptions options = { .tuning = { .n_threads = 1, .block_size = 16 } };
  g_autoptr (GBytes) bytes = g_bytes_new_static (data, size);
  g_autoptr (AnemoProfile) narrow = anemo_load_bytes ("input", bytes, &options, NULL);
  g_autoptr (AnemoProfile) again = test_convert_and_read (whole, NULL);
  g_autofree char *expected = test_describe_trace (whole);
  g_autofree char *actual = test_describe_trace (narrow);

  g_assert_true (g_utf8_validate (expected, -1, NULL));
  g_assert_cmpstr (actual, ==, expected);
  test_assert_same_trace (again, whole);
}
