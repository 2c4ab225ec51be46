#include "paths/angles/guides.h"

#include <algorithm>
#include <atomic>

#include "base/parallel.h"
#include "base/progress.h"
#include "base/status.h"
#include "paths/angles/looker.h"

namespace gridreach {
namespace {

constexpr double kArcsPerWork = 6;     // That a search passes over in one unit of work.
constexpr int64_t kBytesPerLink = 56;  // Two arcs, and their list while they are sorted.

struct LinkSeer {
  void Tangent(CornerId other) const {
    links.push_back({corner, other, map.geometry().Length(map.At(corner), map.At(other))});
  }
  static bool Reaches(const Beam& /*beam*/, bool /*down*/) { return true; }

  const Corners& map;
  CornerId corner;
  std::vector<network::Arc>& links;
};

}  // namespace

Guides GuideMaker::Get() const {
  const std::lock_guard lock(mutex_);
  return guides_;
}

double GuideMaker::LookingWork() {
  const std::lock_guard lock(mutex_);
  return Sample();
}

double GuideMaker::Sample() {
  constexpr size_t kSamples = 64;
  if (looking_work_) return *looking_work_;
  const size_t count = std::min(kSamples, map_.size());
  Looker looker;
  std::vector<network::Arc> links;
  for (uint64_t i = 0; i < count; ++i) {
    LinkSeer seer = {map_, static_cast<CornerId>((2 * i + 1) * map_.size() / (2 * count)), links};
    looker.LookDown(map_, seer.corner, seer);
  }
  const auto samples = static_cast<double>(std::max<size_t>(count, 1));
  links_per_corner_ = static_cast<double>(links.size()) / samples;
  looking_work_ = static_cast<double>(map_.size()) *
                  (1 + static_cast<double>(looker.work()) / samples + links_per_corner_);
  return *looking_work_;
}

// Guides only save time, so a map that is too big for one does without.
absl::StatusOr<bool> GuideMaker::Expect(double work, int64_t max_bytes, int threads) {
  const std::lock_guard lock(mutex_);
  if (guides_.hubs || map_.size() == 0) return false;
  credit_ = std::max(credit_ + work, 0.0);
  if (!guides_.graph) return TryGraph(max_bytes, threads);
  return guides_.landmarks || has_tried_landmarks_ ? TryHubs(max_bytes) : TryLandmarks(threads);
}

absl::StatusOr<bool> GuideMaker::TryGraph(int64_t max_bytes, int threads) {
  constexpr size_t kGrain = 256;
  const int64_t most_links = max_bytes / kBytesPerLink;
  if (credit_ < 2 * Sample() ||
      links_per_corner_ * static_cast<double>(map_.size()) > static_cast<double>(most_links)) {
    return false;
  }
  const Stage stage("corner graph");
  std::vector<std::vector<network::Arc>> parts(map_.size() / kGrain + 1);
  std::atomic<int64_t> count = 0;
  const absl::Status status =
      ParallelFor("corner graph", map_.size(), kGrain, threads, [&](Slice slice) {
        Looker looker;
        LinkSeer seer = {map_, static_cast<CornerId>(slice.begin), parts[slice.begin / kGrain]};
        for (; seer.corner < slice.end; ++seer.corner) looker.LookDown(map_, seer.corner, seer);
        count += std::ssize(seer.links);
        return count <= most_links ? absl::OkStatus() : OverLimit("too many links");
      });
  if (absl::IsResourceExhausted(status)) {
    links_per_corner_ = INFINITY;
    return false;
  }
  GR_TRY(status);
  std::vector<network::Arc> links;
  links.reserve(count);
  for (std::vector<network::Arc>& part : parts) {
    links.insert(links.end(), part.begin(), part.end());
    part = std::vector<network::Arc>();
  }
  guides_.graph.emplace(map_.size(), std::move(links), network::Direction::kTwoWay);
  stage.End(count.load(), "links");
  return true;
}

absl::StatusOr<bool> GuideMaker::TryLandmarks(int threads) {
  const double flood = static_cast<double>(map_.size()) *
                       static_cast<double>(network::Hubs::WorkPerNode(*guides_.graph));
  if (credit_ * kArcsPerWork < 2 * network::Landmarks::kCount * flood) return false;
  const Stage stage("landmarks");
  const auto straight = [&](CornerId a, CornerId b) {
    return map_.geometry().Length(map_.At(a), map_.At(b));
  };
  GR_ASSIGN(guides_.landmarks, network::Landmarks::Build(*guides_.graph, straight, threads));
  has_tried_landmarks_ = true;
  stage.End(guides_.landmarks ? network::Landmarks::kCount : 0, "landmarks");
  return true;
}

// A try that fails is dear, so there is none until hubs are likely to be repaid. Where they are
// unlikely to fit, there is none until a failure would hardly be noticed.
absl::StatusOr<bool> GuideMaker::TryHubs(int64_t max_bytes) {
  constexpr int64_t kMostBytesPerCorner = 4096;  // With longer labels, a search is about as quick.
  const int64_t room = std::min(max_bytes / 4, kMostBytesPerCorner * std::ssize(map_));
  const double margin =
      network::Hubs::LikelyBytes(*guides_.graph) > static_cast<double>(room) ? 32 : 2;
  const double budget = std::min(credit_ * kArcsPerWork, 0x1p62);
  if (credit_ < next_hubs_ || budget < margin * network::Hubs::LikelyWork(*guides_.graph))
    return false;
  const Stage stage("hubs");
  GR_ASSIGN(guides_.hubs,
            network::Hubs::Build(
                *guides_.graph,
                {.max_bytes = room, .max_work = static_cast<int64_t>(budget), .tolerance = 1e-14}));
  next_hubs_ = 4 * credit_;
  if (!guides_.hubs) return false;
  guides_ = {.hubs = guides_.hubs};
  stage.End(guides_.hubs->out.ranks.size(), "entries");
  return true;
}

// A link is its two corners. Its length follows from those.
void GuideMaker::Save(BlockWriter& blocks) {
  const std::lock_guard lock(mutex_);
  blocks.AddValue<uint32_t>(guides_.hubs ? 1 : 0);
  if (guides_.hubs) return guides_.hubs->Save(blocks);
  for (CornerId corner = 0;
       guides_.graph && saved_links_.size() < guides_.graph->arc_count() && corner < map_.size();
       ++corner) {
    guides_.graph->ForEachArc(corner, [&](CornerId other, double /*length*/) {
      if (corner < other) saved_links_.insert(saved_links_.end(), {corner, other});
    });
  }
  blocks.Add<uint32_t>(saved_links_);
  blocks.AddValue<uint32_t>(guides_.landmarks ? 1 : 0);
  saved_landmarks_ = guides_.landmarks;
  if (saved_landmarks_) saved_landmarks_->Save(blocks);
}

bool GuideMaker::Load(BlockReader& blocks) {
  const std::lock_guard lock(mutex_);
  if (blocks.NextValue<uint32_t>() == 1) {
    guides_.hubs = network::Hubs::Load(blocks, map_.size());
    return guides_.hubs.has_value();
  }
  const Array<uint32_t> ends = blocks.Next<uint32_t>();
  if (!blocks.ok() || std::ranges::any_of(ends, [&](CornerId c) { return c >= map_.size(); })) {
    return false;
  }
  if (ends.empty()) return true;
  if (blocks.NextValue<uint32_t>() == 1) {
    guides_.landmarks = network::Landmarks::Load(blocks, map_.size());
    if (!guides_.landmarks) return false;
  }
  std::vector<network::Arc> links;
  links.reserve(ends.size() / 2);
  for (size_t i = 0; i + 1 < ends.size(); i += 2)
    LinkSeer{map_, ends[i], links}.Tangent(ends[i + 1]);
  guides_.graph.emplace(map_.size(), std::move(links), network::Direction::kTwoWay);
  return true;
}

}  // namespace gridreach
