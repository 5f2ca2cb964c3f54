//! Marks on their way back into Moodle and Canvas.

use crate::common::*;

fn gradebook(list: &str, assignment: Option<&str>) -> Result<String, String> {
    marked("tune-the-latch", list, 1).gradebook(assignment)
}

/// Its importer finds `Identifier`, `Grade` and `Last modified (grade)` by name, in UTF-8 with commas.
#[test]
fn a_moodle_worksheet_comes_back_whole_with_scaled_grades() {
    let list = case("moodle-worksheet.csv")
        .replace(",,100.00,Yes,-,,-,", ",4,100.00,Yes,-,,-,- see me")
        .replace("100.00", "12.50");
    let cells = |text: &str| {
        let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
        reader.deserialize().collect::<Result<Vec<Vec<String>>, _>>().unwrap()
    };
    let mut expected = cells(&list);
    (expected[1][4], expected[2][4]) = ("12.5".into(), "0".into());
    assert_eq!(cells(&gradebook(&list, None).unwrap()), expected);
    assert_eq!(cells(&gradebook(&list.replace("12.50", "\"12,50\""), None).unwrap())[1][4], "12,5");
    assert_eq!(cells(&gradebook(&list.replace(",Yes,", ",No,"), None).unwrap())[1][4], "");
}

/// Its importer wants `Student` and `ID` first, and takes every column after `Section` for an assignment.
#[test]
fn a_canvas_gradebook_comes_back_with_just_the_one_assignment() {
    let list = case("canvas-gradebook-plus-link.csv").replace(",100,", ",20,");
    let expected = "Student,ID,SIS User ID,SIS Login ID,Section,Lab 2 (41)\n    Points Possible,,,,,20\n\"Alpha, Ann\",9001,S9001,ann,Lab A,20\n";
    assert_eq!(gradebook(&list, None).unwrap(), expected);
    let several =
        list.replace(",Link", ",Essay (7),Link").replace(",20,", ",20,5,").replace("Lab A,,", "Lab A,,3,");
    assert_eq!(
        gradebook(&several, None).unwrap_err(),
        "Say which assignment takes the marks: Lab 2 (41), Essay (7)."
    );
    assert_eq!(gradebook(&several, Some("lab 2")).unwrap(), expected);
}

#[test]
fn other_canvas_exports_become_a_gradebook_of_percentages() {
    let expected = "Student,ID,Section,Tune the latch\nAnn Alpha,9001,,100%\nBob Beta,9002,,0%\n";
    assert_eq!(gradebook(&case("canvas-student-analysis.csv"), None).unwrap(), expected);
    assert!(
        gradebook(&case("canvas-submissions.zip"), Some("Lab 2"))
            .unwrap()
            .starts_with("Student,ID,Section,Lab 2\nalphaann,9001,,100%")
    );
    assert!(gradebook(&case("class-1252.csv"), None).unwrap_err().contains("none of those"));
}
