// Publishes drafts in the background, so that no solving thread waits for the disk.
#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>

#include "db/table/draft.hpp"

namespace morris {

/// Keeps their order. After a failure it publishes nothing more, and `add` and `wait` throw it.
class Publisher {
 public:
  explicit Publisher(const Folder& folder);
  Publisher(const Publisher&) = delete;
  Publisher& operator=(const Publisher&) = delete;
  /// Publishes what is left.
  ~Publisher();

  void add(std::unique_ptr<Draft> draft);
  /// Returns once all are published.
  void wait();

  /// The newest version of a file, published or not. Throws MissingTable.
  std::unique_ptr<TableFile> open(const FileId& file);

 private:
  void work();

  const Folder& folder_;
  std::mutex mutex_;
  std::condition_variable changed_;
  /// The first stays here while it is being published.
  std::deque<std::unique_ptr<Draft>> drafts_;
  std::exception_ptr failure_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace morris
