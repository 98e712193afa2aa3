#include "scenario/command_reader.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "scenario/schema.hpp"
#include "throng/v1/commands.pb.h"
#include "wire/command_lines.hpp"

namespace throng::scenario {
namespace {

using Json = nlohmann::json;

Json convert_message(const content::Node& node, const MessageSchema& schema, std::string_view what,
                     content::Diagnostics& faults);

/// For Protobuf's own types that hold any JSON.
Json convert_untyped(const content::Node& node) {
  if (node.kind == content::Node::Kind::scalar) {
    const Json literal = Json::parse(node.text, nullptr, false);
    return !node.quoted && (literal.is_number() || literal.is_boolean()) ? literal
                                                                         : Json(node.text);
  }
  Json json = node.kind == content::Node::Kind::list ? Json::array() : Json::object();
  for (std::size_t index = 0; index < node.items.size(); ++index) {
    (node.keys.empty() ? json[index] : json[node.keys[index].text]) =
        convert_untyped(node.items[index]);
  }
  return json;
}

Json convert_integer(const content::Node& node, const FieldSchema& field,
                     content::Diagnostics& faults) {
  const bool is_unsigned = field.cpp_type() == FieldSchema::CPPTYPE_UINT32 ||
                           field.cpp_type() == FieldSchema::CPPTYPE_UINT64;
  const std::optional<std::int64_t> number = content::parse_integer(node.text);
  if (!number || (is_unsigned && *number < 0)) {
    faults.error(node.at, fmt::format("{} must be a whole number{}", field.json_name(),
                                      is_unsigned ? " from 0" : ""));
  }
  return number.value_or(0);
}

Json convert_value(const content::Node& node, const FieldSchema& field,
                   content::Diagnostics& faults) {
  const std::string& name = field.json_name();
  switch (field.cpp_type()) {
    case FieldSchema::CPPTYPE_MESSAGE:
      return convert_message(node, *field.message_type(), name, faults);
    case FieldSchema::CPPTYPE_STRING:
      return node.quoted ? node.text : content::read_text(node, name, faults);
    case FieldSchema::CPPTYPE_BOOL:
      return read_flag(node, faults);
    case FieldSchema::CPPTYPE_ENUM:
      return read_enum(node, field, faults);
    case FieldSchema::CPPTYPE_FLOAT:
    case FieldSchema::CPPTYPE_DOUBLE:
      content::read_number(node, name, content::any_number, faults);
      return content::parse_number(node.text).value_or(0);
    default:
      return convert_integer(node, field, faults);
  }
}

bool is_point_schema(const MessageSchema* schema) {
  return schema == v1::Vec3::descriptor() || schema == v1::Vec2::descriptor();
}

Json convert_field(const content::Node& node, const FieldSchema& field,
                   content::Diagnostics& faults) {
  if (field.is_map()) {
    Json map = Json::object();
    for (const content::Entry& entry : content::read_entries(&node, field.json_name(), faults)) {
      map[entry.name->text] =
          convert_value(*entry.body, *field.message_type()->map_value(), faults);
    }
    return map;
  }
  if (field.is_repeated()) {
    Json list = Json::array();
    for (const content::Node& item : content::read_list(&node)) {
      list.push_back(convert_value(item, field, faults));
    }
    return list;
  }
  return convert_value(node, field, faults);
}

/// Returns the value of the last member of a oneof that is given, or null.
const content::Node* convert_fields(content::Fields& fields,
                                    std::span<const FieldSchema* const> schemas, Json& json) {
  const FieldSchema* chosen = nullptr;
  const content::Node* chosen_value = nullptr;
  for (const FieldSchema* field : schemas) {
    const content::Node* value = fields.optional(field->json_name());
    if (value == nullptr) {
      continue;
    }
    json[field->json_name()] = convert_field(*value, *field, fields.faults());
    if (field->real_containing_oneof() != nullptr) {
      if (chosen != nullptr && chosen->containing_oneof() == field->containing_oneof()) {
        fields.faults().error(value->at, fmt::format("'{}' cannot go with '{}'; remove one of them",
                                                     field->json_name(), chosen->json_name()));
      }
      chosen = field;
      chosen_value = value;
    }
  }
  return chosen_value;
}

Json convert_point(const content::Node& node, const MessageSchema& schema, std::string_view what,
                   content::Diagnostics& faults) {
  const std::vector<const FieldSchema*> axes = fields_of(schema);
  Json json = Json::object();
  if (node.items.size() != axes.size()) {
    faults.error(node.at, fmt::format("{} must be a point, as {}", what,
                                      axes.size() == 3 ? "[x, y, z]" : "[x, z]"));
    return json;
  }
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    json[axes[axis]->json_name()] = convert_value(node.items[axis], *axes[axis], faults);
  }
  return json;
}

Json convert_message(const content::Node& node, const MessageSchema& schema, std::string_view what,
                     content::Diagnostics& faults) {
  if (schema.file()->package() == "google.protobuf") {
    return convert_untyped(node);
  }
  if (is_point_schema(&schema) && node.kind != content::Node::Kind::map) {
    return convert_point(node, schema, what, faults);
  }
  Json json = Json::object();
  if (node.kind == content::Node::Kind::scalar && schema.FindFieldByName("key") != nullptr) {
    json["key"] = node.text;
  } else {
    content::Fields fields(node, what, faults);
    convert_fields(fields, fields_of(schema), json);
  }
  return json;
}

}  // namespace

WrittenCommand read_command(content::Fields& fields) {
  std::vector<const FieldSchema*> schemas = fields_of(*v1::Command::descriptor());
  std::erase(schemas, v1::Command::descriptor()->FindFieldByNumber(v1::Command::kTickFieldNumber));
  const std::size_t earlier_faults = fields.faults().error_count();
  Json json = Json::object();
  WrittenCommand written{.action = convert_fields(fields, schemas, json)};
  if (written.action != nullptr && fields.faults().error_count() == earlier_faults) {
    try {
      written.command = wire::parse_command(json.dump(), "").command;
    } catch (const InputError& error) {
      // It begins with the empty place and a colon.
      const std::string_view cause = error.what();
      fields.faults().error(written.action->at, cause.substr(cause.find(' ') + 1));
    }
  }
  return written;
}

}  // namespace throng::scenario
