#include "wire/entity_state.hpp"

#include <array>
#include <bit>

#include "core/hash.hpp"
#include "core/trig.hpp"
#include "throng/v1/snapshots.pb.h"
#include "wire/geometry.hpp"

namespace throng::wire {

static_assert(raw(EntityKind::npc) == v1::ENTITY_KIND_NPC &&
              raw(EntityKind::actor) == v1::ENTITY_KIND_ACTOR &&
              raw(EntityKind::simulated_player) == v1::ENTITY_KIND_SIMULATED_PLAYER &&
              raw(EntityKind::projectile) == v1::ENTITY_KIND_PROJECTILE &&
              raw(EntityKind::corpse) == v1::ENTITY_KIND_CORPSE);
static_assert(raw(GaitKind::still) + 1 == v1::GAIT_STILL && raw(GaitKind::fly) + 1 == v1::GAIT_FLY);
static_assert(raw(LinkKind::jump) == v1::LINK_KIND_JUMP &&
              raw(LinkKind::ladder) == v1::LINK_KIND_LADDER &&
              raw(LinkKind::teleport) == v1::LINK_KIND_TELEPORT);

Pose pose_of(const Entities& entities, Row row) {
  return {entities.position[row], entities.velocity[row], entities.yaw[row]};
}

Traits traits_of(const Entities& entities, Row row) {
  const LinkKind link = entities.link[row];
  return {.kind = entities.kind[row],
          .archetype = entities.archetype[row],
          .faction = entities.faction[row],
          .state = entities.state[row],
          .radius = entities.radius[row],
          .hp = entities.hp[row],
          .max_hp = entities.max_hp[row],
          .target = entities.target[row],
          .link = link == LinkKind::none
                      ? Traversal()
                      : Traversal{link, entities.link_end[row], entities.link_ends_at[row]},
          .climb = entities.climb[row],
          .gait = entities.gait(row),
          .look_at = entities.look_at(row),
          .flags = entities.flags[row]};
}

std::uint64_t hash_of(const Traits& traits) {
  // Adding 0 turns -0 into 0, which it equals.
  const auto bits = [](float value) { return std::bit_cast<std::uint32_t>(value + 0.0F); };
  const std::array<std::uint64_t, 17> words{raw(traits.kind),
                                            raw(traits.archetype),
                                            raw(traits.faction),
                                            raw(traits.state),
                                            bits(traits.radius),
                                            bits(traits.hp),
                                            bits(traits.max_hp),
                                            raw(traits.target),
                                            raw(traits.link.kind),
                                            bits(traits.link.end.x),
                                            bits(traits.link.end.y),
                                            bits(traits.link.end.z),
                                            raw(traits.link.ends_at),
                                            bits(traits.climb),
                                            raw(traits.gait),
                                            raw(traits.look_at),
                                            traits.flags};
  return hash_bytes(words.data(), sizeof words);
}

void write_pose(const Pose& now, const Pose* before, v1::Entity& out) {
  if (before == nullptr || now.position != before->position) {
    encode(now.position, *out.mutable_position());
  }
  if (before == nullptr || now.velocity != before->velocity) {
    encode(now.velocity, *out.mutable_velocity());
    out.set_heading(yaw_of(now.velocity));
    out.set_speed(length(now.velocity));
  }
  if (before == nullptr || now.yaw != before->yaw) {
    out.set_yaw(now.yaw);
  }
}

void write_traits(const Traits& now, const Traits* before, v1::Entity& out) {
  const auto is_news = [&](auto field) {
    return before == nullptr || now.*field != before->*field;
  };
  if (is_news(&Traits::kind)) {
    out.set_kind(static_cast<v1::EntityKind>(now.kind));
  }
  if (is_news(&Traits::archetype)) {
    out.set_archetype(raw(now.archetype));
  }
  if (is_news(&Traits::faction)) {
    out.set_faction(raw(now.faction));
  }
  if (is_news(&Traits::state)) {
    out.set_state(raw(now.state));
  }
  if (is_news(&Traits::climb)) {
    out.set_climb(now.climb);
  }
  if (is_news(&Traits::gait)) {
    out.set_gait(static_cast<v1::Gait>(raw(now.gait) + 1));
  }
  if (is_news(&Traits::flags)) {
    out.set_flags(now.flags);
  }
  if (is_news(&Traits::look_at)) {
    out.set_look_at(raw(now.look_at));
  }
  if (is_news(&Traits::radius)) {
    out.set_radius(now.radius);
  }
  if (is_news(&Traits::hp)) {
    out.set_hp(now.hp);
  }
  if (is_news(&Traits::max_hp)) {
    out.set_max_hp(now.max_hp);
  }
  if (is_news(&Traits::target)) {
    out.set_target(raw(now.target));
  }
  if (now.link != (before != nullptr ? before->link : Traversal())) {
    v1::Traversal& link = *out.mutable_link();
    link.set_kind(static_cast<v1::LinkKind>(now.link.kind));
    encode(now.link.end, *link.mutable_end());
    link.set_end_tick(raw(now.link.ends_at));
  }
}

}  // namespace throng::wire
