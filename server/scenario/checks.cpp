#include "scenario/checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "mind/reading/inquiry.hpp"
#include "nav/mesh/link.hpp"
#include "scenario/interval.hpp"
#include "sim/content.hpp"

namespace throng::scenario {
namespace {

constexpr float default_within_m = 1;

/// A check as it is written, and what its reader may consult.
struct Written {
  std::string_view key;
  const content::Node& value;
  /// The whole expectation.
  content::Fields& fields;
  const Archetypes& archetypes;
  Vocabulary& vocabulary;
  content::Diagnostics& faults;
};

Check read_state(const Written& written) {
  const std::vector<bool> accepted =
      written.vocabulary.read_states(written.value, written.archetypes, written.faults);
  return {[accepted](const Scene& scene, Row row) {
            const StateId state = scene.entities().state[row];
            return state != StateId::none && accepted[raw(state)];
          },
          [](const Scene& scene, Row row) {
            const std::string_view name = scene.view().names->of(scene.entities().state[row]);
            return fmt::format("state {}", name.empty() ? "none" : name);
          }};
}

Check read_target(const Written& written) {
  std::vector<std::string> keys;
  for (const content::Node& key : read_alternatives(written.value, "target", written.faults)) {
    keys.push_back(written.vocabulary.read_key_or_none(key, written.faults));
  }
  return {[keys](const Scene& scene, Row row) {
            return std::any_of(keys.begin(), keys.end(), [&](const std::string& key) {
              return scene.is_named(scene.entities().target[row], key);
            });
          },
          [](const Scene& scene, Row row) {
            return "target " + scene.name_of(scene.entities().target[row]);
          }};
}

Check read_link(const Written& written) {
  std::vector<std::string> kinds(nav::link_kind_names.begin(), nav::link_kind_names.end());
  kinds[raw(LinkKind::none)] = "none";
  std::vector<bool> accepted(kinds.size());
  for (const content::Node& kind : read_alternatives(written.value, "link", written.faults)) {
    accepted[content::read_choice(kind, "kind of link", kinds, written.faults).value_or(0)] = true;
  }
  return {
      [accepted](const Scene& scene, Row row) { return accepted[raw(scene.entities().link[row])]; },
      [kinds](const Scene& scene, Row row) {
        return "link " + kinds[raw(scene.entities().link[row])];
      }};
}

Check read_gait(const Written& written) {
  const std::vector<std::string> names(gait_names.begin(), gait_names.end());
  std::vector<bool> accepted(names.size());
  for (const content::Node& name : read_alternatives(written.value, "gait", written.faults)) {
    accepted[content::read_choice(name, "gait", names, written.faults).value_or(0)] = true;
  }
  return {
      [accepted](const Scene& scene, Row row) { return accepted[raw(scene.entities().gait(row))]; },
      [](const Scene& scene, Row row) {
        return fmt::format("gait {}", gait_names[raw(scene.entities().gait(row))]);
      }};
}

using Measure = float (*)(const Entities&, Row);

Check read_measure(const Written& written, Interval possible, Measure measure) {
  const Interval wanted = read_interval(written.value, written.key, possible, written.faults);
  return {[wanted, measure](const Scene& scene, Row row) {
            return wanted.contains(measure(scene.entities(), row));
          },
          [key = written.key, measure](const Scene& scene, Row row) {
            return fmt::format("{} {:g}", key, measure(scene.entities(), row));
          }};
}

Check read_hp(const Written& written) {
  return read_measure(written, not_negative,
                      [](const Entities& all, Row row) { return all.hp[row]; });
}

Check read_speed(const Written& written) {
  return read_measure(written, not_negative,
                      [](const Entities& all, Row row) { return length(all.velocity[row]); });
}

template <float Vec3::*Axis>
Check read_coordinate(const Written& written) {
  return read_measure(written, {},
                      [](const Entities& all, Row row) { return all.position[row].*Axis; });
}

Check read_yaw(const Written& written) {
  const std::size_t earlier_faults = written.faults.error_count();
  const Interval arc = read_interval(written.value, "yaw", {}, written.faults);
  if (written.faults.error_count() == earlier_faults && arc.most - arc.least >= 360) {
    written.faults.error(written.value.at,
                         "yaw goes round, so it needs a min and a max less than 360 apart");
  }
  return {[arc](const Scene& scene, Row row) {
            const double middle = (arc.least + arc.most) / 2;
            return std::abs(std::remainder(scene.entities().yaw[row] - middle, 360)) <=
                   arc.most - middle;
          },
          [](const Scene& scene, Row row) {
            return fmt::format("yaw {:g}", scene.entities().yaw[row]);
          }};
}

/// The written value is a key or a point.
Check check_distance(const Written& written, Interval wanted_m) {
  std::string key;
  Vec3 point;
  if (written.value.kind == content::Node::Kind::scalar) {
    key = written.vocabulary.read_key(written.value, written.faults);
  } else {
    point = content::read_point(written.value, written.key, written.faults);
  }
  // NaN, which is in no interval, while nothing has the key.
  const auto measure = [key, point](const Scene& scene, Row row) {
    const auto& positions = scene.entities().position;
    if (key.empty()) {
      return distance(positions[row], point);
    }
    const Row other = scene.find(key);
    return other != no_row ? distance(positions[row], positions[other]) : NAN;
  };
  return {[measure, wanted_m](const Scene& scene, Row row) {
            return wanted_m.contains(measure(scene, row));
          },
          [measure, key](const Scene& scene, Row row) {
            const float metres = measure(scene, row);
            const Vec3 at = scene.entities().position[row];
            return std::isnan(metres)
                       ? fmt::format("no {} to measure from", key)
                       : fmt::format("{:g} m from {}, at [{:.2f}, {:.2f}, {:.2f}]", metres,
                                     key.empty() ? "the point" : key, at.x, at.y, at.z);
          }};
}

Check read_near(const Written& written) {
  return check_distance(
      written, {0, written.fields.number("within", default_within_m, content::any_distance)});
}

Check read_from(const Written& written) {
  const content::Node* wanted = written.fields.required("distance");
  return check_distance(
      written, wanted != nullptr ? read_interval(*wanted, "distance", not_negative, written.faults)
                                 : Interval{});
}

/// Each archetype's brain has its own variables, so each gets its own copy.
Check read_that(const Written& written) {
  const sim::Content& content = written.vocabulary.content();
  std::map<ArchetypeId, mind::Inquiry> conditions;
  for (const ArchetypeId archetype : written.archetypes) {
    conditions.try_emplace(archetype, written.value, sim::terms_of(content), archetype,
                           written.faults);
  }
  if (conditions.empty()) {
    written.faults.error(written.value.at, "'that' is asked of an NPC's mind, and this is no NPC");
  }
  const auto holds = [conditions](const Scene& scene, Row row) {
    const auto found = conditions.find(scene.entities().archetype[row]);
    return found != conditions.end() && scene.simulation().holds(found->second, row);
  };
  return {holds, [holds, text = written.value.text](const Scene& scene, Row row) {
            return fmt::format("'{}' {}", text, holds(scene, row) ? "true" : "false");
          }};
}

struct CheckReader {
  std::string_view key;
  Check (*read)(const Written&);
};

constexpr std::array check_readers{
    CheckReader{"state", read_state},
    CheckReader{"target", read_target},
    CheckReader{"hp", read_hp},
    CheckReader{"x", read_coordinate<&Vec3::x>},
    CheckReader{"y", read_coordinate<&Vec3::y>},
    CheckReader{"z", read_coordinate<&Vec3::z>},
    CheckReader{"speed", read_speed},
    CheckReader{"yaw", read_yaw},
    CheckReader{"link", read_link},
    CheckReader{"gait", read_gait},
    CheckReader{"near", read_near},
    CheckReader{"from", read_from},
    CheckReader{"that", read_that},
};

}  // namespace

std::vector<Check> read_checks(content::Fields& fields, const Archetypes& archetypes,
                               Vocabulary& vocabulary) {
  std::vector<Check> checks;
  for (const CheckReader& reader : check_readers) {
    if (const content::Node* value = fields.optional(reader.key)) {
      checks.push_back(
          reader.read({reader.key, *value, fields, archetypes, vocabulary, fields.faults()}));
    }
  }
  return checks;
}

}  // namespace throng::scenario
