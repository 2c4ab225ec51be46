// Reachability and paths on a map that changes.
//
//   absl::StatusOr<gridreach::LiveIndex> live = gridreach::LiveIndex::Build(map);
//   live->Block(gridreach::Rect::OfCell({99'999, 10}));
//   live->Reach({0, 0}, {0, 99'999});  // Outcome::kUnreachable
//
// A small edit and a query each take microseconds, whatever the size of the map. A big edit's cost
// follows the obstacles that it meets, and is never much more than that of a new Index. Queries are
// several times slower than an Index's. A call that fails, even for lack of memory, changes
// nothing.
//
// An edit may name a group, and changes only that one. A cell is blocked if any group blocks it.
// The map's own obstacles are the group with no name.
//
// Any number of threads may call const methods at once. Every other call needs it to itself.

#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gridreach/field.h"
#include "gridreach/geometry.h"
#include "gridreach/index.h"
#include "gridreach/map.h"
#include "gridreach/model.h"
#include "gridreach/path.h"
#include "gridreach/snap.h"

namespace gridreach {

class LiveIndex {
 public:
  static absl::StatusOr<LiveIndex> Build(const Map& map, const Model& model = {},
                                         int64_t max_rooms = kDefaultMaxRooms);
  // Starts from `index`, with the groups that it has from a Snapshot, and builds nothing. The first
  // small edit then does the work of Build.
  explicit LiveIndex(const Index& index);
  LiveIndex(LiveIndex&&) noexcept;
  LiveIndex& operator=(LiveIndex&&) noexcept;
  ~LiveIndex();

  // Edits are to cells, so clearing part of a rectangle leaves the rest. Corners may come in any
  // order, and a part outside the bounds is ignored. An edit that is wholly outside, or that passes
  // a limit, fails and changes nothing.
  absl::Status Block(const Rect& rect, absl::string_view group = {});
  absl::Status Clear(const Rect& rect, absl::string_view group = {});

  // Several edits as one: if any fails, none is made.
  absl::Status BlockAll(std::span<const Rect> rects, absl::string_view group = {});
  absl::Status ClearAll(std::span<const Rect> rects, absl::string_view group = {});

  // Blocks and clears a chunk at once. `blocked` is as for Map::FromMask, and its first cell goes
  // at `origin`. A part outside the bounds or the origin's floor is ignored; round the globe, it
  // wraps.
  absl::Status SetTiles(std::span<const uint8_t> blocked, int64_t width, int64_t height,
                        Point origin, absl::string_view group = {});

  // Lays a wire: blocks the cells of a path, ends included, and all within `spacing` cells of them
  // in x and y. A slanting leg takes one rectangle a row, and no rule can squeeze through it.
  // Nothing is laid between the ends of a link.
  absl::Status BlockPath(std::span<const Point> waypoints, int32_t spacing = 0,
                         absl::string_view group = {}, std::span<const LinkTaken> links = {});
  absl::Status BlockPath(const Path& path, int32_t spacing = 0, absl::string_view group = {});
  // The cells that BlockPath would block. As zones, they make a wire that is dear to cross.
  absl::StatusOr<std::vector<Rect>> CellsAlong(std::span<const Point> waypoints,
                                               int32_t spacing = 0,
                                               std::span<const LinkTaken> links = {}) const;

  // Lays zones over the terrain, as Legend::AddZones does. The later wins, whatever its group.
  absl::Status AddZones(std::span<const Zone> zones, absl::string_view group = {});

  // As Legend::AddLinks, each in its own group. No end may be on an obstacle. One that is blocked
  // later closes its link until it is cleared.
  absl::Status AddLinks(std::span<const Link> links);

  // Takes away a named group's obstacles, zones and links, at about the cost of adding them. It is
  // no error if there are none.
  absl::Status Remove(absl::string_view group);
  // The names of those that hold anything, in order.
  std::vector<std::string> Groups();

  // Changes how the mover moves, which costs a build.
  absl::Status SetModel(const Model& model);

  // Undo takes back the edits since the last mark, and that mark; it leaves the model as it is. A
  // mark is O(1), and an undo costs at most what those edits did.
  absl::Status Mark();
  absl::Status Undo();

  Outcome Reach(Point from, Point to) const;

  // `outcomes` must be as long as `queries`.
  absl::Status Reach(std::span<const Query> queries, std::span<Outcome> outcomes,
                     int threads = 0) const;

  // As Index::Visible.
  Outcome Visible(Point from, Point to);
  absl::Status Visible(std::span<const Query> queries, std::span<Outcome> outcomes,
                       int threads = 0);

  // As PathFinder::Find, on the map as it is now. The cost follows the obstacles near the path,
  // until searches since the last edit would have paid for a Snapshot; then it uses one.
  absl::StatusOr<Path> FindPath(Point from, Point to, const PathOptions& options = {});

  absl::StatusOr<Path> FindBetween(std::span<const Point> starts, std::span<const Point> goals,
                                   const PathOptions& options = {});
  // A batch on the map as it is now. Later edits do not change it.
  PathBatch NewBatch(const PathOptions& options = {}, int threads = 0);
  // Likewise, a Snapper.
  Snapper NewSnapper(double distance, int threads = 0);

  // As Field::Build. With a limit, the cost follows the obstacles within it. Later edits do not
  // change the field, and it may outlive this LiveIndex.
  absl::StatusOr<Field> BuildField(std::span<const Point> sources,
                                   const FieldOptions& options = {});
  // Likewise, as Field::FromRects.
  absl::StatusOr<Field> BuildFieldFromRects(std::span<const Rect> sources,
                                            const FieldOptions& options = {});

  // Whether `from` can reach `to` now, and could not if `rect` were blocked. Leaves the map as it
  // was.
  absl::StatusOr<bool> WouldCut(const Rect& rect, Point from, Point to);
  // Likewise, if all of `rects` were.
  absl::StatusOr<bool> WouldCutAll(std::span<const Rect> rects, Point from, Point to);

  // The map as it is now, for regions, walls, pictures and saving. The first call after any run of
  // edits builds a new Index; later ones return the same.
  absl::StatusOr<Index> Snapshot();

  const Rect& bounds() const;
  const Model& model() const;
  // It has no groups, and lists no zone from the first that has a named group. A Snapshot's has
  // all.
  const Legend& legend() const;
  // Grows with each change to the map or the model.
  int64_t version() const;
  int64_t mark_count() const;
  // The memory that it holds, leaving out the snapshot and the marks. O(obstacles).
  int64_t Bytes() const;

 private:
  class World;
  explicit LiveIndex(std::unique_ptr<World> world);

  std::unique_ptr<World> world_;
};

}  // namespace gridreach
