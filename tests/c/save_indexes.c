// Writes a .gri of each kind into the working folder. Every platform must write the same bytes.

#include "check.h"

// What is prepared for paths on the globe has lengths from the platform's own sines and cosines,
// whose last bits differ. So there it is left out.
static void Save(gr_world* world, const char* name) {
  gr_answer saved = Ask(world, "{\"op\":\"save\",\"output\":\"a.gri\"}");
  if (strstr(name, "globe") != NULL) OK(gr_save(world, &saved));
  char path[100];
  snprintf(path, sizeof path, "%s.gri", name);
  FILE* file = fopen(path, "wb");
  CHECK(file != NULL && fwrite(saved.bytes, 1, saved.size, file) == saved.size);
  CHECK(fclose(file) == 0);
  gr_close(world);
}

static gr_world* Generate(const char* kind, const char* size, int count, const char* options) {
  char request[200];
  snprintf(request, sizeof request,
           "{\"op\":\"gen\",\"kind\":\"%s\",\"size\":\"%s\",\"count\":%d,\"output\":\"a.txt\"}",
           kind, size, count);
  gr_world* maker;
  OK(gr_open("{\"size\":\"1x1\"}", NULL, 0, &maker));
  const gr_answer list = Ask(maker, request);
  const gr_file files[] = {{"a.txt", list.bytes, list.size, GR_BYTES, 0},
                           TextFile("upper.txt", "size 9 9\n4 0 4 7\n")};
  gr_world* world;
  OK(gr_open(options, files, 2, &world));
  gr_close(maker);
  return world;
}

int main(void) {
  const char* kinds[] = {"blocks", "caves", "city", "coast", "maze", "scatter", "clusters"};
  const char* movements[] = {"{}", "{\"diagonal\":\"clear\"}", "{\"diagonal\":\"any\"}",
                             "{\"diagonal\":\"squeeze\",\"agent\":2}", "{\"radius\":2.2360679775}"};
  for (size_t i = 0; i < sizeof kinds / sizeof *kinds; ++i) {
    for (size_t j = 0; j < sizeof movements / sizeof *movements; ++j) {
      char name[50];
      snprintf(name, sizeof name, "%s-%d", kinds[i], (int)j);
      Save(Generate(kinds[i], "700x500", i == 2 ? 10 : 80, movements[j]), name);
    }
  }
  Save(Generate("scatter", "200x200", 8000, "{\"diagonal\":\"clear\"}"), "dense");
  Save(Generate("blocks", "1000000000x1000000000", 150, "{\"diagonal\":\"any\"}"), "giant");
  Save(Generate("scatter", "100000x100000", 20, "{\"radius\":1234.5678}"), "discs");

  gr_world* world = Generate("scatter", "300x300", 500, "{\"floor\":\"upper.txt\"}");
  Ask(world, "{\"op\":\"link\",\"from\":[0,0,0],\"to\":[8,8,1],\"cost\":0.1,\"group\":\"lift\"}");
  Ask(world, "{\"op\":\"block\",\"rects\":[[9,9,40,9,0],[4,8,4,8,1]],\"group\":\"door\"}");
  Ask(world, "{\"op\":\"cost\",\"rect\":[20,20,90,70,0],\"cost\":1.7,\"group\":\"mud\"}");
  Ask(world, "{\"op\":\"cost\",\"rect\":[50,50,99,99,0],\"cost\":0.3}");
  Save(world, "edited");

  const gr_file isles = TextFile(
      "isles.geojson",
      "{\"type\":\"MultiPolygon\",\"coordinates\":[[[[-20,10],[31.5,-12],[40,55.5],[-20,10]]],"
      "[[[100,-60],[170,-40],[120,20],[100,-60]]]]}");
  OK(gr_open("{\"resolution\":1}", &isles, 1, &world));
  Save(world, "globe");
  OK(gr_open("{\"resolution\":1,\"radius\":300}", &isles, 1, &world));
  Save(world, "globe-radius");
  return 0;
}
