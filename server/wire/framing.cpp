#include "wire/framing.hpp"

#include <fmt/core.h>

#include <cstdint>

#include "core/error.hpp"

namespace throng::wire {
namespace {

constexpr unsigned bits_per_digit = 7;
constexpr unsigned more_digits = 0x80;
/// Enough for any 32-bit length.
constexpr std::size_t max_length_digits = 5;

}  // namespace

void append_frame(std::string& stream, std::string_view message) {
  std::size_t length = message.size();
  for (; length >= more_digits; length >>= bits_per_digit) {
    stream += static_cast<char>(length % more_digits + more_digits);
  }
  stream += static_cast<char>(length);
  stream += message;
}

void FrameReader::append(std::string_view bytes) {
  buffer_.erase(0, consumed_);
  consumed_ = 0;
  buffer_ += bytes;
}

std::optional<std::string_view> FrameReader::next(std::size_t max_bytes) {
  const std::string_view rest = std::string_view(buffer_).substr(consumed_);
  std::uint64_t length = 0;
  for (std::size_t digits = 1; digits <= rest.size(); ++digits) {
    const auto digit = static_cast<std::uint8_t>(rest[digits - 1]);
    const bool is_last = digit < more_digits;
    length |= std::uint64_t{digit % more_digits} << (bits_per_digit * (digits - 1));
    if (length > max_bytes || (!is_last && digits == max_length_digits)) {
      throw InputError(fmt::format(
          "a frame's length is over the limit of {} bytes; a frame is a varint length and then one "
          "Protobuf message",
          max_bytes));
    }
    if (is_last) {
      if (rest.size() - digits < length) {
        break;
      }
      consumed_ += digits + length;
      return rest.substr(digits, length);
    }
  }
  return std::nullopt;
}

}  // namespace throng::wire
