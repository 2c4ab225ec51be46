#include "site.h"

#include <chrono>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "assets.h"
#include "gridreach/io.h"
#include "gridreach/weak_points.h"

namespace gridreach::viewer {
namespace {

constexpr char kJson[] = "application/json";
constexpr char kBytes[] = "application/octet-stream";

absl::StatusOr<HttpResponse> PageFile(const std::string& name) {
  const std::string_view bytes = Asset(name);
  if (bytes.empty()) return absl::NotFoundError("the viewer has no such page");
  const char* type = absl::EndsWith(name, ".html")  ? "html"
                     : absl::EndsWith(name, ".css") ? "css"
                                                    : "javascript";
  return HttpResponse{.type = absl::StrCat("text/", type, "; charset=utf-8"),
                      .body = std::string(bytes)};
}

// `cells` is "X,Y;X,Y" for the cuts between those, or empty for all.
absl::StatusOr<std::vector<Rect>> CutsFor(const Index& index, const std::string& cells) {
  if (cells.empty()) return FindCuts(index);
  const std::pair<std::string, std::string> ends = absl::StrSplit(cells, absl::MaxSplits(';', 1));
  const absl::StatusOr<Point> from = Units().ParseCell(ends.first);
  const absl::StatusOr<Point> to = Units().ParseCell(ends.second);
  if (!from.ok() || !to.ok()) return from.ok() ? to.status() : from.status();
  return FindCuts(index, *from, *to);
}

absl::StatusOr<Field> FieldFrom(const Index& index, const std::string& cell) {
  const absl::StatusOr<Point> start = Units().ParseCell(cell);
  if (!start.ok()) return start.status();
  return Field::Build(index, {&*start, 1});
}

// `layers` is such as "regions&cuts&field=0,0".
absl::StatusOr<TileSet> BuildTiles(const Index& index, const std::string& layers) {
  TileOptions options = {.layers = {.regions = false, .terrain = false}};
  for (const absl::string_view layer : absl::StrSplit(layers, '&', absl::SkipEmpty())) {
    const auto [name, value] =
        std::pair<std::string, std::string>(absl::StrSplit(layer, absl::MaxSplits('=', 1)));
    if (name == "regions") {
      options.layers.regions = true;
    } else if (name == "terrain") {
      options.layers.terrain = true;
    } else if (name == "rooms") {
      options.layers.rooms = true;
    } else if (name == "cuts") {
      absl::StatusOr<std::vector<Rect>> cuts = CutsFor(index, value);
      if (!cuts.ok()) return cuts.status();
      options.cuts = *std::move(cuts);
    } else if (name == "field") {
      const absl::StatusOr<Field> field = FieldFrom(index, value);
      if (!field.ok()) return field.status();
      options.field = *field;
    } else {
      return absl::InvalidArgumentError("the layers are regions, terrain, rooms, cuts and field");
    }
  }
  return TileSet::Build(index, std::move(options));
}

}  // namespace

HttpResponse Site::Respond(const HttpRequest& request) {
  const Progress::Work work(progress_);
  if (request.method == "POST" && request.target == "request") return Answer(request.body);
  if (request.method == "POST" && request.target == "stop") {
    progress_.Stop();
    return {};
  }
  if (request.method != "GET")
    return HttpResponse::Of(absl::NotFoundError("the viewer takes no such request"));
  absl::StatusOr<HttpResponse> response = Get(request.target);
  return response.ok() ? *std::move(response) : HttpResponse::Of(response.status());
}

absl::StatusOr<HttpResponse> Site::Get(const std::string& target) {
  const auto [path, query] =
      std::pair<std::string, std::string>(absl::StrSplit(target, absl::MaxSplits('?', 1)));
  if (absl::string_view place = path; absl::ConsumePrefix(&place, "tile/"))
    return DrawTile(std::string(place), query);
  if (path == "progress") return HttpResponse{.type = kJson, .body = progress_.ToJson()};
  if (path == "name") return HttpResponse{.body = map_name_};
  if (path == "map.txt" || path == "map.gri") return Download(/*as_list=*/path == "map.txt");
  return PageFile(path.empty() ? "index.html" : path);
}

HttpResponse Site::Answer(const std::string& json) {
  const std::lock_guard lock(session_mutex_);
  const auto start = std::chrono::steady_clock::now();
  std::string answer = session_.Answer(json);
  const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
  version_ = session_.version();
  return {.type = kJson,
          .headers = {{"Engine-Milliseconds", absl::StrCat(taken.count())}},
          .body = std::move(answer)};
}

// The pixels go as they are: on loopback, that is many times faster than compressing them.
absl::StatusOr<HttpResponse> Site::DrawTile(const std::string& place, const std::string& layers) {
  const std::vector<std::string> numbers = absl::StrSplit(place, '/');
  Tile tile;
  if (numbers.size() != 3 || !absl::SimpleAtoi(numbers[0], &tile.level) ||
      !absl::SimpleAtoi(numbers[1], &tile.column) || !absl::SimpleAtoi(numbers[2], &tile.row)) {
    return absl::InvalidArgumentError("a tile is at tile/LEVEL/COLUMN/ROW");
  }
  const absl::StatusOr<TileSet> tiles = TilesWith(layers);
  if (!tiles.ok()) return tiles.status();
  const absl::StatusOr<Picture> picture = tiles->Draw(tile);
  if (!picture.ok()) return picture.status();
  static_assert(sizeof(Colour) == 3);
  return HttpResponse{.type = kBytes,
                      .headers = {{"Tile-Width", absl::StrCat(picture->width)},
                                  {"Field-Range", absl::StrCat(tiles->field_range())}},
                      .body = {reinterpret_cast<const char*>(picture->colours.data()),
                               3 * picture->colours.size()}};
}

absl::StatusOr<HttpResponse> Site::Download(bool as_list) {
  const absl::StatusOr<Index> index = Snapshot();
  if (!index.ok()) return index.status();
  absl::StatusOr<std::string> bytes =
      as_list ? EncodeList(index->ToMap()) : absl::StatusOr<std::string>(EncodeIndex(*index));
  if (!bytes.ok()) return bytes.status();
  return HttpResponse{.type = kBytes, .body = *std::move(bytes)};
}

absl::StatusOr<Index> Site::Snapshot() {
  const std::lock_guard lock(session_mutex_);
  return session_.Snapshot();
}

absl::StatusOr<TileSet> Site::TilesWith(const std::string& layers) {
  // Requests for the old layers may still be arriving, or be another tab's.
  constexpr size_t kKept = 3;
  const std::lock_guard lock(tiles_mutex_);
  // An edit between here and the snapshot only makes the next tile build again.
  if (const int64_t version = version_; std::exchange(tiles_version_, version) != version)
    recent_tiles_.clear();
  for (const auto& [kept_layers, tiles] : recent_tiles_) {
    if (kept_layers == layers) return tiles;
  }
  const absl::StatusOr<Index> index = Snapshot();
  if (!index.ok()) return index.status();
  absl::StatusOr<TileSet> tiles = BuildTiles(*index, layers);
  if (!tiles.ok()) return tiles;
  if (recent_tiles_.size() == kKept) recent_tiles_.erase(recent_tiles_.begin());
  recent_tiles_.emplace_back(layers, *tiles);
  return tiles;
}

}  // namespace gridreach::viewer
