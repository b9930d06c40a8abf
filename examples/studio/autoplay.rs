//! The autoplay protocol, with no dependencies. Copy this file beside main.rs, and add `mod autoplay;`.
#![allow(dead_code)]
use std::io::{self, BufRead, Write};

pub struct Request {
    pub seed: u64,
    pub turn_limit: u32,
    pub players: Vec<String>,
    /// The copy of the data folder that has this match's values. Empty if the experiment names none.
    pub data_dir: String,
    /// The whole request, for `options`, `knobs` and `banned`.
    pub json: Json,
}

pub enum Outcome {
    /// No winners is a draw.
    Ended { winners: Vec<usize>, reason: &'static str },
    /// Still undecided after the turn limit.
    Capped,
}

/// Plays a match for each line of stdin, so it suits `reuse: true` as well as a process for each match.
pub fn serve(mut play: impl FnMut(&Request) -> Outcome) {
    for line in io::stdin().lock().lines() {
        let json = Json::parse(&line.expect("stdin is text")).expect("the request is JSON");
        let request = Request {
            seed: json["seed"].number() as u64,
            turn_limit: json["turn_limit"].number() as u32,
            players: json["players"].items().iter().map(|name| name.text().to_string()).collect(),
            data_dir: json["data_dir"].text().to_string(),
            json,
        };
        match play(&request) {
            Outcome::Ended { winners, reason } => {
                println!(r#"{{"type":"end","winners":{:?},"reason":{}}}"#, winners, quote(reason))
            }
            Outcome::Capped => println!(r#"{{"type":"end","capped":true}}"#),
        }
        io::stdout().flush().expect("stdout is open");
    }
}

/// Records the end of a turn, with each seat's numbers by name.
pub fn turn(turn: u32, seats: &[Vec<(&str, f64)>]) {
    let object = |numbers: &Vec<(&str, f64)>| {
        let fields: Vec<_> = numbers.iter().map(|(name, value)| format!("{}:{}", quote(name), value)).collect();
        format!("{{{}}}", fields.join(","))
    };
    let players: Vec<_> = seats.iter().map(object).collect();
    println!(r#"{{"type":"turn","turn":{},"players":[{}]}}"#, turn, players.join(","));
}

/// Records that a seat did something, such as `event(3, 0, "built", "barracks")`.
pub fn event(turn: u32, seat: usize, kind: &str, name: &str) {
    println!(r#"{{"type":"event","turn":{},"seat":{},"kind":{},"name":{}}}"#, turn, seat, quote(kind), quote(name));
}

fn quote(text: &str) -> String {
    let escape = |c: char| if c < ' ' || c == '"' || c == '\\' { format!("\\u{:04x}", c as u32) } else { c.to_string() };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// Enough JSON to read a request. With serde_json at hand, use its `Value` instead.
pub enum Json {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
}

impl Json {
    pub fn parse(mut text: &str) -> Option<Json> {
        value(&mut text).filter(|_| text.trim().is_empty())
    }
    pub fn number(&self) -> f64 {
        if let Json::Number(number) = self { *number } else { panic!("a number was expected") }
    }
    pub fn is_true(&self) -> bool {
        matches!(self, Json::Bool(true))
    }
    pub fn text(&self) -> &str {
        if let Json::Text(text) = self { text } else { "" }
    }
    pub fn items(&self) -> &[Json] {
        if let Json::List(items) = self { items } else { &[] }
    }
}

impl std::ops::Index<&str> for Json {
    type Output = Json;
    fn index(&self, key: &str) -> &Json {
        let entries = if let Json::Object(entries) = self { entries.as_slice() } else { &[] };
        entries.iter().find(|(name, _)| name == key).map_or(&Json::Null, |(_, value)| value)
    }
}

fn take(rest: &mut &str, token: &str) -> bool {
    rest.trim_start().strip_prefix(token).map(|after| *rest = after).is_some()
}

fn until<T>(rest: &mut &str, close: &str, item: fn(&mut &str) -> Option<T>) -> Option<Vec<T>> {
    let mut items = Vec::new();
    while !take(rest, close) {
        if !items.is_empty() && !take(rest, ",") {
            return None;
        }
        items.push(item(rest)?);
    }
    Some(items)
}

fn string(rest: &mut &str) -> Option<String> {
    let mut chars = rest.trim_start().strip_prefix('"')?.chars();
    let mut units = Vec::new();
    loop {
        match chars.next()? {
            '"' => break,
            '\\' => units.push(match chars.next()? {
                'u' => u16::from_str_radix(&chars.by_ref().take(4).collect::<String>(), 16).ok()?,
                letter => "btn fr".find(letter).map_or(letter as u16, |at| 8 + at as u16),
            }),
            other => units.extend_from_slice(other.encode_utf16(&mut [0; 2])),
        }
    }
    *rest = chars.as_str();
    Some(String::from_utf16_lossy(&units))
}

fn value(rest: &mut &str) -> Option<Json> {
    for (word, meaning) in [("null", Json::Null), ("true", Json::Bool(true)), ("false", Json::Bool(false))] {
        if take(rest, word) {
            return Some(meaning);
        }
    }
    if take(rest, "[") {
        return until(rest, "]", value).map(Json::List);
    }
    if take(rest, "{") {
        return until(rest, "}", |rest| Some((string(rest).filter(|_| take(rest, ":"))?, value(rest)?))).map(Json::Object);
    }
    let text = rest.trim_start();
    if text.starts_with('"') {
        return string(rest).map(Json::Text);
    }
    let (digits, after) = text.split_at(text.find(|c| !"+-.0123456789eE".contains(c)).unwrap_or(text.len()));
    *rest = after;
    digits.parse().ok().map(Json::Number)
}
