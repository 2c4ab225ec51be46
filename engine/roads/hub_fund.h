#pragma once

#include <cstdint>
#include <memory>
#include <mutex>

#include "absl/status/status.h"
#include "network/hubs.h"

namespace gridreach {

// Decides when a graph has been searched enough to repay hubs. Thread-safe.
//
// What they would cost is not known beforehand. So each time that the searches' work has trebled,
// it tries to make them for a third of that. Attempts that fail then add less than half to the
// work.
class HubFund {
 public:
  // Null until they are made.
  std::shared_ptr<const network::Hubs> hubs() const;

  // Notes that searches have settled this many more nodes.
  void Add(int64_t settled);

  // Makes the hubs, if that is worth trying when searches are about to settle `expected` nodes.
  absl::Status Consider(const network::Graph& graph, double expected);

 private:
  mutable std::mutex mutex_;
  std::shared_ptr<const network::Hubs> hubs_;
  double settled_ = 0;
  double at_last_try_ = 0;
};

}  // namespace gridreach
