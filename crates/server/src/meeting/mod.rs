//! What players do together, each step in one transaction: tables, and parties.

pub mod party;
pub mod race;
pub mod table;

use std::time::Duration;

use vindication_app::town::{Party, Table};

use crate::error::Refusal;
use crate::server::Server;

/// With nothing done for this long, a table is cleared and a race is judged as it stands.
const TABLES_LAST: Duration = Duration::from_secs(15 * 60);
const PARTIES_LAST: Duration = Duration::from_secs(7 * 24 * 60 * 60);

pub async fn tidy(server: &Server) -> Result<(), Refusal> {
    for id in server.db.idle_meetings::<Table>(TABLES_LAST).await? {
        let Some(mut held) = server.db.hold_meeting::<Table>(id).await? else { continue };
        match (held.value.outcome, held.value.race) {
            (None, Some(_)) => {
                (0..2).for_each(|side| race::finish(&mut held.value, side, Default::default()));
                race::judge(&mut held).await?;
            }
            _ => held.dissolve().await?,
        }
        table::commit(held, server).await?;
    }
    for id in server.db.idle_meetings::<Party>(PARTIES_LAST).await? {
        if let Some(mut held) = server.db.hold_meeting::<Party>(id).await? {
            held.dissolve().await?;
            party::commit(held, server).await?;
        }
    }
    Ok(())
}
