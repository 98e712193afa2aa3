#include "nav/mesh/cutting.hpp"

#include <utility>

namespace throng::nav {
namespace {

/// It bounds the cost of joining one polygon's pieces, and holds some 300 obstacles.
constexpr std::size_t most_pieces = 4095;

float twice_area(const std::vector<PieceCorner>& corners, std::size_t first, std::size_t count) {
  const auto at = [&](std::size_t step) {
    return corners[(first + step) % corners.size()].point - corners[first].point;
  };
  float sum = 0;
  for (std::size_t step = 2; step < count; ++step) {
    sum += cross(at(step - 1), at(step));
  }
  return sum;
}

class Cutter {
 public:
  Cutter(const Ground& ground, const Polygon& baked, float cost)
      : ground_(ground),
        baked_(baked),
        hairline_m_(hairline_m(baked.corners[0])),
        limit_(std::min(most_pieces, (std::size_t{1} << (32 - ground.ref_bits())) - 1)),
        pieces_{{{}, cost}} {
    for (std::uint32_t edge = 0; edge < baked.corner_count; ++edge) {
      pieces_[0].corners.push_back({baked.corners[edge], edge});
    }
  }

  void lay(const Patch& patch) {
    for (std::size_t index = 0, count = pieces_.size(); index < count; ++index) {
      if (pieces_[index].cost == patch.cost || !may_touch(pieces_[index], patch)) {
        continue;
      }
      const std::size_t before = pieces_.size();
      Piece inside = pieces_[index];
      const bool is_touched = clip(inside, patch);
      // A quarter of the numbers is kept for pieces that have too many corners.
      if (is_touched && pieces_.size() <= limit_ - limit_ / 4) {
        pieces_[index] = std::move(inside);
      } else {
        pieces_.resize(before);
      }
      pieces_[index].cost = is_touched ? patch.cost : pieces_[index].cost;
    }
  }

  Pieces finish() {
    const bool is_whole = pieces_.size() == 1 && pieces_[0].cost != banned;
    std::erase_if(pieces_, [](const Piece& piece) { return piece.cost == banned; });
    for (std::size_t index = 0; index < pieces_.size(); ++index) {
      while (pieces_[index].corners.size() > max_polygon_corners) {
        Piece half = halve(pieces_[index]);
        pieces_.push_back(std::move(half));
      }
    }
    pieces_.resize(std::min(pieces_.size(), std::max<std::size_t>(limit_, 1)));
    return {std::move(pieces_), is_whole};
  }

 private:
  static bool may_touch(const Piece& piece, const Patch& patch) {
    Bounds box;
    for (const PieceCorner& corner : piece.corners) {
      box.include(at_height(corner.point, 0));
    }
    return overlap(box, patch.bounds);
  }

  std::uint32_t new_line(Vec2 run) {
    last_line_ += 2;
    return last_line_ + (std::abs(run.x) > std::abs(run.z) ? 0 : 1);
  }

  /// Leaves in `piece` what is inside the patch, and adds the rest to the list. False if that is
  /// nothing.
  bool clip(Piece& piece, const Patch& patch) {
    Vec2 from = patch.outline.back();
    for (const Vec2 to : patch.outline) {
      const Vec2 direction = (to - from) * (1 / (distance(from, to) + 1e-9F));
      if (!keep(piece, [&](Vec2 point) { return cross(direction, point - from); })) {
        return false;
      }
      from = to;
    }
    // On a slope, the patch ends at the contours where a body is over or under it.
    const float lowest_y = patch.lowest_ground_y(ground_.baked().headroom_m);
    return keep(piece, [&](Vec2 point) { return ground_.height(baked_, point) - lowest_y; }) &&
           keep(piece, [&](Vec2 point) {
             return patch.highest_ground_y() - ground_.height(baked_, point);
           });
  }

