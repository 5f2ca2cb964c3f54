mod common;
use common::*;
use posh::{Memories, Ties};

fn trace(levels: &str, definitions: &str, ticks: usize) -> String {
    Toy { values: [1.0, 0.0, 5.0], ..Toy::default() }.run(
        &plan(&with_drives(levels, definitions)),
        Ties::Keep,
        ticks,
    )
}

#[test]
fn tests_put_the_operator_last() {
    let holds = |test: &str| trace(&format!("((d (trigger ({test})) a_x))"), "", 1) == "x";
    for test in [
        "s_a",
        "(s_a True)",
        "(s_b nil)",
        "(s_b FALSE)",
        "(s_level 5)",
        "(s_level 6 <)",
        "(s_level 5 <=)",
        "(s_level 5.0 >=)",
        "(s_level 4 !=)",
        "(s_tick 1 ==)",
        "(s_chance .5 <)",
        "",
    ] {
        assert!(holds(test), "{test}");
    }
    for test in ["s_b", "(s_a 0)", "(s_level 5 <)", "(s_level 5 >)", "(s_level 5 !=)", "s_a s_b", "s_fail"] {
        assert!(!holds(test), "{test}");
    }
}

#[test]
fn the_highest_ready_level_fires_unless_the_goal_holds() {
    assert_eq!(trace("((b (trigger (s_b)) a_x)) ((a (trigger (s_a)) a_y)) ((z a_z))", "", 2), "yy");
    let until_three = plan("((SDC life (goal ((s_tick 3 >=))) (drives ((d a_x)))))");
    assert_eq!(Toy::default().run(&until_three, Ties::Keep, 4), "xx..");
    assert_eq!(
        Toy::default().run(&plan("((DC life (goal ()) (drives ((d nil a_x nil)))))"), Ties::Keep, 1),
        "x"
    );
}

#[test]
fn equals_are_kept_or_reshuffled() {
    let equals = plan(&with_drives("((x a_x) (y a_y))", ""));
    assert_eq!(Toy::default().run(&equals, Ties::Keep, 4), "yyyy");
    assert_eq!(Toy::default().run(&equals, Ties::Reshuffle, 4), "yxyx");
}

#[test]
fn a_pattern_runs_an_item_a_tick_until_one_fails() {
    assert_eq!(trace("((d p))", "(AP p (a_x (s_a) s_a a_y))", 5), "x..yx");
    assert_eq!(trace("((d p))", "(AP p (a_x a_fails a_y))", 4), "xfxf");
    assert_eq!(trace("((d p))", "(AP p (a_x (s_b) a_y))", 4), "x.x.");
}

#[test]
fn descending_uses_a_tick_and_the_cursor_slips_back_to_the_top() {
    assert_eq!(trace("((d c))", "(C c (elements ((s inner)))) (C inner (elements ((s a_x))))", 4), ".x.x");
    assert_eq!(trace("((d p))", "(AP p (a_x c)) (C c (elements ((s p))))", 6), "x..x..");
}

#[test]
fn a_preempted_drive_resumes() {
    assert_eq!(trace("((u (trigger ((s_tick 2))) a_z)) ((d p))", "(AP p (a_x a_y))", 4), "xzyx");
}

#[test]
fn retries_allow_one_more_pick_and_clear_when_the_competence_ends() {
    assert_eq!(trace("((d c))", "(C c (elements ((s a_x 1)) ((t a_y 0))))", 8), "xxy.xxy.");
    assert_eq!(trace("((d c))", "(C c (elements ((s a_x -1))))", 3), "xxx");
    assert_eq!(trace("((u c (none 2))) ((d c))", "(C c (elements ((s a_x 0)) ((t a_y))))", 4), "xxyy");
}

#[test]
fn a_frequency_is_a_gap_in_simulated_time() {
    assert_eq!(trace("((d a_x (none 3))) ((e a_y))", "", 7), "xyyxyyx");
    assert_eq!(trace("((d a_x (HZ 500)))", "", 4), "x.x.");
    let real_time = plan("((RDC life (drives ((d a_x (seconds 0.15))))))");
    assert_eq!(Toy::default().run(&real_time, Ties::Keep, 7), "x..x..x");
}

#[test]
fn memories_survive_an_edit_by_name() {
    let setter = plan(&with_drives("((d p))", "(AP p (a_forget_other a_remember_it))"));
    let reader = plan(&with_drives("((d (trigger (s_remembers_it)) a_x)) ((e a_y))", ""));
    let (mut toy, mut memories) = (Toy::default(), Memories::default());
    memories.adopt(&setter.flags);
    toy.run(&setter, Ties::Keep, 2);
    toy.mind.restart(&memories.adopt(&[]));
    toy.mind.restart(&memories.adopt(&reader.flags));
    assert_eq!(toy.run(&reader, Ties::Keep, 1), "x");
}

#[test]
fn labels_comments_and_the_order_of_definitions_make_no_other_program() {
    let one =
        plan("((C c (elements ((s a_x)))) (AP p (a_y)) (SDC life (drives ((d (trigger (s_a)) c)) ((e p)))))");
    let other = plan(
        "((sdc l (drives ((q (trigger ((s_a))) k)) ((r m)))) ; hi\n (ap m (a_y)) (c k (elements ((z a_x)))))",
    );
    assert!(one.runs_like(&other));
    assert!(!one.runs_like(&plan(&with_drives("((d a_x))", ""))));
}

#[test]
fn decisions_are_explained() {
    let plan = plan(&with_drives(
        "((low (trigger ((s_level 200 <))) a_x)) ((rare a_z (none 9))) ((work (trigger (s_a)) c)) ((rest a_y))",
        "(C c (elements ((first (trigger (s_b)) a_x)) ((second p 0)))) (AP p (a_x (s_b)))",
    ));
    let mut toy = Toy { values: [1.0, 0.0, 231.4321], ..Toy::default() };
    let mut story = String::new();
    for _ in 0..5 {
        let why = toy.explained_tick(&plan, Ties::Keep);
        story += &format!("{}\n", why.summary);
        why.reasons.iter().for_each(|it| story += &format!("  {:?} {}: {}\n", it.verdict, it.label, it.text));
    }
    insta::assert_snapshot!(story);
}
