// The one way to report errors: make an absl::Status here, and pass it up with the macros.

#pragma once

#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"

// Returns from the function if `expression`, an absl::Status, is an error.
#define GR_TRY(expression)                                        \
  do {                                                            \
    if (absl::Status gr_status = (expression); !gr_status.ok()) { \
      return gr_status;                                           \
    }                                                             \
  } while (false)

// Unwraps an absl::StatusOr into `target`, which may be a declaration, or returns its error.
#define GR_ASSIGN(target, ...) GR_ASSIGN_VIA(GR_PASTE(gr_result, __LINE__), target, __VA_ARGS__)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are declarations.
#define GR_ASSIGN_VIA(result, target, ...)  \
  auto result = (__VA_ARGS__);              \
  if (!result.ok()) return result.status(); \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)
#define GR_PASTE(a, b) GR_PASTE_EXPANDED(a, b)
#define GR_PASTE_EXPANDED(a, b) a##b

namespace gridreach {

// The input is wrong.
template <typename... Parts>
absl::Status Invalid(const Parts&... parts) {
  return absl::InvalidArgumentError(absl::StrCat(parts...));
}

// The input is past a limit.
template <typename... Parts>
absl::Status OverLimit(const Parts&... parts) {
  return absl::ResourceExhaustedError(absl::StrCat(parts...));
}

// Says where an error happened: "map.csv:3: ...".
inline absl::Status At(absl::string_view place, const absl::Status& status) {
  if (status.ok() || absl::IsCancelled(status)) return status;
  return {status.code(), absl::StrCat(place, ": ", status.message())};
}

template <typename T>
absl::StatusOr<T> At(absl::string_view place, absl::StatusOr<T> result) {
  if (!result.ok()) return At(place, result.status());
  return result;
}

}  // namespace gridreach
