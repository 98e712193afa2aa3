#include "sim/resolve.hpp"

#include "mind/blackboard.hpp"
#include "motion/forces.hpp"
#include "sim/battle/afflictions.hpp"
#include "sim/battle/casts.hpp"
#include "sim/battle/evasion.hpp"
#include "sim/battle/hits.hpp"
#include "sim/battle/provocation.hpp"

namespace throng::sim {
namespace {

struct Effect {
  const Consequences& to;
  Row row;
  std::vector<motion::Orbiter>& orbiters;

  EntityId id_of(Row other) const {
    return other == no_row ? EntityId::none : to.entities.id[other];
  }

  /// Blows of one tick fall together, so one who has just been killed still lands its own.
  void operator()(const mind::Blow& blow) const {
    Event& event = to.population.report(row, EventKind::attacked);
    event.target = id_of(blow.target);
    event.value = blow.damage;
    land_hit(to, {blow.target, to.mention(row), blow.damage});
  }

  void operator()(const mind::Utterance& said) const {
    Event& event = to.population.report(mind::Agent(to.minds, row).front(), said.kind, said.reason);
    event.target = id_of(said.target);
    event.name = to.minds.library.text(said.name);
    event.text = to.minds.library.text(said.text);
    event.value = said.value;
    event.question = said.question;
  }

  void operator()(const mind::Letter& letter) const { to.send(letter); }

  void operator()(const mind::SharedWrite& write) const {
    if (write.address.scope == mind::Scope::world || to.minds.minds.squad[row] != mind::no_squad) {
      mind::write_variable(to.minds, mind::block_of(to.minds, row, write.address.scope),
                           write.address, write.value, write.adds);
    }
  }

  void operator()(const mind::PlanRequest& request) const {
    to.plans.add(id_of(row), row, request.planner);
  }

  void operator()(mind::StationRequest /*request*/) const {
    to.station_queue.asker.update(to.station_queue.append_row(), to.mention(row));
  }

  void operator()(const tactics::Stamp& stamp) const { to.influence.add(stamp); }

  void operator()(const mind::Shove& shove) const {
    if (shove.impulse != Vec3{}) {
      Event& event = to.population.report(row, EventKind::pushed);
      event.target = id_of(shove.target);
      event.impulse = shove.impulse;
      push(to, shove.target, shove.impulse);
    }
  }

  void operator()(const mind::Shot& shot) const {
    to.rouse(shot.quarry.find(to.entities));
    to.pending.shots.push_back(shot);
  }

  void operator()(const mind::Orbiting& orbit) const {
    orbiters.push_back({orbit.ring, orbit.degrees, id_of(row), row});
  }

  void operator()(const mind::Gaze& gaze) const {
    to.entities.gaze.update(row, id_of(gaze.target));
    to.entities.gaze_row.update(row, gaze.target);
  }

  void operator()(const mind::Provocation& pull) const {
    provoke(to, row, pull.target, pull.threat, pull.reason);
  }

  void operator()(const mind::Retarget& change) const {
    to.report(row, EventKind::target_changed, change.reason).target = id_of(change.victim);
    note_foe(to, row, change.victim);
  }

  void operator()(const mind::Withdrawal& withdrawal) const {
    withdraw(to, row, withdrawal.reason);
  }
  void operator()(mind::Homecoming /*homecoming*/) const { end_evasion(to, row, Reason::arrived); }
  void operator()(const mind::CastStart& start) const {
    begin_cast(to, row, start.skill, start.target);
  }

  void operator()(const mind::Affliction& affliction) const {
    afflict(to, affliction.bearer,
            {affliction.effect, to.mention(affliction.source), affliction.duration_s});
  }

  void operator()(const mind::Cure& wanted) const {
    cure(
        to, wanted.bearer, [&](combat::EffectId effect) { return effect == wanted.effect; },
        Reason::brain);
  }

  void operator()(const mind::Summoning& summoning) const {
    to.pending.summonings.push_back(summoning);
  }
};

}  // namespace

void Resolver::resolve(const Consequences& to) {
  intents_.clear();
  order_.clear();
  to.minds.intents.drain([&](const mind::Intent& intent) {
    order_.emplace_back(to.entities.id[intent.row], intents_.size());
    intents_.push_back(intent);
  });
  std::sort(order_.begin(), order_.end());
  for (const auto& [id, place] : order_) {
    std::visit(Effect{to, intents_[place].row, orbiters_}, intents_[place].act);
  }
  motion::space_orbiters(orbiters_, to.kinetics);
  orbiters_.clear();
}

}  // namespace throng::sim
