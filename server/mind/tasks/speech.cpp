#include "mind/tasks/speech.hpp"

#include <array>

#include "mind/blackboard.hpp"
#include "mind/frame.hpp"

namespace throng::mind {
namespace {

constexpr Parameter name_parameter{"event", ParameterKind::text, required,
                                   "The `name` that the game gets, such as `say`"};
constexpr Parameter text_parameter{"text", ParameterKind::text, "", "Any text"};
constexpr Parameter aim_parameter{"target", ParameterKind::entity, "", "Whom it is for"};
constexpr Parameter value_parameter{"value", ParameterKind::number, "0", "Any number",
                                    content::any_number};

constexpr std::array emit_parameters{name_parameter, text_parameter, aim_parameter,
                                     value_parameter};

Utterance utterance_of(const Frame& frame, EventKind kind) {
  return {.kind = kind,
          .name = frame.symbol(0),
          .text = frame.symbol(1),
          .target = frame.entity(2),
          .value = clamp_to(tidy_number(frame.value(3).x), content::any_number)};
}

constexpr std::size_t into_parameter = 5;

constexpr std::array ask_parameters{
    name_parameter,
    text_parameter,
    aim_parameter,
    value_parameter,
    Parameter{"timeout", ParameterKind::number, "5", "Seconds that it waits",
              content::any_duration},
    Parameter{"into", ParameterKind::variable, "", "A variable for the answer's value"}};

void end_question(const Frame& frame, Reason why) {
  Minds& minds = frame.world().minds;
  const Row row = frame.agent.row;
  if (minds.asker[row] != frame.index) {
    return;
  }
  if (minds.awaits_answer(row)) {
    frame.agent.intend(
        Utterance{.kind = EventKind::ask_ended, .reason = why, .question = minds.question[row]});
  }
  minds.asker.set(row, no_task);
}

/// An NPC has one question open at a time. A second waits its turn.
Status run_ask(const Frame& frame, bool /*is_new*/) {
  Minds& minds = frame.world().minds;
  const Row row = frame.agent.row;
  if (minds.asker[row] == no_task) {
    minds.asker.set(row, frame.index);
    minds.reply.update(row, Status::running);
    Utterance question = utterance_of(frame, EventKind::asked);
    question.question = ++minds.question.edit(row);
    frame.agent.intend(question);
    frame.put(frame.world().now.after(frame.number(4)));
    frame.agent.set_alarm(frame.get<Tick>());
    return Status::running;
  }
  if (minds.asker[row] != frame.index) {
    return Status::running;
  }
  const bool is_late = minds.awaits_answer(row) && frame.agent.has_reached(frame.get<Tick>());
  return is_late ? Status::failed : minds.reply[row];
}

/// In the order of Audience.
constexpr std::array<std::string_view, 3> audiences{"allies", "squad", "all"};

constexpr std::array send_parameters{
    Parameter{"message", ParameterKind::message, required, "The name of the event that they get"},
    Parameter{"range", ParameterKind::number, "20", "Metres that it carries, through walls too"},
    Parameter{"delay", ParameterKind::number, "0", "Seconds until it arrives, and at least a tick",
              content::any_duration},
    Parameter{"audience", ParameterKind::choice, "allies", "Who gets it", {}, audiences},
    Parameter{"to", ParameterKind::entity, "", "One NPC, in place of an audience"},
    Parameter{"about", ParameterKind::entity, "",
              "Its subject. They learn where the sender believes that to be"},
    value_parameter};

Letter letter_from(const Agent& agent, EventId event, float delay_s) {
  const Moment& now = agent.world.now;
  return {.due = now.tick + std::max<std::uint64_t>(now.ticks_in(delay_s), 1),
          .event = event,
          .origin = agent.position(),
          .source = Mention::of(agent.world.entities, agent.is_squad() ? no_row : agent.row),
          .position = agent.position()};
}

Status run_send(const Frame& frame, bool /*is_new*/) {
  const Agent& agent = frame.agent;
  const Entities& entities = agent.world.entities;
  Letter letter = letter_from(agent, static_cast<EventId>(frame.symbol(0)), frame.number(2));
  letter.range = frame.number(1);
  letter.audience = frame.has(4) ? Audience::one : static_cast<Audience>(frame.symbol(3));
  letter.to = Mention::of(entities, frame.entity(4));
  letter.group = letter.audience == Audience::squad ? agent.world.minds.squad[agent.row]
                                                    : raw(entities.faction[agent.row]);
  letter.subject = Mention::of(entities, frame.entity(5));
  letter.value = tidy_number(frame.value(6).x);
  if (letter.subject.row != no_row) {
    letter.position = agent.belief_of(letter.subject.row).position;
  }
  const bool has_audience =
      letter.audience == Audience::one
          ? letter.to.row != no_row &&
                distance(entities.position[letter.to.row], letter.origin) <= letter.range
          : letter.audience != Audience::squad || letter.group != no_squad;
  if (has_audience) {
    agent.intend(letter);
  }
  return Status::done;
}

constexpr std::array noise_parameters{Parameter{"loudness",
                                                ParameterKind::number,
                                                "1",
                                                "It is heard at this many times an NPC's `hearing`",
                                                {0, max_loudness}}};

Status run_noise(const Frame& frame, bool /*is_new*/) {
  Letter letter = letter_from(frame.agent, EventId::noise, 0);
  letter.audience = Audience::hearers;
  letter.range = frame.number(0);
  letter.value = letter.range;
  frame.agent.intend(letter);
  return Status::done;
}

constexpr std::array speech_kinds{
    TaskSpec{.name = "emit",
             .help = "Sends the game an `emitted` event: a line to say, an emote, anything.",
             .form = Form::instant,
             .parameters = emit_parameters,
             .run =
                 [](const Frame& frame, bool) {
                   frame.agent.intend(utterance_of(frame, EventKind::emitted));
                   return Status::done;
                 },
             .doer = Doer::either},
    TaskSpec{
        .name = "ask",
        .help = "Sends the game an `asked` event, and waits for its `answer`. It fails if that "
                "is no, or does not come in time.",
        .parameters = ask_parameters,
        .run = run_ask,
        .stop =
            [](const Frame& frame, Status how) {
              end_question(frame, how == Status::running ? Reason::interrupted : Reason::timed_out);
            },
        .scratch_words = words_in<Tick>,
        .tick_at = 0},
    TaskSpec{.name = "send",
             .help = "Sends other NPCs a message, which they get as an event.",
             .form = Form::instant,
             .parameters = send_parameters,
             .run = run_send,
             .doer = Doer::either},
    TaskSpec{.name = "noise",
             .help = "Makes a noise, which gives it away to the enemies that hear it.",
             .form = Form::instant,
             .parameters = noise_parameters,
             .run = run_noise}};

}  // namespace

std::span<const TaskSpec> speech_specs() {
  return speech_kinds;
}

bool is_question(const Task& task) {
  return task.spec->run == run_ask;
}

std::optional<Address> answer_variable(const Agent& agent) {
  const Task& task = agent.brain.tasks[agent.world.minds.asker[agent.row]];
  return address_of(agent.brain.arguments[task.first_argument + into_parameter].variable);
}

}  // namespace throng::mind
