#include "replay/data_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <filesystem>

#include "core/error.hpp"
#include "replay/verify.hpp"

namespace throng::replay {
namespace {

namespace fs = std::filesystem;

std::string name_of_log(std::uint64_t number) {
  return fmt::format("{:06}.log", number);
}

std::string path_of_log(const std::string& folder, std::uint64_t number) {
  return fs::path(folder) / name_of_log(number);
}

/// In rising order. Files of any other name are not ours.
std::vector<std::uint64_t> numbers_of_logs(const std::string& folder) {
  std::vector<std::uint64_t> numbers;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    const std::string name = entry->path().filename();
    std::uint32_t number = 0;
    std::from_chars(name.data(), name.data() + name.size(), number);
    if (name == name_of_log(number)) {
      numbers.push_back(number);
    }
  }
  if (error) {
    throw EnvironmentError(fmt::format("{}: cannot list the folder: {}", folder, error.message()));
  }
  std::sort(numbers.begin(), numbers.end());
  return numbers;
}

File make_folder(const std::string& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error == std::errc::not_a_directory || error == std::errc::file_exists ||
      error == std::errc::invalid_argument) {
    throw InputError(fmt::format("'{}' is not a folder; name one, old or new, for the logs", path));
  }
  if (error) {
    throw EnvironmentError(fmt::format("{}: cannot make the folder: {}", path, error.message()));
  }
  return {path, File::Access::folder};
}

}  // namespace

std::vector<LogReader> open_logs(const std::string& path) {
  std::vector<LogReader> logs;
  if (std::error_code ignored; !fs::is_directory(path, ignored)) {
    logs.emplace_back(path);
    return logs;
  }
  for (const std::uint64_t number : numbers_of_logs(path)) {
    LogReader log(path_of_log(path, number));
    if (!logs.empty() && log.summary().first_tick != logs.back().summary().last_tick) {
      throw InputError(
          fmt::format("{}: it begins at tick {}, but {} ends at tick {}; a log is missing or cut "
                      "short, so name "
                      "each file alone",
                      log.path(), raw(log.summary().first_tick), logs.back().path(),
                      raw(logs.back().summary().last_tick)));
    }
    logs.push_back(std::move(log));
  }
  if (logs.empty()) {
    throw InputError(path + ": the folder holds no log; name a folder of `throng serve --data`");
  }
  return logs;
}

sim::Simulation resume(LogReader& log, unsigned threads) {
  if (!log.summary().ends_with_keyframe()) {
    require_same_rules(log);
  }
  const std::size_t last = log.summary().keyframes.size() - 1;
  const sim::LoadedWorld world = load_logged_world(log, log.summary().keyframes[last]);
  sim::Simulation simulation(world.content, {.threads = threads}, log.keyframe(last).state);
  log.seek_to_keyframe(last);
  while (const std::optional<LoggedTick> logged = log.next()) {
    if (const std::optional<Divergence> divergence = replay_tick(simulation, log, *logged)) {
      throw InputError(fmt::format(
          "{}: cannot resume, as its replay {}; keep the file for a bug report, and start in "
          "another folder",
          log.path(), describe(*divergence)));
    }
  }
  return simulation;
}

void trim_torn_tail(const LogReader& log) {
  std::error_code error;
  fs::resize_file(log.path(), log.summary().whole_bytes, error);
  if (error) {
    throw EnvironmentError(fmt::format("{}: cannot trim the log: {}", log.path(), error.message()));
  }
}

DataFolder::DataFolder(const std::string& path) : folder_(make_folder(path)) {
  if (!folder_.try_lock()) {
    throw EnvironmentError(path +
                           ": another server is using this folder; stop it, or name another one");
  }
}

std::optional<LogReader> DataFolder::open_latest() const {
  const std::vector<std::uint64_t> numbers = numbers_of_logs(folder_.path());
  if (numbers.empty()) {
    return std::nullopt;
  }
  return LogReader(path_of_log(folder_.path(), numbers.back()));
}

Recorder DataFolder::begin_log(const Header& header, const sim::Simulation& simulation,
                               std::uint64_t keyframe_every) {
  const std::vector<std::uint64_t> numbers = numbers_of_logs(folder_.path());
  const std::string path = path_of_log(folder_.path(), numbers.empty() ? 1 : numbers.back() + 1);
  Recorder recorder(File(path + ".part", File::Access::replace), header, simulation,
                    keyframe_every);
  recorder.file().sync();
  recorder.file().rename(path);
  folder_.sync();
  return recorder;
}

}  // namespace throng::replay
