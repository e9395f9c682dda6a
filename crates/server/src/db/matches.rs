//! Matches. A move is a row of its own; a result, both ratings and any stakes are one transaction.

use std::collections::BTreeMap;

use serde::Serialize;
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, glicko2};
use sqlx::{AnyConnection, query, query_as, query_scalar};
use vindication_app::online::{MatchEnd, MatchId, MatchResult, PastMatch, Profile, Rated};
use vindication_core::adventure::{Deal, Goods};
use vindication_core::games::Seat;

use super::accounts::{Account, AccountId};
use super::{Database, date_of, deals, today};
use crate::error::Refusal;

/// How quickly volatility may change; lichess uses the same.
const TAU: f64 = 0.75;
const PAGE: i64 = 50;

pub struct StoredMatch {
    pub id: MatchId,
    /// `None` for one that has been deleted.
    pub accounts: [Option<AccountId>; 2],
    pub players: [Rated; 2],
    pub recording: String,
    pub moves: u32,
    /// `None` before the first move.
    pub clocks: Option<[u64; 2]>,
    pub result: Option<MatchResult>,
}

pub struct Ply {
    /// From 1.
    pub number: u32,
    /// False for the line by which a player loses without moving.
    pub is_move: bool,
    pub line: String,
    pub clocks: [u64; 2],
}

#[derive(Serialize)]
pub struct ListedMatch {
    id: MatchId,
    players: [String; 2],
    moves: i64,
    winner: Option<String>,
    /// Null while it is played.
    ending: Option<String>,
    date: String,
}

/// Returns each one's change, unless either is a guest or is gone.
async fn rate(db: &mut AnyConnection, id: MatchId, winner: Seat) -> sqlx::Result<Option<[i64; 2]>> {
    let sql = "SELECT a.* FROM accounts a JOIN seats s ON s.account = a.id \
               WHERE match_id = $1 AND is_guest = 0 ORDER BY seat";
    let accounts: Vec<Account> = query_as(sql).bind(id).fetch_all(&mut *db).await?;
    let [one, two] = &accounts[..] else { return Ok(None) };
    let outcome = [Outcomes::WIN, Outcomes::LOSS][winner];
    let config = Glicko2Config { tau: TAU, ..Glicko2Config::new() };
    let ratings: [_; 2] = glicko2(&one.rating, &two.rating, &outcome, &config).into();
    let mut changes = [0; 2];
    for ((account, new), change) in accounts.iter().zip(ratings).zip(&mut changes) {
        *change = (new.rating.round() - account.rating.rating.round()) as i64;
        let sql = "UPDATE accounts SET rating = $1, deviation = $2, volatility = $3, \
                   rated_matches = rated_matches + 1 WHERE id = $4";
        query(sql)
            .bind(new.rating)
            .bind(new.deviation)
            .bind(new.volatility)
            .bind(account.id)
            .execute(&mut *db)
            .await?;
        let sql = "UPDATE seats SET rating_change = $1 WHERE match_id = $2 AND account = $3";
        query(sql).bind(*change).bind(id).bind(account.id).execute(&mut *db).await?;
    }
    Ok(Some(changes))
}

/// Two who have met before change seats. Nobody has two matches, whichever nodes ask.
pub async fn begin_match(
    db: &mut AnyConnection,
    mut pair: [AccountId; 2],
    header: String,
) -> Result<MatchId, Refusal> {
    deals::lock(db, &pair).await?;
    let sql = "SELECT 1 FROM matches JOIN seats ON match_id = id WHERE ending IS NULL AND account IN ($1, $2)";
    if query(sql).bind(pair[0]).bind(pair[1]).fetch_optional(&mut *db).await?.is_some() {
        return Err(Refusal::Rule("One of you has a match to finish first."));
    }
    let sql = "SELECT own.seat FROM seats own JOIN seats other ON other.match_id = own.match_id
        WHERE own.account = $1 AND other.account = $2 ORDER BY own.match_id DESC LIMIT 1";
    if query_scalar(sql).bind(pair[0]).bind(pair[1]).fetch_optional(&mut *db).await? == Some(0_i64)
    {
        pair.reverse();
    }
    let sql = "INSERT INTO matches (day, header) VALUES ($1, $2) RETURNING id";
    let id = query_scalar(sql).bind(today().to_string()).bind(header).fetch_one(&mut *db).await?;
    for (seat, account) in (0_i64..).zip(pair) {
        let fresh = query_as("SELECT * FROM accounts WHERE id = $1").bind(account);
        let player = Account::rated(&fresh.fetch_one(&mut *db).await?);
        let row =
            query("INSERT INTO seats VALUES ($1, $2, $3, $4, $5, $6, NULL)").bind(id).bind(seat);
        let row = row.bind(account).bind(player.name).bind(player.rating);
        row.bind(i64::from(player.is_provisional)).execute(&mut *db).await?;
    }
    tracing::info!(id, one = pair[0], two = pair[1], "a match begins");
    Ok(id)
}

