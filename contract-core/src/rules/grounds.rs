//! What the checks may consult, and the limits that they keep.

use crate::shape::Choices;
use crate::source::{Conventions, DateOrder, Source};
use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

/// What a reply is checked against: sources, lists, values for rules, and limits.
///
/// It owns all that it holds, and is cheap to clone. Work done on a source is shared by every clone.
/// A check whose source, list or value is missing or blank fails with `no_grounds`.
#[derive(Clone, Default)]
pub struct Grounds(Option<Arc<Contents>>);

#[derive(Clone)]
struct Contents {
    documents: Vec<Arc<Document>>,
    /// Each is an `Arc<T>`, under the id of `T`.
    values: Vec<(TypeId, Arc<dyn Any + Send + Sync>)>,
    lists: Vec<(String, Arc<ChoiceList>)>,
    waivers: Vec<String>,
    conventions: Conventions,
    limits: Limits,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Limits {
    pub reply_bytes: usize,
    pub depth: usize,
    pub violations: usize,
    pub feedback_chars: usize,
}

static EMPTY: Contents = Contents {
    documents: Vec::new(),
    values: Vec::new(),
    lists: Vec::new(),
    waivers: Vec::new(),
    conventions: Conventions { date_order: None, decimal_mark: None },
    limits: Limits { reply_bytes: 16 << 20, depth: 128, violations: 100, feedback_chars: 2000 },
};

pub(crate) struct Document {
    pub id: Option<String>,
    pub source: Source,
}

pub(crate) struct ChoiceList {
    pub values: Vec<String>,
    /// The places in `values` of each spelling, by its lower case.
    by_lower_case: HashMap<String, Vec<usize>>,
}

impl Grounds {
    /// No sources, lists or values, and the default limits.
    pub const fn new() -> Self {
        Grounds(None)
    }

    /// Adds a text in which `#[evidence]` may be found.
    #[must_use]
    pub fn source(self, text: impl Into<Arc<str>>) -> Self {
        self.document(None, text.into())
    }

    /// Adds a text with an id, such as a retrieved chunk, for `#[evidence(source = field)]`.
    ///
    /// Evidence that names no source may be found here too.
    #[must_use]
    pub fn named_source(self, id: impl Into<String>, text: impl Into<Arc<str>>) -> Self {
        self.document(Some(id.into()), text.into())
    }

    /// Gives rules written with `with(name: T)` their `&T`. It replaces an earlier value of that type.
    #[must_use]
    pub fn with<T: ?Sized + Send + Sync + 'static>(self, value: Arc<T>) -> Self {
        self.edit(|contents| contents.values.insert(0, (TypeId::of::<T>(), Arc::new(value))))
    }

