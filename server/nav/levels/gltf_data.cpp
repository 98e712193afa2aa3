#include "nav/levels/gltf_data.hpp"

#include <fmt/core.h>
#include <meshoptimizer.h>

#include <algorithm>
#include <cstring>
#include <limits>

#include "core/error.hpp"
#include "nav/levels/gltf_document.hpp"

namespace throng::nav {
namespace {

/// An accessor with no view costs the file nothing, so its count needs a limit of its own.
constexpr std::size_t max_zero_elements = std::size_t{1} << 22U;
/// Twice what meshopt's codecs can reach.
constexpr std::size_t max_compression_ratio = 128;
/// The first byte of vertices in the second version of their codec.
constexpr unsigned char newer_vertex_codec = 0xA1;

struct ComponentType {
  std::size_t size;
  double (*load)(const char*);
  /// What stands for 1 when it is normalised.
  double unit;
};

template <typename T>
ComponentType describe() {
  const auto load = [](const char* bytes) {
    T value{};
    std::memcpy(&value, bytes, sizeof(T));
    return static_cast<double>(value);
  };
  return {sizeof(T), load, std::is_integral_v<T> ? double{std::numeric_limits<T>::max()} : 1};
}

/// By OpenGL's numbers.
ComponentType component_type(int code, const std::string& place) {
  switch (code) {
    case 5120:
      return describe<std::int8_t>();
    case 5121:
      return describe<std::uint8_t>();
    case 5122:
      return describe<std::int16_t>();
    case 5123:
      return describe<std::uint16_t>();
    case 5125:
      return describe<std::uint32_t>();
    case 5126:
      return describe<float>();
    default:
      fail_gltf(place, fmt::format("{} is no type of component", code));
  }
}

void require_unsigned(const GltfRun& run, const std::string& place) {
  if (run.component_type != 5121 && run.component_type != 5123 && run.component_type != 5125) {
    fail_gltf(place, "indices must be unsigned integers");
  }
}

/// The library asserts these rules, and so must not be called without them.
bool suits_meshopt(const GltfView::Meshopt& meshopt, std::size_t stride) {
  if (meshopt.mode == "ATTRIBUTES") {
    return stride > 0 && stride % 4 == 0 && stride <= 256 &&
           (meshopt.filter == "NONE" || meshopt.filter == "EXPONENTIAL" ||
            (meshopt.filter == "OCTAHEDRAL" && stride <= 8) ||
            (meshopt.filter == "QUATERNION" && stride == 8));
  }
  return (stride == 2 || stride == 4) && meshopt.filter == "NONE" &&
         (meshopt.mode == "INDICES" || (meshopt.mode == "TRIANGLES" && meshopt.count % 3 == 0));
}

std::string decompress(const GltfView::Meshopt& meshopt, std::size_t stride, std::string_view bytes,
                       const std::string& place) {
  if (!suits_meshopt(meshopt, stride) || meshopt.count == 0 ||
      meshopt.count > bytes.size() * max_compression_ratio / stride) {
    fail_gltf(place, "its meshopt mode, filter, stride and count do not go together");
  }
  const auto* source = reinterpret_cast<const unsigned char*>(bytes.data());
  std::string out(meshopt.count * stride, '\0');
  void* target = out.data();
  const std::size_t count = meshopt.count;
  const int status = meshopt.mode == "ATTRIBUTES"
                         ? meshopt_decodeVertexBuffer(target, count, stride, source, bytes.size())
                     : meshopt.mode == "TRIANGLES"
                         ? meshopt_decodeIndexBuffer(target, count, stride, source, bytes.size())
                         : meshopt_decodeIndexSequence(target, count, stride, source, bytes.size());
  if (status != 0) {
    if (source[0] == newer_vertex_codec && MESHOPTIMIZER_VERSION < 230) {
      throw InputError(place +
                       ": it uses version 1 of meshopt's vertex codec, which this build's "
                       "meshoptimizer is too old for; export it with EXT_meshopt_compression");
    }
    fail_gltf(place, "its meshopt data cannot be decoded");
  }
  if (meshopt.filter != "NONE") {
    const auto filter = meshopt.filter == "EXPONENTIAL"  ? meshopt_decodeFilterExp
                        : meshopt.filter == "OCTAHEDRAL" ? meshopt_decodeFilterOct
                                                         : meshopt_decodeFilterQuat;
    filter(target, count, stride);
  }
  return out;
}

}  // namespace

void check_gltf_index(int index, std::size_t size, std::string_view list) {
  if (index < 0 || static_cast<std::size_t>(index) >= size) {
    fail_gltf(fmt::format("{}[{}]", list, index),
              fmt::format("it is used, but the file has only {}", size));
  }
}

GltfData::GltfData(std::vector<std::string> buffers, std::vector<GltfView> views,
                   std::vector<GltfAccessor> accessors)
    : buffers_(std::move(buffers)),
      views_(std::move(views)),
      accessors_(std::move(accessors)),
      decoded_(views_.size()) {}

std::string_view GltfData::bytes_of_view(int index) {
  check_gltf_index(index, views_.size(), "bufferViews");
  const GltfView& view = views_[index];
  const std::string place = fmt::format("bufferViews[{}]", index);
  check_gltf_index(view.buffer, buffers_.size(), "buffers");
  const std::string_view buffer = buffers_[view.buffer];
  if (view.offset > buffer.size() || view.length > buffer.size() - view.offset) {
    fail_gltf(place, fmt::format("it runs past the {} bytes of its buffer", buffer.size()));
  }
  const std::string_view bytes = buffer.substr(view.offset, view.length);
  if (view.meshopt && decoded_[index].empty()) {
    decoded_[index] = decompress(*view.meshopt, view.stride, bytes, place);
  }
  return view.meshopt ? decoded_[index] : bytes;
}

std::vector<double> GltfData::read(const GltfRun& run, int components, bool is_normalised,
                                   const std::string& place) {
  const ComponentType type = component_type(run.component_type, place);
  const std::string_view bytes = bytes_of_view(run.view);
  const std::size_t size = type.size * components;
  const std::size_t stride = views_[run.view].stride == 0 ? size : views_[run.view].stride;
  if (stride < size) {
    fail_gltf(place, "its elements are wider than its view's stride");
  }
  if (run.count > 0 && (run.offset > bytes.size() || size > bytes.size() - run.offset ||
                        run.count - 1 > (bytes.size() - run.offset - size) / stride)) {
    fail_gltf(place, fmt::format("its {} elements run past the {} bytes of its view", run.count,
                                 bytes.size()));
  }
  std::vector<double> values;
  values.reserve(run.count * components);
  for (std::size_t element = 0; element < run.count; ++element) {
    for (std::size_t at = 0; at < size; at += type.size) {
      const double value = type.load(&bytes[run.offset + element * stride + at]);
      values.push_back(is_normalised ? std::max(value / type.unit, -1.0) : value);
    }
  }
  return values;
}

std::vector<double> GltfData::numbers(int accessor, int components) {
  check_gltf_index(accessor, accessors_.size(), "accessors");
  const GltfAccessor& source = accessors_[accessor];
  const std::string place = fmt::format("accessors[{}]", accessor);
  if (source.components != components) {
    fail_gltf(place, fmt::format("its use needs elements of {} numbers", components));
  }
  const std::size_t count = source.elements.count;
  if (source.elements.view < 0 && count > max_zero_elements) {
    fail_gltf(place, fmt::format("it has {} elements, and no view to hold them", count));
  }
  std::vector<double> values = source.elements.view < 0
                                   ? std::vector<double>(count * components)
                                   : read(source.elements, components, source.is_normalised, place);
  if (source.sparse_indices.count > 0) {
    require_unsigned(source.sparse_indices, place);
    const auto changed = read(source.sparse_indices, 1, false, place);
    const auto changes = read(source.sparse_values, components, source.is_normalised, place);
    for (std::size_t change = 0; change < changed.size(); ++change) {
      const auto element = static_cast<std::size_t>(changed[change]);
      if (element >= count) {
        fail_gltf(place, fmt::format("it replaces element {}, and has only {}", element, count));
      }
      std::copy_n(&changes[change * components], components, &values[element * components]);
    }
  }
  return values;
}

std::vector<std::uint32_t> GltfData::indices(int accessor) {
  const std::vector<double> values = numbers(accessor, 1);
  require_unsigned(accessors_[accessor].elements, fmt::format("accessors[{}]", accessor));
  std::vector<std::uint32_t> whole(values.size());
  std::transform(values.begin(), values.end(), whole.begin(),
                 [](double value) { return static_cast<std::uint32_t>(value); });
  return whole;
}

}  // namespace throng::nav
