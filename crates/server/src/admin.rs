//! The operator's subcommands, and how a running server hears of them.

use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use vindication_app::online::News;
use vindication_app::{Message, printable};

use crate::db::{Database, Flag, Order};
use crate::error::{BANNED, StartError};
use crate::options::{Options, Task};
use crate::server::Server;
use crate::{meeting, ssh};

const LONGEST_ANNOUNCEMENT: usize = 200;
const BETWEEN_LOOKS: Duration = Duration::from_millis(500);
const BETWEEN_TIDIES: Duration = Duration::from_secs(60);

pub async fn run(task: &Task, options: &Options) -> Result<(), StartError> {
    let folder = options.data_folder()?;
    if options.database.is_none() && !Database::file_in(&folder).exists() {
        return Err(StartError::NoDatabase(folder));
    }
    let db = Database::open(options.database.as_deref(), &folder).await?;
    let flag = async |name: &str, flag, is_set| {
        let account =
            db.account_named(name).await?.ok_or_else(|| StartError::NoPlayer(name.into()))?;
        Ok::<_, StartError>(db.set_flag(account.id, flag, is_set).await?)
    };
    match task {
        Task::Ban { name } => flag(name, Flag::Banned, true).await?,
        Task::Unban { name } => flag(name, Flag::Banned, false).await?,
        Task::Mute { name } => flag(name, Flag::Muted, true).await?,
        Task::Unmute { name } => flag(name, Flag::Muted, false).await?,
        Task::Announce { text }
            if !(1..=LONGEST_ANNOUNCEMENT).contains(&text.trim().chars().count()) =>
        {
            return Err(StartError::Announcement(LONGEST_ANNOUNCEMENT));
        }
        Task::Announce { text } => db.announce(&printable(text.trim())).await?,
        Task::Backup { file } => db.back_up(file).await?,
        Task::Reports => {
            for report in db.reports().await? {
                writeln!(std::io::stdout(), "{}", serde_json::json!(report)).ok();
            }
        }
        Task::MoveTo { url } => {
            let key = ssh::as_text(&ssh::host_key(&folder)?);
            let target = match url.starts_with("postgres") {
                true => Database::open(Some(url), &folder).await?,
                false => return Err(StartError::WrongWay),
            };
            let rows = db.copy_into(&target, &key).await?;
            let words = format!(
                "Moved {rows} rows and the host key. Start each node with that --database."
            );
            writeln!(std::io::stdout(), "{words}").ok();
        }
    }
    db.close().await;
    Ok(())
}

/// Also tidies, and is how the server knows that the database can be read.
pub async fn obey_orders(server: Arc<Server>, mut last: i64) {
    let mut tidied = Instant::now();
    loop {
        tokio::time::sleep(BETWEEN_LOOKS).await;
        let looked = obey_new(&server, &mut last).await;
        if server.can_read.swap(looked.is_ok(), Ordering::Relaxed) != looked.is_ok() {
            match looked {
                Ok(()) => tracing::info!("the database can be read again"),
                Err(error) => tracing::error!(%error, "the database cannot be read"),
            }
        }
        if tidied.elapsed() > BETWEEN_TIDIES {
            tidied = Instant::now();
            server.gate.tidy(tidied);
            if server.town.is_leader() {
                server.db.forget_old_guests().await.ok();
                server.db.forget_old_notices().await.ok();
                meeting::tidy(&server).await.ok();
            }
        }
    }
}

async fn obey_new(server: &Server, last: &mut i64) -> sqlx::Result<()> {
    for (id, order) in server.db.orders_after(*last).await? {
        match order {
            Order::Announce(text) => {
                server.town.tell_all(|| Message::News(News::Announcement(text.clone())))
            }
            Order::Review(account) => match server.db.account(account).await? {
                Some(account) if account.is_banned => {
                    let login = server.town.find(account.id, |it| it.login);
                    login.into_iter().for_each(|login| server.town.send_away(login, BANNED));
                }
                Some(account) => server.town.update(&account),
                None => {}
            },
        }
        *last = id;
    }
    Ok(())
}
