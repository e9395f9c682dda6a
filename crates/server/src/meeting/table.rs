//! Trades and challenges.
//!
//! Nothing can be doubled or lost, for three reasons. An agreement is checked against the stored
//! save. The app spends nothing until it has left the table, and a new login leaves it first. And
//! the second agreement writes both sides' deals in its own transaction.

use vindication_app::town::{
    Challenge, MeetingId, Outcome, Race, RaceResult, Side, Table, TableAct,
};
use vindication_core::adventure::{Deal, Goods};
use vindication_core::games::GameKind;

use super::race;
use crate::db::{self, AccountId, Held, Login, deals};
use crate::duel;
use crate::error::Refusal;
use crate::server::Server;
use crate::town::{Bulletin, Matter};

/// An agreement this many milliseconds after the other's change was meant for what stood before.
const TIME_TO_SEE: i64 = 700;
const GONE: Refusal = Refusal::Rule("That table has been cleared.");
const CHANGED: Refusal = Refusal::Rule("The table has just changed. Look again, then agree.");

fn side_of(table: &Table, account: AccountId) -> Result<usize, Refusal> {
    table.sides.iter().position(|side| side.account == account).ok_or(GONE)
}

/// What a side gives if both agree.
fn cost(table: &Table, side: usize) -> Goods {
    table
        .challenge
        .map_or_else(|| table.sides[side].goods.clone(), |terms| Goods::of_gold(terms.stake))
}

pub async fn commit(held: Held<Table>, server: &Server) -> Result<(), Refusal> {
    let table = held.commit().await?;
    if let Some(Outcome::Match(id)) = table.outcome {
        server.town.post(Bulletin::Match(id));
    }
    let accounts = table.sides.iter().map(|side| side.account).collect::<Vec<_>>();
    // Whoever has left a race is still paid for it.
    if matches!(table.outcome, Some(Outcome::Raced(_))) {
        server.town.post(Bulletin::Changed(accounts.clone(), Matter::Deals));
    }
    server.town.post(Bulletin::Changed(accounts, Matter::Table));
    Ok(())
}

/// Gets up from any table. A race is given up only if the player `concedes`.
pub async fn leave(login: Login, concedes: bool, server: &Server) -> Result<(), Refusal> {
    let Some(mut held) = server.db.hold_own::<Table>(login).await? else { return Ok(()) };
    let side = side_of(&held.value, login.account)?;
    match (held.value.outcome, held.value.race) {
        (None, Some(_)) if !concedes => return Ok(()),
        (None, Some(_)) => {
            race::finish(&mut held.value, side, RaceResult::default());
            race::judge(&mut held).await?;
        }
        (None, None) => held.value.outcome = Some(Outcome::Left(side)),
        (Some(_), _) => {}
    }
    held.unseat(login.account).await?;
    commit(held, server).await
}

pub async fn report_race(login: Login, result: RaceResult, server: &Server) -> Result<(), Refusal> {
    let is_racing = |held: &Held<Table>| held.value.race.is_some() && held.value.outcome.is_none();
    let Some(mut held) = server.db.hold_own::<Table>(login).await?.filter(is_racing) else {
        return Ok(());
    };
    let side = side_of(&held.value, login.account)?;
    race::finish(&mut held.value, side, result);
    race::judge(&mut held).await?;
    commit(held, server).await
}

async fn get_ready(
    login: Login,
    player: &Option<String>,
    is_trade: bool,
    server: &Server,
) -> Result<(), Refusal> {
    if is_trade && player.is_none() {
        return Err(Refusal::Rule("Trade from within the adventure, where your purse is."));
    }
    match server.db.meeting_of::<Table>(login.account).await? {
        Some(Table { race: Some(_), outcome: None, .. }) => {
            Err(Refusal::Rule("Finish your race first."))
        }
        Some(_) => leave(login, false, server).await,
        None => Ok(()),
    }
}

/// The first side is the login's own.
pub async fn propose(
    login: Login,
    sides: [Side; 2],
    challenge: Option<Challenge>,
    server: &Server,
) -> Result<MeetingId, Refusal> {
    get_ready(login, &sides[0].player, challenge.is_none(), server).await?;
    let table = Table { version: 0, sides, challenge, race: None, outcome: None };
    let held = server.db.new_meeting(login, table).await?;
    let id = held.id;
    held.commit().await.map(|_| id).map_err(Refusal::from)
}

