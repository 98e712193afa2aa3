/// Bare sockets on this machine, for tests that speak HTTP or stand between a client and a server.
#pragma once

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace throng::test {

inline sockaddr_in loopback_at(std::uint16_t port) {
  return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

/// Its calls block. One that could not connect reads as closed.
class BareSocket {
 public:
  explicit BareSocket(int taken) : descriptor(taken) {}
  BareSocket(const BareSocket&) = delete;
  BareSocket& operator=(const BareSocket&) = delete;
  ~BareSocket() { ::close(descriptor); }

  static int connected_to(std::uint16_t port) {
    const int made = ::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const sockaddr_in address = loopback_at(port);
    if (::connect(made, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
      ::shutdown(made, SHUT_RDWR);
    }
    return made;
  }

  void write(std::string_view bytes) const {
    ::send(descriptor, bytes.data(), bytes.size(), MSG_NOSIGNAL);
  }

  /// So many bytes, or fewer at the end; or with no flags, what has come.
  std::string read(std::size_t count, int flags = MSG_WAITALL) const {
    std::string bytes(count, '\0');
    bytes.resize(std::max<ssize_t>(::recv(descriptor, bytes.data(), count, flags), 0));
    return bytes;
  }

  const int descriptor;
};

/// The whole response, head and all.
inline std::string http_get(std::uint16_t port, const std::string& path) {
  const BareSocket socket(BareSocket::connected_to(port));
  socket.write("GET " + path + " HTTP/1.1\r\nHost: localhost\r\n\r\n");
  return socket.read(1 << 20);
}

}  // namespace throng::test
