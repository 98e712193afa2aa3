#include "connection.hpp"

#include <google/protobuf/io/coded_stream.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <list>
#include <optional>
#include <system_error>
#include <utility>

#include "tls.hpp"

namespace throng::client {
namespace {

/// A full snapshot of over a million entities.
constexpr std::size_t max_message_bytes = std::size_t{256} << 20U;
constexpr std::size_t max_length_bytes = 5;

std::pair<std::string, std::string> split_address(const std::string& address) {
  const std::size_t colon = address.rfind(':');
  if (colon == std::string::npos || colon == 0 || colon + 1 == address.size()) {
    throw std::invalid_argument("'" + address + "' is not an address; write HOST:PORT");
  }
  const bool has_brackets = address.front() == '[' && address[colon - 1] == ']';
  return {has_brackets ? address.substr(1, colon - 2) : address.substr(0, colon),
          address.substr(colon + 1)};
}

}  // namespace

class Connection::Socket {
 public:
  Socket(const Endpoint& endpoint, unsigned attempt) : address_(endpoint.address) {
    const auto [host, port] = split_address(address_);
    if (endpoint.tls || !endpoint.ca_file.empty()) {
      tls_.emplace(address_, host, endpoint.ca_file);
    }
    const addrinfo hints{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
    addrinfo* first = nullptr;
    if (const int code = ::getaddrinfo(host.c_str(), port.c_str(), &hints, &first); code != 0) {
      throw Error("cannot connect to " + address_ + ": " + ::gai_strerror(code), true);
    }
    candidates_.reset(first);
    for (const addrinfo* entry = first; entry != nullptr; entry = entry->ai_next) {
      untried_.push_back(entry);
    }
    for (std::size_t turns = attempt % std::max<std::size_t>(untried_.size(), 1); turns > 0;
         --turns) {
      untried_.splice(untried_.end(), untried_, untried_.begin());
    }
    try_next(0);
  }
  Socket(const Socket&) = delete;
  Socket& operator=(const Socket&) = delete;
  ~Socket() { close(); }

  void queue(std::string_view bytes) {
    bytes_sent += bytes.size();
    (tls_ ? clear_ : outgoing_) += bytes;
  }

  void flush() {
    if (!is_connected()) {
      return;
    }
    if (tls_) {
      tls_->encrypt(clear_, outgoing_);
    }
    std::size_t done = 0;
    while (done < outgoing_.size()) {
      const ssize_t sent =
          ::send(descriptor, &outgoing_[done], outgoing_.size() - done, MSG_NOSIGNAL);
      if (sent < 0) {
        // What the server said before it closed is still to be read, and reading finds the end.
        done = errno == EAGAIN || errno == EINTR ? done : outgoing_.size();
        break;
      }
      done += sent;
    }
    outgoing_.erase(0, done);
    if (!has_unsent_bytes() && std::exchange(is_ending, false)) {
      ::shutdown(descriptor, SHUT_WR);
    }
  }

  bool receive(v1::ServerMessage& message) {
    while (!take_frame(message)) {
      // A read that did not fill its block has emptied the socket, so another would be wasted.
      if (std::exchange(is_drained_, false) || !read()) {
        flush();
        return false;
      }
    }
    return true;
  }

  bool has_unsent_bytes() const { return !outgoing_.empty() || !clear_.empty(); }
  bool wants_to_write() const { return is_connecting_ || !outgoing_.empty(); }

  int descriptor = -1;
  bool is_ending = false;
  std::uint64_t bytes_sent = 0;
  std::uint64_t bytes_received = 0;

 private:
  void close() {
    if (descriptor >= 0) {
      ::close(std::exchange(descriptor, -1));
    }
  }

  /// `code` is why the last candidate failed.
  void try_next(int code) {
    while (!untried_.empty()) {
      const addrinfo& entry = *untried_.front();
      untried_.pop_front();
      close();
      descriptor = ::socket(entry.ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
      if (descriptor >= 0 &&
          (::connect(descriptor, entry.ai_addr, entry.ai_addrlen) == 0 || errno == EINPROGRESS)) {
        const int on = 1;
        ::setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
        return;
      }
      code = errno;
    }
    close();
    throw Error("cannot connect to " + address_ + ": " + std::generic_category().message(code),
                true);
  }

  bool is_connected() {
    if (pollfd wanted{descriptor, POLLOUT, 0}; is_connecting_ && ::poll(&wanted, 1, 0) > 0) {
      int code = 0;
      socklen_t size = sizeof code;
      ::getsockopt(descriptor, SOL_SOCKET, SO_ERROR, &code, &size);
      is_connecting_ = code != 0;
      if (code != 0) {
        try_next(code);
      }
    }
    return !is_connecting_;
  }

  /// False if there was nothing to read.
  bool read() {
    if (!is_connected()) {
      return false;
    }
    std::array<char, 65536> block;
    const ssize_t got = ::recv(descriptor, block.data(), block.size(), 0);
    if (got < 0 && (errno == EAGAIN || errno == EINTR)) {
      return false;
    }
    if (got <= 0) {
      const bool is_mute = bytes_received == 0 && bytes_sent > 0;
      throw Error((got == 0 ? address_ + " closed the connection"
                            : "lost the connection to " + address_ + ": " +
                                  std::generic_category().message(errno)) +
                      (is_mute ? "; check the port" : ""),
                  true);
    }
    is_drained_ = static_cast<std::size_t>(got) < block.size();
    incoming_.erase(0, std::exchange(taken_, 0));
    const std::size_t before = incoming_.size();
    if (tls_) {
      tls_->decrypt({block.data(), static_cast<std::size_t>(got)}, incoming_);
    } else {
      incoming_.append(block.data(), got);
    }
    bytes_received += incoming_.size() - before;
    return true;
  }

  bool take_frame(v1::ServerMessage& message) {
    const std::string_view rest = std::string_view(incoming_).substr(taken_);
    google::protobuf::io::CodedInputStream head(
        reinterpret_cast<const std::uint8_t*>(rest.data()),
        static_cast<int>(std::min(rest.size(), max_length_bytes)));
    std::uint64_t length = 0;
    const bool has_length = head.ReadVarint64(&length);
    if (has_length ? length <= max_message_bytes && rest.size() - head.CurrentPosition() < length
                   : rest.size() < max_length_bytes) {
      return false;
    }
    if (!has_length || length > max_message_bytes ||
        !message.ParseFromArray(rest.data() + head.CurrentPosition(), static_cast<int>(length))) {
      throw Error(address_ + " does not speak Throng's protocol; check the port");
    }
    taken_ += head.CurrentPosition() + length;
    return true;
  }

  std::string address_;
  std::unique_ptr<addrinfo, void (*)(addrinfo*)> candidates_{nullptr, &::freeaddrinfo};
  std::list<const addrinfo*> untried_;
  bool is_connecting_ = true;
  bool is_drained_ = false;
  std::optional<Tls> tls_;
  /// What waits to be encrypted, and what waits for the socket.
  std::string clear_;
  std::string outgoing_;
  std::string incoming_;
  std::size_t taken_ = 0;
};

Connection::Connection(const Endpoint& endpoint, unsigned attempt)
    : socket_(std::make_unique<Socket>(endpoint, attempt)) {}

Connection::~Connection() = default;

void Connection::send(const v1::ClientMessage& message) {
  const std::string bytes = message.SerializeAsString();
  std::array<std::uint8_t, max_length_bytes> length{};
  const std::uint8_t* end = google::protobuf::io::CodedOutputStream::WriteVarint32ToArray(
      static_cast<std::uint32_t>(bytes.size()), length.data());
  socket_->queue({reinterpret_cast<const char*>(length.data()),
                  static_cast<std::size_t>(end - length.data())});
  socket_->queue(bytes);
}

void Connection::send_bytes(std::string_view bytes) {
  socket_->queue(bytes);
}

void Connection::flush() {
  socket_->flush();
}

void Connection::end_writing() {
  socket_->is_ending = true;
}

bool Connection::receive(v1::ServerMessage& message) {
  return socket_->receive(message);
}

bool Connection::wait(std::chrono::milliseconds limit) const {
  pollfd wanted{descriptor(), static_cast<short>(wants_to_write() ? POLLIN | POLLOUT : POLLIN), 0};
  return ::poll(&wanted, 1, static_cast<int>(limit.count())) != 0;
}

int Connection::descriptor() const {
  return socket_->descriptor;
}

bool Connection::wants_to_write() const {
  return socket_->wants_to_write();
}

bool Connection::has_unsent_bytes() const {
  return socket_->has_unsent_bytes();
}

std::uint64_t Connection::bytes_sent() const {
  return socket_->bytes_sent;
}

std::uint64_t Connection::bytes_received() const {
  return socket_->bytes_received;
}

}  // namespace throng::client
