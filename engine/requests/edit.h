// Edits as a request or a plain line gives them, in the user's units.

#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "gridreach/live.h"
#include "gridreach/request.h"
#include "requests/question.h"

namespace gridreach {

// `op` is kBlock, kClear, or kCost, which takes `cost`.
absl::Status EditRects(LiveIndex& map, Op op, std::span<const Rect> rects, double cost,
                       absl::string_view group);

// Each row is one text of tiles, or a list of single ones.
absl::Status SetRows(LiveIndex& map, std::span<const std::vector<std::string>> rows, Point origin,
                     absl::string_view group);

Verdict AnswerEdit(const Question& question);
Verdict AnswerWouldCut(const Question& question);

}  // namespace gridreach
