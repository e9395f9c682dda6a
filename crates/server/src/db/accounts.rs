//! Accounts: their names, ratings and logins.

use skillratings::glicko2::Glicko2Rating;
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, FromRow, Row, query, query_as, query_scalar};
use vindication_app::online::Rated;

use super::{Database, now, today};
use crate::error::Refusal;
use crate::names;

pub type AccountId = i64;

/// A rating is provisional while its deviation is at least this.
const PROVISIONAL_FROM: f64 = 110.0;
const LADDER_ROWS: i64 = 100;
/// A guest whose server crashed is forgotten after this many milliseconds without a write.
const GUESTS_LAST: i64 = 24 * 60 * 60 * 1000;

#[derive(Debug, Clone, Default)]
pub struct Account {
    pub id: AccountId,
    pub name: String,
    pub is_guest: bool,
    pub is_banned: bool,
    pub is_muted: bool,
    pub rating: Glicko2Rating,
}

/// One connection's right to write an account. A newer login takes it away.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Login {
    pub account: AccountId,
    pub number: i64,
}

pub enum Flag {
    Banned,
    Muted,
}

impl FromRow<'_, AnyRow> for Account {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        let flag = |column| row.try_get::<i64, _>(column).map(|number| number != 0);
        Ok(Self {
            id: row.try_get("id")?,
            name: row.try_get("name")?,
            is_guest: flag("is_guest")?,
            is_banned: flag("is_banned")?,
            is_muted: flag("is_muted")?,
            rating: Glicko2Rating {
                rating: row.try_get("rating")?,
                deviation: row.try_get("deviation")?,
                volatility: row.try_get("volatility")?,
            },
        })
    }
}

impl Account {
    pub fn rated(&self) -> Rated {
        Rated {
            name: self.name.clone(),
            rating: (!self.is_guest).then_some(self.rating.rating.round() as i64),
            is_provisional: self.rating.deviation >= PROVISIONAL_FROM,
        }
    }
}

/// Returns whether the name was free.
async fn reserve_name(
    db: &mut AnyConnection,
    account: AccountId,
    name: &str,
) -> sqlx::Result<bool> {
    for form in names::forms(name) {
        let sql = "INSERT INTO name_forms VALUES ($1, $2) ON CONFLICT DO NOTHING";
        if query(sql).bind(form).bind(account).execute(&mut *db).await?.rows_affected() == 0 {
            return Ok(false);
        }
    }
    Ok(true)
}

impl Database {
    pub async fn account(&self, id: AccountId) -> sqlx::Result<Option<Account>> {
        query_as("SELECT * FROM accounts WHERE id = $1")
            .bind(id)
            .fetch_optional(&self.readers)
            .await
    }

    pub async fn account_with_key(&self, fingerprint: &str) -> sqlx::Result<Option<Account>> {
        let sql =
            "SELECT a.* FROM accounts a JOIN keys k ON k.account = a.id WHERE fingerprint = $1";
        query_as(sql).bind(fingerprint).fetch_optional(&self.readers).await
    }

    /// By the name, or by any that could be mistaken for it.
    pub async fn account_named(&self, name: &str) -> sqlx::Result<Option<Account>> {
        let sql =
            "SELECT a.* FROM accounts a JOIN name_forms n ON n.account = a.id WHERE form = $1";
        for form in names::forms(name).into_iter().filter(|form| !form.contains('\0')) {
            if let Some(account) = query_as(sql).bind(form).fetch_optional(&self.readers).await? {
                return Ok(Some(account));
            }
        }
        Ok(None)
    }

    pub async fn register(&self, name: &str, fingerprint: &str) -> Result<(), Refusal> {
        let mut tx = self.begin().await?;
        let sql = "INSERT INTO accounts (name, is_guest, seen) VALUES ($1, 0, $2) RETURNING id";
        let id: AccountId = query_scalar(sql).bind(name).bind(now()).fetch_one(&mut *tx).await?;
        let sql = "INSERT INTO keys VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
        let key = query(sql)
            .bind(fingerprint)
            .bind(id)
            .bind(today().to_string())
            .execute(&mut *tx)
            .await?;
        if key.rows_affected() == 0 {
            // Another connection has just given this key an account, and that one stands.
            return Ok(());
        } else if !reserve_name(&mut tx, id, name).await? {
            return Err(Refusal::Rule(
                "That name, or one that looks like it, is taken. If it is yours, press Tab to link this key.",
            ));
        }
        tracing::info!(account = id, name, "a new account");
        Ok(tx.commit().await?)
    }

    pub async fn new_guest(&self) -> sqlx::Result<Account> {
        let mut tx = self.begin().await?;
        let sql = "INSERT INTO accounts (name, is_guest, seen) VALUES ('', 1, $1) RETURNING *";
        let mut guest: Account = query_as(sql).bind(now()).fetch_one(&mut *tx).await?;
        guest.name = format!("Guest {}", guest.id);
        query("UPDATE accounts SET name = $1 WHERE id = $2")
            .bind(&guest.name)
            .bind(guest.id)
            .execute(&mut *tx)
            .await?;
        reserve_name(&mut tx, guest.id, &guest.name).await?;
        tx.commit().await.map(|()| guest)
    }

    pub async fn log_in(&self, account: AccountId) -> sqlx::Result<Login> {
        let mut tx = self.begin().await?;
        let sql = "UPDATE accounts SET login = login + 1, seen = $1 WHERE id = $2 RETURNING login";
        let number = query_scalar(sql).bind(now()).bind(account).fetch_one(&mut *tx).await?;
        tx.commit().await.map(|()| Login { account, number })
    }

    /// Its matches stay for its opponents, without its name.
    pub async fn delete_account(&self, account: AccountId) -> sqlx::Result<()> {
        let mut tx = self.begin().await?;
        let sql = "UPDATE seats SET name = '(deleted)' WHERE account = $1 AND rating IS NOT NULL";
        query(sql).bind(account).execute(&mut *tx).await?;
        query("DELETE FROM accounts WHERE id = $1").bind(account).execute(&mut *tx).await?;
        tx.commit().await
    }

    pub async fn forget_old_guests(&self) -> sqlx::Result<()> {
        let sql = "DELETE FROM accounts WHERE is_guest = 1 AND seen < $1";
        query(sql).bind(now() - GUESTS_LAST).execute(&self.writers).await.map(drop)
    }

    pub async fn ladder(&self) -> sqlx::Result<Vec<Rated>> {
        let sql = "SELECT * FROM accounts WHERE rated_matches > 0 AND is_banned = 0 \
                   ORDER BY rating DESC, id LIMIT $1";
        let accounts: Vec<Account> =
            query_as(sql).bind(LADDER_ROWS).fetch_all(&self.readers).await?;
        Ok(accounts.iter().map(Account::rated).collect())
    }
}
