//! What one player knows of a server's town. Every screen may read it.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use vindication_core::adventure::{Deal, Goods};
use vindication_core::world::{Goal, GoalStage};

use crate::host::town::{Card, Channel, Circle, Invitation, Line, Occasion, Party, Person};
use crate::host::town::{Surroundings, Table, TownNews};
use crate::ui::{Field, Millis};
use crate::worlds::LoadedWorld;

const LINES_KEPT: usize = 100;
const INVITATIONS_KEPT: usize = 8;
/// In a larger group, comings and goings would drown the talk.
const SMALL_GROUP: usize = 8;
const A_LETTER_WAITS: &str = "A letter waits for you in town.";
const WOULD_BE_FRIENDS: &str = "would like to be friends: see the town's People.";

/// What a line that is being typed is for.
#[derive(Debug, Clone, PartialEq)]
pub enum Address {
    Channel(Channel),
    Letter(String),
    Report(String),
}

pub struct Draft {
    pub address: Address,
    pub field: Field,
}

pub struct TownView {
    pub name: String,
    pub loaded: LoadedWorld,
    pub card: Card,
    pub around: Surroundings,
    /// Where each of the company stands. Nobody moves up when someone leaves.
    pub stands: Vec<Option<Arc<Person>>>,
    /// Oldest first, each with when it came, unless it was said before the player did.
    pub lines: VecDeque<(Arc<Line>, Option<Millis>)>,
    pub draft: Option<Draft>,
    pub circle: Circle,
    pub invitations: Vec<Invitation>,
    pub table: Option<Box<Table>>,
    pub party: Option<Box<Party>>,
    pub rival: String,
    /// Those that the open adventure has yet to make, with its player's name.
    pub deals: Vec<(String, Deal)>,
    /// What the open adventure has to give, while there is a table.
    pub purse: Option<Goods>,
    /// The places that it has been to. No other is ever named.
    pub visited: BTreeSet<String>,
}

impl Invitation {
    pub fn words(&self) -> String {
        let wish = match self.to {
            Occasion::Trade => "would like to trade",
            Occasion::Challenge => "challenges you",
            Occasion::Party => "invites you to a party",
        };
        format!("{} {wish}", self.from)
    }
}

impl TownView {
    pub fn new(name: String, card: Card, loaded: LoadedWorld) -> Self {
        let (around, stands, lines, draft, circle, invitations) = Default::default();
        let (table, party, rival, deals, purse, visited) = Default::default();
        Self {
            name,
            loaded,
            card,
            around,
            stands,
            lines,
            draft,
            circle,
            invitations,
            table,
            party,
            rival,
            deals,
            purse,
            visited,
        }
    }

    pub fn begin_line(&mut self, address: Address) {
        self.draft = Some(Draft { address, field: Field::suggesting("") });
    }

    /// Returns what is meant for this player in particular, and so is worth telling anywhere.
    pub fn hear(&mut self, news: TownNews, now: Millis) -> Option<String> {
        match news {
            TownNews::Surroundings(around) => self.look_around(*around, now),
            TownNews::Heard(line) => {
                let is_personal = !matches!(line.channel, Channel::Place | Channel::Town);
                let words = (is_personal && line.from != self.name).then(|| self.words_of(&line));
                self.keep(line, Some(now));
                return words.map(|(speaker, text)| speaker + &text);
            }
            TownNews::History(lines) => lines.into_iter().for_each(|line| self.keep(line, None)),
            TownNews::Circle(circle) => return self.change_circle(circle, now),
            TownNews::Invited(invitation) => {
                self.invitations.retain(|earlier| earlier.from != invitation.from);
                self.invitations.insert(0, invitation);
                self.invitations.truncate(INVITATIONS_KEPT);
                return self
                    .tell(format!("{}: see the town's People.", self.invitations[0].words()), now);
            }
            TownNews::Table(table) => self.table = table,
            TownNews::Party(party) => self.party = party,
            TownNews::Rival(progress) => self.rival = progress,
            TownNews::Deals(player, deals) => {
                self.deals.extend(deals.into_iter().map(|deal| (player.clone(), deal)))
            }
        }
        None
    }

    /// Adds a line from the game itself, and gives it back.
    pub fn tell(&mut self, text: String, now: Millis) -> Option<String> {
        self.keep(Line::from_game(&text).into(), Some(now));
        Some(text)
    }

    fn keep(&mut self, line: Arc<Line>, came: Option<Millis>) {
        if line.id == 0 || self.lines.iter().all(|(kept, _)| kept.id != line.id) {
            self.lines.push_back((line, came));
            self.lines.drain(..self.lines.len().saturating_sub(LINES_KEPT));
        }
    }

    fn change_circle(&mut self, circle: Circle, now: Millis) -> Option<String> {
        let old = std::mem::replace(&mut self.circle, circle);
        let Circle { friends, asking, ignored, unread_letters, .. } = &self.circle;
        self.lines.retain(|(line, _)| !ignored.contains(&line.from));
        self.invitations.retain(|invitation| !ignored.contains(&invitation.from));
        // One reading of the circle may bring several changes.
        let letter = (*unread_letters > old.unread_letters).then(|| A_LETTER_WAITS.to_owned());
        let askers = asking.iter().filter(|name| !old.asking.contains(name));
        let won = friends.iter().filter(|name| old.asked.contains(name));
        let news: Vec<_> = (letter.into_iter())
            .chain(listed(askers).map(|names| format!("{names} {WOULD_BE_FRIENDS}")))
            .chain(won.map(|name| format!("You and {name} are friends.")))
            .collect();
        news.iter().for_each(|words| _ = self.tell(words.clone(), now));
        (!news.is_empty()).then(|| news.join(" "))
    }

