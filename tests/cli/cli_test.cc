// The command line, through the real binary.

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "support/files.h"

namespace gridreach {
namespace {

struct Result {
  int status;
  std::string out;
  std::string err;
};

class Cli : public FileTest {
 protected:
  Cli() {
    std::filesystem::create_directory_symlink(SourceFile("data"), PathOf("data"));
    std::filesystem::create_symlink(CommandFile(), PathOf("gridreach"));
    Write("wall.txt", "size 5 3\n2 0 2 2\n");
    Write("q.csv", "0,0,1,2\n0,0,4,0\n0,0,2,1\n9,9,0,0\n");
  }

  // Runs a line of shell in the test's folder.
  Result Shell(const std::string& line) const {
    const std::string script = absl::StrCat("cd '", PathOf(""), "' && PATH=.:$PATH && (", line,
                                            ") </dev/null >stdout 2>stderr");
    const int status = std::system(script.c_str());
    return {WEXITSTATUS(status), Contents(PathOf("stdout")), Contents(PathOf("stderr"))};
  }
  Result Run(const std::string& arguments) const { return Shell("gridreach " + arguments); }

  // Standard output, once the exit status has been checked.
  std::string Output(const std::string& arguments, int status = 0) const {
    const Result result = Run(arguments);
    EXPECT_EQ(result.status, status) << arguments << ": " << result.err;
    EXPECT_EQ(result.err, "") << arguments;
    return result.out;
  }
};

TEST_F(Cli, ReachAnswersAPerson) {
  EXPECT_THAT(Output("reach data/town.txt --from 0,0 --to 99999,99999"), StartsWith("reachable"));
  EXPECT_EQ(Output("reach data/town.txt --from 0,0 --to 50000,50000 --why --nearest", 1),
            "unreachable: 0,0 cannot reach 50000,50000\n"
            "The goal is enclosed in a region of 119978001 cells, by a wall of 43996 cells "
            "(4 rectangles) that lies between 44000,45000 and 56000,55000.\n"
            "The nearest cell that can be reached is 50000,44999.\n");
  EXPECT_THAT(Output("reach wall.txt --bounds open --from -3,4 --to 010,-7"),
              HasSubstr("-3,4 can reach 10,-7"));
}

TEST_F(Cli, BatchesPrintCsv) {
  EXPECT_EQ(Output("reach wall.txt --queries - < q.csv"),
            "from_x,from_y,to_x,to_y,status\n0,0,1,2,reachable\n0,0,4,0,unreachable\n"
            "0,0,2,1,goal-blocked\n9,9,0,0,start-outside\n");
  EXPECT_EQ(Output("path - --queries q.csv --nearest --diagonal clear < wall.txt"),
            "from_x,from_y,to_x,to_y,status,length,nearest_x,nearest_y\n"
            "0,0,1,2,reachable,2.414213562373095,,\n0,0,4,0,unreachable,1,1,0\n"
            "0,0,2,1,goal-blocked,1.4142135623730951,1,1\n9,9,0,0,start-outside,,,\n");
}

TEST_F(Cli, GivesNamesBackAsText) {
  Write("starts.csv", "Name;Y;X\n\"Apra, \"\"Guam\"\"\";0;1\n=1+1;0;4\n;2;0\n");
  EXPECT_EQ(Output("reach wall.txt --starts starts.csv --to 0,0"),
            "from_x,from_y,to_x,to_y,status,from_name\n1,0,0,0,reachable,\"Apra, \"\"Guam\"\"\"\n"
            "4,0,0,0,unreachable,'=1+1\n0,2,0,0,reachable,\n");
  EXPECT_THAT(Output("path wall.txt --starts starts.csv --goals starts.csv --json"),
              HasSubstr(R"("unreachable","from_name":"=1+1","to_name":"Apra, \"Guam\""})"));
  Write("none.csv", "to_name,x1,y1,x2,y2\n");
  EXPECT_EQ(Output("path wall.txt --queries none.csv"),
            "from_x,from_y,to_x,to_y,status,length,to_name\n");
}

TEST_F(Cli, KeepsEachNameWithItsRowThroughALongFile) {
  std::string queries = "from_x,from_y,to_x,to_y,from_name\n";
  std::string expected = "from_x,from_y,to_x,to_y,status,from_name\n";
  for (int i = 0; i < 140'000; ++i) {
    absl::StrAppend(&queries, "0,", i % 3, ",1,1,", i, "\n");
    absl::StrAppend(&expected, "0,", i % 3, ",1,1,reachable,", i, "\n");
  }
  Write("long.csv", queries);
  EXPECT_TRUE(Output("reach wall.txt --queries long.csv") == expected);
}

TEST_F(Cli, ReadsLongitudeAndLatitudeInAnyOrder) {
  const auto answer = [&](const std::string& table) {
    Write("pairs.csv", table);
    return Output("reach data/office/office.yaml --queries pairs.csv");
  };
  const std::string expected = answer("0,4.5,10,0\n");
  EXPECT_EQ(answer("From_Lat,From_Lon,To_Lat,To_Lon\n4.5,0,0,10\n"), expected);
  EXPECT_EQ(answer("end longitude,end latitude,start longitude,start latitude\n10,0,0,4.5\n"),
            expected);
  EXPECT_EQ(answer("lat1,lng1,lat2,lng2,miles\n4.5,0,0,10,7\n"), expected);
}

TEST_F(Cli, WritesPathsAsGeoJson) {
  Write("pairs.csv", "x1,y1,x2,y2,to_name\n0,4.5,0,4.5,\"a \"\"b\"\"\"\n0,4.5,99,0,far\n");
  EXPECT_EQ(Output("path data/office/office.yaml --queries pairs.csv -o out.geojson"), "");
  EXPECT_EQ(Contents(PathOf("out.geojson")),
            R"({"type":"FeatureCollection","features":[{"type":"Feature","properties":{)"
            R"("from":[0.025,4.525],"to":[0.025,4.525],"status":"reachable","length":0,)"
            R"("to_name":"a \"b\""},"geometry":{"type":"LineString",)"
            R"("coordinates":[[0.025,4.525],[0.025,4.525]]}})"
            "\n"
            R"(,{"type":"Feature","properties":{"from":[0.025,4.525],"to":[99.025,0.025],)"
            R"("status":"goal-outside","to_name":"far"},"geometry":null})"
            "\n]}\n");
  const Result lone = Run("path data/office/office.yaml --from 0,4.5 --to 99,0 -o out.geojson");
  EXPECT_EQ(lone.status, 1);
  EXPECT_THAT(lone.err, HasSubstr("goal-outside"));
  EXPECT_THAT(Run("path wall.txt --queries q.csv -o out.geojson").err, HasSubstr("a frame"));
  EXPECT_THAT(Run("path wall.txt --queries q.csv -o out.csv").err, HasSubstr("ends in .geojson"));
}

TEST_F(Cli, GeoJsonReplacesNoInputAndNothingAfterABadRow) {
  const std::string land = R"({"type":"Polygon","coordinates":[[[0,0],[900,0],[0,900],[0,0]]]})";
  const std::string pairs = "800,800,850,850\n";
  Write("land.geojson", land);
  Write("pairs.geojson", pairs);
  const std::string command = "path land.geojson --resolution 10 --extent 0,0,900,900 --queries ";
  EXPECT_THAT(Run(command + "pairs.geojson -o ./land.geojson").err, HasSubstr("read as input"));
  EXPECT_THAT(Run(command + "pairs.geojson -o pairs.geojson").err, HasSubstr("read as input"));
  Write("bad.csv", pairs + "oops\n");
  EXPECT_EQ(Run(command + "bad.csv -o pairs.geojson").status, 2);
  EXPECT_EQ(Contents(PathOf("land.geojson")), land);
  EXPECT_EQ(Contents(PathOf("pairs.geojson")), pairs);
}

TEST_F(Cli, SnapsEndsAndSaysWhere) {
  EXPECT_EQ(Output("reach wall.txt --from -1,0 --to 2,1 --snap 1"),
            "reachable: 0,0 can reach 1,1\nThe start moved from -1,0 to 0,0, a distance of 1.\n"
            "The goal moved from 2,1 to 1,1, a distance of 1.\n");
  EXPECT_EQ(
      Output("path wall.txt --queries q.csv --snap 1 --nearest"),
      "from_x,from_y,to_x,to_y,status,length,nearest_x,nearest_y,start_x,start_y,goal_x,goal_y\n"
      "0,0,1,2,reachable,3,,,0,0,1,2\n0,0,4,0,unreachable,1,1,0,0,0,4,0\n"
      "0,0,2,1,reachable,2,,,0,0,1,1\n9,9,0,0,start-outside,,,,9,9,0,0\n");
  EXPECT_THAT(Output("reach wall.txt --queries q.csv --snap 1 --why --json"),
              HasSubstr(R"("wall":[[2,0,2,2]]})"
                        "\n"
                        R"({"from":[0,0],"to":[2,1],"status":"reachable","snapped_to":[1,1]})"));
  EXPECT_THAT(Run("reach wall.txt --from 0,0 --to 2,1 --snap 1 --straight").err,
              HasSubstr("--snap looks for any way at all, and is not for --straight"));
  EXPECT_THAT(Run("path wall.txt --from 0,0 --to 2,1 --to 2,2 --snap 1").err,
              HasSubstr("closest of several"));
}

TEST_F(Cli, SnapsInTheUnitOfLengthsAndCutsLinesOnTheGlobe) {
  // A degree of a meridian is 60.04 nautical miles.
  Write("bar.geojson", R"({"type":"LineString","coordinates":[[170.5,0.5],[179.5,0.5]]})");
  const std::string question =
      "path bar.geojson --resolution 1 --lengths nmi --from 178.5,0.5 --to=-178.5,-0.5 --snap ";
  EXPECT_THAT(Output(question + "60", 1), StartsWith("start-blocked"));
  EXPECT_THAT(Output(question + "61"), testing::ContainsRegex("a distance of 60.04[0-9]* nmi"));
  EXPECT_THAT(Output(question + "61 -o -"),
              testing::ContainsRegex(R"(MultiLineString.*\[180,[-.0-9]+\]\],\[\[-180,)"));
}

TEST_F(Cli, SnapsBetweenEdits) {
  Write("lines", R"({"op":"block","rect":[1,1]}
{"op":"reach","from":[0,0],"to":[2,1],"snap":1.5}
{"op":"field","from":[2,0],"points":[[1,1],[4,1]],"snap":1,"limit":0}
)");
  EXPECT_EQ(Output("live wall.txt < lines"),
            R"({"ok":true}
{"from":[0,0],"to":[2,1],"status":"reachable","snapped_to":[1,0]}
{"answers":[{"point":[1,1],"status":"reachable","snapped_from":[1,0],"snapped_to":[1,0],)"
            R"("source":0,"length":0,"straight":0,"diagonal":0,"waypoints":[[1,0]]},)"
            R"({"point":[4,1],"status":"unreachable"}]}
)");
}

TEST_F(Cli, JsonHasTheDocumentedKeys) {
  const auto expect = [&](const std::string& arguments, int status, const char* json) {
    EXPECT_EQ(Output(arguments + " --json", status), absl::StrCat(json, "\n"));
  };
  expect("reach wall.txt --from 0,0 --to 4,0 --why --nearest", 1,
         R"({"from":[0,0],"to":[4,0],"status":"unreachable","nearest":[1,0],"wall":[[2,0,2,2]]})");
  expect("path wall.txt --from 0,0 --to 0,2 --cells", 0,
         R"({"from":[0,0],"to":[0,2],"status":"reachable","length":2,"straight":2,"diagonal":0,)"
         R"("waypoints":[[0,0],[0,2]],"cells":[[0,0],[0,1],[0,2]]})");
  expect("regions wall.txt --size 5x4", 0,
         R"({"region":0,"cells":17,"bounds":[0,0,4,3],"sample":[0,0]})");
  expect("route data/letters.csv --from A --to C", 0,
         R"({"from":"A","to":"C","status":"reachable","length":2,"nodes":["A","B","C"]})");
}

TEST_F(Cli, SolvesTheTextbookExamples) {
  EXPECT_THAT(Output("path data/open10.txt --diagonal squeeze --diagonal-cost 1"),
              StartsWith("reachable: length 7 "));
  EXPECT_THAT(Output("route data/letters.csv --from A --to D"),
              testing::AnyOf("reachable: length 3\nA -> B -> C -> D\n",
                             "reachable: length 3\nA -> G -> E -> D\n"));
}

TEST_F(Cli, StatsNameTheStagesAndTheMethod) {
  const Result result = Run("path data/tiles.txt --costs '~=5,^=2' --stats");
  EXPECT_THAT(result.out, StartsWith("reachable: length 24 "));
  EXPECT_THAT(result.err, testing::AllOf(HasSubstr("regions"), HasSubstr("dijkstra")));
}

TEST_F(Cli, AScenarioImpliesClearDiagonals) {
  Write("a.scen", "version 1\n0 wall 5 3 0 0 1 1 1.41\n");
  EXPECT_THAT(Output("path wall.txt --queries a.scen"), HasSubstr(",1.414"));
  EXPECT_THAT(Output("path wall.txt --queries a.scen --diagonal never"), HasSubstr(",2\n"));
}

TEST_F(Cli, RosMapsUseMetresAlsoWhenSaved) {
  const std::string door = " --from 0,4.5 --to 9,5";
  EXPECT_THAT(Output("reach data/office/office.yaml" + door), HasSubstr("0.025,4.525 can reach"));
  Output("index data/office/office.yaml --radius 0.3 -o office.gri");
  EXPECT_THAT(Output("reach office.gri" + door, 1), StartsWith("unreachable"));
  EXPECT_THAT(Output("reach office.gri --radius 0.1" + door), StartsWith("reachable"));
  EXPECT_THAT(Output("reach office.gri --units cells --from 20,110 --to 21,110"),
              HasSubstr("20,110 can reach"));
}

TEST_F(Cli, MetresAreNeverMisread) {
  Write("turned.yaml",
        "image: data/office/office.png\nresolution: 0.05\norigin: [0, 0, 0.785]\n"
        "negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n");
  EXPECT_THAT(Shell("echo block 0 4 2 6 | gridreach live turned.yaml").out, HasSubstr("yaw"));
  EXPECT_GT(std::ranges::count(Output("draw turned.yaml --window 0,4,2,6"), '\n'), 50);
  Write("cm.csv", "x1 (m),y1 (m),x2 (cm),y2 (cm)\n0,1,2,3\n");
  EXPECT_THAT(Run("reach turned.yaml --queries cm.csv").err,
              HasSubstr("'x2 (cm)' is not in metres"));
}

TEST_F(Cli, NamesStayTextInCsvAndJson) {
  Write("g.csv", "from,to\n=1+1,\"a,\"\"b\"\"\"\n");
  EXPECT_EQ(Output("route g.csv --queries g.csv"),
            "from,to,status,length\n'=1+1,\"a,\"\"b\"\"\",reachable,1\n");
  EXPECT_THAT(Output("route g.csv --queries g.csv --json"), HasSubstr(R"("to":"a,\"b\"",)"));
  EXPECT_THAT(Output("route g.csv --from \"$(printf 'a\\377\\tb')\" --to c --json", 1),
              StartsWith("{\"from\":\"a\uFFFD\\tb\","));
}

// Each batch has several slices, so that several threads have work. That of reach has two chunks.
TEST_F(Cli, ThreadsDoNotChangeTheOutput) {
  Output("gen rings --size 300x300 -o map.txt");
  for (const auto& [count, name] : {std::pair(370, "many"), {100, "some"}, {12, "few"}}) {
    Output(absl::StrCat("gen scatter --size 300x300 --seed 7 --count ", count, " | tail -n +2 > ",
                        name));
  }
  Shell("awk 'BEGIN { for (i = 0; i < 20000; i++) print i % 300, i % 293 }' > points");
  const std::vector<std::pair<std::string, int>> batches = {
      {"reach --starts many --goals many", 1 << 17},
      {"reach --nearest --json --starts many --goals some", 1 << 15},
      {"reach --why --breach --json --starts some --goals few", 1000},
      {"path --diagonal graze --json --starts few --goals some", 1000},
      {"field --goals few --points points", 1 << 14},
  };
  for (const auto& [command, least] : batches) {
    const std::string one = Output(command + " map.txt --threads 1");
    EXPECT_GT(std::ranges::count(one, '\n'), least) << command;
    EXPECT_TRUE(Output(command + " map.txt --threads 3") == one) << command;
  }
}

TEST_F(Cli, StartsAndGoalsGiveEveryPairStartsOutermost) {
  Write("a.csv", "x,y\n0,0\n4,0\n");
  Write("b.csv", "y,x\n2,1\n1,3\n");
  EXPECT_EQ(Output("path wall.txt --starts a.csv --goals b.csv"),
            "from_x,from_y,to_x,to_y,status,length\n0,0,1,2,reachable,3\n0,0,3,1,unreachable,\n"
            "4,0,1,2,unreachable,\n4,0,3,1,reachable,2\n");
  EXPECT_EQ(Output("reach wall.txt --from 0,0 --goals - < b.csv"),
            "from_x,from_y,to_x,to_y,status\n0,0,1,2,reachable\n0,0,3,1,unreachable\n");
}

TEST_F(Cli, SeveralGoalsMeanTheClosest) {
  Write("two.txt", "E#S..E\n......\n");
  EXPECT_THAT(Output("path two.txt --json"),
              HasSubstr(R"("to":[5,0],"status":"reachable","length":3)"));
  EXPECT_THAT(Output("path --to 0,0 --to 2,1 two.txt"), HasSubstr("2,0 -> 2,1\n"));
  EXPECT_EQ(Output("reach two.txt --to 1,0 --to 9,9 --to 0,1"), "reachable: 2,0 can reach 0,1\n");
  EXPECT_EQ(Output("draw two.txt"), "E#S**E\n......\n");
}

// The values of a .npy file, which follow its header's line.
template <typename T>
std::vector<T> ValuesOf(const std::string& npy) {
  const size_t first = npy.find('\n', 10) + 1;
  std::vector<T> values((npy.size() - first) / sizeof(T));
  std::memcpy(values.data(), &npy[first], values.size() * sizeof(T));
  return values;
}

TEST_F(Cli, AFieldsSourcesMayBeRectangles) {
  Write("p.csv", "0,0\n4,2\n");
  const std::string rows = "x,y,status,length,source\n0,0,reachable,2,1\n4,2,reachable,0,0\n";
  for (const char* sources : {"4,2\n3,2,1,1\n", "y2,x2,y1,x1,name\n2,4,2,4,a\n2,3,1,1,b\n"}) {
    Write("s.csv", sources);
    EXPECT_EQ(Output("field wall.txt --starts s.csv --points p.csv"), rows);
    EXPECT_EQ(Output("draw wall.txt --field --goals s.csv").size(), 18);
  }
  Write("ask", R"({"op":"field","goals":[[4,2],[3,2,1,1]],"points":[[0,0]]})");
  EXPECT_THAT(Output("live wall.txt <ask"), HasSubstr(R"("source":1,"length":2,)"));
  Write("s.csv", "1,2,3\n");
  EXPECT_THAT(Run("field wall.txt --starts s.csv --points p.csv").err,
              HasSubstr("two numbers or four"));
  // In metres, a far border that lies between two cells takes no further one.
  Write("s.csv", "0,4.5,0.1,4.6\n");
  EXPECT_THAT(ValuesOf<double>(Output(
                  "field data/office/office.yaml --starts s.csv --window 0,4.5,0.15,4.55 -o -")),
              ElementsAre(0, 0, 0.05));
}

TEST_F(Cli, FieldsAndRegionsComeAsRowsAndArrays) {
  Write("p.csv", "0,0\n1,2\n2,1\n4,1\n9,9\n");
  EXPECT_EQ(Run("field wall.txt --to 2,2 --to 0,1 --limit 1 --points p.csv").out,
            "x,y,status,length,source\n0,0,reachable,1,1\n1,2,too-far,,\n2,1,start-blocked,,\n"
            "4,1,unreachable,,\n9,9,start-outside,,\n");
  EXPECT_THAT(ValuesOf<double>(Output("field wall.txt --from 0,0 --window 1,1,3,2 -o -")),
              ElementsAre(2, INFINITY, INFINITY, 3, INFINITY, INFINITY));
  EXPECT_THAT(Output("regions wall.txt --window 1,1,3,1 -o l.npy"), StartsWith("2 regions"));
  EXPECT_THAT(ValuesOf<int32_t>(Contents(PathOf("l.npy"))), ElementsAre(0, -1, 1));
  EXPECT_EQ(Output("regions wall.txt --at 2,0", 1), "blocked: 2,0 is in no region\n");
  EXPECT_THAT(ValuesOf<double>(Output(
                  "field data/office/office.yaml --from 0,4.5 --window 0,4.5,0.07,4.5 -o -")),
              ElementsAre(0, 0.05));
}

TEST_F(Cli, AFieldSaysWhichSourcesAreUnusable) {
  EXPECT_THAT(Run("field wall.txt --to 2,0 --to 9,9 -o f.npy").err, HasSubstr("every source"));
  EXPECT_THAT(Run("field wall.txt --to 0,0 --to 2,0 -o f.npy").err, HasSubstr("from 0: 1\n"));
  EXPECT_EQ(Run("field wall.txt --to 0,0 --to 2,0 -o f.npy --json").err,
            "{\"unusable_sources\":[1]}\n");
}

TEST_F(Cli, CutsBetweenPointsThatAreApartSaySo) {
  const Result result = Run("cuts wall.txt --from 0,0 --to 4,0");
  EXPECT_EQ(result.status, 1);
  EXPECT_EQ(result.out, "x1,y1,x2,y2\n");
  EXPECT_THAT(result.err, StartsWith("unreachable"));
}

TEST_F(Cli, TheHintAboutUnknownSpaceComesOnlyWhereItWouldHelp) {
  Write("u.pgm", "P2 5 1 255 254 205 254 0 254\n");
  Write("u.yaml",
        "image: u.pgm\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\n"
        "occupied_thresh: 0.65\nfree_thresh: 0.25\n");
  for (const std::string goal : {"1,0", "2,0"}) {
    EXPECT_THAT(Output("reach u.yaml --from 0,0 --to " + goal, 1),
                HasSubstr("--unknown free would give reachable"));
  }
  for (const std::string rest : {"3,0", "4,0", "2,0 --unknown blocked"}) {
    EXPECT_THAT(Output("path u.yaml --from 0,0 --to " + rest, 1),
                testing::Not(HasSubstr("unknown")));
  }
}

TEST_F(Cli, NoOutputReplacesAFileThatWasRead) {
  Shell(
      "cp data/office/* data/maze.txt .; ln -s office.png link.png; gridreach index wall.txt -o "
      "w.gri");
  Output("gen maze --size 5x3 -o mask.npy");
  Write("zones.csv", "0,0,2\n");
  Write("p.npy", "0,0\n");
  Write("named.csv", "x,y,name\n1,0,rock\n");
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"gridreach draw office.yaml -o office.png", "office.png"},
      {"gridreach draw office.yaml -o link.png", "office.png"},
      {"gridreach regions mask.npy -o mask.npy", "mask.npy"},
      {"gridreach field wall.txt --add mask.npy --from 0,0 -o ./mask.npy", "mask.npy"},
      {"gridreach field wall.txt --starts p.npy -o p.npy", "p.npy"},
      {"gridreach pairs wall.txt --count 1 -o wall.txt", "wall.txt"},
      {"gridreach pairs wall.txt --terrain zones.csv --count 1 -o zones.csv", "zones.csv"},
      {"echo save named.csv | gridreach live named.csv --size 3x3", "named.csv"},
      {"echo save maze.txt | gridreach live maze.txt", "maze.txt"},
      {R"(echo '{"op":"save","output":"maze.txt"}' | gridreach live maze.txt)", "maze.txt"},
      {R"(echo '{"op":"gen","kind":"maze","size":[9,9],"o":"wall.txt"}' | gridreach live wall.txt)",
       "wall.txt"},
  };
  for (const auto& [line, file] : cases) {
    const std::string before = Contents(PathOf(file));
    const Result result = Shell(line);
    EXPECT_EQ(result.status, 2) << line;
    EXPECT_THAT(result.out + result.err, HasSubstr("read")) << line;
    EXPECT_TRUE(!before.empty() && Contents(PathOf(file)) == before) << line;
  }
  // The same map in the same format is not lost.
  EXPECT_EQ(Shell("printf 'clear 2 1\\nsave wall.txt' | gridreach live wall.txt").status, 0);
  EXPECT_EQ(Output("draw wall.txt"), "..#..\n.....\n..#..\n");
  Output("index w.gri --diagonal clear -o w.gri");
}

TEST_F(Cli, OutputsGoWhereTheShellWouldPutThem) {
  Write("log", "before\n");
  Output("gen maze --size 5x5 -o /dev/stdout >> log");
  EXPECT_THAT(Contents(PathOf("log")), StartsWith("before\nsize 5 5\n"));
  Shell("ln -s target.txt dangling.txt");
  Output("gen maze --size 5x5 -o dangling.txt");
  EXPECT_THAT(Contents(PathOf("target.txt")), StartsWith("size 5 5\n"));
  Write("lines", "save a.txt # note\nsave b#1.txt\nsave \"c #2.txt\" # note\nsave d e.txt\n");
  Output("live wall.txt < lines");
  for (const char* name : {"a.txt", "b#1.txt", "c #2.txt", "d e.txt"}) {
    EXPECT_THAT(Contents(PathOf(name)), StartsWith("size 5 3\n")) << name;
  }
}

TEST_F(Cli, ASignalDuringASaveLeavesNothing) {
  for (const int signal : {SIGINT, SIGTERM}) {
    const std::string out = PathOf("out");
    std::filesystem::create_directory(out);
    const std::string program = CommandFile();
    const std::string map = PathOf("data/town.txt");
    const std::string file = out + "/labels.npy.gz";
    const pid_t child = fork();
    if (child == 0) {
      std::signal(signal, SIG_DFL);
      execl(program.c_str(), "gridreach", "regions", map.c_str(), "--window", "0,0,59999,59999",
            "-o", file.c_str(), nullptr);
      _exit(1);
    }
    // The save takes minutes. Wait until it has its file open.
    const std::string writing = absl::StrCat("ls -l /proc/", child, "/fd | grep -q '", out, "/'");
    int status = 0;
    while (Shell(writing).status != 0) ASSERT_EQ(waitpid(child, &status, WNOHANG), 0);
    kill(child, signal);
    waitpid(child, &status, 0);
    EXPECT_TRUE(WIFSIGNALED(status));
    EXPECT_TRUE(std::filesystem::is_empty(out));
  }
}

TEST_F(Cli, RunningOutOfMemoryIsAnOrdinaryError) {
  if (Shell("ulimit -v 60000; gridreach --version").status != 0) {
    GTEST_SKIP() << "a sanitizer needs more address space";
  }
  Output("gen scatter --size 100000x100000 -o big.txt");
  Shell("tail -n +2 big.txt >edges.txt");
  int failures = 0;
  for (const char* command : {"regions big.txt", "live big.txt", "route edges.txt --from 1 --to 2",
                              "path big.txt --from 0,0 --to 99999,99999"}) {
    for (const int limit : {20'000, 30'000, 45'000}) {
      const Result result = Shell(absl::StrCat("ulimit -v ", limit, "; gridreach ", command));
      EXPECT_LE(result.status, 2) << command << " under " << limit << ": " << result.err;
      if (result.status != 2) continue;
      ++failures;
      EXPECT_THAT(result.err, HasSubstr("out of memory")) << command << " under " << limit;
    }
  }
  EXPECT_GT(failures, 3);
}

TEST_F(Cli, ALiveLineThatRunsOutOfMemoryIsAnErrorAndChangesNothing) {
  if (Shell("ulimit -v 60000; gridreach --version").status != 0) {
    GTEST_SKIP() << "a sanitizer needs more address space";
  }
  // Each upright wall is asked about at both its ends, just after it is laid.
  std::string lines;
  for (int at = 10; at < 6000; at += 10) {
    absl::StrAppend(&lines, "block 0 ", at, " 99999 ", at, "\nblock ", at, " 0 ", at, " 99999\n");
    absl::StrAppend(&lines, "reach ", at, " 1 ", at, " 1\nreach ", at, " 99999 ", at, " 99999\n");
  }
  Write("lines.txt", lines);
  Write("e.txt", "size 100000 100000\n");
  const Result result = Shell("ulimit -v 30000; gridreach live e.txt <lines.txt");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.out, HasSubstr("out of memory\nreachable\nreachable\n"));
  std::vector<std::string> answers = absl::StrSplit(result.out, '\n', absl::SkipEmpty());
  std::erase_if(answers, [](const std::string& line) { return line.starts_with("error"); });
  ASSERT_EQ(answers.size(), 2 * 599);
  for (size_t i = 0; i < answers.size(); i += 2) ASSERT_EQ(answers[i], answers[i + 1]) << i;
}

#ifdef __x86_64__
TEST_F(Cli, RunsOnTheOldestProcessors) {
  if (Shell("ulimit -v 600000; gridreach --version && command -v qemu-x86_64").status != 0) {
    GTEST_SKIP() << "it needs qemu-user, and no sanitizer";
  }
  Output("gen caves --size 300x300 -o caves.png");
  Output("gen rings --size 100000x100000 --count 9000 -o rings.txt");
  for (const char* map : {"caves.png", "rings.txt"}) {
    const std::string path =
        absl::StrCat("path --diagonal clear --json --from 0,0 --to 299,299 --nearest ", map);
    const Result old = Shell(absl::StrCat("qemu-x86_64 -cpu qemu64 '", CommandFile(), "' ", path));
    EXPECT_THAT(old.out, HasSubstr("waypoints"));
    EXPECT_EQ(old.out, Shell("gridreach " + path).out);
  }
}
#endif

TEST_F(Cli, FloorsAreInEveryTableAndAnswer) {
  Output(
      "index data/building-0.txt --floor data/building-1.txt --links data/building-links.csv -o "
      "b.gri");
  Write("f.csv",
        "To X;To Y;To Floor;From X;From Y;From Floor\n1;9;1;2;9;0\n1;-4;1;1;1;1\n1;1;0;22;9;0\n");
  EXPECT_EQ(Output("path b.gri --queries f.csv --nearest"),
            "from_x,from_y,from_floor,to_x,to_y,to_floor,status,length,nearest_x,nearest_y,nearest_"
            "floor\n"
            "2,9,0,1,9,1,reachable,7,,,\n1,1,1,1,-4,1,goal-outside,0,1,1,1\n22,9,0,1,1,0,"
            "unreachable,13,17,1,0\n");
  Write("p.csv", "x,y,floor\n22,5,0\n");
  Write("s.csv", "17,5,18,6,1\n");
  EXPECT_EQ(Output("field b.gri --starts s.csv --points p.csv"),
            "x,y,floor,status,length,source\n22,5,0,reachable,5,0\n");
  EXPECT_THAT(Output("regions b.gri --at 1,1,1 --json"), HasSubstr(R"("bounds":[1,1,18,9,1])"));
  Output("pairs b.gri --count 3 -o pairs.csv");
  EXPECT_THAT(Output("reach b.gri --queries pairs.csv"), testing::Not(HasSubstr("unreachable")));
  Output("field b.gri --from 1,1,0 -o one.npy --window 1");
  EXPECT_THAT(Contents(PathOf("one.npy")), HasSubstr("(11, 24)"));
  EXPECT_THAT(Output("draw b.gri --window 1"), HasSubstr("\n#L"));
  for (const auto& [arguments, message] : std::map<std::string, std::string>{
           {"reach b.gri --from 1,1 --to 2,2", "X,Y,FLOOR"},
           {"reach b.gri --queries q.csv", "from_floor"},
           {"field b.gri --from 1,1,0 -o all.npy", "--window 0"},
           {"pairs b.gri --count 3 -o pairs.scen", "floors"},
           {"cuts b.gri", "--links"},
           {"regions data/building-0.txt --links data/building-links.csv", "from_floor"}}) {
    EXPECT_THAT(Run(arguments).err, HasSubstr(message)) << arguments;
  }
}

TEST_F(Cli, LinksAreInTheMapsUnits) {
  Write(
      "l.csv",
      "Doors\n\nName;From X;From Y;To X;To Y;Cost;One way\n\"a \"\"b\"\"\";0;4,5;10;0;0,25;Yes\n");
  const std::string office = "path data/office/office.yaml --links l.csv --from 0,4.5 --to 10,0";
  EXPECT_THAT(Output(office), StartsWith("reachable: length 0.25 m"));
  EXPECT_THAT(Output(office + " --json"),
              HasSubstr(R"("links":[{"link":0,"name":"a \"b\"","waypoint":0}])"));
  Write("ferry.csv", "from_lon,from_lat,to_lon,to_lat,cost (nmi)\n0,0,90,0,70\n");
  const std::string sea =
      "path data/isles.geojson --resolution 1 --links ferry.csv --from 0,0 --to 90,0";
  EXPECT_THAT(Run(sea).err, HasSubstr("would be read as km; --lengths sets the unit"));
  EXPECT_NEAR(std::stod(Output(sea + " --lengths nmi").substr(18)), 70, 1e-9);
  EXPECT_THAT(Output(office + " -o -"), HasSubstr("MultiLineString"));
  for (const auto& [row, message] : std::map<std::string, std::string>{
           {"0,0,2,0,1", "link 0 ends on an obstacle"},
           {"9,0,1,0,1", "bad.csv:1: the link starts outside the map"},
           {"0,0,4,0,-1", "from 0 to 1e100"},
           {"0,0,4,0,1,2", "neither true nor false"},
           {"from_x,from_y,to_x,to_y,cost,Direction\n0,0,4,0,1,down", "as one_way"},
           {"0,0,4,0", "from_x,from_y,to_x,to_y,cost"}}) {
    Write("bad.csv", row + "\n");
    EXPECT_THAT(Run("regions wall.txt --links bad.csv").err, HasSubstr(message)) << row;
  }
}

TEST_F(Cli, NoFloorOrMarkIsIgnoredInSilence) {
  Write("two.csv", "from_x,from_y,from_floor,to_x,to_y,to_floor\n0,0,0,1,1,1\n");
  EXPECT_THAT(Run("reach wall.txt --queries two.csv").err, HasSubstr("several floors"));
  Write("one.csv", "x,y,floor\n0,0,3\n1,1,3\n");
  Output("field wall.txt --from 0,0 --points one.csv");
  Write("both.csv", "x,y,floor\n0,0,3\n1,1,4\n");
  EXPECT_THAT(Run("field wall.txt --from 0,0 --points both.csv").err, HasSubstr("several floors"));
  Write("o.tmx", R"(<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
      <objectgroup name="o"><object class="wall" x="8" y="0" width="8" height="8"/></objectgroup></map>)");
  Output("regions o.tmx --blocked wall --floor o.tmx");
  EXPECT_THAT(Run("regions o.tmx --blocked wal --floor o.tmx").err, HasSubstr("'wal'"));
}

TEST_F(Cli, TheCostOfATurnHoldsAtAnySizeAndInAnyUnits) {
  Write("open.txt", "size 7 5\n");
  EXPECT_THAT(Output("path open.txt --from 0,0 --to 6,4 --to 1,1 --turn-cost 1e18 --json"),
              HasSubstr(R"("to":[1,1])"));
  EXPECT_THAT(Output("path open.txt --from 2,2 --from 4,0 --to 0,0 --turn-cost 1e-20 --json"),
              HasSubstr(R"("turns":0)"));
  Write("ten.asc", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 10\n0 0\n0 1\n");
  Write("ask", R"({"op":"path","from":[0,0],"to":[1,1],"units":"cells"})");
  EXPECT_THAT(Output("live ten.asc --blocked 1 --turn-cost 10 < ask"), HasSubstr(R"("length":3,)"));
}

// In a console block, each line that starts with "$ " is run, and must print the lines after it.
// Those may end in "...", which stands for the rest of the line.
TEST_F(Cli, TheManualsExamplesPrintWhatItSays) {
  std::vector<std::pair<std::string, std::vector<std::string>>> examples;
  bool inside = false;
  std::string page;
  for (const char* name : {"commands", "links", "live", "turns", "guides/sea"})
    page += Contents(SourceFile(absl::StrCat("docs/", name, ".md")));
  for (const absl::string_view line : absl::StrSplit(page, '\n')) {
    if (absl::StartsWith(line, "```")) {
      inside = line == "```console";
    } else if (inside && absl::StartsWith(line, "$ ")) {
      examples.emplace_back(line.substr(2), 0);
    } else if (inside && absl::StartsWith(line, "> ")) {
      absl::StrAppend(&examples.back().first, "\n", line.substr(2), line == "> END" ? "\n" : "");
    } else if (inside) {
      examples.back().second.emplace_back(line);
    }
  }
  EXPECT_GT(examples.size(), 15);
  for (const auto& [command, expected] : examples) {
    std::vector<std::string> printed =
        absl::StrSplit(Shell("exec 2>&1; " + command).out, '\n', absl::SkipEmpty());
    for (size_t i = 0; i < std::min(printed.size(), expected.size()); ++i) {
      if (expected[i].ends_with(" ..."))
        printed[i] = printed[i].substr(0, expected[i].size() - 4) + " ...";
    }
    EXPECT_EQ(printed, expected) << command;
  }
}

TEST_F(Cli, BadInputGetsOneMessageAndStatus2) {
  const std::vector<std::pair<const char*, const char*>> cases = {
      {"", "name a command"},
      {"info wall.txt", "'info' is not a command"},
      {"reach", "MAP"},
      {"reach gone.txt --from 0,0 --to 1,1", "gone.txt: cannot open"},
      {"reach data --from 0,0 --to 1,1", "data: cannot read"},
      {"reach wall.txt --from 0,0", "--to is missing"},
      {"reach wall.txt --from 0 --to 1,1", "--from: a point is two numbers"},
      {"reach wall.txt --from 0,0 --to 1,99999999999", "coordinate limit"},
      {"reach wall.txt --queries q.csv --why", "--json"},
      {"reach wall.txt --queries wall.txt", "wall.txt:1"},
      {"reach wall.txt --fast", "--fast"},
      {"regions wall.txt --diagonal yes", "never, clear, graze, squeeze"},
      {"regions wall.txt --agent 0", "--agent"},
      {"regions wall.txt --max-rooms 1", "--max-rooms"},
      {"path data/town.txt --from 0,0 --to 1,1 --method bfs", "sparse"},
      {"index wall.txt -o wall.txt", ".gri"},
      {"draw wall.txt -o wall.txt", ".png"},
      {"gen scatter", "--size"},
      {"cuts wall.txt --from 0,0 --from 1,1 --to 1,1", "--from"},
      {"reach wall.txt --from 0,0 --to 1,1 --why=false", "why"},
      {"regions wall.txt --size 5x3 --bounds open", "--size or --bounds"},
      {"regions wall.txt --units metres", "--units"},
      {"regions data/town.txt -o all.npy", "--window"},
      {"field wall.txt --points q.csv --from 0,0", "q.csv:1"},
      {"field wall.txt -o a.npy", "--from or --starts"},
      {"regions wall.txt > /dev/full", "No space left"},
      {"gen scatter --size 99x99 -o /dev/full", "No space left"},
  };
  for (const auto& [arguments, cause] : cases) {
    const Result result = Run(arguments);
    EXPECT_EQ(result.status, 2) << arguments;
    EXPECT_EQ(result.out, "") << arguments;
    EXPECT_THAT(result.err, HasSubstr(cause)) << arguments;
    EXPECT_EQ(std::ranges::count(result.err, '\n'), 1) << arguments;
    EXPECT_EQ(std::ranges::count(result.err, '`'), 0) << result.err;
  }
}

TEST_F(Cli, AFailedWriteLeavesTheOldFileWhole) {
  for (const std::string command :
       {"index data/town.txt -o old.gri", "draw data/town.txt -o old.png",
        "gen scatter --size 999x999 -o old.txt"}) {
    const std::string path = Write(command.substr(command.rfind(' ') + 1), "old");
    EXPECT_EQ(Shell("ulimit -f 2; gridreach " + command).status, 2) << command;
    EXPECT_EQ(Contents(path), "old");
  }
  EXPECT_THAT(Shell("ls").out, testing::Not(HasSubstr(".tmp")));
}

TEST_F(Cli, HelpHasExamples) {
  EXPECT_EQ(Output("--version"), absl::StrCat("gridreach ", Version(), "\n"));
  EXPECT_THAT(Contents(SourceFile("CHANGELOG.md")),
              StartsWith(absl::StrCat("# Changelog\n\n## ", Version(), "\n")));
  for (const std::string name : {"reach", "path", "field", "regions", "cuts", "route", "gen",
                                 "pairs", "index", "live", "draw", "view"}) {
    EXPECT_THAT(Output(name + " --help"), HasSubstr("Examples:\n  gridreach " + name));
    EXPECT_THAT(Output("--help"), HasSubstr("\n  " + name + " "));
  }
}

TEST_F(Cli, DrawsToTextOrAFile) {
  EXPECT_EQ(Output("draw wall.txt --from 0,0 --to 4,2"), "S.X..\n..X..\n..X.E\n");
  EXPECT_THAT(Run("draw wall.txt --from 2,0 --to 0,0 -o a.png").err, StartsWith("start-blocked"));
  Output("draw wall.txt --width 5 -o wall.png");
  EXPECT_EQ(Output("draw wall.png"), "..#..\n..#..\n..#..\n");
}

TEST_F(Cli, LiveSavesWhatLoadsAsTheSameMapAndSurvivesBadLines) {
  Write("lines", "clear 2 1\nblock 9 9\nblock 0 0 1\nsave a.txt\nsave a.gri\nreach 0 0 4 0");
  const Result result = Run("live wall.txt --json < lines");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.out, testing::MatchesRegex("error: line 2: .*\nerror: line 3: .*\n"
                                                ".*\"status\":\"reachable\".\n"));
  EXPECT_EQ(Output("draw a.txt"), "..#..\n.....\n..#..\n");
  EXPECT_EQ(Output("draw a.gri"), "..#..\n.....\n..#..\n");
}

TEST_F(Cli, LiveAnswersEachLineBeforeItGetsTheNext) {
  std::array<int, 2> to_live{};
  ASSERT_EQ(pipe(to_live.data()), 0);
  const std::string command =
      absl::StrCat("'", CommandFile(), "' live '", PathOf("wall.txt"), "' < /dev/fd/", to_live[0]);
  fcntl(to_live[1], F_SETFD, FD_CLOEXEC);
  FILE* from_live = popen(command.c_str(), "r");
  const auto ask = [&](const std::string& lines) -> std::string {
    pollfd waiting = {.fd = fileno(from_live), .events = POLLIN};
    std::array<char, 200> answer{};
    const bool answered = write(to_live[1], lines.data(), lines.size()) > 0 &&
                          poll(&waiting, 1, 60'000) == 1 &&
                          read(waiting.fd, answer.data(), answer.size() - 1) > 0;
    return answered ? answer.data() : "no answer";
  };
  EXPECT_EQ(ask("reach 0 0 4 0\n"), "unreachable\n");
  EXPECT_EQ(ask("clear 2 2\npath 0 0 4 0\n"), "reachable 8\n");
  EXPECT_EQ(ask("would-cut 2 2 2 2 0 0 4 0\n"), "yes\n");
  EXPECT_EQ(ask("clear 2 0\nwould-cut 2 2 0 0 4 0\n"), "no\n");
  EXPECT_EQ(ask("path 0 0 4 0\n"), "reachable 4\n");
  EXPECT_EQ(ask("cost 0 0 4 2 2.5\npath 0 0 4 0\n"), "reachable 10\n");
  EXPECT_EQ(ask(" {\"id\":1,\"op\":\"block\",\"rect\":[2,0,2,2]}\r\n"), "{\"id\":1,\"ok\":true}\n");
  EXPECT_EQ(ask("reach 0 0 4 0\n"), "unreachable\n");
  close(to_live[0]);
  close(to_live[1]);
  EXPECT_EQ(pclose(from_live), 0);
}

}  // namespace
}  // namespace gridreach
