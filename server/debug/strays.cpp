#include "debug/strays.hpp"

#include <fmt/core.h>

#include <cmath>

#include "debug/phrases.hpp"
#include "nav/mesh/query.hpp"

namespace throng::debug {
namespace {

constexpr float stray_range_m = 30;
/// More than a jump.
constexpr float stray_height_m = 3;
constexpr int max_strays = 3;

}  // namespace

void remark_on_strays(const sim::World& world, Row npc, v1::Explanation& out) {
  const Entities& entities = world.state().entities;
  const nav::Query query(aside({world.situation(), npc}).mesh());
  int strays = 0;
  for (Row row = 0; row < entities.rows(); ++row) {
    const Vec3 point = entities.position[row];
    if (entities.kind[row] != EntityKind::actor ||
        length(flat(point) - flat(entities.position[npc])) > stray_range_m) {
      continue;
    }
    const auto ground = query.nearest(point, nav::placement_reach);
    const float height_m = ground ? point.y - ground->point.y : 0;
    if (std::abs(height_m) > stray_height_m && strays++ < max_strays) {
      v1::Decision& remark = *out.add_standing();
      remark.set_tick(raw(world.situation().now.tick));
      remark.set_kind("remark");
      remark.set_summary(fmt::format("{} is {} {} the ground at {}, as the game has put it there",
                                     name_of(world, row), metres(std::abs(height_m)),
                                     height_m < 0 ? "under" : "over", phrase(ground->point)));
    }
  }
}

}  // namespace throng::debug
