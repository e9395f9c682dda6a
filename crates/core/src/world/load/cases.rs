//! The rules of `cases.json` that its schema cannot state. With them kept, any case can be written.

use std::collections::BTreeSet;

use super::notes::Notes;
use crate::games::Pace;
use crate::world::File;
use crate::world::cases::{CasesFile, Crime, Wordings};

pub(super) fn check(cases: &CasesFile, notes: &mut Notes) {
    let mut check = Check(notes);
    check.enough("/hours", cases.hours.len(), CasesFile::HOURS);
    check.distinct("/hours", cases.hours.iter());
    check.enough("/counts", cases.counts.len(), CasesFile::COUNTS);
    check.enough("/ranks", cases.ranks.len(), 1);
    check.enough("/traits", cases.traits.len(), CasesFile::TRAITS);
    check.distinct("/traits", cases.traits.iter().map(|each| &each.name));
    check.enough("/suspects", cases.suspects.len(), CasesFile::SUSPECTS);
    check.distinct("/suspects", cases.suspects.iter().map(|suspect| &suspect.name));
    check.enough("/crimes", cases.crimes.len(), 1);
    check.wordings("/voice", &cases.voice.wordings(), 1);
    check.wordings("/traces", &cases.traces.wordings(), 1);
    for (at, each) in cases.traits.iter().enumerate() {
        check.blanks(&format!("/traits/{at}/trace"), &each.trace, &[]);
    }
    for (at, suspect) in cases.suspects.iter().enumerate() {
        check.wordings(&format!("/suspects/{at}/voice"), &suspect.voice.wordings(), 0);
    }
    for (at, lock) in cases.locks.iter().enumerate() {
        if lock.minigame.game.pace() != Pace::Turns || lock.minigame.game.seats() > 1 {
            let message = "a lock's game is played alone, with no clock".into();
            check.fault(&format!("/locks/{at}/minigame/game"), message);
        }
    }
    for (at, crime) in cases.crimes.iter().enumerate() {
        check.crime(&format!("/crimes/{at}"), crime);
    }
    for (at, story) in cases.stories.iter().enumerate() {
        let chapters = ("chapters", &story.chapters[..], &["trait"][..]);
        check.wordings(&format!("/stories/{at}"), &[chapters], CasesFile::CHAPTERS);
        check.blanks(&format!("/stories/{at}/ending"), &story.ending, &["who"]);
    }
}

struct Check<'a>(&'a mut Notes);

impl Check<'_> {
    fn fault(&mut self, pointer: &str, message: String) {
        self.0.judge("bad-cases", File::Cases, pointer, message);
    }

    fn enough(&mut self, pointer: &str, found: usize, least: usize) {
        if found < least {
            let field = pointer.rsplit('/').next().unwrap_or_default();
            self.fault(pointer, format!("`{field}` must list at least {least}, not {found}"));
        }
    }

    fn distinct<'n>(&mut self, pointer: &str, names: impl Iterator<Item = &'n String>) {
        let mut seen = BTreeSet::new();
        for (at, name) in names.enumerate() {
            if !seen.insert(name.to_lowercase()) {
                let message = format!("{name:?} is listed twice, so clues could mean either");
                self.fault(&format!("{pointer}/{at}"), message);
            }
        }
    }

    /// A line without one of its blanks says less than its fact; no other blank can be filled.
    fn blanks(&mut self, pointer: &str, line: &str, wanted: &[&str]) {
        let found: Vec<_> =
            line.split('{').skip(1).map(|rest| rest.split('}').next().unwrap_or(rest)).collect();
        if let Some(stray) = found.iter().find(|blank| !wanted.contains(blank)) {
            let names: Vec<_> = wanted.iter().map(|name| format!("{{{name}}}")).collect();
            let allowed = if names.is_empty() { "none".into() } else { names.join(", ") };
            self.fault(pointer, format!("there is no {{{stray}}} here; its blanks are {allowed}"));
        } else if let Some(lacking) =
            wanted.iter().find(|name| !line.contains(&format!("{{{name}}}")))
        {
            self.fault(pointer, format!("this line must say {{{lacking}}}"));
        }
    }

    fn wordings(&mut self, pointer: &str, wordings: &[Wordings], least: usize) {
        for (field, lines, wanted) in wordings {
            self.enough(&format!("{pointer}/{field}"), lines.len(), least);
            for (at, line) in lines.iter().enumerate() {
                self.blanks(&format!("{pointer}/{field}/{at}"), line, wanted);
            }
        }
    }

    fn crime(&mut self, pointer: &str, crime: &Crime) {
        let within = |field: &str| format!("{pointer}/{field}");
        self.enough(&within("rooms"), crime.rooms.len(), CasesFile::ROOMS);
        self.distinct(&within("rooms"), crime.rooms.iter());
        self.enough(&within("means"), crime.means.len(), CasesFile::MEANS);
        self.distinct(&within("means"), crime.means.iter().map(|means| &means.id));
        self.distinct(&within("means"), crime.means.iter().map(|means| &means.name));
        self.blanks(&within("between"), &crime.between, &["from", "to"]);
        self.enough(&within("tellings"), crime.tellings.len(), 1);
        for (at, means) in crime.means.iter().enumerate() {
            self.blanks(&within(&format!("means/{at}/unused")), &means.unused, &[]);
        }
        for (at, telling) in crime.tellings.iter().enumerate() {
            let pointer = within(&format!("tellings/{at}"));
            self.blanks(&format!("{pointer}/opening"), &telling.opening, &[]);
            self.blanks(&format!("{pointer}/deed"), &telling.deed, &["who", "means"]);
            self.wordings(&pointer, &[("motives", &telling.motives, &["who"])], 1);
        }
    }
}
