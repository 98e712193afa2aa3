#include "nav/levels/gltf.hpp"

#include <fmt/core.h>
#include <tiny_gltf.h>

#include <numeric>

#include "core/error.hpp"
#include "nav/levels/gltf_data.hpp"
#include "nav/levels/gltf_document.hpp"
#include "nav/levels/gltf_shape.hpp"
#include "nav/levels/placement.hpp"
#include "nav/levels/two_sided.hpp"

namespace throng::nav {
namespace {

using tinygltf::Value;

const Value& field_of(const Value& object, const std::string& key) {
  static const Value absent;
  return object.Has(key) ? object.Get(key) : absent;
}

int integer_or(const Value& value, int absent) {
  return value.IsInt() ? value.Get<int>() : absent;
}

GltfView view_of(const tinygltf::BufferView& view) {
  for (const auto& extension : view.extensions) {
    const Value& meshopt = extension.second;
    const auto size = [&](const char* key) {
      return static_cast<std::size_t>(integer_or(field_of(meshopt, key), 0));
    };
    const auto word = [&](const char* key) {
      const Value& value = field_of(meshopt, key);
      return value.IsString() ? value.Get<std::string>() : "NONE";
    };
    if (extension.first.ends_with("_meshopt_compression")) {
      return {integer_or(field_of(meshopt, "buffer"), -1), size("byteOffset"), size("byteLength"),
              size("byteStride"), GltfView::Meshopt{size("count"), word("mode"), word("filter")}};
    }
  }
  return {view.buffer, view.byteOffset, view.byteLength, view.byteStride};
}

GltfAccessor accessor_of(const tinygltf::Accessor& source) {
  GltfAccessor accessor{
      {source.bufferView, source.byteOffset, source.componentType, source.count},
      source.type == TINYGLTF_TYPE_MAT2 ? 0 : tinygltf::GetNumComponentsInType(source.type),
      source.normalized};
  if (const auto& sparse = source.sparse; sparse.isSparse) {
    const auto count = static_cast<std::size_t>(sparse.count);
    accessor.sparse_indices = {sparse.indices.bufferView,
                               static_cast<std::size_t>(sparse.indices.byteOffset),
                               sparse.indices.componentType, count};
    accessor.sparse_values = {sparse.values.bufferView,
                              static_cast<std::size_t>(sparse.values.byteOffset),
                              source.componentType, count};
  }
  return accessor;
}

GltfData load(GltfDocument document, tinygltf::Model& model) {
  std::string error;
  std::string warning;
  if (!tinygltf::TinyGLTF().LoadASCIIFromString(&model, &error, &warning, document.json.data(),
                                                static_cast<unsigned>(document.json.size()), "") ||
      !error.empty() || model.buffers.size() != document.buffers.size()) {
    fail_gltf("the JSON", error.starts_with("Failed to decode")
                              ? "a buffer's base64 is not as long as its byteLength"
                              : error.substr(0, std::min<std::size_t>(error.find('\n'), 200)));
  }
  std::vector<std::string> buffers;
  for (std::size_t index = 0; index < model.buffers.size(); ++index) {
    const std::vector<unsigned char> decoded = std::move(model.buffers[index].data);
    buffers.push_back(
        std::move(document.buffers[index]).value_or(std::string(decoded.begin(), decoded.end())));
  }
  std::vector<GltfView> views(model.bufferViews.size());
  std::transform(model.bufferViews.begin(), model.bufferViews.end(), views.begin(), view_of);
  std::vector<GltfAccessor> accessors(model.accessors.size());
  std::transform(model.accessors.begin(), model.accessors.end(), accessors.begin(), accessor_of);
  return {std::move(buffers), std::move(views), std::move(accessors)};
}

class SceneReader {
 public:
  SceneReader(GltfDocument document, const LevelTransform& transform)
      : data_(load(std::move(document), model_)), transform_(transform) {}

  Level read() {
    std::vector<std::pair<int, Placement>> waiting;
    const auto add_all = [&](const std::vector<int>& nodes, const Placement& parent) {
      std::for_each(nodes.rbegin(), nodes.rend(),
                    [&](int node) { waiting.emplace_back(node, parent); });
    };
    add_all(roots(), {});
    std::vector<bool> seen(model_.nodes.size());
    while (!waiting.empty()) {
      const auto [index, parent] = waiting.back();
      waiting.pop_back();
      check_gltf_index(index, model_.nodes.size(), "nodes");
      const std::string place = fmt::format("nodes[{}]", index);
      if (seen[index]) {
        fail_gltf(place, "it has two parents, or is its own ancestor");
      }
      seen[index] = true;
      const tinygltf::Node& node = model_.nodes[index];
      const Placement placement =
          parent * (node.matrix.empty()
                        ? Placement::of_parts(node.translation, node.rotation, node.scale)
                        : Placement::of_matrix(node.matrix));
      if (node.mesh >= 0) {
        add_mesh(node.mesh, instances_of(node, placement, place));
      }
      add_all(node.children, placement);
    }
    if (level_.triangles.empty()) {
      throw InputError("its scene has no triangles; export it with its meshes");
    }
    return std::move(level_);
  }

