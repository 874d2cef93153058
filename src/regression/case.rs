//! Cases, as their files hold them.

use super::RegressionError;
use super::expect::Expect;
use super::unique::UniqueKeys;
use crate::Grounds;
use crate::text::{cause_in_line, unmarked};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::collections::{BTreeMap, HashSet};
use std::path::Path;

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a case, with `id`, `input` and `expect`")]
pub(crate) struct Case {
    pub id: String,
    /// What the model is shown.
    pub input: String,
    /// Where evidence may be found, if not in the input.
    pub sources: Option<Sources>,
    #[serde(default)]
    choices: BTreeMap<String, Vec<String>>,
    #[serde(default)]
    pub(super) expect: Expect,
}

#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "sources are a text, a list of texts, or a map from ids to texts")]
pub(crate) enum Sources {
    One(String),
    List(Vec<String>),
    Named(BTreeMap<String, String>),
}

impl Sources {
    /// Each text, with its id if it has one.
    pub fn texts(&self) -> Vec<(Option<&str>, &str)> {
        match self {
            Sources::One(text) => vec![(None, text)],
            Sources::List(texts) => texts.iter().map(|text| (None, &**text)).collect(),
            Sources::Named(texts) => {
                texts.iter().map(|(id, text)| (Some(&**id), &**text)).collect()
            }
        }
    }

    pub fn add_to(&self, grounds: Grounds) -> Grounds {
        self.texts().into_iter().fold(grounds, |all, (id, text)| match id {
            Some(id) => all.named_source(id, text),
            None => all.source(text),
        })
    }
}

impl Case {
    pub fn grounds(&self, shared: &Grounds) -> Grounds {
        let grounds = match &self.sources {
            Some(sources) => sources.add_to(shared.clone()),
            None => shared.clone().source(&*self.input),
        };
        self.choices.iter().fold(grounds, |all, (name, list)| all.choices(name, list))
    }
}

pub(super) fn read(path: &Path) -> Result<Vec<Case>, RegressionError> {
    let text = fs_err::read_to_string(path)?;
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let cases = match extension.to_str() {
        Some("yaml" | "yml") => from_yaml(&text),
        _ => from_json_lines(text.as_bytes()),
    };
    cases.and_then(distinct).map_err(|cause| RegressionError::malformed(path, cause))
}

fn from_yaml(text: &str) -> Result<Vec<Case>, String> {
    // Otherwise the country code `NO` would be false, and the account `007` would be 7.
    let options = serde_saphyr::options! {
        strict_booleans: true,
        leading_zero_numbers_as_strings: true,
        with_snippet: false,
        // Any number of cases may share an anchor. The bounds on what it all expands to remain.
        budget: serde_saphyr::budget! { enforce_alias_anchor_ratio: false },
    };
    serde_saphyr::from_str_with_options(text, options).map_err(|error| error.to_string())
}

pub(super) fn from_json_lines<T: DeserializeOwned>(bytes: &[u8]) -> Result<Vec<T>, String> {
    let read = |line| match str::from_utf8(line).map(|line| unmarked(line).trim_end()) {
        Err(_) => Err("it is not UTF-8".to_owned()),
        Ok("") => Ok(None),
        Ok(line) => serde_json::from_str(line)
            .and_then(|UniqueKeys| serde_json::from_str(line))
            .map(Some)
            .map_err(|error| cause_in_line(line, &error)),
    };
    let lines = bytes.split(|&byte| byte == b'\n').zip(1..);
    lines
        .filter_map(|(line, number)| {
            read(line).map_err(|cause| format!("line {number}: {cause}")).transpose()
        })
        .collect()
}

fn distinct(cases: Vec<Case>) -> Result<Vec<Case>, String> {
    let mut ids = HashSet::new();
    match cases.iter().find(|case| !ids.insert(&case.id)) {
        Some(case) => Err(format!("two cases have the id `{}`", case.id)),
        None if cases.is_empty() => Err("there are no cases".into()),
        None => Ok(cases),
    }
}
