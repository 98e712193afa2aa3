#include "mind/safetensors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <nlohmann/json.hpp>
#include <set>

#include "core/error.hpp"

namespace throng::mind {
namespace {

constexpr std::size_t max_tensor_header_bytes = 1U << 20U;
constexpr int max_tensor_header_depth = 8;
/// The parser's time grows with the square of this.
constexpr int max_tensor_header_objects = 1024;

[[noreturn]] void refuse_weights_file(std::string_view cause) {
  throw InputError(fmt::format(
      "{}; save the weights again with safetensors.torch.save_file(model.state_dict(), path)",
      cause));
}

[[noreturn]] void refuse_tensor(std::string_view name, std::string_view cause) {
  refuse_weights_file(fmt::format("the tensor {} {}", quoted_tensor_name(name), cause));
}

template <typename Stored>
Stored stored_at(const char* bytes) {
  std::array<char, sizeof(Stored)> copy{};
  std::copy_n(bytes, copy.size(), copy.begin());
  return std::bit_cast<Stored>(copy);
}

/// IEEE 754 binary16: a sign, 5 bits of exponent and 10 of fraction.
float float_from_half(const char* bytes) {
  const std::uint32_t bits = stored_at<std::uint16_t>(bytes);
  const std::uint32_t exponent = (bits >> 10U) & 31U;
  const std::uint32_t fraction = bits & 1023U;
  const std::uint32_t wide_exponent = exponent == 31 ? 255 : exponent + (127 - 15);
  const float size = exponent == 0 ? static_cast<float>(fraction) * 0x1p-24F
                                   : std::bit_cast<float>(wide_exponent << 23U | fraction << 13U);
  return bits >> 15U == 1 ? -size : size;
}

/// A bfloat16 is the top half of a float.
float float_from_bfloat(const char* bytes) {
  return std::bit_cast<float>(std::uint32_t{stored_at<std::uint16_t>(bytes)} << 16U);
}

float float_from_double(const char* bytes) {
  return static_cast<float>(stored_at<double>(bytes));
}

struct TensorDtype {
  std::string_view name;
  std::size_t size_bytes;
  float (*to_float)(const char*);
};

constexpr std::array<TensorDtype, 4> tensor_dtypes{{{"F32", 4, stored_at<float>},
                                                    {"F64", 8, float_from_double},
                                                    {"F16", 2, float_from_half},
                                                    {"BF16", 2, float_from_bfloat}}};

std::string_view tensor_header_text(std::string_view bytes) {
  if (bytes.size() <= 8) {
    refuse_weights_file(fmt::format("the file is cut short, at {} bytes", bytes.size()));
  }
  if (bytes[8] != '{') {
    if (bytes.starts_with("version https://git-lfs")) {
      throw InputError("this is a Git LFS pointer; fetch the weights with `git lfs pull`");
    }
    refuse_weights_file(bytes.starts_with("PK\3\4")
                            ? "this is a zip archive, as torch.save writes, not a safetensors file"
                            : "this is not a safetensors file");
  }
  const auto size = stored_at<std::uint64_t>(bytes.data());
  if (size > max_tensor_header_bytes) {
    throw InputError(fmt::format(
        "the header claims {} bytes, and the limit is {}; save the network alone, without metadata",
        size, max_tensor_header_bytes));
  }
  if (size > bytes.size() - 8) {
    refuse_weights_file(fmt::format("the file is cut short, at {} bytes, inside a header of {}",
                                    bytes.size(), size));
  }
  return bytes.substr(8, size);
}

nlohmann::json parse_tensor_header(std::string_view text) {
  using Event = nlohmann::json::parse_event_t;
  std::set<std::string> names;
  int objects = 0;
  const auto watch = [&](int depth, Event event, const nlohmann::json& value) {
    if (depth > max_tensor_header_depth) {
      refuse_weights_file("the header is nested too deeply");
    }
    if (event == Event::object_start && ++objects > max_tensor_header_objects) {
      throw InputError("the header has too many entries; save a small network alone");
    }
    if (event == Event::key && depth == 1 && !names.insert(value.get<std::string>()).second) {
      refuse_tensor(value.get<std::string>(), "is listed twice");
    }
    return true;
  };
  nlohmann::json header = nlohmann::json::parse(text, watch, /*allow_exceptions=*/false);
  if (!header.is_object()) {
    refuse_weights_file("the header is not valid JSON");
  }
  return header;
}

std::vector<std::size_t> tensor_sizes(const std::string& name, const nlohmann::json& entry,
                                      const char* key) {
  const auto list = entry.find(key);
  if (list == entry.end() || !list->is_array() ||
      !std::all_of(list->begin(), list->end(),
                   [](const nlohmann::json& each) { return each.is_number_unsigned(); })) {
    refuse_tensor(name, fmt::format("needs a list of whole numbers from 0 up as its {}", key));
  }
  return list->get<std::vector<std::size_t>>();
}

Tensor tensor_from(const std::string& name, const nlohmann::json& entry, std::string_view data) {
  const auto dtype = entry.find("dtype");
  if (dtype == entry.end() || !dtype->is_string()) {
    refuse_tensor(name, "has no dtype");
  }
  const std::vector<std::size_t> offsets = tensor_sizes(name, entry, "data_offsets");
  if (offsets.size() != 2 || offsets[0] > offsets[1]) {
    refuse_tensor(name, "needs a start and an end, in that order, as its data_offsets");
  }
  if (offsets[1] > data.size()) {
    refuse_tensor(name, fmt::format("ends at byte {} of the data, which is cut short at {}",
                                    offsets[1], data.size()));
  }
  return {name, dtype->get<std::string>(), tensor_sizes(name, entry, "shape"),
          data.substr(offsets[0], offsets[1] - offsets[0])};
}

void check_tensors_cover(std::vector<Tensor> tensors, std::string_view data) {
  std::stable_sort(tensors.begin(), tensors.end(), [](const Tensor& a, const Tensor& b) {
    return std::pair(a.data.data(), a.data.size()) < std::pair(b.data.data(), b.data.size());
  });
  for (const Tensor& tensor : tensors) {
    if (tensor.data.data() != data.data()) {
      refuse_tensor(tensor.name, tensor.data.data() < data.data() ? "overlaps another"
                                                                  : "has a gap before its data");
    }
    data.remove_prefix(tensor.data.size());
  }
  if (!data.empty()) {
    refuse_weights_file(fmt::format("the last {} bytes belong to no tensor", data.size()));
  }
}

}  // namespace

std::vector<Tensor> list_tensors(std::string_view safetensors_bytes) {
  const std::string_view text = tensor_header_text(safetensors_bytes);
  const std::string_view data = safetensors_bytes.substr(8 + text.size());
  const nlohmann::json header = parse_tensor_header(text);
  std::vector<Tensor> tensors;
  for (const auto& item : header.items()) {
    if (item.key() != "__metadata__") {
      tensors.push_back(tensor_from(item.key(), item.value(), data));
    }
  }
  check_tensors_cover(tensors, data);
  return tensors;
}

std::vector<float> floats_of(const Tensor& tensor) {
  const auto* const dtype =
      std::find_if(tensor_dtypes.begin(), tensor_dtypes.end(),
                   [&](const TensorDtype& each) { return each.name == tensor.dtype; });
  if (dtype == tensor_dtypes.end()) {
    throw InputError(fmt::format("the tensor {} has the dtype {}; save it as F32, F64, F16 or BF16",
                                 quoted_tensor_name(tensor.name),
                                 quoted_tensor_name(tensor.dtype)));
  }
  std::size_t size_bytes = dtype->size_bytes;
  for (const std::size_t extent : tensor.shape) {
    if (extent != 0 && size_bytes > std::numeric_limits<std::size_t>::max() / extent) {
      refuse_tensor(tensor.name, "has a shape whose size overflows");
    }
    size_bytes *= extent;
  }
  if (size_bytes != tensor.data.size()) {
    refuse_tensor(tensor.name, fmt::format("has {} bytes, where its shape and dtype need {}",
                                           tensor.data.size(), size_bytes));
  }
  std::vector<float> values(size_bytes / dtype->size_bytes);
  for (std::size_t index = 0; index < values.size(); ++index) {
    values[index] = dtype->to_float(&tensor.data[index * dtype->size_bytes]);
  }
  return values;
}

std::string quoted_tensor_name(std::string_view name) {
  constexpr std::size_t longest = 60;
  std::string shown(name.substr(0, longest));
  std::replace_if(
      shown.begin(), shown.end(), [](char letter) { return letter < ' ' || letter > '~'; }, '?');
  return fmt::format("'{}{}'", shown, name.size() > longest ? "..." : "");
}

}  // namespace throng::mind
