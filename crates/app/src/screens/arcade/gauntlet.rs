//! The daily gauntlet: five games, one try at each, and the same boards for everyone.

use jiff::civil::Date;
use vindication_core::Arcade;
use vindication_core::games::{Leg, Medal};
use vindication_core::save::ArcadeNote;

use super::records::{Records, badge, marks_line, name_of};
use super::{figure, result};
use crate::art::Gallery;
use crate::context::Context;
use crate::host::Answer;
use crate::input::{BACK, Control, Guide, Intent};
use crate::recorded_play::RecordedPlay;
use crate::screens::round::{After, Aids, Briefing, Outcome, RoundUi};
use crate::screens::{Nav, Screen};
use crate::ui::{Cursor, Ink, Millis, Painter, Rect, Row};

pub const ABOUT: &str = "Five games, one try at each, on the same boards for everyone today.";

#[derive(Clone, Copy)]
enum Choice {
    Play,
    Copy,
    Leave,
}

pub struct Gauntlet {
    /// A gauntlet that is begun before midnight stays the same one.
    day: Date,
    records: Records,
    cursor: Cursor,
    round: Option<(RecordedPlay, RoundUi)>,
}

/// The legs of a day that have been played, each with its medal.
fn medals(records: &Records, day: Date) -> Vec<Option<Medal>> {
    let legs = Leg::all_of(day).into_iter().zip(records.log.gauntlet(day));
    legs.map(|(leg, score)| Medal::of(leg.table(), (*score)?)).collect()
}

/// A medal is worth 1, 2 or 3.
fn points(records: &Records, day: Date) -> String {
    let points: usize = medals(records, day).into_iter().flatten().map(|it| it as usize + 1).sum();
    format!("{points}/{}", 3 * Leg::COUNT)
}

/// A line for each leg, and one for the whole.
pub fn standing(records: &Records, day: Date) -> Vec<(String, Ink)> {
    let (played, medals) = (records.log.gauntlet(day), medals(records, day));
    let line = |(nth, leg): (usize, Leg)| {
        let score =
            played.get(nth).map(|score| score.map_or("-".into(), |it| figure(leg.game, it)));
        let medal = medals.get(nth).copied().flatten().map(name_of).unwrap_or_default();
        let (mark, ink) = if nth == played.len() { ("►", Ink::Accent) } else { (" ", Ink::Text) };
        (
            format!(
                "{mark}{} {:<15}{:>6}  {medal}",
                nth + 1,
                leg.game.entry().title,
                score.unwrap_or_default()
            ),
            ink,
        )
    };
    let mut lines: Vec<_> = Leg::all_of(day).into_iter().enumerate().map(line).collect();
    let (streak, longest) = (records.log.streak(day), records.log.longest_streak());
    lines.push((
        format!(" Points {}  Streak {streak} (best {longest})", points(records, day)),
        Ink::Cool,
    ));
    lines
}

impl Gauntlet {
    pub fn new(day: Date) -> Self {
        Self { day, records: Records::default(), cursor: Cursor(0), round: None }
    }

    fn next_leg(&self) -> Option<Leg> {
        Leg::all_of(self.day).get(self.records.log.gauntlet(self.day).len()).copied()
    }

    /// It gives no board away.
    fn result_line(&self) -> String {
        let letter = |medal: Option<Medal>| medal.map_or("-", |medal| badge(medal).0);
        let letters: Vec<_> = medals(&self.records, self.day).into_iter().map(letter).collect();
        let (day, streak) = (self.day, self.records.log.streak(self.day));
        let points = points(&self.records, day);
        format!("The Vindication gauntlet {day}: {} {points}, streak {streak}", letters.join(""))
    }

    fn rows(&self) -> [Row<Choice>; 2] {
        let first = match self.next_leg() {
            Some(leg) => {
                Row::new(Choice::Play, format!("Play {}", leg.game.entry().title)).note(format!(
                    "One try, which ends if you leave.{}",
                    marks_line(leg.table()).unwrap_or_default()
                ))
            }
            None => Row::new(Choice::Copy, "Copy the result").note(self.result_line()),
        };
        [first.ink(Ink::Accent), Row::new(Choice::Leave, "Leave")]
    }

    fn begin(&mut self, leg: Leg, context: &mut Context) {
        let arcade = match Arcade::new(leg.game, leg.difficulty, leg.mode, leg.setup(), leg.seed) {
            Ok(arcade) => arcade,
            Err(refusal) => return context.refuse(refusal),
        };
        let recorded = RecordedPlay::begin(arcade.into(), leg.game.name(), None, context);
        self.records.note(ArcadeNote::LegBegun(self.day), recorded.recording(), context);
        let nth = self.records.log.gauntlet(self.day).len();
        let title = format!("Gauntlet {nth} of {} · {}", Leg::COUNT, leg.game.entry().title);
        let aids =
            Aids { goal: marks_line(leg.table()).map(|it| it.trim().into()), ..Aids::default() };
        let ui = RoundUi::begin(title, &recorded, context).with_aids(aids, &recorded);
        self.round = Some((recorded, ui));
    }

