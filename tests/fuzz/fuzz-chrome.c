/* No text may crash the reader of Chrome traces. */
#include "fuzz/fuzz.h"

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  fuzz_json_trace (data, size);
  return 0;
}
