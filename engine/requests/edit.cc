#include "requests/edit.h"

#include "map/checks.h"
#include "text/fields.h"

namespace gridreach {
namespace {

absl::Status AddTile(absl::string_view tile, std::vector<uint8_t>& blocked) {
  const bool is_blocked = tile == "#" || tile == "1" || tile == "true";
  if (!is_blocked && tile != "." && tile != "0" && tile != "false") {
    return Invalid("a tile is # or 1 if it is blocked, and . or 0 if it is free, not ",
                   Quoted(tile));
  }
  blocked.push_back(is_blocked ? 1 : 0);
  return absl::OkStatus();
}

absl::Status AddRowOfTiles(std::span<const std::string> row, std::vector<uint8_t>& blocked) {
  if (row.size() != 1 || row[0] == "true" || row[0] == "false") {
    for (const std::string& tile : row) GR_TRY(AddTile(tile, blocked));
    return absl::OkStatus();
  }
  const absl::string_view text = row[0];
  for (size_t i = 0; i < text.size(); ++i) {
    // Part of a longer character would make no sense in a message.
    GR_TRY(AddTile(text.substr(i, (text[i] & 0x80) != 0 ? text.npos : 1), blocked));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Rect>> RectsOfEdit(const Question& question) {
  const Request& request = question.request;
  if (request.rect) {
    GR_ASSIGN(const Rect rect, At("`rect`", question.units().ParseRect(*request.rect)));
    return std::vector{rect};
  }
  std::vector<Rect> rects;
  Fields fields;
  for (const std::vector<std::string>& row : request.rects.given.value()) {
    fields.assign(row.begin(), row.end());
    const absl::StatusOr<Rect> rect = question.units().ParseRect(fields, ',');
    if (!rect.ok()) return At(absl::StrCat("`rects`, row ", rects.size() + 1), rect.status());
    rects.push_back(*rect);
  }
  return rects;
}

absl::Status MakeEdit(const Question& question) {
  const Request& request = question.request;
  const Units& units = question.units();
  LiveIndex& map = question.map.live();
  if (request.op == Op::kRemove) return map.Remove(request.group);
  if (request.op == Op::kSet) {
    GR_ASSIGN(const Point origin, At("`origin`", units.ParseCell(request.origin.value())));
    return SetRows(map, request.tiles.given.value(), origin, request.group);
  }
  if (request.op == Op::kLink) {
    Link link = {.cost = request.cost.value() / units.cell_size(),
                 .one_way = request.one_way,
                 .name = request.name,
                 .group = request.group};
    GR_ASSIGN(link.from, At("`from`", units.ParseCell(request.from.at(0))));
    GR_ASSIGN(link.to, At("`to`", units.ParseCell(request.to.at(0))));
    return map.AddLinks({&link, 1});
  }
  GR_ASSIGN(std::vector<Rect> rects, RectsOfEdit(question));
  if (request.read.clip)
    std::erase_if(rects, [&](const Rect& rect) { return !map.bounds().Overlaps(rect); });
  return EditRects(map, request.op, rects, request.cost.value_or(1), request.group);
}

}  // namespace

absl::Status EditRects(LiveIndex& map, Op op, std::span<const Rect> rects, double cost,
                       absl::string_view group) {
  if (op == Op::kBlock) return map.BlockAll(rects, group);
  if (op == Op::kClear) return map.ClearAll(rects, group);
  std::vector<Zone> zones;
  for (const Rect& rect : rects) {
    GR_TRY(map.legend().CheckMeets(map.bounds(), rect));
    zones.push_back({rect, cost});
  }
  return map.AddZones(zones, group);
}

absl::Status SetRows(LiveIndex& map, std::span<const std::vector<std::string>> rows, Point origin,
                     absl::string_view group) {
  std::vector<uint8_t> blocked;
  int64_t width = 0;
  for (int64_t y = 0; const std::vector<std::string>& row : rows) {
    ++y;
    if (const absl::Status status = AddRowOfTiles(row, blocked); !status.ok())
      return At(absl::StrCat("row ", y), status);
    if (y == 1) width = std::ssize(blocked);
    if (const int64_t own = std::ssize(blocked) - (y - 1) * width; own != width)
      return Invalid("row ", y, " has ", own, " tiles, and the first has ", width);
  }
  if (blocked.empty()) return Invalid("the chunk has no tiles");
  return map.SetTiles(blocked, width, std::ssize(rows), origin, group);
}

Verdict AnswerEdit(const Question& question) {
  GR_TRY(MakeEdit(question));
  return PutDone(question.out);
}

Verdict AnswerWouldCut(const Question& question) {
  GR_ASSIGN(const std::vector<Rect> rects, RectsOfEdit(question));
  GR_ASSIGN(const Query query, question.OneQuery());
  GR_ASSIGN(const bool cuts, question.map.live().WouldCutAll(rects, query.from, query.to));
  question.out.Put("would_cut", cuts);
  return cuts;
}

}  // namespace gridreach
