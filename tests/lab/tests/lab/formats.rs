use crate::common::*;
use course::opening::{self, Opened, place_text, read_link};
use scenario::TextName;
use scenario::file;
use scenario::link::{self, Link};

fn sample() -> Link {
    rewritten(scenario("foraging seed=7 latch=50 commitment=0.5 groom.latch=20"), "Survival", "Überleben")
        .into()
}

fn fault(text: &str) -> String {
    read_link(text).whole().err().unwrap_or_default()
}

#[test]
fn links_open_as_meant_however_they_arrive() {
    let clean = sample().address("https://example.edu/lab/index.html").unwrap();
    let (page, keys) = clean.split_once('#').unwrap();
    let encoded = |text: &str| form_urlencoded::byte_serialize(text.as_bytes()).collect::<String>();
    let arrivals = [
        format!("#{keys}"),
        keys.into(),
        format!("{page}?{keys}"),
        format!("{page}?forcedownload=1&utm_source=mail#{keys}"),
        format!("{clean}&utm_source=mail&fbclid=Iw1"),
        format!("{clean}?utm_campaign=x"),
        format!("{clean}."),
        format!(" <{clean}>,\n"),
        format!("({clean})."),
        format!("`{clean}`—thanks"),
        format!("{clean}/"),
        format!("[{clean}]({clean})"),
        format!("{page}#{}", encoded(keys)),
        format!("{page}#{}", encoded(&encoded(keys))),
        format!("{page}%23{keys}"),
        encoded(&clean),
        encoded(&encoded(&clean)),
        format!("https://safe.example/?url={}&data=05", encoded(&clean)),
        clean.replace('&', "&amp;"),
        clean.replace('&', "&amp;amp;"),
        clean.replace('&', "%26"),
        clean.replace('=', "%3D"),
        clean.replace("latch=", "LATCH=").replace("world=foraging", "World=Foraging").replace("&end", "&End"),
        clean.replace("0.5", "0,5"),
        clean.replace("0.5", "0%2C5"),
        format!("{}\r\n{}", &clean[..150], &clean[150..]),
    ];
    for text in arrivals {
        assert!(link::is_link(&text), "{text}");
        assert_eq!(link::read(&text).whole(), Ok(sample()), "{text}");
    }
    assert_eq!(link::read("index.html#latch=50.").whole().unwrap().scenario, scenario("foraging latch=50"));
}

#[test]
fn keys_beside_a_lesson_change_the_lessons_scenario() {
    let opened = read_link("#lesson=tune-the-latch&latch=200").whole().unwrap();
    assert_eq!(opened.scenario, scenario("foraging interruptions=5 latch=200"));
    let generated = Link { scenario: scenario("foraging"), ..opened };
    assert_eq!(read_link(&generated.fragment()).whole(), Ok(generated));
}

#[test]
fn a_link_cut_anywhere_says_so_and_opens_no_half_value() {
    let whole = sample().fragment();
    for end in 2..whole.len() {
        let reading = link::read(&whole[..end]);
        assert!(reading.faults[0].contains("cut short"), "{}", &whole[..end]);
        assert!(
            reading.link.scenario.changes().iter().all(|change| sample().scenario.changes().contains(change))
        );
    }
}

#[test]
fn a_bad_link_names_its_fault_and_opens_the_rest() {
    let faults = [
        ("#lacth=5", "Did you mean `latch`?"),
        ("#latch=-1", "from 0 to 10000"),
        ("#latch=NaN", "not `NaN`"),
        ("#latch=inf", "not `inf`"),
        ("#latch=-1,000", "could mean -1000 or -1"),
        ("#ticks=5,000", "could mean 5000 or 5"),
        ("#agents=2.5", "whole number"),
        ("#agents=10001", "over the limit"),
        ("#at=10000001", "over the limit"),
        ("#latch=1&latch=2", "twice"),
        ("#world=mars", "no world"),
        ("#plan=eJxx", "damaged"),
        ("#plan.ants=eJxx", "no species `ants`"),
        ("#v=3&end", "newer version"),
        ("#lesson=nope", "no lesson"),
        ("#embed=map", "`embed`"),
        ("#world=colony-swarm&sight=500", "crowding limit"),
    ];
    for (text, expected) in faults {
        assert!(fault(text).contains(expected), "{text}: {}", fault(text));
    }
    assert_eq!(link::read("#v=3&latch=5&colour=red&end").link.scenario, scenario("foraging latch=5"));
    assert_eq!(fault("#agents=10000&at=10000000&ticks=10000000"), "");
}

