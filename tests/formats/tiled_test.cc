// Tiled maps: layers, marks and objects.

#include "absl/strings/str_cat.h"
#include "support/files.h"

namespace gridreach {
namespace {

using Tiled = FileTest;

std::string Tmx(const std::string& layers, const std::string& orientation = "orthogonal") {
  return absl::StrCat("<?xml version='1.0'?>\n<map orientation='", orientation, "'>", layers,
                      "</map>");
}

std::string Layer(const std::string& name, const std::string& data) {
  return absl::StrCat("<layer name='", name, "' width='3' height='2'><data ", data,
                      "</data></layer>");
}

TEST_F(Tiled, TiledLayersReadInEveryEncoding) {
  const std::string csv = Layer("walls", "encoding='csv'>\n0,2147483653,0,\n0,0,7\n");
  for (const std::string& layer :
       {csv, Layer("a", "><tile/><tile gid='1'/><tile/><tile/><tile/><tile gid='2'/>"),
        Layer("a", "encoding='base64'>\n  AAAAAAEAAAAAAAAAAAAAAAAAAAABAAAA\n"),
        Layer("a",
              "encoding='base64' compression='gzip'>H4sIAAAAAAACA2NgYGBgZEAFID4AA5YafhgAAAA=")}) {
    EXPECT_EQ(Load("a.tmx", Tmx(layer)), ".#./..#") << layer;
  }
  EXPECT_EQ(Load("a.tmx", Contents(SourceFile("tests/fuzz/corpus/tiled/zlib"))), ".#./..#");
  EXPECT_EQ(Load("a.tmx", Tmx(csv), {.blocked = {"5"}}), ".#./...");
  const std::string two = Tmx(Layer("floor", "encoding='csv'>1,1,1,1,1,1") + csv);
  EXPECT_THAT(Load("a.tmx", two), HasSubstr("`layer` among 'floor', 'walls'"));
  EXPECT_EQ(Load("a.tmx", two, {.layer = "walls"}), ".#./..#");
  EXPECT_THAT(Load("a.tmx", Tmx(csv, "hexagonal")), HasSubstr("hexagonal"));
  EXPECT_THAT(Load("a.tmx", Tmx(Layer("a", "encoding='csv'>1,1"))), HasSubstr("2 tiles"));
  EXPECT_THAT(Load("a.tmx", Tmx(Layer("a", "encoding='base64' compression='zstd'>AAAA"))),
              HasSubstr("zstd"));
}

TEST_F(Tiled, AnInfiniteTiledMapStaysSparse) {
  const std::string path =
      Write("a.json", R"({"type":"map","orientation":"orthogonal","infinite":true,
      "layers":[{"type":"tilelayer","chunks":[{"x":-2,"y":0,"width":2,"height":1,"data":[3,7]},
      {"x":1000000000,"y":1000000000,"width":1,"height":1,"data":[7]}]}]})");
  const Map map = Ok(ReadMap(path, {.blocked = {"7"}, .costs = {{"3", 2}}})).map;
  EXPECT_EQ(map.bounds(), (Rect{-2, 0, 1'000'000'000, 1'000'000'000}));
  EXPECT_THAT(map.ToRects(), ElementsAre(Rect::OfCell({-1, 0}), Rect::OfCell(map.bounds().high())));
  EXPECT_THAT(*map.legend().zones, ElementsAre(Zone{Rect::OfCell({-2, 0}), 2}));
}

TEST_F(Tiled, ACostFreesOnlyTheTileThatItNames) {
  const std::string tmx = Tmx(Layer("a", "encoding='csv'>0,1,0,2,0,0"));
  EXPECT_EQ(Load("a.tmx", tmx, {.costs = {{"2", 5}}}), ".#./...");
  EXPECT_THAT(Load("a.tmx", tmx, {.costs = {{"3", 5}}}), HasSubstr("1, 2, 0"));
  EXPECT_THAT(Load("a.json", "[[0,1,2]]", {.costs = {{"2", 5}}}), HasSubstr("`blocked`"));
}

TEST_F(Tiled, TiledObjectsAndMarkedTilesAreNotIgnored) {
  const std::string layer = Layer("ground", "encoding='csv'>0,3,0,0,0,4");
  const std::string objects = "<group><objectgroup name='walls'><object/></objectgroup></group>";
  const std::string tile =
      "<tile id='1'><properties><property name='collides' value='true'/>"
      "<property name='wet' value='false'/></properties></tile>";
  Write("t.tsx", "<tileset>" + tile + "</tileset>");
  Write("t.tsj", R"({"tiles":[{"id":1,"objectgroup":{"objects":[{}]}}]})");
  const std::map<std::string, std::string> choices = {
      {objects, "`layer` among 'walls', 'ground'"},
      {"<tileset firstgid='2'>" + tile + "</tileset>", "`blocked` among 'collides'"},
      {"<tileset firstgid='3' source='t.tsx'/>", "`blocked` among 'collides'"},
      {"<tileset firstgid='3' source='t.tsj'/>", "`blocked` among 'collision'"}};
  for (const auto& [part, choice] : choices) {
    EXPECT_THAT(Load("a.tmx", Tmx(part + layer)),
                testing::AllOf(HasSubstr(choice), testing::Not(HasSubstr("'wet'"))));
    EXPECT_EQ(Load("a.tmx", Tmx(part + layer), {.layer = "ground"}), ".#./..#");
    EXPECT_EQ(Load("a.tmx", Tmx(part + layer), {.blocked = {"3"}}), ".#./...");
  }
  EXPECT_EQ(Load("a.tmx", Tmx(objects + layer), {.layer = "walls"}), "#../...");
  EXPECT_EQ(Load("a.tmx", Tmx("<tileset source='gone.tsx'/><objectgroup/>" + layer)), ".#./..#");
}

TEST_F(Tiled, ATiledLayerThatIsOffsetIsRefused) {
  const auto json = [&](const std::string& group, const std::string& more) {
    return Load("a.tmj",
                R"({"orientation":"orthogonal","tilewidth":16,"tileheight":16,"layers":[{)" +
                    group + R"(,"layers":[{"type":"tilelayer","width":2,"height":1,)" +
                    R"("data":[0,1],"offsetx":4})" + more + "]}]}");
  };
  EXPECT_EQ(json(R"("offsetx":-4)", ""), ".#");
  EXPECT_THAT(json(R"("offsetx":12)", ""), HasSubstr("offset by 1,0 tiles"));
  EXPECT_THAT(json(R"("x":0)", R"(,{"name":"walls","objects":[{}]})"), HasSubstr("'walls'"));
  EXPECT_THAT(Load("a.tmx", "<map orientation='orthogonal' tileheight='8'><group offsety='16'>" +
                                Layer("a", "encoding='csv'>0,1,0,0,0,0") + "</group></map>"),
              HasSubstr("offset by 0,2 tiles"));
}

constexpr const char* kMarkedTiles = R"(<tileset firstgid='1'>
  <tile id='1'><properties><property name='collides' type='bool' value='true'/></properties></tile>
  <tile id='2' type='swamp'><properties><property name='collides' value='false'/></properties></tile>
  <tile id='3' class='bridge'><properties><property name='kind' value='wood'/></properties></tile>
  </tileset>)";