pub async fn hold_stake(
    db: &mut AnyConnection,
    id: MatchId,
    account: AccountId,
    player: &str,
    gold: u32,
) -> sqlx::Result<()> {
    let row =
        query("INSERT INTO stakes VALUES ($1, $2, $3, $4)").bind(id).bind(account).bind(player);
    row.bind(i64::from(gold)).execute(db).await.map(drop)
}

/// Holds both accounts, and gives the winner both stakes. Without a winner each gets theirs back.
async fn pay_stakes(db: &mut AnyConnection, id: MatchId, winner: Option<Seat>) -> sqlx::Result<()> {
    let sql = "SELECT account, seat FROM seats WHERE match_id = $1 AND account IS NOT NULL";
    let seats: Vec<(AccountId, i64)> = query_as(sql).bind(id).fetch_all(&mut *db).await?;
    deals::lock(db, &seats.iter().map(|it| it.0).collect::<Vec<_>>()).await?;
    let sql = "DELETE FROM stakes WHERE match_id = $1 RETURNING account, player, gold";
    let stakes: Vec<(AccountId, String, i64)> = query_as(sql).bind(id).fetch_all(&mut *db).await?;
    for (account, player, gold) in stakes {
        let (title, gold) = match winner {
            Some(seat) if !seats.contains(&(account, seat as i64)) => continue,
            Some(_) => ("Won the match", 2 * gold),
            None => ("An abandoned match", gold),
        };
        let deal =
            Deal::new(title, Goods::of_gold(gold.try_into().unwrap_or(u32::MAX)), Goods::default());
        deals::post(db, account, Some(&player), deal).await?;
    }
    Ok(())
}

impl Database {
    pub async fn begin_match(
        &self,
        pair: [AccountId; 2],
        header: String,
    ) -> Result<MatchId, Refusal> {
        let mut tx = self.begin().await?;
        let id = begin_match(&mut tx, pair, header).await?;
        Ok(tx.commit().await.map(|()| id)?)
    }

    /// Stores a ply, the end of the match with its winner, or both. Each can be stored only once.
    pub async fn store_ply(
        &self,
        id: MatchId,
        ply: Option<Ply>,
        ending: Option<(Option<Seat>, MatchEnd)>,
    ) -> sqlx::Result<Option<MatchResult>> {
        let mut tx = self.begin().await?;
        let sql = "UPDATE matches SET moves = moves + $1, ending = $2, winner = $3 WHERE id = $4 AND ending IS NULL";
        let updated = query(sql)
            .bind(i64::from(ply.as_ref().is_some_and(|ply| ply.is_move)))
            .bind(ending.and_then(|(_, end)| serde_json::json!(end).as_str().map(str::to_owned)))
            .bind(ending.and_then(|(winner, _)| winner).map(|seat| seat as i64))
            .bind(id);
        if updated.execute(&mut *tx).await?.rows_affected() == 0 {
            return Err(sqlx::Error::RowNotFound);
        }
        if let Some(Ply { number, line, clocks: [one, two], .. }) = ply {
            let row = query("INSERT INTO moves VALUES ($1, $2, $3, $4, $5)")
                .bind(id)
                .bind(i64::from(number));
            row.bind(line).bind(one as i64).bind(two as i64).execute(&mut *tx).await?;
        }
        if let Some((winner, _)) = ending {
            pay_stakes(&mut tx, id, winner).await?;
        }
        let changes = match ending {
            Some((Some(winner), _)) => rate(&mut tx, id, winner).await?,
            _ => None,
        };
        tx.commit().await?;
        Ok(ending.map(|(winner, end)| MatchResult { winner, end, changes }))
    }

    /// Each with its number of moves.
    pub async fn unfinished_matches(&self) -> sqlx::Result<BTreeMap<MatchId, i64>> {
        let sql = "SELECT id, moves FROM matches WHERE ending IS NULL";
        Ok(query_as(sql).fetch_all(&self.readers).await?.into_iter().collect())
    }

