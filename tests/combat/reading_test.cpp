#include "content/skill_table.hpp"
#include "support/catch.hpp"
#include "support/folders.hpp"
#include "support/scenario.hpp"

namespace throng::test {

TEST_CASE("a table of skills says the same however a spreadsheet saves it") {
  const std::string text = GENERATE(
      "id,name,max_range,miss,mobile,effects,when,cues\n"
      "7,\"Hack, \"\"slash\"\"\",2.5,0.2,true,\"stun, slow\",\"chance(0.5)\",\"{at: 0.1, sound: "
      "a}\"",
      "sep=;\r\nOur skills;;\r\n;;;\r\nID;Name;Max "
      "Range;Miss;Mobile;Effects;When;Cues;Notes;\r\n;;;\r\n"
      " 7 ;\"Hack, \"\"slash\"\"\";2,5;20 %;TRUE;\"stun;slow\";chance(0.5);[{at: 0.1, sound: "
      "a}];\"two\r\nlines\";\r\n#8;Old\r\n",
      "Id\tNAME\tmax-range\tmiss\tmobile\teffects\twhen\tcues\treach\r"
      "7\t\"Hack, \"\"slash\"\"\"\t2.50\t20%\t1\tstun|slow\tchance(0.5)\t{at: 0.1, sound: a}\r");
  CAPTURE(text);
  const content::Node expected = content::parse_document("skills.yaml", R"(
skills:
  7: {name: 'Hack, "slash"', max_range: 2.5, miss: 0.2, mobile: true, effects: [stun, slow], when: chance(0.5), cues: [{at: 0.1, sound: a}]}
)");
  CHECK(content::hash_of(content::parse_skill_table("skills.csv", text)) ==
        content::hash_of(expected));
}

TEST_CASE("a fault in a table of skills is reported at its cell") {
  const auto [text, fault] = GENERATE(table<std::string, std::string>(
      {{"name,cooldown\nA,1", "skills.CSV:1:1: a table of skills needs a row of headings"},
       {"id,cooldown\na,soon", "skills.CSV:2:3: cooldown must be"},
       {"id,coldown\na,1", "skills.CSV:1:4: "},
       {"id,damage\na,1\na,2", "skills.CSV:3:1: an earlier row"},
       {"id,damage\n,1", "skills.CSV:2:1: this row has no id"},
       {"id,damage\na,1,5", "skills.CSV:2:5: this cell is under no heading"},
       {"id,damage\na,\"1,500\"", "skills.CSV:2:3: '1,500' could be thousands"},
       {"id,damage,Damage\n", "skills.CSV:1:11: there are two columns"},
       {"id,name\na,\"Open\nb,B", "skills.CSV:2:3: this quote is never closed"},
       {"id,name\na,\xC9p\xE9\x65", "save it as CSV UTF-8"},
       {"\xEF\xBB\xBFid,damage\r\na,2 * stat.powr", "skills.CSV:2:7: "}}));
  CAPTURE(text);
  const ScratchFolder folder;
  folder.write("skills.CSV", text);
  CHECK_THROWS_WITH(
      sim::load_brains(folder.write("world.yaml", "map: none.obj\nskills: skills.CSV")),
      contains(fault));
}

TEST_CASE("skills that do not suit where their brain stands get a warning") {
  const auto [brain, keys, count] = GENERATE(
      table<std::string, std::string, std::size_t>({{"melee", "max_range: 0.5", 1},
                                                    {"melee", "max_range: 2", 0},
                                                    {"ranged", "max_range: 2", 1},
                                                    {"ranged", "min_range: 8, max_range: 20", 1},
                                                    {"ranged", "min_range: 3, max_range: 20", 0}}));
  CAPTURE(brain, keys);
  CHECK(load_text("skills: {a: {" + keys + "}}\narchetypes: {x: {skills: a, brain: " + brain + "}}",
                  yard(20, 20))
            .summary.warnings.size() == count);
}

TEST_CASE("a heal that would go to enemies, and an effect that ends unfelt, get a warning") {
  const auto [text, count] = GENERATE(
      table<std::string, std::size_t>({{"skills: {a: {heal: 5}}", 1},
                                       {"skills: {a: {heal: 5, target: self}}", 0},
                                       {"skills: {a: {heal: 5, shape: circle}}", 1},
                                       {"skills: {a: {heal: 5, shape: circle, hits: allies}}", 0},
                                       {"effects: {a: {duration: 1, every: 5, damage: 3}}", 1},
                                       {"effects: {a: {duration: 5, every: 5, damage: 3}}", 0}}));
  CAPTURE(text);
  CHECK(load_text(text, yard(20, 20)).summary.warnings.size() == count);
}

TEST_CASE("a slip in combat's content is named") {
  const auto [text, fault] = GENERATE(table<std::string, std::string>(
      {{"skills: {a: {shape: projectile}}", "needs the key 'projectile'"},
       {"skills: {a: {damage: 20-30}}", "random_between(20, 30)"},
       {"skills: {a: {heal: 20 - 30}}", "would be a subtraction"},
       {"skills: {a: {damage: 20-30 + max_hp}}", "random_between(20, 30)"},
       {"skills: {a: {heal: 30, hits: allies}}", "to pick one ally, set 'target'"},
       {"skills: {a: {projectile: p, hits: allies, target: self}}\narchetypes: {p: {body: "
        "projectile}}",
        "in the projectile's archetype"},
       {"skills: {a: {max_targets: 3}}", "max_targets needs a cone"},
       {"skills:\n  a:\n    group: fire, big", "a group cannot have a comma"},
       {"effects:\n  a:\n    tags: poison, magic", "a tag cannot have a comma"},
       {"signals: dawn, dusk", "cannot have a comma; write a list as [a, b]"},
       {"skills: {a: {range: 2}}", "did you mean 'min_range' or 'max_range'?"},
       {"archetypes: {a: {health: 2}}", "did you mean 'hp'?"},
       {"skills: {a: {width: 2}}", "width needs 'shape: line'"},
       {"skills: {a: {min_range: 5, max_range: 4}}", "min_range needs a max_range"},
       {"skills: {a: {effects: stunn}}", "'stun'"},
       {"skills: {a: {combo: b}}", "no skill named 'b'"},
       {"skills: {a: {cues: {at: 5, sound: x}}}", "after the skill's end"},
       {"skills: {a: {shape: none, damage: 5}}", "damage needs a shape"},
       {"skills: {a: {damage: enemy.hp}}", "enemy"},
       {"skills: {a: {motion: wander}}\narchetypes: {x: {skills: a}}", "one action that steers"},
       {"skills: {a: {motion: {cast: strike}}}\narchetypes: {x: {skills: a}}",
        "one action that steers"},
       {"skills: {a: {when: phase == 2}}\narchetypes: {x: {brain: melee, skills: a}}", "phase"},
       {"skills: {a: {summon: x}}\narchetypes: {x: {body: projectile}}", "shot and not summoned"},
       {"effects: {a: {max_stacks: 3}}", "max_stacks needs"},
       {"effects: {a: {add: {luck: 1}}}", "no stat named 'luck'"},
       {"archetypes: {x: {stats: {speed: 1}}}", "archetype's own 'speed'"},
       {"archetypes: {x: {immune: fire}}", "no tag named 'fire'"},
       {"brains: {b: {tree: {set: {stat.power: 1}}}}", "is no variable"},
       {"factions: {a: {hostile: players, friendly: players}}", "hostile too"},
       {"archetypes: {x: {}}\nspawns: {archetype: x, weight: 2}", "in a pool"},
       {"archetypes: {x: {}}\nspawns: {archetype: x, respawn: [5, 2]}", "respawn must be"}}));
  CAPTURE(text);
  CHECK_THROWS_WITH(load_text(text, yard(20, 20)), contains(fault));
}

}  // namespace throng::test
