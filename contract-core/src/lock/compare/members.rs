//! Changes among an object's fields, an enum's values and a union's variants.

use super::{Breaks, Comparison, View, member};
use crate::schema::outline::{Absence, Name, Property, Text};
use std::mem::discriminant;

/// Members matched by their places, first by each test in turn.
struct Matching {
    /// For each new member, the old one that it was.
    earlier: Vec<Option<usize>>,
    gone: Vec<usize>,
}

type Test<'a, T> = &'a dyn Fn(&T, &T) -> bool;

impl Matching {
    fn of<T>(old: &[T], new: &[T], tests: &[Test<'_, T>]) -> Self {
        let (mut earlier, mut gone) = (vec![None; new.len()], Vec::from_iter(0..old.len()));
        for is_same in tests {
            for (new, earlier) in new.iter().zip(&mut earlier).filter(|(_, it)| it.is_none()) {
                let found = gone.iter().position(|&at| is_same(&old[at], new));
                *earlier = found.map(|found| gone.remove(found));
            }
        }
        Matching { earlier, gone }
    }

    fn is_reordered(&self) -> bool {
        !self.earlier.iter().flatten().is_sorted()
    }
}

impl<'a> Comparison<'a> {
    pub(super) fn properties(&mut self, path: &str, old: &'a [Property], new: &'a [Property]) {
        let matching = Matching::of(
            old,
            new,
            &[&|old, new| old.name == new.name, &|old, new| new.aliases.contains(&old.name)],
        );
        let is_required = |property: &Property| property.absence == Absence::Refused;
        for (new, earlier) in new.iter().zip(&matching.earlier) {
            let path = member(path, &new.name);
            match earlier {
                Some(earlier) => self.property(&path, &old[*earlier], new),
                None if is_required(new) => self.note(&path, "is new, and required", Breaks::Both),
                None => self.note(&path, "is new, and optional", Breaks::Consumers),
            }
        }
        for old in matching.gone.iter().map(|&at| &old[at]) {
            let was_always_there = old.absence != Absence::Nothing;
            self.note(&member(path, &old.name), "is gone", Breaks::when(true, was_always_there));
        }
        if matching.is_reordered() {
            self.note(path, "has its fields in a new order", Breaks::Nobody);
        }
    }

    fn property(&mut self, path: &str, old: &'a Property, new: &'a Property) {
        self.spellings(path, "", (&old.name, &old.aliases), (&new.name, &new.aliases));
        let (mut before, mut after) =
            (View::of(&old.node, self.old), View::of(&new.node, self.new));
        if old.absence != new.absence {
            let (was, is) = (Gaps::of(old, &before), Gaps::of(new, &after));
            let words = format!("was {}, is now {}", was.in_words(), is.in_words());
            let takes_fewer = was.absent && !is.absent || was.null && !is.null;
            let is_new = is.absent && !was.absent || is.null && !was.null;
            let changes_meaning = was.absent && is.absent && was.defaulted != is.defaulted;
            self.note(path, words, Breaks::when(takes_fewer, is_new || changes_meaning));
            (before.nullable, after.nullable) = (false, false);
        }
        self.values(path, &before, &after);
    }

    pub(super) fn names(&mut self, path: &str, old: &[Name], new: &[Name]) {
        let is_renamed = |old: &Name, new: &Name| {
            new.aliases.contains(&old.name) || old.name.eq_ignore_ascii_case(&new.name)
        };
        let matching = Matching::of(old, new, &[&|old, new| old.name == new.name, &is_renamed]);
        for (new, earlier) in new.iter().zip(&matching.earlier) {
            match earlier {
                Some(earlier) => self.name(path, &old[*earlier], new),
                None => {
                    // A string that fell to the catch-all was accepted, and may now abstain.
                    let was_caught = old.iter().any(|old| old.catches_all_but.is_some());
                    let breaks = Breaks::when(was_caught && new.abstain.is_some(), true);
                    self.note(path, format!("has a new value {:?}", new.name), breaks)
                }
            }
        }
        for gone in matching.gone.iter().map(|&at| &old[at]) {
            let heir = new.iter().find(|new| new.aliases.contains(&gone.name));
            match heir.or(new.iter().find(|new| new.catches_all_but.is_some())) {
                Some(heir) => {
                    let words = format!("now reads {:?} as {:?}", gone.name, heir.name);
                    self.note(path, words, Breaks::when(heir.abstain.is_some(), true))
                }
                None => {
                    let words = format!("has lost the value {:?}", gone.name);
                    self.note(path, words, Breaks::StoredReplies)
                }
            }
        }
        if matching.is_reordered() {
            self.note(path, "has its values in a new order", Breaks::Nobody);
        }
    }

