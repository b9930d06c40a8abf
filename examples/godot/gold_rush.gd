# Two miners race for gold, in Godot 3. It reads its request from a file, because Godot 3 cannot read stdin.
extends SceneTree


func send(message: Dictionary) -> void:
	print(JSON.print(message))


func read_request() -> Dictionary:
	var file := File.new()
	file.open(OS.get_environment("AUTOPLAY_REQUEST"), File.READ)
	return JSON.parse(file.get_as_text()).result


# An investor buys another mine while there is time to earn its price back. A hoarder never does.
func wants_mine(player: String, miner: Dictionary, knobs: Dictionary) -> bool:
	return player == "investor" and miner.gold >= knobs.mine_price and miner.mines < 2


func play(request: Dictionary) -> void:
	var dice := RandomNumberGenerator.new()
	# Godot's streams for neighbouring seeds begin alike, so the seed is hashed first.
	dice.seed = hash(str(request.seed))
	var miners := []
	for _player in request.players:
		miners.append({"gold": 0, "mines": 1})

	for turn in range(1, int(request.turn_limit) + 1):
		var winners := []
		for seat in miners.size():
			var miner: Dictionary = miners[seat]
			for _mine in miner.mines:
				miner.gold += dice.randi_range(0, 10)
			if miner.gold >= request.knobs.goal:
				winners.append(seat)
			elif wants_mine(request.players[seat], miner, request.knobs):
				miner.gold -= int(request.knobs.mine_price)
				miner.mines += 1
				send({"type": "event", "turn": turn, "seat": seat, "kind": "built", "name": "mine"})
		send({"type": "turn", "turn": turn, "players": miners})
		if not winners.empty():
			send({"type": "end", "winners": winners, "reason": "gold"})
			return
	send({"type": "end", "capped": true})


func _init() -> void:
	play(read_request())
	quit()
