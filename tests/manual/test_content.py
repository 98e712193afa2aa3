"""Puts each example of content into a world, and runs it."""

import json
import re
import textwrap
import unittest

import yaml

from pages import blocks
from stage import Stage

FIELD = "map: field.obj\n"
BESTIARY = """
factions: {wild: {hostile: [players]}}
archetypes:
  bear: {faction: wild, brain: bear, hp: 300, senses: {sight: 20}}
brains:
  bear:
    states:
      roam: {transitions: [{when: enemy.distance < 10, to: fight}]}
      fight: {do: chase, transitions: [{when: hp_pct < 20, to: run}]}
      run: {do: flee}
"""
SIDES = "factions: {garrison: {}, raiders: {}}\n"
FIRE = "layers: {fire: {}}\n"


def indented(text, depth):
    return textwrap.indent(text, " " * depth)


def as_tree(text, more=""):
    return f"{more}brains:\n  it:\n    tree:\n{indented(text, 6)}"


def as_states(text):
    """Each `do` becomes a state."""
    tasks = re.split(r"^(?=do:)", text.replace("...", "{a: {}}"), flags=re.M)[1:]
    return ("brains:\n  visit: {vars: {post: [0, 0, 0]}, tree: {move_to: post}}\n"
            + "  it:\n    states:\n"
            + "".join(f"      s{number}:\n{indented(task, 8)}"
                      for number, task in enumerate(tasks)))


def as_transitions(text):
    return ("brains:\n  it:\n    vars: {prey: nobody}\n    states:\n      assist: {}\n"
            f"      calm:\n        transitions:\n{indented(text, 10)}")


#: What makes a world of a block that is not one by itself, but for its map.
SETTINGS = {
    ("brains.md", "do: wander   "): as_states,
    ("combat.md", "pools:"): lambda text: text + "archetypes: {wolf: {}, alpha: {}}\n",
    ("motion.md", "- orbit"): as_tree,
    ("motion.md", "blend:"): as_tree,
    ("senses.md", "on: hit"): as_transitions,
    ("senses.md", "ask:"): as_tree,
    ("squads.md", "squads:"): lambda text: text + "archetypes: {captain: {brain: melee}, "
                                                  "soldier: {brain: melee}}\n",
    ("tactics.md", "layers:"): lambda text: text + SIDES + "archetypes: {bunker: {}}\n",
    ("tactics.md", "marine"): lambda text: text + FIRE,
    ("tactics.md", "take_position"): lambda text: FIRE + as_states(text),
}


def keys_under(text, section):
    return list(yaml.safe_load(text).get(section, {}))


def populated(text):
    """Commands that spawn one of each archetype, and a world with an archetype for each brain."""
    brains = [name for name in keys_under(text, "brains") if name not in keys_under(text, "squads")]
    cast = {f"of_{name}": {"brain": name} for name in brains}
    spawns = [{"tick": 1, "spawn": {"archetype": name, "position": {"x": 3}}}
              for name in [*keys_under(text, "archetypes"), *cast]]
    return json.dumps({"archetypes": cast}), "\n".join(map(json.dumps, spawns))


def furnish(stage):
    for name in "field.obj", "valley.obj", "dungeons/floor.obj":
        stage.copy("field.obj", name)
    stage.copy("motion/spin_attack.yaml", "spin_attack.yaml")
    stage.write("trees/guard.xml", '<root BTCPP_format="4"><BehaviorTree ID="Guard">'
                                   '<Script code="alerts += 1"/></BehaviorTree></root>')
    stage.write("trees/village.btproj", '<root BTCPP_format="4"><BehaviorTree ID="X">'
                                        "<AlwaysSuccess/></BehaviorTree></root>")
    stage.write("dungeons/crypt.yaml", "map: floor.obj\n")
    stage.write("bestiary.yaml", "archetypes: {fox: {}}\n")


#: Ids 1 to 8 are bears, of which 7 is in a fight; 9 is a pet.
COMMANDED = FIELD + """
authority: %s
factions: {wild: {hostile: [players]}}
vars: {night: false}
signals: [bell]
layers: {graves: {}}
doors: {gate: {at: [0, 0, 9], size: [3, 3, 1]}}
instances: {crypt: dungeons/crypt.yaml}
archetypes: {bear: {faction: wild, brain: melee, hp: 100}, asker: {brain: asker}}
brains: {asker: {tree: {ask: {event: may_i, timeout: 9}}}}
spawns: [{archetype: bear, count: 8, at: [0, 0, 0], squad: watch}]
"""
PROLOGUE = [{"spawn": {"archetype": "bear", "position": {}, "owner": {"id": 1}}},
            {"setActor": {"key": "p1", "position": {"x": 9}, "hp": 1000}},
            {"setActor": {"key": "p2", "position": {"x": 20}}}]


