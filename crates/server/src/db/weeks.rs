//! The week's goal, each player's share in it, and the board's notices.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use sqlx::{AnyConnection, query, query_as, query_scalar};
use vindication_app::town::Board;
use vindication_core::adventure::Deal;

use super::accounts::AccountId;
use super::{Database, deals, now};

const DAY: i64 = 24 * 60 * 60 * 1000;
const WEEK: i64 = 7 * DAY;
/// Unix time began on a Thursday, and weeks begin on Mondays.
const FIRST_MONDAY: i64 = -3 * DAY;
const LISTED: i64 = 40;

pub fn this_week() -> i64 {
    (now() - FIRST_MONDAY) / WEEK
}

/// Storing it twice changes nothing more.
pub async fn set_share(
    db: &mut AnyConnection,
    week: i64,
    account: AccountId,
    source: &str,
    points: i64,
) -> sqlx::Result<()> {
    let sql = "INSERT INTO shares SELECT $1, id, $3, $4 FROM accounts WHERE id = $2 \
               ON CONFLICT (week, account, source) DO UPDATE SET points = excluded.points";
    query(sql).bind(week).bind(account).bind(source).bind(points).execute(db).await.map(drop)
}

/// The board puts the accounts' names before `text`.
pub async fn post_notice(
    db: &mut AnyConnection,
    accounts: &[AccountId],
    text: &str,
) -> sqlx::Result<()> {
    let sql = "INSERT INTO notices (made, account, body) SELECT $1, (SELECT id FROM accounts WHERE id = $2), $3";
    let made = now();
    for account in if accounts.is_empty() { &[0] } else { accounts } {
        query(sql).bind(made).bind(account).bind(text).execute(&mut *db).await?;
    }
    Ok(())
}

impl Database {
    /// What has been done, how many have played in this week or the last, and the stage reached.
    pub async fn week(&self, week: i64) -> sqlx::Result<(i64, i64, Option<i64>)> {
        let sql =
            "SELECT (SELECT CAST(COALESCE(SUM(points), 0) AS BIGINT) FROM shares WHERE week = $1),
            (SELECT COUNT(*) FROM accounts WHERE seen >= $2 AND is_guest = 0),
            CAST(COALESCE((SELECT stage FROM weeks WHERE week = $1), -1) AS BIGINT)";
        let since = FIRST_MONDAY + (week - 1) * WEEK;
        let (done, players, stage): (_, _, i64) =
            query_as(sql).bind(week).bind(since).fetch_one(&self.readers).await?;
        Ok((done, players, (stage >= 0).then_some(stage)))
    }

    /// Only the first node to get here posts the news and gives `pay` to each helper. It returns them.
    pub async fn reach_stage(
        &self,
        week: i64,
        stage: i64,
        news: &str,
        pay: Option<Deal>,
    ) -> sqlx::Result<Vec<AccountId>> {
        let mut tx = self.begin().await?;
        let sql = "INSERT INTO weeks VALUES ($1, $2) ON CONFLICT (week) \
                   DO UPDATE SET stage = excluded.stage WHERE weeks.stage < excluded.stage";
        if query(sql).bind(week).bind(stage).execute(&mut *tx).await?.rows_affected() == 0 {
            return Ok(Vec::new());
        }
        post_notice(&mut tx, &[], news).await?;
        let mut helpers = Vec::new();
        if let Some(pay) = pay {
            let sql = "SELECT DISTINCT account FROM shares WHERE week = $1 ORDER BY account";
            helpers = query_scalar(sql).bind(week).fetch_all(&mut *tx).await?;
            for &helper in &helpers {
                deals::post(&mut tx, helper, None, pay.clone()).await?;
            }
        }
        tx.commit().await.map(|()| helpers)
    }

    pub async fn share_of(&self, account: AccountId) -> sqlx::Result<u64> {
        let sql = "SELECT CAST(COALESCE(SUM(points), 0) AS BIGINT) FROM shares WHERE week = $1 AND account = $2";
        let points: i64 =
            query_scalar(sql).bind(this_week()).bind(account).fetch_one(&self.readers).await?;
        Ok(points as u64)
    }

    pub async fn board(&self, reader: AccountId) -> sqlx::Result<Board> {
        let sql = "SELECT name, CAST(SUM(points) AS BIGINT) AS share FROM shares JOIN accounts ON id = account \
                   WHERE week = $1 AND is_banned = 0 GROUP BY id, name ORDER BY share DESC, id LIMIT $2";
        let helpers: Vec<(String, i64)> =
            query_as(sql).bind(this_week()).bind(LISTED).fetch_all(&self.readers).await?;
        let sql = "SELECT made, body, COALESCE(name, '') FROM notices n LEFT JOIN accounts a ON a.id = account \
                   WHERE COALESCE(is_banned, 0) = 0 ORDER BY n.id DESC LIMIT $1";
        let rows: Vec<(i64, String, String)> =
            query_as(sql).bind(LISTED).fetch_all(&self.readers).await?;
        let notice = |rows: &[(i64, String, String)]| {
            let (made, text, last) = &rows[0];
            let others: Vec<_> = rows[1..].iter().rev().map(|row| &*row.2).collect();
            let names = if others.is_empty() {
                last.clone()
            } else {
                format!("{} and {last}", others.join(", "))
            };
            let day = Timestamp::from_millisecond(*made)
                .unwrap_or_default()
                .to_zoned(TimeZone::UTC)
                .date();
            (day, format!("{names} {text}").trim_start().to_owned())
        };
        Ok(Board {
            helpers: helpers.into_iter().map(|(name, share)| (name, share as u64)).collect(),
            own_share: self.share_of(reader).await?,
            notices: rows.chunk_by(|a, b| (a.0, &a.1) == (b.0, &b.1)).map(notice).collect(),
        })
    }

    pub async fn forget_old_notices(&self) -> sqlx::Result<()> {
        query("DELETE FROM notices WHERE made < $1")
            .bind(now() - WEEK)
            .execute(&self.writers)
            .await
            .map(drop)
    }
}
