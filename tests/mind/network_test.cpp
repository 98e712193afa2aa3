#include "mind/network.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <cmath>
#include <limits>

#include "core/bytes.hpp"
#include "core/error.hpp"
#include "core/exponential.hpp"
#include "core/random.hpp"
#include "mind/safetensors.hpp"
#include "support/catch.hpp"

namespace throng::mind {
namespace {

using Floats = std::vector<float>;
using Widths = std::vector<std::size_t>;

struct TensorToSave {
  std::string name;
  Widths shape;
  std::string data;
  std::string dtype = "F32";
};

template <typename T>
std::string packed(const std::vector<T>& values) {
  return std::string(bytes_of(std::span(values)));
}

std::string weights_file(const std::string& header, const std::string& data) {
  std::string bytes;
  append_value(bytes, std::uint64_t{header.size()});
  return bytes + header + data;
}

/// With metadata and padding, as PyTorch's files have.
std::string weights_file(const std::vector<TensorToSave>& tensors) {
  std::string header = R"({"__metadata__":{"format":"pt"})";
  std::string data;
  for (const TensorToSave& tensor : tensors) {
    header += fmt::format(R"(,"{}":{{"dtype":"{}","shape":[{}],"data_offsets":[{},{}]}})",
                          tensor.name, tensor.dtype, fmt::join(tensor.shape, ","), data.size(),
                          data.size() + tensor.data.size());
    data += tensor.data;
  }
  header += '}';
  return weights_file(header + std::string(8 - header.size() % 8, ' '), data);
}

TensorToSave zero_tensor(const std::string& name, const Widths& shape) {
  std::size_t count = 1;
  for (const std::size_t extent : shape) {
    count *= extent;
  }
  return {name, shape, packed(Floats(count))};
}

Floats inferred(const Network& network, const Floats& inputs) {
  Floats outputs(network.outputs());
  network.infer(inputs, outputs);
  return outputs;
}

Widths widths_of(const std::vector<TensorToSave>& tensors) {
  return Network(weights_file(tensors), Activation::relu).widths();
}

/// Empty if the file is accepted. Any exception but an InputError fails the test.
std::string network_refusal(const std::string& bytes) {
  try {
    const Network network(bytes, Activation::relu);
    inferred(network, Floats(network.inputs(), 1));
    return "";
  } catch (const InputError& error) {
    return error.what();
  }
}

std::string network_refusal(const std::vector<TensorToSave>& tensors) {
  return network_refusal(weights_file(tensors));
}

Floats random_floats(RandomStream& random, std::size_t count) {
  Floats values(count);
  for (float& value : values) {
    value = random.between(-1, 1);
  }
  return values;
}

/// The plain twin: a network as a textbook writes it, with random weights.
struct PlainNetwork {
  PlainNetwork(const Widths& widths, RandomStream& random) {
    for (std::size_t layer = 1; layer < widths.size(); ++layer) {
      weights.push_back(random_floats(random, widths[layer] * widths[layer - 1]));
      biases.push_back(random_floats(random, widths[layer]));
      const std::string prefix = fmt::format("net.{}.", 2 * layer);
      saved.push_back({prefix + "bias", {widths[layer]}, packed(biases.back())});
      saved.push_back(
          {prefix + "weight", {widths[layer], widths[layer - 1]}, packed(weights.back())});
    }
  }

  Floats infer(Floats values, Activation hidden) const {
    for (std::size_t layer = 0; layer < weights.size(); ++layer) {
      Floats sums = biases[layer];
      for (std::size_t output = 0; output < sums.size(); ++output) {
        float& sum = sums[output];
        for (std::size_t input = 0; input < values.size(); ++input) {
          sum += weights[layer][output * values.size() + input] * values[input];
        }
        if (layer + 1 < weights.size()) {
          sum = hidden == Activation::relu   ? std::max(sum, 0.0F)
                : hidden == Activation::tanh ? tanh_of(sum)
                                             : logistic_of(sum);
        }
      }
      values = sums;
    }
    return values;
  }

