#pragma once

#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

namespace vrdx {

/** Runs jobs in order, on up to one thread for each core. Threads start when they are first needed. */
class ThreadPool {
 public:
  /** Waits for the jobs that have started, and drops the rest. */
  ~ThreadPool();

  /** If this throws, the job will not run. */
  std::future<void> post(std::packaged_task<void()> job);

  static size_t capacity();

 private:
  void serve();

  std::mutex mutex_;
  std::condition_variable posted_;
  std::deque<std::packaged_task<void()>> jobs_;
  size_t idle_ = 0;
  bool stopping_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace vrdx
