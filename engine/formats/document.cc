#include "formats/document.h"

#include <rapidjson/error/en.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "text/file.h"

namespace gridreach {
namespace {

// Python writes NaN and Infinity.
constexpr unsigned kJsonFlags = rapidjson::kParseIterativeFlag | rapidjson::kParseNanAndInfFlag |
                                rapidjson::kParseTrailingCommasFlag |
                                rapidjson::kParseStopWhenDoneFlag;

// Parses one JSON value; or a GeoJSON sequence, which becomes one collection.
absl::Status ParseJson(const std::string& name, Document& document) {
  std::string& text = document.text;
  const auto error = [&](size_t at, absl::string_view cause) {
    const auto line = std::count(text.begin(), text.begin() + std::min(at, text.size()), '\n') + 1;
    return Invalid(name, ":", line, ": ", cause);
  };
  const std::string not_json = "this is not valid JSON: ";
  if (const size_t zero = text.find('\0'); zero != std::string::npos) {
    return error(zero, not_json + "It has a zero byte.");
  }
  std::ranges::replace(text, '\x1e', ' ');  // RFC 8142 puts one before each text.

  auto& allocator = document.json.GetAllocator();
  Json items(rapidjson::kArrayType);
  rapidjson::StringStream stream(text.c_str());
  for (bool more = true; more;) {
    const size_t start = stream.Tell();
    JsonDocument item(&allocator);
    if (item.ParseStream<kJsonFlags>(stream).HasParseError()) {
      return error(item.GetErrorOffset(), not_json + GetParseError_En(item.GetParseError()));
    }
    rapidjson::SkipWhitespace(stream);
    more = stream.Peek() != '\0';
    if (more || !items.Empty()) {
      if (document.format == Format::kTiled || TextOf(MemberOf(item, "type")).empty()) {
        return error(items.Empty() ? stream.Tell() : start,
                     not_json + "Only GeoJSON may have several values, one after another.");
      }
      if (item.HasMember("crs")) {
        return error(start, "a GeoJSON sequence has no \"crs\"; write one FeatureCollection");
      }
    }
    items.PushBack(static_cast<Json&>(item), allocator);
  }
  Json& root = document.json;
  if (items.Size() == 1) {
    root = items[0];
  } else {
    root.SetObject().AddMember("type", "FeatureCollection", allocator);
    root.AddMember("features", items, allocator);
  }
  return absl::OkStatus();
}

}  // namespace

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

  GR_TRY(ParseJson(input.name(), *document));
  const JsonDocument& json = document->json;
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
