//! A depth-first walk over a contract's types, which visits each once.
//!
//! It keeps a stack of its own, since const code is allowed 128 frames, and leaves it to its caller
//! to follow each link, since const code cannot follow them all.

use crate::schema::dialect::{Abilities, Recursion};
use crate::schema::unfit::Cause;
use crate::schema::usage::Usage;
use crate::schema::{Dialect, Root};
use crate::shape::ConstText;
use crate::shape::{Definition, Link, RESULT_KEY};

/// The place among the types of the schema's root, which holds the contract's own type.
const ROOT: usize = 0;

/// The most fields that a message lists.
const MAX_STEPS: usize = 12;

pub(super) struct Walk<'a> {
    pub abilities: &'static Abilities,
    pub types: &'a mut [Type],
    /// The stack grows from the front. Edges that start a search of their own wait at the back.
    edges: &'a mut [Edge],
    stacked: usize,
    waiting: usize,
    fault: Option<Cause>,
    /// Where the fault is.
    pub place: ConstText,
    /// A field whose schema is known only at run time.
    pub foreign: Option<Site>,
}

#[derive(Clone, Copy)]
pub(super) struct Type {
    pub name: &'static str,
    state: State,
    pub usage: Usage,
    /// Levels of objects, its own included.
    pub depth: usize,
    /// The field and the type through which it is that deep.
    deepest: Option<(&'static str, usize)>,
    /// The field and the type that the walk has gone on to.
    onward: (&'static str, usize),
    pub is_record: bool,
    /// Written out wherever it is used, as a newtype is.
    pub is_copied: bool,
    /// Written once, however often it is used.
    is_shared: bool,
}

#[derive(Clone, Copy)]
enum State {
    Unseen,
    Open,
    Done,
}

/// A place within one type.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub owner: usize,
    pub field: &'static str,
    /// The owner's objects around it.
    pub depth: usize,
    pub role: Role,
    /// Under a key that may be left out.
    pub optional: bool,
}

/// What a value is to the type that holds it.
#[derive(Clone, Copy)]
pub(super) enum Role {
    Whole,
    /// Its keys stand among the holder's.
    Merged,
    Part,
}

/// One type's use of another.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    site: Site,
    target: Target,
}

#[derive(Clone, Copy)]
enum Target {
    Ahead(Link),
    Entered(usize),
}

impl Type {
    pub const UNSEEN: Type = Type {
        name: "",
        state: State::Unseen,
        usage: Usage::NONE,
        depth: 0,
        deepest: None,
        onward: ("", ROOT),
        is_record: false,
        is_copied: false,
        is_shared: false,
    };
}

impl Site {
    pub const fn whole(owner: usize) -> Self {
        Site { owner, field: "", depth: 0, role: Role::Whole, optional: false }
    }
}

impl Edge {
    pub const NONE: Edge = Edge { site: Site::whole(ROOT), target: Target::Entered(ROOT) };
}

impl<'a> Walk<'a> {
    pub const fn new(
        root: Root,
        dialect: Dialect,
        types: &'a mut [Type],
        edges: &'a mut [Edge],
    ) -> Self {
        let mut walk = Walk {
            abilities: dialect.abilities(),
            types,
            edges,
            stacked: 0,
            waiting: 0,
            fault: None,
            place: ConstText::EMPTY,
            foreign: None,
        };
        walk.measure_root(root, Site::whole(ROOT));
        walk
    }

    pub const fn push(&mut self, link: Link, site: Site) {
        let edge = Edge { site, target: Target::Ahead(link) };
        if self.stacked + self.waiting == self.edges.len() {
            self.refuse(Cause::TooManyTypes, Site::whole(ROOT));
        } else if site.optional && matches!(self.abilities.recursion, Recursion::ThroughOptional) {
            // A cycle through this key is allowed, so it is followed when no type is open.
            self.waiting += 1;
            self.edges[self.edges.len() - self.waiting] = edge;
        } else {
            self.edges[self.stacked] = edge;
            self.stacked += 1;
        }
    }

    /// The link to [`follow`](Self::follow) next, until the walk is over.
    pub const fn next_link(&mut self) -> Option<Link> {
        while self.fault.is_none() && self.stacked + self.waiting > 0 {
            if self.stacked == 0 {
                self.edges[0] = self.edges[self.edges.len() - self.waiting];
                (self.stacked, self.waiting) = (1, self.waiting - 1);
            }
            match self.edges[self.stacked - 1].target {
                Target::Ahead(link) => return Some(link),
                Target::Entered(target) => {
                    self.types[target].state = State::Done;
                    self.pop(target);
                }
            }
        }
        None
    }

