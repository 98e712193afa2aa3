/// Off-mesh links: ways between two places that are not walked.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/ids.hpp"
#include "core/vec.hpp"

namespace throng::nav {

/// By LinkKind.
constexpr std::array<std::string_view, 4> link_kind_names{"", "jump", "ladder", "teleport"};

struct Link {
  LinkKind kind = LinkKind::jump;
  Vec3 from;
  Vec3 to;
  bool two_way = true;
  /// How far from each end its ground may be, beyond the mesh's own radius.
  float reach_m = 1.5F;
  float duration_s = 0;
  /// In metres of plain ground.
  float cost = 0;

  bool operator==(const Link&) const = default;

  /// With the duration and cost that are usual for its kind and length.
  static Link between(LinkKind kind, Vec3 from, Vec3 to) {
    const float length_m = distance(from, to);
    Link link{kind, from, to};
    switch (kind) {
      case LinkKind::ladder:
        link.duration_s = length_m / 1.5F;
        link.cost = 2.5F * length_m;
        break;
      case LinkKind::teleport:
        link.duration_s = 0.5F;
        link.cost = 2;
        break;
      default:
        link.duration_s = std::max(0.4F, length_m / 6);
        link.cost = length_m + 2;
    }
    return link;
  }
};

/// One direction of a link: twice the link's number, and one more for the way back. It is also the
/// number of the end at which that direction starts.
enum class Passage : std::uint32_t { none = 0xFFFFFFFF };

constexpr Passage way_back(Passage passage) {
  return Passage{raw(passage) ^ 1U};
}

}  // namespace throng::nav
