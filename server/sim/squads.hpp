/// Which squads there are. A squad is a name, a blackboard and a leader, and lasts while it has
/// members. One that is of a kind in the world's `squads` also has a brain.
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
  /// An empty key is no squad. `role` is the number of a text.
  void join(Row entity, std::string_view key, std::uint32_t role);
  /// Returns the squad's own entity, for the caller to remove, if that was its last member.
  [[nodiscard]] Row leave(Row entity);
  /// A new block, with the first values.
  void give_memory(Row board);
  /// Finds its kind by its name, and gives it that kind's formation.
  void classify(Row board);
  /// A squad walks the route of the first spawn that has one.
  void offer_route(Row board, std::uint32_t spawner);

 private:
  /// Where the entity is, or belongs, among the board's members.
  std::vector<Row>::iterator place_of(Row entity, Row board);

  State& state_;
  const mind::Situation& minds_;
  /// Only ever looked up.
  std::unordered_map<std::string, Row> by_key_;
};

}  // namespace throng::sim
