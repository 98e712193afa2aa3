#include "nav/fingerprint.hpp"

#include "core/bytes.hpp"
#include "core/hash.hpp"
#include "core/random.hpp"
#include "nav/baking/bake.hpp"
#include "nav/levels/shapes.hpp"
#include "nav/mesh/query.hpp"

namespace throng::nav {
namespace {

std::uint64_t measure() {
  Level level;
  add_ramp(level, {{0.3F, 0.7F}, 20, 21, 17}, 0, 3.3F);
  for (int index = 0; index < 5; ++index) {
    const float yaw = 71.0F * static_cast<float>(index);
    add_block(level, {direction_of(yaw) * 5.5F, 1.7F, 2.3F, yaw}, 0, 6);
  }
  const Map map = bake("the fingerprint", std::move(level), {}, {.threads = 1});
  const Mesh mesh(map);
  const Query query(mesh);

  std::string answers = map.meshes[0].tiles.front();
  RandomStream random(1, EntityId::none, Tick{}, Purpose::level);

  Trail trail;
  for (int round = 0; round < 64; ++round) {
    const Place from = query.nearest(at_height(random.in_disc(9), 0), placement_reach).value();
    const Place to = query.nearest(at_height(random.in_disc(9), 0), placement_reach).value();
    append_value(answers, query.slide(from, flat(to.point), trail));
    append_value(answers, query.cast(from, flat(to.point), trail));
    answers += bytes_of(trail.span());
  }
  return hash_bytes(answers);
}

}  // namespace

std::uint64_t fingerprint() {
  static const std::uint64_t measured = measure();
  return measured;
}

}  // namespace throng::nav
