// The outcome of `verify`, for people and for papers.
#pragma once

#include <string>
#include <vector>

#include "morris/verify.hpp"

namespace morris {

struct VerifyRun {
  const Database& database;
  const VerifyOptions& options;
  const VerifyReport& report;
  double seconds = 0;
};

/// The report for a terminal. It may hold text from the user's files, so print it through `printable`.
std::string report_text(const VerifyRun& run);

// The parts that the text and the JSON of a report share.
std::string verdict_text(const VerifyRun& run);
std::vector<std::string> what_was_checked(const VerifyRun& run);
std::vector<std::string> what_was_not_checked(const VerifyRun& run);
std::size_t files_unlike_reference(const VerifyReport& report);
std::string hash_digits(std::uint64_t hash);

}  // namespace morris
