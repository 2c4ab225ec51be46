// What the module has besides the C API.

#include "../c/world.h"

// src/arguments.ts and src/results.ts know these layouts.
static_assert(sizeof(gr_path) == 80 && offsetof(gr_path, status) == 40);
static_assert(sizeof(gr_link) == 12 && sizeof(gr_file) == 20 && sizeof(gr_link_info) == 72);

namespace gridreach::c {
extern "C" {

// JavaScript cannot make a pointer to one of its functions, so this is imported.
[[clang::import_module("env"), clang::import_name("progress")]] int32_t Progress(void* context,
                                                                                 const char* stage,
                                                                                 double done,
                                                                                 double total);

[[clang::export_name("watch")]] void WatchCalls(int32_t is_on) {
  gr_watch(is_on != 0 ? Progress : nullptr, nullptr);
}

// The viewer's requests may change with any release, so they are no part of the C API.
[[clang::export_name("view")]] gr_result View(gr_world* world, const char* json,
                                              gr_answer* answer) {
  return Guard([&] {
    if (!world->viewer) world->viewer.emplace(*world->session);
    world->given.reset();  // The request may change the movement.
    Viewer::Answer given = world->viewer->Ask(json);
    world->files.written = std::move(given.bytes);
    *answer = world->Keep(std::move(given.json));
  });
}

}  // extern "C"
}  // namespace gridreach::c
