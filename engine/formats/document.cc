#include "formats/document.h"

#include <rapidjson/error/en.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "text/file.h"

namespace gridreach {

absl::StatusOr<std::unique_ptr<Document>> Document::Read(const std::string& path, Format format,
                                                         Files& files) {
  GR_ASSIGN(Input input, Input::Open(files, path));
  auto document = std::make_unique<Document>();
  std::string& text = document->text;
  GR_TRY(input.ReadRest(text, kMaxWholeFileBytes));
  if (const std::optional<std::string> binary = DescribeBinary(text)) {
    return Invalid(input.name(), ": ", *binary);
  }
  if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
  document->path = path;
  document->format = format;
  document->is_xml =
      format == Format::kTiled && absl::StartsWith(absl::StripLeadingAsciiWhitespace(text), "<");
  if (document->is_xml) return document;

  // Python writes NaN and Infinity.
  constexpr unsigned kFlags = rapidjson::kParseIterativeFlag | rapidjson::kParseNanAndInfFlag |
                              rapidjson::kParseTrailingCommasFlag;
  const JsonDocument& json = document->json.Parse<kFlags>(text.c_str());
  const size_t end = json.HasParseError() ? json.GetErrorOffset() : text.find('\0');
  if (end != std::string::npos) {
    const auto line = std::count(text.begin(), text.begin() + std::min(end, text.size()), '\n') + 1;
    return Invalid(input.name(), ":", line, ": this is not valid JSON: ",
                   json.HasParseError() ? rapidjson::GetParseError_En(json.GetParseError())
                                        : "It has a zero byte.");
  }
  text = std::string();
  if (format == Format::kJson && json.IsObject()) {
    const absl::string_view type = TextOf(MemberOf(json, "type"));
    // Tiled wrote no type before version 1.0.
    const bool tiled = type == "map" || (type.empty() && json.HasMember("tilesets"));
    if (!tiled && type.empty()) {
      return Invalid(input.name(), ": a JSON map is an array of rows, or GeoJSON or a Tiled map, ",
                     "which have a \"type\"");
    }
    document->format = tiled ? Format::kTiled : Format::kGeoJson;
  }
  return document;
}

}  // namespace gridreach
