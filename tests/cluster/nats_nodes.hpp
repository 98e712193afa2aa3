/// Real NATS servers on this machine, with JetStream.
#pragma once

#include <memory>

#include "e2e/program.hpp"

namespace throng::test {

/// Its port is below those that the system hands out, so that it stays free while its owner is
/// down.
std::string unused_address();

class NatsNodes {
 public:
  /// `settings` are further lines of each one's configuration.
  explicit NatsNodes(std::size_t count = 1, const std::string& settings = "");

  /// With commas between.
  const std::string& urls() const { return urls_; }
  std::size_t size() const { return nodes_.size(); }

  void kill(std::size_t node) { nodes_.at(node).reset(); }
  /// Lets it close its files.
  void stop(std::size_t node);
  /// On the same port, with what it had stored.
  void start(std::size_t node);

  /// For its next start.
  void edit_settings(std::size_t node, const std::string& from, const std::string& to);

  std::string store(std::size_t node) const { return folder_.path(std::to_string(node)); }

  /// The node that was last chosen to lead that stream.
  std::size_t leader_of(const std::string& stream) const;

 private:
  ScratchFolder folder_;
  std::vector<std::unique_ptr<Program>> nodes_;
  std::string urls_;
};

}  // namespace throng::test
