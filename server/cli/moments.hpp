/// Moments of a log as people write them: a tick, or a time of day.
#pragma once

#include <string>

#include "replay/archive.hpp"

namespace throng::cli {

constexpr const char* moment_forms =
    "a tick, a local time such as 21:14 or 21:14:05.5, a date and time such as "
    "2026-03-01T21:14Z, seconds into the log such as 90s, start or end";

/// Which moments that the log lacks are allowed: none, those before its end, or those after its
/// start.
enum class Outside : std::uint8_t { refuse, may_be_early, may_be_late };

/// Throws an InputError that begins with the flag.
Tick read_moment(const replay::Archive& archive, std::string_view flag, const std::string& text,
                 Outside outside);

/// Such as 2026-03-01T21:14:05.250Z; or, without `with_ms`, 2026-03-01T21:14:05Z.
std::string format_utc(std::int64_t unix_ms, bool with_ms = true);

/// Such as 21:14:05.250, in the local time zone.
std::string format_local(std::int64_t unix_ms);

/// Such as `tick 412 (21:14:05.250)`.
std::string describe_tick(const replay::Archive& archive, Tick tick);

}  // namespace throng::cli
