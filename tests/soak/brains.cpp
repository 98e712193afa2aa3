#include "soak/brains.hpp"

#include <fmt/core.h>

#include "mind/words.hpp"

namespace throng::soak {
namespace {

using content::Type;
using mind::Form;
using mind::ParameterKind;

class BrainWriter {
 public:
  BrainWriter(Dice& dice, mind::Doer doer) : dice_(dice), doer_(doer) {}

  std::string brain() {
    return fill(
        "{vars: {n: 1, b: false, foe: nobody, spot: nowhere, rest: {timer: 1}}, @@}",
        {doer_ == mind::Doer::npc ? dice_.word({"", "aggro: 8, ", "aggro: 12, range: 9, "}) : "",
         dice_.chance(0.5F) ? states(3) : "tree: " + task(3)});
  }

 private:
  std::string plain(Type type) {
    switch (type) {
      case Type::number:
        return dice_.word({"0", "0.3", "1", "2", "5", "12", "n", "rest", "world.tally"});
      case Type::truth:
        return dice_.word({"true", "b", "in_combat", "event.hit", "event.noise", "world.night"});
      case Type::entity:
        return dice_.word({"enemy", "enemy", "foe", "weakest", "random(allies(9))"});
      case Type::point:
        return dice_.word({"home", "[8, 0, -8]", "[-15, 0, 12]", "spot", "enemy"});
      default:
        return "\"north\"";
    }
  }

  std::string call(Type type, int depth) {
    std::vector<const content::Signature*> fitting;
    for (const mind::Word& word : mind::words()) {
      if (word.signature.result == type) {
        fitting.push_back(&word.signature);
      }
    }
    if (fitting.empty()) {
      return plain(type);
    }
    const content::Signature& word = *dice_.among(fitting);
    if (word.is_property()) {
      return fmt::format("{}.{}", dice_.word({"enemy", "foe"}), word.name());
    }
    std::string text(word.name());
    for (std::size_t place = 0; place < word.arity(); ++place) {
      const bool is_layer = place == 0 && word.usage.find("(layer") != std::string_view::npos;
      text +=
          (place == 0 ? "(" : ", ") + (is_layer ? "peril" : value(word.arguments[place], depth));
    }
    return word.arity() > 0 ? text + ")" : text;
  }

  std::string value(Type type, int depth) {
    if (depth == 0 || dice_.chance(0.5F)) {
      return plain(type);
    }
    if (type == Type::number && dice_.chance(0.4F)) {
      return fill("(@ @ @)", {value(type, depth - 1), dice_.word({"+", "-", "*", "/"}),
                              value(type, depth - 1)});
    }
    if (type == Type::truth && dice_.chance(0.7F)) {
      return fill("@(@ @ @)",
                  {dice_.word({"", "not ", "b or ", "enemy and "}), value(Type::number, depth),
                   dice_.word({"<", ">", "==", "<="}), value(Type::number, depth - 1)});
    }
    return call(type, depth - 1);
  }

  std::string quoted(Type type) { return "'" + value(type, 2) + "'"; }

  std::string literal(const mind::Parameter& parameter) {
    const float number = dice_.between(0, 6);
    return fmt::format("{}", std::clamp(parameter.is_whole ? std::floor(number) : number,
                                        parameter.range.least, parameter.range.most));
  }

  /// Whether it would do something, after the arguments in `body`.
  static bool fits(const mind::Parameter& parameter, const std::string& body) {
    const auto has = [&](const std::string& text) { return body.find(text) != std::string::npos; };
    return (parameter.rival.empty() || !has(fmt::format("{}: ", parameter.rival))) &&
           (parameter.law.empty() || has(fmt::format("by: {},", parameter.law)));
  }

