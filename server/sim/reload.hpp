/// From a `reload` command to the content that it stands for. That is slow and touches no world, so
/// a server does it on another thread.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "sim/commands.hpp"
#include "sim/load.hpp"

namespace throng::sim {

struct PreparedReload {
  /// It holds only for a world that runs on this.
  std::weak_ptr<const Content> from;
  /// Null if it is refused.
  std::shared_ptr<const Content> to;
  /// Every fault, one a line.
  std::string refusal;
  std::vector<std::string> warnings;
};

/// What a world that ran on `package` runs on once the reload has been applied.
Package patched(const Package& package, const Reload& reload);

/// From the reload's own bytes. It opens no file.
std::shared_ptr<const PreparedReload> prepare(const Reload& reload,
                                              const std::shared_ptr<const Content>& current);

/// Loads the world that a reload's `path` names; or, for an empty path, the one that is being run.
using WorldReader = std::function<LoadedWorld(const std::string& path)>;

/// Prepares each reload among the commands of one tick, in turn. One that holds no bytes is given
/// them by `read`, so that the log needs no other file.
void prepare_reloads(std::vector<Command>& commands, std::shared_ptr<const Content> current,
                     const WorldReader& read);

/// A prepared command that has a world which runs on `current` go on with `next`. Throws an
/// InputError if it could not.
Command reload_to(const LoadedWorld& next, const std::shared_ptr<const Content>& current);

}  // namespace throng::sim
