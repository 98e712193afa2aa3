#include "throng/mirror.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "wire/packed_format.hpp"

namespace throng::client {
namespace {

Vector vector_of(const v1::Vec3& point) {
  return {point.x(), point.y(), point.z()};
}

Vector between(Vector from, Vector to, float share) {
  return {std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share),
          std::lerp(from.z, to.z, share)};
}

Vector place_on(const Segment& segment, double tick) {
  const auto start = static_cast<double>(segment.start_tick);
  const auto end = static_cast<double>(segment.end_tick);
  return between(segment.from, segment.to,
                 tick >= end     ? 1
                 : tick <= start ? 0
                                 : static_cast<float>((tick - start) / (end - start)));
}

void read_fields(const v1::Entity& message, Entity& entity) {
  const auto take = [](auto& field, bool is_present, const auto& value) {
    if (is_present) {
      field = value;
    }
  };
  take(entity.kind, message.has_kind(), message.kind());
  take(entity.key, message.has_key(), message.key());
  take(entity.archetype, message.has_archetype(), message.archetype());
  take(entity.faction, message.has_faction(), message.faction());
  take(entity.state, message.has_state(), message.state());
  take(entity.position, message.has_position(), vector_of(message.position()));
  take(entity.velocity.x, message.has_velocity(), message.velocity().x());
  take(entity.velocity.z, message.has_velocity(), message.velocity().z());
  take(entity.velocity.y, message.has_climb(), message.climb());
  take(entity.yaw, message.has_yaw(), message.yaw());
  take(entity.radius, message.has_radius(), message.radius());
  take(entity.hp, message.has_hp(), message.hp());
  take(entity.max_hp, message.has_max_hp(), message.max_hp());
  take(entity.target, message.has_target(), message.target());
  take(entity.look_at, message.has_look_at(), message.look_at());
  take(entity.gait, message.has_gait(), message.gait());
  take(entity.flags, message.has_flags(), message.flags());
  if (message.has_segment()) {
    const v1::Segment& segment = message.segment();
    entity.segment = {vector_of(segment.from()), vector_of(segment.to()), segment.start_tick(),
                      segment.end_tick()};
  }
  if (message.has_link()) {
    const v1::Traversal& link = message.link();
    entity.link = link.kind() == v1::LINK_KIND_UNSPECIFIED
                      ? std::nullopt
                      : std::optional(Link{link.kind(), vector_of(link.end()), link.end_tick()});
  }
}

std::string_view name_at(const google::protobuf::RepeatedPtrField<std::string>& names,
                         std::uint32_t index) {
  return index < static_cast<std::uint32_t>(names.size()) ? names[static_cast<int>(index)]
                                                          : std::string_view();
}

/// What the mirror keeps of an entity for itself, in two cache lines.
struct alignas(64) Track {
  struct Sample {
    std::uint64_t tick = 0;
    Pose pose;
  };

  wire::Prediction prediction;
  /// How many there have been; the latest are kept.
  std::uint32_t count = 0;
  std::array<Sample, 4> samples;

  const Sample& latest(std::uint32_t back = 0) const {
    return samples[(count - 1 - back) % samples.size()];
  }

  /// It is known to have stood as it was until `still_until`.
  void record(const Entity& entity, std::uint64_t tick, std::uint64_t still_until) {
    if (count > 0 && latest().tick < still_until) {
      add({still_until, latest().pose});
    }
    add({tick, {entity.position, entity.yaw}});
  }

  void add(const Sample& sample) { samples[count++ % samples.size()] = sample; }
};

constexpr std::uint32_t no_slot = UINT32_MAX;

}  // namespace

class Mirror::World {
 public:
  void apply(const v1::Snapshot& snapshot) {
    const bool can_follow = std::exchange(is_sound_, false);
    still_until_ = snapshot.full() || has_deferred_ ? 0 : tick;
    tick = snapshot.tick();
    has_deferred_ = snapshot.deferred() > 0;
    if (snapshot.full()) {
      clear();
      precision_ = snapshot.packed().precision();
    } else if (!can_follow) {
      fail("no full one has come");
    }
    remove(snapshot);
    add(snapshot);
    for (const auto* messages : {&snapshot.entered(), &snapshot.changed()}) {
      for (const v1::Entity& message : *messages) {
        change(message);
      }
    }
    unpack(snapshot.packed());
    follow_segments();
    is_sound_ = true;
  }

