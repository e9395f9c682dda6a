//! What one login has written since the last commit. Storing a batch twice changes nothing more,
//! so one whose commit is in doubt can simply be tried again.

use std::collections::BTreeMap;

use sqlx::{AnyConnection, query};
use vindication_app::RecordingStart;
use vindication_core::adventure::Progress;

use super::accounts::Login;
use super::rankings::{self, Entry};
use super::{Database, now, recordings, set_share};

#[derive(Default)]
pub struct Batch {
    /// By player, with when it was saved.
    saves: BTreeMap<String, (i64, Box<Progress>)>,
    pub documents: BTreeMap<&'static str, String>,
    changes: Vec<Change>,
}

pub enum Change {
    Checkpoint {
        player: String,
        topic: String,
        progress: Box<Progress>,
    },
    BeginRecording {
        id: String,
        label: String,
        began: i64,
        start: RecordingStart,
    },
    /// `position` is how many bytes of parts come before it.
    Record {
        id: String,
        position: usize,
        text: String,
    },
    DeleteRecording(String),
    Rank(Entry),
    /// This player's save began from a checkpoint or a replay.
    Copy(String),
    /// All that the login has added to this week's goal.
    Share {
        week: i64,
        points: i64,
    },
}

impl Batch {
    pub fn save(&mut self, player: String, progress: Box<Progress>) {
        self.saves.insert(player, (now(), progress));
    }

    pub fn push(&mut self, change: Change) {
        match (self.changes.last_mut(), change) {
            (
                Some(Change::Record { id, text, .. }),
                Change::Record { id: same, text: more, .. },
            ) if *id == same => *text += &more,
            (_, change) => self.changes.push(change),
        }
    }

    async fn write(
        &self,
        Login { account, number }: Login,
        db: &mut AnyConnection,
    ) -> sqlx::Result<()> {
        let json = |progress| serde_json::to_string(progress).expect("a save is plain JSON");
        for (player, (saved, progress)) in &self.saves {
            let sql = "INSERT INTO saves VALUES ($1, $2, $3, $4) ON CONFLICT (account, player) \
                       DO UPDATE SET saved = excluded.saved, progress = excluded.progress";
            query(sql)
                .bind(account)
                .bind(player)
                .bind(saved)
                .bind(json(progress))
                .execute(&mut *db)
                .await?;
        }
        for (kind, body) in &self.documents {
            let sql = "INSERT INTO documents VALUES ($1, $2, $3) ON CONFLICT (account, kind) \
                       DO UPDATE SET body = excluded.body";
            query(sql).bind(account).bind(*kind).bind(body).execute(&mut *db).await?;
        }
        for change in &self.changes {
            match change {
                Change::Checkpoint { player, topic, progress } => {
                    let sql = "INSERT INTO checkpoints VALUES ($1, $2, $3, $4, $5) \
                               ON CONFLICT (account, player, decisions) \
                               DO UPDATE SET topic = excluded.topic, progress = excluded.progress";
                    let row =
                        query(sql).bind(account).bind(player).bind(progress.choices.len() as i64);
                    row.bind(topic).bind(json(progress)).execute(&mut *db).await?;
                }
                Change::BeginRecording { id, label, began, start } => {
                    recordings::begin(db, account, id, (label, *began), &start.text()).await?
                }
                Change::Record { id, position, text } => {
                    recordings::append(db, id, *position, text).await?
                }
                Change::DeleteRecording(id) => {
                    query("DELETE FROM recordings WHERE id = $1")
                        .bind(id)
                        .execute(&mut *db)
                        .await?;
                }
                Change::Rank(entry) => rankings::enter(db, account, entry).await?,
                Change::Copy(player) => {
                    let sql = "INSERT INTO copies VALUES ($1, $2) ON CONFLICT DO NOTHING";
                    query(sql).bind(account).bind(player).execute(&mut *db).await?;
                }
                Change::Share { week, points } => {
                    set_share(db, *week, account, &format!("login {number}"), *points).await?
                }
            }
        }
        if self.changes.iter().any(|change| matches!(change, Change::BeginRecording { .. })) {
            recordings::prune(db, account).await?;
        }
        Ok(())
    }
}

impl Database {
    /// One transaction. The batch of a login that is no longer its account's newest is dropped, and
    /// those logins are returned. They come in the order of their accounts, as every lock does.
    pub async fn write_batches(&self, batches: &[(Login, Batch)]) -> sqlx::Result<Vec<Login>> {
        let (mut tx, mut superseded) = (self.begin().await?, Vec::new());
        for (login, batch) in batches {
            let sql = "UPDATE accounts SET seen = $1 WHERE id = $2 AND login = $3";
            let fence = query(sql).bind(now()).bind(login.account).bind(login.number);
            match fence.execute(&mut *tx).await?.rows_affected() {
                0 => superseded.push(*login),
                _ => batch.write(*login, &mut tx).await?,
            }
        }
        tx.commit().await.map(|()| superseded)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn an_older_login_can_write_nothing_more() {
        let folder = tempfile::tempdir().unwrap();
        let db = Database::open(None, &folder.path().join("odd ?#% name")).await.unwrap();
        let account = db.new_guest().await.unwrap().id;
        let (old, new) = (db.log_in(account).await.unwrap(), db.log_in(account).await.unwrap());
        let batch = |body: &str| Batch {
            documents: [("settings", body.into())].into(),
            ..Batch::default()
        };
        let batches = [(new, batch("new")), (old, batch("old"))];
        assert_eq!(db.write_batches(&batches).await.unwrap(), [old]);
        assert_eq!(db.documents(account).await.unwrap(), [("settings".into(), "new".into())]);
    }
}
