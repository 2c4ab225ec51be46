// A table of links.

#include "formats/links.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "formats/queries.h"
#include "map/checks.h"

namespace gridreach {
namespace {

// The places of the schema's labels.
constexpr size_t kOneWayLabel = 0;
constexpr size_t kTwoWayLabel = 1;
constexpr size_t kNameLabel = 2;
constexpr size_t kGroupLabel = 3;

Schema SchemaOfLinks(const Units& units) {
  Schema schema = SchemaOfQueries(units);
  for (Layout& layout : schema.layouts) layout.emplace_back("cost|weight|length");
  schema.labels = {"oneway|directed", "twoway|bothways|bidirectional", "name", "group"};
  const size_t width = 2 * units.dimensions() + 1;
  schema.widths = {width, width + 1};
  schema.strict = true;
  schema.takes_columns = false;
  schema.advice = units.has_floors() ? "on a map with floors, links need the header "
                                       "from_x,from_y,from_floor,to_x,to_y,to_floor,cost"
                                     : "links need the header from_x,from_y,to_x,to_y,cost";
  schema.advice += ", and may have one_way and name";
  return schema;
}

// A link that is wrongly taken to go both ways gives wrong paths, so no such column is ignored.
absl::Status CheckDirectionIsRead(const Table& table) {
  if (table.has_label(kOneWayLabel) || table.has_label(kTwoWayLabel)) return absl::OkStatus();
  for (const std::string& name : table.header()) {
    const std::string plain = LayoutOf({name})[0];
    if (!absl::StrContains(plain, "dir") && !absl::StrContains(plain, "revers")) continue;
    return Invalid(table.Location(), ": the column ", Quoted(name),
                   " may say which way a link goes; ", "give that as one_way, with true or false");
  }
  return absl::OkStatus();
}

// A header such as "cost (nmi)" must not be read as kilometres.
absl::Status CheckUnitOfCost(const Table& table, const Units& units) {
  if (table.columns().empty() || !units.frame()) return absl::OkStatus();
  const std::string& name = table.header()[table.columns().back()];
  const size_t bracket = name.find_first_of("([");
  if (bracket == std::string::npos) return absl::OkStatus();
  const std::string unit = LayoutOf({name.substr(bracket + 1)})[0];
  const absl::string_view own = units.length_name() != nullptr ? units.length_name() : "m";
  if (unit == own || (own == "m" && unit.starts_with("met"))) return absl::OkStatus();
  return Invalid(table.Location(), ": the column ", Quoted(name), " would be read as ",
                 units.length_name() != nullptr
                     ? absl::StrCat(own, "; `lengths` sets the unit")
                     : "the map's units; convert it, and drop the bracket");
}

// Nothing for an empty field.
absl::StatusOr<std::optional<bool>> ParseYesOrNo(absl::string_view field, char separator) {
  const std::string word = absl::AsciiStrToLower(absl::StripAsciiWhitespace(field));
  if (word.empty()) return std::nullopt;
  const std::optional<double> number = ToNumber(word, separator);
  const auto is_among = [&](const auto& words) { return std::ranges::count(words, word) > 0; };
  if (number == 1 || is_among(std::array{"true", "t", "yes", "y", "x"})) return true;
  if (number == 0 || is_among(std::array{"false", "f", "no", "n"})) return false;
  return Invalid(Quoted(field), " is neither true nor false; write 1 or 0");
}

absl::StatusOr<bool> ParseOneWay(const Table& table, size_t width) {
  if (table.has_label(kTwoWayLabel) && !table.has_label(kOneWayLabel)) {
    GR_ASSIGN(const auto two_way, ParseYesOrNo(table.label(kTwoWayLabel), table.separator()));
    if (!two_way) return Invalid("it does not say whether the link goes both ways");
    return !*two_way;
  }
  const absl::string_view field = table.has_label(kOneWayLabel) ? table.label(kOneWayLabel)
                                  : table.row().size() > width  ? table.row().back()
                                                                : "";
  GR_ASSIGN(const auto one_way, At("one_way", ParseYesOrNo(field, table.separator())));
  return one_way.value_or(false);
}

absl::StatusOr<Link> ParseLink(const Table& table, const Units& units, const Rect& bounds) {
  const Units::Row row = table.row();
  const size_t size = units.dimensions();
  Link link;
  GR_ASSIGN(link.from, units.ParseCell(row.first(size), table.separator()));
  GR_ASSIGN(link.to, units.ParseCell(row.subspan(size, size), table.separator()));
  if (!bounds.Contains(link.from) || !bounds.Contains(link.to))
    return Invalid("the link ", bounds.Contains(link.from) ? "ends" : "starts", " outside the map");
  GR_ASSIGN(const double cost, At("the cost", ParseNumber(row[2 * size], table.separator())));
  link.cost = cost / units.cell_size();
  if (link.cost < 0 || link.cost > kMaxCost)
    return Invalid("a link's cost must be from 0 to 1e100, not ", cost);
  GR_ASSIGN(link.one_way, ParseOneWay(table, 2 * size + 1));
  if (table.has_label(kNameLabel)) link.name = std::string(table.label(kNameLabel));
  if (table.has_label(kGroupLabel)) link.group = std::string(table.label(kGroupLabel));
  return link;
}

}  // namespace

absl::Status ReadLinks(const std::string& path, const ReadOptions& options, Map& map,
                       Files& files) {
  const std::optional<bool> in_cells =
      options.terrain_in_cells ? std::optional(true) : std::nullopt;
  GR_ASSIGN(const Units units, Units::Of(map.legend(), in_cells, options.lengths));
  GR_ASSIGN(LineReader lines, LineReader::Open(files, path));
  GR_ASSIGN(Table table, Table::Open(std::move(lines), SchemaOfLinks(units)));
  if (units.frame()) GR_TRY(CheckUnits(table));
  GR_TRY(CheckUnitOfCost(table, units));
  GR_TRY(CheckDirectionIsRead(table));
  std::vector<Link> links;
  while (std::ssize(links) <= kMaxLinks) {
    GR_ASSIGN(const bool more, table.Next());
    if (!more) break;
    absl::StatusOr<Link> link = ParseLink(table, units, map.bounds());
    if (!link.ok()) return At(table.Location(), link.status());
    links.push_back(*std::move(link));
  }
  return At(DisplayName(path), map.AddLinks(links));
}

}  // namespace gridreach
