//! The session's three threads, and what happens where they meet.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread;
use std::time::{Duration, Instant};

use rusty_fork::rusty_fork_test;

use super::{BoardWithPast, Message, Request, RuleAndGrid, Session, Speed, Viewer};
use crate::base::control::Control;
use crate::board::{Board, PasteMode};
use crate::topology::Topology;

fn session_on(source: &str, memory: Option<u64>) -> Arc<Session> {
    let session = Arc::new(Session::new(memory, Viewer::new().0));
    session.change(|live| live.open(source, &session.control, &mut Vec::new())).unwrap();
    session
}

/// The limit is only there to turn a hang into a failure.
#[track_caller]
fn wait_until(mut is_so: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_so() {
        assert!(started.elapsed() < Duration::from_secs(60), "it never happened");
        thread::sleep(Duration::from_millis(1));
    }
}

fn carry_out(session: &Session, request: Request) -> Vec<Message> {
    session.request(request);
    session.player.wait_for_requests(Duration::from_secs(60));
    session.take_mail().messages
}

fn board(session: &Session) -> Board {
    session.read(|live| live.present().clone())
}

#[test]
fn every_change_in_the_window_ends_a_run() {
    let changes = [
        Request::SetTopology(Topology::Torus),
        Request::Toggle((1, 1), 1),
        Request::Clear,
        Request::Step,
        Request::Undo,
    ];
    for request in changes {
        let session = session_on("glider", None);
        session.viewer.set_open(true);
        session.set_speed(Speed::Every(Duration::from_millis(1)));
        let script = thread::spawn({
            let session = Arc::clone(&session);
            move || session.run(|_| Ok(60_000)).unwrap()
        });
        wait_until(|| board(&session).generation() > 0);
        session.request(request.clone());
        assert!(!script.join().unwrap(), "{request:?}");
    }
}

#[test]
fn the_play_goes_on_through_a_change_of_topology_and_ends_at_a_scripts_change() {
    let session = session_on("glider", None);
    session.set_speed(Speed::Every(Duration::from_millis(1)));
    session.play();
    carry_out(&session, Request::SetTopology(Topology::Torus));
    let generation = board(&session).generation();
    wait_until(|| board(&session).generation() > generation);

    let generation = session.change(|live| live.present().generation());
    thread::sleep(Duration::from_millis(30));
    assert_eq!((session.is_moving(), board(&session).generation()), (false, generation));
}

#[test]
fn a_stop_fails_the_step_that_it_meets_or_does_nothing() {
    let session = session_on("glider", None);
    let is_over = Arc::new(AtomicBool::new(false));
    let window = thread::spawn({
        let (session, is_over) = (Arc::clone(&session), Arc::clone(&is_over));
        move || {
            while !is_over.load(SeqCst) {
                session.stop();
                thread::sleep(Duration::from_micros(20));
            }
        }
    });
    // Each step takes a few slices, so that some Stops arrive during the last.
    let mut stopped = 0;
    while stopped < 300 {
        match session.change(|live| session.step_live(live, 20_100)) {
            Ok(()) => assert!(!session.control.is_interrupted(), "the next statement would be hit"),
            Err(error) => stopped += u32::from(error.is_interrupted()),
        }
        session.control.resume();
    }
    is_over.store(true, SeqCst);
    window.join().unwrap();
    assert!(!session.control.is_interrupted());
}

#[test]
fn a_panic_in_the_player_is_shown_and_later_requests_still_work() {
    let session = session_on("glider", None);
    session.play();
    session.player.send(|_, _| panic!("a made-up bug"));
    wait_until(|| !session.is_moving());
    let messages = carry_out(&session, Request::Clear);
    assert!(matches!(&messages[..], [Message::Failed(text)] if text.ends_with("a made-up bug")));
    assert_eq!(board(&session).population(), 0);
}

#[test]
fn the_windows_thread_never_fetches_cells_from_an_engine() {
    let session = session_on("gosper_gun", None);
    session.change(|live| session.step_live(live, 1 << 30)).unwrap();

    let mut was_handed_over = false;
    let stale = session.live.snapshot(|| was_handed_over = true);
    assert!(was_handed_over && !session.is_current(&stale));
    assert!(!session.read(|live| live.present().is_quick_to_copy()));

    wait_until(|| session.snapshot().board.generation() == 1 << 30);
}

#[test]
fn the_window_sees_a_long_step_move() {
    let session = session_on("empty", None);
    let mut soup = Board::new(600, 600).unwrap();
    soup.set_rule("Seeds".parse().unwrap());
    soup.randomize(0.5, 1).unwrap();
    session.change(|live| live.start_from(soup));
    let script = thread::spawn({
        let session = Arc::clone(&session);
        move || session.change(|live| session.step_live(live, 1 << 50))
    });
    wait_until(|| session.snapshot().board.generation() > 0 && session.is_computing());
    session.stop();
    assert!(script.join().unwrap().unwrap_err().is_interrupted());
}

