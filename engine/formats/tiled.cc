// From the layers of a Tiled map to obstacles and costs.

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

#include "absl/container/flat_hash_map.h"
#include "formats/fit_options.h"
#include "formats/palette.h"
#include "formats/tiled_objects.h"
#include "map/checks.h"
#include "text/fields.h"

namespace gridreach {
namespace {

// The words among `blocked` and `costs`, which name marks.
std::vector<std::string> MarksAskedFor(const ReadOptions& options) {
  std::vector<std::string> words = options.blocked;
  for (const auto& [word, cost] : options.costs) words.push_back(word);
  std::erase_if(words, [](const std::string& word) {
    return word == "none" || ToValue(word) || Comparison::Parse(word);
  });
  return words;
}

// What one layer says of a cell. Of several, the highest rank decides, and then the top layer.
struct Say {
  enum class Rank : uint8_t { kNoTile, kUnnamed, kListedFree, kCost, kWall };

  Rank rank = Rank::kNoTile;
  double meaning = 1;
};

class TiledReader {
 public:
  TiledReader(const std::string& path, const TiledNode& root, TiledFile file, Palette palette,
              const ReadOptions& options, ReadRun& run)
      : path_(path),
        root_(root),
        file_(std::move(file)),
        palette_(std::move(palette)),
        options_(options),
        run_(run),
        library_(run),
        asked_(MarksAskedFor(options)) {}

  absl::StatusOr<Map> Read() {
    GR_TRY(ChooseLayers());
    GR_ASSIGN(const Rect bounds, Bounds());
    GR_ASSIGN(Map map,
              file_.is_infinite || of_tiles_.empty() ? ReadSparse(bounds) : ReadFinite(bounds));
    GR_TRY(LayObjects(map));
    GR_TRY(CheckMarksFound());
    if (!of_tiles_.empty()) GR_TRY(palette_.Finish());
    return map;
  }

 private:
  using Rank = Say::Rank;

  // With no `layer`, marks in `blocked` are looked for in every layer.
  absl::Status ChooseLayers() {
    std::vector<std::string> names;
    names.reserve(file_.layers.size());
    for (const TiledLayer& layer : file_.layers) names.push_back(layer.name);
    std::vector<size_t> chosen = run_.layers.Find(names);
    is_by_name_ = !chosen.empty();
    std::set<std::string> different;
    for (const size_t place : chosen) {
      if (different.insert(names[place]).second) continue;
      return Invalid("several layers are called ", Quoted(names[place]), "; rename one");
    }
    if (!HasOtherFiles(options_)) GR_TRY(run_.layers.CheckAllFound());
    const bool blocks_marks =
        std::ranges::find_first_of(options_.blocked, asked_) != options_.blocked.end();
    for (size_t i = 0; i < names.size() && !is_by_name_; ++i) {
      if (blocks_marks || file_.layers[i].has_tiles || names.size() == 1) chosen.push_back(i);
    }
    if (!is_by_name_ && !blocks_marks && (chosen.size() != 1 || options_.blocked.empty())) {
      GR_TRY(CheckNoChoice(names));
    }
    for (const size_t place : chosen) {
      const TiledLayer& layer = file_.layers[place];
      (layer.has_tiles ? of_tiles_ : of_objects_).push_back(&layer);
    }
    if (asked_.empty() && of_objects_.empty()) return absl::OkStatus();
    GR_ASSIGN(tilesets_, library_.TilesetsOf(root_, path_, /*needed=*/!asked_.empty()));
    return absl::OkStatus();
  }

  // With no word from the user, any tile blocks. That is a guess if the map could mean more.
  absl::Status CheckNoChoice(std::span<const std::string> names) {
    GR_ASSIGN(tilesets_, library_.TilesetsOf(root_, path_, /*needed=*/false));
    const std::vector<std::string> marks = KnownMarks();
    if (names.size() == 1 && marks.empty()) return absl::OkStatus();
    return Invalid("the map has ", names.size() > 1 ? "several layers" : "marked tiles",
                   ", so say what blocks: choose with `layer` among ", ListNames(names),
                   marks.empty() ? "" : "; or with `blocked` among " + ListNames(marks));
  }

