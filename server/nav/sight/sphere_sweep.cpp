#include "nav/sight/sphere_sweep.hpp"

namespace throng::nav {
namespace {

struct Wide {
  double x;
  double y;
  double z;

  static Wide of(Vec3 point) { return {point.x, point.y, point.z}; }

  Wide operator+(Wide other) const { return {x + other.x, y + other.y, z + other.z}; }
  Wide operator-(Wide other) const { return {x - other.x, y - other.y, z - other.z}; }
  Wide operator*(double factor) const { return {x * factor, y * factor, z * factor}; }
  double dot(Wide other) const { return x * other.x + y * other.y + z * other.z; }
  Wide cross(Wide to) const {
    return {y * to.z - z * to.y, z * to.x - x * to.z, x * to.y - y * to.x};
  }
  Wide unit() const { return *this * (1 / std::sqrt(std::max(dot(*this), 1e-300))); }
};

/// A way that closes by less than this share of its length only grazes.
constexpr double grazing = 1e-5;

std::optional<Hit> hit_at(double share, Wide normal) {
  return Hit{
      static_cast<float>(share),
      {static_cast<float>(normal.x), static_cast<float>(normal.y), static_cast<float>(normal.z)}};
}

/// When a point that starts at `offset` comes within `radius` of the origin; over 1 for never.
double entry_share(Wide offset, Wide way, double radius) {
  const double closing = -offset.dot(way);
  const double excess = offset.dot(offset) - radius * radius;
  const double discriminant = closing * closing - way.dot(way) * excess;
  if (closing <= grazing * std::sqrt(offset.dot(offset) * way.dot(way)) || discriminant < 0) {
    return 2;
  }
  return std::max(excess / (closing + std::sqrt(discriminant)), 0.0);
}

std::optional<Hit> sweep_wide(Wide way, Wide start, Wide end, double radius) {
  const Wide axis = (end - start).unit();
  const double length = (end - start).dot(axis);
  const auto across = [&](Wide vector) { return vector - axis * vector.dot(axis); };
  const auto along_at = [&](double share) { return (way * share - start).dot(axis); };
  double share = entry_share(across(start * -1), across(way), radius);
  if (share > 1 || along_at(share) < 0 || along_at(share) > length) {
    share = std::min(entry_share(start * -1, way, radius), entry_share(end * -1, way, radius));
  }
  const Wide normal =
      (way * share - start - axis * std::clamp(along_at(share), 0.0, length)).unit();
  return share <= 1 && normal.dot(way) < 0 ? hit_at(share, normal) : std::nullopt;
}

}  // namespace

std::optional<Hit> sweep_to_capsule(Vec3 way, Vec3 one_end, Vec3 other_end, float radius_m) {
  return sweep_wide(Wide::of(way), Wide::of(one_end), Wide::of(other_end), radius_m);
}

std::optional<Hit> sweep_to_triangle(Vec3 from, Vec3 way, float radius_m,
                                     const std::array<Vec3, 3>& corners) {
  const Wide step = Wide::of(way);
  const std::array<Wide, 3> at{Wide::of(corners[0]) - Wide::of(from),
                               Wide::of(corners[1]) - Wide::of(from),
                               Wide::of(corners[2]) - Wide::of(from)};
  const Wide face = (at[1] - at[0]).cross(at[2] - at[0]).unit();
  const Wide normal = face * (face.dot(at[0]) > 0 ? -1 : 1);
  const double gap = -normal.dot(at[0]) - radius_m;
  const double closing = -normal.dot(step);
  if (gap > 0 && gap > closing) {
    return std::nullopt;
  }
  const double share = gap > 0 ? gap / closing : 0;
  bool is_over_face = true;
  std::optional<Hit> on_edge;
  for (std::size_t edge = 0; edge < 3; ++edge) {
    const Wide next = at[(edge + 1) % 3];
    is_over_face = is_over_face && (next - at[edge]).cross(step * share - at[edge]).dot(face) >= 0;
    on_edge = earlier(on_edge, sweep_wide(step, at[edge], next, radius_m));
  }
  if (!is_over_face) {
    return on_edge;
  }
  return closing > grazing * std::sqrt(step.dot(step)) ? hit_at(share, normal) : std::nullopt;
}

}  // namespace throng::nav
