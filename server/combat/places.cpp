#include "combat/places.hpp"

#include <algorithm>

#include "core/trig.hpp"
#include "motion/goals.hpp"
#include "nav/mesh/query.hpp"

namespace throng::combat {
namespace {

/// Between the bodies of neighbours. One may stop about this far from its place.
constexpr float elbow_room_m = 0.2F;
/// The smallest body takes this many cells of a ring.
constexpr int cells_per_body = 3;
constexpr std::size_t max_rings = 64;
/// One who must wait goes no further round than this to get a ring nearer.
constexpr float longest_sidestep_m = 2.5F;

/// For a cell that is less than a full turn outside its ring.
int wrapped(int cell, int count) {
  return cell + (cell < 0 ? count : 0) - (cell >= count ? count : 0);
}

/// The rings round one victim.
class Rings {
 public:
  Rings(std::vector<std::vector<Usher::Cell>>& cells, const nav::Mesh& mesh,
        const nav::Place& ground, Vec2 centre, float first_m, float pitch_m)
      : cells_(cells),
        mesh_(mesh),
        ground_(ground),
        centre_(centre),
        first_m_(first_m),
        pitch_m_(pitch_m) {}

  float radius_of(std::size_t ring) const { return first_m_ + pitch_m_ * static_cast<float>(ring); }

  std::size_t ring_at(float away_m) const {
    return static_cast<std::size_t>(
        std::clamp((away_m - first_m_) / pitch_m_ + 0.5F, 0.0F, float{max_rings}));
  }

  /// The yaw of the free place nearest to `yaw`, no more than `slack_m` round from it.
  std::optional<float> take(std::size_t ring, float yaw, float width_m, float slack_m) {
    const int count = size_of(ring);
    const float cell_degrees = 360.0F / static_cast<float>(count);
    const int half =
        std::min(static_cast<int>(width_m / pitch_m_ * cells_per_body / 2), (count - 1) / 2);
    const int own = static_cast<int>(std::round((yaw + 360) / cell_degrees)) % count;
    const int most = static_cast<int>(
        std::min(slack_m / pitch_m_ * cells_per_body, static_cast<float>(count) / 2));
    for (int step = 0; step <= 2 * most; ++step) {
      const int middle = wrapped(own + (step % 2 == 0 ? step / 2 : -(step + 1) / 2), count);
      if (claim(ring, middle, half)) {
        return step == 0 ? yaw : static_cast<float>(middle) * cell_degrees;
      }
    }
    return std::nullopt;
  }

 private:
  int size_of(std::size_t ring) {
    for (; used_ <= ring; ++used_) {
      cells_.resize(std::max(cells_.size(), used_ + 1));
      const float bodies =
          180 / yaw_of({pitch_m_ / 2, std::sqrt(std::max(
                                          square(radius_of(used_)) - square(pitch_m_ / 2), 0.0F))});
      cells_[used_].assign(static_cast<std::size_t>(std::min(bodies * cells_per_body, 4096.0F)),
                           Usher::Cell{});
    }
    return static_cast<int>(cells_[ring].size());
  }

  bool claim(std::size_t ring, int middle, int half) {
    std::vector<Usher::Cell>& cells = cells_[ring];
    const auto count = static_cast<int>(cells.size());
    const auto at = [&](int cell) -> Usher::Cell& { return cells[wrapped(cell, count)]; };
    for (int cell = middle - half; cell <= middle + half; ++cell) {
      if (at(cell).is_taken) {
        return false;
      }
    }
    std::optional<bool>& has_ground = at(middle).is_on_ground;
    if (!has_ground) {
      has_ground = is_on_ground(ring, 360 * static_cast<float>(middle) / static_cast<float>(count));
    }
    if (!*has_ground) {
      return false;
    }
    for (int cell = middle - half; cell <= middle + half; ++cell) {
      at(cell).is_taken = true;
    }
    return true;
  }

  bool is_on_ground(std::size_t ring, float yaw) const {
    return nav::Query(mesh_).walk(ground_, centre_ + direction_of(yaw) * radius_of(ring),
                                  [](const nav::Portal&) { return true; }) >= 1;
  }

