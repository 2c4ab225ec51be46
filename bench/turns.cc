// Paths with a cost for turns: connectors in diagrams, against libavoid and against plain paths.

#include <cmath>
#include <fstream>
#include <random>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "scenarios.h"

namespace gridreach::bench {
namespace {

constexpr double kUsualTurnCost = 10;  // libavoid's default.

// Boxes of 40 to 120 by 30 to 70 cells, at least 10 apart. They cover about a quarter of the map.
class Diagram {
 public:
  explicit Diagram(int count) : side_(static_cast<int32_t>(130 * std::sqrt(count))) {
    while (std::ssize(boxes_) < count) {
      const Point size = {Between(40, 120), Between(30, 70)};
      const Point low = {Between(kGap, side_ - size.x - kGap),
                         Between(kGap, side_ - size.y - kGap)};
      AddIfApart({low.x, low.y, low.x + size.x - 1, low.y + size.y - 1});
    }
  }

  const std::vector<Rect>& boxes() const { return boxes_; }
  Map ToMap() const {
    Map map(Rect::OfSize(side_, side_));
    map.BlockAll(boxes_);
    return map;
  }

  // From beside the right side of any box to beside the left side of any.
  std::vector<Query> Connectors(size_t count) {
    std::vector<Query> connectors(count);
    for (auto& [from, to] : connectors) {
      const Rect& one = boxes_[random_() % boxes_.size()];
      const Rect& other = boxes_[random_() % boxes_.size()];
      from = {one.x2 + 2, (one.y1 + one.y2) / 2};
      to = {other.x1 - 2, (other.y1 + other.y2) / 2};
    }
    return connectors;
  }

 private:
  static constexpr int32_t kGap = 10;
  static constexpr int32_t kSquare = 256;  // Boxes that are too close start in adjacent squares.

  int32_t Between(int32_t least, int32_t most) {
    return least + static_cast<int32_t>(random_() % (most - least + 1));
  }

  void AddIfApart(const Rect& box) {
    const Rect around = {box.x1 - kGap, box.y1 - kGap, box.x2 + kGap, box.y2 + kGap};
    const Point square = {box.x1 / kSquare, box.y1 / kSquare};
    for (int32_t i = 0; i < 9; ++i) {
      for (const Rect& other : by_square_[{square.x + i % 3 - 1, square.y + i / 3 - 1}]) {
        if (other.Overlaps(around)) return;
      }
    }
    by_square_[square].push_back(box);
    boxes_.push_back(box);
  }

