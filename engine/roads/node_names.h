// The names of a road graph's nodes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/hash/hash.h"

namespace gridreach {

using NodeId = uint32_t;

// Nodes that a road meets have ids, from 0. Those that are only numbered have none. Running out of
// memory leaves it as it was.
class NodeNames {
 public:
  NodeNames() = default;
  NodeNames(const NodeNames&) = delete;  // The table points at the names.
  NodeNames& operator=(const NodeNames&) = delete;

  NodeId Add(const std::string& name);
  // Makes "1" to `count` nodes.
  void AddNumbered(int64_t count);

  std::optional<NodeId> Find(const std::string& name) const;
  bool Has(const std::string& name) const { return IsNumbered(name) || ids_.contains(name); }
  const std::string& NameOf(NodeId id) const { return names_[id]; }
  NodeId id_count() const { return static_cast<NodeId>(names_.size()); }
  // Of both kinds. O(ids).
  int64_t CountAll() const;

 private:
  // Hashes and compares ids by their names.
  struct ByName {
    using is_transparent = void;
    size_t operator()(const std::string& name) const { return absl::Hash<std::string>()(name); }
    size_t operator()(NodeId id) const { return (*this)((*names)[id]); }
    bool operator()(NodeId id, const std::string& name) const { return (*names)[id] == name; }
    bool operator()(NodeId a, NodeId b) const { return a == b; }

    const std::vector<std::string>* names;
  };
  using Table = absl::flat_hash_set<NodeId, ByName, ByName>;

  bool IsNumbered(const std::string& name) const;

  std::vector<std::string> names_;
  Table ids_{0, ByName{&names_}, ByName{&names_}};
  int64_t numbered_ = 0;
};

}  // namespace gridreach
