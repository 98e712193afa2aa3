/// All that passes between the tick thread and the network thread. The lock is held only to move a
/// few pointers, so neither waits on the other's work.
#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <set>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

#include "net/link.hpp"
#include "net/pacer.hpp"
#include "replay/ledger.hpp"
#include "replay/payloads.hpp"
#include "sim/phases.hpp"
#include "throng/v1/requests.pb.h"

namespace throng::net {

/// Whose a batch or a control is. Those of one line keep their order. A named game is one line on
/// all its connections.
struct Line {
  std::string name;
  /// Only for one with no name.
  PeerId peer{};

  bool operator<(const Line& other) const {
    return std::tie(name, peer) < std::tie(other.name, other.peer);
  }
};

/// What goes with a batch to the tick, and comes back with its results.
struct Ticket {
  Line line;
  PeerId peer{};
  /// As `Limits` counts it.
  std::size_t load = 0;
};

struct Submission {
  Ticket ticket;
  replay::BatchOrigin origin;
  std::vector<sim::Command> commands;
};

/// `label` is for the log. Nobody is answered.
inline Submission own_batch(std::string label, std::vector<sim::Command> commands) {
  return {
      {}, {std::move(label), 0, static_cast<std::uint32_t>(commands.size())}, std::move(commands)};
}

/// A request that only the tick thread can answer.
struct Control {
  Line line;
  PeerId peer{};
  v1::Request request;
  /// For one that takes time, once it has begun: the tick to reach, and the pauses until then.
  std::optional<Tick> until;
  std::uint64_t pauses = 0;
};

/// A named game has come, or has gone.
struct Presence {
  std::string name;
  bool is_connected = false;
};

/// A connection has ended, and its controls end with it.
struct Departure {
  PeerId peer{};
};

using Delivery = std::variant<Submission, Control, Presence, Departure, replay::Confirmation>;

/// What clients must hear of one tick, however late.
struct TickNews {
  replay::Postings postings;
  /// One for each of its batches.
  std::vector<Ticket> tickets;
  std::vector<replay::WorldEvents> worlds;
};

/// What a newer tick makes worthless.
struct LatestState {
  Tick tick{};
  std::uint64_t hash = 0;
  TickTiming timing;
  v1::Clock clock;
  /// How often a replay has gone to a tick that was not the next.
  std::uint64_t jumps = 0;
  std::string caveat;
  sim::PhaseTimes phases{};
};

/// By instance. Null for one that has been destroyed.
using Views = std::map<std::string, std::shared_ptr<const sim::View>>;

struct News {
  std::vector<TickNews> ticks;
  std::optional<LatestState> latest;
  /// Those that have changed.
  Views views;
  /// Those that were asked for.
  std::vector<sim::LayerView> layers;
  std::vector<std::pair<PeerId, v1::Reply>> replies;
};

/// By instance and name.
using LayerRequests = std::set<std::pair<std::string, std::string>>;

class Exchange {
 public:
  void deliver(Delivery delivery) {
    const bool is_urgent = std::holds_alternative<Control>(delivery);
    const std::scoped_lock lock(mutex_);
    deliveries_.push_back(std::move(delivery));
    if (is_urgent) {
      has_control_ = true;
      control_came_.notify_one();
    }
  }

  std::vector<Delivery> take_deliveries() {
    const std::scoped_lock lock(mutex_);
    has_control_ = false;
    return std::exchange(deliveries_, {});
  }

  /// Until then, or until there is a control to take.
  void wait_until(Pacer::Clock::time_point time) {
    std::unique_lock lock(mutex_);
    control_came_.wait_until(lock, time, [&] { return has_control_; });
  }

  void ask_for_layer(const std::string& instance, const std::string& name) {
    const std::scoped_lock lock(mutex_);
    layers_.emplace(instance, name);
  }

  LayerRequests take_layer_requests() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(layers_, {});
  }

  /// True if the network thread must be told; otherwise it has been, and has yet to look.
  bool publish(News& more) {
    const auto append = [](auto& from, auto& to) {
      std::move(from.begin(), from.end(), std::back_inserter(to));
    };
    const std::scoped_lock lock(mutex_);
    append(more.ticks, news_.ticks);
    append(more.layers, news_.layers);
    append(more.replies, news_.replies);
    // The old views go back in `more`, to be let go of outside the lock.
    for (auto& [instance, view] : more.views) {
      news_.views[instance].swap(view);
    }
    if (more.latest) {
      news_.latest = more.latest;
    }
    return !std::exchange(has_news_, true);
  }

  News take_news() {
    const std::scoped_lock lock(mutex_);
    has_news_ = false;
    return std::exchange(news_, {});
  }

  std::size_t ticks_untaken() {
    const std::scoped_lock lock(mutex_);
    return news_.ticks.size();
  }

 private:
  std::mutex mutex_;
  std::condition_variable control_came_;
  bool has_control_ = false;
  std::vector<Delivery> deliveries_;
  LayerRequests layers_;
  bool has_news_ = false;
  News news_;
};

}  // namespace throng::net
