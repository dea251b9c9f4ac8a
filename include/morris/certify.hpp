// Writes a certificate that a game is a draw, for checkers that share no code with this library.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>

#include "morris/database.hpp"
#include "morris/job.hpp"

namespace morris {

/// What writing a certificate would take. Memory, disk and time are estimates.
struct CertifyCost {
  std::uint64_t memory = 0;
  std::uint64_t memory_available = 0;
  std::uint64_t disk = 0;
  std::uint64_t disk_available = 0;
  double seconds = 0;
  int threads = 1;
};

struct Certificate {
  /// The positions that it lists, up to symmetry.
  std::uint64_t positions = 0;
  std::uint64_t bytes = 0;
};

/// Throws InputError unless the checkers know the game, and MissingTable unless the database has the depths
/// of the moving phase.
CertifyCost cost_to_certify(const Database& database, const std::filesystem::path& file, const Job& job = {});

/// Writes the certificate, whose bytes depend on the game alone. It throws as `cost_to_certify` does, and
/// throws SystemError if memory or disk is short. A file that is there already is replaced once the new one
/// is whole, but only if it is a certificate.
Certificate certify(const Database& database, const std::filesystem::path& file, const Job& job = {});

}  // namespace morris