    fn name(&mut self, path: &str, old: &Name, new: &Name) {
        let value = format!("{:?} ", new.name);
        self.spellings(path, &value, (&old.name, &old.aliases), (&new.name, &new.aliases));
        if old.doc != new.doc {
            self.note(path, format!("{value}is now described as {:?}", new.doc), Breaks::Nobody);
        }
        match (old.abstain, new.abstain) {
            (None, None) => {}
            (None, _) => self.note(path, format!("{value}now abstains"), Breaks::StoredReplies),
            (_, None) => self.note(path, format!("{value}no longer abstains"), Breaks::Consumers),
            (Some(old), Some(new)) => self.route(path, value.trim_end(), old, new),
        }
        let (words, breaks) = match (&old.catches_all_but, &new.catches_all_but) {
            (None, Some(_)) => ("now", Breaks::Consumers),
            (Some(_), None) => ("no longer", Breaks::StoredReplies),
            (Some(was), Some(is)) => {
                // Such as a new alias of another value: the same reply now means something else.
                for taken in is.iter().filter(|it| !was.contains(it)) {
                    let words = format!("{value}no longer stands for {taken:?}");
                    self.note(path, words, Breaks::Consumers);
                }
                return;
            }
            (None, None) => return,
        };
        self.note(path, format!("{value}{words} stands for any unknown value"), breaks);
    }

    /// Each side is a name and its aliases.
    fn spellings(&mut self, path: &str, of: &str, old: (&Text, &[Text]), new: (&Text, &[Text])) {
        if old.0 != new.0 {
            let words = format!("{of}is renamed from {:?}, which is still read", old.0);
            self.note(path, words, Breaks::Consumers);
        }
        let has = |(name, aliases): (&Text, &[Text]), it: &Text| name == it || aliases.contains(it);
        for alias in new.1.iter().filter(|alias| !has(old, alias)) {
            self.note(path, format!("{of}has a new alias {alias:?}"), Breaks::Nobody);
        }
        for alias in old.1.iter().filter(|alias| !has(new, alias)) {
            self.note(path, format!("{of}has lost the alias {alias:?}"), Breaks::StoredReplies);
        }
    }

    pub(super) fn branches(&mut self, path: &str, old: Vec<View<'a>>, new: Vec<View<'a>>) {
        let same_tag = |old: &View<'_>, new: &View<'_>| {
            let tags = old.tag().zip(new.tag());
            tags.is_some_and(|(old, new)| old.name == new.name || new.aliases.contains(old.name))
        };
        let same_kind = |old: &View<'_>, new: &View<'_>| {
            discriminant(old.kind) == discriminant(new.kind)
                && (old.tag().is_none() || new.tag().is_none())
        };
        let matching = Matching::of(&old, &new, &[&same_tag, &same_kind]);
        let title = |it: &View<'_>| it.tag().map_or(it.in_words(), |tag| format!("{:?}", tag.name));
        for (new, earlier) in new.iter().zip(&matching.earlier) {
            let within = new.tag().filter(|tag| !tag.is_key).map(|tag| format!("({})", tag.name));
            match earlier {
                Some(at) => {
                    self.values(&format!("{path}{}", within.unwrap_or_default()), &old[*at], new)
                }
                None => self.note(path, format!("may now be {}", title(new)), Breaks::Consumers),
            }
        }
        for gone in matching.gone.iter().map(|&at| &old[at]) {
            self.note(path, format!("may no longer be {}", title(gone)), Breaks::StoredReplies);
        }
        if matching.is_reordered() {
            // Of untagged variants, the first that fits wins.
            let is_untagged = |it: &&View<'_>| it.tag().is_none() && it.names().is_none();
            let may_differ = new.iter().filter(is_untagged).count() > 1;
            self.note(path, "has its variants in a new order", Breaks::when(false, may_differ));
        }
    }
}

/// The ways in which a field may go without a value.
struct Gaps {
    absent: bool,
    null: bool,
    defaulted: bool,
}

impl Gaps {
    fn of(property: &Property, value: &View<'_>) -> Self {
        Gaps {
            absent: property.absence != Absence::Refused,
            null: value.nullable || matches!(property.absence, Absence::Nothing | Absence::Default),
            defaulted: matches!(property.absence, Absence::Default | Absence::Omitted),
        }
    }

    fn in_words(&self) -> &'static str {
        match self {
            Gaps { defaulted: true, .. } => "optional with a default",
            Gaps { absent: true, .. } => "optional",
            Gaps { null: true, .. } => "required or null",
            Gaps { .. } => "required",
        }
    }
}
