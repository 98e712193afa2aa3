/// The part of the Tracer that follows fights: pulls, victims, skills and evades; and what befalls
/// an NPC without its having a say.

#include <fmt/core.h>

#include <algorithm>

#include "debug/tracer.hpp"
#include "mind/assessment.hpp"
#include "wire/events.hpp"

namespace throng::debug {
namespace {

/// A raid's threat list is given only as far as this.
constexpr std::size_t max_rivals = 12;

/// Empty if its brain has its turn.
std::string_view what_holds_brain(const mind::Agent& agent) {
  const auto has = [&](Flags flags) { return agent.world.entities.has(agent.row, flags); };
  return has(flag::evading)                                            ? "evades"
         : !agent.has_footing()                                        ? "has lost its footing"
         : has(flag::stunned)                                          ? "is stunned"
         : has(flag::feared)                                           ? "runs in fear"
         : agent.world.minds.order[agent.row] != mind::OrderKind::none ? "obeys an order"
         : has(flag::casting)                                          ? "casts"
                                                                       : "";
}

/// Empty for one that is not worth telling.
std::string summary_of(const sim::World& world, const Event& event) {
  const std::string reason = wire::name_of(event.reason);
  switch (event.kind) {
    case EventKind::spawned:
      return "spawns";
    case EventKind::despawned:
      return "is despawned";
    case EventKind::died:
      return event.source == EntityId::none ? "dies"
                                            : "is killed by " + name_of(world, event.source);
    case EventKind::left_zone:
      return fmt::format("leaves for the zone '{}', whose log tells what follows", event.name);
    case EventKind::entered_zone:
      return fmt::format(
          "comes from the zone '{}', whose log tells what went before{}", event.name,
          event.reason == Reason::reset ? "; its brain begins again, as " + event.text : "");
    case EventKind::order_done:
      return "has done its order";
    case EventKind::order_failed:
      return "fails its order: " + wire::name_of(event.reason);
    case EventKind::order_replaced:
      return "has its order replaced";
    case EventKind::stuck:
      return "is stuck, and gives up its move";
    case EventKind::engaged:
      return fmt::format("is pulled by {}: {}", name_of(world, event.target), reason);
    case EventKind::evade_began:
      return "evades: " + reason;
    case EventKind::reached_home:
      return "is home, and is reset: " + reason;
    case EventKind::disengaged:
      return "leaves the fight: " + reason;
    case EventKind::cast_ended:
      return event.reason == Reason::done ? ""
                                          : fmt::format("stops casting {}: {}", event.name, reason);
    case EventKind::effect_applied: {
      const combat::Rulebook& book = world.content()->rulebook;
      const std::size_t effect = content::position_of(book.effect_names, event.name);
      return effect < book.effects.size() && book.effects[effect].controls != 0
                 ? "comes under " + event.name
                 : "";
    }
    default:
      return "";
  }
}

}  // namespace

void Tracer::weighs_skill(const mind::Agent& agent, combat::SkillId skill) {
  const combat::Rulebook& book = agent.world.combat.book;
  weigh(skills_, book.name_of(skill), book[skill].at);
}

void Tracer::end_skills(const mind::Agent& agent) {
  if (skills_.decision.candidates_size() > 0) {
    stand(agent, skills_, "skill", "casts nothing", agent.temperament.at);
  }
}

void Tracer::intends(const mind::Agent& agent, const mind::Intent& intent) {
  const combat::Rulebook& book = agent.world.combat.book;
  if (const auto* cast = std::get_if<mind::CastStart>(&intent.act)) {
    if (skills_.decision.candidates_size() > 0) {
      skills_.decision.mutable_candidates()->rbegin()->set_is_chosen(true);
    }
    involve(skills_, cast->target);
    decide(agent, skills_, "skill",
           fmt::format("casts {}{}", book.name_of(cast->skill),
                       cast->target == no_row ? "" : " at " + name_of(world(), cast->target)),
           book[cast->skill].at);
  } else if (const auto* turn = std::get_if<mind::Retarget>(&intent.act)) {
    Traced target;
    weigh_threats(agent, target, turn->victim);
    const std::string former =
        victim_.id == EntityId::none ? "" : " from " + name_known(victim_.id);
    decide(agent, target, "target",
           fmt::format("turns{} to {}: {}", former, name_of(world(), turn->victim),
                       wire::name_of(turn->reason)),
           agent.temperament.at);
  } else if (const auto* pull = std::get_if<mind::Provocation>(&intent.act)) {
    note_pull(agent, *pull);
  } else if (const auto* withdrawal = std::get_if<mind::Withdrawal>(&intent.act)) {
    note_withdrawal(agent, withdrawal->reason);
  }
}

void Tracer::weigh_threats(const mind::Agent& agent, Traced& traced, Row victim) {
  const combat::Records& records = agent.world.combat;
  const auto& threats = records.threats;
  const Row held = threats.find(agent.row, threats->who.ids, victim_.id);
  std::vector<Row> entries;
  for (const Row entry : threats.of(agent.row)) {
    entries.push_back(entry);
  }
  const auto rank = [&](Row entry) {
    return std::pair(threats->who.rows[entry] == victim || entry == held, threats->amount[entry]);
  };
  std::stable_sort(entries.begin(), entries.end(),
                   [&](Row one, Row other) { return rank(one) > rank(other); });
  entries.resize(std::min(entries.size(), max_rivals));
  for (const Row entry : entries) {
    const Row other = threats->who[entry].find(records.entities);
    if (other == no_row) {
      continue;
    }
    std::string verdict = "threat " + phrase(threats->amount[entry]);
    if (threats->access[entry] == combat::Access::barred) {
      verdict += ", and out of reach";
    } else if (held != no_row && entry != held) {
      const bool is_near =
          combat::gap_m(records.entities, agent.row, other) <= agent.rules().melee_range_m;
      const float margin =
          is_near ? agent.rules().melee_threat_ratio : agent.rules().ranged_threat_ratio;
      verdict += fmt::format("; {} it takes over {} ({}% of {})", is_near ? "in melee" : "at range",
                             phrase(threats->amount[held] * margin), phrase(100 * margin),
                             phrase(threats->amount[held]));
    }
    v1::Candidate& candidate = *traced.decision.add_candidates();
    candidate.set_name(name_of(world(), other));
    candidate.set_is_chosen(other == victim);
    candidate.set_verdict(verdict);
  }
  involve(traced, victim);
}

void Tracer::note_pull(const mind::Agent& agent, const mind::Provocation& pull) {
  if (agent.world.entities.has(agent.row, flag::engaged) || pull.target == no_row) {
    return;
  }
  Traced traced;
  Readings& values = *traced.decision.mutable_values();
  const mind::Expression& aggro = agent.brain.aggro;
  const bool is_aggro = pull.reason == Reason::proximity && aggro.source;
  add_reading(values, "distance",
              metres(distance(agent.position(), agent.world.entities.position[pull.target])));
  if (is_aggro) {
    add_reading(values, "aggro", metres(aside(agent).evaluate(aggro).x));
  }
  involve(traced, pull.target);
  decide(agent, traced, "pull",
         fmt::format("attacks {}: {}", name_of(world(), pull.target), wire::name_of(pull.reason)),
         is_aggro ? aggro.source->at : agent.temperament.at);
}

void Tracer::note_withdrawal(const mind::Agent& agent, Reason reason) {
  const combat::Fighters& fighters = agent.world.combat.fighters;
  const mind::Temperament& temperament = agent.temperament;
  const bool is_engaged = agent.world.entities.has(agent.row, flag::engaged);
  const Row victim = is_engaged ? agent.victim() : agent.enemy();
  Traced traced;
  Readings& values = *traced.decision.mutable_values();
  std::string summary = "gives up: its squad has retreated, and it has got away";
  if (reason == Reason::leash) {
    const Vec3 base = is_engaged ? fighters.base[agent.row] : agent.home();
    const float away_m = distance(agent.position(), base);
    summary = fmt::format("evades: it is {} from where its leash is tied, and its leash is {}{}",
                          metres(away_m), metres(temperament.leash_m),
                          temperament.leash_at ? "" : " by default");
    add_reading(values, "leash", metres(temperament.leash_m));
    add_reading(values, "distance", metres(away_m));
    if (is_engaged && fighters.leash_slack[agent.row] > 0) {
      add_reading(values, "slack", metres(fighters.leash_slack[agent.row]));
    }
    add_reading(values, "tied at", phrase(base));
    add_reading(values, "position", phrase(agent.position()));
  } else if (reason == Reason::no_path) {
    summary = fmt::format("evades: for {} s it has had no way to anyone on its threat list",
                          phrase(agent.rules().no_path_s));
    weigh_threats(agent, traced, no_row);
  } else if (reason == Reason::no_targets) {
    summary = fmt::format("gives up: for {} s its threat list has been empty",
                          phrase(agent.rules().linger_s));
  }
  if (victim != no_row) {
    add_reading(values, "victim",
                fmt::format("{} at {}", name_of(world(), victim),
                            phrase(agent.world.entities.position[victim])));
  }
  involve(traced, victim);
  decide(agent, traced, "evade", summary,
         reason == Reason::leash ? temperament.leash_at.value_or(temperament.at) : temperament.at);
}

void Tracer::weigh_intruders(const mind::Agent& agent) {
  const float aggro_m = aside(agent).evaluate(agent.brain.aggro).x;
  const senses::Awareness mind = agent.awareness();
  Traced traced;
  add_reading(*traced.decision.mutable_values(), "aggro", metres(aggro_m));
  for (Row contact = mind.begin(); contact != mind.end(); ++contact) {
    const Row other =
        Mention{mind.contacts.id[contact], mind.contacts.row[contact]}.find(agent.world.entities);
    if (other == no_row) {
      continue;
    }
    const float away_m = distance(agent.position(), mind.belief_of(other).position);
    v1::Candidate& candidate = *traced.decision.add_candidates();
    candidate.set_name(name_of(world(), other));
    candidate.set_verdict(!mind.is_perceived(contact) ? "it is not perceived"
                          : away_m > aggro_m
                              ? fmt::format("it is {} away", metres(away_m))
                              : fmt::format("it is {} away; {}", metres(away_m),
                                            mind::objection_to_pull(aside(agent), other)));
  }
  stand(agent, traced, "pull", "attacks nobody",
        agent.brain.aggro.source ? agent.brain.aggro.source->at : agent.temperament.at);
}

void Tracer::review_fight(const mind::Agent& agent) {
  const mind::Situation& situation = agent.world;
  const Row victim = agent.victim();
  const std::string_view hold = visits_.empty() ? what_holds_brain(agent) : "";
  const auto has_decided = [&](std::string_view kind) {
    return std::any_of(decisions_.rbegin(), decisions_.rend(), [&](const Traced& each) {
      return each.decision.tick() == raw(situation.now.tick) && each.decision.kind() == kind;
    });
  };
  if (Traced traced; !hold.empty()) {
    stand(agent, traced, "event", fmt::format("its brain waits while it {}", hold), {});
  }
  if (Traced traced; victim != no_row && situation.entities.id[victim] == victim_.id) {
    weigh_threats(agent, traced, victim);
    stand(agent, traced, "target", "keeps to " + name_of(world(), victim), agent.temperament.at);
  } else if (!situation.entities.has(agent.row, flag::engaged | flag::evading) &&
             !agent.brain.aggro.empty() && situation.percepts.contacts[agent.row] > 0 &&
             !has_decided("pull")) {
    weigh_intruders(agent);
  }

  // An action may aim at somebody who is no victim.
  const Row aimed_at =
      Mention{situation.targets[agent.row], situation.minds.target_row[agent.row]}.find(
          situation.entities);
  const mind::TaskIndex mover = situation.minds.mover[agent.row];
  if (aimed_at != no_row && aimed_at != victim && situation.targets[agent.row] != target_) {
    Traced traced;
    for (std::size_t place = 0; place < visits_.size(); ++place) {
      if (visits_[place].task == mover) {
        *traced.decision.add_candidates() = walk_.decision.candidates(static_cast<int>(place));
        traced.decision.mutable_candidates()->rbegin()->set_is_chosen(true);
      }
    }
    involve(traced, aimed_at);
    decide(
        agent, traced, "target", "aims at " + name_of(world(), aimed_at),
        mover < agent.brain.sources.size() ? agent.brain.sources[mover].at : content::Location());
  }
}

void Tracer::note_events(const sim::Simulation& simulation) {
  simulation_ = &simulation;
  if (const sim::WorldReport* report = simulation.report().find(instance_)) {
    Prelude prelude = prelude_.value_or(Prelude{});
    for (std::size_t place = 0; place < report->events.size(); ++place) {
      const Event& event = report->events[place];
      const std::size_t told = decisions_.size();
      if (event.entity == npc || event.kind == EventKind::reloaded) {
        note_event(event, simulation.report().tick);
      }
      // What came before its turn may be why it decided as it did.
      if (place < prelude.events && decisions_.size() > told) {
        const auto first = decisions_.begin() + static_cast<std::ptrdiff_t>(prelude.decisions++);
        std::rotate(first, std::prev(decisions_.end()), decisions_.end());
      }
    }
    note_sleep(simulation.report().tick);
  }
}

void Tracer::note_sleep(Tick tick) {
  const Row row = row_of(world().state().entities, npc);
  if (row == no_row || !world().content()->activity) {
    return;
  }
  const bool is_asleep = world().situation().activity.is_asleep(row);
  const auto tell = [&](std::vector<Traced>& list, const char* summary) {
    v1::Decision& decision = list.emplace_back().decision;
    decision.set_tick(raw(tick));
    decision.set_kind("sleep");
    decision.set_summary(summary);
  };
  if (is_asleep != was_asleep_) {
    tell(decisions_, is_asleep ? "falls asleep, as no actor is near" : "wakes");
  }
  std::erase_if(standing_, [](const Traced& each) { return each.decision.kind() == "sleep"; });
  if (is_asleep) {
    tell(standing_,
         "it sleeps, so it senses nothing, does not move, and thinks only for a timer or an event");
  }
}

void Tracer::note_event(const Event& event, Tick tick) {
  const bool is_giving_up =
      event.kind == EventKind::evade_began || event.kind == EventKind::disengaged;
  const std::string kind = event.kind == EventKind::engaged ? "pull"
                           : is_giving_up                   ? "evade"
                                                            : "event";
  const std::string summary =
      event.kind == EventKind::reloaded ? "the world is reloaded" : summary_of(world(), event);
  const bool is_told =
      kind != "event" && std::any_of(decisions_.rbegin(), decisions_.rend(), [&](const auto& each) {
        return each.decision.tick() == raw(tick) && each.decision.kind() == kind;
      });
  // What it weighed earlier in the tick no longer stands.
  if (is_giving_up || event.kind == EventKind::died || event.kind == EventKind::despawned ||
      event.kind == EventKind::left_zone) {
    standing_.clear();
  }
  if (summary.empty() || is_told) {
    return;
  }
  Traced& traced = decisions_.emplace_back();
  traced.decision.set_tick(raw(tick));
  traced.decision.set_kind(kind);
  traced.decision.set_summary(summary);
  traced.involved.emplace(event.entity, event.key);
  for (const EntityId other : {event.source, event.target}) {
    involve(traced, row_of(world().state().entities, other));
  }
}

}  // namespace throng::debug
