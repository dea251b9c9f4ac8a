// Lets only a few requests at a time do what takes much memory.
#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>

#include "morris/job.hpp"

namespace morris {

/// Safe to share between threads.
class Turns {
 public:
  explicit Turns(int at_once) : free_(at_once) {}

  /// Waits for a turn, which lasts as long as it does. Throws Cancelled once the wait is `abandoned`.
  class Turn {
   public:
    explicit Turn(Turns& turns, const std::function<bool()>& abandoned = {}) : turns_(turns) {
      std::unique_lock lock(turns_.mutex_);
      while (
          !turns_.freed_.wait_for(lock, std::chrono::milliseconds(250), [&] { return turns_.free_ > 0; })) {
        if (abandoned && abandoned()) throw Cancelled();
      }
      --turns_.free_;
    }
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn() {
      const std::scoped_lock lock(turns_.mutex_);
      ++turns_.free_;
      turns_.freed_.notify_one();
    }

   private:
    Turns& turns_;
  };

 private:
  std::mutex mutex_;
  std::condition_variable freed_;
  int free_;
};

}  // namespace morris
