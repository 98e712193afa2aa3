#include "cli/debug_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/moments.hpp"
#include "debug/phrases.hpp"
#include "throng/v1/requests.pb.h"
#include "wire/geometry.hpp"

namespace throng::cli {
namespace {

using debug::phrase;
using Items = std::vector<std::string>;

std::string phrase_of(const v1::Vec3& point) {
  return phrase(wire::decode(point));
}

std::string list_readings(const debug::Readings& readings) {
  Items items;
  for (const v1::Reading& reading : readings) {
    items.push_back(reading.name() + " = " + reading.value());
  }
  return fmt::format("{}", fmt::join(items, ", "));
}

/// The label stands before the first of them.
void add_rows(std::string& text, std::string_view label, const Items& rows) {
  for (const std::string& row : rows) {
    text += row.empty() ? "" : fmt::format("  {:<11} {}\n", std::exchange(label, ""), row);
  }
}

template <typename List, typename Describe>
Items each_of(const List& list, const Describe& describe_one) {
  Items items;
  for (const auto& item : list) {
    items.push_back(describe_one(item));
  }
  return items;
}

Items variable_rows(const debug::Readings& readings) {
  return each_of(readings,
                 [](const v1::Reading& each) { return each.name() + " = " + each.value(); });
}

Items running_rows(const v1::Portrait& portrait) {
  Items rows;
  std::vector<std::size_t> depths;
  for (const v1::BrainNode& node : portrait.nodes()) {
    depths.push_back(node.has_parent() && node.parent() < depths.size() ? depths[node.parent()] + 1
                                                                        : 0);
    if (node.is_active()) {
      rows.push_back(fmt::format(
          "{}{}{}{}  ({})", std::string(2 * depths.back(), ' '), node.kind(),
          node.name().empty() ? "" : " " + node.name(),
          node.details().empty() ? "" : fmt::format(" [{}]", fmt::join(node.details(), "; ")),
          node.place()));
    }
  }
  return rows;
}

Items plan_rows(const v1::Portrait& portrait) {
  Items rows;
  for (const v1::Plan& plan : portrait.plans()) {
    Items steps(plan.steps().begin(), plan.steps().end());
    if (plan.done() < steps.size()) {
      steps[plan.done()] += " (now)";
    }
    rows.push_back(plan.goal().empty()
                       ? "none"
                       : fmt::format("for {}: {}", plan.goal(), fmt::join(steps, ", ")));
    rows.push_back(list_readings(plan.facts()));
  }
  return rows;
}

Items sense_rows(const v1::Senses& senses) {
  Items rows = each_of(senses.contacts(), [](const v1::Contact& contact) {
    return fmt::format("{}: {}, at {}", contact.who().name(), contact.status(),
                       phrase_of(contact.position()));
  });
  rows.insert(rows.begin(),
              fmt::format("sight {} m over {} degrees, hearing {} m", phrase(senses.sight()),
                          phrase(senses.fov()), phrase(senses.hearing())));
  return rows;
}

void add_fight_rows(std::string& text, const v1::Portrait& portrait) {
  add_rows(text, "threat", each_of(portrait.threat(), [](const v1::ThreatEntry& entry) {
             return fmt::format("{} {}{}{}", entry.who().name(), phrase(entry.amount()),
                                entry.is_victim() ? ", its victim" : "",
                                entry.is_out_of_reach() ? ", out of reach" : "");
           }));
  add_rows(text, "casting", {portrait.cast()});
  add_rows(text, "effects", each_of(portrait.effects(), [](const v1::ActiveEffect& effect) {
             return fmt::format(
                 "{}{}{}{}", effect.name(),
                 effect.stacks() > 1 ? fmt::format(" x{}", effect.stacks()) : "",
                 effect.has_source() ? " from " + effect.source().name() : "",
                 effect.has_seconds_left() ? ", " + phrase(effect.seconds_left()) + " s left" : "");
           }));
  add_rows(text, "cooldowns", each_of(portrait.cooldowns(), [](const v1::Cooldown& cooldown) {
             return fmt::format("{}, {} s left", cooldown.name(), phrase(cooldown.seconds_left()));
           }));
}

std::string describe_portrait(const v1::Portrait& portrait) {
  std::string text;
  Items names{portrait.kind(), fmt::format("id {}", portrait.id())};
  for (const auto& [label, name] : {std::pair{"key", &portrait.key()},
                                    {"archetype", &portrait.archetype()},
                                    {"faction", &portrait.faction()},
                                    {"squad", &portrait.squad()}}) {
    if (!name->empty()) {
      names.push_back(fmt::format("{} {}", label, *name));
    }
  }
  add_rows(text, "is", {fmt::format("{}", fmt::join(names, ", "))});
  add_rows(
      text, "at",
      {fmt::format("{}, yaw {}, {} m/s{}", phrase_of(portrait.position()), phrase(portrait.yaw()),
                   phrase(portrait.speed()), portrait.is_asleep() ? ", asleep" : "")});
  add_rows(
      text, "health",
      {portrait.max_hp() > 0 ? phrase(portrait.hp()) + " of " + phrase(portrait.max_hp()) : ""});
  add_rows(text, "flags", {fmt::format("{}", fmt::join(portrait.flags(), ", "))});
  add_rows(
      text, "state",
      {portrait.state_path().empty() ? portrait.state()
                                     : fmt::format("{}", fmt::join(portrait.state_path(), " > "))});
  add_rows(text, "order", {portrait.order()});
  add_rows(text, "target", {portrait.target().name()});
  add_rows(text, "brain", {portrait.brain()});
  add_rows(text, "running", running_rows(portrait));
  add_rows(text, "plan", plan_rows(portrait));
  add_rows(text, "blackboard", variable_rows(portrait.blackboard()));
  add_rows(text, "senses", portrait.has_senses() ? sense_rows(portrait.senses()) : Items());
  add_fight_rows(text, portrait);
  add_rows(text, "home", {portrait.has_home() ? phrase_of(portrait.home()) : ""});
  if (const v1::Leash& leash = portrait.leash(); portrait.has_leash()) {
    add_rows(text, "leash",
             {fmt::format("{} m of {} m from {}", phrase(leash.distance()), phrase(leash.length()),
                          phrase_of(leash.tied_at()))});
  }
  if (const v1::Walk& walk = portrait.walk(); portrait.has_walk()) {
    add_rows(text, "path",
             {fmt::format("{}, to {}", walk.status(), phrase_of(walk.goal())),
              fmt::format("{}", fmt::join(each_of(walk.path(), phrase_of), " "))});
  }
  return text;
}

std::string in_brackets(const std::string& place) {
  return place.empty() ? "" : "  (" + place + ")";
}

std::string describe_decision(const v1::Decision& decision, const std::string& lead) {
  std::string text = fmt::format(
      "{}{}{}{}\n", lead, decision.summary(),
      decision.repeats() > 0 ? fmt::format(", after {} more of the same", decision.repeats()) : "",
      in_brackets(decision.place()));
  const auto add = [&](std::string_view label, const std::string& line) {
    text += line.empty() ? "" : fmt::format("    {:<6} {}\n", label, line);
  };
  add("saw", list_readings(decision.values()));
  for (const v1::Candidate& candidate : decision.candidates()) {
    const bool has_own_place = candidate.checks().empty() && candidate.place() != decision.place();
    add(candidate.is_chosen()         ? "yes"
        : decision.kind() == "branch" ? "tried"
                                      : "no",
        candidate.name() + (candidate.verdict().empty() ? "" : ": " + candidate.verdict()) +
            (has_own_place ? in_brackets(candidate.place()) : ""));
    for (const v1::Check& check : candidate.checks()) {
      add("", fmt::format("`{}` is {}{}{}{}", check.expression(), check.result(),
                          check.values().empty() ? "" : ", with ", list_readings(check.values()),
                          in_brackets(check.place())));
    }
  }
  add("roll", decision.roll());
  for (const v1::Cause& cause : decision.causes()) {
    add("input", cause.command() + (cause.sender().empty() ? "" : " from " + cause.sender()));
  }
  return text;
}

}  // namespace

std::string describe_inspection(const v1::Inspection& inspection, bool with_fields) {
  std::string text = inspection.has_portrait() ? describe_portrait(inspection.portrait()) : "";
  add_rows(text, "blackboard", variable_rows(inspection.blackboard()));
  for (const v1::InspectedField& field : inspection.fields()) {
    text += with_fields ? fmt::format("  {:<32} {}\n", field.name(), field.value()) : "";
  }
  return for_terminal(text);
}

std::string describe_explanation(const v1::Explanation& explanation) {
  std::string text =
      fmt::format("{} is {}{}\n", explanation.who().name(),
                  explanation.state() == "gone" ? "" : "in the state ", explanation.state());
  if (explanation.decisions().empty()) {
    text += fmt::format("\nIt has decided nothing since tick {}.\n", explanation.traced_from());
  }
  for (const v1::Decision& decision : explanation.decisions()) {
    text += describe_decision(
        decision,
        fmt::format("\ntick {}{}: ", decision.tick(),
                    decision.unix_ms() == 0 ? "" : " (" + format_local(decision.unix_ms()) + ")"));
  }
  if (explanation.omitted() > 0) {
    text += fmt::format("\n({} more, which a higher limit would give)\n", explanation.omitted());
  }
  for (const v1::Decision& decision : explanation.standing()) {
    text += describe_decision(decision, "\nnow: ");
  }
  return for_terminal(text);
}

std::string for_terminal(std::string text) {
  std::replace_if(
      text.begin(), text.end(),
      [](char byte) { return (byte >= 0 && byte < ' ' && byte != '\n') || byte == '\x7F'; }, '?');
  return text;
}

}  // namespace throng::cli
