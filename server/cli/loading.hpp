/// Loading a world as every command does: through the bake cache, showing progress and warnings.
#pragma once

#include <string>

#include "sim/load.hpp"

namespace throng::sim {
struct Probe;
struct ProbeRequest;
}

namespace throng::cli {

/// The embedded demo if `path` is empty.
sim::LoadedWorld load_for_user(const std::string& path, unsigned threads,
                               std::function<void(const std::string&)> on_open = {});

sim::LoadedWorld load_brains_for_user(const std::string& path);

sim::Probe load_probe_for_user(const sim::ProbeRequest& request, unsigned threads);

}  // namespace throng::cli
