#include "gridreach/viewer.h"

#include <future>
#include <nlohmann/json.hpp>

#include "gridreach/tile_set.h"
#include "gridreach/watcher.h"
#include "support/files.h"
#include "support/scenes.h"

namespace gridreach {
namespace {

class Viewers : public FileTest {
 protected:
  using Object = nlohmann::json;

  // Calls a function at each of its thread's checkpoints.
  class OnCheckpoint : public Watcher {
   public:
    explicit OnCheckpoint(std::function<bool(absl::string_view)> go_on)
        : go_on_(std::move(go_on)) {}
    bool OnProgress(const char* stage, int64_t, int64_t) override { return go_on_(stage); }

   private:
    std::function<bool(absl::string_view)> go_on_;
  };

  void Open(const std::string& file, const std::map<std::string, std::string>& flags = {}) {
    Request request = {.op = Op::kView, .subject = file};
    for (const auto& [name, value] : flags) Ok(request.Set(name, value));
    viewer_.reset();
    session_.emplace(Ok(Session::Open(request)));
    viewer_.emplace(*session_);
  }

  // Requests are written with single quotes.
  Viewer::Answer Send(std::string request) {
    std::ranges::replace(request, '\'', '"');
    return viewer_->Ask(request);
  }
  Object Ask(const std::string& request) { return Object::parse(Send(request).json); }

  // A character a cell, from the tile at the map's corner: '#' where it is dark.
  std::string FirstRow() {
    const Viewer::Answer tile = Send("{'op':'tile','level':0,'column':0,'row':0}");
    std::string row;
    for (int x = 0; x < Object::parse(tile.json)["width"]; ++x) {
      row += static_cast<uint8_t>(tile.bytes[4 * x]) < 100 ? '#' : '.';
    }
    return row;
  }

