#include "net/historian.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "debug/explain.hpp"
#include "debug/inspection.hpp"
#include "debug/timeline.hpp"
#include "net/scout.hpp"
#include "net/state_feed.hpp"
#include "wire/command_fields.hpp"
#include "wire/layers.hpp"

namespace throng::net {
namespace {

constexpr std::uint32_t max_decisions = 200;

const sim::View& view_in(const sim::Simulation& simulation, const std::string& instance) {
  simulation.examine(instance);
  return *simulation.report().find(instance)->view;
}

void recall(const sim::Simulation& simulation, const v1::Request& request, v1::Recollection& out) {
  const sim::View& view = view_in(simulation, request.instance());
  describe_instance(view, *out.mutable_instance());
  wire::Stage stage;
  stage.set(view.entities, view.keys, [&](Row row) { return view.entities.position[row]; });
  out.mutable_snapshot()->set_instance(request.instance());
  wire::SnapshotEncoder({.encoding = wire::Encoding::packed, .tick_rate = simulation.tick_rate()})
      .encode(stage, simulation.report().tick, {.everything = true}, {}, *out.mutable_snapshot());
  const auto& wanted = request.recall().layers();
  for (const std::string& name : view.names->layers) {
    if (std::find(wanted.begin(), wanted.end(), name) != wanted.end()) {
      wire::encode(simulation.look_at_layer(request.instance(), name), nullptr, *out.add_layers());
    }
  }
}

debug::Question read_question(const v1::Request& request, Tick tick) {
  const v1::Why& why = request.why();
  debug::Question question{request.instance(), wire::read_ref(why.entity()), tick};
  question.seconds = why.has_seconds() ? why.seconds() : question.seconds;
  question.limit = why.has_limit() ? why.limit() : question.limit;
  if (!(question.seconds >= 0) || question.seconds > debug::max_traced_s ||
      question.limit > max_decisions) {
    throw InputError(fmt::format("why: 'seconds' is from 0 to {}, and 'limit' at most {}",
                                 debug::max_traced_s, max_decisions));
  }
  return question;
}

}  // namespace

struct Historian::Study {
  explicit Study(const std::string& log) : archive(log) {}

  void require_wanted() const {
    if (!(*is_wanted)()) {
      throw InputError("the server is stopping");
    }
  }

  replay::Archive archive;
  const std::function<bool()>* is_wanted = nullptr;
  replay::Playback playback{
      archive,
      {.memory_bytes = replay::usual_playback_bytes, .before_tick = [this] { require_wanted(); }}};
  debug::Timeline timeline;
  Scout scout;
};

bool is_about_past(const v1::Request& request) {
  return request.has_tick() || request.has_why() || request.has_overview() || request.has_recall();
}

Historian::Historian(std::string log) : log_(std::move(log)) {}

Historian::~Historian() = default;

void Historian::answer(const v1::Request& request, Tick present, v1::Reply& reply,
                       const std::function<bool()>& is_wanted) {
  const Tick tick = request.has_tick() ? Tick{request.tick()} : present;
  reply.set_tick(raw(tick));
  if (study_) {
    study_->archive.refresh();
  } else {
    study_ = std::make_unique<Study>(log_);
  }
  study_->is_wanted = &is_wanted;
  if (request.has_overview()) {
    return study_->timeline.answer(study_->archive, request.instance(), request.overview(),
                                   *reply.mutable_overview());
  }
  replay::Playback& playback = study_->playback;
  playback.seek(tick);
  reply.set_caveat(playback.caveat());
  const sim::Simulation& simulation = playback.simulation();
  if (request.has_why()) {
    debug::explain(playback, read_question(request, tick), *reply.mutable_explanation());
  } else if (request.has_recall()) {
    recall(simulation, request, *reply.mutable_recollection());
  } else if (request.has_inspect()) {
    answer_inspection(simulation, request, reply);
  } else {
    study_->scout.answer(request, view_in(simulation, request.instance()), *simulation.content(),
                         reply);
  }
}

void answer_inspection(const sim::Simulation& simulation, const v1::Request& request,
                       v1::Reply& reply) {
  const v1::Inspect& wanted = request.inspect();
  v1::Inspection inspection;
  debug::inspect(simulation, request.instance(),
                 wire::when(wanted.has_entity(), wire::read_ref(wanted.entity())), inspection);
  *reply.mutable_inspection() = std::move(inspection);
}

}  // namespace throng::net
