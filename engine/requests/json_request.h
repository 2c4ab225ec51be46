#pragma once

#include <string>

#include "absl/strings/string_view.h"
#include "requests/workspace.h"

namespace gridreach {

struct JsonAnswer {
  std::string text;  // One object, without a line end.
  absl::Status status;
};

// As Session::Answer.
JsonAnswer AnswerJson(Workspace& map, absl::string_view json);

// Sets the options that the members of a JSON object name. Only an Op::kLive, which opens a map,
// takes those about reading one.
absl::Status SetFromJson(Request& request, absl::string_view json);

}  // namespace gridreach
