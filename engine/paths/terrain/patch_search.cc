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

absl::StatusOr<double> PatchSearch::Find(Point from, Point to, const DoorHeights* heights) {
  GR_ASSIGN(const PatchId patch, graph_.PatchAt(to));
  goal_ = {to, patch};
  if (heights != nullptr) goal_->by_landmarks.emplace(*heights, graph_.patches()[patch], to);
  bound_ = INFINITY;
  GR_TRY(Run({&from, 1}));
  if (std::isinf(bound_)) return InconsistentIndexError();
  return bound_;
}

absl::Status PatchSearch::Flood(std::span<const Point> sources, double limit) {
  goal_.reset();
  bound_ = limit;
  return Run(sources);
}

Profile PatchSearch::ProfileOf(PatchId patch, Side side) const {
  if (numbers_[patch] == 0) return {};
  return ProfileOf(reached_[numbers_[patch] - 1].sides[side.number()]);
}

absl::Status PatchSearch::Run(std::span<const Point> sources) {
  constexpr int64_t kCheckpointSteps = 1 << 10;
  Clear();
  const auto check = [&](int64_t done) {
    if (static_cast<int64_t>(bytes()) > max_bytes_) return SearchMemoryError(max_bytes_);
    return done % kCheckpointSteps == 0 ? Checkpoint("search", done) : absl::OkStatus();
  };
  int64_t done = 0;
  for (const Point source : sources) {
    GR_ASSIGN(const PatchId patch, graph_.PatchAt(source));
    Seed(patch, source, static_cast<int32_t>(done));
    GR_TRY(check(++done));
  }
  while (!heap_.empty() && heap_.top().key <= bound_) {
    const Turn turn = heap_.top();
    heap_.pop();
    StepThrough(turn);
    GR_TRY(check(++done));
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
         gains_.size() * sizeof(Gain) + heap_.size() * sizeof(Turn);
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

void PatchSearch::Seed(PatchId id, Point cell, int32_t source) {
  const Patch& patch = graph_.patches()[id];
  arrivals_.AddSource(id, cell, source);
  NoteArrival(id);
  Reached& reached = Reach(id);
  for (const Side side : kSides) {
    if (graph_.DoorsOf(patch, side).empty()) continue;
    const int32_t place = side.Place(cell);
    const Piece piece = {{place, place}, place, source, 0, 0};
    const Span whole = side.Places(patch.rect);
    const Move across =
        Move::Across(std::abs(side.Line(patch.rect) - side.Line(cell)), patch.cost, steps_);
    const Profile ahead = stepped_.Spread({&piece, 1}, whole, across, whole);
    Lower(reached, side, offered_.Spread(ahead, whole, Move::Along(patch.cost), whole));
  }
}

void PatchSearch::StepThrough(const Turn& turn) {
  const Patch& behind = graph_.patches()[turn.patch];
  const Reached& left = reached_[numbers_[turn.patch] - 1];
  Gain& waiting = gains_[left.first_gain + (turn.door - behind.door_starts[0])];
  if (waiting.key != turn.key) return;  // It has had an earlier turn.
  const Span from = std::exchange(waiting, {}).span;
  ++work_;

  int number = 0;
  for (int i = 1; i < 4; ++i) number += turn.door >= behind.door_starts[i] ? 1 : 0;
  const Side near = Side(number).opposite();
  const PatchDoor& door = graph_.doors()[turn.door];
  const Patch& patch = graph_.patches()[door.beyond];
  const Move step = Move::Across(1, steps_.Between(behind.cost, patch.cost), steps_);
  const Profile stepped = stepped_.Spread(ProfileOf(left.sides[number]), from, step, door.to);
  // Every way through the door starts on the near side, whose old lengths have all been passed on.
  const Profile old = ProfileOf(door.beyond, near);
  if (!old.empty() && !lowered_.Improves(old, stepped)) return;

  arrivals_.Add(turn.patch, turn.door, near, stepped);
  NoteArrival(door.beyond);
  Reached& reached = Reach(door.beyond);
  const Span whole = near.Places(patch.rect);
  const Profile along = near_.Spread(stepped, whole, Move::Along(patch.cost), whole);
  // A detour from the patch behind and back pays only through cheaper ground.
  const Span gain = Lower(reached, near, along, patch.cost < behind.cost ? UINT32_MAX : turn.patch);
  if (!gain.empty()) Cross(reached, near, Meeting(along, gain), gain);
}

// Steps along the near side are in `profile` already, and steps in a patch can come in any order.
// So the far side needs only steps that gain a line, and the other two only diagonal steps
// towards them, and then steps along them.
void PatchSearch::Cross(Reached& reached, Side near, Profile profile, Span gain) {
  const Patch& patch = graph_.patches()[reached.patch];
  const Span whole = near.Places(patch.rect);
  const int32_t start = near.Line(patch.rect);
  const int32_t end = near.opposite().Line(patch.rect);
  const Move across = Move::Across(std::abs(end - start), patch.cost, steps_);
  if (!graph_.DoorsOf(patch, near.opposite()).empty()) {
    Lower(reached, near.opposite(), offered_.Spread(profile, gain, across, whole));
  }
  for (const bool at_last : {false, true}) {
    const Side side = near.adjacent(at_last);
    if (graph_.DoorsOf(patch, side).empty()) continue;
    const auto reach =
        static_cast<int32_t>(std::min<int64_t>(across.reach, whole.last - whole.first));
    const Span from = gain.Within(at_last ? Span{whole.last - reach, whole.last}
                                          : Span{whole.first, whole.first + reach});
    if (from.empty()) continue;
    const Profile turned = turned_.Turn(profile, from, side.Line(patch.rect), start, near.inward(),
                                        patch.cost * steps_.diagonal);
    const Span to = SpanOf(turned).Hull({end, end});
    Lower(reached, side, offered_.Spread(turned, to, Move::Along(patch.cost), to));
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
    Gain& waiting = gains_[reached.first_gain + (i - patch.door_starts[0])];
    waiting.span = waiting.span.Hull(span);
    if (key >= waiting.key) continue;
    waiting.key = key;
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
  double key = INFINITY;
  if (!goal_) {
    for (const Piece& piece : profile) {
      const Span part = piece.span.Within(span);
      key = std::min(key, piece.At(piece.slope < 0 ? part.last : part.first));
    }
    return key;
  }
  const double cost = graph_.least_cost();
  const int32_t target = side.Place(goal_->cell);
  const int32_t lines = std::abs(side.Line(goal_->cell) - line);
  for (const Piece& piece : profile) {
    const int32_t place = BestCell(piece.Within(span), target, lines, cost, steps_);
    const double rest = cost * (1 + kEagerness) * steps_.Length(target - place, lines);
    key = std::min(key, piece.At(place) + rest);
  }
  return goal_->by_landmarks ? std::max(key, goal_->by_landmarks->Through(door, profile, span))
                             : key;
}

}  // namespace gridreach
