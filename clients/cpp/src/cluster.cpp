#include "throng/cluster.hpp"

#include <poll.h>

#include <map>
#include <variant>

#include "lane.hpp"

namespace throng::client {
namespace {

using Deadline = std::chrono::steady_clock::time_point;

/// Past this many, it forgets where the NPCs are.
constexpr std::size_t most_lanes = std::size_t{1} << 18U;
constexpr std::chrono::milliseconds longest_wait{20};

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
    if (!Room().take(errand)) {
      throw std::length_error("a command is over the limit of 1 MiB");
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
      const SocketState socket = client.socket();
      sockets.push_back({socket.descriptor,
                         static_cast<short>(POLLIN | (socket.wants_to_write ? POLLOUT : 0)), 0});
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
  /// The errands of one lane in a batch; or one errand that has no lane, and an empty subject.
  struct Share {
    std::string subject;
    std::vector<Errand> errands;
  };

  /// The subject of a lane, or an errand that has none.
  using Sender = std::variant<std::string, Errand>;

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

  void sort(Errand errand) {
    v1::Command& command = errand.command;
    const bool names_zone = !command.instance().empty() && clients.contains(command.instance());
    if (clients.size() == 1 || (!command.instance().empty() && !names_zone)) {
      queues_[zone_at(0, 0)].emplace_back(std::move(errand));
      return;
    }
    const v1::Vec3& at =
        command.has_spawn() ? command.spawn().position() : command.set_actor().position();
    const std::string start = names_zone ? command.instance() : zone_at(at.x(), at.z());
    command.clear_instance();
    if (names_zone || command.has_spawn()) {
      errand.place = start;
    }
    if (const std::string subject = subject_of(command); !subject.empty()) {
      const auto [lane, is_new] = lanes_.try_emplace(subject);
      if (is_new) {
        lane->second.zone = start;
      }
      lane->second.waiting.push_back(std::move(errand));
      queue(subject, lane->second);
    } else if (errand.place) {
      queues_[start].emplace_back(std::move(errand));
    } else {
      send_to_all(errand);
    }
  }

  void queue(const std::string& subject, Lane& lane) {
    if (!lane.waiting.empty() && !std::exchange(lane.is_busy, true)) {
      lane.zone = std::exchange(lane.waiting.front().place, {}).value_or(lane.zone);
      queues_[lane.zone].emplace_back(subject);
    }
  }

  void send_to_all(const Errand& errand) {
    struct Tally {
      std::size_t left;
      std::optional<ClusterResult> best;
    };
    const auto tally = std::make_shared<Tally>(Tally{clients.size(), {}});
    open += clients.size() - 1;
    const auto note = [tally, then = errand.then](const ClusterResult& given) {
      // One that may have been applied says more than one that was not.
      const auto rank = [](const ClusterResult& each) {
        return each.result.refusal().empty() ? 2 : each.forgotten ? 1 : 0;
      };
      if (!tally->best || (rank(*tally->best) < 2 && rank(given) >= rank(*tally->best))) {
        tally->best = given;
      }
      if (--tally->left == 0 && then) {
        then(*tally->best);
      }
    };
    for (const auto& [zone, client] : clients) {
      queues_[zone].emplace_back(Errand{errand.command, note});
    }
  }

  void finish(const Errand& errand, const ClusterResult& result) {
    --open;
    if (errand.then) {
      errand.then(result);
    }
  }

  void dispatch() {
    for (; !unsorted_.empty(); unsorted_.pop_front()) {
      sort(std::move(unsorted_.front()));
    }
    for (auto& [zone, senders] : queues_) {
      while (!senders.empty()) {
        send_batch(zone, senders);
      }
    }
    if (lanes_.size() > most_lanes) {
      std::erase_if(lanes_, [](const auto& entry) {
        return !entry.second.is_busy && !entry.second.is_actor;
      });
    }
  }

  void send_batch(const std::string& zone, std::deque<Sender>& senders) {
    std::vector<v1::Command> commands;
    std::vector<Share> shares;
    for (Room room; !senders.empty(); senders.pop_front()) {
      Share share;
      if (const auto* subject = std::get_if<std::string>(&senders.front())) {
        Lane& lane = lanes_.at(*subject);
        share = {*subject, lane.take_share(room)};
        for (const Errand& errand : share.errands) {
          commands.push_back(lane.command_of(errand));
        }
      } else if (auto& errand = std::get<Errand>(senders.front()); room.take(errand)) {
        commands.push_back(errand.command);
        share.errands.push_back(std::move(errand));
      }
      if (share.errands.empty()) {
        break;
      }
      shares.push_back(std::move(share));
    }
    clients.at(zone).send(
        std::move(commands),
        [this, zone, sent = std::move(shares)](const auto& answer) { take(zone, sent, answer); });
  }

  void take(const std::string& zone, const std::vector<Share>& shares,
            const v1::Acknowledgement& answer) {
    std::vector<std::pair<const Errand*, v1::CommandResult>> done;
    std::size_t place = 0;
    for (const Share& share : shares) {
      std::vector<v1::CommandResult> results;
      while (results.size() < share.errands.size()) {
        results.push_back(result_in(answer, place++));
      }
      for (const std::size_t each :
           share.subject.empty() ? std::vector<std::size_t>{0} : go_on(share, results)) {
        done.emplace_back(&share.errands[each], results[each]);
      }
    }
    for (const auto& [errand, result] : done) {
      finish(*errand, {result, zone, answer.tick(), answer.forgotten()});
    }
  }

  /// Returns the places of the errands that are finished.
  std::vector<std::size_t> go_on(const Share& share, std::span<const v1::CommandResult> results) {
    Lane& lane = lanes_.at(share.subject);
    actors_.erase(lane.is_actor ? lane.id : 0);
    std::vector<std::size_t> finished = lane.take_results(share.errands, results, zones);
    if (lane.is_actor) {
      actors_[lane.id] = share.subject;
    }
    // An actor that was set by its key may be despawned by its id.
    for (const std::size_t each : finished) {
      const auto actor = actors_.find(share.errands[each].command.despawn().id());
      if (actor != actors_.end() && results[each].refusal().empty()) {
        if (const auto other = lanes_.find(actor->second); other != lanes_.end()) {
          other->second.forget_entity();
        }
        actors_.erase(actor);
      }
    }
    lane.is_busy = false;
    queue(share.subject, lane);
    return finished;
  }

  Cluster& cluster_;
  Options options_;
  /// Until it knows the zones.
  std::optional<Client> scout_;
  google::protobuf::RepeatedPtrField<v1::Worker> workers_;
  std::deque<Errand> unsorted_;
  /// By zone.
  std::map<std::string, std::deque<Sender>> queues_;
  /// By subject.
  std::map<std::string, Lane> lanes_;
  /// The subjects of the actors' lanes, by id.
  std::map<std::uint64_t, std::string> actors_;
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

Client& Cluster::client(const std::string& zone) {
  return router_->clients.at(zone);
}

}  // namespace throng::client