  int32_t side_;
  std::mt19937_64 random_{1};
  std::vector<Rect> boxes_;
  absl::flat_hash_map<Point, std::vector<Rect>> by_square_;
};

struct Routing {
  Index index;
  std::vector<Query> queries;
};

// "diagram-N" has N boxes. On any other workload, the ends are random cells of one region.
Routing RoutingOf(const std::string& workload) {
  const size_t count = workload == "diagram-100000" ? 40 : 100;
  if (workload.starts_with("diagram-")) {
    Diagram diagram(std::stoi(workload.substr(8)));
    return {Ok(Index::Build(diagram.ToMap())), diagram.Connectors(count)};
  }
  Routing routing = {IndexOf(workload), UniformQueries(MapOf(workload), 100 * count)};
  std::erase_if(routing.queries,
                [&](Query q) { return routing.index.Reach(q.from, q.to) != Outcome::kReachable; });
  routing.queries.resize(std::min(routing.queries.size(), count));
  return routing;
}

// Of one path with its waypoints, once the finder has prepared all that it will.
std::string TimeRouting(Suite& suite, const std::string& workload, double turn_cost) {
  return suite.Time(absl::StrCat("turns/", workload, "/", turn_cost), [=](benchmark::State& state) {
    const Routing routing = RoutingOf(workload);
    PathFinder finder(routing.index, {.turns = {turn_cost}});
    const auto route_all = [&] {
      for (const auto& [from, to] : routing.queries) Ok(finder.Find(from, to));
    };
    route_all();
    while (state.KeepRunning()) route_all();
    state.counters["items"] = static_cast<double>(routing.queries.size());
  });
}

// Its figure "search" is the seconds of one.
std::string TimeLibavoid(Suite& suite, const std::string& binary, int boxes) {
  return suite.Time(absl::StrCat("turns/libavoid/", boxes), [=](benchmark::State& state) {
    const Routing routing = RoutingOf(absl::StrCat("diagram-", boxes));
    const std::filesystem::path file = Scratch(absl::StrCat("diagram-", boxes), [&](auto& name) {
      std::ofstream out(name);
      out << kUsualTurnCost << '\n' << boxes << '\n';
      const Diagram diagram(boxes);
      for (const auto& [x1, y1, x2, y2] : diagram.boxes())
        out << x1 << ' ' << y1 << ' ' << x2 << ' ' << y2 << '\n';
      out << routing.queries.size() << '\n';
      for (const auto& [from, to] : routing.queries)
        out << from.x << ' ' << from.y << ' ' << to.x << ' ' << to.y << '\n';
    });
    while (state.KeepRunning())
      RunPeer(file.parent_path(), {std::filesystem::absolute(binary), file});
    std::ifstream output(file.parent_path() / "output");
    output >> state.counters["search"].value;
    PathFinder finder(routing.index, {.turns = {kUsualTurnCost}});
    for (const auto& [from, to] : routing.queries) {
      double theirs = 0;
      output >> theirs;
      Require(Ok(finder.Find(from, to)).length() <= theirs, "libavoid found a cheaper route");
    }
  });
}

// Of routing 100 connectors among 5,000 boxes, perhaps after one of those has moved by a cell.
std::string TimeRerouting(Suite& suite, bool moves_a_box) {
  return suite.Time(moves_a_box ? "turns/moved" : "turns/unmoved", [=](benchmark::State& state) {
    Diagram diagram(5000);
    const std::vector<Query> connectors = diagram.Connectors(100);
    LiveIndex live = Ok(LiveIndex::Build(diagram.ToMap()));
    const auto route_all = [&] {
      for (const auto& [from, to] : connectors)
        Require(Ok(live.FindPath(from, to, {.turns = {kUsualTurnCost}})).found(), "no route");
    };
    route_all();
    for (size_t i = 0; state.KeepRunning(); ++i) {
      if (moves_a_box) {
        const Rect& box = diagram.boxes()[i % diagram.boxes().size()];
        Ok(live.Clear(box));
        Ok(live.Block({box.x1, box.y1 + 1, box.x2, box.y2 + 1}));
      }
      route_all();
    }
  });
}

void AddTurns(Suite& suite, const PeerPaths& peers) {
  suite.Table("A connector, against libavoid's search");
  if (!peers["libavoid"].empty()) {
    suite.Row("diagram-1000", TimeRouting(suite, "diagram-1000", kUsualTurnCost),
              {TimeLibavoid(suite, peers["libavoid"], 1000) + ":search"});
  }
  for (const double cost : {1e-6, kUsualTurnCost, 1000.0}) {
    suite.Table(absl::StrCat("A path whose turns cost ", cost, ", against a plain one"));
    for (const std::string& workload :
         Available({"diagram-1000", "diagram-100000", "blocks-1e4", "scatter-1e5",
                    "Berlin_0_1024.map", "16room_000.map"}))
      suite.Row(workload, TimeRouting(suite, workload, cost), {TimeRouting(suite, workload, 0)});
  }
  suite.Table("Moving one box among 5,000 and routing 100 connectors, against routing them alone");
  suite.Row("diagram-5000", TimeRerouting(suite, true), {TimeRerouting(suite, false)});
}

const Topic kTurnsTopic("turns", AddTurns);

}  // namespace
}  // namespace gridreach::bench
