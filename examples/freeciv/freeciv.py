"""Plays one all-AI game on freeciv-server, and turns its score log into autoplay's messages.

Each player's name is a Freeciv skill level, and each knob is a server setting.
"""

import json
import os
import pwd
import shutil
import socket
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

SKILLS = ("novice", "easy", "normal", "hard", "cheating")
# Tags of the score log, and the names of their metrics.
METRICS = {"score": "score", "cities": "cities", "techs": "techs", "pop": "population", "gold": "gold", "mfg": "production"}

# By turn, then by seat: the metrics.
Turns = dict[int, dict[int, dict[str, int]]]


def send(**message: object) -> None:
    print(json.dumps(message), flush=True)


def start_script(request: dict) -> str:
    # Freeciv takes a seed of 0 to mean the clock.
    seed = request["seed"] % 2**31 + 1
    settings = {
        "gameseed": seed,
        "mapseed": seed,
        "endturn": request["turn_limit"],
        "timeout": -1,
        "minplayers": 0,
        "aifill": 0,
        "autosaves": '""',
        "barbarians": "disabled",
        "animals": 0,
        "civilwarsize": 1000,
        "mapsize": "player",
        "scorelog": "enabled",
        "scorefile": "score.log",
        **request["knobs"],
    }
    lines = [f"set {name} {value}" for name, value in settings.items()]
    for seat, skill in enumerate(request["players"]):
        if skill not in SKILLS:
            sys.exit(f"There is no skill level {skill!r}. Choose from {', '.join(SKILLS)}.")
        lines += [f"create Seat{seat}", f"{skill} Seat{seat}"]
    return "\n".join([*lines, "start", ""])


def free_port() -> int:
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


def run_server(folder: Path) -> None:
    """Runs the game to its end: on loopback, announcing nothing, and never as root, which Freeciv refuses."""
    program = shutil.which("freeciv-server") or "/usr/games/freeciv-server"
    account = {}
    if os.geteuid() == 0:
        nobody = pwd.getpwnam("nobody")
        os.chown(folder, nobody.pw_uid, nobody.pw_gid)
        account = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
    command = [program, "--bind", "127.0.0.1", "--port", str(free_port()), "--Announce", "none"]
    command += ["--read", "start.serv", "--exit-on-end"]
    environment = {"HOME": str(folder), "LANG": "C.UTF-8"}
    subprocess.run(command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=sys.stderr, check=True, **account)


def read_score_log(path: Path) -> Turns:
    tags: dict[str, str] = {}
    turns: Turns = defaultdict(lambda: defaultdict(dict))
    for line in path.read_text(encoding="utf-8").splitlines():
        match line.split():
            case ["tag", tag, name] if name in METRICS:
                tags[tag] = METRICS[name]
            case ["data", turn, tag, player, value] if tag in tags:
                turns[int(turn)][int(player)][tags[tag]] = int(value)
    return turns


def report(turns: Turns, request: dict) -> None:
    seats = range(len(request["players"]))
    # The server also logs the start of the turn after its last.
    played = [turn for turn in sorted(turns) if turn <= request["turn_limit"]]
    for turn in played:
        send(type="turn", turn=turn, players=[turns[turn].get(seat) for seat in seats])
    # At its own end turn Freeciv names the top score the winner. To us that game is undecided.
    if max(turns) >= request["turn_limit"]:
        send(type="end", capped=True)
    else:
        send(type="end", winners=[seat for seat in seats if seat in turns[played[-1]]], reason="conquest")


if __name__ == "__main__":
    request = json.loads(sys.stdin.readline())
    with tempfile.TemporaryDirectory(prefix="freeciv-") as name:
        folder = Path(name)
        (folder / "start.serv").write_text(start_script(request))
        run_server(folder)
        report(read_score_log(folder / "score.log"), request)
