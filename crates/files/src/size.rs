//! How large a file may be, which can be asked before it is read.

use crate::Result;

const MB: u64 = 1024 * 1024;

/// The longest class list, in UTF-16.
pub const TEXT: Limit = Limit { bytes: 64 * MB, advice: "" };
/// It may be a zip of saved pages and PDFs, of which little is read.
pub const CLASS_LIST: Limit = Limit { bytes: 512 * MB, advice: " Mark it in parts." };

#[derive(Clone, Copy)]
pub struct Limit {
    pub bytes: u64,
    advice: &'static str,
}

impl Limit {
    pub fn check(self, bytes: u64) -> Result<()> {
        if bytes <= self.bytes {
            return Ok(());
        }
        Err(format!(
            "It is {} MB, over the limit of {} MB.{}",
            bytes.div_ceil(MB),
            self.bytes / MB,
            self.advice
        ))
    }
}
