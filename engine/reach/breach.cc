// The breach, by Dijkstra's algorithm over regions.
//
// Two rooms that are d steps apart are joined by clearing d - 1 cells, so every region is a
// neighbour of every other, at the least such cost over their rooms. Those pairs are far too many
// to list. Instead, a region that has been reached asks a tree for the nearest room that has not.
// Once that room is reached too, by whatever way, the region asks again, but no longer looks behind
// it: see shadows.h. Without that, every region would go on asking about the whole frontier.
//
// In the cheapest chain, each crossing runs through blocked cells alone: a free cell on the way
// would be a region that makes the chain cheaper. Nor does one end on a speck, which has a free
// neighbour that is nearer. So the rooms without specks will do.

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <numeric>
#include <queue>
#include <tuple>

#include "base/progress.h"
#include "base/zeroed_array.h"
#include "gridreach/weak_points.h"
#include "map/rects.h"
#include "map/waypoints.h"
#include "reach/groups.h"
#include "reach/index_data.h"
#include "reach/shadows.h"
#include "spatial/box_tree.h"

namespace gridreach {
namespace {

constexpr int64_t kNoneLeft = INT64_MAX;

// The fewest steps between two rectangles, over open ground.
int64_t StepsBetween(const Rect& a, const Rect& b, bool diagonals) {
  const int64_t dx = std::max({a.x1 - b.x2, b.x1 - a.x2, 0});
  const int64_t dy = std::max({a.y1 - b.y2, b.y1 - a.y2, 0});
  return diagonals ? std::max(dx, dy) : dx + dy;
}

// A cell of each that are those steps apart. Where the two face each other, it takes the middle.
Query ClosestCells(const Rect& from, const Rect& to) {
  const Rect facing = from.Intersection(to);
  const Point middle = {std::midpoint(facing.x1, facing.x2), std::midpoint(facing.y1, facing.y2)};
  const auto nearest_in = [&](const Rect& r) { return ClosestCellIn(r, middle); };
  return {nearest_in(from), nearest_in(to)};
}

// Every room, by position and by region. A room's number is its place in the tree.
struct RoomAtlas {
  BoxTree tree;
  BoxTree turned;  // The same rooms, Turned; or none if there are no diagonal steps.
  std::vector<Label> labels;
  Groups<uint32_t> by_region;

  static absl::StatusOr<RoomAtlas> Build(const IndexData& index) {
    GR_ASSIGN(const Outline* outline, index.Derived<Outline>());
    BoxTree tree = BoxTree::Of(outline->rooms);
    GR_TRY(Checkpoint("breach", 0));
    std::vector<Label> labels;
    labels.reserve(outline->rooms.size());
    for (const uint32_t source : tree.sources()) labels.push_back(outline->labels.of_room[source]);
    Groups<uint32_t> by_region(index.region_count + 1, [&](const auto& add) {
      for (uint32_t room = 0; room < labels.size(); ++room) add(labels[room], room);
    });
    std::vector<Rect> turned(index.model.diagonal == Diagonal::kSqueeze ? labels.size() : 0);
    for (size_t room = 0; room < turned.size(); ++room) turned[room] = Turned(tree.boxes()[room]);
    return RoomAtlas{std::move(tree), BoxTree(std::move(turned)), std::move(labels),
                     std::move(by_region)};
  }
};

// The rooms that a search has yet to reach.
class UnreachedRooms {
 public:
  struct Nearest {
    int64_t steps = kNoneLeft;
    uint32_t room = 0;
  };

  UnreachedRooms(const RoomAtlas& atlas, bool diagonals)
      : levels_(atlas.tree.levels()),
        turned_(atlas.turned.levels()),
        sources_(atlas.tree.sources()),
        diagonals_(diagonals) {
    for (const auto& level : levels_) {
      const size_t count = level.size();
      std::vector<uint8_t>& left =
          children_left_.emplace_back((count + kFanOut - 1) / kFanOut, 0xff);
      left.back() >>= left.size() * kFanOut - count;
    }
  }

  bool Has(size_t place) const {
    return (children_left_[0][place / kFanOut] >> place % kFanOut & 1) != 0;
  }

  void Remove(size_t place) {
    for (std::vector<uint8_t>& left : children_left_) {
      left[place / kFanOut] &= ~(1 << place % kFanOut);
      place /= kFanOut;
      if (left[place] != 0) return;
    }
  }

  struct Question {
    Rect from;
    Area area;      // Only rooms that overlap it count.
    int64_t least;  // Those that are nearer count as this far, so the first of them will do.
  };

  Nearest NearestTo(const Question& question) const {
    Nearest best;
    Descend(question, levels_.size() - 1, 0, best);
    return best;
  }

 private:
  static constexpr size_t kFanOut = BoxTree::kFanOut;
  static_assert(kFanOut == 8, "a node's children are the bits of a byte");

