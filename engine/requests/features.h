// Paths as a file of GeoJSON.

#pragma once

#include "requests/question.h"

namespace gridreach {

// Writes the request's output: a FeatureCollection, whose list "features" is what `put_list` puts.
absl::Status SaveFeatures(const Question& question,
                          absl::FunctionRef<absl::Status(Reply& file)> put_list);

// One member of that list. The map must have a frame.
absl::Status PutFeature(const Question& question, const Asked& asked, const Path& path);

}  // namespace gridreach
