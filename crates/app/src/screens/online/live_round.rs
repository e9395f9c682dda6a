//! Someone else's arcade round, played from its recording as that is written.

use vindication_core::TICKS_PER_SECOND;
use vindication_core::games::{Pace, Status};
use vindication_core::replay::{Fault, Live};

use crate::canvases::{AnyCanvas, canvas_for};
use crate::context::Context;
use crate::host::online::{Interest, News};
use crate::input::{BACK, Control, Guide, Intent};
use crate::screens::round::{cues_of, draw_round};
use crate::screens::{Nav, Screen};
use crate::ui::{Cut, Ink, Millis, Painter, Rect};

/// Three ticks.
const FRAME: Millis = 50;
/// Lines come at least once a second. Further behind than this, the watcher jumps ahead.
const MOST_BEHIND: u64 = 2 * TICKS_PER_SECOND as u64;

pub struct LiveRound {
    player: String,
    shown: Option<(Live, Box<dyn AnyCanvas>)>,
    /// When the last frame's ticks were played.
    played_at: Millis,
    /// Why no more will come.
    end: Option<String>,
}

impl LiveRound {
    pub fn of(player: String) -> Self {
        Self { player, shown: None, played_at: 0, end: None }
    }

    fn take(&mut self, text: &str, context: &mut Context) -> Result<(), Fault> {
        match &mut self.shown {
            Some((live, _)) => live.receive(text)?,
            None => {
                let live = Live::new(text)?;
                self.shown =
                    live.play().round().map(|round| canvas_for(round.kind())).map(|it| (live, it));
            }
        }
        self.play_on(0, context)
    }

    fn play_on(&mut self, ticks: u64, context: &mut Context) -> Result<(), Fault> {
        let Some((live, canvas)) = &mut self.shown else { return Ok(()) };
        let is_paced =
            live.play().round().is_some_and(|round| round.kind().pace() == Pace::RealTime);
        let excess = live.ticks_behind().saturating_sub(if is_paced { MOST_BEHIND } else { 0 });
        let events = live.advance(ticks.max(excess))?;
        if let Some(round) = live.play().round() {
            canvas.observe(round, &cues_of(&events), context.now);
        }
        Ok(())
    }
}

impl Screen for LiveRound {
    fn guide(&self) -> Guide {
        Guide::new(
            "Watching",
            "You see what the player saw, about a second later.",
            &[Control::BACK],
        )
    }

    fn interest(&self) -> Option<Interest> {
        Some(Interest::Round(self.player.clone()))
    }

    fn hear(&mut self, news: News, context: &mut Context) {
        match news {
            News::Round(text) => {
                self.end = self.take(&text, context).err().map(|it| it.to_string())
            }
            News::Over(reason) => self.end = Some(reason),
            _ => {}
        }
    }

    fn react(&mut self, intent: &Intent, _: &mut Context) -> Nav {
        if *intent == Intent::Act(BACK) { Nav::Close } else { Nav::Stay }
    }

    fn deadline(&self) -> Option<Millis> {
        self.shown
            .as_ref()
            .filter(|(live, _)| live.ticks_behind() > 0)
            .map(|_| self.played_at + FRAME)
    }

    fn advance(&mut self, context: &mut Context) {
        let frames = (context.now - self.played_at) / FRAME;
        self.played_at += frames * FRAME;
        let ticks = frames * FRAME * u64::from(TICKS_PER_SECOND) / 1000;
        if let Some(Err(fault)) = (ticks > 0).then(|| self.play_on(ticks, context)) {
            (self.shown, self.end) = (None, Some(fault.to_string()));
        }
    }

    fn draw(&self, painter: &mut Painter, area: Rect, _: &Context) {
        let mut status = self.end.clone().unwrap_or_default();
        if let Some((live, canvas)) = &self.shown
            && let Some(round) = live.play().round()
        {
            let title = format!("Watching {} · {}", self.player, round.kind().entry().title);
            draw_round(&**canvas, round, &title, painter, area);
            painter.forget_targets();
            match round.status() {
                Status::Playing if live.ticks_behind() > 0 => status.clear(),
                Status::Playing => {}
                Status::Won => status = format!("{} has won.", self.player),
                Status::Lost => status = "The round is over.".into(),
            }
        }
        painter.text(area.cut_bottom(1).1.inset(1, 0), &status, Ink::Accent.bold());
    }

    fn is_in_play(&self) -> bool {
        true
    }
}
