//! Each account's best on each board, for the day and for all time.

use jiff::civil::Date;
use sqlx::{AnyConnection, query, query_as};
use vindication_app::online::Ranked;

use super::accounts::AccountId;
use super::{Database, date_of, now, today};

const ROWS: i64 = 50;

#[derive(Clone, Copy, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Period {
    Today,
    AllTime,
}

pub struct Entry {
    /// `game/mode/difficulty`, or `case/daily/difficulty`.
    pub board: String,
    pub score: u32,
    /// More is better, whichever way the score runs.
    pub merit: i64,
    /// Whether all time is the sum of the days, of which only the first entry counts.
    pub is_daily: bool,
    pub day: Date,
    pub recording: String,
}

pub(super) async fn enter(
    db: &mut AnyConnection,
    account: AccountId,
    entry: &Entry,
) -> sqlx::Result<()> {
    let sql = "INSERT INTO rankings VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
        ON CONFLICT (board, period, account) DO UPDATE SET
            score = excluded.score + $9 * rankings.score, merit = excluded.merit + $9 * rankings.merit,
            day = excluded.day, entered = excluded.entered, recording = excluded.recording
        WHERE ($10 = 1 AND excluded.day > rankings.day) OR ($11 = 1 AND excluded.merit > rankings.merit)";
    for period in ["day", "all"] {
        let adds_up = entry.is_daily && period == "all";
        let (new_day_counts, better_counts) = (entry.is_daily || period == "day", !entry.is_daily);
        let row =
            query(sql).bind(&entry.board).bind(period).bind(account).bind(i64::from(entry.score));
        let row =
            row.bind(entry.merit).bind(entry.day.to_string()).bind(now()).bind(&entry.recording);
        let row = [adds_up, new_day_counts, better_counts]
            .into_iter()
            .fold(row, |row, it| row.bind(i64::from(it)));
        row.execute(&mut *db).await?;
    }
    Ok(())
}

impl Database {
    /// Best first; between equals, whoever got there first.
    pub async fn rankings(&self, board: &str, period: Period) -> sqlx::Result<Vec<Ranked>> {
        let (period, since) = match period {
            Period::Today => ("day", today().to_string()),
            Period::AllTime => ("all", String::new()),
        };
        let sql = "SELECT name, score, day, recording FROM rankings JOIN accounts ON id = account
            WHERE board = $1 AND period = $2 AND day >= $3 AND is_banned = 0
            ORDER BY merit DESC, entered LIMIT $4";
        let rows: Vec<(String, i64, String, String)> = query_as(sql)
            .bind(board)
            .bind(period)
            .bind(since)
            .bind(ROWS)
            .fetch_all(&self.readers)
            .await?;
        let ranked = |(name, score, day, recording): (String, i64, String, String)| Ranked {
            name,
            score: score as u32,
            date: date_of(&day),
            recording,
        };
        Ok(rows.into_iter().map(ranked).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_game_keeps_the_best_and_a_daily_only_the_first_of_each_day() {
        let folder = tempfile::tempdir().unwrap();
        let db = Database::open(None, folder.path()).await.unwrap();
        let (account, yesterday) = (db.new_guest().await.unwrap().id, today().yesterday().unwrap());
        for (is_daily, expected) in [(false, [7, 9]), (true, [4, 13])] {
            let board = is_daily.to_string();
            for (day, score) in [(yesterday, 9), (today(), 4), (today(), 7), (today(), 5)] {
                let (board, recording) = (board.clone(), String::new());
                let entry = Entry { board, score, merit: score.into(), is_daily, day, recording };
                enter(&mut db.writers.acquire().await.unwrap(), account, &entry).await.unwrap();
            }
            let best = async |period| db.rankings(&board, period).await.unwrap()[0].score;
            assert_eq!([best(Period::Today).await, best(Period::AllTime).await], expected);
        }
    }
}
