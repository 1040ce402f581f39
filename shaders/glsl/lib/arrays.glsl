// Buffers are reached by device address, held in two words so that no 64-bit integers are needed.
// For devices with no addresses, the C library's header defines these three macros over descriptors.
#ifndef VIEW
#define HAS_ADDRESSES
#define VIEW(View, Item, bytes, block) layout(buffer_reference, std430, buffer_reference_align = bytes) block View { Item at[]; };
#define LOAD(View, address, index) View(address).at[index]
#define STORE(View, address, index, item) View(address).at[index] = item
#endif

VIEW(Words, uint, 4, buffer)
VIEW(WordPairs, uvec2, 8, buffer)

uvec2 addressOf(uvec2 address, uint index, uint bytes) {
  uint high, low, carry;
  umulExtended(index, bytes, high, low);
  address.x = uaddCarry(address.x, low, carry);
  address.y += HUGE * high + carry;
  return address;
}

// Drivers may compute an index's byte offset in 32 bits. In a HUGE array, the address is moved instead.
void reach(inout uvec2 address, inout uint index, uint bytes) {
  if (HUGE == 1) {
    address = addressOf(address, index, bytes);
    index = 0;
  }
}

uint loadWord(uvec2 address, uint index) {
  reach(address, index, 4);
  return LOAD(Words, address, index);
}

void storeWord(uvec2 address, uint index, uint word) {
  reach(address, index, 4);
  STORE(Words, address, index, word);
}

// An array from one element on. With that element's own address, constant indices cost no instruction.
struct Slice {
  uvec2 address;
  uint first;
};

Slice sliceFrom(uvec2 array, uint first, uint bytes) {
  return LANE_ADDRESSES == 1 ? Slice(addressOf(array, first, bytes), 0) : Slice(array, first);
}

uint loadWord(Slice slice, uint index) {
  return loadWord(slice.address, slice.first + index);
}

void storeWord(Slice slice, uint index, uint word) {
  storeWord(slice.address, slice.first + index, word);
}