  // Those of the tilesets, and any others that have been met.
  std::vector<std::string> KnownMarks() const {
    std::set<std::string> words = met_;
    for (const auto& [first, tileset] : tilesets_) {
      for (const auto& [number, marks] : tileset->tiles) {
        for (std::string& word : marks.Words()) words.insert(std::move(word));
      }
    }
    std::erase_if(words, [](const std::string& word) { return absl::StrContains(word, '='); });
    return {words.begin(), words.end()};
  }

  // Where there are other files, a word may be meant for one of those.
  absl::Status CheckMarksFound() const {
    const std::vector<std::string> known = KnownMarks();
    for (const std::string& word : asked_) {
      const auto is_it = [&](const std::string& mark) {
        return absl::EqualsIgnoreCase(mark, word);
      };
      if (std::ranges::any_of(met_, is_it) || std::ranges::any_of(known, is_it)) {
        run_.marks[word] = absl::OkStatus();
      } else {
        run_.marks.try_emplace(word,
                               Invalid("no tile or object has the property or class ", Quoted(word),
                                       known.empty() ? "" : "; the map has " + ListNames(known)));
      }
    }
    return HasOtherFiles(options_) ? absl::OkStatus() : run_.CheckMarksFound();
  }

  // An infinite map reaches as far as the chunks of any layer, unless the options give bounds.
  absl::StatusOr<Rect> Bounds() const {
    std::optional<Rect> hull;
    for (const TiledLayer& layer : file_.layers) {
      for (const TiledChunk& chunk : layer.chunks)
        hull = hull.value_or(chunk.area).Hull(chunk.area);
    }
    for (const TiledLayer* layer : of_tiles_) {
      GR_TRY(CheckInPlace(*layer));
      if (file_.is_infinite || layer->chunks[0].area == of_tiles_[0]->chunks[0].area) continue;
      return Invalid("the layer ", Quoted(layer->name), " is not of the same size as the others");
    }
    if (!file_.is_infinite && !of_tiles_.empty()) return of_tiles_[0]->chunks[0].area;
    if (file_.is_infinite && options_.bounds) return *options_.bounds;
    if (hull) return *hull;
    if (file_.is_infinite) return Invalid("the infinite map has no tiles, so it needs `bounds`");
    return BoundsOfSize(root_.Whole("width"), root_.Whole("height"));
  }

  static absl::Status CheckInPlace(const TiledLayer& layer) {
    // Art is often nudged by a few pixels, and then each tile is still mostly in its own cell.
    if (std::abs(layer.offset.x) + std::abs(layer.offset.y) < 0.5) return absl::OkStatus();
    return Invalid("the layer ", Quoted(layer.name), " is offset by ", layer.offset.x, ",",
                   layer.offset.y,
                   " tiles; in Tiled, set its offset and those of its groups to 0, ",
                   "and move its tiles instead");
  }

  Say SayOf(double meaning, bool has_cost) const {
    if (has_cost) return {Rank::kCost, meaning};
    if (options_.invert) return {meaning == kWall ? Rank::kUnnamed : Rank::kListedFree, meaning};
    return {meaning == kWall ? Rank::kWall : Rank::kUnnamed, meaning};
  }

  // None if the options name none of the marks.
  absl::StatusOr<std::optional<Say>> SayOfMarks(const Marks& marks) {
    std::optional<Say> most;
    for (const std::string& word : marks.Words()) {
      met_.insert(word);
      if (ToValue(word) || !palette_.Names(word)) continue;
      GR_ASSIGN(const double meaning, palette_.OfWord(word));
      const Say say = SayOf(meaning, palette_.GivesCost(word));
      if (!most || std::pair(say.rank, say.meaning) > std::pair(most->rank, most->meaning))
        most = say;
    }
    return most;
  }

