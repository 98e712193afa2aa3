/// The parts of a compiled brain in words, as near as can be to how they were written.
#pragma once

#include <string>
#include <string_view>

#include "authoring/chart.hpp"
#include "mind/library.hpp"

namespace throng::authoring {

/// Adds `LABEL TEXT`, if the expression was written.
void add_written(Lines& lines, std::string_view label, const mind::Expression& expression);

/// Percentages if all are constant, and else as written.
Lines weight_captions(const std::vector<const mind::Expression*>& weights);

class Captions {
 public:
  Captions(const mind::Library& library, const mind::Brain& brain)
      : library_(library), brain_(brain) {}

  /// Its name, its kind, and a line for each argument that was written.
  Lines task(mind::TaskIndex task) const;

  /// Adds `LABEL: kind(arguments)` for a leaf, or for each action of a script.
  void add_leaf(Lines& lines, std::string_view label, const mind::Task& leaf) const;
  void add_script(Lines& lines, std::string_view label, mind::Script script) const;

  /// What sets it off, and what it does.
  Lines transition(const mind::Transition& transition) const;

  /// A line for each that was written.
  Lines arguments(const mind::Task& task) const;

 private:
  const mind::Library& library_;
  const mind::Brain& brain_;
};

}  // namespace throng::authoring
