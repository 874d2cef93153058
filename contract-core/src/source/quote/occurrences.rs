//! Every occurrence of a needle, overlapping ones too, in linear time.

use std::ops::Range;

use memchr::memchr_iter;
use memchr::memmem::Finder;

use super::sieve::LazySieve;

/// Up to this length, searching is quicker than preparing a `Finder`.
const SHORT: usize = 512;

pub(super) struct Occurrences<'a> {
    haystack: &'a [u8],
    needle: Box<[u8]>,
    finder: Option<Finder<'static>>,
    /// Where occurrences may start, the last region first.
    regions: Vec<Range<usize>>,
    from: usize,
    /// The occurrence last given, if the next one may overlap it.
    last: Option<usize>,
    period: Option<usize>,
}

impl<'a> Occurrences<'a> {
    /// An empty needle occurs nowhere.
    pub fn new(haystack: &'a [u8], needle: Box<[u8]>, sieve: &LazySieve) -> Self {
        let mut regions =
            if needle.is_empty() { Vec::new() } else { sieve.regions(haystack, &needle) };
        regions.reverse();
        let finder = (haystack.len() > SHORT).then(|| Finder::new(&needle).into_owned());
        Self { haystack, needle, finder, regions, from: 0, last: None, period: None }
    }

    fn first_in(&self, part: &[u8]) -> Option<usize> {
        match &self.finder {
            Some(finder) => finder.find(part),
            None => {
                memchr_iter(self.needle[0], part).find(|&at| part[at..].starts_with(&self.needle))
            }
        }
    }

    /// Leaves out the occurrences that start before `at`.
    pub fn skip_to(&mut self, at: usize) {
        (self.from, self.last) = (at, None);
    }
}

impl Iterator for Occurrences<'_> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let needle = &*self.needle;
        if let Some(last) = self.last.take() {
            // Searching anew after each hit would compare a repetitive needle in full at every
            // step.
            let period = *self.period.get_or_insert_with(|| period(needle));
            if self.haystack[last + needle.len()..].starts_with(&needle[needle.len() - period..]) {
                self.last = Some(last + period);
                return self.last;
            }
            self.from = last + period.max(needle.len() - period);
        }
        while let Some(region) = self.regions.last() {
            let (start, end) = (
                self.from.max(region.start),
                self.haystack.len().min(region.end + needle.len() - 1),
            );
            if let Some(found) = self.haystack.get(start..end).and_then(|part| self.first_in(part))
            {
                self.last = Some(start + found);
                return self.last;
            }
            self.regions.pop();
        }
        None
    }
}

/// The smallest shift that lays `needle` over itself.
fn period(needle: &[u8]) -> usize {
    let mut borders = vec![0; needle.len()];
    let mut border = 0;
    for (at, &byte) in needle.iter().enumerate().skip(1) {
        while border > 0 && needle[border] != byte {
            border = borders[border - 1];
        }
        border += usize::from(needle[border] == byte);
        borders[at] = border;
    }
    needle.len() - border
}