 private:
  /// With no scene, every node that has no parent.
  std::vector<int> roots() const {
    if (!model_.scenes.empty()) {
      const int scene = std::max(model_.defaultScene, 0);
      check_gltf_index(scene, model_.scenes.size(), "scenes");
      return model_.scenes[scene].nodes;
    }
    std::vector<int> nodes(model_.nodes.size());
    std::iota(nodes.begin(), nodes.end(), 0);
    for (const tinygltf::Node& node : model_.nodes) {
      for (const int child : node.children) {
        check_gltf_index(child, nodes.size(), "nodes");
        nodes[child] = -1;
      }
    }
    std::erase(nodes, -1);
    return nodes;
  }

  std::vector<Placement> instances_of(const tinygltf::Node& node, const Placement& placement,
                                      const std::string& place) {
    const auto extension = node.extensions.find("EXT_mesh_gpu_instancing");
    if (extension == node.extensions.end()) {
      return {placement};
    }
    std::size_t count = 0;
    const auto read_part = [&](const char* key, int components) {
      const int accessor = integer_or(field_of(field_of(extension->second, "attributes"), key), -1);
      auto values = accessor < 0 ? std::vector<double>() : data_.numbers(accessor, components);
      count = std::max(count, values.size() / components);
      return values;
    };
    const std::vector<double> translations = read_part("TRANSLATION", 3);
    const std::vector<double> rotations = read_part("ROTATION", 4);
    const std::vector<double> scales = read_part("SCALE", 3);
    std::vector<Placement> instances;
    const auto next = [&](std::span<const double> values, std::size_t components) {
      if (!values.empty() && values.size() != count * components) {
        fail_gltf(place, "its instances' attributes differ in count");
      }
      return values.empty() ? values : values.subspan(instances.size() * components, components);
    };
    while (instances.size() < count) {
      instances.push_back(placement * Placement::of_parts(next(translations, 3), next(rotations, 4),
                                                          next(scales, 3)));
    }
    return instances;
  }

  void add_mesh(int mesh, std::span<const Placement> instances) {
    check_gltf_index(mesh, model_.meshes.size(), "meshes");
    const std::string place = fmt::format("meshes[{}]", mesh);
    for (const tinygltf::Primitive& primitive : model_.meshes[mesh].primitives) {
      const auto position = primitive.attributes.find("POSITION");
      if (position == primitive.attributes.end()) {
        continue;
      }
      const GltfShape shape =
          read_gltf_shape(data_, primitive.mode, position->second, primitive.indices, place);
      if (shape.triangles.empty()) {
        continue;
      }
      if (level_.triangles.size() + shape.triangles.size() * instances.size() >
          max_level_triangles) {
        throw InputError(fmt::format("it is over the limit of {} triangles; export a simpler level",
                                     max_level_triangles));
      }
      const tinygltf::Material& material = material_at(primitive.material);
      for (const Placement& placement : instances) {
        const std::size_t first = level_.triangles.size();
        add_shape(shape, placement, place);
        level_.paint(first, material.name);
        if (material.doubleSided) {
          orient_two_sided(level_, first);
        }
      }
    }
  }

  const tinygltf::Material& material_at(int index) const {
    static const tinygltf::Material none;
    if (index < 0) {
      return none;
    }
    check_gltf_index(index, model_.materials.size(), "materials");
    return model_.materials[index];
  }

  void add_shape(const GltfShape& shape, const Placement& placement, const std::string& place) {
    const auto first = static_cast<std::uint32_t>(level_.vertices.size());
    const auto narrow = [](double value) {
      return static_cast<float>(std::clamp(value, -1e30, 1e30));
    };
    for (const Placement::Column& point : shape.points) {
      const auto [x, y, z] = placement.apply(point);
      level_.vertices.push_back(transform_.apply({narrow(x), narrow(y), narrow(z)}));
      if (!is_valid_point(level_.vertices.back())) {
        throw InputError(fmt::format(
            "{}: a vertex is not finite, or lies over {} m from the origin; check the scale", place,
            max_coordinate_m));
      }
    }
    const std::size_t turn = placement.mirrors() ? 1 : 0;
    for (const Triangle& triangle : shape.triangles) {
      level_.triangles.push_back(
          {first + triangle[0], first + triangle[1 + turn], first + triangle[2 - turn]});
    }
  }

  tinygltf::Model model_;
  GltfData data_;
  LevelTransform transform_;
  Level level_;
};

}  // namespace

Level parse_gltf(const std::string& name, std::string_view bytes, const LevelTransform& transform) {
  try {
    return SceneReader(open_gltf(name, bytes), transform).read();
  } catch (const InputError& error) {
    throw InputError(name + ": " + error.what());
  }
}

}  // namespace throng::nav