  absl::StatusOr<Say> SayOfTile(uint32_t tile, const TiledLayer& layer) {
    Marks marks = FindTile(tilesets_, tile).second;
    Marks of_layer;
    of_layer.Add(layer.node);
    marks.AddOuter(of_layer);
    GR_ASSIGN(const std::optional<Say> marked, SayOfMarks(marks));
    if (marked && !palette_.Names(absl::StrCat(tile))) return *marked;
    GR_ASSIGN(const double meaning, palette_.OfMark(tile));
    return SayOf(meaning, palette_.GivesCost(tile));
  }

  // Lays a chunk's tiles over `cells`, which are places in says_.
  absl::Status LayChunk(const TiledLayer& layer, const TiledChunk& chunk,
                        std::vector<uint32_t>& cells) {
    GR_ASSIGN(const std::vector<uint32_t> tiles, TilesOf(layer, chunk));
    cells.resize(tiles.size());
    absl::flat_hash_map<uint32_t, uint32_t>& places = places_[&layer];
    uint32_t place = 0;
    for (size_t i = 0; i < tiles.size(); ++i) {
      if (tiles[i] == 0) continue;
      if (i == 0 || tiles[i] != tiles[i - 1]) {
        const auto [entry, is_new] = places.try_emplace(tiles[i], says_.size());
        place = entry->second;
        if (is_new) {
          GR_ASSIGN(says_.emplace_back(), SayOfTile(tiles[i], layer));
        }
      }
      if (says_[place].rank >= says_[cells[i]].rank) cells[i] = place;
    }
    return absl::OkStatus();
  }

  // Calls visit(run, meaning) for each run of like cells in a row of the chunks, in order.
  template <typename Visit>
  absl::Status ForEachRun(const Visit& visit) {
    using Stack = std::vector<std::pair<const TiledLayer*, const TiledChunk*>>;
    std::map<std::tuple<int32_t, int32_t, int32_t, int32_t>, Stack> stacks;
    int64_t total = 0;
    for (const TiledLayer* layer : of_tiles_) {
      for (const TiledChunk& chunk : layer->chunks) {
        const Rect& area = chunk.area;
        stacks[{area.y1, area.x1, area.y2, area.x2}].emplace_back(layer, &chunk);
        total += area.area();
        if (total > kMaxWholeCells) {
          return OverLimit("the Tiled layers that are read are limited to ", kMaxWholeCells,
                           " cells");
        }
      }
    }
    for (const auto& [unused, stack] : stacks) {
      std::vector<uint32_t> cells;
      for (const auto& [layer, chunk] : stack) GR_TRY(LayChunk(*layer, *chunk, cells));
      if (std::ranges::count(cells, 0) > 0) {
        GR_ASSIGN(says_[0].meaning, palette_.OfMark(0));
      }
      const Rect& area = stack[0].second->area;
      const uint32_t* cell = cells.data();
      for (int32_t y = area.y1; y <= area.y2; ++y) {
        for (int32_t x = area.x1; x <= area.x2; ++x, ++cell) {
          const int32_t first = x;
          for (; x < area.x2 && cell[1] == cell[0]; ++x) ++cell;
          GR_TRY(visit(Rect{first, y, x, y}, says_[*cell].meaning));
        }
      }
    }
    return absl::OkStatus();
  }

  absl::StatusOr<Map> ReadFinite(const Rect& bounds) {
    GridBuilder grid(palette_.has_costs());
    GR_TRY(ForEachRun([&](const Rect& run, double meaning) {
      grid.AddRun(meaning, run.width());
      return grid.column() == bounds.width() ? grid.EndRow() : absl::OkStatus();
    }));
    return grid.Finish();
  }

  absl::StatusOr<Map> ReadSparse(const Rect& bounds) {
    GR_ASSIGN(const double ground, palette_.OfMark(0));  // Between the chunks there is no tile.
    std::vector<Rect> others;
    std::vector<Zone> zones = {{bounds, ground == kWall ? 1 : ground}};
    GR_TRY(ForEachRun([&](const Rect& run, double meaning) {
      if (!run.Overlaps(bounds)) return absl::OkStatus();
      if ((meaning == kWall) != (ground == kWall)) others.push_back(run.Intersection(bounds));
      if (meaning != kWall && meaning != zones[0].cost) zones.push_back({run, meaning});
      return CheckObstacleCount(std::ssize(others) + std::ssize(zones));
    }));
    ReadOptions options = options_;
    options.invert = ground == kWall;
    GR_ASSIGN(Map map, MapOfRects(bounds, std::move(others), options));
    GR_TRY(map.legend().AddZones(bounds, zones));
    return map;
  }

