#include "scenario/event_pattern.hpp"

#include <algorithm>

#include "content/fields.hpp"
#include "scenario/interval.hpp"
#include "scenario/schema.hpp"
#include "throng/v1/events.pb.h"

namespace throng::scenario {
namespace {

ValueTest test_text(std::string text) {
  return [text = std::move(text)](const EventLine& value, const Scene&) {
    return text == (value.is_string() ? value.get<std::string>()
                    : value.is_null() ? ""
                                      : value.dump());
  };
}

ValueTest test_number(const content::Node& node, std::string_view name,
                      content::Diagnostics& faults) {
  return [wanted = read_interval(node, name, {}, faults)](const EventLine& value, const Scene&) {
    return value.is_number() ? wanted.contains(value.get<double>())
                             : value.is_null() && wanted.contains(0.0);
  };
}

ValueTest test_entity(std::string key) {
  return [key = std::move(key)](const EventLine& value, const Scene& scene) {
    return value.is_string()
               ? value == key
               : scene.is_named(EntityId{value.is_number() ? value.get<std::uint64_t>() : 0}, key);
  };
}

ValueTest test_flag(bool wanted) {
  return [wanted](const EventLine& value, const Scene&) { return (value == true) == wanted; };
}

ValueTest test_point(Vec3 point) {
  return [point](const EventLine& value, const Scene&) {
    return value.is_object() && distance(point, {value.value("x", 0.0F), value.value("y", 0.0F),
                                                 value.value("z", 0.0F)}) <= number_tolerance;
  };
}

bool looks_numeric(const content::Node& node) {
  return node.kind == content::Node::Kind::map ||
         (!node.quoted && content::parse_number(node.text));
}

ValueTest read_value_test(const content::Node& node, const FieldSchema& field,
                          Vocabulary& vocabulary, content::Diagnostics& faults) {
  const std::string& name = field.name();
  switch (field.cpp_type()) {
    case FieldSchema::CPPTYPE_ENUM:
      read_enum(node, field, faults);
      return test_text(node.text);
    case FieldSchema::CPPTYPE_BOOL:
      return test_flag(read_flag(node, faults));
    case FieldSchema::CPPTYPE_STRING:
      if (name == "key") {
        return test_text(vocabulary.read_key_or_none(node, faults));
      }
      return test_text(node.quoted ? node.text : content::read_text(node, name, faults));
    case FieldSchema::CPPTYPE_UINT64:
      // This is the type of ids, which a scenario cannot know, so a key may stand for one.
      return looks_numeric(node) ? test_number(node, name, faults)
                                 : test_entity(vocabulary.read_key_or_none(node, faults));
    case FieldSchema::CPPTYPE_MESSAGE:
      return looks_numeric(node) ? test_number(node, name, faults)
                                 : test_text(content::read_text(node, name, faults));
    default:
      return test_number(node, name, faults);
  }
}

FieldPattern read_field_pattern(const content::Node& node, const FieldSchema& field,
                                Vocabulary& vocabulary, content::Diagnostics& faults) {
  FieldPattern pattern{field.name()};
  if (field.message_type() == v1::Vec3::descriptor()) {
    pattern.alternatives.push_back(test_point(content::read_point(node, field.name(), faults)));
    return pattern;
  }
  for (const content::Node& value : read_alternatives(node, field.name(), faults)) {
    pattern.alternatives.push_back(read_value_test(value, field, vocabulary, faults));
  }
  return pattern;
}

/// A line has the fields of an Event, with the position's spread out, and its tick and instance.
std::vector<const FieldSchema*> fields_of_a_line() {
  std::vector<const FieldSchema*> fields;
  for (const FieldSchema* field : fields_of(*v1::Event::descriptor())) {
    if (field->number() == v1::Event::kPositionFieldNumber) {
      const std::vector<const FieldSchema*> axes = fields_of(*field->message_type());
      fields.insert(fields.end(), axes.begin(), axes.end());
    } else if (!field->is_repeated()) {
      fields.push_back(field);
    }
  }
  for (const int number :
       {v1::TickEvents::kTickFieldNumber, v1::TickEvents::kInstanceFieldNumber}) {
    fields.push_back(v1::TickEvents::descriptor()->FindFieldByNumber(number));
  }
  return fields;
}

bool matches_field(const FieldPattern& field, const EventLine& event, const Scene& scene) {
  const EventLine value = event.value(field.name, EventLine());
  return std::any_of(field.alternatives.begin(), field.alternatives.end(),
                     [&](const ValueTest& test) { return test(value, scene); });
}

}  // namespace

EventPattern read_event_pattern(const content::Node& node, Vocabulary& vocabulary,
                                content::Diagnostics& faults) {
  if (node.kind != content::Node::Kind::map) {
    const FieldSchema& kind =
        *v1::Event::descriptor()->FindFieldByNumber(v1::Event::kKindFieldNumber);
    return {read_field_pattern(node, kind, vocabulary, faults)};
  }
  EventPattern pattern;
  content::Fields fields(node, "an event", faults);
  for (const FieldSchema* field : fields_of_a_line()) {
    if (const content::Node* value = fields.optional(field->name())) {
      pattern.push_back(read_field_pattern(*value, *field, vocabulary, faults));
    }
  }
  return pattern;
}

bool matches(const EventPattern& pattern, const EventLine& event, const Scene& scene) {
  return std::all_of(pattern.begin(), pattern.end(),
                     [&](const FieldPattern& field) { return matches_field(field, event, scene); });
}

bool matches_kind(const EventPattern& pattern, const EventLine& event, const Scene& scene) {
  return std::all_of(pattern.begin(), pattern.end(), [&](const FieldPattern& field) {
    return field.name != "kind" || matches_field(field, event, scene);
  });
}

}  // namespace throng::scenario
