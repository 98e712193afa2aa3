/// The batches and controls that wait for the tick thread. Each line's keep their order, and one
/// that takes time holds up only its own line: a reload, which another thread loads, or a step.
#pragma once

#include <future>
#include <vector>

#include "core/function_ref.hpp"
#include "net/exchange.hpp"
#include "sim/reload.hpp"

namespace throng::net {

class Intake {
 public:
  /// `read` is called on another thread, never twice at once.
  explicit Intake(sim::WorldReader read) : read_(std::move(read)) {}

  void add(Submission submission) { waiting_.emplace_back(std::move(submission)); }
  void add(Control control) { waiting_.emplace_back(std::move(control)); }

  /// Drops its controls. Its batches stay.
  void forget(PeerId peer);

  /// Moves on all that it can, in a world that runs on `current`. `obey` returns false for a
  /// control that is not done yet, and is given it again at the next call.
  void advance(const std::shared_ptr<const sim::Content>& current,
               FunctionRef<bool(Control&)> obey);

  /// Whether `advance` may have more to do, though nothing is added.
  bool is_busy() const { return !waiting_.empty() || loading_.valid(); }
  bool has_ready() const { return !ready_.empty(); }
  bool has_ready(const Line& line) const { return ready_lines_.contains(line); }
  /// Those for the next tick, in the order in which they became ready.
  std::vector<Submission> take_ready();

 private:
  void finish_loading();

  sim::WorldReader read_;
  std::vector<std::variant<Submission, Control>> waiting_;
  std::vector<Submission> ready_;
  std::set<Line> ready_lines_;
  /// What the reloads among those lead to; null if there are none.
  std::shared_ptr<const sim::Content> next_content_;
  Line loading_for_;
  std::future<Submission> loading_;
};

}  // namespace throng::net
