//! Class lists as spreadsheets and course sites really give them.

use crate::common::*;
use crate::marking::{link, marks};
use course::{Lesson, Marking, TEMPLATE};
use scenario::link::Link;
use std::io::{Cursor, Write};

/// Each student, with their score.
fn read(lesson: &str, class_list: &str) -> Result<String, String> {
    let mut marking = Marking::new(&Lesson::read(lesson).unwrap(), class_list, 1, "")?;
    judge(&mut marking.judging);
    let rows = marking.table().to_json();
    let rows = rows
        .as_array()
        .unwrap()
        .iter()
        .map(|row| format!("{}: {}", row["student"].as_str().unwrap(), row["score"]));
    Ok(rows.collect::<Vec<_>>().join("; "))
}

const CASES: [(&str, &str); 12] = [
    ("moodle-worksheet.csv", "Ann Alpha: 100; Bob Beta: 0; Cy Gamma: null"),
    ("moodle-worksheet-html.csv", "Ann Alpha: 100; Bob Beta: 0; Cy Gamma: null"),
    (
        "moodle-worksheet-br.csv",
        "Ann Alpha: 100; Bob Beta: 100; Cy Gamma: 100; Di Delta: 100; Ed Eps: null; Flo Zeta: 100; Gus Eta: 100; Hal Theta: null",
    ),
    ("moodle-submissions.zip", "Ann Alpha: 100; Bob Beta: 0"),
    ("canvas-submissions.zip", "alphaann: 100; betabob: 0"),
    ("canvas-student-analysis.csv", "Ann Alpha: 100; Bob Beta: 0; Cy Gamma: null"),
    ("canvas-long-answer.csv", "Ann Alpha: 100; Bob Beta: 0"),
    ("canvas-gradebook-plus-link.csv", "Alpha, Ann: 100"),
    ("class.xlsx", "Student Ä: 100; Student B: 0"),
    ("class-1252.csv", "Zoë Müller: 100; Ann Lee: 0"),
    ("class-names-lost.csv", "Anna Lee: 100; Bob Ray: 0"),
    ("class-second-url.csv", "Anna: 100; Bob: 100; Cy: 100"),
];

#[test]
fn each_case_gets_its_marks() {
    for (name, expected) in CASES {
        assert_eq!(read("tune-the-latch", &case(name)).unwrap(), expected, "{name}");
    }
    let notes = column(&marked("tune-the-latch", &case("moodle-worksheet-br.csv"), 1).table(), "note");
    assert!(
        notes[4].as_str().unwrap().starts_with("No link")
            && notes[7].as_str().unwrap().contains("2 different links")
    );
    let stray = read("tune-the-latch", &case("class-stray-quotes.csv")).unwrap_err();
    assert!(stray.starts_with("On line 2, the quote before `see above` is not closed"), "{stray}");
    let attempts = marked("spare-time", &case("moodle-quiz-two-attempts.csv"), 1).table();
    assert_eq!(column(&attempts, "copies"), [0, 0]);
    assert_eq!(column(&attempts, "student"), ["Alpha Ann (line 2)", "Alpha Ann (line 3)"]);
}

#[test]
fn each_case_reads_the_same_however_it_is_saved() {
    // Before any trial, a row's note says whether it has an answer.
    let rows = |text: &str| {
        let table = Marking::new(&Lesson::read("tune-the-latch").unwrap(), text, 1, "").unwrap().table();
        format!("{:?}", [column(&table, "student"), column(&table, "note")]).to_lowercase()
    };
    for (name, _) in CASES {
        let text = case(name);
        let mut reader =
            csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(text.as_bytes());
        let records: Vec<_> = reader.records().map(Result::unwrap).collect();
        for separator in *b",;\t|" {
            let mut writer =
                csv::WriterBuilder::new().flexible(true).delimiter(separator).from_writer(vec![]);
            records.iter().for_each(|record| writer.write_record(record).unwrap());
            let saved = String::from_utf8(writer.into_inner().unwrap()).unwrap();
            let padding = char::from(separator).to_string().repeat(records[records.len() - 1].len() - 1);
            let utf16: Vec<u8> =
                "\u{feff}".encode_utf16().chain(saved.encode_utf16()).flat_map(u16::to_le_bytes).collect();
            let variants = [
                saved.replace('\n', "\r\n"),
                saved.replace('\n', "\r"),
                saved.to_uppercase(),
                saved.to_lowercase(),
                format!("Lab 2, week 5\n\n{saved}\n\n"),
                format!("Lab 2{padding}\n{padding}\n{saved}{padding}\n"),
                files::text(&utf16).unwrap(),
            ];
            for variant in variants {
                assert_eq!(rows(&variant), rows(&text), "{name}:\n{variant}");
            }
        }
    }
}

#[test]
fn every_input_column_is_kept() {
    let table = marked("tune-the-latch", &case("canvas-student-analysis.csv"), 1).table();
    assert_eq!(column(&table, "sis_id"), ["S9001", "S9002", "S9003"]);
    assert_eq!(
        (&column(&table, "score")[0], &column(&table, "score_input")[0]),
        (&100.into(), &"0.0".into())
    );
    assert_eq!(table.columns.len() - table.columns.iter().position(|it| it == "name").unwrap(), 13);
}

