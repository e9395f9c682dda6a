//! Parties, and the case that each solves together.

use std::sync::Arc;

use vindication_app::town::{MeetingId, Party, PartyCase};
use vindication_core::adventure::{Deal, Goods};
use vindication_core::cases::{Code, Investigation, Move, Request};
use vindication_core::games::{Difficulty, Status};
use vindication_core::{Command, Play};

use crate::db::{self, AccountId, Held, Login, deals};
use crate::error::Refusal;
use crate::server::Server;
use crate::town::{Bulletin, Matter, Pursuit, Town};
use crate::{limits, week};

const MOST_MEMBERS: usize = 4;
/// For this many milliseconds a new case waits for members who have not come to it.
const TIME_TO_COME: i64 = 60_000;
const NO_PARTY: Refusal = Refusal::Rule("You have no party. Invite someone first.");
const FULL: Refusal = Refusal::Rule("A party has at most four members.");

pub fn accounts_of(party: &Party) -> Vec<AccountId> {
    party.members.iter().map(|(account, _)| *account).collect()
}

fn is_open(party: &Party) -> bool {
    party.case.as_ref().is_some_and(|case| case.investigation.status() == Status::Playing)
}

/// The names of the members who are at the case, or still expected. `own` always is.
fn attending<'a>(party: &'a Party, own: AccountId, town: &Town) -> Vec<&'a String> {
    let is_new = party.case.as_ref().is_some_and(|case| db::now() < case.began + TIME_TO_COME);
    let attends = |account| {
        account == own || town.pursues(account, Pursuit::PartyCase) || is_new && town.has(account)
    };
    party.members.iter().filter(|(account, _)| attends(*account)).map(|(_, name)| name).collect()
}

/// Suspects are dealt round the party. Those of a member who is away go to the others.
pub fn questioners(party: &Party, own: AccountId, town: &Town) -> Vec<String> {
    let (present, members) = (attending(party, own, town), &party.members);
    let suspects = party.case.as_ref().map_or(0, |case| case.investigation.case().suspects.len());
    let questioner = |who: usize| {
        let dealt = members.get(who % members.len().max(1)).map(|(_, name)| name);
        let stand_in = present.get(who / members.len().max(1) % present.len().max(1)).copied();
        dealt.filter(|name| present.contains(name)).or(stand_in).cloned().unwrap_or_default()
    };
    (0..suspects).map(questioner).collect()
}

pub async fn commit(held: Held<Party>, server: &Server) -> Result<Party, Refusal> {
    let party = held.commit().await?;
    server.town.post(Bulletin::Changed(accounts_of(&party), Matter::Party));
    Ok(party)
}

/// Makes a party if the login has none.
pub async fn invite(
    login: Login,
    own_name: &str,
    guest: (AccountId, String),
    server: &Server,
) -> Result<MeetingId, Refusal> {
    let alone = Party { members: vec![(login.account, own_name.into())], ..Party::default() };
    let mut held = match server.db.hold_own::<Party>(login).await? {
        Some(held) => held,
        None => server.db.new_meeting(login, alone).await?,
    };
    let (id, Party { members, invited, .. }) = (held.id, &mut held.value);
    if members.contains(&guest) {
        return Err(Refusal::Rule("They are in your party already."));
    } else if members.len() >= MOST_MEMBERS {
        return Err(FULL);
    }
    invited.retain(|other| *other != guest);
    invited.insert(0, guest);
    invited.truncate(MOST_MEMBERS - members.len());
    commit(held, server).await.map(|_| id)
}

pub async fn answer(
    login: Login,
    id: MeetingId,
    accepts: bool,
    server: &Server,
) -> Result<Party, Refusal> {
    const LAPSED: Refusal = Refusal::Rule("That invitation has lapsed.");
    let invitation =
        |party: &Party| party.invited.iter().position(|(account, _)| *account == login.account);
    if accepts {
        // Nobody leaves their own party for one that will not have them.
        server
            .db
            .hold_meeting::<Party>(id)
            .await?
            .and_then(|held| invitation(&held.value))
            .ok_or(LAPSED)?;
        leave(login, server).await?;
    }
    let mut held = server.db.hold_meeting::<Party>(id).await?.ok_or(LAPSED)?;
    held.admit(login).await?;
    let at = invitation(&held.value).ok_or(LAPSED)?;
    let guest = held.value.invited.remove(at);
    if accepts {
        held.value.members.push(guest);
        held.seat(login.account).await?;
    }
    commit(held, server).await
}

