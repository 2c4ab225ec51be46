// How a map is searched: locally, or as a whole by the method that suits it.

#pragma once

#include <memory>

#include "base/cache.h"
#include "paths/search.h"
#include "paths/view/map_view.h"

namespace gridreach {

// Whether obstacles are many, and small for the gaps between them. Then a local search meets few of
// them even on a long path, and beats a search of the whole map that is already built.
bool IsScattered(const MapView& map);

// Threads may share its const calls. Its choice changes only in the others.
class Strategy : public Searcher {
 public:
  // Fails if the method, the map and the turns do not go together.
  static absl::StatusOr<std::unique_ptr<Strategy>> For(SharedView map, Method asked,
                                                       int64_t max_bytes, const Turns& turns = {});

  const MapView& map() const { return *map_; }

  // Whether it searches locally only until that would have paid for the whole map.
  bool is_renting() const { return is_local_ && !is_scattered_; }
  // Chooses again, given that local searches of about `work` in all are still to come.
  void Review(double work);

  std::unique_ptr<Search> NewSearch() const override { return NewSearch(turns_); }
  // For a part of a path, which has the strategy's cost of turns but perhaps not its headings.
  std::unique_ptr<Search> NewSearch(const Turns& turns) const;
  // A flood does not weigh turns. So if they count, FloodWork is infinite.
  absl::StatusOr<std::unique_ptr<const Distances>> Flood(const Sources& sources,
                                                         Direction direction,
                                                         double limit) const override;
  double FloodWork() const override;
  // Unlike a method's, it takes only the work that has not been announced before.
  absl::Status Expect(double work, Point hard, int threads) override;
  // Whether a caller with one query at a time should call Expect. Landmarks for cells or patches
  // would make one such query wait too long.
  bool PreparesForOneAtATime() const;

 private:
  class EitherSearch;

  Strategy(SharedView map, Method asked, int64_t max_bytes, const Turns& turns);

  bool MayBeSparse() const { return asked_ == Method::kAuto || asked_ == Method::kSparse; }
  bool MayBeLocal() const { return MayBeSparse() && !map_->legend().is_globe(); }
  Manner manner() const { return is_scattered_ ? Manner::kStraightFirst : Manner::kKeepHeading; }
  int64_t LocalBudget() const;
  absl::StatusOr<Searcher*> WholeSearcher() const;

  const SharedView map_;
  const Method asked_;
  const int64_t max_bytes_;
  const Turns turns_;
  const bool is_scattered_;
  const int64_t whole_work_;  // Of building all that a search of the whole map needs.
  bool is_local_;
  double expected_ = 0;
  Cache whole_;
};

}  // namespace gridreach
