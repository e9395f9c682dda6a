//! Who is on, and every way to play with them.

use std::sync::Arc;

use super::duel::DuelScreen;
use super::rankings::RankingsScreen;
use super::watch::WatchList;
use super::{account, ladder};
use crate::art::Gallery;
use crate::context::Context;
use crate::host::online::{Interest, Lobby, News, Seek};
use crate::input::{BACK, Control, Guide, Intent, LEFT, RIGHT};
use crate::screens::name_prompt::NamePrompt;
use crate::screens::{Nav, Screen, TownWay};
use crate::ui::{Cursor, Cut, Ink, Painter, Rect, Row, chrome};

const PLAYER: &str = "player";

#[derive(Clone)]
enum Choice {
    Seek(Seek),
    Challenge,
    Room,
    Town,
    Watch,
    Ladder,
    Rankings,
    Profile,
    Account,
}

#[derive(Default)]
pub struct LobbyScreen {
    lobby: Arc<Lobby>,
    cursor: Cursor,
    /// The selected name in the list of who is on, while the keys are there.
    selected: Option<String>,
}

fn own_name(context: &Context) -> &str {
    context.account.as_ref().map_or("", |account| &account.name)
}

fn seek_named(title: &'static str, question: &'static str, seek: fn(String) -> Seek) -> Nav {
    Nav::open(NamePrompt::asking(title, question, move |name, _| {
        Nav::Replace(Box::new(DuelScreen::seeking(seek(name.to_string()))))
    }))
}

impl LobbyScreen {
    /// Challenges come last, so that one arriving moves no row under the cursor.
    fn rows(&self, context: &Context) -> Vec<Row<Choice>> {
        let Lobby { seeking, matches, rounds, challenges, .. } = &*self.lobby;
        let count =
            |count: usize, what| if count == 0 { String::new() } else { format!("{count} {what}") };
        let mut rows = vec![
            Row::new(Choice::Seek(Seek::ByRating), "Find a match")
                .value(count(*seeking, "waiting"))
                .ink(Ink::Accent)
                .note(
                    "Forest Wars against whoever is nearest your rating, or your unfinished match.",
                ),
            Row::new(Choice::Challenge, "Challenge by name")
                .note("They are told, and can accept here."),
            Row::new(Choice::Room, "Private room").note("Play whoever names the same room."),
            Row::new(Choice::Town, "The town")
                .note("Talk, friends, letters, your party and the notice board."),
            Row::new(Choice::Watch, "Watch")
                .value(count(matches.len() + rounds.len(), "live"))
                .note("Matches and arcade rounds that are being played now."),
            Row::new(Choice::Ladder, "Ladder").note("Everyone's rating at Forest Wars."),
            Row::new(Choice::Rankings, "Rankings")
                .note("The best at each game, today and of all time."),
            Row::new(Choice::Profile, "Your matches").note("Each can be replayed."),
            Row::new(Choice::Account, "Account").note("Your keys, and how to take your save home."),
        ];
        for (from, _) in challenges.iter().filter(|(_, to)| to == own_name(context)) {
            let accept = Choice::Seek(Seek::Player(from.clone()));
            rows.push(
                Row::new(accept, format!("Accept {from}")).ink(Ink::Good).note("A challenge."),
            );
        }
        rows
    }

    fn selected_at(&self) -> Option<usize> {
        let name = self.selected.as_ref()?;
        Some(self.lobby.players.iter().position(|player| player.name == *name).unwrap_or(0))
    }

    fn react_in_list(&mut self, at: usize, intent: &Intent) -> Nav {
        let rows: Vec<_> =
            self.lobby.players.iter().map(|it| Row::new(it.name.clone(), "")).collect();
        let mut cursor = Cursor(at);
        let pick = cursor.react(intent, &rows);
        self.selected = cursor.selected(&rows).map(|row| row.choice.clone());
        pick.map_or(Nav::Stay, |pick| ladder::profile(pick.choice))
    }

