#include "requests/viewer/call.h"

#include "text/fields.h"

namespace gridreach::page {
namespace {

absl::StatusOr<int32_t> FloorNamed(const Json& number, const Sheets& sheets) {
  if (number.IsNull()) return 0;
  GR_ASSIGN(const int64_t floor, ParseWhole(TextOf(number)));
  if (floor < 0 || floor >= std::ssize(sheets.floors())) return Invalid("there is no such floor");
  return static_cast<int32_t>(floor);
}

std::string TextIn(const Units& units, Point cell) {
  Reply line(Reply::Style::kPlain, units);
  return std::string((line << cell).text());
}

}  // namespace

Facts Facts::Of(Workspace& map) {
  return {.opening = map.opening(),
          .format = map.report().format,
          .sheets = Sheets(map.bounds(), map.legend()),
          .legend = map.legend(),
          .model = map.model(),
          .version = map.live().version(),
          .edits = map.live().mark_count()};
}

absl::StatusOr<int64_t> Call::Whole(const char* key) const {
  return At(key, ParseWhole(Text(key)));
}

absl::StatusOr<int32_t> Call::Floor() const {
  return FloorNamed(MemberOf(keys, "floor"), facts.sheets);
}

absl::StatusOr<Spot> Call::SpotAt(const char* key) const {
  const Json& numbers = MemberOf(keys, key);
  if (!numbers.IsArray() || numbers.Size() < 2 || numbers.Size() > 3) {
    return Invalid(key, ": a spot is [x, y] or [x, y, floor]");
  }
  Spot spot;
  GR_ASSIGN(spot.at.x, ParseNumber(TextOf(numbers[0])));
  GR_ASSIGN(spot.at.y, ParseNumber(TextOf(numbers[1])));
  if (numbers.Size() == 3) {
    GR_ASSIGN(spot.floor, FloorNamed(numbers[2], facts.sheets));
  }
  return spot;
}

absl::StatusOr<Point> Call::CellAt(const char* key) const {
  GR_ASSIGN(const Point cell, units().ParseCell(Text(key)));
  if (facts.sheets.FloorOf(cell)) return cell;
  return Invalid(Text(key), " is outside the map, whose first and last cells are ",
                 TextIn(units(), facts.sheets.floors().front().low()), " and ",
                 TextIn(units(), facts.sheets.floors().back().high()));
}

absl::StatusOr<Request> Call::OptionsOf(Op op, std::initializer_list<const char*> names) const {
  Request request = {.op = op, .search = facts.opening.search};
  request.search.turns = {};  // Those are only the page's first settings.
  for (const char* name : names) {
    if (Has(name)) GR_TRY(request.Set(name, Text(name)));
  }
  return request;
}

void Call::PutPlace(Point cell) const {
  out.Put("text", absl::string_view(TextIn(units(), cell)));
  const Point own = facts.legend.FromGrid(cell).cell;
  if (units().frame()) out.Put("cell", absl::string_view(TextIn(Units(), own)));
  PutSpot("at", cell);
}

void Call::PutPlace(const char* key, Point cell) const {
  out.Key(key);
  out.json().StartObject();
  PutPlace(cell);
  out.json().EndObject();
}

void Call::PutLine(std::span<const Point> waypoints, bool has_steps) const {
  out.Put("floor", facts.sheets.SpotOf(waypoints[0]).floor);
  out.Put("line", facts.sheets.LineThrough(waypoints, has_steps));
}

void Call::PutLink(const Link& link, Point from, Point to) const {
  out.json().StartObject();
  PutSpot("from", from);
  PutSpot("to", to);
  out.Put("name", absl::string_view(link.name)).Put("cost", Measure{link.cost});
  out.Put("one_way", link.one_way);
  if (facts.sheets.FloorOf(from) == facts.sheets.FloorOf(to)) {
    PutLine(std::array{from, to}, /*has_steps=*/false);
  }
  out.json().EndObject();
}

void Call::PutSpot(const char* key, Point cell) const {
  const Spot spot = facts.sheets.SpotOf(cell);
  out.Put(key, std::vector{spot.at.x, spot.at.y, 1.0 * spot.floor});
}

}  // namespace gridreach::page
