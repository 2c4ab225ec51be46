#pragma once

namespace gridreach {

// As MAJOR.MINOR.PATCH. The command and every package take it from project() in CMakeLists.txt.
const char* Version();

}  // namespace gridreach