TEST_F(Tiled, SeveralLayersAreReadTogether) {
  const std::string tmx = Tmx(Layer("floor", "encoding='csv'>1,1,1,1,1,0") +
                              Layer("walls", "encoding='csv'>2,0,0,0,0,0") + "<group name='g'>" +
                              Layer("trees", "encoding='csv'>0,0,3,0,0,0") + "</group>");
  EXPECT_EQ(Load("a.tmx", tmx, {.layer = "walls", .more_layers = {"trees"}}), "#.#/...");
  // A cell has no tile only if it has none in any of them.
  EXPECT_EQ(Load("a.tmx", tmx, {.blocked = {"0", "2"}, .layer = "floor", .more_layers = {"walls"}}),
            "#../..#");
  EXPECT_EQ(Load("a.tmx", tmx, {.invert = true, .layer = "walls", .more_layers = {"trees"}}),
            ".#./###");
  EXPECT_THAT(Load("a.tmx", tmx, {.layer = "walls", .more_layers = {"tres"}}), HasSubstr("'tres'"));
  EXPECT_EQ(Load("a.txt", "...\n.#.\n", {.layer = "walls", .add = {Write("b.tmx", tmx)}}),
            "#../.#.");
  EXPECT_THAT(Load("a.txt", "...\n.#.\n",
                   {.layer = "walls", .add = {PathOf("b.tmx")}, .more_layers = {"tres"}}),
              HasSubstr("'tres'"));
}

