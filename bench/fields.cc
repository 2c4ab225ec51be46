// One search for many targets.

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
}

const Topic kFieldsTopic("fields", AddFields);

}  // namespace
}  // namespace gridreach::bench
