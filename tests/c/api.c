// The C API as a C program uses it, through the shared library.

#include <math.h>

#include "check.h"

// clang-format off
static const char kGate[] = "....#....\n"
                            "....#....\n"
                            "....#....\n"
                            "....####.\n"
                            "....#....\n";
// clang-format on
static const double kWest[] = {0, 2};
static const double kEast[] = {8, 2};

static gr_world* Gate(const char* options) {
  const gr_file file = TextFile("gate.txt", kGate);
  gr_world* world;
  OK(gr_open(options, &file, 1, &world));
  return world;
}

static double Length(gr_world* world, const double* from, const double* to, const char* options) {
  const gr_path* path;
  OK(gr_find_path(world, from, 1, to, 1, options, &path));
  return path->length;
}

// The same options are not read twice, but what they mean can change.
static void RepeatedOptionsFollowTheMap(void) {
  const double from[] = {0, 0}, to[] = {3, 4}, wall[] = {0, 2, 8, 2};
  const char* const any = "{\"diagonal\":\"any\"}";
  gr_world* world;
  OK(gr_open("{\"size\":\"9x9\",\"diagonal\":\"any\"}", NULL, 0, &world));
  CHECK(Length(world, from, to, any) == 5);
  Ask(world, "{\"op\":\"movement\",\"diagonal\":\"never\"}");
  CHECK(Length(world, from, to, NULL) == 7 && Length(world, from, to, any) == 5);
  OK(gr_block(world, wall, 1, 4, NULL));
  CHECK(isinf(Length(world, from, to, any)));
  gr_close(world);
}

static void APathCrossesAGiantMap(void) {
  gr_world* world;
  OK(gr_open("{\"bounds\":\"open\"}", NULL, 0, &world));
  const double most = 1073741823;
  OK(gr_block(world, (double[]){-most, 0, most - 1, 0}, 1, 4, NULL));
  const gr_path* path;
  OK(gr_find_path(world, (double[]){-most, -1}, 1, (double[]){-most, 1}, 1, NULL, &path));
  const double waypoints[] = {-most, -1, most, -1, most, 1, -most, 1};
  CHECK(path->status == GR_REACHABLE && path->length == 4 * most + 2);
  CHECK(path->straight == 4294967294 && path->diagonal == 0 && path->turns == -1);
  CHECK(path->waypoint_count == 4 && memcmp(path->waypoints, waypoints, sizeof waypoints) == 0);
  FAILS(gr_find_path(world, waypoints, 1, waypoints + 6, 1, "{\"cells\":true}", &path),
        GR_OVER_LIMIT, "cells");
  gr_grid grid;
  FAILS(gr_labels(world, NULL, NULL, &grid), GR_OVER_LIMIT, "window");
  gr_close(world);
}

static void BatchesPairTheirEnds(void) {
  gr_world* world = Gate(NULL);
  const double starts[] = {0, 0, 5, 0, 4, 0, -1, 0};
  const double goals[] = {3, 4, 5, 4, 0, 0, 0, 0};
  uint8_t statuses[4];
  OK(gr_reach(world, starts, 4, goals, 4, NULL, statuses));
  CHECK(statuses[1] == GR_REACHABLE && statuses[2] == GR_START_BLOCKED);
  CHECK(strcmp(gr_status_name(statuses[3]), "start-outside") == 0 && gr_status_name(7) == NULL);
  OK(gr_reach(world, starts, 2, goals, 2, "{\"straight\":true}", statuses));
  CHECK(statuses[0] == GR_REACHABLE && statuses[1] == GR_UNREACHABLE);

  double lengths[4];
  OK(gr_lengths(world, starts, 2, goals, 1, NULL, lengths));
  CHECK(lengths[0] == 7 && isinf(lengths[1]));
  OK(gr_matrix(world, starts, 2, goals, 2, NULL, lengths));
  CHECK(lengths[0] == 7 && isinf(lengths[1]) && isinf(lengths[2]) && lengths[3] == 10);

  const gr_path* paths;
  OK(gr_find_paths(world, starts, 4, goals, 4, "{\"snap\":1,\"cells\":true}", &paths));
  CHECK(paths[1].cell_count == 11 && paths[1].cells[2] == 6 && paths[1].snapped == 0);
  CHECK(paths[2].snapped == GR_SNAPPED_START && paths[2].waypoints[0] == 3);
  OK(gr_find_path(world, starts, 2, goals + 2, 1, NULL, &paths));
  CHECK(paths->start == 1 && paths->length == 10);
  OK(gr_find_paths(world, NULL, 0, NULL, 0, NULL, &paths));
  gr_close(world);
}

