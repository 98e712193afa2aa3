/// Tells the formats of levels apart by their content.

#include <fmt/core.h>

#include "content/files.hpp"
#include "core/error.hpp"
#include "nav/baking/map_file.hpp"
#include "nav/levels/cell_map.hpp"
#include "nav/levels/gltf.hpp"
#include "nav/levels/height_map.hpp"
#include "nav/levels/level.hpp"
#include "nav/levels/obj.hpp"

namespace throng::nav {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view export_remedy = "export the level as glTF, GLB or OBJ";
constexpr std::string_view image_remedy = "save a height map as a 16-bit grey PNG";

struct ForeignFormat {
  std::string_view magic;
  std::string_view name;
  std::string_view remedy = export_remedy;
};

constexpr std::array<ForeignFormat, 21> foreign_formats{{
    {"Kaydara FBX", "an FBX file"},
    {"; FBX", "an FBX file"},
    {"BLENDER", "a Blender file"},
    {"\x28\xB5\x2F\xFD", "a zstd archive or a compressed Blender file"},
    {"\x1F\x8B", "a gzip archive or a compressed Blender file"},
    {"PK\3\4", "a ZIP archive, such as USDZ or 3MF"},
    {"PXR-USDC", "a USD file"},
    {"#usda", "a USD file"},
    {"ply\n", "a PLY file"},
    {"ply\r", "a PLY file"},
    {"solid ", "an STL file"},
    {"DRACO", "a Draco file"},
    {"<?xml", "XML, such as COLLADA"},
    {"IBSP", "a BSP map"},
    {"VBSP", "a BSP map"},
    {"\xC1\x83\x2A\x9E", "an Unreal package"},
    {"\xFF\xD8\xFF", "a JPEG image", image_remedy},
    {"II*\0"sv, "a TIFF image", image_remedy},
    {"MM\0*"sv, "a TIFF image", image_remedy},
    {"\x76\x2F\x31\x01", "an OpenEXR image", image_remedy},
    {"version https://git-lfs", "a Git LFS pointer", "fetch the file with `git lfs pull`"},
}};

void refuse_foreign(const std::string& name, std::string_view bytes) {
  if (is_map_file(bytes)) {
    throw InputError(name + ": this is a navmesh, not a level; a world can use it as it is");
  }
  for (const ForeignFormat& format : foreign_formats) {
    if (bytes.starts_with(format.magic)) {
      throw InputError(fmt::format("{}: this is {}, which Throng does not read; {}", name,
                                   format.name, format.remedy));
    }
  }
}

void require_y_up(const std::string& name, const LevelTransform& transform) {
  if (transform.up != UpAxis::y) {
    throw InputError(name + ": a grid or a height map always lies flat; leave out the up axis");
  }
}

}  // namespace

Level parse_level(const std::string& name, std::string bytes, const LevelTransform& transform) {
  if (!(transform.scale > 0) || !std::isfinite(transform.scale)) {
    throw InputError(fmt::format("{}: the scale is {}; it must be above 0", name, transform.scale));
  }
  refuse_foreign(name, bytes);
  if (bytes.starts_with("glTF")) {
    return parse_gltf(name, bytes, transform);
  }
  if (bytes.starts_with(png_magic)) {
    require_y_up(name, transform);
    return parse_height_map(name, bytes, transform);
  }
  const std::string text = content::decode_text(std::move(bytes));
  const std::size_t start = text.find_first_not_of(" \t\r\n");
  if (start == std::string::npos) {
    throw InputError(name + ": the file is empty; export the level again");
  }
  if (text[start] == '{') {
    return parse_gltf(name, text, transform);
  }
  if (is_cell_map(text)) {
    require_y_up(name, transform);
    return parse_cell_map(name, text, transform);
  }
  if (text.find('\0') != std::string::npos) {
    throw InputError(fmt::format("{}: this is neither a level nor a navmesh that Throng reads; {}",
                                 name, export_remedy));
  }
  return parse_obj(name, text, transform);
}

}  // namespace throng::nav
