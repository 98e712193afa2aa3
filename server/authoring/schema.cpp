/// Puts the JSON Schema together.

#include "authoring/descriptions.hpp"
#include "authoring/schema_terms.hpp"
#include "mind/words.hpp"

namespace throng::authoring {
namespace {

using namespace terms;

/// Editors offer the examples as completions.
Json expression_of(content::Type type) {
  Json schema{{"type", "string"}, {"examples", Json::array()}};
  for (const content::Signature& word : mind::lexicon().words) {
    if (word.result == type && word.arity() == 0) {
      schema["examples"].push_back(word.usage);
    }
  }
  for (const content::Shorthand& selector : mind::lexicon().selectors) {
    if (type == content::Type::entity) {
      schema["examples"].push_back(selector.name);
    }
  }
  return schema;
}

void define_values(Json& definitions) {
  const content::Range coordinates{-max_coordinate_m, max_coordinate_m};
  definitions["point"] = tuple(number(coordinates), 3);
  definitions["variable"] = either({text(), ref("point"), ref("typed_variable")});
  definitions["number_expression"] = expression_of(content::Type::number);
  definitions["condition"] =
      with(expression_of(content::Type::truth), "type", Json::array({"string", "boolean"}));
  definitions["entity"] = expression_of(content::Type::entity);
  definitions["place"] =
      either({tuple(formula(coordinates), 3), expression_of(content::Type::point)});
  definitions["expression"] = either({text(), tuple(formula(coordinates), 3), ref("curve")});
  definitions["stops"] = list(either({ref("place"), ref("stop")}), 1);
  definitions["tree_file"] = {{"type", "string"},
                              {"pattern", R"(\.([xX][mM][lL]|[bB][tT][pP][rR][oO][jJ])$)"}};
}

}  // namespace

std::string describe_schema() {
  Json definitions = Json::object();
  for (const auto part : {world_records, brain_records}) {
    for (const Record& record : part()) {
      definitions[std::string(record.id)] = schema_of(record);
    }
  }
  definitions["transition"]["anyOf"] =
      Json::parse(R"([{"required": ["to"]}, {"required": ["do"]}])");
  definitions["transition"]["type"] = "object";
  definitions["spawn"]["not"] = Json::parse(R"({"type": "object", "required": ["key", "count"]})");
  definitions["spawn"]["dependencies"] = Json::parse(R"({"radius": ["at"]})");
  definitions["volume"]["dependencies"] = Json::parse(R"({"size": ["at"], "radius": ["at"]})");
  definitions["brain"]["dependencies"] = Json::parse(R"({"initial": ["states"]})");
  define_values(definitions);
  define_tasks(definitions);

  Json schema{{"$schema", "http://json-schema.org/draft-07/schema#"},
              {"description", "A Throng world, or a file that one includes"}};
  schema.update(definitions["world"]);
  definitions.erase("world");
  schema["definitions"] = std::move(definitions);
  return schema.dump(2) + "\n";
}

}  // namespace throng::authoring
