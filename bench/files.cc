// Reading maps.

#include <fstream>

#include "workloads.h"

namespace gridreach::bench {
namespace {

std::string TimeRead(Suite& suite, const std::string& name,
                     const std::function<std::string()>& file, ReadOptions options = {}) {
  options.threads = 1;
  return suite.Time("read/" + name, [=](benchmark::State& state) {
    const std::string path = file();
    while (state.KeepRunning()) benchmark::DoNotOptimize(Ok(ReadMap(path, options)));
  });
}

void AddFiles(Suite& suite, const PeerPaths&) {
  suite.Table("Reading a map");
  if (!Available({"world"}).empty()) {
    const auto polygons = [&](const std::string& resolution) {
      return TimeRead(suite, "geojson/" + resolution,
                      [] { return DataFile("world/land.geojson.gz"); },
                      {.resolution = std::stod(resolution), .extent = {{{-180, -90}, {180, 90}}}});
    };
    suite.Row("the world as GeoJSON, against its row runs", polygons("0.0036"),
              {TimeRead(suite, "world", [] { return ListOf("world"); })});
    suite.Row("ten times finer, against that", polygons("0.00036"), {polygons("0.0036")});
  }
  const auto npy = [] {
    return Scratch("caves.npy", [](auto& path) {
      Ok(SaveMap(Ok(Generate("caves", {8192, 8192})), path));
    });
  };
  const std::string bytes = suite.Time("read/bytes", [=](benchmark::State& state) {
    const std::string path = npy();
    std::vector<char> buffer(1 << 18);
    while (state.KeepRunning()) {
      for (std::ifstream file(path, std::ios::binary);
           file.read(buffer.data(), std::ssize(buffer));)
        continue;
    }
  });
  suite.Row("a boolean `.npy` of 8192², against reading its bytes", TimeRead(suite, "npy", npy),
            {bytes});
}

const Topic kFilesTopic("files", AddFiles);

}  // namespace
}  // namespace gridreach::bench
