/// How each client command finds its server, and proves who it is.
#pragma once

#include <throng/client.hpp>

#include "cli/command.hpp"
#include "net/address.hpp"
#include "wire/interest.hpp"

namespace throng::cli {

struct ConnectFlags {
  net::Address server;
  std::string token_file;
  bool tls = false;
  std::string ca_file;
  std::string zone;

  /// For a client that gives up when its connection fails.
  client::Options options() const;
};

/// `others`, and then the options that write to `flags`.
std::vector<Option> with_connect_options(std::vector<Option> others, ConnectFlags& flags);

/// Turns what the client library throws for the user's own mistakes into InputErrors.
ExitCode run_client(const std::function<ExitCode()>& work);

/// Throws an InputError if the server lacks the one that --instance names.
void require_instance(const v1::InstanceInfo& info);

/// Reads X,Z,RADIUS. Throws an InputError.
wire::Area parse_area(std::string_view text);

/// Each connection takes a file descriptor, and the usual soft limit is 1,024.
void allow_many_connections();

}  // namespace throng::cli
