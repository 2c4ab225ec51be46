#include "paths/terrain/patch_search.h"

#include <algorithm>
#include <cmath>

#include "base/progress.h"
#include "paths/search.h"

namespace gridreach {
namespace {

// Up to here, places in the search's arrays fit 32 bits.
constexpr int64_t kMostPatchBytes = int64_t{1} << 35;

// Open ground has countless shortest paths. With the estimate this much too high, the search
// follows one of them to the goal, and its length is at most this share too long.
constexpr double kEagerness = 1e-12;

}  // namespace

PatchSearch::PatchSearch(const PatchGraph& graph, const StepCosts& steps, int64_t max_bytes)
    : graph_(graph),
      steps_(steps),
      max_bytes_(std::min(max_bytes, kMostPatchBytes)),
      arrivals_(graph, steps),
      numbers_(graph.patches().size()) {}

absl::StatusOr<double> PatchSearch::Find(Point from, Point to, const DoorPotentials* potentials) {
  GR_ASSIGN(const PatchId patch, graph_.PatchAt(to));
  goal_ = {to, patch};
  if (potentials != nullptr) goal_->by_landmarks.emplace(*potentials, graph_.patches()[patch], to);
  GR_TRY(Run(from));
  if (std::isinf(bound_)) return InconsistentIndexError();
  return bound_;
}

absl::Status PatchSearch::Flood(Point source) {
  goal_.reset();
  return Run(source);
}

Profile PatchSearch::ProfileOf(PatchId patch, Side side) const {
  if (numbers_[patch] == 0) return {};
  return ProfileOf(reached_[numbers_[patch] - 1].sides[side.number()]);
}

absl::Status PatchSearch::Run(Point source) {
  constexpr int64_t kCheckpointSteps = 1 << 10;
  Clear();
  bound_ = INFINITY;
  GR_ASSIGN(const PatchId patch, graph_.PatchAt(source));
  Seed(patch, source);
  for (int64_t done = 1; !heap_.empty() && heap_.top().key <= bound_; ++done) {
    const WaitingDoor next = heap_.top();
    heap_.pop();
    StepThrough(next);
    if (static_cast<int64_t>(bytes()) > max_bytes_) return SearchMemoryError(max_bytes_);
    if (done % kCheckpointSteps == 0) GR_TRY(Checkpoint("search", done));
  }
  return absl::OkStatus();
}

void PatchSearch::Clear() {
  for (const Reached& reached : reached_) numbers_[reached.patch] = 0;
  arrivals_.Clear();
  reached_.clear();
  pieces_.clear();
  gains_.clear();
  heap_.clear();
}

size_t PatchSearch::bytes() const {
  return arrivals_.bytes() + reached_.size() * sizeof(Reached) + pieces_.size() * sizeof(Piece) +
         gains_.size() * sizeof(Gain) + heap_.size() * sizeof(WaitingDoor);
}

PatchSearch::Reached& PatchSearch::Reach(PatchId patch) {
  if (numbers_[patch] == 0) {
    const auto& starts = graph_.patches()[patch].door_starts;
    reached_.push_back({patch, static_cast<uint32_t>(gains_.size())});
    numbers_[patch] = static_cast<uint32_t>(reached_.size());
    gains_.resize(gains_.size() + starts.back() - starts.front());
  }
  return reached_[numbers_[patch] - 1];
}

void PatchSearch::Seed(PatchId id, Point cell) {
  const Patch& patch = graph_.patches()[id];
  arrivals_.AddSource(id, cell);
  NoteArrival(id);
  Reached& reached = Reach(id);
  for (const Side side : kSides) {
    if (graph_.DoorsOf(patch, side).empty()) continue;
    Lower(reached, side,
          crossing_.FromSource({Rect::OfCell(cell), 0}, 0, patch.rect, side,
                               steps_.PaceOn(patch.cost)));
  }
}

void PatchSearch::StepThrough(const WaitingDoor& next) {
  const Patch& behind = graph_.patches()[next.patch];
  const Reached& left = reached_[numbers_[next.patch] - 1];
  Gain& pending = gains_[left.first_gain + (next.door - behind.door_starts[0])];
  if (pending.key != next.key) return;  // It was queued again with a lower key.
  const Span from = std::exchange(pending, {}).span;
  ++work_;

  int number = 0;
  for (int i = 1; i < 4; ++i) number += next.door >= behind.door_starts[i] ? 1 : 0;
  const Side near = Side(number).opposite();
  const PatchDoor& door = graph_.doors()[next.door];
  const Patch& patch = graph_.patches()[door.beyond];
  const Move step = Move::Across(1, steps_.PaceOn(steps_.Between(behind.cost, patch.cost)));
  const Profile stepped = stepped_.Spread(ProfileOf(left.sides[number]), from, step, door.to);
  // Every way through the door starts on the near side, whose old lengths have all been passed on.
  const Profile old = ProfileOf(door.beyond, near);
  if (!old.empty() && !lowered_.Improves(old, stepped)) return;

  arrivals_.Add(next.patch, next.door, near, stepped);
  NoteArrival(door.beyond);
  Reached& reached = Reach(door.beyond);
  const Span whole = near.Places(patch.rect);
  const Profile along = near_.Spread(stepped, whole, Move::Along(patch.cost), whole);
  // A detour from the patch behind and back pays only through cheaper ground.
  const Span gain = Lower(reached, near, along, patch.cost < behind.cost ? UINT32_MAX : next.patch);
  if (gain.empty()) return;
  for (const Side side : {near.opposite(), near.adjacent(false), near.adjacent(true)}) {
    if (graph_.DoorsOf(patch, side).empty()) continue;
    const Profile offer =
        crossing_.FromSide(near, along, gain, patch.rect, side, steps_.PaceOn(patch.cost));
    if (!offer.empty()) Lower(reached, side, offer);
  }
}

void PatchSearch::NoteArrival(PatchId patch) {
  if (goal_ && goal_->patch == patch) bound_ = arrivals_.BestAt(patch, goal_->cell).length;
}

Span PatchSearch::Lower(Reached& reached, Side side, Profile offer, PatchId not_into) {
  const Patch& patch = graph_.patches()[reached.patch];
  Stored& stored = reached.sides[side.number()];
  Span gain = SpanOf(offer);
  if (stored.size == 0) {
    assert(gain == side.Places(patch.rect));
    Store(stored, offer);
  } else {
    const Profile lower = lowered_.Lower(ProfileOf(stored), offer, gain);
    if (gain.empty()) return gain;
    Store(stored, lower);
  }
  const int32_t line = side.Line(patch.rect);
  for (uint32_t i = patch.door_starts[side.number()]; i < patch.door_starts[side.number() + 1];
       ++i) {
    const PatchDoor& door = graph_.doors()[i];
    const Span span = door.from.Within(gain);
    if (span.empty() || door.beyond == not_into) continue;
    const double key = KeyOf(Meeting(offer, span), span, side, line, i);
    if (key > bound_) continue;
    Gain& pending = gains_[reached.first_gain + (i - patch.door_starts[0])];
    pending.span = pending.span.Hull(span);
    if (key >= pending.key) continue;
    pending.key = key;
    heap_.push({key, reached.patch, i});
  }
  return gain;
}

void PatchSearch::Store(Stored& stored, Profile profile) {
  stored.size = static_cast<uint32_t>(profile.size());
  if (stored.size > stored.capacity) {
    stored.first = static_cast<uint32_t>(pieces_.size());
    stored.capacity = stored.size + stored.size / 2 + 1;
    pieces_.resize(pieces_.size() + stored.capacity);
  }
  std::ranges::copy(profile, pieces_.begin() + stored.first);
}

// The least, over the cells of `span`, of the length so far and an estimate of the rest.
double PatchSearch::KeyOf(Profile profile, Span span, Side side, int32_t line,
                          uint32_t door) const {
  if (!goal_) return LeastIn(profile, span);
  const int32_t target = side.Place(goal_->cell);
  const int32_t lines = std::abs(side.Line(goal_->cell) - line);
  const auto over_open_ground = [&](double cost, double free_length) {
    double least = INFINITY;
    for (const Piece& piece : profile) {
      const int32_t place = BestCell(piece.Within(span), target, lines, steps_.PaceOn(cost));
      const double rest = steps_.Length(target - place, lines) - free_length;
      least = std::min(least, piece.At(place) + cost * (1 + kEagerness) * rest);
    }
    return least;
  };
  const CostFloor& floor = graph_.floor();
  double key = over_open_ground(floor.least(), 0);
  if (floor.usual() > floor.least()) {
    key = std::max(key, over_open_ground(floor.usual(), floor.free_length()));
  }
  return goal_->by_landmarks ? std::max(key, goal_->by_landmarks->Through(door, profile, span))
                             : key;
}

}  // namespace gridreach