    /// Lets the round act, then enters the leg if that ended it.
    fn drive<T>(
        &mut self,
        context: &mut Context,
        act: impl FnOnce(&mut RoundUi, &mut RecordedPlay, &mut Context) -> T,
    ) -> Option<T> {
        let (recorded, ui) = self.round.as_mut()?;
        let acted = act(ui, recorded, context);
        if ui.take_closing_events().is_some() {
            result::wind_up(recorded, &mut self.records, context);
            if let Some(score) = recorded.play().round().and_then(result::score_of) {
                self.records.note(
                    ArcadeNote::LegScored(self.day, score),
                    recorded.recording(),
                    context,
                );
            }
            let rows = vec![Row::new(After::Leave, "Continue")];
            ui.outcome = Outcome { lines: standing(&self.records, self.day), rows };
        }
        Some(acted)
    }
}

impl Screen for Gauntlet {
    fn guide(&self) -> Guide {
        let own = || Guide::new("Daily gauntlet", ABOUT, Control::MENU);
        self.round.as_ref().map_or_else(own, |(_, ui)| ui.guide())
    }

    fn refresh(&mut self, _: &mut Context) -> Nav {
        Records::fetch(|screen: &mut Self, records, _| {
            screen.records = records;
            Nav::Stay
        })
    }

    fn react(&mut self, intent: &Intent, context: &mut Context) -> Nav {
        match self.drive(context, |ui, recorded, context| ui.react(intent, recorded, context)) {
            Some(Some(_)) => {
                self.round = None;
                return self.refresh(context);
            }
            Some(None) => {}
            None if *intent == Intent::Act(BACK) => return Nav::Close,
            None => {
                match (self.cursor.react(intent, &self.rows()).map(|it| it.choice), self.next_leg())
                {
                    (Some(Choice::Play), Some(leg)) => self.begin(leg, context),
                    (Some(Choice::Copy), _) => {
                        context.copy(self.result_line());
                        // On one row, so that it can be selected where the terminal copies nothing.
                        context.notice = Some(format!("Copied: {}", self.result_line()));
                    }
                    (Some(Choice::Leave), _) => return Nav::Close,
                    _ => {}
                }
            }
        }
        Nav::Stay
    }

    fn draw(&self, painter: &mut Painter, area: Rect, _: &Context) {
        if let Some((recorded, ui)) = &self.round {
            return ui.draw(recorded, painter, area);
        }
        let (next, day) = (self.next_leg(), self.day.strftime("%e %B %Y").to_string());
        let game = next.map_or(Leg::all_of(self.day)[Leg::COUNT - 1].game, |leg| leg.game);
        let briefing = Briefing {
            game,
            title: "Daily gauntlet",
            remark: &day,
            story: if next.is_some() {
                ABOUT.into()
            } else {
                "Done. A new one comes tomorrow.".into()
            },
            how: if next.is_some() { &game.entry().briefing } else { &[] },
            rows: &self.rows(),
            cursor: self.cursor,
            aside: ("Today", standing(&self.records, self.day)),
        };
        let scene = next.map_or("prague".into(), |leg| format!("game-{}", leg.game));
        briefing.draw(painter, area, |painter, area| {
            Gallery::default().scene(painter, area, Some(&scene), "")
        });
    }

    fn deadline(&self) -> Option<Millis> {
        let (recorded, ui) = self.round.as_ref()?;
        ui.deadline(recorded)
    }

    fn advance(&mut self, context: &mut Context) {
        self.drive(context, RoundUi::advance);
    }

    fn interrupt(&mut self, context: &mut Context) {
        self.drive(context, RoundUi::interrupt);
    }

    fn receive(&mut self, answer: &mut Answer, context: &mut Context) {
        self.drive(context, |ui, recorded, cx| ui.receive(answer, recorded, cx));
    }

    /// A leg that is left keeps its score so far.
    fn close(&mut self, context: &mut Context) {
        self.drive(context, RoundUi::concede);
    }

    fn is_in_play(&self) -> bool {
        self.round.as_ref().is_some_and(|(_, ui)| ui.is_in_play())
    }

    fn music(&self) -> Option<&str> {
        Some(self.round.as_ref().map_or("arcade", |(_, ui)| ui.music()))
    }
}
