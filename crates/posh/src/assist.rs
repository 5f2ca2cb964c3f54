//! What an editor needs of a plan that may be half typed. Offsets count UTF-16 units.

use crate::lexer::{Kind, Token, lex};
use crate::outline::when;
use crate::parser::parse;
use crate::resolve::Resolver;
use crate::syntax::{COLLECTIONS, DEFINITIONS, FREQUENCY_UNITS, Form};
use crate::vocabulary::{FORGET, REMEMBER, REMEMBERS, Vocabulary, flag_of};
use source::{CaretHelp, Completions, MAX_TEXT_BYTES, Span, Word};

const KEYWORDS: [(&str, &str); 11] = [
    ("SDC", "The drive collection, checked from the top on every tick. A tick counts as 1 ms."),
    ("DC", "A drive collection. A tick counts as 1 ms."),
    ("RDC", "A drive collection in which a tick counts as 50 ms."),
    ("SRDC", "A drive collection in which a tick counts as 50 ms."),
    ("C", "A competence: it takes the first of its steps that is ready."),
    ("AP", "An action pattern: one item a tick, until one fails."),
    ("drives", "The priority levels, highest first. The highest with a ready drive fires."),
    ("elements", "A competence's steps. The first that is ready is taken."),
    ("trigger", "Tests that must all hold for this drive or step to be ready."),
    ("goal", "Tests that end this competence, or idle this collection, when they all hold."),
    ("documentation", "Notes on the plan. They have no effect."),
];

fn tokens(text: &str) -> Vec<Token<'_>> {
    if text.len() > MAX_TEXT_BYTES { vec![] } else { lex(text).0 }
}

/// Start, end and class of each token, flat.
pub fn highlight(text: &str) -> Vec<u32> {
    let tokens = tokens(text);
    let class = |index: usize, token: &Token| match token.kind {
        Kind::Open | Kind::Close => "paren",
        Kind::Number | Kind::Symbol | Kind::Operator => "value",
        Kind::String => "string",
        Kind::Comment => "comment",
        Kind::Name if token.text.starts_with("s_") => "sense",
        Kind::Name if token.text.starts_with("a_") => "action",
        Kind::Name if token.is_any(&["nil", "true", "false"]) => "value",
        Kind::Name if index > 0 && tokens[index - 1].kind == Kind::Open && is_keyword(token) => "keyword",
        Kind::Name => "name",
    };
    source::highlights(tokens.iter().enumerate().map(|(index, token)| (token.span, class(index, token))))
}

fn is_keyword(token: &Token) -> bool {
    KEYWORDS.iter().any(|(keyword, _)| token.is(keyword)) || token.is_any(&FREQUENCY_UNITS)
}

/// The indices of the `(` that are still open after `tokens`, outermost first.
fn open_lists(tokens: &[Token]) -> Vec<usize> {
    let mut open = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        match token.kind {
            Kind::Open => open.push(index),
            Kind::Close => drop(open.pop()),
            _ => {}
        }
    }
    open
}

fn count_before(tokens: &[Token], caret: u32) -> usize {
    tokens.partition_point(|token| token.span.start.offset < caret)
}

/// The indentation for a line begun at the caret.
pub fn indent(text: &str, caret: u32) -> u32 {
    let tokens = tokens(text);
    let before = &tokens[..count_before(&tokens, caret)];
    let Some(&list) = open_lists(before).last() else { return 0 };
    let span = before[list].span;
    let holds_lists = before.get(list + 1).is_some_and(|it| it.kind == Kind::Open && !it.starts_line);
    span.start.column + u32::from(!holds_lists)
}

/// Whether a name could stand here: inside the plan's parentheses, and not in a comment or a string.
pub fn takes_a_name(text: &str, caret: u32) -> bool {
    let tokens = tokens(text);
    let before = &tokens[..count_before(&tokens, caret)];
    let is_prose = |it: &Token| matches!(it.kind, Kind::Comment | Kind::String) && it.span.touches(caret);
    open_lists(before).len() > 1 && !before.last().is_some_and(is_prose)
}

/// The parenthesis beside the caret and its partner.
fn matching_pair(tokens: &[Token], caret: u32) -> Vec<Span> {
    let is_paren = |token: &Token| matches!(token.kind, Kind::Open | Kind::Close);
    let Some(index) = tokens.iter().position(|token| is_paren(token) && token.span.touches(caret)) else {
        return vec![];
    };
    let partner = if tokens[index].kind == Kind::Close {
        open_lists(&tokens[..index]).pop()
    } else {
        let mut depth = 0;
        (index..tokens.len()).find(|&later| {
            depth += crate::repair::depth_change(&tokens[later]);
            depth == 0
        })
    };
    partner.map_or(vec![], |partner| vec![tokens[index].span, tokens[partner].span])
}

