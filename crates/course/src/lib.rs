//! Lessons, challenges, class lists and marks. It knows nothing of the page, or of a run being watched.

mod buttons;
mod challenge;
mod goal;
mod lesson;
mod library;
mod marking;
pub mod opening;
mod prose;
mod steps;
mod submissions;

pub use buttons::Pressed;
pub use challenge::{Attempt, Challenge, ChallengeView, Score};
pub use lesson::{Lesson, LessonView, lesson_id};
pub use library::{CHALLENGES, LESSONS, TEMPLATE, built_in};
pub use marking::MAX_CLASS_LIST_BYTES;
pub use prose::Prose;
pub use steps::{Prediction, Step};
