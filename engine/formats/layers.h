#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "gridreach/io.h"

namespace gridreach {

// Shares the names in `layer` out among a run's files. Each file takes those that it has, and each
// name must be found in one.
class LayerChoice {
 public:
  explicit LayerChoice(const ReadOptions& options);

  // The places in `names` of those that are asked for; perhaps none.
  std::vector<size_t> Find(std::span<const std::string> names);
  // The same, but a file's only one needs no asking, and none is an error. `kind` is such as
  // "band".
  absl::StatusOr<std::vector<size_t>> Choose(std::span<const std::string> names, const char* kind);
  absl::StatusOr<size_t> ChooseOne(std::span<const std::string> names, const char* kind);

  // Fails if a name has not been found in any file so far.
  absl::Status CheckAllFound() const;

 private:
  std::vector<std::string> asked_;
  std::vector<std::string> missing_;
  std::vector<std::string> offered_;
};

// Such as "'a', 'b'". A long list is cut short.
std::string ListNames(std::span<const std::string> names);

}  // namespace gridreach
