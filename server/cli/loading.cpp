#include "cli/loading.hpp"

#include "cli/output.hpp"

namespace throng::cli {

sim::LoadedWorld load_for_user(const std::string& path, unsigned threads) {
  ProgressBar bar("baking", "tiles");
  const sim::LoadOptions options{
      .threads = threads,
      .cache_folder = sim::default_cache_folder(),
      .on_progress = [&](std::size_t done, std::size_t total) { bar.update(done, total); }};
  sim::LoadedWorld world = path.empty() ? sim::load_demo(options) : sim::load_world(path, options);
  for (const std::string& warning : world.summary.warnings) {
    note(warning);
  }
  return world;
}

}  // namespace throng::cli
