#include "suite.h"

#include <algorithm>
#include <cmath>
#include <iostream>
#include <sstream>

namespace gridreach::bench {
namespace {

// To three digits, with no exponent.
std::string Rounded(double value) {
  const int decimals = 2 - static_cast<int>(std::floor(std::log10(value)));
  const double unit = std::pow(10, -decimals);
  std::ostringstream text;
  text.precision(std::max(decimals, 0));
  text << std::fixed << std::round(value / unit) * unit;
  return text.str();
}

std::string WithUnit(const std::string& name, double value) {
  if (name.ends_with(":bytes"))
    return value < 1e6 ? Rounded(value) + " B" : Rounded(value / 1e6) + " MB";
  for (const char* unit : {" s", " ms", " µs"}) {
    if (value >= 1) return Rounded(value) + unit;
    value *= 1000;
  }
  return Rounded(value) + " ns";
}

std::string Ratio(double ratio) { return ratio < 0.1 ? "1/" + Rounded(1 / ratio) : Rounded(ratio); }

}  // namespace

std::map<std::string, Topic::Add>& Topic::All() {
  static std::map<std::string, Add> all;
  return all;
}

std::string Suite::Time(const std::string& name,
                        const std::function<void(benchmark::State&)>& body) {
  if (figures_.try_emplace(name).second) {
    benchmark::RegisterBenchmark(name.c_str(), body)->UseRealTime()->Unit(benchmark::kMillisecond);
  }
  return name;
}

void Suite::Table(const std::string& title, bool with_mean) {
  sections_.push_back({title, with_mean});
}

void Suite::Row(const std::string& label, const std::string& ours,
                const std::vector<std::string>& baselines) {
  sections_.back().lines.push_back({label, ours, baselines});
}

void Suite::ReportRuns(const std::vector<Run>& runs) {
  if (runs.front().run_type != Run::RT_Iteration) return;
  ConsoleReporter::ReportRuns({runs.front()});
  for (const Run& run : runs) {
    double seconds = run.real_accumulated_time / static_cast<double>(run.iterations);
    for (const auto& [counter, value] : run.counters) {
      if (counter == "items") seconds /= value;
      figures_[run.run_name.function_name + ":" + counter].push_back(value);
    }
    figures_[run.run_name.function_name].push_back(seconds);
  }
}

// 0 if it has not run.
double Suite::Median(const std::string& name) const {
  if (!figures_.contains(name) || figures_.at(name).empty()) return 0;
  std::vector<double> values = figures_.at(name);
  std::ranges::sort(values);
  return values[values.size() / 2];
}

void Suite::PrintTables() const {
  for (const auto& [title, with_mean, lines] : sections_) {
    std::ostringstream rows;
    std::vector<double> ratios;
    for (const auto& [label, ours, baselines] : lines) {
      double baseline = INFINITY;
      for (const std::string& name : baselines) baseline = std::min(baseline, Median(name));
      if (Median(ours) == 0) continue;
      rows << "| " << label << " | " << WithUnit(ours, Median(ours));
      if (baseline > 0 && !baselines.empty()) {
        ratios.push_back(Median(ours) / baseline);
        rows << " | " << WithUnit(ours, baseline) << " | " << Ratio(ratios.back()) << " |\n";
      } else {
        rows << " | | |\n";
      }
    }
    if (with_mean && !ratios.empty()) {
      double logs = 0;
      for (const double ratio : ratios)
        logs += std::log(ratio) / static_cast<double>(ratios.size());
      rows << "| geometric mean | | | **" << Ratio(std::exp(logs)) << "** |\n";
    }
    if (rows.str().empty()) continue;
    std::cout << "\n### " << title << "\n\n| | gridreach | Baseline | Ratio |\n|---|--:|--:|--:|\n"
              << rows.str();
  }
}

}  // namespace gridreach::bench
