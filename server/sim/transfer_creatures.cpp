#include <map>

#include "mind/lifetime.hpp"
#include "mind/outline.hpp"
#include "mind/walking.hpp"
#include "motion/refit.hpp"
#include "sim/transfer.hpp"

namespace throng::sim {
namespace {

/// What is worked out once for all NPCs of an archetype.
struct Lineage {
  Lineage(const Transfer& transfer, ArchetypeId old)
      : before(transfer.old_content.archetypes[raw(old)]),
        after(transfer.content.archetypes[raw(transfer.heir(old))]),
        brains(transfer.old_content.library.brain_of(old),
               transfer.content.library.brain_of(transfer.heir(old))),
        has_new_ground(after.body.form == motion::Form::walker &&
                       (transfer.old_content.ground_key != transfer.content.ground_key ||
                        before.travel_key != after.travel_key)),
        is_edited(transfer.old_content.library.temperaments[raw(old)].text_key !=
                  transfer.content.library.temperaments[raw(transfer.heir(old))].text_key) {
    for (const StateId label : mind::labels_under(brains.after, 0)) {
      labels.emplace(transfer.content.names->of(label), label);
    }
    labels.emplace(transfer.content.names->of(mind::evading_label), mind::evading_label);
  }

  const Archetype& before;
  const Archetype& after;
  mind::Succession brains;
  bool has_new_ground;
  bool is_edited;
  std::map<std::string_view, StateId> labels;
};

class CreatureTransfer {
 public:
  explicit CreatureTransfer(const Transfer& transfer)
      : transfer_(transfer),
        old_(transfer.old_state),
        state_(transfer.state),
        former_{transfer.old_content.library, old_.minds, old_.memory, old_.percepts,
                old_.contacts} {}

  void run() {
    for (Table* pool : std::initializer_list<Table*>{&state_.memory, &state_.free_memory,
                                                     &state_.contacts, &state_.free_contacts}) {
      pool->resize(0);
    }
    for (Row row = 0; row < state_.entities.rows(); ++row) {
      if (has_brain(state_.entities.kind[row])) {
        carry_body(row, lineage_of(row));
        carry_sleep(row, lineage_of(row));
        carry_thoughts(row, lineage_of(row));
      } else {
        state_.entities.faction.update(row, transfer_.heir(old_.entities.faction[row]));
        state_.entities.archetype.update(row, transfer_.heir(old_.entities.archetype[row]));
      }
    }
    transfer_.population.index();
    transfer_.minds.activity.awake.refresh();
    carry_boards();
    carry_post();
    carry_plan_queue();
    for (const Row row : unanswered_) {
      transfer_.population.report(row, EventKind::ask_ended, Reason::interrupted).question =
          state_.minds.question[row];
    }
    transfer_.population.remove_groundless();
  }

 private:
  const Lineage& lineage_of(Row row) {
    const ArchetypeId old = old_.entities.archetype[row];
    return lineages_.try_emplace(old, transfer_, old).first->second;
  }

  void carry_body(Row row, const Lineage& lineage) {
    Entities& entities = state_.entities;
    entities.kind.update(row, lineage.after.kind);
    entities.archetype.update(row, transfer_.heir(old_.entities.archetype[row]));
    transfer_.population.shape_body(row);
    // Health keeps its share of the whole when effects are counted again.
    if (lineage.after.kind != EntityKind::projectile) {
      entities.max_hp.set(row, old_.entities.max_hp[row]);
    }
    entities.hp.update(row, std::min(entities.hp[row], entities.max_hp[row]));
    if (!is_somebody(lineage.after.kind) || state_.fighters.owner.ids[row] != EntityId::none) {
      entities.faction.update(row, transfer_.heir(old_.entities.faction[row]));
    }
    state_.origins.spawner.update(row, transfer_.heir.spawner(old_.origins.spawner[row]));
    if (lineage.has_new_ground) {
      motion::release_route(state_.walkers, state_.routes, state_.free_routes, row);
      motion::release_stops(state_.walkers, state_.stops, state_.free_stops, row);
      motion::resettle(entities, state_.walkers, row, *transfer_.minds.atlas);
    }
  }

  /// A sleeper sleeps on, if it still may. One whose brain was edited looks at its timers again.
  void carry_sleep(Row row, const Lineage& lineage) {
    mind::Wakes& wakes = state_.wakes;
    const Content& content = transfer_.content;
    if (!content.activity || lineage.after.kind == EntityKind::simulated_player ||
        content.library.temperaments[raw(state_.entities.archetype[row])].never_sleeps) {
      wakes.reset_row(row);
    } else if (wakes.is_asleep[row] != 0 && lineage.is_edited) {
      wakes.alarm.update(row, transfer_.minds.now.tick);
    }
  }