#[test]
fn a_list_is_read_however_it_was_typed() {
    let (good, poor) = (link("foraging latch=100"), link("foraging latch=10"));
    let lists = [
        format!("Cy Wu,\nAnn Lee,{good}\nBob,{poor}"),
        format!("\u{feff}Name;Link\r\nCy Wu;\r\nAnn Lee;{good}\r\n;\r\n\r\nBob;{poor}\r\n"),
        format!("sep=;\nLab 2 submissions;;\n\nURL;First name;Surname\n;Cy;Wu\n{good};Ann;Lee\n{poor};Bob;"),
        format!(
            "Name,Role,Status,Link\nCy Wu,Student,No submission,\nAnn Lee,Student,Ok,*{good}*&nbsp;\nBob,Student,Ok,[{poor}]({poor})"
        ),
        "Name,Link,Attempt\nCy Wu,,0\nAnn Lee,i.html?latch=100,1\nBob,#latch=0,99".into(),
        format!("Cy Wu\t\nAnn Lee\t{good}\nBob\t{poor}"),
        format!("Lab 2, week 5\n\nName,Link\n\nCy Wu,ill\nAnn Lee,{good}\nBob,{poor}"),
        format!("Cy Wu\nAnn Lee {good}.\nBob <{poor}>"),
        format!("| Student | Link |\n|---|---|\n| Cy Wu | |\n| Ann Lee | {good} |\n| Bob | {poor} |"),
        format!(
            "Full name,Status,Online text\nCy Wu,No submission,\n\"Ann Lee\",Late,\"Hi,\nhere it is: {good}\nthanks\"\nBob,Ok,\"{poor}\""
        ),
        format!("Étudiant;Lien\nCy Wu;\nAnn Lee;{good}\nÉtudiant;Lien\nBob;{poor}"),
    ];
    for list in lists {
        assert_eq!(read(TEMPLATE, &list).unwrap(), "Cy Wu: null; Ann Lee: 100; Bob: 25", "{list}");
    }
    let lesson = Lesson::read(TEMPLATE).unwrap();
    let handout = Link { lesson: Some(TEMPLATE.into()), ..lesson.scenario.into() }.fragment();
    let others = [
        (format!("Ann\n\nBob,{poor}"), "Ann: null; Bob: 25"),
        (format!("Ann,Student,Late\nBob,Student,{poor}"), "Ann Student Late: null; Bob Student: 25"),
        (
            format!("Student 1,no submission\nLink Wray,\nBob,{poor}"),
            "Student 1 no submission: null; Link Wray: null; Bob: 25",
        ),
        (format!("Name,Link\nAnn,\"first try {poor}\nfinal {good}\""), "Ann: null"),
        (
            format!("Name,Group,ID,Link\nAnn,a,7,{good}\nAnn,b,8,{poor}\nBo,a,9,"),
            "Ann 7: 100; Ann 8: 25; Bo: null",
        ),
        ("Name,Link\nAnn,#latch=99,5".into(), "Ann: null"),
        (format!("Ann,will send later\nBob,{poor}"), "Ann will send later: null; Bob: 25"),
        (format!("Nom,Lien\nAnn,did not submit,late\nBob,{poor}"), "Ann: null; Bob: 25"),
        (format!("name,id,Start from {poor},1.0\nAnn,7,{good},1.0"), "Ann: 100"),
        (format!("Ann,{good}\nName,Link\nOla,{poor}"), "Ann: 100; Ola: 25"),
        (format!("Handout:,{handout}\nName,Link\nAnn,{handout} {good}\nBo,{handout}"), "Ann: 100; Bo: null"),
        (
            format!("Name,Question 1,Text,Feedback comments\nAnn,{good},{poor},{good}\nBo,,,{good}"),
            "Ann: 25; Bo: null",
        ),
        (format!("Name,Text,Link\nAnn,\"I tried\nlatch,commitment,score\",{good}"), "Ann: 100"),
    ];
    for (list, expected) in others {
        assert_eq!(read(TEMPLATE, &list).unwrap(), expected);
    }
    assert!(
        read(TEMPLATE, &format!("\"Ann,{good}\nBob,{poor}\n\"Cy\",{good}"))
            .unwrap_err()
            .contains("student on line 2")
    );
    for (list, cause) in [
        (format!("Name,Link\nAnn,\"see below\nBob,mine is {good}\nCy,thanks\""), "student on line 3"),
        (format!("Name,Link\nDi,{good}\nAnn,\"see below\nBob, none"), "line 3 is never closed"),
    ] {
        assert!(read(TEMPLATE, &list).unwrap_err().contains(cause), "{list}");
    }
    let hidden = marks(TEMPLATE, &format!("Name,Link\nAnn,\"{good}\nBob,ill\""));
    assert!(hidden[0]["note"].as_str().unwrap().contains("Line 3, `Bob,ill`, is inside a quote"));
    assert!(read(TEMPLATE, "Name,Grade\nAnn,5").unwrap_err().starts_with("No row holds a link"));
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(vec![]));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_zip_has_a_row_for_each_student_whatever_they_handed_in() {
    let page = format!(
        r#"<!doctype html><meta name="animat-link" content="{}"><style>{}"#,
        link("foraging latch=100").replace('&', "&amp;"),
        "x".repeat(900_000)
    );
    let zip = zipped(&[
        ("lab/Ann Lee_7_assignsubmission_file/mine.html", page.as_bytes()),
        ("lab/Ann Lee_7_assignsubmission_file/photo.png", b"\x89PNG"),
        ("lab/Ann Lee_8_assignsubmission_file_answer.txt", b"#latch=10"),
        ("lab/Cy_9_assignsubmission_file/report.pdf", b"%PDF-1.7"),
        ("__MACOSX/lab/._Cy", b"\0"),
    ]);
    let list = files::class_list(&zip).unwrap();
    assert_eq!(
        read(TEMPLATE, &list).unwrap(),
        "Ann Lee Participant 7: 100; Ann Lee Participant 8: 25; Cy: null"
    );
    assert!(
        marks(TEMPLATE, &list)[2]["note"]
            .as_str()
            .unwrap()
            .ends_with("report.pdf: It is a PDF, not plain text.")
    );
}

