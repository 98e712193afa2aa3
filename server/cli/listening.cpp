#include "cli/listening.hpp"

#include <fmt/core.h>
#include <spdlog/logger.h>

#include <cstdlib>

#include "cli/connecting.hpp"
#include "cli/json_object.hpp"
#include "cli/output.hpp"
#include "cli/server_log.hpp"
#include "net/pages.hpp"

namespace throng::cli {
namespace {

net::Tokens read_tokens(const ServeFlags& flags) {
  net::Tokens tokens;
  if (!flags.tokens.empty()) {
    tokens.add_file(flags.tokens);
  }
  for (const auto& [role, name] : {std::pair{net::Role::observer, "THRONG_OBSERVER_TOKEN"},
                                   {net::Role::game, "THRONG_GAME_TOKEN"},
                                   {net::Role::admin, "THRONG_ADMIN_TOKEN"}}) {
    if (const char* token = std::getenv(name)) {
      tokens.add(role, token, name);
    }
  }
  return tokens;
}

}  // namespace

std::unique_ptr<net::Server> open_server(const ServeFlags& flags, spdlog::logger& log) {
  allow_many_connections();
  net::ServerOptions options = flags.server;
  options.tokens = read_tokens(flags);
  options.notify = ration_notices(log);
  return std::make_unique<net::Server>(std::move(options));
}

void announce_ports(const ServeFlags& flags, const net::Server& server, spdlog::logger& log,
                    bool as_json) {
  const bool has_tls = !flags.server.ports.key.empty();
  if (!server.is_loopback() && !server.has_tokens()) {
    log.warn(
        "the server is open to other machines with no tokens: anyone who can reach it can see and "
        "command the world");
  } else if (!server.is_loopback() && !has_tls) {
    log.warn(
        "the server is open to other machines with no TLS: tokens cross the network in the clear");
  }
  const std::string address = to_string(server.address());
  const std::string http = to_string(server.http_address());
  if (net::has_viewer()) {
    log.info("the viewer is at {}://{}/", has_tls ? "https" : "http", http);
  } else {
    log.info("the viewer was left out of this build, which had no Node to bundle it");
  }
  print(as_json ? JsonObject().text("listen", address).text("http", http).line()
                : fmt::format("listening on {}\nhttp on {}\n", address, http));
}

}  // namespace throng::cli
