/// A twin of the behaviour trees that is plain: a node is an object, ticked by recursion from the
/// root. It can also make itself up at random, and write itself as YAML.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/random.hpp"

namespace throng::test {

enum class Outcome : std::uint8_t { interrupted, success, failure, running };

struct PlainTree {
  std::string kind;
  int id = 0;
  /// What they mean depends on the kind.
  int first = 0;
  int second = 0;
  std::vector<PlainTree> children;
  /// Whether it reports how it ends.
  bool has_hooks = false;

  bool is_active = false;
  std::size_t current = 0;
  int until = 0;
  Outcome last = Outcome::running;

  static PlainTree make_up(RandomStream& random, int depth, int& next_id);

  /// Its conditions read the tick from `world.t`. Its subtrees are added to `brains`.
  std::string yaml(std::string& brains) const;

  /// What it would emit is added to `log`.
  Outcome tick(int now, std::vector<std::string>& log);

 private:
  bool holds(int now) const { return now % first < second; }
  std::string body_yaml(std::string& brains) const;
  Outcome tick_body(int now, std::vector<std::string>& log);
  Outcome tick_decorator(int now, std::vector<std::string>& log);
  Outcome tick_parallel(int now, std::vector<std::string>& log);
  void halt(int now, std::vector<std::string>& log);
  void end(Outcome how, int now, std::vector<std::string>& log);
};

}  // namespace throng::test
