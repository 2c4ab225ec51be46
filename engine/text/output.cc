#include <zlib.h>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/match.h"
#include "base/progress.h"
#include "base/status.h"
#include "text/file.h"

namespace gridreach {
namespace {

// Passes on what `produce` gives, in pieces that take little time each.
absl::Status SendInPieces(ByteProducer produce, ByteSink sink) {
  constexpr size_t kPiece = size_t{1} << 18;
  int64_t written = 0;
  return produce([&](absl::string_view bytes) -> absl::Status {
    for (size_t at = 0; at < bytes.size(); at += kPiece) {
      const absl::string_view piece = bytes.substr(at, kPiece);
      GR_TRY(sink(piece));
      written += std::ssize(piece);
      GR_TRY(Checkpoint("write", written));
    }
    return absl::OkStatus();
  });
}

absl::Status SendGzipped(ByteProducer produce, ByteSink sink) {
  constexpr int kUsualMemoryLevel = 8;
  z_stream stream = {};
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, kGzipWindow, kUsualMemoryLevel,
                   Z_DEFAULT_STRATEGY) != Z_OK) {
    return OverLimit("out of memory");
  }
  const absl::Cleanup end = [&] { deflateEnd(&stream); };
  std::string packed(size_t{1} << 16, '\0');
  const auto pack = [&](absl::string_view piece, int flush) -> absl::Status {
    stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(piece.data()));
    stream.avail_in = static_cast<uInt>(piece.size());
    do {
      stream.next_out = reinterpret_cast<Bytef*>(packed.data());
      stream.avail_out = static_cast<uInt>(packed.size());
      deflate(&stream, flush);  // With room for output, it cannot fail.
      GR_TRY(sink({packed.data(), packed.size() - stream.avail_out}));
    } while (stream.avail_out == 0);
    return absl::OkStatus();
  };
  GR_TRY(SendInPieces(produce, [&](absl::string_view piece) { return pack(piece, Z_NO_FLUSH); }));
  return pack("", Z_FINISH);
}

}  // namespace

absl::Status WriteStream(Files& files, const std::string& path, ByteProducer produce) {
  const auto send = absl::EndsWithIgnoreCase(path, ".gz") ? SendGzipped : SendInPieces;
  return files.Write(path, [&](ByteSink sink) { return send(produce, sink); });
}

}  // namespace gridreach
