#include "cli/moments.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <ctime>
#include <set>

#include "content/fields.hpp"
#include "core/error.hpp"

namespace throng::cli {
namespace {

constexpr std::int64_t ms_per_day = 86400000;

/// A log that lasts longer than this needs a date with every time.
constexpr int most_days_searched = 4;

struct WrittenTime {
  bool has_date = false;
  std::tm parts{};
  std::int64_t ms = 0;
  /// How long the last unit that was written is.
  std::int64_t grain_ms = 60000;
  /// East of UTC. Absent for the local zone.
  std::optional<int> offset_min;
};

class TimeScanner {
 public:
  explicit TimeScanner(std::string_view text) : rest_(text) {}

  std::optional<WrittenTime> scan() {
    WrittenTime time;
    std::tm& parts = time.parts;
    if (time.has_date = rest_.size() > 4 && rest_[4] == '-'; time.has_date) {
      parts.tm_year = number(4, 1970, 9999, "-") - 1900;
      parts.tm_mon = number(2, 1, 12, "-") - 1;
      parts.tm_mday = number(2, 1, 31, "Tt ");
    }
    parts.tm_hour = number(rest_.find(':') == 1 ? 1 : 2, 0, 23, ":");
    parts.tm_min = number(2, 0, 59);
    if (accept(":")) {
      parts.tm_sec = number(2, 0, 59);
      time.grain_ms = 1000;
    }
    for (bool has_more = time.grain_ms == 1000 && accept("."); has_more;
         has_more = rest_.find_first_of("0123456789") == 0) {
      time.grain_ms /= 10;
      time.ms += time.grain_ms * number(1, 0, 9);
    }
    if (const int sign = rest_.starts_with('-') ? -1 : 1; accept("+-")) {
      const int hours = number(2, 0, 14, ":");
      time.offset_min = sign * (hours * 60 + number(2, 0, 59));
    } else if (accept("Zz")) {
      time.offset_min = 0;
    }
    return is_sound_ && rest_.empty() ? std::optional(time) : std::nullopt;
  }

 private:
  bool accept(std::string_view any) {
    const bool is_there = rest_.find_first_of(any) == 0;
    rest_.remove_prefix(is_there ? 1 : 0);
    return is_there;
  }

  /// One of `then` must follow it, if there are any.
  int number(std::size_t digits, int least, int most, std::string_view then = "") {
    const std::string_view text = rest_.substr(0, digits);
    rest_.remove_prefix(text.size());
    int value = 0;
    std::from_chars(text.data(), text.data() + text.size(), value);
    is_sound_ = is_sound_ && text.size() == digits &&
                text.find_first_not_of("0123456789") == std::string_view::npos && value >= least &&
                value <= most && (then.empty() || accept(then));
    return is_sound_ ? value : least;
  }