TEST_F(Tiled, LayersOfOneNameGoByTheirGroups) {
  const std::string tmx = Tmx("<group name='up'>" + Layer("walls", "encoding='csv'>1,0,0,0,0,0") +
                              "</group><group name='down'>" +
                              Layer("walls", "encoding='csv'>0,1,0,0,0,0") + "</group>");
  EXPECT_THAT(Load("a.tmx", tmx, {.layer = "walls"}), HasSubstr("'up/walls', 'down/walls'"));
  EXPECT_EQ(Load("a.tmx", tmx, {.layer = "down/walls"}), ".#./...");
}

TEST_F(Tiled, AMarkIsLookedForInEveryLayer) {
  const std::string tmx = Tmx(kMarkedTiles + Layer("ground", "encoding='csv'>2,1,3,3,1,1") +
                              Layer("top", "encoding='csv'>1,0,0,4,0,2147483650"));
  EXPECT_EQ(Load("a.tmx", tmx, {.blocked = {"collides"}}), "#../..#");
  EXPECT_EQ(Load("a.tmx", tmx, {.blocked = {"Collides"}, .layer = "top"}), ".../..#");
  EXPECT_EQ(Load("a.tmx", tmx, {.blocked = {"swamp"}}), "..#/#..");
  EXPECT_EQ(Load("a.tmx", tmx, {.blocked = {"kind=wood"}}), ".../#..");
  EXPECT_EQ(Load("a.tmx", tmx, {.invert = true, .blocked = {"swamp"}}), "##./.##");
  EXPECT_THAT(Load("a.tmx", tmx, {.blocked = {"colides", "swamp"}}),
              HasSubstr("'colides'; the map has 'bridge', 'collides'"));
  const ReadOptions costs = {.blocked = {"collides"}, .costs = {{"swamp", 5}, {"bridge", 1}}};
  EXPECT_THAT(CostsIn(Ok(ReadMap(PathOf("a.tmx"), costs)).map.legend()),
              ElementsAre(1, 1, 5, 1, 1, 1));
  const std::string gone =
      Tmx("<tileset firstgid='1' source='gone.tsx'/>" + Layer("a", "encoding='csv'>0,1,0,0,0,0"));
  EXPECT_THAT(Load("a.tmx", gone, {.blocked = {"collides"}}), HasSubstr("gone.tsx"));
}

TEST_F(Tiled, MarksAreReadFromEachVersionOfJsonAndFromLayers) {
  const auto load = [&](const std::string& tileset, const std::string& layer) {
    return Load(
        "a.tmj",
        absl::StrCat(R"({"orientation":"orthogonal","tilesets":[{"firstgid":1)", tileset,
                     R"(}],"layers":[{"type":"tilelayer","width":3,"height":1,"data":[1,2,0])",
                     layer, "}]}"),
        {.blocked = {"solid"}});
  };
  EXPECT_EQ(load(R"(,"tiles":[{"id":1,"properties":[{"name":"solid","value":true}]}])", ""), ".#.");
  EXPECT_EQ(load(R"(,"tileproperties":{"0":{"solid":false},"1":{"solid":true}})", ""), ".#.");
  EXPECT_EQ(load(R"(,"tiles":{"1":{"type":"solid"}})", ""), ".#.");
  EXPECT_EQ(load("", R"(,"properties":[{"name":"solid","value":1}])"), "##.");
  EXPECT_EQ(load("", R"(,"class":"solid")"), "##.");
}

