#include "options.h"

#include "base/names.h"
#include "map/checks.h"
#include "text/fields.h"

namespace gridreach::python {
namespace {

// Hands out keywords by name, so that those left over are the unknown ones.
class KeywordReader {
 public:
  explicit KeywordReader(const py::kwargs& keywords) : left_(keywords.attr("copy")()) {}

  template <typename Target, typename Convert>
  void Read(const char* name, Target& target, const Convert& convert) {
    const py::object value = left_.attr("pop")(name, py::none());
    try {
      if (!value.is_none()) target = convert(value);
    } catch (const py::cast_error&) {
      throw py::type_error(absl::StrCat(name, " cannot be ", py::repr(value).cast<std::string>()));
    }
  }

  void Finish() const {
    if (left_.empty()) return;
    throw py::type_error("unexpected keyword argument " +
                         py::repr(left_.begin()->first).cast<std::string>());
  }

 private:
  py::dict left_;
};

template <typename T>
T As(const py::handle& value) {
  return value.cast<T>();
}

std::string Text(const py::handle& value) { return py::str(value); }

template <typename Parse>
auto Parsed(Parse parse) {
  return [=](const py::handle& value) { return Unwrap(parse(Text(value))); };
}

// From one value, or a collection of them.
std::vector<std::string> Texts(const py::handle& values) {
  if (py::isinstance<py::str>(values) || !py::isinstance<py::iterable>(values))
    return {Text(values)};
  std::vector<std::string> texts;
  for (const py::handle value : values) texts.push_back(Text(value));
  return texts;
}

std::map<std::string, double> Costs(const py::handle& values) {
  std::map<std::string, double> costs;
  for (const auto [tile, cost] : values.cast<py::dict>()) costs[Text(tile)] = cost.cast<double>();
  return costs;
}

Rect Size(const py::handle& size) {
  const auto [width, height] = size.cast<std::pair<int64_t, int64_t>>();
  return Unwrap(BoundsOfSize(width, height));
}

absl::StatusOr<bool> ParseUnknown(const std::string& name) {
  return ParseName<bool>(name, std::array{"blocked", "free"});
}

}  // namespace

Rect BoundsOf(const py::handle& bounds) {
  if (py::isinstance<py::str>(bounds)) return Unwrap(ParseBounds(Text(bounds)));
  return Coordinates(bounds, 4).Rects().at(0);
}

ReadOptions ReadOptionsOf(const py::kwargs& keywords, unsigned allowed) {
  KeywordReader reader(keywords);
  ReadOptions options;
  if ((allowed & kModel) != 0) {
    reader.Read("diagonal", options.model.diagonal, Parsed(ParseDiagonal));
    reader.Read("diagonal_cost", options.model.diagonal_cost, Parsed(ParseDiagonalCost));
    reader.Read("agent", options.model.agent, As<int32_t>);
    reader.Read("radius", options.model.radius, As<double>);
    reader.Read("max_rooms", options.max_rooms, As<int64_t>);
  }
  if ((allowed & kFile) != 0) {
    reader.Read("format", options.format, Parsed(ParseFormat));
    reader.Read("size", options.bounds, Size);
    reader.Read("bounds", options.bounds, BoundsOf);
    reader.Read("clip", options.clip, As<bool>);
    reader.Read("invert", options.invert, As<bool>);
    reader.Read("columns", options.columns, Texts);
    reader.Read("blocked", options.blocked, Texts);
    reader.Read("costs", options.costs, Costs);
    reader.Read("unknown", options.unknown_is_free, Parsed(ParseUnknown));
    reader.Read("threads", options.threads, As<int>);
  }
  reader.Finish();
  return options;
}

PathOptions PathOptionsOf(const py::kwargs& keywords) {
  KeywordReader reader(keywords);
  PathOptions options;
  reader.Read("method", options.method, Parsed(ParseMethod));
  reader.Read("nearest", options.nearest, As<bool>);
  reader.Read("max_search_memory", options.max_search_memory, As<int64_t>);
  reader.Finish();
  return options;
}

}  // namespace gridreach::python
