#include "support/files.h"

namespace gridreach {

std::string SourceFile(const std::string& name) { return GRIDREACH_SOURCE "/" + name; }

std::string CommandFile() { return GRIDREACH_BINARY; }

}  // namespace gridreach
