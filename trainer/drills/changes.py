from trainer.drills.kind import DrillKind, Plan

KIND = DrillKind(
    "changes",
    lambda order: Plan(()),
    group="ear",
    words={"kind.changes": {"en": "", "ja": ""}, "kind.changes.about": {"en": "", "ja": ""}},
)
