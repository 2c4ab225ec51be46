#include "gridreach/version.h"

namespace gridreach {

const char* Version() { return GRIDREACH_VERSION; }

}  // namespace gridreach
