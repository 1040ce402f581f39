#include "js_device.h"

#include <algorithm>
#include <optional>
#include <shared_mutex>

#include "js_task.h"
#include "parallel_copy.h"
#include "queue.h"

namespace vrdx {
namespace {

using Call = const Napi::CallbackInfo&;

struct Compilation {
  std::shared_ptr<PipelinePtr> result;
  std::shared_future<void> done;
};

struct Resources {
  explicit Resources(std::shared_ptr<const Compiler> from) : compiler(std::move(from)), queue(compiler->device) {}

  std::shared_ptr<const Compiler> compiler;
  Table<Buffer> buffers;
  Table<Pipeline> pipelines;
  std::deque<Compilation> compilations;
  // Node's own pool has four threads, and waits and file access would queue behind compiles there.
  ThreadPool compileThreads;
  ThreadPool copyThreads;
  Queue queue;
};

/** The methods of one device. Only the JavaScript thread changes its resources. */
class JsDevice : public std::enable_shared_from_this<JsDevice> {
 public:
  explicit JsDevice(std::shared_ptr<const Compiler> compiler) : resources_(std::in_place, std::move(compiler)) {}

  Napi::Value createBuffer(Call call) {
    const auto place = isTrue(call[1]) ? Buffer::Place::Host : Buffer::Place::Device;
    auto buffer = std::make_shared<Buffer>(open().compiler->device, wholeNumber(call[0]), place);
    return toId(call.Env(), open().buffers.add(std::move(buffer)));
  }

  Napi::Value releaseBuffer(Call call) {
    open().buffers.remove(wholeNumber(call[0]));
    return call.Env().Undefined();
  }

  Napi::Value copyIn(Call call) {
    const auto bytes = elements<std::byte>(call[1], napi_uint8_array);
    parallelCopy(open().copyThreads, bytes, mapped(call[0], bytes.size()).data());
    return call.Env().Undefined();
  }

  Napi::Value copyOut(Call call) {
    const auto bytes = elements<std::byte>(call[1], napi_uint8_array);
    parallelCopy(open().copyThreads, mapped(call[0], bytes.size()), bytes.data());
    return call.Env().Undefined();
  }

  Napi::Value startPipeline(Call call) {
    const ShaderSource source{copyWords(call[0]), copyWords(call[1]),
                              static_cast<uint32_t>(wholeNumber(call[2], UINT32_MAX)),
                              static_cast<uint32_t>(wholeNumber(call[3], UINT32_MAX))};
    const auto result = std::make_shared<PipelinePtr>();
    std::packaged_task<void()> job(
        [result, source, compiler = open().compiler] { *result = std::make_shared<Pipeline>(compiler, source); });
    open().compilations.push_back({result, open().compileThreads.post(std::move(job))});
    return call.Env().Undefined();
  }

  Napi::Value waitForPipeline(Call call) {
    auto& compilations = open().compilations;
    require(!compilations.empty(), "no pipeline is being compiled");
    const Compilation oldest = compilations.front();
    compilations.pop_front();
    return startTask(call.Env(), [this, oldest]() -> Completion {
      oldest.done.get();
      return [this, oldest](Napi::Env env) { return toId(env, open().pipelines.add(*oldest.result)); };
    });
  }

  Napi::Value cacheData(Call call) {
    const std::vector<std::byte> data = open().compiler->cacheData();
    return Napi::Buffer<std::byte>::Copy(call.Env(), data.data(), data.size());
  }

  Napi::Value submit(Call call) {
    Resources& resources = open();
    resources.queue.submit(decode(elements<double>(call[0], napi_float64_array), resources.buffers,
                                  resources.pipelines, resources.compiler->device->adapter.properties.limits));
    return call.Env().Undefined();
  }

  // After a failed wait the batch may still be running, so it stays in flight until the device closes.
  Napi::Value waitForSubmission(Call call) {
    require(!waiting_, "an earlier wait is running or has failed");
    const auto batch = open().queue.oldest();
    waiting_ = true;
    return startTask(call.Env(), [this, batch]() -> Completion {
      return [this, ticks = batch->wait()](Napi::Env env) {
        open().queue.retireOldest();
        waiting_ = false;
        auto result = Napi::BigUint64Array::New(env, ticks.size());
        std::copy(ticks.begin(), ticks.end(), result.Data());
        return result;
      };
    });
  }

  Napi::Value close(Call call) {
    const std::unique_lock noTaskRuns(tasks_);
    resources_.reset();
    return call.Env().Undefined();
  }

 private:
  Resources& open() {
    if (!resources_) throw Error("DESTROYED", "the device is closed");
    return *resources_;
  }

  /** The task keeps this object alive, and enters the driver only while the device is open. */
  Napi::Value startTask(Napi::Env env, std::function<Completion()> work) {
    return Task::start(env, [self = shared_from_this(), work = std::move(work)] {
      const std::shared_lock staysOpen(self->tasks_);
      self->open();
      return work();
    });
  }

  std::span<std::byte> mapped(const Napi::Value& id, size_t size) {
    const auto memory = open().buffers.at(wholeNumber(id))->mapped();
    require(size <= memory.size(), "the array is larger than the host buffer");
    return memory.first(size);
  }

  static std::vector<uint32_t> copyWords(const Napi::Value& array) {
    const auto words = elements<uint32_t>(array, napi_uint32_array);
    return {words.begin(), words.end()};
  }

  static Napi::Value toId(Napi::Env env, uint64_t id) { return Napi::Number::New(env, static_cast<double>(id)); }

  std::optional<Resources> resources_;
  std::shared_mutex tasks_;
  bool waiting_ = false;
};

}  // namespace

// Methods are closures and ignore `this`, so that none can be applied to an object of another kind.
Napi::Object wrapDevice(Napi::Env env, std::shared_ptr<const Compiler> compiler) {
  const auto device = std::make_shared<JsDevice>(std::move(compiler));
  Napi::Object result = Napi::Object::New(env);
  const auto add = [&](const char* name, Napi::Value (JsDevice::*method)(Call)) {
    result[name] = jsFunction(env, [device, method](Call call) { return (*device.*method)(call); });
  };
  add("createBuffer", &JsDevice::createBuffer);
  add("releaseBuffer", &JsDevice::releaseBuffer);
  add("copyIn", &JsDevice::copyIn);
  add("copyOut", &JsDevice::copyOut);
  add("startPipeline", &JsDevice::startPipeline);
  add("waitForPipeline", &JsDevice::waitForPipeline);
  add("cacheData", &JsDevice::cacheData);
  add("submit", &JsDevice::submit);
  add("waitForSubmission", &JsDevice::waitForSubmission);
  add("close", &JsDevice::close);
  return result;
}

}  // namespace vrdx
