#include "mind/plain_tree.hpp"

#include <fmt/core.h>

#include <array>

namespace throng::test {
namespace {

constexpr std::array leaf_kinds{"wait", "wait", "condition", "condition", "emit"};
constexpr std::array decorator_kinds{"invert",       "succeed", "fail",    "forever",
                                     "repeat",       "retry",   "timeout", "cooldown",
                                     "precondition", "guard",   "run"};
constexpr std::array composite_kinds{"sequence",          "selector", "reactive_sequence",
                                     "reactive_selector", "parallel", "random",
                                     "if_then_else"};

Outcome outcome_of(bool succeeds) {
  return succeeds ? Outcome::success : Outcome::failure;
}

}  // namespace

PlainTree PlainTree::make_up(RandomStream& random, int depth, int& next_id) {
  const auto any_of = [&](const auto& kinds) {
    return kinds.at(random.below(static_cast<std::uint32_t>(kinds.size())));
  };
  PlainTree node{any_of(leaf_kinds), next_id++, 1 + static_cast<int>(random.below(7)),
                 static_cast<int>(random.below(5))};
  node.has_hooks = random.chance(0.4F);
  std::uint32_t count = 0;
  if (depth > 0 && random.chance(0.85F)) {
    const bool is_composite = random.chance(0.6F);
    node.kind = is_composite ? any_of(composite_kinds) : any_of(decorator_kinds);
    count = is_composite ? 2 + random.below(2) : 1;
  }
  for (; count > 0; --count) {
    node.children.push_back(make_up(random, depth - 1, next_id));
  }
  return node;
}

std::string PlainTree::body_yaml(std::string& brains) const {
  const std::string condition = fmt::format("'mod(world.t, {}) < {}'", first, second);
  std::string list;
  for (std::size_t place = 0; place < children.size(); ++place) {
    std::string child = children[place].yaml(brains);
    if (kind == "random") {
      child.insert(
          1, fmt::format("weight: 'if(mod(world.t, {}) == {}, 1, 0)', ", children.size(), place));
    }
    list += (place > 0 ? ", " : "") + child;
  }
  if (kind == "run") {
    brains += fmt::format("  sub{}: {{tree: {}}}\n", id, list);
    return fmt::format("sub{}", id);
  }
  if (children.empty()) {
    return kind == "condition" ? condition
           : kind == "wait"    ? fmt::format("{}", second / 20.0)
                               : fmt::format("e{}", id);
  }
  std::string parameters;
  if (kind == "parallel") {
    parameters =
        fmt::format("successes: {}, failures: {}, ", first % 2 == 0 ? -1 : 1, 1 + second % 2);
  } else if (kind == "repeat" || kind == "retry") {
    parameters = fmt::format("times: {}, ", second - 1);
  } else if (kind == "timeout" || kind == "cooldown") {
    parameters = fmt::format("seconds: {}, ", first / 20.0);
  } else if (kind == "precondition" || kind == "guard") {
    parameters = fmt::format("condition: {}, otherwise: {}, ", condition,
                             id % 3 == 0 ? "success" : "failure");
  }
  return fmt::format("{{{}do: [{}]}}", parameters, list);
}

std::string PlainTree::yaml(std::string& brains) const {
  const std::string hooks = fmt::format(
      ", on_interrupt: {{emit: h{0}_0}}, on_success: {{emit: h{0}_1}}, on_failure: {{emit: "
      "h{0}_2}}",
      id);
  return fmt::format("{{{}: {}{}}}", kind, body_yaml(brains), has_hooks ? hooks : "");
}

void PlainTree::end(Outcome how, int now, std::vector<std::string>& log) {
  for (PlainTree& child : children) {
    child.halt(now, log);
  }
  is_active = false;
  if (kind == "cooldown" && how != Outcome::failure) {
    until = now + first;
  }
  if (has_hooks) {
    log.push_back(fmt::format("h{}_{}", id, static_cast<int>(how)));
  }
}

void PlainTree::halt(int now, std::vector<std::string>& log) {
  if (is_active) {
    end(Outcome::interrupted, now, log);
  }
}

Outcome PlainTree::tick(int now, std::vector<std::string>& log) {
  if (!is_active) {
    current = kind == "random" ? static_cast<std::size_t>(now) % children.size() : 0;
  }
  const Outcome outcome = tick_body(now, log);
  is_active = true;
  if (outcome != Outcome::running) {
    end(outcome, now, log);
  }
  return outcome;
}

Outcome PlainTree::tick_body(int now, std::vector<std::string>& log) {
  if (kind == "emit") {
    log.push_back(fmt::format("e{}", id));
    return Outcome::success;
  }
  if (kind == "wait") {
    until = is_active ? until : now + second;
    return now >= until ? Outcome::success : Outcome::running;
  }
  if (children.size() <= 1) {
    return children.empty() ? outcome_of(holds(now)) : tick_decorator(now, log);
  }
  if (kind == "parallel") {
    return tick_parallel(now, log);
  }
  if (kind == "if_then_else" && current == 0) {
    const Outcome test = children[0].tick(now, log);
    if (test == Outcome::running) {
      return test;
    }
    current = test == Outcome::success ? 1 : 2;
  }
  if (kind == "if_then_else" || kind == "random") {
    return current < children.size() ? children[current].tick(now, log) : Outcome::failure;
  }
  const Outcome goes_on = outcome_of(kind.ends_with("sequence"));
  for (current = kind.starts_with("reactive") ? 0 : current; current < children.size(); ++current) {
    if (const Outcome outcome = children[current].tick(now, log); outcome != goes_on) {
      for (std::size_t later = current + 1; later < children.size(); ++later) {
        children[later].halt(now, log);
      }
      return outcome;
    }
  }
  return goes_on;
}

Outcome PlainTree::tick_decorator(int now, std::vector<std::string>& log) {
  const bool is_loop = kind == "repeat" || kind == "retry";
  const Outcome loops_on = outcome_of(kind == "repeat");
  if (kind == "timeout" && !is_active) {
    until = now + first;
  }
  if ((kind == "timeout" && now >= until) || (kind == "cooldown" && !is_active && now < until)) {
    return Outcome::failure;
  }
  if ((kind == "guard" || (kind == "precondition" && !is_active)) && !holds(now)) {
    return outcome_of(id % 3 == 0);
  }
  if (is_loop && second - 1 == 0) {
    return loops_on;
  }
  const Outcome outcome = children[0].tick(now, log);
  if (outcome == Outcome::running || kind == "forever") {
    return Outcome::running;
  }
  if (is_loop) {
    return outcome == loops_on && static_cast<int>(++current) != second - 1 ? Outcome::running
                                                                            : outcome;
  }
  if (kind == "succeed" || kind == "fail") {
    return outcome_of(kind == "succeed");
  }
  return kind == "invert" ? outcome_of(outcome == Outcome::failure) : outcome;
}

Outcome PlainTree::tick_parallel(int now, std::vector<std::string>& log) {
  const auto count = [&](Outcome outcome) {
    return std::count_if(children.begin(), children.end(),
                         [&](const PlainTree& child) { return child.last == outcome; });
  };
  const auto needed = static_cast<std::ptrdiff_t>(first % 2 == 0 ? children.size() : 1);
  for (PlainTree& child : children) {
    child.last = is_active ? child.last : Outcome::running;
  }
  for (PlainTree& child : children) {
    child.last = child.last == Outcome::running ? child.tick(now, log) : child.last;
    if (count(Outcome::success) >= needed) {
      return Outcome::success;
    }
    if (count(Outcome::failure) > second % 2 ||
        count(Outcome::success) + count(Outcome::running) < needed) {
      return Outcome::failure;
    }
  }
  return Outcome::running;
}

}  // namespace throng::test
