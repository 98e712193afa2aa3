#include "nav/mesh/funnel.hpp"

#include <array>
#include <cassert>

namespace throng::nav {
namespace {

/// A portal this near to the apex is already being crossed, and so bounds no direction.
constexpr float touching_m = 0.01F;

/// One side of the funnel: the portal end that narrows it most so far.
struct Side {
  Vec2 offset;
  const Portal* portal = nullptr;
  std::size_t index = 0;
};

/// The portals between a corridor's polygons. After each corner the funnel goes over some again,
/// so the latest are kept.
class Doorways {
 public:
  Doorways(const Mesh& mesh, std::span<const PolyRef> corridor) : mesh_(mesh), corridor_(corridor) {
    assert(!corridor.empty());
  }

  std::size_t size() const { return corridor_.size() - 1; }

  /// Null for a gap. `index` is at most one past the greatest so far.
  const Portal* operator[](std::size_t index) {
    if (index < known_) {
      return index + latest_.size() >= known_ ? latest_[index % latest_.size()] : find(index);
    }
    return latest_[known_++ % latest_.size()] = find(index);
  }

 private:
  /// It has no early way out, which would be mispredicted more often than not.
  const Portal* find(std::size_t index) const {
    const std::span<const Portal> portals = mesh_.portals(corridor_[index]);
    const Portal* found = nullptr;
    for (std::size_t place = portals.size(); place-- > 0;) {
      found = portals[place].to == corridor_[index + 1] ? &portals[place] : found;
    }
    return found;
  }

  const Mesh& mesh_;
  std::span<const PolyRef> corridor_;
  std::size_t known_ = 0;
  std::array<const Portal*, 64> latest_;
};

enum class Found : std::uint8_t { corner, end, gap };

/// Finds the first corner after `apex`, which is in the polygon at `index`.
Found next_corner(Doorways& doorways, std::size_t index, Vec2 apex, Vec2 to, Corner& corner) {
  Side left;
  Side right;
  const auto turn_at = [&](const Side& side, bool is_left) {
    const float width = distance(side.portal->left, side.portal->right) + 1e-6F;
    corner = {is_left ? side.portal->left : side.portal->right, side.index,
              is_left ? -width : width};
    return Found::corner;
  };
  for (; index < doorways.size(); ++index) {
    const Portal* portal = doorways[index];
    if (portal == nullptr) {
      return Found::gap;
    }
    const Side new_left{portal->left - apex, portal, index};
    const Side new_right{portal->right - apex, portal, index};
    if (left.portal == nullptr) {
      if (length_squared(nearest_on_segment({}, new_left.offset, new_right.offset)) >
          square(touching_m)) {
        left = new_left;
        right = new_right;
      }
      continue;
    }
    if (cross(right.offset, new_right.offset) >= 0) {
      if (cross(left.offset, new_right.offset) > 0) {
        return turn_at(left, true);
      }
      right = new_right;
    }
    if (cross(left.offset, new_left.offset) <= 0) {
      if (cross(right.offset, new_left.offset) < 0) {
        return turn_at(right, false);
      }
      left = new_left;
    }
  }
  if (left.portal != nullptr) {
    const float past_left = cross(left.offset, to - apex);
    const float past_right = -cross(right.offset, to - apex);
    // An end behind the apex is past both sides; the line then bends round the earlier one.
    if (past_left > 0 && (past_right <= 0 || left.index <= right.index)) {
      return turn_at(left, true);
    }
    if (past_right > 0) {
      return turn_at(right, false);
    }
  }
  corner = {to, doorways.size(), 0};
  return Found::end;
}

}  // namespace

bool pull_string(const Mesh& mesh, std::span<const PolyRef> corridor, Vec2 from, Vec2 to,
                 FunctionRef<bool(const Corner&)> visit) {
  Doorways doorways(mesh, corridor);
  Corner corner{from};
  for (std::size_t index = 0;; index = corner.index + 1) {
    const Found found = next_corner(doorways, index, corner.point, to, corner);
    if (found == Found::gap) {
      return false;
    }
    if (!visit(corner) || found == Found::end) {
      return true;
    }
  }
}

}  // namespace throng::nav
