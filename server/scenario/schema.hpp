/// Reading nodes against the protocol's schema, for both commands and events.
#pragma once

#include <google/protobuf/descriptor.h>

#include <vector>

#include "content/node.hpp"

namespace throng::scenario {

using MessageSchema = google::protobuf::Descriptor;
using FieldSchema = google::protobuf::FieldDescriptor;

std::vector<const FieldSchema*> fields_of(const MessageSchema& message);

/// The number of a value that is named in lower case and without its prefix, such as `order_done`.
int read_enum(const content::Node& node, const FieldSchema& field, content::Diagnostics& faults);

bool read_flag(const content::Node& node, content::Diagnostics& faults);

}  // namespace throng::scenario
