#pragma once

#include <optional>

#include "gridreach/frame.h"
#include "gridreach/path.h"
#include "output.h"

namespace gridreach::cli {

// Prints places and lengths in the user's units: metres if there is a frame, and otherwise cells.
class Units {
 public:
  explicit Units(const std::optional<Frame>& frame) : frame_(frame) {}

  const std::optional<Frame>& frame() const { return frame_; }

  // "3,4"
  void Put(Text& out, Point cell) const {
    if (frame_) {
      const Position centre = frame_->CentreOf(cell);
      out << centre.x << ',' << centre.y;
    } else {
      out << cell.x << ',' << cell.y;
    }
  }

  // "0,0,9,9"
  void Put(Text& out, const Rect& rect) const {
    Put(out, rect.low());
    Put(out << ',', rect.high());
  }

  // "0,0,9,9"
  void Put(Text& out, const Query& query) const {
    Put(out, query.from);
    Put(out << ',', query.to);
  }

  void PutLength(Text& out, const Path& path) const {
    if (const auto& whole = path.whole_length(); whole && !frame_) {
      out << *whole;
    } else {
      out << path.length() * (frame_ ? frame_->resolution : 1);
    }
  }

  // "[3,4]"
  template <typename T>
  void PutJson(Text& out, const T& place) const {
    Put(out << '[', place);
    out << ']';
  }

  // "[[3,4],[5,6]]"
  template <typename T>
  void PutJson(Text& out, const std::vector<T>& places) const {
    out << '[';
    for (const T& place : places) PutJson(out << (&place == places.data() ? "" : ","), place);
    out << ']';
  }

 private:
  std::optional<Frame> frame_;
};

}  // namespace gridreach::cli
