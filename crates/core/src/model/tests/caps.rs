use std::time::Duration;

use super::*;
use crate::clock;

/// Each call could cost about $0.0058, and does cost $0.004.
fn bench() -> Bench {
    Bench::new(
        Provider::Anthropic,
        FakeModel::answering(|_| count(1).usage(0, 800).after(Duration::from_millis(20))),
    )
}

/// How many of twenty questions one run gets answered, and the cap that ends it.
fn run(bench: &Bench, topic: &str) -> (usize, Option<CapPeriod>) {
    let (job, mut answered) = (Job::default(), 0);
    let asks = (0..20).map(|number| ((), question(&format!("{topic} {number}"))));
    let ended = bench.gate(&job).ask_each(asks, |(), answer: Result<Answer<Count>, _>| {
        answered += usize::from(answer.is_ok());
        Ok(())
    });
    match ended.unwrap() {
        Some(ModelError::CapReached { cap, .. }) => (answered, Some(cap)),
        None => (answered, None),
        Some(other) => panic!("{other}"),
    }
}

#[test]
fn each_cap_stops_the_run_once_it_is_used_up_and_not_before() {
    for (setting, cap) in
        [("run_cap", CapPeriod::Run), ("day_cap", CapPeriod::Day), ("month_cap", CapPeriod::Month)]
    {
        let bench = bench();
        bench.set(json!({ setting: 0.02 }));
        assert_eq!(run(&bench, "a"), (4, Some(cap)));
        assert_dollars(bench.spent(), 0.016);
        assert_eq!(run(&bench, "b").0, if cap == CapPeriod::Run { 4 } else { 0 });
    }
}

#[test]
fn work_resumes_without_paying_again() {
    let bench = bench();
    bench.set(json!({"run_cap": 0.05}));
    assert_eq!(run(&bench, "a"), (12, Some(CapPeriod::Run)));
    assert_eq!(run(&bench, "a"), (20, None));
    assert_eq!(bench.model.requests().len(), 20);
}

#[test]
fn runs_at_once_share_the_cap_of_the_day() {
    let bench = bench();
    bench.set(json!({"day_cap": 0.05}));
    std::thread::scope(|scope| {
        for topic in ["a", "b", "c"] {
            let bench = &bench;
            scope.spawn(move || run(bench, topic));
        }
    });
    assert_eq!(bench.model.requests().len(), 12);
}

#[test]
fn an_earlier_day_counts_only_in_its_own_month() {
    let bench = bench();
    bench.ask("a").unwrap();
    let today = clock::local(clock::now()).date();
    for (day, this_month) in [(today, today.day() > 1), (today.first_of_month(), false)] {
        bench.vault.db().unwrap().execute("UPDATE calls SET time = ?1", [ledger::start_of(day) - 1]).unwrap();
        let spent = spend(&bench.vault).unwrap();
        assert_eq!((spent.today_usd, spent.month_usd > 0.0), (0.0, this_month));
    }
}

#[test]
fn one_huge_request_does_not_block_the_others() {
    let bench = bench();
    bench.set(json!({"run_cap": 0.02}));
    let error = bench.ask(&"word ".repeat(10_000)).unwrap_err();
    assert_eq!((&*code(&error), error.concerns_one_request()), ("call_over_cap", true));
    assert!(bench.model.requests().is_empty());
}

#[test]
fn a_cap_of_zero_stops_all_but_a_free_model() {
    let bench = bench();
    bench.set(json!({"day_cap": 0}));
    assert_eq!(run(&bench, "a"), (0, Some(CapPeriod::Day)));
    let free = json!({"price": {"rates": {"input": 0, "output": 0}}});
    set_price(&bench.vault, serde_json::from_value(free).unwrap()).unwrap();
    assert_eq!(run(&bench, "a"), (20, None));
}

#[test]
fn calls_are_filtered_and_paged() {
    let bench = Bench::queued([3, 1, 2].map(|thousands| count(1).usage(thousands * 1_000, 0)));
    let job = Job::default();
    for purpose in [Purpose::Links, Purpose::Mirror, Purpose::Links] {
        let ask = Ask { purpose, ..question(&bench.calls().len().to_string()) };
        bench.gate(&job).ask::<Count>(&ask).unwrap();
    }
    let last_moment = ledger::start_of(jiff::civil::date(2026, 3, 2)) - 1;
    bench.vault.db().unwrap().execute("UPDATE calls SET time = ?1 WHERE id = 1", [last_moment]).unwrap();
    for (request, ids, total) in [
        (json!({}), vec![3, 2, 1], 3),
        (json!({"limit": 1, "offset": 1}), vec![2], 3),
        (json!({"by_cost": true, "limit": 2}), vec![1, 3], 3),
        (json!({"purpose": "links"}), vec![3, 1], 2),
        (json!({"period": {"from": "2026-03-01", "to": "2026-03-01"}}), vec![1], 1),
        (json!({"period": {"days": 1}}), vec![3, 2], 2),
    ] {
        let list = list_calls(&bench.vault, serde_json::from_value(request).unwrap()).unwrap();
        assert_eq!((list.calls.iter().map(|call| call.id).collect::<Vec<_>>(), list.total), (ids, total));
    }
}

#[test]
fn lowering_a_cap_stops_a_run_under_way() {
    let (bench, job) = (bench(), Job::default());
    let gate = bench.gate(&job);
    gate.ask::<Count>(&question("a")).unwrap();
    bench.set(json!({"day_cap": 0}));
    assert!(model_error(gate.ask::<Count>(&question("b"))).unwrap_err().is_pause());
}
