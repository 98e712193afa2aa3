#include "debug/scenery.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "core/error.hpp"
#include "nav/atlas/atlas.hpp"
#include "nav/baking/map_file.hpp"
#include "nav/mesh/mesh.hpp"
#include "wire/geometry.hpp"

namespace throng::debug {
namespace {

using Floats = google::protobuf::RepeatedField<float>;

constexpr int floats_per_page = 1 << 18;
constexpr float max_analysed_radius_m = 100;

/// A polygon that is not level is cut up until it follows its ground this closely, or so often.
constexpr float height_slack_m = 0.15F;
constexpr int max_halvings = 4;

void add_points(Floats& floats, std::initializer_list<Vec3> points) {
  for (const Vec3 point : points) {
    floats.Add(point.x);
    floats.Add(point.y);
    floats.Add(point.z);
  }
}

struct PolygonWriter {
  const nav::Mesh& mesh;
  nav::PolyRef ref;
  v1::SurfacePage& out;

  Vec3 on_ground(Vec3 point) const { return mesh.place_at(ref, flat(point)).point; }
  bool strays(Vec3 point) const { return std::abs(on_ground(point).y - point.y) > height_slack_m; }

  void add_edge(Vec3 from, Vec3 to, int halvings) const {
    const Vec3 middle = (from + to) * 0.5F;
    if (halvings == max_halvings ||
        !(strays(middle) || strays((from + middle) * 0.5F) || strays((middle + to) * 0.5F))) {
      return add_points(*out.mutable_edges(), {from, to});
    }
    add_edge(from, on_ground(middle), halvings + 1);
    add_edge(on_ground(middle), to, halvings + 1);
  }

  void add_triangle(Vec3 a, Vec3 b, Vec3 c, int halvings) const {
    const std::array middles{(a + b) * 0.5F, (b + c) * 0.5F, (c + a) * 0.5F};
    if (halvings == max_halvings || !(strays(middles[0]) || strays(middles[1]) ||
                                      strays(middles[2]) || strays((a + b + c) * (1.0F / 3)))) {
      const bool faces_up = (b.z - a.z) * (c.x - a.x) >= (b.x - a.x) * (c.z - a.z);
      return add_points(*out.mutable_triangles(), {a, faces_up ? b : c, faces_up ? c : b});
    }
    const std::array on{on_ground(middles[0]), on_ground(middles[1]), on_ground(middles[2])};
    add_triangle(a, on[0], on[2], halvings + 1);
    add_triangle(on[0], b, on[1], halvings + 1);
    add_triangle(on[2], on[1], c, halvings + 1);
    add_triangle(on[0], on[1], on[2], halvings + 1);
  }

