/// Where a squad's followers stand, as seen from its leader.
#pragma once

#include <string>
#include <vector>

#include "content/fields.hpp"
#include "nav/mesh/mesh.hpp"

namespace throng::tactics {

/// The first are the stock ones, in this order.
enum class FormationId : std::uint16_t { none, line, column, wedge, ring };

struct Formation {
  std::string name;
  /// For a world's own: metres to the leader's right, and ahead of it. Any more follow in a column.
  std::vector<Vec2> slots;
};

std::vector<Formation> stock_formations();
void read_formations(std::span<const content::Entry> entries, std::vector<Formation>& formations,
                     content::Diagnostics& faults);

struct Ranks {
  FormationId id;
  const Formation& formation;
  float spacing_m;
  std::size_t followers;
  nav::Place leader;
  float yaw;
};

/// Where follower `number`, from 0, should stand. If walls are between its slot and the leader, the
/// slot is drawn towards a place in single file.
Vec3 place_in(const Ranks& ranks, std::size_t number, const nav::Mesh& mesh);

}  // namespace throng::tactics
