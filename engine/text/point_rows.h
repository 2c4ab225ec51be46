#pragma once

#include <optional>
#include <vector>

#include "gridreach/units.h"
#include "text/table.h"

namespace gridreach {

// Reads a table whose rows are one point or two. This is the hot path of loading: lines of plain
// integers are parsed in bulk, on several threads, and any other line is left to the Table.
class PointRows {
 public:
  PointRows(Table table, const std::optional<Frame>& frame, int threads)
      : PointRows(std::move(table), Units(frame), threads) {}
  PointRows(Table table, Units units, int threads)
      : table_(std::move(table)), units_(std::move(units)), threads_(threads) {}

  // Replaces `rows` with those of the next few lines; none means the end of the file. A row of one
  // point has it twice.
  absl::Status Read(std::vector<Query>& rows);

  const Table& table() const { return table_; }

  // Where rows[i] came from.
  std::string Location(size_t i) {
    return table_.lines().Location(first_line_ + static_cast<int64_t>(i));
  }

 private:
  absl::Status ReadPlain(std::vector<Query>& rows);

  Table table_;
  Units units_;
  int threads_;
  int64_t first_line_ = 0;
  size_t window_ = 0;  // Bytes to try in bulk. It grows while that works.
  std::vector<std::vector<Query>> parts_;
};

}  // namespace gridreach
