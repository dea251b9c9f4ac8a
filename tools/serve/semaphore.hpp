// A counting semaphore whose wait can be cancelled. It lets only a few requests at a time use much memory.
#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>

#include "morris/job.hpp"

namespace morris {

class Semaphore {
 public:
  explicit Semaphore(int permits) : free_(permits) {}

  /// Waits for a permit, and holds it for life. Throws Cancelled once `should_cancel` returns true.
  class Permit {
   public:
    Permit(Semaphore& from, const std::function<bool()>& should_cancel) : from_(from) {
      std::unique_lock lock(from.mutex_);
      while (!from.freed_.wait_for(lock, std::chrono::milliseconds(250), [&] { return from.free_ > 0; })) {
        if (should_cancel && should_cancel()) throw Cancelled();
      }
      --from.free_;
    }
    Permit(const Permit&) = delete;
    Permit& operator=(const Permit&) = delete;
    ~Permit() {
      const std::scoped_lock lock(from_.mutex_);
      ++from_.free_;
      from_.freed_.notify_one();
    }

   private:
    Semaphore& from_;
  };

 private:
  std::mutex mutex_;
  std::condition_variable freed_;
  int free_;
};

}  // namespace morris
