//! Lessons, challenges, class lists and marks. It knows nothing of the page, or of a run being watched.

mod buttons;
mod challenge;
mod class_list;
mod goal;
mod gradebook;
mod hand_in;
mod headings;
mod judging;
mod lesson;
mod marking;
mod marks;
pub mod opening;
mod prose;
mod records;
mod steps;
mod students;

pub use buttons::Pressed;
pub use challenge::{Challenge, ChallengeView};
pub use class_list::MAX_CLASS_LIST_BYTES;
pub use judging::{Judging, Score};
pub use lesson::{Lesson, LessonView, lesson_id};
pub use marking::Marking;
pub use prose::Prose;
pub use scenario::library::{CHALLENGES, LESSONS, TEMPLATE, built_in};
pub use steps::{Prediction, Step};
