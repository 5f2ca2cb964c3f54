mod diagnostics;
mod editing;
mod meaning;
mod programs;
mod reference;
mod toy;
