/// The part of BrainReader that reads how a brain fights, and compiles its skills into it.

#include <fmt/core.h>

#include "combat/reading.hpp"
#include "core/hash.hpp"
#include "mind/reading/brain_reader.hpp"

namespace throng::mind {
namespace {

using content::Node;

/// The skill has a wind-up, a recovery and a target of its own, so its motion takes those.
Node with_skill_defaults(const Node& motion) {
  const bool is_bare = motion.kind == Node::Kind::scalar;
  if (!is_bare && motion.keys.size() != 1) {
    return motion;
  }
  const Node& kind = is_bare ? motion : motion.keys[0];
  const TaskSpec* spec = find_task_spec(kind.text);
  if (spec == nullptr || spec->parameters.empty()) {
    return motion;
  }
  Node body = is_bare || motion.items[0].kind == Node::Kind::empty
                  ? Node{Node::Kind::map, motion.at}
                  : motion.items[0];
  body = body.kind == Node::Kind::map ? body : map_at(spec->parameters[0].name, body);
  for (const Parameter& parameter : spec->parameters) {
    const bool is_time = parameter.name == "windup" || parameter.name == "recovery";
    if (body.find(parameter.name) == nullptr && (is_time || parameter.fallback == "enemy")) {
      body.keys.push_back(scalar_at(motion.at, parameter.name));
      body.items.push_back(scalar_at(motion.at, is_time ? "0" : "target"));
    }
  }
  return map_at(kind.text, std::move(body));
}

}  // namespace

/// The outermost brain that has a key decides it.
void BrainReader::read_fighting(content::Fields& fields) {
  for (const auto& [key, expression] : {std::pair{"aggro", &brain_.aggro},
                                        {"range", &brain_.range},
                                        {"keep_distance", &brain_.keep_distance}}) {
    if (const Node* source = fields.optional(key); source != nullptr && expression->empty()) {
      *expression = compile_number(*source, key, content::any_distance);
    }
  }
  brain_.fights = brain_.fights || !brain_.aggro.empty();
  if (const Node* skills = fields.optional("skills"); skills != nullptr && !own_skills_) {
    own_skills_ =
        combat::read_ids<combat::SkillId>(skills, "skill", context_.book.skill_names, faults());
  }
}

bool BrainReader::uses(std::string_view action) const {
  return std::any_of(brain_.tasks.begin(), brain_.tasks.end(),
                     [&](const Task& task) { return task.spec->name == action; });
}

std::vector<combat::SkillId> BrainReader::skills_of(std::size_t archetype) const {
  const auto& given = context_.book.profiles[archetype].skills
                          ? context_.book.profiles[archetype].skills
                          : own_skills_;
  const std::size_t strike = content::position_of(context_.book.skill_names, "strike");
  if (!given && strike < context_.book.skills.size() && (uses("fight") || uses("casting"))) {
    return {static_cast<combat::SkillId>(strike)};
  }
  return given.value_or(std::vector<combat::SkillId>());
}

void BrainReader::learn(combat::SkillId skill) {
  for (; skill != combat::SkillId::none && brain_.find(skill) == nullptr;
       skill = context_.book[skill].combo) {
    brain_.techniques.push_back({skill});
  }
}

void BrainReader::read_techniques() {
  // A faulty motion can add to the list, so this goes through a copy.
  std::vector<Technique> techniques = brain_.techniques;
  for (Technique& technique : techniques) {
    const content::Entry& entry = context_.skills[raw(technique.skill)];
    if (const Node* when = entry.body->find("when")) {
      technique.when = compile(*when, content::Type::truth);
    }
    if (const Node* target = entry.body->find("target")) {
      technique.target = compile(*target, content::Type::entity);
    } else {
      brain_.reads_enemies = true;
    }
    if (const Node* motion = entry.body->find("motion")) {
      lineage_ = {.key = hash_bytes("skill " + entry.name->text), .is_in_part = true};
      technique.motion = read_task(with_skill_defaults(*motion), no_task);
      const TaskSpec& spec = *brain_.tasks[technique.motion].spec;
      if (spec.body_use != BodyUse::steers && spec.name != "leap") {
        faults().error(
            motion->at,
            "a skill's motion is one action that steers, such as dash, leap or root_motion");
      }
    }
  }
  brain_.techniques = std::move(techniques);
}

}  // namespace throng::mind
