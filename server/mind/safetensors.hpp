/// Reads the safetensors format, in which PyTorch and others save weights. A file is:
///
///   8 bytes   N, little-endian
///   N bytes   {"NAME": {"dtype": "F32", "shape": [2, 3], "data_offsets": [0, 24]}, ...}
///             in JSON, perhaps with "__metadata__" among the names and spaces at the end
///   the rest  the values, row by row and little-endian; the offsets cover it exactly once
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace throng::mind {

struct Tensor {
  std::string name;
  std::string dtype;
  std::vector<std::size_t> shape;
  /// Points into the file's bytes.
  std::string_view data;
};

/// The file's tensors, by name. Throws an InputError that names the cause and the remedy.
std::vector<Tensor> list_tensors(std::string_view safetensors_bytes);

/// A tensor's values. F32, F16 and BF16 are exact, and F64 is rounded. Throws an InputError for any
/// other dtype, or if the shape does not fit the data.
std::vector<float> floats_of(const Tensor& tensor);

/// A name from a file as a message may show it: quoted, short, and without control characters.
std::string quoted_tensor_name(std::string_view name);

}  // namespace throng::mind
