// RapidJSON's document, made to report a lack of memory as everything else does.

#pragma once

#include <rapidjson/document.h>

#include <cstdlib>
#include <new>

#include "absl/strings/string_view.h"

namespace gridreach {

struct JsonAllocator {
  static constexpr bool kNeedFree = true;

  static void* Malloc(size_t size) { return Realloc(nullptr, 0, size); }
  static void* Realloc(void* old, size_t /*old_size*/, size_t size) {
    void* memory = std::realloc(old, size + 1);
    if (memory == nullptr) throw std::bad_alloc();
    return memory;
  }
  static void Free(void* memory) { std::free(memory); }
};

using JsonDocument =
    rapidjson::GenericDocument<rapidjson::UTF8<>, rapidjson::MemoryPoolAllocator<JsonAllocator>,
                               JsonAllocator>;
using Json = JsonDocument::ValueType;

// Null if `object` is no object, or has no such member.
inline const Json& MemberOf(const Json& object, const char* name) {
  static const Json null;
  if (!object.IsObject()) return null;
  const auto member = object.FindMember(name);
  return member == object.MemberEnd() ? null : member->value;
}

// Empty if it is no string.
inline absl::string_view TextOf(const Json& value) {
  return value.IsString() ? absl::string_view(value.GetString(), value.GetStringLength()) : "";
}

}  // namespace gridreach
