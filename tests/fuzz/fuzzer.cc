// libFuzzer's entry points. The program runs the target that GRIDREACH_FUZZ_TARGET names.

#include <cstdint>
#include <cstdlib>

#include "fuzz/targets.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const char* const target = std::getenv("GRIDREACH_FUZZ_TARGET");
  gridreach::RunFuzzTarget(target == nullptr ? "list" : target, {data, data + size});
  return 0;
}
