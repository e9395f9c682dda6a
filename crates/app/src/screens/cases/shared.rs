//! A party's case. Every move but a step goes to the server first, and is made here when it comes
//! back, so that all the members make the same moves in the same order.

use vindication_core::Command;
use vindication_core::cases::{Answer, Move};
use vindication_core::games::Status;

use super::case::{CaseUi, investigation_of};
use super::pages::ACCUSE;
use crate::context::Context;
use crate::error::Error;
use crate::host::online::Interest;
use crate::host::town::{Channel, Deed, PartyAct, PartyCase};
use crate::input::{Control, Guide, Intent};
use crate::recorded_play::RecordedPlay;
use crate::screens::crowd::{self, ask};
use crate::screens::{Nav, Screen};
use crate::ui::{Cut, Ink, Painter, Rect};

struct Playing {
    recorded: RecordedPlay,
    ui: CaseUi,
    /// Which of the party's cases it is, and how many of its moves have been made here.
    began: i64,
    made: usize,
}

#[derive(Default)]
pub struct SharedCase(Option<Playing>);

/// The party's case, and the player's own name.
fn case_of(context: &Context) -> Option<(&PartyCase, &str)> {
    let town = context.town.as_ref()?;
    Some((town.party.as_ref()?.case.as_ref()?, &town.name))
}

impl Playing {
    fn catch_up(&mut self, context: &mut Context) {
        let Some((case, own)) = case_of(context).filter(|it| it.0.began == self.began) else {
            return;
        };
        let (own, moves) = (own.to_owned(), case.moves[self.made.min(case.moves.len())..].to_vec());
        let partners: Vec<_> =
            case.questioners.iter().map(|it| (*it != own).then(|| it.clone())).collect();
        self.ui.proposed = match case.proposal {
            Some((Move::Accuse(answer), _)) => Some(answer),
            _ => None,
        };
        let investigation = investigation_of(&self.recorded);
        if !(0..partners.len())
            .map(|who| investigation.partner_for(who))
            .eq(partners.iter().map(Option::as_deref))
        {
            self.ui.follow(&Command::Divide { partners }, &mut self.recorded, context);
        }
        self.made += moves.len();
        for (name, room, action) in moves {
            let is_own = name == own && room == investigation_of(&self.recorded).room();
            if is_own && self.ui.make(action, &mut self.recorded, context) {
                continue;
            }
            self.ui.follow(&Command::Partner { name, room, action }, &mut self.recorded, context);
        }
    }

    /// Who proposes what, while the others have yet to agree.
    fn proposal(&self, painter: &Painter, context: &Context) -> Option<String> {
        let ((case, own), known) = (case_of(context)?, investigation_of(&self.recorded).case());
        let (action, backers) = case.proposal.as_ref().filter(|_| case.began == self.began)?;
        let what = match *action {
            Move::Accuse(Answer { culprit, hour, means, .. }) => {
                format!(
                    "{}, {}, {}",
                    known.suspects[culprit].name, known.hours[hour], known.means[means].name
                )
            }
            _ => "giving up".into(),
        };
        Some(match backers.iter().any(|name| name == own) {
            true => format!("You propose {what}. The others must agree."),
            false => {
                format!("{} proposes {what}. To agree: {}", backers.join(", "), painter.key(ACCUSE))
            }
        })
    }
}

impl Screen for SharedCase {
    fn guide(&self) -> Guide {
        let Some(Playing { recorded, ui, .. }) = &self.0 else {
            return Guide::new("A case", "", &[Control::BACK]);
        };
        let mut guide = ui.guide(investigation_of(recorded));
        guide.controls.insert(0, crowd::SAYING);
        guide.about.push(
            "The notebook is everyone's. Whoever steps away leaves their witnesses to the others.",
        );
        guide
    }

    fn channel(&self, _: &Context) -> Option<Channel> {
        Some(Channel::Party)
    }

    fn interest(&self) -> Option<Interest> {
        Some(Interest::PartyCase)
    }

    fn refresh(&mut self, context: &mut Context) -> Nav {
        let Some((case, _)) = case_of(context).filter(|_| self.0.is_none()) else {
            return Nav::Stay;
        };
        let (play, began, made) = (case.investigation.clone().into(), case.began, case.moves.len());
        let gallery =
            context.town.as_ref().map(|town| town.loaded.gallery.clone()).unwrap_or_default();
        let recorded = RecordedPlay::begin(play, "party", None, context);
        let ui = CaseUi::new(&recorded, gallery, context);
        self.0.insert(Playing { recorded, ui, began, made }).catch_up(context);
        Nav::Stay
    }

    fn overhear(&mut self, context: &mut Context) {
        if let Some(playing) = &mut self.0 {
            playing.catch_up(context);
        }
    }

    fn react(&mut self, intent: &Intent, context: &mut Context) -> Nav {
        let Some(Playing { recorded, ui, .. }) = &mut self.0 else { return Nav::Close };
        if ui.react(intent, recorded, context).is_some() {
            return Nav::Close;
        }
        let send = |action| {
            ask::only(Deed::Party(PartyAct::Move(investigation_of(recorded).room(), action)))
        };
        ui.unsent.take().map_or(Nav::Stay, send)
    }

    fn fail(&mut self, error: Error, context: &mut Context) {
        context.refuse(error);
    }

    fn draw(&self, painter: &mut Painter, area: Rect, context: &Context) {
        let Some(playing) = &self.0 else { return };
        playing.ui.draw(&playing.recorded, painter, area);
        let is_open = investigation_of(&playing.recorded).status() == Status::Playing;
        if let Some(words) = playing.proposal(painter, context).filter(|_| is_open) {
            // Above the last row, which the party's talk covers.
            let row = area.cut_bottom(2).1.row(0);
            painter.fill(row, Ink::Back);
            painter.text(row.inset(1, 0), &words, Ink::Good.bold());
        }
    }

    fn close(&mut self, context: &mut Context) {
        if let Some(playing) = &mut self.0 {
            playing.recorded.flush(context);
        }
    }

    fn music(&self) -> Option<&str> {
        self.0.as_ref().map(|playing| playing.ui.music())
    }
}
