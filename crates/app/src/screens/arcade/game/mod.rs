//! One game in the arcade: its pages, and the round that is played from them.

mod briefing;
mod rounds;

use vindication_core::Arcade;
use vindication_core::games::{Difficulty, GameKind, Status};
use vindication_core::replay::Recording;

use super::campaign::StageList;
use super::preview::LatestPreview;
use super::records::Records;
use super::terms::Terms;
use crate::context::Context;
use crate::host::{Answer, Request, Write};
use crate::input::{BACK, Control, Guide, Intent};
use crate::recorded_play::RecordedPlay;
use crate::screens::round::{Briefing, Ghost, RoundUi};
use crate::screens::{Nav, Screen};
use crate::ui::{Cursor, Field, Millis, Painter, Rect};

/// A round that was left in the middle, and the text and length of its recording.
type Unfinished = (Box<Arcade>, (String, Millis));

/// What shows while no round is being played.
enum Page {
    Briefing,
    /// The mode's dials, where there are too many for the briefing.
    Rules(LatestPreview),
    /// A seed being typed, and why the last would not do.
    Seed(Field, &'static str),
    Stages(Box<StageList>),
}

pub struct ArcadeGame {
    terms: Terms,
    /// Until the log has been read: whether to take the terms from it.
    recalls_terms: bool,
    page: Page,
    cursor: Cursor,
    records: Records,
    unfinished: Option<Unfinished>,
    round: Option<(RecordedPlay, RoundUi)>,
    /// Whether the round was taken over from another, and so leaves no mark on any record.
    borrowed: bool,
    /// In a duel, each player's wins since the terms were set.
    tally: [u32; 2],
}

/// The round at the end of a recording, if it is one of `game` that can go on.
fn unfinished_in(recording: &Recording, game: GameKind) -> Option<Unfinished> {
    let play = recording.run(|_, _| {}).ok().filter(|_| recording.commands() > 0)?;
    play.round().filter(|round| round.status() == Status::Playing && round.kind() == game)?;
    let vindication_core::Play::Arcade(arcade) = play else { return None };
    Some((arcade, (recording.pinned().ok()?, recording.duration())))
}

impl ArcadeGame {
    /// Without a difficulty, it opens as it was last played.
    pub fn new(game: GameKind, difficulty: impl Into<Option<Difficulty>>) -> Self {
        let difficulty = difficulty.into();
        let terms = Terms::new(game, difficulty.unwrap_or_default());
        Self { recalls_terms: difficulty.is_none(), ..Self::on(terms) }
    }

    pub(super) fn on(terms: Terms) -> Self {
        let (cursor, records, unfinished, round, tally) = Default::default();
        let (page, recalls_terms, borrowed) = (Page::Briefing, false, false);
        Self { terms, recalls_terms, page, cursor, records, unfinished, round, borrowed, tally }
    }

    /// Goes on, paused, with a round from a recording whose text so far is `text`.
    pub fn taking_over(arcade: &Arcade, text: String, context: &mut Context) -> Option<Self> {
        let mut screen = Self { borrowed: true, ..Self::on(Terms::of(arcade)) };
        (arcade.round().status() == Status::Playing).then(|| {
            screen.resume((Box::new(arcade.clone()), (text, 0)), context);
            screen
        })
    }

    /// Begins a round that is not the player's own, such as one from the middle of another.
    pub fn practising(arcade: Arcade, ghost: Option<Ghost>, context: &mut Context) -> Self {
        let mut screen = Self { borrowed: true, ..Self::on(Terms::of(&arcade)) };
        screen.start(arcade, true, ghost, context);
        screen
    }

    pub fn racing(ghost: Ghost, context: &mut Context) -> Nav {
        match rounds::afresh(ghost.arcade()) {
            Ok(arcade) => Nav::open(Self::practising(arcade, Some(ghost), context)),
            Err(refusal) => Nav::Fail(crate::error::Error::Refused(refusal)),
        }
    }

