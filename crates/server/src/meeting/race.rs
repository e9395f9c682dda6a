//! Judges a race, and pays its stakes.

use std::cmp::Ordering;

use vindication_app::town::{Outcome, RaceResult, Table};
use vindication_core::adventure::{Deal, Goods};
use vindication_core::games::{GameKind, Pace, Ranking};

use crate::db::{self, Held, deals};
use crate::error::Refusal;

/// A side's first result stands.
pub fn finish(table: &mut Table, side: usize, result: RaceResult) {
    let took = table.race.map_or(0, |race| db::now() - race.began);
    table.sides[side].result.get_or_insert((result, took));
}

/// `None` while it is undecided; then the side that has won, unless it is a draw.
fn winner(game: GameKind, results: [Option<(RaceResult, i64)>; 2]) -> Option<Option<usize>> {
    // A game that runs by the clock may last as long for both, so there the score comes first.
    let first = results.iter().position(|it| it.is_some_and(|(result, _)| result.has_won));
    if first.is_some() && game.pace() != Pace::RealTime {
        return Some(first);
    }
    let merit = |(RaceResult { has_won, score }, took): (RaceResult, i64)| {
        (
            has_won,
            if game.ranking() == Ranking::Seconds { 0 } else { score },
            if has_won { -took } else { 0 },
        )
    };
    Some(match merit(results[0]?).cmp(&merit(results[1]?)) {
        Ordering::Greater => Some(0),
        Ordering::Less => Some(1),
        Ordering::Equal => None,
    })
}

pub async fn judge(Held { tx, value: table, .. }: &mut Held<Table>) -> Result<(), Refusal> {
    let Some(terms) = table.challenge else { return Ok(()) };
    let Some(winner) = winner(terms.game, [0, 1].map(|side| table.sides[side].result)) else {
        return Ok(());
    };
    table.outcome = Some(Outcome::Raced(winner));
    deals::lock(tx, &[0, 1].map(|side| table.sides[side].account)).await?;
    for (at, side) in table.sides.iter().enumerate().filter(|_| terms.stake > 0) {
        let (title, gold) = match winner {
            Some(winner) if winner != at => continue,
            Some(_) => ("Won the race", terms.stake.saturating_mul(2)),
            None => ("A drawn race", terms.stake),
        };
        let deal = Deal::new(title, Goods::of_gold(gold), Goods::default());
        deals::post(tx, side.account, side.player.as_deref(), deal).await?;
    }
    if let Some(winner) = winner {
        let news = format!("won a race at {}.", terms.game.entry().title);
        db::post_notice(tx, &[table.sides[winner].account], &news).await?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_win_takes_a_puzzle_and_the_better_score_a_game_by_the_clock() {
        let done = |has_won, score, took| Some((RaceResult { has_won, score }, took));
        for (game, results, expected) in [
            (GameKind::Lockpick, [None, done(true, 1, 9)], Some(Some(1))),
            (GameKind::Lockpick, [None, done(false, 0, 9)], None),
            (GameKind::Minesweeper, [done(false, 30, 9), done(false, 2, 5)], Some(None)),
            (GameKind::Snake, [done(true, 50, 9), None], None),
            (GameKind::Snake, [done(true, 50, 9), done(false, 90, 5)], Some(Some(0))),
            (GameKind::Snake, [done(true, 50, 9), done(true, 60, 20)], Some(Some(1))),
            (GameKind::Snake, [done(true, 50, 9), done(true, 50, 8)], Some(Some(1))),
        ] {
            assert_eq!(winner(game, results), expected, "{game} {results:?}");
        }
    }
}
