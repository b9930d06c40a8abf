## The autoplay protocol for Godot 4. Copy this file into the project.
## A release build does not flush what it prints, so turn on application/run/flush_stdout_on_print.
extends RefCounted


## The match to play, or {} when the game was not started by autoplay. Its numbers are all floats.
## It comes in a file, as AUTOPLAY_REQUEST: '{request_file}' in env says, which works alike in every version.
static func request() -> Dictionary:
	var path := OS.get_environment("AUTOPLAY_REQUEST")
	return {} if path.is_empty() else JSON.parse_string(FileAccess.get_file_as_string(path))


## Where to open a data file: in the copy that has this match's values, or else in the game's own folder.
static func data_path(file: String, own_folder := "res://data") -> String:
	return str(request().get("data_dir", own_folder)).path_join(file)


## Godot's streams for neighbouring seeds begin alike, so the seed is hashed first.
static func dice() -> RandomNumberGenerator:
	var generator := RandomNumberGenerator.new()
	generator.seed = hash(str(int(request()["seed"])))
	return generator


## Records the end of a turn, with a Dictionary for each seat, such as {"gold": 3}.
static func turn(number: int, players: Array) -> void:
	_send({"type": "turn", "turn": number, "players": players})


static func event(number: int, seat: int, kind: String, name: String) -> void:
	_send({"type": "event", "turn": number, "seat": seat, "kind": kind, "name": name})


## No winners is a draw. Quit after this.
static func end(winners: Array, reason: String) -> void:
	_send({"type": "end", "winners": winners, "reason": reason})


## Still undecided after the turn limit. Quit after this.
static func capped() -> void:
	_send({"type": "end", "capped": true})


static func _send(message: Dictionary) -> void:
	print(JSON.stringify(message))
