// What nearly every test needs.

#pragma once

#include <gmock/gmock.h>

#include <map>
#include <ostream>
#include <stdexcept>
#include <string>

#include "gridreach/gridreach.h"

namespace gridreach {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

inline constexpr std::array kRules = {Diagonal::kNever, Diagonal::kClear, Diagonal::kGraze,
                                      Diagonal::kSqueeze};

// Ends the test, as a failure, unless the call succeeded.
inline void Ok(const absl::Status& status) {
  if (!status.ok()) throw std::runtime_error(status.ToString());
}
template <typename T>
T Ok(absl::StatusOr<T> result) {
  Ok(result.status());
  return *std::move(result);
}

// The message of a call that failed, or "" if it did not.
inline std::string ErrorOf(const absl::Status& status) { return std::string(status.message()); }
template <typename T>
std::string ErrorOf(const absl::StatusOr<T>& result) {
  return ErrorOf(result.status());
}

// Counts the stages that end while it lives.
struct StageLog : Watcher {
  void OnStageEnd(const char* stage, int64_t /*size*/, const char* /*unit*/,
                  double /*seconds*/) override {
    ++count[stage];
  }

  std::map<std::string, int> count;
};

// A map from rows of '.' and '#', split by '/'; and back.
Map MapOf(const std::string& picture);
std::string PictureOf(const Map& map);

inline Index IndexOf(const std::string& picture, const Model& model = {}) {
  return Ok(Index::Build(MapOf(picture), model));
}

std::ostream& operator<<(std::ostream& out, Point point);
std::ostream& operator<<(std::ostream& out, const Rect& rect);
std::ostream& operator<<(std::ostream& out, const Query& query);
std::ostream& operator<<(std::ostream& out, Outcome outcome);

// Row by row. The legend must have a cost for each cell.
inline std::vector<double> CostsIn(const Legend& legend) {
  return legend.costs->Visit(
      [](auto costs) { return std::vector<double>(costs.begin(), costs.end()); });
}

}  // namespace gridreach
