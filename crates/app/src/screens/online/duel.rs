//! A match of Forest Wars on the server, from the wait for it to the rematch.

use vindication_core::Cue;
use vindication_core::games::{Difficulty, GameKind};

use super::ask;
use super::match_view::{CLAIM, MatchView};
use super::seek::{Instead, Waiting};
use crate::context::Context;
use crate::error::Error;
use crate::host::Answer;
use crate::host::online::{Interest, MatchAct, MatchId, News, OnlineRequest, Seek};
use crate::input::{BACK, Control, Guide, Intent};
use crate::screens::arcade::ArcadeGame;
use crate::screens::round::controls_around;
use crate::screens::{Nav, Screen, replays};
use crate::ui::{Cursor, Cut, Ink, Millis, Painter, Rect, Row};

/// Keys that come this soon after the end were meant for the board.
const LEFTOVERS_FOR: Millis = 700;

#[derive(Clone, Copy)]
enum Choice {
    PlayOn,
    Resign,
    Rematch,
    Replay,
    Review,
    Leave,
}

enum Phase {
    Seeking(Waiting),
    /// Without a view until the match's first news.
    At(MatchId, Option<Box<MatchView>>),
}

pub struct DuelScreen {
    phase: Phase,
    /// Open during play; after the end the result's choices always are.
    has_menu: bool,
    cursor: Cursor,
    is_rematch_offered: bool,
    /// The wins of this player and of the other, in the matches that this is a rematch of.
    tally: [u32; 2],
}

fn send(id: MatchId, act: MatchAct) -> Nav {
    ask::server(|reply| OnlineRequest::Act(id, act, reply), |(), _| Ok(Nav::Stay))
}

impl DuelScreen {
    pub fn seeking(seek: Seek) -> Self {
        Self::new(Phase::Seeking(Waiting::new(seek)))
    }

    pub fn watching(id: MatchId) -> Self {
        Self::new(Phase::At(id, None))
    }

    fn new(phase: Phase) -> Self {
        Self { phase, has_menu: false, cursor: Cursor(0), is_rematch_offered: false, tally: [0; 2] }
    }

    fn view(&self) -> Option<&MatchView> {
        if let Phase::At(_, view) = &self.phase { view.as_deref() } else { None }
    }

    fn rows(&self) -> Vec<Row<Choice>> {
        let Some(view) = self.view() else { return Vec::new() };
        let rematch = if self.is_rematch_offered { "Accept the rematch" } else { "Rematch" };
        let (replay, leave) =
            (Row::new(Choice::Replay, "Replay"), Row::new(Choice::Leave, "Leave"));
        let review = Row::new(Choice::Review, "Review the game");
        match (view.state.result, view.state.seat) {
            (Some(_), Some(_)) => vec![Row::new(Choice::Rematch, rematch), replay, review, leave],
            (Some(_), None) => vec![leave, replay, review],
            (None, _) if self.has_menu => vec![
                Row::new(Choice::PlayOn, "Play on"),
                Row::new(Choice::Resign, "Resign").ink(Ink::Bad),
                Row::new(Choice::Leave, "Step away").value("40 s to return"),
            ],
            (None, _) => Vec::new(),
        }
    }

    fn react_in_match(&mut self, intent: &Intent, context: &mut Context) -> Nav {
        let rows = self.rows();
        let Phase::At(id, Some(view)) = &mut self.phase else { return Nav::Stay };
        let act = |act| send(*id, act);
        let is_over = view.state.result.is_some();
        match intent {
            Intent::Act(BACK) if is_over || view.state.seat.is_none() => return Nav::Close,
            Intent::Act(BACK) => (self.has_menu, self.cursor) = (!self.has_menu, Cursor(0)),
            Intent::Act(CLAIM) if view.can_claim(context.now) => return act(MatchAct::Claim),
            _ if rows.is_empty() => return view.react(intent, context).map_or(Nav::Stay, act),
            _ if !context.is_plain
                && view.ended_at.is_some_and(|end| context.now < end + LEFTOVERS_FOR) => {}
            Intent::Digit(_) => {}
            _ => match self.cursor.react(intent, &rows).map(|pick| pick.choice) {
                Some(Choice::PlayOn) => self.has_menu = false,
                Some(Choice::Resign) => return act(MatchAct::Resign),
                Some(Choice::Replay) => return replays::watch(format!("match-{id}")),
                Some(Choice::Review) => {
                    let names = view.state.players.clone().map(|player| player.name);
                    return replays::review(format!("match-{id}"), names);
                }
                Some(Choice::Leave) => return Nav::Close,
                Some(Choice::Rematch) => {
                    let opponent = view.opponent().unwrap_or_default().to_owned();
                    let tally = view.added_to(self.tally);
                    return Nav::Replace(Box::new(Self {
                        tally,
                        ..Self::seeking(Seek::Player(opponent))
                    }));
                }
                None => {}
            },
        }
        Nav::Stay
    }
}

