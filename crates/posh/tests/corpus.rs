//! Other people's plans, read in place from the folder that `POSH_CORPUS` names.

use std::collections::BTreeMap;
use std::path::Path;

#[test]
fn real_plans_get_their_recorded_verdicts() {
    let Some(folder) = std::env::var_os("POSH_CORPUS") else {
        return eprintln!("skipped: POSH_CORPUS is not set");
    };
    let folder = Path::new(&folder);
    let mut sources =
        csv::ReaderBuilder::new().delimiter(b'\t').from_path(folder.join("SOURCES.tsv")).unwrap();
    for row in sources.deserialize::<BTreeMap<String, String>>().map(Result::unwrap) {
        let text = std::fs::read_to_string(folder.join(&row["file"])).unwrap();
        let analysis = posh::analyse(&text, None);
        let errors: Vec<_> = analysis.diagnostics.iter().filter(|it| it.is_error()).collect();
        let context = format!(
            "{}: {:?}",
            row["file"],
            errors.iter().map(|it| (it.span.start.line, &it.message)).collect::<Vec<_>>()
        );
        if row["dialect"] == "yaposh" {
            assert!(errors.len() == 1 && errors[0].message.contains("yaPOSH"), "{context}");
            continue;
        }
        let posh::Counts { drives, competences, patterns } = analysis.counts;
        let recorded = ["drive_elements", "competences", "action_patterns"]
            .map(|key| row[key].parse::<usize>().unwrap());
        assert_eq!([drives, competences, patterns], recorded, "{context}");
        match row["fault"].strip_prefix("line ") {
            None => assert!(errors.is_empty(), "{context}"),
            Some(fault) => {
                let line: u32 = fault.split(':').next().unwrap().parse().unwrap();
                assert!(errors[0].span.start.line.abs_diff(line) <= 2, "{context}");
                // One file has further slips that its record leaves out, each a line that does not balance.
                let is_real = |line: u32| {
                    let line = text.lines().nth(line as usize - 1).unwrap();
                    line.matches('(').count() > line.matches(')').count() + usize::from(line.contains("(C "))
                };
                assert!(errors[1..].iter().all(|error| is_real(error.span.start.line)), "{context}");
            }
        }
    }
}