std::string Objects(const std::string& objects,
                    const std::string& head = "orientation='orthogonal' tilewidth='16'") {
  return absl::StrCat("<map width='4' height='3' tileheight='8' ", head, "><objectgroup name='o'>",
                      objects, "</objectgroup></map>");
}

TEST_F(Tiled, ObjectsAreShapes) {
  Write("wall.tx", "<template><object type='wall' width='32' height='8'/></template>");
  const std::map<std::string, std::string> pictures = {
      {"<object x='16' y='8' width='32' height='8'/>", "..../.##./...."},
      {"<object x='16' y='8' width='33' height='8'/>", "..../.###/...."},
      {"<object x='32' y='0' width='16' height='16' rotation='90'/>", ".#../.#../...."},
      {"<object x='20' y='9'><point/></object>", "..../.#../...."},
      {"<object x='1' y='1'><polyline points='0,0 40,0 40,10'/></object>", "###./..#./...."},
      {"<object><polygon points='0,0 48,0 0,24'/></object>", "###./##../#..."},
      {"<object gid='2147483649' x='16' y='16' width='16' height='16'/>", ".#../.#../...."},
      {"<object template='wall.tx' x='32' y='16'/>", "..../..../..##"},
      {"<object template='wall.tx' width='16'/>", "#.../..../...."},
      {"<object width='64' height='24'><text>Hello</text></object>", "..../..../...."}};
  for (const auto& [object, picture] : pictures) {
    EXPECT_EQ(Load("a.tmx", Objects(object)), picture) << object;
  }
  EXPECT_THAT(Load("a.tmx", Objects("<object x='1,5'/>")), HasSubstr("not finite"));
  const std::string ellipse = Objects("<object width='64' height='24'><ellipse/></object>");
  EXPECT_EQ(Load("a.tmx", ellipse, {.cover = Cover::kCentre}), ".##./####/.##.");
  EXPECT_EQ(Load("a.tmx", ellipse, {.invert = true}), "####/#..#/####");
  const std::string isometric = "orientation='isometric' tilewidth='16'";
  EXPECT_EQ(Load("a.tmx", Objects("<object x='8' y='8' width='16' height='8'/>", isometric)),
            "..../.##./....");
  EXPECT_EQ(
      Load("a.tmx", Objects("<object gid='1' x='24' y='16' width='16' height='40'/>", isometric)),
      "..../..#./....");
  EXPECT_EQ(Load("a.tmj",
                 R"({"orientation":"orthogonal","width":3,"height":1,"tilewidth":8,"tileheight":8,
      "layers":[{"type":"objectgroup","offsetx":8,"objects":[{"x":1,"y":1,"ellipse":false,
      "polyline":[{"x":0,"y":0},{"x":9,"y":0}]}]}]})"),
            ".##");
}

TEST_F(Tiled, ObjectsHaveMarksAndCosts) {
  const std::string tmx = Objects(
      "<object type='wall' width='16' height='8'/><object type='spawn' x='20' y='1'/>"
      "<object class='mud' y='16' width='32' height='8'/>");
  EXPECT_EQ(Load("a.tmx", tmx, {.layer = "o"}), "##../..../##..");
  EXPECT_EQ(Load("a.tmx", tmx, {.blocked = {"wall"}}), "#.../..../....");
  const ReadOptions options = {
      .bounds = Rect{1, 1, 4, 3}, .blocked = {"wall"}, .costs = {{"mud", 3}}};
  EXPECT_THAT(*Ok(ReadMap(PathOf("a.tmx"), options)).map.legend().zones,
              ElementsAre(Zone{{1, 3, 2, 3}, 3}));
}

}  // namespace
}  // namespace gridreach
