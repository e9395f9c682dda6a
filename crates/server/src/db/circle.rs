//! Friends, the ignored, letters and reports.

use std::collections::{BTreeMap, HashSet};

use sqlx::{query, query_as, query_scalar};
use vindication_app::town::{Channel, Circle, Letter, Line, Relation};

use super::accounts::AccountId;
use super::{Database, date_of, now, today};
use crate::error::Refusal;
use crate::limits;

const REPORTS_LISTED: i64 = 200;

#[derive(Default)]
pub struct Ties {
    pub circle: Circle,
    pub friends: Vec<AccountId>,
    pub ignored: HashSet<AccountId>,
}

#[derive(serde::Serialize)]
pub struct Report {
    time: String,
    player: String,
    reporter: String,
    reason: String,
    lines: Vec<String>,
}

impl Database {
    pub async fn ties(&self, account: AccountId) -> sqlx::Result<Ties> {
        let sql =
            "SELECT id, name, kind FROM relations JOIN accounts ON id = other WHERE account = $1
            UNION ALL SELECT id, name, 'asks' FROM relations JOIN accounts ON id = account
            WHERE other = $1 AND kind = 'friend' AND is_banned = 0";
        let rows: Vec<(AccountId, String, String)> =
            query_as(sql).bind(account).fetch_all(&self.readers).await?;
        let mut kinds = BTreeMap::<_, Vec<_>>::new();
        rows.into_iter()
            .for_each(|(id, name, kind)| kinds.entry((name, id)).or_default().push(kind));
        let mut ties = Ties::default();
        for ((name, id), kinds) in kinds {
            match ["ignore", "friend", "asks"].map(|kind| kinds.iter().any(|it| it == kind)) {
                [true, ..] => _ = (ties.circle.ignored.push(name), ties.ignored.insert(id)),
                [_, true, true] => _ = (ties.circle.friends.push(name), ties.friends.push(id)),
                [_, true, false] => ties.circle.asked.push(name),
                [_, false, _] => ties.circle.asking.push(name),
            }
        }
        let sql = "SELECT COUNT(*) FROM letters WHERE account = $1 AND is_read = 0";
        let unread: i64 = query_scalar(sql).bind(account).fetch_one(&self.readers).await?;
        ties.circle.unread_letters = unread as usize;
        Ok(ties)
    }

    /// Anything but asking to be friends also ends the other's wish to be.
    pub async fn relate(
        &self,
        account: AccountId,
        other: AccountId,
        relation: Option<Relation>,
    ) -> Result<(), Refusal> {
        let mut tx = self.begin().await?;
        let sql = "DELETE FROM relations WHERE (account = $1 AND other = $2) \
                   OR (account = $2 AND other = $1 AND kind = 'friend' AND $3 = 1)";
        let parts = i64::from(relation != Some(Relation::Friend));
        query(sql).bind(account).bind(other).bind(parts).execute(&mut *tx).await?;
        if let Some(relation) = relation {
            let sql = "INSERT INTO relations SELECT $1, $2, $3 \
                       WHERE (SELECT COUNT(*) FROM relations WHERE account = $1 AND kind = $3) < $4";
            let kind = if relation == Relation::Friend { "friend" } else { "ignore" };
            let row = query(sql).bind(account).bind(other).bind(kind).bind(limits::RELATIONS);
            if row.execute(&mut *tx).await?.rows_affected() == 0 {
                return Err(Refusal::Rule(
                    "That list is as long as it may be. Take someone off it first.",
                ));
            }
        }
        Ok(tx.commit().await?)
    }

