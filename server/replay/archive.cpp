#include "replay/archive.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "core/error.hpp"
#include "replay/data_folder.hpp"

namespace throng::replay {

Archive::Archive(std::string path) : path_(std::move(path)) {
  std::error_code error;
  is_folder_ = std::filesystem::is_directory(path_, error);
  if (!is_folder_) {
    volumes_[0].file = std::make_shared<LogFile>(path_, std::nullopt, OnDamage::pass_over);
  }
  refresh();
}

void Archive::refresh() {
  if (is_folder_) {
    open_folder();
  } else {
    volumes_[0].file->catch_up();
  }
  stretches_.clear();
  damage_.clear();
  for (const auto& [number, volume] : volumes_) {
    list(is_folder_ ? path_of_log(path_, number) : path_, volume);
  }
}

// The newest is opened first, so that a server that adds one meanwhile leaves no gap. One that it
// deletes meanwhile is the oldest.
void Archive::open_folder() {
  std::map<std::uint64_t, Volume> volumes;
  std::optional<Tick> until;
  std::error_code ignored;
  for (std::vector<std::uint64_t> numbers = numbers_of_logs(path_); !numbers.empty();
       numbers.pop_back()) {
    const std::string path = path_of_log(path_, numbers.back());
    if (!std::filesystem::exists(std::filesystem::symlink_status(path, ignored))) {
      break;
    }
    const auto known = volumes_.find(numbers.back());
    Volume& volume = volumes[numbers.back()] = {until};
    try {
      if (known == volumes_.end() || known->second.until != until) {
        volume.file = std::make_shared<LogFile>(path, until, OnDamage::pass_over);
      } else if (volume = known->second; volume.file) {
        volume.file->catch_up();
      }
    } catch (const InputError& error) {
      volume = {until, nullptr, error.what()};
    }
    until = volume.file ? volume.file->times().front().tick : until;
  }
  if (!until) {
    throw InputError(volumes.empty()
                         ? path_ +
                               ": the folder holds no log; name a folder of `throng serve --data`"
                         : volumes.rbegin()->second.fault);
  }
  volumes_ = std::move(volumes);
}

void Archive::list(const std::string& path, const Volume& volume) {
  if (!volume.file) {
    damage_.push_back({path, 0, 0, volume.fault});
    return;
  }
  const LogFile& file = *volume.file;
  // A file that a later one has taken over from its very start holds nothing that still stands.
  if (volume.until && file.times().front().tick > *volume.until) {
    return;
  }
  const bool is_explained =
      !damage_.empty() && !stretches_.empty() && damage_.back().path >= stretches_.back().path();
  if (!stretches_.empty() && last_tick() < file.times().front().tick && !is_explained) {
    damage_.push_back(
        {path, 0, 0,
         fmt::format("{}: it begins at tick {}, but {} ends at tick {}; a log is missing or cut "
                     "short",
                     path, raw(file.times().front().tick), stretches_.back().path(),
                     raw(last_tick()))});
  }
  damage_.insert(damage_.end(), file.damage().begin(), file.damage().end());
  for (std::size_t run = 0; run < file.runs().size(); ++run) {
    if (!file.runs()[run].keyframes.empty()) {
      stretches_.emplace_back(volume.file, run);
    }
  }
}

const LogReader* Archive::find(Tick tick) const {
  const auto found = std::find_if(stretches_.rbegin(), stretches_.rend(), [&](const auto& log) {
    return log.summary().first_tick <= tick && tick <= log.summary().last_tick;
  });
  return found != stretches_.rend() ? &*found : nullptr;
}

const LogReader& Archive::at(Tick tick) const {
  if (const LogReader* log = find(tick)) {
    return *log;
  }
  if (tick < first_tick() || tick > last_tick()) {
    throw InputError(fmt::format("the log has no tick {}; it holds ticks {} to {}", raw(tick),
                                 raw(first_tick()), raw(last_tick())));
  }
  throw InputError(
      fmt::format("tick {} is lost to damage; the log goes on from the keyframe of tick {}",
                  raw(tick), raw(next_held(tick))));
}

Tick Archive::next_held(Tick tick) const {
  for (const LogReader& log : stretches_) {
    if (tick <= log.summary().last_tick) {
      return std::max(tick, log.summary().first_tick);
    }
  }
  return last_tick();
}

Tick Archive::unbroken_since(Tick tick) const {
  for (std::size_t place = stretches_.size(); place-- > 0;) {
    if (const LogSummary& log = stretches_[place].summary(); log.last_tick >= tick) {
      tick = std::min(tick, log.first_tick);
    }
  }
  return tick;
}

std::int64_t Archive::unix_ms_of(Tick tick) const {
  // Where one file takes over from another, the tick was made in the earlier.
  const auto log = std::find_if(stretches_.begin(), stretches_.end() - 1,
                                [&](const auto& each) { return tick <= each.summary().last_tick; });
  return log->file().unix_ms_of(tick);
}

Tick Archive::tick_at(std::int64_t unix_ms) const {
  Tick low = first_tick();
  for (Tick high = last_tick(); low < high;) {
    const Tick middle = low + ((high - low) / 2 + 1);
    if (unix_ms_of(middle) <= unix_ms) {
      low = middle;
    } else {
      high = Tick{raw(middle) - 1};
    }
  }
  return low;
}

void Archive::read(Tick after, Tick last,
                   const std::function<void(const LoggedTick&)>& visit) const {
  for (LogReader log : stretches_) {
    after = std::max(after, log.summary().first_tick);
    log.seek_past(after);
    for (std::optional<LoggedTick> logged; after < last && (logged = log.next());) {
      after = logged->tick;
      visit(*logged);
    }
  }
}

}  // namespace throng::replay
