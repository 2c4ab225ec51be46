// One search for many targets.

#include <cmath>
#include <numbers>
#include <random>

#include "absl/strings/str_cat.h"
#include "workloads.h"

namespace gridreach::bench {
namespace {

constexpr size_t kLookups = 100'000;

// One start, and goals that it can reach.
std::vector<Query> FromOneStart(const Index& index) {
  const Point start = Ok(index.Regions())[0].sample;
  std::vector<Query> queries = Ok(RandomPairs(index, kLookups));
  for (Query& query : queries) query.from = start;
  return queries;
}

// Many sources on a map.
struct Crowd {
  std::string workload;  // Or "empty".
  std::string layout = "at random";
  Diagonal rule = Diagonal::kClear;
  bool has_zones = false;
  double limit = INFINITY;

  std::string Label() const {
    return absl::StrCat(workload, ", ", layout, ", ", Name(rule), has_zones ? ", 1,000 zones" : "",
                        std::isinf(limit) ? "" : absl::StrCat(", a limit of ", limit));
  }

  Map MakeMap() const {
    Map map = workload == "empty" ? Map(Rect::OfSize(kSide, kSide)) : MapOf(workload);
    std::vector<Zone> zones;
    for (const Query& query : UniformQueries(map, has_zones ? 1000 : 0)) {
      const Point far = {query.from.x + query.to.x / 20, query.from.y + query.to.y / 20};
      zones.push_back(
          {Rect::OfCorners(query.from, far).Intersection(map.bounds()), 2.0 + far.x % 4});
    }
    if (has_zones) Ok(map.legend().AddZones(map.bounds(), zones));
    return map;
  }

  std::vector<Rect> MakeSources(int count) const {
    std::mt19937_64 random(2);
    std::uniform_real_distribution<double> anywhere(0, kSide);
    std::normal_distribution<double> nearby(0, 1000);
    std::vector<Rect> sources;
    for (int i = 0; i < count; ++i) {
      const double along = static_cast<double>(kSide) * i / count;
      const double angle = 2 * std::numbers::pi * i / count;
      std::pair<double, double> at = {anywhere(random), anywhere(random)};
      if (layout == "in clusters")
        at = {9000 * (i % 10 + 1) + nearby(random), 9000 * (i * 3 % 10 + 1) + nearby(random)};
      if (layout == "on a diagonal") at = {along, along};
      if (layout == "on a row") at = {along, kSide / 2};
      if (layout == "on a circle")
        at = {kSide * (0.5 + 0.3 * std::cos(angle)), kSide * (0.5 + 0.3 * std::sin(angle))};
      const Point cell = {static_cast<int32_t>(at.first), static_cast<int32_t>(at.second)};
      const int32_t more = layout == "as squares" ? 99 : 0;
      sources.push_back({cell.x, cell.y, cell.x + more, cell.y + more});
    }
    return sources;
  }

