//! The headings of the columns that say who a student is.

const NAMES: [&str; 9] = [
    "name",
    "fullname",
    "firstname",
    "givenname",
    "lastname",
    "surname",
    "familyname",
    "student",
    "studentname",
];
const IDS: [&str; 6] = ["id", "identifier", "email", "login", "username", "number"];

fn words(heading: &str) -> impl Iterator<Item = String> {
    heading.split(|c: char| !c.is_alphabetic()).map(str::to_lowercase)
}

pub fn is_name(heading: &str) -> bool {
    NAMES.contains(&words(heading).collect::<String>().as_str())
}

pub fn is_id(heading: &str) -> bool {
    words(heading).any(|word| IDS.contains(&word.as_str()))
}
