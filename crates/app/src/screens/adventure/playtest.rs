//! A play that was begun from the editor, and that can be kept as a test of the world.

use std::sync::Arc;

use serde_json::{Map, Value, json};
use vindication_core::adventure::Progress;

use crate::context::Context;
use crate::host::Request;
use crate::host::workshop::{WorkshopRequest, WorldFolder};
use crate::recorded_play::RecordedPlay;
use crate::screens::Nav;

pub struct Playtest {
    folder: Arc<dyn WorldFolder>,
    start: Progress,
}

impl Playtest {
    pub fn begin(folder: Arc<dyn WorldFolder>, recorded: &mut RecordedPlay) -> Self {
        recorded.lines = Some(String::new());
        Self { folder, start: super::adventure_of(recorded).progress().clone() }
    }

    /// The script expects only how the quests stand, so that it outlasts a change of words.
    pub fn keep(&self, recorded: &mut RecordedPlay, context: &mut Context) -> Nav {
        recorded.flush(context);
        let header =
            json!({"format": 1, "seed": json!(self.start)["dice"]["seed"], "start": self.start});
        let commands = recorded.lines.iter().flat_map(|text| text.lines()).filter_map(|line| {
            let mut fields: Map<String, Value> = serde_json::from_str(line).ok()?;
            fields.retain(|name, _| name != "check" && name != "at");
            Some(Value::Object(fields))
        });
        let expected =
            json!({"expect": {"quests": super::adventure_of(recorded).progress().quests}});
        let script = [header]
            .into_iter()
            .chain(commands)
            .chain([expected])
            .map(|it| format!("{it}\n"))
            .collect();
        let folder = Arc::clone(&self.folder);
        Nav::ask(
            |reply| Request::Workshop(WorkshopRequest::KeepTest(folder, script, reply)),
            |name, context| {
                context.notice = Some(format!(
                    "Kept as {name}. `vindication test` with the world's folder plays it again."
                ));
                Ok(Nav::Stay)
            },
        )
    }
}
