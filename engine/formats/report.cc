#include <filesystem>

#include "formats/readers.h"

namespace gridreach {

void ReadReport::AddFile(const std::string& path, Format rewritable_as) {
  std::error_code ignored;
  files_.push_back(
      {std::filesystem::absolute(path == "-" ? "/dev/stdin" : path, ignored), rewritable_as});
}

absl::Status ReadReport::CheckOutput(const std::string& path) const {
  return Check(path, Format::kAuto);
}

absl::Status ReadReport::CheckMapOutput(const std::string& path) const {
  const Format format = FormatOfName(path);
  return Check(path, format == Format::kAuto ? Format::kList : format);
}

absl::Status ReadReport::Check(const std::string& path, Format format) const {
  std::error_code ignored;
  if (path == "-" || !std::filesystem::is_regular_file(path, ignored)) return absl::OkStatus();
  for (const File& file : files_) {
    if (format != Format::kAuto && format == file.rewritable_as) continue;
    if (std::filesystem::equivalent(path, file.path, ignored)) {
      return Invalid(path, ": this file was read as input, and writing here would lose what it ",
                     "holds; choose another name");
    }
  }
  return absl::OkStatus();
}

}  // namespace gridreach
