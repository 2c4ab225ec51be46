#include "roads/node_names.h"

#include <algorithm>
#include <charconv>

namespace gridreach {

NodeId NodeNames::Add(const std::string& name) {
  if (const std::optional<NodeId> known = Find(name)) return *known;
  // An Abseil table that fails to grow corrupts the heap. So a new one takes over before it would.
  if (4 * ids_.size() >= 3 * ids_.capacity()) {
    Table bigger(2 * std::max<size_t>(ids_.capacity(), 15), ByName{&names_}, ByName{&names_});
    for (NodeId id = 0; id < id_count(); ++id) bigger.insert(id);
    ids_.swap(bigger);
  }
  const NodeId id = id_count();
  names_.push_back(name);
  ids_.insert(id);
  return id;
}

void NodeNames::AddNumbered(int64_t count) { numbered_ = std::max(numbered_, count); }

std::optional<NodeId> NodeNames::Find(const std::string& name) const {
  const auto found = ids_.find(name);
  return found == ids_.end() ? std::nullopt : std::optional(*found);
}

int64_t NodeNames::CountAll() const {
  return numbered_ + std::ranges::count_if(names_, [&](auto& name) { return !IsNumbered(name); });
}

bool NodeNames::IsNumbered(const std::string& name) const {
  int64_t number = 0;
  const char* const end = name.data() + name.size();
  return std::from_chars(name.data(), end, number).ptr == end && number >= 1 &&
         number <= numbered_ && name[0] != '0';
}

}  // namespace gridreach
