//! The town's pages: people, talk, the party, letters, the notice board and one's own figure.

mod board;
mod commands;
mod letters;
mod party;
mod people;
mod person;
mod race;
mod table;
mod yourself;

use letters::Letters;
use party::PartyPage;
use people::People;

use super::crowd::{self, TOWN, lines};
use super::{Nav, Screen, TownWay};
use crate::context::Context;
use crate::error::Error;
use crate::host::Request;
use crate::host::online::{Interest, News, OnlineRequest};
use crate::host::town::{Board, Channel, TownNews, TownRequest};
use crate::input::{Action, BACK, CONFIRM, Control, DOWN, Guide, Intent, PAGE_DOWN, PAGE_UP, UP};
use crate::town_view::{Address, TownView};
use crate::ui::{Cursor, Cut, Ink, Painter, Rect, text};

const NEXT_PAGE: Action = Action::new("town.next-page", "Tab");
const LAST_PAGE: Action = Action::new("town.previous-page", "BackTab");
const TAB: &str = "town-tab";
const ABOUT: &str = "Everyone has their own story, and the town is everyone's. Choose someone to \
    whisper, trade, challenge them or ask them into a party, which solves a case together. Errands \
    and cases feed the week's goal on the board.";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    People,
    Talk,
    Party,
    Letters,
    Board,
    Yourself,
}

const PAGES: [(Page, &str); 6] = [
    (Page::People, "People"),
    (Page::Talk, "Talk"),
    (Page::Party, "Party"),
    (Page::Letters, "Letters"),
    (Page::Board, "Board"),
    (Page::Yourself, "You"),
];

pub fn open(way: TownWay, context: &mut Context) -> Nav {
    match way {
        TownWay::Pages => Nav::open(TownScreen::at(Page::People)),
        TownWay::Person(name) => person::open(name),
        TownWay::Send(address, text) => commands::send(address, &text, context),
    }
}

/// Every screen here is reached only on a server.
fn town_of(context: &Context) -> &TownView {
    context.town.as_ref().expect("only a server has a town")
}

fn town_in(context: &mut Context) -> &mut TownView {
    context.town.as_mut().expect("only a server has a town")
}

struct TownScreen {
    page: Page,
    people: People,
    /// How many rows the talk is scrolled back.
    scrolled: usize,
    party: PartyPage,
    letters: Letters,
    board: Board,
    dials: Cursor,
}

impl TownScreen {
    fn at(page: Page) -> Self {
        let (people, scrolled, party, letters, board, dials) = Default::default();
        Self { page, people, scrolled, party, letters, board, dials }
    }

    fn turn_to(&mut self, nth: usize, context: &mut Context) -> Nav {
        self.page = PAGES[nth % PAGES.len()].0;
        self.refresh(context)
    }

    fn react_to_talk(&mut self, intent: &Intent, context: &mut Context) {
        let rows = match *intent {
            Intent::Act(CONFIRM) => {
                let channel = self.channel(context).unwrap_or(Channel::Town);
                return town_in(context).begin_line(Address::Channel(channel));
            }
            Intent::Act(UP) => 1,
            Intent::Act(DOWN) => -1,
            Intent::Act(PAGE_UP) => 10,
            Intent::Act(PAGE_DOWN) => -10,
            Intent::Scroll(rows) => -rows,
            _ => 0,
        };
        let most = town_of(context).lines.len().saturating_sub(1);
        self.scrolled = self.scrolled.saturating_add_signed(rows).min(most);
    }

    fn draw_talk(&self, town: &TownView, painter: &mut Painter, area: Rect) {
        let title = if self.scrolled > 0 { "Talk, further back" } else { "Talk" };
        painter.panel(area, title, true);
        let inside = area.inset(1, 1);
        let said = town.lines.iter().take(town.lines.len().saturating_sub(self.scrolled));
        if painter.is_plain() {
            painter.speaker("");
            return lines::tell(said.map(|it| &it.0), town, painter);
        }
        let rows =
            lines::last_rows(said.map(|it| &it.0), town, (inside.width, inside.height.into()));
        if rows.is_empty() {
            painter.text(inside.inset(1, 0), "Nobody has spoken yet.", Ink::Dim);
        }
        lines::draw(&rows, painter, inside.cut_bottom(rows.len() as u16).1);
        painter.button(area, CONFIRM);
    }