  std::vector<Floats> weights;
  std::vector<Floats> biases;
  std::vector<TensorToSave> saved;
};

}  // namespace

TEST_CASE("a network computes exclusive or from the textbook's weights") {
  const Network network(weights_file({{"0.weight", {2, 2}, packed<float>({1, 1, 1, 1})},
                                      {"0.bias", {2}, packed<float>({0, -1})},
                                      {"2.weight", {1, 2}, packed<float>({1, -2})}}),
                        Activation::relu);
  CHECK(network.inputs() == 2);
  CHECK(network.outputs() == 1);
  CHECK(inferred(network, {0, 0}) == Floats{0});
  CHECK(inferred(network, {0, 1}) == Floats{1});
  CHECK(inferred(network, {1, 0}) == Floats{1});
  CHECK(inferred(network, {1, 1}) == Floats{0});
}

TEST_CASE("a network agrees with its plain twin bit for bit") {
  const Activation hidden = GENERATE(Activation::relu, Activation::tanh, Activation::sigmoid);
  RandomStream random(1, EntityId{}, Tick{}, Purpose::test);
  std::vector<Widths> shapes{
      {1, 1}, {6, 16, 16, 4}, {256, 256, 255, 256}, Widths(max_network_layers + 1, 5)};
  for (std::size_t width = 1; width <= 40; ++width) {
    shapes.push_back({1 + random.below(40), width, 1 + random.below(40)});
  }
  for (const Widths& widths : shapes) {
    CAPTURE(widths);
    const PlainNetwork twin(widths, random);
    const Network network(weights_file(twin.saved), hidden);
    REQUIRE(network.widths() == widths);
    for (int draw = 0; draw < 10; ++draw) {
      const Floats inputs = random_floats(random, widths.front());
      REQUIRE(packed(inferred(network, inputs)) == packed(twin.infer(inputs, hidden)));
    }
  }
}

TEST_CASE("every NaN that a network gives has the same bits") {
  const Network network(weights_file({zero_tensor("weight", {1, 2})}), Activation::relu);
  for (const std::uint32_t bits : {0xFFC01234U, 0x7F800000U}) {
    const Floats outputs = inferred(network, {1, std::bit_cast<float>(bits)});
    CHECK(std::bit_cast<std::uint32_t>(outputs[0]) == 0x7FC00000U);
  }
}

TEST_CASE("weights are read from each dtype") {
  const auto column = [](const std::string& dtype, const std::string& data) {
    return inferred(Network(weights_file({{"weight", {4, 1}, data, dtype}}), Activation::relu),
                    {1});
  };
  CHECK(column("F32", packed<float>({1, -2, 0.1F, 3e38F})) == Floats{1, -2, 0.1F, 3e38F});
  CHECK(column("F64", packed<double>({1, -2, 0.1, 1e-300})) == Floats{1, -2, 0.1F, 0});
  CHECK(column("F16", packed<std::uint16_t>({0x3C00, 0xC000, 0x7BFF, 0x0001})) ==
        Floats{1, -2, 65504, 0x1p-24F});
  CHECK(column("BF16", packed<std::uint16_t>({0x3F80, 0xC000, 0x4049, 0x0080})) ==
        Floats{1, -2, 3.140625F, 0x1p-126F});
}

TEST_CASE("every finite half-precision value is read exactly") {
  std::vector<std::uint16_t> halves;
  Floats expected;
  for (std::uint16_t bits = 0; bits < 0x7C00; ++bits) {
    const auto fraction = static_cast<float>(bits % 1024);
    const float size =
        bits < 1024 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, bits / 1024 - 25);
    halves.insert(halves.end(), {bits, static_cast<std::uint16_t>(bits + 0x8000)});
    expected.insert(expected.end(), {size, -size});
  }
  const std::string data = packed(halves);
  CHECK(packed(floats_of({"all", "F16", {halves.size()}, data})) == packed(expected));
}

TEST_CASE("layers run in the natural order of their names") {
  const auto ring = [](const std::string& first, const std::string& second) {
    return widths_of(
        {zero_tensor(second + ".weight", {2, 3}), zero_tensor(first + ".weight", {3, 2})});
  };
  CHECK(ring("2", "10") == Widths{2, 3, 2});
  CHECK(ring("fc", "fc2") == Widths{2, 3, 2});
  CHECK(ring("fc009", "fc10") == Widths{2, 3, 2});
  CHECK(ring("net.9.10", "net.10.9") == Widths{2, 3, 2});
  CHECK(ring("body.99999999999999999999999", "head.0") == Widths{2, 3, 2});
}

