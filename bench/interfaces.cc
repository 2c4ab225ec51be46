// The same jobs through C++, C, the command, Python and JavaScript. Each opens the map and takes
// every step. Its *tally*, the count of the answers that are yes plus their lengths, must agree.

#include <cmath>
#include <fstream>
#include <memory>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "gridreach/c.h"
#include "gridreach/units.h"
#include "jobs.h"
#include "scenarios.h"

namespace gridreach::bench {
namespace {

double TallyOf(double length) { return std::isfinite(length) ? 1 + length : 0; }

class NativeRun {
 public:
  explicit NativeRun(const Job& job) : live_(Ok(OpenIndex(job.file, {.threads = 1}))) {
    for (const Step& step : job.steps) Take(step);
  }

  double tally() const { return tally_; }

 private:
  void Take(const Step& step) {
    if (step.op == Op::kRemove) return Ok(live_.Remove(step.group));
    if (step.op == Op::kSet)
      return Ok(live_.SetTiles(step.tiles, kChunkSide, kChunkSide, step.from[0]));
    if (step.op == Op::kBlock) {
      std::vector<Rect> cells(step.from.size());
      std::ranges::transform(step.from, cells.begin(), Rect::OfCell);
      return Ok(live_.BlockAll(cells, step.group));
    }
    if (step.op == Op::kField) {
      const Field field = Ok(live_.BuildField(step.to, {Direction::kInward}));
      for (const Point point : step.from) Count(Ok(field.PathAt(point)));
      return;
    }
    queries_.clear();
    for (size_t i = 0; i < step.from.size(); ++i) queries_.push_back({step.from[i], step.to[i]});
    step.op == Op::kReach ? Look() : FindPaths(step);
  }

  void Look() {
    outcomes_.resize(queries_.size());
    if (queries_.size() == 1) {
      outcomes_[0] = live_.Visible(queries_[0].from, queries_[0].to);
    } else {
      Ok(live_.Visible(queries_, outcomes_, 1));
    }
    tally_ += static_cast<double>(std::ranges::count(outcomes_, Outcome::kReachable));
  }

  void FindPaths(const Step& step) {
    if (step.snap > 0) Ok(live_.NewSnapper(step.snap, 1).SnapAll(queries_));
    const PathOptions options = {.turns = step.turns};
    if (queries_.size() == 1)
      return Count(Ok(live_.FindPath(queries_[0].from, queries_[0].to, options)));
    for (const Path& path : Ok(live_.NewBatch(options, 1).Find(queries_))) Count(path);
  }

  void Count(const Path& path) { tally_ += TallyOf(path.length() * live_.legend().cell_size()); }

  LiveIndex live_;
  std::vector<Query> queries_;
  std::vector<Outcome> outcomes_;
  double tally_ = 0;
};

// A job with its places and options in the map's units, as the other interfaces take them.
struct Script {
  struct Call {
    std::vector<double> from;
    std::vector<double> to;
    std::string options;  // A JSON object, or empty.
  };

  explicit Script(Job given) : job(std::move(given)), tally(NativeRun(job).tally()) {
    const Units units = Ok(Units::Of(Ok(OpenIndex(job.file)).legend()));
    std::ofstream lines(requests);
    for (const Step& step : job.steps) {
      const std::vector<std::string> options = OptionsOf(step, units);
      calls.push_back({NumbersOf(step.from, units), NumbersOf(step.to, units),
                       options.empty() ? "" : "{" + absl::StrJoin(options, ",") + "}"});
      lines << R"({"op":")" << Name(step.op) << '"' << PlacesOf(step, units);
      for (const std::string& option : options) lines << ',' << option;
      lines << "}\n";
    }
  }

  static std::vector<std::string> OptionsOf(const Step& step, const Units& units) {
    std::vector<std::string> options;
    if (step.op == Op::kReach) options.emplace_back(R"("straight":true)");
    if (!step.group.empty()) options.push_back(absl::StrFormat(R"("group":"%s")", step.group));
    if (step.snap > 0)
      options.push_back(absl::StrFormat(R"("snap":%.12g)", step.snap * units.cell_size()));
    if (const auto [cost, leave, arrive] = step.turns; leave && arrive) {
      options.push_back(absl::StrFormat(R"("turn_cost":%g,"leave":"%s","arrive":"%s")", cost,
                                        Name(*leave), Name(*arrive)));
    }
    return options;
  }

