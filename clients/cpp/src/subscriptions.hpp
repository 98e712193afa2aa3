/// What a client has asked to see, so that it can ask again, and the mirrors of that.
#pragma once

#include <map>
#include <set>

#include "throng/connection.hpp"
#include "throng/mirror.hpp"

namespace throng::client {

class Subscriptions {
 public:
  /// `message` holds a Subscribe.
  void replace(const v1::ClientMessage& message) {
    const v1::Subscribe& wanted = message.subscribe();
    const std::string& instance = wanted.instance();
    messages_[instance] = message;
    if (!wants_snapshots(instance)) {
      mirrors_[instance] = {};
      emptied_.insert(instance);
      if (!wanted.stats() && wanted.layers().empty()) {
        messages_.erase(instance);
      }
    }
  }

  void send_all(Connection& connection) const {
    for (const auto& [instance, message] : messages_) {
      connection.send(message);
    }
  }

  Mirror& mirror(const std::string& instance) { return mirrors_[instance]; }

  /// False for one that was on its way when its subscription was ended.
  bool take(const v1::Snapshot& snapshot) {
    if (snapshot.full() && wants_snapshots(snapshot.instance())) {
      emptied_.erase(snapshot.instance());
    }
    if (emptied_.contains(snapshot.instance())) {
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
  /// Those that only a full snapshot may fill again.
  std::set<std::string> emptied_;
};

}  // namespace throng::client