    /// Gives `#[enum_closed(from = "name")]` its list. It replaces an earlier list of that name.
    #[must_use]
    pub fn choices(
        self,
        name: impl Into<String>,
        list: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Self {
        let mut choices = ChoiceList { values: Vec::new(), by_lower_case: HashMap::new() };
        for value in list {
            let value = value.as_ref();
            if !choices.contains(value) {
                choices
                    .by_lower_case
                    .entry(value.to_lowercase())
                    .or_default()
                    .push(choices.values.len());
                choices.values.push(value.to_owned());
            }
        }
        self.edit(|contents| contents.lists.insert(0, (name.into(), Arc::new(choices))))
    }

    /// Says how the sources order a date such as `03/04/2026`.
    #[must_use]
    pub fn date_order(self, order: DateOrder) -> Self {
        self.edit(|contents| contents.conventions.date_order = Some(order))
    }

    /// Says whether the sources use `'.'` or `','` as their decimal mark.
    #[must_use]
    pub fn decimal_mark(self, mark: char) -> Self {
        self.edit(|contents| contents.conventions.decimal_mark = Some(mark))
    }

    /// Lets the rule with this id fail, as when a person has approved the case.
    ///
    /// [`Violation::waiver`](crate::Violation::waiver) gives the id for any violation that can be waived.
    #[must_use]
    pub fn waive(self, rule_id: impl Into<String>) -> Self {
        self.edit(|contents| contents.waivers.push(rule_id.into()))
    }

    /// A longer reply is `too_large`. The default is 16 MiB.
    #[must_use]
    pub fn max_reply_bytes(self, bytes: usize) -> Self {
        self.edit(|contents| contents.limits.reply_bytes = bytes)
    }

    /// A reply nested deeper is `too_large`. The default is 128; each level takes room on the stack.
    #[must_use]
    pub fn max_depth(self, depth: usize) -> Self {
        self.edit(|contents| contents.limits.depth = depth)
    }

    /// How many violations a rejection keeps, at least one. The default is 100.
    #[must_use]
    pub fn max_violations(self, count: usize) -> Self {
        self.edit(|contents| contents.limits.violations = count.max(1))
    }

    /// How long the feedback may be. The default is 2,000 characters.
    #[must_use]
    pub fn max_feedback_chars(self, chars: usize) -> Self {
        self.edit(|contents| contents.limits.feedback_chars = chars)
    }

    fn document(self, id: Option<String>, text: Arc<str>) -> Self {
        self.edit(|contents| {
            contents.documents.push(Arc::new(Document { id, source: Source::new(text) }))
        })
    }

    fn edit(self, change: impl FnOnce(&mut Contents)) -> Self {
        let mut contents = self.0.unwrap_or_else(|| Arc::new(EMPTY.clone()));
        change(Arc::make_mut(&mut contents));
        Grounds(Some(contents))
    }

    #[inline]
    fn contents(&self) -> &Contents {
        self.0.as_deref().unwrap_or(&EMPTY)
    }

    #[inline]
    pub(crate) fn limits(&self) -> &Limits {
        &self.contents().limits
    }

    pub(crate) fn documents(&self) -> &[Arc<Document>] {
        &self.contents().documents
    }

    pub(crate) fn conventions(&self) -> Conventions {
        self.contents().conventions
    }

    pub(crate) fn waivers(&self) -> &[String] {
        &self.contents().waivers
    }

    pub(crate) fn value_by_id(&self, id: TypeId) -> Option<&(dyn Any + Send + Sync)> {
        self.contents().values.iter().find(|(known, _)| *known == id).map(|(_, value)| &**value)
    }

    /// `None` also if the list is empty.
    pub(crate) fn choice_list(&self, name: &str) -> Option<&Arc<ChoiceList>> {
        let (_, list) = self.contents().lists.iter().find(|(known, _)| known == name)?;
        (!list.values.is_empty()).then_some(list)
    }

    pub(crate) fn list(&self, name: &str) -> Option<&[String]> {
        self.choice_list(name).map(|list| list.values.as_slice())
    }

    /// The one choice that differs from `text` in letter case alone, unless `text` is a choice itself.
    pub(crate) fn recased(&self, choices: Choices, text: &str) -> Option<&str> {
        match choices {
            Choices::Fixed(values) if values.contains(&text) => None,
            Choices::Fixed(values) => {
                sole_match_but_for_case(text, values.iter().map(|&value| (value, value)))
            }
            Choices::From(name) => {
                let list = self.choice_list(name)?;
                let &[index] = list.spellings(text) else { return None };
                Some(list.values[index].as_str()).filter(|&listed| listed != text)
            }
        }
    }
}

impl ChoiceList {
    fn spellings(&self, text: &str) -> &[usize] {
        self.by_lower_case.get(&text.to_lowercase()).map_or(&[], Vec::as_slice)
    }

    pub fn contains(&self, text: &str) -> bool {
        self.spellings(text).iter().any(|&index| self.values[index] == text)
    }
}

/// What the names equal to `text` but for letter case stand for, if they agree.
pub(crate) fn sole_match_but_for_case<'n, T: PartialEq>(
    text: &str,
    names: impl Iterator<Item = (T, &'n str)>,
) -> Option<T> {
    let same = |name: &str| {
        if name.is_ascii() && text.is_ascii() {
            return name.eq_ignore_ascii_case(text);
        }
        name.chars().flat_map(char::to_lowercase).eq(text.chars().flat_map(char::to_lowercase))
    };
    let mut matches = names.filter(|(_, name)| same(name)).map(|(meaning, _)| meaning);
    let first = matches.next()?;
    matches.all(|other| other == first).then_some(first)
}

impl fmt::Debug for Grounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Contents { documents, values, lists, waivers, conventions, limits } = self.contents();
        f.debug_struct("Grounds")
            .field("sources", &documents.len())
            .field("values", &values.len())
            .field("lists", &lists.iter().map(|(name, _)| name).collect::<Vec<_>>())
            .field("waivers", waivers)
            .field("conventions", conventions)
            .field("limits", limits)
            .finish()
    }
}
