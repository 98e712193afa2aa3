/// Small files of each format, written byte by byte from the formats' specifications.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/bytes.hpp"

namespace throng::test {

template <typename T>
std::string packed(const std::vector<T>& values) {
  return std::string(bytes_of<T>(values));
}

/// `text` with the first `from` replaced. Throws if there is none.
std::string replaced(std::string text, std::string_view from, std::string_view to);

std::string base64(std::string_view bytes);

struct GltfSample {
  std::string json;
  std::string buffer;

  std::string glb() const;
  /// The JSON, with this URI for the buffer.
  std::string gltf(const std::string& uri) const;
};

/// One node with an indexed floor of the material "Grass", from (0, 0, 0) to (8, 0, 4).
GltfSample gltf_floor();

/// The same floor, with its vertices and indices compressed by meshopt.
GltfSample meshopt_floor();

/// Uncompressed. `samples` go row by row, with `channels` (1 or 3) to a pixel.
std::string png(std::uint32_t width, std::uint32_t height, int bits, int channels,
                const std::vector<std::uint16_t>& samples);

}  // namespace throng::test
