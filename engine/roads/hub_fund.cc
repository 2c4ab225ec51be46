#include "roads/hub_fund.h"

#include <algorithm>
#include <new>

#include "base/progress.h"
#include "base/status.h"

namespace gridreach {

std::shared_ptr<const network::Hubs> HubFund::hubs() const {
  const std::lock_guard lock(mutex_);
  return hubs_;
}

void HubFund::Add(int64_t settled) {
  const std::lock_guard lock(mutex_);
  settled_ += static_cast<double>(settled);
}

absl::Status HubFund::Consider(const network::Graph& graph, double expected) {
  constexpr double kGrowth = 3;
  constexpr double kMostWork = 1e18;
  constexpr int64_t kMostBytes = int64_t{1} << 29;
  std::unique_lock lock(mutex_);
  const double nodes = settled_ + expected;
  if (hubs_ != nullptr || nodes <= kGrowth * at_last_try_) return absl::OkStatus();
  at_last_try_ = nodes;
  lock.unlock();  // Other batches go on searching meanwhile.

  const double work = nodes / kGrowth * static_cast<double>(network::Hubs::WorkPerNode(graph));
  const Stage stage("hubs");
  try {
    GR_ASSIGN(
        const std::optional<network::Hubs> made,
        network::Hubs::Build(graph, {kMostBytes, static_cast<int64_t>(std::min(work, kMostWork))}));
    if (!made) return absl::OkStatus();
    stage.End(made->out.ranks.size(), "entries");
    lock.lock();
    hubs_ = std::make_shared<const network::Hubs>(*made);
    return absl::OkStatus();
  } catch (const std::bad_alloc&) {
    return absl::OkStatus();  // The searches need far less.
  }
}

}  // namespace gridreach
