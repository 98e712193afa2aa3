#include "net/intake.hpp"

#include <algorithm>
#include <iterator>
#include <set>

namespace throng::net {
namespace {

bool holds_reload(const Submission& submission) {
  return std::any_of(submission.commands.begin(), submission.commands.end(),
                     [](const sim::Command& command) {
                       return std::holds_alternative<sim::Reload>(command.action);
                     });
}

}  // namespace

std::vector<Submission> Intake::admit(std::vector<Submission> arrivals,
                                      const std::shared_ptr<const sim::Content>& current) {
  std::move(arrivals.begin(), arrivals.end(), std::back_inserter(waiting_));
  std::vector<Submission> admitted;
  std::set<PeerId> held;
  // The next load must start from the content that the last one gives, so it waits a tick.
  bool may_load = !loading_.valid();
  if (!may_load && loading_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    admitted.push_back(loading_.get());
  } else if (!may_load) {
    held.insert(loading_for_);
  }
  for (Submission& submission : std::exchange(waiting_, {})) {
    const PeerId peer = submission.ticket.peer;
    const bool is_next = !held.contains(peer);
    if (is_next && !holds_reload(submission)) {
      admitted.push_back(std::move(submission));
      continue;
    }
    held.insert(peer);
    if (is_next && std::exchange(may_load, false)) {
      loading_for_ = peer;
      loading_ = std::async(std::launch::async,
                            [read = read_, current, batch = std::move(submission)]() mutable {
                              sim::prepare_reloads(batch.commands, current, read);
                              return std::move(batch);
                            });
    } else {
      waiting_.push_back(std::move(submission));
    }
  }
  return admitted;
}

}  // namespace throng::net
