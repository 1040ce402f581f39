#include "thread_pool.h"

#include <algorithm>
#include <system_error>

namespace vrdx {

ThreadPool::~ThreadPool() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  posted_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

size_t ThreadPool::capacity() {
  static const size_t cores = std::max(std::thread::hardware_concurrency(), 1u);
  return cores;
}

std::future<void> ThreadPool::post(std::packaged_task<void()> job) {
  std::future<void> done = job.get_future();
  const std::lock_guard lock(mutex_);
  try {
    if (jobs_.size() >= idle_ && threads_.size() < capacity()) threads_.emplace_back(&ThreadPool::serve, this);
  } catch (const std::system_error&) {
    if (threads_.empty()) throw;
  }
  jobs_.push_back(std::move(job));
  posted_.notify_one();
  return done;
}

void ThreadPool::serve() {
  std::unique_lock lock(mutex_);
  for (;;) {
    idle_++;
    posted_.wait(lock, [this] { return stopping_ || !jobs_.empty(); });
    idle_--;
    if (stopping_) return;
    auto job = std::move(jobs_.front());
    jobs_.pop_front();
    lock.unlock();
    job();
    job = {};
    lock.lock();
  }
}

}  // namespace vrdx
