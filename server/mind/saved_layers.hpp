/// Finding the layers of a network among the tensors of a file, and the order in which they run.
#pragma once

#include <optional>

#include "mind/safetensors.hpp"

namespace throng::mind {

/// A fully connected layer as a file holds it.
struct SavedLayer {
  std::string prefix;
  Tensor weight;
  std::optional<Tensor> bias;

  std::size_t inputs() const { return weight.shape[1]; }
  std::size_t outputs() const { return weight.shape[0]; }
};

/// As `Network` describes. They point into the bytes. Throws an InputError.
std::vector<SavedLayer> read_saved_layers(std::string_view safetensors_bytes);

}  // namespace throng::mind
