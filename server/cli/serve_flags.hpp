/// What `throng serve` can be told.
#pragma once

#include "cli/cluster_flags.hpp"
#include "cli/command.hpp"
#include "net/live_loop.hpp"

namespace throng::cli {

struct WorkerFlags {
  ClusterFlags cluster;
  float lease_s = 10;
  unsigned replicas = 3;
  std::size_t follows = 8;
  std::optional<net::Address> address;
  std::optional<net::Address> http;
};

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
  WorkerFlags worker;
};

/// They write to `flags`. The first are those that a replay takes too, and are among the second.
std::vector<Option> listening_options(ServeFlags& flags);
std::vector<Option> serve_options(ServeFlags& flags);

}  // namespace throng::cli