  void write() const {
    const nav::Polygon& polygon = mesh.polygon(ref);
    const auto corner = [&](std::size_t place) {
      return mesh.place_at(ref, polygon.corners[place % polygon.corner_count]).point;
    };
    for (std::size_t place = 0; place < polygon.corner_count; ++place) {
      add_edge(corner(place), corner(place + 1), 0);
      if (place >= 2) {
        add_triangle(corner(0), corner(place - 1), corner(place), 0);
      }
    }
  }
};

/// `write` adds one item to the page.
template <typename Write>
void fill_page(std::size_t first, std::size_t total, v1::SurfacePage& out, const Write& write) {
  for (; first < total && out.triangles_size() + out.edges_size() < floats_per_page; ++first) {
    write(first);
  }
  out.set_next(first < total ? static_cast<std::uint32_t>(first) : 0);
  out.set_total(static_cast<std::uint32_t>(total));
}

void add_point(const nav::Vantage& vantage, const tactics::Playbook& playbook, bool is_placed,
               v1::Landmarks& out) {
  v1::TacticalPoint& point = *out.add_points();
  wire::encode(vantage.point, *point.mutable_position());
  point.set_is_placed(is_placed);
  for (std::uint64_t tags = vantage.tags; tags != 0; tags &= tags - 1) {
    point.add_tags(playbook.tags[std::countr_zero(tags)]);
  }
}

void add_found_points(const sim::Content& content, const v1::Circle& circle, v1::Landmarks& out) {
  const Vec2 centre = wire::decode(circle.centre());
  const float radius_m = circle.radius();
  if (!is_valid_point(at_height(centre, 0)) || !(radius_m >= 0) ||
      radius_m > max_analysed_radius_m) {
    throw InputError(fmt::format("analysed: give a point of the world, and a radius from 0 to {}",
                                 max_analysed_radius_m));
  }
  const nav::Plots& plots = content.terrain->plots();
  const Bounds& bounds = plots.mesh().bounds();
  const nav::TileKey low =
      plots.tile_at(nav::nearest_in(bounds, centre - Vec2{radius_m, radius_m}));
  const nav::TileKey high =
      plots.tile_at(nav::nearest_in(bounds, centre + Vec2{radius_m, radius_m}));
  for (auto z = low.z; z <= high.z; ++z) {
    for (auto x = low.x; x <= high.x; ++x) {
      for (const nav::Vantage& vantage : content.terrain->vantages({x, z})) {
        if (length(flat(vantage.point) - centre) <= radius_m) {
          add_point(vantage, content.playbook, false, out);
        }
      }
    }
  }
}

}  // namespace

void LevelPager::write_page(const std::shared_ptr<const sim::Package>& package,
                            const std::string& made_from, std::uint32_t first,
                            v1::SurfacePage& out) {
  if (package_.lock() != package || made_from_ != made_from) {
    const auto own = package->instance_maps.find(made_from);
    level_ =
        nav::decode_map("the map", own != package->instance_maps.end() ? own->second : package->map)
            .level;
    package_ = package;
    made_from_ = made_from;
  }
  fill_page(first, level_.triangles.size(), out, [&](std::size_t place) {
    const auto [a, b, c] = level_.triangles[place];
    add_points(*out.mutable_triangles(),
               {level_.vertices[a], level_.vertices[b], level_.vertices[c]});
  });
}

void write_navmesh_page(const nav::Mesh& mesh, std::uint32_t first, v1::SurfacePage& out) {
  const std::vector<nav::PolyRef> polygons = mesh.ground();
  fill_page(first, polygons.size(), out, [&](std::size_t place) {
    PolygonWriter{mesh, polygons[place], out}.write();
  });
}

void list_landmarks(const sim::View& view, const v1::LandmarksQuery& query, v1::Landmarks& out) {
  const sim::Content& content = *view.content;
  for (Row row = 0; row < view.fixtures.rows(); ++row) {
    const nav::Solid solid = view.fixtures.solid(row);
    v1::Fixture& fixture = *out.add_fixtures();
    fixture.set_key(std::string(view.fixtures.key[row].view()));
    fixture.set_is_door(view.fixtures.kind[row] != sim::FixtureKind::obstacle);
    fixture.set_is_open(view.fixtures.kind[row] == sim::FixtureKind::open_door);
    fixture.set_is_cylinder(solid.kind == nav::SolidKind::cylinder);
    wire::encode(solid.position, *fixture.mutable_position());
    wire::encode(solid.size, *fixture.mutable_size());
    fixture.set_yaw(solid.yaw);
  }
  for (const tactics::PlacedPoint& point : content.playbook.points) {
    add_point(point.vantage, content.playbook, true, out);
  }
  if (query.has_analysed()) {
    add_found_points(content, query.analysed(), out);
  }
  const nav::Mesh& mesh = view.atlas->mesh(content.playbook.chart);
  for (std::uint32_t passage = 0; passage < mesh.passage_count(); passage += 2) {
    const nav::Link& link = mesh.link(nav::Passage{passage});
    v1::OffMeshLink& entry = *out.add_links();
    entry.set_kind(static_cast<v1::LinkKind>(link.kind));
    wire::encode(link.from, *entry.mutable_from());
    wire::encode(link.to, *entry.mutable_to());
  }
  out.set_level_revision(static_cast<std::uint32_t>(content.ground_key));
  out.set_navmesh_revision(
      static_cast<std::uint32_t>(combine(content.ground_key, view.standing_hash)));
}

}  // namespace throng::debug
