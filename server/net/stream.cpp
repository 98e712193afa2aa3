#include "net/stream.hpp"

#include <fmt/core.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <memory>
#include <system_error>

#include "core/error.hpp"

namespace throng::net {

Stream::Stream(const Address& address, std::chrono::milliseconds patience)
    : address_(to_string(address)), patience_(patience) {
  const addrinfo hints{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
  addrinfo* first = nullptr;
  const std::string port = std::to_string(address.port);
  if (const int code = ::getaddrinfo(address.host.c_str(), port.c_str(), &hints, &first);
      code != 0) {
    throw InputError(
        fmt::format("cannot connect to {}: {}; check the name", address_, ::gai_strerror(code)));
  }
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> list(first, &::freeaddrinfo);
  int code = 0;
  for (const addrinfo* entry = first; entry != nullptr; entry = entry->ai_next) {
    descriptor_ = ::socket(entry->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (descriptor_ < 0) {
      code = errno;
      continue;
    }
    code = ::connect(descriptor_, entry->ai_addr, entry->ai_addrlen) == 0 ? 0 : errno;
    code = code == EINPROGRESS ? finish_connecting() : code;
    if (code == 0) {
      const int on = 1;
      ::setsockopt(descriptor_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
      return;
    }
    ::close(descriptor_);
  }
  throw EnvironmentError(fmt::format(
      "cannot connect to {}: {}; start `throng serve`, or give its address to --connect", address_,
      std::generic_category().message(code)));
}

Stream::~Stream() {
  ::close(descriptor_);
}

void Stream::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = ::send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent >= 0) {
      bytes.remove_prefix(sent);
    } else if (const int code = errno == EAGAIN ? wait_for(POLLOUT) : errno; code != 0) {
      fail(code);
    }
  }
}

void Stream::end_writing() const {
  if (::shutdown(descriptor_, SHUT_WR) != 0) {
    fail(errno);
  }
}

std::string Stream::read() {
  std::string bytes(65536, '\0');
  while (true) {
    const ssize_t got = ::recv(descriptor_, bytes.data(), bytes.size(), 0);
    if (got >= 0) {
      bytes.resize(got);
      return bytes;
    }
    if (const int code = errno == EAGAIN ? wait_for(POLLIN) : errno; code != 0) {
      fail(code);
    }
  }
}

int Stream::wait_for(short events) const {
  pollfd wanted{descriptor_, events, 0};
  while (true) {
    const int ready = ::poll(&wanted, 1, static_cast<int>(patience_.count()));
    if (ready >= 0) {
      return ready == 0 ? ETIMEDOUT : 0;
    }
    if (errno != EINTR) {
      return errno;
    }
  }
}

int Stream::finish_connecting() const {
  int code = wait_for(POLLOUT);
  socklen_t size = sizeof code;
  if (code == 0 && ::getsockopt(descriptor_, SOL_SOCKET, SO_ERROR, &code, &size) != 0) {
    return errno;
  }
  return code;
}

void Stream::fail(int code) const {
  throw EnvironmentError(fmt::format("lost the connection to {}: {}", address_,
                                     std::generic_category().message(code)));
}

}  // namespace throng::net
