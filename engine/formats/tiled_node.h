// An element of a Tiled file, whether that is XML or JSON. The two mostly use the same names.

#pragma once

#include <memory>
#include <optional>
#include <pugixml.hpp>
#include <string>
#include <vector>

#include "formats/document.h"

namespace gridreach {

// It lasts as long as its document and its TiledTree do.
class TiledNode {
 public:
  explicit TiledNode(pugi::xml_node xml) : xml_(xml) {}
  explicit TiledNode(const Json& json) : json_(&json) {}

  bool is_xml() const { return json_ == nullptr; }
  const pugi::xml_node& xml() const { return xml_; }
  const Json& json() const { return *json_; }

  // An attribute, or a member. Text is empty if there is none, and a number 0. One that is
  // misspelled is NaN.
  bool Has(const char* name) const;
  std::string Text(const char* name) const;
  double Number(const char* name) const;
  // Cut to a range in which sums cannot overflow.
  int64_t Whole(const char* name) const;

  // A child element, or a member that is neither null nor false.
  std::optional<TiledNode> Child(const char* name) const;
  // The child elements with this tag, or the items of this array.
  std::vector<TiledNode> Children(const char* tag, const char* array) const;

 private:
  pugi::xml_node xml_;
  const Json* json_ = nullptr;
};

// A string, a number or a boolean, as XML would spell it.
std::string SpellingOf(const Json& value);

struct TiledTree {
  static absl::StatusOr<TiledTree> Of(const Document& document);

  std::unique_ptr<pugi::xml_document> xml;
  TiledNode root;
};

}  // namespace gridreach
