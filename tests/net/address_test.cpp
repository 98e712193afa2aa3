#include "net/address.hpp"

#include "support/catch.hpp"

namespace throng::net {

TEST_CASE("an address is a host and a port, with an IPv6 host in brackets") {
  CHECK(parse_address("localhost:0") == Address{"localhost", 0});
  CHECK(parse_address("[::1]:65535") == Address{"::1", 65535});
  CHECK(to_string(Address{"::1", 80}) == "[::1]:80");
}

TEST_CASE("an address with a part missing or out of range is an error") {
  const std::string text = GENERATE("", "7420", ":7420", "host", "host:", "host:65536", "host:-1",
                                    "host:80x", "::1:80", "[]:80", "[::1:80");
  CHECK_THROWS_WITH(parse_address(text), contains("write HOST:PORT"));
}

}  // namespace throng::net
