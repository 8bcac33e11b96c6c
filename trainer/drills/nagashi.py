from trainer.drills.kind import DrillKind, Plan

KIND = DrillKind(
    "nagashi",
    lambda order: Plan(()),
    group="faces",
    words={"kind.nagashi": {"en": "", "ja": ""}, "kind.nagashi.about": {"en": "", "ja": ""}},
)