  // The objects whose marks are asked for count. If a layer that was chosen has none, all do.
  absl::Status CollectObjects(const TiledLayer& layer, const ShapeGrid& grid,
                              std::vector<Shape>& shapes, std::vector<Zone>& zones) {
    GR_ASSIGN(const std::vector<TiledObject> objects,
              ObjectsOf(layer, file_, path_, tilesets_, library_));
    std::vector<std::optional<Say>> says;
    bool has_listed = false;
    for (const TiledObject& object : objects) {
      GR_ASSIGN(says.emplace_back(), SayOfMarks(object.marks));
      has_listed |= says.back() && says.back()->rank != Rank::kCost;
    }
    const bool all_count = (is_by_name_ || options_.blocked.empty()) && !has_listed;
    for (size_t i = 0; i < objects.size(); ++i) {
      const bool has_cost = says[i] && says[i]->rank == Rank::kCost;
      if (has_cost ? options_.invert : says[i] || all_count) shapes.push_back(objects[i].shape);
      if (!has_cost) continue;
      GR_ASSIGN(const std::vector<Rect> rects,
                Rasterize({&objects[i].shape, 1}, grid, options_.cover.value_or(Cover::kTouched)));
      for (const Rect& rect : rects) zones.push_back({rect, says[i]->meaning});
      GR_TRY(CheckZoneCount(zones.size()));
    }
    return absl::OkStatus();
  }

  absl::Status LayObjects(Map& map) {
    const ShapeGrid grid = {map.bounds(), Frame{}};
    std::vector<Shape> shapes;
    std::vector<Zone> zones;
    for (const TiledLayer* layer : of_objects_) {
      GR_TRY(At("the layer " + Quoted(layer->name), CollectObjects(*layer, grid, shapes, zones)));
    }
    GR_TRY(map.legend().AddZones(map.bounds(), zones));
    if (shapes.empty()) return absl::OkStatus();
    GR_ASSIGN(const std::vector<Rect> rects, CellsOfShapes(std::move(shapes), grid, options_));
    return options_.invert ? FreeAll(map, rects, options_) : BlockAll(map, rects);
  }

  const std::string& path_;
  const TiledNode root_;
  const TiledFile file_;
  Palette palette_;
  const ReadOptions& options_;
  ReadRun& run_;
  TiledLibrary library_;
  TiledLibrary::Tilesets tilesets_;

  bool is_by_name_ = false;
  std::vector<const TiledLayer*> of_tiles_;
  std::vector<const TiledLayer*> of_objects_;

  const std::vector<std::string> asked_;
  std::set<std::string> met_;        // The marks of the tiles and objects that were read.
  std::vector<Say> says_ = {Say{}};  // The first is for no tile.
  std::map<const TiledLayer*, absl::flat_hash_map<uint32_t, uint32_t>>
      places_;  // Of tiles in says_.
};

}  // namespace

absl::StatusOr<Map> ReadTiled(const Document& document, const ReadOptions& options, ReadRun& run) {
  GR_ASSIGN(const TiledTree tree, TiledTree::Of(document));
  GR_ASSIGN(TiledFile file, TiledFile::Of(tree.root));
  GR_ASSIGN(Palette palette, Palette::Make(options));
  return TiledReader(document.path, tree.root, std::move(file), std::move(palette), options, run)
      .Read();
}

absl::Status ReadRun::CheckMarksFound() const {
  // Their cells can be words too, and they check their own.
  for (const Format format :
       {Format::kPicture, Format::kMatrix, Format::kJson, Format::kMovingAi}) {
    if (std::ranges::count(formats, format) > 0) return absl::OkStatus();
  }
  for (const auto& [word, status] : marks) GR_TRY(status);
  return absl::OkStatus();
}

}  // namespace gridreach
