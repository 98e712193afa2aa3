"""Serves a tenth of the demo to bots for a simulated day, and checks that it does not wear out.

`./run deep day` runs it. It prints a line for each hour. $THRONG_DAY_HOURS makes it shorter.
"""

import collections
import json
import math
import os
import re
import statistics
import subprocess
import sys
from pathlib import Path

from stage import ROOT, Stage, find_python_library

HOURS = int(os.environ.get("THRONG_DAY_HOURS", 24))
SPEED = 100
TICKS_IN_HOUR = 72000
TICKS_BETWEEN_LOOKS = 6000
#: The others have posts, and rightly stand there.
ROAMERS = {"rabbit", "sheep", "deer", "wolf", "troll", "villager", "guard", "warg", "raider",
           "adventurer"}
BOTS = f"throng bots --count 10 --rate {SPEED // 2} --area 0,0,130 --damage 40 --seconds 20 --json"


def write_world(stage):
    """The squads stay whole."""
    demo = ROOT / "navdata/demo"
    stage.write("dungeon.yaml", (demo / "dungeon.yaml").read_text())
    stage.write("world.yaml", re.sub(r"count: (\d+)", lambda count: f"count: {int(count[1]) // 10}"
                                     if int(count[1]) >= 40 else count[0],
                                     (demo / "world.yaml").read_text()))


class Watcher:
    """Looks at all NPCs every five minutes, and notes those who should roam and have not."""

    def __init__(self):
        self.looks = collections.deque(maxlen=4)
        self.tick = self.last_id = 0

    def look(self, snapshot, mirror):
        self.tick = mirror.tick
        self.last_id = max(self.last_id, *mirror.entities)
        self.looks.append({id: (entity.archetype, entity.position)
                           for id, entity in mirror.entities.items()
                           if entity.archetype in ROAMERS})

    def standing(self):
        """Within half a metre of one place for a quarter of an hour."""
        return collections.Counter(
            archetype for id, (archetype, place) in self.looks[0].items()
            if all(id in look and math.dist(look[id][1], place) < 0.5 for look in self.looks))


def measure(stage, watcher, hour):
    span = f"--from {(hour - 1) * TICKS_IN_HOUR + 1} --to {hour * TICKS_IN_HOUR}"
    stuck = stage.run(f"throng replay find data --event stuck {span} --json 2>/dev/null")
    status = Path(f"/proc/{stage.servers[0].pid}/status").read_text()
    return {"hour": hour, "resident_mib": int(re.search(r"VmRSS:\s*(\d+)", status)[1]) // 1024,
            "roamers": len(watcher.looks[-1]), "standing": watcher.standing(),
            "stuck_events": len(stuck.splitlines()), "last_id": watcher.last_id,
            "counters": {name: float(value) for name, value in
                         re.findall(r"^(throng_tick|\S+_total\S*) (\S+)$", stage.metrics(), re.M)}}


def live_through(stage):
    import throng
    watcher, hours, bots, blows = Watcher(), [], None, 0
    with throng.Client(stage.address) as client:
        client.on_snapshot = watcher.look
        client.subscribe({"everything": True, "everyTicks": TICKS_BETWEEN_LOOKS})
        client.request({"speed": {"factor": SPEED}}).wait(60)
        while len(hours) < HOURS:
            # They come and go, under new names.
            if bots is None or bots.poll() is not None:
                assert bots is None or bots.returncode == 0
                blows += json.load(bots.stdout)["blows"] if bots else 0
                bots = subprocess.Popen(BOTS.split(), env=stage.variables, stdout=subprocess.PIPE)
            client.poll_for(0.5)
            if watcher.tick > (len(hours) + 1) * TICKS_IN_HOUR:
                hours.append(measure(stage, watcher, len(hours) + 1))
                shown = {**hours[-1], "counters": len(hours[-1]["counters"]), "blows": blows}
                print(json.dumps(shown), flush=True)
    bots.communicate()
    assert bots.returncode == 0 and blows > 0
    return hours


def faults_in(hours):
    """The first hour is left out, since caches fill in it."""
    quarter = max(len(hours) // 4, 1)

    def early_and_late(figure):
        return [statistics.mean(map(figure, part))
                for part in (hours[1:quarter + 1], hours[-quarter:])]

    early, late = early_and_late(lambda hour: hour["resident_mib"])
    if late > 1.05 * early:
        yield f"memory has grown from {early:.0f} MiB to {late:.0f}"
    early, late = early_and_late(lambda hour: hour["stuck_events"])
    if late > 1.5 * early + 10:
        yield f"NPCs get stuck {late:.0f} times an hour, and at first did {early:.0f} times"
    early, late = early_and_late(lambda hour: hour["standing"].total())
    if late > early + 2:
        yield f"{late:.0f} NPCs have stopped for good, and at first {early:.0f} had"
    early, late = early_and_late(lambda hour: hour["roamers"])
    if abs(late - early) > 0.1 * early:
        yield f"there are {late:.0f} roamers, and at first there were {early:.0f}"
    for before, after in zip(hours, hours[1:]):
        yield from (f"{name} went down in hour {after['hour']}"
                    for name, value in before["counters"].items()
                    if after["counters"][name] < value)


def main():
    assert HOURS >= 3, "it takes three hours to compare an early one with a late one"
    find_python_library()
    with Stage() as stage:
        write_world(stage)
        stage.serve("throng serve world.yaml --threads 1 --data data --retain 512MiB")
        faults = list(faults_in(live_through(stage)))
        stage.stop_servers()
        print(stage.run("throng replay verify $(ls data/*.log | tail -n 1)"), end="")
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
