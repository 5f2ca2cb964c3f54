//! Who is after each source, so that emptying one need not look at every forager.

/// It may also list some who have since given up.
#[derive(Debug, Default)]
pub struct Pursuers {
    by_source: Vec<Vec<usize>>,
    listed: usize,
}

impl Pursuers {
    /// Takes each forager's target.
    pub fn new(targets: impl Iterator<Item = Option<u32>>) -> Self {
        let mut pursuers = Self::default();
        for (forager, target) in targets.enumerate() {
            if let Some(source) = target {
                pursuers.add(source, forager);
            }
        }
        pursuers
    }

    pub fn add(&mut self, source: u32, forager: usize) {
        let source = source as usize;
        self.by_source.resize_with(self.by_source.len().max(source + 1), Vec::new);
        self.by_source[source].push(forager);
        self.listed += 1;
    }

    /// Oldest first.
    pub fn take(&mut self, source: u32) -> Vec<usize> {
        let mut foragers = self.by_source.get_mut(source as usize).map(std::mem::take).unwrap_or_default();
        self.listed -= foragers.len();
        foragers.sort();
        foragers
    }

    /// Whether most of its entries are out of date.
    pub fn is_stale(&self, foragers: usize) -> bool {
        self.listed > 4 * foragers
    }
}
