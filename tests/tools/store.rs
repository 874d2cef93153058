//! A new, empty database of either kind.

use llm_contract::{Ledger, LedgerError};
use sqlx::{Connection, Executor};
use tempfile::TempDir;

/// Declares each function of a `&Store` as a test on both databases.
macro_rules! on_both {
    ($($test:ident),+) => {
        mod on_sqlite {
            $(#[test]
            fn $test() {
                let name = concat!(module_path!(), "::", stringify!($test));
                crate::store::run(name, crate::store::Store::sqlite, super::$test);
            })+
        }

        #[cfg(feature = "postgres")]
        mod on_postgres {
            $(#[test]
            #[ignore = "needs a server: .ci/run postgres"]
            fn $test() {
                let name = concat!(module_path!(), "::", stringify!($test));
                crate::store::run(name, crate::store::Store::postgres, super::$test);
            })+
        }
    };
}
pub(crate) use on_both;

pub struct Store {
    /// A path or a URL.
    pub address: String,
    /// For the test's other files.
    pub folder: TempDir,
    /// The running test, as the harness names it.
    pub test: &'static str,
}

/// In a child process, the test's body gives way to the child's job.
pub fn run(
    path: &'static str,
    create: impl AsyncFn(&TempDir) -> String,
    test: impl AsyncFn(&Store),
) {
    crate::block_on(async {
        if let Ok(job) = std::env::var(crate::processes::JOB) {
            return crate::processes::work(&job).await;
        }
        let folder = TempDir::new().unwrap();
        let name = path.split_once("::").unwrap().1;
        test(&Store { address: create(&folder).await, folder, test: name }).await
    })
}

pub async fn open(address: &str) -> Result<Ledger, LedgerError> {
    #[cfg(feature = "postgres")]
    if address.starts_with("postgres://") {
        return Ledger::postgres(address).await;
    }
    Ledger::sqlite(address).await
}

impl Store {
    pub async fn sqlite(folder: &TempDir) -> String {
        folder.path().join("ledger.db").to_str().unwrap().into()
    }

    #[cfg(feature = "postgres")]
    pub async fn postgres(folder: &TempDir) -> String {
        let url = std::env::var("LLM_CONTRACT_POSTGRES").expect("LLM_CONTRACT_POSTGRES");
        let name = folder.path().file_name().unwrap().to_str().unwrap().replace('.', "");
        execute(&url, &format!(r#"CREATE DATABASE "{name}""#)).await;
        format!("{}/{name}", url.rsplit_once('/').unwrap().0)
    }

    pub async fn ledger(&self) -> Ledger {
        open(&self.address).await.unwrap()
    }
}

pub async fn execute(address: &str, sql: &str) {
    #[cfg(feature = "postgres")]
    if address.starts_with("postgres://") {
        sqlx::PgConnection::connect(address).await.unwrap().execute(sql).await.unwrap();
        return;
    }
    let url = format!("sqlite:{address}?mode=rwc");
    sqlx::SqliteConnection::connect(&url).await.unwrap().execute(sql).await.unwrap();
}