  static constexpr int32_t kSide = 100'000;
};

// From a new index: the field, and as many lookups as it has sources.
std::string TimeCrowd(Suite& suite, const Crowd& crowd, int count) {
  return suite.Time(
      absl::StrCat("field/crowd/", crowd.Label(), "/", count), [=](benchmark::State& state) {
        const Map map = crowd.MakeMap();
        const std::vector<Rect> sources = crowd.MakeSources(count);
        std::vector<Point> points(count);
        std::ranges::transform(UniformQueries(map, count), points.begin(), &Query::to);
        std::vector<Reading> readings(count);
        while (state.KeepRunning()) {
          const double before = BytesInUse();
          const Index index = Ok(Index::Build(map, {crowd.rule}, kDefaultMaxRooms, 1));
          const Field field = Ok(Field::FromRects(index, sources, {.limit = crowd.limit}));
          Ok(field.Read(points, readings, 1));
          state.counters["bytes"] = BytesInUse() - before;
        }
      });
}

void AddCrowds(Suite& suite) {
  const std::vector<Crowd> crowds = {
      {"empty"},
      {"empty", "at random", Diagonal::kNever},
      {"empty", "on a diagonal", Diagonal::kNever},
      {"empty", "on a circle", Diagonal::kGraze},
      {.workload = "empty", .has_zones = true},
      {.workload = "empty", .layout = "on a row", .has_zones = true},
      {"scatter-1e3", "on a diagonal", Diagonal::kSqueeze},
      {"scatter-1e5"},
      {"scatter-1e5", "in clusters"},
      {"scatter-1e5", "as squares"},
      {.workload = "scatter-1e5", .limit = 200},
      {"scatter"},
      {"blocks"},
      {"blocks", "on a row"},
      {.workload = "blocks", .has_zones = true},
      {"coast"},
      {"coast", "on a circle"},
  };
  for (const std::string figure : {"", ":bytes"}) {
    suite.Table(absl::StrCat("A field from 10^5 sources against one from 10^4, in ",
                             figure.empty() ? "time" : "the memory that it keeps"));
    for (const Crowd& crowd : crowds) {
      suite.Row(crowd.Label(), TimeCrowd(suite, crowd, 100'000) + figure,
                {TimeCrowd(suite, crowd, 10'000) + figure});
    }
  }
}

void AddFields(Suite& suite, const PeerPaths&) {
  const auto time = [&](const std::string& name, const std::string& workload, const auto& body) {
    return suite.Time("field/" + name + "/" + workload, [=](benchmark::State& state) {
      const Index& index = IndexOf(workload, Diagonal::kClear);
      const std::vector<Query> queries = FromOneStart(index);
      body(state, index, queries);
    });
  };
  const auto flood = [](benchmark::State& state, const Index& index, auto& queries) {
    Ok(Field::Build(index, {&queries[0].to, 1}));
    while (state.KeepRunning()) Ok(Field::Build(index, {&queries[0].to, 1}));
  };
  const auto lookup = [](benchmark::State& state, const Index& index, auto& queries) {
    const Field field = Ok(Field::Build(index, {&queries[0].from, 1}));
    std::vector<Point> points(kLookups);
    std::ranges::transform(queries, points.begin(), &Query::to);
    std::vector<Reading> readings(kLookups);
    while (state.KeepRunning()) Ok(field.Read(points, readings, 1));
    state.counters["items"] = kLookups;
  };
  const auto reach = [](benchmark::State& state, const Index& index, auto& /*queries*/) {
    const std::vector<Query> pairs = Ok(RandomPairs(index, kLookups));
    std::vector<Outcome> outcomes(kLookups);
    while (state.KeepRunning()) Ok(index.Reach(pairs, outcomes, 1));
    state.counters["items"] = kLookups;
  };
  const auto limited = [](benchmark::State& state, const Index& index, auto& queries) {
    Ok(Field::Build(index, {&queries[0].to, 1}, {.limit = 200}));
    for (size_t i = 0; state.KeepRunning(); ++i)
      Ok(Field::Build(index, {&queries[i % kLookups].to, 1}, {.limit = 200}));
  };

  const std::vector<std::string> workloads = Available({"world", "coast", "blocks"});
  suite.Table("A whole field once the core is built, against an index build");
  for (const std::string& map : workloads)
    suite.Row(map, time("flood", map, flood), {TimeBuild(suite, map)});
  suite.Table("A lookup in a field, against a reach query, both in batches");
  for (const std::string& map : workloads)
    suite.Row(map, time("lookup", map, lookup), {time("reach", map, reach)});
  suite.Table("A field with a limit of 200 cells, against an index build");
  for (const std::string map : {"scatter", "rings", "city"})
    suite.Row(map, time("limited", map, limited), {TimeBuild(suite, map)});
  AddCrowds(suite);
}

const Topic kFieldsTopic("fields", AddFields);

}  // namespace
}  // namespace gridreach::bench
