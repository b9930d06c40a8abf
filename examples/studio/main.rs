//! Two units close in on each other, and fight. Build it with `rustc main.rs -o engine`.
mod autoplay;

use autoplay::{Json, Outcome};
use std::{env, fs, path::Path};

struct Unit {
    hp: f64,
    attack: f64,
    range: f64,
    speed: f64,
}

/// SplitMix64, which gives neighbouring seeds unrelated streams.
struct Dice(u64);

impl Dice {
    fn roll(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e3779b97f4a7c15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58476d1ce4e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d049bb133111eb);
        ((z ^ (z >> 31)) >> 11) as f64 / (1u64 << 53) as f64
    }
}

fn read(data: &Path, file: &str) -> String {
    fs::read_to_string(data.join(file)).unwrap_or_else(|error| panic!("{}: {}", file, error))
}

fn load_unit(data: &Path, id: &str) -> Unit {
    let table = read(data, "units.csv");
    let rows: Vec<Vec<&str>> = table.lines().map(|line| line.split(',').collect()).collect();
    let row = rows.iter().find(|row| row[0] == id).unwrap_or_else(|| panic!("there is no unit {}", id));
    let cell = |column| row[rows[0].iter().position(|name| *name == column).unwrap()];
    let whole = |column| cell(column).parse::<u32>().expect("a whole number") as f64;
    Unit { hp: whole("hp"), attack: whole("attack"), range: whole("range"), speed: cell("speed").parse().unwrap() }
}

fn duel(data: &Path, ids: &[String], seed: u64, turn_limit: u32, mut report: impl FnMut(u32, &[Unit])) -> Outcome {
    let rules = Json::parse(&read(data, "rules.json")).expect("rules.json is JSON");
    let (combat, mut distance) = (&rules["combat"], rules["arena"]["distance"].number());
    let id = |seat: usize| if ids[seat] == "default" { ["knight", "archer"][seat] } else { &ids[seat] };
    let mut units = [load_unit(data, id(0)), load_unit(data, id(1))];
    let mut dice = Dice(seed);
    for turn in 1..=turn_limit {
        // Both act at once.
        let apart = distance;
        for seat in 0..2 {
            let (hits, spread) = (dice.roll() < combat["hit_chance"].number(), 2.0 * dice.roll() - 1.0);
            if apart > units[seat].range {
                distance -= units[seat].speed;
            } else if hits {
                units[1 - seat].hp -= (units[seat].attack * (1.0 + spread * combat["spread"].number())).round();
            }
        }
        report(turn, &units);
        let standing: Vec<usize> = (0..2).filter(|&seat| units[seat].hp > 0.0).collect();
        if standing.len() < 2 {
            return Outcome::Ended { winners: standing, reason: "knockout" };
        }
    }
    Outcome::Capped
}

fn main() {
    let args: Vec<String> = env::args().collect();
    let data = Path::new(args.iter().skip_while(|arg| *arg != "--data").nth(1).map_or("data", String::as_str));
    if args.iter().any(|arg| arg == "--autoplay") {
        return autoplay::serve(|request| {
            duel(data, &request.players, request.seed, request.turn_limit, |turn, units| {
                autoplay::turn(turn, &units.iter().map(|unit| vec![("hp", unit.hp)]).collect::<Vec<_>>())
            })
        });
    }
    let ids = ["default".to_string(), "default".to_string()];
    duel(data, &ids, 1, 100, |turn, units| println!("Turn {}: knight {}, archer {}", turn, units[0].hp, units[1].hp));
}
