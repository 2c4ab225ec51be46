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

// The format that the options or else the name ask for, or kAuto.
Format FormatOf(const std::string& path, const ReadOptions& options);

// Refuses an option that means nothing for the format.
absl::Status CheckOptions(const std::string& path, Format format, const ReadOptions& options);
absl::Status OwnBoundsError(const Rect& own);

// Reads any format but a saved index, and applies `bounds` and `invert`.
absl::StatusOr<Map> ReadMapFile(const std::string& path, const ReadOptions& options);

// The options' choice of model, over `stored`.
Model ChooseModel(const ReadOptions& options, const Model& stored, const Legend& legend);

}  // namespace gridreach