#[test]
fn stepping_back_gives_the_boards_that_stepping_gave_in_every_kind_of_space() {
    let control = Control::default();
    for setting in ["B3/S23:T30,30", "B3/S23", "B2/S34H:K20,20*", "345/2/4:T0,20", "B017/S1:P20,20"]
    {
        let mut board = BoardWithPast::default();
        board.open("r_pentomino", &control, &mut Vec::new()).unwrap();
        let rule = RuleAndGrid::find(setting, &[], &control).unwrap();
        board.set_rule_and_grid(rule, &control, &mut Vec::new()).unwrap();
        let start = board.present().clone();
        board.leave_start().step(400).unwrap();
        for (back, generation) in [(1, 399), (0, 399), (20, 379), (300, 79), (79, 0)] {
            board.step_back(back, &control).unwrap();
            let expected = start.advanced(generation, &control).unwrap();
            assert_eq!(board.present().generation(), generation);
            assert!(board.present().same_cells(&expected, &control).unwrap(), "{setting}");
        }
        assert_eq!(board.past().generations(board.present()), 0..=400);
    }
}

#[test]
fn stepping_back_ends_at_the_last_edit_but_not_at_one_that_failed() {
    let (control, mut board) = (Control::default(), BoardWithPast::default());
    board.open("glider", &control, &mut Vec::new()).unwrap();
    board.leave_start().step(5).unwrap();
    board.edit(|board| board.change_state((0, 0), 1, &control)).unwrap();
    board.leave_start().step(5).unwrap();
    board.edit(|board| board.change_state((-1, 0), 1, &control)).unwrap_err();
    assert_eq!(
        board.step_back(6, &control).unwrap_err().to_string(),
        "cannot go back 6 generations from generation 10: the board was last edited at generation 5"
    );
    board.step_back(5, &control).unwrap();
    assert_eq!(board.present().population(), 6);
    board.reset(&control, &mut Vec::new()).unwrap();
    assert_eq!((board.present().generation(), board.present().population()), (0, 5));
}

#[test]
fn cells_may_be_set_or_pasted_in_every_generation_and_the_last_steps_can_still_be_taken_back() {
    let control = Control::default();
    let glider = Board::from_bytes(b"bo$2bo$3o!").unwrap().0;
    for changes in [1, 2, 7, 200, 201, 450] {
        let mut board = BoardWithPast::default();
        board.open("acorn", &control, &mut Vec::new()).unwrap();
        for index in 0..changes {
            board.leave_start().step(1).unwrap();
            let cell = (index % 5, index % 7);
            let other = 1 - i64::from(board.present().state(cell));
            if index % 3 == 1 {
                board.paste(&glider, cell, PasteMode::Xor, &control, &mut Vec::new()).unwrap();
            } else {
                board.set_state(cell, other, &control).unwrap();
            }
        }
        let edited = board.present().clone();
        board.leave_start().step(3).unwrap();
        board.step_back(4, &control).unwrap_err();
        board.step_back(3, &control).unwrap();
        assert!(board.present().same_cells(&edited, &control).unwrap(), "{changes}");
    }
}

rusty_fork_test! {
    #[test]
    fn the_oldest_undo_steps_give_way_to_new_boards() {
        // Each random board takes a little over half a megabyte.
        let session = session_on("empty", Some(3 << 20));
        session.change(|live| live.start_from(Board::new(2000, 2000).unwrap()));
        let mut populations = Vec::new();
        for _ in 0..20 {
            assert_eq!(carry_out(&session, Request::Randomize), []);
            populations.push(board(&session).population());
        }
        let mut undone = 0;
        while carry_out(&session, Request::Undo).is_empty() {
            undone += 1;
            assert_eq!(board(&session).population(), populations[19 - undone]);
        }
        assert!((2..6).contains(&undone), "{undone}");
    }

    #[test]
    fn checkpoints_keep_to_the_budget() {
        // Each board takes a little over half a megabyte.
        let control = Control::with_memory(Some(6 << 20));
        let start = Board::new(2000, 2000).unwrap().randomized(0.4, 1, &control).unwrap();
        let mut board = BoardWithPast::from(start.clone());
        for generation in (1..=20).map(|index| index * 40) {
            board.go_to(generation, &control).unwrap();
            assert!(crate::base::budget::in_use() < 3 << 20, "at {generation}");
        }
        board.go_to(30, &control).unwrap();
        assert!(board.present().repeats(&start.advanced(30, &control).unwrap()));
    }
}

#[test]
fn a_play_is_one_undo_step_and_can_end_at_a_generation() {
    let session = session_on("glider", None);
    carry_out(&session, Request::Toggle((0, 0), 1));
    session.set_speed(Speed::Max);
    session.play_until(37);
    wait_until(|| !session.is_moving());
    assert_eq!(board(&session).generation(), 37);
    carry_out(&session, Request::Undo);
    assert_eq!((board(&session).generation(), board(&session).population()), (0, 6));
    carry_out(&session, Request::Redo);
    assert_eq!(board(&session).generation(), 37);
}

#[test]
fn an_edit_that_waits_between_two_jumps_lands_on_the_first_one() {
    let session = session_on("glider", None);
    // Holding the board makes the requests queue up.
    session.change(|_| {
        let edit = Request::Toggle((40, 40), 1);
        let requests = [Request::Step, Request::GoTo(5), Request::GoTo(8), edit, Request::GoTo(2)];
        requests.into_iter().for_each(|request| session.player.queue(request, None));
    });
    session.player.wait_for_requests(Duration::from_secs(60));
    // There is no going back past an edit.
    assert_eq!((board(&session).generation(), board(&session).population()), (8, 6));
}
