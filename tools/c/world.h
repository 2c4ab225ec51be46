#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "call.h"
#include "gridreach/session.h"
#include "gridreach/viewer.h"
#include "path_list.h"

namespace gridreach::c {

// The files that one call was given, and the one that it wrote.
class CallFiles : public MemoryFiles {
 public:
  void Hold(std::span<const gr_file> files);
  void Release() { static_cast<MemoryFiles&>(*this) = {}; }

  absl::Status Write(const std::string& name, ByteProducer produce) override;
  bool WouldReplace(const std::string&, const std::string&) override { return false; }

  std::string written;
};

using Points = absl::InlinedVector<Point, 1>;

// A call's flat arrays, as cells.
Points PointsOf(const Units& units, const double* numbers, const char* name, size_t count);
std::vector<Rect> RectsOf(const Units& units, const double* numbers, size_t count, size_t row_size);

// The cells of the array that a call asks for.
Rect WindowOf(const char* window, const Units& units, const Rect& bounds);

// Gives `values` a place for each cell of `window`, and points `grid` at them.
template <typename T>
std::span<T> MakeGrid(const Rect& window, std::vector<T>& values, gr_grid& grid) {
  if (std::cmp_greater(window.area(), values.max_size())) throw std::bad_alloc();
  values = {};
  values.resize(static_cast<size_t>(window.area()));
  grid = {values.data(), static_cast<int32_t>(window.width()),
          static_cast<int32_t>(window.height())};
  return values;
}

// Fails for an option that a call has its own argument for, or no way to answer.
void CheckCallOptions(const Request& request);

}  // namespace gridreach::c

struct gr_world {
  // The session must use `files`.
  void Start(gridreach::Session opened);
  // A call's options, over the world's own. It lasts until the next call.
  const gridreach::Session::Setting& Set(gridreach::Op op, const char* options);
  // An answer with this text, and the file that was written.
  gr_answer Keep(std::string json);

  gridreach::c::CallFiles files;
  std::optional<gridreach::Session> session;
  std::optional<gridreach::Session::Setting> plain;  // For calls without options.
  std::optional<gridreach::Session::Setting>
      given;  // For the last call with some, which are these:
  std::string given_options;
  std::optional<gridreach::Viewer> viewer;  // Only the npm package makes one.

  // What outputs point at.
  std::string answer;
  gridreach::c::PathList paths;
  std::vector<int32_t> labels;
  std::vector<gridreach::Link> links;
  std::vector<gr_link_info> link_infos;
};
