#include "net/address.hpp"

#include <fmt/core.h>

#include <charconv>

#include "core/error.hpp"

namespace throng::net {

Address parse_address(std::string_view text) {
  if (const std::size_t colon = text.rfind(':'); colon != std::string_view::npos) {
    std::string_view host = text.substr(0, colon);
    const bool has_brackets = host.starts_with('[') && host.ends_with(']');
    if (has_brackets) {
      host = host.substr(1, host.size() - 2);
    }
    std::uint16_t port = 0;
    const char* const end = text.data() + text.size();
    const std::from_chars_result read = std::from_chars(text.data() + colon + 1, end, port);
    if (read.ec == std::errc() && read.ptr == end && !host.empty() &&
        host.find_first_of(has_brackets ? "[] " : "[] :") == std::string_view::npos) {
      return {std::string(host), port};
    }
  }
  throw InputError(fmt::format(
      "'{}' is not an address; write HOST:PORT with a port up to 65535, such as 127.0.0.1:7420 or "
      "[::1]:7420",
      text));
}

std::string to_string(const Address& address) {
  const bool is_ipv6 = address.host.find(':') != std::string::npos;
  return fmt::format("{}:{}", is_ipv6 ? "[" + address.host + "]" : address.host, address.port);
}

}  // namespace throng::net
