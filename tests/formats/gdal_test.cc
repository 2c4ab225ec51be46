// The formats that GDAL reads and writes. Its own commands make the inputs and check the outputs.

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <atomic>
#include <random>
#include <thread>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "support/files.h"
#include "support/scenes.h"

namespace gridreach {
namespace {

class Gdal : public FileTest {
 protected:
  void SetUp() override {
    if (const auto gis = SystemFiles().LoadGis(); !gis.ok()) GTEST_SKIP() << gis.status();
    Write("dem.asc",
          "ncols 3\nnrows 2\nxllcorner 500000\nyllcorner 4000000\ncellsize 10\nNODATA_value -99\n0 "
          "5 -99\n-3 0 2\n");
  }

  // Runs a command in the test's folder, and returns all that it prints.
  std::string Shell(const std::string& command, bool must_pass = true) const {
    const int status =
        std::system(absl::StrCat("cd ", PathOf(""), " && (", command, ") >output 2>&1").c_str());
    EXPECT_TRUE(status == 0 || !must_pass) << command << ": " << Contents(PathOf("output"));
    return Contents(PathOf("output"));
  }

  // Makes `name` from dem.asc.
  std::string Translate(const std::string& name, const std::string& flags = "") const {
    Shell(absl::StrCat("gdal_translate -q ", flags, " dem.asc ", name));
    return PathOf(name);
  }

  // The map as a picture, from the south; or else the error.
  std::string Picture(const std::string& name,
                      const ReadOptions& options = {.blocked = {">0"}}) const {
    const absl::StatusOr<MapFile> file = ReadMap(PathOf(name), options);
    return file.ok() ? PictureOf(file->map) : ErrorOf(file);
  }

  // Runs the command that ends an error.
  void Mend(const std::string& error) const { Shell(error.substr(error.rfind("with: ") + 6)); }

