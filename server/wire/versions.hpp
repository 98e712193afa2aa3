/// The versions that a server and its clients tell each other.
#pragma once

#include <cstdint>
#include <string_view>

namespace throng::wire {

/// Raised only by a change that an older peer would misread. New fields and messages are not.
constexpr std::uint32_t protocol_version = 1;

/// Of this program, such as "0.1.0".
std::string_view release();

}  // namespace throng::wire
