// Where the calls of io.h find their bytes: the system's files, or some in memory.
//
//   gridreach::MemoryFiles files;
//   files.Put("office.yaml", yaml);
//   files.Put("office.png", png);
//   absl::StatusOr<gridreach::Index> index = gridreach::OpenIndex("office.yaml", {}, files);

#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace gridreach {

// Takes the next bytes of a file.
using ByteSink = absl::FunctionRef<absl::Status(absl::string_view)>;
// Gives a whole file to a sink.
using ByteProducer = absl::FunctionRef<absl::Status(ByteSink)>;

class Gis;

// Named sequences of bytes, taken as they are: gzip is undone and done above this. Errors start
// with the name.
class Files {
 public:
  class Reader {
   public:
    virtual ~Reader() = default;
    // Fills `buffer`, unless the file ends first. Returns the number of bytes.
    virtual absl::StatusOr<size_t> Read(std::span<char> buffer) = 0;
    // Of the whole file, or 0 if that is not known.
    virtual int64_t size() const = 0;
  };

  virtual ~Files() = default;

  // Fails with kNotFound if there is no such file.
  virtual absl::StatusOr<std::unique_ptr<Reader>> Open(const std::string& name) = 0;
  // After a failure, any old file is whole.
  virtual absl::Status Write(const std::string& name, ByteProducer produce) = 0;
  virtual bool Exists(const std::string& name) = 0;

  // A name that goes on meaning the same file, even if the working folder changes.
  virtual std::string LastingName(const std::string& name) { return name; }
  // Whether writing `output` would replace the file that has this lasting name.
  virtual bool WouldReplace(const std::string& output, const std::string& lasting_name) {
    return LastingName(output) == lasting_name;
  }

  // What opens these files' GIS formats. GDAL finds a file by itself, so only the system's have it.
  virtual absl::StatusOr<const Gis*> LoadGis() {
    return absl::UnimplementedError(
        "this format needs GDAL, which reads and writes only the system's own files");
  }
};

// Like a standard container, it takes many readers or one writer.
class MemoryFiles : public Files {
 public:
  void Put(const std::string& name, std::string bytes);
  // Null if there is no such file.
  std::shared_ptr<const std::string> Get(const std::string& name) const;

  absl::StatusOr<std::unique_ptr<Reader>> Open(const std::string& name) override;
  absl::Status Write(const std::string& name, ByteProducer produce) override;
  bool Exists(const std::string& name) override { return Get(name) != nullptr; }
  std::string LastingName(const std::string& name) override;

 private:
  std::map<std::string, std::shared_ptr<const std::string>> files_;
};

// The default of every call that takes Files. It is in the app library, so a program that links
// only io must pass its own.
//
// "-" is standard input or output. Links are followed. A regular file takes its name only once it
// is complete, so a failure or a signal leaves the old one whole. A device, a pipe or an open
// descriptor such as /dev/stdout is written where it stands.
Files& SystemFiles();

}  // namespace gridreach
