#include "nav/levels/height_map.hpp"

#include <fmt/core.h>
#include <stb_image.h>

#include <climits>
#include <memory>

#include "core/bytes.hpp"
#include "core/error.hpp"

namespace throng::nav {
namespace {

constexpr float white = 65535;

std::uint32_t big_endian(std::string_view bytes) {
  std::uint32_t value = 0;
  for (const char byte : bytes) {
    value = value << 8U | static_cast<unsigned char>(byte);
  }
  return value;
}

/// The CRC-32 of PNG.
std::uint32_t checksum_of(std::string_view bytes) {
  static constexpr auto table = [] {
    std::array<std::uint32_t, 256> remainders{};
    for (std::uint32_t byte = 0; byte < remainders.size(); ++byte) {
      remainders[byte] = byte;
      for (int bit = 0; bit < 8; ++bit) {
        remainders[byte] = (remainders[byte] >> 1U) ^ ((remainders[byte] & 1U) * 0xEDB88320U);
      }
    }
    return remainders;
  }();
  std::uint32_t sum = ~0U;
  for (const char byte : bytes) {
    sum = table[(sum ^ static_cast<unsigned char>(byte)) & 0xFFU] ^ (sum >> 8U);
  }
  return ~sum;
}

/// stb skips the checksums, and would turn damage into hills.
void check_chunks(const std::string& name, std::string_view bytes) {
  ByteReader reader(bytes, name);
  reader.take(png_magic.size(), 1, "the header");
  for (std::string_view chunk; !chunk.starts_with("IEND");) {
    const std::size_t size = big_endian(reader.take(4, 1, "a chunk"));
    chunk = reader.take(4 + size, 1, "a chunk");
    if (big_endian(reader.take(4, 1, "a chunk")) != checksum_of(chunk)) {
      reader.fail("a chunk's checksum is wrong, so the PNG is damaged; export it again");
    }
  }
}

struct Image {
  int width = 0;
  int height = 0;
  int channels = 0;
  std::unique_ptr<stbi_us, void (*)(void*)> samples{nullptr, stbi_image_free};
};

Image decode(const std::string& name, std::string_view bytes) {
  check_chunks(name, bytes);
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto size = static_cast<int>(std::min<std::size_t>(bytes.size(), INT_MAX));
  Image image;
  if (stbi_info_from_memory(data, size, &image.width, &image.height, &image.channels) != 0) {
    if (std::min(image.width, image.height) < 2 ||
        std::size_t{2} * (image.width - 1) * (image.height - 1) > max_level_triangles) {
      throw InputError(
          fmt::format("{}: the height map is {} by {} pixels; make it from 2 by 2 to 4097 by 4097",
                      name, image.width, image.height));
    }
    // As many channels as the file claims, since stb's own count leaves out a transparent colour.
    int ignored = 0;
    image.samples.reset(stbi_load_16_from_memory(data, size, &image.width, &image.height, &ignored,
                                                 image.channels));
  }
  if (!image.samples) {
    const char* reason = stbi_failure_reason();
    throw InputError(fmt::format("{}: the PNG cannot be decoded ({}); export it again", name,
                                 reason == nullptr ? "bad data" : reason));
  }
  return image;
}

}  // namespace

Level parse_height_map(const std::string& name, std::string_view bytes,
                       const LevelTransform& transform) {
  const Image image = decode(name, bytes);
  if (!(transform.height_scale > 0) ||
      !is_valid_point({static_cast<float>(image.width - 1) * transform.scale,
                       transform.height_scale,
                       static_cast<float>(image.height - 1) * transform.scale})) {
    throw InputError(
        fmt::format("{}: the terrain must be over 0 m high, and at most {} m high and wide; check "
                    "the scale and the height scale",
                    name, max_coordinate_m));
  }
  const auto width = static_cast<std::uint32_t>(image.width);
  const auto height = static_cast<std::uint32_t>(image.height);
  Level level;
  level.vertices.reserve(std::size_t{width} * height);
  level.triangles.reserve(std::size_t{2} * width * height);
  for (std::uint32_t y = 0; y < height; ++y) {
    for (std::uint32_t x = 0; x < width; ++x) {
      const std::uint32_t at = y * width + x;
      const stbi_us* pixel = image.samples.get() + std::size_t{at} * image.channels;
      if (image.channels >= 3 && (pixel[0] != pixel[1] || pixel[0] != pixel[2])) {
        throw InputError(fmt::format(
            "{}: pixel {}, {} has a colour; save a height map as 16-bit grey", name, x, y));
      }
      level.vertices.push_back({static_cast<float>(x) * transform.scale,
                                static_cast<float>(pixel[0]) / white * transform.height_scale,
                                static_cast<float>(y) * transform.scale});
      if (x > 0 && y > 0) {
        level.triangles.push_back({at - width - 1, at - 1, at});
        level.triangles.push_back({at - width - 1, at, at - width});
      }
    }
  }
  return level;
}

}  // namespace throng::nav