impl Screen for DuelScreen {
    fn guide(&self) -> Guide {
        const LEAVING: &[Control] = &[Control::BACK];
        let entry = GameKind::ForestWars.entry();
        let controls = match self.view() {
            Some(view) if self.rows().is_empty() && view.state.seat.is_some() => {
                let own = controls_around(view.controls(), GameKind::ForestWars).into_iter();
                own.chain([Control::new(&[CLAIM], "claim the win").in_help_only()]).collect()
            }
            Some(_) if self.rows().is_empty() => LEAVING.to_vec(),
            _ => Control::MENU.to_vec(),
        };
        let clock = "The clock never pauses. Each move adds a little to it; at 0:00 you lose.";
        let about = entry.briefing.iter().map(String::as_str).chain([clock]).collect();
        Guide { about, ..Guide::new(&entry.title, "", &controls) }
    }

    fn interest(&self) -> Option<Interest> {
        Some(match &self.phase {
            Phase::Seeking(waiting) => Interest::Seek(waiting.seek.clone()),
            Phase::At(id, _) => Interest::Match(*id),
        })
    }

    fn refresh(&mut self, context: &mut Context) -> Nav {
        if let Phase::Seeking(waiting) = &mut self.phase {
            waiting.since.get_or_insert(context.now);
        }
        Nav::Stay
    }

    fn shows(&self, news: &News) -> bool {
        let opponent = match &self.phase {
            Phase::Seeking(Waiting { seek: Seek::Player(name), .. }) => Some(name.as_str()),
            _ => self.view().and_then(MatchView::opponent),
        };
        matches!(news, News::Challenged(name) if opponent == Some(name))
    }

    fn hear(&mut self, news: News, context: &mut Context) {
        match (news, &mut self.phase) {
            (News::Paired(id), Phase::Seeking(_)) => {
                self.phase = Phase::At(id, None);
                context.sound(Cue::Countdown);
            }
            (News::Over(reason), Phase::Seeking(waiting)) => waiting.refusal = Some(reason),
            (News::Over(reason), Phase::At(_, None)) => context.alert("Forest Wars", reason),
            (News::Match(state), Phase::At(_, view)) => {
                let view = view.get_or_insert_with(|| Box::new(MatchView::new(&state)));
                if state.result.is_some() && view.state.result.is_none() {
                    self.cursor = Cursor(0);
                }
                view.update(*state, context);
            }
            (News::Challenged(name), Phase::At(_, Some(view))) => {
                self.is_rematch_offered |= view.opponent() == Some(&name);
            }
            _ => {}
        }
    }

    fn react(&mut self, intent: &Intent, context: &mut Context) -> Nav {
        match &mut self.phase {
            Phase::At(_, Some(_)) => self.react_in_match(intent, context),
            _ if *intent == Intent::Act(BACK) => Nav::Close,
            Phase::At(_, None) => Nav::Stay,
            Phase::Seeking(waiting) => match waiting.react(intent, context.now) {
                Some(Instead::Leave) => Nav::Close,
                Some(Instead::Computer) => Nav::Replace(Box::new(ArcadeGame::new(
                    GameKind::ForestWars,
                    Difficulty::Normal,
                ))),
                None => Nav::Stay,
            },
        }
    }

    fn receive(&mut self, answer: &mut Answer, _: &mut Context) {
        if let Phase::At(_, Some(view)) = &mut self.phase {
            view.receive(answer);
        }
    }

    fn move_on(&mut self, context: &mut Context) -> Nav {
        let Phase::At(id, Some(view)) = &mut self.phase else { return Nav::Stay };
        view.act_alone(context).map_or(Nav::Stay, |act| send(*id, act))
    }

    /// The clock is running, so a refusal must not cover the board.
    fn fail(&mut self, error: Error, context: &mut Context) {
        context.refuse(error);
    }

    fn draw(&self, painter: &mut Painter, area: Rect, context: &Context) {
        let view = match &self.phase {
            Phase::Seeking(waiting) => return waiting.draw(painter, area, context.is_in_browser),
            Phase::At(_, None) => return,
            Phase::At(_, Some(view)) => view,
        };
        view.draw(painter, area);
        let rows = self.rows();
        if let Some(lines) = view.verdict() {
            // Over the strip of stacks, so that the final board stays in view.
            let [own, other] = view.added_to(self.tally);
            let title =
                if own + other > 0 { format!("Match {own}–{other}") } else { String::new() };
            let (menu, mut rest) = painter.dialog(area.cut_bottom(6).1, &title).cut_left(24);
            painter.menu(menu.cut_right(2).0, &rows, self.cursor);
            for (line, ink) in lines {
                rest = painter.wrapped(rest, &line, ink.bold());
            }
        } else if self.has_menu {
            let inside = painter.dialog(area.middle(36, 7), "The clock runs on");
            painter.menu(inside.inset(0, 1), &rows, self.cursor);
        }
    }

    fn resumed_by(&self) -> Option<String> {
        match &self.phase {
            Phase::Seeking(Waiting { seek: Seek::Room(room), .. }) => Some(format!("duel {room}")),
            Phase::Seeking(Waiting { seek: Seek::ByRating, .. }) => Some("duel".into()),
            Phase::Seeking(_) => None,
            Phase::At(id, _) => Some(format!("watch {id}")),
        }
    }

    fn is_in_play(&self) -> bool {
        self.view().is_some() && self.rows().is_empty()
    }

    fn music(&self) -> Option<&str> {
        Some(GameKind::ForestWars.name())
    }
}
