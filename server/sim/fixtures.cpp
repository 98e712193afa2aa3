#include "sim/fixtures.hpp"

#include "nav/atlas/features.hpp"

namespace throng::sim {
namespace {

/// From the start of a rebuild to its commit. One door takes a few milliseconds for each chart.
constexpr float rebuild_s = 0.1F;

std::uint64_t rebuild_ticks(const Moment& now) {
  return std::max<std::uint64_t>(now.ticks_in(rebuild_s), 1);
}

nav::Obstacles obstacles_in(const Solids& solids) {
  nav::Obstacles obstacles;
  for (Row row = 0; row < solids.rows(); ++row) {
    if (solids.kind[row] != FixtureKind::open_door) {
      (solids.kind[row] == FixtureKind::shut_door ? obstacles.doors : obstacles.others)
          .push_back(solids.solid(row));
    }
  }
  return obstacles;
}

void copy(const Solids& from, Solids& to) {
  to.resize(from.rows());
  for (Row row = 0; row < from.rows(); ++row) {
    to.set(row, from.kind[row], from.solid(row));
  }
}

}  // namespace

FixtureKind kind_of(const nav::Fixture& fixture) {
  const FixtureKind door = fixture.is_open ? FixtureKind::open_door : FixtureKind::shut_door;
  return fixture.is_door ? door : FixtureKind::obstacle;
}

Tick settles_at(const Rebuild& rebuild, const Moment& now) {
  return rebuild.is_needed[0] == 0 ? rebuild.due[0]
                                   : std::max(rebuild.due[0], now.tick) + rebuild_ticks(now);
}

void Solids::set(Row row, FixtureKind new_kind, const nav::Solid& solid) {
  // Adding 0 turns -0 into 0, so that solids that compare equal have the same bits.
  kind.update(row, new_kind);
  shape.update(row, solid.kind);
  position.update(row, solid.position + Vec3{});
  size.update(row, solid.size);
  yaw.update(row, solid.yaw + 0.0F);
}

Row Fixtures::find(std::string_view wanted_key) const {
  for (Row row = 0; row < rows(); ++row) {
    if (key[row].view() == wanted_key) {
      return row;
    }
  }
  return no_row;
}

Row Fixtures::add(std::string_view new_key) {
  const Row row = append_row();
  key.set(row, Text<max_key_bytes>::from(new_key));
  return row;
}

void Fixtures::remove(Row row) {
  const Row last = rows() - 1;
  key.set(row, key[last]);
  set(row, kind[last], solid(last));
  resize(last);
}

void AtlasKeeper::add_world_fixtures(std::span<const nav::Fixture> fixtures) {
  for (const nav::Fixture& fixture : fixtures) {
    tables_.wanted.set(tables_.wanted.add(fixture.key), kind_of(fixture), fixture.solid);
  }
  copy(tables_.wanted, tables_.standing);
}

void AtlasKeeper::catch_up() {
  atlas_ = std::make_shared<const nav::Atlas>(*atlas_, obstacles_in(tables_.standing));
  if (tables_.rebuild.due[0] != Tick{0}) {
    launch();
  }
}

void AtlasKeeper::launch() {
  next_ =
      std::async(std::launch::async, [before = atlas_, obstacles = obstacles_in(tables_.building)] {
        return std::make_shared<const nav::Atlas>(*before, obstacles);
      });
}

std::shared_ptr<const nav::Atlas> AtlasKeeper::commit(const Moment& now) {
  if (tables_.rebuild.due[0] == Tick{0} || now.tick < tables_.rebuild.due[0]) {
    return nullptr;
  }
  tables_.rebuild.due.set(0, Tick{0});
  copy(tables_.building, tables_.standing);
  return std::exchange(atlas_, next_.get());
}

void AtlasKeeper::begin_rebuild(const Moment& now) {
  Rebuild& rebuild = tables_.rebuild;
  if (rebuild.is_needed[0] == 0 || rebuild.due[0] != Tick{0}) {
    return;
  }
  rebuild.is_needed.set(0, 0);
  if (obstacles_in(tables_.wanted) != obstacles_in(tables_.standing)) {
    copy(tables_.wanted, tables_.building);
    rebuild.due.set(0, now.tick + rebuild_ticks(now));
    launch();
  }
}

}  // namespace throng::sim
