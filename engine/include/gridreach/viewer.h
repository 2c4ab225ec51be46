// All that the viewer's page asks of the engine, whether over HTTP or in a Web Worker.
//
//   gridreach::Viewer viewer(*session);
//   viewer.Ask(R"({"op":"locate","at":[3.2,4.9]})").json;  // {"text":"3,4",...,"version":0}
//
// docs/viewer.md lists the requests. They serve the page of the same release, and may change with
// it; a program should use Session::Answer.

#pragma once

#include <memory>
#include <string>

#include "absl/strings/string_view.h"
#include "gridreach/session.h"

namespace gridreach {

// Any number of threads may ask at once. Searches and changes take turns; the state, and the tiles
// of a map that has been drawn once, do not wait for them. A Watcher can cancel a request, even
// while it waits, and it has then changed nothing.
class Viewer {
 public:
  struct Answer {
    // One line: an object with the "version" of the map that it is for, or with an "error".
    std::string json;
    std::string bytes;  // A tile's pixels, or a file.
  };

  // The session must outlive it, and take no other calls during an Ask.
  explicit Viewer(Session& session);
  ~Viewer();

  Answer Ask(absl::string_view json);

 private:
  class Desk;

  std::unique_ptr<Desk> desk_;
};

}  // namespace gridreach
