//! The editor's pages, each as a list of lines.

use vindication_core::check::{Stage, stages};
use vindication_core::world::Severity;

use super::Editor;
use super::sections::{self, SECTIONS, Section};
use crate::editing::{Definition, FormRow, Role, Shape, Site, caption, lay_out, rows_of};
use crate::ui::{Ink, text};

#[derive(Debug, Clone, PartialEq)]
pub enum Page {
    Home,
    Section(&'static Section),
    Form(Site),
    Problems,
    Graph,
}

/// What Enter does on a line.
#[derive(Debug, Clone)]
pub enum Act {
    Open(Page),
    /// Goes to the form and the row that show a site.
    Reveal(Site),
    Edit(Box<FormRow>),
    /// Adds one of the section's things, from this template.
    Create(&'static Section, &'static str),
    /// Copies one of them from the world that an add-on extends.
    Replace(&'static Section),
    Tell,
}

#[derive(Debug, Clone)]
pub struct Line {
    pub label: String,
    pub value: String,
    /// That of the value in a form, and of the label elsewhere.
    pub ink: Ink,
    pub help: String,
    /// What it shows, for marking its problems, deleting it and playing it.
    pub site: Option<Site>,
    pub act: Act,
}

impl Line {
    fn new(label: impl Into<String>, act: Act, help: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            value: String::new(),
            ink: Ink::Text,
            help: help.into(),
            site: None,
            act,
        }
    }

    fn command(label: String, act: Act, help: &str) -> Self {
        Self { ink: Ink::Cool, ..Self::new(label, act, help) }
    }

    pub fn row(&self) -> Option<&FormRow> {
        if let Act::Edit(row) = &self.act { Some(row) } else { None }
    }
}

fn mark(stage: &Stage) -> &'static str {
    match stage.kind {
        "dialogue" => "◇",
        "ending" => "■",
        "puzzle" => "○",
        _ => "●",
    }
}

impl Editor {
    pub(super) fn title_of(&self, page: &Page) -> String {
        match page {
            Page::Home => self.disk.folder.name(),
            Page::Section(section) => section.title.into(),
            Page::Form(site) if site.pointer.is_empty() => {
                text::sentence(self.draft.file_name(site).trim_end_matches(".json"))
            }
            Page::Form(site) if self.draft.value(site).is_string() => "A line".into(),
            Page::Form(site) => caption(self.draft.value(site)),
            Page::Problems => "Problems".into(),
            Page::Graph => "Quest graph".into(),
        }
    }

    pub(super) fn lines_of(&self, page: &Page) -> Vec<Line> {
        match page {
            Page::Home => self.home(),
            Page::Section(section) => self.section(section),
            Page::Form(site) if self.draft.is_broken(site) => vec![self.broken(site)],
            Page::Form(site) => {
                // A quest of steps has neither, and they would lie between its summary and its steps.
                let has_steps = self.draft.value(site)["steps"].is_array();
                let is_needless = |row: &FormRow| {
                    has_steps
                        && row.value.is_none()
                        && ["Location", "Minigame"].contains(&&*row.label)
                };
                rows_of(&self.draft, site)
                    .into_iter()
                    .filter(|row| !is_needless(row))
                    .map(|row| self.form_line(row))
                    .collect()
            }
            Page::Problems => self.problems(),
            Page::Graph => self.graph(),
        }
    }

