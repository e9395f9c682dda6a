//! Where two players agree on a trade or a challenge. It is left only when the server has said so,
//! since until then what is on it may change hands, and must not be spent.

use vindication_core::adventure::Goods;
use vindication_core::games::{Difficulty, GameKind};

use super::race::{RaceScreen, rule_of};
use super::town_of;
use crate::context::Context;
use crate::error::Error;
use crate::host::town::{Challenge, Channel, Deed, Outcome, Side, Table, TableAct};
use crate::input::{BACK, Control, Guide, Intent};
use crate::screens::crowd::{self, ask, avatar};
use crate::screens::online::DuelScreen;
use crate::screens::{Nav, Screen};
use crate::town_view::TownView;
use crate::ui::{Cursor, Cut, Ink, Painter, Pick, Rect, Row, chrome};

#[derive(Clone, PartialEq)]
enum Choice {
    Agree,
    Gold,
    Item(String),
    Game,
    Difficulty,
    Leave,
}

pub struct TableScreen {
    cursor: Cursor,
    /// Whether the digits that come next go on from the amount, instead of replacing it.
    is_typing: bool,
}

impl Default for TableScreen {
    fn default() -> Self {
        Self { cursor: Cursor(1), is_typing: false }
    }
}

/// The table, the player's own side of it, and the other.
pub fn seated(town: &TownView) -> Option<(&Table, &Side, &Side)> {
    let table = town.table.as_deref()?;
    let own = table.sides.iter().position(|side| side.name == town.name)?;
    Some((table, &table.sides[own], &table.sides[1 - own]))
}

pub fn leave(then: impl FnOnce() -> Nav + Send + 'static) -> Nav {
    ask::then(Deed::Table(TableAct::Leave), |_| then())
}

fn rows(town: &TownView) -> Vec<Row<Choice>> {
    let Some((table, own, _)) = seated(town).filter(|(table, ..)| table.outcome.is_none()) else {
        return vec![Row::new(Choice::Leave, "Back").ink(Ink::Accent)];
    };
    let (purse, world) = (town.purse.clone().unwrap_or_default(), &town.loaded.world);
    let agree = if own.has_agreed { "Take your agreement back" } else { "Agree" };
    let mut rows = vec![
        Row::new(Choice::Agree, agree).ink(Ink::Accent).note("Any change clears both agreements."),
    ];
    let typed = "Type an amount, or turn the dial.";
    if let Some(Challenge { game, difficulty, stake }) = table.challenge {
        rows.push(
            Row::new(Choice::Game, "Game").dial(&game.entry().title).note(&game.entry().blurb),
        );
        let level = if game == GameKind::ForestWars { "-".into() } else { difficulty.to_string() };
        rows.push(
            Row::new(Choice::Difficulty, "Difficulty").dial(level).note("The same for both."),
        );
        rows.push(
            Row::new(Choice::Gold, format!("Stake (you have {})", purse.gold))
                .dial(stake)
                .note(typed),
        );
        return rows;
    }
    rows.push(
        Row::new(Choice::Gold, format!("Gold (you have {})", purse.gold))
            .dial(own.goods.gold)
            .note(typed),
    );
    for item in purse.items.keys().filter_map(|id| world.items.find(id)) {
        let offered = format!("{} of {}", own.goods.count(&item.id), purse.count(&item.id));
        rows.push(
            Row::new(Choice::Item(item.id.clone()), &item.name)
                .dial(offered)
                .note(&item.description),
        );
    }
    rows
}

/// The act that puts the gold, or the stake, at whatever `change` makes of it.
fn with_gold(town: &TownView, change: impl Fn(u32) -> u32) -> Option<TableAct> {
    let ((table, own, _), most) = (seated(town)?, town.purse.as_ref().map_or(0, |it| it.gold));
    let mut goods = own.goods.clone();
    goods.gold = change(goods.gold).min(most);
    Some(match table.challenge {
        Some(terms) => TableAct::Terms(Challenge { stake: change(terms.stake).min(most), ..terms }),
        None => TableAct::Offer(goods),
    })
}

fn act_of(pick: Pick<Choice>, town: &TownView) -> Option<TableAct> {
    let (table, own, _) = seated(town)?;
    let turned = |amount: u32| amount.saturating_add_signed(pick.step as i32);
    Some(match &pick.choice {
        Choice::Agree if own.has_agreed => TableAct::Reconsider,
        Choice::Agree => TableAct::Agree(table.version),
        Choice::Gold => with_gold(town, turned)?,
        Choice::Item(id) => {
            let (mut goods, held) = (own.goods.clone(), town.purse.as_ref()?.count(id));
            goods.items.insert(id.clone(), turned(goods.count(id)).min(held));
            goods.items.retain(|_, count| *count > 0);
            TableAct::Offer(goods)
        }
        Choice::Game => {
            let terms = table.challenge?;
            TableAct::Terms(Challenge { game: pick.turn(GameKind::ALL, terms.game), ..terms })
        }
        Choice::Difficulty => {
            let terms = table.challenge?;
            TableAct::Terms(Challenge {
                difficulty: pick.turn(&Difficulty::ALL, terms.difficulty),
                ..terms
            })
        }
        Choice::Leave => return None,
    })
}

fn status(town: &TownView) -> (String, Ink) {
    let Some((table, own, other)) = seated(town) else {
        return ("The table is gone.".into(), Ink::Bad);
    };
    let name = &other.name;
    match table.outcome {
        Some(Outcome::Traded) => ("The trade is made.".into(), Ink::Good),
        Some(Outcome::Left(_)) if !other.is_seated => (format!("{name} has declined."), Ink::Bad),
        Some(Outcome::Left(_)) => {
            (format!("{name} has left. Nothing has changed hands."), Ink::Bad)
        }
        Some(_) => ("Agreed.".into(), Ink::Good),
        None if !other.is_seated => (format!("Waiting for {name} to come."), Ink::Cool),
        None if other.has_agreed => {
            (format!("{name} has agreed. It is done if you do."), Ink::Good)
        }
        None if own.has_agreed => (format!("You have agreed. Waiting for {name}."), Ink::Cool),
        None => ("Nobody has agreed yet.".into(), Ink::Dim),
    }
}

