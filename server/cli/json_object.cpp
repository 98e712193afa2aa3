#include "cli/json_object.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace throng::cli {
namespace {

void append_quoted(std::string& out, std::string_view text) {
  const bool is_plain = std::all_of(text.begin(), text.end(), [](char letter) {
    return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
  });
  if (is_plain) {
    out.append(1, '"').append(text).append(1, '"');
  } else {
    out += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  }
}

template <typename Number>
std::string format_number(Number value) {
  return std::isfinite(value) ? fmt::format("{}", value) : "null";
}

std::string format_point(Vec3 value) {
  return fmt::format("[{},{},{}]", format_number(value.x), format_number(value.y),
                     format_number(value.z));
}

}  // namespace

JsonObject& JsonObject::add(std::string_view name, std::string_view json) {
  fields_ += fields_.empty() ? "" : ",";
  append_quoted(fields_, name);
  fields_.append(1, ':').append(json);
  return *this;
}

JsonObject& JsonObject::text(std::string_view name, std::string_view value) {
  append_quoted(add(name, "").fields_, value);
  return *this;
}

JsonObject& JsonObject::count(std::string_view name, std::uint64_t value) {
  return add(name, std::to_string(value));
}

JsonObject& JsonObject::number(std::string_view name, float value) {
  return add(name, format_number(value));
}

JsonObject& JsonObject::number(std::string_view name, double value) {
  return add(name, format_number(value));
}

JsonObject& JsonObject::flag(std::string_view name, bool value) {
  return add(name, value ? "true" : "false");
}

JsonObject& JsonObject::point(std::string_view name, Vec3 value) {
  return add(name, format_point(value));
}

JsonObject& JsonObject::points(std::string_view name, std::span<const Vec3> values) {
  std::string list;
  for (const Vec3 value : values) {
    list += (list.empty() ? "" : ",") + format_point(value);
  }
  return add(name, "[" + list + "]");
}

JsonObject& JsonObject::object(std::string_view name, const JsonObject& value) {
  return add(name, "{" + value.fields_ + "}");
}

JsonObject& JsonObject::texts(std::string_view name, std::span<const std::string> values) {
  std::string list;
  for (const std::string& value : values) {
    list += list.empty() ? "" : ",";
    append_quoted(list, value);
  }
  return add(name, "[" + list + "]");
}

JsonObject& JsonObject::counts(std::string_view name, std::span<const std::uint64_t> values) {
  return add(name, fmt::format("[{}]", fmt::join(values, ",")));
}

JsonObject& JsonObject::objects(std::string_view name, std::span<const JsonObject> values) {
  std::string list;
  for (const JsonObject& value : values) {
    list += (list.empty() ? "{" : ",{") + value.fields_ + "}";
  }
  return add(name, "[" + list + "]");
}

}  // namespace throng::cli
