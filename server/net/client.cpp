#include "net/client.hpp"

#include <fmt/core.h>

#include <optional>

#include "core/error.hpp"
#include "net/limits.hpp"
#include "wire/commands.hpp"
#include "wire/versions.hpp"

namespace throng::net {

v1::Welcome Client::greet(const std::string& name) {
  v1::ClientMessage message;
  message.mutable_hello()->set_protocol_version(wire::protocol_version);
  message.mutable_hello()->set_name(name);
  send(message);
  return receive(v1::ServerMessage::kWelcome).welcome();
}

void Client::subscribe(const v1::Subscribe& request) {
  v1::ClientMessage message;
  *message.mutable_subscribe() = request;
  send(message);
}

std::uint64_t Client::send_batch(std::span<const sim::Command> commands) {
  v1::ClientMessage message;
  message.mutable_batch()->set_number(batches_ + 1);
  for (const sim::Command& command : commands) {
    wire::encode(command, *message.mutable_batch()->add_commands());
  }
  if (commands.size() > max_batch_commands ||
      message.ByteSizeLong() > wire::max_client_message_bytes) {
    throw InputError(fmt::format(
        "a batch of {} commands in {} bytes is over the limit of {} commands or {} bytes; split it",
        commands.size(), message.ByteSizeLong(), max_batch_commands,
        wire::max_client_message_bytes));
  }
  send(message);
  return ++batches_;
}

void Client::send(const v1::ClientMessage& message) {
  std::string frame;
  wire::append_frame(frame, message.SerializeAsString());
  stream_.write(frame);
}

v1::ServerMessage Client::receive() {
  const auto foreign = [&] {
    return EnvironmentError(stream_.address() +
                            " does not speak Throng's protocol; check the port");
  };
  while (true) {
    std::optional<std::string_view> frame;
    try {
      frame = frames_.next(wire::max_server_message_bytes);
    } catch (const InputError&) {
      throw foreign();
    }
    if (frame) {
      v1::ServerMessage message;
      if (!message.ParseFromArray(frame->data(), static_cast<int>(frame->size()))) {
        throw foreign();
      }
      return message;
    }
    const std::string bytes = stream_.read();
    if (bytes.empty()) {
      throw EnvironmentError(stream_.address() + " closed the connection");
    }
    frames_.append(bytes);
  }
}

v1::ServerMessage Client::receive(v1::ServerMessage::BodyCase body) {
  while (true) {
    v1::ServerMessage message = receive();
    if (message.body_case() == body) {
      return message;
    }
    if (message.has_refusal()) {
      fail(message.refusal());
    }
  }
}

void Client::fail(const v1::Refusal& refusal) const {
  throw EnvironmentError(
      fmt::format("{} closed the connection: {}", stream_.address(), refusal.reason()));
}

}  // namespace throng::net
