/// The instant actions of a fight: threat, effects, summons and giving up.

#include <array>

#include "combat/threat.hpp"
#include "mind/frame.hpp"

namespace throng::mind {
namespace {

constexpr content::Range any_threat{-combat::max_amount, combat::max_amount};

constexpr std::array threaten_parameters{
    Parameter{"target", ParameterKind::entity, "enemy", "Whose threat"},
    Parameter{"amount", ParameterKind::number, "0", "What is added", any_threat}};

Status run_add_threat(const Frame& frame, bool /*is_new*/) {
  if (const Row target = frame.entity(0); target != no_row) {
    frame.agent.intend(Provocation{target, frame.number(1), Reason::brain});
  }
  return Status::done;
}

constexpr std::array scale_parameters{
    Parameter{"by", ParameterKind::number, "0", "The factor. 0 wipes it", {0, 1e6F}},
    Parameter{"target", ParameterKind::entity, "", "Whose threat. By default, everybody's"}};

Status run_scale_threat(const Frame& frame, bool /*is_new*/) {
  const Row target = frame.entity(1);
  if (target != no_row || !frame.has(1)) {
    combat::scale_threat(frame.world().combat, frame.agent.row, target, frame.number(0));
  }
  return Status::done;
}

constexpr std::array fixate_parameters{
    Parameter{"target", ParameterKind::entity, "random(threats)",
              "Whom it attacks, whatever the threat"},
    Parameter{"seconds", ParameterKind::number, "5", "For how long", content::any_duration}};

Status run_fixate(const Frame& frame, bool /*is_new*/) {
  if (const Row target = frame.entity(0); target != no_row) {
    frame.agent.intend(
        Affliction{combat::EffectId::fixate, frame.agent.row, target, frame.number(1)});
  }
  return Status::done;
}

constexpr Parameter effect_parameter{"effect", ParameterKind::effect, required,
                                     "One of the world's"};
constexpr Parameter bearer_parameter{"target", ParameterKind::entity, "self", "Who bears it"};

constexpr std::array apply_parameters{
    effect_parameter, bearer_parameter,
    Parameter{"seconds", ParameterKind::number, "", "In place of its own duration",
              content::any_duration}};

Status run_apply_effect(const Frame& frame, bool /*is_new*/) {
  if (const Row target = frame.entity(1); target != no_row) {
    frame.agent.intend(Affliction{static_cast<combat::EffectId>(frame.symbol(0)), target,
                                  frame.agent.row,
                                  frame.has(2) ? std::optional(frame.number(2)) : std::nullopt});
  }
  return Status::done;
}

constexpr std::array remove_parameters{effect_parameter, bearer_parameter};

Status run_remove_effect(const Frame& frame, bool /*is_new*/) {
  if (const Row target = frame.entity(1); target != no_row) {
    frame.agent.intend(Cure{static_cast<combat::EffectId>(frame.symbol(0)), target});
  }
  return Status::done;
}

constexpr std::array summon_parameters{
    Parameter{"archetype", ParameterKind::creature, required, "What it summons"},
    Parameter{"count", ParameterKind::number, "1", "How many", {0, combat::max_summoned}}.whole(),
    Parameter{"lifetime", ParameterKind::number, "", "Seconds after which they go",
              content::any_duration},
    Parameter{"stance",
              ParameterKind::choice,
              "aggressive",
              "How they pick their fights",
              {},
              combat::temper_names},
    Parameter{"radius",
              ParameterKind::number,
              "3",
              "Metres from its body within which they appear",
              {0, 1000}}};

Status run_summon(const Frame& frame, bool /*is_new*/) {
  frame.agent.intend(Summoning{
      {static_cast<ArchetypeId>(frame.symbol(0)), static_cast<std::uint32_t>(frame.number(1)),
       frame.has(2) ? std::optional(frame.number(2)) : std::nullopt},
      Mention::of(frame.world().entities, frame.agent.row),
      static_cast<combat::Temper>(frame.symbol(3)),
      frame.number(4)});
  return Status::done;
}

Status run_give_up(const Frame& frame, bool /*is_new*/) {
  frame.agent.intend(Withdrawal{Reason::brain});
  return Status::done;
}

constexpr TaskSpec instant_kind(std::string_view name, std::string_view help,
                                std::span<const Parameter> parameters, decltype(TaskSpec::run) run,
                                bool fights) {
  return {.name = name,
          .help = help,
          .form = Form::instant,
          .parameters = parameters,
          .run = run,
          .fights = fights};
}

constexpr std::array afflicting_kinds{
    instant_kind("add_threat", "Adds to an entity's threat, and so pulls it if it is not listed.",
                 threaten_parameters, run_add_threat, true),
    instant_kind("scale_threat", "Multiplies threat on its list.", scale_parameters,
                 run_scale_threat, true),
    instant_kind("fixate", "Makes an entity its victim for a time, which no taunt changes.",
                 fixate_parameters, run_fixate, true),
    instant_kind("apply_effect", "Puts an effect on an entity, however far off.", apply_parameters,
                 run_apply_effect, false),
    instant_kind("remove_effect", "Takes an effect off an entity.", remove_parameters,
                 run_remove_effect, false),
    instant_kind("summon", "Makes NPCs of its own faction, which go when it dies or evades.",
                 summon_parameters, run_summon, false),
    instant_kind("give_up", "Makes it evade: it goes home, and is reset.", {}, run_give_up, false)};

}  // namespace

std::span<const TaskSpec> afflicting_specs() {
  return afflicting_kinds;
}

}  // namespace throng::mind
