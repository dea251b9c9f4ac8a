// Commits drafts in the background, so that no solving thread waits for the disk.
#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>

#include "db/generate/draft.hpp"

namespace morris {

/// Commits drafts in the order in which they were added. After a failure it commits nothing more, and `add`
/// and `wait` throw that failure.
class Committer {
 public:
  explicit Committer(const Folder& folder);
  Committer(const Committer&) = delete;
  Committer& operator=(const Committer&) = delete;
  /// Commits the drafts that are still waiting.
  ~Committer();

  void add(std::unique_ptr<Draft> draft);
  /// Returns once all drafts are committed.
  void wait();

  /// The newest version of a file, committed or not. Throws MissingTable.
  std::unique_ptr<TableFile> open(const FileId& file);

 private:
  void work();

  const Folder& folder_;
  std::mutex mutex_;
  std::condition_variable changed_;
  /// The drafts that wait. The first stays here while it is being committed.
  std::deque<std::unique_ptr<Draft>> drafts_;
  std::exception_ptr failure_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace morris
