//! A value over time in bounded memory: neighbouring buckets merge as the run grows.

pub const MOST_BUCKETS: usize = 1024;

/// The values seen over a stretch of ticks. Ticks without a value are left out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bucket {
    pub min: f64,
    pub max: f64,
    sum: f64,
    count: u32,
}

impl Bucket {
    const EMPTY: Self = Self { min: f64::INFINITY, max: f64::NEG_INFINITY, sum: 0.0, count: 0 };

    fn merge(self, other: Self) -> Self {
        let (sum, count) = (self.sum + other.sum, self.count + other.count);
        Self { min: self.min.min(other.min), max: self.max.max(other.max), sum, count }
    }

    pub fn mean(&self) -> f64 {
        self.sum / f64::from(self.count)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Series {
    /// A bucket spans 2 to this power ticks.
    doublings: u32,
    buckets: Vec<Bucket>,
    last_tick: u32,
}

impl Series {
    pub fn record(&mut self, tick: u32, value: Option<f64>) {
        while (tick >> self.doublings) as usize >= MOST_BUCKETS {
            self.double();
        }
        let index = (tick >> self.doublings) as usize;
        self.buckets.resize(index + 1, Bucket::EMPTY);
        self.last_tick = tick;
        if let Some(value) = value {
            self.buckets[index] =
                self.buckets[index].merge(Bucket { min: value, max: value, sum: value, count: 1 });
        }
    }

    fn double(&mut self) {
        let merged = |pair: &[Bucket]| pair.iter().fold(Bucket::EMPTY, |a, b| a.merge(*b));
        self.buckets = self.buckets.chunks(2).map(merged).collect();
        self.doublings += 1;
    }

    /// The ticks in a bucket.
    pub fn width(&self) -> u32 {
        1 << self.doublings
    }

    /// The same in buckets of at least `width` ticks, to set beside a longer series.
    pub fn widened(&self, width: u32) -> Self {
        let mut series = self.clone();
        while series.width() < width {
            series.double();
        }
        series
    }

    /// Forgets the bucket that holds `tick` and all later ones, as they may mix in a future that is gone.
    pub fn cut(&mut self, tick: u32) {
        self.buckets.truncate((tick >> self.doublings) as usize);
        self.last_tick = tick;
    }

    /// The middle tick of each bucket, and the bucket if it saw a value.
    pub fn buckets(&self) -> impl Iterator<Item = (f64, Option<&Bucket>)> {
        (0u32..).zip(&self.buckets).map(|(index, bucket)| {
            let (first, last) = (index << self.doublings, ((index + 1) << self.doublings) - 1);
            (f64::from(first + last.min(self.last_tick)) / 2.0, Some(bucket).filter(|it| it.count > 0))
        })
    }

    pub fn bytes(&self) -> usize {
        self.buckets.capacity() * size_of::<Bucket>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_series_stays_bounded_and_keeps_its_extremes() {
        let mut series = Series::default();
        (0..100_000).for_each(|tick| series.record(tick, (tick < 90_000).then_some(f64::from(tick == 777))));
        let buckets: Vec<_> = series.buckets().collect();
        assert!(buckets.len() <= MOST_BUCKETS);
        let peaks: Vec<f64> =
            buckets.iter().filter(|it| it.1.is_some_and(|it| it.max == 1.0)).map(|it| it.0).collect();
        assert_eq!(peaks, [831.5]);
        assert_eq!(buckets.last().unwrap().1, None);
    }
}
