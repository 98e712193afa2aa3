#include "mind/network.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <cstring>
#include <limits>

#include "core/error.hpp"
#include "core/exponential.hpp"
#include "mind/saved_layers.hpp"

namespace throng::mind {
namespace {

/// A lane is one output, so vectors change no sum's order. The type is spelt out because GCC at -O2
/// leaves some of these loops scalar.
constexpr std::size_t dense_lanes = 4;
using DenseVector [[gnu::vector_size(dense_lanes * sizeof(float))]] = float;
static_assert(max_network_width % dense_lanes == 0);

std::size_t dense_row_length(std::size_t outputs) {
  return (outputs + dense_lanes - 1) / dense_lanes * dense_lanes;
}

std::vector<float> finite_floats_of(const Tensor& tensor) {
  std::vector<float> values = floats_of(tensor);
  if (!std::all_of(values.begin(), values.end(), [](float each) { return std::isfinite(each); })) {
    throw InputError(fmt::format(
        "the tensor {} holds a value that is NaN, infinite or too large for a 32-bit float; "
        "check that the training did not diverge",
        quoted_tensor_name(tensor.name)));
  }
  return values;
}

std::vector<float> dense_rows_of(const SavedLayer& layer) {
  const std::size_t row_length = dense_row_length(layer.outputs());
  std::vector<float> rows = layer.bias ? finite_floats_of(*layer.bias) : std::vector<float>();
  rows.resize((1 + layer.inputs()) * row_length);
  const std::vector<float> weights = finite_floats_of(layer.weight);
  for (std::size_t output = 0; output < layer.outputs(); ++output) {
    for (std::size_t input = 0; input < layer.inputs(); ++input) {
      rows[(1 + input) * row_length + output] = weights[output * layer.inputs() + input];
    }
  }
  return rows;
}

DenseVector dense_vector_at(const float* values) {
  DenseVector vector;
  std::memcpy(&vector, values, sizeof(vector));
  return vector;
}

/// Fills `sums`, which is as long as a row, from `first` on. Several vectors are summed side by
/// side while they fit, since each addition must wait for the last. Unrolling keeps them in
/// registers.
template <std::size_t Vectors>
void sum_dense_rows(const float* rows, std::span<const float> inputs, std::span<float> sums,
                    std::size_t first) {
  for (; first + Vectors * dense_lanes <= sums.size(); first += Vectors * dense_lanes) {
    const float* row = rows + first;
    std::array<DenseVector, Vectors> block;
    std::memcpy(block.data(), row, sizeof(block));
    for (const float input : inputs) {
      row += sums.size();
#pragma GCC unroll 4
      for (std::size_t index = 0; index < Vectors; ++index) {
        block[index] += dense_vector_at(row + index * dense_lanes) * input;
      }
    }
    std::memcpy(&sums[first], block.data(), sizeof(block));
  }
  if constexpr (Vectors > 1) {
    sum_dense_rows<Vectors / 2>(rows, inputs, sums, first);
  }
}

void apply_activation(Activation activation, std::span<float> sums) {
  switch (activation) {
    case Activation::relu:
      // At -O2, GCC vectorises only a loop whose count it knows.
      for (std::size_t first = 0; first < sums.size(); first += dense_lanes) {
        for (float& sum : sums.subspan(first).first<dense_lanes>()) {
          sum = sum < 0 ? 0 : sum;
        }
      }
      break;
    case Activation::tanh:
      std::transform(sums.begin(), sums.end(), sums.begin(), tanh_of);
      break;
    case Activation::sigmoid:
      std::transform(sums.begin(), sums.end(), sums.begin(), logistic_of);
      break;
  }
}

}  // namespace

Network::Network(std::string_view safetensors_bytes, Activation hidden) : hidden_(hidden) {
  for (const SavedLayer& layer : read_saved_layers(safetensors_bytes)) {
    layers_.push_back({layer.inputs(), layer.outputs(), dense_rows_of(layer)});
  }
}

std::vector<std::size_t> Network::widths() const {
  std::vector<std::size_t> result{inputs()};
  for (const Dense& layer : layers_) {
    result.push_back(layer.outputs);
  }
  return result;
}

void Network::infer(std::span<const float> inputs, std::span<float> outputs) const {
  assert(inputs.size() == this->inputs() && outputs.size() == this->outputs());
  // Not cleared, which would take longer than a small network does.
  alignas(64) std::array<std::array<float, max_network_width>, 2> buffers;
  std::span<const float> values = inputs;
  for (std::size_t index = 0; index < layers_.size(); ++index) {
    const Dense& layer = layers_[index];
    const std::span<float> sums(buffers[index % 2].data(), dense_row_length(layer.outputs));
    sum_dense_rows<4>(layer.rows.data(), values, sums, 0);
    if (index + 1 < layers_.size()) {
      apply_activation(hidden_, sums);
    }
    values = sums.first(layer.outputs);
  }
  // Which of two NaNs a sum keeps depends on how the compiler ordered its operands.
  std::transform(values.begin(), values.end(), outputs.begin(), [](float value) {
    return std::isnan(value) ? std::numeric_limits<float>::quiet_NaN() : value;
  });
}

}  // namespace throng::mind
