/// Opening a server's ports, and saying where they are.
#pragma once

#include <memory>

#include "cli/serve_flags.hpp"

namespace spdlog {
class logger;
}

namespace throng::cli {

/// With the tokens of the file that the flags name, and of the environment. Throws an InputError or
/// an EnvironmentError.
std::unique_ptr<net::Server> open_server(const ServeFlags& flags, spdlog::logger& log);

/// The addresses go to stdout, and the viewer's and any warning to the log.
void announce_ports(const ServeFlags& flags, const net::Server& server, spdlog::logger& log,
                    bool as_json = false);

}  // namespace throng::cli
