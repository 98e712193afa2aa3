#include "net/subscription.hpp"

#include <fmt/format.h>

#include "core/error.hpp"
#include "throng/v1/connection.pb.h"
#include "wire/command_fields.hpp"

namespace throng::net {
namespace {

constexpr float usual_segment_slack_m = 0.5F;
constexpr int max_layers_wanted = 256;

void require_that(bool is_met, std::string_view remedy) {
  if (!is_met) {
    throw InputError(fmt::format("the subscription is not valid: {}", remedy));
  }
}

wire::Interest read_interest(const v1::Subscribe& request) {
  const std::string remedy = fmt::format(
      "give at most {} circles, each with a radius over 0 and with numbers that are finite and "
      "within {} m",
      wire::max_areas, max_coordinate_m);
  require_that(request.areas_size() + request.around_size() <= static_cast<int>(wire::max_areas),
               remedy);
  wire::Interest interest{.everything = request.everything()};
  for (const v1::Circle& circle : request.areas()) {
    interest.areas.push_back({wire::decode(circle.centre()), circle.radius()});
    require_that(interest.areas.back().is_valid(), remedy);
  }
  for (const v1::Around& around : request.around()) {
    const sim::EntityRef entity = wire::read_ref(around.entity());
    require_that(wire::Area{{}, around.radius()}.is_valid(), remedy);
    require_that(entity.key ? !entity.key->empty() && entity.key->size() <= max_key_bytes
                            : entity.id.has_value(),
                 "each of `around` needs an entity's id or key");
    interest.around.push_back({entity.id, entity.key, around.radius()});
  }
  if (request.has_hysteresis()) {
    interest.hysteresis_m = request.hysteresis();
  }
  require_that(interest.hysteresis_m >= 0 && interest.hysteresis_m <= max_coordinate_m,
               "hysteresis is a distance, from 0 m");
  return interest;
}

wire::Format read_format(const v1::Subscribe& request, std::uint32_t tick_rate) {
  require_that(v1::Encoding_IsValid(request.encoding()), "this server lacks that encoding");
  wire::Format format{.tick_rate = tick_rate};
  if (request.encoding() == v1::ENCODING_PACKED) {
    format.encoding = wire::Encoding::packed;
  } else if (request.encoding() == v1::ENCODING_SEGMENTS) {
    format = {wire::Encoding::segments, usual_segment_slack_m, tick_rate};
  }
  if (request.has_precision()) {
    format.precision_m = request.precision();
  }
  require_that(format.precision_m >= 0.001F && format.precision_m <= 100,
               "precision is from 0.001 to 100 m");
  return format;
}

}  // namespace

Wishes read_wishes(const v1::Subscribe& request, std::uint32_t tick_rate) {
  require_that(request.instance().size() <= max_key_bytes, "no instance has so long a name");
  require_that(request.layers_size() <= max_layers_wanted,
               fmt::format("name at most {} layers", max_layers_wanted));
  for (const std::string& layer : request.layers()) {
    require_that(layer.size() <= max_key_bytes, "no layer has so long a name");
  }
  return {read_interest(request),
          read_format(request, tick_rate),
          request.stats(),
          request.phases(),
          std::max(request.every_ticks(), 1U),
          request.bytes_per_second(),
          {request.layers().begin(), request.layers().end()}};
}

}  // namespace throng::net
