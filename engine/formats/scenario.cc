#include "formats/scenario.h"

#include "absl/strings/match.h"
#include "text/fields.h"

namespace gridreach {
namespace {

class ScenarioReader : public QueryReader {
 public:
  ScenarioReader(LineReader lines, const Rect& bounds)
      : lines_(std::move(lines)), bounds_(bounds) {}

  absl::Status Read(size_t count, std::vector<Query>& queries) override {
    queries.clear();
    for (absl::string_view line; queries.size() < count;) {
      GR_ASSIGN(const bool more, lines_.Next(line));
      if (!more) break;
      if (!splitter_.Split(line, ' ', fields_)) return lines_.Error("a quote is never closed");
      if (fields_.empty() || IsComment(line)) continue;
      if (absl::EqualsIgnoreCase(fields_[0], "version")) {
        if (fields_.size() == 2 && ToNumber(fields_[1]) == 1) continue;
        return lines_.Error("only version 1 of the scenario format is known");
      }
      const absl::StatusOr<Query> query = ParseRow();
      if (!query.ok()) return At(lines_.Location(), query.status());
      queries.push_back(*query);
    }
    return absl::OkStatus();
  }

 private:
  absl::StatusOr<Query> ParseRow() const {
    if (fields_.size() < 9) {
      return Invalid(
          "a scenario has nine fields, split by tabs or spaces: bucket, map, width, "
          "height, start x and y, goal x and y, and length");
    }
    // Counted from the end, since the map's name may have spaces.
    const auto numbers = std::span(fields_).last(7);
    GR_ASSIGN(const Point size, ParsePoint(numbers.subspan(0, 2), std::nullopt));
    if (size.x != bounds_.width() || size.y != bounds_.height()) {
      return Invalid("the scenario is for a map of ", size.x, "x", size.y, ", but this one is ",
                     bounds_.width(), "x", bounds_.height());
    }
    GR_ASSIGN(const Point from, ParsePoint(numbers.subspan(2, 2), std::nullopt));
    GR_ASSIGN(const Point to, ParsePoint(numbers.subspan(4, 2), std::nullopt));
    return Query{from, to};
  }

  LineReader lines_;
  const Rect bounds_;
  FieldSplitter splitter_;
  Fields fields_;
};

}  // namespace

std::unique_ptr<QueryReader> OpenScenario(LineReader lines, const Rect& bounds) {
  return std::make_unique<ScenarioReader>(std::move(lines), bounds);
}

}  // namespace gridreach
