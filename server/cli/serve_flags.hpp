/// What `throng serve` can be told.
#pragma once

#include "cli/command.hpp"
#include "net/live_loop.hpp"

namespace throng::cli {

struct ServeFlags {
  std::string world;
  std::string data;
  bool watch = false;
  unsigned threads = 0;
  std::optional<std::uint64_t> seed;
  bool from_keyframe = false;
  bool logs_json = false;
  std::string tokens;
  std::uint64_t event_bytes = replay::default_event_bytes;
  replay::LogPolicy log;
  net::ServerOptions server;
  net::LoopOptions loop;
};

/// They write to `flags`.
std::vector<Option> serve_options(ServeFlags& flags);

/// From the file that the flags name, and from the environment. Throws an InputError.
net::Tokens read_tokens(const ServeFlags& flags);

}  // namespace throng::cli
