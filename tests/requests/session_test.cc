#include "gridreach/session.h"

#include <rapidjson/document.h>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "requests/live_lines.h"
#include "support/allocations.h"
#include "support/files.h"
#include "support/scenes.h"

namespace gridreach {
namespace {

// Requests and answers are written with single quotes.
std::string Ask(Session& session, const std::string& request) {
  const std::string answer = session.Answer(absl::StrReplaceAll(request, {{"'", "\""}}));
  rapidjson::Document parsed;
  parsed.Parse<rapidjson::kParseValidateEncodingFlag | rapidjson::kParseIterativeFlag>(
      answer.c_str());
  EXPECT_TRUE(!parsed.HasParseError() && parsed.IsObject()) << answer;
  EXPECT_EQ(answer.find('\n'), answer.npos);
  return absl::StrReplaceAll(answer, {{"\\\"", "'"}, {"\"", "'"}});
}

class Sessions : public FileTest {
 protected:
  Session Open(Op op = Op::kLive) const {
    return Ok(Session::Open({.op = op, .subject = Write("wall.txt", "size 5 3\n2 0 2 2\n")}));
  }
};

TEST_F(Sessions, AnswerEveryQuestion) {
  const std::vector<std::pair<const char*, const char*>> talk = {
      {"{'id':1,'op':'reach','from':[0,0],'to':[4,0]}",
       "{'id':1,'from':[0,0],'to':[4,0],'status':'unreachable'}"},
      {"{'op':'reach','from':[0,0],'to':[4,0],'why':true,'nearest':true,'breach':false}",
       "{'from':[0,0],'to':[4,0],'status':'unreachable','nearest':[1,0],'wall':[[2,0,2,2]]}"},
      {"{'op':'regions'}",
       "{'regions':[{'region':0,'cells':6,'bounds':[0,0,1,2],'sample':[0,0]},"
       "{'region':1,'cells':6,'bounds':[3,0,4,2],'sample':[3,0]}]}"},
      {"{'op':'regions','at':[4,2]}", "{'region':1,'cells':6,'bounds':[3,0,4,2],'sample':[3,0]}"},
      {"{'op':'regions','at':[2,2]}", "{'region':-1,'status':'blocked'}"},
      {"{'op':'reach','starts':[[0,0],[4,0]],'to':'3,0'}",
       "{'answers':[{'from':[0,0],'to':[3,0],'status':'unreachable'},"
       "{'from':[4,0],'to':[3,0],'status':'reachable'}]}"},
      {"{'op':'path','queries':[]}", "{'answers':[]}"},
      {"{'op':'path','from':[0,0],'to':[[4,0],[0,2],[1,0]],'cells':true}",
       "{'from':[0,0],'to':[1,0],'status':'reachable','length':1,'straight':1,'diagonal':0,"
       "'waypoints':[[0,0],[1,0]],'cells':[[0,0],[1,0]]}"},
      {"{'id':'a','op':'clear','rect':[2,0]}", "{'id':'a','ok':true}"},
      {"{'op':'would-cut','rect':[2,0,2,0],'from':[0,0],'to':[4,0]}", "{'would_cut':true}"},
      {"{'op':'cuts','from':[1,0],'to':[3,0]}",
       "{'from':[1,0],'to':[3,0],'status':'reachable','cuts':[{'rect':[2,0,2,0]}]}"},
      {"{'op':'field','to':[[0,2],[4,0]],'limit':1,'points':[[3,0],[2,0]]}",
       "{'answers':[{'point':[3,0],'status':'reachable','source':1,'length':1,'straight':1,"
       "'diagonal':0,'waypoints':[[3,0],[4,0]]},{'point':[2,0],'status':'too-far'}]}"},
      {"{'op':'cost','rect':[2,0],'cost':3.5}", "{'ok':true}"},
      {"{'op':'path','queries':[[0,0,4,0]]}",
       "{'answers':[{'from':[0,0],'to':[4,0],'status':'reachable','length':6.5,'distance':4,"
       "'straight':4,'diagonal':0,'waypoints':[[0,0],[4,0]]}]}"},
      {"{'op':'draw'}", "{'rows':['.....','..#..','..#..']}"},
      {"{'op':'reach','from':[0,0],'to':[3,0],'agent':2}",
       "{'from':[0,0],'to':[3,0],'status':'unreachable'}"},
      {"{'op':'reach','from':[0,0],'to':[3,0],'agent':null}",
       "{'from':[0,0],'to':[3,0],'status':'reachable'}"},
  };
  for (const Op op : {Op::kLive, Op::kView}) {
    Session session = Open(op);
    for (const auto& [request, answer] : talk) EXPECT_EQ(Ask(session, request), answer);
    EXPECT_THAT(Ask(session, "{'op':'pairs','count':1}"), StartsWith("{'pairs':[{'from':["));
    EXPECT_THAT(Ask(session, "{'op':'reach','from':[0,0],'to':[3,0],'agent':2,'breach':true}"),
                HasSubstr("'breach_cells':2}"));
  }
}

TEST_F(Sessions, AnIdComesBackAsItWasSentEvenWithAnError) {
  Session session = Open();
  for (const std::string id : {"0", "-1.50e3", "123456789012345678901234567890", "null", "true",
                               "'é\\n'", "[]", "[1,{'id':[2],'op':null}]"}) {
    EXPECT_EQ(Ask(session, "{'op':'mark','id':" + id + "}"), "{'id':" + id + ",'ok':true}");
    for (const char* rest : {",'op':'nonsense'}", ",'op':", "}"}) {
      EXPECT_THAT(Ask(session, "{'id':" + id + rest), StartsWith("{'id':" + id + ",'error':"));
    }
  }
}

TEST_F(Sessions, ABadRequestGetsOneErrorAndChangesNothing) {
  const std::vector<std::pair<std::string, const char*>> cases = {
      {"", "bad JSON"},
      {"[1]", "a JSON object"},
      {"{'op':'mark'} x", "bad JSON"},
      {std::string("{'op':'mark'}\0x", 15), "text follows"},
      {"{'id':[1,", "bad JSON"},
      {"{'x':" + std::string(100'000, '['), "bad JSON"},
      {"{'op':'info','x':'" + std::string(kMaxLineBytes, 'a') + "'}", "past the limit"},
      {"{'op':['mark']}", "needs an 'op'"},
      {"{'op':'live'}", "is a command"},
      {"{'op':'block'}", "'rect' is missing"},
      {"{'op':'block','rect':[0,0],'rect':[1,1]}", "twice"},
      {"{'op':'block','rect':[0,0,1]}", "'rect': "},
      {"{'op':'block','rect':[0,null,0]}", "shape"},
      {"{'op':'block','rect':{'x':0,'y':0}}", "shape"},
      {"{'op':'block','rect':[[0,0],[1,1]]}", "shape"},
      {"{'op':'block','rect':[0.5,0]}", "whole number"},
      {"{'op':'block','rect':[9,9]}", "outside"},
      {"{'op':'cost','rect':[9,9],'cost':2}", "outside"},
      {"{'op':'cost','rect':[0,0],'cost':0}", "above 0"},
      {"{'op':'block','rects':[[0,0],[9,9]]}", "outside"},
      {"{'op':'cost','rects':[[0,0],[9,9]],'cost':2}", "outside"},
      {"{'op':'block','rects':[[0,0],[1]]}", "'rects', row 2: "},
      {"{'op':'block','rects':'a.csv'}", "takes a list"},
      {"{'op':'block','rects':[[0,0]],'rect':[1,1]}", "not both"},
      {"{'op':'block','rect':[0,0],'group':['a','b']}", "shape"},
      {"{'op':'set','rows':['#']}", "'origin' is missing"},
      {"{'op':'set','origin':[0,0]}", "'rows' is missing"},
      {"{'op':'set','origin':[0,0],'rows':[]}", "no tiles"},
      {"{'op':'set','origin':[0,0],'rows':['##','#']}", "row 2 has 1 tiles"},
      {"{'op':'set','origin':[0,0],'rows':['#T']}", "not 'T'"},
      {"{'op':'set','origin':[0,0],'rows':[[1,100]]}", "not '100'"},
      {"{'op':'set','origin':[5,0],'rows':['#']}", "outside"},
      {"{'op':'link','from':[0,0],'to':[4,0]}", "'cost' is missing"},
      {"{'op':'link','from':[0,0],'cost':1}", "'to'"},
      {"{'op':'link','from':[0,0],'to':[4,0],'cost':-1}", "0 or more"},
      {"{'op':'link','from':[0,0],'to':[2,0],'cost':1}", "ends on an obstacle"},
      {"{'op':'link','from':[9,0],'to':[0,0],'cost':1}", "starts outside"},
      {"{'op':'remove'}", "'group' is missing"},
      {"{'op':'undo'}", "no mark"},
      {"{'op':'save','file':['a','b.txt']}", "shape"},
      {"{'op':'reach','from':[0,0],'to':[1,1],'wyh':true}", "no key 'wyh'"},
      {"{'op':'reach','from':[0,0],'to':[]}", "'to': "},
      {"{'op':'reach','from':[0,0]}", "'to' is missing"},
      {"{'op':'reach','queries':[[0,0,1,1],[0,0]]}", "4 numbers"},
      {"{'op':'reach','queries':'-'}", "standard input"},
      {"{'op':'reach','invert':true}", "when the session starts"},
      {"{'op':'reach','\xFF':1}", "no key"},
      {"{'op':'path','from':[0,0],'to':[1,1],'method':'bfs','diagonal':'clear'}",
       "'method':'sparse'"},
      {"{'op':'pairs','count':1,'output':'-'}", "standard output"},
      {"{'op':'gen','kind':'maze','size':[9,9]}", "'output' is missing"},
  };
  Session session = Open();
  for (const auto& [request, cause] : cases) {
    EXPECT_THAT(Ask(session, request), testing::AllOf(StartsWith("{'error':"), HasSubstr(cause)));
  }
  EXPECT_EQ(session.version(), 0);
}

TEST_F(Sessions, AnEditThatRunsOutOfMemoryIsAnErrorAndChangesNothing) {
  for (const char* edit : {
           R"("clear","rect":[2,0,2,2])",
           R"("block","rects":[[0,0],[2,1,4,1]],"group":"b")",
           R"("set","origin":[1,0],"rows":["#.",".#"])",
           R"("link","from":[0,0],"to":[4,2],"cost":1,"group":"b")",
           R"("remove","group":"a")",
       }) {
    const std::string request = absl::StrCat(R"({"id":"a rather long one","op":)", edit, "}");
    const auto state = [](Session& of) {
      return Ask(of, "{'op':'info'}") + Ask(of, "{'op':'draw'}");
    };
    const auto open = [&] {
      Session session = Open();
      Ask(session, "{'op':'block','rect':[1,1,3,1],'group':'a'}");
      return session;
    };
    Session whole = open();
    const std::string before = state(whole);
    ASSERT_THAT(whole.Answer(request), HasSubstr("true}"));
    const std::string after = state(whole);
    for (int64_t n = 0, failed = 1; failed != 0; ++n) {
      Session session = open();
      std::string answer;
      failed = FailAllocation(n, [&] { answer = session.Answer(request); });
      const bool is_done = answer.ends_with("true}");
      ASSERT_THAT(answer, HasSubstr(is_done ? "ok" : "out of memory"));
      ASSERT_EQ(state(session), is_done ? after : before) << edit << n;
    }
  }
}

TEST_F(Sessions, ClipDropsWhatIsOutsideTheMap) {
  Session session = Open();
  EXPECT_THAT(Ask(session, "{'op':'block','rects':[[0,0],[9,9]]}"), HasSubstr("outside"));
  EXPECT_EQ(Ask(session, "{'op':'block','rects':[[0,0],[9,9]],'clip':true}"), "{'ok':true}");
  EXPECT_THAT(Ask(session, "{'op':'reach','from':[0,0],'to':[1,1]}"), HasSubstr("start-blocked"));
}

TEST_F(Sessions, AChunksRowsAreTextsOrLists) {
  for (const char* rows :
       {"['#..','.#.']", "[[1,0,0],[0,1,0]]", "[[true,false,false],['.','#','.']]"}) {
    Session session = Open();
    Ask(session, absl::StrCat("{'op':'set','origin':[1,1],'rows':", rows, "}"));
    EXPECT_EQ(Ask(session, "{'op':'draw'}"), "{'rows':['..#..','.#...','..#..']}") << rows;
  }
}

TEST_F(Sessions, OnlyASavedIndexKeepsGroupsAndNoOtherFormatMayReplaceTheMap) {
  for (const char* edit : {"'block','rect':[1,0,3,0]", "'link','from':[0,0],'to':[4,0],'cost':1"}) {
    Session session = Open();
    const auto save = [&](const char* name) {
      return Ask(session, "{'op':'save','file':'" + PathOf(name) + "'}");
    };
    Ask(session, absl::StrCat("{'op':", edit, ",'group':'é \\'1\\''}"));
    Ask(session, "{'op':'cost','rects':[],'cost':2}");
    EXPECT_THAT(save("wall.txt"), HasSubstr("only a .gri holds groups and links"));
    EXPECT_EQ(save("wall.gri"), "{'ok':true}");
    session = Ok(Session::Open({.op = Op::kLive, .subject = PathOf("wall.gri")}));
    EXPECT_THAT(Ask(session, "{'op':'info'}"), HasSubstr("'groups':['é '1'']"));
    Ask(session, "{'op':'remove','group':'é \\'1\\''}");
    EXPECT_EQ(Ask(session, "{'op':'draw'}"), "{'rows':['..#..','..#..','..#..']}");
    EXPECT_THAT(Ask(session, "{'op':'reach','from':[0,0],'to':[4,0]}"), HasSubstr("unreachable"));
  }
}

TEST_F(Sessions, EditsNameTheirFloors) {
  Request opening = {.op = Op::kLive, .subject = Write("0.txt", "size 5 3\n")};
  opening.read.floors = {Write("1.txt", "size 4 2\n")};
  opening.search.turns.cost = 10;
  const std::unique_ptr<Workspace> map = Ok(Workspace::Open(opening));
  Reply out(Reply::Style::kPlain);
  LiveLines lines(*map, out);
  for (const char* line : {"link 4 0 0 0 0 1 3", "set 0 0 1 .#/..", "clear 0 2 9 9 0",
                           "path 0 0 0 3 1 1", R"({"op":"block","rects":[[0,1,3,1,1],[1,1,0]]})",
                           "reach 0 0 0 3 0 1", "block 4 0 1", "block 0 0", R"({"op":"info"})"}) {
    lines.Obey(line);
  }
  EXPECT_THAT(std::vector<std::string>(absl::StrSplit(out.text(), '\n', absl::SkipEmpty())),
              ElementsAre("reachable 21", R"({"ok":true})", "unreachable",
                          HasSubstr("outside their floor"), HasSubstr("with the floor"),
                          HasSubstr(R"("floors":[[0,0,4,2,0],[0,0,3,1,1]],"links":1,)")));
}

TEST_F(Sessions, PlainLinesMakeEveryEdit) {
  const Request opening = {.op = Op::kLive, .subject = Write("wall.txt", "size 5 3\n2 0 2 2\n")};
  const std::unique_ptr<Workspace> map = Ok(Workspace::Open(opening));
  const std::vector<std::pair<const char*, const char*>> talk = {
      {"set 1 1 #.#/... # A comment.", ""},
      {"block 0 0 and 4 0 4 1 group=wire#1", ""},
      {"block 1 0 group=wire#2#3", ""},
      {"remove wire#2#3 #4", ""},
      {R"({"op":"draw"})", R"({"rows":["#.#.#",".#.##","....."]})"},
      {"would-cut 0 2 and 3 2 0 1 4 2", "yes"},
      {"mark", ""},
      {"link 1 0 3 0 2.5 one-way name=bridge group=b", ""},
      {"path 1 0 3 0#", "reachable 2.5"},
      {"reach 3 0 1 0", "unreachable"},
      {"undo", ""},
      {"reach 1 0 3 0", "unreachable"},
      {"block 0 0 and", "block takes"},
      {"block and 0 0", "block takes"},
      {"block 0 0 1 1 2 2 3 3", "block takes"},
      {"block 0 0 group=", "block takes"},
      {"block 0 0 group=a group=b", "block takes"},
      {"block 0 0 name=a", "block takes"},
      {"reach 0 0 1 1 group=a", "reach takes"},
      {"remove two words", "remove takes"},
      {"set 0 0 .. #.", "set takes"},
      {"set 0 0 ../#", "row 2"},
  };
  for (const auto& [line, answer] : talk) {
    Reply out(Reply::Style::kPlain);
    LiveLines(*map, out).Obey(line);
    EXPECT_THAT(std::string(out.text()), HasSubstr(answer)) << line;
    EXPECT_EQ(out.text().empty(), *answer == '\0') << line << out.text();
  }
}

TEST_F(Sessions, APathMayHaveSeveralStartsAndAFieldNamesItsUnusableSources) {
  Session session = Open();
  EXPECT_THAT(Ask(session, "{'op':'path','from':[[0,0],[4,2],[3,1]],'to':[3,0]}"),
              StartsWith("{'from':[3,1],'to':[3,0],'status':'reachable','length':1,"));
  EXPECT_EQ(Ask(session, "{'op':'reach','from':[[0,0],[4,2]],'to':[3,0]}"),
            "{'from':[4,2],'to':[3,0],'status':'reachable'}");
  EXPECT_THAT(Ask(session, "{'op':'path','from':[[0,0],[4,2]],'goals':[[3,0]]}"),
              HasSubstr("several starts"));
  EXPECT_EQ(Ask(session, "{'op':'field','from':[[0,0],[2,1],[9,9]],'points':[]}"),
            "{'unusable_sources':[1,2],'answers':[]}");
}

TEST_F(Sessions, OnlyLiveMayNameFiles) {
  const std::string points = Write("points.csv", "0,0\n");
  const std::vector<std::string> requests = {
      "{'op':'save','output':'" + PathOf("a.txt") + "'}",
      "{'op':'index','o':'" + PathOf("a.gri") + "'}",
      "{'op':'draw','output':'" + PathOf("a.png") + "'}",
      "{'op':'gen','kind':'maze','size':[9,9],'output':'" + PathOf("b.txt") + "'}",
      "{'op':'field','from':[0,0],'points':'" + points + "'}",
      "{'op':'route','graph':'" + points + "','queries':[['0','0']]}",
  };
  Session viewer = Open(Op::kView);
  for (const std::string& request : requests) {
    EXPECT_THAT(Ask(viewer, request), HasSubstr("no request can name a file"));
  }
  EXPECT_FALSE(std::filesystem::exists(PathOf("a.txt")));
  Session live = Open();
  for (const std::string& request : requests) {
    EXPECT_THAT(Ask(live, request), testing::Not(HasSubstr("error")));
  }
}

TEST_F(Sessions, PlacesAndLengthsAreInTheMapsUnits) {
  Session session =
      Ok(Session::Open({.op = Op::kView, .subject = SourceFile("data/office/office.yaml")}));
  EXPECT_THAT(
      Ask(session, "{'op':'field','from':[0,4.5],'limit':0.3,'points':[[0.31,4.5],[0.36,4.5]]}"),
      testing::ContainsRegex(
          ".0.325,4.525.,'status':'reachable','source':0,'length':0.3.*too-far"));
  EXPECT_THAT(Ask(session, "{'op':'path','from':[20,110],'to':[26,110],'units':'cells'}"),
              HasSubstr("'length':6,"));
  Ask(session, "{'op':'movement','radius':0.25}");
  EXPECT_THAT(Ask(session, "{'op':'info','units':'cells'}"), HasSubstr("'radius':5,"));
}

// Against a stack of whole maps.
SOAK_TEST(Session, UndoRestoresTheMapAtItsMark) {
  struct Folder : FileTest {
    using FileTest::Write;
    void TestBody() override {}
  } folder;
  Dice dice(Seed());
  const Rect bounds = Rect::OfSize(9, 7);
  Session session =
      Ok(Session::Open({.op = Op::kView, .subject = folder.Write("m.txt", "size 9 7\n")}));
  const auto state = [&] {
    return Ask(session, "{'op':'draw','agent':1}") +
           Ask(session, "{'op':'path','from':[0,0],'to':[8,6],'agent':1,'method':'dijkstra'}");
  };
  std::vector<std::string> marked;
  for (int step = 0; step < 300; ++step) {
    const int choice = dice.Between(0, 6);
    if (choice == 0) {
      marked.push_back(state());
      Ask(session, "{'op':'mark'}");
    } else if (choice == 1 && !marked.empty()) {
      ASSERT_EQ(Ask(session, "{'op':'undo'}"), "{'ok':true}");
      ASSERT_EQ(state().substr(0, marked.back().find("'straight'")),
                marked.back().substr(0, marked.back().find("'straight'")));
      marked.pop_back();
    } else if (choice == 2) {
      Ask(session, absl::StrCat("{'op':'movement','agent':", dice.Between(1, 2), "}"));
    } else {
      const Rect r = dice.Obstacle(bounds);
      const char* op = choice == 3 ? "'block'" : choice == 4 ? "'cost','cost':3" : "'clear'";
      ASSERT_EQ(Ask(session, absl::StrCat("{'op':", op, ",'rect':[", r.x1, ",", r.y1, ",", r.x2,
                                          ",", r.y2, "]}")),
                "{'ok':true}");
    }
  }
}

}  // namespace
}  // namespace gridreach