static void GroupsAreEditedApart(void) {
  gr_world* world = Gate(NULL);
  OK(gr_clear(world, (double[]){4, 2}, 1, 2, NULL));
  OK(gr_block(world, (double[]){4, 2}, 1, 2, "{\"group\":\"door\"}"));
  OK(gr_set_tiles(world, (double[]){4, 1}, (uint8_t[]){7, 0}, 1, 2, NULL));
  CHECK(isinf(Length(world, kWest, kEast, NULL)));
  Ask(world, "{\"op\":\"remove\",\"group\":\"door\"}");
  CHECK(Length(world, kWest, kEast, NULL) == 8);

  OK(gr_set_cost(world, (double[]){4, 2}, 1, 2, (double[]){3}, 1, "{\"group\":\"mud\"}"));
  CHECK(Length(world, kWest, kEast, NULL) == 10);
  OK(gr_lay_shape(world, GR_DISC, (double[]){4, 2}, (size_t[]){1}, 1, 0.2, "{\"cost\":5}"));
  CHECK(Length(world, kWest, kEast, NULL) == 12);
  OK(gr_lay_shape(world, GR_LINE, (double[]){1, 0, 2, 4}, (size_t[]){2}, 1, 0, NULL));
  CHECK(isinf(Length(world, kWest, kEast, NULL)));
  gr_close(world);
}

static void LinksJoinFloorsAndAWireLeavesThemOut(void) {
  const uint8_t upper[] = {0, 0, 0, 0, 9, 0};
  const gr_file files[] = {TextFile("ground.txt", "...\n...\n"),
                           {"upper.npy", upper, sizeof upper, GR_MASK, 3}};
  gr_world* world;
  OK(gr_open("{\"floor\":\"upper.npy\",\"turn_cost\":0.25}", files, 2, &world));
  CHECK(gr_dimensions(world) == 3);
  Ask(world, "{\"op\":\"link\",\"from\":[2,0,0],\"to\":[2,0,1],\"cost\":3,\"name\":\"stairs\"}");
  const double from[] = {0, 0, 0}, to[] = {0, 1, 1};
  const gr_path* path;
  OK(gr_find_path(world, from, 1, to, 1, NULL, &path));
  CHECK(path->length == 8.25 && path->distance == 5 && path->turns == 1 && path->link_count == 1);
  CHECK(path->links[0].waypoint == 1 && strcmp(path->links[0].name, "stairs") == 0);
  gr_world* copy;
  OK(gr_copy(world, &copy));
  OK(gr_block_path(world, path, 0, NULL));
  CHECK(Length(copy, from, to, NULL) == 8.25);
  const gr_link_info* links;
  size_t count;
  OK(gr_list_links(copy, NULL, &links, &count));
  CHECK(count == 1 && links->to[2] == 1 && links->cost == 3 && !strcmp(links->name, "stairs"));
  gr_close(copy);
  gr_grid labels;
  OK(gr_labels(world, "0", NULL, &labels));
  const int32_t ground[] = {-1, -1, -1, 0, 0, 0};
  CHECK(labels.width == 3 && labels.height == 2 && !memcmp(labels.values, ground, sizeof ground));
  FAILS(gr_block(world, (double[]){0, 0, 2}, 1, 3, NULL), GR_INVALID, "floor");
  gr_close(world);
}

