//! One visit: from what the client asks for, through its login, to the last words on its screen.

mod claim;
mod command;
mod follow;
mod link;
mod online;
mod pump;
mod requests;
mod store;
mod townsman;

use std::net::IpAddr;
use std::sync::Arc;

use command::Wanted;
pub use link::PageLink;
use link::{Ended, Link, SshLink};
use pump::{Pump, Role};
use russh::Channel;
use russh::server::Msg;
use store::Store;
use tokio::sync::mpsc;
use vindication_app::online::{self as seam, OnlineStart, Seek};
use vindication_app::{Launch, Medium, Start};

use crate::db::{self, Account};
use crate::error::{BANNED, Refusal};
use crate::server::Server;

#[derive(Clone, Default)]
pub struct Visitor {
    /// The SSH user name, or one made up for a browser. It is only ever a suggestion.
    pub user: String,
    /// The fingerprint of the key that was proved, or of a browser's cookie.
    pub key: Option<String>,
    pub address: Option<IpAddr>,
}

pub async fn run_ssh(
    channel: Channel<Msg>,
    visitor: Visitor,
    refusal: Option<&'static str>,
    server: &Arc<Server>,
) {
    if let Some((link, command)) = SshLink::open(channel).await {
        run(Link::Ssh(link), &command, &visitor, refusal, server).await;
    }
}

pub async fn run_page(
    link: PageLink,
    command: &str,
    visitor: Visitor,
    refusal: Option<&'static str>,
    server: &Arc<Server>,
) {
    run(Link::Page(link), command, &visitor, refusal, server).await;
}

async fn run(
    mut link: Link,
    command: &str,
    visitor: &Visitor,
    refusal: Option<&'static str>,
    server: &Arc<Server>,
) {
    let ended = match refusal {
        Some(reason) => Err(Refusal::Rule(reason)),
        None => visit(&mut link, command, visitor, server).await,
    };
    link.close(ended.unwrap_or_else(|refusal| Ended::Failed(refusal.to_string()))).await;
}

async fn visit(
    link: &mut Link,
    command: &str,
    visitor: &Visitor,
    server: &Arc<Server>,
) -> Result<Ended, Refusal> {
    let (mut wanted, is_plain) = command::parse(command)?;
    if is_plain {
        link.prefer_plain();
    }
    let known = async || match &visitor.key {
        Some(key) => server.db.account_with_key(key).await,
        None => Ok(None),
    };
    let mut account = known().await?;
    if account.as_ref().is_some_and(|account| account.is_banned) {
        return Err(Refusal::Rule(BANNED));
    } else if let (Wanted::Export, Link::Ssh(link)) = (&wanted, &mut *link) {
        link.print(export(account, server).await?).await;
        return Ok(Ended::ByPlayer);
    } else if link.size().is_none() && link.medium() != Medium::Plain {
        return Err(Refusal::Rule(
            "The game needs a terminal. Give ssh the option -t, or the command plain.",
        ));
    }
    if let (None, Some(key)) = (&account, &visitor.key) {
        let suggestion: String = visitor.user.chars().take(40).collect();
        let start = Start::Online(OnlineStart::Welcome(suggestion));
        let (inbox, mut events) = mpsc::unbounded_channel();
        let role = Role::Newcomer { key: key.clone(), link_tries: 0 };
        let ended = Pump::new(launch(start, link, server), role, inbox, server)
            .run(link, &mut events)
            .await;
        account = known().await?.filter(|account| !account.is_banned);
        if account.is_none() || !matches!(ended, Ended::ByPlayer) {
            return Ok(ended);
        } else if let (Wanted::Title, Link::Page(_)) = (&wanted, &link) {
            // They have chosen Play already, on the front page.
            wanted = Wanted::Play;
        }
    }
    let account = match account {
        Some(account) => account,
        None => server.db.new_guest().await?,
    };
    let ended = play(link, wanted, &account, visitor, server).await;
    if account.is_guest {
        server.db.delete_account(account.id).await.ok();
    }
    ended
}

fn launch(start: Start, link: &Link, server: &Server) -> Launch {
    let mut launch = Launch::new(start, server.cover.clone(), db::random);
    (launch.terminal, launch.pictures) = (link.capabilities(), Arc::clone(&server.pictures));
    (launch.medium, launch.computer_seed) = (link.medium(), db::random());
    launch
}

async fn play(
    link: &mut Link,
    wanted: Wanted,
    account: &Account,
    visitor: &Visitor,
    server: &Arc<Server>,
) -> Result<Ended, Refusal> {
    let (inbox, mut events) = mpsc::unbounded_channel();
    let store = Store::open(account, visitor.key.clone(), &inbox, server).await?;
    let login = store.login;
    let start = match wanted {
        Wanted::Title if server.duels.of_account(account.id).is_some() => {
            Start::Online(OnlineStart::Duel(Seek::ByRating))
        }
        Wanted::Title | Wanted::Export => Start::Title,
        Wanted::Play => {
            let latest = server.db.player_names(account.id).await?.into_iter().next();
            Start::Player(latest.map_or_else(|| account.name.parse(), Ok)?)
        }
        Wanted::Screen(start) => start,
    };
    if store.settings().prefers_plain() {
        link.prefer_plain();
    }
    let mut launch = launch(start, link, server);
    launch.settings = Ok(store.settings());
    launch.account = Some(seam::Account {
        name: account.name.clone(),
        is_guest: account.is_guest,
        card: store.card(),
        world: server.world.clone(),
    });
    server.metrics.logins.add(1);
    tracing::info!(
        account = account.id,
        login = login.number,
        address = visitor.address.map(tracing::field::display),
        "a login"
    );

    let mut pump = Pump::new(launch, Role::Player(Box::new(store)), inbox, server);
    let ended = pump.run(link, &mut events).await;
    pump.stop_following();
    let is_saved = server.writer.flush(Some(account.id)).await.is_ok();
    pump.close().await;
    tracing::info!(account = account.id, ?ended, is_saved, "a logout");
    Ok(match ended {
        Ended::ByPlayer | Ended::ByServer(_) | Ended::ForNow(_) if !is_saved => Ended::Failed(
            "The server's database is not answering, so the last of your play is not saved yet."
                .into(),
        ),
        ended => ended,
    })
}

/// Takes over no login, so it can be done while playing.
pub async fn export(account: Option<Account>, server: &Server) -> Result<String, Refusal> {
    let account =
        account.ok_or(Refusal::Rule("This key has no account here, so there is no save."))?;
    server.writer.flush(Some(account.id)).await?;
    let save = server.db.latest_save(account.id, server.world.world()).await?;
    let save =
        save.ok_or(Refusal::Rule("You have not begun the adventure, so there is no save."))?;
    Ok(serde_json::to_string_pretty(&save)? + "\n")
}