    fn home(&self) -> Vec<Line> {
        let section = |it: &'static Section| Line {
            value: self.draft.own_definitions(it.kind).len().to_string(),
            ..Line::new(it.title, Act::Open(Page::Section(it)), it.help)
        };
        let file = |root: Site| {
            let help = format!("Everything in {}.", self.draft.file_name(&root));
            let page = Page::Form(root.clone());
            Line { site: Some(root), ..Line::new(self.title_of(&page), Act::Open(page), help) }
        };
        let mut lines: Vec<_> = SECTIONS.iter().map(section).collect();
        let is_listed = |root: &Site| {
            root.file > 0 && SECTIONS.iter().any(|it| it.file == self.draft.file_name(root))
        };
        lines.extend(self.draft.roots().filter(|root| !is_listed(root)).map(file));
        let graph = "What leads to what: each quest, decision and ending, below all that it needs.";
        lines.push(Line::command("Quest graph".into(), Act::Open(Page::Graph), graph));
        let problems = Line::command(
            "Problems".into(),
            Act::Open(Page::Problems),
            "All that the checker has found.",
        );
        lines.push(Line { value: self.verdict.problems().count().to_string(), ..problems });
        lines
    }

    fn broken(&self, site: &Site) -> Line {
        let label = format!("{} cannot be read", self.draft.file_name(site));
        let help = "Mend it in a text editor. It is read again as soon as you save it there.";
        Line { ink: Ink::Bad, site: site.lineage().last(), ..Line::new(label, Act::Tell, help) }
    }

    fn section(&self, section: &'static Section) -> Vec<Line> {
        let root = self.draft.site(section.file, "");
        if self.draft.is_broken(&root) {
            return vec![self.broken(&root)];
        }
        let create = |&(name, template)| {
            Line::command(format!("+ New {name}"), Act::Create(section, template), section.help)
        };
        let mut lines: Vec<_> = section.templates.iter().map(create).collect();
        let entry = |Definition { id, record, site, .. }: Definition| {
            let indent = "  ".repeat(site.pointer.matches("/children/").count());
            let act = if section.kind == "testimony" {
                Act::Reveal(site.clone())
            } else {
                Act::Open(Page::Form(site.clone()))
            };
            let value = record["kind"].as_str().map_or(id, str::to_owned);
            Line { value, site: Some(site), ..Line::new(indent + &caption(record), act, "") }
        };
        lines.extend(self.draft.own_definitions(section.kind).into_iter().map(entry));
        if self.draft.is_add_on() && section.kind != "testimony" {
            let help = "Copies one from the world that this extends. The copy takes its place.";
            lines.push(Line::command(
                "+ Replace an existing one".into(),
                Act::Replace(section),
                help,
            ));
        }
        lines.extend(
            section.more.map(|more| Line::command(more.into(), Act::Open(Page::Form(root)), "")),
        );
        lines
    }

    fn form_line(&self, row: FormRow) -> Line {
        let is_line = self.is_line(&row.whole);
        let (value, ink) = match (&row.value, row.role) {
            (_, Role::Add) => (if is_line { "+ add a line" } else { "+ add" }.into(), Ink::Dim),
            (Some(value), Role::Entry) => (format!("{value} ›"), Ink::Text),
            (Some(value), _) => (value.clone(), Ink::Text),
            (None, _) if self.draft.get(&row.site).is_some() => {
                ("(to be filled in)".into(), Ink::Accent)
            }
            (None, _) => ("-".into(), Ink::Dim),
        };
        let more = if is_line && row.role != Role::Add {
            " Press → to give it a speaker or a condition, or to make it testimony."
        } else {
            ""
        };
        let (label, help) =
            ("  ".repeat(row.depth.into()) + &row.label, format!("{}{more}", row.help));
        Line {
            label,
            value,
            ink,
            help,
            site: Some(row.whole.clone()),
            act: Act::Edit(Box::new(row)),
        }
    }

    pub(super) fn is_line(&self, site: &Site) -> bool {
        self.draft
            .shape_at(site)
            .is_some_and(|shape| matches!(self.draft.shapes[shape], Shape::Line { .. }))
    }

    fn problems(&self) -> Vec<Line> {
        let lines = self.verdict.problems().map(|(site, problem)| Line {
            ink: if problem.severity == Severity::Error { Ink::Bad } else { Ink::Accent },
            ..Line::new(
                &problem.message,
                Act::Reveal(site.clone()),
                format!("{problem} [{}]", problem.code),
            )
        });
        let lines: Vec<_> = lines.collect();
        if lines.is_empty() {
            vec![Line::new("The checker has found nothing wrong.", Act::Tell, "")]
        } else {
            lines
        }
    }

    fn graph(&self) -> Vec<Line> {
        let Some(world) = self.verdict.report.as_ref().and_then(|report| report.world()) else {
            return vec![Line::new(
                "There is no graph until the errors are mended.",
                Act::Tell,
                "",
            )];
        };
        let stages = stages(world);
        let own = ["quest", "dialogue", "ending", "puzzle"]
            .into_iter()
            .flat_map(|it| self.draft.own_definitions(it));
        let sites: std::collections::BTreeMap<_, _> =
            own.map(|it| ((it.kind, it.id), it.site)).collect();
        let named = |stage: &Stage, need: usize| {
            let options: Vec<_> = stage
                .needs
                .iter()
                .filter(|it| it.0 == need)
                .filter_map(|it| it.1.as_deref())
                .collect();
            let options = Some(options.join(", ")).filter(|it| !it.is_empty());
            format!(
                "\n{} {}{}",
                mark(&stages[need]),
                stages[need].title,
                options.map(|it| format!(" ({it})")).unwrap_or_default()
            )
        };
        let rows = lay_out(&stages, mark).into_iter().map(|row| {
            let stage = &stages[row.stage];
            let listed = |heading: &str, others: &[usize]| match others {
                [] => String::new(),
                _ => format!(
                    "{heading}{}\n\n",
                    others.iter().take(20).map(|&it| named(stage, it)).collect::<String>()
                ),
            };
            let help = listed("Needs", &row.needs) + &listed("Leads to", &row.opens);
            let site = sites.get(&(stage.kind, stage.id.clone())).cloned();
            let act = site.clone().map_or(Act::Tell, |site| Act::Open(Page::Form(site)));
            let line = Line::new(row.lines, act, help + "● quest  ◇ decision\n○ puzzle  ■ ending");
            // What an add-on inherits is dim.
            Line {
                value: stage.title.clone(),
                ink: if site.is_some() { Ink::Text } else { Ink::Dim },
                site,
                ..line
            }
        });
        rows.collect()
    }

    /// Opens the graph, on what the cursor was on.
    pub(super) fn show_graph(&mut self) {
        let was_on = self.line().and_then(|line| line.site.clone());
        self.go_to(Page::Graph);
        let is_it = |line: &Line| {
            line.site.as_ref().zip(was_on.as_ref()).is_some_and(|(it, on)| it.holds(on))
        };
        self.move_to(self.lines.iter().position(is_it).unwrap_or(0));
    }

    /// Opens the pages that lead to a site, and puts the cursor as near to it as there is a row.
    pub(super) fn reveal(&mut self, site: &Site) {
        let draft = &self.draft;
        let is_page = |it: &Site| {
            let is_listed = it
                .parent()
                .is_none_or(|(holder, _)| draft.value(&holder).is_array() || it.pointer == "/root");
            let is_record = draft
                .shape_at(it)
                .is_some_and(|shape| matches!(draft.shapes[shape], Shape::Record(_)));
            is_listed && is_record && (it.pointer.is_empty() || draft.get(it).is_some())
        };
        let mut pages: Vec<_> = site.lineage().filter(is_page).collect();
        pages.reverse();
        let section_of = |it: &Site| sections::of_kind(draft.identity(draft.shape_at(it)?)?.0);
        // A thing that has a section is reached through that, and not through its file.
        let first = pages.iter().rposition(|it| section_of(it).is_some());
        let section = first.and_then(|nth| section_of(&pages[nth]));
        let emptied = SECTIONS
            .iter()
            .find(|it| site.parent().is_some_and(|(list, _)| list == draft.site(it.file, it.list)));
        let forms =
            pages.split_off(first.unwrap_or(if emptied.is_some() { pages.len() } else { 0 }));
        let pages = section
            .or(emptied)
            .map(Page::Section)
            .into_iter()
            .chain(forms.into_iter().map(Page::Form));

        self.trail.clear();
        for page in [Page::Home].into_iter().chain(pages) {
            let opens_it = |line: &Line| matches!(&line.act, Act::Open(it) if *it == page);
            self.move_to(self.lines.iter().position(opens_it).unwrap_or(self.nearest_line(site)));
            self.go_to(page);
        }
        self.move_to(self.nearest_line(site));
    }

    /// The line of the innermost thing that holds a site, or else the first within it.
    pub(super) fn nearest_line(&self, site: &Site) -> usize {
        let sites = || {
            self.lines.iter().enumerate().filter_map(|(nth, line)| Some((nth, line.site.as_ref()?)))
        };
        let within = sites().find(|(_, it)| site.holds(it));
        let holding =
            sites().filter(|(_, it)| it.holds(site)).max_by_key(|(_, it)| it.pointer.len());
        within.or(holding).map_or(0, |(nth, _)| nth)
    }
}
