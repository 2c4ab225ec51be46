// The `view` command.

#pragma once

#include "absl/status/status.h"
#include "gridreach/request.h"
#include "gridreach/session.h"

namespace gridreach::viewer {

// Opens the request's map, writes the page's address as a line, and serves the page until the
// program is stopped. So it returns only with an error.
absl::Status Serve(const Request& request, Console& console);

}  // namespace gridreach::viewer
