#include "mind/saved_layers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/error.hpp"
#include "mind/network.hpp"

namespace throng::mind {
namespace {

using SavedLayers = std::vector<SavedLayer>;

/// What stands before `role` in a tensor's name, with its dot. A lone Linear's names have nothing.
std::optional<std::string> layer_prefix(const std::string& name, const std::string& role) {
  if (name != role && !name.ends_with("." + role)) {
    return std::nullopt;
  }
  return name.substr(0, name.size() - role.size());
}

[[noreturn]] void refuse_as_layer(const Tensor& tensor, std::string_view cause) {
  throw InputError(fmt::format("the tensor {} {}; save a model that has only Linear layers",
                               quoted_tensor_name(tensor.name), cause));
}

void check_layer_shape(const Tensor& weight) {
  if (weight.shape.size() != 2 || weight.shape[0] == 0 || weight.shape[1] == 0) {
    refuse_as_layer(weight, "does not have the shape [outputs, inputs]");
  }
  if (const std::size_t width = std::max(weight.shape[0], weight.shape[1]);
      width > max_network_width) {
    throw InputError(
        fmt::format("the tensor {} is {} wide, and the limit is {}; train a narrower network",
                    quoted_tensor_name(weight.name), width, max_network_width));
  }
}

void attach_layer_bias(SavedLayers& layers, const Tensor& tensor) {
  const std::optional<std::string> prefix = layer_prefix(tensor.name, "bias");
  const auto layer = std::find_if(layers.begin(), layers.end(),
                                  [&](const SavedLayer& each) { return each.prefix == prefix; });
  if (layer == layers.end()) {
    refuse_as_layer(tensor, prefix ? "has no weight beside it" : "is neither a weight nor a bias");
  }
  if (tensor.shape != std::vector{layer->outputs()}) {
    refuse_as_layer(tensor, fmt::format("does not have the shape [{}] that its weight needs",
                                        layer->outputs()));
  }
  layer->bias = tensor;
}

SavedLayers saved_layers_of(const std::vector<Tensor>& tensors) {
  SavedLayers layers;
  for (const Tensor& tensor : tensors) {
    if (const std::optional<std::string> prefix = layer_prefix(tensor.name, "weight")) {
      check_layer_shape(tensor);
      layers.push_back({*prefix, tensor});
    }
  }
  for (const Tensor& tensor : tensors) {
    if (!layer_prefix(tensor.name, "weight")) {
      attach_layer_bias(layers, tensor);
    }
  }
  if (layers.empty()) {
    throw InputError("the file holds no tensors; save a model that has a Linear layer");
  }
  if (layers.size() > max_network_layers) {
    throw InputError(fmt::format("there are {} layers, and the limit is {}; train with fewer",
                                 layers.size(), max_network_layers));
  }
  return layers;
}

/// Sorts `fc2` before `fc10`: a run of digits compares by its length, then by its digits.
std::vector<std::size_t> natural_sort_key(std::string_view name) {
  std::vector<std::size_t> key;
  while (!name.empty()) {
    const std::size_t digits = std::min(name.find_first_not_of("0123456789"), name.size());
    std::string_view part = name.substr(0, std::max<std::size_t>(digits, 1));
    name.remove_prefix(part.size());
    if (digits > 0) {
      part.remove_prefix(std::min(part.find_first_not_of('0'), digits));
      key.insert(key.end(), {'0', part.size()});
    }
    for (const char letter : part) {
      key.push_back(static_cast<unsigned char>(letter));
    }
  }
  return key;
}

/// Finds the first two orders in which each layer takes as many inputs as the one before gives.
/// Layers are tried in the order given, so that order comes first if it is one.
class LayerChains {
 public:
  explicit LayerChains(const SavedLayers& layers) : layers_(layers) { extend(0, 0); }

  const std::vector<std::vector<std::size_t>>& found() const { return found_; }

 private:
  /// `used` has a bit for each layer in the chain so far, and `width` is what its last gives.
  void extend(std::uint32_t used, std::size_t width) {
    if (chain_.size() == layers_.size()) {
      found_.push_back(chain_);
      return;
    }
    if (dead_ends_.contains({used, width})) {
      return;
    }
    const std::size_t found_before = found_.size();
    for (std::size_t next = 0; next < layers_.size() && found_.size() < 2; ++next) {
      if ((used >> next & 1U) == 0 && (used == 0 || layers_[next].inputs() == width)) {
        chain_.push_back(next);
        extend(used | 1U << next, layers_[next].outputs());
        chain_.pop_back();
      }
    }
    if (found_.size() == found_before) {
      dead_ends_.emplace(used, width);
    }
  }

  const SavedLayers& layers_;
  std::vector<std::size_t> chain_;
  std::vector<std::vector<std::size_t>> found_;
  /// Without these, square layers would be tried in every one of their orders.
  std::set<std::pair<std::uint32_t, std::size_t>> dead_ends_;
};

std::string layer_shapes_text(const SavedLayers& layers) {
  std::string text;
  for (const SavedLayer& layer : layers) {
    text += fmt::format("{}{} takes {} and gives {}", text.empty() ? "" : ", ",
                        quoted_tensor_name(layer.weight.name), layer.inputs(), layer.outputs());
  }
  return text;
}

SavedLayers in_running_order(SavedLayers layers) {
  std::stable_sort(layers.begin(), layers.end(), [](const SavedLayer& a, const SavedLayer& b) {
    return natural_sort_key(a.prefix) < natural_sort_key(b.prefix);
  });
  const std::vector<std::vector<std::size_t>> chains = LayerChains(layers).found();
  if (chains.empty()) {
    throw InputError(fmt::format(
        "the layers do not chain in any order ({}); save a model in which each feeds the next",
        layer_shapes_text(layers)));
  }
  if (chains.size() > 1 && !std::is_sorted(chains[0].begin(), chains[0].end())) {
    throw InputError(
        fmt::format("the layers chain in more than one order, but not in that of their names ({}); "
                    "number them as they run, such as fc1, fc2, fc3",
                    layer_shapes_text(layers)));
  }
  SavedLayers ordered;
  for (const std::size_t index : chains[0]) {
    ordered.push_back(layers[index]);
  }
  return ordered;
}

}  // namespace

std::vector<SavedLayer> read_saved_layers(std::string_view safetensors_bytes) {
  return in_running_order(saved_layers_of(list_tensors(safetensors_bytes)));
}

}  // namespace throng::mind