  std::string argument(const mind::Parameter& parameter) {
    switch (parameter.kind) {
      case ParameterKind::number:
        return dice_.chance(0.3F) ? "'n * " + value(Type::number, 2) + "'" : literal(parameter);
      case ParameterKind::condition:
        return quoted(Type::truth);
      case ParameterKind::entity:
        return quoted(Type::entity);
      case ParameterKind::point:
        return quoted(Type::point);
      case ParameterKind::choice:
        return std::string(dice_.among(parameter.choices));
      case ParameterKind::variable:
        return dice_.word({"n", "b", "foe", "spot"});
      case ParameterKind::script:
        return assignment("set");
      case ParameterKind::projectile:
        return "spark";
      case ParameterKind::creature:
        return "whelp";
      case ParameterKind::skill:
        return dice_.word({"sweep", "spit", "rush", "brood"});
      case ParameterKind::effect:
        return dice_.word({"venom", "stun", "fear", "root", "slow"});
      case ParameterKind::layer:
      case ParameterKind::stored_layer:
        return dice_.word({"blood", "guns"});
      case ParameterKind::formation:
        return dice_.word({"line", "wedge", "ring", "none"});
      case ParameterKind::curve:
        return "'[t, 0, n * t]'";
      case ParameterKind::keyframes:
        return "[[0.2, 0, 0, 1, 0], [0.6, 1, 0, 3, 90]]";
      default:
        return dice_.word({"den", "horn"});
    }
  }

  std::string assignment(std::string_view name) {
    constexpr std::array variables{
        std::pair{"n", Type::number},    std::pair{"world.tally", Type::number},
        std::pair{"rest", Type::number}, std::pair{"b", Type::truth},
        std::pair{"foe", Type::entity},  std::pair{"spot", Type::point}};
    const auto [variable, type] = variables[dice_.below(name == "set" ? 6 : 2)];
    return fmt::format("{{{}: {{{}: {}}}}}", name, variable, quoted(type));
  }

  std::string children(int depth, std::uint32_t count) {
    std::string list;
    for (; count > 0; --count) {
      list += task(depth) + ", ";
    }
    return "[" + list + "]";
  }

  std::string states(int depth) {
    std::string text;
    for (const char* name : {"calm", "wary", "wild"}) {
      const auto other = [&] { return dice_.word({"calm", "wary", "wild"}); };
      text += fill("@: {do: @, enter: @, transitions: [{when: @, to: @}, {@, to: @}]}, ",
                   {name, task(depth - 1), assignment("set"), quoted(Type::truth), other(),
                    dice_.word({"after: 1.5", "on: hit", "when: done or failed"}), other()});
    }
    return "states: {" + text + "}";
  }

  std::string inner_brain(std::string_view name, int depth) {
    if (name == "planner") {
      return fill(
          "{goals: {it: {wants: [b]}}, actions: {one: {gives: [b], when: @, do: @}, "
          "two: {gives: [b], cost: 2, do: @}}, idle: @}",
          {quoted(Type::truth), task(depth - 1), task(depth - 1), task(0)});
    }
    if (name == "utility") {
      return fill("{options: {one: {score: @, do: @}, two: {score: @, do: @}}}",
                  {quoted(Type::number), task(depth - 1), quoted(Type::number), task(depth - 1)});
    }
    return name == "run" ? dice_.word({"roamer", "critter", "melee"}) : "{" + states(depth) + "}";
  }

  const mind::TaskSpec& pick_spec(bool is_leaf) {
    for (;;) {
      const mind::TaskSpec& spec = *dice_.among(mind::task_specs());
      // A network needs a file of weights.
      if (spec.is_leaf() == is_leaf && spec.suits(doer_) && spec.name != "network") {
        return spec;
      }
    }
  }

  std::string task(int depth) {
    const mind::TaskSpec& spec = pick_spec(depth == 0 || dice_.chance(0.4F));
    if (spec.form == Form::assignments) {
      return assignment(spec.name);
    }
    std::string body;
    if (spec.form == Form::brain) {
      body = inner_brain(spec.name, std::max(depth, 1));
    } else if (spec.form == Form::composite || spec.form == Form::weighted) {
      body = children(depth - 1, 2 + dice_.below(2));
    } else {
      for (const mind::Parameter& parameter : spec.parameters) {
        if (parameter.fallback == mind::required || (dice_.chance(0.3F) && fits(parameter, body))) {
          body += fmt::format("{}: {}, ", parameter.name, argument(parameter));
        }
      }
      body = "{" + body + (spec.is_leaf() ? "" : "do: " + task(depth - 1)) + "}";
    }
    const std::string guard =
        dice_.chance(0.1F) ? fill(", @: @", {dice_.word({"if", "while"}), quoted(Type::truth)})
                           : "";
    return fmt::format("{{{}: {}{}}}", spec.name, body, guard);
  }

  Dice& dice_;
  mind::Doer doer_;
};

}  // namespace

std::string random_brain(Dice& dice, mind::Doer doer) {
  return BrainWriter(dice, doer).brain();
}

}  // namespace throng::soak
