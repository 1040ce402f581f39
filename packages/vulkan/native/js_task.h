#pragma once

#include <functional>

#include "js_values.h"

namespace vrdx {

/** Makes a task's result, back on the JavaScript thread. */
using Completion = std::function<Napi::Value(Napi::Env)>;

/** Runs blocking work on Node's thread pool. Node lets it finish before it ends a worker. */
class Task : public Napi::AsyncWorker {
 public:
  static Napi::Value start(Napi::Env env, std::function<Completion()> work) {
    auto* task = new Task(env, std::move(work));
    task->Queue();
    return task->deferred_.Promise();
  }

 private:
  Task(Napi::Env env, std::function<Completion()> work)
      : AsyncWorker(env, "vrdx"), deferred_(env), work_(std::move(work)) {}

  void Execute() override {
    try {
      completion_ = work_();
    } catch (...) {
      failure_ = std::current_exception();
    }
  }

  void OnOK() override {
    try {
      if (failure_) std::rethrow_exception(failure_);
      deferred_.Resolve(completion_(Env()));
    } catch (...) {
      deferred_.Reject(toJsError(Env(), std::current_exception()).Value());
    }
  }

  Napi::Promise::Deferred deferred_;
  std::function<Completion()> work_;
  Completion completion_;
  std::exception_ptr failure_;
};

}  // namespace vrdx
