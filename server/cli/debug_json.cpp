#include "cli/debug_json.hpp"

#include <google/protobuf/reflection.h>
#include <vector>

#include "cli/moments.hpp"
#include "content/fields.hpp"
#include "throng/v1/requests.pb.h"
#include "wire/geometry.hpp"

namespace throng::cli {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

void add_messages(JsonObject& json, const Message& message, const FieldDescriptor* field) {
  std::vector<JsonObject> objects;
  std::vector<Vec3> points;
  JsonObject named;
  std::set<std::string> names;
  for (const Message& item :
       message.GetReflection()->GetRepeatedFieldRef<Message>(message, field)) {
    if (const auto* point = dynamic_cast<const v1::Vec3*>(&item)) {
      points.push_back(wire::decode(*point));
    } else if (const auto* reading = dynamic_cast<const v1::Reading*>(&item)) {
      if (names.insert(reading->name()).second) {
        add_reading(named, reading->name(), reading->value());
      }
    } else if (const auto* raw_field = dynamic_cast<const v1::InspectedField*>(&item)) {
      named.text(raw_field->name(), raw_field->value());
    } else {
      add_message(objects.emplace_back(), item);
    }
  }
  if (field->message_type() == v1::Vec3::descriptor()) {
    json.points(field->name(), points);
  } else if (field->message_type() == v1::Reading::descriptor() ||
             field->message_type() == v1::InspectedField::descriptor()) {
    json.object(field->name(), named);
  } else {
    json.objects(field->name(), objects);
  }
}

void add_list(JsonObject& json, const Message& message, const FieldDescriptor* field) {
  const google::protobuf::Reflection& mirror = *message.GetReflection();
  if (field->cpp_type() == FieldDescriptor::CPPTYPE_MESSAGE) {
    add_messages(json, message, field);
  } else if (field->cpp_type() == FieldDescriptor::CPPTYPE_STRING) {
    const auto texts = mirror.GetRepeatedFieldRef<std::string>(message, field);
    json.texts(field->name(), std::vector<std::string>(texts.begin(), texts.end()));
  } else {
    const auto counts = mirror.GetRepeatedFieldRef<std::uint32_t>(message, field);
    json.counts(field->name(), std::vector<std::uint64_t>(counts.begin(), counts.end()));
  }
}

void add_single(JsonObject& json, const Message& message, const FieldDescriptor* field) {
  const google::protobuf::Reflection& mirror = *message.GetReflection();
  const std::string& name = field->name();
  switch (field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_MESSAGE:
      if (const auto* point = dynamic_cast<const v1::Vec3*>(&mirror.GetMessage(message, field))) {
        json.point(name, wire::decode(*point));
      } else {
        JsonObject inner;
        add_message(inner, mirror.GetMessage(message, field));
        json.object(name, inner);
      }
      break;
    case FieldDescriptor::CPPTYPE_STRING:
      json.text(name, mirror.GetString(message, field));
      break;
    case FieldDescriptor::CPPTYPE_BOOL:
      json.flag(name, mirror.GetBool(message, field));
      break;
    case FieldDescriptor::CPPTYPE_FLOAT:
      json.number(name, mirror.GetFloat(message, field));
      break;
    case FieldDescriptor::CPPTYPE_UINT32:
      json.count(name, mirror.GetUInt32(message, field));
      break;
    case FieldDescriptor::CPPTYPE_UINT64:
      json.count(name, mirror.GetUInt64(message, field));
      break;
    default:
      // Only `unix_ms` is signed.
      if (const std::int64_t unix_ms = mirror.GetInt64(message, field); unix_ms != 0) {
        json.text("time", format_utc(unix_ms));
      }
  }
}

}  // namespace

void add_message(JsonObject& json, const Message& message,
                 const std::set<std::string_view>& left_out) {
  for (int place = 0; place < message.GetDescriptor()->field_count(); ++place) {
    const FieldDescriptor* field = message.GetDescriptor()->field(place);
    if (left_out.contains(field->name())) {
      continue;
    }
    if (field->is_repeated()) {
      add_list(json, message, field);
    } else if (!field->has_presence() || message.GetReflection()->HasField(message, field)) {
      add_single(json, message, field);
    }
  }
}

void add_reading(JsonObject& json, std::string_view name, const std::string& value) {
  if (const std::optional<double> number = content::parse_number(value)) {
    json.number(name, *number);
  } else if (value == "true" || value == "false") {
    json.flag(name, value == "true");
  } else {
    json.text(name, value);
  }
}

}  // namespace throng::cli
