/// What the commands of the debugger share: their usual flags, and a log that is ready to play.
#pragma once

#include "cli/command.hpp"
#include "cli/json_object.hpp"
#include "cli/moments.hpp"
#include "debug/search.hpp"
#include "replay/playback.hpp"

namespace throng::cli {

/// A command takes the options of those that it has use for. They write to this.
struct LogFlags {
  std::string log;
  unsigned threads = 0;
  bool json = false;
  /// Moments, as they were written.
  std::string at = "end";
  std::string from = "start";
  std::string to = "end";
  debug::Filter filter;

  Option log_option();
  Option at_option();
  Option from_option(std::string help = "The first moment (default: start)");
  Option to_option();
  Option key_option();
  Option id_option();
  Option instance_option();
};

/// It warns of damage as it is made, and of each caveat once.
class OpenedLog {
 public:
  explicit OpenedLog(const LogFlags& flags, std::size_t memory_bytes = 0);
  OpenedLog(const OpenedLog&) = delete;
  OpenedLog& operator=(const OpenedLog&) = delete;

  Tick at() const { return read_moment(archive, "--tick", flags_.at, Outside::refuse); }

  /// The ticks that it holds from `--from` to `--to`. Throws an InputError if there are none.
  std::pair<Tick, Tick> range() const;

  /// Adds `caveats` and `damage`, if there are any.
  JsonObject& label(JsonObject& json) const;

  /// Adds `tick` and `time`.
  JsonObject stamp(Tick tick) const;

  /// Throws an InputError if the path is the log, or would be taken for one of its folder.
  void require_apart(const std::string& output) const;

  replay::Archive archive;
  replay::Playback playback;

 private:
  const LogFlags& flags_;
  std::vector<std::string> caveats_;
};

}  // namespace throng::cli
