#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <typeindex>
#include <utility>

#include "base/status.h"

namespace gridreach {

// Holds at most one object of each type, built on first use. Thread-safe. Being keyed by type, it
// lets an index keep things for layers that it knows nothing about.
class Cache {
 public:
  // `build` returns absl::StatusOr<T>. Other callers for T wait for it. A failure is not kept.
  template <typename T, typename Build>
  absl::StatusOr<const T*> Get(Build build) const {
    Slot& slot = SlotFor(typeid(T));
    const std::lock_guard lock(slot.mutex);
    if (slot.object == nullptr) {
      GR_ASSIGN(T object, absl::StatusOr<T>(build()));
      slot.object = std::make_shared<const T>(std::move(object));
    }
    return static_cast<const T*>(slot.object.get());
  }

  // Supplies T ahead of any call to Get.
  template <typename T>
  void Put(T object) {
    SlotFor(typeid(T)).object = std::make_shared<const T>(std::move(object));
  }

 private:
  struct Slot {
    std::mutex mutex;
    std::shared_ptr<const void> object;
  };

  Slot& SlotFor(std::type_index type) const {
    const std::lock_guard lock(mutex_);
    return slots_[type];
  }

  mutable std::mutex mutex_;
  mutable std::map<std::type_index, Slot> slots_;
};

}  // namespace gridreach
