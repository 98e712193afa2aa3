/// A round of stops. Each is a child: a sequence of its walk, its actions and its pause.

#include <array>

#include "mind/frame.hpp"
#include "mind/reading/brain_reader.hpp"
#include "mind/transplant.hpp"

namespace throng::mind {
namespace {

using content::Node;

enum class RoundKind : std::uint8_t { loop, once, back_and_forth };
constexpr std::array<std::string_view, 3> round_names{"loop", "once", "back_and_forth"};

/// It is in the kept words, so that a patrol that was interrupted goes on from the same stop.
struct Round {
  std::uint16_t stop;
  std::uint16_t is_returning;
};

Node list_at(const content::Location& at, std::vector<Node> items) {
  return {.kind = Node::Kind::list, .at = at, .items = std::move(items)};
}

/// `gait` is a map of the patrol's keys that are `move_to`'s too.
Node stop_task(const Node& stop, Node gait, const Node* pause, content::Diagnostics& faults) {
  const Node spelt_out = stop.kind == Node::Kind::map ? stop : map_at("at", stop);
  content::Fields fields(spelt_out, "a stop", faults);
  const Node* at = fields.required("at");
  gait.keys.push_back(scalar_at(stop.at, "to"));
  gait.items.push_back(at != nullptr ? *at : scalar_at(stop.at, "home"));
  std::vector<Node> steps{map_at("move_to", std::move(gait))};
  if (const Node* work = fields.optional("do")) {
    steps.push_back(*work);
  }
  const Node* own_pause = fields.optional("pause");
  if (const Node* seconds = own_pause != nullptr ? own_pause : pause) {
    steps.push_back(map_at("wait", map_at("seconds", *seconds)));
  }
  return list_at(stop.at, std::move(steps));
}

void read_patrol(BrainReader& reader, const Node& body, TaskIndex task) {
  const Node spelt_out = body.kind == Node::Kind::list ? map_at("stops", body) : body;
  content::Fields fields(spelt_out, "a patrol", reader.faults());
  reader.brain().tasks[task].detail =
      static_cast<std::uint16_t>(fields.choice("mode", round_names));
  reader.brain().patrols = true;
  Node gait{Node::Kind::map, body.at};
  for (const std::string_view key : {"speed", "distance"}) {
    if (const Node* value = fields.optional(key)) {
      gait.keys.push_back(scalar_at(value->at, key));
      gait.items.push_back(*value);
    }
  }
  const Node* pause = fields.optional("pause");
  const Node* stops = fields.required("stops");
  if (stops != nullptr && (stops->kind != Node::Kind::list || stops->items.empty())) {
    reader.faults().error(stops->at,
                          "stops must be a list of points, such as [[0, 0, 5], [5, 0, 5]]");
    return;
  }
  for (const Node& stop : content::read_list(stops)) {
    reader.read_child(stop_task(stop, gait, pause, reader.faults()), task);
  }
}

Status run_patrol(const Frame& frame, bool is_new) {
  if (is_new) {
    frame.put(Branch{});
  }
  auto round = frame.agent.recall<Round>(frame.task.kept);
  int count = 0;
  TaskIndex current = frame.first_child();
  for (TaskIndex child = current; child < frame.task.end; child = frame.next_child(child)) {
    current = count++ == round.stop ? child : current;
  }
  if (frame.run_child(current) == Status::running) {
    return Status::running;
  }
  const auto kind = static_cast<RoundKind>(frame.task.detail);
  count = std::max(count, 1);
  const int stop = round.stop < count ? round.stop : 0;
  const bool is_last = stop == count - 1;
  const bool returns =
      kind == RoundKind::back_and_forth && stop > 0 && (is_last || round.is_returning != 0);
  round = {static_cast<std::uint16_t>(returns ? stop - 1 : (stop + 1) % count),
           static_cast<std::uint16_t>(returns)};
  frame.agent.note(frame.task.kept, round);
  return kind == RoundKind::once && is_last ? Status::done : Status::running;
}

constexpr std::array patrol_kinds{TaskSpec{
    .name = "patrol",
    .help = "Walks by paths from stop to stop, and passes over one that it cannot reach. After an "
            "interruption it goes on to the same stop.",
    .form = Form::brain,
    .run = run_patrol,
    .stop = stop_child,
    .read = read_patrol,
    .carry = carry_child,
    .scratch_words = words_in<Branch>,
    .kept_words = words_in<Round>,
    .may_doze = true}};

}  // namespace

std::span<const TaskSpec> patrol_specs() {
  return patrol_kinds;
}

}  // namespace throng::mind
