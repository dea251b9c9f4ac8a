// The outcome of `verify`, for people and for papers.
#pragma once

#include <string>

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
std::string report_json(const VerifyRun& run);

}  // namespace morris