static void AFieldOutlivesItsWorld(void) {
  gr_world* world = Gate(NULL);
  gr_field* field;
  OK(gr_field_new(world, (double[]){0, 0, 8, 0, 4, 0}, 3, 2, 1, "{\"limit\":5}", &field));
  int32_t ids[2];
  OK(gr_region_ids(world, (double[]){8, 0, 4, 0}, 2, NULL, ids));
  CHECK(ids[0] == 1 && ids[1] == -1);
  gr_close(world);

  const double points[] = {1, 1, 8, 4, 5, 4};
  double lengths[3];
  int32_t sources[3];
  uint8_t statuses[3];
  OK(gr_field_read(field, points, 3, lengths, sources, statuses));
  CHECK(lengths[1] == 4 && sources[1] == 1 && sources[2] == -1 && statuses[2] == GR_TOO_FAR);
  const gr_path* paths;
  OK(gr_field_paths(field, points, 3, 0, &paths));
  CHECK(paths[1].goal == 1 && paths[1].waypoints[1] == 4 && paths[2].waypoint_count == 0);
  gr_grid grid;
  OK(gr_field_array(field, "3,0,5,1", &grid));
  const double* values = grid.values;
  CHECK(grid.width == 3 && values[0] == 3 && isinf(values[1]) && values[5] == 4);
  const int32_t* unusable;
  size_t count;
  OK(gr_field_unusable(field, &unusable, &count));
  CHECK(count == 1 && unusable[0] == 2);
  gr_field_free(field);
}

static void FilesStayInMemory(void) {
  gr_world* world = Gate("{\"diagonal\":\"any\"}");
  gr_answer saved = Ask(world, "{\"op\":\"save\",\"output\":\"never-written.gri\"}");
  const size_t prepared_size = saved.size;
  OK(gr_save(world, &saved));
  CHECK(saved.size < prepared_size);
  CHECK(fopen("never-written.gri", "rb") == NULL);
  const gr_file file = {"saved.gri", saved.bytes, saved.size, GR_BYTES, 0};
  gr_world* copy;
  OK(gr_open(NULL, &file, 1, &copy));
  gr_close(world);
  CHECK(fabs(Length(copy, (double[]){5, 0}, (double[]){5, 4}, NULL) - 5 - sqrt(13)) < 1e-12);

  const char* request = "{\"op\":\"reach\",\"queries\":\"q.csv\"}";
  const gr_file queries = TextFile("q.csv", "0,0,8,0\n");
  gr_answer answer;
  OK(gr_request(copy, request, &queries, 1, &answer));
  CHECK(strstr(answer.json, "\"unreachable\"") != NULL && answer.size == 0);
  FAILS(gr_request(copy, request, NULL, 0, &answer), GR_INVALID, "no such file");
  gr_close(copy);

  const float costs[] = {1, 2.5F, 4};
  const gr_file raster = {"costs.npy", costs, sizeof costs, GR_FLOAT, 3};
  OK(gr_open("{\"costs\":\"values\"}", &raster, 1, &world));
  CHECK(Length(world, (double[]){0, 0}, (double[]){2, 0}, NULL) == 6.5);
  gr_close(world);
}

