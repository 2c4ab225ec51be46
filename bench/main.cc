// Takes Google Benchmark's flags, and the paths of peers, such as --warthog=BINARY.

#include <iostream>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "suite.h"
#include "workloads.h"

int main(int argc, char** argv) try {
  namespace bench = gridreach::bench;
  benchmark::Initialize(&argc, argv);
  bench::PeerPaths peers;
  for (absl::string_view flag : std::span(argv, argc).subspan(1)) {
    if (!absl::ConsumePrefix(&flag, "--") || !absl::StrContains(flag, '=')) {
      throw std::runtime_error("unknown flag " + std::string(flag));
    }
    peers.given.insert(
        std::pair<std::string, std::string>(absl::StrSplit(flag, absl::MaxSplits('=', 1))));
  }
  if (bench::MovingAiMaps().empty()) std::cerr << "Skipping real maps: GRIDREACH_DATA is not set\n";

  bench::Suite suite;
  for (const auto& [name, add] : bench::Topic::All()) add(suite, peers);
  benchmark::RunSpecifiedBenchmarks(&suite);
  suite.PrintTables();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
