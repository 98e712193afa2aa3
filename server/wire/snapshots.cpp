#include "wire/snapshots.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "core/trig.hpp"
#include "throng/v1/snapshots.pb.h"
#include "wire/geometry.hpp"

namespace throng::wire {
namespace {

static_assert(raw(EntityKind::npc) == v1::ENTITY_KIND_NPC &&
              raw(EntityKind::actor) == v1::ENTITY_KIND_ACTOR &&
              raw(EntityKind::simulated_player) == v1::ENTITY_KIND_SIMULATED_PLAYER &&
              raw(EntityKind::projectile) == v1::ENTITY_KIND_PROJECTILE &&
              raw(EntityKind::corpse) == v1::ENTITY_KIND_CORPSE);

static_assert(raw(GaitKind::still) + 1 == v1::GAIT_STILL && raw(GaitKind::fly) + 1 == v1::GAIT_FLY);

static_assert(raw(LinkKind::jump) == v1::LINK_KIND_JUMP &&
              raw(LinkKind::ladder) == v1::LINK_KIND_LADDER &&
              raw(LinkKind::teleport) == v1::LINK_KIND_TELEPORT);

/// Writes the fields that differ from `before`, or all of them if there is no `before`.
void write_fields(const EntityState& now, const EntityState* before, v1::Entity& out) {
  const auto is_news = [&](auto field) {
    return before == nullptr || now.*field != before->*field;
  };
  out.set_id(raw(now.id));
  if (is_news(&EntityState::kind)) {
    out.set_kind(static_cast<v1::EntityKind>(now.kind));
  }
  if (is_news(&EntityState::archetype)) {
    out.set_archetype(raw(now.archetype));
  }
  if (is_news(&EntityState::faction)) {
    out.set_faction(raw(now.faction));
  }
  if (is_news(&EntityState::state)) {
    out.set_state(raw(now.state));
  }
  if (is_news(&EntityState::position)) {
    encode(now.position, *out.mutable_position());
  }
  if (is_news(&EntityState::velocity)) {
    encode(now.velocity, *out.mutable_velocity());
    out.set_heading(yaw_of(now.velocity));
    out.set_speed(length(now.velocity));
  }
  if (is_news(&EntityState::climb)) {
    out.set_climb(now.climb);
  }
  if (is_news(&EntityState::gait)) {
    out.set_gait(static_cast<v1::Gait>(raw(now.gait) + 1));
  }
  if (is_news(&EntityState::flags)) {
    out.set_flags(now.flags);
  }
  if (is_news(&EntityState::look_at)) {
    out.set_look_at(raw(now.look_at));
  }
  if (is_news(&EntityState::yaw)) {
    out.set_yaw(now.yaw);
  }
  if (is_news(&EntityState::radius)) {
    out.set_radius(now.radius);
  }
  if (is_news(&EntityState::hp)) {
    out.set_hp(now.hp);
  }
  if (is_news(&EntityState::max_hp)) {
    out.set_max_hp(now.max_hp);
  }
  if (is_news(&EntityState::target)) {
    out.set_target(raw(now.target));
  }
  if (now.link != (before != nullptr ? before->link : Traversal())) {
    v1::Traversal& link = *out.mutable_link();
    link.set_kind(static_cast<v1::LinkKind>(now.link.kind));
    encode(now.link.end, *link.mutable_end());
    link.set_end_tick(raw(now.link.ends_at));
  }
}

void read_fields(const v1::Entity& message, MirroredEntity& entity) {
  const auto take = []<typename Field>(Field& field, bool is_present, const auto& value) {
    if (is_present) {
      field = static_cast<Field>(value);
    }
  };
  entity.id = EntityId{message.id()};
  take(entity.kind, message.has_kind(), message.kind());
  take(entity.key, message.has_key(), message.key());
  take(entity.archetype, message.has_archetype(), message.archetype());
  take(entity.faction, message.has_faction(), message.faction());
  take(entity.state, message.has_state(), message.state());
  take(entity.position, message.has_position(), decode(message.position()));
  take(entity.velocity, message.has_velocity(), decode(message.velocity()));
  take(entity.yaw, message.has_yaw(), message.yaw());
  take(entity.radius, message.has_radius(), message.radius());
  take(entity.hp, message.has_hp(), message.hp());
  take(entity.max_hp, message.has_max_hp(), message.max_hp());
  take(entity.target, message.has_target(), message.target());
  take(entity.climb, message.has_climb(), message.climb());
  take(entity.gait, message.has_gait(), message.gait() - 1);
  take(entity.flags, message.has_flags(), message.flags());
  take(entity.look_at, message.has_look_at(), message.look_at());
  const v1::Traversal& link = message.link();
  take(entity.link, message.has_link(),
       Traversal{static_cast<LinkKind>(link.kind()), decode(link.end()), Tick{link.end_tick()}});
}

[[noreturn]] void fail_to_follow(const v1::Snapshot& snapshot, std::string_view cause) {
  throw InputError(fmt::format("the snapshot of tick {} does not follow from those before it: {}",
                               snapshot.tick(), cause));
}

}  // namespace

EntityState state_of(const Entities& entities, Row row) {
  return {.id = entities.id[row],
          .kind = entities.kind[row],
          .archetype = entities.archetype[row],
          .faction = entities.faction[row],
          .state = entities.state[row],
          .position = entities.position[row],
          .velocity = entities.velocity[row],
          .yaw = entities.yaw[row],
          .radius = entities.radius[row],
          .hp = entities.hp[row],
          .max_hp = entities.max_hp[row],
          .target = entities.target[row],
          .link = {entities.link[row], entities.link_end[row], entities.link_ends_at[row]},
          .climb = entities.climb[row],
          .gait = entities.gait(row),
          .look_at = entities.look_at(row),
          .flags = entities.flags[row]};
}

void SnapshotEncoder::encode(const Entities& entities, const Keys& keys, const Interest& interest,
                             v1::Snapshot& out) {
  out.set_full(!has_begun_);
  has_begun_ = true;
  scratch_.clear();
  auto old = sent_.cbegin();
  for (Row row = 0; row < entities.rows(); ++row) {
    if (!is_shown(entities.kind[row]) || !interest.includes(entities.position[row])) {
      continue;
    }
    const EntityState now = state_of(entities, row);
    const EntityState* before = nullptr;
    for (; old != sent_.cend() && old->row <= row; ++old) {
      if (old->state.id == now.id) {
        before = &old->state;
      } else {
        out.add_left(raw(old->state.id));
      }
    }
    if (before == nullptr) {
      v1::Entity& entered = *out.add_entered();
      write_fields(now, nullptr, entered);
      if (const std::string_view key = key_of(entities, keys, row); !key.empty()) {
        entered.set_key(std::string(key));
      }
    } else if (*before != now) {
      write_fields(now, before, *out.add_changed());
    }
    scratch_.push_back({row, now});
  }
  for (; old != sent_.cend(); ++old) {
    out.add_left(raw(old->state.id));
  }
  sent_.swap(scratch_);
}

void Mirror::apply(const v1::Snapshot& snapshot) {
  if (snapshot.full()) {
    entities_.clear();
    has_begun_ = true;
  } else if (!has_begun_) {
    fail_to_follow(snapshot, "no full one has come");
  }
  for (const std::uint64_t id : snapshot.left()) {
    if (entities_.erase(EntityId{id}) == 0) {
      fail_to_follow(snapshot, fmt::format("entity {} leaves, but never entered", id));
    }
  }
  for (const v1::Entity& message : snapshot.entered()) {
    const auto [place, is_new] = entities_.try_emplace(EntityId{message.id()});
    if (!is_new) {
      fail_to_follow(snapshot, fmt::format("entity {} enters twice", message.id()));
    }
    read_fields(message, place->second);
  }
  for (const v1::Entity& message : snapshot.changed()) {
    const auto place = entities_.find(EntityId{message.id()});
    if (place == entities_.end()) {
      fail_to_follow(snapshot, fmt::format("entity {} changes, but never entered", message.id()));
    }
    read_fields(message, place->second);
  }
  tick_ = Tick{snapshot.tick()};
}

}  // namespace throng::wire
