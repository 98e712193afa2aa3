#include "mind/post.hpp"

namespace throng::mind {
namespace {

bool heeds(const Brain& brain, EventId event) {
  return brain.reads_enemies || brain.place_of(event) < brain.events.size();
}

/// A blow gives away anyone but an ally; anything else gives away only enemies.
bool gives_away(const Agent& agent, EventId event, Row other) {
  const FactionId own = agent.world.entities.faction[agent.row];
  const FactionId theirs = agent.world.entities.faction[other];
  return other != agent.row &&
         ((agent.world.factions.enemies_of(own) & senses::only(theirs)) != 0 ||
          (event == EventId::hit && (own != theirs || own == FactionId::none)));
}

void receive(const Agent& agent, const Letter& letter) {
  const Entities& entities = agent.world.entities;
  const Row source = letter.source.find(entities);
  const Row subject = letter.subject.find(entities);
  const Row located = letter.subject.id != EntityId::none ? subject : source;
  if (located != no_row && agent.brain.reads_enemies && is_valid_point(letter.position) &&
      gives_away(agent, letter.event, located)) {
    agent.awareness().reveal(located, letter.position, agent.world.targets[agent.row]);
  }
  notify(agent, letter.event, source, subject, letter.position, letter.value);
  agent.world.activity.nudge(agent.row, agent.world.now);
}

/// What the senses bring takes a reaction time to arrive.
void receive_by_senses(const Agent& agent, Letter letter, Post& post) {
  letter.due = agent.world.now.after(agent.temperament.senses.reaction_s);
  letter.audience = Audience::one;
  letter.to = Mention::of(agent.world.entities, agent.row);
  post.send(letter);
}

/// A squad gets what is sent to it, what reaches its leader, and its members' blows.
void tell_squad(const Situation& world, Row board, const Letter& letter) {
  if (const Row squad = world.boards.mind[board]; squad != no_row) {
    notify(Agent(world, squad), letter.event, letter.source.find(world.entities),
           letter.subject.find(world.entities), letter.position, letter.value);
    if (world.activity.spec != nullptr) {
      world.activity.set_alarm(squad, world.now.tick);
    }
  }
}

float farthest_hearing_m(const Library& library) {
  float most_m = 0;
  for (const Temperament& temperament : library.temperaments) {
    most_m = std::max(most_m, temperament.senses.hearing_m);
  }
  return most_m;
}

void broadcast(const Situation& world, const Letter& letter, Post& post, senses::Rosters& rosters) {
  const bool is_noise = letter.audience == Audience::hearers;
  const senses::FactionSet factions =
      letter.audience == Audience::allies
          ? senses::comrades_of(static_cast<FactionId>(letter.group))
          : senses::everyone;
  const float reach_m = letter.range * (is_noise ? farthest_hearing_m(world.library) : 1);
  if (letter.audience == Audience::squad && letter.group < world.boards.rows()) {
    tell_squad(world, letter.group, letter);
  }
  rosters.sort(world.entities, factions);
  rosters.for_rows_near(factions, letter.origin, reach_m, [&](Row row) {
    if (!has_brain(world.entities.kind[row]) || world.entities.id[row] == letter.source.id ||
        (letter.audience == Audience::squad && world.minds.squad[row] != letter.group)) {
      return;
    }
    const Agent agent(world, row);
    const float range_m = letter.range * (is_noise ? agent.temperament.senses.hearing_m : 1);
    if (range_m <= 0 || distance(agent.position(), letter.origin) > range_m) {
      return;
    }
    if (letter.audience != Audience::squad && world.boards.leader[agent.squad()] == row) {
      tell_squad(world, agent.squad(), letter);
    }
    if (!heeds(agent.brain, letter.event)) {
      return;
    }
    if (is_noise) {
      receive_by_senses(agent, letter, post);
    } else {
      receive(agent, letter);
    }
  });
}

}  // namespace

Letter Post::get(Row row) const {
  const auto mention = [&](std::size_t role) { return Mention{ids[row][role], places[row][role]}; };
  return {due[row],   event[row], audience[row], mention(0),    group[row], origin[row],
          range[row], mention(1), mention(2),    position[row], value[row]};
}

void Post::send(const Letter& letter) {
  if (rows() >= max_letters) {
    return;
  }
  const Row row = append_row();
  due.set(row, letter.due);
  event.set(row, letter.event);
  audience.set(row, letter.audience);
  group.set(row, letter.group);
  origin.set(row, letter.origin);
  range.set(row, letter.range);
  ids.set(row, {letter.to.id, letter.source.id, letter.subject.id});
  places.set(row, {letter.to.row, letter.source.row, letter.subject.row});
  position.set(row, letter.position);
  value.set(row, letter.value);
}

void post_blow(const Situation& world, Post& post, Row victim, Row attacker, float damage) {
  if (!has_brain(world.entities.kind[victim])) {
    return;
  }
  const Agent agent(world, victim);
  const Letter blow{.event = EventId::hit,
                    .source = Mention::of(world.entities, attacker),
                    .position = attacker == no_row ? point_of(content::nowhere)
                                                   : world.entities.position[attacker],
                    .value = damage};
  tell_squad(world, agent.squad(), blow);
  if (heeds(agent.brain, EventId::hit)) {
    receive_by_senses(agent, blow, post);
  }
}

void deliver(const Situation& world, Post& post, senses::Rosters& rosters) {
  Row kept = 0;
  // A noise adds a letter for each who hears it, so the table may grow meanwhile.
  for (Row place = 0; place < post.rows(); ++place) {
    const Row recipient =
        post.due[place] <= world.now.tick ? post.get(place).to.find(world.entities) : no_row;
    // One who is addressed in its sleep gets the letter once it is up.
    const bool must_wake = recipient != no_row && world.activity.is_asleep(recipient);
    if (must_wake) {
      world.activity.rouse(recipient, world.now);
    }
    if (must_wake || post.due[place] > world.now.tick) {
      if (kept++ != place) {
        post.copy_row(kept - 1, post, place);
      }
    } else if (const Letter letter = post.get(place); letter.audience != Audience::one) {
      broadcast(world, letter, post, rosters);
    } else if (recipient != no_row && has_brain(world.entities.kind[recipient])) {
      receive(Agent(world, recipient), letter);
    }
  }
  post.resize(kept);
}

void notify(const Agent& agent, EventId event, Row source, Row subject, Vec3 position,
            float value) {
  const std::size_t place = agent.brain.place_of(event);
  if (place < agent.brain.events.size()) {
    agent.note(agent.brain.events[place].slot,
               EventRecord{agent.world.now.tick, agent.handle(source), agent.handle(subject),
                           position, value});
    agent.world.minds.pending.edit(agent.row) |= std::uint64_t{1} << place;
  }
}

}  // namespace throng::mind
