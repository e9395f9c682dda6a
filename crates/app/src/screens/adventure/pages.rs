//! What was said, a page at a time.

use std::collections::VecDeque;

use vindication_core::Event;
use vindication_core::adventure::{Adventure, Speech};

use crate::ui::{Cut, Ink, Millis, Painter, Rect, text};

/// What fits the smallest dialogue pane; a longer speech runs over several pages.
const PAGE_SIZE: (u16, usize) = (46, 8);

#[derive(Debug, Clone, Default)]
pub struct Page {
    /// A character's id, or `you`; none for the narrator.
    pub speaker: Option<String>,
    text: String,
    /// Gains and losses, shown under the words.
    notices: Vec<String>,
    /// Tells it from an earlier page with the same words.
    number: usize,
    /// Whether it goes on with the speech of the page before.
    is_sequel: bool,
}

#[derive(Debug, Default)]
pub struct Pages {
    /// The first is on show.
    unread: VecDeque<Page>,
    /// When it began to appear; `None` once the player has hurried it.
    since: Option<Millis>,
    made: usize,
}

impl Pages {
    pub fn current(&self) -> Option<&Page> {
        self.unread.front()
    }

    /// Whether there is another page before any choice.
    pub fn has_more(&self) -> bool {
        self.unread.len() > 1
    }

    pub fn clear(&mut self) {
        self.unread.clear();
    }

    pub fn say(&mut self, speech: &Speech, now: Millis) {
        if self.unread.is_empty() {
            self.since = Some(now);
        }
        for (nth, text) in
            text::pages(&speech.text, PAGE_SIZE.0, PAGE_SIZE.1).into_iter().enumerate()
        {
            let (speaker, text) = (speech.speaker.clone(), text.to_owned());
            self.add(Page { speaker, text, is_sequel: nth > 0, ..Page::default() });
        }
    }

    fn add(&mut self, page: Page) {
        self.made += 1;
        self.unread.push_back(Page { number: self.made, ..page });
    }

    pub fn hear(&mut self, event: &Event, now: Millis) {
        let notice = match event {
            Event::Said(speech) => return self.say(speech, now),
            Event::Notice(text) => text.clone(),
            Event::LevelReached(level) => format!("Level {level}! Train a stat under Items."),
            Event::Achieved { title } => format!("Achievement: {title}"),
            _ => return,
        };
        let fits = |page: &&mut Page| {
            usize::from(page.height(PAGE_SIZE.0) + text::height(&notice, PAGE_SIZE.0))
                <= PAGE_SIZE.1
        };
        match self.unread.back_mut().filter(fits) {
            Some(page) => page.notices.push(notice),
            None => self.add(Page { notices: vec![notice], ..Page::default() }),
        }
    }

    /// Whether the page on show is still appearing, at `pace` milliseconds a letter.
    pub fn is_typing(&self, now: Millis, pace: Millis) -> bool {
        let letters = self.current().map_or(0, |page| page.text.chars().count()) as Millis;
        // A space at the end of a row takes no time, so a page is whole that much sooner.
        let letters = letters.saturating_sub(PAGE_SIZE.1 as Millis);
        self.since.is_some_and(|since| now < since + letters * pace)
    }

    pub fn show_all(&mut self) {
        self.since = None;
    }

    pub fn turn(&mut self, now: Millis) {
        self.unread.pop_front();
        self.since = Some(now);
    }

    /// The plain mode has no pane to fill, so it tells each speech whole, and all at once.
    pub fn tell(&self, adventure: &Adventure, painter: &mut Painter) {
        for speech in Vec::from_iter(&self.unread).chunk_by(|_, page| page.is_sequel) {
            painter.speaker(match speech[0].speaker.as_deref() {
                Some("you") => "You",
                Some(id) => adventure.world().character_name(id),
                None => "",
            });
            let number = speech[speech.len() - 1].number;
            painter.keyed(format!("page {number}"), &text::join(speech.iter().map(|it| &*it.text)));
            painter.speaker("");
            for notice in speech.iter().flat_map(|page| &page.notices) {
                painter.keyed(format!("page {number}: {notice}"), notice);
            }
        }
    }

    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        let Some(page) = self.current() else { return };
        let letters = page.text.chars().count();
        let lasts = letters as Millis * painter.settings.text_speed.pace();
        let shown = painter.animate(self.since, lasts).map(|share| share * letters as f32);
        let mut left = shown.map_or(usize::MAX, |shown| shown as usize);
        let ink = match page.speaker.as_deref() {
            Some("you") => Ink::Cool,
            _ => Ink::Text,
        };
        let mut rest = area;
        for line in text::wrap(&page.text, area.width).iter().filter(|_| letters > 0) {
            painter.text(rest, &line.chars().take(left).collect::<String>(), ink);
            (left, rest) = (left.saturating_sub(line.chars().count()), rest.cut_top(1).1);
        }
        for notice in &page.notices {
            rest = painter.wrapped(rest, notice, Ink::Good.bold());
        }
    }
}

impl Page {
    pub fn height(&self, columns: u16) -> u16 {
        self.notices.iter().chain([&self.text]).map(|words| text::height(words, columns)).sum()
    }
}
