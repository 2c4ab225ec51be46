// Images and ROS maps.

#include <png.h>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "support/files.h"
#include "support/scenes.h"

namespace gridreach {
namespace {

struct PngForm {
  int colour_type;
  int depth;
  int interlace;
};

// Blocked cells are opaque black. Free ones are white, or transparent black if there is alpha.
std::string PngOf(const std::vector<uint8_t>& blocked, uint32_t width, const PngForm& form) {
  std::string bytes;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto append = [](png_structp self, png_bytep data, size_t size) {
    static_cast<std::string*>(png_get_io_ptr(self))->append(data, data + size);
  };
  png_set_write_fn(png, &bytes, append, [](png_structp) {});
  png_set_IHDR(png, info, width, blocked.size() / width, form.depth, form.colour_type,
               form.interlace, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  const bool indexed = form.colour_type == PNG_COLOR_TYPE_PALETTE;
  const std::array<png_color, 2> palette = {{{250, 250, 0}, {0, 0, 255}}};
  if (indexed) png_set_PLTE(png, info, palette.data(), palette.size());
  png_write_info(png, info);
  png_set_packing(png);

  const bool has_alpha = (form.colour_type & PNG_COLOR_MASK_ALPHA) != 0;
  const int channels = png_get_channels(png, info);
  const uint8_t full = indexed ? 1 : (1 << std::min(form.depth, 8)) - 1;
  std::vector<uint8_t> samples;
  for (const uint8_t cell : blocked) {
    for (int channel = 1; channel <= channels; ++channel) {
      const bool high = has_alpha ? cell != 0 && channel == channels : (cell != 0) == indexed;
      samples.insert(samples.end(), form.depth == 16 ? 2 : 1, high ? full : 0);
    }
  }
  std::vector<png_bytep> rows(blocked.size() / width);
  for (size_t y = 0; y < rows.size(); ++y) rows[y] = &samples[y * samples.size() / rows.size()];
  png_write_image(png, rows.data());
  png_write_end(png, nullptr);
  png_destroy_write_struct(&png, &info);
  return bytes;
}

using Image = FileTest;

TEST_F(Image, PngsOfEveryTypeAndDepthReadAlike) {
  const std::map<int, std::vector<int>> depths = {{PNG_COLOR_TYPE_GRAY, {1, 2, 4, 8, 16}},
                                                  {PNG_COLOR_TYPE_PALETTE, {1, 2, 4, 8}},
                                                  {PNG_COLOR_TYPE_GRAY_ALPHA, {8, 16}},
                                                  {PNG_COLOR_TYPE_RGB, {8, 16}},
                                                  {PNG_COLOR_TYPE_RGB_ALPHA, {8, 16}}};
  Dice dice(1);
  for (const auto& [type, allowed] : depths) {
    for (int round = 0; round < 60; ++round) {
      const PngForm form = {type, allowed[round / 2 % allowed.size()], round % 2};
      const auto [width, height] = dice.In({1, 1, 19, 19});
      std::vector<uint8_t> blocked(int64_t{width} * height);
      for (uint8_t& cell : blocked) cell = dice.Between(0, 1);
      ASSERT_EQ(Load("a.PNG", PngOf(blocked, width, form)),
                PictureOf(Ok(Map::FromMask(blocked, width, height))))
          << type << " " << form.depth << " " << form.interlace;
    }
  }
}

TEST_F(Image, APngCutAnywhereIsRefused) {
  for (const int interlace : {PNG_INTERLACE_NONE, PNG_INTERLACE_ADAM7}) {
    const std::string png = PngOf({0, 1, 1, 0}, 2, {PNG_COLOR_TYPE_GRAY, 8, interlace});
    for (size_t size = 0; size < png.size(); ++size) {
      EXPECT_THAT(Load("a.png", png.substr(0, size)), StartsWith("a.png: ")) << size;
    }
  }
}

TEST_F(Image, PgmsReadAsTextOrBytes) {
  EXPECT_EQ(Load("a.pgm", "P2 # made by hand\n3 1\n255\n127 128 0"), "#.#");
  EXPECT_EQ(Load("a.pgm", "P5\n#x\n3 1 255\n\x20\xff\x0a"), "#.#");
  EXPECT_EQ(Load("a.pgm", "P5 2 1 65535\n\x01\xff\xff\x01"), "#.");
  EXPECT_EQ(Load("a.pgm", "P2 2 1 1 0 1"), "#.");
  EXPECT_THAT(Load("a.pgm", "P2 2 1 1 0 2"), HasSubstr("maxval"));
  EXPECT_THAT(Load("a.pgm", "P5 100000 100000 255\nab"), HasSubstr("ends before"));
  EXPECT_THAT(Load("a.pgm", "P5 999999999 999999999 255\n"), HasSubstr("limit"));
}

class Ros : public FileTest {
 protected:
  // A YAML for the PGM with this size and these pixels, after replacing some of its text.
  std::string Yaml(const std::string& size, const std::string& pixels,
                   const std::map<std::string, std::string>& changes = {}) const {
    Write("m.pgm", absl::StrCat("P2 ", size, " 255 ", pixels));
    return absl::StrReplaceAll(
        "image: m.pgm\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\n"
        "free_thresh: 0.196\n",
        changes);
  }
};

TEST_F(Ros, UnknownSpaceIsBlockedUnlessFreed) {
  const std::string yaml = Yaml("4 1", "254 205 254 0");
  EXPECT_EQ(Load("m.yaml", yaml), ".#.#");
  EXPECT_EQ(Load("m.yml", yaml, {.unknown_is_free = true}), "...#");
}

TEST_F(Ros, RowsCountFromTheBottom) {
  const Index index = Ok(OpenIndex(Write("m.yaml", Yaml("1 2", "0 254"))));
  const Frame frame = index.legend().frame.value();
  EXPECT_EQ(index.Reach(Ok(frame.CellAt({0.5, 0.5})), Ok(frame.CellAt({0.5, 1.5}))),
            Outcome::kGoalBlocked);
}

TEST_F(Ros, FollowsNegateAndMode) {
  const std::string pixels = "0 99 100 101 255";
  EXPECT_EQ(Load("m.yaml", Yaml("5 1", pixels, {{"negate: 0", "negate: True"}})), ".####");
  EXPECT_EQ(Load("m.yaml", Yaml("5 1", pixels) + "mode: Scale"), "#....");
  EXPECT_EQ(Load("m.yaml", Yaml("5 1", pixels) + "mode: raw"), "..###");
  EXPECT_EQ(Load("m.yaml", Yaml("5 1", pixels) + "mode: raw", {.unknown_is_free = true}), "..#..");
}

TEST_F(Ros, TakesARadiusInMetres) {
  const std::string path =
      Write("m.yaml", Yaml("1 1", "254", {{"resolution: 1", "resolution: 0.25"}}));
  EXPECT_EQ(Ok(ReadMap(path, {.model = {.radius = 0.5}})).model.radius, 2);
  EXPECT_EQ(Ok(ReadMap(path, {.model = {.radius = 1.5}, .radius_in_cells = true})).model.radius,
            1.5);
  EXPECT_THAT(ErrorOf(ReadMap(path, {.model = {.radius = 0.5}, .radius_in_cells = true})),
              HasSubstr("2 cells"));
}

TEST_F(Ros, SaysWhatIsWrong) {
  const auto error = [&](const char* from, const char* to) {
    return Load("m.yaml", Yaml("1 1", "254", {{from, to}}));
  };
  EXPECT_THAT(error("negate: 0\n", ""), HasSubstr("'negate' is missing"));
  EXPECT_THAT(error("resolution: 1", "resolution: 0,05"), HasSubstr("m.yaml:2"));
  EXPECT_THAT(error("resolution: 1", "resolution: 0"), HasSubstr("resolution"));
  EXPECT_THAT(error("0, 0, 0]", "0, 0]"), HasSubstr("[x, y, yaw]"));
  EXPECT_THAT(error("0, 0, 0]", "0, 0, 0"), HasSubstr("not valid YAML"));
  EXPECT_THAT(error("m.pgm", "gone.pgm"), HasSubstr("gone.pgm: cannot open"));
}

TEST_F(Ros, ItsImageIsNotReadAloneByMistake) {
  Write("m.yaml", Yaml("1 1", "205"));
  EXPECT_THAT(ErrorOf(ReadMap(PathOf("m.pgm"))), HasSubstr("`format=image`"));
  EXPECT_EQ(PictureOf(Ok(ReadMap(PathOf("m.pgm"), {.format = Format::kImage})).map), ".");
}

}  // namespace
}  // namespace gridreach
