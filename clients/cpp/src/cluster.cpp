#include "throng/cluster.hpp"

#include <poll.h>

#include <map>

#include "lane.hpp"

namespace throng::client {
namespace {

using Deadline = std::chrono::steady_clock::time_point;

constexpr std::size_t commands_per_batch = 1000;
/// Past this many, it forgets where the NPCs are.
constexpr std::size_t most_lanes = std::size_t{1} << 18U;
constexpr std::chrono::milliseconds longest_wait{20};

template <typename Named>
std::string name_of(const Named& entity) {
  return entity.has_key()  ? "key " + entity.key()
         : entity.has_id() ? std::to_string(entity.id())
                           : "";
}

/// Of the entity that it changes or makes; empty if there is none.
std::string subject_of(const v1::Command& command) {
  switch (command.action_case()) {
    case v1::Command::kSetActor:
      return name_of(command.set_actor());
    case v1::Command::kDespawn:
      return name_of(command.despawn());
    case v1::Command::kSpawn:
      return command.spawn().has_key() ? "key " + command.spawn().key() : "";
    case v1::Command::kThreat:
      return name_of(command.threat().has_seconds() ? command.threat().source()
                                                    : command.threat().npc());
    case v1::Command::ACTION_NOT_SET:
      return "";
    default:
      break;
  }
  const google::protobuf::Message& action = v1::Command::GetReflection()->GetMessage(
      command, v1::Command::GetDescriptor()->FindFieldByNumber(command.action_case()));
  for (const char* role : {"npc", "target"}) {
    const auto* field = action.GetDescriptor()->FindFieldByName(role);
    if (field != nullptr && field->message_type() == v1::EntityRef::GetDescriptor()) {
      return name_of(
          dynamic_cast<const v1::EntityRef&>(action.GetReflection()->GetMessage(action, field)));
    }
  }
  return "";
}

v1::CommandResult result_in(const v1::Acknowledgement& answer, std::size_t place) {
  if (place < static_cast<std::size_t>(answer.results_size())) {
    return answer.results(static_cast<int>(place));
  }
  v1::CommandResult result;
  result.set_refusal("it has been dealt with, but the server has forgotten how it went");
  return result;
}

std::chrono::milliseconds time_until(Deadline end) {
  return std::chrono::ceil<std::chrono::milliseconds>(end - std::chrono::steady_clock::now());
}

}  // namespace

class Cluster::Router {
 public:
  Router(Cluster& cluster, Options options) : cluster_(cluster), options_(std::move(options)) {
    options_.zone.clear();
    Options scouting = options_;
    scouting.name.clear();
    scouting.role = v1::ROLE_OBSERVER;
    scout_.emplace(scouting).on_message = [this](const v1::ServerMessage& message) {
      const v1::ZoneMap& map =
          message.has_welcome() ? message.welcome().zones() : message.refusal().zones();
      zones.assign(map.zones().begin(), map.zones().end());
      zones.resize(std::max<std::size_t>(zones.size(), message.has_welcome() ? 1 : 0));
      workers_ = map.workers();
    };
  }

  void add(Errand errand) {
    if (open >= options_.max_unacknowledged) {
      throw std::length_error("too many commands await their results");
    }
    ++open;
    unsorted_.push_back(std::move(errand));
  }

  void poll(std::chrono::milliseconds limit) {
    if (scout_) {
      scout_->poll(limit);
      return zones.empty() ? void() : open_zones();
    }
    dispatch();
    std::vector<pollfd> sockets;
    for (auto& [name, client] : clients) {
      client.flush();
      if (const Connection* connection = client.connection()) {
        sockets.push_back(
            {connection->descriptor(),
             static_cast<short>(POLLIN | (connection->wants_to_write() ? POLLOUT : 0)), 0});
      }
    }
    ::poll(sockets.data(), sockets.size(),
           static_cast<int>(std::clamp(limit, std::chrono::milliseconds(), longest_wait).count()));
    for (auto& [name, client] : clients) {
      client.poll();
    }
  }

