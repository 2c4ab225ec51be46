#pragma once

#include <atomic>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "gridreach/session.h"
#include "gridreach/tile_set.h"
#include "http.h"
#include "progress.h"

namespace gridreach::viewer {

// What the page can ask for. docs/viewer.md lists the targets. Thread-safe.
class Site {
 public:
  Site(Session session, std::string map_name)
      : map_name_(std::move(map_name)),
        session_(std::move(session)),
        version_(session_.version()) {}

  HttpResponse Respond(const HttpRequest& request);

 private:
  absl::StatusOr<HttpResponse> Get(const std::string& target);
  HttpResponse Answer(const std::string& json);
  absl::StatusOr<HttpResponse> DrawTile(const std::string& place, const std::string& layers);
  absl::StatusOr<HttpResponse> Download(bool as_list);

  absl::StatusOr<Index> Snapshot();
  absl::StatusOr<TileSet> TilesWith(const std::string& layers);

  const std::string map_name_;
  Progress progress_;

  std::mutex session_mutex_;
  Session session_;
  // The session's, kept here so that a long search does not hold up the tiles.
  std::atomic<int64_t> version_;

  std::mutex tiles_mutex_;  // Taken before session_mutex_.
  int64_t tiles_version_ = -1;
  std::vector<std::pair<std::string, TileSet>> recent_tiles_;  // By their layers; the newest last.
};

}  // namespace gridreach::viewer
