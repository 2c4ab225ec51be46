#pragma once

#include <cstddef>
#include <span>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "base/status.h"

namespace gridreach {

// The value of `Enum` whose number is the place of `name` in `names`, in any letter case.
template <typename Enum>
absl::StatusOr<Enum> ParseName(absl::string_view name, std::span<const char* const> names) {
  for (size_t i = 0; i < names.size(); ++i) {
    if (absl::EqualsIgnoreCase(name, names[i])) return static_cast<Enum>(i);
  }
  return Invalid("'", name, "' is not one of ", absl::StrJoin(names, ", "));
}

}  // namespace gridreach