    fn draw_players(&self, painter: &mut Painter, area: Rect, context: &Context) {
        let title = format!("{} online", self.lobby.online);
        let inside = painter.panel(area, &title, self.selected.is_some());
        let page = usize::from(inside.height).max(1);
        let first = self.selected_at().unwrap_or(0) / page * page;
        for (y, (at, player)) in
            (0..inside.height).zip(self.lobby.players.iter().enumerate().skip(first))
        {
            let (line, is_selected) = (inside.row(y), self.selected_at() == Some(at));
            let is_playing = self
                .lobby
                .matches
                .iter()
                .any(|(_, pair)| pair.iter().any(|it| it.name == player.name));
            let rest = painter.right(line, &player.figure(), Ink::Cool);
            let rest = painter.right(rest, if is_playing { "in a match  " } else { "" }, Ink::Dim);
            let rest = painter.text(rest, if is_selected { "► " } else { "  " }, Ink::Accent);
            let is_own = player.name == own_name(context);
            painter.text(rest, &player.name, if is_own { Ink::Accent } else { Ink::Text });
            painter.spot(line, PLAYER, at);
            if is_selected {
                painter.highlight(line, Ink::Raised);
            }
        }
    }
}

impl Screen for LobbyScreen {
    fn guide(&self) -> Guide {
        const SIDES: Control = Control::new(&[LEFT, RIGHT], "menu, players");
        let about = "Duels are Forest Wars, with a clock. They are rated unless a guest plays. A \
                     rating with ? is still provisional. Choose a player to see their matches.";
        Guide::new("Online", about, &[&[SIDES], Control::MENU].concat())
    }

    fn interest(&self) -> Option<Interest> {
        Some(Interest::Lobby)
    }

    fn hear(&mut self, news: News, _: &mut Context) {
        if let News::Lobby(lobby) = news {
            self.lobby = lobby;
        }
    }

    fn react(&mut self, intent: &Intent, context: &mut Context) -> Nav {
        match (intent, self.selected_at()) {
            (Intent::Act(BACK), _) => return Nav::Close,
            (Intent::Act(RIGHT), _) => self.selected = Some(own_name(context).into()),
            (Intent::Click(pointer), _) if pointer.pane == PLAYER => {
                let clicked = self.lobby.players.get(pointer.index);
                return clicked.map_or(Nav::Stay, |player| ladder::profile(player.name.clone()));
            }
            (Intent::Act(LEFT) | Intent::Hover(_) | Intent::Click(_), _) => self.selected = None,
            (_, Some(at)) => return self.react_in_list(at, intent),
            (_, None) => {}
        }
        let Some(pick) = self.cursor.react(intent, &self.rows(context)) else { return Nav::Stay };
        match pick.choice {
            Choice::Seek(seek) => Nav::open(DuelScreen::seeking(seek)),
            Choice::Challenge => seek_named("Challenge", "Whom do you challenge?", Seek::Player),
            Choice::Room => seek_named("Private room", "What is the room called?", Seek::Room),
            Choice::Town => Nav::Town(TownWay::Pages),
            Choice::Watch => Nav::open(WatchList::default()),
            Choice::Ladder => ladder::open(),
            Choice::Rankings => Nav::open(RankingsScreen::default()),
            Choice::Profile => ladder::profile(own_name(context).into()),
            Choice::Account => account::open(context),
        }
    }

    fn draw(&self, painter: &mut Painter, area: Rect, context: &Context) {
        let signed = format!("Playing as {}", own_name(context));
        let (page, note) = chrome::heading(painter, area, "Online", &signed).cut_bottom(1);
        let (left, right) = page.cut_right((page.width / 3).max(38));
        let rows = self.rows(context);
        let (picture, menu) = left.cut_bottom(13);
        painter.panel(picture, "Forest Wars", false);
        Gallery::default().scene(painter, picture.inset(1, 1), Some("game-forest-wars"), "");
        let inside = painter.panel(menu, "", self.selected.is_none());
        painter.numbered_menu(inside, &rows, self.selected.is_none().then_some(self.cursor));
        self.draw_players(painter, right, context);
        let words = match self.selected {
            Some(_) => "See their matches, or challenge them.",
            None => self.cursor.selected(&rows).map_or("", |row| &row.note),
        };
        painter.text(note.inset(1, 0), words, Ink::Dim);
    }
}
