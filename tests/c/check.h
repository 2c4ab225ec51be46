// Checks for the tests that are written in C.

#pragma once

#include <gridreach/c.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) Check(condition, #condition, __LINE__)
#define OK(call) CHECK((call) == GR_OK)
// The call must fail in this way, with this text in its message.
#define FAILS(call, result, text) CHECK((call) == (result) && strstr(gr_last_error(), text) != NULL)

static inline void Check(int holds, const char* what, int line) {
  if (holds) return;
  fprintf(stderr, "line %d: %s\nThe last error was: %s\n", line, what, gr_last_error());
  exit(1);
}

static inline gr_file TextFile(const char* name, const char* text) {
  const gr_file file = {name, text, strlen(text), GR_BYTES, 0};
  return file;
}

static inline gr_answer Ask(gr_world* world, const char* json) {
  gr_answer answer;
  Check(gr_request(world, json, NULL, 0, &answer) == GR_OK, json, __LINE__);
  return answer;
}
