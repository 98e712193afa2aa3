/// All that passes between the tick thread and the network thread. The lock is held only to move a
/// few pointers, so neither waits on the other's work.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include <set>
#include "core/events.hpp"
#include "sim/commands.hpp"
#include "sim/view.hpp"

namespace throng::net {

/// Never reused, so that an answer cannot reach a later connection. 0 is the server itself.
enum class PeerId : std::uint64_t {};

/// What goes with a batch to the tick, and comes back with its results.
struct Ticket {
  PeerId peer{};
  std::uint64_t number = 0;
  std::size_t commands = 0;
  /// As `Limits` counts it.
  std::size_t load = 0;
};

struct Submission {
  Ticket ticket;
  std::string sender;
  std::vector<sim::Command> commands;
};

struct WorldEvents {
  std::string instance;
  std::vector<Event> events;
};

/// What clients must hear of one tick, however late.
struct TickNews {
  Tick tick{};
  std::vector<Ticket> tickets;
  /// Those of each ticket in turn.
  std::vector<sim::CommandResult> results;
  std::vector<WorldEvents> worlds;
  /// Those that were asked for.
  std::vector<sim::LayerView> layers;
};

struct TickTiming {
  float mean_ms = 0;
  float longest_ms = 0;
  std::uint64_t overruns = 0;
};

/// What a newer tick makes worthless.
struct LatestState {
  std::vector<std::shared_ptr<const sim::View>> views;
  std::uint64_t hash = 0;
  TickTiming timing;
};

struct News {
  /// Every tick since the last news, the last of them that of `latest`. It may be empty.
  std::vector<TickNews> ticks;
  LatestState latest;
};

/// By instance and name.
using LayerRequests = std::set<std::pair<std::string, std::string>>;

class Exchange {
 public:
  void submit(Submission submission) {
    const std::scoped_lock lock(mutex_);
    submissions_.push_back(std::move(submission));
  }

  std::vector<Submission> take_submissions() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(submissions_, {});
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
  bool publish(TickNews tick, LatestState latest) {
    const std::scoped_lock lock(mutex_);
    news_.ticks.push_back(std::move(tick));
    // After the swap, the old views are freed outside the lock.
    std::swap(news_.latest, latest);
    return news_.ticks.size() == 1;
  }

  News take_news() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(news_, {});
  }

 private:
  std::mutex mutex_;
  std::vector<Submission> submissions_;
  LayerRequests layers_;
  News news_;
};

}  // namespace throng::net