    pub async fn stored_match(&self, id: MatchId) -> sqlx::Result<Option<StoredMatch>> {
        type MatchRow = (String, i64, Option<String>, Option<i64>);
        type SeatRow = (Option<AccountId>, String, Option<i64>, i64, Option<i64>);
        let sql = "SELECT header, moves, ending, winner FROM matches WHERE id = $1";
        // Another node may be storing a move, which must be seen whole or not at all.
        let begin = if self.is_sqlite { "BEGIN" } else { "BEGIN ISOLATION LEVEL REPEATABLE READ" };
        let mut snapshot = self.readers.begin_with(begin).await?;
        let found: Option<MatchRow> = query_as(sql).bind(id).fetch_optional(&mut *snapshot).await?;
        let sql = "SELECT account, name, rating, is_provisional, rating_change FROM seats WHERE match_id = $1 ORDER BY seat";
        let seats: Vec<SeatRow> = query_as(sql).bind(id).fetch_all(&mut *snapshot).await?;
        let (Some((header, moves, ending, winner)), Ok(seats)) =
            (found, <[SeatRow; 2]>::try_from(seats))
        else {
            return Ok(None);
        };
        let sql = "SELECT line, clock_one, clock_two FROM moves WHERE match_id = $1 ORDER BY ply";
        let plies: Vec<(String, i64, i64)> =
            query_as(sql).bind(id).fetch_all(&mut *snapshot).await?;
        snapshot.commit().await?;
        let result = ending.map(|ending| MatchResult {
            winner: winner.map(|seat| Seat::BOTH[seat as usize % 2]),
            end: serde_json::from_value(ending.into()).unwrap_or(MatchEnd::Left),
            changes: seats[0].4.zip(seats[1].4).map(Into::into),
        });
        Ok(Some(StoredMatch {
            id,
            accounts: [seats[0].0, seats[1].0],
            players: seats.map(|(_, name, rating, doubt, _)| Rated {
                name,
                rating,
                is_provisional: doubt != 0,
            }),
            recording: plies.iter().fold(header, |text, (line, ..)| text + line),
            moves: moves as u32,
            clocks: plies.last().map(|&(_, one, two)| [one as u64, two as u64]),
            result,
        }))
    }

    /// Newest first. Pages count from 1.
    pub async fn matches(&self, page: u32) -> sqlx::Result<Vec<ListedMatch>> {
        type Row = (MatchId, String, String, i64, Option<i64>, Option<String>, String);
        let sql = "SELECT m.id, one.name, two.name, moves, winner, ending, day
            FROM (SELECT * FROM matches ORDER BY id DESC LIMIT $1 OFFSET $2) m
            JOIN seats one ON one.match_id = m.id AND one.seat = 0
            JOIN seats two ON two.match_id = m.id AND two.seat = 1 ORDER BY m.id DESC";
        let skipped = i64::from(page.saturating_sub(1)) * PAGE;
        let rows: Vec<Row> =
            query_as(sql).bind(PAGE).bind(skipped).fetch_all(&self.readers).await?;
        let listed = |(id, one, two, moves, winner, ending, date): Row| {
            let players = [one, two];
            let winner = winner.map(|seat| players[seat as usize % 2].clone());
            ListedMatch { id, players, moves, winner, ending, date }
        };
        Ok(rows.into_iter().map(listed).collect())
    }

    pub async fn profile(&self, account: &Account) -> sqlx::Result<Profile> {
        type Row = (MatchId, String, String, i64, Option<i64>, Option<i64>);
        let sql = "SELECT COUNT(CASE WHEN winner = seat THEN 1 END), COUNT(CASE WHEN winner <> seat THEN 1 END)
            FROM seats JOIN matches ON id = match_id WHERE account = $1";
        let (wins, losses) = query_as(sql).bind(account.id).fetch_one(&self.readers).await?;
        let sql = "SELECT id, day, other.name, own.seat, winner, own.rating_change
            FROM seats own JOIN matches ON id = own.match_id
            JOIN seats other ON other.match_id = id AND other.seat <> own.seat
            WHERE own.account = $1 AND ending IS NOT NULL ORDER BY id DESC LIMIT $2";
        let rows: Vec<Row> =
            query_as(sql).bind(account.id).bind(PAGE).fetch_all(&self.readers).await?;
        let past = |(id, day, opponent, seat, winner, change): Row| PastMatch {
            opponent,
            has_won: winner.map(|winner| winner == seat),
            change,
            date: date_of(&day),
            recording: format!("match-{id}"),
        };
        Ok(Profile {
            player: account.rated(),
            wins,
            losses,
            matches: rows.into_iter().map(past).collect(),
        })
    }
}
