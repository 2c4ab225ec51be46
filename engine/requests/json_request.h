#pragma once

#include <string>

#include "absl/strings/string_view.h"
#include "requests/workspace.h"

namespace gridreach {

struct JsonAnswer {
  std::string text;  // One object, without a line end.
  bool is_error = false;
};

// As Session::Answer.
JsonAnswer AnswerJson(Workspace& map, absl::string_view json);

}  // namespace gridreach
