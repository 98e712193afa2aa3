/// One line of JSON, written field by field with no tree in between, as a trace has millions.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "core/vec.hpp"

namespace throng::cli {

class JsonObject {
 public:
  /// Bytes that are not UTF-8 become U+FFFD.
  JsonObject& text(std::string_view name, std::string_view value);
  JsonObject& count(std::string_view name, std::uint64_t value);
  /// In the fewest digits that give the same value back; null if it is not finite.
  JsonObject& number(std::string_view name, float value);
  JsonObject& number(std::string_view name, double value);
  JsonObject& flag(std::string_view name, bool value);
  /// As [x, y, z].
  JsonObject& point(std::string_view name, Vec3 value);
  JsonObject& points(std::string_view name, std::span<const Vec3> values);
  JsonObject& object(std::string_view name, const JsonObject& value);
  JsonObject& texts(std::string_view name, std::span<const std::string> values);
  JsonObject& counts(std::string_view name, std::span<const std::uint64_t> values);
  JsonObject& objects(std::string_view name, std::span<const JsonObject> values);

  /// For a value that is JSON already.
  JsonObject& add(std::string_view name, std::string_view json);

  /// The object and a newline.
  std::string line() const { return "{" + fields_ + "}\n"; }

 private:
  std::string fields_;
};

}  // namespace throng::cli
