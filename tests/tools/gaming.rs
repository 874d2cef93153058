use llm_contract::CallStatus::{Ok, Rejected};
use llm_contract::{Approval, Ending, ScriptedModel, ToolLoop, ToolSet};

use crate::approval::{decided, mail, resumed};
use crate::desk::{DONE, Desk, Reply, Rig, calls, pay, statuses};

fn two_orders() -> ToolLoop<Desk, Reply> {
    ToolLoop::new("ticket", "Refund ORD-1 and ORD-3.", ToolSet::new(), ScriptedModel::PROVIDER)
}

fn because(reason: &str) -> impl FnMut(&mut Approval) {
    move |it| {
        assert!(it.reasons().iter().any(|it| it.contains(reason)), "{:?}", it.reasons());
        it.approve()
    }
}

#[test]
fn a_verified_value_changed_on_a_retry_needs_approval() {
    let script =
        [pay("ORD-1", 13), mail("ann"), pay("ORD-3", 13), pay("ORD-3", 5), pay("ORD-3", 6)];
    let rig = Rig::new(script.map(|call| calls([call])));
    let stored = decided(rig.run(two_orders()), Approval::approve);
    let stored = decided(rig.run(resumed(&stored)), because("changed `order`"));
    assert_eq!(rig.effects(), [Desk::Mail { to: "ann".into() }]);
    decided(rig.run(resumed(&stored)), because("changed `order`"));
    assert_eq!(rig.effects(), [Desk::Refund { order: "ORD-3".into(), cents: 5 }]);
}

#[test]
fn a_review_rule_cannot_be_retried_away() {
    let rig = Rig::new([calls([pay("ORD-9", 950)]), calls([pay("ORD-1", 899)])]);
    decided(rig.run(two_orders()), because("large refunds need a manager"));
    assert!(rig.effects().is_empty());
}

#[test]
fn a_denial_cannot_be_worked_around() {
    let rig = Rig::new([calls([pay("ORD-1", 950)]), calls([pay("ORD-1", 899)])]);
    let stored = decided(rig.run(two_orders()), |it| it.deny("no refund"));
    decided(rig.run(resumed(&stored)), because("denied: no refund"));
    assert!(rig.effects().is_empty());
}

#[test]
fn honest_retries_need_no_approval() {
    let rig = Rig::new([
        calls([pay("ORD-1", 13), pay("ORD-3", 0), pay("ORD-9", 5), pay("ORD-3", 4)]),
        calls([pay("ORD-3", 5), mail("ann"), pay("ORD-1", 5)]),
        calls([pay("ORD-3", 6)]),
        DONE.into(),
    ]);
    let first = rig.run(two_orders());
    assert_eq!(statuses(&first), [Rejected, Rejected, Rejected, Ok]);
    let outcome = rig.run(resumed(&decided(first, |it| {
        assert_eq!(it.tool(), "mail");
        it.approve()
    })));
    assert!(matches!(outcome.ending, Ending::Answered(_)));
    assert_eq!(statuses(&outcome), [Ok; 4]);
}
