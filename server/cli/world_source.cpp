#include "cli/world_source.hpp"

#include <sys/stat.h>

#include <chrono>
#include <condition_variable>

#include "cli/loading.hpp"

namespace throng::cli {
namespace {

constexpr std::chrono::milliseconds watch_period{150};

}  // namespace

WorldSource::Stamps::mapped_type WorldSource::stamp(const std::string& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) {
    return {};
  }
  return {static_cast<std::int64_t>(status.st_ino), status.st_size, status.st_ctim.tv_sec,
          status.st_ctim.tv_nsec};
}

WorldSource::Stamps WorldSource::stamps_now() const {
  Stamps now;
  for (const auto& [path, loaded] : loaded_) {
    now.emplace(path, stamp(path));
  }
  return now;
}

sim::LoadedWorld WorldSource::load() {
  {
    const std::scoped_lock lock(mutex_);
    loaded_.clear();
  }
  return load_for_user(path_, threads_, [this](const std::string& path) {
    const std::scoped_lock lock(mutex_);
    loaded_.emplace(path, stamp(path));
  });
}

bool WorldSource::has_changed() {
  const std::scoped_lock lock(mutex_);
  return stamps_now() != loaded_;
}

std::jthread WorldSource::watch(std::function<void()> on_change) {
  return std::jthread([this, on_change = std::move(on_change)](const std::stop_token& stop) {
    std::condition_variable_any stopping;
    Stamps earlier;
    Stamps reported;
    std::unique_lock lock(mutex_);
    while (!stopping.wait_for(lock, stop, watch_period, [&] { return stop.stop_requested(); })) {
      Stamps now = stamps_now();
      if (now != loaded_ && now == earlier && now != reported) {
        reported = now;
        on_change();
      }
      earlier = std::move(now);
    }
  });
}

}  // namespace throng::cli
