#include "sim/border/exporter.hpp"

#include "core/trig.hpp"
#include "sim/border/likeness.hpp"

namespace throng::sim {
namespace {

/// By which a mirror may be off.
constexpr float tolerated_m = 0.25F;
constexpr float tolerated_degrees = 20;
/// Between two likenesses of one that moves, and of one that stands.
constexpr float moving_period_s = 1;
constexpr float standing_period_s = 5;
/// One that is mirrored stays so this much farther off, which gives a want time to come.
constexpr float export_slack_m = 8;

static_assert(moving_period_s < coasting_s);

std::uint64_t export_key(EntityId id, ZoneId to) {
  return raw(id) * max_zones + raw(to);
}

}  // namespace

void Exporter::index() {
  const Exports& exports = zone_.state.exports;
  for (Row entry = 0; entry < exports.rows(); ++entry) {
    entries_.emplace(export_key(exports.who.ids[entry], exports.to[entry]), entry);
  }
  const Zoning& zoning = zone_.content.zoning;
  const Zone& own = zone_.own_zone();
  const float most_m =
      std::max(zoning.mirror_m, zone_.content.activity ? zone_.content.activity->sleep_m : 0);
  for (std::size_t place = 0; place < zoning.zones.size(); ++place) {
    const Zone& other = zoning.zones[place];
    if (&other == &own) {
      continue;
    }
    others_.push_back(static_cast<ZoneId>(place));
    if (other.low.x <= own.high.x + most_m && own.low.x <= other.high.x + most_m &&
        other.low.z <= own.high.z + most_m && own.low.z <= other.high.z + most_m) {
      near_.push_back(others_.back());
    }
  }
}

Row Exporter::entry_for(Row row, ZoneId to) {
  Exports& exports = zone_.state.exports;
  const auto [found, is_new] =
      entries_.try_emplace(export_key(zone_.state.entities.id[row], to), exports.rows());
  if (is_new) {
    exports.to.set(exports.append_row(), to);
  }
  exports.crossings.update(found->second, zone_.state.passports.crossings[row]);
  exports.who.update(found->second, Mention::of(zone_.state.entities, row));
  return found->second;
}

void Exporter::remove(Row entry) {
  Exports& exports = zone_.state.exports;
  const Row last = exports.rows() - 1;
  entries_[export_key(exports.who.ids[last], exports.to[last])] = entry;
  entries_.erase(export_key(exports.who.ids[entry], exports.to[entry]));
  exports.copy_row(entry, exports, last);
  exports.resize(last);
}

void Exporter::offer(Row row, ZoneId to, float seconds) {
  if (is_somebody(zone_.state.entities.kind[row]) && zone_.home_of(row) != to) {
    Column<Tick>& until = zone_.state.exports.wanted_until;
    const Row entry = entry_for(row, to);
    until.update(entry, std::max(until[entry], zone_.minds.now.after(seconds)));
  }
}

/// An actor must wake those round it, on either side.
float Exporter::reach_m(Row row) const {
  const Content& content = zone_.content;
  return content.activity && is_actor(zone_.state.entities.kind[row])
             ? std::max(content.zoning.mirror_m, content.activity->sleep_m)
             : content.zoning.mirror_m;
}

void Exporter::add_those_near() {
  const Zone& own = zone_.own_zone();
  for (const Row row : zone_.minds.activity.awake) {
    const EntityKind kind = zone_.state.entities.kind[row];
    const float outside_m = own.outside_m(zone_.place_of(row));
    if (outside_m < -reach_m(row) || !is_somebody(kind) || is_mirror(kind)) {
      continue;
    }
    for (const ZoneId other : outside_m > 0 ? others_ : near_) {
      if (zone_.content.zoning[other].outside_m(zone_.place_of(row)) <= reach_m(row)) {
        entry_for(row, other);
      }
    }
  }
}

bool Exporter::is_stale(Row entry, Row row) const {
  const Exports& exports = zone_.state.exports;
  const Entities& entities = zone_.state.entities;
  const float age_s = zone_.minds.now.seconds_since(exports.sent_at[entry]);
  const bool has_stood = exports.velocity[entry] == Vec2{};
  const Vec3 guess = exports.position[entry] + at_height(exports.velocity[entry] * age_s, 0);
  return exports.sent_at[entry] == Tick{} ||
         age_s >= (has_stood ? standing_period_s : moving_period_s) ||
         distance(guess, entities.position[row]) > tolerated_m ||
         std::abs(wrap_degrees(entities.yaw[row] - exports.yaw[entry])) > tolerated_degrees ||
         exports.digest[entry] != digest_of(zone_, row);
}

bool Exporter::renew(Row entry, Outbox& outbox) {
  Exports& exports = zone_.state.exports;
  const Entities& entities = zone_.state.entities;
  const ZoneId to = exports.to[entry];
  const Row row = exports.who[entry].find(entities);
  if (row != no_row && is_mirror(entities.kind[row])) {
    if (zone_.home_of(row) != to) {
      outbox[to].likenesses.push_back(likeness_of(zone_, row));
    }
    return false;
  }
  const bool is_needed =
      row != no_row &&
      (zone_.now() < exports.wanted_until[entry] ||
       (!zone_.minds.activity.is_asleep(row) &&
        zone_.content.zoning[to].outside_m(zone_.place_of(row)) <= reach_m(row) + export_slack_m));
  if (!is_needed) {
    outbox[to].farewells.push_back({exports.who.ids[entry], exports.crossings[entry]});
    return false;
  }
  if (zone_.is_up(to) && is_stale(entry, row)) {
    outbox[to].likenesses.push_back(likeness_of(zone_, row));
    exports.sent_at.set(entry, zone_.now());
    exports.position.set(entry, entities.position[row]);
    exports.velocity.set(entry, entities.velocity[row]);
    exports.yaw.set(entry, entities.yaw[row]);
    exports.digest.update(entry, digest_of(zone_, row));
  }
  return true;
}

void Exporter::write(Outbox& outbox) {
  add_those_near();
  for (Row entry = 0; entry < zone_.state.exports.rows();) {
    if (renew(entry, outbox)) {
      ++entry;
    } else {
      remove(entry);
    }
  }
}

}  // namespace throng::sim
