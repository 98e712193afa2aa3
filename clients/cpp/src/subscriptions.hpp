/// What a client has asked to see, so that it can ask again, and the mirrors of that.
#pragma once

#include <map>
#include <set>

#include "connection.hpp"
#include "throng/mirror.hpp"

namespace throng::client {

class Subscriptions {
 public:
  /// `message` holds a Subscribe.
  void replace(const v1::ClientMessage& message) {
    const v1::Subscribe& wanted = message.subscribe();
    const std::string& instance = wanted.instance();
    messages_[instance] = message;
    mirrors_.try_emplace(instance);
    if (!wants_snapshots(instance)) {
      mirrors_[instance] = {};
      filled_.erase(instance);
      if (!wanted.stats() && wanted.layers().empty()) {
        messages_.erase(instance);
      }
    }
  }

  /// Frees the mirrors of those that have ended. No callback may be running.
  void sweep() {
    if (mirrors_.size() > messages_.size()) {
      std::erase_if(mirrors_, [&](const auto& entry) { return !messages_.contains(entry.first); });
    }
  }

  void send_all(Connection& connection) const {
    for (const auto& [instance, message] : messages_) {
      connection.send(message);
    }
  }

  const Mirror& mirror(const std::string& instance) const {
    static const Mirror blank;
    const auto found = mirrors_.find(instance);
    return found != mirrors_.end() ? found->second : blank;
  }

  void take(const v1::InstanceInfo& info, std::uint32_t tick_rate) {
    if (messages_.contains(info.instance())) {
      mirrors_[info.instance()].describe(info, tick_rate);
    }
  }

  /// False for one that was on its way when its subscription was ended.
  bool take(const v1::Snapshot& snapshot) {
    if (snapshot.full() && wants_snapshots(snapshot.instance())) {
      filled_.insert(snapshot.instance());
    }
    if (!filled_.contains(snapshot.instance())) {
      return false;
    }
    mirrors_[snapshot.instance()].apply(snapshot);
    return true;
  }

 private:
  bool wants_snapshots(const std::string& instance) const {
    const auto found = messages_.find(instance);
    const v1::Subscribe& wanted =
        found != messages_.end() ? found->second.subscribe() : v1::Subscribe::default_instance();
    return wanted.everything() || !wanted.areas().empty() || !wanted.around().empty();
  }

  /// All are by instance.
  std::map<std::string, v1::ClientMessage> messages_;
  std::map<std::string, Mirror> mirrors_;
  /// Those that have had a full snapshot since they were last emptied.
  std::set<std::string> filled_;
};

}  // namespace throng::client
