#pragma once

#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "gridreach/live.h"
#include "gridreach/request.h"
#include "gridreach/units.h"

namespace gridreach {

// The movement that a request asks for. A scenario's lengths assume clear diagonals.
ModelChoice MovementOf(const Request& request);

// An open map, and what is known of its files. A call that fails changes nothing.
class Workspace {
 public:
  static absl::StatusOr<std::unique_ptr<Workspace>> Open(const Request& request,
                                                         Files& files = SystemFiles());
  Workspace(Request opening, ReadReport report, const Units& units, const Index& index,
            Files& files = SystemFiles())
      : opening_(std::move(opening)),
        report_(std::move(report)),
        units_(units),
        files_(files),
        live_(index) {}

  // The request that opened it.
  const Request& opening() const { return opening_; }
  // One with the defaults that the opening gave.
  Request NewRequest(Op op) const;
  const ReadReport& report() const { return report_; }
  const Units& units() const { return units_; }
  // Where every file that a request names is read and written.
  Files& files() const { return files_; }
  LiveIndex& live() { return live_; }
  const Rect& bounds() const { return live_.bounds(); }
  const Legend& legend() const { return live_.legend(); }
  const Model& model() const { return live_.model(); }

  // The map to ask. A question may bring another model than the map's own, which costs a build.
  absl::StatusOr<LiveIndex*> For(const Model& model);
  absl::StatusOr<Index> IndexFor(const Model& model);

  // Only the live command's own user may have files read and written.
  absl::Status CheckMayNameFiles() const;
  absl::Status Save(const std::string& path);

 private:
  const Request opening_;
  const ReadReport report_;
  const Units units_;
  Files& files_;
  LiveIndex live_;
  std::optional<LiveIndex> other_model_;
  int64_t other_version_ = 0;  // Of live_, when that was made.
};

}  // namespace gridreach
