/// Which squads there are. A squad is a name and a blackboard, and lasts while it has members.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

#include "mind/agent.hpp"
#include "sim/state.hpp"

namespace throng::sim {

class Squads {
 public:
  Squads(State& state, const mind::Situation& minds) : state_(state), minds_(minds) {}

  /// For a new world: gives memory to its own blackboard, and to that of the NPCs of no squad.
  void start();
  /// For a restored one.
  void index();

  /// A row of `Boards`; no_row if there is none.
  Row find(const std::string& key) const;

  /// An empty key is no squad.
  void join(Row entity, std::string_view key);
  void leave(Row entity);

  /// A new block, with the first values.
  void give_memory(Row board);

 private:
  State& state_;
  const mind::Situation& minds_;
  /// Only ever looked up.
  std::unordered_map<std::string, Row> by_key_;
};

}  // namespace throng::sim
