// A GLB, little-endian:
//
//   "glTF"  u32 version  u32 length of the whole
//   u32 size  "JSON"  the text
//   u32 size  "BIN\0"  the first buffer, if it has no URI

#include "nav/levels/gltf_document.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <climits>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "content/files.hpp"
#include "core/bytes.hpp"
#include "core/error.hpp"

namespace throng::nav {
namespace {

using Json = nlohmann::json;

constexpr int max_json_depth = 32;
constexpr std::string_view base64_prefix = "data:application/octet-stream;base64,";

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

struct Chunks {
  std::string_view json;
  std::optional<std::string_view> binary;
};

Chunks split_glb(std::string_view bytes) {
  ByteReader reader(bytes, "GLB");
  reader.take(4, 1, "the header");
  if (const auto version = reader.value<std::uint32_t>("the header"); version != 2) {
    throw InputError(fmt::format("this GLB has version {}; export it as glTF 2.0", version));
  }
  if (const auto length = reader.value<std::uint32_t>("the header"); length > bytes.size()) {
    fail_gltf("the header",
              fmt::format("the file is cut short, at {} of {} bytes", bytes.size(), length));
  }
  const auto take_chunk = [&](std::string_view type) {
    const auto size = reader.value<std::uint32_t>("a chunk");
    const bool is_wanted = reader.take(4, 1, "a chunk").starts_with(type);
    const std::string_view data = reader.take(size, 1, "a chunk");
    return is_wanted ? std::optional(data) : std::nullopt;
  };
  const std::optional<std::string_view> json = take_chunk("JSON");
  if (!json) {
    fail_gltf("the first chunk", "it is not JSON");
  }
  return {*json, reader.remaining() >= 8 ? take_chunk("BIN") : std::nullopt};
}

void check_extension(const std::string& name) {
  if (name == "KHR_draco_mesh_compression") {
    throw InputError(
        "it is compressed by Draco (KHR_draco_mesh_compression), which Throng does not read; "
        "export it without compression, or with meshopt");
  }
  for (const std::string_view subject : {"texture", "material", "light", "animation", "xmp"}) {
    if (name.find(subject) != std::string::npos) {
      return;
    }
  }
  if (!is_among(name, {"KHR_mesh_quantization", "EXT_meshopt_compression",
                       "KHR_meshopt_compression", "EXT_mesh_gpu_instancing"})) {
    throw InputError(fmt::format(
        "it requires the extension {:.60}, which Throng does not read; export it without", name));
  }
}

bool is_index(const Json& value) {
  return value.is_number_unsigned() && value.get<std::uint64_t>() <= INT_MAX;
}

void check_field(const std::string& key, const Json& value, const std::string& place) {
  const auto is_list = [&](std::size_t size) {
    return value.is_array() && value.size() == size &&
           std::all_of(value.begin(), value.end(),
                       [](const Json& each) { return each.is_number(); });
  };
  if (is_among(key,
               {"buffer", "bufferView", "byteLength", "byteOffset", "byteStride", "count",
                "material", "mesh", "scene", "POSITION", "TRANSLATION", "ROTATION", "SCALE"}) ||
      (key == "indices" && !value.is_object()) || (key == "mode" && !value.is_string())) {
    if (!is_index(value)) {
      fail_gltf(place, fmt::format("it must be a whole number from 0 to {}", INT_MAX));
    }
  } else if (key == "children" || (key == "nodes" && place.starts_with("scenes"))) {
    if (!value.is_array() || !std::all_of(value.begin(), value.end(), is_index)) {
      fail_gltf(place, "it must be a list of nodes' numbers");
    }
  } else if (is_among(key, {"translation", "scale", "rotation", "matrix"})) {
    const std::size_t size = key == "matrix" ? 16 : key == "rotation" ? 4 : 3;
    if (!is_list(size)) {
      fail_gltf(place, fmt::format("it must be a list of {} numbers", size));
    }
  }
}

/// Drops what does not shape the level, and checks the fields that do.
void prune(Json& value, const std::string& place, int depth) {
  if (depth > max_json_depth) {
    fail_gltf(place.substr(0, 60),
              fmt::format("it is nested too deeply: the limit is {}", max_json_depth));
  }
  for (std::size_t index = 0; value.is_array() && index < value.size(); ++index) {
    if (value[index].is_structured()) {
      prune(value[index], fmt::format("{}[{}]", place, index), depth + 1);
    }
  }
  const bool is_material = depth == 2 && place.starts_with("materials");
  for (auto field = value.begin(); value.is_object() && field != value.end();) {
    const std::string& key = field.key();
    if (is_among(key, {"extras", "images", "textures", "samplers", "animations", "skins", "cameras",
                       "targets"}) ||
        (is_material && key != "name" && key != "doubleSided") ||
        (place.ends_with("extensions") && !key.ends_with("_meshopt_compression") &&
         key != "EXT_mesh_gpu_instancing")) {
      field = value.erase(field);
      continue;
    }
    const std::string inner = fmt::format("{}{}{:.40}", place, place.empty() ? "" : ".", key);
    check_field(key, *field, inner);
    prune(*field, inner, depth + 1);
    ++field;
  }
}

std::string decode_percents(std::string_view uri) {
  std::string path;
  for (std::size_t at = 0; at < uri.size(); ++at) {
    const char* digits = uri.data() + at + 1;
    unsigned char letter = 0;
    const bool is_coded = uri[at] == '%' && at + 2 < uri.size() &&
                          std::from_chars(digits, digits + 2, letter, 16).ptr == digits + 2;
    path += is_coded ? static_cast<char>(letter) : uri[at];
    at += is_coded ? 2 : 0;
  }
  return path;
}

std::string read_beside(const std::string& level_path, const std::string& uri) {
  const std::filesystem::path relative = decode_percents(uri);
  if (uri.substr(0, uri.find('/')).find(':') != std::string::npos || relative.is_absolute()) {
    throw InputError(fmt::format(
        "the buffer '{:.200}' is not a relative path; put it beside the level, or export as GLB",
        uri));
  }
  const std::filesystem::path path = std::filesystem::path(level_path).parent_path() / relative;
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) {
    throw InputError(fmt::format(
        "its buffer {:.300} is missing, or is not a plain file; put it there, or export as GLB",
        path.string()));
  }
  return content::read_file(path);
}

std::optional<std::string> take_buffer(Json& buffer, std::size_t index, const std::string& path,
                                       const Chunks& chunks) {
  const std::string place = fmt::format("buffers[{}]", index);
  const std::string uri = buffer.value("uri", "");
  if (uri.starts_with("data:")) {
    const std::size_t mark = uri.find(";base64,");
    if (mark == std::string::npos) {
      fail_gltf(place, "its data is not base64");
    }
    buffer["uri"] = std::string(base64_prefix) + uri.substr(mark + 8);
    return std::nullopt;
  }
  // A fallback buffer is only room for what the compressed views decode to.
  bool is_fallback = false;
  for (const Json& extension : buffer.value("extensions", Json::object())) {
    is_fallback = is_fallback || extension.value("fallback", false);
  }
  std::string bytes;
  if (!is_fallback && (!uri.empty() || index == 0)) {
    bytes = uri.empty() ? std::string(chunks.binary.value_or("")) : read_beside(path, uri);
    const auto length = buffer.at("byteLength").get<std::size_t>();
    if (bytes.size() < length) {
      fail_gltf(place, fmt::format("it is cut short, at {} of {} bytes", bytes.size(), length));
    }
    bytes.resize(length);
  }
  buffer = {{"uri", std::string(base64_prefix) + "AAAA"}, {"byteLength", 3}};
  return bytes;
}

GltfDocument prepare(const std::string& path, const Chunks& chunks) {
  Json root = Json::parse(chunks.json);
  if (!root.contains("asset")) {
    throw InputError("this is JSON, but not glTF; export the level as glTF, GLB or OBJ");
  }
  if (const std::string version = root["asset"].value("version", ""); !version.starts_with("2.")) {
    throw InputError(fmt::format("this glTF has version '{:.20}'; export it as glTF 2.0", version));
  }
  prune(root, "", 0);
  for (const Json& name : root.value("extensionsRequired", Json::array())) {
    check_extension(name.get<std::string>());
  }
  GltfDocument document;
  for (Json& buffer : root["buffers"]) {
    document.buffers.push_back(take_buffer(buffer, document.buffers.size(), path, chunks));
  }
  for (const Json& mesh : root["meshes"]) {
    for (const Json& primitive : mesh.at("primitives")) {
      if (!primitive.at("attributes").is_object()) {
        fail_gltf("meshes", "a primitive's attributes are not an object");
      }
    }
  }
  document.json = root.dump();
  return document;
}

}  // namespace

GltfDocument open_gltf(const std::string& path, std::string_view bytes) {
  try {
    return prepare(path, bytes.starts_with("glTF") ? split_glb(bytes) : Chunks{bytes});
  } catch (const Json::exception& error) {
    // It begins with the library's code for it, in brackets, and may end with a whole buffer.
    const std::string_view what = error.what();
    fail_gltf("the JSON",
              what.substr(0, what.find("; last read")).substr(what.find("] ") + 2, 200));
  }
}

void fail_gltf(std::string_view place, std::string_view cause) {
  throw InputError(fmt::format("{}: {}; the file is damaged, so export it again", place, cause));
}

}  // namespace throng::nav
