//! What a class list's headings say of their columns.

const NAMES: &str = "name fullname firstname givenname lastname surname familyname student studentname \
    nom nomcomplet prénom étudiant nombre nombrecompleto apellido nome naam navn namn nimi vorname nachname \
    vollständigername";
const IDS: &str = "id identifier email login username number";
const LINKS: &str = "link url answer response submission onlinetext lien enlace";
/// In bytes. An essay is not worth taking apart.
const LONGEST_HEADING: usize = 200;

/// None if it has a digit, as "Student 1" does.
fn words(heading: &str) -> Vec<String> {
    let words = heading.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.filter(|_| !heading.contains(char::is_numeric)).map(str::to_lowercase).collect()
}

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|it| it == word)
}

pub fn is_name(heading: &str) -> bool {
    is_among(NAMES, &words(heading).concat())
}

pub fn is_id(heading: &str) -> bool {
    !heading.contains('@') && words(heading).iter().any(|word| is_among(IDS, word))
}

/// Whether a cell shows that its row holds the headings.
pub fn is_heading(cell: &str) -> bool {
    cell.len() <= LONGEST_HEADING
        && (is_name(cell) || is_among(LINKS, &words(cell).concat()) || is_id(cell) && words(cell).len() <= 2)
}

/// Whether the instructor wrote the column, so that no link in it is a student's.
pub fn is_instructors(heading: &str) -> bool {
    let heading = heading.trim().to_lowercase();
    heading.starts_with("feedback")
        || ["question", "right answer"]
            .contains(&heading.trim_end_matches(|c: char| c.is_numeric() || c == ' '))
}
