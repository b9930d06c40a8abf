"""A duel of two fighters, as a process. It plays one match for each request line, so it suits `reuse: true`."""

import json
import random
import sys
from dataclasses import dataclass


@dataclass
class Fighter:
    style: str
    health: int
    damage_dealt: int = 0


def send(**message: object) -> None:
    # Without the flush, a reused process would sit on its last lines.
    print(json.dumps(message), flush=True)


def strike(attacker: Fighter, knobs: dict[str, int], dice: random.Random) -> int:
    if attacker.style == "berserker":
        return knobs["berserker_damage"] if dice.random() < 0.5 else 0
    return dice.randint(3, 7)


def frame(fighters: list[Fighter], full_health: int) -> dict[str, object]:
    pieces = [
        {"x": 2 * seat, "y": 0, "seat": seat, "shape": "circle", "name": each.style, "health": each.health / full_health}
        for seat, each in enumerate(fighters)
    ]
    return {"grid": "square", "width": 3, "height": 1, "pieces": pieces}


def play(request: dict) -> None:
    # All state is made here, so that nothing leaks from one match into the next.
    dice = random.Random(request["seed"])
    knobs = request["knobs"]
    fighters = [Fighter(style, knobs["health"]) for style in request["players"]]

    for turn in range(1, request["turn_limit"] + 1):
        for seat, attacker in enumerate(fighters):
            damage = strike(attacker, knobs, dice)
            attacker.damage_dealt += damage
            fighters[1 - seat].health = max(0, fighters[1 - seat].health - damage)
            if damage == 0:
                send(type="event", turn=turn, seat=seat, kind="miss")

        send(type="turn", turn=turn, players=[{"health": each.health, "damage": each.damage_dealt} for each in fighters])
        if request.get("frames"):
            send(type="frame", turn=turn, frame=frame(fighters, knobs["health"]))

        standing = [seat for seat, each in enumerate(fighters) if each.health > 0]
        if len(standing) < 2:
            reason = "knockout" if standing else "double knockout"
            send(type="end", winners=standing, reason=reason, metrics={"strikes": 2 * turn})
            return
    send(type="end", capped=True)


if __name__ == "__main__":
    for line in sys.stdin:
        play(json.loads(line))