  std::string_view rest_;
  bool is_sound_ = true;
};

std::tm calendar_of(std::int64_t unix_ms, bool is_local) {
  const std::time_t seconds = unix_ms / 1000;
  std::tm parts{};
  is_local ? ::localtime_r(&seconds, &parts) : ::gmtime_r(&seconds, &parts);
  return parts;
}

/// Adds the instants that have this time on that day: two, in the hour that summer time repeats.
void add_instants(const WrittenTime& time, const std::tm& day, std::set<std::int64_t>& instants) {
  for (const int is_summer : {0, 1}) {
    std::tm parts = time.parts;
    parts.tm_year = day.tm_year;
    parts.tm_mon = day.tm_mon;
    parts.tm_mday = day.tm_mday;
    parts.tm_isdst = is_summer;
    const std::int64_t seconds =
        time.offset_min ? ::timegm(&parts) - *time.offset_min * 60L : std::mktime(&parts);
    if (parts.tm_mday == day.tm_mday && parts.tm_hour == time.parts.tm_hour &&
        parts.tm_min == time.parts.tm_min) {
      instants.insert(seconds * 1000 + time.ms);
    }
  }
}

Tick tick_at_time(const replay::Archive& archive, const WrittenTime& time, Outside outside) {
  const auto sane = [](std::int64_t unix_ms) {
    return std::clamp<std::int64_t>(unix_ms, 0, 3000000 * ms_per_day);
  };
  const std::int64_t first = sane(archive.unix_ms_of(archive.first_tick()));
  const std::int64_t last = sane(archive.unix_ms_of(archive.last_tick()));
  std::set<std::int64_t> instants;
  for (int day = -1; day <= most_days_searched; ++day) {
    add_instants(time,
                 time.has_date
                     ? time.parts
                     : calendar_of(first + day * ms_per_day + time.offset_min.value_or(0) * 60000L,
                                   !time.offset_min),
                 instants);
  }
  const auto distance = [&](std::int64_t instant) {
    return std::max<std::int64_t>(
        {first - (instant + std::max<std::int64_t>(time.grain_ms, 1) - 1), instant - last, 0});
  };
  const std::string span =
      fmt::format("the log runs from {} to {} ({} to {} here)", format_utc(first), format_utc(last),
                  format_local(first), format_local(last));
  if (instants.empty()) {
    throw InputError("there is no such day or time");
  }
  if (std::count_if(instants.begin(), instants.end(),
                    [&](std::int64_t each) { return distance(each) == 0; }) > 1) {
    throw InputError(
        fmt::format("that time comes more than once; add its date and zone: {}", span));
  }
  const std::int64_t nearest = *std::min_element(
      instants.begin(), instants.end(),
      [&](std::int64_t one, std::int64_t other) { return distance(one) < distance(other); });
  if (distance(nearest) > 0 &&
      outside != (nearest < first ? Outside::may_be_early : Outside::may_be_late)) {
    throw InputError("the log does not hold that time: " + span);
  }
  return archive.tick_at(nearest);
}

Tick tick_of(const replay::Archive& archive, std::string_view text, Outside outside) {
  if (text == "start" || text == "end") {
    return text == "start" ? archive.first_tick() : archive.last_tick();
  }
  std::uint64_t tick = 0;
  const char* end = text.data() + text.size();
  if (const auto [stop, error] = std::from_chars(text.data(), end, tick);
      stop == end && error == std::errc()) {
    return Tick{tick};
  }
  const std::optional<double> seconds =
      text.ends_with('s') ? content::parse_number(text.substr(0, text.size() - 1)) : std::nullopt;
  if (seconds && *seconds >= 0 && *seconds < 1e12) {
    return archive.first_tick() + std::llround(*seconds * archive.tick_rate());
  }
  if (const std::optional<WrittenTime> time = TimeScanner(text).scan()) {
    return tick_at_time(archive, *time, outside);
  }
  throw InputError(fmt::format("it is not a moment; give {}", moment_forms));
}

}  // namespace

Tick read_moment(const replay::Archive& archive, std::string_view flag, const std::string& text,
                 Outside outside) {
  try {
    const Tick tick = tick_of(archive, text, outside);
    if (outside == Outside::refuse ||
        (outside == Outside::may_be_early ? tick > archive.last_tick()
                                          : tick < archive.first_tick())) {
      archive.at(tick);
    }
    return tick;
  } catch (const InputError& error) {
    throw InputError(fmt::format("{} {}: {}", flag, text, error.what()));
  }
}

std::string format_utc(std::int64_t unix_ms, bool with_ms) {
  const std::tm parts = calendar_of(unix_ms, false);
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}{}Z", parts.tm_year + 1900L,
                     parts.tm_mon + 1, parts.tm_mday, parts.tm_hour, parts.tm_min, parts.tm_sec,
                     with_ms ? fmt::format(".{:03}", unix_ms % 1000) : "");
}

std::string format_local(std::int64_t unix_ms) {
  const std::tm parts = calendar_of(unix_ms, true);
  return fmt::format("{:02}:{:02}:{:02}.{:03}", parts.tm_hour, parts.tm_min, parts.tm_sec,
                     unix_ms % 1000);
}

std::string describe_tick(const replay::Archive& archive, Tick tick) {
  return fmt::format("tick {} ({})", raw(tick), format_local(archive.unix_ms_of(tick)));
}

}  // namespace throng::cli
