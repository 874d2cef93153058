//! Untagged variants, which are told by trying each.

use super::cursor::{Halt, Reader};
use super::enums::ReadContents;
use crate::shape::Enum;
use crate::verdict::Expected;
use crate::walk::{At, Step};

impl Reader<'_> {
    /// Tries the tagged variants as one, then each untagged one. If none fits, the faults are those
    /// of the one that got furthest.
    pub(super) fn first_that_fits(
        &mut self,
        of: &'static Enum,
        at: &At<'_>,
        read: &mut ReadContents<'_>,
    ) -> Option<usize> {
        self.peek();
        let start = self.pos;
        let tagged = of.variants.iter().take_while(|variant| !variant.untagged).count();
        let mut read_option = |option: usize, reader: &mut Reader<'_>, at: &At<'_>| {
            if option < tagged {
                return reader.tagged(of, at, read);
            }
            reader.contents(of, option, at, read);
            Some(option)
        };
        let (mut closest, mut furthest) = (None, start);
        for option in tagged.saturating_sub(1)..of.variants.len() {
            match self.attempt(at, &mut |reader, at| read_option(option, reader, at)) {
                Ok(index) => return index,
                Err(reached) if reached > furthest => (closest, furthest) = (Some(option), reached),
                Err(_) => {}
            }
        }
        match closest {
            _ if self.attempts > 0 => self.stop(Halt::Misfit(furthest)),
            Some(option) => _ = read_option(option, self, at),
            None => self.wrong_type(at, Expected::Enum(of)),
        }
        None
    }

    /// Reads until the first misfit. After one, all is as it was, and the error is how far it got.
    fn attempt(
        &mut self,
        at: &At<'_>,
        read: &mut dyn FnMut(&mut Reader<'_>, &At<'_>) -> Option<usize>,
    ) -> Result<Option<usize>, usize> {
        // Tries nest without the JSON nesting, so they need a limit of their own.
        if self.attempts > 2 * self.checker.grounds.limits().depth {
            self.too_deep();
        }
        if self.halt.is_some() {
            return Ok(None);
        }
        let before =
            (self.pos, self.depth_left, self.repairs, self.part, self.key_at, self.recasing);
        let findings = self.checker.set_aside();
        let trial = at.child(Step::Attempt);
        self.attempts += 1;
        let index = read(self, &trial);
        self.attempts -= 1;
        let Some(Halt::Misfit(reached)) = self.halt else {
            self.checker.keep_since(findings);
            if !trial.sound(u128::MAX) {
                at.mark_flawed();
            }
            return Ok(index);
        };
        self.checker.forget_since(findings);
        self.halt = None;
        (self.pos, self.depth_left, self.repairs, self.part, self.key_at, self.recasing) = before;
        if self.spend(reached.saturating_sub(self.pos)) { Err(reached) } else { Ok(None) }
    }
}
