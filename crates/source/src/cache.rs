//! Remembers what has lately been made of some texts, since the same ones come up over and over.

use std::collections::VecDeque;
use std::sync::Mutex;

pub struct Cache<K, V> {
    most: usize,
    /// The latest first.
    remembered: Mutex<VecDeque<(K, V)>>,
}

impl<K: PartialEq, V: Clone> Cache<K, V> {
    pub const fn new(most: usize) -> Self {
        Self { most, remembered: Mutex::new(VecDeque::new()) }
    }

    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        let mut remembered = self.remembered.lock().expect("reading a text does not panic");
        let place = remembered.iter().position(|(known, _)| *known == key);
        let value = place.and_then(|place| remembered.remove(place)).map_or_else(make, |(_, value)| value);
        remembered.push_front((key, value.clone()));
        remembered.truncate(self.most);
        value
    }
}