  const std::string& zone_at(float x, float z) const {
    for (const v1::Zone& zone : zones) {
      if (!(zone.has_min_x() && x < zone.min_x()) && !(zone.has_max_x() && x >= zone.max_x()) &&
          !(zone.has_min_z() && z < zone.min_z()) && !(zone.has_max_z() && z >= zone.max_z())) {
        return zone.name();
      }
    }
    throw std::out_of_range("no worker has told of the zones yet");
  }

  std::vector<v1::Zone> zones;
  std::map<std::string, Client> clients;
  /// Commands that have no result yet.
  std::size_t open = 0;

 private:
  /// The errands of one lane in a batch.
  struct Share {
    std::string subject;
    std::vector<Errand> errands;
  };

  void open_zones() {
    scout_.reset();
    for (const v1::Zone& zone : zones) {
      Options options = options_;
      options.zone = zone.name();
      for (const v1::Worker& worker : workers_) {
        options.other_addresses.push_back(worker.address());
      }
      if (zone.has_worker()) {
        options.other_addresses.push_back(std::exchange(options.address, zone.worker().address()));
      }
      Client& client = clients.try_emplace(zone.name(), options).first->second;
      if (cluster_.on_zone) {
        cluster_.on_zone(zone.name(), client);
      }
    }
  }

  /// Where an entity that is not known is looked for first.
  std::string start_of(const v1::Command& command) const {
    const v1::Vec3& place =
        command.has_spawn() ? command.spawn().position() : command.set_actor().position();
    return clients.contains(command.instance()) ? command.instance()
                                                : zone_at(place.x(), place.z());
  }

  void sort(Errand errand) {
    const std::string subject = subject_of(errand.command);
    const std::string start = start_of(errand.command);
    const bool is_placed = errand.command.has_spawn() || !errand.command.instance().empty();
    if (start == errand.command.instance()) {
      errand.command.clear_instance();
    }
    if (!subject.empty()) {
      const auto [lane, is_new] = lanes_.try_emplace(subject);
      if (is_new || (is_placed && lane->second.waiting.empty() && !lane->second.is_under_way)) {
        lane->second.zone = start;
      }
      lane->second.waiting.push_back(std::move(errand));
      due_.insert(subject);
    } else if (is_placed) {
      send_alone(start, errand);
    } else {
      send_to_all(errand);
    }
  }

  void send_alone(const std::string& zone, const Errand& errand) {
    clients.at(zone).send({errand.command},
                          [this, zone, errand](const v1::Acknowledgement& answer) {
                            finish(errand, result_in(answer, 0), zone);
                          });
  }

  void send_to_all(const Errand& errand) {
    struct Tally {
      std::size_t left;
      std::optional<std::pair<v1::CommandResult, std::string>> best;
    };
    const auto tally = std::make_shared<Tally>(Tally{clients.size(), {}});
    open += clients.size() - 1;
    const auto note = [tally, then = errand.then](const v1::CommandResult& result,
                                                  const std::string& zone) {
      if (!tally->best || !tally->best->first.refusal().empty()) {
        tally->best = {result, zone};
      }
      if (--tally->left == 0 && then) {
        then(tally->best->first, tally->best->second);
      }
    };
    for (const auto& [zone, client] : clients) {
      send_alone(zone, {errand.command, note});
    }
  }

  void finish(const Errand& errand, const v1::CommandResult& result, const std::string& zone) {
    --open;
    if (errand.then) {
      errand.then(result, zone);
    }
  }