TEST_CASE("layers whose names are out of order run in the one order that chains") {
  CHECK(widths_of({zero_tensor("head.weight", {3, 8}), zero_tensor("hidden.weight", {8, 8}),
                   zero_tensor("input.weight", {8, 5})}) == Widths{5, 8, 8, 3});
}

TEST_CASE("layers that chain in no order, or in several, are refused") {
  CHECK_THAT(network_refusal({zero_tensor("a.weight", {3, 2}), zero_tensor("b.weight", {5, 4})}),
             contains("do not chain in any order ('a.weight' takes 2 and gives 3, 'b.weight'"));
  CHECK_THAT(network_refusal({zero_tensor("a.weight", {3, 3}), zero_tensor("b.weight", {3, 3}),
                              zero_tensor("input.weight", {3, 2})}),
             contains("more than one order"));

  // Trying every order of these would take hours.
  std::vector<TensorToSave> squares{zero_tensor("odd.weight", {3, 3})};
  while (squares.size() < max_network_layers) {
    squares.push_back(zero_tensor(fmt::format("{}.weight", squares.size()), {2, 2}));
  }
  CHECK_THAT(network_refusal(squares), contains("do not chain"));
}

TEST_CASE("tensors that are no part of a Linear layer are refused") {
  const auto beside_a_layer = [](const TensorToSave& tensor) {
    return network_refusal({zero_tensor("fc.weight", {3, 2}), tensor});
  };
  CHECK_THAT(beside_a_layer(zero_tensor("log_std", {3})), contains("'log_std' is neither"));
  CHECK_THAT(beside_a_layer(zero_tensor("fc.myweight", {3, 3})), contains("is neither"));
  CHECK_THAT(beside_a_layer(zero_tensor("other.bias", {3})), contains("has no weight beside it"));
  CHECK_THAT(beside_a_layer(zero_tensor("fc.bias", {2})), contains("the shape [3]"));
  for (const Widths& shape : {Widths{}, Widths{3}, Widths{3, 3, 3}, Widths{0, 3}, Widths{3, 0}}) {
    CHECK_THAT(beside_a_layer(zero_tensor("norm.weight", shape)), contains("[outputs, inputs]"));
  }
  CHECK_THAT(beside_a_layer(zero_tensor("\\n" + std::string(999, 'x'), {})),
             contains("'?" + std::string(59, 'x') + "...'"));
  CHECK_THAT(network_refusal(weights_file("{}", "")), contains("no tensors"));
}

TEST_CASE("a network that is too wide or too deep is refused") {
  CHECK_THAT(network_refusal({zero_tensor("weight", {257, 1})}), contains("257 wide"));
  CHECK_THAT(network_refusal({zero_tensor("weight", {1, 257})}), contains("257 wide"));
  RandomStream random(2, EntityId{}, Tick{}, Purpose::test);
  CHECK_THAT(network_refusal(PlainNetwork(Widths(18, 2), random).saved), contains("17 layers"));
}

TEST_CASE("weights that are not finite floats are refused") {
  const auto lone = [](const std::string& dtype, const std::string& data) {
    return network_refusal({{"weight", {1, 1}, data, dtype}});
  };
  const std::string not_a_number = packed<float>({std::numeric_limits<float>::quiet_NaN()});
  CHECK_THAT(lone("F32", not_a_number), contains("'weight' holds a value that is NaN"));
  CHECK_THAT(lone("F64", packed<double>({1e39})), contains("too large"));
  CHECK_THAT(lone("F16", packed<std::uint16_t>({0x7C00})), contains("infinite"));
  CHECK_THAT(lone("BF16", packed<std::uint16_t>({0xFF80})), contains("infinite"));
  CHECK_THAT(lone("I8", "x"), contains("has the dtype 'I8'"));
  CHECK_THAT(network_refusal({zero_tensor("weight", {1, 1}), {"bias", {1}, not_a_number}}),
             contains("'bias' holds"));
}

TEST_CASE("a weights file that is cut short anywhere is refused as that") {
  const std::string whole = weights_file({zero_tensor("weight", {2, 2}), zero_tensor("bias", {2})});
  REQUIRE(network_refusal(whole).empty());
  for (std::size_t size = 0; size < whole.size(); ++size) {
    REQUIRE_THAT(network_refusal(whole.substr(0, size)), contains("cut short"));
  }
  CHECK_THAT(network_refusal(whole + "more"), contains("the last 4 bytes belong to no tensor"));
}

