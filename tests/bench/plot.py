"""Draws the chart of docs/performance.md.

    ./run bench crowd mmo --json | python3 tests/bench/plot.py > docs/pictures/speed.svg
"""

import json
import sys

LEFT = 210
FULL = 480
PITCH = 26
PEER_COLOUR = "#9aa0a6"
COLOURS = ["#1a73e8", "#e8710a", "#188038", "#a142f4", "#12b5cb", "#5f6368"]
PHASES = ["decide", "move", "survey", "paths", "seal"]

Figure = dict[str, float]


def text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x:.1f}" y="{y + 14:.1f}" text-anchor="{anchor}">{words}</text>'


def box(x: float, y: float, width: float, colour: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="18" fill="{colour}"/>'


def bar(line: int, label: str, parts: list[tuple[float, str]], note: str) -> list[str]:
    """Each part is a share of the peer's cost, with its colour."""
    y = 10 + line * PITCH
    shapes = [text(LEFT - 8, y, label, "end")]
    x: float = LEFT
    for share, colour in parts:
        shapes.append(box(x, y, share * FULL, colour))
        x += share * FULL
    return shapes + [text(x + 6, y, note)]


def draw(figures: dict[str, Figure]) -> str:
    shapes = bar(0, "DetourCrowd, walking", [(1, PEER_COLOUR)], "1")
    for line, kind in enumerate(["sparse", "dense"], 1):
        ratio = figures[f"crowd.{kind}.cost"]["ratio"]
        shapes += bar(line, f"Throng, {kind} crowd", [(1 / ratio, COLOURS[1])], f"1/{ratio:.1f}")
    ratio = figures["mmo.cost"]["ratio"]
    shares = [figures[f"mmo.phase.{phase}"]["ratio"] for phase in PHASES]
    shares.append(1 - sum(shares))
    parts = [(share / ratio, colour) for share, colour in zip(shares, COLOURS)]
    shapes += bar(3, "Throng, an MMO's whole tick", parts, f"1/{ratio:.1f}")
    y = 14 + 4 * PITCH
    for place, (name, colour) in enumerate(zip(PHASES + ["the rest"], COLOURS)):
        x = LEFT + place * FULL / len(COLOURS)
        shapes += [box(x, y, 10, colour), text(x + 14, y, name)]
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{LEFT + FULL + 30}" '
            f'height="{y + PITCH}" font-family="sans-serif" font-size="13">',
            '<rect width="100%" height="100%" fill="white"/>',
            *shapes,
            "</svg>",
        ]
    )


if __name__ == "__main__":
    print(draw({figure["name"]: figure for figure in map(json.loads, sys.stdin)}))
