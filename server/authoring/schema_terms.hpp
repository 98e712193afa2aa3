/// The terms in which the world format is described, each of which is a piece of JSON Schema.
#pragma once

#include <nlohmann/json.hpp>

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "content/fields.hpp"

namespace throng::authoring {

using Json = nlohmann::ordered_json;

struct Key {
  std::string_view name;
  Json value;
  std::string_view help;
  bool is_required = false;
};

/// For `Key::is_required`.
constexpr bool needed = true;

/// A map with known keys.
struct Record {
  /// Its name among the schema's definitions.
  std::string_view id;
  /// What its reader calls it in errors. A test finds the reader by that, and compares their keys.
  std::string_view title;
  std::vector<Key> keys;
  /// Unless this is empty, it needs exactly one of these keys.
  std::vector<std::string_view> one_of;
};

Json schema_of(const Record& record);

namespace terms {

/// A definition of the schema, by its id.
Json ref(std::string_view id);
Json either(std::vector<Json> choices);

/// Any scalar, since a reader takes `7` for a name as readily as `tom`.
Json text();
Json flag(bool fallback);
Json number(content::Range range);
Json number(float fallback, content::Range range);
Json whole(std::uint64_t least, std::uint64_t most);
Json whole(std::uint64_t fallback, std::uint64_t least, std::uint64_t most);
/// A number, or an expression or a response curve that gives one.
Json formula(content::Range range);
Json one_word_of(std::span<const std::string_view> words);
/// The same, with the first as its default.
Json choice(std::span<const std::string_view> words);

Json tuple(Json item, std::size_t size);
Json list(Json item, std::size_t least);
/// A list, or one item alone, or nothing.
Json some(const Json& item);
/// A map from names that the author chose, or nothing.
Json named(Json item);
/// The same, with at least one entry.
Json some_named(Json item);

Json with(Json schema, const char* keyword, Json value);
/// In the fewest digits that give the same float.
Json exact(float value);

}  // namespace terms

/// Those that may stand beside a node's kind.
std::vector<Key> keys_of_any_node();

/// The parts of a brain. A kind of task that has a reader of its own needs one with its name as id.
std::vector<Record> brain_records();

/// Skills, effects and the numbers of combat.
std::vector<Record> combat_records();

/// Layers, tactical points, squads and activity.
std::vector<Record> tactics_records();
/// All the parts of a world file but its brains.
std::vector<Record> world_records();

/// Adds `node`, `script` and a definition for each kind of task, all from their declarations.
void define_tasks(Json& definitions);

}  // namespace throng::authoring
