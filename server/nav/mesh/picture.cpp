#include "nav/mesh/picture.hpp"

#include <stb_image_write.h>

#include <vector>

#include "core/hash.hpp"
#include "core/ids.hpp"

namespace throng::nav {
namespace {

constexpr float longest_side_pixels = 1600;

/// Red, green and blue in x, y and z, from 0 to 255.
using Colour = Vec3;

class Canvas {
 public:
  explicit Canvas(const Bounds& bounds)
      : bounds_(bounds),
        pixel_m_(std::max({bounds.size().x, bounds.size().z, 1.0F}) / longest_side_pixels),
        width_(static_cast<int>(bounds.size().x / pixel_m_) + 1),
        height_(static_cast<int>(bounds.size().z / pixel_m_) + 1),
        pixels_(static_cast<std::size_t>(width_) * height_) {}

  /// Paints each pixel in the outline with the Sample that `shade(point)` gives. The mesh covers
  /// the level, and otherwise what is higher covers what is lower.
  template <typename Shade>
  void fill(const Polygon& outline, std::uint32_t owner, const Shade& shade) {
    Bounds box;
    for (const Vec2 corner : outline.corners) {
      box.include((at_height(corner, 0) - bounds_.low) * (1 / pixel_m_));
    }
    for (int row = std::max(0, static_cast<int>(box.low.z));
         row <= std::min(height_ - 1, static_cast<int>(box.high.z)); ++row) {
      for (int column = std::max(0, static_cast<int>(box.low.x));
           column <= std::min(width_ - 1, static_cast<int>(box.high.x)); ++column) {
        const Vec2 point =
            flat(bounds_.low) +
            Vec2{static_cast<float>(column) + 0.5F, static_cast<float>(row) + 0.5F} * pixel_m_;
        if (outline.contains(point)) {
          paint(pixels_[static_cast<std::size_t>(row) * width_ + column], owner, shade(point));
        }
      }
    }
  }

  std::string to_png() const {
    std::vector<std::uint8_t> bytes;
    for (std::size_t index = 0; index < pixels_.size(); ++index) {
      const auto differs = [&](std::size_t step) {
        return index + step < pixels_.size() && pixels_[index + step].owner != pixels_[index].owner;
      };
      const Colour colour = pixels_[index].colour * (differs(1) || differs(width_) ? 0.7F : 1.0F);
      for (const float channel : {colour.x, colour.y, colour.z}) {
        bytes.push_back(static_cast<std::uint8_t>(channel));
      }
    }
    std::string png;
    const auto append = [](void* out, void* data, int size) {
      static_cast<std::string*>(out)->append(static_cast<const char*>(data), size);
    };
    stbi_write_png_to_func(append, &png, width_, height_, 3, bytes.data(), width_ * 3);
    return png;
  }

  struct Sample {
    float y;
    Colour colour;
  };

 private:
  struct Pixel {
    Colour colour{24, 24, 28};
    float y = -HUGE_VALF;
    /// A polygon's ref, or 0 for the level.
    std::uint32_t owner = 0;
  };

  void paint(Pixel& pixel, std::uint32_t owner, const Sample& sample) const {
    if (sample.y > pixel.y || (owner != 0 && pixel.owner == 0)) {
      const float share = (sample.y - bounds_.low.y) / std::max(bounds_.size().y, 1.0F);
      pixel = {sample.colour * (0.6F + 0.4F * std::clamp(share, 0.0F, 1.0F)), sample.y, owner};
    }
  }

  Bounds bounds_;
  float pixel_m_;
  int width_;
  int height_;
  std::vector<Pixel> pixels_;
};

void draw_level(const Level& level, Canvas& canvas) {
  for (const Triangle& triangle : level.triangles) {
    const Vec3 first = level.vertices[triangle[0]];
    const Vec3 normal =
        cross(level.vertices[triangle[1]] - first, level.vertices[triangle[2]] - first);
    if (normal.y < 1e-6F) {
      continue;
    }
    Polygon outline;
    outline.corners.fill(flat(first));
    outline.corners[1] = flat(level.vertices[triangle[1]]);
    outline.corners[2] = flat(level.vertices[triangle[2]]);
    const float grey = 90 + 70 * normal.y / length(normal);
    canvas.fill(outline, 0, [&](Vec2 point) {
      return Canvas::Sample{first.y - dot(point - flat(first), flat(normal)) / normal.y,
                            {grey, grey, grey}};
    });
  }
}

}  // namespace

std::string draw_png(const Level& level, const Mesh& mesh) {
  constexpr Colour blue{70, 170, 255};
  constexpr std::array<Colour, 5> others{
      {{255, 170, 60}, {130, 230, 110}, {255, 110, 130}, {240, 230, 100}, {220, 140, 255}}};
  Canvas canvas(level.triangles.empty() ? mesh.bounds() : level.bounds());
  draw_level(level, canvas);
  const Island largest = mesh.largest_island();
  for (const PolyRef ref : mesh.ground()) {
    const Island island = mesh.island(ref);
    const Colour colour = island == largest ? blue : others[mix(raw(island)) % others.size()];
    std::uint8_t facet = 0;
    canvas.fill(mesh.polygon(ref), raw(ref), [&](Vec2 point) {
      return Canvas::Sample{mesh.height(mesh.polygon(ref), point, facet), colour};
    });
  }
  return canvas.to_png();
}

}  // namespace throng::nav