  // Tries the children of `parent` that are on `level`, nearest first.
  void Descend(const Question& question, size_t level, size_t parent, Nearest& best) const {
    const auto& [from, area, least] = question;
    std::array<int64_t, kFanOut> steps;
    steps.fill(kNoneLeft);
    for (unsigned left = children_left_[level][parent]; left != 0; left &= left - 1) {
      const int i = std::countr_zero(left);
      const Rect& box = levels_[level][parent * kFanOut + i];
      if (!area.upright.Overlaps(box)) continue;
      if (diagonals_ && !area.turned.Overlaps(turned_[level][parent * kFanOut + i])) continue;
      steps[i] = StepsBetween(from, box, diagonals_);
    }
    while (true) {
      int64_t& nearest = *std::ranges::min_element(steps);
      if (std::max(nearest, least) >= best.steps) return;
      const size_t child = parent * kFanOut + (&nearest - steps.data());
      if (level == 0) {
        best = {std::max(nearest, least), static_cast<uint32_t>(child)};
        // Of equals, the topmost.
        for (uint32_t i = 0, room = parent * kFanOut; i < kFanOut; ++i, ++room) {
          if (steps[i] == nearest && sources_[room] < sources_[best.room]) best.room = room;
        }
      } else {
        Descend(question, level - 1, child, best);
      }
      nearest = kNoneLeft;
    }
  }

  const std::vector<std::vector<Rect>>& levels_;
  const std::vector<std::vector<Rect>>& turned_;
  const std::vector<uint32_t>& sources_;
  const bool diagonals_;
  // For each level, a bit a node: whether any room beneath it is left.
  std::vector<std::vector<uint8_t>> children_left_;
};

// How a region was reached.
struct Crossing {
  int64_t cells;  // Those cleared since the search's first region.
  uint32_t from_room;
  uint32_t to_room;
};

class BreachSearch {
 public:
  BreachSearch(const RoomAtlas& atlas, bool diagonals)
      : atlas_(atlas),
        diagonals_(diagonals),
        unreached_(atlas, diagonals),
        crossings_(atlas.by_region.key_count()) {}

  // The crossings of a cheapest chain, each by the free cells at its ends, from `last` to `first`.
  absl::StatusOr<std::vector<Query>> Run(Label first, Label last) {
    constexpr int64_t kOffersPerCheckpoint = 1 << 12;
    Reach(first, {.cells = 0});
    for (int64_t done = 1; !IsReached(last); ++done) {
      if (done % kOffersPerCheckpoint == 0) GR_TRY(Checkpoint("breach", done));
      if (offers_.empty()) return InconsistentIndexError();
      const Offer offer = offers_.top();
      offers_.pop();
      Take(offer);
    }
    std::vector<Query> chain;
    for (Label label = last; label != first; label = atlas_.labels[crossings_[label].from_room]) {
      chain.push_back(
          ClosestCells(Room(crossings_[label].to_room), Room(crossings_[label].from_room)));
    }
    return chain;
  }

 private:
  // Rooms of one region, from `begin` to before `end` in RoomAtlas::by_region.
  struct Group {
    uint32_t begin;
    uint32_t end;
    Rect hull;

    uint32_t size() const { return end - begin; }
  };

  // No crossing from the group into the area reaches a new region with fewer than `cells` in all. A
  // group is split only when its offer comes up, so the far side of a big region is never looked
  // at.
  struct Offer {
    int64_t cells;
    Group group;
    Area area;
    uint32_t target;  // The unreached room that was nearest to the group's hull.

    friend bool operator>(const Offer& a, const Offer& b) {
      return std::tuple(a.cells, a.group.size(), a.group.begin) >
             std::tuple(b.cells, b.group.size(), b.group.begin);
    }
  };

  const Rect& Room(uint32_t room) const { return atlas_.tree.boxes()[room]; }
  bool IsReached(Label label) const { return !unreached_.Has(atlas_.by_region[label].front()); }

  void Take(const Offer& offer) {
    assert(offer.cells >= frontier_);
    frontier_ = offer.cells;
    const Group& group = offer.group;
    const Label target = atlas_.labels[offer.target];
    if (!IsReached(target) && group.size() == 1) {
      Reach(target, {offer.cells, atlas_.by_region.items()[group.begin], offer.target});
    }
    if (IsReached(target)) {
      const int64_t slack = CellsTo(group) - crossings_[target].cells;
      for (const Area& area :
           OutsideShadows(offer.area, group.hull, Room(offer.target), slack, diagonals_)) {
        MakeOffer(group, area);
      }
    } else {
      constexpr uint32_t kParts = 4;
      const uint32_t part = (group.size() + kParts - 1) / kParts;
      for (uint32_t begin = group.begin; begin < group.end; begin += part) {
        MakeOffer(GroupOf(begin, std::min(begin + part, group.end)), offer.area);
      }
    }
  }

