#include "cli/connecting.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include <cstdlib>
#include <sstream>

#include "cli/cluster_flags.hpp"
#include "content/files.hpp"
#include "core/error.hpp"

namespace throng::cli {
namespace {

/// Long enough for a server that has its port but is still baking a small level.
constexpr std::chrono::seconds client_patience{30};

std::string read_token(const std::string& file) {
  const char* variable = std::getenv("THRONG_TOKEN");
  std::istringstream words(!file.empty()         ? content::decode_text(content::read_file(file))
                           : variable != nullptr ? variable
                                                 : "");
  std::string token;
  std::string more;
  words >> token >> more;
  if (!more.empty() || !content::is_utf8(token) || (token.empty() && !file.empty())) {
    throw InputError((file.empty() ? "THRONG_TOKEN" : file) +
                     ": it must hold one token, and nothing else");
  }
  return token;
}

}  // namespace

client::Options ConnectFlags::options() const {
  return {.address = to_string(server),
          .token = read_token(token_file),
          .tls = tls,
          .ca_file = ca_file,
          .reconnects = false,
          .patience = client_patience,
          .zone = zone};
}

std::vector<Option> with_connect_options(std::vector<Option> others, ConnectFlags& flags) {
  for (const Option& option :
       {Option{"--connect", "HOST:PORT", "The server (default: " + to_string(flags.server) + ")",
               [&flags](const std::string& text) { flags.server = net::parse_address(text); }},
        zone_option("Of a cluster, the zone to go on to (default: the worker's own)", flags.zone),
        path_option("--token-file", "FILE",
                    "A file that holds the token (default: $THRONG_TOKEN itself)",
                    flags.token_file),
        switch_option("--tls", "Connect by TLS", flags.tls),
        path_option("--tls-ca", "FILE", "Connect by TLS, and trust the certificates in this file",
                    flags.ca_file)}) {
    others.push_back(with_variable(option));
  }
  return others;
}

ExitCode run_client(const std::function<ExitCode()>& work) {
  try {
    return work();
  } catch (const client::Error& error) {
    const std::string_view cause = error.what();
    if (error.code() == v1::REFUSAL_CODE_UNAUTHORISED) {
      throw InputError(fmt::format("{}; give one by THRONG_TOKEN or --token-file", cause));
    }
    if (error.code() == v1::REFUSAL_CODE_INVALID) {
      throw InputError(error.what());
    }
    throw EnvironmentError(
        fmt::format("{}{}", cause,
                    cause.starts_with("cannot connect")
                        ? "; start `throng serve`, or give its address to --connect"
                        : ""));
  } catch (const std::invalid_argument& error) {
    throw InputError(error.what());
  } catch (const std::length_error& error) {
    throw InputError(error.what());
  }
}

void require_instance(const v1::InstanceInfo& info) {
  if (info.missing()) {
    throw InputError(fmt::format(
        "the server has no instance '{}'; leave --instance out for the main one", info.instance()));
  }
}

wire::Area parse_area(std::string_view text) {
  const std::size_t first = text.find(',');
  const std::size_t last = text.rfind(',');
  if (first == last) {
    throw InputError(fmt::format("'{}' is not an area; write X,Z,RADIUS", text));
  }
  const auto coordinate = [](std::string_view part) {
    return parse_number(part, -max_coordinate_m, max_coordinate_m);
  };
  return {{coordinate(text.substr(0, first)), coordinate(text.substr(first + 1, last - first - 1))},
          parse_number(text.substr(last + 1), 0.01F, max_coordinate_m)};
}

void allow_many_connections() {
  if (rlimit files{}; ::getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    ::setrlimit(RLIMIT_NOFILE, &files);
  }
}

}  // namespace throng::cli
