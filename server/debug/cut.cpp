#include "debug/cut.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "core/error.hpp"

namespace throng::debug {
namespace {

replay::Header header_for(const replay::Archive& archive, const sim::Simulation& simulation) {
  const Tick tick = simulation.report().tick;
  replay::Header header =
      replay::make_header(simulation, simulation.tick_rate(), archive.at(tick).header().seed);
  header.started_unix_ms = archive.unix_ms_of(tick);
  return header;
}

replay::File open_draft(const std::string& path) {
  // Renaming over a device or a pipe would replace it.
  if (std::error_code error;
      std::filesystem::exists(path, error) && !std::filesystem::is_regular_file(path, error)) {
    throw InputError(fmt::format("{}: it is not a file; name one for the log", path));
  }
  return {draft_of(path), replay::File::Access::replace};
}

}  // namespace

std::string draft_of(const std::string& path) {
  return path + ".part";
}

DraftLog::DraftLog(std::string path, const replay::Archive& archive,
                   const sim::Simulation& simulation)
    : path_(std::move(path)),
      archive_(archive),
      recorder_(open_draft(path_), header_for(archive, simulation), simulation) {}

DraftLog::Sweeper::~Sweeper() {
  std::error_code ignored;
  std::filesystem::remove(path, ignored);
}

const sim::TickReport& DraftLog::step(sim::Simulation& simulation,
                                      const replay::TickInputs& inputs) {
  return recorder_.step(simulation, inputs, archive_.unix_ms_of(simulation.report().tick + 1));
}

void DraftLog::finish(const sim::Simulation& simulation) {
  recorder_.close(simulation);
  std::error_code error;
  if (std::filesystem::rename(draft_of(path_), path_, error); error) {
    throw EnvironmentError(fmt::format("{}: cannot write the log: {}", path_, error.message()));
  }
}

void require_unbroken(const replay::Archive& archive, Tick from, Tick to) {
  archive.at(from);
  archive.at(to);
  if (const Tick since = archive.unbroken_since(to); since > from) {
    throw InputError(
        fmt::format("damage has taken ticks between {} and {}; begin at tick {}, or end sooner",
                    raw(from), raw(to), raw(since)));
  }
}

void cut(replay::Playback& playback, Tick from, Tick to, const std::string& path) {
  require_unbroken(playback.archive(), from, to);
  playback.seek(from);
  sim::Simulation simulation = playback.branch();
  DraftLog log(path, playback.archive(), simulation);
  playback.archive().read(from, to, [&](const replay::LoggedTick& logged) {
    playback.check(log.step(simulation, logged.inputs), logged);
  });
  log.finish(simulation);
}

}  // namespace throng::debug
