#pragma once

#include <string_view>

namespace gridreach::viewer {

// A file of page/, or leaflet.js or leaflet.css, as embedded by the build. Empty for any other
// name.
std::string_view Asset(std::string_view name);

}  // namespace gridreach::viewer