pub async fn accept(
    login: Login,
    id: MeetingId,
    (player, is_trade): (Option<String>, bool),
    server: &Server,
) -> Result<(), Refusal> {
    get_ready(login, &player, is_trade, server).await?;
    let mut held = server
        .db
        .hold_meeting::<Table>(id)
        .await?
        .filter(|it| it.value.outcome.is_none())
        .ok_or(GONE)?;
    held.admit(login).await?;
    let side = &mut held.value.sides[1];
    if side.account != login.account || side.is_seated {
        return Err(GONE);
    }
    (side.is_seated, side.player) = (true, player);
    held.seat(login.account).await?;
    commit(held, server).await
}

pub async fn decline(account: AccountId, id: MeetingId, server: &Server) -> Result<(), Refusal> {
    let waits = |table: &Table| {
        table.outcome.is_none() && table.sides[1].account == account && !table.sides[1].is_seated
    };
    let Some(mut held) = server.db.hold_meeting::<Table>(id).await?.filter(|it| waits(&it.value))
    else {
        return Ok(());
    };
    held.value.outcome = Some(Outcome::Left(1));
    commit(held, server).await
}

pub async fn act(login: Login, act: TableAct, server: &Server) -> Result<(), Refusal> {
    if matches!(act, TableAct::Leave) {
        return leave(login, true, server).await;
    } else if matches!(act, TableAct::Agree(_)) {
        server.writer.flush(Some(login.account)).await?;
    }
    let is_open = |held: &Held<Table>| held.value.outcome.is_none() && held.value.race.is_none();
    let held = server.db.hold_own::<Table>(login).await?;
    let mut held = held.filter(is_open).ok_or(Refusal::Rule("It is too late for that."))?;
    let (side, before) = (side_of(&held.value, login.account)?, held.value.clone());
    let table = &mut held.value;
    match act {
        TableAct::Offer(goods) if table.challenge.is_none() => table.sides[side].goods = goods,
        TableAct::Terms(terms) if table.challenge.is_some() => table.challenge = Some(terms),
        TableAct::Agree(version) => {
            agree(&mut held, side, version, server).await?;
            return commit(held, server).await;
        }
        _ => {
            table.sides[side].has_agreed = false;
            return commit(held, server).await;
        }
    }
    if *table != before {
        (table.version, table.sides[side].changed) = (table.version + 1, db::now());
        table.sides.iter_mut().for_each(|side| side.has_agreed = false);
    }
    commit(held, server).await
}

async fn agree(
    held: &mut Held<Table>,
    side: usize,
    version: u32,
    server: &Server,
) -> Result<(), Refusal> {
    let (table, world) = (&mut held.value, server.world.world());
    if version != table.version
        || (0..TIME_TO_SEE).contains(&(db::now() - table.sides[1 - side].changed))
    {
        return Err(CHANGED);
    }
    table.sides[side].has_agreed = true;
    let is_agreed = table.sides.iter().all(|side| side.has_agreed);
    let accounts = [0, 1].map(|side| table.sides[side].account);
    if is_agreed {
        deals::lock(&mut held.tx, &accounts).await?;
    }
    for checked in [side, 1 - side].into_iter().take(1 + usize::from(is_agreed)) {
        let Side { account, player, .. } = &table.sides[checked];
        deals::require(&mut held.tx, *account, player.as_deref(), &cost(table, checked), world)
            .await?;
    }
    if is_agreed { strike(held).await } else { Ok(()) }
}

/// Carries out what both have agreed to.
async fn strike(Held { tx, value: table, .. }: &mut Held<Table>) -> Result<(), Refusal> {
    for side in 0..2 {
        let (Side { account, player, .. }, other) = (&table.sides[side], &table.sides[1 - side]);
        let deal = match table.challenge {
            Some(Challenge { stake: 0, .. }) => continue,
            Some(_) => Deal::new(
                format!("A stake against {}", other.name),
                Goods::default(),
                cost(table, side),
            ),
            None => Deal::new(
                format!("Traded with {}", other.name),
                other.goods.clone(),
                cost(table, side),
            ),
        };
        deals::post(tx, *account, player.as_deref(), deal).await?;
    }
    match table.challenge {
        None => table.outcome = Some(Outcome::Traded),
        Some(Challenge { game: GameKind::ForestWars, stake, .. }) => {
            let id =
                db::begin_match(tx, [0, 1].map(|side| table.sides[side].account), duel::header()?)
                    .await?;
            for side in table.sides.iter().filter(|_| stake > 0) {
                db::hold_stake(
                    tx,
                    id,
                    side.account,
                    side.player.as_deref().unwrap_or_default(),
                    stake,
                )
                .await?;
            }
            table.outcome = Some(Outcome::Match(id));
        }
        Some(_) => table.race = Some(Race { seed: db::random(), began: db::now() }),
    }
    Ok(())
}