def play(stage, commands, authority="server"):
    """Gives each command a tick. The run fails if one is refused."""
    stage.write("world.yaml", COMMANDED % authority)
    stage.write("inputs.jsonl", "\n".join(json.dumps({"tick": tick, **command})
                                          for tick, command in enumerate(commands, 1)))
    stage.run(f"throng run world.yaml --inputs inputs.jsonl --ticks {len(commands) + 9}")


class Content(unittest.TestCase):
    def setUp(self):
        self.stage = self.enterContext(Stage())
        furnish(self.stage)

    def test_each_piece_of_a_world_loads_and_runs(self):
        for block in blocks("yaml"):
            # tests/motion gives that of navigation.md a level to fit.
            if block.page in ("docs/testing.md", "docs/navigation.md"):
                continue
            with self.subTest(block):
                text = block.pick(SETTINGS, str)(block.text)
                cast, spawns = populated(text)
                self.stage.write("cast.yaml", cast)
                self.stage.write("example.yaml", text)
                self.stage.write("spawns.jsonl", spawns)
                if "include:" in text:
                    text = text.replace("include: [", "include: [cast.yaml, ")
                else:
                    text += "include: cast.yaml\n"
                self.stage.write("world.yaml", text + ("" if keys_under(text, "map") else FIELD))
                self.stage.run("throng run world.yaml --ticks 100 --inputs spawns.jsonl")

    def test_each_expression_is_a_condition(self):
        for block in blocks("expression"):
            conditions = [{"condition": line} for line in block.text.splitlines()]
            self.stage.write("world.yaml", FIELD + as_tree(json.dumps(conditions)))
            self.stage.run("throng check world.yaml")

    def test_the_table_of_skills_loads(self):
        for block in blocks("csv"):
            self.stage.write("skills.csv", block.text)
            self.stage.write("world.yaml", FIELD + "skills: skills.csv\neffects: {bleed: {}}\n"
                             "archetypes: {boar: {brain: melee, skills: [rush]}}\n")
            self.stage.run("throng check world.yaml")

    def test_each_command_is_applied(self):
        for block in blocks("json"):
            commands = [json.loads(line) for line in block.text.splitlines()]
            with self.subTest(block):
                if block.page == "docs/combat.md":
                    self.play_each(commands)
                    continue
                for place, command in enumerate(commands):
                    if "answer" in command:
                        asker = {"spawn": {"key": "b1", "archetype": "asker", "position": {}}}
                        commands[place:place] = [asker, PROLOGUE[2]]
                        break
                play(self.stage, commands)

    def play_each(self, commands):
        for command in commands:
            cast = [{"cast": {"npc": {"id": 7}, "skill": "strike", "target": {"key": "p1"}}}]
            if "castResult" in command:
                play(self.stage, PROLOGUE + cast + [command], "game")
            else:
                play(self.stage, PROLOGUE + [command])

    def test_the_scenarios_pass(self):
        whole, events, from_log = (block.text for block in blocks("yaml")
                                   if block.page == "docs/testing.md")
        self.stage.write("world.yaml", FIELD + BESTIARY + "spawns: [{archetype: bear, key: tom, "
                         "at: [8, 0, 2]}, {archetype: bear, count: 3, at: [3, 0, 8]}, "
                         "{archetype: bear, at: [90, 0, 0]}]\n")
        self.stage.write("whole.test.yaml", whole)
        self.stage.write("events.test.yaml", """
world: world.yaml
scenarios:
  it:
    inputs:
      - {setActor: {key: p1, position: [0, 0, 0]}}
      - {spawn: {key: ned, archetype: bear, position: [0, 0, 0]}}
      - {order: {npc: ned, moveTo: [0, 0, 9]}}
      - {at: 1, order: {npc: ned, moveTo: [9, 0, 0]}}
      - {at: 1, kill: {source: p1, target: tom}}
    expect:
""" + indented(events, 6))
        self.stage.copy("leash/world.yaml", "leash/world.yaml")
        self.stage.write("leash/from.test.yaml", from_log)
        self.stage.run("throng run leash/world.yaml --ticks 20 --record leash/reset.log")
        self.assertIn("3 passed", self.stage.run("throng test ."))
