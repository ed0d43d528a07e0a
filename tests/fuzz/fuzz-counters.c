/* No file of counters may crash its reader or the views, or give a figure that is not finite. */
#include "engine/engine.h"
#include "fuzz/fuzz.h"

#include <math.h>

static void
check_view (AnemoProfile *profile, const char *view)
{
  g_autoptr (AnemoResult) result =
      anemo_analyse (anemo_registry_find (view), &(AnemoRequest){ profile }, NULL);

  g_assert_true (g_utf8_validate (anemo_result_get_sentence (result), -1, NULL));
  for (guint i = 0; i < anemo_result_get_n_tables (result); i++)
    {
      AnemoTable *table = anemo_result_get_table (result, i);

      for (guint row = 0; row < anemo_table_get_n_rows (table); row++)
        for (guint column = 0; column < anemo_table_get_n_columns (table); column++)
          {
            AnemoValue value = anemo_table_get_shown (table, row, column);

            g_assert_true (value.kind != ANEMO_VALUE_REAL || isfinite (value.real));
            g_assert_true (value.kind != ANEMO_VALUE_TEXT
                           || g_utf8_validate (value.text, -1, NULL));
          }
    }
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (AnemoProfile) profile = fuzz_load (data, size);

  if (profile != NULL && anemo_profile_get_counter_runs (profile)->len > 0)
    {
      check_view (profile, "counters");
      check_view (profile, "overview");
    }
  return 0;
}
