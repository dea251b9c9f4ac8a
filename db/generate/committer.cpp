#include "db/generate/committer.hpp"

namespace morris {
namespace {

/// Each waiting draft holds a descriptor, and is lost if the process is killed.
constexpr std::size_t max_drafts = 48;

}  // namespace

Committer::Committer(const Folder& folder) : folder_(folder) {
  try {
    thread_ = std::thread([this] { work(); });
  } catch (const std::system_error& error) {
    throw SystemError(std::string("cannot start a thread: ") + error.what());
  }
}

Committer::~Committer() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

void Committer::add(std::unique_ptr<Draft> draft) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return drafts_.size() < max_drafts || failure_; });
  if (failure_) std::rethrow_exception(failure_);
  drafts_.push_back(std::move(draft));
  changed_.notify_all();
}

void Committer::wait() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return drafts_.empty() || failure_; });
  if (failure_) std::rethrow_exception(failure_);
  sync_folder(folder_.path());
}

std::unique_ptr<TableFile> Committer::open(const FileId& file) {
  const std::scoped_lock lock(mutex_);
  for (auto draft = drafts_.rbegin(); draft != drafts_.rend(); ++draft) {
    if ((*draft)->id() != file) continue;
    // A draft whose file is gone has just been renamed.
    if (auto table = open_table_file((*draft)->file().path(), /*keep_open=*/true)) return table;
    break;
  }
  return folder_.open(file);
}

void Committer::work() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return !drafts_.empty() || stopping_; });
    if (drafts_.empty()) return;
    Draft& draft = *drafts_.front();
    lock.unlock();
    std::exception_ptr failure;
    try {
      // A table may be left out only once those that were made from it are sure to last.
      if (!draft.header().has_blocks()) sync_folder(folder_.path());
      draft.commit();
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    failure_ = failure;
    changed_.notify_all();
    if (failure) return;
    drafts_.pop_front();
  }
}

}  // namespace morris