/// The world's words, with the plan's own definitions and memory flags.
fn words(tokens: &[Token], vocabulary: &Vocabulary, skip: Option<usize>) -> Vec<Word> {
    let others =
        tokens.iter().enumerate().filter(|(index, it)| Some(*index) != skip && it.kind == Kind::Name);
    let flags =
        others.filter_map(|(_, it)| [REMEMBERS, REMEMBER, FORGET].iter().find_map(|p| flag_of(&it.text, p)));
    let flags: std::collections::BTreeSet<&str> = flags.collect();
    let mut words = vocabulary.words(&flags.into_iter().collect::<Vec<_>>());
    for window in tokens.windows(3) {
        if let [open, keyword, name] = window
            && (open.kind, name.kind) == (Kind::Open, Kind::Name)
            && keyword.is_any(&["C", "AP"])
        {
            let kind = if keyword.is("C") { "competence" } else { "pattern" };
            let help = format!("The {kind} defined on line {}.", name.span.start.line);
            words.push(Word { name: name.text.to_string(), kind, help });
        }
    }
    words.extend(KEYWORDS.map(|(name, help)| Word::new(name, "keyword", help)));
    words
}

/// The words that fit at the caret and hold what has been typed of the name there.
pub fn complete(text: &str, caret: u32, vocabulary: &Vocabulary) -> Completions {
    let tokens = tokens(text);
    let count = count_before(&tokens, caret);
    let last = count.checked_sub(1).filter(|&last| tokens[last].span.touches(caret));
    let typed = last.filter(|&last| tokens[last].kind == Kind::Name);
    let (from, to) =
        typed.map_or((caret, caret), |it| (tokens[it].span.start.offset, tokens[it].span.end.offset));
    let before = &tokens[..typed.unwrap_or(count)];
    let open = open_lists(before);
    let within =
        |heads: &[&str]| open.iter().any(|&list| before.get(list + 1).is_some_and(|it| it.is_any(heads)));
    let (in_test, in_pattern, in_collection) =
        (within(&["trigger", "goal"]), within(&["AP"]), within(&COLLECTIONS));
    let is_head = before.last().is_some_and(|token| token.kind == Kind::Open);
    let in_prose = last.is_some_and(|last| matches!(tokens[last].kind, Kind::Comment | Kind::String));
    let fits = |word: &Word| match word.kind {
        _ if in_prose => false,
        "sense" => in_test || in_pattern && open.len() > 2,
        _ if in_test => false,
        "keyword" if is_head => match open.len() {
            2 => DEFINITIONS.contains(&word.name.as_str()),
            3 => {
                !in_pattern
                    && ["goal", if in_collection { "drives" } else { "elements" }]
                        .contains(&word.name.as_str())
            }
            depth => depth == 6 && word.name == "trigger",
        },
        "keyword" => false,
        _ if in_pattern => open.len() == 3,
        _ => open.len() >= 4 && !is_head,
    };
    let mut words = words(&tokens, vocabulary, typed);
    words.retain(fits);
    Completions::new([from, to], typed.map_or("", |typed| &tokens[typed].text), words)
}

pub fn help(text: &str, caret: u32, vocabulary: &Vocabulary) -> CaretHelp {
    let mut tokens = tokens(text);
    tokens.retain(|token| token.kind != Kind::Comment);
    let name = tokens.iter().find(|token| token.kind == Kind::Name && token.span.touches(caret));
    let word = name.and_then(|name| {
        let is_it = |word: &Word| word.name == name.text || word.kind == "keyword" && name.is(&word.name);
        words(&tokens, vocabulary, None).into_iter().find(is_it)
    });
    CaretHelp { parens: matching_pair(&tokens, caret), word, english: english(&tokens, caret, vocabulary) }
}

fn english(tokens: &[Token], caret: u32, vocabulary: &Vocabulary) -> Option<String> {
    let (definitions, _) = parse(tokens);
    let definition = definitions.iter().rfind(|it| it.name.span.start.offset <= caret)?;
    if definition.timeout.is_some_and(|timeout| timeout.span.touches(caret)) {
        return Some("A time-out. It has no effect, as in the original engine.".into());
    }
    let mut frequencies = definition.elements.iter().filter_map(|element| element.frequency);
    if let (Some(frequency), Form::Collection { tick_ms }) =
        (frequencies.find(|it| it.span.touches(caret)), definition.form)
    {
        return Some(format!("This drive fires at most once in {} ticks.", frequency.gap(tick_ms).max(1)));
    }
    let mut tests = definition.elements.iter().flat_map(|element| &element.trigger).chain(&definition.goal);
    let test = tests.find(|test| test.span.touches(caret))?;
    let mut names = Resolver::new(&[], Some(vocabulary));
    let clause = names.clause(test);
    names.problems.is_empty().then(|| match when(&[clause]).as_str() {
        adverb @ ("always" | "never") => format!("This test {adverb} holds."),
        when => format!("This test holds {when}."),
    })
}
