// Levels, grids and navmeshes.

#include <cstring>

#include "core/hash.hpp"
#include "fuzz/props.hpp"
#include "fuzz/targets.hpp"
#include "nav/baking/map_file.hpp"
#include "nav/graphs/scenario_file.hpp"
#include "nav/levels/level.hpp"
#include "nav/levels/samples.hpp"
#include "nav/sight/triangle_tree.hpp"

namespace throng::fuzz {
namespace {

void take_level(std::string_view bytes) {
  constexpr std::size_t most_triangles = 10000;
  const nav::Level level = nav::parse_level("level", std::string(bytes), {});
  if (level.triangles.size() <= most_triangles) {
    nav::TriangleTree(level).blocks({1, 9, 1}, {2, -9, 2});
  }
}

std::vector<std::string> level_seeds() {
  const test::GltfSample floor = test::gltf_floor();
  return {project_file("navdata/examples/field.obj"),
          "usemtl Grass\nv 0 0 0 1 1 1\nv\t0 0 9\nv 9 0 9\nv 9 0 0\nf -4/1/1 -3//2 \\\n -2 -1\n",
          floor.glb(),
          floor.gltf("data:application/octet-stream;base64," + test::base64(floor.buffer)),
          test::meshopt_floor().glb(),
          test::png(2, 2, 16, 1, {0, 100, 200, 300})};
}

/// A grid, or the queries that go with one.
void take_grid(std::string_view bytes) {
  if (bytes.starts_with("version")) {
    nav::parse_scenarios("queries", std::string(bytes));
  } else {
    take_level("type " + std::string(bytes));
  }
}

std::vector<std::string> grid_seeds() {
  return {"octile\nheight 3\nwidth 5\nmap\n..@GS\n.TW..\nO....\n",
          "version 1\n0\tyard.map\t5\t3\t0\t0\t4\t2\t4.8284\n"};
}

/// A fuzzer could never get the checksum right.
std::string with_checksum(std::string_view bytes) {
  constexpr std::size_t hash_at = 12;
  constexpr std::size_t body_at = hash_at + sizeof(std::uint64_t);
  std::string file(bytes);
  if (file.starts_with("THRONGNM") && file.size() >= body_at) {
    const std::uint64_t hash = hash_bytes(bytes.substr(body_at));
    std::memcpy(&file[hash_at], &hash, sizeof(hash));
  }
  return file;
}

void take_navmesh(std::string_view bytes) {
  sim::Package package = bare_package();
  package.map = with_checksum(bytes);
  play(std::move(package));
}

std::vector<std::string> navmesh_seeds() {
  return {bare_package().map, nav::encode_tile_set(nav::decode_map("yard", bare_package().map))};
}

}  // namespace

std::vector<Target> map_targets() {
  return {{"level", take_level, level_seeds},
          {"grid", take_grid, grid_seeds},
          {"navmesh", take_navmesh, navmesh_seeds}};
}

}  // namespace throng::fuzz
