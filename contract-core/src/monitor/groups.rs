//! The parts of two snapshots that are compared with each other.

use super::snapshot::{Labels, Series, Snapshot};
use indexmap::IndexSet;
use std::collections::HashSet;

/// The replies that have some labels, whatever their others, in the baseline and now.
pub(super) struct Group {
    /// `None` for all replies.
    pub labels: Option<Labels>,
    pub then: Series,
    pub now: Series,
}

impl Group {
    /// All replies, each set of labels, and each label alone, where both snapshots have them.
    pub fn all(then: &Snapshot, now: &Snapshot) -> impl Iterator<Item = Group> {
        let each_alone = now.labels().flatten().map(|(k, v)| [(k.clone(), v.clone())].into());
        let chosen = IndexSet::<Labels>::from_iter(now.labels().cloned().chain(each_alone));
        // The same replies under a second name would repeat each alarm, and weaken every test.
        let mut compared = HashSet::new();
        [None].into_iter().chain(chosen.into_iter().map(Some)).filter_map(move |labels| {
            let members = [then, now].map(|side| members(side, labels.as_ref()));
            let is_new = !members.iter().any(Vec::is_empty) && compared.insert(members.clone());
            is_new.then(|| {
                let [then, now] = [(then, &members[0]), (now, &members[1])]
                    .map(|(side, members)| members.iter().map(|&at| &side.series[at]).sum());
                Group { labels, then, now }
            })
        })
    }
}

/// The places of the series that have these labels. The empty set stands for those that have none.
fn members(snapshot: &Snapshot, labels: Option<&Labels>) -> Vec<usize> {
    let is_member = |own: &Labels| match labels {
        None => true,
        Some(labels) if labels.is_empty() => own.is_empty(),
        Some(labels) => labels.iter().all(|(label, value)| own.get(label) == Some(value)),
    };
    snapshot.labels().enumerate().filter(|(_, own)| is_member(own)).map(|(at, _)| at).collect()
}
