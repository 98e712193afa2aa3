/// The signed tokens by which a NATS server in operator mode knows its accounts and users.
#pragma once

#include <string>

namespace throng::test {

struct NatsOperator {
  /// Lines of a server's configuration.
  std::string settings;
  /// A `.creds` file of a user whose account may use JetStream.
  std::string credentials;
};

/// With new keys at each call.
NatsOperator make_nats_operator();

}  // namespace throng::test
