//! Reads an account's saves, checkpoints and documents.

use sqlx::{query, query_as, query_scalar};
use vindication_core::adventure::Progress;
use vindication_core::save::PlayerId;

use super::Database;
use super::accounts::AccountId;
use crate::error::Refusal;

impl Database {
    /// The most recently saved first.
    pub async fn player_names(&self, account: AccountId) -> sqlx::Result<Vec<PlayerId>> {
        let sql = "SELECT player FROM saves WHERE account = $1 ORDER BY saved DESC";
        let names: Vec<String> = query_scalar(sql).bind(account).fetch_all(&self.readers).await?;
        Ok(names.iter().filter_map(|name| name.parse().ok()).collect())
    }

    pub async fn save(&self, account: AccountId, player: &PlayerId) -> Result<Progress, Refusal> {
        let sql = "SELECT progress FROM saves WHERE account = $1 AND player = $2";
        let text: String =
            query_scalar(sql).bind(account).bind(player.as_str()).fetch_one(&self.readers).await?;
        Ok(serde_json::from_str(&text)?)
    }

    pub async fn latest_save(&self, account: AccountId) -> Result<Option<Progress>, Refusal> {
        match self.player_names(account).await?.first() {
            Some(player) => self.save(account, player).await.map(Some),
            None => Ok(None),
        }
    }

    pub async fn checkpoints(
        &self,
        account: AccountId,
        player: &PlayerId,
    ) -> Result<Vec<(String, Progress)>, Refusal> {
        let sql = "SELECT topic, progress FROM checkpoints WHERE account = $1 AND player = $2 ORDER BY decisions";
        let rows: Vec<(String, String)> =
            query_as(sql).bind(account).bind(player.as_str()).fetch_all(&self.readers).await?;
        rows.into_iter().map(|(topic, text)| Ok((topic, serde_json::from_str(&text)?))).collect()
    }

    pub async fn delete_player(&self, account: AccountId, player: &PlayerId) -> sqlx::Result<()> {
        let mut tx = self.begin().await?;
        for sql in [
            "DELETE FROM saves WHERE account = $1 AND player = $2",
            "DELETE FROM checkpoints WHERE account = $1 AND player = $2",
        ] {
            query(sql).bind(account).bind(player.as_str()).execute(&mut *tx).await?;
        }
        tx.commit().await
    }

    /// Each one's kind, and its JSON.
    pub async fn documents(&self, account: AccountId) -> sqlx::Result<Vec<(String, String)>> {
        query_as("SELECT kind, body FROM documents WHERE account = $1")
            .bind(account)
            .fetch_all(&self.readers)
            .await
    }
}
