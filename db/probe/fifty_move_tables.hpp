// The tables of a database's game under the 50-move rule, which lie in a folder beside its own.
#pragma once

#include <atomic>

#include "morris/database.hpp"

namespace morris {

/// Safe to share between threads. It takes no lock, which a fork could leave held.
class FiftyMoveTables {
 public:
  FiftyMoveTables() = default;
  FiftyMoveTables(const FiftyMoveTables&) = delete;
  FiftyMoveTables& operator=(const FiftyMoveTables&) = delete;
  ~FiftyMoveTables();

  /// Null while there is no such folder. `unlimited` is the same in every call, and they share its cache.
  const Database* find(const Database& unlimited);

 private:
  struct Place;

  std::atomic<Place*> place_ = nullptr;
  std::atomic<Database*> database_ = nullptr;
};

}  // namespace morris
