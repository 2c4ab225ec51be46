#include "gridreach/c.h"
#include "support/allocations.h"
#include "support/testing.h"

namespace gridreach {
namespace {

using World = std::unique_ptr<gr_world, decltype(&gr_close)>;

constexpr absl::string_view kMap = "....#....\n....#....\n.........\n....####.\n....#....\n";
constexpr gr_file kFile = {"map.txt", kMap.data(), kMap.size()};
constexpr std::array<double, 4> kEnds = {0, 0, 5, 4};

std::string StateOf(gr_world* world) {
  gr_answer answer = {};
  EXPECT_EQ(gr_request(world, R"({"op":"draw","from":[0,0],"to":[5,4]})", nullptr, 0, &answer),
            GR_OK);
  return answer.json;
}

// Each allocation of each call fails in turn.
TEST(C, RunningOutOfMemoryIsAnErrorThatChangesNothing) {
  const gr_path* paths = nullptr;
  gr_answer answer = {};
  gr_grid grid = {};
  const std::vector<std::function<gr_result(gr_world*)>> calls = {
      [&](gr_world*) {
        gr_world* other = nullptr;
        const gr_result result = gr_open(R"({"diagonal":"any"})", &kFile, 1, &other);
        gr_close(other);
        return result;
      },
      [&](gr_world* world) { return gr_block(world, kEnds.data(), 2, 2, R"({"group":"door"})"); },
      [&](gr_world* world) {
        return gr_find_path(world, kEnds.data(), 1, &kEnds[2], 1, R"({"cells":true})", &paths);
      },
      [&](gr_world* world) {
        return gr_find_paths(world, kEnds.data(), 2, &kEnds[2], 1, R"({"snap":1})", &paths);
      },
      [&](gr_world* world) { return gr_labels(world, nullptr, nullptr, &grid); },
      [&](gr_world* world) {
        return gr_request(world, R"({"op":"save","output":"a.gri"})", nullptr, 0, &answer);
      },
      [&](gr_world* world) {
        return gr_request(world, R"({"op":"block","rect":[4,2]})", nullptr, 0, &answer);
      },
      [&](gr_world* world) {
        gr_field* field = nullptr;
        const gr_result result = gr_field_new(world, kEnds.data(), 2, 2, 0, nullptr, &field);
        gr_field_free(field);
        return result;
      }};
  for (size_t i = 0; i < calls.size(); ++i) {
    int refusals = 0;
    for (int64_t n = 0;; ++n) {
      gr_world* opened = nullptr;
      ASSERT_EQ(gr_open(R"({"threads":1})", &kFile, 1, &opened), GR_OK);
      const World world(opened, gr_close);
      gr_result result = -1;  // So it stays if an exception gets out.
      if (!FailAllocation(n, [&] { result = calls[i](world.get()); })) break;
      if (result == GR_OK) continue;
      ++refusals;
      ASSERT_EQ(result, GR_OVER_LIMIT) << "call " << i << ", " << n << ": " << gr_last_error();
      ASSERT_THAT(StateOf(world.get()), HasSubstr("****")) << "call " << i << ", " << n;
      ASSERT_EQ(calls[i](world.get()), GR_OK);
    }
    EXPECT_GT(refusals, 0) << "call " << i;
  }
}

}  // namespace
}  // namespace gridreach
