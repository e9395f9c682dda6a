//! Follows the week's goal, posts its news, and pays its helpers.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{sleep, timeout};
use vindication_app::town::Week;
use vindication_core::adventure::{Deal, Goods};

use crate::db;
use crate::server::Server;
use crate::town::{Bulletin, Matter};

pub const FOR_AN_ERRAND: i64 = 1;
pub const FOR_A_CASE: i64 = 2;
/// Nobody finishes a week alone before anyone else has come.
const FEWEST_PLAYERS: i64 = 2;
const BETWEEN_LOOKS: Duration = Duration::from_secs(30);
/// By then a share has been written with its save, and a busy town's are read together.
const AFTER_A_SHARE: Duration = Duration::from_secs(1);

pub async fn keep(server: Arc<Server>) {
    while !server.world.world().goals.is_empty() {
        if let Ok(week) = look(&server).await {
            server.town.set_week(Some(week));
        }
        timeout(BETWEEN_LOOKS, server.town.new_share.notified()).await.ok();
        sleep(AFTER_A_SHARE).await;
    }
}

async fn look(server: &Server) -> sqlx::Result<Week> {
    let (goals, number) = (&server.world.world().goals, db::this_week());
    let at = number as usize % goals.len();
    let (goal, (done, players, reached)) = (&goals[at], server.db.week(number).await?);
    let (needed, last) =
        (u64::from(goal.each) * players.max(FEWEST_PLAYERS) as u64, goal.stages.len() - 1);
    // More players raise what is needed, but take no stage back.
    let done = (done as u64).max((reached.unwrap_or(0) as u64 * needed).div_ceil(last as u64));
    let stage = goal.stage_at(done, needed);
    if reached < Some(stage as i64) {
        let mut pay = Deal::new(&goal.title, Goods::of_gold(goal.gold), Goods::default());
        pay.xp = goal.xp;
        let (news, pay) = (&goal.stages[stage].text, (stage == last).then_some(pay));
        let helpers = server.db.reach_stage(number, stage as i64, news, pay).await?;
        server.town.post(Bulletin::Changed(helpers, Matter::Deals));
    }
    Ok(Week { goal: at, done, needed })
}
