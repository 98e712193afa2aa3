#include "net/hub.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include <set>
#include "sim/rules.hpp"
#include "throng/v1/connection.pb.h"
#include "wire/commands.hpp"
#include "wire/events.hpp"
#include "wire/framing.hpp"
#include "wire/geometry.hpp"
#include "wire/layers.hpp"
#include "wire/snapshots.hpp"
#include "wire/versions.hpp"

namespace throng::net {
namespace {

static_assert(raw(Refusal::malformed) == v1::RefusalCode_MIN + 1 &&
              raw(Refusal::server_failed) == v1::RefusalCode_MAX);

constexpr std::size_t bytes_per_load = 256;

struct Subscription {
  std::string instance;
  wire::Interest interest;
  bool events = false;
  bool stats = false;
  std::uint32_t every_ticks = 1;
  std::set<std::string> layers;
};

/// Protobuf would write a line to stderr for each string that is not UTF-8, with no limit.
bool parse_quietly(std::string_view bytes, v1::ClientMessage& message) {
#if GOOGLE_PROTOBUF_VERSION < 4022000
  const google::protobuf::LogSilencer silencer;
#endif
  return message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
}

void encode_instance(const InstanceInfo& instance, v1::InstanceInfo& out) {
  const sim::Names& names = *instance.names;
  out.set_instance(instance.instance);
  wire::encode(instance.bounds.low, *out.mutable_bounds()->mutable_low());
  wire::encode(instance.bounds.high, *out.mutable_bounds()->mutable_high());
  out.mutable_archetypes()->Add(names.archetypes.begin(), names.archetypes.end());
  out.mutable_factions()->Add(names.factions.begin(), names.factions.end());
  out.mutable_states()->Add(names.states.begin(), names.states.end());
  out.mutable_layers()->Add(names.layers.begin(), names.layers.end());
}

std::string encode_welcome(const Greeting& greeting) {
  v1::ServerMessage message;
  v1::Welcome& welcome = *message.mutable_welcome();
  welcome.set_protocol_version(wire::protocol_version);
  welcome.set_release(std::string(wire::release()));
  welcome.set_rules_version(sim::rules_version);
  welcome.set_tick_rate(greeting.tick_rate);
  welcome.set_tick(raw(greeting.tick));
  welcome.set_max_message_bytes(wire::max_client_message_bytes);
  welcome.set_max_batch_commands(max_batch_commands);
  for (const InstanceInfo& instance : greeting.instances) {
    encode_instance(instance, *welcome.add_instances());
  }
  return message.SerializeAsString();
}

std::string encode_stats(const LatestState& latest, const sim::View& view, std::size_t clients) {
  v1::ServerMessage message;
  v1::Stats& stats = *message.mutable_stats();
  stats.set_tick(raw(view.tick));
  stats.set_hash(latest.hash);
  stats.set_npcs(view.npcs);
  stats.set_asleep(view.asleep);
  stats.set_actors(view.actors);
  stats.set_paths_waiting(view.paths_waiting);
  stats.set_clients(static_cast<std::uint32_t>(clients));
  stats.set_mean_tick_ms(latest.timing.mean_ms);
  stats.set_longest_tick_ms(latest.timing.longest_ms);
  stats.set_overruns(latest.timing.overruns);
  return message.SerializeAsString();
}

}  // namespace

struct Hub::Peer {
  PeerId id;
  Link& link;
  bool is_greeted = false;
  bool is_refused = false;
  std::string name;
  std::uint64_t last_batch = 0;
  std::size_t load = 0;
  Subscription subscription;
  wire::SnapshotEncoder encoder;
  /// The first tick at which it is due another snapshot.
  Tick due{};
  Tick layers_due{};
};

Hub::Hub(Greeting greeting, const Limits& limits, Exchange& exchange, Notify notify)
    : greeting_(std::move(greeting)),
      limits_(limits),
      exchange_(exchange),
      notify_(std::move(notify)),
      snapshot_(std::make_unique<v1::ServerMessage>()) {}

Hub::~Hub() = default;

PeerId Hub::join(Link& link) {
  const PeerId id{++joined_};
  peers_[id] = std::make_unique<Peer>(Peer{id, link});
  if (++clients_ > limits_.clients) {
    refuse(id, Refusal::server_full,
           fmt::format("the server has its limit of {} clients; try later, or raise --max-clients",
                       limits_.clients));
  }
  return id;
}

void Hub::leave(PeerId id) {
  clients_ -= peers_.at(id)->is_refused ? 0 : 1;
  peers_.erase(id);
}

bool Hub::is_greeted(PeerId id) const {
  return peers_.at(id)->is_greeted;
}

bool Hub::awaits_acknowledgement(PeerId id) const {
  return peers_.at(id)->load > 0;
}

bool Hub::wants_message(PeerId id) const {
  const Peer& peer = *peers_.at(id);
  const bool has_room = peer.load < limits_.client_load && total_load_ < limits_.total_load;
  return !peer.is_refused && (has_room || !peer.is_greeted);
}

std::size_t Hub::max_message_bytes(PeerId id) const {
  return is_greeted(id) ? wire::max_client_message_bytes : max_hello_bytes;
}

void Hub::receive(PeerId id, std::string_view bytes) {
  Peer& peer = *peers_.at(id);
  v1::ClientMessage message;
  if (!parse_quietly(bytes, message)) {
    refuse(peer, Refusal::malformed, "the bytes are not a throng.v1.ClientMessage");
  } else if (message.has_hello() == peer.is_greeted) {
    refuse(peer, Refusal::invalid, "a hello must come first, and only once");
  } else if (message.has_hello()) {
    greet(peer, message.hello());
  } else if (message.has_batch()) {
    submit(peer, message.batch());
  } else if (message.has_subscribe()) {
    subscribe(peer, message.subscribe());
  } else {
    refuse(peer, Refusal::invalid, "the message is empty, or of a kind that this server lacks");
  }
}

void Hub::greet(Peer& peer, const v1::Hello& hello) {
  if (hello.protocol_version() != wire::protocol_version) {
    return refuse(peer, Refusal::unsupported_version,
                  fmt::format("the hello asks for protocol {}, and this server speaks protocol {}",
                              hello.protocol_version(), wire::protocol_version));
  }
  if (hello.name().size() > max_name_bytes) {
    return refuse(peer, Refusal::invalid,
                  fmt::format("the name in the hello is over {} bytes", max_name_bytes));
  }
  peer.is_greeted = true;
  peer.name = hello.name();
  peer.link.send(encode_welcome(greeting_));
}

void Hub::submit(Peer& peer, const v1::CommandBatch& batch) {
  const std::size_t count = batch.commands_size();
  if (batch.number() <= peer.last_batch) {
    return refuse(peer, Refusal::invalid,
                  fmt::format("batch {} is out of order; this one's number must be over {}",
                              batch.number(), peer.last_batch));
  }
  if (count > max_batch_commands) {
    return refuse(peer, Refusal::too_large,
                  fmt::format("batch {} has {} commands, over the limit of {}; split it",
                              batch.number(), count, max_batch_commands));
  }
  const std::size_t load = 1 + count + batch.ByteSizeLong() / bytes_per_load;
  Submission submission{{peer.id, batch.number(), count, load}, peer.name, {}};
  for (const v1::Command& command : batch.commands()) {
    if (command.has_tick()) {
      return refuse(peer, Refusal::invalid,
                    "a command names a tick, which only an input file may do; leave it out");
    }
    submission.commands.push_back(wire::decode(command));
  }
  peer.last_batch = batch.number();
  peer.load += load;
  total_load_ += load;
  last_submitter_ = peer.id;
  exchange_.submit(std::move(submission));
}

void Hub::subscribe(Peer& peer, const v1::Subscribe& request) {
  const auto info =
      std::find_if(greeting_.instances.begin(), greeting_.instances.end(),
                   [&](const InstanceInfo& each) { return each.instance == request.instance(); });
  if (info == greeting_.instances.end()) {
    return refuse(peer, Refusal::invalid,
                  "there is no such instance; the welcome lists those that there are");
  }
  for (const std::string& layer : request.layers()) {
    if (std::count(info->names->layers.begin(), info->names->layers.end(), layer) == 0) {
      return refuse(peer, Refusal::invalid,
                    "there is no such layer; the welcome lists those that there are");
    }
  }
  wire::Interest interest{.everything = request.everything()};
  for (const v1::Circle& circle : request.areas()) {
    interest.areas.push_back({wire::decode(circle.centre()), circle.radius()});
    if (!interest.areas.back().is_valid() || interest.areas.size() > wire::max_areas) {
      return refuse(peer, Refusal::invalid,
                    fmt::format("give at most {} areas, each with a radius over 0 and with numbers "
                                "that are finite and within {} m",
                                wire::max_areas, max_coordinate_m));
    }
  }
  if (request.instance() != peer.subscription.instance || interest.is_empty()) {
    peer.encoder = {};
  }
  peer.subscription = {request.instance(),    std::move(interest),
                       request.events(),      request.stats(),
                       request.every_ticks(), {request.layers().begin(), request.layers().end()}};
  peer.due = {};
  peer.layers_due = {};
}

void Hub::refuse(PeerId id, Refusal refusal, const std::string& reason) {
  refuse(*peers_.at(id), refusal, reason);
}

void Hub::refuse_all(Refusal refusal, const std::string& reason) {
  for (const auto& [id, peer] : peers_) {
    refuse(*peer, refusal, reason);
  }
}

void Hub::refuse(Peer& peer, Refusal refusal, const std::string& reason) {
  if (std::exchange(peer.is_refused, true)) {
    return;
  }
  --clients_;
  v1::ServerMessage message;
  message.mutable_refusal()->set_code(static_cast<v1::RefusalCode>(refusal));
  message.mutable_refusal()->set_reason(reason);
  peer.link.send(message.SerializeAsString());
  peer.link.finish();
  if (notify_ && refusal != Refusal::server_stopping && refusal != Refusal::server_failed) {
    notify_(fmt::format("refused {}: {}", peer.link.address(), reason));
  }
}

void Hub::deliver_news() {
  const News news = exchange_.take_news();
  if (news.ticks.empty()) {
    return;
  }
  greeting_.tick = news.ticks.back().tick;
  for (const TickNews& tick : news.ticks) {
    acknowledge(tick);
    for (const WorldEvents& world : tick.worlds) {
      send_events(tick.tick, world);
    }
  }
  for (std::size_t world = 0; world < news.latest.views.size(); ++world) {
    send_new_names(greeting_.instances.at(world), *news.latest.views[world]);
  }
  for (const auto& [id, peer] : peers_) {
    send_layers(*peer, news);
    send_state(*peer, news.latest);
  }
  resume_paused();
}

void Hub::acknowledge(const TickNews& news) {
  std::size_t first_result = 0;
  for (const Ticket& ticket : news.tickets) {
    total_load_ -= ticket.load;
    if (const auto found = peers_.find(ticket.peer); found != peers_.end()) {
      v1::ServerMessage message;
      v1::Acknowledgement& answer = *message.mutable_acknowledgement();
      answer.set_number(ticket.number);
      answer.set_tick(raw(news.tick));
      for (std::size_t index = 0; index < ticket.commands; ++index) {
        wire::encode(news.results.at(first_result + index), *answer.add_results());
      }
      found->second->load -= ticket.load;
      send_unskippable(*found->second, message.SerializeAsString());
    }
    first_result += ticket.commands;
  }
}

void Hub::send_events(Tick tick, const WorldEvents& world) {
  std::string bytes;
  for (const auto& [id, peer] : peers_) {
    if (!peer->subscription.events || peer->subscription.instance != world.instance) {
      continue;
    }
    if (bytes.empty()) {
      v1::ServerMessage message;
      message.mutable_events()->set_tick(raw(tick));
      message.mutable_events()->set_instance(world.instance);
      for (const Event& event : world.events) {
        wire::encode(event, *message.mutable_events()->add_events());
      }
      bytes = message.SerializeAsString();
    }
    send_unskippable(*peer, bytes);
  }
}

void Hub::send_new_names(InstanceInfo& info, const sim::View& view) {
  if (info.names == view.names) {
    return;
  }
  info = {view.instance, view.bounds, view.names};
  v1::ServerMessage message;
  encode_instance(info, *message.mutable_instance());
  const std::string bytes = message.SerializeAsString();
  for (const auto& [id, peer] : peers_) {
    if (peer->is_greeted) {
      send_unskippable(*peer, bytes);
    }
    if (peer->subscription.instance == view.instance) {
      peer->encoder = {};
    }
  }
}

void Hub::send_unskippable(Peer& peer, std::string_view message) {
  if (peer.link.backlog_bytes() > limits_.backlog_bytes) {
    refuse(peer, Refusal::too_slow, "the client is too far behind in reading events and results");
  }
  if (!peer.is_refused) {
    peer.link.send(message);
  }
}

void Hub::send_state(Peer& peer, const LatestState& latest) {
  const Subscription& wanted = peer.subscription;
  if (peer.is_refused || peer.link.is_behind() || greeting_.tick < peer.due) {
    return;
  }
  for (const std::shared_ptr<const sim::View>& view : latest.views) {
    if (view->instance != wanted.instance) {
      continue;
    }
    peer.due = view->tick + wanted.every_ticks;
    if (wanted.stats) {
      peer.link.send(encode_stats(latest, *view, clients_));
    }
    if (!wanted.interest.is_empty()) {
      v1::Snapshot& snapshot = *snapshot_->mutable_snapshot();
      snapshot.Clear();
      snapshot.set_tick(raw(view->tick));
      snapshot.set_instance(view->instance);
      peer.encoder.encode(view->entities, view->keys, wanted.interest, snapshot);
      peer.link.send(snapshot_->SerializeAsString());
    }
  }
}

void Hub::send_layers(Peer& peer, const News& news) {
  const Subscription& wanted = peer.subscription;
  if (peer.is_refused || peer.link.is_behind() || greeting_.tick < peer.layers_due) {
    return;
  }
  std::set<std::string> missing = wanted.layers;
  for (std::size_t tick = news.ticks.size(); tick-- > 0;) {
    for (const sim::LayerView& layer : news.ticks[tick].layers) {
      if (layer.instance == wanted.instance && missing.erase(layer.name) > 0) {
        v1::ServerMessage message;
        wire::encode(layer, wanted.interest, *message.mutable_layer());
        peer.link.send(message.SerializeAsString());
      }
    }
  }
  if (missing.empty() && !wanted.layers.empty()) {
    peer.layers_due = greeting_.tick + wanted.every_ticks;
    return;
  }
  for (const std::string& name : wanted.layers) {
    exchange_.ask_for_layer(wanted.instance, name);
  }
}

void Hub::resume_paused() {
  // Those after the last one served go first, so that a full queue starves nobody.
  const auto turn = peers_.upper_bound(last_submitter_);
  const auto resume = [](const auto& entry) { entry.second->link.resume(); };
  std::for_each(turn, peers_.end(), resume);
  std::for_each(peers_.begin(), turn, resume);
}

}  // namespace throng::net
