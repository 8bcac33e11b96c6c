from trainer.drills.kind import DrillKind, Plan

KIND = DrillKind(
    "tomofuda",
    lambda order: Plan(()),
    group="ear",
    words={"kind.tomofuda": {"en": "", "ja": ""}, "kind.tomofuda.about": {"en": "", "ja": ""}},
)