fn draw_goods(goods: &Goods, town: &TownView, painter: &mut Painter, area: Rect) {
    let items = goods.items.iter().filter_map(|(id, count)| {
        let item = town.loaded.world.items.find(id)?;
        Some((format!("{count} × {}", item.name), item.buffs.to_string()))
    });
    let gold = (goods.gold > 0).then(|| (format!("{} gold", goods.gold), String::new()));
    let lines: Vec<_> = gold.into_iter().chain(items).collect();
    if lines.is_empty() {
        painter.text(area, "Nothing", Ink::Dim);
    }
    for (y, (what, buffs)) in (0..).zip(lines) {
        let rest = painter.text(area.row(y), &what, Ink::Text.bold());
        painter.text(rest.cut_left(2).1, &buffs, Ink::Good);
    }
}

fn draw_side(side: &Side, title: &str, town: &TownView, painter: &mut Painter, area: Rect) {
    let inside = painter.panel(area, title, false);
    if side.has_agreed {
        painter.right(area.inset(2, 0), " ✓ agreed ", Ink::Good.bold());
    }
    let card = town.card_of(&side.name);
    if let Some(card) = card.filter(|_| side.is_seated) {
        avatar::draw(card.avatar, painter, inside.cut_right(10).1);
    }
    draw_goods(&side.goods, town, painter, inside);
}

impl Screen for TableScreen {
    fn guide(&self) -> Guide {
        let about = "Both of you see the same table. Any change clears both agreements, and \
                     nothing changes hands until both agree. Keepsakes cannot be traded.";
        Guide::new("The table", about, &[&[crowd::SAYING], Control::DIALS].concat())
    }

    fn channel(&self, context: &Context) -> Option<Channel> {
        seated(town_of(context)).map(|(.., other)| Channel::Whisper(other.name.clone()))
    }

    fn move_on(&mut self, context: &mut Context) -> Nav {
        match town_of(context).table.as_deref() {
            Some(&Table { outcome: Some(Outcome::Match(id)), .. }) => {
                leave(move || Nav::Replace(Box::new(DuelScreen::watching(id))))
            }
            Some(Table { race: Some(_), .. }) => Nav::Replace(Box::new(RaceScreen::default())),
            _ => Nav::Stay,
        }
    }

    fn react(&mut self, intent: &Intent, context: &mut Context) -> Nav {
        let (town, was_typing) = (town_of(context), self.is_typing);
        let rows = rows(town);
        let is_on_gold = self.cursor.selected(&rows).is_some_and(|row| row.choice == Choice::Gold);
        if !intent.is_passive() {
            self.is_typing = matches!(intent, Intent::Digit(_) | Intent::Erase);
        }
        let act = match *intent {
            Intent::Act(BACK) => return leave(|| Nav::Close),
            Intent::Digit(digit) if is_on_gold => with_gold(town, |gold| {
                if was_typing { gold.saturating_mul(10) } else { 0 }.saturating_add(digit.into())
            }),
            Intent::Erase if is_on_gold => with_gold(town, |gold| gold / 10),
            // A digit that was meant for the gold must not agree to anything.
            Intent::Digit(_) => None,
            _ => match self.cursor.react(intent, &rows) {
                Some(Pick { choice: Choice::Leave, .. }) => return leave(|| Nav::Close),
                pick => pick.and_then(|pick| act_of(pick, town)),
            },
        };
        act.map_or(Nav::Stay, |act| ask::only(Deed::Table(act)))
    }

    fn fail(&mut self, error: Error, context: &mut Context) {
        context.refuse(error);
    }

    fn draw(&self, painter: &mut Painter, area: Rect, context: &Context) {
        let town = town_of(context);
        let (rows, seated) = (rows(town), seated(town));
        let title = seated.map_or("The table".into(), |(table, _, other)| {
            format!(
                "{} with {}",
                if table.challenge.is_some() { "A challenge" } else { "A trade" },
                other.name
            )
        });
        let (page, note) = chrome::heading(painter, area, &title, "").cut_bottom(1);
        let ((page, line), (words, ink)) = (page.cut_bottom(1), status(town));
        painter.centred(line, &words, ink.bold());
        painter.text(
            note.inset(1, 0),
            self.cursor.selected(&rows).map_or("", |row| &row.note),
            Ink::Dim,
        );
        let (left, right) = page.cut_left(page.width / 2);
        let menu = painter.panel(left, "", true);
        painter.menu(menu, &rows, self.cursor);
        let Some((table, own, other)) = seated else { return };
        let Some(Challenge { game, stake, .. }) = table.challenge else {
            let (top, bottom) = right.cut_top(right.height / 2);
            draw_side(own, "You give", town, painter, top);
            return draw_side(other, &format!("{} gives", other.name), town, painter, bottom);
        };
        painter.panel(right, &game.entry().title, false);
        town.loaded.gallery.scene(painter, right.inset(1, 1), Some(&format!("game-{game}")), "");
        let rest = painter.wrapped(menu.cut_top(5).1, rule_of(game), Ink::Text).cut_top(1).1;
        let prize =
            format!("Each puts down {stake} gold, and the winner takes {}.", 2 * u64::from(stake));
        painter.wrapped(
            rest,
            if stake > 0 { &prize } else { "It is played for nothing." },
            Ink::Accent,
        );
    }
}