  void Reach(Label label, const Crossing& crossing) {
    crossings_[label] = crossing;
    const Group all = GroupOf(atlas_.by_region.StartOf(label), atlas_.by_region.StartOf(label + 1));
    for (uint32_t i = all.begin; i < all.end; ++i) unreached_.Remove(atlas_.by_region.items()[i]);
    MakeOffer(all, Area());
  }

  Group GroupOf(uint32_t begin, uint32_t end) const {
    Rect hull = Room(atlas_.by_region.items()[begin]);
    for (uint32_t i = begin + 1; i < end; ++i) hull = hull.Hull(Room(atlas_.by_region.items()[i]));
    return {begin, end, hull};
  }

  int64_t CellsTo(const Group& group) const {
    return crossings_[atlas_.labels[atlas_.by_region.items()[group.begin]]].cells;
  }

  void MakeOffer(const Group& group, const Area& area) {
    const int64_t so_far = CellsTo(group);
    // A crossing clears a cell at least, and all that is cheaper than the frontier has been
    // reached.
    const int64_t least_cells = std::max<int64_t>(1, frontier_ - so_far);
    const auto [steps, room] = unreached_.NearestTo({group.hull, area, least_cells + 1});
    if (steps != kNoneLeft) offers_.push({so_far + steps - 1, group, area, room});
  }

  const RoomAtlas& atlas_;
  const bool diagonals_;
  UnreachedRooms unreached_;
  ZeroedArray<Crossing> crossings_;  // By label. A short search touches few.
  std::priority_queue<Offer, std::vector<Offer>, std::greater<>> offers_;
  int64_t frontier_ = 0;
};

// Appends the cells between two that are not neighbours: along a row, and then along a column.
void AddSquareWay(Query ends, std::vector<Rect>& rects) {
  const auto [from, to] = ends;
  const Point step = Leg(from, to).step;
  const Point last = step.y == 0 ? Point{to.x - step.x, to.y} : Point{to.x, to.y - step.y};
  if (last.x != from.x)
    rects.push_back(Rect::OfCorners({from.x + step.x, from.y}, {last.x, from.y}));
  if (last.y != from.y) rects.push_back(Rect::OfCorners({to.x, from.y + step.y}, last));
}

// The same with diagonal steps: one of those, all the straight ones, and the other diagonal ones.
absl::Status AddSlantedWay(Query ends, std::vector<Rect>& rects) {
  const auto [from, to] = ends;
  const Leg back(to, from);
  const int32_t slants = std::min(std::abs(to.x - from.x), std::abs(to.y - from.y));
  const int32_t single_cells = std::max(slants - 2, 0);
  if (std::ssize(rects) + 1 + single_cells > kMaxBreachRects) {
    return OverLimit("the breach runs aslant for ", back.steps - 1, " cells, between cells ",
                     from.x, ",", from.y, " and ", to.x, ",", to.y, ", which is past the limit of ",
                     kMaxBreachRects, " rectangles");
  }
  const Point first = {from.x - back.step.x, from.y - back.step.y};
  rects.push_back(Rect::OfCorners(first, slants >= 2 ? back.At(slants - 1) : Leg(to, first).At(1)));
  for (int32_t t = single_cells; t >= 1; --t) rects.push_back(Rect::OfCell(back.At(t)));
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::optional<Breach>> FindBreach(const Index& index, Point from, Point to) {
  const IndexData& data = IndexData::Of(index);
  const Label start = data.Locate(from);
  const Label goal = data.Locate(to);
  if (OutcomeOf(start, goal) != Outcome::kUnreachable) return std::nullopt;
  GR_TRY(CheckIsOneSheet(data.bounds, data.legend, "a breach"));

  const Stage stage("breach");
  const bool diagonals = index.model().diagonal == Diagonal::kSqueeze;
  GR_ASSIGN(const RoomAtlas* atlas, data.Derived<RoomAtlas>());
  // From the side with fewer rooms, which has fewer neighbours to rule out.
  const bool from_goal = std::pair(atlas->by_region[goal].size(), goal) <
                         std::pair(atlas->by_region[start].size(), start);
  GR_ASSIGN(
      const std::vector<Query> chain,
      BreachSearch(*atlas, diagonals).Run(from_goal ? goal : start, from_goal ? start : goal));

  Breach breach;
  for (const Query& ends : chain) {
    if (diagonals) {
      GR_TRY(AddSlantedWay(ends, breach.rects));
    } else {
      AddSquareWay(ends, breach.rects);
    }
  }
  if (!from_goal) std::ranges::reverse(breach.rects);
  if (breach.rects.empty()) return InconsistentIndexError();
  breach.bounds = breach.rects.front();
  for (const Rect& rect : breach.rects) {
    breach.cells += rect.area();
    breach.bounds = breach.bounds.Hull(rect);
  }
  stage.End(breach.cells, "cells");
  return breach;
}

}  // namespace gridreach
