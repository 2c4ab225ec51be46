#include <sstream>

#include "support/files.h"

namespace gridreach {
namespace {

// A coarser world than the manual's keeps this quick.
TEST_F(RealDataTest, SeaRoutesAreNearThePublishedDistances) {
  const Index seas =
      Ok(OpenIndex(PathOf("world/land.geojson.gz"), {.resolution = 0.02,
                                                     .cover = Cover::kCentre,
                                                     .add = {PathOf("world/ice.geojson")},
                                                     .clear = {PathOf("world/canals.geojson")}}));
  const Frame& frame = *seas.legend().frame;
  std::vector<Query> pairs;
  Ok(Ok(QueryReader::Open(PathOf("world/ports.csv"), seas.bounds(), frame))->Read(200, pairs));
  Ok(Snapper(seas, 500 / frame.CellSize()).SnapAll(pairs));

  std::istringstream rows(Contents(PathOf("world/ports.csv")));
  std::string row;
  std::getline(rows, row);
  std::vector<double> differences;
  for (const Path& path : Ok(PathBatch(seas).Find(pairs))) {
    std::getline(rows, row);
    ASSERT_TRUE(path.found()) << row;
    const double miles = path.length() * frame.CellSize(LengthUnit::kNauticalMile);
    differences.push_back(std::abs(miles / std::stod(row.substr(row.rfind(',') + 1)) - 1));
  }
  ASSERT_EQ(differences.size(), 200);
  std::ranges::sort(differences);
  EXPECT_LT(differences[100], 0.015);
}

}  // namespace
}  // namespace gridreach
