//! Every word that a text can use, with its help.

use crate::analysis::Analysis;
use crate::builtins::{BUILTINS, CONSTANTS, GATHERINGS, TICK};
use crate::faculties::{FACULTIES, FIELD_FUNCTIONS, PROPERTIES};
use crate::outline::Surroundings;
use crate::parser::Dialect;
use source::Word;
use std::collections::BTreeSet;

/// Each with where it stands: at the margin, at the start of a statement, or within an expression.
#[rustfmt::skip]
const KEYWORDS: [(&str, &str, &str); 26] = [
    ("setting", "declaration", "`setting NAME = 5 in 0..10 \"Help\"` makes a slider, which experiments can vary. Add `whole` for whole numbers."),
    ("var", "declaration", "`var NAME = 0` gives each creature a value that lasts. `var NAME[3] = 0` is a list."),
    ("def", "declaration", "`def NAME(a, b) = a + b`, or with `:` and a block, is a function. Later lines can call it."),
    ("sense", "declaration", "`sense s_NAME \"phrase\" = EXPRESSION` is a sense for the plan to test. It only reads."),
    ("action", "declaration", "`action a_NAME \"label\" COLOUR:` and a block is an action for the plan to choose."),
    ("each tick:", "declaration", "Its block runs for each creature, just before its plan."),
    ("on birth:", "declaration", "Its block runs once for a creature that has a parent. It can read `parent.NAME`."),
    ("plot", "declaration", "`plot \"Title\": NAME, NAME` draws the means of variables over time."),
    ("histogram", "declaration", "`histogram \"Title\": NAME` shows how a variable is spread over the living."),
    ("let", "statement", "`let NAME = 0` names a value until the end of its block."),
    ("if", "statement", "`if CONDITION:` runs its block if the condition holds. `A if CONDITION else B` chooses a value."),
    ("elif", "statement", "`elif CONDITION:` is tried if no branch above it was taken."),
    ("else", "statement", "What happens if no condition held."),
    ("for", "statement", "`for i in range(3):` runs its block with i as 0, 1 and 2."),
    ("return", "statement", "Leaves the def or the block. A def gives what follows it."),
    ("need", "statement", "`need CONDITION` makes the action fail here unless the condition holds."),
    ("do", "statement", "`do a_NAME` runs one of the world's actions. If that fails, so does this one."),
    ("and", "keyword", "True if both sides are."),
    ("or", "keyword", "True if either side is."),
    ("not", "keyword", "Turns true into false, and false into true."),
    ("true", "keyword", "Counts as 1 where a number is wanted."),
    ("false", "keyword", "Counts as 0 where a number is wanted."),
    ("range", "keyword", "`range(3)` gives 0, 1 and 2."),
    ("deg", "keyword", "`30 deg` is that angle in radians."),
    ("parent", "keyword", "Under `on birth:`, `parent.NAME` is the parent's variable."),
    ("helper", "colour", "Marks an action as a means to an end. The time budget draws it pale."),
];

