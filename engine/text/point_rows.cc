#include "text/point_rows.h"

#include <algorithm>
#include <array>

#include "base/parallel.h"

namespace gridreach {
namespace {

struct PlainForm {
  char separator;
  bool allows_two;
  bool allows_four;
  std::array<size_t, 4> columns = {0, 1, 2, 3};
};

// Reads the digits at `at`, and moves past them. It stops early once the value is too big for a
// coordinate.
uint64_t TakeDigits(const char*& at) {
  uint64_t value = 0;
  for (; '0' <= *at && *at <= '9' && value <= kMaxCoordinate; ++at)
    value = value * 10 + (*at - '0');
  return value;
}

// Parses whole lines until one is not plain. Returns the number of bytes that it took.
size_t ParsePlainLines(absl::string_view text, const PlainForm& form, std::vector<Query>& rows) {
  const char* line = text.data();
  for (const char* const end = line + text.size(); line != end;) {
    std::array<int32_t, 4> values{};
    size_t count = 0;
    const char* at = line;
    for (char after = form.separator; after != '\n'; after = *at++) {
      if (after != form.separator || count == values.size()) return line - text.data();
      const bool negative = *at == '-';
      if (negative) ++at;
      const char* const digits = at;
      const uint64_t value = TakeDigits(at);
      if (at == digits || value > kMaxCoordinate) return line - text.data();
      values[count++] = negative ? -static_cast<int32_t>(value) : static_cast<int32_t>(value);
    }
    if (!(count == 2 && form.allows_two) && !(count == 4 && form.allows_four)) break;
    const Point first = {values[form.columns[0]], values[form.columns[1]]};
    rows.push_back(
        {first, count == 2 ? first : Point{values[form.columns[2]], values[form.columns[3]]}});
    line = at;
  }
  return line - text.data();
}

// The start of the first line that begins after `offset`, or the end of the text.
size_t LineStartAfter(absl::string_view text, size_t offset) {
  return offset >= text.size() ? text.size() : text.find('\n', offset) + 1;
}

}  // namespace

absl::Status PointRows::ReadPlain(std::vector<Query>& rows) {
  const std::vector<size_t>& columns = table_.columns();
  PlainForm form = {.separator = table_.separator(),
                    .allows_two = table_.AllowsWidth(2),
                    .allows_four = table_.AllowsWidth(4)};
  std::ranges::copy(columns, form.columns.begin());
  GR_ASSIGN(absl::string_view text, table_.lines().Peek());
  text = text.substr(0, LineStartAfter(text, window_));

  constexpr size_t kLeastPart = 1 << 17;
  const size_t count = std::clamp<size_t>(text.size() / kLeastPart, 1, ThreadCount(threads_));
  const auto start = [&](size_t i) {
    return i == 0 ? 0 : LineStartAfter(text, i * text.size() / count);
  };
  parts_.resize(std::max(count, parts_.size()));
  std::vector<size_t> ends(count);
  GR_TRY(ParallelFor(nullptr, count, 1, threads_, [&](Slice slice) {
    const size_t i = slice.begin;
    // The vector is moved here, so that threads do not write to one cache line.
    std::vector<Query> part = std::move(i == 0 ? rows : parts_[i]);
    part.clear();
    ends[i] =
        start(i) + ParsePlainLines(text.substr(start(i), start(i + 1) - start(i)), form, part);
    (i == 0 ? rows : parts_[i]) = std::move(part);
    return absl::OkStatus();
  }));

  size_t taken = ends[0];
  for (size_t i = 1; i < count && taken == start(i); ++i) {
    rows.insert(rows.end(), parts_[i].begin(), parts_[i].end());
    taken = ends[i];
  }
  first_line_ = table_.lines().line_number() + 1;
  table_.lines().Skip(taken, std::ssize(rows));
  window_ = taken == text.size() ? std::min<size_t>(4 * window_ + 1024, 1 << 22) : 0;
  return absl::OkStatus();
}

absl::Status PointRows::Read(std::vector<Query>& rows) {
  rows.clear();
  if (!units_.frame() && !units_.has_floors() && table_.IsPlain()) GR_TRY(ReadPlain(rows));
  if (!rows.empty()) return absl::OkStatus();

  GR_ASSIGN(const bool more, table_.Next());
  if (!more) return absl::OkStatus();
  first_line_ = table_.line_number();
  const std::span<const absl::string_view> fields = table_.row();
  const size_t size = units_.dimensions();
  if (fields.size() < 2 * size) {  // A point; or on a floor, a rectangle.
    const absl::StatusOr<Rect> rect = units_.ParseRect(fields, table_.separator());
    if (!rect.ok()) return At(table_.Location(), rect.status());
    rows.push_back({rect->low(), rect->high()});
    return absl::OkStatus();
  }
  const absl::StatusOr<Point> from = units_.ParseCell(fields.first(size), table_.separator());
  const absl::StatusOr<Point> to = units_.ParseCell(fields.last(size), table_.separator());
  if (!from.ok() || !to.ok()) return At(table_.Location(), from.ok() ? to.status() : from.status());
  rows.push_back({*from, *to});
  return absl::OkStatus();
}

}  // namespace gridreach
