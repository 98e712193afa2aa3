#include "cli/replies.hpp"

#include <fmt/format.h>
#include <google/protobuf/util/json_util.h>

#include "cli/debug_json.hpp"
#include "cli/debug_text.hpp"
#include "cli/json_object.hpp"
#include "wire/geometry.hpp"

namespace throng::cli {
namespace {

std::string_view word_for(v1::PathStatus status) {
  return status == v1::PATH_STATUS_COMPLETE   ? "complete"
         : status == v1::PATH_STATUS_PARTIAL  ? "partial"
         : status == v1::PATH_STATUS_OFF_MESH ? "off_mesh"
                                              : "unreachable";
}

std::string_view word_for(v1::ClockMode mode) {
  return mode == v1::CLOCK_MODE_PAUSED    ? "paused"
         : mode == v1::CLOCK_MODE_STEPPED ? "stepped"
                                          : "free";
}

std::string in_words(const v1::Vec3& point) {
  return fmt::format("{:.2f},{:.2f},{:.2f}", point.x(), point.y(), point.z());
}

std::string without_end(std::string lines) {
  lines.pop_back();
  return lines;
}

/// Adds the answer to `json`, and returns it in words.
std::string describe_answer(const v1::Reply& reply, JsonObject& json) {
  std::string text;
  if (reply.has_path()) {
    std::vector<Vec3> points;
    for (const v1::Vec3& point : reply.path().points()) {
      points.push_back(wire::decode(point));
      text += " " + in_words(point);
    }
    json.text("status", word_for(reply.path().status()))
        .number("length", reply.path().length())
        .points("points", points);
    return fmt::format(
        "{}{}", word_for(reply.path().status()),
        points.empty() ? "" : fmt::format(", {:.2f} m:{}", reply.path().length(), text));
  }
  if (reply.has_nearest()) {
    json.flag("found", reply.nearest().has_point());
    if (!reply.nearest().has_point()) {
      return "no ground is near";
    }
    json.point("point", wire::decode(reply.nearest().point()));
    return in_words(reply.nearest().point());
  }
  if (reply.has_sight()) {
    json.flag("clear", reply.sight().clear());
    return reply.sight().clear() ? "clear" : "blocked";
  }
  if (reply.has_clock()) {
    json.text("clock", word_for(reply.clock().mode())).number("speed", reply.clock().speed());
    return fmt::format("the clock is {}, at speed {}", word_for(reply.clock().mode()),
                       reply.clock().speed());
  }
  if (reply.has_zones()) {
    std::vector<JsonObject> zones;
    for (const v1::Zone& zone : reply.zones().zones()) {
      zones.emplace_back().text("name", zone.name()).text("worker", zone.worker().address());
      text += fmt::format("\n  {}: {}", zone.name(),
                          zone.has_worker() ? zone.worker().address() : "no worker");
    }
    json.objects("zones", zones);
    return "the zones are" + text;
  }
  if (reply.has_explanation()) {
    add_message(json, reply.explanation());
    return without_end(describe_explanation(reply.explanation()));
  }
  if (reply.has_inspection()) {
    add_message(json, reply.inspection());
    return without_end("inspected\n" + describe_inspection(reply.inspection(), true));
  }
  // The rest are for a client that draws.
  std::string answer;
  if (!google::protobuf::util::MessageToJsonString(reply, &answer).ok()) {
    answer = "null";
  }
  json.add("reply", answer);
  return answer;
}

}  // namespace

std::string format_result(std::uint64_t tick, const v1::CommandResult& result, bool as_json) {
  const bool is_applied = result.refusal().empty();
  if (!as_json && is_applied && result.id() == 0) {
    return fmt::format("tick {}: applied\n", tick);
  }
  if (!as_json) {
    return is_applied ? fmt::format("tick {}: applied to entity {}\n", tick, result.id())
                      : fmt::format("tick {}: refused\n", tick);
  }
  JsonObject line;
  line.count("tick", tick).flag("ok", is_applied);
  return (is_applied ? line.count("id", result.id()) : line.text("refusal", result.refusal()))
      .line();
}

std::string format_reply(const v1::Reply& reply, bool as_json) {
  JsonObject json;
  json.count("tick", reply.tick()).flag("ok", reply.refusal().empty());
  if (!reply.caveat().empty()) {
    json.text("caveat", reply.caveat());
  }
  std::string text = "refused";
  if (reply.refusal().empty()) {
    text = describe_answer(reply, json);
  } else {
    json.text("refusal", reply.refusal());
  }
  return as_json ? json.line()
                 : fmt::format("tick {}: {}\n{}", reply.tick(), text,
                               reply.caveat().empty() ? "" : "  but " + reply.caveat() + "\n");
}

}  // namespace throng::cli
