/// A small neural network of fully connected layers, whose outputs are the same bit for bit with
/// any compiler and vector width.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace throng::mind {

enum class Activation : std::uint8_t { relu, tanh, sigmoid };

/// The most inputs or outputs that a layer may have.
constexpr std::size_t max_network_width = 256;
constexpr std::size_t max_network_layers = 16;

/// Immutable, so threads may share one.
class Network {
 public:
  /// A layer is a tensor `PREFIX.weight` of shape [outputs, inputs], with or without `PREFIX.bias`,
  /// as PyTorch saves a Linear. The file does not record their order. It is the natural order of
  /// the prefixes (`fc2` before `fc10`) if the shapes chain that way, or else the only order in
  /// which they do.
  ///
  /// Throws an InputError that names the cause and the remedy; the caller adds the place.
  Network(std::string_view safetensors_bytes, Activation hidden);

  std::size_t inputs() const { return layers_.front().inputs; }
  std::size_t outputs() const { return layers_.back().outputs; }

  /// The number of inputs, then of each layer's outputs.
  std::vector<std::size_t> widths() const;

  /// The spans must hold inputs() and outputs() values. Each sum starts from its bias and adds its
  /// inputs in index order. The last layer is linear. Allocates nothing.
  ///
  /// An output can be infinite or NaN, if an input is or a sum overflows.
  void infer(std::span<const float> inputs, std::span<float> outputs) const;

 private:
  struct Dense {
    std::size_t inputs;
    std::size_t outputs;
    /// A row of biases, then a row of weights for each input. A row has a column for each output,
    /// and is padded with zeros to whole vectors.
    std::vector<float> rows;
  };

  std::vector<Dense> layers_;
  Activation hidden_;
};

}  // namespace throng::mind
