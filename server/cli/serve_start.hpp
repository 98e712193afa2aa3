/// A server's way to its first tick: from a world file, or from what its folder holds.
#pragma once

#include <spdlog/logger.h>

#include "cli/serve_flags.hpp"
#include "cli/world_source.hpp"
#include "replay/recovery.hpp"

namespace throng::cli {

/// A simulation that is ready to tick, and what its log and its clients must be told of it.
struct Start {
  std::uint64_t seed;
  std::uint64_t timeline;
  replay::Resumed state;
  replay::EventHistory events;
  /// Those of a tick that was begun and never ended.
  std::optional<replay::TickInputs> unfinished;
  /// What the world's files now say, if it was resumed and they are named.
  std::optional<sim::LoadedWorld> world;
};

/// A reload, unless the world's files are as the simulation has them. Throws an InputError if it
/// would be refused.
std::vector<sim::Command> reload_to(const sim::LoadedWorld& world,
                                    const sim::Simulation& simulation);

/// For the reloads of clients. They cannot name a file: the faults in it would tell what it holds.
sim::WorldReader reader_for_clients(const ServeFlags& flags, WorldSource& source);

/// `folder` may be null. That is changed only once it is certain that the world can go on.
Start prepare_start(const ServeFlags& flags, const sim::PhaseObserver& observer,
                    WorldSource& source, const replay::DataFolder* folder, spdlog::logger& log);

/// Makes the ticks that must come before any client: the unfinished one, and a reload.
void catch_up(Start& start, const replay::DataFolder& folder, replay::Recorder& recorder,
              const ServeFlags& flags, spdlog::logger& log);

}  // namespace throng::cli
