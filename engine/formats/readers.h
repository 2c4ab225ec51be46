// One reader a map format, each in a file of its own. read_map.cc chooses among them.

#pragma once

#include <string>

#include "gridreach/io.h"
#include "text/lines.h"

namespace gridreach {

absl::StatusOr<Map> ReadList(LineReader lines, const ReadOptions& options);
absl::StatusOr<Map> ReadPicture(LineReader lines, const ReadOptions& options);
absl::StatusOr<Map> ReadMatrix(LineReader lines, const ReadOptions& options);
absl::StatusOr<Map> ReadMovingAi(LineReader lines, const ReadOptions& options);
absl::StatusOr<Map> ReadRos(const std::string& path, const ReadOptions& options);
absl::StatusOr<Index> ReadGri(const std::string& path, const ReadOptions& options);

// Whether a text that starts so is meant as a picture, though perhaps with a stray character.
bool LooksLikePicture(absl::string_view start);

// The format that a name's extension stands for, or kAuto.
Format FormatOfName(const std::string& path);

// The options' choice of model, over `stored`.
Model ChooseModel(const ReadOptions& options, const Model& stored, const Legend& legend);

}  // namespace gridreach
