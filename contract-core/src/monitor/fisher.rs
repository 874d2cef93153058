//! Fisher's exact test, which unlike chi-squared stays sound for rare values and tiny p-values.

/// How many of a sample had some value. Both are whole numbers.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub hits: f64,
    pub size: f64,
}

impl Sample {
    fn share(self) -> f64 {
        self.hits / self.size
    }
}

/// Twice the chance of a split at least this uneven, in this direction, if both have one source.
pub(super) fn p_value(first: Sample, second: Sample) -> f64 {
    let (high, low) =
        if first.share() > second.share() { (first, second) } else { (second, first) };
    let ln_chance = ln_choose(high.size, high.hits) + ln_choose(low.size, low.hits)
        - ln_choose(high.size + low.size, high.hits + low.hits);
    // Each further table moves one hit from the low sample to the high one, and is less likely.
    let (mut tail, mut term, mut moved) = (1.0, 1.0, 0.0);
    while term > tail * 1e-12 && moved < MAX_TERMS {
        term *= (high.size - high.hits - moved) * (low.hits - moved);
        moved += 1.0;
        term /= (high.hits + moved) * (low.size - low.hits + moved);
        tail += term;
    }
    (2.0 * tail * ln_chance.exp()).min(1.0)
}

/// Enough for samples of a hundred billion.
const MAX_TERMS: f64 = 1e6;

fn ln_choose(n: f64, k: f64) -> f64 {
    libm::lgamma(n + 1.0) - libm::lgamma(k + 1.0) - libm::lgamma(n - k + 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn choose(n: u128, k: u128) -> u128 {
        if k > n { 0 } else { (0..k).fold(1, |product, i| product * (n - i) / (i + 1)) }
    }

    #[test]
    fn agrees_with_counting_every_table() {
        let (m, n) = (30, 45);
        for (a, b) in (0..=m).flat_map(|a| (0..=n).map(move |b| (a, b))) {
            let ways = |x: u128| choose(m, x) * choose(n, a + b - x);
            let tail: u128 =
                if a * n > b * m { (a..=a + b).map(ways).sum() } else { (0..=a).map(ways).sum() };
            let exact = (2.0 * tail as f64 / choose(m + n, a + b) as f64).min(1.0);
            let sample = |hits: u128, size: u128| Sample { hits: hits as f64, size: size as f64 };
            let found = p_value(sample(a, m), sample(b, n));
            assert!((found / exact - 1.0).abs() < 1e-9, "{a}, {b}: {found} is not {exact}");
        }
    }
}
