/// What the client library throws.
#pragma once

#include <stdexcept>
#include <string>

#include "throng/v1/connection.pb.h"

namespace throng::client {

class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message, bool retry = false,
                 v1::RefusalCode code = v1::REFUSAL_CODE_UNSPECIFIED)
      : std::runtime_error(message), retry_(retry), code_(code) {}

  /// Whether a new connection might not meet it.
  bool retry() const { return retry_; }
  /// Unspecified unless the server refused.
  v1::RefusalCode code() const { return code_; }

 private:
  bool retry_;
  v1::RefusalCode code_;
};

}  // namespace throng::client
