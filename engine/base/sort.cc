#include "base/sort.h"

#include <algorithm>
#include <tuple>

#include "hwy/contrib/sort/vqsort.h"

namespace gridreach {
namespace {

// Below this, vqsort's set-up costs more than it saves.
constexpr size_t kLeastVectorSort = 200;

}  // namespace

void Sort(std::span<uint64_t> keys) {
  if (keys.size() < kLeastVectorSort) {
    std::sort(keys.begin(), keys.end());
  } else {
    hwy::Sorter()(keys.data(), keys.size(), hwy::SortAscending());
  }
}

void Sort(std::span<WideKey> keys) {
  if (keys.size() < kLeastVectorSort) {
    std::sort(keys.begin(), keys.end(), [](const WideKey& a, const WideKey& b) {
      return std::tie(a.high, a.low) < std::tie(b.high, b.low);
    });
  } else {
    static_assert(sizeof(WideKey) == sizeof(hwy::uint128_t));
    hwy::Sorter()(reinterpret_cast<hwy::uint128_t*>(keys.data()), keys.size(),
                  hwy::SortAscending());
  }
}

}  // namespace gridreach
