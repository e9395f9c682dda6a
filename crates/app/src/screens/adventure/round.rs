//! A minigame within the story: choosing its terms, playing it, and coming back from it.

use vindication_core::adventure::{Adventure, RoundOffer, Speech};
use vindication_core::games::{GameKind, Pace, Status};
use vindication_core::world::{Dress, Item};
use vindication_core::{Buffs, Command, Contest, Event, Refusal};

use super::choices::Focus;
use super::{AdventureScreen, Overlay, Stage, adventure_of};
use crate::context::Context;
use crate::input::{Guide, Intent};
use crate::recorded_play::RecordedPlay;
use crate::screens::round::{After, Briefing, Outcome, RoundUi};
use crate::ui::{Cursor, Ink, Painter, Rect, Row, text};

const NO_BONUS: &str = "The easier try forgoes the bonus for a fine win.";

/// What the player has chosen in a briefing.
#[derive(Debug, Clone)]
pub struct RoundChoices {
    contest: Contest,
    pub game: GameKind,
    pub dress: Dress,
    /// Told before the game's own words.
    preface: Vec<Speech>,
    using: Vec<String>,
    easier: bool,
    cursor: Cursor,
}

#[derive(Clone)]
enum Setting {
    Play,
    Easier,
    Use(String),
    Gear(Command),
    NotNow,
}

impl RoundChoices {
    pub fn new(contest: Contest, game: GameKind) -> Self {
        let (dress, preface, using, cursor) = Default::default();
        Self { contest, game, dress, preface, using, easier: false, cursor }
    }

    pub fn of(contest: Contest, adventure: &Adventure) -> Result<Self, Refusal> {
        adventure
            .round_offer(&contest)
            .map(|offer| Self { dress: offer.dress, ..Self::new(contest, offer.game) })
    }

    pub fn after(self, preface: Vec<Speech>) -> Self {
        Self { preface, ..self }
    }

    pub fn guide(&self, adventure: &Adventure) -> Guide {
        let offers_easier = adventure.round_offer(&self.contest).is_ok_and(|it| it.offers_easier);
        Briefing::<Setting>::guide(self.game, offers_easier)
    }

    fn rows(&self, offer: &RoundOffer, adventure: &Adventure) -> Vec<Row<Setting>> {
        let stakes = match (&offer.bonus, offer.stake) {
            (Some(bonus), _) if !self.easier => {
                format!(
                    "A fine win pays {} more: {}.",
                    adventure.describe(bonus),
                    self.game.entry().fine
                )
            }
            (_, 0) => "A loss costs nothing.".into(),
            (_, stake) => format!("You win or lose {stake} gold."),
        };
        let mut rows = vec![Row::new(Setting::Play, "Play").ink(Ink::Accent).note(stakes)];
        if offer.offers_easier {
            let row = Row::new(Setting::Easier, "Easier try").dial(if self.easier {
                "yes"
            } else {
                "no"
            });
            rows.push(row.note(NO_BONUS));
        }
        for (item, _) in adventure.carried().into_iter().filter(|_| offer.takes_buffs) {
            let id = item.id.clone();
            let effects = self.effects_of(item, offer, adventure);
            let (term, verb) = match (item.consumable, item.slot) {
                _ if effects.is_empty() => continue,
                (true, _) if self.using.contains(&id) => (Setting::Use(id), "[x] Use"),
                (true, _) => (Setting::Use(id), "[ ] Use"),
                (_, None) => continue,
                _ if adventure.wears(item) => {
                    (Setting::Gear(Command::Unequip { item: id }), "[x] Equip")
                }
                _ => (Setting::Gear(Command::Equip { item: id }), "[ ] Equip"),
            };
            let note = format!("With {}: {}.", item.name, effects.join(", "));
            rows.push(Row::new(term, format!("{verb} {}", item.name)).note(note));
        }
        rows.push(Row::new(Setting::NotNow, "Not now"));
        rows
    }

    /// What the stats that an item raises would do. Totals are capped, so what is worn counts in.
    fn effects_of(&self, item: &Item, offer: &RoundOffer, adventure: &Adventure) -> Vec<String> {
        let buffs = match item.consumable {
            true => adventure.buffs(std::slice::from_ref(&item.id)),
            false => item.buffs.clone(),
        };
        let effects = offer.setup.effects(self.game, &buffs).into_iter();
        effects.filter(|(stat, _)| item.buffs.total(*stat) > 0).map(|(_, effect)| effect).collect()
    }

    pub fn draw(&self, adventure: &Adventure, stage: &Stage, painter: &mut Painter, area: Rect) {
        let Ok(offer) = adventure.round_offer(&self.contest) else { return };
        let buffs = if offer.takes_buffs { adventure.buffs(&self.using) } else { Buffs::default() };
        let effects = offer.setup.effects(self.game, &buffs).into_iter();
        let mut effects: Vec<_> =
            effects.map(|(stat, effect)| (format!("{stat}: {effect}"), Ink::Good)).collect();
        if effects.is_empty() {
            effects.push(("None that count in this game.".into(), Ink::Dim));
        }
        let story: Vec<_> = self.preface.iter().chain(&offer.prompt).map(|s| &*s.text).collect();
        let briefing = Briefing {
            game: self.game,
            title: &offer.title,
            remark: &adventure.world().places[adventure.here()].name,
            story: text::join(story),
            how: if self.dress.briefing.is_empty() {
                self.game.entry().briefing_for(&offer.setup)
            } else {
                &self.dress.briefing[..self.dress.briefing.len().min(3)]
            },
            rows: &self.rows(&offer, adventure),
            cursor: self.cursor,
            aside: ("Your buffs", effects),
        };
        briefing.draw(painter, area, |painter, area| stage.draw_scene(adventure, painter, area));
    }
}

