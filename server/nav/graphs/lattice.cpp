#include "nav/graphs/lattice.hpp"

#include "nav/graphs/plane.hpp"
#include "nav/graphs/straight_walk.hpp"

namespace throng::nav {
namespace {

struct Interval {
  double low = HUGE_VAL;
  double high = -HUGE_VAL;

  void include(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
};

/// The x that the polygon covers at `z`, which is within its extent.
Interval slice(const Polygon& polygon, double z) {
  Interval covered;
  Vec2 from = polygon.corners[polygon.corner_count - 1];
  for (std::size_t corner = 0; corner < polygon.corner_count; ++corner) {
    const Vec2 to = polygon.corners[corner];
    if (to.z == z) {
      covered.include(to.x);
    } else if ((from.z < z) != (to.z < z)) {
      const Offset edge = Offset::between(from, to);
      covered.include(from.x + edge.x * ((z - from.z) / edge.z));
    }
    from = to;
  }
  return covered;
}

class Sampler {
 public:
  Sampler(const Mesh& mesh, float cell_m, const CellBox& box)
      : mesh_(mesh), cell_m_(cell_m), box_(box), spots_(box.count()) {}

  void draw(PolyRef ref) {
    const Polygon& polygon = mesh_.polygon(ref);
    Interval across;
    Interval down;
    for (std::size_t corner = 0; corner < polygon.corner_count; ++corner) {
      across.include(polygon.corners[corner].x);
      down.include(polygon.corners[corner].z);
    }
    if (across.high < box_.low.x * double{cell_m_} || across.low > box_.end.x * double{cell_m_} ||
        down.high < box_.low.z * double{cell_m_} || down.low > box_.end.z * double{cell_m_}) {
      return;
    }
    // Enough that no centre falls between two polygons, and less than a straight walk forgives.
    const double slack_m = rounding_m(polygon.corners[0]) / 2;
    const std::int32_t end_z = std::min(first_from(down.high + slack_m), box_.end.z);
    for (std::int32_t z = std::max(first_from(down.low - slack_m), box_.low.z); z < end_z; ++z) {
      const Interval row =
          slice(polygon, std::clamp<double>(lattice_centre(z, cell_m_), down.low, down.high));
      const std::int32_t end_x = std::min(first_from(row.high + slack_m), box_.end.x);
      for (std::int32_t x = std::max(first_from(row.low - slack_m), box_.low.x); x < end_x; ++x) {
        offer({x, z}, ref);
      }
    }
  }

  /// A cell is judged by the squares of four that it is part of, so not at the box's edge.
  void block_what_cannot_be_crossed() {
    for (std::int32_t z = box_.low.z; z < box_.end.z; ++z) {
      for (std::int32_t x = box_.low.x; x < box_.end.x; ++x) {
        spot({x, z}).joins_next_x = x + 1 < box_.end.x && join({x, z}, {x + 1, z});
        spot({x, z}).joins_next_z = z + 1 < box_.end.z && join({x, z}, {x, z + 1});
      }
    }
    for (std::int32_t z = box_.low.z; z + 1 < box_.end.z; ++z) {
      for (std::int32_t x = box_.low.x; x + 1 < box_.end.x; ++x) {
        // A diagonal is only ever taken across an open square, where a post may still stand.
        if (spot({x, z}).joins_next_x && spot({x, z}).joins_next_z &&
            spot({x + 1, z}).joins_next_z && spot({x, z + 1}).joins_next_x &&
            join({x, z}, {x + 1, z + 1})) {
          join({x + 1, z}, {x, z + 1});
        }
      }
    }
  }

  CellSample sample(Cell cell) {
    const Spot& found = spot(cell);
    return found.polygon == PolyRef::none || found.blocked
               ? CellSample{}
               : CellSample{mesh_.cost(found.polygon), found.y};
  }

 private:
  struct Spot {
    PolyRef polygon = PolyRef::none;
    float y = 0;
    bool joins_next_x = false;
    bool joins_next_z = false;
    bool blocked = false;
  };

  Spot& spot(Cell cell) { return spots_[box_.index_of(cell)]; }

  Vec2 centre(Cell cell) const {
    return {lattice_centre(cell.x, cell_m_), lattice_centre(cell.z, cell_m_)};
  }

  /// The first row or column whose centre is not before `coordinate`.
  std::int32_t first_from(double coordinate) const {
    return static_cast<std::int32_t>(std::ceil(coordinate / cell_m_ - 0.5));
  }

  void offer(Cell cell, PolyRef ref) {
    Spot& held = spot(cell);
    const float y = mesh_.height(ref, centre(cell));
    if (held.polygon == PolyRef::none || y < held.y ||
        (y == held.y && mesh_.cost(ref) < mesh_.cost(held.polygon))) {
      held.polygon = ref;
      held.y = y;
    }
  }

  /// Whether both have ground and can be walked between. If only the walk fails, one is blocked.
  bool join(Cell earlier, Cell later) {
    Spot& one = spot(earlier);
    Spot& other = spot(later);
    if (one.polygon == PolyRef::none || other.polygon == PolyRef::none) {
      return false;
    }
    if (one.polygon == other.polygon ||
        walk_.cost(mesh_, {at_height(centre(earlier), one.y), one.polygon},
                   {at_height(centre(later), other.y), other.polygon})) {
      return true;
    }
    // The lower gives way, since the higher may be a stair or a bridge with no cell to spare.
    (one.y < other.y ? one : other).blocked = true;
    return false;
  }

  const Mesh& mesh_;
  float cell_m_;
  CellBox box_;
  std::vector<Spot> spots_;
  StraightWalk walk_;
};

}  // namespace

std::vector<CellSample> sample_cells(const Mesh& mesh, std::span<const PolyRef> ground,
                                     float cell_m, const CellBox& box) {
  Sampler sampler(mesh, cell_m, box.widened(1));
  for (const PolyRef ref : ground) {
    sampler.draw(ref);
  }
  sampler.block_what_cannot_be_crossed();
  std::vector<CellSample> samples;
  samples.reserve(box.count());
  for (std::int32_t z = box.low.z; z < box.end.z; ++z) {
    for (std::int32_t x = box.low.x; x < box.end.x; ++x) {
      samples.push_back(sampler.sample({x, z}));
    }
  }
  return samples;
}

}  // namespace throng::nav
