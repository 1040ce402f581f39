#include <stdlib.h>
#include <string.h>

#include "internal.h"

void* vrdx_allocate(const VkAllocationCallbacks* allocator, size_t bytes) {
  if (!allocator) return calloc(1, bytes);
  void* memory = allocator->pfnAllocation(allocator->pUserData, bytes, 8, VK_SYSTEM_ALLOCATION_SCOPE_OBJECT);
  return memory ? memset(memory, 0, bytes) : NULL;
}

void vrdx_free(const VkAllocationCallbacks* allocator, void* memory) {
  if (allocator) {
    allocator->pfnFree(allocator->pUserData, memory);
  } else {
    free(memory);
  }
}
