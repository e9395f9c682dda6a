//! What the bots' walkthroughs say of the campaign: its length, its openness and its purse.

use anyhow::anyhow;
use vindication_core::adventure::{Adventure, Progress, QuestStatus, Speech};
use vindication_core::check::check;
use vindication_core::games::{Pace, Status};
use vindication_core::replay::Recording;
use vindication_core::world::{Source, World};
use vindication_core::{Event, Play, TICKS_PER_SECOND};

/// The first act ends with this quest.
const FIRST_ACT: &str = "the-crossing";
// The pace that is assumed of a person.
const WORDS_A_MINUTE: f64 = 200.0;
const SECONDS_A_TURN: f64 = 2.0;

#[derive(Default)]
struct Log {
    words: usize,
    /// Moves in games that wait, and commands between games.
    turns: u32,
    ticks: u32,
    /// How many things were worth doing, at each step between games after the first act.
    leads: Vec<usize>,
    /// The ticks of the round in progress that are already counted.
    counted: u32,
}

fn words(speech: &Speech) -> usize {
    speech.text.split_whitespace().count()
}

impl Log {
    fn witness(&mut self, play: &Play, events: &[Event]) {
        for event in events {
            match event {
                Event::Said(speech) => self.words += words(speech),
                Event::Ending { text, .. } => self.words += text.iter().map(words).sum::<usize>(),
                _ => {}
            }
        }
        match play.round() {
            Some(round) if round.kind().pace() == Pace::RealTime => {
                self.ticks += round.ticks() - self.counted;
                self.counted = if round.status() == Status::Playing { round.ticks() } else { 0 };
            }
            // The computer's own turns take no time to speak of.
            Some(round) => self.turns += u32::from(!round.awaits_computer()),
            None => {
                self.turns += 1;
                let past_first_act =
                    |adventure: &&Adventure| is_past_first_act(adventure.progress());
                self.leads.extend(play.adventure().filter(past_first_act).map(|a| a.leads().len()));
            }
        }
    }

    fn minutes(&self) -> f64 {
        let seconds = SECONDS_A_TURN * f64::from(self.turns) + f64::from(self.seconds());
        self.words as f64 / WORDS_A_MINUTE + seconds / 60.0
    }

    fn seconds(&self) -> u32 {
        self.ticks / TICKS_PER_SECOND
    }
}

fn is_past_first_act(progress: &Progress) -> bool {
    progress.quests.get(FIRST_ACT) == Some(&QuestStatus::Done)
}

pub fn run() -> anyhow::Result<()> {
    println!(
        "| Ending | Quests | Games | Words | Turns | Real time | Estimate | Three leads | Gold |"
    );
    println!("|---|---|---|---|---|---|---|---|---|");
    for walkthrough in check(&Source::built_in(), &|_, _| Ok(())).walkthroughs(1611) {
        let (walkthrough, mut log) = (walkthrough.map_err(|why| anyhow!(why))?, Log::default());
        let recording = Recording::parse(&walkthrough.recording, None)?;
        let end = recording.run(|play, events| log.witness(play, events))?;
        let progress = end.adventure().ok_or(anyhow!("no adventure"))?.progress();
        let open = log.leads.iter().filter(|&&leads| leads >= 3).count();
        println!(
            "| {} | {} | {} | {} | {} | {} s | {:.0} min | {}% | {} |",
            walkthrough.ending,
            progress.tally("quests"),
            progress.tally("wins") + progress.tally("losses"),
            log.words,
            log.turns,
            log.seconds(),
            log.minutes(),
            100 * open / log.leads.len().max(1),
            progress.gold,
        );
    }
    let world = World::built_in();
    let gear = world.items.iter().filter(|item| item.slot.is_some());
    println!("\nAll the gear in the shops: {} gold", gear.filter_map(|it| it.price).sum::<u32>());
    Ok(())
}