  static std::vector<double> NumbersOf(std::span<const Point> cells, const Units& units) {
    const size_t size = units.dimensions();
    std::vector<double> numbers(cells.size() * size);
    for (size_t i = 0; i < cells.size(); ++i)
      units.PlaceOf(cells[i], std::span(numbers).subspan(i * size, size));
    return numbers;
  }

  static std::string PlacesOf(const Step& step, const Units& units) {
    const auto row = [&](const std::vector<Point>& cells) {
      const auto put = [](std::string* out, double n) { absl::StrAppendFormat(out, "%.9g", n); };
      return "[" + absl::StrJoin(NumbersOf(cells, units), ",", put) + "]";
    };
    if (step.op == Op::kRemove) return "";
    std::vector<std::string> rows;
    if (step.op == Op::kSet) {
      std::string text;
      for (const uint8_t tile : step.tiles) text += tile != 0 ? '#' : '.';
      rows = absl::StrSplit(text, absl::ByLength(kChunkSide));
      return R"(,"origin":)" + row(step.from) + R"(,"rows":[")" + absl::StrJoin(rows, R"(",")") +
             R"("])";
    }
    const bool are_pairs = step.op == Op::kPath || step.op == Op::kReach;
    if (are_pairs && step.from.size() == 1)
      return R"(,"from":)" + row(step.from) + R"(,"to":)" + row(step.to);
    for (size_t i = 0; i < step.from.size(); ++i)
      rows.push_back(are_pairs ? row({step.from[i], step.to[i]}) : row({step.from[i]}));
    const std::string list = "[" + absl::StrJoin(rows, ",") + "]";
    if (step.op == Op::kField) return R"(,"to":)" + row(step.to) + R"(,"points":)" + list;
    return (are_pairs ? R"(,"queries":)" : R"(,"rects":)") + list;
  }

  void Check(double other, const std::string& who) const {
    Require(std::abs(other / tally - 1) < 1e-9, who + "'s tally for " + job.file);
  }

  const Job job;
  const double tally;
  const std::string requests = job.file + ".jsonl";  // For `gridreach live`.
  std::vector<Call> calls;
};

std::string BytesOfFile(const std::string& name) {
  std::ostringstream bytes;
  bytes << std::ifstream(name, std::ios::binary).rdbuf();
  return std::move(bytes).str();
}

void OkInC(gr_result result) {
  if (result != GR_OK) throw std::runtime_error(gr_last_error());
}

double TakeInC(gr_world* world, const Step& step, const Script::Call& call) {
  const char* const options = call.options.empty() ? nullptr : call.options.c_str();
  const double* const from = call.from.data();
  const double* const to = call.to.data();
  const size_t count = step.from.size();
  const size_t size = gr_dimensions(world);
  const gr_path* paths = nullptr;
  gr_field* field = nullptr;
  gr_answer answer;
  if (step.op == Op::kReach) {
    std::vector<uint8_t> statuses(count);
    OkInC(gr_reach(world, from, count, to, count, options, statuses.data()));
    return static_cast<double>(std::ranges::count(statuses, GR_REACHABLE));
  }
  if (step.op == Op::kPath) {
    OkInC((count == 1 ? gr_find_path : gr_find_paths)(world, from, count, to, count, options,
                                                      &paths));
  } else if (step.op == Op::kField) {
    OkInC(gr_field_new(world, to, 1, size, /*inward=*/1, options, &field));
    OkInC(gr_field_paths(field, from, count, /*with_cells=*/0, &paths));
  } else if (step.op == Op::kBlock) {
    OkInC(gr_block(world, from, count, size, options));
  } else if (step.op == Op::kSet) {
    OkInC(gr_set_tiles(world, from, step.tiles.data(), kChunkSide, kChunkSide, options));
  } else {
    const std::string request = R"({"op":"remove",)" + call.options.substr(1);
    OkInC(gr_request(world, request.c_str(), nullptr, 0, &answer));
  }
  double tally = 0;
  for (size_t i = 0; paths != nullptr && i < count; ++i) tally += TallyOf(paths[i].length);
  gr_field_free(field);
  return tally;
}

