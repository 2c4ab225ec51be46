#include "fuzz/targets.h"
#include "support/files.h"

namespace gridreach {
namespace {

// Each folder is a target. Its seeds are good files; the other inputs once showed a fault.
TEST(Corpus, SeedsAreAcceptedAndPastFaultsAreRefused) {
  int count = 0;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(SourceFile("tests/fuzz/corpus"))) {
    if (entry.is_directory()) continue;
    const std::filesystem::path& path = entry.path();
    EXPECT_EQ(RunFuzzTarget(path.parent_path().filename(), Contents(path)),
              !path.filename().string().starts_with("bad"))
        << path;
    ++count;
  }
  EXPECT_GE(count, 12);
}

}  // namespace
}  // namespace gridreach