    fn keep(&mut self, records: Records, context: &mut Context) -> Nav {
        let game = self.terms.game;
        if std::mem::take(&mut self.recalls_terms) {
            self.terms = Terms::as_left(game, records.log.choice(game));
        }
        self.records = records;
        if self.round.is_some() {
            return Nav::Stay;
        }
        if matches!(self.page, Page::Stages(_)) {
            self.open_stages(context);
        }
        Nav::fetch(
            |reply| Request::Unfinished(game.name().to_owned(), reply),
            move |screen: &mut Self, kept, _| {
                screen.unfinished = kept.and_then(|it| unfinished_in(&it, game));
                Nav::Stay
            },
        )
    }

    fn open_stages(&mut self, context: &mut Context) {
        self.page = Page::Stages(StageList::new(self.terms.clone(), &self.records, context).into());
    }
}

impl Screen for ArcadeGame {
    fn guide(&self) -> Guide {
        let mut guide = match (&self.round, &self.page) {
            (Some((_, ui)), _) => return ui.guide(),
            (None, Page::Seed(..)) => return Guide::of_field("Seed", briefing::ABOUT_SEEDS),
            (None, _) => Briefing::<()>::guide(self.terms.game, true),
        };
        if matches!(self.page, Page::Stages(_)) {
            guide.controls = Control::MENU.to_vec();
        }
        if let Some(briefing) = &self.terms.mode().briefing {
            guide.about = briefing.iter().map(String::as_str).collect();
        }
        guide
    }

    fn refresh(&mut self, _: &mut Context) -> Nav {
        Records::fetch(Self::keep)
    }

    fn react(&mut self, intent: &Intent, context: &mut Context) -> Nav {
        if let Some(after) = self.drive(context, |ui, recorded, cx| ui.react(intent, recorded, cx))
        {
            return after.map_or(Nav::Stay, |after| self.go_on(after, context));
        }
        match (&mut self.page, intent) {
            (Page::Briefing, Intent::Act(BACK)) => return Nav::Close,
            (_, Intent::Act(BACK)) => (self.page, self.cursor) = (Page::Briefing, Cursor(0)),
            (Page::Stages(list), _) => {
                if let Some(stage) = list.react(intent, &self.records, context) {
                    self.begin(Some(stage), None, context);
                }
            }
            _ => return self.react_in_briefing(intent, context),
        }
        Nav::Stay
    }

    fn draw(&self, painter: &mut Painter, area: Rect, context: &Context) {
        match (&self.round, &self.page) {
            (Some((recorded, ui)), _) => ui.draw(recorded, painter, area),
            (None, Page::Stages(list)) => list.draw(&self.records, painter, area),
            (None, _) => self.draw_briefing(painter, area, context),
        }
    }

    fn retouch(&self, from: usize, painter: &mut Painter, _: &Context) -> Option<()> {
        self.round.as_ref().and_then(|(recorded, ui)| ui.retouch(from, recorded, painter))
    }

    fn deadline(&self) -> Option<Millis> {
        self.round.as_ref().and_then(|(recorded, ui)| ui.deadline(recorded))
    }

    fn advance(&mut self, context: &mut Context) {
        self.drive(context, RoundUi::advance);
    }

    fn interrupt(&mut self, context: &mut Context) {
        self.drive(context, RoundUi::interrupt);
    }

    fn receive(&mut self, answer: &mut Answer, context: &mut Context) {
        match &mut self.page {
            Page::Rules(preview) => preview.receive(answer, context),
            Page::Stages(list) => list.preview.receive(answer, context),
            _ => {}
        }
        self.drive(context, |ui, recorded, cx| ui.receive(answer, recorded, cx));
    }

    fn close(&mut self, context: &mut Context) {
        if let Some((recorded, _)) = &mut self.round {
            recorded.flush(context);
            context.store(Write::EndRound);
        }
    }

    fn resumed_by(&self) -> Option<String> {
        Some(format!("arcade {}", self.terms.game))
    }

    fn is_in_play(&self) -> bool {
        self.round.as_ref().is_some_and(|(_, ui)| ui.is_in_play())
    }

    fn music(&self) -> Option<&str> {
        Some(self.round.as_ref().map_or("arcade", |(_, ui)| ui.music()))
    }
}
