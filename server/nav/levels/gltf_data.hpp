/// The numbers in a glTF's buffers. Every index, count and offset is checked as it is used.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace throng::nav {

struct GltfView {
  int buffer = -1;
  std::size_t offset = 0;
  std::size_t length = 0;
  /// 0 if the elements are packed.
  std::size_t stride = 0;

  /// With this, the fields above describe the compressed bytes.
  struct Meshopt {
    std::size_t count = 0;
    std::string mode;
    std::string filter;
  };
  std::optional<Meshopt> meshopt;
};

/// A list of elements in a view.
struct GltfRun {
  int view = -1;
  std::size_t offset = 0;
  int component_type = 0;
  std::size_t count = 0;
};

struct GltfAccessor {
  /// With no view, they are zeros.
  GltfRun elements;
  int components = 0;
  bool is_normalised = false;
  /// Which elements a sparse accessor replaces, and with what.
  GltfRun sparse_indices;
  GltfRun sparse_values;
};

/// Its functions throw an InputError that names the faulty part, without the file's name.
class GltfData {
 public:
  GltfData(std::vector<std::string> buffers, std::vector<GltfView> views,
           std::vector<GltfAccessor> accessors);

  /// The accessor's elements, each of which must have this many components.
  std::vector<double> numbers(int accessor, int components);

  std::vector<std::uint32_t> indices(int accessor);

 private:
  std::string_view bytes_of_view(int index);
  std::vector<double> read(const GltfRun& run, int components, bool is_normalised,
                           const std::string& place);

  std::vector<std::string> buffers_;
  std::vector<GltfView> views_;
  std::vector<GltfAccessor> accessors_;
  /// By view, once a compressed one has been used.
  std::vector<std::string> decoded_;
};

/// Throws an InputError unless `index` is in a list of this size, such as "nodes".
void check_gltf_index(int index, std::size_t size, std::string_view list);

}  // namespace throng::nav
