// Reading maps.

#include <filesystem>
#include <fstream>
#include <random>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "process.h"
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

// Hills of every size, from about -1000 to 1000, as an ESRI grid.
void WriteHills(const std::string& path) {
  constexpr size_t kSide = 2048;
  std::mt19937 random(1);
  std::vector<double> heights(kSide * kSide);
  for (size_t step = 512; step > 1; step /= 2) {
    const size_t posts = kSide / step + 1;
    std::vector<double> at_posts(posts * posts);
    for (double& height : at_posts)
      height = (random() % 2001 / 1000.0 - 1) * 7 * std::pow(step, 0.7);
    for (size_t y = 0; y < kSide; ++y) {
      for (size_t x = 0; x < kSide; ++x) {
        const double* const post = &at_posts[y / step * posts + x / step];
        const double across = 1.0 * (x % step) / step;
        heights[y * kSide + x] +=
            std::lerp(std::lerp(post[0], post[1], across),
                      std::lerp(post[posts], post[posts + 1], across), 1.0 * (y % step) / step);
      }
    }
  }
  std::ofstream file(path);
  file << "ncols " << kSide << "\nnrows " << kSide << "\nxllcorner 0\nyllcorner 0\ncellsize 16\n";
  for (size_t i = 0; i < heights.size(); ++i)
    file << heights[i] << (i % kSide == kSide - 1 ? '\n' : ' ');
}

void AddGeoTiffs(Suite& suite) {
  const std::string gdal_read =
      std::filesystem::path(GRIDREACH_BINARY).replace_filename("gdal_read");
  if (!std::filesystem::exists(gdal_read)) return;
  suite.Table(
      "A whole `reach` on a deflated GeoTIFF of 32768², against GDAL's unpacking of its blocks");
  const auto add = [&](const std::string& label, const std::string& name, const std::string& flags,
                       const std::string& blocked) {
    const auto file = [=] {
      return Scratch(name + ".tif", [&](const std::string& path) {
        Words words = absl::StrSplit(
            "gdal_translate -outsize 32768 32768 -r bilinear -co COMPRESS=DEFLATE -co ZLEVEL=1 " +
                flags,
            ' ');
        words.insert(words.end(), {Scratch("hills.asc", WriteHills), path});
        Spawn(words);
      });
    };
    const auto ours = [=](const std::string& threads) {
      return Ours(
          "reach --from 9,9 --to 32000,32000 --threads " + threads + " --blocked " + blocked,
          {file()});
    };
    const std::string theirs = TimeProcess(suite, "geotiff/gdal/" + name, [=] {
      return Words{gdal_read, file()};
    });
    for (const char* threads : {"1", "2"}) {
      suite.Row(absl::StrCat(label, ", `--threads ", threads, "`"),
                TimeProcess(suite, absl::StrCat("geotiff/", name, "/", threads),
                            [=] { return ours(threads); }),
                {theirs});
    }
    suite.Row(label + ", peak memory",
              PeakMemory(suite, "geotiff/" + name, [=] { return ours("2"); }));
  };
  add("a mask, in strips", "mask", "-ot Byte -scale 0 0.001 0 1", ">0");
  add("8-bit heights, in tiles", "bytes", "-ot Byte -scale -1000 1000 0 255 -co TILED=YES", ">127");
  add("16-bit heights, in tiles", "shorts", "-ot Int16 -co TILED=YES -co PREDICTOR=2", ">0");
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
  AddGeoTiffs(suite);
}

const Topic kFilesTopic("files", AddFiles);

}  // namespace
}  // namespace gridreach::bench