    fn draw_tabs(&self, town: &TownView, painter: &mut Painter, row: Rect) {
        if painter.is_plain() {
            painter.answer("look", &format!("{} online.", town.around.online));
            for action in [NEXT_PAGE, LAST_PAGE] {
                painter.unlisted_word("", vec![Intent::Act(action)]);
            }
            return painter.tab_words(TAB, PAGES.map(|it| it.1), self.page as usize);
        }
        let mut rest = painter.right(row, &format!("{} online", town.around.online), Ink::Dim);
        for (index, (page, name)) in PAGES.into_iter().enumerate() {
            let waiting = match page {
                Page::People => town.invitations.len() + town.circle.asking.len(),
                Page::Letters => town.circle.unread_letters,
                _ => 0,
            };
            let name = if waiting > 0 { format!("{name} ({waiting})") } else { name.into() };
            let (label, pen) = match page == self.page {
                true => (format!("[{name}]"), Ink::Accent.bold()),
                false => {
                    (format!(" {name} "), if waiting > 0 { Ink::Good } else { Ink::Dim }.into())
                }
            };
            painter.spot(rest.cut_left(text::width(&label)).0, TAB, index);
            rest = painter.text(rest, &label, pen);
        }
    }
}

impl Screen for TownScreen {
    fn guide(&self) -> Guide {
        const SHARED: &[Control] = &[
            Control::new(&[NEXT_PAGE], "page"),
            crowd::SAYING,
            Control::new(&[LAST_PAGE], "previous page").in_help_only(),
            Control::new(&[TOWN], "close").in_help_only(),
        ];
        let own = if matches!(self.page, Page::Party | Page::Yourself) {
            Control::DIALS
        } else {
            Control::MENU
        };
        Guide::new("The town", ABOUT, &[SHARED, own].concat())
    }

    fn channel(&self, context: &Context) -> Option<Channel> {
        let town = town_of(context);
        Some(match self.page {
            Page::Party if town.party.is_some() => Channel::Party,
            Page::People if town.around.place.is_some() => Channel::Place,
            _ => Channel::Town,
        })
    }

    fn interest(&self) -> Option<Interest> {
        (self.page == Page::Talk).then_some(Interest::Talk)
    }

    fn shows(&self, news: &News) -> bool {
        self.page == Page::Talk && matches!(news, News::Town(TownNews::Heard(_)))
    }

    fn refresh(&mut self, context: &mut Context) -> Nav {
        let ask = |request| Request::Online(OnlineRequest::Town(request));
        self.people = People::of(town_of(context), &self.people);
        match self.page {
            Page::Letters => Nav::fetch(
                |reply| ask(TownRequest::Letters(reply)),
                |screen: &mut Self, all, _| {
                    screen.letters.all = all;
                    Nav::Stay
                },
            ),
            Page::Board => Nav::fetch(
                |reply| ask(TownRequest::Board(reply)),
                |screen: &mut Self, board, _| {
                    screen.board = board;
                    Nav::Stay
                },
            ),
            _ => Nav::Stay,
        }
    }

    fn overhear(&mut self, context: &mut Context) {
        self.people.add_newcomers(town_of(context));
    }

    fn react(&mut self, intent: &Intent, context: &mut Context) -> Nav {
        let at = self.page as usize;
        match (intent, self.page) {
            (Intent::Act(BACK | TOWN), _) => return Nav::Close,
            (Intent::Act(NEXT_PAGE), _) => return self.turn_to(at + 1, context),
            (Intent::Act(LAST_PAGE), _) => return self.turn_to(at + PAGES.len() - 1, context),
            (Intent::Click(pointer), _) if pointer.pane == TAB => {
                return self.turn_to(pointer.index, context);
            }
            (_, Page::People) => return self.people.react(intent, context),
            (_, Page::Party) => return self.party.react(intent, context),
            (_, Page::Letters) => return self.letters.react(intent),
            (_, Page::Talk) => self.react_to_talk(intent, context),
            (_, Page::Yourself) => yourself::react(&mut self.dials, intent, context),
            (_, Page::Board) => {}
        }
        Nav::Stay
    }

    fn fail(&mut self, error: Error, context: &mut Context) {
        context.refuse(error);
    }

    fn draw(&self, painter: &mut Painter, area: Rect, context: &Context) {
        let (town, (head, rest)) = (town_of(context), area.cut_top(1));
        let page = rest.cut_bottom(1).0;
        self.draw_tabs(town, painter, head.inset(1, 0));
        match self.page {
            Page::People => self.people.draw(town, painter, page),
            Page::Talk => self.draw_talk(town, painter, page),
            Page::Party => self.party.draw(town, painter, page),
            Page::Letters => self.letters.draw(town, painter, page),
            Page::Board => board::draw(&self.board, town, painter, page),
            Page::Yourself => yourself::draw(self.dials, town, painter, page),
        }
    }
}