  std::optional<Session> session_;
  std::optional<Viewer> viewer_;
};

TEST_F(Viewers, ATypedPointIsTheCommandsCellAndComesBackFromItsSpot) {
  Open(SourceFile("data/office/office.yaml"));
  for (int tenths = 0; tenths < 60; ++tenths) {
    const std::string text = absl::StrCat(tenths / 10.0, ",", 5.9 - tenths / 10.0);
    const Point cell = Ok(session_->units().ParseCell(text));
    const Object place = Ask(absl::StrCat("{'op':'locate','text':'", text, "'}"));
    EXPECT_EQ(place["cell"], absl::StrCat(cell.x, ",", cell.y));
    EXPECT_EQ(Ask(Object{{"op", "locate"}, {"at", place["at"]}}.dump()), place);
    EXPECT_EQ(Ask(Object{{"op", "locate"}, {"text", place["text"]}}.dump()), place);
  }
}

TEST_F(Viewers, EachAnswerHasItsVersionAndOneUndoTakesBackOneStroke) {
  Open(Write("map.txt", "bounds -2 -2 2 0\n"));
  const Object before = Ask("{'op':'state'}");
  const Object after = Ask("{'op':'edit','tool':'block','first':[2.9,-7],'last':[1.2,99]}");
  EXPECT_GT(after["version"], before["version"]);
  EXPECT_EQ(FirstRow(), ".##..");
  const Object route = Ask("{'op':'route','from':'-2,0','to':'2,0'}");
  EXPECT_EQ(route["status"], "unreachable");
  EXPECT_EQ(route["version"], after["version"]);
  EXPECT_EQ(Ask("{'op':'tile','level':0,'column':0,'row':0}")["version"], after["version"]);
  EXPECT_EQ(Ask("{'op':'wall','from':'-2,0','to':'2,0'}")["areas"], Object({{1, 0, 2, 3, 0}}));

  for (const char* bad : {"{'op':'edit','tool':'block','first':[5,0],'last':[9,9]}",
                          "{'op':'edit','tool':'cost','cost':-1,'first':[0,0],'last':[1,1]}"}) {
    EXPECT_TRUE(Ask(bad).contains("error"));
  }
  EXPECT_EQ(Ask("{'op':'state'}")["edits"], 1);
  EXPECT_EQ(Ask("{'op':'undo'}")["edits"], 0);
  EXPECT_EQ(FirstRow(), ".....");
  EXPECT_EQ(Ask("{'op':'undo'}")["edits"], 0);
}

TEST_F(Viewers, TheGlobeRepeatsAndItsLinesRunOnPastTheSeam) {
  Open(Write("sea.geojson", R"({"type":"Point","coordinates":[0,0]})"), {{"resolution", "1"}});
  const Object route = Ask("{'op':'route','from':'170.5,60.5','to':'-170.5,60.5','lengths':'nmi'}");
  EXPECT_NEAR(route["length"].get<double>(), 560, 1);
  const Object line = route["walks"][0]["line"];
  EXPECT_EQ(line.front(), Object({350.5, 150.5}));
  EXPECT_NEAR(line.back()[0].get<double>(), 369.5, 1e-6);
  EXPECT_GT(line[line.size() / 2][1], 150.8);
  EXPECT_EQ(Ask("{'op':'locate','at':[-0.5,90.5]}")["text"], "179.5,0.5");

  Ask("{'op':'edit','tool':'block','first':[358.5,0],'last':[360.5,180]}");
  EXPECT_THAT(FirstRow(), testing::StartsWith("#."));
  EXPECT_EQ(Ask("{'op':'route','from':'178.5,0','to':'0,9'}")["status"], "start-blocked");
  EXPECT_EQ(Ask("{'op':'route','from':'177.5,0','to':'0,9'}")["status"], "reachable");
}

// A pixel of a tile that repeats is dark just where its own column of the map is blocked.
TEST_F(Viewers, TilesOfAMapThatWrapsRepeatInEveryColumn) {
  Open(Write("sea.geojson", R"({"type":"LineString","coordinates":[[-175,-90],[-175,90]]})"),
       {{"resolution", "10"}});
  const TileSet tiles = Ok(TileSet::Build(Ok(session_->Snapshot()), {.repeats = true}));
  for (const int32_t level : {-2, 0}) {
    for (const int64_t column : {-1000, -1, 0, 1, 7}) {
      const Picture picture = Ok(tiles.Draw({level, column, 0}));
      ASSERT_EQ(picture.width, kTileSide);
      for (int x = 0; x < kTileSide; ++x) {
        EXPECT_EQ(picture.symbols[x] == '#', ((column * kTileSide + x) >> -level) % 36 == 0);
      }
    }
  }
  EXPECT_EQ(Ok(tiles.Draw({kCoarsestTileLevel, INT64_MIN, 0})).width, kTileSide);
}

TEST_F(Viewers, ARouteOverFloorsIsTheCommandsAndEachPartIsOnItsOwnSheet) {
  Open(SourceFile("data/building-0.txt"), {{"floor", SourceFile("data/building-1.txt")},
                                           {"links", SourceFile("data/building-links.csv")}});
  const Object route = Ask("{'op':'route','from':'1,1,0','to':'22,9,0','turn-cost':0.5}");
  const Object path = Object::parse(session_->Answer(R"({"op":"path","turn_cost":0.5})"));
  for (const char* key : {"length", "distance", "turns"}) EXPECT_EQ(route[key], path[key]) << key;
  ASSERT_EQ(route["walks"].size(), 3);
  EXPECT_EQ(route["walks"][1]["floor"], 1);
  EXPECT_EQ(route["walks"][1]["line"].back(), Object({18.5, 5.5}));
  EXPECT_EQ(route["links"][1]["to"], Object({19.5, 5.5, 0}));
  EXPECT_EQ(Ask("{'op':'state'}")["formats"].size(), 1);
}

TEST_F(Viewers, TheEraserClearsEveryGroupAsOneEdit) {
  Open(Write("map.txt", "size 5 1\n1 0\n"));
  session_->Answer(R"({"op":"block","rect":[1,0,3,0],"group":"door"})");
  viewer_.emplace(*session_);
  Ask("{'op':'edit','tool':'clear','first':[0,0],'last':[2.5,0]}");
  EXPECT_EQ(FirstRow(), "...#.");
  Ask("{'op':'undo'}");
  EXPECT_EQ(FirstRow(), ".###.");
}

// Against a row of cells that is edited one at a time, on the plane and round the globe.
TEST_F(Viewers, RandomStrokesAndUndosGiveThePictureOfTheirCells) {
  constexpr int kWidth = 36;
  Dice dice(Seed());
  for (const bool wraps : {false, true}) {
    if (wraps) {
      Open(Write("sea.geojson", R"({"type":"Point","coordinates":[0,0]})"), {{"resolution", "10"}});
    } else {
      Open(Write("map.txt", "bounds -7 3 28 20\n"));
    }
    std::vector<std::string> rows = {std::string(kWidth, '.')};
    for (int step = 0; step < 100; ++step) {
      if (rows.size() > 1 && dice.OneIn(4)) {
        Ask("{'op':'undo'}");
        rows.pop_back();
      } else {
        const int a = dice.Between(-50, 90);
        const int b = a + dice.Between(-40, 40);
        const char cell = dice.OneIn(2) ? '#' : '.';
        std::string row = rows.back();
        bool is_inside = false;
        for (int x = std::min(a, b); x <= std::max(a, b); ++x) {
          if (!wraps && (x < 0 || x >= kWidth)) continue;
          row[(x + 9 * kWidth) % kWidth] = cell;
          is_inside = true;
        }
        const Object answer =
            Ask(absl::StrCat("{'op':'edit','tool':'", cell == '#' ? "block" : "clear",
                             "','first':[", a + 0.9, ",-1],'last':[", b + 0.1, ",99]}"));
        ASSERT_EQ(answer.contains("error"), !is_inside) << answer;
        if (is_inside) rows.push_back(row);
      }
      ASSERT_EQ(FirstRow().substr(0, kWidth), rows.back());
    }
  }
}

TEST_F(Viewers, ASearchHoldsUpOnlyOtherSearchesAndEachCanBeStopped) {
  Open(Write("map.txt", "size 2000 2000\n1000 0 1000 1998\n"), {{"method", "bfs"}});
  const std::string route = "{'op':'route','from':'0,0','to':'1999,0'}";
  const std::string picture = FirstRow();
  const auto meanwhile = [&] {
    EXPECT_EQ(Ask("{'op':'state'}")["edits"], 0);
    EXPECT_EQ(FirstRow(), picture);
    const OnCheckpoint impatient([](absl::string_view stage) { return stage != "waiting"; });
    EXPECT_EQ(Ask(route)["stopped"], true);
  };
  {
    const OnCheckpoint stopper([&](absl::string_view) {
      std::async(std::launch::async, meanwhile).get();
      return false;
    });
    EXPECT_EQ(Ask(route)["stopped"], true);
  }
  EXPECT_EQ(Ask(route)["length"], 3 * 1999);
}

TEST_F(Viewers, BadRequestsGetAnError) {
  Open(Write("map.txt", "S.E\n"));
  for (const char* request :
       {"", "[]", "{'op':'save','output':'a.txt'}", "{'op':'locate'}", "{'op':'locate','at':[0]}",
        "{'op':'locate','at':[0,0,1]}", "{'op':'locate','at':['nan',0]}",
        "{'op':'locate','text':'3,0'}", "{'op':'tile','level':99999999999,'column':0,'row':0}",
        "{'op':'route','from':'0,0'}", "{'op':'route','from':'0,0','to':'1,0','snap':-1}",
        "{'op':'edit','tool':'path','first':[0,0],'last':[0,0]}", "{'op':'mover','agent':0}",
        "{'op':'download','format':'yaml'}"}) {
    EXPECT_TRUE(Ask(request).contains("error")) << request;
  }
}

}  // namespace
}  // namespace gridreach
