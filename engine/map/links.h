// A set of links that never changes, but quickly gives another with a few more or a few less.

#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/cache.h"
#include "gridreach/legend.h"

namespace gridreach {

// The links are in batches, each over twice as big as the next, which sets share. Adding merges the
// small ones, as a carry does in counting.
class Links {
 public:
  struct Batch {
    explicit Batch(std::vector<Link> numbered);

    std::vector<Link> links;         // In order of their numbers.
    std::vector<uint32_t> by_group;  // Their places, in order of their groups.
    Cache cache;
  };

  // A batch, less what this set has removed from it.
  struct Part {
    std::shared_ptr<const Batch> batch;
    std::shared_ptr<const std::vector<bool>> removed;  // Null for nothing.
    size_t count = 0;

    bool Has(size_t place) const { return removed == nullptr || !(*removed)[place]; }
    void AppendTo(std::vector<Link>& list) const;
  };

  // Links that have their numbers already, as in a saved map. Null for none.
  static absl::StatusOr<std::shared_ptr<const Links>> OfNumbered(std::vector<Link> links);

  std::span<const Part> parts() const { return parts_; }
  int64_t size() const { return size_; }

  template <typename Visit>
  void ForEach(const Visit& visit) const {
    for (const Part& part : parts_) {
      for (size_t i = 0; i < part.batch->links.size(); ++i) {
        if (part.Has(i)) visit(part.batch->links[i]);
      }
    }
  }

  absl::Status CheckInside(const Rect& bounds) const;

  // The same links, as an index has accepted them. An obstacle on the end of such a link only shuts
  // it, where on a new one it is a mistake.
  std::shared_ptr<const Links> Accepted() const;
  int64_t next_number() const { return next_number_; }
  bool has_new() const { return next_number_ > first_new_; }
  bool IsNew(const Link& link) const { return link.number >= first_new_; }

 private:
  friend struct Legend;

  // The links must be numbered, from next_number_ up.
  void Append(std::vector<Link> links);

  std::vector<Part> parts_;  // In order of their links' numbers.
  int64_t size_ = 0;
  int64_t next_number_ = 0;
  int64_t first_new_ = 0;
};

// Such as "link 3" or "link 3 (north stairs)", for a message.
std::string Describe(const Link& link);

// Fails if an end of the link is on an obstacle. One where only this mover does not fit is no
// mistake.
using ObstacleTest = absl::FunctionRef<absl::StatusOr<bool>(Point cell)>;
absl::Status CheckEndsAreFree(const Link& link, ObstacleTest is_obstacle);

}  // namespace gridreach
