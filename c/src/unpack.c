// Undoes tools/c/pack.mjs.
#include "internal.h"
#include "kernels.inc"
#include "plans.inc"

typedef struct Reader {
  const char* const* line;
  const char* at;
} Reader;

static uint32_t readNumber(Reader* reader) {
  uint32_t number = 0;
  for (uint32_t shift = 0;; shift += 5) {
    if (!*reader->at) reader->at = *++reader->line;
    const char c = *reader->at++;
    const uint32_t digit = (uint32_t)(c >= 'a' ? c - 'a' + 38 : c >= 'A' ? c - 'A' + 12 : c - '.');
    number |= (digit & 31) << shift;
    if (digit < 32) return number;
  }
}

static uint32_t* unpack(const char* const* lines, const VkAllocationCallbacks* allocator, uint32_t* length) {
  Reader reader = {lines, lines[0]};
  *length = readNumber(&reader);
  uint32_t* const words = vrdx_allocate(allocator, sizeof(uint32_t) * *length);
  for (uint32_t at = 0; words && at < *length;) {
    for (uint32_t literals = readNumber(&reader); literals; literals--) words[at++] = readNumber(&reader);
    const uint32_t end = at + readNumber(&reader);
    for (const uint32_t distance = readNumber(&reader); at < end; at++) words[at] = words[at - distance];
  }
  return words;
}

static void sumDifferences(uint32_t* module, uint32_t words) {
  enum { HEADER_WORDS = 5, OPCODES = 8192, PLACES = 2048 };
  uint32_t last[PLACES] = {0};
  for (uint32_t at = HEADER_WORDS; at < words; at += module[at] >> 16) {
    const uint32_t length = module[at] / OPCODES, opcode = module[at] % OPCODES;
    module[at] = length << 16 | opcode;
    for (uint32_t i = 1; i < length; i++) {
      uint32_t* const sum = &last[(4 * opcode + (i < 4 ? i - 1 : 3)) % PLACES];
      *sum += module[at + i] & 1 ? ~(module[at + i] >> 1) : module[at + i] >> 1;
      module[at + i] = *sum;
    }
  }
}

uint32_t* vrdx_unpack_plans(const VkAllocationCallbacks* allocator) {
  uint32_t length;
  return unpack(PACKED_PLANS, allocator, &length);
}

uint32_t* vrdx_unpack_kernels(const VkAllocationCallbacks* allocator) {
  uint32_t length;
  uint32_t* const words = unpack(PACKED_KERNELS, allocator, &length);
  for (uint32_t at = 0; words && at < length; at += 1 + words[at]) sumDifferences(words + at + 1, words[at]);
  return words;
}

void vrdx_find_module(const uint32_t* kernels, uint32_t module, bool descriptors, VrdxShader* shader) {
  for (uint32_t before = 2 * module + descriptors; before; before--) kernels += 1 + *kernels;
  shader->words = *kernels;
  shader->code = kernels + 1;
}
