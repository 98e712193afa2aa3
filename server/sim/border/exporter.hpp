/// Tells other zones of this one's entities: those that are near them, and those that they want.
/// It says nothing of one that goes on as its mirror would guess.
#pragma once

#include <unordered_map>
#include <vector>

#include "sim/border/frontier.hpp"

namespace throng::sim {

class Exporter {
 public:
  explicit Exporter(const Frontier& zone) : zone_(zone) {}

  /// Rebuilds its caches, once the state is in place.
  void index();

  /// Has `to` hear of a somebody: for that long, or just once if it is only a mirror here.
  void offer(Row row, ZoneId to, float seconds);

  void write(Outbox& outbox);

 private:
  /// A row of `Exports`, which is new if there was none.
  Row entry_for(Row row, ZoneId to);
  void remove(Row entry);
  float reach_m(Row row) const;
  void add_those_near();
  bool is_stale(Row entry, Row row) const;
  /// Returns false if the entry is done with.
  bool renew(Row entry, Outbox& outbox);

  const Frontier& zone_;
  /// The zones that an entity inside this one can be near to.
  std::vector<ZoneId> near_;
  std::vector<ZoneId> others_;
  /// Only ever looked up.
  std::unordered_map<std::uint64_t, Row> entries_;
};

/// For which a want, or a deed by the entity, keeps it mirrored.
constexpr float want_s = 5;

}  // namespace throng::sim
