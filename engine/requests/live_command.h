#pragma once

#include <optional>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gridreach/frame.h"
#include "gridreach/geometry.h"

namespace gridreach {

// One line of the protocol of `gridreach live`.
struct LiveCommand {
  // An empty line or a comment is kNothing.
  enum class Verb { kBlock, kClear, kReach, kPath, kWouldCut, kSave, kNothing };

  Verb verb = Verb::kNothing;
  Rect rect;
  Query query;
  std::string file;

  // Points are in metres if there is a frame.
  static absl::StatusOr<LiveCommand> Parse(absl::string_view line,
                                           const std::optional<Frame>& frame);
};

// Hands each line of `descriptor` to `obey`, until the input ends. Unlike LineReader, it never
// waits for more than has been sent; and it calls `before_waiting` first, so that answers can be
// flushed.
absl::Status ReadLiveCommands(int descriptor, const std::optional<Frame>& frame,
                              absl::FunctionRef<void(const absl::StatusOr<LiveCommand>&)> obey,
                              absl::FunctionRef<absl::Status()> before_waiting);

}  // namespace gridreach
