#include "nav/mesh/cluster.hpp"

#include <algorithm>
#include <map>

#include "nav/mesh/cutting.hpp"
#include "nav/mesh/partition.hpp"

namespace throng::nav {
namespace {

/// A polygon's pieces, with their edges sorted by the line that they lie on.
struct Outlined {
  struct Edge {
    std::uint32_t line;
    PolyRef piece;
    Vec2 start;
    Vec2 end;
  };

  Pieces pieces;
  std::vector<Edge> edges;

  std::span<const Edge> on(std::uint32_t line) const {
    const auto found = std::equal_range(edges.begin(), edges.end(), Edge{line}, by_line);
    return {found.first, found.second};
  }

  static bool by_line(const Edge& a, const Edge& b) { return a.line < b.line; }
};

class ClusterBuilder {
 public:
  ClusterBuilder(const Ground& ground, std::uint32_t number, const AreaCosts& costs,
                 std::span<const Patch* const> patches)
      : ground_(ground), number_(number), costs_(costs) {
    std::copy_if(
        patches.begin(), patches.end(), std::back_inserter(patches_),
        [&](const Patch* patch) { return overlap(patch->bounds, ground.reach_of(number)); });
  }

  Cluster build() {
    const auto count = static_cast<std::uint32_t>(ground_.cluster(number_).size());
    grow(count);
    for (std::uint32_t index = 0; index < count; ++index) {
      cluster_.piece_starts.push_back(static_cast<std::uint32_t>(cluster_.polygons.size()));
      const PolyRef baked{number_ << bits_within_cluster | index};
      const Pieces& pieces = outlined(baked).pieces;
      for (std::size_t piece = 0; piece < pieces.list.size(); ++piece) {
        grow(pieces.is_whole ? 0 : 1);
        fill(pieces.is_whole ? index : cluster_.polygons.size() - 1, baked, piece);
      }
    }
    cluster_.piece_starts.push_back(static_cast<std::uint32_t>(cluster_.polygons.size()));
    find_rooms();
    return std::move(cluster_);
  }

 private:
  void grow(std::size_t count) {
    count += cluster_.polygons.size();
    cluster_.polygons.resize(count);
    cluster_.refs.resize(count);
    cluster_.costs.resize(count, banned);
  }

  PolyRef ref_of(PolyRef baked, const Pieces& pieces, std::size_t piece) const {
    const auto number = static_cast<std::uint32_t>(pieces.is_whole ? 0 : piece + 1);
    return PolyRef{raw(baked) | number << ground_.ref_bits()};
  }

  /// Neighbours in other clusters are cut here too, and come out as they do there.
  const Outlined& outlined(PolyRef baked) {
    const auto [place, is_new] = outlined_.try_emplace(baked);
    Outlined& made = place->second;
    if (is_new) {
      made.pieces =
          cut_polygon(ground_, ground_[baked].polygon, costs_[ground_[baked].area], patches_);
      for (std::size_t index = 0; index < made.pieces.list.size(); ++index) {
        const Piece& piece = made.pieces.list[index];
        for (std::size_t edge = 0; edge < piece.corners.size(); ++edge) {
          made.edges.push_back({piece.corners[edge].line, ref_of(baked, made.pieces, index),
                                piece.corners[edge].point, piece.end_of(edge)});
        }
      }
      std::stable_sort(made.edges.begin(), made.edges.end(), Outlined::by_line);
    }
    return made;
  }

  void fill(std::size_t place, PolyRef baked, std::size_t index) {
    const Pieces& pieces = outlined(baked).pieces;
    const Piece& piece = pieces.list[index];
    const PolyRef ref = cluster_.refs[place] = ref_of(baked, pieces, index);
    cluster_.costs[place] = piece.cost;
    Polygon& polygon = cluster_.polygons[place] = ground_[baked].polygon;
    polygon.corner_count = static_cast<std::uint8_t>(piece.corners.size());
    polygon.corners.fill(piece.corners[0].point);
    polygon.first_portal = static_cast<std::uint32_t>(cluster_.portals.size());
    for (std::size_t edge = 0; edge < piece.corners.size(); ++edge) {
      const std::uint32_t line = piece.corners[edge].line;
      const Portal whole{PolyRef::none, piece.end_of(edge), piece.corners[edge].point};
      polygon.corners[edge] = whole.right;
      if (is_cut(line)) {
        add_portals(ref, whole, outlined(baked).on(line), runs_along_x(line));
      }
      for (const Joint& joint : ground_[baked].joints) {
        Portal shared = joint.portal;
        if (joint.edge == line && narrow(shared, whole.right, whole.left, joint.along_x)) {
          add_portals(ref, shared, outlined(joint.portal.to).on(joint.far_edge), joint.along_x);
        }
      }
    }
    polygon.portal_count =
        static_cast<std::uint16_t>(cluster_.portals.size() - polygon.first_portal);
  }

  /// An edge on the same side of the line runs the same way, and so narrows `span` to nothing.
  void add_portals(PolyRef from, const Portal& span, std::span<const Outlined::Edge> edges,
                   bool along_x) {
    for (const Outlined::Edge& edge : edges) {
      Portal portal{edge.piece, span.left, span.right};
      if (edge.piece != from && narrow(portal, edge.end, edge.start, along_x)) {
        cluster_.portals.push_back(portal);
        if (!is_own(edge.piece)) {
          cluster_.exits.push_back({from, portal});
        }
      }
    }
  }

  std::uint32_t baked_part(PolyRef ref) const { return raw(ref) % (1U << ground_.ref_bits()); }
  bool is_own(PolyRef ref) const { return baked_part(ref) >> bits_within_cluster == number_; }

  std::uint32_t place_of(PolyRef ref) const {
    const std::uint32_t index = raw(ref) % (1U << bits_within_cluster);
    const std::uint32_t piece = raw(ref) >> ground_.ref_bits();
    return piece == 0 ? index : cluster_.piece_starts[index] + piece - 1;
  }

  void find_rooms() {
    const std::vector<Polygon>& polygons = cluster_.polygons;
    Partition joined(polygons.size());
    for (std::uint32_t place = 0; place < polygons.size(); ++place) {
      for (const Portal& portal :
           std::span(cluster_.portals)
               .subspan(polygons[place].first_portal, polygons[place].portal_count)) {
        if (is_own(portal.to)) {
          joined.join(place, place_of(portal.to));
        }
      }
    }
    cluster_.rooms.resize(polygons.size());
    for (std::uint32_t place = 0; place < polygons.size(); ++place) {
      if (polygons[place].corner_count == 0) {
        continue;
      }
      if (joined.first_of(place) == place) {
        cluster_.rooms[place] = static_cast<std::uint32_t>(cluster_.room_areas.size());
        cluster_.room_areas.push_back(0);
      }
      cluster_.rooms[place] = cluster_.rooms[joined.first_of(place)];
      cluster_.room_areas[cluster_.rooms[place]] += polygons[place].area();
    }
  }

  const Ground& ground_;
  std::uint32_t number_;
  const AreaCosts& costs_;
  std::vector<const Patch*> patches_;
  std::map<PolyRef, Outlined> outlined_;
  Cluster cluster_;
};

}  // namespace

Cluster build_cluster(const Ground& ground, std::uint32_t number, const AreaCosts& costs,
                      std::span<const Patch* const> patches) {
  return ClusterBuilder(ground, number, costs, patches).build();
}

}  // namespace throng::nav