    /// One to someone who ignores the sender is dropped, and the sender is not told.
    pub async fn send_letter(
        &self,
        sender: AccountId,
        to: AccountId,
        line: &Line,
    ) -> Result<(), Refusal> {
        let mut tx = self.begin().await?;
        let sql = "SELECT COUNT(*), COUNT(CASE WHEN sender = $2 THEN 1 END) FROM letters WHERE account = $1 AND is_read = 0";
        let (all, own): (i64, i64) =
            query_as(sql).bind(to).bind(sender).fetch_one(&mut *tx).await?;
        if all >= limits::LETTERS || own >= limits::LETTERS_FROM_ONE {
            return Err(Refusal::Rule(
                "They have too many unread letters to take another from you.",
            ));
        }
        let sql = "INSERT INTO letters (account, sender, day, chapter, body) SELECT $1, $2, $3, $4, $5 \
                   WHERE NOT EXISTS (SELECT 1 FROM relations WHERE account = $1 AND other = $2 AND kind = 'ignore')";
        let row = query(sql)
            .bind(to)
            .bind(sender)
            .bind(today().to_string())
            .bind(i64::from(line.chapter));
        row.bind(&line.text).execute(&mut *tx).await?;
        let sql = "DELETE FROM letters WHERE account = $1 AND id NOT IN \
                   (SELECT id FROM letters WHERE account = $1 ORDER BY is_read, id DESC LIMIT $2)";
        query(sql).bind(to).bind(limits::LETTERS).execute(&mut *tx).await?;
        Ok(tx.commit().await?)
    }

    /// Newest first. They then count as read.
    pub async fn read_letters(&self, account: AccountId) -> sqlx::Result<Vec<Letter>> {
        let sql = "SELECT l.id, name, day, chapter, is_read, body FROM letters l JOIN accounts a ON a.id = sender \
                   WHERE account = $1 ORDER BY l.id DESC";
        let rows: Vec<(i64, String, String, i64, i64, String)> =
            query_as(sql).bind(account).fetch_all(&self.readers).await?;
        if let Some((newest, ..)) = rows.iter().find(|row| row.4 == 0) {
            let sql = "UPDATE letters SET is_read = 1 WHERE account = $1 AND id <= $2";
            query(sql).bind(account).bind(newest).execute(&self.writers).await?;
        }
        let letter =
            |(id, from, day, chapter, is_read, text): (i64, String, String, i64, i64, String)| {
                let line = Line {
                    id: 0,
                    from,
                    channel: Channel::Town,
                    text,
                    is_gesture: false,
                    chapter: chapter as u32,
                };
                Letter { id, sent: date_of(&day), is_new: is_read == 0, line }
            };
        Ok(rows.into_iter().map(letter).collect())
    }

    pub async fn burn_letter(&self, account: AccountId, id: i64) -> sqlx::Result<()> {
        let sql = "DELETE FROM letters WHERE account = $1 AND id = $2";
        query(sql).bind(account).bind(id).execute(&self.writers).await.map(drop)
    }

    pub async fn report(
        &self,
        account: AccountId,
        reporter: &str,
        reason: &str,
        lines: &[String],
    ) -> sqlx::Result<()> {
        let sql = "INSERT INTO reports VALUES ($1, $2, $3, $4, $5) ON CONFLICT (account, reporter) \
                   DO UPDATE SET made = excluded.made, reason = excluded.reason, lines = excluded.lines";
        let row =
            query(sql).bind(account).bind(reporter).bind(now()).bind(reason).bind(lines.join("\n"));
        row.execute(&self.writers).await.map(drop)
    }

    /// Newest first.
    pub async fn reports(&self) -> sqlx::Result<Vec<Report>> {
        let sql = "SELECT made, name, reporter, reason, lines FROM reports JOIN accounts ON id = account \
                   ORDER BY made DESC LIMIT $1";
        let rows: Vec<(i64, String, String, String, String)> =
            query_as(sql).bind(REPORTS_LISTED).fetch_all(&self.readers).await?;
        let report = |(made, player, reporter, reason, lines): (i64, _, _, _, String)| Report {
            time: jiff::Timestamp::from_second(made / 1000).unwrap_or_default().to_string(),
            player,
            reporter,
            reason,
            lines: lines.lines().map(str::to_owned).collect(),
        };
        Ok(rows.into_iter().map(report).collect())
    }
}