#[test]
fn a_zip_from_elsewhere_merges_nobody() {
    let alike = zipped(&[("lab_2_2024_ann.txt", b"#latch=100"), ("lab_2_2024_bob.txt", b"ill")]);
    let form = zipped(&[("Responses.csv", b"Name,Link\nAnn,#latch=100\nBob,")]);
    assert_eq!(
        [alike, form].map(|zip| read(TEMPLATE, &files::class_list(&zip).unwrap()).unwrap()),
        ["lab_2_2024_ann.txt: 100; lab_2_2024_bob.txt: null", "Ann: 100; Bob: null"]
    );
}

#[test]
fn a_file_that_cannot_be_read_gets_its_true_cause() {
    let whole = zipped(&[("a.txt", b"a")]);
    let faults: [(&[u8], &str); 6] = [
        (b"%PDF-1.7", "a PDF"),
        (b"\xd0\xcf\x11\xe0", ".xls"),
        (&whole[..40], "cut short"),
        (&zipped(&[("[Content_Types].xml", b""), ("word/document.xml", b"")]), "another kind than .xlsx"),
        (&zipped(&[("xl/workbook.xml", b"<")]), "workbook cannot be read"),
        (b"N\0a\0m\0e\0", "null characters"),
    ];
    for (bytes, cause) in faults {
        let fault = files::class_list(bytes).unwrap_err();
        assert!(fault.contains(cause), "{fault}");
    }
}

#[test]
fn a_long_list_in_a_zip_is_read_whole_or_refused() {
    let list = |megabytes: usize| {
        let mut zip = zip::ZipWriter::new(Cursor::new(vec![]));
        let stored =
            zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        zip.start_file("Responses.csv", stored).unwrap();
        zip.write_all(format!("\u{feff}{}", "x".repeat(megabytes << 20)).as_bytes()).unwrap();
        files::class_list(&zip.finish().unwrap().into_inner()).map(|text| text.len())
    };
    assert_eq!(list(33), Ok(33 << 20));
    assert_eq!(list(64), Err("It is 65 MB, over the limit of 64 MB.".into()));
    assert_eq!(files::class_list(&zipped(&[])), Err("The zip holds no files.".into()));
}

#[test]
fn the_folders_in_a_zip_neither_merge_students_nor_hide_them() {
    let names = |files: [&str; 2]| {
        read(TEMPLATE, &files::class_list(&zipped(&files.map(|name| (name, &b"#latch=100"[..])))).unwrap())
            .unwrap()
    };
    assert_eq!(
        names(["ann/lab_1_2_a.txt", "bob/lab_1_2_a.txt"]),
        "ann/lab_1_2_a.txt: 100; bob/lab_1_2_a.txt: 100"
    );
    assert_eq!(names(["cs_263_lab_2/ann_1_11_a.txt", "cs_263_lab_2/bob_2_12_a.txt"]), "ann: 100; bob: 100");
}

#[test]
fn a_list_past_a_limit_is_refused_with_its_count() {
    let count = |text: &str| {
        Marking::new(&Lesson::read(TEMPLATE).unwrap(), text, 1, "").map(|it| it.table().rows.len())
    };
    let joined =
        |students: usize| (0..students).map(|n| format!("Name,Link\nS{n},#latch=1\n")).collect::<String>();
    assert_eq!(count(&joined(5000)), Ok(5000));
    assert!(count(&joined(5001)).unwrap_err().contains("5,001 rows"));
    assert!(count(&format!("#latch=1{}", ",x".repeat(1000))).unwrap_err().contains("1001 columns"));
    let links: String = (0..101).map(|n| format!("#seed={n} ")).collect();
    assert!(marks(TEMPLATE, &links)[0]["note"].as_str().unwrap().contains("101 links"));
}
