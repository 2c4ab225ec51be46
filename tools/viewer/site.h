#pragma once

#include <utility>

#include "gridreach/session.h"
#include "gridreach/viewer.h"
#include "http.h"
#include "jobs.h"

namespace gridreach::viewer {

// The page's files, and its way to the engine. docs/viewer.md lists the targets. Thread-safe.
class Site {
 public:
  explicit Site(Session session) : session_(std::move(session)) {}

  HttpResponse Respond(const HttpRequest& request);

 private:
  HttpResponse Await(int64_t job, bool stop);

  Session session_;
  Viewer viewer_{session_};
  Jobs jobs_{viewer_};
};

}  // namespace gridreach::viewer