static void BadArgumentsGetErrors(void) {
  gr_world* world = Gate(NULL);
  gr_world* other = world;
  const gr_path* path;
  gr_answer answer;
  uint8_t status;
  FAILS(gr_open("{\"size\":", NULL, 0, &other), GR_INVALID, "JSON");
  CHECK(other == NULL);
  FAILS(gr_open(NULL, NULL, 1, &other), GR_INVALID, "files is NULL");
  FAILS(gr_open(NULL, NULL, 0, NULL), GR_INVALID, "world is NULL");
  FAILS(gr_open(NULL, &(gr_file){NULL, "", 0, 0, 0}, 1, &other), GR_INVALID, "name is NULL");
  FAILS(gr_open(NULL, &(gr_file){"a.npy", "abc", 3, GR_MASK, 2}, 1, &other), GR_INVALID, "rows");
  FAILS(gr_open(NULL, &(gr_file){"a.npy", "abc", 3, 9, 3}, 1, &other), GR_INVALID, "type");
  FAILS(gr_open(NULL, &(gr_file){"a.gri", "abc", 3, GR_BYTES, 0}, 1, &other), GR_INVALID, "a.gri");
  FAILS(gr_request(world, NULL, NULL, 0, &answer), GR_INVALID, "json is NULL");
  FAILS(gr_request(world, "{\"op\":\"fly\"}", NULL, 0, &answer), GR_INVALID, "fly");
  FAILS(gr_reach(NULL, kWest, 1, kEast, 1, NULL, &status), GR_INVALID, "world is NULL");
  FAILS(gr_reach(world, kWest, 1, kEast, 1, NULL, NULL), GR_INVALID, "statuses is NULL");
  FAILS(gr_reach(world, kWest, SIZE_MAX, kEast, 1, NULL, &status), GR_INVALID, "starts");
  FAILS(gr_reach(world, kWest, 0, (double[]){0, 0, 1, 1}, 2, NULL, &status), GR_INVALID, "as many");
  FAILS(gr_reach(world, kWest, 1, kEast, 1, "{\"why\":true}", &status), GR_INVALID, "\"why\"");
  FAILS(gr_find_path(world, NULL, 0, kEast, 1, NULL, &path), GR_INVALID, "needs a start");
  FAILS(gr_find_path(world, kWest, 1, kEast, 1, "{\"snap\":-1}", &path), GR_INVALID, "\"snap\"");
  const double bad[] = {NAN, INFINITY, 0.5, 1e10};
  for (size_t i = 0; i < 4; ++i) {
    CHECK(gr_find_path(world, (double[]){bad[i], 0}, 1, kEast, 1, NULL, &path) == GR_INVALID);
    CHECK(gr_block(world, (double[]){0, 0, 1, bad[i]}, 1, 4, NULL) == GR_INVALID);
  }
  FAILS(gr_block(world, kWest, 1, 3, NULL), GR_INVALID, "not 3");
  FAILS(gr_block(world, (double[]){1, 2, 99, 99}, 2, 2, NULL), GR_INVALID, "outside");
  FAILS(gr_set_cost(world, kWest, 1, 2, bad, 1, NULL), GR_INVALID, "cost");
  FAILS(gr_set_tiles(world, kWest, &status, -1, 1, NULL), GR_INVALID, "width");
  FAILS(gr_lay_shape(world, 3, kWest, (size_t[]){1}, 1, 1, NULL), GR_INVALID, "a shape");
  CHECK(gr_lay_shape(world, GR_DISC, bad, (size_t[]){1}, 1, 1, NULL) == GR_INVALID);
  const gr_path wire = {
      .waypoints = kWest, .waypoint_count = 1, .links = &(gr_link){0, 7, ""}, .link_count = 1};
  FAILS(gr_block_path(world, &wire, NAN, NULL), GR_INVALID, "spacing");
  FAILS(gr_block_path(world, &wire, 0, NULL), GR_INVALID, "link");
  FAILS(gr_field_read(NULL, kWest, 1, NULL, NULL, NULL), GR_INVALID, "field is NULL");
  CHECK(strstr(Ask(world, "{\"op\":\"info\"}").json, "\"version\":0") != NULL);
  gr_close(world);
  gr_close(NULL);
  gr_field_free(NULL);
}

static int32_t Cancel(void* calls, const char* stage, double done, double total) {
  CHECK(*stage != '\0' && done >= 0 && total >= 0);
  ++*(int*)calls;
  return 0;
}

static void AWatcherCancels(void) {
  gr_world* world = Gate(NULL);
  const char* request = "{\"op\":\"gen\",\"kind\":\"caves\",\"size\":\"600x600\",\"output\":\"a\"}";
  int calls = 0;
  gr_answer answer;
  gr_watch(Cancel, &calls);
  CHECK(gr_request(world, request, NULL, 0, &answer) == GR_CANCELLED && calls > 0);
  gr_watch(NULL, NULL);
  CHECK(Ask(world, request).size > 1000);
  gr_close(world);
}

int main(void) {
  CHECK(strchr(gr_version(), '.') != NULL);
  APathCrossesAGiantMap();
  BatchesPairTheirEnds();
  GroupsAreEditedApart();
  LinksJoinFloorsAndAWireLeavesThemOut();
  AFieldOutlivesItsWorld();
  FilesStayInMemory();
  BadArgumentsGetErrors();
  AWatcherCancels();
  RepeatedOptionsFollowTheMap();
  puts("The C API passed");
  return 0;
}