    /// Goes to a type. They are numbered from zero, in the order met.
    pub const fn follow(&mut self, number: usize, definition: &'static Definition) {
        let (site, target) = (self.edges[self.stacked - 1].site, number + 1);
        if target == self.types.len() {
            return self.refuse(Cause::TooManyTypes, Site::whole(ROOT));
        }
        if self.types[ROOT].name.is_empty() {
            self.types[ROOT].name = definition.name;
        }
        self.types[site.owner].onward = (site.field, target);
        match (self.types[target].state, self.abilities.recursion) {
            (State::Unseen, _) => {
                self.types[target].state = State::Open;
                self.edges[self.stacked - 1].target = Target::Entered(target);
                self.measure(definition, Site::whole(target));
            }
            (State::Done, _) => self.pop(target),
            (State::Open, Recursion::Free) => {
                self.types[target].is_shared = true;
                self.stacked -= 1;
            }
            (State::Open, _) => self.refuse_cycle(target),
        }
    }

    /// Adds a finished type to the one that uses it.
    const fn pop(&mut self, target: usize) {
        self.stacked -= 1;
        let (site, used) = (self.edges[self.stacked].site, self.types[target]);
        let owner = &mut self.types[site.owner];
        let depth = match site.role {
            Role::Merged => site.depth + used.depth.saturating_sub(1),
            Role::Whole | Role::Part => site.depth + used.depth,
        };
        if depth > owner.depth {
            (owner.depth, owner.deepest) = (depth, Some((site.field, target)));
        }
        owner.is_record |= used.is_record && matches!(site.role, Role::Whole);
        owner.usage.add_budgets(&used.usage);
        match (site.role, site.owner) {
            (Role::Merged, _) | (Role::Whole, ROOT) => owner.usage.add_text(&used.usage),
            _ if used.is_copied && !used.is_shared => owner.usage.add_text(&used.usage),
            _ => self.types[target].is_shared = true,
        }
    }

    /// What the whole schema uses, or the first fault. Then `place` says where that is.
    pub const fn finish(&mut self) -> Result<Usage, Cause> {
        let Type { mut usage, mut depth, is_record, .. } = self.types[ROOT];
        if !is_record {
            usage.properties += 1;
            usage.characters += RESULT_KEY.len();
            depth += 1;
        }
        let mut rest = self.types.split_at(ROOT + 1).1;
        while let [met @ Type { state: State::Done, .. }, tail @ ..] = rest {
            if met.is_shared {
                usage.add_text(&met.usage);
                usage.characters = usage.characters.saturating_add(met.name.len());
            }
            rest = tail;
        }
        if depth > self.abilities.max_depth {
            self.refuse_depth(depth);
        }
        if let Some(cause) = usage.excess(&self.abilities.limits) {
            self.refuse(cause, Site::whole(ROOT));
        }
        match self.fault {
            Some(cause) => Err(cause),
            None => Ok(usage),
        }
    }

    /// Records a fault, unless there is one already.
    pub const fn refuse(&mut self, cause: Cause, site: Site) {
        if self.fault.is_none() {
            self.fault = Some(cause);
            self.name_step(site.owner, site.field);
        }
    }

    /// Refuses what [`next_link`](Self::next_link) gave.
    pub const fn refuse_link(&mut self, cause: Cause) {
        self.refuse(cause, self.edges[self.stacked - 1].site);
    }

    const fn refuse_cycle(&mut self, start: usize) {
        self.fault = Some(Cause::Recursion);
        let (mut at, mut steps) = (start, 0);
        while steps == 0 || (at != start && steps < MAX_STEPS) {
            let (field, next) = self.types[at].onward;
            self.name_step(at, field);
            self.place.push(" -> ");
            (at, steps) = (next, steps + 1);
        }
        self.place.push(if at == start { self.types[start].name } else { "..." });
    }

    const fn refuse_depth(&mut self, depth: usize) {
        if self.fault.is_some() {
            return;
        }
        self.fault = Some(Cause::Depth(depth));
        let (mut at, mut steps) = (ROOT, 0);
        while let Some((field, next)) = self.types[at].deepest
            && steps < MAX_STEPS
        {
            if !field.is_empty() {
                self.name_step(at, field);
                self.place.push(" -> ");
                steps += 1;
            }
            at = next;
        }
        self.name_step(at, "");
    }

    const fn name_step(&mut self, owner: usize, field: &str) {
        let name = self.types[owner].name;
        self.place.push(if name.is_empty() { RESULT_KEY } else { name });
        if !field.is_empty() {
            self.place.push(".");
            self.place.push(field);
        }
    }
}
