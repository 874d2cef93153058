//! A reference to a [`Definition`] that a recursive type can hold.

use super::Definition;
use std::fmt;

/// Const evaluation follows a plain reference, which makes a recursive type a cycle (E0391). It
/// follows neither a raw pointer nor a function.
#[derive(Clone, Copy)]
pub struct Link(Target);

#[derive(Clone, Copy)]
enum Target {
    Direct(*const Definition),
    /// With whether constraints on the type pass to a value within it.
    Deferred(fn() -> &'static Definition, bool),
}

// SAFETY: the pointer is a `&'static Definition` in disguise, and a `Definition` is `Sync`.
#[expect(unsafe_code)]
unsafe impl Sync for Link {}
// SAFETY: as above.
#[expect(unsafe_code)]
unsafe impl Send for Link {}

impl Link {
    pub const fn new(definition: &'static Definition) -> Self {
        Link(Target::Direct(definition))
    }

    /// For a generic type that may hold itself, which no `static` can describe.
    pub const fn deferred(definition: fn() -> &'static Definition, has_carrier: bool) -> Self {
        Link(Target::Deferred(definition, has_carrier))
    }

    /// Whether constraints pass to a value that const code cannot see.
    pub(super) const fn hides_carrier(self) -> bool {
        matches!(self.0, Target::Deferred(_, true))
    }

    /// The definition, unless it is deferred: const code cannot call a function pointer.
    #[expect(unsafe_code)]
    pub const fn direct(self) -> Option<&'static Definition> {
        match self.0 {
            // SAFETY: only `new` makes this variant, from a `&'static Definition`.
            Target::Direct(pointer) => Some(unsafe { &*pointer }),
            Target::Deferred(..) => None,
        }
    }

    #[inline]
    pub fn get(self) -> &'static Definition {
        match (self.direct(), self.0) {
            (Some(definition), _) => definition,
            (None, Target::Deferred(definition, _)) => definition(),
            (None, Target::Direct(_)) => unreachable!("a direct link has a definition"),
        }
    }
}

impl fmt::Debug for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.get().name)
    }
}
