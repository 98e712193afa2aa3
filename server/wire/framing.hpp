/// Messages on a byte stream: each is a varint length and then that many bytes.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace throng::wire {

/// The most that a server takes in one message.
constexpr std::size_t max_client_message_bytes = std::size_t{1} << 20U;

void append_frame(std::string& stream, std::string_view message);

/// Puts messages back together from bytes that arrive in any pieces. Its memory follows the bytes
/// that have come, not the length that they claim.
class FrameReader {
 public:
  void append(std::string_view bytes);

  /// The next message, if all of it has come. It is valid until the next `append`. Throws an
  /// InputError as soon as a length is seen to be over `max_bytes`.
  std::optional<std::string_view> next(std::size_t max_bytes);

  bool is_empty() const { return consumed_ == buffer_.size(); }

 private:
  std::string buffer_;
  std::size_t consumed_ = 0;
};

}  // namespace throng::wire
