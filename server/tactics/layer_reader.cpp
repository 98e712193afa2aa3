#include "tactics/layer_reader.hpp"

#include <fmt/core.h>

#include "combat/formula.hpp"
#include "combat/reading.hpp"
#include "content/compile.hpp"
#include "content/tokens.hpp"

namespace throng::tactics {
namespace {

using content::Fields;
using content::Node;

constexpr std::size_t max_own_layers = max_layers - senses::max_factions - 1;
/// Of one derived layer, with each use of another counted in full.
constexpr std::size_t max_layer_steps = 1024;

constexpr std::array layer_signatures{
    nav::terrain_words[0], nav::terrain_words[1], nav::terrain_words[2], nav::terrain_words[3],
    content::Signature{"spot", {}, content::Type::point, "Where the layer is being read"}};

class LayerScope final : public content::Vocabulary {
 public:
  LayerScope(Playbook& playbook, std::span<const std::string> factions)
      : playbook_(playbook), factions_(factions) {}

  const content::Lexicon& lexicon() const override {
    static constexpr content::Lexicon all{.words = layer_signatures};
    return all;
  }

  std::span<const std::string> factions() const override { return factions_; }

  std::optional<content::Expression> find(const std::string& name,
                                          const content::Location& /*at*/) override {
    const std::optional<LayerId> layer = playbook_.use_layer(name, factions_);
    if (!layer) {
      return std::nullopt;
    }
    return content::Expression{{{.op = content::Op::variable, .index = raw(*layer)}},
                               content::Type::number};
  }

  std::vector<std::string> names() const override { return playbook_.layer_names(); }
  std::uint32_t symbol(std::string_view /*text*/) override { return 0; }
  std::uint16_t next_random_site() override { return 0; }

 private:
  Playbook& playbook_;
  std::span<const std::string> factions_;
};

Spread read_spread(Fields& fields, Spread usual) {
  return {fields.number("reach", usual.reach_m, any_reach),
          fields.optional("falloff") == nullptr
              ? usual.falloff
              : static_cast<Falloff>(fields.choice("falloff", falloff_names))};
}

Source read_source(const Node& node, Spread usual, const LayerNames& names,
                   content::Diagnostics& faults) {
  Fields fields(node, "a source", faults);
  Source source{static_cast<Cause>(fields.choice("from", cause_names))};
  for (const FactionId faction :
       combat::read_ids<FactionId>(fields.optional("faction"), "faction", names.factions, faults)) {
    source.factions |= raw(faction) < senses::max_factions ? senses::only(faction) : 0;
  }
  source.archetypes = combat::read_ids<ArchetypeId>(fields.optional("archetype"), "archetype",
                                                    names.archetypes, faults);
  source.strength =
      combat::compile_formula(fields.optional("strength"), names.book, names.factions, faults);
  source.spread = read_spread(fields, usual);
  source.arc = fields.number("arc", source.arc, {1, 360});
  source.eye_height_m = fields.number("eye_height", source.eye_height_m, {0, 100});
  for (const std::string_view key : {"arc", "eye_height"}) {
    if (node.find(key) != nullptr && source.cause != Cause::fire) {
      faults.error(node.find(key)->at,
                   fmt::format("'{}' is for a field of fire; add 'from: fire', or remove it", key));
    }
  }
  return source;
}

Layer read_layer(const content::Entry& entry, const LayerNames& names, Playbook& playbook,
                 content::Diagnostics& faults) {
  Layer layer{entry.name->text};
  if (entry.body->kind == Node::Kind::scalar) {
    LayerScope scope(playbook, names.factions);
    layer.value = content::compile_expression(*entry.body, content::Type::number, scope, faults);
    return layer;
  }
  Fields fields(*entry.body, "a layer", faults);
  layer.spread = read_spread(fields, {});
  layer.half_life_s =
      fields.number("half_life", layer.half_life_s, {0.01F, content::any_duration.most});
  layer.momentum = fields.number("momentum", layer.momentum, {0, 0.999F});
  layer.every_s = fields.number("every", layer.every_s, {0, 60});
  for (const Node& source : content::read_list(fields.optional("sources"))) {
    layer.sources.push_back(read_source(source, layer.spread, names, faults));
  }
  return layer;
}

/// Fills in the roots of the layer and of those under it, and returns its steps. Those that are
/// being traced, and those of a cycle, have more than are allowed.
std::size_t trace_roots(Playbook& playbook, std::size_t place, std::vector<std::size_t>& steps) {
  if (steps[place] != 0) {
    return steps[place];
  }
  steps[place] = max_layer_steps + 1;
  Layer& layer = playbook.layers[place];
  std::size_t total = layer.value.code.size() + 1;
  layer.roots.assign(layer.is_derived() ? 0 : 1, static_cast<LayerId>(place));
  for (const content::Instruction& read : layer.value.code) {
    if (read.op == content::Op::variable) {
      total += trace_roots(playbook, read.index, steps);
      const std::vector<LayerId> under = playbook.layers[read.index].roots;
      layer.roots.insert(layer.roots.end(), under.begin(), under.end());
      std::sort(layer.roots.begin(), layer.roots.end());
      layer.roots.erase(std::unique(layer.roots.begin(), layer.roots.end()), layer.roots.end());
    }
  }
  return steps[place] = std::min(total, max_layer_steps + 1);
}

}  // namespace

void read_layers(std::span<const content::Entry> entries, const LayerNames& names,
                 Playbook& playbook, content::Diagnostics& faults) {
  if (entries.size() > max_own_layers) {
    faults.error(entries[max_own_layers].name->at,
                 fmt::format("a world may have at most {} layers", max_own_layers));
    entries = entries.first(max_own_layers);
  }
  for (const content::Entry& entry : entries) {
    playbook.layers.push_back({entry.name->text});
    if (!content::is_plain_name(entry.name->text)) {
      faults.error(
          entry.name->at,
          "a layer is named in expressions, so its name may hold only letters, digits and '_'");
    }
  }
  for (std::size_t place = 0; place < entries.size(); ++place) {
    Layer layer = read_layer(entries[place], names, playbook, faults);
    playbook.layers[place] = std::move(layer);
  }
  std::vector<std::size_t> steps(playbook.layers.size());
  for (std::size_t place = 0; place < entries.size(); ++place) {
    if (trace_roots(playbook, place, steps) > max_layer_steps) {
      faults.error(
          entries[place].body->at,
          fmt::format(
              "this layer is made from one that is made from itself, or takes more than {} steps "
              "with all that it is made from",
              max_layer_steps));
    }
  }
}

}  // namespace throng::tactics
