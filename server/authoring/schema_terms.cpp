#include "authoring/schema_terms.hpp"

#include <fmt/core.h>

#include <utility>

namespace throng::authoring {

Json schema_of(const Record& record) {
  Json schema{{"title", record.title},
              {"type", "object"},
              {"properties", Json::object()},
              {"additionalProperties", false}};
  for (const Key& key : record.keys) {
    schema["properties"][std::string(key.name)] = terms::with(key.value, "description", key.help);
    if (key.is_required) {
      schema["required"].push_back(key.name);
    }
  }
  for (const std::string_view key : record.one_of) {
    schema["oneOf"].push_back({{"required", Json::array({key})}});
  }
  if (!schema.contains("required") && record.one_of.empty()) {
    schema["type"] = Json::array({"object", "null"});
  }
  return schema;
}

namespace terms {

Json ref(std::string_view id) {
  return {{"$ref", fmt::format("#/definitions/{}", id)}};
}

Json either(std::vector<Json> choices) {
  return {{"anyOf", std::move(choices)}};
}

Json text() {
  return {{"type", Json::array({"string", "number", "boolean"})}};
}

Json flag(bool fallback) {
  return {{"type", "boolean"}, {"default", fallback}};
}

Json number(content::Range range) {
  Json schema{{"type", "number"}};
  if (range.least != content::any_number.least) {
    schema["minimum"] = exact(range.least);
  }
  if (range.most != content::any_number.most) {
    schema["maximum"] = exact(range.most);
  }
  return schema;
}

Json number(float fallback, content::Range range) {
  return with(number(range), "default", exact(fallback));
}

Json whole(std::uint64_t least, std::uint64_t most) {
  return {{"type", "integer"}, {"minimum", least}, {"maximum", most}};
}

Json whole(std::uint64_t fallback, std::uint64_t least, std::uint64_t most) {
  return with(whole(least, most), "default", fallback);
}

Json formula(content::Range range) {
  return either({number(range), ref("number_expression"), ref("curve")});
}

Json one_word_of(std::span<const std::string_view> words) {
  return {{"enum", std::vector(words.begin(), words.end())}};
}

Json choice(std::span<const std::string_view> words) {
  return with(one_word_of(words), "default", words.front());
}

Json tuple(Json item, std::size_t size) {
  return with(list(std::move(item), size), "maxItems", size);
}

Json list(Json item, std::size_t least) {
  const Json schema{{"type", "array"}, {"items", std::move(item)}};
  return least == 0 ? schema : with(schema, "minItems", least);
}

Json some(const Json& item) {
  return either({list(item, 0), item, {{"type", "null"}}});
}

Json named(Json item) {
  return {{"type", Json::array({"object", "null"})}, {"additionalProperties", std::move(item)}};
}

Json some_named(Json item) {
  return {{"type", "object"}, {"additionalProperties", std::move(item)}, {"minProperties", 1}};
}

Json with(Json schema, const char* keyword, Json value) {
  schema[keyword] = std::move(value);
  return schema;
}

Json exact(float value) {
  return Json::parse(fmt::format("{}", value));
}

}  // namespace terms
}  // namespace throng::authoring
