// The container of a .gri file, version 2: a header, and tagged sections. docs/gri.md is the
// specification; change both together.

#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "base/blocks.h"

namespace gridreach {

inline constexpr uint32_t kGriVersion = 2;

struct SectionKind {
  std::array<char, 4> tag;
  uint32_t version;
  // A derived section can be made again from the others, so a reader may skip it.
  uint32_t is_derived;
};

class SectionWriter {
 public:
  BlockWriter& Add(const SectionKind& kind) { return sections_.emplace_back(kind).blocks; }
  // For an array that was made only to be written.
  template <typename T>
  const T& Keep(T value) {
    auto kept = std::make_shared<const T>(std::move(value));
    kept_.push_back(kept);
    return *kept;
  }

  // The whole file, as pieces that live as long as the writer and its arrays.
  std::vector<absl::string_view> Finish();

 private:
  struct Section {
    explicit Section(const SectionKind& kind) : kind(kind) {}

    SectionKind kind;
    BlockWriter blocks;
    std::string header;
  };

  std::string header_;
  std::deque<Section> sections_;
  std::vector<std::shared_ptr<const void>> kept_;
};

class SectionReader {
 public:
  // Checks every checksum. `file` starts at a multiple of kBlockAlignment, and has version 2.
  static absl::StatusOr<SectionReader> Open(const Array<char>& file);

  // Nothing if the file has no such section, in this version.
  std::optional<BlockReader> Take(const SectionKind& kind);
  // Fails if a section that is not derived has not been taken.
  absl::Status CheckNoneLeft() const;

 private:
  std::vector<std::pair<SectionKind, Array<char>>> sections_;
};

// Fails unless `file` starts as a .gri of a version that can be read, and is whole.
absl::StatusOr<uint32_t> VersionOf(std::span<const char> file);

uint64_t Checksum(std::span<const char> bytes);
absl::Status Damaged(absl::string_view how);
absl::Status ChecksumError();

}  // namespace gridreach
