/// The batches that wait for a tick. One that holds a reload waits while another thread loads that,
/// so that the world runs on meanwhile. Later batches of its sender wait behind it; others do not.
#pragma once

#include <future>
#include <memory>
#include <optional>
#include <vector>

#include "net/exchange.hpp"
#include "sim/reload.hpp"

namespace throng::net {

class Intake {
 public:
  /// `read` is called on another thread, never twice at once.
  explicit Intake(sim::WorldReader read) : read_(std::move(read)) {}

  /// Returns those for the next tick of a world that runs on `current`, in the order of coming.
  std::vector<Submission> admit(std::vector<Submission> arrivals,
                                const std::shared_ptr<const sim::Content>& current);

 private:
  sim::WorldReader read_;
  std::vector<Submission> waiting_;
  PeerId loading_for_{};
  std::future<Submission> loading_;
};

}  // namespace throng::net
