// A contender for any library with the interface of vk_radix_sort.h, which has to be declared first.
struct Library : Contender {
  using Contender::Contender;
  ~Library() override {
    if (sorter) vrdxDestroySorter(sorter);
  }

  void create(VrdxSorterCreateInfo info) {
    info.physicalDevice = gpu.physicalDevice;
    info.device = gpu.device;
    CHECK(vrdxCreateSorter(&info, &sorter));
  }

  Job prepare(uint32_t count, bool pairs) override {
    VrdxSorterStorageRequirements needs;
    vrdxGetSorterKeyValueStorageRequirements(sorter, count, &needs);
    const VkBufferUsageFlags usage = needs.usage & VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
    const Buffer keys = allocate(VkDeviceSize{4} * count, usage),
                 values = pairs ? allocate(keys.size, usage) : Buffer{};
    const VkBuffer storage = allocate(needs.size, needs.usage).handle;
    return {keys, values, [=] {
              if (!pairs)
                return vrdxCmdSort(gpu.commands, sorter, count, keys.handle, 0, storage, 0, VK_NULL_HANDLE, 0);
              vrdxCmdSortKeyValue(gpu.commands, sorter, count, keys.handle, 0, values.handle, 0, storage, 0,
                                  VK_NULL_HANDLE, 0);
            }};
  }

  VrdxSorter sorter = VK_NULL_HANDLE;
};
