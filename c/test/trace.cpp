// Prints the dispatches of the calls on stdin, a line of JSON for each. tools/c/test compares them with the plans.
#include <iomanip>
#include <iostream>

#include "fake-driver.h"
#include "harness.h"

namespace {

std::ostream& operator<<(std::ostream& out, const fake::Dispatch& dispatch);

std::ostream& operator<<(std::ostream& out, const VkDescriptorBufferInfo& range) {
  return out << '[' << uintptr_t(range.buffer) << ',' << range.offset << ',' << range.range << ']';
}

template <class Item>
std::ostream& operator<<(std::ostream& out, const std::vector<Item>& items) {
  out << '[';
  for (const Item& item : items) out << (&item == items.data() ? "" : ",") << item;
  return out << ']';
}

std::ostream& operator<<(std::ostream& out, const fake::Dispatch& dispatch) {
  return out << '[' << dispatch.constants << ',' << dispatch.parameters << ',' << dispatch.bindings << ','
             << dispatch.grid << ']';
}

uint32_t next() {
  uint32_t number = 0;
  std::cin >> number;
  return number;
}

}  // namespace

int main() {
  std::ios::sync_with_stdio(false);
  while (std::cin >> std::quoted(fake::name) >> fake::workgroupSize >> fake::workgroupMemory >> fake::subgroupSize) {
    VrdxSorterCreateInfo info = fake::createInfo();
    info.keyType = VrdxKeyType(next());
    info.order = VrdxOrder(next());
    info.values = VrdxValues(next());
    info.beginBit = next();
    info.endBit = next();
    VrdxSorter sorter;
    CHECK(vrdxCreateSorter(&info, &sorter));
    const bool pairs = info.values != VRDX_VALUES_NONE;
    for (uint32_t calls = next(); calls; calls--) {
      const uint32_t count = next(), indirect = next();
      VrdxSorterStorageRequirements needs;
      vrdxGetSorterStorageRequirements(sorter, count, VrdxSortMode(pairs), &needs);
      std::cout << '[' << needs.size << ',' << fake::record(sorter, fake::sortInfo(count, pairs, indirect)).dispatches
                << "]\n";
    }
    vrdxDestroySorter(sorter);
  }
}
