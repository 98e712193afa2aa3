/// The client's end of a TCP connection, as bytes. Each call waits, but never without limit.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "net/address.hpp"

namespace throng::net {

/// Each call throws an EnvironmentError if it fails, or makes no progress for `patience`.
class Stream {
 public:
  /// Throws an InputError for an unknown host.
  Stream(const Address& address, std::chrono::milliseconds patience);
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream();

  const std::string& address() const { return address_; }
  void set_patience(std::chrono::milliseconds patience) { patience_ = patience; }

  void write(std::string_view bytes);

  /// Tells the other end that nothing more will be written.
  void end_writing() const;

  /// At least one byte, or none once the other end has closed.
  std::string read();

 private:
  /// These return 0 or an error's code.
  int wait_for(short events) const;
  int finish_connecting() const;

  [[noreturn]] void fail(int code) const;

  std::string address_;
  std::chrono::milliseconds patience_;
  int descriptor_ = -1;
};

}  // namespace throng::net
