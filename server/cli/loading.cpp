#include "cli/loading.hpp"

#include "cli/output.hpp"
#include "sim/probe.hpp"

namespace throng::cli {
namespace {

sim::LoadOptions options_for(unsigned threads, ProgressBar& bar) {
  return {.threads = threads,
          .cache_folder = sim::default_cache_folder(),
          .on_progress = [&bar](std::size_t done, std::size_t total) { bar.update(done, total); }};
}

void note_all(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) {
    note(warning);
  }
}

}  // namespace

sim::LoadedWorld load_for_user(const std::string& path, unsigned threads,
                               std::function<void(const std::string&)> on_open) {
  ProgressBar bar("baking", "tiles");
  sim::LoadOptions options = options_for(threads, bar);
  options.on_open = std::move(on_open);
  sim::LoadedWorld world = path.empty() ? sim::load_demo(options) : sim::load_world(path, options);
  note_all(world.summary.warnings);
  return world;
}

sim::LoadedWorld load_brains_for_user(const std::string& path) {
  sim::LoadedWorld world = sim::load_brains(path);
  note_all(world.summary.warnings);
  return world;
}

sim::Probe load_probe_for_user(const sim::ProbeRequest& request, unsigned threads) {
  ProgressBar bar("baking", "tiles");
  sim::Probe probe = sim::load_probe(request, options_for(threads, bar));
  note_all(probe.warnings);
  return probe;
}

}  // namespace throng::cli
