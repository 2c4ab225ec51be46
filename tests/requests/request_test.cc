#include "gridreach/request.h"

#include <set>

#include "absl/strings/str_cat.h"
#include "gridreach/units.h"
#include "support/testing.h"

namespace gridreach {
namespace {

using Settings = std::vector<std::pair<const char*, const char*>>;

std::string ErrorFrom(Op op, const Settings& settings) {
  Request request = {.op = op, .subject = "map.txt"};
  absl::Status status;
  for (const auto& [name, text] : settings) status.Update(request.Set(name, text));
  return ErrorOf(status.ok() ? request.Check() : status);
}

std::string AsFlags(absl::string_view message) {
  return Respell(message, [](const Option& option, const std::string& value) {
    return absl::StrCat("--", option.name, value.empty() ? "" : " ", value);
  });
}

TEST(Request, NoOperationHasTwoOptionsOfOneName) {
  for (int op = 0; op <= static_cast<int>(Op::kSave); ++op) {
    EXPECT_EQ(Ok(ParseOp(Name(static_cast<Op>(op)))), static_cast<Op>(op));
    std::set<std::string> names;
    for (const Option& option : Options()) {
      if (!option.AppliesTo(static_cast<Op>(op))) continue;
      EXPECT_TRUE(names.insert(option.name).second) << option.name;
      EXPECT_EQ(FindOption(static_cast<Op>(op), option.Key()), &option);
      EXPECT_THAT(AsFlags(option.help), testing::Not(HasSubstr("`")));
    }
  }
}

TEST(Request, OptionsLandInTheirFields) {
  Request request = {.op = Op::kPath};
  for (const auto& [name, text] : Settings{{"costs", "S=3, ==2"},
                                           {"blocked", "#, ,T"},
                                           {"to", "1,2"},
                                           {"to", "3,4"},
                                           {"agent", "010"},
                                           {"units", "Cells"},
                                           {"extent", "4,3,2,1"},
                                           {"max_search_memory", "1.5k"}}) {
    Ok(request.Set(name, text));
  }
  EXPECT_THAT(request.read.costs, ElementsAre(std::pair("=", 2), std::pair("S", 3)));
  EXPECT_THAT(request.read.blocked, ElementsAre("#", " ", "T"));
  EXPECT_THAT(request.to, ElementsAre("1,2", "3,4"));
  EXPECT_EQ(request.read.model.agent, 10);
  EXPECT_TRUE(request.read.radius_in_cells && request.read.terrain_in_cells);
  EXPECT_EQ(request.read.extent.value_or(Extent()).low, (Position{4, 3}));
  EXPECT_EQ(request.search.max_search_memory, 1536);
}

TEST(Request, OptionsThatDoNotGoTogetherAreRefused) {
  const std::vector<std::tuple<Op, Settings, const char*>> cases = {
      {Op::kReach, {{"size", "3x3"}, {"bounds", "open"}}, "`size` or `bounds`"},
      {Op::kReach, {{"agent", "2"}, {"radius", "1"}}, "not both"},
      {Op::kReach, {{"queries", "q"}, {"goals", "g"}}, "`queries`"},
      {Op::kReach, {{"from", "0,0"}, {"starts", "s"}}, "`from` or `starts`"},
      {Op::kReach, {{"starts", "s"}, {"breach", "true"}}, "`breach` does not fit in CSV"},
      {Op::kReach, {{"starts", "-"}, {"terrain", "-"}}, "standard input"},
      {Op::kReach, {{"cells", "true"}}, "reach has no option 'cells'"},
      {Op::kReach, {{"blocked", "1,,2"}}, "empty item"},
      {Op::kField, {{"from", "0,0"}, {"to", "1,1"}, {"points", "p"}}, "not both"},
      {Op::kField, {{"from", "0,0"}}, "`points`"},
      {Op::kField, {{"limit", "-1"}}, "`limit`: must be 0 or more"},
      {Op::kField, {{"output", "map.txt"}}, ".npy"},
      {Op::kRegions, {{"window", "0,0,1,1"}}, "`window`"},
      {Op::kDraw, {{"limit", "3"}}, "`field`"},
      {Op::kPairs, {}, "`count`"},
      {Op::kCost, {{"rect", "0,0"}}, "`cost` is missing"},
      {Op::kLive, {{"add", "-"}}, "standard input"},
  };
  for (const auto& [op, settings, cause] : cases) {
    EXPECT_THAT(ErrorFrom(op, settings), HasSubstr(cause));
  }
  EXPECT_EQ(ErrorFrom(Op::kField, {{"goals", "g"}, {"output", "A.NPY"}, {"limit", "inf"}}), "");
}

TEST(Respell, ChangesOnlyOptions) {
  EXPECT_EQ(AsFlags("use `method=sparse` or `max_rooms`"), "use --method sparse or --max-rooms");
  EXPECT_EQ(AsFlags("the tile '`' needs `costs`; `other` `"),
            "the tile '`' needs --costs; `other` `");
}

TEST(Units, AnArraysWindowIsNeverMovedInSilence) {
  const Rect bounds = Rect::OfSize(10, 10);
  EXPECT_EQ(Ok(Units().ArrayWindow(std::nullopt, bounds)), bounds);
  EXPECT_THAT(ErrorOf(Units().ArrayWindow(Rect{-1, 0, 5, 5}, bounds)), HasSubstr("inside the map"));
  EXPECT_THAT(ErrorOf(Units().ArrayWindow(std::nullopt, Rect::Open())), HasSubstr("limited to"));
  const Units metres(Frame{.resolution = 0.5});
  EXPECT_EQ(Ok(metres.ArrayWindow(Ok(metres.ParseWindow("0,0,5,5")), bounds)), bounds);
  EXPECT_FALSE(metres.ArrayWindow(Ok(metres.ParseWindow("0,0,6,5")), bounds).ok());
}

}  // namespace
}  // namespace gridreach
