#include "net/hub.hpp"

#include <fmt/format.h>

#include "net/greeting.hpp"
#include "sim/rules.hpp"
#include "wire/framing.hpp"
#include "wire/versions.hpp"

namespace throng::net {
namespace {

constexpr int turns_at_once = 32;

}  // namespace

Hub::Hub(const HubParts& parts, Past past, Notify notify)
    : parts_(parts),
      tick_rate_(past.tick_rate),
      timeline_(past.timeline),
      is_replay_(past.is_replay),
      zone_(parts.cluster != nullptr ? parts.cluster->zone() : ""),
      peers_(parts.limits, parts.exchange, parts.metrics, std::move(notify), parts.cluster),
      batches_(peers_, parts.exchange, parts.limits, parts.metrics, std::move(past.accounts),
               past.tick_rate),
      events_(peers_, parts.metrics, std::move(past.events), past.timeline, std::move(past.earlier),
              past.tick_rate),
      states_(peers_, parts.exchange, parts.metrics, past.tick_rate) {}

PeerId Hub::join(Link& link) {
  // It may take the turn of one that is owed it.
  turns_owed_ += turns_owed_ > 0 ? 1 : 0;
  return peers_.add(link).id;
}

void Hub::leave(PeerId id) {
  parts_.desks.forget(id);
  peers_.remove(id);
}

bool Hub::awaits_answers(PeerId id) const {
  const Peer& peer = peers_[id];
  return peer.load > 0 || peer.held || peer.open_requests > 0;
}

bool Hub::wants_message(PeerId id) const {
  const Peer& peer = peers_[id];
  return !peer.is_refused && !peer.held && peer.open_requests < max_open_requests;
}

std::size_t Hub::max_message_bytes(PeerId id) const {
  return is_greeted(id) ? wire::max_client_message_bytes : max_hello_bytes;
}

void Hub::receive(PeerId id, std::string_view bytes) {
  Peer& peer = peers_[id];
  parts_.metrics.bytes_received += bytes.size();
  v1::ClientMessage message;
  if (!parse_quietly(bytes, message)) {
    peers_.refuse(peer, Refusal::malformed, "the bytes are not a throng.v1.ClientMessage");
  } else if (message.has_hello() == peer.role.has_value()) {
    peers_.refuse(peer, Refusal::invalid, "a hello must come first, and only once");
  } else {
    dispatch(peer, message);
  }
}

void Hub::dispatch(Peer& peer, const v1::ClientMessage& message) {
  switch (message.body_case()) {
    case v1::ClientMessage::kHello:
      return greet(peer, message.hello());
    case v1::ClientMessage::kBatch:
      return batches_.receive(peer, message.batch(), states_.latest().clock.mode());
    case v1::ClientMessage::kSubscribe:
      states_.subscribe(peer, message.subscribe());
      return serve(peer);
    case v1::ClientMessage::kListen:
      return listen(peer, message.listen());
    case v1::ClientMessage::kConfirm:
      return confirm(
          peer, message.confirm().batch(),
          message.confirm().event() > 0 ? std::optional(message.confirm().event()) : std::nullopt);
    case v1::ClientMessage::kRequest:
      return ask(peer, message.request());
    case v1::ClientMessage::kPing: {
      v1::ServerMessage echo;
      echo.mutable_ping()->set_id(message.ping().id());
      return peers_.answer(peer, echo);
    }
    case v1::ClientMessage::BODY_NOT_SET:
      break;
  }
  peers_.refuse(peer, Refusal::invalid,
                "the message is empty, or of a kind that this server lacks");
}

void Hub::on_clock(PeerId id, bool has_input_ended) {
  // Its own pings are not being read, so it could not tell a wait from a lost server. And only
  // a write tells a client that has gone from one that has closed its own half.
  if (Peer& peer = peers_[id]; (has_input_ended || !wants_message(id)) && !peer.link.is_behind()) {
    v1::ServerMessage sign;
    sign.mutable_ping();
    peers_.answer(peer, sign);
  }
}

void Hub::greet(Peer& peer, const v1::Hello& hello) {
  const std::optional<Role> role = vet(peers_, peer, hello, parts_.tokens, parts_.cluster);
  if (!role) {
    return;
  }
  if (!zone_.empty() && !hello.zone().empty() && hello.zone() != zone_) {
    return peers_.refuse(peer, Refusal::elsewhere,
                         fmt::format("this worker has the zone '{}'", zone_));
  }
  const std::string name = role == Role::observer ? "" : hello.name();
  const BatchDesk::Latest latest = batches_.latest_of(name);
  const Peer* namesake = peers_.find(Line{name});
  if (hello.has_acknowledged() && hello.session() != 0 &&
      ((latest.number > hello.acknowledged() && latest.session != hello.session()) ||
       (namesake != nullptr && namesake->session != hello.session()))) {
    return peers_.refuse(peer, Refusal::replaced,
                         "another client has taken its name since it was last connected");
  }
  if (!peers_.has_room_for(*role, !parts_.tokens.is_empty()) && namesake == nullptr) {
    return peers_.refuse(
        peer, Refusal::server_full,
        fmt::format("the server has its limit of {} clients; try later, or raise --max-clients",
                    parts_.limits.clients));
  }
  peer.session = hello.session();
  peer.has_lost_batches = !name.empty() && hello.acknowledged() > latest.number;
  peers_.welcome(peer, *role, name);

  v1::ServerMessage message;
  v1::Welcome& welcome = *message.mutable_welcome();
  welcome.set_protocol_version(wire::protocol_version);
  welcome.set_release(std::string(wire::release()));
  welcome.set_rules_version(sim::rules_version);
  welcome.set_tick_rate(tick_rate_);
  welcome.set_tick(raw(states_.latest().tick));
  welcome.set_max_message_bytes(wire::max_client_message_bytes);
  welcome.set_max_batch_commands(max_batch_commands);
  welcome.set_role(static_cast<v1::Role>(*role));
  welcome.set_last_batch(latest.number);
  welcome.set_timeline(timeline_);
  *welcome.mutable_clock() = states_.latest().clock;
  welcome.set_is_replay(is_replay_);
  welcome.set_has_log(parts_.desks.has_log());
  welcome.set_caveat(states_.latest().caveat);
  if (parts_.cluster != nullptr) {
    welcome.set_zone(zone_);
    *welcome.mutable_zones() = parts_.cluster->map();
  }
  states_.list_instances(welcome);
  peers_.answer(peer, message);
  if (hello.has_acknowledged()) {
    batches_.repeat_after(peer, hello.acknowledged());
  }
}

void Hub::listen(Peer& peer, const v1::Listen& request) {
  const std::optional<std::uint64_t> confirmed = confirmed_event_of(peer.line.name);
  events_.listen(peer, request, confirmed);
  // Its next run must not begin later than this one has.
  if (!confirmed && peer.last_event) {
    confirm(peer, 0, peer.last_event);
  }
  serve(peer);
}

std::optional<std::uint64_t> Hub::confirmed_event_of(const std::string& name) const {
  const auto pending = confirmed_events_.find(name);
  return pending != confirmed_events_.end() ? pending->second
                                            : batches_.account_of(name).confirmed_event;
}

void Hub::confirm(const Peer& peer, std::uint64_t batch, std::optional<std::uint64_t> event) {
  const std::string& name = peer.line.name;
  if (name.empty()) {
    return;
  }
  event = std::min(event, std::optional(events_.history().last()));
  if (event > confirmed_event_of(name)) {
    confirmed_events_[name] = *event;
  }
  parts_.exchange.deliver(
      replay::Confirmation{name, std::min(batch, batches_.account_of(name).last_batch), event});
}

void Hub::refuse(PeerId id, Refusal refusal, const std::string& reason) {
  peers_.refuse(peers_[id], refusal, reason);
}

void Hub::refuse_all(Refusal refusal, const std::string& reason) {
  for (auto& [id, peer] : peers_.all()) {
    peers_.refuse(peer, refusal, reason);
  }
}

void Hub::take_news() {
  // Never between new events and their turns, so that even more than fit reach those that keep up.
  events_.history().trim(states_.latest().tick);
  News news = parts_.exchange.take_news();
  for (const TickNews& tick : news.ticks) {
    batches_.acknowledge(tick);
    for (const replay::WorldEvents& world : tick.worlds) {
      events_.history().add(tick.postings.tick, world.instance, world.events);
    }
  }
  std::erase_if(confirmed_events_, [&](const auto& entry) {
    return entry.second <= batches_.account_of(entry.first).confirmed_event;
  });
  states_.update(news);
  for (auto& [id, reply] : news.replies) {
    if (Peer* peer = peers_.find(id)) {
      peer->replies.push_back(std::move(reply));
    }
  }
  batches_.release(states_.latest().clock.mode());
  turns_owed_ = peers_.all().size();
}

bool Hub::serve_some() {
  std::map<PeerId, Peer>& all = peers_.all();
  for (int count = 0; count < turns_at_once && turns_owed_ > 0 && !all.empty(); ++count) {
    const auto next = all.upper_bound(turn_);
    Peer& peer = (next != all.end() ? next : all.begin())->second;
    turn_ = peer.id;
    --turns_owed_;
    serve(peer);
  }
  if (turns_owed_ > 0 && !all.empty()) {
    return true;
  }
  events_.history().trim(states_.latest().tick);
  return false;
}

void Hub::serve(Peer& peer) {
  if (!peer.is_refused && events_.serve(peer, states_.latest().tick) && !peer.link.is_behind()) {
    states_.serve(peer);
    for (const v1::Reply& reply : std::exchange(peer.replies, {})) {
      send_reply(peer, reply);
    }
  }
  peer.link.flush();
}

}  // namespace throng::net
