#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <utility>

#include "base/status.h"

namespace gridreach {

// Holds at most one object for each key, built on first use. Thread-safe.
template <typename Key>
class KeyedCache {
 public:
  // `build` returns absl::StatusOr<T>, and a key always has the same T. Other callers for the key
  // wait for it. A failure is not kept.
  template <typename T, typename Build>
  absl::StatusOr<const T*> Get(const Key& key, Build build) const {
    Slot& slot = SlotFor(key);
    const std::lock_guard lock(slot.mutex);
    if (slot.object == nullptr) {
      GR_ASSIGN(T object, absl::StatusOr<T>(build()));
      slot.object = std::make_shared<const T>(std::move(object));
    }
    return static_cast<const T*>(slot.object.get());
  }

  // Supplies an object ahead of any call to Get.
  template <typename T>
  void Put(const Key& key, T object) {
    SlotFor(key).object = std::make_shared<const T>(std::move(object));
  }

 private:
  struct Slot {
    std::mutex mutex;
    std::shared_ptr<const void> object;
  };

  Slot& SlotFor(const Key& key) const {
    const std::lock_guard lock(mutex_);
    return slots_[key];
  }

  mutable std::mutex mutex_;
  mutable std::map<Key, Slot> slots_;
};

// One object of each type. It lets an index keep things for layers that it knows nothing about.
class Cache {
 public:
  template <typename T, typename Build>
  absl::StatusOr<const T*> Get(Build build) const {
    return by_type_.Get<T>(&tag_<T>, build);
  }

  template <typename T>
  void Put(T object) {
    by_type_.Put(&tag_<T>, std::move(object));
  }

 private:
  // Its address stands for the type. MinGW does not order std::type_index consistently.
  template <typename T>
  static inline char tag_ = 0;

  KeyedCache<const char*> by_type_;
};

}  // namespace gridreach
