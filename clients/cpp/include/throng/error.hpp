/// What the client library throws.
#pragma once

#include <stdexcept>
#include <string>

#include "throng/v1/connection.pb.h"

namespace throng::client {

class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message, bool may_pass = false,
                 v1::RefusalCode code = v1::REFUSAL_CODE_UNSPECIFIED)
      : std::runtime_error(message), may_pass_(may_pass), code_(code) {}

  /// Whether a new connection might not meet it.
  bool may_pass() const { return may_pass_; }
  /// Unspecified unless the server refused.
  v1::RefusalCode code() const { return code_; }

 private:
  bool may_pass_;
  v1::RefusalCode code_;
};

}  // namespace throng::client
