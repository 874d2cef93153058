//! The record of side effects: "started" before each, and its result after.

mod database;

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, SystemTime, UNIX_EPOCH};
use std::{error::Error, fmt, path::Path};

use contract_core::{CallKey, CallStatus, ToolOutput};
use database::{Database, with_pool};
use sqlx::{query, query_as, query_scalar};

/// The record that keeps a side effect from running twice. Clones share their connections.
///
/// Any number of processes may use one ledger. It stores calls' arguments and results.
#[derive(Clone)]
pub struct Ledger(Database);

/// A call that started and has no result: it is still running, or its outcome is unknown.
#[derive(Clone)]
#[non_exhaustive]
pub struct UnsettledCall {
    /// Its key, which the tool was given.
    pub key: CallKey,
    /// Its scope.
    pub scope: String,
    /// The tool's name.
    pub tool: String,
    /// The call, as in [`Call::json`](crate::Call::json).
    pub json: String,
    /// When it started, by the clock of the machine that ran it.
    pub started: SystemTime,
    run: i64,
}

/// Why the ledger could not be used.
#[derive(Debug)]
#[non_exhaustive]
pub enum LedgerError {
    /// The database failed, or could not be reached.
    Database(String),
    /// A later release of this library has moved the ledger to this version.
    NewerFormat(i64),
    /// The result stored under this key cannot be read.
    Unreadable(CallKey),
}

/// What the ledger says to a call that is about to run.
pub(super) enum Claim {
    /// It is the first. The number tells this run from a later one, should its key be freed.
    Granted(i64),
    Finished(ToolOutput),
    Unsettled,
}

impl Ledger {
    /// Opens or creates a ledger in an SQLite file, for the processes of one machine.
    pub async fn sqlite(path: impl AsRef<Path>) -> Result<Self, LedgerError> {
        Database::sqlite(path.as_ref()).await.map(Self)
    }

    /// Opens or creates a ledger in the PostgreSQL database at a `postgres://` URL.
    #[cfg(feature = "postgres")]
    pub async fn postgres(url: &str) -> Result<Self, LedgerError> {
        Database::postgres(url).await.map(Self)
    }

    /// The calls that started at least this long ago and have no result, oldest first. Give more
    /// than the tools' time-out to leave out those that are still running.
    pub async fn unsettled(&self, older_than: Duration) -> Result<Vec<UnsettledCall>, LedgerError> {
        let sql = "SELECT call_key, scope, tool, arguments, started_at, run FROM llm_contract_calls \
            WHERE finished_at IS NULL AND started_at <= $1 ORDER BY started_at";
        let rows: Vec<(String, _, _, _, i64, _)> =
            with_pool!(&self.0, |pool| query_as(sql).bind(ago(older_than)).fetch_all(pool).await?);
        let calls = rows.into_iter().map(|(key, scope, tool, json, started, run)| {
            let started = UNIX_EPOCH + Duration::from_millis(started.try_into().unwrap_or(0));
            UnsettledCall { key: key.into(), scope, tool, json, started, run }
        });
        Ok(calls.collect())
    }

    /// Records what a person found out: the result to replay, or that
    /// [nothing happened](ToolOutput::nothing_happened), which lets the call run again.
    ///
    /// False if nothing changed, as when the call has been settled in the meantime.
    pub async fn settle(
        &self,
        call: &UnsettledCall,
        output: &ToolOutput,
    ) -> Result<bool, LedgerError> {
        self.finish(&call.key, call.run, output).await
    }

    /// Forgets the calls that finished at least this long ago, and counts them. A repeat of one runs
    /// again. Unsettled calls are never forgotten.
    pub async fn expire(&self, older_than: Duration) -> Result<u64, LedgerError> {
        let sql = "DELETE FROM llm_contract_calls WHERE finished_at <= $1";
        with_pool!(&self.0, |pool| {
            Ok(query(sql).bind(ago(older_than)).execute(pool).await?.rows_affected())
        })
    }

    pub(super) async fn claim(
        &self,
        key: &CallKey,
        scope: &str,
        tool: &str,
        json: &str,
    ) -> Result<Claim, LedgerError> {
        let start = "INSERT INTO llm_contract_calls (call_key, run, scope, tool, arguments, started_at) \
            VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (call_key) DO NOTHING";
        let look = "SELECT result FROM llm_contract_calls WHERE call_key = $1";
        let run = RandomState::new().hash_one(key).cast_signed();
        // Looking first spares a repeat the write lock. The insert alone decides who runs.
        let result: Option<String> = with_pool!(&self.0, |pool| loop {
            if let Some(result) = query_scalar(look).bind(key.as_str()).fetch_optional(pool).await?
            {
                break result;
            }
            let start = query(start).bind(key.as_str()).bind(run).bind(scope).bind(tool).bind(json);
            if start.bind(ago(Duration::ZERO)).execute(pool).await?.rows_affected() == 1 {
                return Ok(Claim::Granted(run));
            }
        });
        let Some(result) = result else { return Ok(Claim::Unsettled) };
        let output = serde_json::from_str(&result);
        output.map(Claim::Finished).map_err(|_| LedgerError::Unreadable(key.clone()))
    }

    pub(super) async fn finish(
        &self,
        key: &CallKey,
        run: i64,
        output: &ToolOutput,
    ) -> Result<bool, LedgerError> {
        let free = "DELETE FROM llm_contract_calls \
            WHERE call_key = $1 AND run = $2 AND finished_at IS NULL";
        let record = "UPDATE llm_contract_calls SET finished_at = $3, result = $4 \
            WHERE call_key = $1 AND run = $2 AND finished_at IS NULL";
        if !output.frees_key()
            && matches!(output.status(), CallStatus::Unknown | CallStatus::TimedOut)
        {
            return Ok(false);
        }
        let result =
            serde_json::to_string(output).map_err(|it| LedgerError::Database(it.to_string()))?;
        with_pool!(&self.0, |pool| {
            let change = if output.frees_key() {
                query(free).bind(key.as_str()).bind(run)
            } else {
                query(record).bind(key.as_str()).bind(run).bind(ago(Duration::ZERO)).bind(result)
            };
            Ok(change.execute(pool).await?.rows_affected() == 1)
        })
    }
}

/// Milliseconds since 1970.
fn ago(span: Duration) -> i64 {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    now.saturating_sub(span).as_millis() as i64
}

impl fmt::Debug for Ledger {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Ledger").finish_non_exhaustive()
    }
}

impl fmt::Debug for UnsettledCall {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = f.debug_struct("UnsettledCall");
        fields.field("key", &self.key).field("tool", &self.tool).finish_non_exhaustive()
    }
}

/// A database's error is kept as its message, since its details may quote a row.
#[doc(hidden)]
impl From<sqlx::Error> for LedgerError {
    fn from(error: sqlx::Error) -> Self {
        Self::Database(error.to_string())
    }
}

impl fmt::Display for LedgerError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Database(error) => write!(f, "the ledger failed: {error}"),
            Self::NewerFormat(version) => {
                write!(f, "the ledger has format {version}, which needs a newer llm-contract")
            }
            Self::Unreadable(key) => write!(f, "the ledger's result for key {key} cannot be read"),
        }
    }
}

impl Error for LedgerError {}
