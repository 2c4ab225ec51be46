// The C API, in libgridreach. docs/c.md has an example and the options of each call.
//
// Errors. A call that can fail returns a gr_result, and gr_last_error says why. After a failure the
// world is as it was, and the call's outputs mean nothing.
//
// Memory. The caller frees only handles, by gr_close and gr_field_free. Inputs are not kept. What a
// call points an output at belongs to the handle, and lasts until the next call on that handle
// which gives an output of the same type.
//
// Threads. A handle takes one call at a time. Different handles are independent.
//
// Places are doubles, in the map's own units. A point is gr_dimensions numbers: x, y, and on a map
// with floors the floor. A rectangle is x1, y1, x2, y2 with both corners included, and any floor.
// `options` is a JSON object with keys of the request of that name, such as {"snap":2}, or NULL.

#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using): this is C.

typedef struct gr_world gr_world;
typedef struct gr_field gr_field;

typedef int32_t gr_result;
enum {
  GR_OK = 0,
  GR_INVALID = 1,     // An argument, an option or a file is wrong.
  GR_OVER_LIMIT = 2,  // It would pass a limit, or memory ran out.
  GR_CANCELLED = 3,   // By the function given to gr_watch.
  GR_INTERNAL = 4,    // A fault in the library.
};

// A query's status is the first of these that applies.
enum {
  GR_START_OUTSIDE = 0,
  GR_GOAL_OUTSIDE = 1,
  GR_START_BLOCKED = 2,
  GR_GOAL_BLOCKED = 3,
  GR_UNREACHABLE = 4,
  GR_REACHABLE = 5,
  GR_TOO_FAR = 6,  // Only from a field.
};

// Such as "0.3.0".
const char* gr_version(void);
// Such as "start-outside". NULL if there is no such status.
const char* gr_status_name(int32_t status);
// The message of this thread's last failure, in UTF-8. Never NULL.
const char* gr_last_error(void);

// Called many times a second during long work; `total` is 0 if it is not known. Returning 0 cancels
// the call. It must not use the handle that is at work.
typedef int32_t (*gr_progress)(void* context, const char* stage, double done, double total);
// Watches this thread's calls from now on. NULL stops that.
void gr_watch(gr_progress progress, void* context);

// Worlds.

// What a gr_file holds: a file's bytes, or a value for each cell, row by row.
enum {
  GR_BYTES = 0,
  GR_MASK = 1,  // Bytes, of which all but 0 are obstacles.
  GR_UINT8 = 2,
  GR_FLOAT = 3,
  GR_DOUBLE = 4,
};

// The library opens no file itself. Options name these instead.
typedef struct gr_file {
  const char* name;  // Its extension gives its format. For cells, it must be .npy.
  const void* data;
  size_t size;  // In bytes.
  int32_t type;
  int32_t width;  // The cells in a row, unless the type is GR_BYTES.
} gr_file;

// Opens the first of `files`, with the options of `gridreach live`. Without files the map is empty,
// and needs a "size" or "bounds".
gr_result gr_open(const char* options, const gr_file* files, size_t file_count, gr_world** world);
// Another world, with the map as it is now and no marks. The two are then independent.
gr_result gr_copy(gr_world* world, gr_world** copy);
// Takes NULL too.
void gr_close(gr_world* world);
// The numbers in a point: 2, or 3 with floors. 0 for NULL.
int32_t gr_dimensions(const gr_world* world);

typedef struct gr_answer {
  const char* json;
  const uint8_t* bytes;  // The file that the request wrote, if it has an "output".
  size_t size;
} gr_answer;

// Answers any request that `gridreach live` takes. It may name `files`.
gr_result gr_request(gr_world* world, const char* json, const gr_file* files, size_t file_count,
                     gr_answer* answer);

// Gives a .gri as the answer's bytes. Unlike the request "save", it prepares nothing for paths, so
// it is quick and small.
gr_result gr_save(gr_world* world, gr_answer* answer);

// Edits. Each takes the options "group" and "units". `places` has `count` rows of `row_size`
// numbers, and a row is a point or a rectangle.

gr_result gr_block(gr_world* world, const double* places, size_t count, size_t row_size,
                   const char* options);
gr_result gr_clear(gr_world* world, const double* places, size_t count, size_t row_size,
                   const char* options);
// Lays zones of terrain. There is one cost, or one for each place.
gr_result gr_set_cost(gr_world* world, const double* places, size_t count, size_t row_size,
                      const double* costs, size_t cost_count, const char* options);
// Blocks and clears a chunk, whose first cell is at the point `origin`. `mask` is as for GR_MASK.
gr_result gr_set_tiles(gr_world* world, const double* origin, const uint8_t* mask, int32_t width,
                       int32_t height, const char* options);

enum {
  GR_POLYGON = 0,  // Its parts are the outline, and then the holes.
  GR_LINE = 1,     // `size` is its width.
  GR_DISC = 2,     // One point, and `size` is its radius.
  // Add this to take only the cells whose centres it holds, and not all that it touches.
  GR_COVER_CENTRE = 16,
};

