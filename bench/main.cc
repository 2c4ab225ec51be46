// Takes Google Benchmark's flags, and --warthog=BINARY, --python=BINARY and --node-modules=FOLDER.

#include <iostream>

#include "absl/strings/strip.h"
#include "suite.h"
#include "workloads.h"

int main(int argc, char** argv) try {
  namespace bench = gridreach::bench;
  benchmark::Initialize(&argc, argv);
  bench::PeerPaths peers;
  for (absl::string_view flag : std::span(argv, argc).subspan(1)) {
    if (absl::ConsumePrefix(&flag, "--warthog=")) {
      peers.warthog = std::string(flag);
    } else if (absl::ConsumePrefix(&flag, "--node-modules=")) {
      peers.node_modules = std::string(flag);
    } else if (absl::ConsumePrefix(&flag, "--python=")) {
      peers.python = std::string(flag);
    } else {
      throw std::runtime_error("unknown flag " + std::string(flag));
    }
  }
  if (bench::MovingAiMaps().empty()) std::cerr << "Skipping real maps: GRIDREACH_DATA is not set\n";

  bench::Suite suite;
  bench::AddReach(suite, peers);
  bench::AddPaths(suite);
  bench::AddLive(suite);
  bench::AddProcesses(suite, peers);
  benchmark::RunSpecifiedBenchmarks(&suite);
  suite.PrintTables();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
