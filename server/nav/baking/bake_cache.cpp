#include "nav/baking/bake_cache.hpp"

#include <filesystem>
#include <optional>

#include "content/files.hpp"
#include "core/error.hpp"
#include "core/hash.hpp"
#include "nav/baking/map_file.hpp"
#include "nav/fingerprint.hpp"

namespace throng::nav {
namespace {

std::optional<std::string> read_entry(const std::string& path) {
  try {
    std::string bytes = content::read_file(path);
    decode_map(path, bytes);
    return bytes;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

bool write_entry(const std::filesystem::path& path, std::string_view bytes) {
  try {
    std::filesystem::create_directories(path.parent_path());
    content::write_file(path, bytes);
    return true;
  } catch (const std::runtime_error&) {
    return false;
  }
}

}  // namespace

std::string bake_cached(const std::string& name, Level level, const BakeSettings& settings,
                        const BakeOptions& options, const std::string& folder) {
  if (folder.empty()) {
    return encode_map(bake(name, std::move(level), settings, options));
  }
  Map source{.meshes = {{}}, .settings = settings, .level = std::move(level)};
  const std::uint64_t key =
      combine(combine(hash_bytes(encode_map(source)), bake_version), fingerprint());
  const std::filesystem::path path = std::filesystem::path(folder) / (to_hex(key) + ".navmesh");
  if (std::optional<std::string> cached = read_entry(path)) {
    return std::move(*cached);
  }
  std::string bytes = encode_map(bake(name, std::move(source.level), settings, options));
  write_entry(path, bytes);
  return bytes;
}

}  // namespace throng::nav