#[test]
fn packed_parts_are_limited_from_both_sides() {
    let with_plan_of = |bytes| Link::from(with(scenario("foraging"), "plan", &" ".repeat(bytes))).fragment();
    assert_eq!(fault(&with_plan_of(source::MAX_KEPT_BYTES)), "");
    assert!(fault(&with_plan_of(source::MAX_KEPT_BYTES + 1)).contains("512 kB"));
    let with_edits = |count: usize| {
        let edits: Vec<_> = (1..=count as u32).map(|tick| (tick, "latch", "5")).collect();
        Link { log: log_of(&scenario("foraging"), &edits), ..Link::default() }
    };
    assert_eq!(fault(&with_edits(scenario::MAX_EDITS).fragment()), "");
    assert!(with_edits(scenario::MAX_EDITS + 1).address("").unwrap_err().contains("2000 edits"));
}

#[test]
fn scenario_files_are_read_as_people_write_them() {
    let expected = scenario("foraging seed=7 latch=50 groom.latch=20");
    let files = [
        "seed = 7\nlatch = 50\ngroom.latch = 20",
        "\u{feff}World = 'Foraging'\r\nseed = '7'\r\n[settings]\r\nlatch = 50.0 # ok\r\n'groom.latch' = 20\r\n",
        "v = 1\nseed = 7\nlatch = 50\n[groom]\nlatch = 20\n",
    ];
    for text in files {
        assert_eq!(
            (opening::recognise(text), file::read(text)),
            (Ok(Opened::Scenario), Ok(expected.clone()))
        );
    }
    let faults = [
        ("", "empty"),
        ("seed = 1\nworld = “colony”", "Line 2"),
        ("world = “colony”", "U+201C"),
        ("commitment = 0,5", "point"),
        ("latch = nan", "not `NaN`"),
        ("latch = [1, 2]", "array"),
        ("v = 3", "newer version"),
        ("latch = 1\n[settings]\nlatch = 2", "twice"),
    ];
    for (text, expected) in faults {
        assert!(file::read(text).unwrap_err().contains(expected), "{text}: {:?}", file::read(text));
    }
}

#[test]
fn an_address_that_asks_for_nothing_is_blank() {
    for text in ["", "index.html#", "index.html#top", "#embed=1", "?utm_source=mail", "#world=mars"] {
        assert!(read_link(text).is_blank(), "{text}");
    }
    for text in ["#world=foraging", "#latch=100", "#latch=x", "#at=0", "#lesson=the-latch"] {
        assert!(!read_link(text).is_blank(), "{text}");
    }
}

#[test]
fn a_plan_file_goes_to_the_species_and_world_that_it_is_for() {
    let (colony, foraging) = (scenario("colony g=0"), scenario("foraging"));
    let (bugs, foragers, anyone) = (first_plan(&colony), first_plan(&foraging), drives("((r a_do_nothing))"));
    let cases = [
        ("colony-spiders.lap", &*bugs, &colony, 0, ("colony, g=0", 1)),
        ("Ants vs spiders-ANTS (1).lap", &*bugs, &colony, 1, ("colony, g=0", 0)),
        ("my_spider.lap.txt", &anyone, &colony, 0, ("colony, g=0", 1)),
        ("variants.lap", &*bugs, &colony, 1, ("colony, g=0", 1)),
        ("colony-spiders.lap", &*bugs, &foraging, 0, ("colony", 1)),
        ("mine.lap", &*foragers, &colony, 1, ("foraging", 0)),
        ("mine.lap", "((broken", &colony, 1, ("colony, g=0", 1)),
    ];
    for (file, text, present, on_show, (summary, species)) in cases {
        let (home, name) = place_text(file, text, present, on_show);
        assert_eq!((home.summary().as_str(), name), (summary, TextName::Plan(species)), "{file}");
    }
}

