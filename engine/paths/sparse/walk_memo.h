#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "paths/graph/core.h"

namespace gridreach {

// Remembers the turns of walks through one core.
//
// A walk back through some rows depends only on how it comes in, and on the shape of the cone at
// their far end. Away from its own ends, every path through a narrow place has the same of both.
// So paths share most of their turns, and remembering them changes no answer.
class WalkMemo {
 public:
  // Where a walk is on a row, and its last step.
  struct Pose {
    int32_t x;
    Point heading;

    friend bool operator==(const Pose&, const Pose&) = default;
  };
  struct Question {
    RowId from;  // The walk goes from the second row to the first.
    RowId to;
    Pose pose;
    int32_t l;  // Of the cone on the first.
    int32_t m;
    int32_t r;

    friend bool operator==(const Question&, const Question&) = default;
    template <typename Hash>
    friend Hash AbslHashValue(Hash hash, const Question& question) {
      const auto words = std::bit_cast<std::array<uint64_t, 4>>(question);
      return Hash::combine(std::move(hash), words[0], words[1], words[2], words[3]);
    }
  };
  struct Answer {
    Pose pose;
    uint32_t first_turn;
    uint32_t turn_count;
  };

  // It forgets everything whenever it has grown to about `max_bytes`.
  explicit WalkMemo(int64_t max_bytes) : max_bytes_(static_cast<size_t>(max_bytes)) {}

  // Null if it is not known. Valid until the next call to Add.
  const Answer* Find(const Question& question) const {
    const auto found = answers_.find(question);
    return found == answers_.end() ? nullptr : &found->second;
  }
  std::span<const Point> TurnsOf(const Answer& answer) const {
    return std::span(turns_).subspan(answer.first_turn, answer.turn_count);
  }

  void Add(const Question& question, Pose pose, std::span<const Point> turns) {
    constexpr size_t kMostTurns = 256;  // A longer walk is quick to put together from its parts.
    if (turns.size() > kMostTurns) return;
    const size_t bytes =
        answers_.size() * (sizeof(Question) + sizeof(Answer)) + turns_.size() * sizeof(Point);
    if (2 * bytes > max_bytes_) {
      answers_.clear();
      turns_.clear();
    }
    const auto first = static_cast<uint32_t>(turns_.size());
    turns_.insert(turns_.end(), turns.begin(), turns.end());
    answers_.emplace(question, Answer{pose, first, static_cast<uint32_t>(turns.size())});
  }

 private:
  size_t max_bytes_;
  absl::flat_hash_map<Question, Answer> answers_;
  std::vector<Point> turns_;
};

}  // namespace gridreach
