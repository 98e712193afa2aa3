/// The debugger's messages as the program's JSON: the schema's own names, ids as numbers, points as
/// lists, and readings as objects.
#pragma once

#include <set>

#include "cli/json_object.hpp"

namespace google::protobuf {
class Message;
}

namespace throng::cli {

/// It leaves out the fields that are named, and those that can be absent and are.
void add_message(JsonObject& json, const google::protobuf::Message& message,
                 const std::set<std::string_view>& left_out = {});

/// As a number or a flag, if it reads as one.
void add_reading(JsonObject& json, std::string_view name, const std::string& value);

}  // namespace throng::cli