  void WriteLakes() const {
    Write("lakes.geojson",
          R"({"type":"FeatureCollection","crs":{"type":"name","properties":{"name":"EPSG:32633"}},
      "features":[{"type":"Feature","properties":{"Cost":4},"geometry":{"type":"Polygon","coordinates":[
      [[500000,4000000],[500030,4000000],[500030,4000030],[500000,4000030],[500000,4000000]],
      [[500010,4000010],[500020,4000010],[500020,4000020],[500010,4000020],[500010,4000010]]]}},
      {"type":"Feature","properties":{},"geometry":null}]})");
  }
};

constexpr const char* kLand = "..#/.##";

TEST_F(Gdal, ARasterOfEachKindGivesOneMap) {
  const std::map<std::string, std::string> kinds = {{"a.tif", "-co COMPRESS=DEFLATE -co TILED=YES"},
                                                    {"b.TIFF", "-ot Float32"},
                                                    {"c.tif", "-ot Float64"},
                                                    {"d.tif", "-ot Int16"},
                                                    {"a.img", ""},
                                                    {"a.vrt", ""},
                                                    {"a.nc", ""},
                                                    {"a.gpkg", "-ot Float32"},
                                                    {"a.bil", "-of EHdr"},
                                                    {"a.sdat", ""}};
  for (const auto& [name, flags] : kinds) {
    const Map map =
        Ok(ReadMap(Translate(name, flags + " -a_srs EPSG:32633"), {.blocked = {">0"}})).map;
    EXPECT_EQ(PictureOf(map), kLand) << name;
    EXPECT_EQ(map.legend().frame, (Frame{10, {500'000, 4'000'000}})) << name;
    EXPECT_THAT(map.legend().crs, testing::ContainsRegex("EPSG:32633|UTM zone 33N")) << name;
  }
  Shell("gzip -k a.tif && cp a.tif a.data");
  EXPECT_EQ(Picture("a.tif.gz"), kLand);
  Shell(
      "mkdir in && cp a.bil a.hdr in && cmake -E tar cf one.zip --format=zip in && cmake -E tar cf "
      "two.zip --format=zip in a.tif");
  EXPECT_EQ(Picture("one.zip"), kLand);
  EXPECT_THAT(Picture("two.zip"), HasSubstr("'in/a.bil', 'a.tif'"));
  EXPECT_EQ(Picture("two.zip", {.blocked = {">0"}, .layer = "a.tif"}), kLand);
  EXPECT_THAT(Picture("a.data"), HasSubstr("`format=gdal`"));
  EXPECT_EQ(Picture("a.data", {.format = Format::kGdal, .blocked = {">0"}}), kLand);
  EXPECT_THAT(Picture("a.tif", {}), HasSubstr("the values 0, 5, -3, 2"));
  EXPECT_THAT(Picture("a.tif", {.blocked = {">0"}, .resolution = 1}), HasSubstr("does not apply"));
}

TEST_F(Gdal, NoDataMasksAndScalesComeFromTheFile) {
  Translate("a.tif");
  EXPECT_EQ(Picture("a.tif", {.blocked = {">0"}, .costs = {{"nodata", 1}}}), "..#/.#.");
  Translate("scaled.tif", "-a_scale 0.1 -a_offset 100");
  EXPECT_EQ(Picture("scaled.tif", {.blocked = {">100.2"}}), ".../.##");
  Translate("masked.tif", "-a_nodata none -mask mask,1");
  EXPECT_EQ(Picture("masked.tif"), kLand);
  Shell(
      "gdalwarp -q -dstalpha -dstnodata None -ot Int16 a.tif alpha.tif && gdalwarp -q -ot Float32 "
      "-dstnodata nan a.tif nan.tif");
  EXPECT_EQ(Picture("nan.tif"), kLand);
  Shell("gdal_translate -q -a_nodata none nan.tif unsaid.tif");
  EXPECT_EQ(Picture("unsaid.tif"), kLand);
  EXPECT_EQ(Picture("alpha.tif"), kLand);
  const Map map = Ok(ReadMap(PathOf("a.tif"), {.blocked = {"<=0"}, .costs_are_values = true})).map;
  EXPECT_THAT(CostsIn(map.legend()), ElementsAre(1, 1, 2, 1, 5, 1));
}

TEST_F(Gdal, LayerPicksABandOrAVariable) {
  Translate("two.tif", "-b 1 -b 1 -scale_2 0 1 0 -1");
  EXPECT_THAT(Picture("two.tif"), HasSubstr("`layer` among '1', '2'"));
  EXPECT_EQ(Picture("two.tif", {.blocked = {">0"}, .layer = "2"}), "#../..#");
  EXPECT_THAT(Picture("two.tif", {.blocked = {">0"}, .layer = "3"}),
              HasSubstr("no band is called '3'"));
  Shell("gdal_translate -q two.tif two.nc");
  EXPECT_THAT(Picture("two.nc"), HasSubstr("'Band1', 'Band2'"));
  EXPECT_EQ(Picture("two.nc", {.blocked = {">0"}, .layer = "Band1"}), kLand);
}

TEST_F(Gdal, ARasterInDegreesIsOnTheGlobe) {
  const ReadOptions land = {.blocked = {">0"}};
  for (const char* name : {"a.tif", "a.asc"}) {
    const std::string path = Translate(name, "-a_srs EPSG:4326 -a_ullr 10 52 13 50");
    EXPECT_TRUE(Ok(ReadMap(path, land)).map.legend().is_globe()) << name;
    EXPECT_FALSE(
        Ok(ReadMap(path, {.blocked = {">0"}, .surface = Surface::kPlane})).map.legend().is_globe());
  }
  // Points from pole to pole, and from 180°W to 180°E.
  const Map world =
      Ok(ReadMap(Translate("w.tif", "-outsize 13 7 -a_srs EPSG:4326 -a_ullr -195 105 195 -105"),
                 land))
          .map;
  EXPECT_EQ(world.bounds(), Rect::OfSize(12, 5));
  EXPECT_EQ(world.legend().frame, (Frame{30, {-195, -75}, 0, Surface::kGlobe}));
}

TEST_F(Gdal, RowsRunAsTheFileSays) {
  Translate("up.tif", "-a_ullr 5 5 8 7");
  EXPECT_EQ(Picture("up.tif"), ".##/..#");
  Shell("gdal_translate -q -co PROFILE=BASELINE --config GDAL_PAM_ENABLED NO dem.asc plain.tif");
  EXPECT_EQ(Picture("plain.tif"), ".#./..#");
}

TEST_F(Gdal, ARefusalGivesTheCommandThatMendsIt) {
  Translate("'oblong one.tif'", "-a_ullr 0 40 30 0");
  EXPECT_THAT(Picture("oblong one.tif"), HasSubstr("10 by 20"));
  Mend(Picture("oblong one.tif"));
  EXPECT_EQ(Picture("square.tif"), "..#/..#/.##/.##");

  Shell(
      "rm square.tif && gdal_translate -q dem.asc a.vrt && sed -i "
      "'s|<GeoTransform>.*<|<GeoTransform>0,8,6,0,6,-8<|' a.vrt");
  EXPECT_THAT(Picture("a.vrt"), HasSubstr("turned"));
  Mend(Picture("a.vrt"));
  Ok(ReadMap(PathOf("square.tif"), {.blocked = {">0"}}));

  WriteLakes();
  Translate("a.tif", "-a_srs EPSG:32633");
  Shell("gdalwarp -q -t_srs EPSG:3857 a.tif b.tif && ogr2ogr -t_srs EPSG:4326 b.shp lakes.geojson");
  for (const auto& [other, mended] :
       {std::pair("b.tif", "projected.tif"), {"b.shp", "projected.gpkg"}}) {
    const std::string error = Picture("a.tif", {.blocked = {">0"}, .add = {PathOf(other)}});
    EXPECT_THAT(error, HasSubstr("-t_srs EPSG:32633"));
    Mend(error);
    Ok(ReadMap(PathOf("a.tif"), {.blocked = {">0"}, .add = {PathOf(mended)}}));
  }
  // A .prj has another name for the same system.
  EXPECT_EQ(Picture("a.tif", {.blocked = {">0"}, .add = {Translate("b.asc", "-a_srs EPSG:32633")}}),
            kLand);
}

TEST_F(Gdal, ADamagedFileIsAnError) {
  const std::string whole = Contents(Translate("a.tif", "-outsize 300 200 -co COMPRESS=DEFLATE"));
  EXPECT_THAT(Load("cut.tif", whole.substr(0, whole.size() - 40), {.blocked = {">0"}}),
              StartsWith("cut.tif: "));
  EXPECT_THAT(Load("text.tif", "hello", {.blocked = {">0"}}), StartsWith("text.tif: "));
  Shell("gdal_translate -q a.tif a.vrt && rm a.tif");
  EXPECT_THAT(Picture("a.vrt"), HasSubstr("a.tif"));
  WriteLakes();
  Shell("ogr2ogr a.shp lakes.geojson && truncate -s -60 a.shp");
  EXPECT_THAT(Picture("a.shp", {.resolution = 10}), HasSubstr("a.shp: "));
  EXPECT_THAT(ErrorOf(DecodeMap(whole, {.format = Format::kRaster})),
              HasSubstr("system's own files"));
}

TEST_F(Gdal, AVectorFileOfEachKindGivesOneMap) {
  WriteLakes();
  for (const std::string name : {"a.shp", "a.gpkg", "a.gml", "a.shp.zip", "a.sqlite"}) {
    Shell("ogr2ogr " + name + " lakes.geojson");
    const Map map = Ok(ReadMap(PathOf(name), {.resolution = 10})).map;
    EXPECT_EQ(PictureOf(map), "###/#.#/###") << name;
    EXPECT_EQ(map.legend().frame, (Frame{10, {500'000, 4'000'000}})) << name;
    EXPECT_EQ(map.legend().crs, "EPSG:32633") << name;
  }
  ReadReport report;
  Ok(ReadMap(PathOf("a.shp"), {.resolution = 10, .report = &report}));
  EXPECT_FALSE(report.CheckOutput(PathOf("a.dbf")).ok());
  Shell("ogr2ogr -t_srs EPSG:4326 globe.shp lakes.geojson");
  EXPECT_EQ(Ok(ReadMap(PathOf("globe.shp"), {.resolution = 1})).map.bounds(),
            Rect::OfSize(360, 180));
}

TEST_F(Gdal, LayersOfShapesAreChosenAndMayBeTerrain) {
  WriteLakes();
  Write("arc.csv",
        "id,WKT\n1,\"CIRCULARSTRING Z(500012 4000012 1,500015 4000015 1,500018 4000012 1)\"\n");
  Shell("ogr2ogr a.gpkg lakes.geojson && ogr2ogr -update -a_srs EPSG:32633 a.gpkg arc.csv");
  EXPECT_THAT(Picture("a.gpkg", {.resolution = 10}), HasSubstr("'lakes', 'arc'"));
  EXPECT_EQ(Picture("a.gpkg", {.layer = "lakes", .resolution = 10, .more_layers = {"arc"}}),
            "###/###/###");
  ReadOptions options = {.blocked = {">0"}, .layer = "lakes", .terrain = PathOf("a.gpkg")};
  const Map map = Ok(ReadMap(Translate("a.tif", "-a_srs EPSG:32633"), options)).map;
  int64_t cells = 0;
  for (const Zone& zone : *map.legend().zones) cells += zone.cost == 4 ? zone.rect.area() : 0;
  EXPECT_EQ(cells, 5);
  options.layer = "arc";
  EXPECT_THAT(Picture("a.tif", options), HasSubstr("\"cost\""));
}

TEST_F(Gdal, BlocksOfAnyShapeGiveWhatTheTextGridDoes) {
  std::mt19937 random(Seed());
  std::string grid =
      "ncols 1100\nnrows 530\nxllcorner 0\nyllcorner 0\ncellsize 2\nNODATA_value 7\n";
  for (int i = 0, height = 0; i < 1100 * 530; ++i) {
    height = std::clamp(height + static_cast<int>(random() % 5) - 2, 0, 100);
    absl::StrAppend(&grid, height, i % 1100 == 1099 ? "\n" : " ");
  }
  ReadOptions options = {.blocked = {">60", "<3"}};
  const std::string expected = Load("dem.asc", grid, options);
  for (const char* flags : {"-ot Byte", "-ot UInt16 -co TILED=YES", "-ot Float32 -of COG",
                            "-ot Float64 -co BLOCKYSIZE=7", "-co BLOCKYSIZE=530 -co COMPRESS=LZW",
                            "-a_nodata none -mask mask,1 -co TILED=YES"}) {
    Translate("a.tif", flags);
    for (const int threads : {1, 2}) {
      options.threads = threads;
      EXPECT_TRUE(Picture("a.tif", options) == expected) << flags;
    }
  }
}

TEST_F(Gdal, AnArrayIsWrittenInPlace) {
  const Legend legend =
      Ok(ReadMap(Translate("a.tif", "-a_srs EPSG:32633"), {.blocked = {">0"}})).map.legend();
  const auto fill = [](const Rect& part, auto values) {
    for (int64_t i = 0; i < part.area(); ++i) {
      const int64_t row = part.y1 + i / part.width();
      values[i] = 100'000 * row + part.x1 + i % part.width();
    }
    return absl::OkStatus();
  };
  // It is of several parts each way.
  Ok(SaveInt32Array({2, 1, 16'500, 300}, legend, fill, PathOf("out.tif")));
  EXPECT_EQ(Shell("printf '500025 4000015\\n665005 4003005\\n' | gdallocationinfo -valonly -l_srs "
                  "EPSG:32633 out.tif"),
            "100002\n30016500\n");
  EXPECT_THAT(Shell("gdalinfo out.tif"), HasSubstr("NoData Value=-1"));

  const Legend turned = {.frame = Frame{.resolution = 2, .origin = {10, 20}, .yaw = 0.5}};
  Ok(SaveFloat64Array({0, 0, 8, 5}, turned, fill, PathOf("out.tif")));
  const Position at = turned.frame->CentreOf({7, 2});
  EXPECT_EQ(Shell(absl::StrCat("gdallocationinfo -valonly -geoloc out.tif ", at.x, " ", at.y)),
            "200007\n");
  Ok(SaveFloat64Array({0, 0, 8, 5}, Legend{}, fill, PathOf("out.tif")));
  EXPECT_EQ(Shell("gdallocationinfo -valonly out.tif 7 2"), "200007\n");

  const std::string before = Contents(PathOf("out.tif"));
  const auto fail = [](const Rect&, std::span<double>) { return absl::CancelledError("stop"); };
  EXPECT_FALSE(SaveFloat64Array({0, 0, 8, 5}, legend, fail, PathOf("out.tif")).ok());
  EXPECT_EQ(Contents(PathOf("out.tif")), before);
}

TEST_F(Gdal, TheSystemTravelsThroughAnIndexToEachOutput) {
  Translate("a.tif", "-a_srs EPSG:32633");
  const std::string command = CommandFile();
  Shell(command + " index a.tif --blocked '>0' -o a.gri");
  Shell(command + " field a.gri --from 500005,4000015 -o field.tif && " + command +
        " regions a.gri -o regions.tif");
  const auto at_cells = [&](const std::string& name) {
    return Shell(
        "printf '500015 4000005\\n500025 4000005\\n' | gdallocationinfo -valonly -l_srs "
        "EPSG:32633 " +
        name);
  };
  EXPECT_EQ(at_cells("field.tif"), "20\nnan\n");
  EXPECT_EQ(at_cells("regions.tif"), "0\n-1\n");
  Shell(command + " path a.gri --from 500005,4000015 --to 500015,4000005 -o path.geojson");
  EXPECT_THAT(Shell("ogrinfo -al -so path.geojson"), HasSubstr("UTM zone 33N"));
  EXPECT_THAT(
      Picture("a.gri", {.blocked = {">0"}, .add = {Translate("b.tif", "-a_srs EPSG:32634")}}),
      HasSubstr("gdalwarp -t_srs EPSG:32633"));
}

TEST_F(Gdal, TheCommandLoadsTheModuleOnlyForSuchAFile) {
  Translate("a.tif");
  const std::string regions = " regions --blocked '>0' ";
  EXPECT_THAT(Shell("LD_DEBUG=files " + CommandFile() + regions + "a.tif"), HasSubstr("libgdal"));
  EXPECT_THAT(Shell("LD_DEBUG=files " + CommandFile() + regions + "dem.asc"),
              testing::Not(HasSubstr("libgdal")));
  EXPECT_THAT(Shell("cp " + CommandFile() + " alone && ./alone" + regions + "a.tif", false),
              HasSubstr("apt install libgdal-dev"));
}

// Counts the connections to a port of its own, and hangs up on each.
class LoopbackServer {
 public:
  LoopbackServer() : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* const general = reinterpret_cast<sockaddr*>(&address);
    if (bind(socket_, general, size) != 0 || listen(socket_, 16) != 0 ||
        getsockname(socket_, general, &size) != 0) {
      throw std::runtime_error("cannot listen");
    }
    port_ = ntohs(address.sin_port);
    thread_ = std::thread([this] {
      for (int client = 0; (client = accept(socket_, nullptr, nullptr)) >= 0; close(client))
        ++calls_;
    });
  }
  ~LoopbackServer() {
    shutdown(socket_, SHUT_RDWR);
    thread_.join();
    close(socket_);
  }

  int port() const { return port_; }
  int TakeCalls() { return calls_.exchange(0); }

 private:
  const int socket_;
  int port_ = 0;
  std::atomic<int> calls_ = 0;
  std::thread thread_;
};

TEST_F(Gdal, NoFileLeadsToTheNetwork) {
  setenv("no_proxy", "*", /*overwrite=*/1);
  LoopbackServer server;
  const std::string url = absl::StrCat("http://127.0.0.1:", server.port(), "/a");
  const auto expect_offline = [&](const std::string& text, const std::string& own_command,
                                  const ReadOptions& options) {
    EXPECT_THAT(Load("a.vrt", text, options), StartsWith("a.vrt: ")) << text;
    EXPECT_EQ(server.TakeCalls(), 0) << text;
    Shell(own_command + " a.vrt", /*must_pass=*/false);
    EXPECT_GT(server.TakeCalls(), 0) << "GDAL by itself does not try " << text;
  };
  for (const std::string& source :
       {url + ".tif", "/vsicurl/" + url + ".tif", "/vsicurl_streaming/" + url,
        "/vsizip//vsicurl/" + url + ".zip/a.tif", "NETCDF:\"" + url + ".nc\":z"}) {
    expect_offline(
        absl::Substitute(
            "<VRTDataset rasterXSize='2' rasterYSize='2'><VRTRasterBand dataType='Byte' band='1'>"
            "<SimpleSource><SourceFilename>$0</SourceFilename></SimpleSource></VRTRasterBand></"
            "VRTDataset>",
            source),
        "gdalinfo -checksum", {.blocked = {">0"}});
  }
  expect_offline(
      absl::Substitute(
          "<GDAL_WMS><Service name='WMS'><ServerUrl>$0</ServerUrl><Layers>a</Layers></Service>"
          "<DataWindow><SizeX>4</SizeX><SizeY>2</SizeY></DataWindow><BandsCount>1</BandsCount></"
          "GDAL_WMS>",
          url),
      "gdalinfo -checksum", {.blocked = {">0"}});
  for (const std::string& source :
       {url + ".geojson", "WFS:" + url,
        absl::StrCat("PG:host=127.0.0.1 dbname=a port=", server.port())}) {
    expect_offline(
        absl::Substitute(
            "<OGRVRTDataSource><OGRVRTLayer "
            "name='a'><SrcDataSource>$0</SrcDataSource></OGRVRTLayer></OGRVRTDataSource>",
            source),
        "ogrinfo -al", {.resolution = 1, .extent = {{{0, 0}, {2, 2}}}});
  }
  EXPECT_TRUE(absl::IsNotFound(ReadMap("/vsicurl/" + url + ".tif").status()));
  EXPECT_EQ(server.TakeCalls(), 0);
  EXPECT_GT(LoopbackServer().port(), 0) << "this thread keeps its sockets";
}

}  // namespace
}  // namespace gridreach
