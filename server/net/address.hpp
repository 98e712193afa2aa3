/// Where a server listens, as users write it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace throng::net {

struct Address {
  /// A name, or an IPv4 or IPv6 address.
  std::string host = "127.0.0.1";
  /// To listen on 0 is to let the system choose.
  std::uint16_t port = 7420;

  bool operator==(const Address&) const = default;
};

/// Reads HOST:PORT, with an IPv6 host in brackets. Throws an InputError.
Address parse_address(std::string_view text);

std::string to_string(const Address& address);

}  // namespace throng::net
