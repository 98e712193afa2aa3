#include "net/intake.hpp"

#include <algorithm>

namespace throng::net {
namespace {

bool holds_reload(const Submission& submission) {
  return std::any_of(submission.commands.begin(), submission.commands.end(),
                     [](const sim::Command& command) {
                       return std::holds_alternative<sim::Reload>(command.action);
                     });
}

}  // namespace

void Intake::forget(PeerId peer) {
  std::erase_if(waiting_, [&](const auto& entry) {
    const auto* control = std::get_if<Control>(&entry);
    return control != nullptr && control->peer == peer;
  });
}

void Intake::advance(const std::shared_ptr<const sim::Content>& current,
                     FunctionRef<bool(Control&)> obey) {
  finish_loading();
  std::set<Line> held;
  if (loading_.valid()) {
    held.insert(loading_for_);
  }
  for (auto& entry : std::exchange(waiting_, {})) {
    auto* batch = std::get_if<Submission>(&entry);
    const Line line = batch != nullptr ? batch->ticket.line : std::get<Control>(entry).line;
    const bool is_next = !held.contains(line);
    if (is_next && batch == nullptr && obey(std::get<Control>(entry))) {
      continue;
    }
    if (is_next && batch != nullptr && !holds_reload(*batch)) {
      ready_.push_back(std::move(*batch));
      ready_lines_.insert(line);
      continue;
    }
    held.insert(line);
    if (is_next && batch != nullptr && !loading_.valid()) {
      loading_for_ = line;
      loading_ = std::async(std::launch::async,
                            [read = read_, from = next_content_ ? next_content_ : current,
                             own = std::move(*batch)]() mutable {
                              sim::prepare_reloads(own.commands, from, read);
                              return std::move(own);
                            });
    } else {
      waiting_.push_back(std::move(entry));
    }
  }
}

void Intake::finish_loading() {
  if (!loading_.valid() ||
      loading_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
    return;
  }
  ready_lines_.insert(loading_for_);
  for (const sim::Command& command : ready_.emplace_back(loading_.get()).commands) {
    const auto* reload = std::get_if<sim::Reload>(&command.action);
    if (reload != nullptr && reload->prepared && reload->prepared->to) {
      next_content_ = reload->prepared->to;
    }
  }
}

std::vector<Submission> Intake::take_ready() {
  next_content_.reset();
  ready_lines_.clear();
  return std::exchange(ready_, {});
}

}  // namespace throng::net
