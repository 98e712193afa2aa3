#include "cluster/nats_nodes.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "net/loopback.hpp"

namespace throng::test {
namespace {

/// Below those that the system hands out, so that it stays free while its node is down.
std::string unused_address() {
  static auto port = static_cast<std::uint16_t>(20000 + ::getpid() % 500 * 20);
  for (;;) {
    const BareSocket socket(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    const sockaddr_in address = loopback_at(++port);
    if (::bind(socket.descriptor, reinterpret_cast<const sockaddr*>(&address), sizeof address) ==
        0) {
      return fmt::format("127.0.0.1:{}", port);
    }
  }
}

}  // namespace

NatsNodes::NatsNodes(std::size_t count, const std::string& settings) : nodes_(count) {
  if (!std::filesystem::exists(THRONG_NATS_SERVER)) {
    throw std::runtime_error("these tests need nats-server; install it, and configure again");
  }
  std::vector<std::string> doors;
  std::string routes;
  for (std::size_t node = 0; node < count; ++node) {
    routes += fmt::format("nats://{}\n", doors.emplace_back(unused_address()));
  }
  for (std::size_t node = 0; node < count; ++node) {
    const std::string address = unused_address();
    urls_ += fmt::format("{}nats://{}", node == 0 ? "" : ",", address);
    folder_.write(
        fmt::format("{}.conf", node),
        fmt::format("listen: {}\nserver_name: node{}\njetstream {{ store_dir: '{}' }}\n{}\n{}\n",
                    address, node, folder_.path(std::to_string(node)), settings,
                    count == 1
                        ? ""
                        : fmt::format("cluster {{\nname: test\nlisten: {}\nroutes: [\n{}]\n}}",
                                      doors[node], routes)));
    start(node);
  }
}

void NatsNodes::start(std::size_t node) {
  nodes_.at(node) =
      std::make_unique<Program>(Arguments{"-c", folder_.path(fmt::format("{}.conf", node))},
                                Launch{.program = THRONG_NATS_SERVER});
  nodes_[node]->wait_for("Server is ready");
}

std::size_t NatsNodes::leader_of(const std::string& stream) const {
  // Each line begins with the process's id and then the time.
  std::pair<std::string, std::size_t> latest;
  for (std::size_t node = 0; node < nodes_.size(); ++node) {
    const std::string log = nodes_[node] ? nodes_[node]->log() : "";
    const std::size_t at = log.rfind(fmt::format("new stream leader for '$G > {}'", stream));
    if (at != std::string::npos) {
      const std::size_t time = log.find(' ', log.rfind('\n', at));
      latest = std::max(latest, {log.substr(time, at - time), node});
    }
  }
  if (latest.first.empty()) {
    throw std::runtime_error("no node has led " + stream);
  }
  return latest.second;
}

}  // namespace throng::test
