/// Opens logs that a test expects to be undamaged.
#pragma once

#include "core/error.hpp"
#include "replay/archive.hpp"

namespace throng::test {

/// Of a file or a folder, in order. Throws an InputError for any damage.
inline std::vector<replay::LogReader> open_logs(const std::string& path) {
  const replay::Archive archive(path);
  if (!archive.damage().empty()) {
    throw InputError(archive.damage().front().message);
  }
  return {archive.stretches().begin(), archive.stretches().end()};
}

}  // namespace throng::test
