/// HTTP: one request on each connection, which may become a WebSocket link.
#pragma once

#include <list>

#include "net/transport/channel.hpp"
#include "net/transport/transport.hpp"

namespace throng::net {

class WebServer {
 public:
  WebServer(const Limits& limits, Transport::WebHandler handler)
      : limits_(limits), handler_(std::move(handler)) {}

  void admit_to(Switchboard& switchboard) { switchboard_ = &switchboard; }
  void serve(std::unique_ptr<Channel> channel);
  /// Drops every connection that has not become a link.
  void close();

 private:
  class Visit;

  const Limits& limits_;
  Transport::WebHandler handler_;
  Switchboard* switchboard_ = nullptr;
  /// The oldest first.
  std::list<Visit*> visits_;
};

}  // namespace throng::net