  /// The same for the side of a line on which `inwards_m` is positive, which is its left.
  bool keep(Piece& piece, FunctionRef<float(Vec2)> inwards_m) {
    // A corner within a hairline counts as on the line, so that no sliver is cut off.
    const auto side_of = [&](Vec2 point) {
      const float left_m = inwards_m(point);
      return std::abs(left_m) < hairline_m_ ? 0 : left_m;
    };
    float most = 0;
    float least = 0;
    for (const PieceCorner& corner : piece.corners) {
      most = std::max(most, side_of(corner.point));
      least = std::min(least, side_of(corner.point));
    }
    if (most == 0 || least == 0) {
      return least == 0;
    }
    // The cut leaves the left side after the last corner that is not on the right, and comes back
    // at the first.
    std::vector<PieceCorner> ring;
    std::size_t leaves = 0;
    std::size_t returns = 0;
    int departures = 0;
    for (std::size_t edge = 0; edge < piece.corners.size(); ++edge) {
      const PieceCorner& start = piece.corners[edge];
      const float here = side_of(start.point);
      const float next = side_of(piece.end_of(edge));
      ring.push_back(start);
      const bool crosses = here * next < 0;
      if (crosses) {
        ring.push_back({start.point + (piece.end_of(edge) - start.point) * (here / (here - next)),
                        start.line});
      }
      departures += here >= 0 && next < 0 ? 1 : 0;
      leaves = here >= 0 && next < 0 ? ring.size() - 1 : leaves;
      returns = here < 0 && next >= 0 ? ring.size() - (crosses ? 1 : 0) : returns;
    }
    const std::size_t count = (returns + ring.size() - leaves) % ring.size() + 1;
    // Over bumps a contour may leave twice. The piece is then kept whole.
    if (departures == 1 && count >= 3 && count < ring.size()) {
      piece.corners = std::move(ring);
      pieces_.push_back(cut_off(piece, leaves, count));
    }
    return true;
  }

  /// Takes `count` corners from `first` on as a piece of their own. The two at the ends are shared.
  Piece cut_off(Piece& piece, std::size_t first, std::size_t count) {
    std::vector<PieceCorner>& corners = piece.corners;
    std::rotate(corners.begin(), corners.begin() + static_cast<std::ptrdiff_t>(first),
                corners.end());
    const auto far = corners.begin() + static_cast<std::ptrdiff_t>(count) - 1;
    const std::uint32_t line = new_line(far->point - corners[0].point);
    Piece part{{corners.begin(), far + 1}, piece.cost};
    part.corners.back().line = line;
    corners[0].line = line;
    corners.erase(corners.begin() + 1, far);
    return part;
  }

  /// Cuts between the opposite corners that leave the two parts most alike, and returns one part.
  Piece halve(Piece& piece) {
    const std::vector<PieceCorner>& corners = piece.corners;
    const std::size_t count = corners.size() / 2 + 1;
    const float whole = twice_area(corners, 0, corners.size());
    const auto imbalance = [&](std::size_t first) {
      return std::abs(2 * twice_area(corners, first, count) - whole);
    };
    std::size_t best = 0;
    for (std::size_t first = 1; first < corners.size(); ++first) {
      best = imbalance(first) < imbalance(best) ? first : best;
    }
    return cut_off(piece, best, count);
  }

  const Ground& ground_;
  const Polygon& baked_;
  float hairline_m_;
  std::size_t limit_;
  std::vector<Piece> pieces_;
  std::uint32_t last_line_ = max_polygon_corners;
};

}  // namespace

Pieces cut_polygon(const Ground& ground, const Polygon& baked, float cost,
                   std::span<const Patch* const> patches) {
  Cutter cutter(ground, baked, cost);
  const Bounds box = baked.box();
  for (const Patch* patch : patches) {
    if (overlap(box, patch->bounds)) {
      cutter.lay(*patch);
    }
  }
  return cutter.finish();
}

}  // namespace throng::nav
