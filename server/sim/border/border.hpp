/// A zone's dealings with the others. In a world that runs whole, it does nothing.
#pragma once

#include "motion/steers.hpp"
#include "sim/border/exporter.hpp"
#include "sim/commands.hpp"
#include "sim/consequences.hpp"

namespace throng::sim {

class Border {
 public:
  explicit Border(const Frontier& zone) : zone_(zone) {}

  /// Rebuilds its caches, once the state is in place.
  void index();

  /// Both throw a Refusal. A letter that comes in its turn always counts, and all that is sound in
  /// it is taken: its sender has given the travellers up. Only the rest is `refused_in_part`.
  void apply(const ZoneStatus& status);
  void apply(const BorderLetter& letter, const Consequences& to);

  /// For any command: calls `apply`, unless it is another zone's concern.
  CommandResult route(const Command& command, FunctionRef<CommandResult()> apply) const;

  /// Before anybody moves.
  void hold_back(motion::Steers& steers) const;

  /// The tick's last work. It appends at most one letter for each zone.
  void close(std::vector<Deed>& deeds, std::vector<BorderLetter>& letters);

  /// Parties whose next zone was not open, in the last tick.
  std::uint32_t waiting() const { return waiting_; }

 private:
  bool is_zone() const { return zone_.own() != ZoneId::none; }
  ZoneId neighbour_named(const std::string& name) const;
  void take(const BorderLetter& letter, ZoneId from, const Consequences& to);

  Frontier zone_;
  Exporter exporter_{zone_};
  std::uint32_t waiting_ = 0;
};

}  // namespace throng::sim
