//! Where in a reply something is.

use super::written::Quoted;
use std::borrow::Cow;
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};

/// A place in a reply, shown as `lines[1].amount`: in wire names, with `*` for a key that the model
/// chose, and as nothing at all for the whole reply.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Path(Vec<Segment>);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Segment {
    Name(Cow<'static, str>),
    Index(usize),
    /// The model's own text.
    Key(Box<str>),
}

impl Segment {
    /// As the key of an object, which a tuple may be.
    pub fn as_key(&self) -> Cow<'_, str> {
        match self {
            Segment::Name(name) => Cow::Borrowed(name),
            Segment::Key(key) => Cow::Borrowed(key),
            Segment::Index(index) => index.to_string().into(),
        }
    }
}

impl Path {
    pub(crate) fn new(segments: Vec<Segment>) -> Self {
        Path(segments)
    }

    /// Reads what `Display` and [`with_keys`](Self::with_keys) write.
    pub(crate) fn parse(mut text: &str) -> Self {
        let mut segments = Vec::new();
        loop {
            text = text.trim_start_matches(['.', '[']);
            let mut keys = serde_json::Deserializer::from_str(text).into_iter::<String>();
            if let Some(Ok(key)) = keys.next() {
                segments.push(Segment::Key(key.into()));
                text = text[keys.byte_offset()..].trim_start_matches(']');
                continue;
            }
            let (piece, rest) = text.split_at(text.find(['.', '[']).unwrap_or(text.len()));
            segments.push(match piece.strip_suffix(']').and_then(|index| index.parse().ok()) {
                Some(index) => Segment::Index(index),
                None if piece.is_empty() => return Path(segments),
                None => Segment::Name(piece.to_owned().into()),
            });
            text = rest;
        }
    }

    /// The keys and indices that a written path is made of.
    #[doc(hidden)]
    pub fn keys_of(text: &str) -> Vec<String> {
        Path::parse(text).0.iter().map(|segment| segment.as_key().into()).collect()
    }

    pub(crate) fn segments(&self) -> &[Segment] {
        &self.0
    }

    /// The segments that are no index and no key of a map.
    pub(crate) fn names(&self) -> Vec<&Segment> {
        self.0.iter().filter(|segment| matches!(segment, Segment::Name(_))).collect()
    }

    /// With the keys that the model chose, as in `scores["ann"]`. Unlike `Display`, this quotes the reply.
    pub fn with_keys(&self) -> impl fmt::Display + '_ {
        Shown { path: self, reveals_keys: true }
    }

    /// Whether both end in keys that the model chose, in one object.
    pub(crate) fn is_key_beside(&self, other: &Path) -> bool {
        matches!((&self.0[..], &other.0[..]), ([owner @ .., Segment::Key(_)], [same @ .., Segment::Key(_)]) if owner == same)
    }

    /// A hash that is the same for the same place in each item.
    pub(crate) fn site(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.0
            .iter()
            .filter(|segment| matches!(segment, Segment::Name(_)))
            .for_each(|name| name.hash(&mut hasher));
        hasher.finish()
    }
}

struct Shown<'p> {
    path: &'p Path,
    reveals_keys: bool,
}

impl fmt::Display for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, segment) in self.path.0.iter().enumerate() {
            let dot = if position == 0 { "" } else { "." };
            match segment {
                Segment::Name(name) => write!(f, "{dot}{name}")?,
                Segment::Index(index) => write!(f, "[{index}]")?,
                Segment::Key(_) if !self.reveals_keys => write!(f, "{dot}*")?,
                Segment::Key(key) if position == 0 => write!(f, "{}", Quoted::short(key))?,
                Segment::Key(key) => write!(f, "[{}]", Quoted::short(key))?,
            }
        }
        Ok(())
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Shown { path: self, reveals_keys: false }.to_string())
    }
}

impl fmt::Debug for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_string().fmt(f)
    }
}
