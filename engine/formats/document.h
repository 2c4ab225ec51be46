// The formats that are JSON or XML, and so are read whole.

#pragma once

#include <memory>
#include <string>

#include "formats/features.h"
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
absl::StatusOr<Map> ReadTiled(const Document& document, const ReadOptions& options, ReadRun& run);
absl::StatusOr<Features> ReadGeoJson(const Document& document, bool with_costs);

// Whether it is an array of rows that starts with true or false.
bool IsBooleanRows(const Document& document);
// Whether its rows are strings, as a picture's are.
bool IsStringRows(const Document& document);

}  // namespace gridreach