TEST_CASE("other kinds of file are told apart from weights") {
  CHECK_THAT(network_refusal("PK\3\4 archive/data.pkl"), contains("as torch.save writes"));
  CHECK_THAT(network_refusal("version https://git-lfs.github.com/spec/v1"), contains("lfs pull"));
  CHECK_THAT(network_refusal(weights_file("[1, 2]", "")), contains("not a safetensors file"));
}

TEST_CASE("a malformed or outsized weights header is refused") {
  const auto refusal = [](const std::string& header) {
    return network_refusal(weights_file(header, ""));
  };
  CHECK_THAT(refusal(R"({"a": })"), contains("not valid JSON"));
  CHECK_THAT(refusal(R"({"a": 1e999})"), contains("not valid JSON"));
  CHECK_THAT(refusal(R"({"a": 1})"), contains("'a' has no dtype"));
  CHECK_THAT(refusal(R"({"a": {}, "a": {}})"), contains("'a' is listed twice"));
  CHECK_THAT(refusal(R"({"a": )" + std::string(100000, '[')), contains("nested too deeply"));
  CHECK_THAT(refusal("{}" + std::string(1U << 20U, ' ')), contains("the limit is 1048576"));
  CHECK_THAT(refusal(fmt::format(R"({{"a": [{}]}})",
                                 fmt::join(std::vector<std::string>(2000, "{}"), ","))),
             contains("too many entries"));
}

TEST_CASE("offsets and shapes that do not fit the data are refused") {
  const auto refusal = [](std::string_view shape, std::string_view offsets) {
    return network_refusal(weights_file(
        fmt::format(R"({{"bias": {{"dtype": "F32", "shape": [1], "data_offsets": [0, 4]}},
                       "weight": {{"dtype": "F32", "shape": {}, "data_offsets": {}}}}})",
                    shape, offsets),
        packed(Floats(3))));
  };
  REQUIRE(refusal("[1, 2]", "[4, 12]").empty());
  CHECK_THAT(refusal("[1, 2]", "[12, 4]"), contains("a start and an end"));
  CHECK_THAT(refusal("[1, 2]", "[4]"), contains("a start and an end"));
  CHECK_THAT(refusal("[1, 2]", "[-4, 4]"), contains("as its data_offsets"));
  CHECK_THAT(refusal("[1, 2]", "[4, 18446744073709551615]"), contains("cut short at 12"));
  CHECK_THAT(refusal("[1, 3]", "[0, 12]"), contains("overlaps another"));
  CHECK_THAT(refusal("[1, 1]", "[8, 12]"), contains("has a gap"));
  CHECK_THAT(refusal("[1, 3]", "[4, 12]"), contains("has 8 bytes, where its shape and dtype need"));
  CHECK_THAT(refusal("[1, 2.5]", "[4, 12]"), contains("as its shape"));
  CHECK_THAT(refusal("2", "[4, 12]"), contains("as its shape"));
  CHECK_THAT(refusal("[1, 4611686018427387906]", "[4, 12]"), contains("wide"));
  CHECK_THROWS_WITH(floats_of({"a", "F32", {1ULL << 31U, 1ULL << 31U}, ""}), contains("overflows"));
}

TEST_CASE("a corrupted weights file is either refused with a remedy or runs") {
  RandomStream random(3, EntityId{}, Tick{}, Purpose::test);
  const std::string sound = weights_file(PlainNetwork({2, 3, 3, 1}, random).saved);
  constexpr std::string_view likely = "0123456789-.,:[]{}\"e ";
  int refused = 0;
  for (int round = 0; round < 10000; ++round) {
    std::string bytes = sound;
    for (std::uint32_t left = 1 + random.below(3); left > 0; --left) {
      bytes[random.bits() % bytes.size()] = random.chance(0.7F)
                                                ? likely[random.bits() % likely.size()]
                                                : static_cast<char>(random.below(256));
    }
    if (const std::string refusal = network_refusal(bytes); !refusal.empty()) {
      ++refused;
      REQUIRE_THAT(refusal, contains("; "));
    }
  }
  CHECK(refused > 5000);
  CHECK(refused < 10000);
}

}  // namespace throng::mind
