#include "cluster/nats_nodes.hpp"

#include <fmt/core.h>

#include <csignal>
#include <filesystem>
#include <sstream>

#include "content/files.hpp"
#include "net/loopback.hpp"

namespace throng::test {
namespace {

/// Debian's is in a folder that is on the path only for root.
std::string find_nats_server() {
  const char* path = std::getenv("PATH");
  std::istringstream folders(fmt::format("{}:/usr/sbin", path != nullptr ? path : ""));
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (std::filesystem::exists(folder + "/nats-server")) {
      return folder + "/nats-server";
    }
  }
  throw std::runtime_error("nats-server is not on the path; install Debian's package of that name");
}

}  // namespace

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

NatsNodes::NatsNodes(std::size_t count, const std::string& settings) : nodes_(count) {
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
                    address, node, store(node), settings,
                    count == 1
                        ? ""
                        : fmt::format("cluster {{\nname: test\nlisten: {}\nroutes: [\n{}]\n}}",
                                      doors[node], routes)));
    start(node);
  }
}

void NatsNodes::stop(std::size_t node) {
  nodes_.at(node)->stop(SIGINT);
  kill(node);
}

void NatsNodes::start(std::size_t node) {
  nodes_.at(node) =
      std::make_unique<Program>(Arguments{"-c", folder_.path(fmt::format("{}.conf", node))},
                                Launch{.program = find_nats_server()});
  nodes_[node]->wait_for("Server is ready");
}

void NatsNodes::edit_settings(std::size_t node, const std::string& from, const std::string& to) {
  const std::string name = fmt::format("{}.conf", node);
  std::string text = content::read_file(folder_.path(name));
  folder_.write(name, text.replace(text.find(from), from.size(), to));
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
