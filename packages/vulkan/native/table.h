#pragma once

#include <cstdint>
#include <memory>
#include <unordered_map>

#include "error.h"

namespace vrdx {

/** Resources by id. JavaScript holds ids and no pointers, and an id is never used twice. */
template <class Resource>
class Table {
 public:
  using Pointer = std::shared_ptr<const Resource>;

  uint64_t add(Pointer resource) {
    items_.emplace(++lastId_, std::move(resource));
    return lastId_;
  }

  const Pointer& at(uint64_t id) const {
    const auto found = items_.find(id);
    if (found == items_.end()) throw Error("DESTROYED", "a resource no longer exists");
    return found->second;
  }

  void remove(uint64_t id) { items_.erase(id); }

 private:
  std::unordered_map<uint64_t, Pointer> items_;
  uint64_t lastId_ = 0;
};

}  // namespace vrdx