/// Returns those who remain.
pub async fn leave(login: Login, server: &Server) -> Result<Option<Party>, Refusal> {
    let Some(mut held) = server.db.hold_own::<Party>(login).await? else { return Ok(None) };
    held.value.members.retain(|(account, _)| *account != login.account);
    held.unseat(login.account).await?;
    commit(held, server).await.map(Some)
}

pub async fn begin_case(
    login: Login,
    difficulty: Difficulty,
    server: &Server,
) -> Result<Party, Refusal> {
    let is_ready =
        |party: &Party| match party.members.iter().filter(|it| server.town.has(it.0)).count() {
            _ if is_open(party) => Err(Refusal::Rule("Your party has a case already.")),
            ..2 => Err(Refusal::Rule("It takes two members who are online.")),
            _ => Ok(()),
        };
    is_ready(&server.db.meeting_of(login.account).await?.ok_or(NO_PARTY)?)?;
    let request =
        Request::for_code(Arc::clone(server.world.world()), Code::new(difficulty, db::random()))?;
    let investigation = Investigation::for_party(server.compute(move || request.generate()).await);
    let mut held = server.db.hold_own::<Party>(login).await?.ok_or(NO_PARTY)?;
    is_ready(&held.value)?;
    let (moves, proposal, questioners) = Default::default();
    held.value.case =
        Some(PartyCase { began: db::now(), investigation, moves, proposal, questioners });
    commit(held, server).await
}

pub async fn make_move(
    login: Login,
    name: &str,
    (room, action): (usize, Move),
    server: &Server,
) -> Result<(), Refusal> {
    let held = server.db.hold_own::<Party>(login).await?.filter(|held| is_open(&held.value));
    let mut held = held.ok_or(Refusal::Rule("The case is closed."))?;
    let needed: Vec<_> =
        attending(&held.value, login.account, &server.town).into_iter().cloned().collect();
    let partners = questioners(&held.value, login.account, &server.town);
    let partners = partners.into_iter().map(|it| (it != name).then_some(it)).collect();
    let accounts = accounts_of(&held.value);
    let case = held.value.case.as_mut().ok_or(NO_PARTY)?;
    if case.moves.len() >= limits::PARTY_MOVES && !matches!(action, Move::Accuse(_) | Move::GiveUp)
    {
        return Err(Refusal::Rule("The notebook is full. It is time to accuse someone."));
    }
    // The rules judge the move as its maker would make it, and then it is made for everyone.
    let (mut own, mut shared) =
        (Play::from(case.investigation.clone()), Play::from(case.investigation.clone()));
    own.apply(&Command::Divide { partners })?;
    own.apply(&Command::Case { action: Move::Go(room) })?;
    if !matches!(action, Move::Hint) {
        own.apply(&Command::Case { action })?;
    }
    if matches!(action, Move::Accuse(_) | Move::GiveUp) {
        let mut backers =
            case.proposal.take().filter(|it| it.0 == action).map(|it| it.1).unwrap_or_default();
        backers.extend((!backers.iter().any(|it| it == name)).then(|| name.to_owned()));
        if !needed.iter().all(|member| backers.contains(member)) {
            case.proposal = Some((action, backers));
            return commit(held, server).await.map(drop);
        }
    }
    shared.apply(&Command::Partner { name: name.into(), room, action })?;
    case.investigation = shared.investigation().expect("this play is a case").clone();
    case.moves.push((name.into(), room, action));
    let is_solved = case.investigation.status() == Status::Won;
    if is_solved {
        pay(&mut held.tx, &accounts, case, server).await?;
    }
    commit(held, server).await?;
    if is_solved {
        server.town.post(Bulletin::Changed(accounts, Matter::Deals));
        server.town.post(Bulletin::Week);
    }
    Ok(())
}

/// Each member gets the whole fee.
async fn pay(
    tx: &mut sqlx::AnyConnection,
    accounts: &[AccountId],
    case: &PartyCase,
    server: &Server,
) -> sqlx::Result<()> {
    let ((gold, xp), title) =
        (case.investigation.fee(server.world.world()), &case.investigation.case().title);
    let mut fee = Deal::new(format!("Solved {title}"), Goods::of_gold(gold), Goods::default());
    fee.xp = xp;
    deals::lock(tx, accounts).await?;
    for &account in accounts {
        deals::post(tx, account, None, fee.clone()).await?;
        db::set_share(
            tx,
            db::this_week(),
            account,
            &format!("party {}", case.began),
            week::FOR_A_CASE,
        )
        .await?;
    }
    db::post_notice(tx, accounts, &format!("solved {title}.")).await
}