#[test]
fn what_is_opened_works_or_is_named() {
    let link = "https://example.edu/lab/#v=1&world=foraging&latch=5&end";
    let page = |link: &str| format!(r#"<!doctype html><html><meta name="animat-link" content="{link}">"#);
    assert_eq!(opening::recognise("; mine\n((SDC"), Ok(Opened::Plan));
    assert_eq!(opening::recognise(course::TEMPLATE), Ok(Opened::Lesson));
    for (name, text, kind) in [
        ("mine.behaviours", "species ants:\n    start 3", Opened::World),
        ("mine.behaviours", "var fear = 0\nmetric scared = fear", Opened::Behaviours),
        ("mine.lap", "species ants:\n    start 3", Opened::World),
        ("mine.lap", "sense s_one = 1", Opened::Behaviours),
        ("mine.behaviours", "((SDC", Opened::Plan),
        ("mine.world.txt", "var n = 0", Opened::World),
        ("mine.lap", "SDC life", Opened::Plan),
    ] {
        assert_eq!(opening::recognise_file(name, text), Ok(kind), "{name}: {text}");
    }
    assert_eq!(opening::recognise(&format!("# from {link}\nlatch = 7")), Ok(Opened::Scenario));
    let holders = [
        link.into(),
        page(&link.replace('&', "&amp;")),
        format!("Satiation in one trial on seed 1 (foraging, latch=5). Made with Animat Lab: {link}"),
        format!("<{link}>"),
        format!(r#"<iframe src="{}" title="Animat Lab"></iframe>"#, link.replace('&', "&amp;")),
    ];
    for text in holders {
        assert_eq!(opening::recognise(&text), Ok(Opened::Link(link.into())), "{text}");
    }
    let strangers = [
        ("// a robot\nPLAN R C\nPLAN A A 16 1 0".into(), "Instinct"),
        ("<?xml version=\"1.0\"?>\n<Plan><Drive name=\"a\"/></Plan>".into(), "XML"),
        ("<!doctype html><html><p>Hello".into(), "a web page"),
        (page(""), "plain copy of Animat Lab"),
        (format!("Ann {link}\nBob #latch=7"), "2 links"),
    ];
    for (text, name) in strangers {
        assert!(opening::recognise(&text).unwrap_err().contains(name), "{text}");
    }
}

#[test]
fn a_query_without_a_key_of_ours_is_the_hosts() {
    for query in ["embed=1", "inline=1&sf_verifier=eyJ0", "embed=1&time=5", "v=1767225600", "id=5&download=0"]
    {
        let arrival = link::read(&format!("https://site.example/index.html?{query}"));
        assert!(arrival.faults.is_empty() && arrival.link == Link::default(), "{query}");
    }
    let read = |query: &str| link::read(&format!("index.html?{query}")).whole().unwrap();
    assert!(
        read("embed=1&latch=5").embed.is_some()
            && read("embed=world").embed.is_some()
            && read("embed=1#latch=5").embed.is_none()
    );
    assert_eq!(read("latch=5&inline=1&sf_verifier=x").scenario, scenario("foraging latch=5"));
}

#[test]
fn a_one_line_edit_of_a_built_in_text_adds_little_to_a_link() {
    let edit = |text: &str, line: usize| {
        let mut lines: Vec<&str> = text.lines().collect();
        lines.insert(line.min(lines.len()), "; I moved grooming up, to see who starves first");
        lines.join("\n")
    };
    let assert_short = |before: &Link, after: &Link| {
        let added = after.fragment().len().saturating_sub(before.fragment().len());
        assert!(added < 150, "{added}: {}", after.fragment());
        assert_eq!(link::read(&after.fragment()).whole().as_ref(), Ok(after));
    };
    let lessons = course::LESSONS.iter().chain(course::CHALLENGES);
    let presets = scenario::presets().map(|(_, preset)| scenario(&preset.name));
    for start in presets.chain(lessons.clone().map(|(name, _)| course::Lesson::read(name).unwrap().scenario))
    {
        for (name, text) in &start.texts {
            for line in [0, 9, 99] {
                let (key, edited) = (name.key(&start.model), edit(text, line));
                assert_short(&start.clone().into(), &with(start.clone(), &key, &edited).into());
            }
        }
    }
    for (name, text) in lessons {
        let with = |lesson: String| Link { lesson: Some(lesson), ..Link::default() };
        assert_short(&with(name.to_string()), &with(edit(text, 20)));
    }
}