  void dispatch() {
    for (; !unsorted_.empty(); unsorted_.pop_front()) {
      sort(std::move(unsorted_.front()));
    }
    std::map<std::string, std::pair<std::vector<v1::Command>, std::vector<Share>>> batches;
    const auto post = [&](const std::string& zone) {
      auto [commands, shares] = std::exchange(batches[zone], {});
      if (!commands.empty()) {
        clients.at(zone).send(std::move(commands),
                              [this, zone, sent = std::move(shares)](const auto& answer) {
                                take(zone, sent, answer);
                              });
      }
    };
    for (const std::string& subject : std::exchange(due_, {})) {
      Lane& lane = lanes_.at(subject);
      if (lane.waiting.empty() || std::exchange(lane.is_under_way, true)) {
        continue;
      }
      auto& [commands, shares] = batches[lane.zone];
      Share& share = shares.emplace_back(Share{subject, {}});
      for (; !lane.waiting.empty() && commands.size() < commands_per_batch;
           lane.waiting.pop_front()) {
        v1::Command& command = commands.emplace_back(lane.waiting.front().command);
        if (command.has_set_actor() && !command.set_actor().has_id() && lane.actor != 0 &&
            zones.size() > 1) {
          command.mutable_set_actor()->set_id(lane.actor);
        }
        share.errands.push_back(std::move(lane.waiting.front()));
      }
      if (commands.size() >= commands_per_batch) {
        post(lane.zone);
      }
    }
    for (const auto& [zone, batch] : batches) {
      post(zone);
    }
    if (lanes_.size() > most_lanes) {
      std::erase_if(lanes_, [](const auto& entry) {
        return entry.second.waiting.empty() && !entry.second.is_under_way &&
               entry.second.actor == 0;
      });
    }
  }

  void take(const std::string& zone, const std::vector<Share>& shares,
            const v1::Acknowledgement& answer) {
    std::vector<std::pair<const Errand*, v1::CommandResult>> done;
    std::size_t place = 0;
    for (const Share& share : shares) {
      Lane& lane = lanes_.at(share.subject);
      std::vector<Errand> again;
      std::optional<bool> goes_on;
      for (const Errand& errand : share.errands) {
        const v1::CommandResult result = result_in(answer, place++);
        const bool is_astray = !result.zone().empty() || result.is_unknown();
        if (is_astray && !goes_on) {
          // An actor that no zone has any more is made anew.
          goes_on = lane.look_further(result, zones) || std::exchange(lane.actor, 0) != 0;
        }
        if (is_astray && goes_on == true) {
          again.push_back(errand);
          continue;
        }
        note(lane, errand.command, result);
        done.emplace_back(&errand, result);
      }
      lane.waiting.insert(lane.waiting.begin(), again.begin(), again.end());
      lane.is_under_way = false;
      due_.insert(share.subject);
    }
    for (const auto& [errand, result] : done) {
      finish(*errand, result, zone);
    }
  }

  static void note(Lane& lane, const v1::Command& command, const v1::CommandResult& result) {
    if (result.refusal().empty()) {
      lane.actor = command.has_set_actor() ? result.id() : command.has_despawn() ? 0 : lane.actor;
      lane.referrer.clear();
      lane.tried.clear();
    }
  }

  Cluster& cluster_;
  Options options_;
  /// Until it knows the zones.
  std::optional<Client> scout_;
  google::protobuf::RepeatedPtrField<v1::Worker> workers_;
  std::deque<Errand> unsorted_;
  /// By subject, and those of them that may have something to send.
  std::map<std::string, Lane> lanes_;
  std::set<std::string> due_;
};

Cluster::Cluster(Options options) : router_(std::make_unique<Router>(*this, std::move(options))) {}

Cluster::~Cluster() = default;

void Cluster::send(v1::Command command, OnResult then) {
  router_->add({std::move(command), std::move(then)});
}

void Cluster::poll(std::chrono::milliseconds limit) {
  router_->poll(limit);
}

void Cluster::poll_for(std::chrono::milliseconds time) {
  const Deadline end = std::chrono::steady_clock::now() + time;
  do {
    poll(time_until(end));
  } while (time_until(end).count() > 0);
}

bool Cluster::settle(std::chrono::milliseconds limit) {
  const Deadline end = std::chrono::steady_clock::now() + limit;
  const auto is_settled = [&] { return router_->open == 0 && !router_->clients.empty(); };
  while (!is_settled() && time_until(end).count() > 0) {
    poll(time_until(end));
  }
  return is_settled();
}

const std::vector<v1::Zone>& Cluster::zones() const {
  return router_->zones;
}

const std::string& Cluster::zone_at(float x, float z) const {
  return router_->zone_at(x, z);
}

Client& Cluster::zone(const std::string& name) {
  return router_->clients.at(name);
}

}  // namespace throng::client
