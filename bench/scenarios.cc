#include "scenarios.h"

#include <chrono>
#include <fstream>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"

namespace gridreach::bench {

std::vector<Scenario> ScenariosOf(const std::filesystem::path& map) {
  std::ifstream file(map.string() + ".scen");
  std::string word;
  file >> word >> word;
  std::vector<Scenario> all;
  for (Scenario s; file >> word >> word >> word >> word >> s.ends.from.x >> s.ends.from.y >>
                   s.ends.to.x >> s.ends.to.y >> s.length;) {
    all.push_back(s);
  }
  return all;
}

double RunPeer(const std::filesystem::path& folder, const std::vector<std::string>& words) {
  const auto quoted = [](const std::string& word) {
    return absl::StrCat(" '", absl::StrReplaceAll(word, {{"'", R"('\'')"}}), "'");
  };
  std::string command = "cd" + quoted(folder) + " && OMP_NUM_THREADS=1";
  for (const std::string& word : words) command += quoted(word);
  const auto start = std::chrono::steady_clock::now();
  Require(std::system((command + " >output 2>&1").c_str()) == 0, words[0] + " failed");
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

std::string TimeEntry(Suite& suite, const std::string& name, const std::string& binary,
                      const std::filesystem::path& map,
                      const std::function<void(const std::vector<double>&)>& check) {
  return suite.Time(name + "/" + map.stem().string(), [=](benchmark::State& state) {
    const std::string folder = Scratch("entry-" + map.stem().string(), [](auto& path) {
      std::filesystem::create_directories(path + "/index_data");
    });
    const std::string program = std::filesystem::absolute(binary);
    const std::string file = std::filesystem::absolute(map);
    double preprocessing = 0;
    while (state.KeepRunning()) {
      preprocessing = RunPeer(folder, {program, "-pre", file, "none"});
      RunPeer(folder, {program, "-run", file, file + ".scen"});
    }
    double seconds = 0;
    std::vector<double> lengths;
    std::ifstream results(folder + "/result.csv");
    for (std::string line; std::getline(results, line);) {
      const std::vector<std::string> fields = absl::StrSplit(line, ',');
      if (fields[0] == "map") continue;
      lengths.push_back(std::stod(fields.at(4)));
      seconds += std::stod(fields.at(6)) / 1e9;
    }
    if (check) check(lengths);
    state.counters["preprocessing"] = preprocessing;
    state.counters["query"] = seconds / static_cast<double>(lengths.size());
    state.counters["whole"] = preprocessing + seconds;
  });
}

}  // namespace gridreach::bench