  void clear() {
    order_.clear();
    entities.clear();
    tracks.clear();
    has_segments_ = false;
  }

  std::uint32_t slot_of(std::uint64_t id) const {
    const std::size_t place = place_of(id);
    return place < order_.size() && order_[place].first == id ? order_[place].second : no_slot;
  }

  std::uint64_t tick = 0;
  std::uint32_t tick_rate = 0;
  v1::InstanceInfo info;
  /// Both are by slot.
  std::vector<Entity> entities;
  std::vector<Track> tracks;

 private:
  [[noreturn]] void fail(const std::string& cause) {
    clear();
    throw Error("the snapshot of tick " + std::to_string(tick) +
                " does not follow from those before it: " + cause);
  }

  std::size_t place_of(std::uint64_t id) const {
    return std::partition_point(order_.begin(), order_.end(),
                                [&](const auto& entry) { return entry.first < id; }) -
           order_.begin();
  }

  void remove(const v1::Snapshot& snapshot) {
    for (const std::uint64_t id : snapshot.left()) {
      const std::uint32_t slot = slot_of(id);
      if (slot == no_slot) {
        fail("entity " + std::to_string(id) + " leaves, but never entered");
      }
      order_[place_of(entities.back().id)].second = slot;
      order_[place_of(id)].second = no_slot;
      std::swap(entities[slot], entities.back());
      tracks[slot] = tracks.back();
      entities.pop_back();
      tracks.pop_back();
    }
    if (!snapshot.left().empty()) {
      std::erase_if(order_, [](const auto& entry) { return entry.second == no_slot; });
    }
  }

  void add(const v1::Snapshot& snapshot) {
    if (snapshot.entered().empty()) {
      return;
    }
    for (const v1::Entity& message : snapshot.entered()) {
      order_.emplace_back(message.id(), entities.size());
      entities.push_back({.id = message.id()});
      tracks.emplace_back();
    }
    const auto entrants = order_.end() - snapshot.entered_size();
    std::sort(entrants, order_.end());
    std::inplace_merge(order_.begin(), entrants, order_.end());
    const auto twice = std::adjacent_find(
        order_.begin(), order_.end(),
        [](const auto& one, const auto& next) { return one.first == next.first; });
    if (twice != order_.end()) {
      fail("entity " + std::to_string(twice->first) + " enters twice");
    }
  }

  void change(const v1::Entity& message) {
    const std::uint32_t slot = slot_of(message.id());
    if (slot == no_slot) {
      fail("entity " + std::to_string(message.id()) + " changes, but never entered");
    }
    read_fields(message, entities[slot]);
    has_segments_ |= message.has_segment();
    if (!has_segments_ && (message.has_position() || message.has_yaw())) {
      tracks[slot].record(entities[slot], tick, still_until_);
    }
  }

  void unpack(const v1::Packed& packed) {
    if (packed.count() > order_.size()) {
      fail("more entities move than there are");
    }
    thread_local std::vector<std::pair<std::uint32_t, wire::Residuals>> scratch;
    scratch.resize(packed.count());
    const std::span moved(scratch);
    wire::CodeReader codes(packed.columns());
    std::size_t place = 0;
    for (auto& [slot, residuals] : moved) {
      place += codes.take();
      if (place >= order_.size()) {
        fail("an entity moves that never entered");
      }
      slot = order_[place++].second;
    }
    for (std::size_t column = 0; column < wire::Residuals().size(); ++column) {
      for (auto& [slot, residuals] : moved) {
        residuals[column] = codes.take_signed();
        // An entity's memory is fetched a line at a time while its codes are read.
        __builtin_prefetch(column < 2 ? static_cast<const void*>(&entities[slot])
                                      : &tracks[slot].samples[column < 4 ? 0 : 2]);
      }
    }
    if (!codes.is_sound()) {
      fail("its columns are cut short");
    }
    for (const auto& [slot, residuals] : moved) {
      move(entities[slot], tracks[slot],
           tracks[slot].prediction.restore(residuals, packed.stride()));
    }
  }