void RunInC(const Script& script) {
  const std::string bytes = BytesOfFile(script.job.file);
  const gr_file file = {"map.gri", bytes.data(), bytes.size()};
  gr_world* world = nullptr;
  OkInC(gr_open(R"({"threads":1})", &file, 1, &world));
  double tally = 0;
  for (size_t i = 0; i < script.calls.size(); ++i)
    tally += TakeInC(world, script.job.steps[i], script.calls[i]);
  gr_close(world);
  script.Check(tally, "C");
}

// These return their seconds.
double RunInCommand(const Script& script) {
  const double seconds =
      RunPeer(Scratch(""), {"sh", "-c", R"(exec "$0" live "$1" --threads 1 <"$2")",
                            GRIDREACH_BINARY, script.job.file, script.requests});
  const std::string output = BytesOfFile(Scratch("output"));
  double tally = 0;
  for (absl::string_view member : absl::StrSplit(output, absl::ByAnyChar(",}"))) {
    double length = 0;
    if (member == R"("status":"reachable")") tally += 1;
    if (absl::ConsumePrefix(&member, R"("length":)") && absl::SimpleAtod(member, &length))
      tally += length;
  }
  script.Check(tally, "the command");
  return seconds;
}

double RunInScript(const Script& script, std::vector<std::string> words) {
  words.insert(words.end(), {script.job.file, script.requests});
  RunPeer(Scratch(""), words);
  double seconds = 0;
  double tally = 0;
  std::ifstream(Scratch("output")) >> seconds >> tally;
  script.Check(tally, words[0]);
  return seconds;
}

// Only the last is kept, as the runs of one job come together.
const Script& ScriptOf(const std::string& name, double scale) {
  static std::pair<std::string, double> key;
  static std::unique_ptr<Script> script;
  if (std::exchange(key, {name, scale}) != std::pair(name, scale))
    script = std::make_unique<Script>(MakeJob(name, scale));
  return *script;
}

void AddInterfaces(Suite& suite, const PeerPaths& peers) {
  using Timer = std::function<double(const Script&)>;
  const auto timed = [](void (*run)(const Script&)) {
    return [run](const Script& script) {
      const auto start = std::chrono::steady_clock::now();
      run(script);
      return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    };
  };
  std::vector<std::pair<std::string, Timer>> interfaces = {
      {"C++", timed([](const Script& s) { s.Check(NativeRun(s.job).tally(), "C++"); })},
      {"C", timed(RunInC)},
      {"command", RunInCommand}};
  if (const std::string python = peers["python"]; !python.empty()) {
    interfaces.emplace_back("Python", [=](const Script& script) {
      return RunInScript(script, {python, GRIDREACH_SOURCE "/bench/interfaces.py"});
    });
  }
  if (const std::string package = peers["js"]; !package.empty()) {
    interfaces.emplace_back("JavaScript", [=](const Script& script) {
      return RunInScript(script, {"node", GRIDREACH_SOURCE "/bench/interfaces.mjs",
                                  std::filesystem::absolute(package)});
    });
  }
  const auto figure = [&](const std::string& job, double scale, size_t interface) {
    const auto& [name, timer] = interfaces[interface];
    const auto body = [job, scale, timer = timer](benchmark::State& state) {
      const Script& script = ScriptOf(job, scale);
      double least = INFINITY;
      while (state.KeepRunning()) least = std::min(least, timer(script));
      state.counters["least"] = least;
    };
    return suite.Time(absl::StrCat("interfaces/", job, "/", scale, "/", name), body) + ":least";
  };
  for (const double scale : {0.05, 1.0, 10.0}) {
    suite.Table(absl::StrCat("Whole jobs at ", scale, " of the usual size, against C++"));
    for (const std::string& job : JobNames()) {
      const std::string native = figure(job, scale, 0);
      for (size_t i = 1; i < interfaces.size(); ++i)
        suite.Row(job + ": " + interfaces[i].first, figure(job, scale, i), {native});
    }
  }
  suite.Table("Whole jobs in C++ at ten times the usual size, against the usual");
  for (const std::string& job : JobNames()) suite.Row(job, figure(job, 10, 0), {figure(job, 1, 0)});
}

const Topic kInterfacesTopic("interfaces", AddInterfaces);

}  // namespace
}  // namespace gridreach::bench
