//! Where things are built.

use std::path::PathBuf;
use xshell::Shell;

pub fn target_dir(shell: &Shell) -> PathBuf {
    shell.current_dir().join(shell.var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}
