//! What people who know another language write, and what stands for it here.

use crate::faculties::FACULTIES;

/// What other languages write before a point.
pub const PREFIXES: [&str; 8] = ["self", "this", "me", "math", "Math", "np", "numpy", "random"];

/// What stands here for a name from another language, and the advice.
pub fn habit(name: &str) -> Option<(Option<&'static str>, &'static str)> {
    HABITS.iter().find(|(names, ..)| names.contains(&name)).map(|&(_, fix, hint)| (fix, hint))
}

/// Names that other languages have, with what stands for each here and any advice.
#[rustfmt::skip]
const HABITS: [(&[&str], Option<&str>, &str); 21] = [
    (&["atan", "asin", "acos"], None, "Write `angle(vec(x, y))` for the angle of a point."),
    (&["sinh", "cosh"], None, "Write it with `exp`."),
    (&["log2", "log10"], None, "Write `log(x) / log(2)`, or `log(x) / log(10)`."),
    (&["append", "pop", "insert"], None, "A list's length is fixed. Give one of its numbers a value, as in `q[0] = 1`."),
    (&["True", "TRUE"], Some("true"), "Write `true`."),
    (&["False", "FALSE"], Some("false"), "Write `false`."),
    (&["None", "null", "nil", "none"], None, "Every variable here has a value. Use a number such as -1 for \"not yet\"."),
    (&["print", "console"], None, "Keep the value in a `var`. The Creature panel then shows it, and it can be plotted."),
    (&["len"], None, "A list's length is fixed, so write it as a number."),
    (&["int"], Some("floor"), "Write `floor`, or `round`."),
    (&["float", "bool"], None, "There is one kind of number, and true and false count as 1 and 0."),
    (&["pow"], None, "Write `a ^ b`."),
    (&["ln"], Some("log"), "Write `log`."),
    (&["e"], Some("exp(1)"), "Write `exp(x)` for e to the power x."),
    (&["uniform", "rand"], Some("random"), "Write `random(a, b)`."),
    (&["gauss", "randn"], Some("normal"), "Write `normal(mean, sd)`."),
    (&["randint", "choice", "randrange"], None, "Write `one_of(i in range(N))`."),
    (&["argmax"], None, "Write `best(q[i] for i in range(N))`."),
    (&["range"], None, "`range` stands after `in`, as in `for i in range(3):`."),
    (&["me", "at", "id", "heading", "facing", "age", "team", "nearest", "distance", "bearing", "way_to"], None,
        "Behaviours know the world only through its senses. Vocabulary lists them."),
    (&["forward", "turn", "face", "move", "step", "jump"], None,
        "Behaviours cannot move a creature directly. In an action, `do` one of the world's actions."),
];

/// In a world, these come before those above. Most are NetLogo's.
#[rustfmt::skip]
const WORLD_HABITS: [(&[&str], Option<&str>, &str); 9] = [
    (&["None", "null", "nil", "nobody"], Some("none"), "Write `none`."),
    (&["len"], Some("count"), "Write `count(KIND)`."),
    (&["fd"], Some("forward"), "Write `forward(d)`."),
    (&["bk", "back"], None, "Write `forward(-d)`."),
    (&["rt", "lt", "right", "left"], None, "Write `turn(30 deg)` for the right, or `turn(-30 deg)` for the left."),
    (&["xcor", "ycor", "x", "y"], None, "Its place is `at`, whose parts are `at.x` and `at.y`."),
    (&["setxy"], None, "Write `jump(vec(x, y))`."),
    (&["hatch", "sprout"], None, "Write `spawn KIND`."),
    (&["myself", "self"], Some("me"), "Write `me`."),
];

pub fn world_habit(name: &str) -> Option<(Option<&'static str>, &'static str)> {
    WORLD_HABITS.iter().find(|(names, ..)| names.contains(&name)).map(|&(_, fix, hint)| (fix, hint))
}

/// The advice for a word that is followed by a value with no brackets, as in `forward 1`.
pub fn command_hint(word: &str) -> Option<&'static str> {
    match word {
        "set" => Some("Write `NAME = VALUE`."),
        "ask" => Some("Write `for r in rabbits:`, and under it `with r:`."),
        "count" | "any" | "nearest" => Some("Put the kind in brackets, as in `count(rabbits)`."),
        _ => {
            FACULTIES.iter().find(|it| it.name == word).map(|it| it.help).or(world_habit(word).map(|it| it.1))
        }
    }
}
