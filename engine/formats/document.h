// The formats that are JSON or XML, and so are read whole.

#pragma once

#include <memory>
#include <string>

#include "formats/readers.h"
#include "text/json.h"

namespace gridreach {

struct Document {
  // `format` is kJson, kTiled or kGeoJson. A .json file may turn out to be either of the others.
  static absl::StatusOr<std::unique_ptr<Document>> Read(const std::string& path, Format format,
                                                        Files& files);

  std::string path;
  Format format = Format::kJson;
  bool is_xml = false;
  std::string text;   // If it is XML.
  JsonDocument json;  // If it is not.
};

// Errors do not name the file.
absl::StatusOr<Map> ReadJsonRows(const Document& document, const ReadOptions& options);
absl::StatusOr<Map> ReadTiled(const Document& document, const ReadOptions& options, Files& files);
absl::StatusOr<DecodedMap> ReadGeoJson(const Document& document, const ReadOptions& options,
                                       const DecodedMap* below);
// Each feature's cells, at the cost in its properties, for laying over `below`.
absl::StatusOr<std::vector<Zone>> ReadGeoJsonZones(const Document& document,
                                                   const ReadOptions& options,
                                                   const DecodedMap& below);

// Whether it is an array of rows that starts with true or false.
bool IsBooleanRows(const Document& document);

}  // namespace gridreach
