#include "authoring/brain_chart.hpp"

#include <map>

#include "authoring/drawing.hpp"
#include "core/error.hpp"
#include "sim/documents.hpp"

namespace throng::authoring {
namespace {

/// Where a brain's tasks are. One that is only run by others exists only as copies inside them.
struct Definition {
  const mind::Brain* host;
  mind::TaskIndex root;

  bool is_stock() const { return *host->sources[root].at.file == sim::stock_brains_title; }
};

struct Catalogue {
  std::vector<std::string> names;
  std::map<std::string, Definition> definitions;

  explicit Catalogue(const mind::Library& library) {
    for (const mind::Brain& brain : library.brains) {
      add(brain.name, {&brain, 0});
    }
    for (const mind::Brain& brain : library.brains) {
      for (std::size_t task = 0; task < brain.tasks.size(); ++task) {
        add(brain.sources[task].callee, {&brain, static_cast<mind::TaskIndex>(task + 1)});
      }
    }
  }

  void add(const std::string& name, Definition definition) {
    if (!name.empty() && definitions.emplace(name, definition).second) {
      names.push_back(name);
    }
  }
};

Chart chart_of(const mind::Library& library, const Catalogue& catalogue,
               std::vector<std::string> names) {
  Chart chart;
  std::map<std::string, std::size_t> entries;
  std::vector<std::pair<std::size_t, std::string>> calls;
  // The list grows by the brains that those in it run.
  for (std::size_t place = 0; place < names.size(); ++place) {
    const std::string name = names[place];
    if (entries.contains(name)) {
      continue;
    }
    const Definition& definition = catalogue.definitions.at(name);
    Drawing drawing(library, *definition.host, chart);
    entries[name] = drawing.draw(definition.root, chart.add_cluster(0, "brain: " + name));
    for (const DrawnCall& call : drawing.calls()) {
      names.push_back(definition.host->sources[call.task].callee);
      calls.emplace_back(call.box, names.back());
    }
  }
  for (const auto& [box, callee] : calls) {
    chart.arrows.push_back({box, entries.at(callee), {}, Stroke::dashed});
  }
  return chart;
}

}  // namespace

Chart chart_of_brain(const sim::Content& content, const std::string& name) {
  const mind::Library& library = content.library;
  const Catalogue catalogue(library);
  if (catalogue.definitions.contains(name)) {
    return chart_of(library, catalogue, {name});
  }
  const content::NameList& archetypes = content.names->archetypes;
  if (const std::size_t place = content::position_of(archetypes, name); place < archetypes.size()) {
    return chart_of(library, catalogue, {library.brain_of(static_cast<ArchetypeId>(place)).name});
  }
  std::vector<std::string> known = catalogue.names;
  for (const std::string& archetype : archetypes) {
    if (!catalogue.definitions.contains(archetype)) {
      known.push_back(archetype);
    }
  }
  throw InputError(content::unknown_name("brain or archetype", name, known));
}

Chart chart_of_world(const sim::Content& content) {
  const mind::Library& library = content.library;
  const Catalogue catalogue(library);
  std::vector<std::string> names = catalogue.names;
  std::erase_if(names,
                [&](const std::string& name) { return catalogue.definitions.at(name).is_stock(); });
  if (names.empty()) {
    for (const mind::Temperament& temperament : library.temperaments) {
      names.push_back(library.brains[temperament.brain].name);
    }
  }
  if (names.empty()) {
    throw InputError(
        "the world has no brains or archetypes; to draw a stock brain, name it, as in --brain "
        "roamer");
  }
  return chart_of(library, catalogue, std::move(names));
}

}  // namespace throng::authoring
