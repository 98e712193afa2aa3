#include "wire/framing.hpp"

#include <string>
#include <vector>

#include "core/error.hpp"
#include "support/catch.hpp"

namespace throng::wire {

TEST_CASE("a frame's length is a Protobuf varint") {
  std::string stream;
  append_frame(stream, "abc");
  append_frame(stream, std::string(300, 'x'));
  // 300 is the example in Protobuf's own guide to its encoding.
  CHECK(stream.substr(0, 7) == std::string("\x03") + "abc\xAC\x02x");
}

TEST_CASE("messages come out whole however the stream is cut into pieces") {
  const std::vector<std::string> sent{
      "", "a", std::string(127, 'b'), std::string(128, 'c'), std::string(20000, 'd'), ""};
  std::string stream;
  for (const std::string& message : sent) {
    append_frame(stream, message);
  }
  const std::size_t piece = GENERATE(1, 2, 7, 128, 100000);
  FrameReader reader;
  std::vector<std::string> received;
  for (std::size_t at = 0; at < stream.size(); at += piece) {
    reader.append(std::string_view(stream).substr(at, piece));
    while (const auto message = reader.next(20000)) {
      received.emplace_back(*message);
    }
  }
  CHECK(received == sent);
}

TEST_CASE("a length over the limit is an error before any of its message has come") {
  FrameReader reader;
  reader.append("\xAC\x02");
  CHECK_FALSE(reader.next(300));
  CHECK_THROWS_WITH(reader.next(299), contains("over the limit of 299 bytes"));
}

TEST_CASE("a length that never ends is an error") {
  FrameReader reader;
  reader.append(std::string(64, '\x80'));
  CHECK_THROWS_AS(reader.next(max_client_message_bytes), InputError);
}

}  // namespace throng::wire
