use crate::common::*;
use course::{Lesson, TEMPLATE};
use scenario::link::Link;
use serde_json::Value;

fn link(words: &str) -> String {
    Link::from(scenario(words)).address("https://example.edu/lab/").unwrap()
}

fn marks(lesson: &str, class_list: &str) -> Vec<Value> {
    let challenge = Lesson::read(&lesson.replace("trials = 20", "trials = 2")).unwrap().challenge.unwrap();
    done(challenge.mark(class_list, 1, "")).table(&Default::default()).to_json().as_array().unwrap().clone()
}

fn summary(class_list: &str) -> String {
    let rows = marks(TEMPLATE, class_list);
    rows.iter()
        .map(|row| format!("{}: {}", row["student"].as_str().unwrap(), row["score"]))
        .collect::<Vec<_>>()
        .join("; ")
}

#[test]
fn a_class_list_is_read_however_it_was_exported() {
    let (good, poor) = (link("foraging latch=100"), link("foraging latch=10"));
    let lists = [
        format!("Cy Wu,\nAnn Lee,{good}\nBob,{poor}"),
        format!("\u{feff}Name;Link\r\nCy Wu;\r\nAnn Lee;{good}\r\n;\r\n\r\nBob;{poor}\r\n"),
        format!("sep=;\nLab 2 submissions;;\n\nURL;First name;Surname\n;Cy;Wu\n{good};Ann;Lee\n{poor};Bob;"),
        format!(
            "Name,Role,Status,Link\nCy Wu,Student,No submission,\nAnn Lee,Student,Ok,*{good}*&nbsp;\nBob,Student,Ok,[{poor}]({poor})"
        ),
        "Name,Link,Attempt\nCy Wu,,0\nAnn Lee,i.html?latch=100,1\nBob,#latch=0,99".into(),
        format!("Lab 2\n\nCy Wu\t\nAnn Lee\t{good}\nBob\t{poor}"),
        format!("Cy Wu\nAnn Lee {good}.\nBob <{poor}>"),
        format!("| Student | Link |\n|---|---|\n| Cy Wu | |\n| Ann Lee | {good} |\n| Bob | {poor} |"),
        format!(
            "Full name,Status,Online text\nCy Wu,No submission,\n\"Ann Lee\",Late,\"Hi,\nhere it is: {good}\nthanks\"\nBob,Ok,\"{poor}\""
        ),
        format!(
            "Name,Profile,Submission\nCy Wu,https://lms.example/u?id=1,\nAnn Lee,https://lms.example/u?id=2,\"<a href=\"\"{0}\"\">{0}</a>\"\nBob,,{poor}",
            good.replace('&', "&amp;")
        ),
    ];
    for list in lists {
        assert_eq!(summary(&list), "Cy Wu: null; Ann Lee: 100; Bob: 25", "{list}");
    }
    assert_eq!(summary(&format!("Ann\n\nBob,{poor}")), "Ann: null; Bob: 25");
    assert_eq!(
        summary(&format!("Ann,Student,No submission\nBob,Student,{poor}")),
        "Ann Student No submission: null; Bob Student: 25"
    );
    assert_eq!(summary(&format!("Name,Link\nAnn,\"first try {poor}\nfinal {good}\"")), "Ann: null");
    assert_eq!(summary(&format!("\"Ann,{good}\nBob,{poor}\n\"Cy\",{good}")), "Ann: 100; Bob: 25; Cy: 100");
    assert_eq!(
        summary(&format!("Student 1,no submission\nLink Wray,\nBob,{poor}")),
        "Student 1 no submission: null; Link Wray: null; Bob: 25"
    );
}

#[test]
fn a_link_that_cannot_be_marked_gets_a_row_and_a_reason() {
    let good = link("foraging latch=100");
    let list = format!(
        "a,{}\nb,{}\nc,#plan=eJxx\nd,{good},{}\ne,see my email",
        &good[..good.len() - 5],
        link("colony"),
        link("foraging latch=90")
    );
    let rows = marks(TEMPLATE, &list);
    assert_eq!(rows.len(), 5);
    for (row, reason) in
        rows.iter().zip(["cut short", "colony world", "damaged", "2 different links", "No link"])
    {
        assert!(row["score"].is_null() && row["note"].as_str().unwrap().contains(reason), "{row}");
    }
}

#[test]
fn changing_locked_settings_goals_or_seeds_gains_nothing() {
    let easy = TEMPLATE.replace("at_least = 500", "at_least = 0");
    let cheats = [
        Link::from(scenario("foraging latch=10")),
        scenario("foraging latch=10 seed=99 speed=300 groom.latch=500 ticks=50000").into(),
        with_plan(scenario("foraging latch=10"), "plan", &drives("((e a_explore))")).into(),
        Link { lesson: Some(easy), ..scenario("foraging latch=10").into() },
        Link {
            log: log_of(&scenario("foraging"), &[(1, "decay", "0")]),
            ..scenario("foraging latch=10").into()
        },
    ];
    let rows = marks(TEMPLATE, &cheats.map(|link| link.fragment()).join("\n"));
    assert!(rows.iter().all(|row| row["score"] == 25 && row["watch"] == rows[0]["watch"]));
    assert_eq!(rows[1]["note"], "Ignored changes to groom.latch, speed, ticks.");
}

#[test]
fn a_copy_shows_through_new_labels_and_comments() {
    let lesson = TEMPLATE.replace("[\"latch\"]", "[\"plan\"]");
    let own = rewritten(scenario("foraging"), "a_pick_food", "a_pick_nearest_food");
    let copy =
        rewritten(rewritten(own.clone(), "eating", "munch"), "; Survival first.", "; All my own work.");
    let rows =
        marks(&lesson, &[own, copy, scenario("foraging")].map(|it| Link::from(it).fragment()).join("\n"));
    assert_eq!(rows[0]["fingerprint"], rows[1]["fingerprint"]);
    assert_eq!([&rows[0]["copies"], &rows[2]["copies"]], [1, 0]);
    // Instructors compare these across classes, so a change in the code must not change them.
    assert_eq!([&rows[0]["fingerprint"], &rows[2]["fingerprint"]], ["p-236211a0", "p-b25ca0b2"]);
}
