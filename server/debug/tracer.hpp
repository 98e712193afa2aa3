/// Writes down one NPC's decisions, and its squad's, as a re-simulation makes them.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "debug/phrases.hpp"
#include "mind/witness.hpp"
#include "sim/simulation.hpp"

namespace throng::debug {

/// A decision, and what a logged command would have to name to have set it off.
struct Traced {
  v1::Decision decision;
  /// With their keys, which may be empty. The NPC itself is among them.
  std::map<EntityId, std::string> involved;
  /// The names that it read, with any prefix; and the events, with when they came.
  std::set<std::string> variables;
  std::map<std::string, Tick> events;
  /// The NPC's, at the time.
  std::string squad;
  Vec3 position;
  /// Whether it left the NPC doing what it did, or nothing.
  bool is_aside = false;
  bool is_of_squad = false;
};

class Tracer final : public mind::Witness {
 public:
  Tracer(std::string instance, EntityId id) : instance_(std::move(instance)) { npc = id; }

  /// Before and after each tick that it watches. The simulation must last from one to the other.
  void prepare(const sim::Simulation& simulation);
  void note_events(const sim::Simulation& simulation);

  /// In the order in which they were made.
  std::vector<Traced>& decisions() { return decisions_; }
  /// What its last thought weighed and left as it was.
  const std::vector<Traced>& standing() const { return standing_; }

  void begins_turn(const mind::Agent& agent) override;
  void ends_turn(const mind::Agent& agent) override;
  void evaluates(const mind::Agent& agent, const mind::Expression& expression, Tick epoch,
                 content::Value value) override;
  void visits(const mind::Agent& agent, mind::TaskIndex task, bool is_new) override;
  void ends(const mind::Agent& agent, mind::TaskIndex task, mind::Status status) override;
  void meets(const mind::Agent& agent, mind::Snag snag, float found, float limit) override;
  void rolls(const mind::Agent& agent, float drawn, std::size_t count,
             FunctionRef<double(std::size_t)> weight_of, std::size_t chosen) override;

  // In tracer_machines.cpp.
  void weighs_transition(const mind::Agent& agent, const mind::Machine& machine,
                         const mind::Transition& transition) override;
  void settles(const mind::Agent& agent, mind::TaskIndex task, mind::StateIndex from,
               mind::StateIndex to) override;

  // In tracer_plans.cpp.
  void weighs_option(const mind::Agent& agent, const mind::Option& option) override;
  void scores(const mind::Agent& agent, float own, float inertia) override;
  void chooses(const mind::Agent& agent, mind::TaskIndex task, const mind::Option* from,
               const mind::Option* to) override;
  void plans(const mind::Agent& agent, const mind::PlanFinding& finding) override;
  void drops_plan(const mind::Agent& agent, const mind::Planner& planner,
                  const mind::Step* failed) override;

  // In tracer_fights.cpp.
  void weighs_skill(const mind::Agent& agent, combat::SkillId skill) override;
  void intends(const mind::Agent& agent, const mind::Intent& intent) override;

 private:
  /// A reload puts another in its place.
  const sim::World& world() const { return *simulation_->find_world(instance_); }

  /// Later evaluations are the new candidate's, until it is `set_down`.
  v1::Candidate& weigh(Traced& traced, std::string name, const content::Location& at);
  void set_down() { weighed_ = nullptr; }

  /// Evaluates an expression that the NPC has not, for the present candidate.
  content::Value probe(const mind::Agent& agent, const mind::Expression& expression);
  void read_term(const mind::Agent& agent, const content::Term& term, Tick epoch, Readings& out);
  void read_event(const mind::Agent& agent, std::size_t event, Readings& out);
  void involve(Traced& traced, Row row);
  /// It remembers the key of one who has gone.
  std::string name_known(EntityId id) const;

  /// Each takes what `traced` holds.
  void decide(const mind::Agent& agent, Traced& traced, const char* kind, std::string summary,
              const content::Location& at);
  void stand(const mind::Agent& agent, Traced& traced, const char* kind, std::string summary,
             const content::Location& at);
  Traced finish(const mind::Agent& agent, Traced& traced, const char* kind, std::string summary,
                const content::Location& at);

  void end_walk(const mind::Agent& agent);
  void end_skills(const mind::Agent& agent);
  void weigh_threats(const mind::Agent& agent, Traced& traced, Row victim);
  void weigh_intruders(const mind::Agent& agent);
  void review_fight(const mind::Agent& agent);
  void note_pull(const mind::Agent& agent, const mind::Provocation& pull);
  void note_withdrawal(const mind::Agent& agent, Reason reason);
  void note_event(const Event& event, Tick tick);
  void note_sleep(Tick tick);

  std::string instance_;
  const sim::Simulation* simulation_ = nullptr;
  std::vector<Traced> decisions_;
  std::vector<Traced> standing_;
  std::map<EntityId, std::string> keys_;
  bool was_asleep_ = false;
  /// How many of the tick's events, and of all decisions, came before the tick's first turn.
  struct Prelude {
    std::size_t events = 0;
    std::size_t decisions = 0;
  };
  std::optional<Prelude> prelude_;

  // The rest lasts for one turn.

  /// The tasks that it has visited. Candidates are in the order of `visits_`.
  Traced walk_;
  struct Visit {
    mind::TaskIndex task;
    bool is_new;
    mind::Status status = mind::Status::running;
  };
  std::vector<Visit> visits_;
  /// The transitions or the options, and the skills, that are being weighed.
  Traced choice_;
  Traced skills_;
  /// The present candidate, or null, and what it is part of.
  v1::Candidate* weighed_ = nullptr;
  Traced* weighing_ = nullptr;
  const mind::Machine* machine_ = nullptr;
  const mind::Transition* transition_ = nullptr;
  /// As they were before it.
  Mention victim_;
  EntityId target_ = EntityId::none;
};

}  // namespace throng::debug
