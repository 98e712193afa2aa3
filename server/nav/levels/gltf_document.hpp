/// Makes a glTF or GLB file fit for tinygltf, which would open images, fail on a meshopt fallback
/// buffer, and take a malformed index for an absent one.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace throng::nav {

struct GltfDocument {
  /// Only what shapes the level. It names no file.
  std::string json;
  /// The bytes of each buffer, unless it is in the JSON as base64.
  std::vector<std::optional<std::string>> buffers;
};

/// External buffers are read from beside `path`. Throws an InputError, without the file's name.
GltfDocument open_gltf(const std::string& path, std::string_view bytes);

/// Throws an InputError for a fault that only a damaged file or a broken exporter gives.
[[noreturn]] void fail_gltf(std::string_view place, std::string_view cause);

}  // namespace throng::nav
