// Registers measurements with Google Benchmark, and prints tables of their ratios afterwards.

#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace gridreach::bench {

inline void Ok(const absl::Status& status) {
  if (!status.ok()) throw std::runtime_error(status.ToString());
}
template <typename T>
T Ok(absl::StatusOr<T> result) {
  Ok(result.status());
  return *std::move(result);
}

// Stops the run if an answer is wrong, so that no figure comes from one.
inline void Require(bool condition, const std::string& what) {
  if (!condition) throw std::runtime_error("wrong answer: " + what);
}

class Suite : public benchmark::ConsoleReporter {
 public:
  Suite() : ConsoleReporter(OO_None) {}

  // `body` loops over the state. Its figure is the time of one iteration, divided by the counter
  // "items" if it sets that. Any other counter is a figure too, called "name:counter". A name that
  // is known already is left as it is. Returns the name.
  std::string Time(const std::string& name, const std::function<void(benchmark::State&)>& body);

  // Starts a table. With `with_mean` it ends with the geometric mean of its ratios.
  void Table(const std::string& title, bool with_mean = false);
  // Adds a row: the figure `ours`, over the least of `baselines`. It shows if those have run.
  void Row(const std::string& label, const std::string& ours,
           const std::vector<std::string>& baselines = {});

  void ReportRuns(const std::vector<Run>& runs) override;
  // As Markdown, with the median of each figure's repetitions.
  void PrintTables() const;

 private:
  struct Line {
    std::string label;
    std::string ours;
    std::vector<std::string> baselines;
  };
  struct Section {
    std::string title;
    bool with_mean;
    std::vector<Line> lines;
  };

  double Median(const std::string& name) const;

  std::vector<Section> sections_;
  std::map<std::string, std::vector<double>> figures_;
};

// Other programs to measure beside, from flags such as --warthog=BINARY. docs/performance.md lists
// them. One that is not given is left out.
struct PeerPaths {
  std::map<std::string, std::string> given;

  std::string operator[](const std::string& name) const {
    return given.contains(name) ? given.at(name) : "";
  }
};

// Each file of benchmarks defines one of these, which adds its tables. They run in order of name.
struct Topic {
  using Add = void (*)(Suite& suite, const PeerPaths& peers);

  Topic(const char* name, Add add) { All()[name] = add; }

  static std::map<std::string, Add>& All();
};

}  // namespace gridreach::bench
