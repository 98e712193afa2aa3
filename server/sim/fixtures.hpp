/// A world's doors and obstacles, and the atlas that follows from them.
///
/// Commands change `wanted`. When no rebuild is running, one is begun on another thread from a copy
/// of that, `building`. It is committed at a tick that was fixed when it began, which waits for it
/// if need be; `standing` is what the current atlas was built from.
#pragma once

#include <cstdint>
#include <future>
#include <memory>
#include <span>
#include <string_view>

#include "core/entities.hpp"
#include "core/moment.hpp"
#include "core/table.hpp"
#include "nav/atlas/atlas.hpp"

namespace throng::nav {
struct Fixture;
}

namespace throng::sim {

/// Doors and obstacles together, in one world.
constexpr Row max_fixtures = 16384;

enum class FixtureKind : std::uint8_t { obstacle, shut_door, open_door };

FixtureKind kind_of(const nav::Fixture& fixture);

struct Solids : Table {
  explicit Solids(std::string_view name) : Table(name) {}

  Column<FixtureKind> kind{*this, "kind"};
  Column<nav::SolidKind> shape{*this, "shape"};
  Column<Vec3> position{*this, "position"};
  Column<Vec3> size{*this, "size"};
  Column<float> yaw{*this, "yaw"};

  nav::Solid solid(Row row) const { return {shape[row], position[row], size[row], yaw[row]}; }
  void set(Row row, FixtureKind new_kind, const nav::Solid& solid);
};

struct Fixtures : Solids {
  Fixtures() : Solids("fixtures") {}

  Column<Text<max_key_bytes>> key{*this, "key"};

  /// no_row if there is none.
  Row find(std::string_view wanted_key) const;
  Row add(std::string_view new_key);
  void remove(Row row);
};

/// One row.
struct Rebuild : Table {
  Rebuild() : Table("rebuild") { resize(1); }

  /// 1 if `wanted` may have changed since the last rebuild began.
  Column<std::uint8_t> is_needed{*this, "is_needed"};
  /// When the running one is committed; 0 if there is none.
  Column<Tick> due{*this, "due"};
};

/// The tick by which all changes so far will have taken effect; 0 if they have.
Tick settles_at(const Rebuild& rebuild, const Moment& now);

struct FixtureTables {
  Fixtures& wanted;
  Solids& building;
  Solids& standing;
  Rebuild& rebuild;
};

/// The atlas and the running rebuild, both of which are caches of the tables.
class AtlasKeeper {
 public:
  /// `first` is the content's.
  AtlasKeeper(const FixtureTables& tables, std::shared_ptr<const nav::Atlas> first)
      : tables_(tables), atlas_(std::move(first)) {}

  const nav::Atlas& atlas() const { return *atlas_; }
  const std::shared_ptr<const nav::Atlas>& shared_atlas() const { return atlas_; }

  /// For a new world: those that the first atlas was built from.
  void add_world_fixtures(std::span<const nav::Fixture> fixtures);
  /// For a restored world, whose tables have been checked.
  void catch_up();

  /// Returns the atlas that was replaced, or null if no rebuild was due.
  std::shared_ptr<const nav::Atlas> commit(const Moment& now);
  void begin_rebuild(const Moment& now);

 private:
  void launch();

  FixtureTables tables_;
  std::shared_ptr<const nav::Atlas> atlas_;
  std::future<std::shared_ptr<const nav::Atlas>> next_;
};

}  // namespace throng::sim
