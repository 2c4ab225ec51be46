#include <filesystem>
#include <utility>

#include "base/status.h"
#include "gridreach/files.h"

namespace gridreach {
namespace {

class MemoryReader : public Files::Reader {
 public:
  explicit MemoryReader(std::shared_ptr<const std::string> bytes) : bytes_(std::move(bytes)) {}

  absl::StatusOr<size_t> Read(std::span<char> buffer) override {
    const size_t count = bytes_->copy(buffer.data(), buffer.size(), offset_);
    offset_ += count;
    return count;
  }
  int64_t size() const override { return std::ssize(*bytes_); }

 private:
  const std::shared_ptr<const std::string> bytes_;
  size_t offset_ = 0;
};

// So that a ROS map finds "map.png" as "./map.png".
std::string NormalName(const std::string& name) {
  return std::filesystem::path(name).lexically_normal().generic_string();
}

}  // namespace

void MemoryFiles::Put(const std::string& name, std::string bytes) {
  auto file = std::make_shared<const std::string>(std::move(bytes));
  files_.insert_or_assign(NormalName(name), std::move(file));
}

std::shared_ptr<const std::string> MemoryFiles::Get(const std::string& name) const {
  const auto file = files_.find(NormalName(name));
  return file == files_.end() ? nullptr : file->second;
}

std::string MemoryFiles::LastingName(const std::string& name) { return NormalName(name); }

absl::StatusOr<std::unique_ptr<Files::Reader>> MemoryFiles::Open(const std::string& name) {
  if (!Exists(name)) return absl::NotFoundError(name + ": cannot open: there is no such file");
  return std::make_unique<MemoryReader>(Get(name));
}

absl::Status MemoryFiles::Write(const std::string& name, ByteProducer produce) {
  std::string bytes;
  GR_TRY(produce([&](absl::string_view piece) {
    absl::StrAppend(&bytes, piece);
    return absl::OkStatus();
  }));
  Put(name, std::move(bytes));
  return absl::OkStatus();
}

}  // namespace gridreach
