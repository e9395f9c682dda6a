//! The file of the cases that are played outside any adventure.

use std::path::PathBuf;

use jiff::civil::Date;

use super::{Home, StoreError, document};
use crate::cases::{CaseLog, Investigation};

impl Home {
    fn case_log_path(&self) -> PathBuf {
        self.data.join("case-log.json")
    }

    pub fn case_log(&self) -> Result<CaseLog, StoreError> {
        Ok(document::read(&self.case_log_path(), CaseLog::FORMAT)?.unwrap_or_default())
    }

    /// Stores one case while other processes wait. Returns a notice if the file was damaged.
    pub fn enter_case(
        &self,
        investigation: &Investigation,
        today: Date,
    ) -> Result<Option<String>, StoreError> {
        let enter = |log: &mut CaseLog| log.enter(investigation, today);
        document::update(&self.case_log_path(), CaseLog::FORMAT, enter)
    }
}
