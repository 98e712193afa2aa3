/// A client that says just what a test tells it to, and waits for each answer.
#pragma once

#include <span>

#include "../../clients/cpp/src/connection.hpp"
#include "net/address.hpp"
#include "wire/commands.hpp"

namespace throng::test {

/// Each call throws a client::Error if the connection fails, or a refusal comes that was not asked
/// for.
class RawClient {
 public:
  explicit RawClient(const net::Address& address) : connection_({to_string(address)}) { write(""); }

  v1::Welcome greet(v1::Hello hello = {}) {
    v1::ClientMessage message;
    *message.mutable_hello() = std::move(hello);
    message.mutable_hello()->set_protocol_version(1);
    send(message);
    return receive(v1::ServerMessage::kWelcome).welcome();
  }

  void send(const v1::ClientMessage& message) {
    connection_.send(message);
    write("");
  }

  void write(std::string_view bytes) {
    connection_.send_bytes(bytes);
    for (connection_.flush(); connection_.wants_to_write(); connection_.flush()) {
      connection_.wait(std::chrono::milliseconds(10));
    }
  }

  void end_writing() {
    connection_.end_writing();
    write("");
  }

  void subscribe(const v1::Subscribe& request) {
    send_as(&v1::ClientMessage::mutable_subscribe, request);
  }
  void listen(const v1::Listen& request = {}) {
    send_as(&v1::ClientMessage::mutable_listen, request);
  }
  void confirm(const v1::Confirm& request) {
    send_as(&v1::ClientMessage::mutable_confirm, request);
  }
  void request(const v1::Request& request) {
    send_as(&v1::ClientMessage::mutable_request, request);
  }

  /// With no number, the one after the last.
  void send_batch(std::span<const sim::Command> commands, std::uint64_t number = 0) {
    v1::ClientMessage message;
    message.mutable_batch()->set_number(batches_ = number > 0 ? number : batches_ + 1);
    for (const sim::Command& command : commands) {
      wire::encode(command, *message.mutable_batch()->add_commands());
    }
    send(message);
  }

  /// The next message, which may be a refusal.
  v1::ServerMessage receive() {
    v1::ServerMessage message;
    while (!connection_.receive(message)) {
      if (!connection_.wait(std::chrono::seconds(60))) {
        throw client::Error("nothing came");
      }
    }
    return message;
  }

  /// Skips to the next message with this body.
  v1::ServerMessage receive(v1::ServerMessage::BodyCase body) {
    while (true) {
      v1::ServerMessage message = receive();
      if (message.body_case() == body) {
        return message;
      }
      if (message.has_refusal()) {
        throw client::Error(message.refusal().reason());
      }
    }
  }

  /// Waits until the server has read all that was sent. Returns what came meanwhile.
  std::vector<v1::ServerMessage> sync() {
    v1::Ping ping;
    ping.set_id(1);
    send_as(&v1::ClientMessage::mutable_ping, ping);
    std::vector<v1::ServerMessage> came;
    for (v1::ServerMessage message = receive(); message.ping().id() != 1; message = receive()) {
      came.push_back(std::move(message));
    }
    return came;
  }

  v1::Snapshot next_snapshot() { return receive(v1::ServerMessage::kSnapshot).snapshot(); }
  v1::Acknowledgement next_acknowledgement() {
    return receive(v1::ServerMessage::kAcknowledgement).acknowledgement();
  }
  v1::Refusal next_refusal() { return receive(v1::ServerMessage::kRefusal).refusal(); }
  v1::Listening next_listening() { return receive(v1::ServerMessage::kListening).listening(); }
  v1::TickEvents next_events() { return receive(v1::ServerMessage::kEvents).events(); }
  v1::Reply next_reply() { return receive(v1::ServerMessage::kReply).reply(); }

 private:
  template <typename Body>
  void send_as(Body* (v1::ClientMessage::*field)(), const Body& body) {
    v1::ClientMessage message;
    *(message.*field)() = body;
    send(message);
  }

  client::Connection connection_;
  std::uint64_t batches_ = 0;
};

}  // namespace throng::test