/// They come before those above, so some give a word other help.
#[rustfmt::skip]
const WORLD_WORDS: [(&str, &str, &str); 42] = [
    ("species", "declaration", "`species NAME:` is a kind of creature, named in the plural. It has a plan."),
    ("thing", "declaration", "`thing NAME:` is a kind with no plan, such as food or lamps."),
    ("field", "declaration", "`field NAME:` keeps a number in each cell of a grid, such as grass or scent."),
    ("var", "declaration", "`var NAME = 0` lasts. At the margin it is the world's, and in a kind each member has its own. `var NAME: KIND` holds a creature."),
    ("tally", "declaration", "`tally NAME \"Label\"` counts something. It starts at 0, and takes only `+=`."),
    ("metric", "declaration", "`metric NAME \"Label\" = EXPRESSION` is a number to plot, and to measure in experiments."),
    ("end", "declaration", "`end KEY \"Sentence.\" when CONDITION` stops the run."),
    ("each tick:", "declaration", "At the margin, its block runs before all the turns. In a kind, it starts each member's turn."),
    ("after tick:", "declaration", "Its block runs after all the turns, before the fields."),
    ("world", "declaration", "`world \"Title\"` names it."),
    ("about", "declaration", "`about \"One sentence.\"` says what it is."),
    ("edges", "declaration", "`edges walls` stops a move at the edge. `edges wrap` joins each edge to the far one."),
    ("ticks", "declaration", "`ticks 3000` is the length of a trial."),
    ("order", "declaration", "`order random`, `order oldest` or `order kinds` is the order of the turns."),
    ("plot", "declaration", "`plot \"Title\": rabbits, rabbits.energy` draws metrics over time."),
    ("histogram", "declaration", "`histogram \"Title\": rabbits.energy` shows how a variable is spread."),
    ("look", "member", "`look SHAPE COLOUR size 8` draws a kind, and `look COLOUR in 0..1` shades a field."),
    ("start", "member", "`start 20`, or `start 20 at PLACE`, makes a kind's founders. In a field, `start 0` is each cell's first value."),
    ("teams", "member", "`teams reds orange, blues blue` splits a species. Each team has its own plan."),
    ("sense", "member", "`sense s_NAME \"phrase\" = EXPRESSION` is what plans and behaviours can read. It only reads."),
    ("action", "member", "`action a_NAME \"label\" COLOUR:` and a block is what plans and behaviours can do."),
    ("on birth:", "member", "Its block runs once for one that has a parent. It can read `parent.NAME`."),
    ("cells", "member", "`cells 50` gives a field 50 × 50 cells."),
    ("diffuse", "member", "`diffuse 0.1` makes each cell give a tenth of itself to its eight neighbours on each tick."),
    ("next", "member", "`next EXPRESSION` is each cell's new value. The field's name is its old one."),
    ("for", "statement", "`for r in rabbits within 50:` runs its block for each, oldest first. `for i in range(3):` counts."),
    ("with", "statement", "`with WHO:` runs its block as that creature or thing."),
    ("spawn", "statement", "`spawn KIND` makes one here. Add `at PLACE` for elsewhere, and `from WHO` for another parent."),
    ("kill", "statement", "`kill WHO` takes it out of the world at once."),
    ("die", "statement", "Takes this one out of the world, and ends its turn."),
    ("within", "keyword", "`rabbits within 50` are the others no further away than that."),
    ("none", "value", "Nobody: what `nearest` gives if there is no one, and what the dead become."),
    ("me", "value", "The creature or thing whose code this is."),
    ("count", "function", "`count(rabbits)`, or `count(r in rabbits within 50 if r.energy > 5)`, is how many others there are."),
    ("any", "function", "`any(foxes within 50)`, or `any(f in foxes if f.energy > 5)`, is true if there is one."),
    ("one_of", "function", "`one_of(rabbits)` is one of them at random, or `none`."),
    ("best", "function", "`best(r.energy for r in rabbits)` is the one with the greatest value, or `none`."),
    ("sum", "function", "`sum(b.facing for b in birds within 30)` adds up numbers or vectors."),
    ("mean", "function", "`mean(r.energy for r in rabbits)` is their mean. Over nobody it is NaN."),
    ("size", "colour", "`size 8` is a radius in pixels. It may be an expression."),
    ("wrap", "option", "Each edge joins the far one."),
    ("walls", "option", "A move stops at the edge."),
];

pub fn world_help(word: &str) -> Option<&'static str> {
    WORLD_WORDS.iter().find(|it| it.0 == word).map(|it| it.2)
}

/// Its own come first. One that is hidden is left out.
pub fn words(analysis: &Analysis, world: &Surroundings) -> Vec<Word> {
    let is_world = analysis.dialect == Dialect::World;
    let mut words = analysis.outline.words.clone();
    words.extend(world.senses.iter().map(|(word, _)| word).chain(&world.settings).cloned());
    if is_world {
        words.extend(WORLD_WORDS.map(|(name, kind, help)| Word::new(name, kind, help)));
        words.extend(PROPERTIES.iter().map(|&(name, .., help)| Word::new(name, "property", help)));
        let functions = FACULTIES.iter().map(|it| (it.name, it.help)).chain(FIELD_FUNCTIONS);
        words.extend(functions.map(|(name, help)| Word::new(name, "faculty", help)));
    }
    let functions =
        BUILTINS.iter().map(|it| (it.name, it.help)).chain(GATHERINGS.map(|(name, _, help)| (name, help)));
    words.extend(functions.map(|(name, help)| Word::new(name, "function", help)));
    let values = CONSTANTS.map(|(name, _, help)| (name, help)).into_iter().chain([TICK]);
    words.extend(values.map(|(name, help)| Word::new(name, "value", help)));
    words.extend(KEYWORDS.map(|(name, kind, help)| Word::new(name, kind, help)));
    let mut seen = BTreeSet::from([if is_world { "do" } else { "nearest" }.to_string()]);
    words.retain(|word| word.kind == "kind" || seen.insert(word.name.clone()));
    // `do` reaches these whatever else has their names.
    words.extend(world.actions.iter().map(|(word, _)| word.clone()));
    words
}
