#include "wire/command_lines.hpp"

#include <fmt/core.h>
#include <google/protobuf/util/json_util.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "content/files.hpp"
#include "core/error.hpp"
#include "throng/v1/commands.pb.h"
#include "throng/v1/requests.pb.h"
#include "wire/commands.hpp"

namespace throng::wire {
namespace {

/// Far more than any command needs, and little enough to quote in an error.
constexpr std::size_t max_line_bytes = 16384;
constexpr int max_line_depth = 32;

std::string_view after(std::string_view text, std::string_view separator) {
  const std::size_t at = text.find(separator);
  return at == std::string_view::npos ? text : text.substr(at + separator.size());
}

/// Protobuf takes null for absent, and an absent coordinate for 0. But null is also how JavaScript
/// writes NaN and infinity.
void refuse_null_coordinate(const nlohmann::json& command, const std::string& place) {
  for (const auto& action : command) {
    for (const auto& point : action) {
      for (const char* axis : {"x", "y", "z"}) {
        if (point.contains(axis) && point[axis].is_null()) {
          throw InputError(fmt::format("{}: the coordinate {} is null; it must be a finite number",
                                       place, axis));
        }
      }
    }
  }
}

[[noreturn]] void refuse_twice(const std::string& key, const std::string& place) {
  throw InputError(fmt::format("{}: the key '{}' appears twice; remove one", place, key));
}

/// It also refuses a key that is given twice.
nlohmann::json parse_object(std::string_view json, const std::string& place) {
  using Met = nlohmann::json::parse_event_t;
  std::vector<std::set<std::string>> open;
  return nlohmann::json::parse(json, [&](int depth, Met met, nlohmann::json& parsed) {
    if (depth == 0 && (met == Met::array_start || met == Met::value)) {
      throw InputError(place + R"(:1: a command is one JSON object, such as {"spawn": {...}})");
    }
    if (depth > max_line_depth) {
      throw InputError(fmt::format("{}: this is nested more than {} deep", place, max_line_depth));
    }
    if (met == Met::object_start) {
      open.emplace_back();
    } else if (met == Met::object_end) {
      open.pop_back();
    } else if (met == Met::key && !open.back().insert(parsed.get<std::string>()).second) {
      refuse_twice(parsed.get<std::string>(), place);
    }
    return true;
  });
}

/// Scenarios allow these, and Protobuf's words for them are of no help.
void refuse_short_form(const nlohmann::json& value, const google::protobuf::FieldDescriptor& field,
                       const std::string& place) {
  const bool is_point = field.message_type() == v1::Vec3::descriptor();
  if ((is_point || field.message_type() == v1::EntityRef::descriptor()) && !field.is_repeated() &&
      !value.is_object() && !value.is_null()) {
    throw InputError(
        fmt::format("{}: write {} as {}", place, field.json_name(),
                    is_point ? R"({"x": 1, "y": 0, "z": 2})" : R"({"key": "tom"} or {"id": 7})"));
  }
}

/// Refuses what Protobuf would explain badly, and a field under both its names, such as `maxHp` and
/// `max_hp`, of which it would keep the later value.
void check_fields(const nlohmann::json& value, const google::protobuf::Descriptor& type,
                  const std::string& place) {
  if (value.is_array()) {
    for (const nlohmann::json& item : value) {
      check_fields(item, type, place);
    }
  }
  for (int index = 0; value.is_object() && index < type.field_count(); ++index) {
    const google::protobuf::FieldDescriptor& field = *type.field(index);
    const auto plain = value.find(field.name());
    const auto camel = value.find(field.json_name());
    if (plain != value.end() && camel != value.end() && plain != camel) {
      refuse_twice(field.json_name(), place);
    }
    if (const auto given = plain != value.end() ? plain : camel;
        given != value.end() && field.message_type() != nullptr && !field.is_map()) {
      refuse_short_form(*given, field, place);
      check_fields(*given, *field.message_type(), place);
    }
  }
}

/// Protobuf's own parser names no column, and lets through much that is not JSON.
nlohmann::json check_syntax(std::string_view json, const std::string& place) {
  if (json.size() > max_line_bytes) {
    throw InputError(fmt::format("{}: the line is over {} bytes; write one command on each line",
                                 place, max_line_bytes));
  }
  // The JSON parser would take a NUL for the end, and drop what follows it.
  if (const std::size_t at = json.find('\0'); at != std::string_view::npos) {
    throw InputError(fmt::format("{}:{}: not JSON: it holds a NUL byte", place, at + 1));
  }
  try {
    nlohmann::json command = parse_object(json, place);
    refuse_null_coordinate(command, place);
    return command;
  } catch (const nlohmann::json::parse_error& error) {
    throw InputError(
        fmt::format("{}:{}: not JSON: {}", place, error.byte, after(error.what(), " - ")));
  } catch (const nlohmann::json::exception& error) {
    throw InputError(fmt::format("{}: {}", place, after(error.what(), "] ")));
  }
}

void read_json(std::string_view json, const std::string& place, std::string_view kind,
               google::protobuf::Message& message) {
  const auto status = google::protobuf::util::JsonStringToMessage(std::string(json), &message);
  if (!status.ok()) {
    const std::string whole(status.message());
    std::string_view cause = std::string_view(whole).substr(0, whole.find('\n'));
    cause.remove_prefix(std::min(cause.find_first_not_of(": "), cause.size()));
    throw InputError(
        fmt::format("{}: not a {}: {} (docs/protocol.md lists the fields)", place, kind, cause));
  }
}

std::string action_names() {
  const google::protobuf::OneofDescriptor& actions =
      *v1::Command::descriptor()->FindOneofByName("action");
  std::string names;
  for (int index = 0; index < actions.field_count(); ++index) {
    names += index == 0 ? "" : ", ";
    names += actions.field(index)->json_name();
  }
  return names;
}

}  // namespace

CommandLine parse_command(std::string_view json, const std::string& place) {
  check_fields(check_syntax(json, place), *v1::Command::descriptor(), place);
  v1::Command message;
  read_json(json, place, "command", message);
  if (message.action_case() == v1::Command::ACTION_NOT_SET) {
    throw InputError(
        fmt::format("{}: the command is empty; give one of {}", place, action_names()));
  }
  CommandLine parsed{.command = decode(message)};
  if (message.has_tick()) {
    parsed.tick = Tick{message.tick()};
  }
  return parsed;
}

std::string format_command(const sim::Command& command, Tick tick) {
  v1::Command message;
  encode(command, message);
  std::string json;
  if (const auto status = google::protobuf::util::MessageToJsonString(message, &json);
      !status.ok()) {
    throw EnvironmentError("cannot write a command as JSON: " + status.ToString());
  }
  // Protobuf would put the tick in quotes.
  return fmt::format("{{\"tick\":{}{}{}\n", raw(tick), json == "{}" ? "" : ",", json.substr(1));
}

bool parse_request(std::string_view json, const std::string& place, v1::Request& out) {
  const nlohmann::json object = check_syntax(json, place);
  const google::protobuf::OneofDescriptor& kinds =
      *v1::Request::descriptor()->FindOneofByName("kind");
  for (int index = 0; index < kinds.field_count(); ++index) {
    if (object.contains(kinds.field(index)->json_name())) {
      check_fields(object, *v1::Request::descriptor(), place);
      read_json(json, place, "request", out);
      return true;
    }
  }
  return false;
}

void for_each_line(std::string bytes, FunctionRef<void(std::string_view, std::size_t)> visit) {
  const std::string text = content::decode_text(std::move(bytes));

  std::size_t number = 1;
  for (std::size_t begin = 0; begin < text.size(); ++number) {
    const std::size_t end = std::min(text.find_first_of("\r\n", begin), text.size());
    const std::string_view line = std::string_view(text).substr(begin, end - begin);
    if (line.find_first_not_of(" \t") != std::string_view::npos) {
      visit(line, number);
    }
    begin = end + (text.compare(end, 2, "\r\n") == 0 ? 2 : 1);
  }
}

std::vector<CommandLine> parse_command_lines(std::string bytes, const std::string& file) {
  std::vector<CommandLine> commands;
  for_each_line(std::move(bytes), [&](std::string_view line, std::size_t number) {
    commands.push_back(parse_command(line, fmt::format("{}:{}", file, number)));
    commands.back().line = number;
  });
  return commands;
}

}  // namespace throng::wire
