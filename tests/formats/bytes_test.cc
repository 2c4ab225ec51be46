// Formats from bytes and to bytes, with no file of the system's.

#include "formats/writers.h"
#include "support/files.h"

namespace gridreach {
namespace {

TEST(Bytes, AMapComesBackFromEachFormat) {
  const Map map = Ok(Generate("caves", {.width = 70, .height = 33}));
  for (const Format format : {Format::kList, Format::kMovingAi, Format::kImage, Format::kNpy}) {
    const MapFile back = Ok(DecodeMap(Ok(EncodeMap(map, format)), {.format = format}));
    EXPECT_EQ(PictureOf(back.map), PictureOf(map));
  }
  const std::string saved = EncodeIndex(Ok(Index::Build(map)));
  EXPECT_EQ(PictureOf(Ok(DecodeMap(saved, {.format = Format::kIndex})).map), PictureOf(map));
  EXPECT_EQ(PictureOf(Ok(DecodeMap(".#\n..\n")).map), ".#/..");
  EXPECT_THAT(ErrorOf(DecodeMap("size 2 2\n0 x\n")), StartsWith("the map:2: "));
  EXPECT_THAT(ErrorOf(EncodeMap(map, Format::kRos)), HasSubstr("is written as"));
}

TEST(Bytes, FilesInMemoryNameEachOtherAndAreNotReplaced) {
  MemoryFiles files;
  for (const std::string name : {"office.yaml", "office.png"}) {
    files.Put("maps/" + name, Contents(SourceFile("data/office/" + name)));
  }
  ReadReport report;
  const Index index = Ok(OpenIndex("./maps/office.yaml", {.report = &report}, files));
  EXPECT_EQ(EncodeIndex(index), EncodeIndex(Ok(OpenIndex(SourceFile("data/office/office.yaml")))));
  EXPECT_THAT(ErrorOf(report.CheckOutput("maps/office.png", files)), HasSubstr("read as input"));
  EXPECT_THAT(ErrorOf(ReadMap("maps/office.png", {}, files)), HasSubstr("belongs to the ROS map"));
  EXPECT_TRUE(absl::IsNotFound(ReadMap(SourceFile("data/maze.txt"), {}, files).status()));

  Ok(Save(index, "office.gri.gz", files));
  EXPECT_THAT(*files.Get("office.gri.gz"), StartsWith("\x1f\x8b"));
  EXPECT_EQ(EncodeIndex(Ok(OpenIndex("office.gri.gz", {}, files))), EncodeIndex(index));
}

TEST(Bytes, AFailedWriteLeavesTheOldFile) {
  MemoryFiles files;
  files.Put("a.npy", "old");
  const auto fail = [](const Rect&, std::span<double>) { return absl::CancelledError("stop"); };
  EXPECT_EQ(ErrorOf(SaveFloat64Array(Rect::OfSize(2, 2), fail, "a.npy", files)), "stop");
  EXPECT_EQ(*files.Get("a.npy"), "old");
}

using Writers = FileTest;

TEST_F(Writers, FloorsAreWrittenOnlyWhereAFormatHoldsThem) {
  const Map map = Ok(Map::Stack(std::vector{MapOf(".."), MapOf("..")}));
  const std::vector<Query> queries = {{{1, 0}, Ok(map.legend().ToGrid({{0, 0}, 1}))}};
  Ok(SaveQueryTable(queries, Ok(Units::Of(map.legend())), PathOf("q.csv"), SystemFiles()));
  EXPECT_EQ(Contents(PathOf("q.csv")),
            "from_x,from_y,from_floor,to_x,to_y,to_floor\n1,0,0,0,0,1\n");
  EXPECT_THAT(ErrorOf(SaveScenario(Ok(Index::Build(map)), queries, "a", PathOf("q.scen"))),
              HasSubstr("floors"));
  for (const char* name : {"a.txt", "a.png"})
    EXPECT_THAT(ErrorOf(SaveMap(map, PathOf(name))), HasSubstr("floors"));
}

}  // namespace
}  // namespace gridreach
