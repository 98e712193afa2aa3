#include "nav/levels/samples.hpp"

#include <meshoptimizer.h>

#include <boost/crc.hpp>

namespace throng::test {
namespace {

const std::vector<float> floor_points{0, 0, 0, 0, 0, 4, 8, 0, 4, 8, 0, 0};

std::string floor_json(const std::string& views, const std::string& buffers) {
  return R"({"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],)"
         R"("meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":1,"material":0}]}],)"
         R"("materials":[{"name":"Grass"}],"images":[{"uri":"missing.png"}],"accessors":[)"
         R"({"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"},)"
         R"({"bufferView":1,"componentType":5123,"count":6,"type":"SCALAR"}],"bufferViews":[)" +
         views + R"(],"buffers":[)" + buffers + "]}";
}

std::string big_endian(std::size_t value, int bytes = 4) {
  std::string out;
  while (bytes-- > 0) {
    out += static_cast<char>(value >> (8 * bytes));
  }
  return out;
}

std::string png_chunk(const std::string& type, const std::string& data) {
  boost::crc_32_type crc;
  crc.process_bytes((type + data).data(), 4 + data.size());
  return big_endian(data.size()) + type + data + big_endian(crc.checksum());
}

}  // namespace

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

std::string base64(std::string_view bytes) {
  std::string text;
  for (std::size_t bit = 0; bit < bytes.size() * 8; bit += 6) {
    const auto byte = [&](std::size_t at) {
      return at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0U;
    };
    text += "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
        [(byte(bit / 8) << 8U | byte(bit / 8 + 1)) >> (10 - bit % 8) & 63U];
  }
  return text.append((4 - text.size() % 4) % 4, '=');
}

std::string GltfSample::glb() const {
  const auto chunk = [](const std::string& type, std::string data, char padding) {
    data.append((4 - data.size() % 4) % 4, padding);
    return packed<std::uint32_t>({static_cast<std::uint32_t>(data.size())}) + type + data;
  };
  const std::string chunks = chunk("JSON", json, ' ') + chunk({"BIN\0", 4}, buffer, '\0');
  return "glTF" + packed<std::uint32_t>({2, static_cast<std::uint32_t>(12 + chunks.size())}) +
         chunks;
}

std::string GltfSample::gltf(const std::string& uri) const {
  return replaced(json, R"("buffers":[{)", R"("buffers":[{"uri":")" + uri + "\",");
}

GltfSample gltf_floor() {
  return {floor_json(R"({"buffer":0,"byteLength":48},{"buffer":0,"byteOffset":48,"byteLength":12})",
                     R"({"byteLength":60})"),
          packed(floor_points) + packed<std::uint16_t>({0, 1, 2, 0, 2, 3})};
}

GltfSample meshopt_floor() {
  // The exponential filter's numbers: an exponent of 2 in the top byte, over a mantissa.
  std::vector<std::uint32_t> points;
  points.reserve(floor_points.size());
  for (const float value : floor_points) {
    points.push_back(2U << 24U | static_cast<std::uint32_t>(value / 4));
  }
  const std::vector<unsigned> corners{0, 1, 2, 0, 2, 3};
  std::vector<unsigned char> vertices(1000);
  std::vector<unsigned char> indices(1000);
  vertices.resize(meshopt_encodeVertexBuffer(vertices.data(), 1000, points.data(), 4, 12));
  indices.resize(meshopt_encodeIndexBuffer(indices.data(), 1000, corners.data(), 6));
  const std::string split = std::to_string(vertices.size());
  const std::string extension = R"("extensions":{"EXT_meshopt_compression":{)";
  return {
      floor_json(
          R"({"buffer":1,"byteLength":48,)" + extension + R"("buffer":0,"byteLength":)" + split +
              R"(,"byteStride":12,"count":4,"mode":"ATTRIBUTES","filter":"EXPONENTIAL")"
              R"(}}},{"buffer":1,"byteOffset":48,"byteLength":12,)" +
              extension + R"("buffer":0,"byteOffset":)" + split + R"(,"byteLength":)" +
              std::to_string(indices.size()) + R"(,"byteStride":2,"count":6,"mode":"TRIANGLES"}}})",
          R"({"byteLength":)" + std::to_string(vertices.size() + indices.size()) +
              R"(},{"byteLength":60,)" + extension + R"("fallback":true}}})"),
      packed(vertices) + packed(indices)};
}

std::string png(std::uint32_t width, std::uint32_t height, int bits, int channels,
                const std::vector<std::uint16_t>& samples) {
  std::string rows;
  for (std::size_t at = 0; at < samples.size(); ++at) {
    rows.append(at % (std::size_t{width} * channels) == 0 ? 1 : 0, '\0');
    rows += big_endian(samples[at], bits / 8);
  }
  std::size_t low = 1;
  std::size_t high = 0;
  for (const char byte : rows) {
    low = (low + static_cast<unsigned char>(byte)) % 65521;
    high = (high + low) % 65521;
  }
  const auto size = static_cast<std::uint16_t>(rows.size());
  return "\x89PNG\r\n\x1A\n" +
         png_chunk("IHDR", big_endian(width) + big_endian(height) + big_endian(bits, 1) +
                               big_endian(channels - 1, 1) + big_endian(0, 3)) +
         png_chunk("IDAT", "\x78\x01\x01" +
                               packed<std::uint16_t>({size, static_cast<std::uint16_t>(~size)}) +
                               rows + big_endian(high << 16U | low)) +
         png_chunk("IEND", "");
}

}  // namespace throng::test
