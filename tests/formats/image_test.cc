// Images and ROS maps.

#include <png.h>
#include <zlib.h>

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

TEST_F(Image, OneWhoseGreysAreAllAlikeListsThem) {
  for (const bool invert : {false, true}) {
    EXPECT_THAT(Load("a.pgm", "P2 3 1 255 0 1 0", {.invert = invert}), HasSubstr("greys 0, 1 "));
  }
  EXPECT_THAT(Load("a.pgm", "P2 3 1 65535 0 1 0"), HasSubstr("greys 0, 1 "));
  EXPECT_THAT(Load("a.pgm", "P2 3 1 255 255 200 255"), HasSubstr("greys 200, 255 "));
  EXPECT_EQ(Load("a.pgm", "P2 2 1 255 0 0"), "##");
  EXPECT_EQ(Load("a.pgm", "P2 2 1 255 254 254"), "..");
}

std::string BigEndian(uint64_t number, int size) {
  std::string bytes;
  while (size-- > 0) bytes += static_cast<char>(number >> 8 * size);
  return bytes;
}

// One directory, whose one entry is the orientation.
std::string ExifOf(int orientation, bool big_endian) {
  std::string exif = big_endian ? "MM" : "II";
  const std::vector<std::pair<int, int>> fields = {{42, 2}, {8, 4}, {1, 2},           {0x112, 2},
                                                   {3, 2},  {1, 4}, {orientation, 2}, {0, 6}};
  for (const auto& [number, size] : fields) {
    std::string bytes = BigEndian(number, size);
    if (!big_endian) std::ranges::reverse(bytes);
    exif += bytes;
  }
  return exif;
}

std::string SampleJpeg() { return Contents(SourceFile("tests/fuzz/corpus/image/grey.jpg")); }

TEST_F(Image, IsTurnedAsItsExifSays) {
  const std::array shown = {".#./..#",  ".#./#..",  "#../.#.",  "..#/.#.",
                            "../#./.#", "../.#/#.", "#./.#/..", ".#/#./.."};
  for (int orientation = 1; orientation <= 8; ++orientation) {
    const std::string exif = ExifOf(orientation, orientation % 2 == 0);
    const std::string segment = std::string("Exif\0\0", 6) + exif;
    EXPECT_EQ(Load("a.jpg",
                   SampleJpeg().insert(2, "\xFF\xE1" + BigEndian(segment.size() + 2, 2) + segment)),
              shown.at(orientation - 1));

    const std::string body = "eXIf" + exif;
    const uint64_t sum = crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size());
    const std::string chunk = BigEndian(exif.size(), 4) + body + BigEndian(sum, 4);
    for (const int interlace : {PNG_INTERLACE_NONE, PNG_INTERLACE_ADAM7}) {
      const std::string png = PngOf({0, 1, 0, 0, 0, 1}, 3, {PNG_COLOR_TYPE_GRAY, 8, interlace});
      for (const char* before : {"IDAT", "IEND"}) {
        EXPECT_EQ(Load("a.png", std::string(png).insert(png.find(before) - 4, chunk)),
                  shown.at(orientation - 1));
      }
    }
  }
}

TEST_F(Image, WhatFollowsAJpegAndAPaletteInAColourBmpAreSkipped) {
  EXPECT_EQ(Load("a.jpg", SampleJpeg() + "video\xFF\xC4" + std::string(99, '\x7F')), ".#./..#");

  std::string bmp = "BM";
  // The file's header; a header for 2 by 1 pixels of 24 bits; two colours; and the pixels.
  for (const uint32_t word : {70, 0, 62, 40, 2, 1, 24 << 16 | 1, 0, 8, 0, 0, 2, 0, 0xffffff,
                              0x808080, 0x7f << 24, 0xffff}) {
    const std::string bytes = BigEndian(word, 4);
    bmp.append(bytes.rbegin(), bytes.rend());
  }
  EXPECT_EQ(Load("a.bmp", bmp), "#.");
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

TEST_F(Ros, AMaskThatLeavesNothingFreeListsItsGreys) {
  EXPECT_THAT(Load("m.yaml", Yaml("3 1", "0 100 0")), HasSubstr("greys 0, 100 "));
  EXPECT_EQ(Load("m.yaml", Yaml("3 1", "0 100 0") + "mode: raw"), ".#.");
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
