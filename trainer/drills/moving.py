from trainer.drills.kind import DrillKind, Plan

KIND = DrillKind(
    "moving",
    lambda order: Plan(()),
    group="field",
    words={"kind.moving": {"en": "", "ja": ""}, "kind.moving.about": {"en": "", "ja": ""}},
)
