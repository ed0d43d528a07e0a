/* No text may crash the reader of rocprofv3's trace CSV, or give figures that cannot be. */
#include "fuzz/fuzz.h"

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (AnemoProfile) profile = fuzz_load (data, size);

  if (profile != NULL)
    fuzz_check_trace (profile);
  return 0;
}
