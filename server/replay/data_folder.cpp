#include "replay/data_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <filesystem>

#include "core/error.hpp"

namespace throng::replay {
namespace {

namespace fs = std::filesystem;

/// It has a byte for each start that has not ended.
constexpr std::string_view start_marker = "starting";

std::string name_of_log(std::uint64_t number) {
  return fmt::format("{:06}.log", number);
}

/// `next` takes over from it.
LogReader open_before(const LogReader& next, const std::string& path) {
  LogReader log(path, next.summary().first_tick);
  if (log.summary().last_tick != next.summary().first_tick) {
    throw InputError(fmt::format(
        "{}: it begins at tick {}, but {} ends at tick {}; a log is missing or cut short, so name "
        "each file alone",
        next.path(), raw(next.summary().first_tick), log.path(), raw(log.summary().last_tick)));
  }
  return log;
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

std::string path_of_log(const std::string& folder, std::uint64_t number) {
  return fs::path(folder) / name_of_log(number);
}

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

void DataFolder::visit_before(const LogReader& latest,
                              const std::function<bool(LogReader&)>& visit) const {
  std::vector<std::uint64_t> numbers = numbers_of_logs(path());
  std::optional<LogReader> log;
  try {
    for (; numbers.size() > 1; numbers.pop_back()) {
      log.emplace(
          open_before(log ? *log : latest, path_of_log(path(), numbers[numbers.size() - 2])));
      if (!visit(*log)) {
        return;
      }
    }
  } catch (const InputError&) {
    // An old log is not needed to go on, and `throng replay info` tells what is wrong with it.
  }
}

File DataFolder::draft() const {
  const std::vector<std::uint64_t> numbers = numbers_of_logs(path());
  return {path_of_log(path(), numbers.empty() ? 1 : numbers.back() + 1) + ".part",
          File::Access::replace};
}

void DataFolder::admit(File& draft) const {
  draft.rename(fs::path(draft.path()).replace_extension());
}

std::size_t DataFolder::begin_start() const {
  const fs::path marker = fs::path(path()) / start_marker;
  std::error_code error;
  const std::uintmax_t size = fs::file_size(marker, error);
  const std::size_t deaths = error ? 0 : std::min<std::uintmax_t>(size, 1000);
  File(marker, File::Access::replace).append(std::string(deaths + 1, '.'));
  return deaths;
}

void DataFolder::end_start() const {
  std::error_code ignored;
  fs::remove(fs::path(path()) / start_marker, ignored);
}

void DataFolder::prune(std::uint64_t max_bytes) const {
  const std::vector<std::uint64_t> numbers = numbers_of_logs(path());
  // A file that somebody else has just moved away counts for nothing.
  std::error_code error;
  std::uint64_t bytes = 0;
  std::size_t doomed = numbers.size();
  for (; doomed > 0; --doomed) {
    const std::uint64_t size = fs::file_size(path_of_log(path(), numbers[doomed - 1]), error);
    bytes += error ? 0 : size;
    if (bytes > max_bytes && doomed < numbers.size()) {
      break;
    }
  }
  for (std::size_t index = 0; index < doomed; ++index) {
    const std::string file = path_of_log(path(), numbers[index]);
    if (fs::remove(file, error); error) {
      throw EnvironmentError(
          fmt::format("{}: cannot delete the old log: {}", file, error.message()));
    }
  }
}

}  // namespace throng::replay
