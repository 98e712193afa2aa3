"""What the program says of itself."""

import re


def helps(stage, command="throng"):
    """The help of a command and of all under it, by the words that call it."""
    found = {command: stage.run(f"{command} --help")}
    listed = re.search(r"^Subcommands:\n(.*?)\n\n", found[command], re.S | re.M)
    for name in re.findall(r"^  (\w+)", listed[1] if listed else "", re.M):
        found.update(helps(stage, f"{command} {name}"))
    return found
