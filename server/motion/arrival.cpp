#include "motion/arrival.hpp"

#include "motion/avoidance.hpp"

namespace throng::motion {
namespace {

/// The share of a disc that a crowd at rest covers.
constexpr float packing = 0.75F;
/// About 5,000 of ordinary size. It bounds the cost of counting them.
constexpr float max_crowd_radius_m = 40;
constexpr float same_goal_m = 1;

/// Calls `visit(const Body&, Row)` for each body within `radius_m` of `centre`, on its
/// floor.
template <typename Visit>
void for_bodies(const Bodies& bodies, Vec3 centre, float radius_m, float floor_gap_m,
                const Visit& visit) {
  const Vec2 reach{radius_m, radius_m};
  for (const BodyLayer& layer : bodies.layers()) {
    layer.index.for_runs(flat(centre) - reach, flat(centre) + reach, [&](SlotRange run) {
      for (std::uint32_t slot = run.begin; slot < run.end; ++slot) {
        const Body& body = layer.bodies[slot];
        const Vec3 offset = body.position - centre;
        const float squared = length_squared(flat(offset));
        // The ground may slope away from the centre.
        if (squared <= square(radius_m) &&
            square(offset.y) < square(floor_gap_m) + 0.1F * squared) {
          visit(body, layer.index.row_at(slot));
        }
      }
    });
  }
}

}  // namespace

bool has_joined_crowd(const Latecomer& walker, const Bodies& bodies, const Column<Vec3>& goals,
                      float floor_gap_m) {
  const auto shares_goal = [&](Row row) { return distance(goals[row], walker.goal) < same_goal_m; };
  const float widest_m = std::max(bodies.layers()[0].max_reach_m, bodies.layers()[1].max_reach_m);
  const float away_m = distance(walker.position, walker.goal);
  if (walker.in_view && away_m < max_crowd_radius_m) {
    float filled = square(walker.stop_distance_m);
    float covered_m = 0;
    for_bodies(bodies, walker.goal, std::max(away_m, widest_m), floor_gap_m,
               [&](const Body& body, Row row) {
                 const float off_m = distance(flat(body.position), flat(walker.goal));
                 // The margin leaves out the walker's own body.
                 if (off_m < away_m - 0.05F && (body.moving > 0 || bodies.arrived[row] != 0) &&
                     shares_goal(row)) {
                   filled += square(body.radius) / packing;
                 }
                 if (body.moving == 0) {
                   covered_m = std::max(covered_m, body.radius + walker.radius_m - off_m);
                 }
               });
    if (away_m <=
        std::max(std::sqrt(filled), covered_m) + walker.radius_m + avoidance::clearance_m) {
      return true;
    }
  }
  bool behind_arrival = false;
  if (walker.resigned) {
    for_bodies(bodies, walker.position, walker.radius_m + widest_m + avoidance::in_the_way_m,
               floor_gap_m, [&](const Body& body, Row row) {
                 behind_arrival = behind_arrival ||
                                  (bodies.arrived[row] != 0 && shares_goal(row) &&
                                   distance(body.position, walker.position) <
                                       body.radius + walker.radius_m + avoidance::in_the_way_m);
               });
  }
  return behind_arrival;
}

}  // namespace throng::motion
