//! Tables and parties. Each is one row of JSON, which is changed under its lock.

use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::{Any, Transaction, query, query_as, query_scalar};
use vindication_app::town::{MeetingId, Party, Table};

use super::accounts::{AccountId, Login};
use super::{Database, now};
use crate::error::{Refusal, TAKEN_OVER};

pub trait Meeting: Serialize + DeserializeOwned {
    const KIND: &str;
}

impl Meeting for Table {
    const KIND: &str = "table";
}

impl Meeting for Party {
    const KIND: &str = "party";
}

/// A meeting that nobody else can change until this is committed or dropped.
pub struct Held<T> {
    pub tx: Transaction<'static, Any>,
    pub id: MeetingId,
    pub value: T,
}

impl<T: Meeting> Held<T> {
    /// Refuses a login that is no longer its account's newest.
    pub async fn admit(&mut self, Login { account, number }: Login) -> Result<(), Refusal> {
        let fence =
            query("SELECT 1 FROM accounts WHERE id = $1 AND login = $2").bind(account).bind(number);
        fence.fetch_optional(&mut *self.tx).await?.map(drop).ok_or(Refusal::Rule(TAKEN_OVER))
    }

    pub async fn seat(&mut self, account: AccountId) -> sqlx::Result<()> {
        let row = query("INSERT INTO attendees VALUES ($1, $2, $3)").bind(account).bind(T::KIND);
        row.bind(self.id).execute(&mut *self.tx).await.map(drop)
    }

    /// The meeting goes with its last attendee.
    pub async fn unseat(&mut self, account: AccountId) -> sqlx::Result<()> {
        let sql = "DELETE FROM attendees WHERE meeting = $1 AND account = $2";
        query(sql).bind(self.id).bind(account).execute(&mut *self.tx).await?;
        let sql = "DELETE FROM meetings WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM attendees WHERE meeting = $1)";
        query(sql).bind(self.id).execute(&mut *self.tx).await.map(drop)
    }

    pub async fn dissolve(&mut self) -> sqlx::Result<()> {
        query("DELETE FROM meetings WHERE id = $1")
            .bind(self.id)
            .execute(&mut *self.tx)
            .await
            .map(drop)
    }

    pub async fn commit(mut self) -> sqlx::Result<T> {
        let body = serde_json::to_string(&self.value).expect("a meeting is plain JSON");
        let sql = "UPDATE meetings SET body = $1, changed = $2 WHERE id = $3";
        query(sql).bind(body).bind(now()).bind(self.id).execute(&mut *self.tx).await?;
        self.tx.commit().await.map(|()| self.value)
    }
}

impl Database {
    pub async fn meeting_of<T: Meeting>(&self, account: AccountId) -> Result<Option<T>, Refusal> {
        let sql = "SELECT body FROM attendees a JOIN meetings ON id = meeting WHERE account = $1 AND a.kind = $2";
        let body: Option<String> =
            query_scalar(sql).bind(account).bind(T::KIND).fetch_optional(&self.readers).await?;
        Ok(body.map(|body| serde_json::from_str(&body)).transpose()?)
    }

    pub async fn new_meeting<T: Meeting>(
        &self,
        login: Login,
        value: T,
    ) -> Result<Held<T>, Refusal> {
        let mut tx = self.begin().await?;
        let sql = "INSERT INTO meetings (kind, changed, body) VALUES ($1, 0, '') RETURNING id";
        let id = query_scalar(sql).bind(T::KIND).fetch_one(&mut *tx).await?;
        let mut held = Held { tx, id, value };
        held.admit(login).await?;
        held.seat(login.account).await?;
        Ok(held)
    }

    pub async fn hold_meeting<T: Meeting>(
        &self,
        id: MeetingId,
    ) -> Result<Option<Held<T>>, Refusal> {
        self.hold(
            "UPDATE meetings SET kind = kind WHERE id = $1 AND kind = $2 RETURNING id, body",
            id,
        )
        .await
    }

    /// The one that a login attends.
    pub async fn hold_own<T: Meeting>(&self, login: Login) -> Result<Option<Held<T>>, Refusal> {
        let sql = "UPDATE meetings SET kind = kind WHERE id = \
                   (SELECT meeting FROM attendees WHERE account = $1 AND kind = $2) RETURNING id, body";
        let Some(mut held) = self.hold(sql, login.account).await? else { return Ok(None) };
        held.admit(login).await.map(|()| Some(held))
    }

    async fn hold<T: Meeting>(
        &self,
        sql: &'static str,
        key: i64,
    ) -> Result<Option<Held<T>>, Refusal> {
        let mut tx = self.begin().await?;
        let row: Option<(MeetingId, String)> =
            query_as(sql).bind(key).bind(T::KIND).fetch_optional(&mut *tx).await?;
        let Some((id, body)) = row else { return Ok(None) };
        Ok(Some(Held { tx, id, value: serde_json::from_str(&body)? }))
    }

    pub async fn idle_meetings<T: Meeting>(&self, idle: Duration) -> sqlx::Result<Vec<MeetingId>> {
        let sql = "SELECT id FROM meetings WHERE kind = $1 AND changed < $2";
        query_scalar(sql)
            .bind(T::KIND)
            .bind(now() - idle.as_millis() as i64)
            .fetch_all(&self.readers)
            .await
    }
}
