// Stands in for engine/system.

#include "gridreach/files.h"

namespace gridreach {
namespace {

class NoFiles : public MemoryFiles {
 public:
  absl::Status Write(const std::string& name, ByteProducer /*produce*/) override {
    return absl::UnimplementedError(name + ": this build of gridreach writes no files");
  }
};

}  // namespace

Files& SystemFiles() {
  static auto* const files = new NoFiles;
  return *files;
}

}  // namespace gridreach