// Blocks a shape, or with the option "cost" lays a zone on it. `points` has the points of each part
// in turn, and `part_sizes` says how many.
gr_result gr_lay_shape(gr_world* world, int32_t shape, const double* points,
                       const size_t* part_sizes, size_t part_count, double size,
                       const char* options);

// A link, as the request "link" adds it.
typedef struct gr_link_info {
  double from[3];
  double to[3];
  double cost;
  int32_t link;  // Its number, which removing others does not change.
  int32_t one_way;
  const char* name;  // Each is empty if it has none.
  const char* group;
} gr_link_info;

gr_result gr_list_links(gr_world* world, const char* options, const gr_link_info** links,
                        size_t* count);

// Paths.

typedef struct gr_link {
  int32_t link;      // Its number.
  int32_t waypoint;  // Where it is entered. The next waypoint is its other end.
  const char* name;  // Empty if it has none.
} gr_link;

enum { GR_SNAPPED_START = 1, GR_SNAPPED_GOAL = 2 };

// It has waypoints if the status is GR_REACHABLE, or if "nearest" found a way to another cell.
typedef struct gr_path {
  double length;    // With the costs of terrain, links and turns. Infinite without waypoints.
  double distance;  // Without those costs.
  // The numbers of steps and of quarter turns, or -1 where they are not counted.
  int64_t straight;
  int64_t diagonal;
  int64_t turns;
  int32_t status;
  // Of several starts and goals, or of a field's sources, the ones that were chosen.
  int32_t start;
  int32_t goal;
  int32_t snapped;  // Which ends moved, to the first and the last waypoint.
  const double* waypoints;
  size_t waypoint_count;
  const double* cells;  // With the option "cells".
  size_t cell_count;
  const gr_link* links;
  size_t link_count;
} gr_path;

// One shortest path, between the closest pair of a start and a goal.
gr_result gr_find_path(gr_world* world, const double* starts, size_t start_count,
                       const double* goals, size_t goal_count, const char* options,
                       const gr_path** path);

// Lays a wire: blocks a path's cells, and all within `spacing` in x and y. With the option
// "cost" it lays a zone on them instead. It reads only the waypoints and the links, and leaves out
// the legs that are links.
gr_result gr_block_path(gr_world* world, const gr_path* path, double spacing, const char* options);

// Batches pair each start with the goal beside it. If there is only one of either, it serves all.
// The caller's array has a place for each pair.

// With the option "straight", these are lines of sight.
gr_result gr_reach(gr_world* world, const double* starts, size_t start_count, const double* goals,
                   size_t goal_count, const char* options, uint8_t* statuses);
// Infinite where there is no path.
gr_result gr_lengths(gr_world* world, const double* starts, size_t start_count, const double* goals,
                     size_t goal_count, const char* options, double* lengths);
// The same from every start to every goal, with a row for each start.
gr_result gr_matrix(gr_world* world, const double* starts, size_t start_count, const double* goals,
                    size_t goal_count, const char* options, double* lengths);
gr_result gr_find_paths(gr_world* world, const double* starts, size_t start_count,
                        const double* goals, size_t goal_count, const char* options,
                        const gr_path** paths);

// Regions, as numbered by the request "regions". A cell that is in none has -1.

// A value for each cell of a window, row by row. The window is text, such as "0,0,99,99" or a
// floor's number, or NULL for the whole map.
typedef struct gr_grid {
  const void* values;
  int32_t width;
  int32_t height;
} gr_grid;

gr_result gr_region_ids(gr_world* world, const double* points, size_t count, const char* options,
                        int32_t* ids);
// The values are int32_t.
gr_result gr_labels(gr_world* world, const char* window, const char* options, gr_grid* labels);

// Fields.

// One search for the lengths from the nearest of `sources`, or if `inward` to it. The sources are
// as an edit's places. Later edits do not change the field, and it may outlive the world.
gr_result gr_field_new(gr_world* world, const double* sources, size_t count, size_t row_size,
                       int32_t inward, const char* options, gr_field** field);
// Takes NULL too.
void gr_field_free(gr_field* field);
// The numbers of the sources that are blocked or outside. They last as long as the field.
gr_result gr_field_unusable(gr_field* field, const int32_t** sources, size_t* count);
// Fills those of the three arrays that are not NULL. A point with no length has the source -1.
gr_result gr_field_read(gr_field* field, const double* points, size_t count, double* lengths,
                        int32_t* sources, uint8_t* statuses);
gr_result gr_field_paths(gr_field* field, const double* points, size_t count, int32_t with_cells,
                         const gr_path** paths);
// The values are doubles, and infinite where there is no length.
gr_result gr_field_array(gr_field* field, const char* window, gr_grid* lengths);

// NOLINTEND(modernize-use-using)

#ifdef __cplusplus
}
#endif