  std::vector<std::vector<Usher::Cell>>& cells_;
  const nav::Mesh& mesh_;
  nav::Place ground_;
  Vec2 centre_;
  float first_m_;
  float pitch_m_;
  std::size_t used_ = 0;
};

/// The nearest ring with room: anywhere in the first, if it is among the first to come.
Vec2 seat(Rings& rings, const Records& records, const Usher::Attacker& attacker,
          std::size_t& first_ring) {
  const Entities& entities = records.entities;
  const Vec2 held = records.fighters.place[attacker.row];
  const Vec2 own = flat(entities.position[attacker.row] - entities.position[attacker.victim]);
  const float width_m = 2 * entities.radius[attacker.row] + elbow_room_m;
  const float strikes_from_m = entities.radius[attacker.victim] + entities.radius[attacker.row] +
                               records.fighters.wanted_gap[attacker.row];
  const std::size_t own_ring = rings.ring_at(length(own));
  const std::size_t held_ring = held == Vec2{} ? max_rings : rings.ring_at(length(held));
  // One who stands in a crowd can move up only a ring at a time.
  for (std::size_t ring =
           std::max(first_ring, attacker.is_unsettled || own_ring < 2 ? 0 : own_ring - 1);
       ring < max_rings; ++ring) {
    const float yaw = yaw_of(ring == held_ring ? held : own);
    if (const auto found =
            rings.take(ring, yaw, width_m, ring == 0 ? HUGE_VALF : longest_sidestep_m)) {
      return direction_of(*found) *
             (ring == 0 ? strikes_from_m : std::max(rings.radius_of(ring), strikes_from_m));
    }
    first_ring = std::max<std::size_t>(first_ring, 1);
  }
  return {};
}

void seat_all(std::span<Usher::Attacker> attackers, const Records& records,
              const motion::Walkers& walkers, const nav::Atlas& atlas,
              std::vector<std::vector<Usher::Cell>>& cells) {
  const Entities& entities = records.entities;
  const auto rank = [](const Usher::Attacker& one) {
    return std::pair(one.is_unsettled ? one.away_m + 0.5F : one.away_m, one.id);
  };
  std::sort(attackers.begin(), attackers.end(),
            [&](const auto& one, const auto& other) { return rank(one) < rank(other); });
  const Row victim = attackers.front().victim;
  const Row least =
      std::min_element(attackers.begin(), attackers.end(), [&](const auto& one, const auto& other) {
        return entities.radius[one.row] < entities.radius[other.row];
      })->row;
  const nav::Mesh& mesh = atlas.mesh(walkers.chart[least]);
  const auto ground = attackers.size() < 2
                          ? std::nullopt
                          : motion::find_goal(mesh, atlas.sight(), walkers.polygon[least],
                                              entities.position[victim]);
  if (!ground || ground->falls_short) {
    return;
  }
  Rings rings(cells, mesh, ground->place, flat(entities.position[victim]),
              entities.radius[victim] + entities.radius[least] + records.fighters.wanted_gap[least],
              2 * entities.radius[least] + elbow_room_m);
  std::size_t first_ring = 0;
  for (Usher::Attacker& attacker : attackers) {
    attacker.place = seat(rings, records, attacker, first_ring);
  }
}

}  // namespace

void Usher::assign(const Records& records, const RowSet& awake, const motion::Walkers& walkers,
                   const nav::Atlas& atlas, const Moment& now, WorkerPool& pool) {
  const Entities& entities = records.entities;
  Fighters& fighters = records.fighters;
  const Rota rota(now, 0.5F);
  attackers_.clear();
  const auto pick_engaged = [&](Row first) {
    return pick_with_bits(&entities.flags[first], flag::engaged);
  };
  awake.for_picked(pick_engaged, [&](Row row) {
    if (!rota.is_due(fighters.victim.rows[row]) || fighters.wanted_gap[row] == 0) {
      return;
    }
    if (const Row victim = fighters.victim[row].find(entities);
        victim != no_row && walkers.form[row] == motion::Form::walker) {
      const Vec2 own = flat(entities.position[row] - entities.position[victim]);
      const bool is_settled =
          fighters.place[row] != Vec2{} && distance(own, fighters.place[row]) < 0.6F;
      attackers_.push_back({victim, !is_settled, length(own), entities.id[row], row});
    }
  });
  std::sort(attackers_.begin(), attackers_.end(),
            [](const Attacker& one, const Attacker& other) { return one.victim < other.victim; });
  starts_.clear();
  for (std::size_t place = 0; place < attackers_.size(); ++place) {
    if (place == 0 || attackers_[place].victim != attackers_[place - 1].victim) {
      starts_.push_back(place);
    }
  }
  starts_.push_back(attackers_.size());
  rings_.resize(pool.size());
  pool.run(starts_.size() - 1, [&](std::size_t victim, unsigned worker) {
    seat_all(std::span(attackers_).first(starts_[victim + 1]).subspan(starts_[victim]), records,
             walkers, atlas, rings_[worker]);
  });
  for (const Attacker& attacker : attackers_) {
    fighters.place.update(attacker.row, attacker.place);
  }
}

}  // namespace throng::combat