    fn look_around(&mut self, mut around: Surroundings, now: Millis) {
        let has_stayed = around.place == self.around.place;
        let tells = has_stayed && around.company.len() <= SMALL_GROUP;
        if !has_stayed {
            self.stands.clear();
        }
        let mut told = Vec::new();
        for stand in &mut self.stands {
            let Some(before) = stand.take() else { continue };
            *stand = around.company.iter().find(|it| it.name == before.name).cloned();
            told.extend(stand.is_none().then(|| seen_to(&before.name, "leaves")));
        }
        for person in &around.company {
            if self.stands.iter().flatten().all(|it| it.name != person.name) {
                told.push(seen_to(&person.name, "comes in"));
                match self.stands.iter_mut().find(|stand| stand.is_none()) {
                    Some(free) => *free = Some(Arc::clone(person)),
                    None => self.stands.push(Some(Arc::clone(person))),
                }
            }
        }
        told.retain(|_| tells);
        for line in told.into_iter().chain(std::mem::take(&mut around.town_lines)) {
            self.keep(line, Some(now));
        }
        self.around = around;
    }

    /// Who says a line and how, and then what they say, unless that is hidden.
    pub fn words_of(&self, line: &Line) -> (String, String) {
        let from = &line.from;
        let speaker = match &line.channel {
            Channel::Notice => return (String::new(), line.text.clone()),
            Channel::Place => from.clone(),
            Channel::Town => format!("[town] {from}"),
            Channel::Party => format!("[party] {from}"),
            Channel::Whisper(to) if *from == self.name => format!("[to {to}] {from}"),
            Channel::Whisper(_) => format!("[whisper] {from}"),
        };
        match line.is_gesture {
            true => (speaker + " ", format!("{}.", line.text)),
            false => (speaker + ": ", self.text_of(line).to_owned()),
        }
    }

    /// A party has chosen to share a case, so its talk is never hidden.
    pub fn text_of<'a>(&self, line: &'a Line) -> &'a str {
        let is_ahead = line.chapter > self.card.chapter && line.channel != Channel::Party;
        if is_ahead && self.card.hides_spoilers {
            "(hidden: further on in the story)"
        } else {
            &line.text
        }
    }

    /// The week's goal, the stage that it has reached, and how many in a hundred are done.
    pub fn goal(&self) -> Option<(&Goal, &GoalStage, u64)> {
        let week = self.around.week?;
        let goal = self.loaded.world.goals.get(week.goal)?;
        let stage = goal.stages.get(goal.stage_at(week.done, week.needed))?;
        Some((goal, stage, (100 * week.done / week.needed.max(1)).min(100)))
    }

    pub fn person(&self, name: &str) -> Option<&Arc<Person>> {
        let friends = self.around.friends.iter().map(|(friend, _)| friend);
        self.around.company.iter().chain(friends).find(|person| person.name == name)
    }

    /// The player's own, or that of someone who is known to be on.
    pub fn card_of(&self, name: &str) -> Option<Card> {
        if name == self.name { Some(self.card) } else { self.person(name).map(|it| it.card) }
    }

    /// Where someone is, as far as the player may know; `None` if they are not known to be on.
    pub fn whereabouts(&self, name: &str) -> Option<&str> {
        if self.around.company.iter().any(|person| person.name == name) {
            return Some("here");
        }
        let (_, place) = self.around.friends.iter().find(|(friend, _)| friend.name == name)?;
        let known = place.as_ref().filter(|&id| self.visited.contains(id));
        let known = known.and_then(|id| self.loaded.world.places.find(id));
        Some(known.map_or(if place.is_some() { "in town" } else { "online" }, |place| &place.name))
    }

    pub fn is_in_party(&self, name: &str) -> bool {
        self.party.iter().flat_map(|party| &party.members).any(|(_, member)| member == name)
    }
}

fn seen_to(name: &str, act: &str) -> Arc<Line> {
    Arc::new(Line { from: name.into(), channel: Channel::Place, ..Line::from_game(act) })
}

/// "Ann", "Ann and Bob", or "Ann and 2 others".
fn listed<'a>(mut names: impl Iterator<Item = &'a String>) -> Option<String> {
    let first = names.next()?;
    Some(match (names.next(), names.count()) {
        (None, _) => first.clone(),
        (Some(second), 0) => format!("{first} and {second}"),
        (_, rest) => format!("{first} and {} others", rest + 1),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changes_of_the_circle_that_come_together_are_all_told() {
        let names = |names: &[&str]| names.iter().map(|it| it.to_string()).collect::<Vec<_>>();
        let mut town = TownView::new("Ann".into(), Card::default(), LoadedWorld::built_in());
        let before = Circle { asked: names(&["Bob", "Cy"]), ..Circle::default() };
        assert_eq!(town.hear(TownNews::Circle(before), 0), None);
        let (friends, asking) = (names(&["Bob", "Cy"]), names(&["Di", "Eva", "Fay"]));
        let after = Circle { friends, asking, unread_letters: 1, ..Circle::default() };
        let banner = town.hear(TownNews::Circle(after), 1).unwrap();
        let told: Vec<_> = town.lines.iter().map(|(line, _)| line.text.as_str()).collect();
        assert_eq!(
            told,
            [
                "A letter waits for you in town.",
                "Di and 2 others would like to be friends: see the town's People.",
                "You and Bob are friends.",
                "You and Cy are friends."
            ]
        );
        assert_eq!(banner, told.join(" "));
    }
}
