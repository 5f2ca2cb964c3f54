//! Leagues and sparring.

use crate::common::*;
use course::{League, Lesson, Matches, Sparring};
use experiment::Rounds;
use report::table::Table;
use scenario::Scenario;
use scenario::link::{self, Link};

fn play_out(matches: &mut Matches) {
    while !matches.is_done() {
        complete(&mut matches.batch);
        matches.next_round().unwrap();
    }
}

fn league(lesson: &Lesson, rows: &[(&str, Scenario)], has_opponents: bool) -> League {
    let rows =
        rows.iter().map(|(name, work)| format!("{name},{}\n", lesson.hand_in(work.clone()).fragment()));
    let mut league =
        League::new(lesson, &format!("Name,Link\n{}", rows.collect::<String>()), 1, has_opponents).unwrap();
    play_out(&mut league.matches);
    league
}

fn numbers(table: &Table, name: &str) -> Vec<f64> {
    column(table, name).iter().map(|it| it.as_f64().unwrap_or(f64::NAN)).collect()
}

fn arena(matches: u32) -> Lesson {
    let text = course::built_in("arena-league").unwrap();
    Lesson::read(&text.replace("[tournament]\n", &format!("[tournament]\nmatches = {matches}\n"))).unwrap()
}

/// Each team's score is its own number, with some luck and an edge for the first seat.
const AUCTION: &str = "+++\ntitle = 'Auction'\n[scenario]\nworld = 'blank'\nrules = '''\nticks 1
species bidders:\n    teams north blue, south pink\n    start 1\n    var bid = random(0, 10) + 3 * (team == 0)
    action a_bid(amount in 0..99): bid += amount\n'''
behaviours = '''\nsetting amount = 0 in 0..99\naction a_go: do a_bid(amount)'''\nplan = '((SDC life (drives ((go a_go)))))'
[tournament]\nseats = ['north', 'south']\nscores = ['north.bid', 'south.bid']\n+++\nBid.";

fn bidder(amount: f64) -> Scenario {
    with(Lesson::read(AUCTION).unwrap().scenario, "north.own.amount", &amount.to_string())
}

#[test]
fn the_built_in_opponents_finish_in_their_order_and_copies_are_too_close_to_call() {
    let lesson = Lesson::read("arena-league").unwrap();
    let copy = rewritten(lesson.scenario.clone(), "((breed", "; Mine.\n((multiply");
    let table = league(&lesson, &[("Ann", copy)], true).table(false);
    let names = ["Closer", "Pickpocket", "Bully", "Wary"].map(|name| format!("{name} (built in)"));
    assert_eq!(
        column(&table, "student"),
        [&names[..], &["Ann".into(), "Starter (built in)".into()]].concat()
    );
    assert_eq!(numbers(&table, "rank"), [1.0, 2.0, 3.0, 4.0, 5.0, 5.0]);
    for (name, expected) in [("best_rank", 5.0), ("worst_rank", 6.0), ("copies", 1.0)] {
        assert_eq!(numbers(&table, name)[4..], [expected; 2]);
    }
}

#[test]
fn idle_breeding_faulty_and_costly_entries_finish_below_the_starter() {
    let (lesson, start) = (arena(60), scenario("arena"));
    let plan = |action| with(start.clone(), "plan.reds", &drives(&format!("((only {action}))")));
    let behaviours = |text| with(start.clone(), "behaviours.reds", text);
    let rows = [
        ("idle", plan("a_do_nothing")),
        ("breeder", plan("a_breed")),
        ("faulty", behaviours("var q[1] = 0\neach tick: q[s_tick + 1] = 0")),
        ("burner", behaviours("var n = 0\neach tick:\n    for i in range(90000): n += s_friends")),
        ("broken", with(with(start.clone(), "plan.reds", "((SDC"), "behaviours.blues", "var n = 0")),
        ("lost", scenario("colony")),
        ("starter", with(with(start.clone(), "ripening", "1"), "plan.blues", &drives("((x a_breed))"))),
    ];
    let rows = league(&lesson, &rows, false).table(false).to_json();
    let note = |name| {
        rows.as_array().unwrap().iter().find(|row| row["student"] == name).unwrap()["note"].to_string()
    };
    assert_eq!(
        [&rows[0]["student"], &rows[0]["points"], &rows[0]["worst_rank"]],
        [&"starter".into(), &serde_json::json!(100), &1.into()]
    );
    assert!(rows[0]["faulty_matches"] == 0 && rows[4]["rank"].is_null() && !rows[3]["rank"].is_null());
    for (name, expected) in [
        ("faulty", "faults in 60 matches"),
        ("burner", "limit of 1000"),
        ("broken", "an error on line 1"),
        ("lost", "colony world"),
        ("starter", "Ignored changes to ripening."),
    ] {
        assert!(note(name).contains(expected), "{}", note(name));
    }
    assert!(!note("broken").contains("behaviours"));
}

#[test]
fn the_table_owes_nothing_to_the_order_of_the_list() {
    let lesson = Lesson::read(AUCTION).unwrap();
    for count in [2, 7, 51, 52, 130] {
        let names: Vec<String> = (0..count).map(|number| format!("S{number}")).collect();
        let mut rows: Vec<_> = names
            .iter()
            .zip(0..)
            .map(|(name, number)| (name.as_str(), bidder(f64::from(number % 100) / 8.0)))
            .collect();
        let table = league(&lesson, &rows, false).table(false);
        rows.reverse();
        rows.swap(0, count / 2);
        assert_eq!(league(&lesson, &rows, false).table(false), table);
        let [won, drawn, lost] = ["won", "drawn", "lost"].map(|name| numbers(&table, name));
        let played: Vec<f64> = (0..count).map(|row| won[row] + drawn[row] + lost[row]).collect();
        assert!(played[0] >= 200.0 && played.iter().all(|it| *it == played[0]), "{played:?}");
        assert_eq!(won.iter().sum::<f64>(), lost.iter().sum::<f64>());
        let row = |name: &str| column(&table, "student").iter().position(|it| it == name);
        if let (Some(first), Some(copy)) = (row("S7"), row("S107")) {
            assert_eq!(table.rows[first][0], table.rows[copy][0]);
        }
    }
}

#[test]
fn any_match_opens_on_its_result_and_hidden_names_are_nowhere() {
    let lesson = Lesson::read(AUCTION).unwrap();
    let broken = with(bidder(0.0), "plan.north", "(Zoë");
    let league = league(&lesson, &[("Ann", bidder(1.0)), ("Bob", bidder(4.0)), ("Zoë", broken)], false);
    let games = league.games([0, 1], false);
    assert_eq!((games.len(), &games[0].names[0], &games[100].names[0]), (200, &"Bob".into(), &"Ann".into()));
    for game in games.iter().step_by(37) {
        let end = run(&link::read(&game.link).whole().unwrap().scenario);
        assert_eq!(game.scores, ["north.bid", "south.bid"].map(|key| Some(end.get(key))));
    }
    let bobs =
        games.iter().filter(|game| (game.scores[0] > game.scores[1]) == (game.names[0] == "Bob")).count();
    assert_eq!(
        league.grid(false).points,
        [[None, Some(bobs as f64 / 2.0)], [Some(100.0 - bobs as f64 / 2.0), None]]
    );
    let names = league.games([0, 1], true).into_iter().flat_map(|game| game.names).collect();
    let hidden =
        [league.table(true).to_csv(), league.grid(true).table().to_csv(), league.summary(true), names]
            .concat();
    assert!(["Ann", "Bob", "Zoë"].iter().all(|name| !hidden.contains(name)), "{hidden}");
    assert!(hidden.contains(&Sparring::new(&lesson, &bidder(4.0), None).unwrap().code()));
}

#[test]
fn a_match_holds_no_comments() {
    let lesson = Lesson::read(AUCTION).unwrap();
    let signed = with(bidder(1.0), "plan.north", "; By Ann\n((SDC life (drives ((go a_go))))) # Ann");
    let signed = with(signed, "behaviours.north", "action a_go \"#1\": do a_bid(2)  # Ann\r\n");
    let games = league(&lesson, &[("Ann", signed), ("Bob", bidder(0.0))], false).games([0, 1], true);
    let opened = link::read(&games[0].link).whole().unwrap().scenario;
    assert_eq!(text_in(&opened, "plan.north"), "((SDC life (drives ((go a_go)))))\n");
    assert_eq!(text_in(&opened, "behaviours.north"), "action a_go \"#1\": do a_bid(2)\n");
}

#[test]
fn rivals_that_play_alike_are_no_more_evidence_than_copies() {
    let lesson = Lesson::read(AUCTION).unwrap();
    let interval = |mark: fn(usize) -> usize| {
        let text = |index| format!("var unused = {}\naction a_go: do a_bid(0)", mark(index));
        let rivals =
            (0..25).map(|index| ("rival", with(lesson.scenario.clone(), "behaviours.north", &text(index))));
        let rows: Vec<_> = rivals.chain([("Ann", bidder(20.0))]).collect();
        numbers(&league(&lesson, &rows, false).table(false), "points_low")[0]
    };
    // Eight wins of eight.
    assert_eq!([interval(|_| 0), interval(|index| index)], [67.6; 2]);
}

#[test]
fn sparring_gives_a_verdict_and_a_friends_entry_is_never_handed_in() {
    let lesson = Lesson::read(AUCTION).unwrap();
    let bout = |own, friends| {
        let message = format!("Try mine: https://a.example/{}.", lesson.hand_in(bidder(friends)).fragment());
        let mut sparring = Sparring::new(&lesson, &bidder(own), Some(&message)).unwrap();
        play_out(&mut sparring.matches);
        sparring.bouts().remove(0)
    };
    assert_eq!(
        [bout(9.0, 1.0).is_won, bout(1.0, 9.0).is_won, bout(2.0, 2.0).is_won],
        [Some(true), Some(false), None]
    );
    let watched = link::read(&bout(9.0, 1.0).a_win.unwrap()).whole().unwrap().scenario;
    let rival = with(watched, "plan.south", &drives("((secret a_go))"));
    assert!(lesson.hand_in(rival).scenario.texts.values().all(|text| !text.contains("secret")));
    let elsewhere = Link { lesson: Some("the-latch".into()), ..Link::default() }.fragment();
    for (text, expected) in [("hello", "Paste the link"), (&elsewhere, "another lesson")] {
        assert!(Sparring::new(&lesson, &bidder(0.0), Some(text)).err().unwrap().contains(expected));
    }
}

#[test]
fn a_tournaments_mistakes_are_named() {
    for (right, wrong, expected) in [
        ("['north', 'south']", "['north', 'north']", "two teams"),
        ("['north', 'south']", "['north', 'east']", "no species `east`"),
        ("'south.bid']", "'south.own.amount']", "no metric"),
        (", 'south.bid']", "]", "each of the two seats"),
        ("[tournament]", "[tournament]\nbrings = ['rules']", "`brings`"),
        ("[tournament]", "[tournament]\nmatches = 1", "from 2 to"),
        (
            "+++\nBid",
            "[[tournament.opponents]]\nname = 'X'\nplan = '('\n+++\n",
            "X: The north's plan has an error",
        ),
        ("+++\nBid", "[challenge]\n+++\n", "not both"),
    ] {
        let fault = Lesson::read(&AUCTION.replace(right, wrong)).unwrap_err();
        assert!(fault.contains(expected), "{fault}");
    }
    let unlike =
        "+++\ntitle = 'x'\n[scenario]\nworld = 'meadow'\n[tournament]\nseats = ['rabbits', 'foxes']\n+++";
    assert!(Lesson::read(unlike).unwrap_err().contains("same senses and actions"));
}
