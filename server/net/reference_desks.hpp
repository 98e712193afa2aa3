/// Where requests go that need neither the tick's thread nor the network's: those about the ground,
/// and those about the past. Each kind has a thread.
#pragma once

#include "net/historian.hpp"
#include "net/request_desk.hpp"
#include "net/scout.hpp"

namespace throng::net {

class ReferenceDesks {
 public:
  /// `log` is empty if there is none.
  ReferenceDesks(const std::string& log, const RequestDesk::Answer& answer)
      : has_log_(!log.empty()), historian_(log), ground_(answer), past_(answer) {}

  bool has_log() const { return has_log_; }

  void ask_of_ground(PeerId peer, const v1::Request& request, const sim::View& view,
                     const std::shared_ptr<const sim::Content>& main, Tick tick) {
    // A view that is held costs a copy of every entity, so only the ground goes on.
    auto ground = std::make_shared<sim::View>();
    ground->made_from = view.made_from;
    ground->content = view.content;
    ground->atlas = view.atlas;
    ground->standing_hash = view.standing_hash;
    if (request.has_landmarks()) {
      ground->fixtures.restore(view.fixtures.capture());
    }
    ground_.ask(peer, request.id(), [=, this](v1::Reply& reply, const auto& /*is_wanted*/) {
      reply.set_tick(raw(tick));
      scout_.answer(request, *ground, *main, reply);
    });
  }

  void ask_of_past(PeerId peer, const v1::Request& request, Tick present) {
    past_.ask(peer, request.id(), [=, this](v1::Reply& reply, const auto& is_wanted) {
      historian_.answer(request, present, reply, is_wanted);
    });
  }

  void forget(PeerId peer) {
    ground_.forget(peer);
    past_.forget(peer);
  }

 private:
  bool has_log_;
  Scout scout_;
  Historian historian_;
  RequestDesk ground_;
  RequestDesk past_;
};

}  // namespace throng::net
