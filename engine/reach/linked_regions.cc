#include "reach/linked_regions.h"

#include <algorithm>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/strong_components.hpp>
#include <utility>

#include "absl/container/flat_hash_set.h"

namespace gridreach {
namespace {

using NumberPair = std::pair<uint32_t, uint32_t>;

template <typename T>
void KeepEachOnce(std::vector<T>& items) {
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

// Each node's strong component. An arc between two of them leads to the lower number.
std::vector<uint32_t> StrongComponents(uint32_t node_count, std::span<const NumberPair> arcs) {
  const boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                           boost::no_property, uint32_t, uint32_t>
      graph(boost::edges_are_unsorted_multi_pass, arcs.begin(), arcs.end(), node_count);
  std::vector<uint32_t> components(node_count);
  const auto numbers = get(boost::vertex_index, graph);
  if (node_count > 0)
    boost::strong_components(graph, boost::make_iterator_property_map(components.begin(), numbers));
  return components;
}

}  // namespace

LinkedRegions::LinkedRegions(const Links& links, Locator locate) {
  std::vector<Point> ends;
  links.ForEach([&](const Link& link) { ends.insert(ends.end(), {link.from, link.to}); });
  std::vector<RegionKey> keys(ends.size());
  locate(ends, keys);

  // At first each region has a number of its own.
  std::vector<RegionKey> regions;
  const auto number_of = [&](RegionKey region) {
    const auto [entry, is_new] = circuits_.try_emplace(region, regions.size());
    if (is_new) regions.push_back(region);
    return entry->second;
  };
  std::vector<NumberPair> arcs;
  const RegionKey* key = keys.data();
  links.ForEach([&](const Link& link) {
    const RegionKey from = *key++;
    const RegionKey to = *key++;
    if (from == to || !IsRegion(from) || !IsRegion(to)) return;
    const NumberPair arc = {number_of(from), number_of(to)};
    arcs.push_back(arc);
    if (!link.one_way) arcs.emplace_back(arc.second, arc.first);
  });

  const std::vector<Circuit> circuit_of =
      StrongComponents(static_cast<uint32_t>(regions.size()), arcs);
  for (auto& [region, number] : circuits_) number = circuit_of[number];
  for (NumberPair& arc : arcs) arc = {circuit_of[arc.first], circuit_of[arc.second]};
  std::erase_if(arcs, [](const NumberPair& arc) { return arc.first == arc.second; });
  KeepEachOnce(arcs);
  const size_t count = regions.empty() ? 0 : std::ranges::max(circuit_of) + size_t{1};
  members_ = {count, [&](const auto& add) {
                for (size_t i = 0; i < regions.size(); ++i) add(circuit_of[i], regions[i]);
              }};
  next_ = {count, [&](const auto& add) {
             for (const auto& [from, to] : arcs) add(from, to);
           }};
  before_ = {count, [&](const auto& add) {
               for (const auto& [from, to] : arcs) add(to, from);
             }};
  FindRanges();
}

void LinkedRegions::FindRanges() {
  constexpr size_t kMostRanges = 32;
  std::vector<Range> all;
  for (Circuit circuit = 0; circuit < next_.key_count(); ++circuit) {
    all.assign(1, {circuit, circuit});
    bool only_hull = false;
    for (const Circuit next : next_[circuit]) {
      all.insert(all.end(), ranges_.begin() + first_range_[next],
                 ranges_.begin() + first_range_[next + 1]);
      only_hull = only_hull || has_only_hull_[next];
    }
    std::ranges::sort(all, {}, &Range::first);
    const size_t first = ranges_.size();
    ranges_.push_back(all[0]);
    for (const Range& range : all) {
      if (range.first > ranges_.back().last + 1) ranges_.push_back(range);
      ranges_.back().last = std::max(ranges_.back().last, range.last);
    }
    only_hull = only_hull || ranges_.size() - first > kMostRanges;
    if (only_hull) {
      ranges_.resize(first + 1);
      ranges_.back().last = circuit;
    }
    has_only_hull_.push_back(only_hull);
    first_range_.push_back(static_cast<uint32_t>(ranges_.size()));
  }
}

LinkedRegions::Verdict LinkedRegions::Judge(Circuit from, Circuit to) const {
  if (from <= to) return from == to ? Verdict::kYes : Verdict::kNo;
  // The last range ends at `from`, so one is found.
  const Range& range =
      *std::ranges::lower_bound(ranges_.begin() + first_range_[from],
                                ranges_.begin() + first_range_[from + 1], to, {}, &Range::last);
  if (to < range.first) return Verdict::kNo;
  return has_only_hull_[from] ? Verdict::kPerhaps : Verdict::kYes;
}

bool LinkedRegions::CircuitLeads(Circuit from, Circuit to) const {
  if (const Verdict verdict = Judge(from, to); verdict != Verdict::kPerhaps)
    return verdict == Verdict::kYes;
  absl::flat_hash_set<Circuit> seen;
  for (std::vector<Circuit> waiting = {from}; !waiting.empty();) {
    const Circuit circuit = waiting.back();
    waiting.pop_back();
    for (const Circuit next : next_[circuit]) {
      const Verdict verdict = Judge(next, to);
      if (verdict == Verdict::kYes) return true;
      if (verdict == Verdict::kPerhaps && seen.insert(next).second) waiting.push_back(next);
    }
  }
  return false;
}

std::vector<RegionKey> LinkedRegions::Spread(std::vector<RegionKey> regions,
                                             Direction direction) const {
  std::vector<Circuit> waiting;
  for (const RegionKey region : regions) {
    if (const auto own = circuits_.find(region); own != circuits_.end())
      waiting.push_back(own->second);
  }
  for (absl::flat_hash_set<Circuit> seen; !waiting.empty();) {
    const Circuit circuit = waiting.back();
    waiting.pop_back();
    if (!seen.insert(circuit).second) continue;
    std::ranges::copy(members_[circuit], std::back_inserter(regions));
    std::ranges::copy((direction == Direction::kOutward ? next_ : before_)[circuit],
                      std::back_inserter(waiting));
  }
  KeepEachOnce(regions);
  return regions;
}

}  // namespace gridreach
