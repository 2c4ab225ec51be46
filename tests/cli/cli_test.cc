// The command line, through the real binary.

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "absl/strings/str_cat.h"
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

TEST_F(Cli, JsonHasTheDocumentedKeys) {
  const auto expect = [&](const std::string& arguments, int status, const char* json) {
    EXPECT_EQ(nlohmann::json::parse(Output(arguments + " --json", status)),
              nlohmann::json::parse(json));
  };
  expect("reach wall.txt --from 0,0 --to 4,0 --why --nearest", 1,
         R"({"from":[0,0],"to":[4,0],"status":"unreachable","wall":[[2,0,2,2]],"nearest":[1,0]})");
  expect("path wall.txt --from 0,0 --to 0,2 --cells", 0,
         R"({"from":[0,0],"to":[0,2],"status":"reachable","length":2,"straight":2,"diagonal":0,
             "waypoints":[[0,0],[0,2]],"cells":[[0,0],[0,1],[0,2]]})");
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
  EXPECT_THAT(result.err, testing::AllOf(HasSubstr("compress"), HasSubstr("dijkstra")));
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
  EXPECT_EQ(nlohmann::json::parse(Output("route g.csv --queries g.csv --json"))["to"], "a,\"b\"");
}

TEST_F(Cli, ThreadsDoNotChangeTheOutput) {
  Output("gen rings --size 300x300 -o map.txt");
  Output("gen blocks --size 300x300 --count 3000 | tail -n +2 | awk 'NF == 4' > q.txt");
  for (const std::string command : {"reach --nearest", "path --diagonal graze --json"}) {
    const std::string one = Output(command + " map.txt --queries q.txt --threads 1");
    EXPECT_GT(one.size(), 50'000);
    EXPECT_TRUE(Output(command + " map.txt --queries q.txt --threads 3") == one);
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
      {"regions wall.txt > /dev/full", "No space left"},
      {"gen scatter --size 99x99 -o /dev/full", "No space left"},
  };
  for (const auto& [arguments, cause] : cases) {
    const Result result = Run(arguments);
    EXPECT_EQ(result.status, 2) << arguments;
    EXPECT_EQ(result.out, "") << arguments;
    EXPECT_THAT(result.err, HasSubstr(cause)) << arguments;
    EXPECT_EQ(std::ranges::count(result.err, '\n'), 1) << arguments;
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
  for (const std::string name :
       {"reach", "path", "regions", "route", "gen", "index", "live", "draw"}) {
    EXPECT_THAT(Output(name + " --help"), HasSubstr("Examples:\n  gridreach " + name));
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
  close(to_live[0]);
  close(to_live[1]);
  EXPECT_EQ(pclose(from_live), 0);
}

}  // namespace
}  // namespace gridreach
