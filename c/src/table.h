// The plans, as tools/c/table.mjs and sort.mjs write them: records of words that name each other by position.
#ifndef VRDX_TABLE_H
#define VRDX_TABLE_H

#include <stdint.h>

#include "names.inc"

/** The position of a record. */
typedef uint32_t Ref;
/** The position of a length, which the items follow. */
typedef uint32_t List;
/** An index into the values that a program computes for one call. */
typedef uint32_t Slot;

typedef struct Instruction {
  uint32_t op;
  /** For OP_NUMBER, the index of its low word in the plan's numbers, and its high word. */
  Slot a, b, c;
} Instruction;

enum { STORAGE_BUFFER = 0, ABSENT_BUFFER = 0xff, BINDING_WORDS = 3, INSTRUCTION_WORDS = 4 };

typedef struct Binding {
  uint32_t buffer;
  Slot offset, size;
} Binding;

typedef struct Step {
  Slot when;
  /** An index into the plan's kernels. */
  uint32_t kernel;
  Slot workgroups, indirect;
  /** Of the grid in the storage, where `indirect` is 1. */
  uint32_t gridOffset;
  List parameters, bindings;
} Step;

typedef struct Program {
  List instructions, steps;
  Slot storageSize;
} Program;

typedef struct Kernel {
  uint32_t module, usesSubgroups;
  /** All but the last two, which depend on the device. */
  List constants;
} Kernel;

/** It serves the counts above those of the plan before it. */
typedef struct Plan {
  uint32_t maxCount;
  Ref program;
  List numbers, kernels;
} Plan;

typedef enum Mode { KEYS_ALONE, CARRIED_VALUES, GENERATED_INDICES } Mode;

typedef struct Variant {
  uint32_t keyBits, isFloat, mode, endBit;
  List plans;
} Variant;

/** The limits that some plans were made for. One with a name holds that device's profile. */
typedef struct DeviceClass {
  uint32_t workgroupSize, workgroupMemory, subgroupSize;
  List name;
  /** The plan of the self-check, for u32 pairs of 16 bits. */
  Ref trial;
  List variants;
} DeviceClass;

#define RECORD(Type, table, ref) ((const Type*)((table) + (ref)))
#define LENGTH(table, list) ((table)[list])
#define ITEMS(table, list) ((table) + (list) + 1)
#define RECORD_IN(Type, table, list, index) RECORD(Type, table, ITEMS(table, list)[index])

#endif
