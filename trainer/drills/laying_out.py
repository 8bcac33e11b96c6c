from trainer.drills.kind import DrillKind, Plan

KIND = DrillKind(
    "laying_out",
    lambda order: Plan(()),
    group="field",
    words={"kind.laying_out": {"en": "", "ja": ""}, "kind.laying_out.about": {"en": "", "ja": ""}},
)
