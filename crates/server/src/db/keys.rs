//! An account's keys, and the one-time codes that link another.

use sqlx::{query, query_as, query_scalar};
use vindication_app::online::KeyEntry;

use super::accounts::AccountId;
use super::{Database, date_of, hash_of, now, random, today};
use crate::error::Refusal;
use crate::limits;

/// No two of these look alike.
const ALPHABET: &[u8; 32] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
/// A code's first characters find it, so that wrong tries can be counted against it.
const SELECTOR: usize = 4;
const CODE_LENGTH: usize = 12;
const WRONG_CODE: Refusal = Refusal::Rule("That code is wrong, used or too old.");

impl Database {
    pub async fn keys(
        &self,
        account: AccountId,
        in_use: Option<&str>,
    ) -> sqlx::Result<Vec<KeyEntry>> {
        let sql =
            "SELECT fingerprint, added FROM keys WHERE account = $1 ORDER BY added, fingerprint";
        let rows: Vec<(String, String)> =
            query_as(sql).bind(account).fetch_all(&self.readers).await?;
        let entry = |(fingerprint, added): (String, String)| KeyEntry {
            is_in_use: in_use == Some(&fingerprint),
            added: date_of(&added),
            fingerprint,
        };
        Ok(rows.into_iter().map(entry).collect())
    }

    pub async fn remove_key(&self, account: AccountId, fingerprint: &str) -> Result<(), Refusal> {
        let sql = "DELETE FROM keys WHERE account = $1 AND fingerprint = $2 \
                   AND (SELECT COUNT(*) FROM keys WHERE account = $1) > 1";
        match query(sql)
            .bind(account)
            .bind(fingerprint)
            .execute(&self.writers)
            .await?
            .rows_affected()
        {
            0 => Err(Refusal::Rule("That is the account's only key. Link another first.")),
            _ => Ok(()),
        }
    }

    /// It replaces any earlier code of the account.
    pub async fn new_link_code(&self, account: AccountId) -> Result<String, Refusal> {
        let bits = random();
        let code: String = (0..CODE_LENGTH)
            .map(|nth| char::from(ALPHABET[(bits >> (5 * nth)) as usize % 32]))
            .collect();
        let mut tx = self.begin().await?;
        let keys: i64 = query_scalar("SELECT COUNT(*) FROM keys WHERE account = $1")
            .bind(account)
            .fetch_one(&mut *tx)
            .await?;
        if keys >= limits::KEYS {
            return Err(Refusal::Rule(
                "This account has as many keys as it may. Remove one first.",
            ));
        }
        let sql = "DELETE FROM link_codes WHERE account = $1 OR selector = $2 OR expires < $3";
        query(sql).bind(account).bind(&code[..SELECTOR]).bind(now()).execute(&mut *tx).await?;
        query("INSERT INTO link_codes VALUES ($1, $2, $3, $4, 0)")
            .bind(account)
            .bind(&code[..SELECTOR])
            .bind(hash_of(&code))
            .bind(now() + limits::LINK_CODE_LASTS.as_millis() as i64)
            .execute(&mut *tx)
            .await?;
        tx.commit().await?;
        Ok([&code[..4], &code[4..8], &code[8..]].join("-"))
    }

    /// The code may be typed in any letter case, with or without its hyphens.
    pub async fn link_key(&self, typed: &str, fingerprint: &str) -> Result<(), Refusal> {
        let code: String =
            typed.to_uppercase().chars().filter(char::is_ascii_alphanumeric).collect();
        let mut tx = self.begin().await?;
        let sql = "UPDATE link_codes SET tries = tries + 1 WHERE selector = $1 AND tries < $2 \
                   AND expires >= $3 RETURNING account, secret_hash";
        let tried = query_as(sql)
            .bind(code.get(..SELECTOR).ok_or(WRONG_CODE)?)
            .bind(limits::LINK_TRIES)
            .bind(now());
        let found: Option<(AccountId, String)> = tried.fetch_optional(&mut *tx).await?;
        let Some((account, _)) = found.filter(|(_, hash)| *hash == hash_of(&code)) else {
            tx.commit().await?;
            return Err(WRONG_CODE);
        };
        query("DELETE FROM link_codes WHERE account = $1").bind(account).execute(&mut *tx).await?;
        let sql = "INSERT INTO keys VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
        query(sql)
            .bind(fingerprint)
            .bind(account)
            .bind(today().to_string())
            .execute(&mut *tx)
            .await?;
        tracing::info!(account, "a key is linked");
        Ok(tx.commit().await?)
    }
}
