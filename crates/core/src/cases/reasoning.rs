//! Says the solver's steps in sentences, for hints and for the end of a case.

use super::case::{Case, listed};
use super::fact::Fact;
use super::set::Set;
use super::solver::{Finding, Knowledge, Proof, Rule, Unknown};

/// One sentence of reasoning, and the steps that it tells.
pub(super) struct Sentence {
    pub text: String,
    pub findings: Vec<Finding>,
    /// Whether it only repeats a clue, or opens a supposition.
    pub is_plain: bool,
}

pub(super) struct Narrator<'a> {
    pub case: &'a Case,
    /// The clues in the order in which the notebook numbers them.
    pub found: &'a [usize],
}

impl Narrator<'_> {
    pub fn tell(&self, proof: &Proof) -> Vec<Sentence> {
        let findings = proof.findings();
        let is_same = |a: &Finding, b: &Finding| {
            (a.step.rule, a.step.supposing) == (b.step.rule, b.step.supposing)
        };
        let (mut sentences, mut supposing) = (Vec::new(), None);
        for run in findings.chunk_by(is_same) {
            let mut text = self.sentence(run);
            if let Some(who) = run[0].step.supposing {
                let name = &self.case.suspects[who].name;
                if supposing != Some(who) {
                    let text =
                        format!("Suppose that {name} did it, so that everyone else is honest.");
                    sentences.push(Sentence { text, findings: run.to_vec(), is_plain: true });
                }
                text = format!("(If {name} did it.) {text}");
                if run.iter().any(|finding| finding.after.is_impossible) {
                    text += &format!(" So {name} is innocent.");
                }
            }
            supposing = run[0].step.supposing;
            sentences.push(Sentence { text, findings: run.to_vec(), is_plain: self.is_plain(run) });
        }
        sentences
    }

    /// The clue's number in the notebook.
    pub fn number(&self, clue: usize) -> Option<usize> {
        self.found.iter().position(|&found| found == clue).map(|at| at + 1)
    }

    /// "Veit says (clue 4)", or "A trace shows".
    fn source(&self, at: usize) -> String {
        let number = self.number(at).map(|number| format!(" (clue {number})")).unwrap_or_default();
        match self.case.puzzle.clues[at].by {
            Some(who) => format!("{} says{number}", self.case.suspects[who].name),
            None => format!("A trace shows{number}"),
        }
    }

    fn quoted(&self, at: usize) -> String {
        format!("{}: {}.", self.source(at), self.case.summary(self.case.puzzle.clues[at].fact))
    }

    fn rooms(&self, rooms: Set) -> String {
        format!("the {}", listed(rooms.iter().map(|room| &self.case.rooms[room]), "or"))
    }

    fn hours(&self, hours: Set) -> String {
        listed(hours.iter().map(|hour| &self.case.hours[hour]), "or")
    }

    fn means(&self, means: Set) -> String {
        format!("the {}", listed(means.iter().map(|at| &self.case.means[at].name), "or"))
    }

    /// Where someone was, or was not if that is shorter.
    fn whereabouts(&self, who: usize, hour: usize, kept: Set, lost: Set) -> String {
        let (name, hour) = (&self.case.suspects[who].name, &self.case.hours[hour]);
        match kept.len() <= lost.len().max(1) {
            true => format!("{name} was in {} at {hour}", self.rooms(kept)),
            false => format!("{name} was not in {} at {hour}", self.rooms(lost)),
        }
    }

    fn conclusion(&self, finding: &Finding) -> String {
        let (case, unknown) = (self.case, finding.step.unknown);
        let kept = finding.after.possible(unknown);
        let lost = finding.before.possible(unknown) - kept;
        match unknown {
            Unknown::Room { who, hour } => self.whereabouts(who, hour, kept, lost),
            Unknown::Loners(hour) => {
                let verb = if lost.len() == 1 { "was" } else { "were" };
                format!("{} {verb} not alone at {}", case.names(lost, "and"), case.hours[hour])
            }
            Unknown::LoneRooms(hour) => {
                format!("nobody was alone in {} at {}", self.rooms(lost), case.hours[hour])
            }
            Unknown::Culprit => format!("the culprit is {}", case.names(kept, "or")),
            Unknown::Hour => format!("it was done at {}", self.hours(kept)),
            Unknown::Means => format!("it was done with {}", self.means(kept)),
        }
    }

    /// Why a clue cannot be true.
    fn objection(&self, at: usize, known: &Knowledge) -> String {
        let (case, fact) = (self.case, self.case.puzzle.clues[at].fact);
        let position = |who: usize, hour: usize| {
            let kept = known.rooms[who][hour];
            self.whereabouts(who, hour, kept, Set::below(case.rooms.len()) - kept)
        };
        let company = |room, hour| known.company(&case.puzzle, room, hour);
        let reason = match fact {
            Fact::At { who, hour, .. } | Fact::NotAt { who, hour, .. } => position(who, hour),
            Fact::With { who, whom, hour } => {
                format!("{}, and {}", position(who, hour), position(whom, hour))
            }
            Fact::Alone { who, .. } => {
                format!("{} must have had company then", case.suspects[who].name)
            }
            Fact::Visited { .. } => "no hour is left for that".into(),
            Fact::Never { who, room } => {
                let is_there = |&hour: &usize| known.rooms[who][hour] == Set::of(room);
                position(who, (0..case.hours.len()).find(is_there).unwrap_or(0))
            }
            Fact::Count { room, hour, count } => match company(room, hour) {
                (_, surely) if surely.len() > count => {
                    let verb = if surely.len() == 1 { "was" } else { "were" };
                    format!("{} {verb} there", case.names(surely, "and"))
                }
                (maybe, _) if maybe.is_empty() => "nobody can have been there then".into(),
                (maybe, _) => format!("only {} can have been there then", case.names(maybe, "and")),
            },
            Fact::Glimpse { .. } => "nobody like that can have been there then".into(),
            _ => "that has been ruled out".into(),
        };
        format!("But {reason}.")
    }

    fn is_plain(&self, run: &[Finding]) -> bool {
        let clues = &self.case.puzzle.clues;
        matches!(run[0].step.rule, Rule::Trust(at) if speaks_for_itself(clues[at].fact))
            && run.iter().all(|finding| !finding.after.is_impossible && !settles_answer(finding))
    }

    fn sentence(&self, run: &[Finding]) -> String {
        let (case, Finding { step, before, after }) = (self.case, run[0]);
        let is_impossible = run.iter().any(|finding| finding.after.is_impossible);
        let so = match is_impossible {
            true => "That leaves no way for it to have happened.".to_owned(),
            false => format!("So {}.", listed(run.iter().map(|it| self.conclusion(it)), "and")),
        };
        let lost = before.possible(step.unknown) - after.possible(step.unknown);
        let scene = &case.rooms[case.puzzle.scene];
        let suspected = if step.unknown == Unknown::Culprit { lost } else { before.culprits };
        let cannot = match suspected.len() {
            1 => format!("{} cannot", case.names(suspected, "and")),
            2 => format!("Neither {} can", case.names(suspected, "nor")),
            _ => format!("None of {} can", case.names(suspected, "and")),
        };
        let when = self.hours(if step.unknown == Unknown::Hour { lost } else { before.hours });
        match step.rule {
            Rule::Contradiction => {
                let [first, second] = case.puzzle.contradiction.map(|at| self.quoted(at));
                format!("{first} {second} Both cannot be true. {so} The others can be believed.")
            }
            Rule::Trust(at) if self.is_plain(run) => self.quoted(at),
            Rule::Trust(at) if is_impossible => {
                format!("{} {}", self.quoted(at), self.objection(at, &before))
            }
            Rule::Trust(at) => format!("{} {so}", self.quoted(at)),
            Rule::Walk { who, from, .. } => {
                let kept = before.rooms[who][from];
                let known = self.whereabouts(who, from, kept, Set::below(case.rooms.len()) - kept);
                format!("{known}, and could pass only one door in an hour. {so}")
            }
            Rule::Scene(_) => format!("{cannot} have been alone in the {scene} at {when}. {so}"),
            Rule::Fetch(unknown) => {
                let means = self.means(if unknown == Unknown::Means { lost } else { before.means });
                format!(
                    "{cannot} have taken {means} unseen, then been alone in the {scene} at {when}. {so}"
                )
            }
            Rule::Lie(at) => format!("{} {} {so}", self.quoted(at), self.objection(at, &before)),
        }
    }
}

/// Whether the fact is its own conclusion.
fn speaks_for_itself(fact: Fact) -> bool {
    matches!(
        fact,
        Fact::At { .. }
            | Fact::NotAt { .. }
            | Fact::Never { .. }
            | Fact::Count { count: 0, .. }
            | Fact::Between { .. }
            | Fact::NotMeans { .. }
    )
}

fn settles_answer(Finding { step, before, after }: &Finding) -> bool {
    matches!(step.unknown, Unknown::Hour | Unknown::Means)
        && before.possible(step.unknown).len() > 1
        && after.possible(step.unknown).len() == 1
}
