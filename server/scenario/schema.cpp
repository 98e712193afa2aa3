#include "scenario/schema.hpp"

#include <algorithm>
#include <cctype>

#include "content/fields.hpp"
#include "content/files.hpp"

namespace throng::scenario {

std::vector<const FieldSchema*> fields_of(const MessageSchema& message) {
  std::vector<const FieldSchema*> fields;
  fields.reserve(message.field_count());
  for (int index = 0; index < message.field_count(); ++index) {
    fields.push_back(message.field(index));
  }
  return fields;
}

int read_enum(const content::Node& node, const FieldSchema& field, content::Diagnostics& faults) {
  const google::protobuf::EnumDescriptor& values = *field.enum_type();
  // The schema's linter makes the first value PREFIX_UNSPECIFIED, and gives all that prefix.
  const std::size_t prefix_size = values.value(0)->name().rfind('_') + 1;
  std::vector<std::string> names;
  for (int index = 1; index < values.value_count(); ++index) {
    names.push_back(content::in_lower_case(values.value(index)->name().substr(prefix_size)));
  }
  const auto index = content::read_choice(node, field.name(), names, faults);
  return index ? values.value(static_cast<int>(*index) + 1)->number() : 0;
}

bool read_flag(const content::Node& node, content::Diagnostics& faults) {
  if (node.text != "true" && node.text != "false") {
    faults.error(node.at, "this must be true or false");
  }
  return node.text == "true";
}

}  // namespace throng::scenario
