// Keeps a fork from copying a lock that is held, or shared state that is half changed.
#pragma once

namespace morris {

/// While a guard lives, a fork by any other thread waits. A child has only the thread that forked, so it
/// would wait for ever for a lock that another thread held. Make a guard before taking a lock that outlives a
/// call, and before a function's static whose initialiser runs code. Guards may nest, but the code that they
/// cover must not wait for another thread's work, or call the user's functions.
class ForkGuard {
 public:
  ForkGuard();
  ForkGuard(const ForkGuard&) = delete;
  ForkGuard& operator=(const ForkGuard&) = delete;
  ~ForkGuard();
};

}  // namespace morris
