#include "paths/links/linked_searcher.h"

#include <utility>

#include "base/progress.h"
#include "paths/links/lazy_route.h"
#include "paths/links/link_flood.h"
#include "paths/links/link_table.h"
#include "paths/links/linked_view.h"
#include "paths/work.h"
#include "reach/index_data.h"

namespace gridreach {

class LinkedSearcher::RouteSearch : public Search {
 public:
  explicit RouteSearch(const LinkedSearcher& owner)
      : owner_(owner),
        map_(owner.map()),
        least_(map_),
        walks_(*owner.walking_, owner.options_.turns) {}

  absl::StatusOr<Way> Find(Point from, Point to, bool with_waypoints) override {
    if (std::exchange(reviews_seen_, owner_.reviews_) != owner_.reviews_) walks_.Forget();
    const Query ends = {from, to};
    if (owner_.table_ != nullptr) return FindInTable(ends, with_waypoints);
    GR_ASSIGN(const Hops route, FindRoute(ends, with_waypoints));
    return WayBy(ends, route, [&](auto& walk) { return walks_.Find(walk, with_waypoints); });
  }

  int64_t work() const override { return work_ + walks_.work() + (reader_ ? reader_->work() : 0); }

 private:
  // Each way costs more to start than the one before, and takes over once that has spent as much.
  absl::StatusOr<Hops> FindRoute(Query ends, bool with_waypoints) {
    constexpr int64_t kStepsOfAShortPath = 256;
    const int64_t max_bytes = owner_.options_.max_search_memory;
    LinkQuery query = {map_, least_, walks_, ends, with_waypoints};
    GR_ASSIGN(LazyOutcome lazy, FindLazily(query, {.steps = kStepsOfAShortPath}));
    if (!lazy.is_finished) {
      query.by_region = true;
      GR_ASSIGN(lazy, FindLazily(query, {.work = owner_.FloodWork(), .bytes = max_bytes}));
    }
    if (lazy.is_finished) {
      if (std::isinf(lazy.length)) return InconsistentIndexError();
      return std::move(lazy.route);
    }
    if (walks_.weighs_turns()) return SearchMemoryError(max_bytes);  // Floods do not weigh them.
    work_ += static_cast<int64_t>(owner_.FloodWork());
    return FindRouteByFloods(map_, *owner_.walking_, ends, lazy.length);
  }

  absl::StatusOr<LazyOutcome> FindLazily(const LinkQuery& query, const LazyBudget& budget) {
    GR_ASSIGN(LazyOutcome outcome, FindRouteLazily(query, budget));
    work_ += outcome.work;
    return outcome;
  }

  absl::StatusOr<Way> FindInTable(Query ends, bool with_waypoints) {
    if (!reader_) reader_.emplace(*owner_.table_);
    const std::array regions = RegionsOf(map_, {ends.from, ends.to});
    GR_ASSIGN(const double by_links, reader_->FindRoute(ends, regions, route_));
    if (regions[0] == regions[1] &&
        (route_.empty() || least_.Walking(ends.from, Rect::OfCell(ends.to)) <= by_links)) {
      GR_ASSIGN(const Way* const on_foot,
                walks_.Find({ends.from, ends.to, true, true}, with_waypoints));
      if (route_.empty() || on_foot->length.value() <= by_links) return *on_foot;
    }
    if (route_.empty()) return InconsistentIndexError();
    return WayBy(ends, route_, [&](auto& walk) { return reader_->FindWalk(walk, with_waypoints); });
  }

  const LinkedSearcher& owner_;
  const MapView& map_;
  const LeastLengths least_;
  Walks walks_;
  std::optional<LinkTable::Reader> reader_;
  Hops route_;
  int64_t reviews_seen_ = 0;
  int64_t work_ = 0;
};

absl::StatusOr<std::unique_ptr<LinkedSearcher>> LinkedSearcher::For(SharedView map,
                                                                    const PathOptions& options) {
  GR_ASSIGN(auto walking, Strategy::For(WalkedViewOf(map), options.method,
                                        options.max_search_memory, options.turns));
  return std::unique_ptr<LinkedSearcher>(
      new LinkedSearcher(std::move(map), options, std::move(walking)));
}

LinkedSearcher::LinkedSearcher(SharedView map, const PathOptions& options,
                               std::unique_ptr<Strategy> walking)
    : map_(std::move(map)), options_(options), walking_(std::move(walking)) {}
LinkedSearcher::~LinkedSearcher() = default;

std::unique_ptr<Search> LinkedSearcher::NewSearch() const {
  return has_links() ? std::make_unique<RouteSearch>(*this) : walking_->NewSearch();
}

absl::StatusOr<std::unique_ptr<const Distances>> LinkedSearcher::Flood(const Sources& sources,
                                                                       Direction direction,
                                                                       double limit) const {
  return has_links() ? FloodWithLinks(*map_, *walking_, sources, direction, limit)
                     : walking_->Flood(sources, direction, limit);
}

double LinkedSearcher::FloodWork() const {
  constexpr double kUsualRounds = 16;
  if (!has_links()) return walking_->FloodWork();
  const auto links = static_cast<double>(map_->legend().link_count());
  return kUsualRounds * (walking_->FloodWork() + kWorkOfAnyBuild + links * kFloodWorkPerLink);
}

absl::Status LinkedSearcher::Expect(double work, Point hard, int threads) {
  GR_TRY(BuildTableIfItRepays(work, threads));
  return walking_->Expect(work, hard, threads);
}

absl::Status LinkedSearcher::ExpectOneAtATime(double work, Point hard) {
  return walking_->PreparesForOneAtATime() ? Expect(work, hard, 1) : BuildTableIfItRepays(work, 1);
}

absl::Status LinkedSearcher::BuildTableIfItRepays(double work, int threads) {
  ++reviews_;
  expected_ += work;
  if (!has_links() || table_ != nullptr) return absl::OkStatus();
  const auto links = static_cast<double>(map_->legend().link_count());
  // Even to learn its cost takes some work for each link.
  if (options_.turns.are_counted() || expected_ < table_work_.value_or(links * kWorkOfAnyBuild))
    return absl::OkStatus();
  auto table = std::make_unique<LinkTable>(*map_);
  table_work_ = table->WorkToBuild(walking_->FloodWork(), options_.max_search_memory);
  if (expected_ < *table_work_) return absl::OkStatus();
  const Stage stage("links");
  GR_ASSIGN(const bool fits,
            table->Build(*walking_, options_.method, options_.max_search_memory, threads));
  table_work_ = INFINITY;
  if (fits) table_ = std::move(table);
  stage.End(links, "links");
  return absl::OkStatus();
}

}  // namespace gridreach
