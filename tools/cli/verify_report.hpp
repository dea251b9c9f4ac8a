// The outcome of `verify`, for people and for papers.
#pragma once

#include "db/verify/verify.hpp"

namespace morris {

struct VerifyRun {
  const Folder& folder;
  const VerifyOptions& options;
  const VerifyReport& report;
  double seconds = 0;
};

/// It may hold text from the user's files.
std::string report_text(const VerifyRun& run);
std::string report_json(const VerifyRun& run);

}  // namespace morris
