#include "base/status.h"
#include "gridreach/io.h"

namespace gridreach {

void ReadReport::AddFile(const std::string& path, Format rewritable_as, Files& files) {
  files_.push_back({files.LastingName(path), rewritable_as});
}

absl::Status ReadReport::CheckOutput(const std::string& path, Files& files) const {
  return Check(path, Format::kAuto, files);
}

absl::Status ReadReport::CheckMapOutput(const std::string& path, Files& files) const {
  const Format format = FormatOfName(path);
  return Check(path, format == Format::kAuto ? Format::kList : format, files);
}

absl::Status ReadReport::Check(const std::string& path, Format format, Files& files) const {
  for (const File& file : files_) {
    if (format != Format::kAuto && format == file.rewritable_as) continue;
    if (files.WouldReplace(path, file.path)) {
      return Invalid(path, ": this file was read as input, and writing here would lose what it ",
                     "holds; choose another name");
    }
  }
  return absl::OkStatus();
}

}  // namespace gridreach
