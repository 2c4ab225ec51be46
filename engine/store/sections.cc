#include "store/sections.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/status.h"
#include "text/fields.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace gridreach {
namespace {

static_assert(std::endian::native == std::endian::little, "arrays are saved as they are in memory");

constexpr std::array<char, 8> kMagic = {'\x89', 'G', 'R', 'I', '\r', '\n', '\x1a', '\n'};

struct FileHeader {
  std::array<char, 8> magic = kMagic;
  uint64_t checksum = 0;  // Of the rest of the header.
  uint32_t version = kGriVersion;
  uint32_t unused = 0;
  uint64_t file_size = 0;
  std::array<char, 32> zeros{};
};

struct SectionHeader {
  uint64_t checksum = 0;  // Of the rest of the section.
  uint64_t size = 0;      // With this header: a multiple of kBlockAlignment.
  SectionKind kind{};
  std::array<char, 36> zeros{};
};
static_assert(sizeof(FileHeader) == kBlockAlignment && sizeof(SectionHeader) == kBlockAlignment);

template <typename T>
std::string BytesOfValue(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

uint64_t ChecksumOfPieces(std::span<const absl::string_view> pieces) {
  XXH3_state_t state = {};
  XXH3_64bits_reset(&state);
  for (const absl::string_view piece : pieces)
    XXH3_64bits_update(&state, piece.data(), piece.size());
  return XXH3_64bits_digest(&state);
}

}  // namespace

uint64_t Checksum(std::span<const char> bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

absl::Status Damaged(absl::string_view how) {
  return absl::DataLossError(absl::StrCat("the saved index ", how, "; make it again from its map"));
}

absl::Status ChecksumError() { return Damaged("has been changed: its checksum is wrong"); }

absl::StatusOr<uint32_t> VersionOf(std::span<const char> file) {
  FileHeader header;
  if (file.size() < kMagic.size() || !std::ranges::equal(file.first(kMagic.size()), kMagic)) {
    return Invalid("this is not a saved gridreach index");
  }
  if (file.size() < sizeof header) return Damaged("is cut short");
  std::memcpy(&header, file.data(), sizeof header);
  if (header.version > kGriVersion) {
    return Invalid("the saved index has format version ", header.version,
                   ", which needs a newer gridreach; this one reads up to ", kGriVersion);
  }
  if (file.size() < header.file_size) return Damaged("is cut short");
  // In version 1, the one checksum is of the whole file.
  const auto covered = file.first(header.version == 1 ? file.size() : sizeof header)
                           .subspan(offsetof(FileHeader, version));
  if (file.size() > header.file_size || header.version == 0 || Checksum(covered) != header.checksum)
    return ChecksumError();
  return header.version;
}

std::vector<absl::string_view> SectionWriter::Finish() {
  static constexpr std::array<char, kBlockAlignment> kZeros{};
  FileHeader file = {.file_size = sizeof file};
  std::vector<absl::string_view> pieces(1);
  for (Section& section : sections_) {
    const size_t padding = -section.blocks.size() % kBlockAlignment;
    SectionHeader header = {.size = sizeof header + section.blocks.size() + padding,
                            .kind = section.kind};
    section.header = BytesOfValue(header);
    const size_t first = pieces.size();
    pieces.push_back(absl::string_view(section.header).substr(sizeof header.checksum));
    pieces.insert(pieces.end(), section.blocks.pieces().begin(), section.blocks.pieces().end());
    pieces.emplace_back(kZeros.data(), padding);
    header.checksum = ChecksumOfPieces(std::span(pieces).subspan(first));
    pieces[first] = section.header = BytesOfValue(header);
    file.file_size += header.size;
  }
  file.checksum = Checksum(BytesOfValue(file).substr(offsetof(FileHeader, version)));
  pieces[0] = header_ = BytesOfValue(file);
  return pieces;
}

absl::StatusOr<SectionReader> SectionReader::Open(const Array<char>& file) {
  const auto owner = std::make_shared<Array<char>>(file);
  SectionReader reader;
  for (std::span<const char> rest = file.subspan(sizeof(FileHeader)); !rest.empty();) {
    SectionHeader header;
    if (rest.size() >= sizeof header) std::memcpy(&header, rest.data(), sizeof header);
    const bool fits =
        header.size > 0 && header.size <= rest.size() && header.size % kBlockAlignment == 0;
    if (!fits) return ChecksumError();
    const std::span<const char> section = rest.first(static_cast<size_t>(header.size));
    if (Checksum(section.subspan(sizeof header.checksum)) != header.checksum)
      return ChecksumError();
    reader.sections_.emplace_back(header.kind, Array<char>(section.subspan(sizeof header), owner));
    rest = rest.subspan(section.size());
  }
  return reader;
}

std::optional<BlockReader> SectionReader::Take(const SectionKind& kind) {
  const auto found = std::ranges::find_if(sections_, [&](const auto& section) {
    return section.first.tag == kind.tag && section.first.version == kind.version;
  });
  if (found == sections_.end()) return std::nullopt;
  BlockReader blocks(found->second);
  sections_.erase(found);
  return blocks;
}

absl::Status SectionReader::CheckNoneLeft() const {
  for (const auto& [kind, bytes] : sections_) {
    if (kind.is_derived != 0) continue;
    return Invalid("the saved index has version ", kind.version, " of the section ",
                   Quoted({kind.tag.data(), kind.tag.size()}), ", which needs a newer gridreach");
  }
  return absl::OkStatus();
}

}  // namespace gridreach
