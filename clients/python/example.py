"""Walks a player east for two seconds, and tells what it sees. Its argument is HOST:PORT."""

import sys

import throng
from throng import v1


def tell(event: throng.Event) -> None:
    who = event.body.key or f"#{event.body.id}"
    print(f"event {event.number}: {who} {v1.EventKind.Name(event.body.kind)}")


def main(address: str = "127.0.0.1:7420") -> None:
    with throng.Client(address, name="example") as client:
        client.on_event = tell
        client.listen()
        client.subscribe({"around": [{"entity": {"key": "ada"}, "radius": 40}],
                          "encoding": "ENCODING_PACKED"})
        for step in range(20):
            client.send([{"setActor": {"key": "ada", "position": {"x": 0.3 * step}}}])
            client.poll_for(0.1)

        reply = client.request({"sight": {"from": {"y": 2}, "to": {"x": 6, "y": 2}}}).wait(10)
        print("the way back is", "clear" if reply.sight.clear else "blocked")
        for entity in client.mirror().entities.values():
            print(f"{entity.key or entity.archetype} is at x = {entity.position.x:.1f}")
        client.send([{"despawn": {"key": "ada"}}]).wait(10)


if __name__ == "__main__":
    main(*sys.argv[1:])
