#include "sim/border/deeds.hpp"

#include "sim/battle/afflictions.hpp"
#include "sim/battle/casts.hpp"
#include "sim/battle/hits.hpp"
#include "sim/refusal.hpp"

namespace throng::sim {
namespace {

void carry_out(const Consequences& to, const Deed& deed, Row target) {
  const Mention source{deed.source, to.population.find(deed.source)};
  const content::NameList& effects = to.combat.book.effect_names;
  const std::size_t place = content::position_of(effects, deed.name);
  const auto effect = static_cast<combat::EffectId>(place);
  switch (deed.kind) {
    case DeedKind::hit:
      land_hit(to, {target, source, deed.amount, deed.name, deed.direction, deed.impulse,
                    deed.threat_factor, deed.stagger, deed.knocks_back});
      break;
    case DeedKind::heal:
      heal(to, target, source, deed.amount, deed.name);
      break;
    case DeedKind::afflict:
      if (place < effects.size()) {
        afflict(to, target, {effect, source, deed.seconds, std::max(deed.stacks, 1U)});
      }
      break;
    case DeedKind::cure:
    case DeedKind::dispel:
      cure(
          to, target, [&](combat::EffectId each) { return each == effect; },
          deed.kind == DeedKind::cure ? Reason::brain : Reason::dispelled, 1);
      break;
    case DeedKind::push:
      push(to, target, deed.direction);
      break;
    case DeedKind::interrupt:
      interrupt(to, target, deed.seconds.value_or(0));
      break;
    case DeedKind::none:
      break;
  }
}

}  // namespace

void check_deed(const Deed& deed) {
  constexpr content::Range any_size{0, content::any_number.most};
  check_number(deed.amount, "amount", any_size);
  check_vector(deed.direction, "direction", 1e18F);
  check_number(deed.impulse, "impulse", content::any_number);
  check_number(deed.threat_factor, "threatFactor", any_size);
  check_number(deed.stagger, "stagger", any_size);
  check_number(deed.seconds, "seconds", any_size);
  check_number(static_cast<float>(deed.stacks), "stacks", {0, combat::max_auras});
}

void carry_out_deeds(const Consequences& to) {
  for (Deed& deed : std::exchange(to.pending.deeds, {})) {
    const Row target = to.population.find(deed.target);
    if (target != no_row && is_mirror(to.entities.kind[target])) {
      to.pending.deeds.push_back(std::move(deed));
    } else if (target != no_row && is_somebody(to.entities.kind[target])) {
      carry_out(to, deed, target);
    }
  }
}

void post_deeds(const Frontier& zone, std::vector<Deed>& deeds, Exporter& exporter,
                Outbox& outbox) {
  for (Deed& deed : deeds) {
    const Row target = zone.population.find(deed.target);
    if (target == no_row) {
      continue;
    }
    // So that whoever is struck knows by whom.
    if (const Row source = zone.population.find(deed.source); source != no_row) {
      exporter.offer(source, zone.home_of(target), want_s);
    }
    outbox[zone.home_of(target)].deeds.push_back(std::move(deed));
  }
  deeds.clear();
}

}  // namespace throng::sim
