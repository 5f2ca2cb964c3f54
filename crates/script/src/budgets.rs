//! How many steps a text may take. Saved runs depend on these, so they may only ever grow.

/// For one creature's turn.
pub const TURN_BUDGET: u32 = 100_000;
/// What a crowd shares in a tick, where that is less than each one's own budget.
pub const CROWD_BUDGET: usize = 32_000_000;
/// For a world's own text in one tick.
pub const WORLD_BUDGET: u32 = 40_000_000;