impl AdventureScreen {
    pub(super) fn react_to_briefing(&mut self, intent: &Intent, context: &mut Context) {
        let adventure = adventure_of(&self.recorded);
        let Overlay::Briefing(chosen) = &mut self.overlay else { return };
        let Ok(offer) = adventure.round_offer(&chosen.contest) else { return };
        let rows = chosen.rows(&offer, adventure);
        match chosen.cursor.react(intent, &rows).map(|pick| pick.choice) {
            Some(Setting::Play) => {
                let chosen = chosen.clone();
                self.begin(chosen, context);
            }
            Some(Setting::Easier) => chosen.easier ^= true,
            Some(Setting::Use(id)) if chosen.using.contains(&id) => {
                chosen.using.retain(|used| *used != id)
            }
            Some(Setting::Use(id)) => chosen.using.push(id),
            Some(Setting::Gear(command)) => drop(self.recorded.apply(&command, context)),
            Some(Setting::NotNow) => self.overlay = Overlay::None,
            None => {}
        }
    }

    fn begin(&mut self, chosen: RoundChoices, context: &mut Context) {
        let RoundChoices { contest, game, dress, using, easier, .. } = chosen;
        if context.is_plain
            && game.pace() == Pace::RealTime
            && matches!(contest, Contest::Wager(_) | Contest::Daily)
        {
            return context
                .refuse("Nobody may play this one for you, and it needs the full screen.");
        }
        let title = self.adventure().round_offer(&contest).map(|offer| offer.title);
        let again = RoundChoices { easier, dress, ..RoundChoices::new(contest.clone(), game) };
        match self.recorded.apply(&Command::Begin { contest, using, easier }, context) {
            Ok(_) => {
                self.stage.pages.clear();
                let ui = RoundUi::begin(title.unwrap_or_default(), &self.recorded, context);
                self.overlay = Overlay::Round(Box::new(ui), again);
            }
            Err(refusal) => context.refuse(refusal),
        }
    }

    pub(super) fn react_to_round(&mut self, intent: &Intent, context: &mut Context) {
        let after = self.drive(context, |ui, recorded, cx| ui.react(intent, recorded, cx));
        let (Some(Some(after)), Overlay::Round(_, chosen)) = (after, &self.overlay) else { return };
        let chosen = chosen.clone();
        match after {
            After::Again => self.begin(chosen, context),
            After::Change => {
                let offered =
                    self.adventure().round_offer(&chosen.contest).is_ok_and(|c| c.offers_easier);
                self.overlay = Overlay::Briefing(RoundChoices { easier: offered, ..chosen });
            }
            After::Leave | After::Next | After::SameBoard | After::Review => {
                self.overlay = Overlay::None;
                if !matches!(chosen.contest, Contest::Wager(_)) {
                    self.stage.turn_to(Focus::Tasks);
                }
            }
        }
    }

    /// Lets the round act, then takes the story on if that ended the round.
    pub(super) fn drive<T>(
        &mut self,
        context: &mut Context,
        act: impl FnOnce(&mut RoundUi, &mut RecordedPlay, &mut Context) -> T,
    ) -> Option<T> {
        let Overlay::Round(ui, chosen) = &mut self.overlay else { return None };
        let result = act(ui, &mut self.recorded, context);
        if let Some(events) = ui.take_closing_events() {
            let adventure = adventure_of(&self.recorded);
            let round = self.recorded.play().round();
            let won = round.is_some_and(|round| round.status() == Status::Won);
            ui.outcome = outcome(won, &chosen.contest, &events, adventure);
            if context.is_plain && won {
                // The stage tells all this next.
                ui.outcome.lines.clear();
            }
            if chosen.easier && round.is_some_and(|round| round.is_fine()) {
                ui.outcome.lines.insert(0, (NO_BONUS.into(), Ink::Dim));
            }
            self.stage.hear(adventure, &events, context.now);
        }
        Some(result)
    }
}

fn outcome(won: bool, contest: &Contest, events: &[Event], adventure: &Adventure) -> Outcome {
    let notice = |event: &Event| match event {
        Event::Notice(text) => Some((text.clone(), if won { Ink::Good } else { Ink::Bad })),
        _ => None,
    };
    let mut lines: Vec<_> = events.iter().filter_map(notice).collect();
    let again = adventure.round_offer(contest).ok().filter(|_| !won);
    let Some(offer) = again else {
        let next = adventure.leads().first();
        lines.extend(next.map(|lead| (format!("Next: {}", lead.text), Ink::Text)));
        return Outcome { lines, rows: vec![Row::new(After::Leave, "Continue")] };
    };
    if offer.stake > 0 {
        let again = Row::new(After::Again, format!("Stake {} more", offer.stake));
        let again = (adventure.progress().gold >= offer.stake).then_some(again);
        let rows = [Row::new(After::Leave, "Leave")].into_iter().chain(again).collect();
        return Outcome { lines, rows };
    }
    lines.push(("The story waits. You can try again.".into(), Ink::Text));
    let change = if offer.offers_easier { "An easier try" } else { "Change items" };
    let rows = [(After::Again, "Try again"), (After::Change, change), (After::Leave, "Leave")];
    Outcome { lines, rows: rows.map(|(after, label)| Row::new(after, label)).into() }
}
