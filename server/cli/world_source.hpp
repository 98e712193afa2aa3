/// The files that a server's world comes from: loading them, and noticing that they have changed.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <thread>

#include "sim/load.hpp"

namespace throng::cli {

class WorldSource {
 public:
  WorldSource(std::string path, unsigned threads) : path_(std::move(path)), threads_(threads) {}

  /// Notes each file that it opens, even if it then fails. An empty path is the demo.
  sim::LoadedWorld load();

  /// Since the last load.
  bool has_changed();

  /// Until the thread is destroyed, it calls `on_change` once for each change to those files, when
  /// they have held still for a moment: an editor may write in several steps.
  std::jthread watch(std::function<void()> on_change);

 private:
  /// By path: enough of what the system says of a file to tell that it was written or replaced.
  using Stamps = std::map<std::string, std::array<std::int64_t, 4>>;

  static Stamps::mapped_type stamp(const std::string& path);
  /// Of the files of the last load. The mutex must be held.
  Stamps stamps_now() const;

  std::string path_;
  unsigned threads_;
  std::mutex mutex_;
  /// Each is taken before its file is read, so that no edit falls between the two.
  Stamps loaded_;
};

}  // namespace throng::cli
