#include "map/links.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "absl/strings/escaping.h"
#include "base/status.h"
#include "gridreach/limits.h"
#include "map/checks.h"

namespace gridreach {
namespace {

absl::Status CheckLinkCost(const Link& link) {
  if (link.cost >= 0 && link.cost <= kMaxCost) return absl::OkStatus();
  return Invalid(Describe(link), " must cost from 0 to 1e100, not ", link.cost);
}

absl::Status CheckEndsInside(const Link& link, const Rect& bounds) {
  if (bounds.Contains(link.from) && bounds.Contains(link.to)) return absl::OkStatus();
  return Invalid(Describe(link), bounds.Contains(link.from) ? " ends" : " starts",
                 " outside the map");
}

absl::Status CheckLinkCount(int64_t count) {
  if (count <= kMaxLinks) return absl::OkStatus();
  return OverLimit("the map is past the limit of ", kMaxLinks, " links");
}

Links::Part WholePart(std::vector<Link> links) {
  const size_t count = links.size();
  return {std::make_shared<const Links::Batch>(std::move(links)), nullptr, count};
}

// Marks the group's links as removed, or makes a new batch once half of them have gone.
Links::Part Without(const Links::Part& part, const std::string& group) {
  const std::vector<Link>& links = part.batch->links;
  const auto members =
      std::ranges::equal_range(part.batch->by_group, group, {},
                               [&](uint32_t i) -> const std::string& { return links[i].group; });
  // A batch loses all of a group at once.
  if (members.empty() || !part.Has(members.front())) return part;
  std::vector<bool> removed = part.removed ? *part.removed : std::vector<bool>(links.size());
  for (const uint32_t i : members) removed[i] = true;
  Links::Part rest = {part.batch, std::make_shared<const std::vector<bool>>(std::move(removed)),
                      part.count - members.size()};
  if (2 * rest.count > links.size()) return rest;
  std::vector<Link> kept;
  rest.AppendTo(kept);
  return WholePart(std::move(kept));
}

}  // namespace

std::string Describe(const Link& link) {
  return absl::StrCat(
      "link ", link.number,
      link.name.empty()
          ? ""
          : absl::StrCat(" (", absl::Utf8SafeCHexEscape(link.name.substr(0, 60)), ")"));
}

absl::Status CheckEndsAreFree(const Link& link, ObstacleTest is_obstacle) {
  for (const Point end : {link.from, link.to}) {
    GR_ASSIGN(const bool is_blocked, is_obstacle(end));
    if (is_blocked)
      return Invalid(Describe(link), end == link.from ? " starts" : " ends", " on an obstacle");
  }
  return absl::OkStatus();
}

Links::Batch::Batch(std::vector<Link> numbered)
    : links(std::move(numbered)), by_group(links.size()) {
  std::iota(by_group.begin(), by_group.end(), 0);
  const auto group_of = [&](uint32_t i) -> const std::string& { return links[i].group; };
  if (!std::ranges::is_sorted(by_group, {}, group_of)) std::ranges::sort(by_group, {}, group_of);
}

void Links::Part::AppendTo(std::vector<Link>& list) const {
  for (size_t i = 0; i < batch->links.size(); ++i) {
    if (Has(i)) list.push_back(batch->links[i]);
  }
}

void Links::Append(std::vector<Link> links) {
  size_ += std::ssize(links);
  next_number_ = links.back().number + 1;
  size_t kept = parts_.size();
  size_t count = links.size();
  while (kept > 0 && parts_[kept - 1].count <= 2 * count) count += parts_[--kept].count;
  if (kept < parts_.size()) {
    std::vector<Link> merged;
    merged.reserve(count);
    for (const Part& part : parts().subspan(kept)) part.AppendTo(merged);
    std::ranges::move(links, std::back_inserter(merged));
    links = std::move(merged);
    parts_.resize(kept);
  }
  parts_.push_back(WholePart(std::move(links)));
}

absl::StatusOr<std::shared_ptr<const Links>> Links::OfNumbered(std::vector<Link> links) {
  if (links.empty()) return nullptr;
  GR_TRY(CheckLinkCount(std::ssize(links)));
  int64_t least = 0;
  for (const Link& link : links) {
    GR_TRY(CheckLinkCost(link));
    if (link.number < least || link.number > INT64_MAX / 2)
      return Invalid(Describe(link), " is out of order");
    least = link.number + 1;
  }
  auto set = std::make_shared<Links>();
  set->Append(std::move(links));
  return set;
}

absl::Status Links::CheckInside(const Rect& bounds) const {
  absl::Status status;
  ForEach([&](const Link& link) {
    if (status.ok()) status = CheckEndsInside(link, bounds);
  });
  return status;
}

std::shared_ptr<const Links> Links::Accepted() const {
  auto same = std::make_shared<Links>(*this);
  same->first_new_ = next_number_;
  return same;
}

absl::Status Legend::AddLinks(const Rect& bounds, std::span<const Link> added) {
  if (added.empty()) return absl::OkStatus();
  GR_TRY(CheckLinkCount(link_count() + std::ssize(added)));
  auto next = std::make_shared<Links>(links ? *links : Links());
  std::vector<Link> numbered(added.begin(), added.end());
  int64_t number = next->next_number_;
  for (Link& link : numbered) {
    link.number = number++;
    GR_TRY(CheckLinkCost(link));
    GR_TRY(CheckEndsInside(link, bounds));
  }
  next->Append(std::move(numbered));
  links = std::move(next);
  return absl::OkStatus();
}

int64_t Legend::RemoveLinks(const std::string& group) {
  if (links == nullptr) return 0;
  auto next = std::make_shared<Links>();
  next->next_number_ = links->next_number_;
  next->first_new_ = links->first_new_;
  for (const Links::Part& part : links->parts()) {
    Links::Part rest = Without(part, group);
    next->size_ += static_cast<int64_t>(rest.count);
    if (rest.count > 0) next->parts_.push_back(std::move(rest));
  }
  const int64_t removed = links->size() - next->size();
  if (removed > 0) links = next->size() == 0 ? nullptr : std::move(next);
  return removed;
}

std::vector<Link> Legend::ListLinks() const {
  std::vector<Link> list;
  if (links != nullptr) links->ForEach([&](const Link& link) { list.push_back(link); });
  return list;
}

const Link* Legend::FindLink(int64_t number) const {
  if (links == nullptr) return nullptr;
  for (const Links::Part& part : links->parts()) {
    const std::vector<Link>& list = part.batch->links;
    const auto found = std::ranges::lower_bound(list, number, {}, &Link::number);
    if (found != list.end() && found->number == number)
      return part.Has(found - list.begin()) ? &*found : nullptr;
  }
  return nullptr;
}

int64_t Legend::link_count() const { return links ? links->size() : 0; }

}  // namespace gridreach
