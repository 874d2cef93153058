//! Hostile input gets the right answer. The benchmark's `limits` section times the same input.

#[path = "../../benches/src/hostile.rs"]
mod hostile;

use crate::faults;
use llm_contract::prelude::*;

#[test]
fn each_hostile_reply_gets_its_verdict() {
    for case in hostile::cases() {
        assert_eq!((case.check)(), case.expected, "{}", case.name);
    }
}

#[derive(Debug, LlmContract)]
#[serde(untagged)]
enum Deep {
    End(u8),
    More(Box<Level>),
}

#[derive(Debug, LlmContract)]
#[serde(tag = "kind")]
enum Level {
    Down {
        #[serde(flatten)]
        rest: Rest,
    },
}

#[derive(Debug, LlmContract)]
struct Rest {
    next: Option<Deep>,
}

#[test]
fn the_deepest_reply_allowed_fits_a_stack_of_two_megabytes() {
    let nested = |open: &str, close: &str, depth| open.repeat(depth) + "1" + &close.repeat(depth);
    let run = move || {
        for (depth, expected) in [(128, 0), (129, 1)] {
            let tagged = nested(r#"{"kind":"Down","next":"#, "}", depth);
            let again = Deep::from_reply(&tagged).and_then(|it| Valid::new(it.into_inner()));
            assert_eq!(faults(again).len(), expected);
            let mut stream = serde_json::Value::stream();
            stream.push(&nested("[", "]", depth));
            assert_eq!(faults(stream.finish(&Grounds::new())).len(), expected);
        }
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(run).unwrap().join().unwrap();
}

#[test]
fn the_grounds_change_each_limit() {
    let check = |reply, grounds| faults(Vec::<Vec<u8>>::from_reply_with(reply, &grounds));
    assert!(check("[[1]]", Grounds::new().max_reply_bytes(5).max_depth(2)).is_empty());
    assert!(check("[[1]]", Grounds::new().max_reply_bytes(4))[0].contains("limit of 4 bytes"));
    assert!(check("[[1]]", Grounds::new().max_depth(1))[0].contains("limit of 1 levels"));
    assert_eq!(check("[1, 2, 3]", Grounds::new().max_violations(2)).len(), 2);
    let bare = Rest::from_reply_with(r#"{"next":1}"#, &Grounds::new().max_reply_bytes(9));
    assert!(faults(bare)[0].starts_with("too_large"));
}
