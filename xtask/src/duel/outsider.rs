//! An outside program, spoken to as in the 2010 light-cycle contest.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use vindication_core::games::forest_wars::{COLUMNS, Move, ROWS, Site, View};
use vindication_core::games::grid::{Cell, Direction};

use super::Opponent;

pub const PATIENCE: Duration = Duration::from_secs(5);
const LONGEST_ANSWER: u64 = 80;

/// Its pipes have a thread each, so that a program that stops reading or writing stalls nothing.
pub struct Outsider {
    child: Child,
    maps: Sender<String>,
    answers: Receiver<String>,
    patience: Duration,
}

impl Outsider {
    pub fn start(command: &str, patience: Duration) -> anyhow::Result<Self> {
        let (shell, flag) = if cfg!(windows) { ("cmd", "/C") } else { ("sh", "-c") };
        let mut child = Command::new(shell)
            .args([flag, command])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start `{command}`"))?;
        let (mut input, output) =
            child.stdin.take().zip(child.stdout.take()).context("no pipes")?;
        let ((maps, unsent), (heard, answers)) = (mpsc::channel::<String>(), mpsc::sync_channel(0));
        std::thread::spawn(move || {
            unsent.iter().try_for_each(|map| input.write_all(map.as_bytes()))
        });
        std::thread::spawn(move || {
            let mut output = BufReader::new(output);
            let mut lines = std::iter::from_fn(|| {
                let mut line = Vec::new();
                let length =
                    (&mut output).take(LONGEST_ANSWER).read_until(b'\n', &mut line).ok()?;
                (length > 0).then(|| String::from_utf8_lossy(&line).trim().to_owned())
            });
            lines.try_for_each(|line| heard.send(line))
        });
        Ok(Self { child, maps, answers, patience })
    }
}

impl Opponent for Outsider {
    fn answer(&mut self, view: &View) -> anyhow::Result<Move> {
        // A program that has gone is noticed below, by its closed output.
        self.maps.send(map_of(view)).ok();
        let answer = match self.answers.recv_timeout(self.patience) {
            Ok(answer) => answer,
            Err(RecvTimeoutError::Timeout) => bail!("it was silent for {:?}", self.patience),
            Err(RecvTimeoutError::Disconnected) => bail!("it crashed or quit"),
        };
        let step = Move::Step(match answer.as_str() {
            "1" => Direction::Up,
            "2" => Direction::Right,
            "3" => Direction::Down,
            "4" => Direction::Left,
            _ => bail!("it answered {answer:?}, not 1, 2, 3 or 4"),
        });
        ensure!(view.landing(step).is_some(), "it answered {answer}, which is blocked");
        Ok(step)
    }
}

impl Drop for Outsider {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// The forest inside its fence, with the player to move as `1`.
fn map_of(view: &View) -> String {
    let mark =
        |column: u8, row: u8| match Site::at(Cell(column.wrapping_sub(1), row.wrapping_sub(1))) {
            Some(site) if site == view.planters[view.turn].site => '1',
            Some(site) if site == view.planters[view.turn.other()].site => '2',
            Some(site) if view.is_free(site) => ' ',
            _ => '#',
        };
    let (width, height) = (COLUMNS + 2, ROWS + 2);
    let mut map = format!("{width} {height}\n");
    for row in 0..height {
        map.extend((0..width).map(|column| mark(column, row)).chain(['\n']));
    }
    map
}

#[cfg(all(test, unix))]
mod tests {
    use serde_json::json;
    use vindication_core::games::forest_wars::{ForestWars, Player};
    use vindication_core::games::{GameKind, Round};

    use super::*;

    /// A round after player 1's first step, with the direction of that step.
    fn opened() -> (Round, Direction) {
        let mut round = Round::new(GameKind::ForestWars, &super::super::setup(true), 1).unwrap();
        let is_played = |&way: &Direction| round.play(&json!(Move::Step(way))).is_ok();
        let way = Direction::ALL.into_iter().find(is_played).unwrap();
        (round, way)
    }

    #[test]
    fn the_map_is_fenced_and_calls_the_mover_1() {
        let (round, _) = opened();
        let view = round.view::<ForestWars>().unwrap();
        let map = map_of(&view);
        let lines: Vec<&str> = map.lines().collect();
        assert_eq!((lines[0], lines.len()), ("31 16", 17));
        assert!(lines[1..].iter().all(|line| line.len() == 31));
        assert_eq!(map.matches('#').count(), 31 * 16 - 406 + 1);
        for (player, mark) in [(Player::Two, b'1'), (Player::One, b'2')] {
            let Cell(column, row) = view.planters[player].site.cell();
            assert_eq!(lines[usize::from(row) + 2].as_bytes()[usize::from(column) + 1], mark);
        }
    }

    #[test]
    fn a_crash_a_bad_answer_or_silence_forfeits() {
        let (round, _) = opened();
        let fault = |command, patience| {
            let mut program = Outsider::start(command, patience).unwrap();
            program.answer(&round.view::<ForestWars>().unwrap()).unwrap_err().to_string()
        };
        assert_eq!(fault("exit 3", Duration::MAX), "it crashed or quit");
        assert_eq!(fault("echo up", Duration::MAX), r#"it answered "up", not 1, 2, 3 or 4"#);
        assert_eq!(fault("while read row; do :; done", Duration::ZERO), "it was silent for 0ns");
    }

    #[test]
    fn an_answer_is_a_step_unless_it_is_blocked() {
        let mut round = Round::new(GameKind::ForestWars, &super::super::setup(true), 1).unwrap();
        let (_, way) = opened();
        let numbers = [way, way.opposite()].map(|way| way as u8 + 1);
        let script = format!("echo {}; echo {}", numbers[0], numbers[1]);
        let mut program = Outsider::start(&script, Duration::MAX).unwrap();
        let step = program.answer(&round.view::<ForestWars>().unwrap()).unwrap();
        assert_eq!(step, Move::Step(way));
        round.play(&json!(step)).unwrap();
        assert!(Direction::ALL.into_iter().any(|way| round.play(&json!(Move::Step(way))).is_ok()));
        let fault = program.answer(&round.view::<ForestWars>().unwrap()).unwrap_err();
        assert_eq!(fault.to_string(), format!("it answered {}, which is blocked", numbers[1]));
    }
}
