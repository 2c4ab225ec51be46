#include <zlib.h>

#include <algorithm>
#include <new>
#include <utility>

#include "base/progress.h"
#include "base/status.h"
#include "text/file.h"

namespace gridreach {

// zlib's own gzread is not used, because it passes over whatever follows the gzip data in silence.
class Input::Source {
 public:
  Source(std::unique_ptr<Files::Reader> file, std::string name)
      : name_(std::move(name)), file_(std::move(file)), size_(file_->size()) {}
  ~Source() {
    if (gzipped_) inflateEnd(&stream_);
  }
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;

  // Reads as much as tells whether the file is gzipped. If not, `start` gets those bytes.
  absl::Status Start(std::string& start) {
    start.resize(2);
    GR_ASSIGN(const size_t count, ReadRaw(start));
    start.resize(count);
    if (start != "\x1f\x8b") return absl::OkStatus();
    if (inflateInit2(&stream_, kGzipWindow) != Z_OK) throw std::bad_alloc();
    gzipped_ = true;
    packed_ = std::exchange(start, "");
    Offer(packed_.size());
    return absl::OkStatus();
  }

  absl::StatusOr<size_t> Read(std::span<char> buffer) {
    constexpr size_t kBetweenCheckpoints = size_t{1} << 22;
    size_t done = 0;
    while (done < buffer.size()) {
      const auto part = buffer.subspan(done, std::min(buffer.size() - done, kBetweenCheckpoints));
      GR_ASSIGN(const size_t count, gzipped_ ? Unzip(part) : ReadRaw(part));
      done += count;
      GR_TRY(Checkpoint("read", offset_, size_));
      if (count < part.size()) break;
    }
    return done;
  }

  const std::string& name() const { return name_; }
  int64_t least_left() const { return std::max<int64_t>(size_ - offset_, 0); }

 private:
  absl::StatusOr<size_t> ReadRaw(std::span<char> buffer) {
    GR_ASSIGN(const size_t count, file_->Read(buffer));
    offset_ += static_cast<int64_t>(count);
    return count;
  }

  void Offer(size_t count) {
    stream_.next_in = reinterpret_cast<Bytef*>(packed_.data());
    stream_.avail_in = count;
  }

  // A file may be several gzip members, one after another, and may be padded with zeros.
  absl::StatusOr<size_t> Unzip(std::span<char> buffer) {
    stream_.next_out = reinterpret_cast<Bytef*>(buffer.data());
    stream_.avail_out = buffer.size();
    while (stream_.avail_out > 0) {
      if (stream_.avail_in == 0) {
        packed_.resize(size_t{1} << 16);
        GR_ASSIGN(const size_t count, ReadRaw(packed_));
        Offer(count);
      }
      if (between_members_) {
        if (stream_.avail_in == 0) break;
        if (*stream_.next_in == 0) {
          ++stream_.next_in;
          --stream_.avail_in;
          continue;
        }
        if (*stream_.next_in != 0x1f) {
          return Invalid(name_, ": something was appended to the gzip data; unpack the file, join ",
                         "the two parts, and pack it again");
        }
        inflateReset(&stream_);
      }
      const int result = inflate(&stream_, Z_NO_FLUSH);
      if (result == Z_MEM_ERROR) throw std::bad_alloc();
      between_members_ = result == Z_STREAM_END;
      if (result != Z_OK && !between_members_) {
        return Invalid(name_, ": the gzip data is damaged or cut short");
      }
    }
    return buffer.size() - stream_.avail_out;
  }

  const std::string name_;
  const std::unique_ptr<Files::Reader> file_;
  const int64_t size_;  // 0 if it is not known.
  int64_t offset_ = 0;

  bool gzipped_ = false;
  bool between_members_ = false;
  z_stream stream_ = {};
  std::string packed_;
};

Input::Input(std::unique_ptr<Source> source) : source_(std::move(source)) {}
Input::Input(Input&&) noexcept = default;
Input& Input::operator=(Input&&) noexcept = default;
Input::~Input() = default;

absl::StatusOr<Input> Input::Open(Files& files, const std::string& path) {
  GR_ASSIGN(std::unique_ptr<Files::Reader> file, files.Open(path));
  Input input(std::make_unique<Source>(std::move(file), DisplayName(path)));
  GR_TRY(input.source_->Start(input.peeked_));
  return input;
}

const std::string& Input::name() const { return source_->name(); }

int64_t Input::least_left() const { return std::ssize(peeked_) + source_->least_left(); }

absl::StatusOr<size_t> Input::Read(std::span<char> buffer) {
  const size_t copied = peeked_.copy(buffer.data(), buffer.size());
  peeked_.erase(0, copied);
  GR_ASSIGN(const size_t count, source_->Read(buffer.subspan(copied)));
  return copied + count;
}

absl::StatusOr<absl::string_view> Input::Peek(size_t count) {
  if (const size_t kept = peeked_.size(); kept < count) {
    peeked_.resize(count);
    GR_ASSIGN(const size_t added, source_->Read(std::span(peeked_).subspan(kept)));
    peeked_.resize(kept + added);
  }
  return absl::string_view(peeked_).substr(0, count);
}

absl::Status Input::ReadRest(std::string& bytes, int64_t limit) {
  constexpr size_t kChunk = size_t{1} << 16;
  const auto too_big = [&] {
    return OverLimit(name(), ": this kind of file is limited to ", limit, " bytes");
  };
  if (least_left() > limit) return too_big();
  bytes.reserve(bytes.size() + static_cast<size_t>(least_left()) + kChunk);
  for (size_t count = kChunk; count == kChunk;) {
    const size_t kept = bytes.size();
    bytes.resize(kept + kChunk);
    GR_ASSIGN(count, Read(std::span(bytes).subspan(kept)));
    bytes.resize(kept + count);
    if (std::cmp_greater(bytes.size(), limit)) return too_big();
  }
  return absl::OkStatus();
}

}  // namespace gridreach
