/// The flag by which each client command finds its server.
#pragma once

#include <string>

#include "cli/command.hpp"
#include "net/address.hpp"

namespace throng::cli {

inline Option connect_option(net::Address& out) {
  return with_variable({"--connect", "HOST:PORT", "The server (default: " + to_string(out) + ")",
                        [&out](const std::string& text) { out = net::parse_address(text); }});
}

}  // namespace throng::cli