  void move(Entity& entity, Track& track, const wire::Steps& steps) const {
    const auto metres = [&](double count) { return static_cast<float>(count * precision_); };
    track.prediction.advance(steps, track.count == 0);
    entity.position = {metres(steps.x), metres(steps.y), metres(steps.z)};
    entity.velocity.x = metres(steps.vx) * wire::velocity_steps;
    entity.velocity.z = metres(steps.vz) * wire::velocity_steps;
    entity.yaw = static_cast<float>(steps.yaw - 360 * static_cast<int>(steps.yaw > 180));
    track.record(entity, tick, still_until_);
  }

  void follow_segments() {
    for (std::size_t slot = 0; has_segments_ && slot < entities.size(); ++slot) {
      Entity& entity = entities[slot];
      if (const std::optional<Segment>& segment = entity.segment) {
        const float per_s = tick < segment->end_tick && segment->start_tick < segment->end_tick
                                ? static_cast<float>(tick_rate) /
                                      static_cast<float>(segment->end_tick - segment->start_tick)
                                : 0;
        entity.position = place_on(*segment, static_cast<double>(tick));
        entity.velocity.x = (segment->to.x - segment->from.x) * per_s;
        entity.velocity.z = (segment->to.z - segment->from.z) * per_s;
        tracks[slot].record(entity, tick, 0);
      }
    }
  }

  /// Ids and their slots, by id, which is the order that packed columns count in.
  std::vector<std::pair<std::uint64_t, std::uint32_t>> order_;
  double precision_ = 0;
  std::uint64_t still_until_ = 0;
  bool is_sound_ = false;
  bool has_deferred_ = false;
  bool has_segments_ = false;
};

Mirror::Mirror() : world_(std::make_unique<World>()) {}
Mirror::Mirror(Mirror&&) noexcept = default;
Mirror& Mirror::operator=(Mirror&&) noexcept = default;
Mirror::~Mirror() = default;

void Mirror::apply(const v1::Snapshot& snapshot) {
  world_->apply(snapshot);
}

void Mirror::describe(const v1::InstanceInfo& info, std::uint32_t tick_rate) {
  world_->info = info;
  world_->tick_rate = tick_rate;
  if (info.missing()) {
    world_->clear();
  }
}

std::uint64_t Mirror::tick() const {
  return world_->tick;
}

std::span<const Entity> Mirror::entities() const {
  return world_->entities;
}

const Entity* Mirror::find(std::uint64_t id) const {
  const std::uint32_t slot = world_->slot_of(id);
  return slot != no_slot ? &world_->entities[slot] : nullptr;
}

const Entity* Mirror::find(std::string_view key) const {
  const auto found = std::find_if(entities().begin(), entities().end(),
                                  [&](const Entity& entity) { return entity.key == key; });
  return found != entities().end() && !key.empty() ? &*found : nullptr;
}

const v1::InstanceInfo& Mirror::info() const {
  return world_->info;
}

std::string_view Mirror::archetype_of(const Entity& entity) const {
  return name_at(info().archetypes(), entity.archetype);
}

std::string_view Mirror::faction_of(const Entity& entity) const {
  return name_at(info().factions(), entity.faction);
}

std::string_view Mirror::state_of(const Entity& entity) const {
  return name_at(info().states(), entity.state);
}

std::optional<Pose> Mirror::pose_at(std::uint64_t id, double tick) const {
  const std::uint32_t slot = world_->slot_of(id);
  if (slot == no_slot) {
    return std::nullopt;
  }
  const Entity& entity = world_->entities[slot];
  const Track* track = &world_->tracks[slot];
  if (track->count == 0 || (entity.segment && tick >= static_cast<double>(world_->tick))) {
    return Pose{entity.segment ? place_on(*entity.segment, tick) : entity.position, entity.yaw};
  }
  const Track::Sample* later = &track->latest();
  for (std::uint32_t back = 1; back < std::min<std::size_t>(track->count, track->samples.size()) &&
                               tick < static_cast<double>(later->tick);
       ++back) {
    const Track::Sample& earlier = track->latest(back);
    if (const double since = tick - static_cast<double>(earlier.tick); since >= 0) {
      const auto share =
          static_cast<float>(since / static_cast<double>(later->tick - earlier.tick));
      const float turn = std::remainder(later->pose.yaw - earlier.pose.yaw, 360.0F);
      return Pose{between(earlier.pose.position, later->pose.position, share),
                  std::remainder(earlier.pose.yaw + turn * share, 360.0F)};
    }
    later = &earlier;
  }
  return later->pose;
}

}  // namespace throng::client
