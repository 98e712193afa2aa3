// Who may make each request, and which desk answers it.

#include <fmt/core.h>

#include "net/hub.hpp"

namespace throng::net {

std::string Hub::objection_to(const Peer& peer, const v1::Request& request) const {
  const bool is_of_world = is_query(request) || request.has_inspect() || request.has_why() ||
                           request.has_overview() || request.has_recall();
  const bool is_stepped = states_.latest().clock.mode() == v1::CLOCK_MODE_STEPPED;
  const Role needed = is_about_past(request) ? Role::admin
                      : is_query(request) || request.has_clock() || request.has_zones()
                          ? Role::observer
                      : request.has_step() && is_stepped ? Role::game
                                                         : Role::admin;
  if (request.kind_case() == v1::Request::KIND_NOT_SET) {
    return "the request is empty, or of a kind that this server lacks";
  }
  if (!is_of_world && !request.instance().empty()) {
    return "all worlds share one clock and one log; leave the instance out";
  }
  if (!is_of_world && request.has_tick()) {
    return "that is of the present alone; leave the tick out";
  }
  if (peer.role < needed) {
    return fmt::format("that takes the role {}", name_of(needed));
  }
  if (is_about_past(request)) {
    return parts_.desks.has_log() ? ""
           : zone_.empty()        ? "the server keeps no log; serve with --data"
                           : "the cluster has this zone's log; give its URL to `throng replay`";
  }
  if (request.has_zones() && parts_.cluster == nullptr) {
    return "the server is no worker of a cluster, so it has the whole world";
  }
  if (request.has_seek() && !is_replay_) {
    return "a live world cannot go back; give a request a tick, or use `throng replay serve`";
  }
  return is_query(request) && !states_.view_of(request.instance())
             ? sim::no_such_instance(request.instance())
             : "";
}

void Hub::ask(Peer& peer, const v1::Request& request) {
  const LatestState& latest = states_.latest();
  ++peer.open_requests;
  v1::Reply reply;
  reply.set_id(request.id());
  reply.set_tick(raw(latest.tick));
  reply.set_refusal(objection_to(peer, request));
  if (!reply.refusal().empty()) {
    send_reply(peer, reply);
  } else if (request.has_clock()) {
    *reply.mutable_clock() = latest.clock;
    send_reply(peer, reply);
  } else if (request.has_zones()) {
    *reply.mutable_zones() = parts_.cluster->map();
    send_reply(peer, reply);
  } else if (is_about_past(request)) {
    parts_.desks.ask_of_past(peer.id, request, latest.tick);
  } else if (is_query(request)) {
    parts_.desks.ask_of_ground(peer.id, request, *states_.view_of(request.instance()),
                               states_.view_of("")->content, latest.tick);
  } else {
    parts_.exchange.deliver(Control{peer.line, peer.id, request});
  }
}

void Hub::send_reply(Peer& peer, const v1::Reply& reply) {
  v1::ServerMessage message;
  *message.mutable_reply() = reply;
  --peer.open_requests;
  peers_.answer(peer, message);
  peer.link.resume();
}

void Hub::deliver_reply(PeerId id, const v1::Reply& reply) {
  if (Peer* peer = peers_.find(id)) {
    send_reply(*peer, reply);
    peer->link.flush();
  }
}

}  // namespace throng::net
