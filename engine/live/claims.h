// A set of rectangles that belong to groups, which never changes. Unlike the pieces of a LiveTree
// they may overlap, so taking one away leaves what the others cover.
//
// It is kept twice, as B-trees that share their nodes with earlier versions: by group, and by
// place. Each node knows the hull of its rectangles, so the second serves as an R-tree.

#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"
#include "gridreach/geometry.h"

namespace gridreach {

// Cheap to copy. The map's own group has the empty name.
class GroupName {
 public:
  GroupName() = default;
  explicit GroupName(absl::string_view text)
      : text_(text.empty() ? nullptr : std::make_shared<const std::string>(text)) {}

  absl::string_view text() const { return text_ ? *text_ : absl::string_view(); }
  bool empty() const { return text_ == nullptr; }
  // Below 0 if this comes first, and 0 if they are the same.
  int Compare(const GroupName& other) const {
    return text_ == other.text_ ? 0 : text().compare(other.text());
  }

 private:
  std::shared_ptr<const std::string> text_;
};

// An obstacle or a zone.
struct Claim {
  Rect rect;
  GroupName group;
  int64_t layer = 0;  // Of a zone: a higher one lies on top.
  double cost = 0;    // Of a zone.
};

// Cheap to copy. The claims that it hands out live as long as it does.
class Claims {
 public:
  // Costs what the two lists do, times the depth. A claim that is in both stays.
  Claims With(std::span<const Claim* const> removed, std::span<const Claim> added) const;

  // Calls `visit` once for each claim that overlaps any of `windows`, with those that it overlaps,
  // until that returns false. It reorders `windows`.
  using Visitor = absl::FunctionRef<bool(const Claim& claim, std::span<const Rect> overlapped)>;
  void Search(std::span<Rect> windows, Visitor visit) const;

  std::vector<const Claim*> Of(absl::string_view group) const;
  // In the order of their groups' names.
  std::vector<const Claim*> All() const;
  // Appends the name of each group, in order. Its cost follows their number.
  void AddNames(std::vector<std::string>& names) const;

  bool empty() const { return by_place_ == nullptr; }
  int64_t size() const;
  size_t Bytes() const;

 private:
  struct Node;
  using NodePointer = std::shared_ptr<const Node>;

  NodePointer by_group_;  // Both are null for an empty set.
  NodePointer by_place_;
};

}  // namespace gridreach
