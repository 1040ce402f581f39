// What the three programs that consume the library share: pairs in host memory, and the check of their order.
#include "harness.h"

enum { COUNT = 1000 };

typedef struct Scene {
  Buffer keys, values, count, storage;
} Scene;

static inline uint32_t keyOf(uint32_t index) { return index / 2 * 0x9e3779b1u; }

static inline Scene createScene(const Gpu* gpu, VkBufferUsageFlags usage, VkDeviceSize storageSize,
                                VkBufferUsageFlags storageUsage) {
  const Scene scene = {createBuffer(gpu, 4 * COUNT, usage, true), createBuffer(gpu, 4 * COUNT, usage, true),
                       createBuffer(gpu, 4, VK_BUFFER_USAGE_TRANSFER_SRC_BIT, true),
                       createBuffer(gpu, storageSize, storageUsage, false)};
  scene.count.words[0] = COUNT;
  return scene;
}

static inline VkCommandBuffer beginScene(const Gpu* gpu, const Scene* scene) {
  for (uint32_t i = 0; i < COUNT; i++) {
    scene->keys.words[i] = keyOf(i);
    scene->values.words[i] = i;
  }
  return beginCommands(gpu);
}

static inline void expectSorted(const Gpu* gpu, const Scene* scene, bool pairs) {
  submitCommands(gpu);
  const uint32_t *keys = scene->keys.words, *values = scene->values.words;
  uint32_t difference = 0;
  for (uint32_t i = 0; i < COUNT; i++) {
    difference += keys[i] - keyOf(i);
    EXPECT(!i || (i % 2 ? keys[i - 1] == keys[i] : keys[i - 1] < keys[i]));
    EXPECT(pairs ? keys[i] == keyOf(values[i]) && values[i] % 2 == i % 2 : values[i] == i);
  }
  EXPECT(difference == 0);
}

static inline void destroyScene(const Gpu* gpu, const Scene* scene) {
  destroyBuffer(gpu, &scene->keys);
  destroyBuffer(gpu, &scene->values);
  destroyBuffer(gpu, &scene->count);
  destroyBuffer(gpu, &scene->storage);
}
