//! Deals: the only way in which anything but its own player changes a save.

use sqlx::{AnyConnection, query, query_scalar};
use vindication_core::adventure::{Deal, Goods, Progress};
use vindication_core::world::World;

use super::Database;
use super::accounts::AccountId;
use crate::error::Refusal;

/// Holds accounts until the transaction ends. Always in order, so that no two can deadlock.
pub async fn lock(db: &mut AnyConnection, accounts: &[AccountId]) -> sqlx::Result<()> {
    for account in std::collections::BTreeSet::from_iter(accounts) {
        query("UPDATE accounts SET deals = deals WHERE id = $1")
            .bind(account)
            .execute(&mut *db)
            .await?;
    }
    Ok(())
}

/// Numbers a deal for one save, or else for the account's latest. Without either it is dropped.
pub async fn post(
    db: &mut AnyConnection,
    account: AccountId,
    player: Option<&str>,
    mut deal: Deal,
) -> sqlx::Result<()> {
    let latest = "SELECT player FROM saves WHERE account = $1 ORDER BY saved DESC LIMIT 1";
    let player: Option<String> = match player {
        Some(player) => Some(player.into()),
        None => query_scalar(latest).bind(account).fetch_optional(&mut *db).await?,
    };
    let sql = "UPDATE accounts SET deals = deals + 1 WHERE id = $1 RETURNING deals";
    let number: Option<i64> = query_scalar(sql).bind(account).fetch_optional(&mut *db).await?;
    let Some((player, number)) = player.zip(number) else { return Ok(()) };
    deal.number = number as u64;
    let body = serde_json::to_string(&deal).expect("a deal is plain JSON");
    let row = query("INSERT INTO deals VALUES ($1, $2, $3, $4)").bind(account).bind(number);
    row.bind(player).bind(body).execute(db).await.map(drop)
}

async fn after(
    db: &mut AnyConnection,
    account: AccountId,
    player: &str,
    number: u64,
) -> Result<Vec<Deal>, Refusal> {
    let sql =
        "SELECT body FROM deals WHERE account = $1 AND player = $2 AND number > $3 ORDER BY number";
    let rows: Vec<String> =
        query_scalar(sql).bind(account).bind(player).bind(number as i64).fetch_all(db).await?;
    Ok(rows.iter().map(|body| serde_json::from_str(body)).collect::<Result<_, _>>()?)
}

/// A save with the deals made that were waiting for it, and those deals.
pub(super) async fn settled(
    db: &mut AnyConnection,
    account: AccountId,
    player: &str,
    world: &World,
) -> Result<(Progress, Vec<Deal>), Refusal> {
    let sql = "SELECT progress FROM saves WHERE account = $1 AND player = $2";
    let text: String = query_scalar(sql).bind(account).bind(player).fetch_one(&mut *db).await?;
    let mut progress: Progress = serde_json::from_str(&text)?;
    let mut deals = after(db, account, player, progress.deals).await?;
    deals.retain(|deal| {
        let outcome = progress.settle(deal, world);
        outcome
            .inspect_err(|why| tracing::error!(account, deal.number, %why, "a deal cannot be made"))
            .is_ok()
    });
    Ok((progress, deals))
}

/// Refuses unless a save, as it is stored, can give these goods.
pub async fn require(
    db: &mut AnyConnection,
    account: AccountId,
    player: Option<&str>,
    goods: &Goods,
    world: &World,
) -> Result<(), Refusal> {
    if *goods == Goods::default() {
        return Ok(());
    }
    let player =
        player.ok_or(Refusal::Rule("Gold and items are given from within the adventure."))?;
    let copy =
        query("SELECT 1 FROM copies WHERE account = $1 AND player = $2").bind(account).bind(player);
    if copy.fetch_optional(&mut *db).await?.is_some() {
        return Err(Refusal::Rule(
            "A save that began from a checkpoint or a replay can take, but not give or stake.",
        ));
    }
    let (progress, _) = settled(db, account, player, world).await?;
    progress
        .goods(world)
        .covers(goods)
        .then_some(())
        .ok_or(Refusal::Rule("You do not have that much."))
}

impl Database {
    pub async fn deals_after(
        &self,
        account: AccountId,
        player: &str,
        number: u64,
    ) -> Result<Vec<Deal>, Refusal> {
        after(&mut *self.readers.acquire().await?, account, player, number).await
    }

    /// For those that the stored save has made.
    pub async fn forget_deals_before(
        &self,
        account: AccountId,
        player: &str,
        number: u64,
    ) -> sqlx::Result<()> {
        let sql = "DELETE FROM deals WHERE account = $1 AND player = $2 AND number < $3";
        query(sql)
            .bind(account)
            .bind(player)
            .bind(number as i64)
            .execute(&self.writers)
            .await
            .map(drop)
    }
}
