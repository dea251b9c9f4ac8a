// The environment of a test, and of the programs that it starts.
#pragma once

#include <cstdint>
#include <string>

namespace morris::test {

/// An empty value removes the variable.
void set_variable(const std::string& name, const std::string& value);

/// Lowers the number of files that the process may have open, for as long as it lives. Windows has no such
/// limit.
class FewDescriptors {
 public:
  explicit FewDescriptors(std::uint64_t most) : usual_(exchange_limit(most)) {}
  FewDescriptors(const FewDescriptors&) = delete;
  FewDescriptors& operator=(const FewDescriptors&) = delete;
  ~FewDescriptors() { exchange_limit(usual_); }

 private:
  static std::uint64_t exchange_limit(std::uint64_t most);

  std::uint64_t usual_;
};

}  // namespace morris::test
