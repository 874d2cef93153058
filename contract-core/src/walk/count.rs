//! Counting what a value holds, for the monitor.
//!
//! A [`Visitor`](super::Visitor) costs about as much as reading. This walk is dispatched statically
//! and finds each counter by addition, so nothing is left of the fields that have nothing to count.

/// A place in a contract. Those of a struct's fields, or of all an enum's, follow one another.
#[derive(Clone, Copy)]
pub(crate) struct Site {
    /// The first site within this one.
    pub within: u32,
    /// Its place among the tallies, if anything is counted here.
    pub tally: u32,
    /// The fixed list of a string.
    pub choices: &'static [&'static str],
}

/// How often each value was met at one site.
#[derive(Clone, Default)]
pub(crate) struct Tally {
    pub counts: Box<[u64]>,
    /// The sum over replies of the square of how many values each had here.
    pub squares: u64,
    /// The last reply that had any, and how many.
    pub reply: u64,
    pub run: u64,
}

pub struct Counter<'a> {
    pub(crate) sites: &'a [Site],
    pub(crate) tallies: &'a mut [Tally],
    /// Differs from one reply to the next.
    pub(crate) reply: u64,
}

/// Past every site and tally, even with a field's index added.
pub(crate) const NOWHERE: u32 = u32::MAX / 2;

impl Counter<'_> {
    /// Counts one of a site's values, and gives the first site within it.
    #[inline]
    pub fn add(&mut self, site: usize, value: usize) -> usize {
        let Some(site) = self.sites.get(site) else { return NOWHERE as usize };
        if let Some(tally) = self.tallies.get_mut(site.tally as usize)
            && let Some(count) = tally.counts.get_mut(value)
        {
            *count += 1;
            let earlier = if tally.reply == self.reply { tally.run } else { 0 };
            (tally.reply, tally.run) = (self.reply, earlier + 1);
            tally.squares = tally.squares.saturating_add(2 * earlier + 1);
        }
        site.within as usize
    }

    /// The first site within this one.
    #[inline]
    pub fn within(&self, site: usize) -> usize {
        self.sites.get(site).map_or(NOWHERE, |site| site.within) as usize
    }

    #[inline]
    pub(crate) fn text(&mut self, site: usize, text: &str) {
        let choices = self.sites.get(site).map_or(&[][..], |site| site.choices);
        if let Some(value) = choices.iter().position(|&choice| choice == text) {
            self.add(site, value);
        }
    }

    /// Counts whether there is nothing here, then each value that there is.
    #[inline]
    pub(crate) fn each<'v, T: crate::contract::Contract + 'v>(
        &mut self,
        site: usize,
        values: impl ExactSizeIterator<Item = &'v T>,
    ) {
        let within = self.add(site, usize::from(values.len() != 0));
        values.for_each(|value| value.count(self, within));
    }
}
