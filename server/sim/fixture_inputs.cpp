#include "sim/fixture_inputs.hpp"

#include <fmt/core.h>

#include "content/diagnostics.hpp"
#include "sim/refusal.hpp"

namespace throng::sim {
namespace {

constexpr content::Range any_side{nav::least_solid_m, nav::max_solid_m};

std::string no_such(const Fixtures& fixtures, std::string_view kind, const std::string& key) {
  // The tick cannot spare a comparison with thousands.
  constexpr Row most_compared = 128;
  std::vector<std::string> keys;
  for (Row row = 0; row < std::min(fixtures.rows(), most_compared); ++row) {
    keys.emplace_back(fixtures.key[row].view());
  }
  return content::unknown_name(kind, key, keys);
}

/// `solid` with the fields that `shape` has.
nav::Solid patched(nav::Solid solid, const Shape& shape) {
  check_point(shape.position.value_or(Vec3{}), "position");
  check_number(shape.yaw, "yaw", {-3600, 3600});
  check_number(shape.radius, "radius", {any_side.least / 2, any_side.most / 2});
  check_number(shape.height, "height", any_side);
  solid.position = shape.position.value_or(solid.position);
  solid.yaw = shape.yaw.value_or(solid.yaw);
  if (shape.size) {
    if (shape.radius || shape.height) {
      throw Refusal{
          "a box has a size, and a cylinder a radius and a height; give one or the other"};
    }
    check_number(shape.size->x, "size.x", any_side);
    check_number(shape.size->y, "size.y", any_side);
    check_number(shape.size->z, "size.z", any_side);
    solid.kind = nav::SolidKind::box;
    solid.size = *shape.size;
  } else if (shape.radius) {
    solid.kind = nav::SolidKind::cylinder;
    solid.size.x = solid.size.z = 2 * *shape.radius;
  }
  solid.size.y = shape.height.value_or(solid.size.y);
  return solid;
}

/// `open` is absent for an obstacle, and for a door that stays as it is.
void set_fixture(const std::string& key, const Shape& shape, bool is_door, std::optional<bool> open,
                 const FixtureTables& tables) {
  check_key(key);
  Fixtures& fixtures = tables.wanted;
  Row row = fixtures.find(key);
  if (row == no_row && !(shape.position && (shape.size || shape.radius))) {
    throw Refusal{no_such(fixtures, is_door ? "door" : "obstacle", key) +
                  "; a new one needs a position, and a size or a radius"};
  }
  if (row == no_row && fixtures.rows() >= max_fixtures) {
    throw Refusal{
        fmt::format("the world would pass its limit of {} doors and obstacles", max_fixtures)};
  }
  if (row != no_row && is_door == (fixtures.kind[row] == FixtureKind::obstacle)) {
    throw Refusal{
        fmt::format("'{}' is {}; or remove it first", key,
                    is_door ? "an obstacle, so use setObstacle" : "a door, so use setDoor")};
  }
  const nav::Solid solid =
      patched(row == no_row ? nav::Solid{.size = {0, nav::usual_cylinder_height_m, 0}}
                            : fixtures.solid(row),
              shape);
  const bool is_open = open.value_or(row != no_row && fixtures.kind[row] == FixtureKind::open_door);
  const FixtureKind door = is_open ? FixtureKind::open_door : FixtureKind::shut_door;
  row = row == no_row ? fixtures.add(key) : row;
  fixtures.set(row, is_door ? door : FixtureKind::obstacle, solid);
  tables.rebuild.is_needed.update(0, 1);
}

}  // namespace

void apply(const SetDoor& command, const FixtureTables& tables) {
  set_fixture(command.key, command.shape, true, command.open, tables);
}

void apply(const SetObstacle& command, const FixtureTables& tables) {
  set_fixture(command.key, command.shape, false, std::nullopt, tables);
}

void apply(const RemoveObstacle& command, const FixtureTables& tables) {
  check_key(command.key);
  const Row row = tables.wanted.find(command.key);
  if (row == no_row) {
    throw Refusal{no_such(tables.wanted, "door or obstacle", command.key)};
  }
  tables.wanted.remove(row);
  tables.rebuild.is_needed.update(0, 1);
}

}  // namespace throng::sim
