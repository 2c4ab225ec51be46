#include "formats/tiled_node.h"

#include <algorithm>
#include <cmath>

#include "text/fields.h"

namespace gridreach {

std::string SpellingOf(const Json& value) {
  if (value.IsBool()) return value.GetBool() ? "true" : "false";
  if (value.IsInt64()) return absl::StrCat(value.GetInt64());
  return value.IsNumber() ? absl::StrCat(value.GetDouble()) : std::string(TextOf(value));
}

bool TiledNode::Has(const char* name) const {
  return is_xml() ? !xml_.attribute(name).empty() : !MemberOf(*json_, name).IsNull();
}

std::string TiledNode::Text(const char* name) const {
  return is_xml() ? xml_.attribute(name).value() : SpellingOf(MemberOf(*json_, name));
}

double TiledNode::Number(const char* name) const {
  if (!is_xml() && MemberOf(*json_, name).IsNumber()) return MemberOf(*json_, name).GetDouble();
  const std::string text = Text(name);
  return text.empty() ? 0 : ToNumber(text).value_or(NAN);
}

int64_t TiledNode::Whole(const char* name) const {
  const double number = Number(name);
  return std::isnan(number) ? 0 : static_cast<int64_t>(std::clamp(number, -1e15, 1e15));
}

std::optional<TiledNode> TiledNode::Child(const char* name) const {
  if (is_xml()) {
    return xml_.child(name).empty() ? std::nullopt : std::optional(TiledNode(xml_.child(name)));
  }
  const Json& member = MemberOf(*json_, name);
  return member.IsNull() || member.IsFalse() ? std::nullopt : std::optional(TiledNode(member));
}

std::vector<TiledNode> TiledNode::Children(const char* tag, const char* array) const {
  std::vector<TiledNode> children;
  for (const pugi::xml_node& child : xml_.children(tag)) children.emplace_back(child);
  if (!is_xml() && MemberOf(*json_, array).IsArray()) {
    for (const Json& item : MemberOf(*json_, array).GetArray()) children.emplace_back(item);
  }
  return children;
}

absl::StatusOr<TiledTree> TiledTree::Of(const Document& document) {
  if (!document.is_xml) return TiledTree{.root = TiledNode(document.json)};
  auto xml = std::make_unique<pugi::xml_document>();
  const pugi::xml_parse_result parsed =
      xml->load_buffer(document.text.data(), document.text.size());
  if (!parsed) {
    return Invalid("this is not valid XML, at byte ", parsed.offset, ": ", parsed.description());
  }
  const TiledNode root(xml->document_element());
  return TiledTree{std::move(xml), root};
}

}  // namespace gridreach
