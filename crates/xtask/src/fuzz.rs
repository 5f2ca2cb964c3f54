//! Runs one target of `tests/fuzz` under libFuzzer, starting from the project's own samples.

use anyhow::Result;
use xshell::{Shell, cmd};

const COVERAGE: &str = "--cfg fuzzing -Cdebug-assertions -Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=4 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares";

pub fn fuzz(shell: &Shell, target: &str, seconds: u32) -> Result<()> {
    // Naming the host as the target keeps the flags away from build scripts.
    let host = cmd!(shell, "rustc --print host-tuple").quiet().read()?;
    let build =
        cmd!(shell, "cargo build --profile fuzz --package fuzz --features libfuzzer-sys --target {host}");
    build.env("RUSTFLAGS", COVERAGE).run()?;

    let folder = crate::folders::target_dir(shell).join("fuzzing");
    let corpus = shell.create_dir(folder.join(target))?;
    for (index, sample) in samples(shell, target)?.iter().enumerate() {
        shell.write_file(corpus.join(format!("sample-{index}")), sample)?;
    }
    if target == "class" {
        for file in shell.read_dir("tests/cases")? {
            shell.copy_file(file, &corpus)?;
        }
    }
    let program = crate::folders::target_dir(shell).join(host).join("fuzz/fuzz");
    let (time, faults) =
        (format!("-max_total_time={seconds}"), format!("-artifact_prefix={}/", folder.display()));
    Ok(cmd!(shell, "{program} {corpus} {time} {faults} -timeout=10 -max_len=8192")
        .env("FUZZ_TARGET", target)
        .run()?)
}

fn samples(shell: &Shell, target: &str) -> Result<Vec<String>> {
    let read = |folder: &str, ending: &str| -> Result<Vec<String>> {
        let files = shell
            .read_dir(folder)?
            .into_iter()
            .filter(|file| file.extension().is_some_and(|it| it == ending));
        Ok(files.map(|file| shell.read_file(file)).collect::<Result<_, _>>()?)
    };
    let saved = shell.read_file("tests/saved/v1.json")? + &shell.read_file("tests/saved/v2.json")?;
    let links: Vec<String> =
        saved.split('"').filter(|text| text.starts_with("#v")).map(String::from).collect();
    Ok(match target {
        "plan" => {
            let embedded = read("tests/saved", "toml")?
                .into_iter()
                .filter_map(|it| Some(it.split("'''").nth(1)?.into()));
            read("tests/lab/tests/lab/answers", "lap")?.into_iter().chain(embedded).collect()
        }
        "behaviours" => [read("library/behaviours", target)?, read("library/recipes", target)?].concat(),
        "world" => [read("library/worlds", target)?, read("tests/worlds", target)?].concat(),
        "scenario" => read("tests/saved", "toml")?,
        "lesson" => read("library/lessons", "md")?,
        "touches" => read("tests/fuzz/samples", target)?,
        "class" => vec![format!("Name,Link\nAnn,{}\nBob,#world=arena", links[..2].join("\nCy,"))],
        _ => links,
    })
}
