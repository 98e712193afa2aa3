#include "nav/atlas/features.hpp"

#include <fmt/core.h>

#include <numeric>

#include "core/entities.hpp"
#include "nav/levels/triangulate.hpp"

namespace throng::nav {
namespace {

using content::Diagnostics;
using content::Fields;
using content::Node;

constexpr content::Range any_cost{0.01F, 1000};
constexpr content::Range any_side{least_solid_m, max_solid_m};
constexpr std::string_view ground_name = "ground";

/// `ground`, and then the kinds of link.
std::vector<std::string> reserved_names() {
  std::vector<std::string> names(link_kind_names.begin(), link_kind_names.end());
  names[0] = ground_name;
  return names;
}

float read_cost(const Node& node, Diagnostics& faults) {
  if (node.text == "banned") {
    return banned;
  }
  if (!content::parse_number(node.text)) {
    faults.error(node.at, "a cost is a number, such as 2.5, or the word banned");
    return 1;
  }
  return content::read_number(node, "a cost", any_cost, faults);
}

Vec3 read_required_point(Fields& fields, std::string_view key) {
  const Node* node = fields.required(key);
  return node != nullptr ? content::read_point(*node, key, fields.faults()) : Vec3{};
}

Solid read_solid(Fields& fields) {
  Solid solid{SolidKind::box, read_required_point(fields, "at"), {1, 1, 1}};
  const Node* size = fields.optional("size");
  const Node* radius = fields.optional("radius");
  if ((size == nullptr) == (radius == nullptr)) {
    fields.optional("yaw");
    fields.optional("height");
    fields.faults().error(fields.at(),
                          "a shape needs either 'size', for a box, or 'radius', for a cylinder");
  } else if (size != nullptr) {
    solid.size = content::read_point(*size, "size", fields.faults());
    solid.yaw = fields.number("yaw", 0, {-3600, 3600});
    if (!is_valid(solid)) {
      fields.faults().error(size->at,
                            fmt::format("a size is [width, height, depth], each from {} to {}",
                                        any_side.least, any_side.most));
    }
  } else {
    const float width_m =
        2 * content::read_number(*radius, "radius", {any_side.least / 2, any_side.most / 2},
                                 fields.faults());
    solid = {SolidKind::cylinder,
             solid.position,
             {width_m, fields.number("height", usual_cylinder_height_m, any_side), width_m}};
  }
  return solid;
}

/// An outline that is not convex is cut into triangles.
void read_outline(Fields& fields, const Node& node, std::vector<Patch>& volumes) {
  std::vector<Vec3> corners;
  Bounds bounds;
  for (const Node& corner : content::read_list(&node)) {
    bounds.include(corners.emplace_back(content::read_point(corner, "a corner", fields.faults())));
    corners.back().y = 0;
  }
  const float top_y = bounds.high.y + fields.number("height", usual_cylinder_height_m, any_side);
  if (corners.size() < 3 || corners.size() > max_face_corners) {
    fields.faults().error(node.at,
                          fmt::format("an outline needs 3 to {} corners", max_face_corners));
    return;
  }
  std::vector<std::uint32_t> face(corners.size());
  std::iota(face.begin(), face.end(), 0);
  std::vector<Triangle> triangles;
  triangulate(corners, face, triangles);
  const std::size_t before = volumes.size();
  for (const Triangle& triangle : triangles) {
    std::vector<Vec2> outline{flat(corners[triangle[0]]), flat(corners[triangle[1]]),
                              flat(corners[triangle[2]])};
    const float turn = cross(outline[1] - outline[0], outline[2] - outline[0]);
    if (turn < 0) {
      std::swap(outline[1], outline[2]);
    }
    if (turn != 0) {
      volumes.push_back(Patch::of(std::move(outline), bounds.low.y, top_y, 1));
    }
  }
  if (volumes.size() == before) {
    fields.faults().error(node.at, "this outline encloses no ground; its corners lie in a line");
  }
}

}  // namespace

Area read_area(const content::Entry& entry, Diagnostics& faults) {
  Area area{entry.name->text, entry.name->at};
  if (const auto reserved = reserved_names();
      content::position_of(reserved, area.name) < reserved.size()) {
    faults.error(area.at,
                 fmt::format("'{}' already has a meaning in costs; rename this area", area.name));
  }
  Fields fields(*entry.body, "an area", faults);
  if (const Node* cost = fields.optional("cost")) {
    area.cost = read_cost(*cost, faults);
  }
  for (const Node& material : content::read_list(fields.optional("materials"))) {
    area.materials.push_back(content::read_text(material, "a material", faults));
  }
  if (fields.optional("id") != nullptr) {
    area.id = static_cast<std::uint8_t>(fields.whole_number("id", 0, 0, 63));
  }
  for (const Node& node : content::read_list(fields.optional("volumes"))) {
    Fields volume(node, "a volume", faults);
    if (const Node* outline = volume.optional("outline")) {
      read_outline(volume, *outline, area.volumes);
    } else {
      area.volumes.push_back(Patch::round(read_solid(volume), 0, 1));
    }
  }
  if (area.materials.empty() && area.volumes.empty() && !area.id) {
    area.materials = {area.name};
  }
  return area;
}

PlacedLink read_link(const Node& node, Diagnostics& faults) {
  Fields fields(node, "a link", faults);
  const std::vector<std::string> kinds(link_kind_names.begin() + 1, link_kind_names.end());
  const Node* kind = fields.optional("kind");
  const auto chosen =
      kind == nullptr ? 0 : content::read_choice(*kind, "kind of link", kinds, faults).value_or(0);
  const Vec3 from = read_required_point(fields, "from");
  Link link =
      Link::between(static_cast<LinkKind>(chosen + 1), from, read_required_point(fields, "to"));
  link.two_way = !fields.flag("one_way", false);
  link.duration_s = fields.number("duration", link.duration_s, {0, 1e6F});
  link.cost = fields.number("cost", link.cost, {0, 1e6F});
  return {link, node.at};
}

Fixture read_fixture(const content::Entry& entry, bool is_door, Diagnostics& faults) {
  static_assert(content::max_name_bytes <= max_key_bytes);
  Fields fields(*entry.body, is_door ? "a door" : "an obstacle", faults);
  return {entry.name->text, entry.name->at, read_solid(fields), is_door,
          is_door && fields.flag("open", false)};
}

Traveller plain_traveller(const Features& features, float radius_m) {
  Traveller traveller{.radius_m = radius_m};
  for (const Area& area : features.areas) {
    traveller.area_costs.push_back(area.cost);
  }
  return traveller;
}

Traveller read_traveller(Fields& archetype, const Features& features, float radius_m) {
  Diagnostics& faults = archetype.faults();
  Traveller traveller = plain_traveller(features, radius_m);
  if (const Node* navigation = archetype.optional("navigation")) {
    const std::vector<std::string> names(representation_names.begin(), representation_names.end());
    traveller.representation = static_cast<Representation>(
        content::read_choice(*navigation, "kind of navigation", names, faults).value_or(0));
    if (traveller.representation == Representation::waypoints && features.waypoints.nodes.empty()) {
      faults.error(navigation->at, "the world has no waypoints; add a 'waypoints' section");
    }
  }
  std::vector<std::string> names = reserved_names();
  for (const Area& area : features.areas) {
    names.push_back(area.name);
  }
  for (const content::Entry& entry :
       content::read_entries(archetype.optional("costs"), "costs", faults)) {
    const std::size_t chosen =
        content::read_choice(*entry.name, "area or kind of link", names, faults).value_or(0);
    const std::size_t links = link_kind_names.size();
    (chosen == 0      ? traveller.ground_cost
     : chosen < links ? traveller.link_costs[chosen]
                      : traveller.area_costs[chosen - links]) = read_cost(*entry.body, faults);
  }
  return traveller;
}

}  // namespace throng::nav