  static std::span<const mind::Setting> spawn_settings(const Content& content, const State& state,
                                                       Row row) {
    const std::uint32_t spawner = state.origins.spawner[row];
    return spawner == no_spawner ? std::span<const mind::Setting>()
                                 : content.spawners[spawner].settings;
  }

  void carry_thoughts(Row row, const Lineage& lineage) {
    const mind::Situation& minds = transfer_.minds;
    mind::start_mind(minds, {state_.free_memory, state_.free_contacts}, row,
                     spawn_settings(transfer_.content, state_, row));
    const mind::FirstValues old_first{
        lineage.brains.before.board,
        former_.library.temperaments[raw(old_.entities.archetype[row])].settings,
        spawn_settings(transfer_.old_content, old_, row)};
    if (!mind::carry_mind(former_, old_first, lineage.brains, minds, row)) {
      unanswered_.push_back(row);
    }
    if (const mind::TaskIndex seeker = old_.stations.seeker[row]; seeker != mind::no_task) {
      state_.stations.seeker.set(
          row, lineage.brains.is_unedited[seeker] ? lineage.brains.heirs[seeker] : mind::no_task);
    }
    const auto label =
        lineage.labels.find(transfer_.old_content.names->of(old_.entities.state[row]));
    if (label != lineage.labels.end()) {
      state_.entities.state.update(row, label->second);
    }
    if (lineage.has_new_ground || lineage.before.body != lineage.after.body) {
      mind::restart_body(minds, row);
    }
    if (lineage.has_new_ground) {
      const Vec3 home = state_.minds.home[row];
      const auto ground = motion::nearest_ground(*minds.atlas, lineage.after.chart, home);
      state_.minds.home.update(row, ground ? ground->point : home);
    }
  }

  void carry_boards() {
    const mind::Library& library = transfer_.content.library;
    for (Row board = 0; board < state_.boards.rows(); ++board) {
      if (board <= mind::no_squad || state_.boards.members[board] > 0) {
        const bool is_world = board == mind::world_board;
        transfer_.population.squads().give_memory(board);
        mind::carry_variables(former_, old_.boards.memory[board],
                              {is_world ? former_.library.world : former_.library.squad},
                              transfer_.minds, state_.boards.memory[board],
                              is_world ? library.world : library.squad);
      }
    }
  }

  void carry_post() {
    state_.post.resize(0);
    for (Row place = 0; place < old_.post.rows(); ++place) {
      mind::Letter letter = old_.post.get(place);
      const std::optional<mind::EventId> event = transfer_.heir(letter.event);
      const auto faction = static_cast<FactionId>(letter.group);
      const bool is_for_faction =
          letter.audience == mind::Audience::allies && faction != FactionId::none;
      if (event && !(is_for_faction && transfer_.heir(faction) == FactionId::none)) {
        letter.event = *event;
        letter.group = is_for_faction ? raw(transfer_.heir(faction)) : letter.group;
        state_.post.send(letter);
      }
    }
  }

  void carry_plan_queue() {
    const mind::PlanQueue& queue = old_.plan_queue;
    state_.plan_queue.resize(0);
    for (Row place = 0; place < queue.rows(); ++place) {
      const Row row = queue.row[place];
      const mind::TaskIndex planner = old_.entities.holds(row, queue.id[place])
                                          ? lineage_of(row).brains.heirs[queue.planner[place]]
                                          : mind::no_task;
      if (planner != mind::no_task) {
        state_.plan_queue.add(queue.id[place], row, planner);
      }
    }
  }

  const Transfer& transfer_;
  const State& old_;
  State& state_;
  mind::Former former_;
  std::map<ArchetypeId, Lineage> lineages_;
  std::vector<Row> unanswered_;
};

}  // namespace

void dismiss_heirless(const State& state, const Renumbering& heir, Population& population) {
  for (Row row = 0; row < state.entities.rows(); ++row) {
    const std::uint32_t spawner = state.origins.spawner[row];
    if (state.entities.archetype[row] != ArchetypeId::none &&
        (heir(state.entities.archetype[row]) == ArchetypeId::none ||
         (spawner != no_spawner && heir.spawner(spawner) == no_spawner))) {
      if (!is_shown(state.entities.kind[row])) {
        population.erase(row);
      } else {
        population.remove(row, EventKind::despawned);
      }
    }
  }
}

void transfer_creatures(const Transfer& transfer) {
  CreatureTransfer(transfer).run();
}

}  // namespace throng::sim
