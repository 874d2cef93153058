//! The two databases behind one set of queries, and the tables' migrations.

use std::path::Path;
use std::time::Duration;

use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};

use super::LedgerError;

/// How long to wait for other processes' writes.
const PATIENCE: Duration = Duration::from_secs(60);

/// A ledger's version is how many of these it has had. They are never edited, only added to.
/// sqlx's migrator would share its table with the user's own, and takes no lock on SQLite.
const MIGRATIONS: &[&str] = &[include_str!("1.sql")];

#[derive(Clone)]
pub(super) enum Database {
    Sqlite(sqlx::SqlitePool),
    #[cfg(feature = "postgres")]
    Postgres(sqlx::PgPool),
}

/// Compiles the expression once for each database.
macro_rules! with_pool {
    ($database:expr, |$pool:ident| $work:expr) => {
        match $database {
            Database::Sqlite($pool) => $work,
            #[cfg(feature = "postgres")]
            Database::Postgres($pool) => $work,
        }
    };
}
pub(super) use with_pool;

impl Database {
    pub async fn sqlite(path: &Path) -> Result<Self, LedgerError> {
        // To SQLite, an empty name and some others mean a database that is lost on exit.
        let options = SqliteConnectOptions::new()
            .filename(std::path::absolute(path).map_err(sqlx::Error::Io)?)
            .create_if_missing(true)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            .busy_timeout(PATIENCE);
        // There is one writer at a time, and a queue is fairer than SQLite's polling.
        let pool = SqlitePoolOptions::new().max_connections(1).test_before_acquire(false);
        let pool = pool.acquire_timeout(2 * PATIENCE).connect_lazy_with(options);
        // The switch to WAL does not wait its turn when several processes create the file at once.
        let mut tries = 0..200;
        while let Err(error) = pool.acquire().await {
            let code = error.as_database_error().and_then(|it| it.code()?.parse::<u32>().ok());
            let is_busy = code.is_some_and(|code| code & 0xff == 5);
            if !is_busy || tries.next().is_none() {
                return Err(error.into());
            }
            tokio::time::sleep(Duration::from_millis(25)).await;
        }
        Self::Sqlite(pool).migrated("BEGIN IMMEDIATE").await
    }

    #[cfg(feature = "postgres")]
    pub async fn postgres(url: &str) -> Result<Self, LedgerError> {
        let begin = "BEGIN ISOLATION LEVEL READ COMMITTED; \
            SELECT pg_advisory_xact_lock(hashtext('llm_contract_version'))";
        Self::Postgres(sqlx::PgPool::connect(url).await?).migrated(begin).await
    }

    /// `begin` starts a transaction that keeps other migrators out.
    async fn migrated(self, begin: &'static str) -> Result<Self, LedgerError> {
        use sqlx::Executor;
        with_pool!(&self, |pool| {
            let mut transaction = pool.begin_with(begin).await?;
            let create =
                "CREATE TABLE IF NOT EXISTS llm_contract_version (version BIGINT NOT NULL)";
            transaction.execute(create).await?;
            let had =
                sqlx::query_scalar("SELECT COALESCE(MAX(version), 0) FROM llm_contract_version");
            let had: i64 = had.fetch_one(&mut *transaction).await?;
            let due = MIGRATIONS.get(had as usize..).ok_or(LedgerError::NewerFormat(had))?;
            for (version, &migration) in (had + 1..).zip(due) {
                transaction.execute(migration).await?;
                let note = sqlx::query("INSERT INTO llm_contract_version VALUES ($1)");
                note.bind(version).execute(&mut *transaction).await?;
            }
            transaction.commit().await?
        });
        Ok(self)
    }
}
